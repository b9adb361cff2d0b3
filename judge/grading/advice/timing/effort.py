"""How much may be done to explain a time-out."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.model import Case
from judge.sandbox.runner import Stop

#: The CPU time of a run under a sampler.
PROFILE_SECONDS = 1.5


class Effort(NamedTuple):
    """Which further runs of a program are allowed."""

    #: Other cases that the user may see.
    cases: Sequence[Case] = ()
    stop: Stop | None = None
    times_smaller_inputs: bool = True
    profile_seconds: float = PROFILE_SECONDS


NO_RUNS = Effort(times_smaller_inputs=False, profile_seconds=0)
