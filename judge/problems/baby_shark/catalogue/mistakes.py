"""The catalogue of mistakes that people make in Baby Shark."""

from contextlib import suppress
from pathlib import Path

from judge.api import Mistake
from judge.problems.baby_shark.bitboard import Sea, cell_of, each
from judge.problems.baby_shark.board import Board
from judge.problems.baby_shark.catalogue import bounds, growth, hunting, moving, orders, start, ties
from judge.problems.baby_shark.catalogue.variation import Variation
from judge.problems.baby_shark.shark import NoAnswer
from judge.problems.baby_shark.solver import Meal

_VARIATIONS = {
    variation.name: variation
    for topic in (start, moving, hunting, orders, ties, growth, bounds)
    for variation in topic.VARIATIONS
}


def mistaken_meals(board: Board, name: str) -> list[Meal]:
    """The meals of the shark with this mistake, up to where it crashes or plainly repeats."""
    shark = _VARIATIONS[name].shark(Sea.of(board))
    meals = []
    with suppress(NoAnswer):
        for meal, distance, tied in shark.trips():
            meals.append(Meal(cell_of(meal), distance, shark.size, tuple(map(cell_of, each(tied)))))
    return meals


def members() -> list[Variation]:
    """Each member of each finite family of mistakes, such as a tie rule with one search order."""
    return [variation for variation in _VARIATIONS.values() if variation.family]


def _examples() -> dict[str, str]:
    """Each line of the file holds a mistake's name and then the rows of its grid."""
    lines = Path(__file__).with_name("examples.txt").read_text(encoding="ascii").splitlines()
    return {
        name: f"{len(rows)}\n" + "".join(" ".join(row) + "\n" for row in rows)
        for name, *rows in map(str.split, lines)
    }


_EXAMPLES = _examples()

#: Those that have an example. Other members of their families are only fitted.
MISTAKES = tuple(
    Mistake(name, _VARIATIONS[name].explanation, _VARIATIONS[name].solve, example)
    for name, example in _EXAMPLES.items()
)
