"""Grids with things on their floor."""

import pytest

from judge.api import Rng
from judge.inputs.shapes.grids import PLANS, SCENES, planned
from judge.inputs.shapes.placing import furnish

pytestmark = pytest.mark.quick

FLOOR, THING, WALL = 0, 1, 2


def distances(cells, columns, start):
    found, queue = {start: 0}, [start]
    for cell in queue:
        for near, other in enumerate(cells):
            apart = abs(near // columns - cell // columns) + abs(near % columns - cell % columns)
            if apart == 1 and other != WALL and near not in found:
                found[near] = found[cell] + 1
                queue.append(near)
    return found


@pytest.mark.parametrize("plan", PLANS)
def test_any_plan_of_any_size_can_be_furnished(plan):
    for rows in range(1, 8):
        for columns in range(1, 8):
            rng = Rng(f"{rows} {columns}")
            cells = planned(rng, plan, rows, columns, FLOOR, WALL, is_turned=True)
            assert 0 <= furnish(rng, cells, columns, FLOOR, [THING]) < rows * columns == len(cells)
            assert set(cells) <= {FLOOR, THING, WALL}


def test_a_zigzag_is_longer_than_a_corridor():
    def longest(plan):
        cells = planned(Rng(""), plan, 14, 14, FLOOR, WALL, is_turned=False)
        return max(distances(cells, 14, 0).values())

    assert longest("zigzag") > longest("corridor") > 14 * 14 / 2


def test_the_nearest_things_are_often_far_and_often_tied():
    far = tied = 0
    for seed in range(100):
        rng = Rng(str(seed))
        cells = planned(rng, rng.choice(SCENES["winding"]), 9, 9, FLOOR, WALL, is_turned=True)
        found = distances(cells, 9, furnish(rng, cells, 9, FLOOR, [THING]))
        things = sorted(steps for cell, steps in found.items() if cells[cell] == THING) or [0]
        far += things[0] > 18
        tied += things[0] > 3 and things[:1] == things[1:2]
    assert far >= 10 and tied >= 10
