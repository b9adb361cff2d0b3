"""Mistakes whose outcome depends on the order in which a search tries the four steps."""

import re
from collections.abc import Callable, Sequence
from itertools import permutations, product

from judge.problems.baby_shark.bitboard import (
    COMMON_ORDERS,
    STEPS,
    STRIDE,
    USUAL_ORDER,
    around,
    beside,
    bit,
    cell_of,
    each,
    first,
    in_queue_order,
)
from judge.problems.baby_shark.board import MAX_N
from judge.problems.baby_shark.catalogue.ties import MEND
from judge.problems.baby_shark.catalogue.variation import S, Variation, Variations
from judge.problems.baby_shark.shark import Shark

VARIATIONS = Variations()

#: All 24, the likeliest first.
ORDERS = tuple(dict.fromkeys((*COMMON_ORDERS, *permutations(STEPS))))
#: Whether the fish at (row, column) replaces the best so far, at (best_row, best_column).
_Wins = Callable[[int, int, int, int], bool]

_ROWS_FIRST = "Compare rows, and compare columns only when the rows are equal."
#: The likeliest first.
_COMPARISONS: dict[str, tuple[str, _Wins]] = {
    "tie-ignores-column": (
        "Among tied fish in the same row, the one that the search finds first is eaten.",
        lambda row, column, best_row, best_column: row < best_row,
    ),
    "tie-ignores-row": (
        "Ties go to the leftmost fish, and within a column to the first that the search finds.",
        lambda row, column, best_row, best_column: column < best_column,
    ),
    "tie-higher-or-further-left": (
        "A tied fish replaces the best so far if it is further left, even from a lower row.",
        lambda row, column, best_row, best_column: row < best_row or column < best_column,
    ),
    "tie-higher-and-further-left": (
        "A tied fish in a higher row is passed over when it lies further right.",
        lambda row, column, best_row, best_column: row <= best_row and column <= best_column,
    ),
    "tie-last-found": (
        "Each tied fish replaces the one before, so the last that the search finds is eaten.",
        lambda row, column, best_row, best_column: True,
    ),
    "tie-last-found-in-row": (
        "Among tied fish in the same row, the one that the search finds last is eaten.",
        lambda row, column, best_row, best_column: row <= best_row,
    ),
    "tie-last-found-in-column": (
        "Ties go to the leftmost fish, and within a column to the last that the search finds.",
        lambda row, column, best_row, best_column: column <= best_column,
    ),
    "tie-as-high-or-as-far-left": (
        "A tied fish replaces the best so far unless it is both lower and further right.",
        lambda row, column, best_row, best_column: row <= best_row or column <= best_column,
    ),
    "tie-only-further-left": (
        "A tied fish in a higher row is passed over unless it also lies further left.",
        lambda row, column, best_row, best_column: row <= best_row and column < best_column,
    ),
    "tie-only-higher": (
        "A tied fish replaces the best so far only from a higher row, and never from the right.",
        lambda row, column, best_row, best_column: row < best_row and column <= best_column,
    ),
    "tie-as-high-or-further-left": (
        "A tied fish replaces the best so far if it is in the same row, or lower and further left.",
        lambda row, column, best_row, best_column: row <= best_row or column < best_column,
    ),
    "tie-higher-or-as-far-left": (
        "A tied fish in a lower row replaces the best so far unless it lies further right.",
        lambda row, column, best_row, best_column: row < best_row or column <= best_column,
    ),
    "tie-only-higher-and-left": (
        "A tied fish replaces the best so far only if both its row and its column are less.",
        lambda row, column, best_row, best_column: row < best_row and column < best_column,
    ),
}
#: These were named before their orders were told apart, so the usual order has the bare name.
_BARE = (
    "tie-ignores-column",
    "tie-higher-or-further-left",
    "tie-higher-and-further-left",
    "eats-on-sight-from-heap",
)
#: A search that stops after more fish than this is made only when a fit asks for it.
MOST_FISH_LISTED = 6


def _setting(order: Sequence[str]) -> str:
    return f"the order {', '.join(order)}"


def _member(family: str, order: Sequence[str], explanation: str) -> Callable[[S], S]:
    is_bare = family in _BARE and order == USUAL_ORDER
    name = family if is_bare else "-".join((family, *order))
    return VARIATIONS.add(name, explanation, family, _setting(order))


def _as_found(searched: Sequence[int], tied: int, order: Sequence[str]) -> list[int]:
    """A shark that also takes wrong steps may have tied fish that the four steps don't lead to."""
    found = in_queue_order(searched, tied, order)
    return [*found, *each(tied - sum(found))] if len(found) < tied.bit_count() else found


def _trusts(order: Sequence[str]) -> None:
    @_member(
        "search-order",
        order,
        f"The shark eats the first fish that a search in the order {', '.join(order)} "
        f"comes upon. No order of directions always finds the topmost, leftmost one. {MEND}",
    )
    class TrustsOrder(Shark):
        def choose(self, tied: int) -> int:
            return _as_found(self.searched, tied, order)[0]


def _eats_on_sight(order: Sequence[str]) -> None:
    @_member(
        "eats-on-sight-from-heap",
        order,
        "Cells leave a priority queue in the right order, but a fish is eaten as soon as it is "
        "seen next to one. Put it in the queue too, and eat it when it comes out.",
    )
    class EatsOnSight(Shark):
        def choose(self, tied: int) -> int:
            cell = first(around(tied) & self.searched[-2])
            return next(filter(None, (beside(cell, way) & tied for way in order)), first(tied))


def _compares(family: str, order: Sequence[str], fault: str, wins: _Wins) -> None:
    @_member(family, order, f"{fault} {_ROWS_FIRST}")
    class Compares(Shark):
        def choose(self, tied: int) -> int:
            best, *others = _as_found(self.searched, tied, order)
            for fish in others:
                if wins(*cell_of(fish), *cell_of(best)):
                    best = fish
            return best


def _ranks(family: str, order: Sequence[str], by: str, key: Callable[[Shark, int], int]) -> None:
    @_member(family, order, f"Ties go to {by}, and then to the first that is found. {MEND}")
    class Ranks(Shark):
        def choose(self, tied: int) -> int:
            return min(_as_found(self.searched, tied, order), key=lambda fish: key(self, fish))


def _sorts_rings(axis: int, by: str, order: Sequence[str]) -> None:
    @_member(
        f"queue-sorted-by-{by}-only",
        order,
        f"Cells that are equally near are sorted by {by} alone, and the first fish among them is "
        "eaten. Sort them by row and then by column.",
    )
    class SortsRings(Shark):
        def choose(self, tied: int) -> int:
            found = in_queue_order(self.searched, tied, order, lambda cell: cell_of(cell)[axis])
            return found[0] if found else first(tied)


def _stops_at_one_cell(order: Sequence[str]) -> None:
    @_member(
        "search-stops-after-one-cell",
        order,
        "The search stops after the first cell that has a fish next to it, but other cells can "
        f"lead to fish that are just as near. {MEND}",
    )
    class StopsAtOneCell(Shark):
        def choose(self, tied: int) -> int:
            inner = self.searched[:-1]
            cells = _as_found(inner, around(tied) & inner[-1], order) if inner[1:] else inner
            return first(tied & around(cells[0]) if cells else 0) or first(tied)


def stops_after(count: int, order: Sequence[str]) -> Variation:
    class LooksAtFew(Shark):
        def choose(self, tied: int) -> int:
            if tied.bit_count() <= count:
                return first(tied)
            return min(_as_found(self.searched, tied, order)[:count])

    family = f"search-stops-after-{count}-fish"
    explanation = (
        f"The search stops once it has found {count} fish, but dozens can be equally near, and "
        f"the right one may come last. {MEND}"
    )
    name, setting = "-".join((family, *order)), _setting(order)
    if count > MOST_FISH_LISTED:
        family, setting = "search-stops-after-many-fish", f"{count} fish in {setting}"
    return Variation(name, explanation, LooksAtFew, family, setting)


def late_stop_named(name: str) -> tuple[int, list[str]] | None:
    """The arguments of `stops_after` that give this name."""
    match = re.fullmatch(r"search-stops-after-(\d+)-fish-(.*)", name)
    return match and (int(match[1]), match[2].split("-"))


def _confuses(key: str, order: Sequence[str], fault: str, upper: int, shift: int) -> None:
    """Each of the cells `upper` has the same key as the cell that is `shift` bits on."""

    def twins(cells: int) -> int:
        return (cells & upper) << shift | cells >> shift & upper

    @_member(
        f"visited-key-{key}",
        order,
        f"{fault}, and one of them is never visited. Use a pair, or row * N + column.",
    )
    class Confuses(Shark):
        def search(self) -> list[int]:
            found, unseen = [self.at], self.water & ~self.at & ~twins(self.at)
            while ring := around(found[-1]) & unseen:
                for cell in each(ring & ring >> shift & upper):
                    ring ^= _as_found([*found, ring], cell | cell << shift, order)[1]
                found.append(ring)
                if ring & self.food:
                    break
                unseen &= ~(ring | twins(ring))
            return found


def _cells(rows: range, columns: range) -> int:
    return sum(bit((row, column)) for row in rows for column in columns)


_VISITED_KEYS = {
    "digits-joined": (
        "A cell is known by its row and column joined with nothing between, so (1,11) and (11,1) "
        "are both 111",
        _cells(range(1, 2), range(10, MAX_N)),
        10 * STRIDE - 10,
    ),
    **{
        f"row-times-{factor}": (
            f"A cell is known by row * {factor} + column, which is {factor} for both (0,{factor}) "
            "and (1,0)",
            _cells(range(MAX_N), range(factor, MAX_N)),
            STRIDE - factor,
        )
        for factor in (10, 16, 19)
    },
}
_RANKS: dict[str, tuple[str, Callable[[Shark, int], int]]] = {
    "tie-by-row-plus-column": ("the least row plus column", lambda _, fish: sum(cell_of(fish))),
    "tie-smallest-fish": ("the smallest fish", lambda shark, fish: shark.sea.size_at(fish)),
    "tie-biggest-fish": ("the biggest fish", lambda shark, fish: -shark.sea.size_at(fish)),
}

for _order in ORDERS:
    _trusts(_order)
for _family, _order in product(_COMPARISONS, ORDERS):
    _compares(_family, _order, *_COMPARISONS[_family])
for _order in ORDERS:
    _eats_on_sight(_order)
    _stops_at_one_cell(_order)
    for _key, _confusion in _VISITED_KEYS.items():
        _confuses(_key, _order, *_confusion)
    for _axis, _by in enumerate(("row", "column")):
        _sorts_rings(_axis, _by, _order)
    for _family, _rank in _RANKS.items():
        _ranks(_family, _order, *_rank)
    for _count in range(2, MOST_FISH_LISTED + 1):
        VARIATIONS.append(stops_after(_count, _order))
