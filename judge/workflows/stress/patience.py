"""How long a role's program may take over one input, so that a hang can't use up the budget."""

import threading
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache

from judge.grading.advice.diagnosis import SHORT_WAIT
from judge.inputs.space import Scale
from judge.model import Ending, Execution
from judge.sandbox.runner import Job

OVERRUNS = Ending.CPU, Ending.WALL, Ending.MEMORY

#: One input may keep a role busy for this share of the budget, and at least a second.
_SHARE_OF_BUDGET = 0.2
#: After so many time-outs at a scale, if they outnumber its answers, the scale is given up.
_MOST_OVERRUNS = 2


class Unanswered(Exception):
    """A role gave no answer to an input that it need not answer."""


@dataclass
class _Tally:
    """How the program has done on the inputs of one scale."""

    answers: int = 0
    overruns: int = 0
    slowest: float = 0


class Patience:
    """The time for one role's program, from how it has done so far. Threads may share it."""

    def __init__(self, budget: float) -> None:
        self._most = max(1, _SHARE_OF_BUDGET * budget)
        self._tallies = defaultdict[Scale | None, _Tally](_Tally)
        self._lock = threading.Lock()
        self._within = cache(_within)

    def shortens(self, job: Job) -> bool:
        """Whether to cut short a program that must answer. If it never has, it may just be slow."""
        with self._lock:
            tally = self._tallies[None]
        return self._most < job.limits.cpu_seconds and bool(tally.answers or not tally.overruns)

    def job(self, job: Job, scale: Scale | None = None, is_reused: bool = True) -> Job:
        """Where it has run over before, it gets little more than it has ever needed."""
        with self._lock:
            tally, seconds = self._tallies[scale], self._most
        if tally.overruns and tally.answers:
            seconds = SHORT_WAIT
        elif scale in (Scale.SMALL, Scale.MEDIUM):
            seconds = max(seconds / 4, 2 * SHORT_WAIT)
        while seconds < 4 * tally.slowest:
            seconds *= 2
        return (self._within if is_reused else _within)(job, min(seconds, self._most))

    def note(self, used: Execution, scale: Scale | None = None) -> None:
        """Takes in a run that gave an answer, or ran over."""
        with self._lock:
            tally = self._tallies[scale]
            if used.ending in OVERRUNS:
                tally.overruns += 1
            else:
                tally.answers += 1
                tally.slowest = max(tally.slowest, used.cpu_ms / 1000)

    def is_too_slow_for(self, scale: Scale) -> bool:
        with self._lock:
            lower = [each for key, each in self._tallies.items() if key and key <= scale]
        return any(each.overruns >= max(_MOST_OVERRUNS, each.answers + 1) for each in lower)


def took_too_long(job: Job) -> str:
    return f"took more than {job.limits.cpu_seconds:g} s"


def _within(job: Job, seconds: float) -> Job:
    return replace(
        job, limits=replace(job.limits, cpu_seconds=min(seconds, job.limits.cpu_seconds))
    )
