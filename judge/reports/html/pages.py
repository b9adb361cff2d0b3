"""The page of each command that has `--html`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.api import Replay
from judge.base.text import counted
from judge.model import Verdict
from judge.reports.check_text import basis_notes, remark, skipped_note, tally, title
from judge.reports.html.document import render, render_in_pieces
from judge.reports.html.notes import notes_of
from judge.reports.scoreboard.grid import PARTIAL, left_out, legend, upright
from judge.results.commands import MOST_COPIED, Explained
from judge.results.scoreboard import Scoreboard, ScoreCell, has_table, is_partial, scoreboard
from judge.results.solutions import Report, SolutionResult

#: For all the inputs of one page, in characters.
_MOST_CARRIED = 4 * MOST_COPIED


class _WholeInput(NamedTuple):
    """An input for a Copy button. Only the first button with its key has the text."""

    key: int
    text: str | None


def results_page(
    report: Report, replays: Sequence[Replay | None], inputs: Sequence[str | None] = ()
) -> str:
    """The page of `run`. Each solution has its place in `replays`, and in the whole `inputs`."""
    results = report.submissions
    failing = [result for result in results if not result.ok]
    if len(results) == 1:
        headline = results[0].verdict.meaning.capitalize() if results[0].verdict else "Not judged"
    else:
        headline = f"{len(results) - len(failing)} of {len(results)} submissions accepted"
    # The others stay folded, so that the page opens as a list.
    unfolded = next(iter(failing or results), None)
    wholes = _whole_inputs(inputs or [None] * len(results))
    entries = [
        _entry(result, replay) | {"whole": whole, "open": result is unfolded}
        for result, replay, whole in zip(results, replays, wholes, strict=True)
    ]
    return render("results.html", replays, report=report, headline=headline, entries=entries)


def _entry(result: SolutionResult, replay: Replay | None) -> dict[str, object]:
    # This sentence of the advice tells what the replay shows, so it stands above that.
    divergence = result.diagnosis[0].divergence if result.diagnosis and replay else None
    said = {"notes": notes_of(result, without=divergence), "divergence": divergence}
    return {"result": result, "replay": replay, "counts": _counts(result), **said}


def _whole_inputs(inputs: Sequence[str | None]) -> Iterator[_WholeInput | None]:
    keys: dict[str, int] = {}
    for text in inputs:
        if text in keys:
            yield _WholeInput(keys[text], None)
        elif text is None or sum(map(len, (*keys, text))) > _MOST_CARRIED:
            yield None
        else:
            yield _WholeInput(keys.setdefault(text, len(keys) + 1), text)


def _counts(result: SolutionResult) -> dict[Verdict, int]:
    counts = Counter(case.verdict for case in result.cases)
    return {verdict: counts[verdict] for verdict in Verdict if counts[verdict]}


class _Board:
    """The scoreboard for its template. A result is known by its place on the page, from 1."""

    def __init__(self, board: Scoreboard, results: Sequence[SolutionResult]) -> None:
        self.grid, self.legend, self.left_out = upright(board), legend(board), [*left_out(board)]
        self._numbers = {id(result): number for number, result in enumerate(results, 1)}

    def number_of(self, result: SolutionResult) -> int:
        return self._numbers[id(result)]

    def numbers_of(self, cell: ScoreCell) -> list[int]:
        return [*map(self.number_of, cell.results)]


def check_page(report: Report) -> Iterator[str]:
    """The page of `check` and `report`: the scoreboard, and then the failures first."""
    results = sorted(report.submissions, key=lambda result: (result.ok, result.tolerated))
    rows = [(result, remark(result), notes_of(result)) for result in results]
    board = _Board(scoreboard(report), results) if has_table(report) else None
    assets = ("scoreboard.css", "scoreboard.js") if board else ()
    skipped = skipped_note(report) if report.skipped_files else ""
    bases = basis_notes(report.submissions)
    words = {"title": title(report), "tally": tally(report), "skipped": skipped}
    words["headline"] = _outcome(report)
    words["partial"] = PARTIAL if board and is_partial(report) else ""
    return render_in_pieces(
        "check.html", (), assets, report=report, rows=rows, bases=bases, board=board, **words
    )


def _outcome(report: Report) -> str:
    if not report.submissions:
        return tally(report)
    subject = "This shard" if report.shard else "Check"
    if report.tolerated and not report.exit_code:
        return f"{subject} left {counted(len(report.tolerated), 'file')} unjudged"
    return f"{subject} {'failed' if report.exit_code else 'passed'}"


def explanation_page(explained: Explained) -> str:
    """The page of `explain`: the replay, or else the steps, above the input and its answer."""
    replay, text = explained.replay, explained.whole_input
    whole = None if text is None else _WholeInput(1, text)
    return render("explanation.html", [replay], explained=explained, replay=replay, whole=whole)
