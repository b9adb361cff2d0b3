"""testlib's patterns, such as "[a-z]{1,100}" or "YES|NO", and words that match them."""

import re
import string
from functools import lru_cache
from typing import NamedTuple

from judge.inputs.shapes.shaper import Shaper

#: The length at which a pattern with `*` or `+` is taken to end.
ENDLESS = 1_000_000

_PRINTABLE = "".join(map(chr, range(32, 127)))
_PIECE = re.compile(r"\[(?:\\.|[^\]\\])*\]|\\.|\{[\d, ]*\}|[^ ]", re.DOTALL)
_RANGE = re.compile(r"\\?(.)(?:-\\?(.))?", re.DOTALL)
_REPEATS = {"?": (0, 1), "*": (0, ENDLESS), "+": (1, ENDLESS)}
_MOST_DEPTH = 20


class PatternPart(NamedTuple):
    """Some letters, or else one of some patterns, so many times."""

    letters: str
    choices: tuple["TokenPattern", ...]
    least: int
    most: int


class TokenPattern(NamedTuple):
    """Parts in a row."""

    parts: tuple[PatternPart, ...]

    @property
    def shortest(self) -> int:
        return sum(
            part.least * min((each.shortest for each in part.choices), default=1)
            for part in self.parts
        )

    @property
    def longest(self) -> int:
        return sum(
            part.most * max((each.longest for each in part.choices), default=1)
            for part in self.parts
        )

    @property
    def letters(self) -> str:
        """Those of the part that can be longest."""
        return max(self.parts, key=lambda part: part.most).letters if self.parts else ""

    def words(self, shaper: Shaper, lengths: list[int], wanted: str | None = None) -> list[str]:
        """Words of about these lengths, of the wanted letters where the pattern allows them."""
        spare = [max(0, length - self.shortest) for length in lengths]
        columns = []
        for part in self.parts:
            if part.choices:
                columns.append(_of_choices(part, shaper, spare, wanted))
                continue
            more = [min(each, part.most - part.least) for each in spare]
            if part.most == 1 and not part.least and len(self.parts) > 1:
                more = list(map(min, more, shaper.rng.many_below(2, len(more))))
            spare = list(map(int.__sub__, spare, more))
            counts = [part.least + each for each in more]
            letters = usable(part.letters, wanted)
            if part.most == 1 and part.least:
                places = shaper.sequence(len(counts), 0, len(letters) - 1)
                columns.append([letters[place] for place in places])
            else:
                columns.append(shaper.words(counts, letters))
        return list(map("".join, zip(*columns, strict=True))) if columns else [""] * len(lengths)


@lru_cache(maxsize=256)
def parsed(text: str) -> TokenPattern:
    """Any text is some pattern. The empty one is taken to allow any word."""
    pieces = _PIECE.findall(text or "[^]+")[::-1]
    choices = _choices(pieces, 0)
    return choices[0] if len(choices) == 1 else TokenPattern((PatternPart("", choices, 1, 1),))


def is_wide(letters: str) -> bool:
    """A class that allows nearly everything says nothing of what is meant."""
    return len(letters) > len(_PRINTABLE) - 10


def usable(letters: str, wanted: str | None) -> str:
    """The letters to draw from. A space may not start or end most words, so it is left out."""
    if wanted and (both := "".join(each for each in letters if each in wanted)):
        return both
    if is_wide(letters):
        return "".join(each for each in letters if each in string.ascii_lowercase) or letters
    return letters.replace(" ", "") or letters or "a"


def _of_choices(
    part: PatternPart, shaper: Shaper, spare: list[int], wanted: str | None
) -> list[str]:
    shortest = min(each.shortest for each in part.choices)
    unit = max(1, min(each.longest for each in part.choices)) if part.most > 1 else ENDLESS
    times = [min(part.most, max(part.least, 1 if room else 0, room // unit)) for room in spare]
    lengths = [shortest + room // n for room, n in zip(spare, times, strict=True) for _ in range(n)]
    kinds = shaper.sequence(len(lengths), 0, len(part.choices) - 1)
    drawn = [
        iter(
            each.words(shaper, [n for n, k in zip(lengths, kinds, strict=True) if k == at], wanted)
        )
        for at, each in enumerate(part.choices)
    ]
    pieces = (next(drawn[kind]) for kind in kinds)
    return ["".join([next(pieces) for _ in range(n)]) for n in times]


def _choices(pieces: list[str], depth: int) -> tuple[TokenPattern, ...]:
    """Takes pieces from the end of the list, up to a closing bracket."""
    rows: list[list[PatternPart]] = [[]]
    while pieces and ((piece := pieces.pop()) != ")" or not depth):
        if piece == "|":
            rows.append([])
        elif piece == "(" and depth < _MOST_DEPTH:
            rows[-1].append(PatternPart("", _choices(pieces, depth + 1), 1, 1))
        elif rows[-1] and (repeats := _repeats(piece)):
            rows[-1][-1] = rows[-1][-1]._replace(least=repeats[0], most=repeats[1])
        else:
            is_class = piece[0] == "[" and len(piece) > 1
            rows[-1].append(PatternPart(_class(piece[1:-1]) if is_class else piece[-1], (), 1, 1))
    return tuple(TokenPattern(tuple(row)) for row in rows)


def _repeats(piece: str) -> tuple[int, int] | None:
    if piece[0] == "{" and (numbers := re.findall(r"\d{1,12}", piece)):
        return int(numbers[0]), max(int(numbers[0]), int(numbers[-1]))
    return _REPEATS.get(piece)


def _class(inside: str) -> str:
    ranges = _RANGE.findall(inside.removeprefix("^"))
    is_negated = inside.startswith("^")
    return "".join(
        each
        for each in _PRINTABLE
        if is_negated != any(first <= each <= (last or first) for first, last in ranges)
    )
