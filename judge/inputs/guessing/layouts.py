"""The search for the simplest layouts that read every sample."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import count as numbers
from math import inf
from typing import NamedTuple

from judge.inputs.guessing.outline import (
    ONE_LESS,
    PLAIN,
    Amount,
    Closing,
    Cursor,
    Part,
    Run,
    Runs,
    Tokens,
    Variable,
    constant,
    counts_of,
    parts_in,
    read_part,
    shared_variables,
)
from judge.inputs.guessing.rows import Shape, has_edges, rows_of, shapes_of

#: How many layouts go on from each place, and how many parts each may have, by depth of blocks.
_KEPT = 3
_MOST_PARTS = (10, 6, 3)
_PART, _BLOCK = 3, 4
#: Each round of the search looks at about this many lines, and a try counts as so many more.
_MOST_WORK, _WORK_OF_A_TRY = 60_000, 20
#: A beginning may cost this much more than a whole layout: a later count can make it cheaper.
_SLACK = 2
_CLOSING_WORDS = ("end", "stop", "quit", "exit", "eoi", "endofinput")


class Outline(NamedTuple):
    """Parts that read the samples up to `places`, and what each of them took."""

    parts: tuple[Part, ...]
    places: tuple[Cursor, ...]
    runs: Runs
    #: All the shapes that fit each part, and the likeliest.
    options: dict[Part, list[Shape]]
    shapes: dict[Part, Shape]
    cost: float = 0


def layouts_of(samples: Sequence[Sequence[Tokens]]) -> list[Outline]:
    """The layouts that read all the samples to their ends, the likeliest first."""
    start = Outline((), tuple(Cursor(lines, 0, {}) for lines in samples), {}, {}, {})
    whole: list[Outline] = []
    # Each round allows blocks one deeper, and looks only for what may beat the earlier ones.
    for deepest in range(len(_MOST_PARTS)):
        search = _Search(deepest, min((each.cost for each in whole), default=inf))
        found = filter(_is_whole, search.beginnings(start, 0))
        whole += (each for each in found if _depth(each.parts) == deepest)
    return sorted(whole, key=lambda layout: layout.cost)


def _depth(parts: Sequence[Part]) -> int:
    return max((1 + _depth(part.body) for part in parts if part.body), default=0)


def _is_whole(layout: Outline) -> bool:
    return all(place.is_over for place in layout.places)


class _Search:
    def __init__(self, deepest: int, best_cost: float) -> None:
        self._deepest, self._best_cost, self._work = deepest, best_cost, 0

    def beginnings(self, start: Outline, depth: int) -> Iterator[Outline]:
        """For each place that some parts lead to, the few likeliest ways there."""
        order = numbers()
        queue = [(0.0, next(order), start)]
        reached: dict[tuple[int, ...], int] = {}
        while queue:
            layout = heapq.heappop(queue)[-1]
            if layout.cost + _BLOCK * depth > self._best_cost + _SLACK:
                return
            ends = tuple(place.at for place in layout.places)
            reached[ends] = reached.get(ends, 0) + 1
            if reached[ends] > _KEPT:
                continue
            if layout is not start:
                yield layout
            length = len(layout.parts) - len(start.parts)
            is_closed = layout.parts and layout.parts[-1].count == Closing()
            if is_closed or length == _MOST_PARTS[depth] or (_is_whole(layout) and not depth):
                continue
            # A part costs this much at the least.
            if layout.cost + _BLOCK * depth + 1 > self._best_cost:
                continue
            for part in self._next_parts(layout, depth, length):
                if self._work > _MOST_WORK:
                    break
                if longer := self._with(layout, part):
                    heapq.heappush(queue, (longer.cost, next(order), longer))
                    if _is_whole(longer) and not depth:
                        self._best_cost = min(self._best_cost, longer.cost)

    def _next_parts(self, layout: Outline, depth: int, length: int) -> Iterator[Part]:
        yield Part()
        places = layout.places
        variables = shared_variables([place.scope for place in places])
        counts = [
            count
            for count in counts_of(variables)
            if all(0 <= count.value(p.scope) <= len(p.lines) - p.at for p in places)
            and any(count.value(place.scope) > (count.form is not PLAIN) for place in places)
        ]
        ends = [*_closings(places[0]), *([Closing()] if not depth else [])]
        lengths: list[Amount | Closing] = [*counts, *ends, *_constants(places)]
        yield from map(Part, lengths)
        repeats: list[Amount | Closing] = [count for count in counts if count.form is PLAIN]
        repeats += ends if not length else ()
        if repeats and depth < self._deepest and length <= 2 - depth:
            for inside in self.beginnings(layout, depth + 1):
                body = inside.parts[len(layout.parts) :]
                if len(body) > 1 or body[0].count is not None:
                    yield from (Part(count, body) for count in repeats)

    def _with(self, layout: Outline, part: Part) -> Outline | None:
        runs: Runs = {}
        places = []
        self._work += _WORK_OF_A_TRY
        for place in layout.places:
            if (after := read_part(part, place, runs)) is None:
                return None
            self._work += 1 + after.at - place.at
            places.append(after)
        options = dict(layout.options)
        for each in parts_in([part]):
            if not runs.get(each) or not any(run.lines for run in runs[each]):
                return None
            if not each.body:
                options[each] = shapes_of(each, runs[each])
                if not options[each]:
                    return None
        return _priced(Outline((*layout.parts, part), (*places,), layout.runs | runs, options, {}))


def _closings(place: Cursor) -> list[Closing]:
    """The lines ahead that look like the end of something."""
    found: dict[Tokens, None] = {}
    for line in place.lines[place.at + 1 :]:
        if len(set(line)) == 1 and line[0] in ("0", "-1", "0.0", "0.00"):
            found[line] = None
    last = place.lines[-1]
    if len(set(last)) == 1 and place.at + 1 < len(place.lines):
        is_sign = len(last[0]) <= 3 and len(set(last[0])) == 1 and not last[0].isalnum()
        if is_sign or last[0].lower() in _CLOSING_WORDS or last[0] in ("-999", "999"):
            found[last] = None
    return [Closing(line) for line in list(found)[-3:]]


def _constants(places: Sequence[Cursor]) -> list[Amount]:
    """The number of lines ahead that are alike, if each sample has so many."""
    lengths = []
    for lines, at, _ in places:
        unlike = (n for n in range(at, len(lines)) if len(lines[n]) != len(lines[at]))
        lengths.append(next(unlike, len(lines)) - at)
    return [constant(min(lengths), 5.5)] if min(lengths) >= 3 else []


def _priced(layout: Outline) -> Outline | None:
    """The layout with the likeliest shape for each part, and its cost."""
    parts = list(parts_in(layout.parts))
    # Whatever counts something is a single value, so the later parts get their shapes first.
    counting: set[Variable] = set()
    for part in parts:
        counting.update(part.count.variables if isinstance(part.count, Amount) else ())
    singles = dict.fromkeys(parts, 0)
    for variable in counting:
        assert variable.part is not None
        singles[variable.part] = max(singles[variable.part], variable.column + 1)
    prices, shapes = _Prices(layout.runs), dict[Part, Shape]()
    cost = 0.0
    # A 1 that leads every sample and counts nothing is more often the number of tests.
    if len(parts) > 1 and all(place.lines[0] == ("1",) for place in layout.places):
        cost += 3 * (Variable(parts[0], 0) not in counting)
    for part in parts:
        cost += _BLOCK if part.body else _PART
        cost += prices.of_repetition(part)
        if part.body:
            continue
        fitting = [
            shape
            for shape in layout.options[part]
            if shape.singles - bool(shape.letters) >= singles[part]
            and all(_is_single(v, part, shapes) for c in shape.counts for v in c.variables)
        ]
        if not fitting:
            return None
        shapes[part] = min(fitting, key=lambda shape: prices.of_shape(part, shape))
        cost += prices.of_shape(part, shapes[part])
        prices.use(*shapes[part].counts)
    return layout._replace(shapes=shapes, cost=cost)


def _is_single(variable: Variable, reading: Part, shapes: dict[Part, Shape]) -> bool:
    if variable.part is None or variable.part is reading:
        return True
    shape = shapes[variable.part]
    return variable.column < shape.singles - bool(shape.letters)


class _Prices:
    """The costs of counts. A number that would otherwise count nothing is the likeliest."""

    def __init__(self, runs: Runs) -> None:
        self._runs = runs
        self._used: set[Variable] = set()

    def use(self, *counts: Amount) -> None:
        self._used.update(variable for count in counts for variable in count.variables)

    def of_shape(self, part: Part, shape: Shape) -> float:
        return shape.cost + sum(self._of_count(part, count) for count in shape.counts)

    def of_repetition(self, part: Part) -> float:
        if part.count is None:
            return 0
        runs = self._runs[part]
        if isinstance(part.count, Closing):
            is_short = sum(len(run.lines) for run in runs) < 2
            return (1.5 if part.count.closing else 6) + 2 * is_short
        cost = self._of_count(part, part.count) + self._for_vertices(part, part.count, runs)
        # A count that is always 1 shows no repetition, and more often counts tests.
        cost += 3 * (not part.body and max(len(run.lines) for run in runs) < 2)
        self.use(part.count)
        return cost

    def _of_count(self, part: Part, count: Amount) -> float:
        cost = count.form.cost
        for variable in count.variables:
            if variable.part is None or variable.part is part:
                continue
            runs = self._runs[variable.part]
            values = {run.scope.get(variable, 0) for run in runs}
            is_alone = all(len(run.lines[0]) == 1 for run in runs)
            if not is_alone:
                # So small a number fits by chance.
                cost += {0: 4, 1: 4, 2: 1}.get(max(values), 0)
            if variable not in self._used:
                cost -= (3 if is_alone else 1.5) + (len(values) > 1)
                cost += 0.2 * variable.column / (1 + len(self._used))
        return cost

    def _for_vertices(self, part: Part, count: Amount, runs: Sequence[Run]) -> float:
        """In `N M` before edges, N counts the vertices, unless they make a tree."""
        if part.body or len(count.variables) != 1 or count.variables[0].column:
            return 0
        rows = rows_of(part, runs[0]._replace(lines=runs[0].lines[:20]))
        if not rows or len(rows[0].tokens) > 4 or not has_edges(rows, count.variables[0]):
            return 0
        return {PLAIN: 0.5, ONE_LESS: -1.5}.get(count.form, 0)
