"""One student's check as Gradescope's results.json."""

import json
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from judge.base.errors import UserError
from judge.base.text import listed
from judge.model import Verdict
from judge.reports.check_text import explanation, remark, skipped_note
from judge.reports.escaping import escape_line, escape_log
from judge.reports.scoreboard.grid import PARTIAL
from judge.reports.terminal import why_points_lack
from judge.results.scoreboard import ScoreCell, Standing, cell_of, problems_of
from judge.results.solutions import (
    NOT_SHOWN,
    GroupScore,
    ListedProblem,
    Report,
    SolutionResult,
    total,
)

_Test = dict[str, Any]
_ADVICE = {
    Standing.JUDGE_ERROR: "It is not your fault: tell the course's staff.",
    Standing.NOT_JUDGED: "The cause is below.",
}


def gradescope_json(report: Report) -> str:
    """A test for each problem, and one for each group with points. The best file counts."""
    members = [*dict.fromkeys(each.member for each in report.submissions if each.member)]
    if len(members) > 1:
        raise UserError(
            f"--gradescope is for one student's files, but these are of {listed(members)}; "
            "for a whole class, use --csv"
        )
    empty = ScoreCell(Standing.NOT_CHECKED if report.shard else Standing.MISSING)
    cells = {}
    for problem in problems_of(report):
        own = [each for each in report.submissions if each.problem == problem.id]
        cells[problem] = cell_of(own) if own else empty
    tests = [test for problem, cell in cells.items() for test in _tests(problem, cell)]
    unscored = {p.id: cell.standing for p, cell in cells.items() if _is_open(cell)}
    extra = {"isolation": report.isolation, "unscored": [*map(escape_line, unscored)]}
    return _document(tests, "\n".join(map(escape_line, _overview(report, unscored))), extra)


def gradescope_refusal(cause: str) -> str:
    """For a check that ended with no results. With no file, the service names no cause."""
    test = {"name": "Nothing was judged", "status": "failed", "output": escape_log(cause)}
    return _document([test], "Nothing was judged, so this is not a grade.", {"refused": True})


def _document(tests: list[_Test], output: str, extra: dict[str, Any]) -> str:
    document = {
        "score": total(test.get("score", 0) for test in tests),
        "output": output,
        # By default the service reads `output` as HTML.
        **dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text"),
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": extra,
        "tests": tests,
    }
    return json.dumps(document, indent=1) + "\n"


def _is_open(cell: ScoreCell) -> bool:
    return cell.score is None and cell.standing is not Standing.MISSING


def _overview(report: Report, unscored: dict[str, Standing]) -> Iterator[str]:
    for id, standing in unscored.items():
        advice = _ADVICE.get(standing, "")
        yield f"This score leaves out {id}: {standing}. {advice}".rstrip()
    if report.shard:
        yield PARTIAL
    yield from (f"{r.path}: {remark(r)}" for r in report.submissions if r.problem is None)
    if report.skipped_files:
        yield skipped_note(report)


def _tests(problem: ListedProblem, cell: ScoreCell) -> Iterator[_Test]:
    name = escape_line(f"{problem.id} ({problem.subtitle})" if problem.subtitle else problem.id)
    status = "passed" if cell.standing is Standing.SOLVED else "failed"
    output = "\n\n".join(map(_account, cell.results)) or "No program for this problem was judged."
    test: _Test = {"name": name, "status": status, "output": output}
    if _is_open(cell):
        yield test | {"name": f"{name}: {cell.standing}, no score"}
    elif cell.results and cell.results[0].groups:
        # Its groups have the points, which must not count twice.
        yield test
        yield from (_group_test(name, group) for group in cell.results[0].groups)
    else:
        most = cell.results[0].max_score if cell.results else problem.max_score
        yield test | {"score": cell.score or 0} | ({} if most is None else {"max_score": most})


def _group_test(problem: str, group: GroupScore) -> _Test:
    words = "; ".join(
        filter(None, (group.verdict and group.verdict.meaning, why_points_lack(group)))
    )
    is_passed = group.verdict is Verdict.AC and group.score == group.max_score and not group.unmet
    return {
        "name": f"{problem}: {escape_line(group.name)}",
        "score": group.score,
        "max_score": group.max_score,
        "status": "passed" if is_passed else "failed",
        "output": escape_line(words),
    }


def _account(result: SolutionResult) -> str:
    """Students read it, so what `run` or --reveal found on a hidden case is left out."""
    line = escape_line(f"{result.path}: {remark(result)}")
    is_revealed = any(not (c.withheld or c.name.startswith("sample/")) for c in result.cases)
    if result.ok or is_revealed:
        return line
    # A student can't run the judge's commands.
    hints = tuple(NOT_SHOWN if hint.startswith(NOT_SHOWN) else hint for hint in result.hints)
    return f"{line}\n{textwrap.dedent(explanation(replace(result, hints=hints)))}".rstrip()
