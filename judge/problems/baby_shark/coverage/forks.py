"""Ties in which the two fish lie in opposite directions from the shark's first step.

A search finds first the fish whose direction it tries first. So a fork and its mirror image show
every one of the 24 search orders the winner first in one tie, and the loser first in the other.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from judge.problems.baby_shark.bitboard import OPPOSITE, STEPS, around, beside
from judge.problems.baby_shark.board import MAX_N, Cell
from judge.problems.baby_shark.coverage.criterion import Criterion
from judge.problems.baby_shark.coverage.trace import Contest, Trace


class Fork(NamedTuple):
    """A tie in which only a step `way` leads to the winner, and only its opposite to the loser."""

    shape: str
    where: str
    fits: Callable[[Cell, Cell], bool]
    way: str

    @property
    def name(self) -> str:
        return f"fork-{self.shape}-won-going-{self.way}"

    def ties_in(self, trace: Trace) -> Iterator[Contest]:
        for tie in trace.detours:
            if self.fits(tie.winner, tie.loser):
                *_, only = by_first_step(tie.step.searched)
                if tie.step.meal & only[self.way] and tie.loser_bit & only[OPPOSITE[self.way]]:
                    yield tie


def by_first_step(searched: Sequence[int]) -> Iterator[dict[str, int]]:
    """For each ring after the start, the cells that just one first step leads to, by that step."""
    reached = [beside(searched[0], direction) for direction in STEPS]
    for ring in searched[1:]:
        reached = [cells & ring for cells in reached]
        once = shared = 0
        for cells in reached:
            shared |= once & cells
            once |= cells
        yield {direction: cells & ~shared for direction, cells in zip(STEPS, reached, strict=True)}
        reached = [around(cells) for cells in reached]


def _both_ways(shape: str, where: str, fits: Callable[[Cell, Cell], bool], way: str) -> list[Fork]:
    return [Fork(shape, where, fits, each) for each in (way, OPPOSITE[way])]


#: With `ROW_END_FORKS`, the four shapes that a comparison of rows and of columns can tell apart.
FORKS = (
    *_both_ways(
        "to-lower-right",
        "with the loser below and to the right",
        lambda w, o: w[0] < o[0] and w[1] < o[1],
        "left",
    ),
    *_both_ways("in-a-row", "in one row", lambda w, o: w[0] == o[0] and w[1] < o[1], "up"),
    *_both_ways("in-a-column", "in one column", lambda w, o: w[0] < o[0] and w[1] == o[1], "left"),
)
ROW_END_FORKS = _both_ways(
    "across-row-ends",
    "between the end of a row of 20 and the start of the next",
    lambda w, o: w[1] == MAX_N - 1 and o == (w[0] + 1, 0),
    "up",
)


def _criterion(fork: Fork) -> Criterion:
    return Criterion(
        fork.name,
        f"A tie {fork.where}, where only a step {fork.way} leads to the winner and only a step "
        f"{OPPOSITE[fork.way]} to the loser",
        lambda trace: any(map(trace.decides, fork.ties_in(trace))),
    )


CRITERIA = tuple(map(_criterion, (*ROW_END_FORKS, *FORKS)))
