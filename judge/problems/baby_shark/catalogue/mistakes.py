"""The catalogue of mistakes that people make in Baby Shark, and the shark that each name means."""

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from judge.api import Mistake
from judge.problems.baby_shark.bitboard import Sea, cell_of, each
from judge.problems.baby_shark.board import Board
from judge.problems.baby_shark.catalogue import bounds, growth, hunting, moving, orders, start, ties
from judge.problems.baby_shark.catalogue.limits import capped_time, setting_named
from judge.problems.baby_shark.catalogue.variation import AND, Variation, together
from judge.problems.baby_shark.shark import NoAnswer
from judge.problems.baby_shark.solver import Meal

#: All but those whose parameter can be any number.
VARIATIONS: dict[str, Variation] = {
    variation.name: variation
    for topic in (start, moving, hunting, orders, ties, growth, bounds)
    for variation in topic.VARIATIONS
}


def members() -> list[Variation]:
    """Each member of each finite family of mistakes, such as a tie rule with one search order."""
    return [variation for variation in VARIATIONS.values() if variation.family]


@lru_cache(maxsize=1024)
def variation_named(name: str) -> Variation:
    """A listed mistake, a limit with its value, or two of those. Raises `KeyError`."""
    if name in VARIATIONS:
        return VARIATIONS[name]
    if AND in name:
        one, _, other = name.partition(AND)
        return together(variation_named(one), variation_named(other))
    if setting := setting_named(name):
        return setting.variation()
    if key := ties.packed_key_named(name):
        return key.variation()
    if match := re.fullmatch(r"time-capped-at-(\d+)", name):
        return capped_time(int(match[1]))
    if stop := orders.late_stop_named(name):
        return orders.stops_after(*stop)
    raise KeyError(name)


def mistaken_meals(board: Board, name: str) -> list[Meal]:
    """The meals of the shark with this mistake, up to where it crashes or plainly repeats."""
    shark = variation_named(name).shark(Sea.of(board))
    meals = []
    with suppress(NoAnswer):
        for meal, distance, tied in shark.trips():
            meals.append(Meal(cell_of(meal), distance, shark.size, tuple(map(cell_of, each(tied)))))
    return meals


def _catalogued(name: str, *rows: str) -> Mistake:
    variation = variation_named(name)
    example = f"{len(rows)}\n" + "".join(" ".join(row) + "\n" for row in rows)
    return Mistake(
        name, variation.explanation, variation.solve, example, bounds.CONTRASTS.get(name)
    )


#: Each line holds a mistake's name and then the rows of its example.
_EXAMPLES = Path(__file__).with_name("examples.txt").read_text(encoding="ascii").splitlines()
#: The likeliest mistakes. The other members of their families are only fitted.
MISTAKES = tuple(_catalogued(*line.split()) for line in _EXAMPLES)
