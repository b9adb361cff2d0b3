"""Which files are submissions, and whose: what `submissions`, `ignore` and `members` say."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from judge.base.frozen import frozen
from judge.base.text import composed
from judge.workspace.patterns import MEMBER, PROBLEM, NamePart, Pattern


class Reading(NamedTuple):
    """What the pattern makes of a submission's path."""

    #: As `members` spells it, if it is there.
    member: str | None = None
    member_span: NamePart | None = None
    problem_span: NamePart | None = None


@frozen
class SubmissionRules:
    """Its methods take a path from the folder of judge.yaml, written with `/`."""

    patterns: Sequence[Pattern]
    ignored: Sequence[Pattern] = ()
    members: Sequence[str] = ()
    #: A folder of sources is one submission.
    multi_file: bool = False

    def holds(self, name: str) -> bool:
        """Whether a file is among the submissions."""
        return any(each.match(name) for each in self.patterns) and not self.ignores(name)

    def may_hold(self, folder: str) -> bool:
        """Whether a folder, or a link to one, could have submissions in it."""
        return any(each.leads_into(folder) for each in self.patterns) and not self.ignores(folder)

    def names_level(self, name: str, level: int) -> bool:
        """Whether a pattern covers a file by a part for each of its names down to that level."""
        deep = (each for each in self.patterns if 0 <= level < len(each.parts))
        return any("**" not in each.parts[: level + 1] and each.match(name) for each in deep)

    def ignores(self, name: str) -> bool:
        return any(each.match(name) for each in self.ignored)

    def member_at(self, name: str) -> str | None:
        return self.read(name).member

    def folder_at(self, name: str) -> str | None:
        """The outermost folder in which the file would be a submission of the same member."""
        parts, (member, span, _) = name.split("/"), self.read(name)
        for depth in range(span.level + 1 if span else 1, len(parts)):
            moved = "/".join((*parts[:depth], parts[-1]))
            if self.holds(moved) and self.member_at(moved) == member:
                return "/".join(parts[:depth])
        return None

    def read(self, name: str) -> Reading:
        """By the first pattern that matches, unless only a later one finds one of `members`."""
        patterns = [each for each in self.patterns if each.match(name)]
        spans = [(each, span) for each in patterns for span in self._member_spans(each, name)]
        known = [(each, span) for each, span in spans if _key(span.text) in self._roster]
        if not (patterns and spans):
            problems = (span for each in patterns for span in each.spans(name, PROBLEM))
            return Reading(problem_span=next(problems, None))
        pattern, first = (known or spans)[0]
        # Of "kim" and "min_kim" in the same name, the longer is meant.
        rivals = (span for each, span in known if each is pattern and span.level == first.level)
        span = max(rivals, key=lambda span: len(span.text), default=first)
        problem = next(iter(pattern.spans(name, PROBLEM, span.text)), None)
        return Reading(self._roster.get(_key(span.text), span.text.strip()), span, problem)

    def _member_spans(self, pattern: Pattern, name: str) -> list[NamePart]:
        """`**/{member}_*` means the file in `7576_tomato/kim_7576.py`, unless folders are whole."""
        spans = pattern.spans(name, MEMBER)
        if self.multi_file:
            return spans
        return sorted(spans, key=lambda span: not pattern.matches_file(name, span))

    @cached_property
    def _roster(self) -> dict[str, str]:
        return {_key(member): member for member in self.members}


def _key(member: str) -> str:
    return composed(member).strip().casefold()
