"""Families of mistakes, member by member, for the solver in families.c."""

import ctypes
import subprocess
from enum import IntEnum
from itertools import permutations, product
from pathlib import Path

ORDERS = ["".join(order) for order in permutations("ulrd")]

#: The best that search has found. A member beyond them is not known to be wrong.
LONGEST_TRIP = 250
LARGEST_TOTAL = 1873
#: By the step that a search tries last.
MOST_FISH_BEFORE_THE_WINNER = {"u": 76, "l": 73, "r": 72, "d": 69}

Key = IntEnum(
    "Key",
    "nothing row column reading column_first row_then_right row_times row_times_n_less "
    "digits text joined_text size straight rows_away",
    start=0,
)
_SORTED_RINGS, _HEAP = 1, 2
_CLAMPS, _STOPS_SHORT = 1, 2
#: Where a fish lies from the best so far, in the order of the bits of `replaces`.
_SIDES = ("nw", "n", "ne", "w", None, "e", "sw", "s", "se")
_RIGHT_SIDES = 0b1111
_EDGES = ("top", "left", "bottom", "right")


class _Member(ctypes.Structure):
    _NUMBERS = """key factor last_wins by_signs replaces frontier frontier_key eats_on_leaving
        stops_with most_fish visited_key trip_cap total_cap at_cap cap_per_side blind_edges
        clears_corner clears_nine"""
    _fields_ = [("order", ctypes.c_char * 5), *((name, ctypes.c_int) for name in _NUMBERS.split())]


class _Grid(ctypes.Structure):
    _fields_ = [("n", ctypes.c_int), ("answer", ctypes.c_int), ("cells", ctypes.c_char * 400)]


def member(order="ulrd", key=Key.reading, **mistake):
    """The right solver, but for what is given."""
    return _Member(order.encode(), key, **mistake)


def _keys():
    for key in Key:
        if key not in (Key.reading, Key.row_times, Key.row_times_n_less):
            yield key.name, {"key": key}
        if key not in (Key.nothing, Key.row_times, Key.row_times_n_less):
            yield f"reversed-{key.name}", {"key": -key}
    for factor in range(1, 20):
        yield f"row-times-{factor}", {"key": Key.row_times, "factor": factor}
    for less in 1, 2:
        yield f"row-times-n-less-{less}", {"key": Key.row_times_n_less, "factor": less}


def _tie_keys(order):
    for (name, key), last_wins in product(_keys(), (False, True)):
        yield (
            f"{name}/{'last' if last_wins else 'first'}",
            member(order, last_wins=last_wins, **key),
        )


def _comparisons(order):
    """Every rule that goes only by which of two rows, and which of two columns, is the less."""
    for bits in range(1 << len(_SIDES)):
        sides = [side for place, side in enumerate(_SIDES) if bits >> place & 1]
        if None not in sides and bits != _RIGHT_SIDES:
            yield "+".join(sides) or "never", member(order, by_signs=True, replaces=bits)


def _priority_queues(order):
    """The first fish that is seen, or that leaves the queue, is eaten."""
    keys = Key.nothing, Key.row, Key.column, Key.column_first, Key.digits, Key.reading
    for (kind, frontier), key in product({"stable": _SORTED_RINGS, "heap": _HEAP}.items(), keys):
        queue = {"frontier": frontier, "frontier_key": key}
        yield f"{kind}/{key.name}/seen", member(order, most_fish=1, **queue)
        if key is not Key.reading:
            yield f"{kind}/{key.name}/leaving", member(order, eats_on_leaving=True, **queue)


def _early_stops(order):
    yield "one-cell", member(order, stops_with=1)
    for fish in range(1, MOST_FISH_BEFORE_THE_WINNER[order[-1]] + 1):
        yield f"{fish}-fish", member(order, most_fish=fish)


def _visited_keys(order):
    yield "digits", member(order, visited_key=Key.digits)
    for factor in range(1, 20):
        yield f"row-times-{factor}", member(order, visited_key=Key.row_times, factor=factor)


def _missed_starts():
    for edges, corner, nine in product(range(1, 16), (False, True), (False, True)):
        names = [edge for place, edge in enumerate(_EDGES) if edges >> place & 1]
        name = "+".join(names) + "/clears-corner" * corner + "/clears-nine" * nine
        yield name, member(blind_edges=edges, clears_corner=corner, clears_nine=nine)


def _trip_caps():
    """No trip is made of this many steps or more. With `<=`, that is the constant plus one."""
    for times in range(LONGEST_TRIP // 20 + 1):
        for cap in range(1, LONGEST_TRIP - 20 * times + 1):
            yield f"{times}n+{cap}".removeprefix("0n+"), member(trip_cap=cap, cap_per_side=times)


def _total_caps():
    """A loop that ends at the cap or before it, and an answer that is held down to it."""
    for cap in range(1, LARGEST_TOTAL):
        yield f"stops/{cap}", member(total_cap=cap)
        yield f"clamps/{cap}", member(total_cap=cap, at_cap=_CLAMPS)
        yield f"stops-short/{cap + 1}", member(total_cap=cap + 1, at_cap=_STOPS_SHORT)


def _in_every_order(family):
    return {f"{name}/{order}": each for order in ORDERS for name, each in family(order)}


FAMILIES = {
    "tie-key": _in_every_order(_tie_keys),
    "comparison": _in_every_order(_comparisons),
    "priority-queue": _in_every_order(_priority_queues),
    "early-stop": _in_every_order(_early_stops),
    "visited-key": _in_every_order(_visited_keys),
    "missed-start": dict(_missed_starts()),
    "trip-cap": dict(_trip_caps()),
    "total-cap": dict(_total_caps()),
}


def _right_ways(order):
    yield "whole-key", member(order)
    yield "whole-key/last", member(order, last_wins=True)
    yield "row-times-20", member(order, Key.row_times, factor=20, visited_key=Key.row_times)
    yield "comparison", member(order, by_signs=True, replaces=_RIGHT_SIDES)
    for frontier in _SORTED_RINGS, _HEAP:
        queue = {"frontier": frontier, "frontier_key": Key.reading}
        yield f"queue-{frontier}/leaving", member(order, eats_on_leaving=True, **queue)


#: The members left out above. Each takes the least (distance, row, column), as the rules say.
RIGHT = _in_every_order(_right_ways)


class Solver:
    """families.c, built in a folder and loaded."""

    def __init__(self, folder):
        source, built = Path(__file__).with_suffix(".c"), folder / "families.so"
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", built, source], check=True)
        self._library = ctypes.CDLL(str(built))

    def answer(self, member, text):
        return self._library.answer(ctypes.byref(member), ctypes.byref(_grid(text, 0)))

    def survivors(self, members, cases):
        """The names of the members that give every case's answer."""
        grids = (_Grid * len(cases))(*(_grid(case.text, case.answer) for case in cases))
        passed, hint = [], 0
        for name, each in members.items():
            # The case that caught one member is likely to catch the next.
            failed = self._library.first_failure(ctypes.byref(each), grids, len(grids), hint)
            if failed < 0:
                passed.append(name)
            else:
                hint = failed
        return passed


def _grid(text, answer):
    n, *cells = text.split()
    return _Grid(int(n), answer, "".join(cells).encode())
