"""Making a plan's sizes as large as the validator and the room allow."""

from collections.abc import Sequence
from math import isqrt, log

from judge.inputs.shapes.numbers import clamp
from judge.inputs.testlib.mending import Mender
from judge.inputs.testlib.plan import Plan, Size
from judge.inputs.testlib.player import LARGEST_NUMBER, Play

#: A plan that passes, with its run.
Passing = tuple[Plan, Play]

_MOST_STEPS = 14
#: A search ends once it has come within this ratio of what fails.
_NEAR = 1.06
#: So many values may be drawn in mending one step, within these numbers of tries.
_MENDING_WORK, _FEWEST_TRIES, _MOST_TRIES = 1_000_000, 3, 40


def grown(
    mender: Mender, start: Passing, sizes: Sequence[Size], room: int, most: int = LARGEST_NUMBER
) -> Passing:
    """The sizes grow together, each up to the end of its range or to `most`."""
    plan, played = start
    sizes = [size for size in sizes if can_grow(size, start, most)]
    if not sizes:
        return start
    good, bad = min(plan.reached(size, played) for size in sizes), None
    cap = most
    for _ in range(_MOST_STEPS):
        if mender.drawer.work <= 0:
            break
        wanted = plan.with_sizes({n: max(plan.sizes[n], _within(n, cap, played)) for n in sizes})
        new_plan, new = _mended(mender, wanted, room, is_first=bad is None)
        reached = min(cap, max(new_plan.reached(size, new) for size in sizes))
        if new.passed:
            before, smaller = max(good, 1), played.size
            plan, played, good = new_plan, new, cap
            is_full = played.size * _NEAR > room
            if bad is None or is_full:
                break
            if not any(can_grow(size, (plan, played), most) for size in sizes):
                break
            cap = _filling(room, (before, smaller), (good, played.size))
            cap = cap if cap < bad else isqrt(good * bad)
        else:
            bad = reached if new.ending == "ended" and reached > good else cap
            cap = _below(bad, good, new)
        if bad is not None and (cap <= good or cap >= bad or good * _NEAR > bad):
            break
    return plan, played


def _mended(mender: Mender, plan: Plan, room: int, is_first: bool) -> Passing:
    played = mender.drawer.draw(plan, room)
    if played.passed or played.ending == "full":
        return plan, played
    tries = clamp(_MENDING_WORK // (played.size + 1), _FEWEST_TRIES, _MOST_TRIES)
    return mender.mended(plan, room, tries if is_first else tries // 2, played=played)


def can_grow(size: Size, passing: Passing, most: int = LARGEST_NUMBER) -> bool:
    plan, played = passing
    habit = plan.habit(size.key)
    is_given = not size.is_rounds and (habit.length or habit.words)
    return not is_given and plan.reached(size, played) < min(most, size.range_in(played)[1])


def _within(size: Size, cap: int, played: Play) -> int:
    """A number's range may widen as others grow, so it is left to the read to keep to it."""
    site = played.site(size.key)
    is_number = site and not size.is_rounds and not site.kind
    return cap if is_number or (site and site.is_word) else min(cap, size.range_in(played)[1])


def _filling(room: int, one: tuple[int, int], other: tuple[int, int]) -> int:
    """The size at which the room is full, going by two sizes and their inputs' values."""
    if other[0] <= one[0] or other[1] <= one[1] or not one[1]:
        return LARGEST_NUMBER
    power = max(log(other[1] / one[1]) / log(other[0] / one[0]), 0.5)
    return min(int(other[0] * (0.99 * room / other[1]) ** (1 / power)), 30 * other[0])


def _below(bad: int, good: int, failed: Play) -> int:
    """The size to try after one that failed. A check that caps a total tells by how much."""
    for failure in failed.failures if failed.ending == "ended" else ():
        limit = failure.right - (failure.sign == "<")
        if failure.sign in ("<", "<=") and 0 < limit < failure.worst:
            for power in 1, 2, 3:
                if good < (cap := int(bad * (limit / failure.worst) ** (1 / power) + 1e-6)) < bad:
                    return cap
    return min(isqrt(max(good, 1) * bad), 30 * max(good, 1))
