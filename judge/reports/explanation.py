"""`judge explain` for a person at a terminal."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from judge.api import Explanation, Span
from judge.base.text import show_invisible
from judge.reports.escaping import escape_line, escape_log
from judge.reports.styles import style
from judge.reports.terminal import block, bold, dim, grounds_lines, problem_words
from judge.reports.wrapping import Verbatim, columns_of
from judge.results.commands import Explained


def explanation_lines(explained: Explained) -> Iterator[str]:
    yield f"{bold(explained.case)}  {dim(escape_line(explained.problem))}"
    if explained.origin:
        yield from grounds_lines(explained.origin, None, problem_words(explained.origin))
    yield ""
    if explained.explanation:
        yield from _steps(explained.explanation)
    else:
        yield from block("input", explained.input)
    yield ""
    answer = explained.answer.removesuffix("\n")
    if explained.explanation and answer and "\n" not in answer:
        yield f"Answer: {bold(show_invisible(answer))}"
    else:
        yield from block("answer", explained.answer)


def _steps(explanation: Explanation) -> Iterator[str]:
    if explanation.picture:
        yield from (Verbatim("".join(map(_styled, line))) for line in explanation.picture)
        yield ""
    if explanation.rows:
        heading, *rows = _table([explanation.columns, *explanation.rows])
        yield Verbatim(dim(heading))
        yield from map(Verbatim, rows)
        yield ""
    yield escape_log(explanation.summary)


def _styled(span: Span) -> str:
    return style(escape_line(span.text), span.colour, span.bold, span.dim)


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The first row holds the headings."""
    columns = [_aligned(column) for column in zip_longest(*rows, fillvalue="")]
    return (escape_log("  ".join(cells).rstrip()) for cells in zip(*columns, strict=True))


def _aligned(column: Sequence[str]) -> list[str]:
    """Numbers to the right, and anything else to the left."""
    cells = [escape_line(cell) for cell in column]
    width = max(map(columns_of, cells))
    numbers = all(cell.removeprefix("-").isdigit() for cell in cells[1:])
    gaps = ((cell, " " * (width - columns_of(cell))) for cell in cells)
    return [gap + cell if numbers else cell + gap for cell, gap in gaps]
