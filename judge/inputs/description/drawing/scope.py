"""The state of one scope while it is drawn: its values so far, and what is left of each range."""

from bisect import bisect_left
from collections.abc import Collection, Iterable
from typing import Any

from judge.inputs.description.drawing.intervals import Box
from judge.inputs.description.drawing.plan import ROOM, ScopePlan
from judge.inputs.description.model import Values
from judge.inputs.shapes.shaper import Shaper


class Scope:
    """Where `wanted` has a value, the nearest valid one is taken. The shaper gives the others."""

    def __init__(
        self, plan: ScopePlan, box: Box, shaper: Shaper, around: Values, wanted: Values
    ) -> None:
        self._plan, self.network = plan, plan.network
        self.box, self.shaper, self.wanted = box, shaper, wanted
        self.rng = shaper.rng
        self.values: Values = {}
        #: Its own values, and those of the scopes around it.
        self.known: Values = dict(around)

    def beside(self, shaper: Shaper, names: Collection[str]) -> "Scope":
        """One in the same state, to draw spare values for these names in."""
        known = {name: value for name, value in self.known.items() if name not in names}
        return Scope(self._plan, self.box, shaper, known, {})

    def put(self, name: str, value: Any) -> None:
        self.values[name] = self.known[name] = value

    def knows(self, names: Iterable[str]) -> bool:
        return all(name in self.known for name in names)

    def settle(self, key: str, wanted: int) -> int:
        """Fixes an unknown as near to a number as may be. Raises `Conflict`."""
        self.box = self.network.settled(self.box, key, wanted)
        return self.box[key][0]

    def roomiest(self, key: str, most: int) -> int:
        """The highest number, up to `most`, that all of a list of lengths have room to be."""
        low, room = self.box[key][0], self.box[ROOM][1]

        def is_too_much(length: int) -> bool:
            return self._plan.size({**self.box, key: (length, length)})[0] > room

        if not is_too_much(most):
            return most
        return max(low, low + bisect_left(range(low, min(most, room)), True, key=is_too_much) - 1)

    def restrict(self, key: str, low: int, high: int) -> None:
        self.box = self.network.within(self.box, key, low, high)


def rows_of(cells: list[Any], lengths: Iterable[int]) -> list[list[Any]]:
    rows, start = [], 0
    for length in lengths:
        rows.append(cells[start : start + length])
        start += length
    return rows


def resized(items: list[Any], count: int, filler: Any) -> list[Any]:
    """Cut short, or gone through again, to have that many."""
    if len(items) >= count:
        return items[:count]
    return (items * -(-count // len(items)))[:count] if items else [filler] * count
