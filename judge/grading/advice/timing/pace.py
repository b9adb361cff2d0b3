"""What a program's times on smaller inputs show, in words."""

import time
from typing import NamedTuple

from judge.grading.advice.timing.effort import Effort
from judge.grading.advice.timing.growth import Growth, Timing, growth_of
from judge.grading.advice.timing.ladder import Ladder
from judge.grading.advice.timing.resizing import Resizing, resizings
from judge.grading.verdicts import JudgedProgram
from judge.model import Case

#: CPU seconds. A run that starts within them may end after them.
_LADDER_SECONDS = 3.0
#: By the clock, for a program that sleeps, a slow validator or a busy machine.
_LADDER_WALL_SECONDS = 20.0
#: Reading or printing takes long only from about this many bytes a second.
_LEAST_THROUGHPUT = 50_000
#: A time that is this share of the limit is no noise.
_NOTABLE = 0.1
_LEAST_SIZE = 4
_UNITS = (("years", 365 * 86400), ("days", 86400), ("hours", 3600), ("minutes", 60))
_CENTURY = 100 * _UNITS[0][1]


class Pace(NamedTuple):
    """What runs on smaller inputs show."""

    #: That it is slow, and how, in words.
    slow: str = ""
    #: Its time is that of much reading or printing.
    follows_volume: bool = False
    #: In words: it hangs on the least input, or is quick on one nearly as large as one that it
    #: hangs on.
    abrupt: str = ""


def pace_of(program: JudgedProgram, case: Case, effort: Effort) -> Pace:
    """Times a program on smaller inputs than a case on which it ran out of time."""
    limit, pace = program.limits.cpu_seconds, Pace()
    left, deadline = min(_LADDER_SECONDS, 3 * limit), time.monotonic() + _LADDER_WALL_SECONDS
    program.problem.monitor.progress(f"timing {program.program.source.label}", 0, 0)
    for way in resizings(program.problem.roles, case, effort.cases):
        ladder = Ladder(program, way.full, effort.stop, deadline)
        ladder.climb(way.resize, left)
        timings = ladder.timings
        growth = growth_of(timings, way.are_alike)
        # A law by which the input would have passed is not why it failed.
        if growth and growth.seconds_at(way.full) > limit:
            is_heavy = growth.larger.volume > _LEAST_THROUGHPUT * growth.larger.seconds
            return Pace(_growth_words(growth, way), is_heavy and growth.follows_volume)
        if _is_too_slow(ladder, limit):
            pace = Pace(f"It seems slow, not stuck: smaller inputs take {_times(timings, way)}.")
        elif way.are_alike and not any(pace):
            pace = Pace(abrupt=_abrupt_words(ladder, way))
        if (left := left - ladder.spent) <= 0:
            break
    return pace


def _is_too_slow(ladder: Ladder, limit: float) -> bool:
    """With no law: whether even a time in proportion to the size would pass the limit."""
    return any(
        each.seconds > min(_NOTABLE * limit, 0.25)
        and each.seconds * ladder.full > 2 * limit * each.size
        for each in ladder.timings[-1:]
    )


def _abrupt_words(ladder: Ladder, way: Resizing) -> str:
    ended, stopped = ladder.finished_at, ladder.stopped_at
    if not ended and stopped < way.full and stopped <= _LEAST_SIZE:
        return f"it still runs on when this input is cut down to {way.template.format(stopped)}"
    # An exponential time, too, is short until just before it is long.
    is_quick = all(each.seconds < _NOTABLE and each.size > 100 for each in ladder.timings)
    if ended and is_quick and ended >= min(0.8 * stopped, stopped - 1):
        return f"it ends at once when this input is cut down to {way.template.format(ended)}"
    return ""


def _growth_words(growth: Growth, way: Resizing) -> str:
    law = f"It is slow, not stuck. Its time grows {growth.words} {way.subject}"
    times, full = _times(list(growth), way), growth.seconds_at(way.full)
    # A little noise in a steep law would put an estimate out many times over.
    if not growth.is_named:
        return f"{law}: {times}. This input has {way.full:,}."
    estimate = f"about {_duration(full)}" if full < _CENTURY else "centuries"
    return f"{law}: {times}, so {estimate} at this input's {way.full:,}."


def _times(timings: list[Timing], way: Resizing) -> str:
    first, *others = timings[-2:]
    later = (f"{_duration(each.seconds)} at {each.size:,}" for each in others)
    return ", ".join((f"{_duration(first.seconds)} at {way.template.format(first.size)}", *later))


def _duration(seconds: float) -> str:
    unit, length = next((each for each in _UNITS if seconds >= 2 * each[1]), ("s", 1))
    return f"{float(f'{seconds / length:.2g}'):,g} {unit}"
