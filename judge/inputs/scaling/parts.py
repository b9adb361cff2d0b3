"""Reading an input as counts, and the lists that they count."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from judge.inputs.counted_lists import Lines

LEAST_COUNT = 4
#: A line of counts has at most so many tokens, and so has a query or an edge.
SHORT_LINE = 5
_MOST_READINGS, _MOST_HEADS = 40, 6
#: A word with no count before it is cut if it has so many letters.
_LONG_WORD = 20


class Stripe(NamedTuple):
    """Some lines that belong together."""

    row: int
    height: int
    #: What counts its lines, and what counts the tokens or letters of each.
    down: int = 0
    across: int = 0

    @property
    def is_head(self) -> bool:
        """It is one short line, which may hold counts."""
        return not (self.down or self.across)


def stripes_of(lines: Lines) -> list[Stripe]:
    """The shortest reading that explains every line, or else none."""
    readings: list[tuple[list[Stripe], int, tuple[int, ...]]] = [([], 0, ())]
    seen = set()
    for stripes, row, counts in islice(readings, _MOST_READINGS):
        for stripe in _stripes_at(lines, row, counts):
            if (end := row + stripe.height) == len(lines):
                return [*stripes, stripe]
            if stripe.is_head:
                later = (*(n for n in numbers_in(lines[row]) if n >= LEAST_COUNT), *counts)
            else:
                # Counts come in the order of their lists, so one that is used goes to the back.
                used = stripe.down or stripe.across
                later = (*(each for each in counts if each != used), used)
            if end not in seen and sum(each.is_head for each in stripes) < _MOST_HEADS:
                seen.add(end)
                readings.append(([*stripes, stripe], end, later))
    return []


def _stripes_at(lines: Lines, row: int, counts: tuple[int, ...]) -> Iterator[Stripe]:
    line = lines[row]
    width = width_of(line)
    near = (count for count in counts if abs(count - width) <= 1 and width > SHORT_LINE)
    across = width if width in counts else next(near, 0)
    for count in dict.fromkeys(counts):
        for height in count, count - 1:
            if row + height <= len(lines) and _is_block(block := lines[row : row + height]):
                is_table = across and all(
                    (len(b), width_of(b)) == (len(line), width) for b in block
                )
                yield Stripe(row, height, count, across if is_table else 0)
    if across:
        yield Stripe(row, 1, 0, across)
    elif len(line) > SHORT_LINE and line[0] == str(len(line) - 1):
        yield Stripe(row, 1, 0, len(line) - 1)
    elif len(line) == 1 and width >= _LONG_WORD:
        yield Stripe(row, 1, 0, width)
    if len(line) <= SHORT_LINE:
        yield Stripe(row, 1)


def numbers_in(words: list[str]) -> list[int]:
    """The whole numbers with no sign among them."""
    return [int(word) for word in words if word.isascii() and word.isdecimal() and len(word) < 20]


def width_of(line: list[str]) -> int:
    """Its tokens, or the letters of its one word."""
    return len(line[0]) if len(line) == 1 else len(line)


def _is_block(lines: Lines) -> bool:
    """Whether these could be the lines of one list: short lines, a table or a triangle."""
    widths = list(map(len, lines))
    if max(widths) <= SHORT_LINE + 1 or len(set(widths)) == 1:
        return True
    return widths == list(range(widths[0], widths[0] + len(lines)))
