"""Making a plan's sizes as large as the validator and the room allow."""

from collections.abc import Sequence
from math import isqrt, log

from judge.inputs.shapes.numbers import clamp
from judge.inputs.testlib.mending import Mender
from judge.inputs.testlib.plan import MOST_ROUNDS, Size, TapePlan
from judge.inputs.testlib.player import LARGEST_NUMBER, Play, SiteKind

#: A plan that passes, with its run.
Passing = tuple[TapePlan, Play]

_MOST_STEPS, _LEAST_TOTAL = 14, 100
#: A search ends once it has come within this ratio of what fails.
_NEAR = 1.06
#: So many values may be drawn in mending one step, within these numbers of tries.
_MENDING_WORK, _FEWEST_TRIES, _MOST_TRIES = 1_000_000, 3, 40


def grown(
    mender: Mender,
    start: Passing,
    sizes: Sequence[Size],
    room: int,
    most: int = LARGEST_NUMBER,
    may_be_tight: bool = False,
) -> Passing:
    """The sizes grow together, each up to the end of its range or to `most`.

    Where there may be no room left, a small step comes first.
    """
    plan, played = start
    sizes = [size for size in sizes if can_grow(size, start, most)]
    if not sizes:
        return start
    good, bad = min(plan.reached(size, played) for size in sizes), most + 1
    cap, is_exact = min(_past(good), most) if may_be_tight else most, False
    mended_at: dict[frozenset[int], int] = {}
    for _ in range(_MOST_STEPS):
        wanted = plan.with_sizes({n: max(plan.sizes[n], _within(n, cap, played)) for n in sizes})
        new_plan, new = wanted, mender.drawer.draw(wanted, room)
        if not (new.passed or new.ending == "full" or _is_too_much(wanted, new)):
            # What could not be mended is tried again only where that is far cheaper.
            tries = clamp(_MENDING_WORK // (new.size + 1), _FEWEST_TRIES, _MOST_TRIES)
            lines = frozenset(failure.line for failure in new.failures)
            if 10 * new.size < mended_at.get(lines, LARGEST_NUMBER):
                mended_at[lines] = new.size
            else:
                tries = 0
            new_plan, new = mender.mended(wanted, room, tries, played=new)
        if new.passed:
            before = max(good, 1), played.size
            plan, played, good = new_plan, new, cap
            is_full = played.size * _NEAR > room
            if is_full or not any(can_grow(size, (plan, played), most) for size in sizes):
                break
            cap = min(most, _filling(room, before, (good, played.size)))
            cap = _past(good) if is_exact else cap if cap < bad else isqrt(good * bad)
            is_exact = False
        else:
            reached = max(wanted.reached(size, new) for size in sizes)
            bad = min(cap, reached) if new.ending == "ended" and reached > good else cap
            exact = _within_total(bad, good, new)
            cap, is_exact = exact or min(isqrt(max(good, 1) * bad), 30 * max(good, 1)), bool(exact)
        # Many validators want an even size.
        cap = max(cap if is_exact or cap == most else cap - cap % 2, good + 1)
        if cap >= bad or (bad <= _past(good) and not is_exact) or mender.drawer.work <= 0:
            break
    return plan, played


def can_grow(size: Size, passing: Passing, most: int = LARGEST_NUMBER) -> bool:
    plan, played = passing
    habit = plan.habit(size.key)
    is_given = not size.is_rounds and (habit.length or habit.words)
    return not is_given and plan.reached(size, played) < min(most, size.range_in(played)[1])


def _within(size: Size, cap: int, played: Play) -> int:
    """A read keeps to its own range, which may widen as others grow. A loop has none."""
    site = played.site(size.key)
    return min(cap, MOST_ROUNDS) if size.is_rounds or (site and site.kind is SiteKind.END) else cap


def _past(size: int) -> int:
    return int(size * _NEAR) + 1


def _is_too_much(plan: TapePlan, played: Play) -> bool:
    """Whether a check refuses a total just after a size was read. No habit would mend that."""
    return any(
        failure.sign in ("<", "<=")
        and failure.right > _LEAST_TOTAL
        and failure.right not in failure.lasts
        and Size(played.sites[failure.after].key) in plan.sizes
        for failure in played.failures
    )


def _filling(room: int, one: tuple[int, int], other: tuple[int, int]) -> int:
    """The size at which the room is full, going by two sizes and their inputs' values."""
    if other[0] <= one[0] or other[1] <= one[1] or not one[1]:
        return LARGEST_NUMBER
    power = max(log(other[1] / one[1]) / log(other[0] / one[0]), 0.5)
    return min(int(other[0] * (0.99 * room / other[1]) ** (1 / power)), 30 * other[0])


def _within_total(bad: int, good: int, failed: Play) -> int | None:
    """The size that would just meet a check which caps a total."""
    for failure in failed.failures if failed.ending == "ended" else ():
        limit = failure.right - (failure.sign == "<")
        if failure.sign in ("<", "<=") and 0 < limit < failure.worst:
            for power in 1, 2, 3:
                if good < (cap := int(bad * (limit / failure.worst) ** (1 / power) + 1e-6)) < bad:
                    return cap
    return None
