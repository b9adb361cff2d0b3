"""The kinds of input that between them break most programs. Each becomes a family."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Flag, auto
from itertools import product

from judge.inputs.shapes.grids import SCENES
from judge.inputs.space import Scale

#: About how many values an input of each scale may hold, if its limits allow so few.
MOST_VALUES = {
    Scale.SMALLEST: 100,
    Scale.TINY: 100,
    Scale.SMALL: 600,
    Scale.MEDIUM: 5000,
    Scale.LARGEST: 2_100_000,
}
_MOST_LOPSIDED, _MOST_CORNERED = 4, 4
_TRIES_A_SCALE = 40


class Holds(Flag):
    """What an input holds, besides single numbers."""

    NOTHING_MORE = 0
    LIST = auto()
    WORD = auto()
    GRID = auto()
    GRAPH = auto()
    #: Several tests in one file.
    TESTS = auto()
    #: Many lists or words, each with a length of its own.
    LENGTHS = auto()
    #: Two numbers with one range on each of many lines.
    POINTS = auto()
    #: A square grid that may be a table of edges.
    MATRIX = auto()


@dataclass(frozen=True)
class Style:
    """A kind of input. What is None is chosen anew for each input."""

    name: str
    scale: Scale
    #: For lists and words, of `sequences.RUNS`. They take these in turn, and the last goes on.
    runs: tuple[str, ...] | None = None
    #: For single numbers that are no size, of `numbers.PICKS`. They take these in turn, and again.
    picks: tuple[str, ...] | None = None
    #: For a start and an end on one line: "any", "wide", "narrow" and so on.
    spans: str | None = None
    #: Of `graphs.TREES` and `graphs.EXTRAS`.
    tree: str | None = None
    extras: str | None = None
    #: How edges are numbered and listed: "plain", "backwards" or "shuffled".
    listing: str | None = None
    #: Of `grids.PLANS` or `SCENES`, or "slope" or "snake". With "run" it is filled like a list.
    grid: str | None = None
    #: Which of `grids.floors_and_walls`.
    materials: int | None = None
    #: Which size, by its place among them, is as small as can be once the others are chosen.
    shortest: int | None = None
    #: Which size is half as large as it could be.
    halved: int | None = None
    #: The edges of a graph keep to so few vertices that half of them join all of those.
    crowded: bool = False
    #: The number of tests in the file is chosen before the sizes of each, and not after.
    many_tests: bool = False


def _largest(name: str, runs: str, picks: str, spans: str = "wide", tree: str = "random") -> Style:
    return Style(
        f"largest-{name}",
        Scale.LARGEST,
        (*runs.split(),),
        (*picks.split(),),
        spans,
        tree,
        extras="random" if tree == "random" else "repeated",
        listing="shuffled" if tree == "random" else "plain",
        grid="run",
    )


_RANDOM = _largest("random", "random", "any", "any")
_OF_ANYTHING = (
    _largest("highest", "highest", "highest", tree="path"),
    _RANDOM,
    _largest("lowest", "lowest", "highest", tree="star"),
    _largest("high", "high", "high"),
)
_OF_NUMBERS = (
    _largest("prime", "random", "prime"),
    _largest("square", "random", "square"),
    _largest("middle", "random", "middle"),
)
_OF_LISTS = (
    _largest("rising", "rising", "middle", "nested", "caterpillar"),
    replace(_largest("falling", "falling", "middle", "sliding", "path"), listing="backwards"),
    _largest("highest-few-asked", "highest", "lowest", "narrow", "binary"),
    _largest("equal", "equal", "middle", "any", "broom"),
    _largest("low-then-high", "low high", "any", tree="deep"),
    _largest("high-then-low", "high low", "small"),
    _largest("small-values", "small", "small", "any"),
    _largest("extremes", "extremes", "any", "any", "spider"),
    _largest("alternating", "alternating", "middle", "narrow"),
    _largest("mountain", "mountain", "highest", "any"),
    _largest("last-differs", "last-differs", "lowest"),
    _largest("primes", "primes", "prime", "any"),
    _largest("zeros", "zero", "small", "zero"),
)
_OF_POINTS = (
    _largest("curve", "even parabola", "any"),
    _largest("straight", "even", "any"),
    _largest("nearly-straight", "outlier lower-outlier", "any"),
)
_OF_MATRICES = tuple(
    replace(_RANDOM, name=f"largest-band-{turn + 1}", grid="band", materials=turn)
    for turn in range(2)
)
_OF_WORDS = (
    _largest("palindrome", "palindrome", "any"),
    _largest("nested", "nested", "any"),
    _largest("balanced", "balanced", "any"),
)
#: A start and a goal are the first vertex and the last.
_ACROSS = "lowest highest"
_CHAIN = replace(_largest("chain", "rising", _ACROSS, "any", "path"), extras="random", crowded=True)
_OF_GRAPHS = (
    replace(_largest("hidden-path", "high", _ACROSS, tree="path"), listing="shuffled"),
    replace(_largest("ladder", "small", _ACROSS, "any", "path"), extras="near"),
    replace(_largest("hubs", "random", "any", "any", "star"), extras="hubs", listing="shuffled"),
    replace(_largest("clique", "random", _ACROSS, "any", "path"), extras="clique"),
    replace(_largest("funnel", "falling", _ACROSS, "any", "star"), extras="funnel"),
    _CHAIN,
    replace(_CHAIN, name="largest-chain-backwards", listing="backwards"),
)


def styles(holds: Holds, sizes: int, materials: int = 2, numbers: int = 0) -> list[Style]:
    """The styles for an input with so many sizes and other single numbers.

    `materials` is how many pairs of a floor and a wall a grid has.
    """
    small = [
        Style("smallest", Scale.SMALLEST),
        Style("smallest-lowest", Scale.SMALLEST, ("lowest",), ("lowest",), grid="run"),
        Style("smallest-highest", Scale.SMALLEST, ("highest",), ("highest",), grid="run"),
        Style("tiny", Scale.TINY),
        Style("small", Scale.SMALL),
        Style("medium", Scale.MEDIUM),
    ]
    large = [*_OF_ANYTHING, Style("largest", Scale.LARGEST)]
    if not holds & ~Holds.TESTS:
        large += _OF_NUMBERS
    large += _corners(min(numbers, 2 if holds & ~Holds.TESTS else _MOST_CORNERED))
    if Holds.GRID in holds:
        large += _of_grids(materials)
    if Holds.MATRIX in holds:
        large += _OF_MATRICES
    if Holds.POINTS in holds:
        large += _OF_POINTS
    if Holds.GRAPH in holds:
        large += _OF_GRAPHS
    if Holds.WORD in holds:
        large += _OF_WORDS
        large += _of_searches(min(sizes, 2)) if sizes > 1 else ()
    if holds & (Holds.LIST | Holds.WORD | Holds.GRAPH):
        large += _OF_LISTS
    if Holds.TESTS in holds:
        large.append(replace(_RANDOM, name="many-tests", grid=None, many_tests=True))
        large.append(Style("many-tests-mixed", Scale.LARGEST, many_tests=True))
    for size in range(min(sizes, _MOST_LOPSIDED) if sizes > 1 or Holds.LENGTHS in holds else 0):
        large.append(replace(_RANDOM, name=f"lopsided-{size + 1}", grid=None, shortest=size))
    return small + large


def loosened(style: Style, failures: int) -> Style:
    """A style for the next try: soon with all its choices left open, and later at another scale."""
    if failures < 2:
        return style
    scale = style.scale
    if scale is not Scale.LARGEST:
        scale = Scale(min(scale + failures // _TRIES_A_SCALE, Scale.MEDIUM))
    return Style(
        style.name, scale, shortest=style.shortest, halved=style.halved, many_tests=style.many_tests
    )


def _corners(numbers: int) -> Iterator[Style]:
    """Some of the single numbers are at their lowest, and the others at their highest."""
    mixed = list(product(("lowest", "highest"), repeat=numbers))[1:-1]
    for turn, picks in enumerate(mixed, start=1):
        yield replace(_RANDOM, name=f"largest-corner-{turn}", picks=picks, grid=None)


def _of_searches(sizes: int) -> Iterator[Style]:
    """One word is half as long as another, and matches it everywhere, often, or all but."""
    for size in range(sizes):
        yield replace(_largest(f"matching-{size + 1}", "lowest", "middle"), halved=size)
        yield replace(_largest(f"overlapping-{size + 1}", "fibonacci", "middle"), halved=size)
        runs = "lowest last-differs" if size else "last-differs lowest"
        yield replace(_largest(f"nearly-matching-{size + 1}", runs, "middle"), halved=size)


def _of_grids(materials: int) -> Iterator[Style]:
    for grid in "slope", "snake":
        yield replace(_RANDOM, name=f"largest-{grid}", grid=grid)
    for grid, most in ("open", 3), ("corridor", 4), ("sparse", 2), ("maze", 2), ("chequered", 1):
        for turn in range(min(materials, most)):
            yield replace(_RANDOM, name=f"largest-{grid}-{turn + 1}", grid=grid, materials=turn)
    # With only a floor and a wall there is nothing to put on the floor.
    for grid in SCENES if materials > 2 else ():
        yield replace(_RANDOM, name=f"largest-{grid}", grid=grid)
