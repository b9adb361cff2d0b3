"""The inputs that a search has run, in little memory however large they are."""

from collections.abc import Callable
from typing import NamedTuple

from judge.workflows.stress.pool import LARGE_INPUT, Attempt

_MOST_KEPT = 1 << 24


class Mark(NamedTuple):
    """What is known of every run."""

    warm: bool
    cut_short: bool
    warm_roles: bool


class Tried:
    """With `keeps_runs`, it also holds the runs on small inputs, for a diagnosis."""

    def __init__(self, keeps_runs: bool) -> None:
        self._marks: dict[bytes, Mark] = {}
        self._kept: dict[bytes, Attempt] = {}
        self._room = _MOST_KEPT if keeps_runs else 0

    def __len__(self) -> int:
        return len(self._marks)

    def __contains__(self, key: bytes) -> bool:
        return key in self._marks

    @property
    def kept(self) -> list[Attempt]:
        return list(self._kept.values())

    @property
    def warm_runs(self) -> int:
        return sum(mark.warm for mark in self._marks.values())

    def add(self, attempt: Attempt) -> None:
        """It replaces an earlier run on the same input."""
        self._marks[attempt.key] = Mark(attempt.warm, attempt.cut_short, attempt.warm_roles)
        if attempt.key in self._kept:
            self._kept[attempt.key] = attempt.lightened()
        elif attempt.size <= min(LARGE_INPUT, self._room - 1):
            self._kept[attempt.key] = attempt.lightened()
            self._room -= attempt.size

    def forget(self, is_doubtful: Callable[[Mark], bool]) -> None:
        self._marks = {key: mark for key, mark in self._marks.items() if not is_doubtful(mark)}
        self._kept = {key: run for key, run in self._kept.items() if key in self._marks}
