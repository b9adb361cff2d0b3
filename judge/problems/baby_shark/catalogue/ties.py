"""Mistakes in choosing between fish that are equally near, by where they lie."""

import re
from collections.abc import Callable
from typing import NamedTuple

from judge.problems.baby_shark.bitboard import cell_of, each
from judge.problems.baby_shark.board import MAX_N
from judge.problems.baby_shark.catalogue.variation import Variation, Variations
from judge.problems.baby_shark.shark import Shark, Trip

VARIATIONS = Variations()

MEND = "Collect all the fish at the shortest distance, then take the least (row, column)."
_Key = Callable[[int, int], tuple[int | str, ...]]


def _sorts_by(name: str, fault: str, key: _Key, family: str = "", setting: str = "") -> None:
    @VARIATIONS.add(name, f"{fault} {MEND}", family, setting)
    class SortsBy(Shark):
        def choose(self, tied: int) -> int:
            return min(each(tied), key=lambda fish: key(*cell_of(fish)))


_sorts_by(
    "tie-leftmost-before-topmost",
    "Ties go to the leftmost fish and only then to the topmost, as when x and y are swapped.",
    lambda row, column: (column, row),
)
_sorts_by(
    "tie-bottommost",
    "Ties go to the lowest fish, but the top of the grid is row 0.",
    lambda row, column: (-row, column),
)
_sorts_by(
    "tie-rightmost",
    "Among tied fish in the top row, the rightmost is eaten.",
    lambda row, column: (row, -column),
)
_sorts_by(
    "tie-last-in-scan",
    "The last of the tied fish wins, as when a scan compares with <= or a heap is a max-heap.",
    lambda row, column: (-row, -column),
)
_sorts_by(
    "tie-by-row-plus-column",
    "Ties go to the fish nearest the top left corner, by row plus column.",
    lambda row, column: (row + column,),
)
_sorts_by(
    "tie-compared-as-text",
    "Rows and columns are compared as text, where 10 comes before 9, as in JavaScript's sort().",
    lambda row, column: (str(row), str(column)),
)
_sorts_by(
    "tie-key-digits-joined",
    "Ties are settled by the digits of the row and the column joined into one number, so (1,10) "
    "is 110 and comes after (2,0).",
    lambda row, column: (int(f"{row}{column}"),),
    "digits-joined",
)
_sorts_by(
    "tie-key-digits-joined-from-1",
    "Ties are settled by the digits of the row and the column, counted from 1, joined into one "
    "number, so row 1, column 10 is 110 and comes after row 2, column 1.",
    lambda row, column: (int(f"{row + 1}{column + 1}"),),
    "digits-joined-from-1",
)
_sorts_by(
    "tie-key-digits-joined-as-text",
    "Ties are settled by the row and the column joined into one text, where 110 comes before 12.",
    lambda row, column: (f"{row}{column}",),
    "digits-joined-as-text",
)


def _weighs_rows(name: str, per_row: int) -> None:
    _sorts_by(
        name,
        f"Ties are settled by row * {per_row} + column, but a column can be up to {MAX_N - 1}.",
        lambda row, column: (row * per_row + column,),
        "tie-key-row-times",
        f"row * {per_row}",
    )


#: From 9 on, an odd weight does the same as the next, which people are likelier to write.
ROW_WEIGHTS = {
    f"tie-key-row-times-{per_row}": per_row
    for per_row in (*range(2, MAX_N - 1, 2), *range(3, MAX_N - 1, 2))
}
for _name, _per_row in ROW_WEIGHTS.items():
    _weighs_rows(_name, _per_row)


def _by_size(which: str, sign: int) -> None:
    @VARIATIONS.add(
        f"tie-{which}-fish",
        f"Among fish that are equally near, the {which} is eaten, but size plays no part. {MEND}",
    )
    class BySize(Shark):
        def choose(self, tied: int) -> int:
            return min(each(tied), key=lambda fish: sign * self.sea.size_at(fish))


_by_size("smallest", 1)
_by_size("biggest", -1)


class PackedKey(NamedTuple):
    """distance * A + row * `per_row` + column, for an A from `low` to `high`."""

    low: int
    high: int
    per_row: int

    @property
    def name(self) -> str:
        return f"key-distance-times-{self._per_step('-to-')}-row-times-{self.per_row}"

    @property
    def harmless(self) -> int:
        """With this much for a step, no fish can win from further away."""
        return (MAX_N - 1) * (self.per_row + 1)

    def at(self, per_step: int) -> "PackedKey":
        return PackedKey(per_step, per_step, self.per_row)

    def variation(self) -> Variation:
        """Its shark takes the middle of the range."""
        per_step, per_row = (self.low + self.high) // 2, self.per_row

        class Packs(Shark):
            def next_trip(self) -> Trip | None:
                best, least = None, 0
                for trip in self.reachable_food():
                    if best and trip[1] * per_step >= least:
                        break
                    row, column = cell_of(trip[0])
                    key = trip[1] * per_step + row * per_row + column
                    if not best or key < least:
                        best, least = trip, key
                return best

        factor = self.low if self.low == self.high else f"({self._per_step(' to ')})"
        key = f"distance * {factor} + row * {per_row} + column"
        explanation = (
            f"Fish are ranked by {key}. On a large grid the parts overlap, and a further fish can "
            "win. Compare the three in turn."
        )
        return Variation(self.name, explanation, Packs, "key-distance-times", key)

    def _per_step(self, to: str) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}{to}{self.high}"


def packed_key_named(name: str) -> PackedKey | None:
    match = re.fullmatch(r"key-distance-times-(?:(\d+)-to-)?(\d+)-row-times-(\d+)", name)
    return match and PackedKey(int(match[1] or match[2]), int(match[2]), int(match[3]))


for _per_step in (100, 1000, 10, 20, 40, 50, 200, 256, 400):
    for _per_row in (10, 20, 100, 4, 16, 32):
        if _per_row < _per_step < (_key := PackedKey(_per_step, _per_step, _per_row)).harmless:
            VARIATIONS.append(_key.variation())
