"""Every shape keeps to its range, and is what its name says."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.api import Rng
from judge.inputs.shapes.graphs import GraphKind
from judge.inputs.shapes.numbers import PICKS
from judge.inputs.shapes.sequences import RUNS, made_distinct, with_sum
from judge.inputs.shapes.shaper import Shaper
from judge.inputs.shapes.styles import Holds, styles

pytestmark = pytest.mark.quick

STYLES = styles(~Holds.NOTHING_MORE, sizes=2, materials=4, numbers=2)
rngs = st.integers(0, 999).map(str).map(Rng)
ends = st.integers(-9, 9) | st.integers(-(10**30), 10**30)
ranges = st.tuples(ends, ends).map(sorted)
shapers = st.builds(Shaper, st.sampled_from(STYLES), rngs)


def is_within(values, low, high):
    return all(low <= value <= high for value in values)


def test_each_style_has_a_name_of_its_own():
    assert len({style.name for style in STYLES}) == len(STYLES)


@settings(max_examples=60)
@given(rngs, ranges, st.integers(1, 30))
def test_numbers_and_runs_keep_to_their_range(rng, ends, count):
    assert is_within([pick(rng, *ends) for pick in PICKS.values()], *ends)
    for name, run in RUNS.items():
        values = run(rng, count, *ends)
        assert len(values) == count, name
        assert is_within(values, *ends), name


@given(shapers, ranges, st.integers(0, 9), st.integers(0, 9))
def test_a_shaper_keeps_to_ranges_and_counts(shaper, ends, rows, columns):
    for values in shaper.grid(rows, columns, *ends), shaper.sequence(rows * columns, *ends):
        assert len(values) == rows * columns
        assert is_within([*values, shaper.number(*ends)], *ends)
    count = min(rows, ends[1] - ends[0] + 1)
    distinct = shaper.distinct(count, *ends)
    assert len(set(distinct)) == count
    assert is_within(distinct, *ends)


@given(shapers, st.integers(2, 12), st.integers(0, 20))
def test_a_simple_connected_graph_is_one(shaper, vertices, extra):
    kind = GraphKind(simple=True, connected=True)
    count = min(vertices - 1 + extra, kind.most_edges(vertices))
    edges = shaper.edges(vertices, count, kind)
    reached = {0}
    for _ in range(vertices):
        reached.update(*(edge for edge in edges if reached & set(edge)))
    assert reached == set(range(vertices))
    assert len({frozenset(edge) for edge in edges if edge[0] != edge[1]}) == len(edges) == count


def test_a_graph_often_has_a_cycle_that_the_first_vertex_does_not_reach():
    (style,) = (each for each in STYLES if each.name == "small")
    apart = 0
    for seed in range(100):
        edges = Shaper(style, Rng(str(seed))).edges(8, 8, GraphKind(simple=True))
        reached = {0}
        for _ in edges:
            reached.update(*(edge for edge in edges if reached & set(edge)))
        others = [edge for edge in edges if not reached & set(edge)]
        apart += len(others) >= len(set().union(*others)) > 0
    assert apart >= 10


@pytest.mark.parametrize(
    ("high", "prime"), [(2, 2), (561, 557), (10**9, 999_999_937), (2**61, 2**61 - 1)]
)
def test_the_highest_prime_is_found(high, prime):
    assert PICKS["prime"](Rng("0"), 1, high) == prime


@given(rngs, st.integers(1, 10), st.sampled_from(["balanced", "nested"]))
def test_brackets_are_balanced(rng, pairs, run):
    text = "".join("()[]"[at] for at in RUNS[run](rng, 2 * pairs, 0, 3))
    for _ in range(pairs):
        text = text.replace("()", "").replace("[]", "")
    assert text == ""


@given(st.lists(st.integers(1, 12), max_size=12))
def test_values_are_made_distinct_in_the_same_order(values):
    distinct = made_distinct(values, 1, 12)
    assert len(set(distinct)) == len(values)
    assert is_within(distinct, 1, 12)
    assert [v for _, v in sorted(zip(distinct, values, strict=True))] == sorted(values)


@given(st.lists(st.integers(1, 9), min_size=1), st.data())
def test_values_are_brought_to_any_sum_within_reach(values, data):
    total = data.draw(st.integers(len(values), 9 * len(values)))
    moved = with_sum(values, [1] * len(values), [9] * len(values), total)
    assert sum(moved) == total
    assert is_within(moved, 1, 9)


@given(rngs, st.sampled_from([1, 7, 2**24 + 1, 10**30]), st.integers(0, 40))
def test_many_numbers_are_drawn_and_shuffled_at_once(rng, bound, count):
    values = rng.many_below(bound, count)
    assert len(values) == count
    assert is_within(values, 0, bound - 1)
    assert sorted(rng.shuffled(values)) == sorted(values)
