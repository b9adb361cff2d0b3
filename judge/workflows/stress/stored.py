"""The stored cases that a search tries, and which of them come first."""

from contextlib import suppress

from judge.base.text import MB, Content, listed, text_of
from judge.grading.last_failure import last_failure
from judge.model import Verdict
from judge.session import Problem
from judge.workflows.stress.patience import Unanswered
from judge.workflows.stress.pool import LARGE_INPUT
from judge.workspace.cases import CaseFiles, case_size
from judge.workspace.layout import STRESS
from judge.workspace.solutions import Solution

_LARGEST_CASE_MB = 64


class StoredInput(str):
    """The input of a stored case."""

    answer: Content
    #: It may rightly take far longer than the small inputs do.
    may_take_long = False


class StoredCases:
    """A problem's cases that can be judged as one in `cases/stress/` would be."""

    def __init__(self, problem: Problem, solution: Solution | None, is_wanted: bool = True) -> None:
        self._problem = problem
        sizes = _sizes(problem) if is_wanted else {}
        self._too_large = [each.name for each in sizes if sizes[each] > _LARGEST_CASE_MB * MB]
        usable = sorted((e for e in sizes if e.name not in self._too_large), key=sizes.__getitem__)
        self._failed = last_failure(problem, solution) if solution else None
        known = [each for each in usable if self._failed and each.name == self._failed.case]
        saved = [e for e in usable if e.name.startswith(f"{STRESS}/") and e not in known]
        #: The one that `run` last failed this source on, and then those of --save.
        self.first = known + saved
        rest = [each for each in usable if each not in self.first]
        #: The smallest first.
        self.small = [each for each in rest if sizes[each] <= LARGE_INPUT]
        #: The largest first: a program that passes that is likely to pass the others.
        self.large = [each for each in reversed(rest) if sizes[each] > LARGE_INPUT]

    def __len__(self) -> int:
        return len(self.first) + len(self.small) + len(self.large)

    def input(self, files: CaseFiles) -> StoredInput:
        """A large one is taken as `run` takes it, since validating it could use up the budget."""
        roles = self._problem.roles
        case = roles.stored_case(files)
        text = StoredInput(text_of(case.input))
        if len(text) <= LARGE_INPUT:
            with suppress(Unanswered):
                text = StoredInput(roles.valid_input(files))
        text.answer, text.may_take_long = case.answer, len(text) > LARGE_INPUT
        if self._failed and self._failed.case == files.name:
            # A hang is better cut short, and then looked for on smaller inputs.
            text.may_take_long = self._failed.verdict is not Verdict.TLE
        return text

    def note(self) -> str | None:
        if not self._too_large:
            return None
        return f"Cases over {_LARGEST_CASE_MB} MB were not tried: {listed(self._too_large, 3)}."


def _sizes(problem: Problem) -> dict[CaseFiles, int]:
    config, stored = problem.workspace.config, problem.workspace.case_files()
    for files in stored:
        problem.case(files)
    usual = config.comparisons[config.group_of(STRESS)], config.comparisons[""]
    # A group with a looser comparison would fail right programs under this one.
    alike = (each for each in stored if config.comparisons[config.group_of(each.name)] in usual)
    return {files: case_size(files.input) for files in alike}
