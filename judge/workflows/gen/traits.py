"""What sets one candidate apart from the others."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from judge.grading.mutation.reference import Profile

_NUMBER = re.compile(rb"-?\d{1,40}")
_MOST_TOKENS = 200


class Kind(Enum):
    """The kinds of trait."""

    #: It comes from this family.
    FAMILY = auto()
    #: It reaches this end of a range.
    LIMIT = auto()
    #: It kills this mutant.
    KILL = auto()
    #: Of all the candidates, it drives this count or value furthest.
    RECORD = auto()
    #: A block runs about this often, or a value goes about this far.
    PATH = auto()
    #: The answer holds this word, or a number of about this size.
    ANSWER = auto()


Trait = tuple[Kind, object]
#: A count or a value, by its probe and what is asked of it.
Measure = tuple[int, str]


def traits_of(profile: Profile) -> Iterator[Trait]:
    for measure, number in measures_of(profile).items():
        yield Kind.ANSWER if measure[0] < 0 else Kind.PATH, (*measure, _rounded(number))
    for token in dict.fromkeys(_tokens(profile.output)):
        if len(token) == 1 or token == b"-1" or (token.isalpha() and token[:1].isupper()):
            yield Kind.ANSWER, token[:12]


def measures_of(profile: Profile) -> dict[Measure, int]:
    """Numbers that are the more extreme the higher they are."""
    tokens = _tokens(profile.output)
    numbers = [int(token) for token in tokens if _NUMBER.fullmatch(token)] or [0]
    found = {(-1, "high"): max(numbers), (-1, "low"): -min(numbers), (-1, "count"): len(tokens)}
    probes = zip(profile.counts, profile.lows, profile.highs, strict=True)
    for probe, (count, low, high) in enumerate(probes):
        found[probe, "count"], found[probe, "low"], found[probe, "high"] = count, -low, high
    return found


def _tokens(output: bytes) -> list[bytes]:
    return output.split(None, _MOST_TOKENS)[:_MOST_TOKENS]


def _rounded(number: int) -> int:
    """Its sign and about its size. Past 8 bits, sizes count only in whole bytes, sign included."""
    bits = abs(number).bit_length()
    size = bits if bits <= 8 else 8 + bits // 8
    return size if number >= 0 else -size
