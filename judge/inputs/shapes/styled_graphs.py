"""A whole graph in one style: its tree, its further edges, and how they are listed."""

from math import isqrt

from judge.api import Rng
from judge.inputs.shapes import graphs
from judge.inputs.shapes.graphs import EXTRAS, TREES, Edge, GraphKind
from judge.inputs.shapes.sequences import rising
from judge.inputs.shapes.styles import Style

#: A graph on more vertices than this for each edge is mostly vertices that no edge touches.
_MOST_VERTICES_AN_EDGE = 4


def styled_edges(
    style: Style, rng: Rng, vertices: int, count: int, kind: GraphKind, leads_up: bool
) -> list[Edge]:
    """What the style leaves open is chosen at random."""
    if not count:
        return []
    used = _MOST_VERTICES_AN_EDGE * (count + 1)
    if style.crowded and not (kind.connected or kind.is_forest):
        used = max(count // 2 + 1, isqrt(2 * count) + 2)
    if vertices > used:
        names = rising(rng, used, 0, vertices - 1)
        return [
            (names[u], names[v]) for u, v in styled_edges(style, rng, used, count, kind, leads_up)
        ]
    may_part = vertices > 1 and not (kind.connected or style.tree) and rng.chance(0.3)
    if may_part and (parted := _in_two_parts(style, rng, vertices, count, kind, leads_up)):
        return parted
    shape = style.tree or rng.choice(("random", "random", *TREES))
    edges = graphs.tree_edges(rng, shape, vertices)
    if not (kind.connected or style.tree) and rng.chance(0.6):
        # Some parts are cut off.
        kept = rng.between(count if kind.is_forest else 0, len(edges))
        edges = sorted(rng.shuffled(edges)[:kept], key=lambda edge: edge[1])
    extras = style.extras or rng.choice(("random", "random", "random", *EXTRAS))
    if extras == "repeated" and kind.simple:
        extras = "near"
    if extras == "funnel" and not (kind.simple or kind.connected or kind.acyclic):
        edges, extras = [], "parallel"
    listing = style.listing or rng.choice(("plain", "backwards", "shuffled", "shuffled"))
    if listing == "backwards":
        edges = edges[:count][::-1]
    edges = graphs.filled(rng, edges, vertices, count, kind, extras)
    if listing == "shuffled" and kind.rooted and leads_up:
        edges = rng.shuffled(edges)
    elif listing == "shuffled":
        keeps_ends = kind.rooted or style.tree == "path" or rng.chance(0.3)
        edges = rng.shuffled(graphs.renumbered(rng, edges, vertices, keeps_ends))
        if not (kind.directed or kind.rooted) and (shape != "path" or kind.is_forest):
            edges = graphs.flipped(rng, edges)
    return [(u, v) if u < v else (v, u) for u, v in edges] if leads_up else edges


def _in_two_parts(
    style: Style, rng: Rng, vertices: int, count: int, kind: GraphKind, leads_up: bool
) -> list[Edge]:
    """Two graphs side by side, each with a shape of its own. Empty if they lack room."""
    cut = rng.between(1, vertices - 1)
    first, second = (
        count if most is None else most for most in map(kind.most_edges, (cut, vertices - cut))
    )
    if first + second < count:
        return []
    share = rng.between(max(0, count - second), min(first, count))
    beyond = styled_edges(style, rng, vertices - cut, count - share, kind, leads_up)
    return styled_edges(style, rng, cut, share, kind, leads_up) + [
        (cut + u, cut + v) for u, v in beyond
    ]
