"""The edges of a graph: new ones, or the valid ones that are nearest to some that are wanted."""

from judge.api import Rng
from judge.inputs.description.connecting import has_cycle
from judge.inputs.description.drawing.field_plan import names_in
from judge.inputs.description.drawing.network import Conflict
from judge.inputs.description.drawing.scope import Scope
from judge.inputs.description.expressions import evaluate
from judge.inputs.description.model import Graph
from judge.inputs.shapes import graphs
from judge.inputs.shapes.graphs import Edge, GraphKind
from judge.inputs.shapes.numbers import clamp


def graph_columns(
    scope: Scope, graph: Graph, count: int, leads_up: bool
) -> tuple[list[int], list[int]]:
    """The tails and the heads. With `leads_up`, no tail is higher than its head."""
    if not scope.knows(names_in((graph.first, graph.last))):
        raise Conflict(None)
    first, last = (int(evaluate(end, scope.known)) for end in (graph.first, graph.last))
    vertices, directed = last - first + 1, graph.directed and not graph.rooted
    acyclic = graph.acyclic or graph.rooted or (directed and leads_up and graph.simple)
    kind = GraphKind(graph.simple, graph.connected, acyclic, directed, graph.rooted)
    most = kind.most_edges(max(vertices, 0))
    if (most is not None and count > most) or (kind.connected and count < vertices - 1):
        raise Conflict(None)
    if graph.tail in scope.wanted and graph.head in scope.wanted:
        ends = (
            [clamp(v - first, 0, vertices - 1) for v in scope.wanted[name]]
            for name in (graph.tail, graph.head)
        )
        edges = _mended(scope.rng, list(zip(*ends, strict=False)), vertices, count, kind)
    else:
        edges = scope.shaper.edges(vertices, count, kind, leads_up)
    return _columns(edges, first)


def _columns(edges: list[Edge], first: int) -> tuple[list[int], list[int]]:
    return [first + tail for tail, _ in edges], [first + head for _, head in edges]


def _mended(rng: Rng, edges: list[Edge], vertices: int, count: int, kind: GraphKind) -> list[Edge]:
    edges = list(graphs.allowed(edges, [], kind))
    if kind.acyclic and kind.directed and has_cycle(*_columns(edges, 0)):
        edges = list(graphs.allowed(((min(e), max(e)) for e in edges if e[0] != e[1]), [], kind))
    if kind.connected or kind.is_forest:
        edges = _spanning(edges, vertices, count, kind)
    edges = graphs.filled(rng, edges, vertices, count, kind)
    return _away_from_root(edges, vertices) if kind.rooted else edges


def _spanning(edges: list[Edge], vertices: int, count: int, kind: GraphKind) -> list[Edge]:
    """With the parts joined, and without the edges that there is then no room for."""
    leaders = list(range(vertices))

    def joins(edge: Edge) -> bool:
        roots = []
        for vertex in edge:
            while leaders[vertex] != vertex:
                leaders[vertex] = vertex = leaders[leaders[vertex]]
            roots.append(vertex)
        leaders[roots[1]] = roots[0]
        return roots[0] != roots[1]

    spare, kept = 0 if kind.is_forest else count - (vertices - 1), []
    for edge in edges:
        if joins(edge) or (spare := spare - 1) >= 0:
            kept.append(edge)
    return kept + list(filter(joins, ((vertex - 1, vertex) for vertex in range(1, vertices))))


def _away_from_root(edges: list[Edge], vertices: int) -> list[Edge]:
    neighbours: list[list[int]] = [[] for _ in range(vertices)]
    for one, other in edges:
        neighbours[one].append(other)
        neighbours[other].append(one)
    parents, order = {0: 0}, [0]
    for vertex in order:
        for child in neighbours[vertex]:
            if child not in parents:
                parents[child] = vertex
                order.append(child)
    return [(one, other) if parents.get(other) == one else (other, one) for one, other in edges]
