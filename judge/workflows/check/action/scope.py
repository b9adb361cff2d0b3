"""Which of a pull request's files are submissions, and which of the others fail its check."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from judge.base.errors import UserError
from judge.base.text import composed
from judge.languages.source import HEADER_SUFFIXES
from judge.workflows.check.action.commits import ABSENT, LINK, SUBMODULE, ChangedFile
from judge.workflows.check.action.paths import PathLine
from judge.workflows.check.action.problem_files import ProblemFiles
from judge.workspace.layout import CONFIG_FILE
from judge.workspace.repository import Repository
from judge.workspace.solutions import Solution, is_no_program, kind_of_file
from judge.workspace.workspace import Workspace

_OF_A_PROBLEM = "it is a part of a problem, and `solutions-from` takes only submissions"
_NO_PROGRAM = "it is not a program"
_IGNORED = f"`ignore` in {CONFIG_FILE} lists it"
_SKIPPED = "it has a name in its path that is skipped, such as one with a leading dot; rename that"


class SubmissionScope:
    """The submissions' places, by the checkout's judge.yaml and the action's inputs."""

    def __init__(
        self,
        top: Path,
        start: Path,
        surroundings: Workspace | Repository,
        paths: Sequence[PathLine],
        ignored: Sequence[PathLine],
    ) -> None:
        self._top, self._surroundings = top, surroundings
        self._root = start if surroundings.is_built_in else surroundings.root
        self._paths, self._ignored = paths, ignored
        self._problem_files = ProblemFiles(surroundings)

    def why_not_taken(self, file: ChangedFile) -> str:
        """Empty for a submission's source or header."""
        path = self._top / file.name
        if self._surroundings.submissions.ignores(self._name(path)):
            return _IGNORED
        if self._problem_files.holds(path):
            return _OF_A_PROBLEM
        if not self._is_among_submissions(path, file):
            return self._misplaced
        if any(name.startswith(".") for name in self._names(path)):
            return _SKIPPED
        is_header = path.suffix.lower() in HEADER_SUFFIXES
        return "" if is_header or self._may_be_program(path, file) else _NO_PROGRAM

    def unjudged(
        self, changed: Iterable[ChangedFile], chosen: Iterable[Solution], left: Mapping[str, str]
    ) -> Iterator[Solution]:
        """The changed programs that were `left` in the commit, or are not among the `chosen`."""
        judged = {composed(str(each.folder or each.path)) for each in chosen}
        for file in changed:
            path = self._top / file.name
            if file.mode == ABSENT or not self._must_be_judged(path, file):
                continue
            # With `multi_file` a folder is one submission, whatever its tools have left in it.
            is_a_part = not judged.isdisjoint(composed(str(each)) for each in path.parents)
            if (why := left.get(file.name, "")) == _SKIPPED and is_a_part:
                continue
            if not (why or is_a_part or composed(str(path)) in judged):
                why = self._why_not_chosen(path, file)
            if why:
                name, rules = self._name(path), self._surroundings.submissions
                member = rules.member_at(name) if self._is_among_submissions(path, file) else None
                yield Solution(path, name, refusal=f"it has changed, but {why}", member=member)

    def is_of_a_problem(self, file: ChangedFile) -> bool:
        return self._problem_files.holds(self._top / file.name)

    def _must_be_judged(self, path: Path, file: ChangedFile) -> bool:
        # Another `directory` may have a check of its own.
        if not (path.is_relative_to(self._root) or any(each.covers(path) for each in self._paths)):
            return False
        if self._surroundings.submissions.ignores(self._name(path)):
            return False
        if any(each.covers(path) for each in self._ignored):
            return False
        # Such as .github/ and .idea/.
        if any(folder.startswith(".") for folder in self._names(path)[:-1][:1]):
            return False
        return self._may_be_program(path, file)

    def _why_not_chosen(self, path: Path, file: ChangedFile) -> str:
        # With no `solutions-from`, a changed role is in use.
        if self._problem_files.holds(path):
            return ""
        if file.mode not in (LINK, SUBMODULE):
            with suppress(UserError):
                if kind_of_file(path, self._surroundings.languages)[0]:
                    return ""
        if not self._is_among_submissions(path, file):
            return self._misplaced
        if self._paths and not any(each.covers(path) for each in self._paths):
            return "`paths` leaves it out. If another job judges it, list it in the input `ignore`"
        return _SKIPPED

    def _may_be_program(self, path: Path, file: ChangedFile) -> bool:
        # Among the submissions, a link of any name could lead to a folder of them.
        if file.mode in (LINK, SUBMODULE) and self._is_among_submissions(path, file):
            return True
        # macOS's companion of a source.
        is_companion = path.name.startswith("._")
        return not (is_companion or is_no_program(path, self._surroundings.languages))

    def _is_among_submissions(self, path: Path, file: ChangedFile) -> bool:
        surroundings, name = self._surroundings, self._name(path)
        if file.mode in (LINK, SUBMODULE) and surroundings.submissions.may_hold(name):
            return True
        if isinstance(surroundings, Repository):
            return surroundings.is_submission(path)
        if surroundings.submissions.holds(name):
            return True
        is_up_to_paths = not surroundings.config.submissions
        return is_up_to_paths and any(each.covers(path) for each in self._paths)

    def _name(self, path: Path) -> str:
        return os.path.relpath(path, self._root)

    def _names(self, path: Path) -> list[str]:
        return [name for name in self._name(path).split("/") if name != ".."]

    @cached_property
    def _misplaced(self) -> str:
        surroundings = self._surroundings
        places = [each.text for each in surroundings.submissions.patterns]
        if isinstance(surroundings, Workspace) and not surroundings.config.submissions:
            places = [each.text for each in self._paths] or places
        holder = "the action's inputs" if surroundings.is_built_in else CONFIG_FILE
        return (
            f"it is not among the submissions ({', '.join(places)}); move it there, "
            f"or list it under `ignore` in {holder}"
        )
