from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.inputs.description.connecting import fault_in_graph, stray_cell
from judge.inputs.description.model import Graph, Number

pytestmark = pytest.mark.quick


def reached(start, steps):
    seen = set(start)
    while more := {b for a, b in steps if a in seen} - seen:
        seen |= more
    return seen


def both_ways(edges):
    return edges + [(v, u) for u, v in edges]


def is_on_a_cycle(at, edges, directed):
    (u, v), others = edges[at], edges[:at] + edges[at + 1 :]
    return u in reached([v], others if directed else both_ways(others))


@settings(max_examples=300)
@given(
    st.integers(1, 5),
    st.sampled_from([-7, 0, 1, 10**9]),
    st.lists(st.tuples(st.integers(0, 59), st.integers(0, 59)), max_size=6),
)
def test_graphs_are_judged_as_by_their_definitions(size, first, ends):
    edges, last = [(first + u % size, first + v % size) for u, v in ends], first + size - 1
    for simple, connected, acyclic, directed in product([False, True], repeat=4):
        unique = {edge if directed else frozenset(edge) for edge in edges if edge[0] != edge[1]}
        is_wrong = (
            (simple and len(unique) < len(edges))
            or (connected and len(reached([first], both_ways(edges))) < size)
            or (acyclic and any(is_on_a_cycle(at, edges, directed) for at in range(len(edges))))
        )
        rule = Graph("U", "V", Number(first), Number(last), simple, connected, acyclic, directed)
        fault = fault_in_graph(rule, [u for u, _ in edges], [v for _, v in edges], first, last)
        assert bool(fault) == is_wrong, rule


@settings(max_examples=300)
@given(st.lists(st.text(".#", min_size=1, max_size=5), min_size=1, max_size=5))
def test_the_stray_cell_is_the_first_that_the_first_cell_does_not_reach(grid):
    cells = [(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell == "."]
    steps = [(a, b) for a, b in product(cells, cells) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    stray = set(cells) - reached(cells[:1], steps)
    assert stray_cell(grid, frozenset(".")) == min(stray, default=None)
