"""The numbered lines around the first difference of an output, for a terminal."""

from collections.abc import Iterator, Sequence

from click import style

from judge.base.text import counted, show_invisible
from judge.reports.escaping import escape_log
from judge.reports.wrapping import Verbatim, columns_of
from judge.results.solutions import DiffContext

#: In a line that is longer, the place is pointed at.
_PLAIN_TO_SEE = 12
_GAP = 4


def difference_lines(context: DiffContext, line: int, width: int) -> Iterator[str]:
    """The answer and the output around the output's `line`: side by side, if they fit."""
    marked, start = line - context.start, context.start
    expected = _listing(
        f"expected, {counted(context.expected_lines, 'line')}",
        context.expected,
        context.expected_start or start,
        (marked, context.expected_column),
    )
    actual = _listing(
        f"output, {counted(context.actual_lines, 'line')}",
        context.actual,
        start,
        (marked, context.actual_column),
    )
    left = max(map(columns_of, expected)) + _GAP
    rows = [*expected, *actual]
    if _GAP + left + max(map(columns_of, actual)) <= width:
        height = max(len(expected), len(actual))
        expected, actual = (each + [""] * (height - len(each)) for each in (expected, actual))
        pairs = zip(expected, actual, strict=True)
        rows = [one + " " * (left - columns_of(one)) + other for one, other in pairs]
    yield from (Verbatim(f"    {row}".rstrip()) for row in rows if row.strip())
    if not context.is_certain:
        yield style("    This is the first difference. The checker may allow it.", dim=True)


def _listing(title: str, lines: Sequence[str], start: int, mark: tuple[int, int]) -> list[str]:
    marked, column = mark
    digits = len(str(start + max(len(lines) - 1, marked)))
    rows = [style(title, dim=True)]
    for index in range(max(len(lines), marked + 1)):
        number = f"{start + index:>{digits}} |"
        if index != marked:
            rows.append(style(f"  {number}", dim=True) + f" {_shown(''.join(lines[index:][:1]))}")
            continue
        gutter = style(f"> {number}", fg="red", bold=True)
        if index >= len(lines):
            rows += [f"{gutter} {style('(no such line)', dim=True)}", ""]
            continue
        lead = " " * columns_of(f"{gutter} {_shown(lines[index][:column])}")
        pointer = (
            lead + style("^", fg="red", bold=True) if len(lines[index]) > _PLAIN_TO_SEE else ""
        )
        rows += [f"{gutter} {_shown(lines[index])}", pointer]
    return rows


def _shown(text: str) -> str:
    return escape_log(show_invisible(text)).expandtabs(4)
