"""Finding which of a validator's reads are sizes, and which values end its loops."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.inputs.shapes.numbers import clamp
from judge.inputs.testlib.drawer import TapeDrawer
from judge.inputs.testlib.plan import Size, TapePlan, range_of
from judge.inputs.testlib.player import Key, Play, Site, SiteKind, TapeBound
from judge.inputs.testlib.source import Clues

#: About what each size is at first. With smaller ones, too many checks pass by luck.
START = 14

_ROOM = 30_000
#: A site that is read so often, with all sizes small, is in a loop that has not been closed.
_RUNAWAY = 60
_MOST_LOOPS, _MOST_HEADS, _MOST_PROBED = 3, 4, 60
#: A number with so few values may choose a kind of line, so each is tried.
_FEW = 8
_TESTS = re.compile(r"(?i)t|tc|z|.*(test|case|data_?set|scenario).*")


class FirstPlan(NamedTuple):
    """A plan with all sizes small. It may still fail checks."""

    plan: TapePlan
    #: The sizes that count the tests of an input.
    tests: list[Size]


def surveyed(drawer: TapeDrawer, clues: Clues) -> FirstPlan:
    plan = TapePlan()
    played = drawer.measure(plan, _ROOM)
    for _ in range(_MOST_LOOPS):
        if played.ending == "full" and (closed := _closed(drawer, plan, played, clues)):
            plan, played = closed
    sizes, tests = dict(plan.sizes), list(plan.sizes)
    pending = [(site, plan, played) for site in played.sites]
    seen = {site.key for site in played.sites}
    for site, context, before in pending:
        size, (low, high) = Size(site.key), range_of(site)
        if site.kind is not SiteKind.NUMBER:
            if low < high:
                sizes[size] = START - 2 if site.is_word else 2
            tests += [size] if site.kind is SiteKind.END else []
            continue
        if drawer.work <= 0 or len(seen) > _MOST_PROBED:
            continue
        usual = clamp(3, low, high)
        values = range(low, high + 1) if high - low < _FEW else (usual, usual + 2)
        plays = []
        for value in (each for each in values if each <= high):
            probe = context.with_sizes({size: value})
            plays.append(before if value == usual else drawer.measure(probe, _ROOM))
            pending += [(new, probe, plays[-1]) for new in plays[-1].sites if new.key not in seen]
            seen |= {each.key for each in plays[-1].sites}
        if len(plays) > 1 and _is_size(site, plays[max(0, len(plays) - 3)], plays[-1]):
            sizes[size] = START + 2 * (len(sizes) % 4)
            is_first = site.key == played.sites[0].key
            if plays[-1].test_cases > plays[0].test_cases or (
                is_first and _TESTS.fullmatch(site.label)
            ):
                tests.append(size)
                sizes[size] = clamp(2, low, high)
    return FirstPlan(plan.with_sizes(sizes), tests)


def _is_size(site: Site, lower: Play, higher: Play) -> bool:
    """Whether a higher value gave more values, or a wider range to a list."""
    before = {each.key: each for each in lower.sites}
    if site.reads > 1 and before.keys() - {each.key for each in higher.sites}:
        return False
    return any(
        each.reads > old.reads
        or (each.is_word and range_of(each) > range_of(old))
        or (each.high > old.high and each.reads > site.reads)
        for each in higher.sites
        if (old := before.get(each.key)) and each.key != site.key
    )


def _closed(
    drawer: TapeDrawer, plan: TapePlan, played: Play, clues: Clues
) -> tuple[TapePlan, Play] | None:
    """A plan in which a loop that ran away gets its closing line."""
    looping = [site for site in played.sites if site.reads > _RUNAWAY]
    quiet = {site.key for site in played.sites} - {site.key for site in looping}
    for head in [site for site in looping if not plan.habit(site.key).closing][:_MOST_HEADS]:
        found = []
        for closed in _closings(plan, head, looping, clues):
            after = drawer.measure(closed, _ROOM)
            # An outer loop may run away in its turn.
            is_left = any(site.key in quiet and site.reads > _RUNAWAY for site in after.sites)
            if after.ending == "ended" or is_left:
                found.append((closed, after))
                if not after.failures:
                    break
        if found:
            return min(found, key=lambda each: len(each[1].failures))
    return None


def _closings(plan: TapePlan, head: Site, looping: list[Site], clues: Clues) -> Iterator[TapePlan]:
    line = [site for site in looping if site.first_on_line == head.first_on_line]
    mates = [site for site in line if site != head and abs(site.reads - head.reads) <= 1]
    plan = plan.with_sizes({Size(head.key, is_rounds=True): 2})

    def closing(plan: TapePlan, key: Key, value: object) -> TapePlan:
        return plan.with_habit(key, closing=(str(value), head.key))

    numbers = [n for n in dict.fromkeys((0, head.low, -1, head.high)) if head.low <= n <= head.high]
    values: list[str | int] = [*clues.words, "0", *clues.letters] if head.is_word else [*numbers]
    for value in dict.fromkeys(values):
        alone = closing(plan, head.key, value)
        if isinstance(value, int):
            bound = (
                TapeBound(1, None, 0, value + 1)
                if value == head.low
                else TapeBound(0, None, 0, value)
            )
            alone = alone.with_bound(head.key, bound)
        for mates_value in dict.fromkeys((value, 0)) if mates else ():
            together = alone
            for mate in mates:
                together = closing(together, mate.key, mates_value)
            yield together
        yield alone
