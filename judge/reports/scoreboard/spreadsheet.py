"""The scoreboard as CSV, for a spreadsheet and for a gradebook's import."""

import csv
import io
import re
from collections.abc import Iterator

from judge.base.text import composed, listed
from judge.reports.escaping import escape_line
from judge.reports.terminal import number_words
from judge.results.scoreboard import Scoreboard, ScoreCell, ScoreRow, Standing

_TOTALS = ("solved", "total", "notes")
# Where the list separator is a semicolon, Excel starts a cell after each, even between quotes.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[-=+@＝＋－＠])')
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
#: What a spreadsheet may take for a number, a date, a time or a truth value.
_VALUE = re.compile(rf"(?=.*\d)(?:[\d\s.,:/%$₩€£()+\-e년월일]|[ap]m|{_MONTH})+|true|false", re.I)
#: A whole number that comes back as it was written. A longer one is shown as 2.02401E+11.
_KEPT_NUMBER = re.compile("0|[1-9][0-9]{0,10}")


def scoreboard_csv(board: Scoreboard) -> str:
    """A header, and then a row for each member. The mark at its start tells Excel it is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    own = board.row_kind, *_TOTALS
    ids = (each.id for each in board.problems)
    headings = (f"problem {id}" if id.lower() in own or _is_misread(id) else id for id in ids)
    writer.writerow([board.row_kind, *map(_as_text, headings), *_TOTALS])
    for row in board.rows:
        total = "" if row.score is None else number_words(row.score)
        notes = _as_text("; ".join(_notes(board, row)))
        writer.writerow([_as_text(row.name), *map(_value, row.cells), row.solved, total, notes])
    return f"\ufeff{text.getvalue()}"


def _value(cell: ScoreCell) -> str:
    """A gradebook takes an empty cell for no grade, so whatever is still open is a word."""
    if cell.score is not None:
        return number_words(cell.score)
    return "" if cell.standing is Standing.MISSING else cell.standing


def _notes(board: Scoreboard, row: ScoreRow) -> Iterator[str]:
    if board.is_partial:
        yield "partial check"
    # An import matches the first column letter for letter, so that can't be marked as text.
    if _is_misread(row.name):
        yield f"the name is {row.name}"
    cells = [(problem.id, cell) for problem, cell in zip(board.problems, row.cells, strict=True)]
    for standing in Standing.JUDGE_ERROR, Standing.NOT_JUDGED, Standing.MISSING:
        if ids := [id for id, cell in cells if cell.standing is standing]:
            yield f"{standing}: {listed(ids)}"
    if ids := [id for id, cell in cells if cell.may_rise]:
        yield f"another file has no score: {listed(ids)}"
    if ids := [id for id, cell in cells if cell.results and cell.results[0].late]:
        yield f"late: {listed(ids)}"
    missing = {id for id, cell in cells if cell.standing is Standing.MISSING}
    strays = [each for each in board.unowned if each.problem in missing]
    strays += (each for each in board.unplaced if missing and not each.member)
    if paths := [each.path for each in strays]:
        yield f"perhaps theirs, with no member: {listed(paths)}"
    if row.unplaced:
        yield f"no known problem: {listed([result.path for result in row.unplaced])}"


def _is_misread(name: str) -> bool:
    return bool(_VALUE.fullmatch(name)) and not _KEPT_NUMBER.fullmatch(name)


def _as_text(text: str) -> str:
    return _FORMULA.sub(r"\1'", escape_line(composed(text)))
