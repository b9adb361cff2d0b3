"""What a picture of a shark needs besides its meals, which say nothing of where it set out."""

from contextlib import suppress
from typing import NamedTuple

from judge.problems.baby_shark.bitboard import Sea, around, bit, cell_of, first, rings
from judge.problems.baby_shark.board import Board, Cell
from judge.problems.baby_shark.catalogue.mistakes import variation_named
from judge.problems.baby_shark.shark import NoAnswer, Shark


class Pose(NamedTuple):
    """A shark as it starts a search."""

    cell: Cell
    size: int
    #: The cells that it believes it can swim through, as bits.
    water: int

    def route_to(self, meal: Cell) -> list[Cell] | None:
        """A shortest way there, both ends included."""
        goal = bit(meal)
        *inner, last = rings(bit(self.cell), self.water | goal, goal)
        if not last & goal:
            return None
        route = [goal]
        for ring in reversed(inner):
            route.append(first(around(route[-1]) & ring))
        return [cell_of(step) for step in reversed(route)]


def poses(board: Board, mistake: str | None) -> list[Pose]:
    """The shark with this mistake, or with none: before each of its meals, and at the end."""
    shark = (Shark if mistake is None else variation_named(mistake).shark)(Sea.of(board))

    def pose() -> Pose:
        return Pose(cell_of(shark.at), shark.size, shark.water)

    found = []
    with suppress(NoAnswer):
        for _ in shark.trips():
            found.append(pose())
    return [*found, pose()]
