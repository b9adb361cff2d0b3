"""Grids that hold a record. Search found each one, and the seed changes what it can."""

from judge.api import Rng
from judge.problems.baby_shark.bitboard import Sea
from judge.problems.baby_shark.board import EMPTY, MAX_FISH, MAX_N, SHARK, Board
from judge.problems.baby_shark.generators.terrain import board_of, marks_of, walled
from judge.problems.baby_shark.shark import Shark

#: About one cell in twenty can change without changing the total.
_CELLS_TRIED = 100


def winner_found_last(rng: Rng, direction: str) -> Board:
    """A crowd of tied fish, of which a step in this direction leads only to the winner."""
    marks = marks_of(rng, f"last-{direction}")
    fish = walled(rng, MAX_N, [cell for cell in marks if marks[cell] != "#"])
    fish |= {cell: 1 for cell in marks if marks[cell] == "1"}
    return board_of(MAX_N, next(cell for cell in marks if marks[cell] == str(SHARK)), fish)


def largest_total(rng: Rng) -> Board:
    """A tree of corridors that the shark tours at each size. Walls vary where that is free."""
    values = {cell: int(mark) for cell, mark in marks_of(rng, "largest-total").items()}
    start = next(cell for cell in values if values[cell] == SHARK)
    board = board_of(MAX_N, start, {cell: size for cell, size in values.items() if size != EMPTY})
    record = _times(board)
    for cell in rng.sample(list(values), _CELLS_TRIED):
        fish = dict(board.fish)
        if not fish.pop(cell, EMPTY):
            fish[cell] = MAX_FISH
        if _times(changed := board_of(MAX_N, start, fish)) == record:
            board = changed
    return board


def _times(board: Board) -> tuple[int, list[int]]:
    """The total, and the last trip."""
    distances = [distance for _, distance, _ in Shark(Sea.of(board)).trips()]
    return sum(distances), distances[-1:]
