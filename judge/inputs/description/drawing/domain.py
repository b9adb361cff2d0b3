"""The values that a field may take, numbered so that shapes can be drawn on a plain range."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any


class Domain:
    """Sorted numbers, or letters or words as they are listed, under the numbers `low` to `high`.

    Whole numbers with no gaps are their own numbering. Otherwise 0 is the first that is not
    negative.
    """

    def __init__(self, values: Sequence[Any]) -> None:
        self._values = values
        self.is_plain = isinstance(values, range) and values.step == 1
        self._is_text = bool(values) and isinstance(values[0], str)
        if isinstance(values, range):
            count = max(0, -((values.start - values.stop) // values.step))
        else:
            count = len(values)
        self._count = count
        self.low = values[0] if self.is_plain and count else -self._place(0)
        self.high = self.low + count - 1

    @staticmethod
    def of(values: Sequence[Any]) -> "Domain":
        """The same, but it notices a list of numbers with no gaps."""
        if values and isinstance(values[0], int) and values[-1] - values[0] == len(values) - 1:
            return Domain(range(values[0], values[-1] + 1))
        return Domain(values)

    def decoded(self, numbers: list[int]) -> list[Any]:
        if self.is_plain:
            return numbers
        values, low = self._values, self.low
        return [values[number - low] for number in numbers]

    def encoded(self, values: list[Any], rounds_down: bool = False) -> list[int]:
        """The number of each value, or of the next one if it is not among them."""
        low, high = self.low, self.high
        if self._is_text:
            places = {value: place for place, value in enumerate(self._values)}
            return [places.get(value, 0) for value in values]
        if not self.is_plain:
            shift = int(rounds_down)
            values = [low + self._place(value + shift) - shift for value in values]
        if values and not low <= min(values) <= max(values) <= high:
            return [low if each < low else high if each > high else each for each in values]
        return list(values)

    def without(self, unwanted: set[Any], most: int) -> "Domain":
        """Itself, if it has over `most` values or if none would be left."""
        if not unwanted or self._count > most:
            return self
        kept = [value for value in self._values if value not in unwanted]
        return Domain.of(kept) if kept else self

    def _place(self, value: int) -> int:
        """How many of the values are below this one."""
        if self._is_text:
            return 0
        if isinstance(values := self._values, range):
            return max(0, min(self._count, -((values.start - value) // values.step)))
        return bisect_left(values, value)
