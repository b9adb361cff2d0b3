"""The table of members by problems, with each one's best result."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from judge.base.text import composed, natural_key
from judge.model import Verdict
from judge.results.solutions import (
    FULL_SCORE,
    ListedProblem,
    Points,
    Report,
    SolutionResult,
    Status,
    total,
)

EVERYONE = "all files"


class Standing(StrEnum):
    """How far a member has come with a problem."""

    SOLVED = "solved"
    TRIED = "tried"
    JUDGE_ERROR = "judge error"
    NOT_JUDGED = "not judged"
    MISSING = "missing"
    #: A partial check can't tell whether there is a program.
    NOT_CHECKED = "not checked"


def standing_of(result: SolutionResult) -> Standing:
    if result.status is Status.JUDGE_ERROR:
        return Standing.JUDGE_ERROR
    if result.status is Status.NOT_JUDGED:
        return Standing.NOT_JUDGED
    return Standing.SOLVED if result.verdict is Verdict.AC else Standing.TRIED


@dataclass(frozen=True, slots=True)
class ScoreCell:
    """What a member has on one problem."""

    standing: Standing
    #: The best first.
    results: tuple[SolutionResult, ...] = ()

    @property
    def score(self) -> Points | None:
        """None unless a program was judged: nothing else may pass for a zero."""
        is_judged = self.standing in (Standing.SOLVED, Standing.TRIED)
        return self.results[0].score or 0 if is_judged else None

    @property
    def verdict(self) -> Verdict | None:
        if self.standing is Standing.JUDGE_ERROR:
            return Verdict.JE
        return self.results[0].verdict if self.results else None

    @property
    def may_rise(self) -> bool:
        """Whether a file that has no score could be better than the best."""
        unscored = Standing.JUDGE_ERROR, Standing.NOT_JUDGED
        others = map(standing_of, self.results[1:])
        return self.standing is Standing.TRIED and any(each in unscored for each in others)


@dataclass(frozen=True)
class ScoreRow:
    """A member, with a cell for each problem."""

    name: str
    cells: tuple[ScoreCell, ...]
    #: The member's files whose problem is unknown.
    unplaced: tuple[SolutionResult, ...] = ()

    @property
    def solved(self) -> int:
        return sum(cell.standing is Standing.SOLVED for cell in self.cells)

    @property
    def score(self) -> Points | None:
        """None if no cell has one."""
        scores = [score for cell in self.cells if (score := cell.score) is not None]
        return total(scores) if scores else None


@dataclass(frozen=True)
class Scoreboard:
    """A report's results, by member and by problem."""

    problems: tuple[ListedProblem, ...]
    rows: tuple[ScoreRow, ...]
    #: What a row stands for: "member", or "file" if the report knows no member.
    row_kind: str
    is_partial: bool
    #: Whether a score says more than a verdict does.
    has_points: bool
    #: The results that are in no cell, for want of a problem and for want of a member.
    unplaced: tuple[SolutionResult, ...]
    unowned: tuple[SolutionResult, ...]

    def checked_part(self) -> "Scoreboard":
        """Of a partial check, only the rows and columns that have a result."""
        if not self.is_partial:
            return self
        rows = [row for row in self.rows if any(cell.results for cell in row.cells)]
        kept = [at for at in range(len(self.problems)) if any(r.cells[at].results for r in rows)]
        rows = [replace(row, cells=tuple(row.cells[at] for at in kept)) for row in rows]
        return replace(self, problems=tuple(self.problems[at] for at in kept), rows=tuple(rows))


def has_members(report: Report) -> bool:
    return bool(report.members) or any(result.member for result in report.submissions)


def has_table(report: Report) -> bool:
    """Whether a table tells more than the list of results does."""
    return has_members(report) or _share_paths(report)


def _share_paths(report: Report) -> bool:
    """As when the checks of several workspaces are merged, each with its solutions/kim.py."""
    placed = {(each.path, each.problem) for each in report.submissions if each.problem is not None}
    return len({path for path, _ in placed}) < len(placed)


def is_partial(report: Report) -> bool:
    return report.partial or report.shard is not None


def scoreboard(report: Report) -> Scoreboard:
    """The rows and columns that the report lists, and then any others that its results name."""
    problems, row_of = problems_of(report), _row_naming(report)
    found: defaultdict[str, defaultdict[str | None, list[SolutionResult]]]
    found = defaultdict(lambda: defaultdict(list))
    for result in report.submissions:
        if name := row_of(result):
            found[composed(name)][result.problem].append(result)
    empty = ScoreCell(Standing.NOT_CHECKED if is_partial(report) else Standing.MISSING)
    rows = []
    for name in dict.fromkeys((*map(composed, report.members), *sorted(found, key=natural_key))):
        own = found[name]
        cells = (cell_of(own[each.id]) if each.id in own else empty for each in problems)
        rows.append(ScoreRow(name, tuple(cells), tuple(own[None])))
    has_points = any(result.groups for result in report.submissions)
    has_points |= any(each.max_score not in (None, FULL_SCORE) for each in problems)
    return Scoreboard(
        problems,
        tuple(rows),
        "member" if has_members(report) else "file",
        is_partial(report),
        has_points,
        tuple(each for each in report.submissions if each.problem is None),
        tuple(each for each in report.submissions if each.problem is not None and not row_of(each)),
    )


def problems_of(report: Report) -> tuple[ListedProblem, ...]:
    named = [
        ListedProblem(each.problem, each.origin.title if each.origin else "", each.max_score)
        for each in report.submissions
        if each.problem is not None
    ]
    return joined([*report.problems, *sorted(named, key=lambda each: natural_key(each.id))])


def joined(problems: Iterable[ListedProblem]) -> tuple[ListedProblem, ...]:
    """Each problem once, with all that is known of it."""
    known: dict[str, ListedProblem] = {}
    for each in problems:
        first = known.get(each.id, each)
        most = each.max_score if first.max_score is None else first.max_score
        known[each.id] = ListedProblem(each.id, first.title or each.title, most)
    return tuple(known.values())


def cell_of(results: Sequence[SolutionResult]) -> ScoreCell:
    """The cell of one or more results. No time decides a tie, so every run picks the same."""
    ranked = sorted(results, key=lambda result: (_rank(result), natural_key(result.path)))
    return ScoreCell(standing_of(ranked[0]), tuple(ranked))


def _rank(result: SolutionResult) -> tuple[int, float]:
    standing = standing_of(result)
    if standing is Standing.TRIED and not result.score:
        # Beside a judge error, a zero may not be the member's own.
        return 3, result.verdict is Verdict.CE
    order = {Standing.SOLVED: 0, Standing.TRIED: 1, Standing.JUDGE_ERROR: 2}
    return order.get(standing, 4), -(result.score or 0)


def _row_naming(report: Report) -> Callable[[SolutionResult], str | None]:
    """With no members each file has a row, unless the files are one person's many problems."""
    if has_members(report):
        return lambda result: result.member
    problems = {each.problem for each in report.submissions} - {None}
    if len(problems) > 1 and not _share_paths(report):
        return lambda _: EVERYONE
    return lambda result: result.path
