"""Where a difference lies in the answer and in the output, and the lines around that place."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from judge.base.text import Content, to_text
from judge.compare.built_in import TokenDifference
from judge.compare.streams import Difference, advanced, first_difference

#: The characters of a long line that are kept, and how many of them precede the difference.
_WIDTH, _LEAD = 60, 24
#: A cut moves this far to fall between two words.
_SLACK = 20
_LONGEST_CHARACTER = 4
_REACH = (_WIDTH + 2) * _LONGEST_CHARACTER
#: What is left of a character when a difference falls inside it.
_UNDECODED = "".join(map(chr, range(0xDC80, 0xDD00)))


class Location(NamedTuple):
    """A line, from 1, and how many of its bytes come before the place."""

    line: int
    column: int


class Window(NamedTuple):
    """Some lines of a text, each cut to fit."""

    lines: tuple[str, ...]
    #: The characters before the place, in its line as it is cut.
    column: int
    #: How many lines the whole text has.
    total: int


def places(
    found: Difference | TokenDifference, answer: Content, output: Content
) -> tuple[Location, Location]:
    """The place of a difference in the answer, and in the output."""
    if isinstance(found, Difference):
        return Location(found.line, found.column), Location(found.line, found.column)
    if found.expected is None:
        extra, end = _where_one_ends(found, output, answer)
        return end, extra
    if found.actual is None:
        return _where_one_ends(found, answer, output)
    starts = [_offset_of_token(text, found.number, found.pattern) for text in (answer, output)]
    same = 0
    if min(len(found.expected), len(found.actual)) > _LEAD:
        # A long word may start far from where it goes wrong.
        rests = _after(answer(), starts[0]), _after(output(), starts[1])
        inner = first_difference(*(map(bytes.lower, rest) for rest in rests))
        if not inner or found.expected.lower() == found.actual.lower():
            inner = first_difference(_after(answer(), starts[0]), _after(output(), starts[1]))
        same = inner.column if inner and inner.line == 1 else 0
    return _place_at(answer, starts[0] + same), _place_at(output, starts[1] + same)


def _where_one_ends(
    found: TokenDifference, longer: Content, shorter: Content
) -> tuple[Location, Location]:
    """The first token that only the longer text has, and where the shorter one lacks it."""
    number = found.number + (b"\n" in (found.expected, found.actual))
    extra = _place_at(longer, _offset_of_token(longer, number, found.pattern))
    if found.number == 1:
        return extra, Location(1, 0)
    previous = _place_at(longer, _offset_of_token(longer, found.number - 1, found.pattern))
    last = _place_at(shorter, _offset_of_token(shorter, found.number - 1, found.pattern))
    if extra.line > previous.line:
        return extra, Location(last.line + 1, 0)
    return extra, Location(
        last.line, sum(len(piece) for _, piece in _pieces(shorter, last.line, 1))
    )


def _offset_of_token(content: Content, number: int, pattern: bytes) -> int:
    offset, in_word = 0, False
    for chunk in filter(None, content()):
        continued = in_word and not chunk[:1].isspace()
        starts = [token.start() for token in re.finditer(pattern, chunk)][continued:]
        if number <= len(starts):
            return offset + starts[number - 1]
        number -= len(starts)
        offset, in_word = offset + len(chunk), not chunk[-1:].isspace()
    return offset


def _after(chunks: Iterable[bytes], offset: int) -> Iterator[bytes]:
    for chunk in chunks:
        yield chunk[offset:]
        offset = max(offset - len(chunk), 0)


def _place_at(content: Content, offset: int) -> Location:
    place = 1, 0
    for chunk in content():
        place = advanced(place, chunk[:offset])
        if (offset := offset - len(chunk)) <= 0:
            break
    return Location(*place)


def window(content: Content, place: Location, before: int, after: int) -> Window:
    """The line of a place, with so many lines before and after it."""
    first, start = place.line - before, max(place.column - _REACH, 0)
    heads: dict[int, bytes] = {}
    parts: dict[int, bytes] = {}
    lengths: dict[int, int] = {}
    for number, piece in _pieces(content, first, before + 1 + after):
        seen = lengths.get(number, 0)
        heads[number] = heads.get(number, b"") + piece[: max(_REACH - seen, 0)]
        part = piece[max(start - seen, 0) : max(place.column + _REACH - seen, 0)]
        parts[number], lengths[number] = parts.get(number, b"") + part, seen + len(piece)
    lines, column = [], 0
    for number, part in parts.items():
        at = place.column - start
        if lengths[number] < place.column:
            part, at = heads[number], 0
        text, lead = _cut(to_text(part), len(to_text(part[:at]).rstrip(_UNDECODED)))
        lines.append(text)
        column = lead if number == place.line else column
    return Window(tuple(lines), column, _line_count(content))


def _cut(text: str, at: int) -> tuple[str, int]:
    """The part of a line around a character, and where in that part the character is."""
    if len(text) <= _WIDTH + 2:
        return text, at
    start = at - _LEAD if at > _WIDTH - _LEAD else 0
    end = start + _WIDTH
    if start and (space := text.find(" ", start - 1, min(start + _SLACK, at))) >= 0:
        start = space
    if end < len(text) and (space := text.rfind(" ", max(end - _SLACK, at + 1), end + 1)) >= 0:
        end = space + 1
    lead = "…" * (start > 0)
    return lead + text[start:end] + "…" * (end < len(text)), len(lead) + at - start


def _pieces(content: Content, first: int, count: int) -> Iterator[tuple[int, bytes]]:
    """So many lines from the first, in pieces, each with its line's number."""
    number = 1
    for chunk in content():
        if number + (breaks := chunk.count(b"\n")) >= first:
            skipped = max(first - number, 0)
            pieces = chunk.split(b"\n", skipped + count)[skipped:]
            for line, piece in enumerate(pieces, number + skipped):
                if line >= first + count:
                    return
                if piece or line < number + breaks:
                    yield line, piece
        number += breaks


def _line_count(content: Content) -> int:
    breaks, last = 0, b"\n"
    for last in filter(None, content()):
        breaks += last.count(b"\n")
    return breaks + (not last.endswith(b"\n"))
