"""Sets of cells as the bits of one integer, so that a search takes a whole ring at a step.

Bits run in reading order, so the lowest bit of a set is its topmost, then leftmost, cell.
A single cell is a set of one.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from judge.problems.baby_shark.board import MAX_FISH, MAX_N, SHARK, Board, Cell

#: A spare column keeps a step sideways from landing in another row.
STRIDE = MAX_N + 1
STEPS = {"up": -STRIDE, "left": -1, "right": 1, "down": STRIDE}
OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}
#: Orders in which programs try the steps, the likeliest first.
COMMON_ORDERS = (
    ("up", "left", "right", "down"),
    ("up", "left", "down", "right"),
    ("up", "down", "left", "right"),
    ("up", "down", "right", "left"),
    ("up", "right", "down", "left"),
    ("left", "up", "right", "down"),
    ("left", "right", "up", "down"),
    ("right", "left", "down", "up"),
    ("right", "down", "left", "up"),
    ("down", "up", "right", "left"),
    ("down", "right", "up", "left"),
)
USUAL_ORDER = COMMON_ORDERS[0]


class Sea(NamedTuple):
    """A board as sets of cells."""

    n: int
    start: int
    #: At each index from 0 to 7, the fish that are smaller than it.
    by_size: tuple[int, ...]

    @staticmethod
    def of(board: Board) -> "Sea":
        exactly = [0] * (MAX_FISH + 1)
        for (row, column), size in board.fish.items():
            exactly[size] |= 1 << row * STRIDE + column
        return Sea(board.n, bit(board.shark), (0, *accumulate(exactly)))

    @property
    def fish(self) -> int:
        return self.by_size[-1]

    def smaller_than(self, size: int) -> int:
        return self.by_size[size if size <= MAX_FISH else -1]

    def size_at(self, fish: int) -> int:
        """A mistaken shark may take the 9 for a fish."""
        return next((size - 1 for size, less in enumerate(self.by_size) if less & fish), SHARK)


def bit(cell: Cell) -> int:
    return 1 << cell[0] * STRIDE + cell[1]


def cell_of(single: int) -> Cell:
    return divmod(single.bit_length() - 1, STRIDE)


def first(cells: int) -> int:
    return cells & -cells


def each(cells: int) -> Iterator[int]:
    while cells:
        single = cells & -cells
        yield single
        cells ^= single


def whole_row(row: int, n: int) -> int:
    return (1 << n) - 1 << row * STRIDE


@cache
def whole_column(column: int, n: int) -> int:
    return sum(bit((row, column)) for row in range(n))


@cache
def whole_grid(n: int) -> int:
    return sum(whole_row(row, n) for row in range(n))


def steps_apart(one: int, other: int) -> int:
    """The length of the shortest way if nothing were in it."""
    (row, column), (other_row, other_column) = cell_of(one), cell_of(other)
    return abs(row - other_row) + abs(column - other_column)


def beside(cells: int, direction: str) -> int:
    step = STEPS[direction]
    return cells << step if step > 0 else cells >> -step


def around(cells: int) -> int:
    """One step from any of these cells, on the grid or off it."""
    return cells << 1 | cells >> 1 | cells << STRIDE | cells >> STRIDE


def rings(start: int, water: int, goal: int = 0) -> list[int]:
    """The cells 0, 1, 2... steps away through `water`, up to the first ring that meets `goal`."""
    found, ring = [start], start
    water &= ~start
    # `around` is written out: generating cases spends most of its time in this loop.
    while ring := (ring << 1 | ring >> 1 | ring << STRIDE | ring >> STRIDE) & water:
        found.append(ring)
        if ring & goal:
            break
        water ^= ring
    return found


def in_queue_order(
    searched: Sequence[int],
    goals: int,
    directions: Sequence[str],
    key: Callable[[int], int] | None = None,
) -> list[int]:
    """`goals`, of the last ring, as a queue that tries `directions` in turn comes upon them.

    With `key`, the queue is sorted by it after each ring.
    """
    # Only the cells on a shortest way to a goal bear on the order.
    on_the_way = [goals]
    for ring in searched[-2:0:-1]:
        on_the_way.append(around(on_the_way[-1]) & ring)
    queue = [searched[0]]
    for unseen in reversed(on_the_way):
        previous, queue = queue, []
        for cell in previous:
            for direction in directions:
                if near := beside(cell, direction) & unseen:
                    unseen ^= near
                    queue.append(near)
        if key:
            queue.sort(key=key)
    return queue


def lost_by_short_queue(
    searched: Sequence[int], length: int, drops_oldest: bool, directions: Sequence[str]
) -> int:
    """The cells that a search finds late or never if its queue holds only `length` of them."""
    queue, unseen = deque([(searched[0], 1)]), sum(searched[1:])
    while queue and queue[0][1] < len(searched):
        cell, steps = queue.popleft()
        for direction in directions:
            if near := beside(cell, direction) & searched[steps] & unseen:
                unseen ^= near
                queue.append((near, steps + 1))
                if len(queue) > length:
                    del queue[0 if drops_oldest else -1]
    return unseen
