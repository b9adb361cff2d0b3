"""The kinds of input that between them break most programs. Each becomes a family."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Flag, auto

from judge.inputs.space import Scale

#: About how many values an input of each scale may hold, if its limits allow so few.
MOST_VALUES = {
    Scale.SMALLEST: 100,
    Scale.TINY: 100,
    Scale.SMALL: 600,
    Scale.MEDIUM: 5000,
    Scale.LARGEST: 2_100_000,
}
_MOST_LOPSIDED = 4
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


@dataclass(frozen=True)
class Style:
    """A kind of input. What is None is chosen anew for each input."""

    name: str
    scale: Scale
    #: For lists and words, of `sequences.RUNS`. They take these in turn, and the last goes on.
    runs: tuple[str, ...] | None = None
    #: For single numbers that are no size, of `numbers.PICKS`.
    pick: str | None = None
    #: For a start and an end on one line: "any", "wide", "narrow", "nested" or "sliding".
    spans: str | None = None
    #: Of `graphs.TREES` and `graphs.EXTRAS`.
    tree: str | None = None
    extras: str | None = None
    #: How edges are numbered and listed: "plain", "backwards" or "shuffled".
    listing: str | None = None
    #: Of `grids.PLANS`, or "slope" or "snake". With "run", a grid is filled like a list.
    grid: str | None = None
    #: Which of `grids.floors_and_walls`.
    materials: int | None = None
    #: Which size, by its place among them, is as small as can be once the others are chosen.
    shortest: int | None = None
    #: The number of tests in the file is chosen before the sizes of each, and not after.
    many_tests: bool = False


def _largest(name: str, runs: str, pick: str, spans: str = "wide", tree: str = "random") -> Style:
    extras = "random" if tree == "random" else "repeated"
    listing = "shuffled" if tree == "random" else "plain"
    return Style(
        f"largest-{name}",
        Scale.LARGEST,
        (*runs.split(),),
        pick,
        spans,
        tree,
        extras,
        listing,
        "run",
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
)
_OF_WORDS = (
    _largest("palindrome", "palindrome", "any"),
    _largest("nested", "nested", "any"),
    _largest("balanced", "balanced", "any"),
)
_OF_GRAPHS = (
    replace(_largest("hidden-path", "high", "high", tree="path"), listing="shuffled"),
    replace(_largest("ladder", "small", "any", "any", "path"), extras="near"),
    replace(_largest("hubs", "random", "any", "any", "star"), extras="hubs", listing="shuffled"),
    replace(_largest("clique", "random", "any", "any", "path"), extras="clique"),
)


def styles(holds: Holds, sizes: int, materials: int = 2) -> list[Style]:
    """The styles for an input with so many sizes, and in a grid so many floors and walls."""
    small = [
        Style("smallest", Scale.SMALLEST),
        Style("smallest-lowest", Scale.SMALLEST, ("lowest",), "lowest", grid="run"),
        Style("smallest-highest", Scale.SMALLEST, ("highest",), "highest", grid="run"),
        Style("tiny", Scale.TINY),
        Style("small", Scale.SMALL),
        Style("medium", Scale.MEDIUM),
    ]
    large = [*_OF_ANYTHING, Style("largest", Scale.LARGEST)]
    if not holds & ~Holds.TESTS:
        large += _OF_NUMBERS
    if Holds.GRID in holds:
        large += _of_grids(materials)
    if Holds.GRAPH in holds:
        large += _OF_GRAPHS
    if Holds.WORD in holds:
        large += _OF_WORDS
    if holds & (Holds.LIST | Holds.WORD | Holds.GRAPH):
        large += _OF_LISTS
    if Holds.TESTS in holds:
        large.append(replace(_RANDOM, name="many-tests", grid=None, many_tests=True))
        large.append(Style("many-tests-mixed", Scale.LARGEST, many_tests=True))
    for size in range(min(sizes, _MOST_LOPSIDED) if sizes > 1 else 0):
        large.append(replace(_RANDOM, name=f"lopsided-{size + 1}", grid=None, shortest=size))
    return small + large


def loosened(style: Style, failures: int) -> Style:
    """A style for the next try: soon with all its choices left open, and later at another scale."""
    if failures < 2:
        return style
    scale = style.scale
    if scale is not Scale.LARGEST:
        scale = Scale(min(scale + failures // _TRIES_A_SCALE, Scale.MEDIUM))
    return Style(style.name, scale, shortest=style.shortest, many_tests=style.many_tests)


def _of_grids(materials: int) -> Iterator[Style]:
    for grid in "slope", "snake":
        yield replace(_RANDOM, name=f"largest-{grid}", grid=grid)
    for grid, most in ("open", 3), ("corridor", 4), ("sparse", 2), ("maze", 2), ("chequered", 1):
        for turn in range(min(materials, most)):
            yield replace(_RANDOM, name=f"largest-{grid}-{turn + 1}", grid=grid, materials=turn)
