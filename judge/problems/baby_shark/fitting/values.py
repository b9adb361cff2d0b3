"""Working out a limit's value: each output allows a range, and the value lies in them all."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate, chain, islice
from typing import NamedTuple

from judge.problems.baby_shark.catalogue.limits import (
    CONSTANT,
    LIMITS,
    SCALES,
    Formula,
    Limit,
    Setting,
    capped_time,
)
from judge.problems.baby_shark.catalogue.mistakes import variation_named
from judge.problems.baby_shark.catalogue.variation import sea_of
from judge.problems.baby_shark.fitting.record import Printout
from judge.problems.baby_shark.shark import NoAnswer, Shark

_NO_END = 1 << 20
#: People write N + 1 or 2 * N - 1, but not N + 37.
_MOST_OFFSET = 3
#: A limit is tried on this many failures before it is tried on all the inputs.
_FAILURES_TRIED = 4


class Course(NamedTuple):
    """A run of a shark that no limit stops."""

    #: The time before each trip, and at the end.
    times: list[int]
    #: For each limit's name, the highest reading so far at each of those times.
    readings: dict[str, list[int]]
    output: str | None


@lru_cache(maxsize=1024)
def course(base: str | None, text: str) -> Course:
    """That of the shark with the mistake `base`, or with none."""
    shark = (variation_named(base).shark if base else Shark)(sea_of(text))
    times, rows, passed, output = [], [], 0, None
    with suppress(NoAnswer):
        for meals, trip in enumerate(chain(shark.trips(), [None])):
            steps = trip[1] if trip else 0
            times.append(passed)
            rows.append([limit.reading(shark, steps, passed, meals) for limit in LIMITS])
            passed += steps
        output = f"{passed}\n"
    highest = {
        limit.name: list(accumulate((row[at] for row in rows), max))
        for at, limit in enumerate(LIMITS)
    }
    return Course(times, highest, output)


def likeliest_limits(record: Printout, base: str | None = None) -> Iterator[str]:
    """The name of each limit that may explain failures, with its best value.

    On top of the mistake `base` it must explain all that are left, since no third one follows.
    """
    enough = all if base else any
    missed = (text for text in record.failures if course(base, text).output != record.printed[text])
    if not (unexplained := list(islice(missed, _FAILURES_TRIED))):
        return
    for limit in LIMITS:
        if enough(_allowed(limit, course(base, t), record.printed[t]) for t in unexplained):
            ranges = [
                (sea_of(text).n, allowed)
                for text, printed in record.printed.items()
                if (allowed := _allowed(limit, course(base, text), printed))
            ]
            yield from (setting.name for setting in _settings(limit, ranges))
    outputs = {record.printed[text] or "" for text in unexplained}
    if len(outputs) == 1 and (most := outputs.pop().strip()).isdecimal() and len(most) < 6:
        yield capped_time(int(most)).name


def _allowed(limit: Limit, run: Course, printed: str | None) -> range:
    """The values of the limit with which this run prints that."""
    readings = run.readings[limit.name]
    if not readings:
        return range(1, _NO_END if printed is None else 1)
    if printed == run.output:
        # Stopping changes nothing once the last trip is made.
        reached = readings[-1:] if limit.crashes else readings[-2:-1]
        is_unharmed = limit.crashes and printed is None
        return range(1 if is_unharmed else max(reached, default=0) + 1, _NO_END)
    if limit.crashes:
        return range(1, readings[-1] + 1 if printed is None else 1)
    at = next((at for at, time in enumerate(run.times) if f"{time}\n" == printed), None)
    return range(0) if at is None else range(readings[at - 1] + 1 if at else 1, readings[at] + 1)


def _settings(limit: Limit, ranges: list[tuple[int, range]]) -> Iterator[Setting]:
    low, high = _commonest(ranges, CONSTANT)
    if limit.least <= high < _NO_END - 1:
        yield Setting(limit, max(low, limit.least), high)
    for scale in SCALES if limit.scales else ():
        low, high = _commonest(ranges, scale)
        offset = min(max(low, 0), high)
        if abs(offset) <= _MOST_OFFSET and high < _NO_END // 2:
            yield Setting(limit, offset, offset, scale)


def _commonest(ranges: list[tuple[int, range]], scale: Formula) -> tuple[int, int]:
    """The ends of the first stretch of values that lies in the most ranges."""
    changes = Counter[int]()
    for n, allowed in ranges:
        changes[allowed.start - scale.of(n)] += 1
        changes[allowed.stop - scale.of(n)] -= 1
    edges = sorted(changes)
    depths = list(accumulate(changes[edge] for edge in edges))
    at = depths.index(max(depths))
    return edges[at], edges[at + 1] - 1
