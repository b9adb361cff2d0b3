"""Inputs that narrow a limit's range, or that lie just on either side of its one value."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import isqrt

from judge.api import Rng
from judge.problems.baby_shark.bitboard import cell_of, first
from judge.problems.baby_shark.board import MAX_FISH, MAX_N, MIN_N, Board
from judge.problems.baby_shark.catalogue import limits
from judge.problems.baby_shark.catalogue.limits import Setting
from judge.problems.baby_shark.catalogue.variation import sea_of
from judge.problems.baby_shark.fitting.values import course
from judge.problems.baby_shark.generators.terrain import all_cells, board_of, layout, rings_from

#: Each round of runs cuts a range into this many parts.
_PARTS = 4
#: For a value that no grid is built for, so many changes of a failing one are tried.
_CHANGES = 12


def probes(setting: Setting, base: str | None, failures: Sequence[str]) -> Iterator[str]:
    """`base` is the program's other mistake. The limit explains each of `failures`."""
    limit, low, high, scale = setting
    rng = Rng(setting.name)
    # A reading of r tells the values up to r from those above it.
    cuts = sorted({low + (high - low) * part // _PARTS for part in range(1, _PARTS)})
    for cut in cuts if low < high else (low - 1, low):

        def distance(text: str, cut: int = cut) -> int:
            wanted = cut + scale.of(sea_of(text).n)
            return min(
                (abs(r - wanted) for r in course(base, text).readings[limit.name]), default=0
            )

        value = cut + scale.of(MAX_N)
        texts = [_BUILDERS[limit.name](rng, value).text()] if value > 0 else []
        if failures and not any(distance(text) == 0 for text in texts):
            texts += [_changed(rng, rng.choice(failures)).text() for _ in range(_CHANGES)]
        if texts:
            yield min(texts, key=distance)


def _changed(rng: Rng, text: str) -> Board:
    board = Board.parse(text)
    water = [cell for cell in all_cells(board.n) if board.fish.get(cell, 0) <= 2]
    return board_of(board.n, rng.choice(water), dict(board.fish))


def _corridor(rng: Rng, steps: int) -> Board:
    """One trip of that many steps, or of as many as fit."""
    start, water = layout(rng, "snake")
    walls = dict.fromkeys(set(all_cells(MAX_N)) - set(water), MAX_FISH)
    path = rings_from(MAX_N, start, walls)
    return Board(MAX_N, start, walls | {cell_of(first(path[min(steps, len(path) - 1)])): 1})


def _shoal(rng: Rng, count: int, n: int = MAX_N) -> Board:
    """That many small fish, or as many as fit."""
    shark, *cells = rng.sample(all_cells(n), min(count + 1, n * n))
    return Board(n, shark, dict.fromkeys(cells, 1))


def _pond(rng: Rng, cells: int) -> Board:
    """That many cells of water, and nothing to eat."""
    n = min(max(isqrt(cells) + 1, MIN_N), MAX_N)
    pond = Board(n, (0, 0), dict.fromkeys(all_cells(n)[cells:], MAX_FISH))
    return replace(pond, shark=rng.choice(all_cells(n)[:cells]))


def _meals_to_reach(size: int) -> int:
    return sum(range(2, size))


#: For each limit, a grid whose reading goes up to a given value. A limit that stops the shark
#: shows only where another meal would follow.
_BUILDERS: dict[str, Callable[[Rng, int], Board]] = {
    limits.TRIP.name: _corridor,
    limits.SIZE.name: lambda rng, size: _shoal(rng, _meals_to_reach(size) + 1),
    limits.SIZE_TABLE.name: lambda rng, last: _shoal(rng, _meals_to_reach(last + 1)),
    limits.MEALS.name: lambda rng, meals: _shoal(rng, meals + 1),
    limits.MEAL_LIST.name: lambda rng, meals: _shoal(rng, meals + 1),
    limits.SECONDS.name: lambda rng, seconds: _shoal(rng, seconds + 1),
    limits.ARRIVAL.name: _shoal,
    limits.SIDE.name: lambda rng, n: _shoal(rng, 2, min(max(n, MIN_N), MAX_N)),
    limits.FISH_LIST.name: lambda rng, fish: _shoal(rng, fish + 1),
    limits.QUEUE.name: lambda rng, cells: _pond(rng, cells + 1),
}
