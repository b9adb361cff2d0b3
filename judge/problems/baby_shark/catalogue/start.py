"""Mistakes in reading the grid, and in what becomes of the 9."""

from collections.abc import Callable

from judge.problems.baby_shark.bitboard import bit, cell_of, whole_column, whole_grid, whole_row
from judge.problems.baby_shark.board import SHARK
from judge.problems.baby_shark.catalogue.variation import Variations
from judge.problems.baby_shark.shark import NoAnswer, Shark, Trip

VARIATIONS = Variations()


@VARIATIONS.add(
    "nine-left-on-board",
    "The 9 stays in the grid, so the start acts like a fish of size 9: first a wall, and at "
    "size 10 a meal. Set that cell to 0 as soon as you have found the shark.",
)
class NineLeft(Shark):
    def begin(self) -> None:
        self.nine = self.sea.start
        self.fish |= self.nine

    def look(self) -> None:
        super().look()
        if self.size >= SHARK:
            self.water |= self.nine
        if self.size > SHARK:
            self.food |= self.nine & self.fish


@VARIATIONS.add(
    "start-is-a-wall",
    "The shark can never swim through its starting cell again. That cell is empty once the "
    "shark leaves: set it to 0.",
)
class StartIsAWall(Shark):
    def look(self) -> None:
        super().look()
        self.water &= ~self.sea.start


@VARIATIONS.add(
    "eats-the-nine",
    "The shark can pass the 9 that it left behind, but at size 10 it takes it for a smaller "
    "fish and goes back to eat it. Set the starting cell to 0.",
)
class EatsTheNine(NineLeft):
    def look(self) -> None:
        super().look()
        self.water |= self.nine


@VARIATIONS.add(
    "eats-itself",
    "The shark's place is marked with a 9, so at size 10 it finds itself edible, 0 steps away, "
    "for ever. Keep its place in variables, not in the grid.",
)
class EatsItself(Shark):
    def next_trip(self) -> Trip | None:
        if self.size > SHARK:
            raise NoAnswer
        return super().next_trip()


def _misses(where: str, fault: str, mend: str, overlooked: Callable[[int], int]) -> None:
    """Where the 9 is overlooked it stays in the grid, and the position keeps its first value."""
    fault = f"{fault}, so the search starts from the top left corner."
    name = f"misses-shark-{where}"

    @VARIATIONS.add(name, f"{fault} {mend}", name)
    class Misses(NineLeft):
        def begin(self) -> None:
            self.nine = self.sea.start & overlooked(self.sea.n)
            self.fish |= self.nine
            if self.nine:
                self.at = bit((0, 0))

    def also_clears(cells: str, effect: str, corner: bool, nine: bool) -> None:
        full_name = f"{name}-and-clears-{cells}"

        @VARIATIONS.add(full_name, f"{fault} {effect} {mend}", full_name)
        class AlsoClears(Misses):
            def begin(self) -> None:
                super().begin()
                self.fish &= ~(self.at * corner | self.nine * nine)
                self.nine &= self.fish

    also_clears("corner", "That cell is emptied in place of the shark's.", True, False)
    also_clears("nine", "The 9 itself is taken off the grid.", False, True)
    also_clears("both", "Both that cell and the shark's are emptied.", True, True)


_FROM_ZERO = "Index 0 is a real place: test with >= 0, and don't treat it as false."
_TO_THE_END = "Look for the 9 up to index N - 1."
_misses(
    "in-first-column", "A shark in column 0 is not found", _FROM_ZERO, lambda n: whole_column(0, n)
)
_misses(
    "in-first-row",
    "A shark in row 0 is not found",
    "Look for the 9 in every row, from index 0.",
    lambda n: whole_row(0, n),
)
_misses(
    "in-first-row-or-column",
    "A shark in row 0 or column 0 is not found",
    _FROM_ZERO,
    lambda n: whole_row(0, n) | whole_column(0, n),
)
_misses(
    "in-last-column",
    "A shark in the last column is not found",
    _TO_THE_END,
    lambda n: whole_column(n - 1, n),
)
_misses(
    "in-last-row",
    "A shark in the last row is not found",
    _TO_THE_END,
    lambda n: whole_row(n - 1, n),
)
_misses(
    "in-last-row-or-column",
    "A shark in the last row or column is not found",
    _TO_THE_END,
    lambda n: whole_row(n - 1, n) | whole_column(n - 1, n),
)
_misses(
    "anywhere",
    "The shark's place is never stored",
    "Check that it is compared with the number 9, and that no local variable hides the position.",
    whole_grid,
)


@VARIATIONS.add(
    "start-row-and-column-swapped",
    "The shark's row and column are stored the wrong way round, so it starts in the mirrored "
    "cell. Use one order, row then column, everywhere.",
)
class StartSwapped(Shark):
    def begin(self) -> None:
        super().begin()
        row, column = cell_of(self.at)
        self.at = bit((column, row))


@VARIATIONS.add(
    "n-read-as-one-digit",
    "Only one character of N is read, so grids of 10 rows or more are misread. "
    "Read the whole number.",
)
class OneDigitSide(Shark):
    largest = 9

    def next_trip(self) -> Trip | None:
        if self.sea.n > self.largest:
            raise NoAnswer
        return super().next_trip()


@VARIATIONS.add(
    "array-too-small-for-20",
    "An array of 20 is indexed from 1, or is one short, so N = 20 runs past its end. "
    "Size it from N, with room for any border.",
)
class ArrayTooSmall(OneDigitSide):
    largest = 19
