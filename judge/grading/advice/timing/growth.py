"""How a program's time grows, from its times on inputs of several sizes."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

#: A time that is c to the power of N, and long enough to measure, is steeper than this power.
_STEEPEST_POWER = 8.0
_FLATTEST_POWER = 0.7
#: Two times must differ by the first factor, or noise would decide their slope.
_LEAST_RATIO, _MOST_RATIO = 3.5, 25
_NOISE = 1.3
_NEAR_WHOLE = 0.35
_POWERS: dict[float, str] = {
    1: "in proportion to",
    2: "as the square of",
    3: "as the cube of",
}


class Timing(NamedTuple):
    """One run on an input of some size."""

    size: int
    #: CPU time, less the runtime's start-up.
    seconds: float
    #: The bytes that it read and printed.
    volume: int
    #: So much too much may have been taken for the start-up.
    doubt: float = 0


class Growth(NamedTuple):
    """A law that two timings give."""

    smaller: Timing
    larger: Timing

    @property
    def slope(self) -> float:
        """The power of the size."""
        return self._power_of(self.larger.seconds / self.smaller.seconds)

    @property
    def least_slope(self) -> float:
        """The slope if the start-up is as short as it may be."""
        smaller, larger = (each.seconds + each.doubt for each in self)
        return self._power_of(larger / smaller)

    @property
    def is_exponential(self) -> bool:
        return self.least_slope > _STEEPEST_POWER

    @property
    def power(self) -> float:
        """The slope, or the whole number near it."""
        whole = max(round(self.slope), 1)
        return whole if abs(self.slope - whole) <= _NEAR_WHOLE or whole > 3 else self.slope

    @property
    def is_named(self) -> bool:
        """Whether it is linear, quadratic or cubic."""
        return self.power in _POWERS and (self.power == 1 or self.power - self.least_slope < 0.5)

    @property
    def follows_volume(self) -> bool:
        """Whether it grows as the text that is read and printed does."""
        volume = self._power_of(max(self.larger.volume, 1) / max(self.smaller.volume, 1))
        return abs(self.power - volume) < _NEAR_WHOLE

    @property
    def words(self) -> str:
        """What stands between "grows" and the size."""
        if self.is_exponential:
            return "exponentially with"
        if self.is_named:
            return f"about {_POWERS[self.power]}"
        # Caches add to a slope, so any other is told only by the power under it.
        under = min(int(self.least_slope), 3)
        return f"at least {_POWERS[under]}" if under > 1 else "faster than"

    def seconds_at(self, size: int) -> float:
        smaller, larger = self
        if not self.is_exponential:
            return larger.seconds * math.pow(size / larger.size, self.power)
        steps = (size - larger.size) / (larger.size - smaller.size)
        return larger.seconds * math.exp(
            min(steps * math.log(larger.seconds / smaller.seconds), 99)
        )

    def _power_of(self, ratio: float) -> float:
        return math.log(ratio) / math.log(self.larger.size / self.smaller.size)


def growth_of(timings: Sequence[Timing], are_alike: bool) -> Growth | None:
    """The law of the longest of some measurable timings, unless the others gainsay it.

    Unless the inputs `are_alike` in all but size, a third timing must bear it out.
    """
    rising = sorted(timings)
    if not rising or any(one.seconds > _NOISE * other.seconds for one, other in pairwise(rising)):
        return None
    last = rising[-1]
    laws = [Growth(each, last) for each in rising if each.seconds * _LEAST_RATIO <= last.seconds]
    # A longer stretch has less noise, but the shortest times are mostly those of reading.
    laws = [law for law in laws if law.smaller.seconds * _MOST_RATIO > last.seconds] or laws[-1:]
    if not laws or min(law.slope for law in laws) < _FLATTEST_POWER:
        return None
    if not are_alike:
        steps = [Growth(one, other).slope for one, other in pairwise(rising[-3:])]
        if len(steps) < 2 or max(steps) > _NOISE * min(steps) or laws[-1].is_exponential:
            return None
    if laws[-1].is_exponential:
        return laws[-1]
    whole = [law for law in laws if not law.power % 1]
    return None if len({law.power for law in whole}) > 1 else (whole or laws)[0]
