"""Grids that hold a record. Search found each one, and the seed changes what it can."""

from judge.api import Rng
from judge.problems.baby_shark.bitboard import Sea
from judge.problems.baby_shark.board import EMPTY, MAX_FISH, MAX_N, SHARK, Board
from judge.problems.baby_shark.generators.terrain import board_of, marks_of, walled
from judge.problems.baby_shark.shark import Shark

#: How many times a fish is moved a step, on trial.
_MOVES = 60


def winner_found_last(rng: Rng, direction: str) -> Board:
    """A crowd of tied fish, of which a step in this direction leads only to the winner."""
    marks = marks_of(rng, f"last-{direction}")
    fish = walled(rng, MAX_N, [cell for cell in marks if marks[cell] != "#"])
    fish |= {cell: 1 for cell in marks if marks[cell] == "1"}
    return board_of(MAX_N, next(cell for cell in marks if marks[cell] == str(SHARK)), fish)


def largest_total(rng: Rng) -> Board:
    """A tree of corridors that the shark tours at each size. Fish move where that costs no time."""
    values = {cell: int(mark) for cell, mark in marks_of(rng, "largest-total").items()}
    start = next(cell for cell in values if values[cell] == SHARK)
    board = board_of(MAX_N, start, {cell: size for cell, size in values.items() if size != EMPTY})
    record = _times(board)
    for _ in range(_MOVES):
        fish = dict(board.fish)
        cell = rng.choice([cell for cell in fish if fish[cell] < MAX_FISH])
        places = [near for near in board.neighbours(cell) if near not in fish and near != start]
        if places:
            fish[rng.choice(places)] = fish.pop(cell)
            if _times(moved := Board(MAX_N, start, fish)) == record:
                board = moved
    return board


def _times(board: Board) -> tuple[int, list[int]]:
    """The total, and the last trip."""
    distances = [distance for _, distance, _ in Shark(Sea.of(board)).trips()]
    return sum(distances), distances[-1:]
