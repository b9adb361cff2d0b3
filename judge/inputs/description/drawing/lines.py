"""Drawing a run of lines, a column at a time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress, pairwise
from math import floor
from typing import Any

from judge.inputs.description.drawing.edges import graph_columns
from judge.inputs.description.drawing.field_plan import FieldPlan
from judge.inputs.description.drawing.fields import draw_field
from judge.inputs.description.drawing.intervals import key_of
from judge.inputs.description.drawing.network import Conflict
from judge.inputs.description.drawing.plan import Plan
from judge.inputs.description.drawing.scope import Scope, resized
from judge.inputs.description.expressions import evaluate
from judge.inputs.description.model import Block, Count, Distinct, Line, Lines, Repetitions, Until
from judge.inputs.shapes.graphs import GraphKind
from judge.inputs.shapes.shaper import Shaper, Use
from judge.inputs.shapes.styles import Style

_REDRAWS = 40


def repetitions(scope: Scope, part: Lines | Block) -> int:
    """How many lines, or blocks, there are."""
    if isinstance(part.count, Until):
        return scope.box[key_of(Repetitions(part.key))][0]
    if (count := floor(evaluate(part.count, scope.known))) < 0:
        raise Conflict(None)
    return int(count)


def draw_lines(scope: Scope, plan: Plan, fields: Mapping[str, FieldPlan], part: Lines) -> None:
    count = repetitions(scope, part)
    if len(part.kinds) == 1:
        kinds = [0] * count
    elif part.key in scope.wanted:
        kinds = resized(scope.wanted[part.key], count, 0)
    else:
        kinds = scope.shaper.kinds(count, len(part.kinds))
    scope.put(part.key, kinds := _as_counted(scope, part, kinds))
    for number, line in enumerate(part.kinds):
        columns, lines = [fields[field.name] for field in line.fields], kinds.count(number)
        _draw_columns(scope, columns, lines)
        names = {column.name for column in columns}
        for constraint in plan.description.constraints:
            rule = constraint.rule
            if isinstance(rule, Distinct) and len(rule.names) > 1 and names >= set(rule.names):
                _redraw_repeated(scope, columns, rule.names)
    if isinstance(part.count, Until) and len(part.kinds) == 1:
        _drop_closing(scope, part.key, part.kinds[0], part.count.closing)


def is_closing(line: Line, values: Mapping[str, Any], closing: Sequence[str]) -> bool:
    """Whether a line with these values would be taken for the closing one."""
    tokens = [item if isinstance(item, str) else values[item.name] for item in line.items]
    found = [
        str(one) for token in tokens for one in (token if isinstance(token, list) else [token])
    ]
    return found == list(closing)


def _as_counted(scope: Scope, part: Lines, kinds: list[int]) -> list[int]:
    """The kinds of the lines, with as many of each as the constraints ask for."""
    keys = {kind: key_of(Count(part.key, kind)) for kind in range(len(part.kinds))}
    lacking = {
        kind: scope.settle(key, kinds.count(kind)) - kinds.count(kind)
        for kind, key in keys.items()
        if key in scope.box
    }
    if not any(lacking.values()):
        return kinds
    free = [kind for kind in keys if kind not in lacking]
    wanted = [kind for kind, count in lacking.items() for _ in range(count)]
    places = scope.rng.shuffled(range(len(kinds)))
    for place in sorted(places, key=lambda place: kinds[place] in free):
        if (kind := kinds[place]) in free and wanted:
            kinds[place] = wanted.pop()
        elif lacking.get(kind, 0) < 0 and (wanted or free):
            lacking[kind] += 1
            kinds[place] = wanted.pop() if wanted else scope.rng.choice(free)
    return kinds


def _draw_columns(scope: Scope, columns: list[FieldPlan], lines: int) -> None:
    given = dict(_edges(scope, columns, lines))
    for column in columns:
        draw_field(scope, column, lines, given.get(column.name))


def _edges(scope: Scope, columns: list[FieldPlan], lines: int) -> Iterator[tuple[str, list[int]]]:
    """The columns that are the ends of edges, by a rule or by the look of them."""
    for column in columns:
        if (graph := column.graph) and column.name == graph.tail:
            head = next(each for each in columns if each.name == graph.head)
            if leads_down := head.is_below(graph.tail) and not graph.rooted:
                graph = replace(graph, tail=graph.head, head=graph.tail)
            ends = graph_columns(scope, graph, lines, leads_down or column.is_below(graph.head))
            yield from zip((graph.tail, graph.head), ends, strict=True)
            return
    for tail, head in pairwise(columns):
        if not (tail.use is head.use is Use.INDEX):
            continue
        low, high = scope.box[tail.key]
        is_pair = scope.box[head.key] == (low, high)
        is_new = not (tail.name in scope.wanted or head.name in scope.wanted)
        if is_pair and is_new and scope.shaper.takes_pairs_for_edges():
            edges = scope.shaper.edges(high - low + 1, lines, GraphKind())
            yield tail.name, [low + one for one, _ in edges]
            yield head.name, [low + other for _, other in edges]
            return


def _redraw_repeated(scope: Scope, columns: list[FieldPlan], names: Sequence[str]) -> None:
    """Lines that repeat an earlier one in these fields give way to random ones."""
    first: dict[tuple[Any, ...], int] = {}
    rows = list(zip(*(scope.values[name] for name in names), strict=True))
    for place, row in enumerate(rows):
        first.setdefault(row, place)
    repeated = [place for place, row in enumerate(rows) if first[row] != place]
    style = Style("", scope.shaper.style.scale, ("random",), ("any",), "any", tree="random")
    for _ in range(_REDRAWS):
        if not repeated:
            return
        other = scope.beside(Shaper(style, scope.rng), [column.name for column in columns])
        # With few left to find, it takes many draws for each.
        count = min(len(rows), 20 * len(repeated)) + len(rows) // 4 + 10
        for column in columns:
            draw_field(other, column, count, None)
        for at, row in enumerate(zip(*(other.values[name] for name in names), strict=True)):
            if repeated and row not in first:
                first[row] = place = repeated.pop()
                for column in columns:
                    scope.values[column.name][place] = other.values[column.name][at]


def _drop_closing(scope: Scope, key: str, line: Line, closing: Sequence[str]) -> None:
    if not closing:
        return
    names = [field.name for field in line.fields]
    rows = zip(*(scope.values[name] for name in names), strict=True)
    kept = [
        str(row[0]) != closing[0]
        or not is_closing(line, dict(zip(names, row, strict=True)), closing)
        for row in rows
    ]
    for name in key, *names:
        scope.put(name, list(compress(scope.values[name], kept)))
