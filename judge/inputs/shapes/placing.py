"""Where things stand on a grid's floor: scattered, far from the start, or all equally far."""

from collections.abc import Callable, Iterator

from judge.api import Rng
from judge.inputs.shapes.grids import skewed
from judge.inputs.shapes.sequences import among

#: The floor's cells by their distance from the start, which is left out.
Rings = list[list[int]]

#: Distances are worked out for only so many cells.
_MOST_WALKED = 50_000


def furnish(rng: Rng, cells: list[int], columns: int, floor: int, things: list[int]) -> int:
    """Puts some of these values on the floor. Gives the start that they are laid out for."""
    start = next(places_for_rare(rng, cells, columns, floor))
    if cells.count(floor) == len(cells) and rng.chance(0.4):
        start = _middle(cells, columns)
    elif rng.chance(0.2):
        start = _mirror(rng, cells, columns, floor)
    elif rng.chance(0.25):
        start = _halfway(cells, columns, floor, start)
    free = [place for place, cell in enumerate(cells) if cell == floor and place != start]
    if not (free and things):
        return start
    rings = _rings(cells, columns, floor, start)
    crowds = len(free) // 3, len(free)
    for _ in range(rng.choice((1, 1, 1, 2))):
        if rings and rng.chance(0.55):
            places = rng.choice(_BY_DISTANCE)(rng, rings)
        else:
            count = rng.choice((1, 3, 5, 8, 12, 20, len(free) // 10, rng.choice(crowds)))
            places = rng.shuffled(_in_a_pattern(rng, free, len(cells) // columns, columns))[:count]
        pool = things[:1] if rng.chance(0.6) else rng.choice((things, skewed(rng, things)))
        values = among(rng, len(places), pool)
        # In order, the lowest are the nearest, and may open the way to the others.
        for place, value in zip(places, sorted(values) if rng.chance(0.7) else values, strict=True):
            cells[place] = value
    return start


def places_for_rare(
    rng: Rng, cells: list[int], columns: int, floor: int | None, start: int | None = None
) -> Iterator[int]:
    """Where to put values that come only a few times: at the start, and often in a corner."""
    yield from () if start is None else (start,)
    free = [place for place, cell in enumerate(cells) if cell == floor] or range(len(cells))
    corners = 0, len(cells) - 1, columns - 1, len(cells) - columns
    while True:
        kind = rng.below(10)
        if kind < 3:
            yield rng.choice((free[0], free[-1]))
        elif kind < 7:
            yield rng.choice(corners) if kind < 5 else _middle(cells, columns)
        else:
            yield rng.choice(free)


def _in_a_pattern(rng: Rng, free: list[int], rows: int, columns: int) -> list[int]:
    """All of them, or those on the border, or those at even intervals."""
    kind, step = rng.below(4), rng.between(2, 6)
    if kind == 0:
        sides = 0, columns - 1
        return [at for at in free if at // columns in (0, rows - 1) or at % columns in sides]
    if kind == 1:
        return [at for at in free if (rows - 1 - at // columns) % step == at % columns % step == 0]
    return free


def _mirror(rng: Rng, cells: list[int], columns: int, floor: int) -> int:
    """Makes the two halves alike, so that every path has a twin. Gives a start between them."""
    middle = (columns - 1) // 2
    for at in range(middle, len(cells), columns):
        cells[at + 1 : at + 1 + middle] = cells[at - middle : at][::-1]
    axis = range(middle, len(cells), columns)
    free = [at for at in axis if cells[at] == floor] or axis
    return rng.choice((free[0], free[-1], rng.choice(free)))


def _halfway(cells: list[int], columns: int, floor: int, start: int) -> int:
    """A cell that is about as far from one end of the floor as from the other."""
    if rings := _rings(cells, columns, floor, start):
        rings = _rings(cells, columns, floor, rings[-1][0])
    return rings[(len(rings) - 1) // 2][0] if rings else start


def _middle(cells: list[int], columns: int) -> int:
    return len(cells) // columns // 2 * columns + columns // 2


def _rings(cells: list[int], columns: int, floor: int, start: int) -> Rings:
    rings, seen = [[start]], {start}
    while rings[-1] and len(seen) < _MOST_WALKED:
        ring = []
        for cell in rings[-1]:
            left = cell - 1 if cell % columns else cell
            right = cell + 1 if (cell + 1) % columns else cell
            for near in cell - columns, left, right, cell + columns:
                if 0 <= near < len(cells) and near not in seen and cells[near] == floor:
                    seen.add(near)
                    ring.append(near)
        rings.append(ring)
    return [ring for ring in rings[1:] if ring]


def _farthest(rng: Rng, rings: Rings) -> list[int]:
    return [rng.choice(ring) for ring in rings[-rng.choice((1, 1, 2, 3)) :]]


def _tied(rng: Rng, rings: Rings) -> list[int]:
    """Two or more cells at one distance, and some beyond them, so that the choice matters."""
    forks = [distance for distance, ring in enumerate(rings) if len(ring) > 1] or [0]
    widest = max(forks, key=lambda distance: len(rings[distance]))
    distance = rng.choice((widest, widest, forks[-1], rng.choice(forks), rng.choice(forks)))
    ring = sorted(rings[distance])
    some = rng.shuffled(ring)[: rng.between(2, max(2, len(ring)))]
    ends = [ring[0], ring[-1]], ring[-2:], ring[rng.below(len(ring)) :][:2]
    places = rng.choice((ring, ring, ring, some, some[:2], some[:3], *ends))
    beyond = rings[distance + 1 : distance + 2 if rng.chance(0.3) else None]
    further = [rng.choice(rng.choice(beyond)) for _ in range(rng.between(1, 3) if beyond else 0)]
    return [*places, *further]


def _beyond(rng: Rng, rings: Rings) -> list[int]:
    depth = rng.between(1, rng.choice((12, 12, len(rings))))
    return [cell for ring in rings[-depth:] for cell in ring]


_BY_DISTANCE: tuple[Callable[[Rng, Rings], list[int]], ...] = (
    _farthest,
    _farthest,
    _tied,
    _tied,
    _tied,
    _tied,
    _tied,
    _beyond,
    _beyond,
)
