"""The hints for a time-out. Where the evidence is thin, they say less."""

import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from judge.base.errors import JudgeError
from judge.base.text import start_of
from judge.grading.advice.timing.effort import Effort
from judge.grading.advice.timing.growth import Growth, growth_of
from judge.grading.advice.timing.hot_lines import HotSpot, hot_spot, loop_never_left
from judge.grading.advice.timing.ladder import Ladder
from judge.grading.advice.timing.outline import SourceOutline
from judge.grading.advice.timing.profile import TimeProfile, profile_of
from judge.grading.advice.timing.resizing import Resizing, resizings
from judge.grading.verdicts import CaseRun, JudgedProgram
from judge.languages.builder import CompileError
from judge.languages.source import Source, without_comments
from judge.model import Case, Ending

#: CPU seconds. A run that starts within them may end after them.
_LADDER_SECONDS = 3.0
#: By the clock, for a program that sleeps, a slow validator or a busy machine.
_LADDER_WALL_SECONDS = 20.0
_SHORTEST_PROFILE = 0.3
#: On an input with no more values than this, and none larger, plain loops end at once.
_SMALL_INPUT = 500, 10_000
_TINY_INPUT = 12, 10
#: Reading or printing takes long only from about this many bytes a second.
_LEAST_THROUGHPUT = 50_000
_MOST_QUOTED = 70
_UNITS = (("years", 365 * 86400), ("days", 86400), ("hours", 3600), ("minutes", 60))
_CENTURY = 100 * _UNITS[0][1]
_CHECK_LOOP = "Look for a loop whose condition never turns false."


class _Pace(NamedTuple):
    """What runs on smaller inputs show."""

    #: That it is slow, and how, in words.
    slow: str = ""
    #: Its time is that of much reading or printing.
    follows_volume: bool = False
    #: It hangs on the least input, or is quick on one nearly as large as one that it hangs on.
    is_abrupt: bool = False


def time_hints(
    program: JudgedProgram, run: CaseRun, runs: Sequence[CaseRun], effort: Effort
) -> list[str]:
    """Hints for a run that ran out of time. `runs` are the program's other runs."""
    hints: list[str] = []
    # The verdict stands, and so do the hints so far, whatever goes wrong with a further run.
    with suppress(JudgeError, CompileError):
        hints += _hints(program, run, runs, effort)
    return hints


def _hints(
    program: JudgedProgram, run: CaseRun, runs: Sequence[CaseRun], effort: Effort
) -> Iterator[str]:
    source = program.program.source

    def sampled(seconds: float, exact: bool = False) -> TimeProfile:
        seconds = min(seconds, max(program.limits.cpu_seconds, _SHORTEST_PROFILE))
        if effort.profile_seconds < _SHORTEST_PROFILE:
            return TimeProfile()
        program.problem.monitor.progress(f"profiling {source.label}", 0, 0)
        return profile_of(program, run.case.input, seconds, effort.stop, exact)

    if run.execution.ending is Ending.WALL:
        lines = Counter(each.frames[-1].line for each in sampled(_SHORTEST_PROFILE).waiting)
        yield from (f"It waits at {_line(source, line)}." for line, _ in lines.most_common(1))
        return
    outline, pace = SourceOutline(source), _Pace()
    if effort.times_smaller_inputs and not source.language.has_sanitizers:
        with suppress(JudgeError):
            pace = _pace(program, run.case, effort)
    if not pace.slow and run.execution.status >= 0 and run.execution.ending is Ending.CPU:
        pace = _Pace(f"It is slow, not stuck: it ended after {run.execution.cpu_ms / 1000:.1f} s.")
    if pace.slow:
        yield pace.slow
    why = None if pace.slow else _why_stuck(run, runs, pace)
    profile = sampled(effort.profile_seconds, exact=bool(why))
    loop = None if pace.slow else loop_never_left(profile.running, outline)
    if loop and profile.repeats_itself:
        why = "its variables keep coming back to the same values"
    if why and loop:
        place = _line(source, loop.first)
        yield f"It seems stuck, not slow: {why}. It never leaves the loop at {place}."
    elif why and not profile.running and _has_plain_loops(outline):
        yield f"It seems stuck, not slow: {why}. {_CHECK_LOOP}"
    else:
        spot = hot_spot(profile.running, outline)
        if spot:
            yield _where_time_goes(source, spot, outline)
        if pace.follows_volume:
            yield from _on_slow_io(source, spot)


def _pace(program: JudgedProgram, case: Case, effort: Effort) -> _Pace:
    left, pace = min(_LADDER_SECONDS, 3 * program.limits.cpu_seconds), _Pace()
    deadline = time.monotonic() + _LADDER_WALL_SECONDS
    program.problem.monitor.progress(f"timing {program.program.source.label}", 0, 0)
    for way in resizings(program.problem.roles, case, effort.cases):
        ladder = Ladder(program, way.full, effort.stop, deadline)
        ladder.climb(way.resize, left)
        timings = ladder.timings
        growth = growth_of(timings, way.are_alike)
        # A law by which the input would have passed is not why it failed.
        if growth and growth.seconds_at(way.full) > program.limits.cpu_seconds / 2:
            is_heavy = growth.larger.volume > _LEAST_THROUGHPUT * growth.larger.seconds
            return _Pace(_growth_words(growth, way), is_heavy and growth.follows_volume)
        if timings and timings[-1].seconds > min(program.limits.cpu_seconds / 10, 0.25):
            size, seconds = way.template.format(timings[-1].size), _duration(timings[-1].seconds)
            pace = _Pace(f"It seems slow, not stuck: a smaller input takes {seconds}, at {size}.")
        elif way.are_alike and not timings and not pace.slow:
            hangs_on_least = not ladder.finished_at and ladder.stopped_at <= 4
            is_cliff = ladder.finished_at >= min(0.8 * ladder.stopped_at, ladder.stopped_at - 1)
            pace = _Pace(is_abrupt=hangs_on_least or is_cliff)
        if (left := left - ladder.spent) <= 0:
            break
    return pace


def _why_stuck(run: CaseRun, runs: Sequence[CaseRun], pace: _Pace) -> str | None:
    """Why the input's size does not explain the time, if it doesn't."""
    count, largest = _extent(run.case)
    if count > _SMALL_INPUT[0] or largest > _SMALL_INPUT[1]:
        return None
    quickest = min((each.execution.cpu_ms for each in runs), default=0)
    for other in runs:
        if other.execution.succeeded and other.execution.cpu_ms < 2 * quickest + 20:
            size, top = _extent(other.case)
            if size >= count and top >= largest:
                return f"it ends at once on {other.case.name}, which is no smaller"
    if pace.is_abrupt or (count <= _TINY_INPUT[0] and largest <= _TINY_INPUT[1]):
        return "this input is far too small to take so long"
    return None


def _extent(case: Case) -> tuple[int, int]:
    """About how many values a small input has, and its largest number."""
    data = start_of(case.input, 20 * _SMALL_INPUT[0])
    numbers = re.findall(rb"[0-9]{1,18}", data)
    return len(numbers) + len(re.findall(rb"[^\s0-9-]", data)), max(map(int, numbers), default=0)


def _has_plain_loops(outline: SourceOutline) -> bool:
    """A recursion may take for ever on a small input, and be only slow."""
    return not outline.is_known or (
        not outline.may_recurse and any(each.may_be_endless for each in outline.loops)
    )


def _growth_words(growth: Growth, way: Resizing) -> str:
    smaller, larger = growth
    first, full = way.template.format(smaller.size), growth.seconds_at(way.full)
    estimate = f"about {_duration(full)}" if full < _CENTURY else "centuries"
    return (
        f"It is slow, not stuck. Its time grows {growth.words} {way.subject}: "
        f"{_duration(smaller.seconds)} at {first}, {_duration(larger.seconds)} at {larger.size:,}, "
        f"so {estimate} at this input's {way.full:,}."
    )


def _duration(seconds: float) -> str:
    unit, length = next((each for each in _UNITS if seconds >= 5 * each[1]), ("s", 1))
    return f"{float(f'{seconds / length:.2g}'):,g} {unit}"


def _where_time_goes(source: Source, spot: HotSpot, outline: SourceOutline) -> str:
    place = f"{'the loop at ' * spot.is_loop}{_line(source, spot.line)}"
    caller = ""
    if spot.caller and outline.is_in_loop(spot.caller):
        caller = f", called again and again from {_line(source, spot.caller)}"
    share = "Nearly all" if spot.share > 0.95 else f"About {round(spot.share * 20) * 5}%"
    return f"{share} of the time goes to {place}{caller}."


def _on_slow_io(source: Source, spot: HotSpot | None) -> Iterator[str]:
    yield (
        "That is no faster than its input and output grow, so look at what it does for each "
        "value, such as how it reads and prints."
    )
    code = without_comments(source.text, source.language.syntax)
    lines = code.split("\n")
    hot = " ".join(lines[spot.line - 1 : spot.line + 2 * spot.is_loop]) if spot else ""
    for pattern, hint in source.language.slow_io_hints.items():
        if re.search(pattern, f"{hot}\n{code}"):
            yield hint


def _code(source: Source, line: int) -> str:
    return "".join(source.text.split("\n")[line - 1 : line]).strip()


def _line(source: Source, line: int) -> str:
    code = " ".join(_code(source, line).split())
    code = code if len(code) <= _MOST_QUOTED else f"{code[:_MOST_QUOTED]}…"
    return f"{source.label}:{line}, `{code}`"
