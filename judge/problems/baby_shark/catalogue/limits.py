"""Limits that a program sets too low. Each can have any value, which is part of its name."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from operator import mul
from typing import NamedTuple

from judge.problems.baby_shark.catalogue.variation import Variation
from judge.problems.baby_shark.shark import NoAnswer, Shark, Trip

#: A number that grows as a run goes on, from: the shark, the steps of the trip that it is about
#: to make (0 at the end), the seconds that have passed, and the meals that it has had.
Reading = Callable[[Shark, int, int, int], int]


class Limit(NamedTuple):
    """The run ends, or crashes, at the first reading that is at least the limit's value."""

    #: In both, `{}` stands for the value.
    name: str
    explanation: str
    reading: Reading
    crashes: bool = False
    #: Whether people also write it in terms of N.
    scales: bool = False
    #: Nobody writes less. A program that gives out so soon is broken in some other way.
    least: int = 4


class Formula(NamedTuple):
    """The part of a value that depends on N."""

    name: str
    formula: str
    of: Callable[[int], int]


CONSTANT = Formula("", "", lambda n: 0)
SCALES = (
    Formula("n", "N", lambda n: n),
    *(Formula(f"{k}n", f"{k} * N", partial(mul, k)) for k in (2, 3, 4, 5, 10)),
    Formula("n-squared", "N * N", lambda n: n * n),
    Formula("half-n-squared", "N * N / 2", lambda n: n * n // 2),
)

_LOOP = "Loop until no fish is in reach."
_QUEUE = "but one search can visit all 400 cells. Make it N * N long."

TRIP = Limit(
    "no-fish-is-{}",
    "The shark makes no trip of {} steps or more, as when that distance, or with <= the one "
    'before, stands for "no fish". A winding path can take over 240 steps: use N * N or more.',
    lambda shark, steps, passed, meals: steps,
    scales=True,
)
SIZE = Limit(
    "stops-at-size-{}",
    "The run ends when the shark reaches size {}. It goes on for as long as it can reach a "
    "smaller fish.",
    lambda shark, steps, passed, meals: shark.size,
)
SIZE_TABLE = Limit(
    "size-table-ends-at-{}",
    "A table is indexed by the shark's size and ends at {}, but the shark can grow to 28. "
    "Make the table longer, or stop the index at the biggest fish.",
    lambda shark, steps, passed, meals: shark.size - 1,
    crashes=True,
)
MEALS = Limit(
    "at-most-{}-meals",
    f"The loop allows {{}} meals, but there can be 399. {_LOOP}",
    lambda shark, steps, passed, meals: meals,
    scales=True,
)
MEAL_LIST = Limit(
    "room-for-{}-meals",
    "The program crashes after more than {} meals, as when a list or a recursion has no room "
    "for another. There can be 399.",
    lambda shark, steps, passed, meals: meals - 1,
    crashes=True,
    least=10,
)
SECONDS = Limit(
    "stops-after-{}-seconds",
    "The loop ends once {} seconds have passed, but the shark can cross the same cells many "
    f"times. {_LOOP}",
    lambda shark, steps, passed, meals: passed,
    scales=True,
)
ARRIVAL = Limit(
    "stops-short-of-{}-seconds",
    "The shark makes no trip that would bring the time to {} or more, as when that time stands "
    'for "no fish". The total can run to thousands: compare the steps of one trip.',
    lambda shark, steps, passed, meals: passed + steps,
    scales=True,
)
SIDE = Limit(
    "array-too-small-for-{}",
    "The program crashes when N is {} or more, and N can be 20. Size each array from N, with "
    "room for any border.",
    lambda shark, steps, passed, meals: shark.sea.n,
    crashes=True,
)
FISH_LIST = Limit(
    "room-for-{}-fish",
    "The program crashes on a grid with more than {} fish, and there can be 399. Make the list "
    "of fish N * N long.",
    lambda shark, steps, passed, meals: shark.sea.fish.bit_count() - 1,
    crashes=True,
    least=10,
)
QUEUE = Limit(
    "queue-of-{}",
    f"The queue is an array of {{}}, {_QUEUE}",
    lambda shark, steps, passed, meals: sum(shark.searched).bit_count() - 1,
    crashes=True,
    least=10,
)
#: In the order in which they are preferred: a size is also a number of meals.
LIMITS = (TRIP, SIZE, SIZE_TABLE, MEALS, MEAL_LIST, SECONDS, ARRIVAL, SIDE, FISH_LIST, QUEUE)

_VALUE = (
    r"(?:(?P<low>\d+)-to-)?(?P<high>\d+)"
    rf"|(?P<scale>{'|'.join(scale.name for scale in SCALES)})"
    r"(?:-(?P<sign>plus|minus)-(?P<offset>\d+))?"
)


class Setting(NamedTuple):
    """A limit whose value is its scale plus a number from `low` to `high`."""

    limit: Limit
    low: int
    high: int
    scale: Formula = CONSTANT

    @property
    def name(self) -> str:
        return self.limit.name.format(self._value(self.scale.name, "-plus-", "-minus-", "-to-"))

    def variation(self) -> Variation:
        """Its shark has the highest of the values."""
        limit, high, scale = self.limit, self.high, self.scale

        class Limited(Shark):
            def trips(self) -> Iterator[Trip]:
                value, passed = scale.of(self.sea.n) + high, 0
                for meals, trip in enumerate(chain(super().trips(), [None])):
                    if limit.reading(self, trip[1] if trip else 0, passed, meals) >= value:
                        if limit.crashes:
                            raise NoAnswer
                        return
                    if trip:
                        yield trip
                        passed += trip[1]

        if self.low == high:
            text = limit.explanation.format(self._value(scale.formula, " + ", " - ", ""))
        else:
            text = f"{limit.explanation.format('K')} K is from {self.low} to {high}."
        return Variation(self.name, text, Limited)

    def _value(self, scale: str, plus: str, minus: str, to: str) -> str:
        if scale:
            return (
                f"{scale}{plus if self.high > 0 else minus}{abs(self.high)}" if self.high else scale
            )
        return str(self.high) if self.low == self.high else f"{self.low}{to}{self.high}"


def setting_named(name: str) -> Setting | None:
    for limit in LIMITS:
        before, _, after = limit.name.partition("{}")
        value = name.removeprefix(before).removesuffix(after)
        if name == limit.name.format(value) and (match := re.fullmatch(_VALUE, value)):
            if match["high"]:
                return Setting(limit, int(match["low"] or match["high"]), int(match["high"]))
            offset = int(match["offset"] or 0) * (-1 if match["sign"] == "minus" else 1)
            scale = next(scale for scale in SCALES if scale.name == match["scale"])
            return Setting(limit, offset, offset, scale)
    return None


def capped_time(most: int) -> Variation:
    """Unlike the other limits, this one leaves the shark's meals as they are."""

    class CappedTime(Shark):
        def seconds(self) -> int:
            return min(super().seconds(), most)

    return Variation(
        f"time-capped-at-{most}",
        f"The answer is never more than {most}, as when it is the least of the time and a "
        "starting value. The total can run to thousands: print it as it is.",
        CappedTime,
    )
