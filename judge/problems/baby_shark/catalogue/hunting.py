"""Mistakes in which fish the shark goes for, and when it stops."""

from judge.problems.baby_shark.bitboard import first, rings, steps_apart
from judge.problems.baby_shark.catalogue.variation import Variations
from judge.problems.baby_shark.shark import NoAnswer, Shark, Trip

VARIATIONS = Variations()


class _Prefers(Shark):
    """Goes to the nearest of the fish that it prefers, among those within reach."""

    def preferred(self, food: int) -> int:
        raise NotImplementedError

    def next_trip(self) -> Trip | None:
        food = self.food & self.reach() & ~self.at
        if not food:
            return None
        wanted = self.preferred(food)
        searched = rings(self.at, self.water, wanted)
        tied = searched[-1] & wanted
        return first(tied), len(searched) - 1, tied


@VARIATIONS.add(
    "eats-equal-fish",
    "The shark eats fish of its own size. It only passes those: eat when 0 < fish < size.",
)
class EatsEqualFish(Shark):
    def look(self) -> None:
        super().look()
        self.food = self.fish & self.water


@VARIATIONS.add(
    "fish-not-removed",
    "An eaten fish stays in the grid and is eaten again. Set its cell to 0.",
)
class FishNotRemoved(Shark):
    def eat(self, meal: int) -> None:
        super().eat(meal)
        self.fish = self.sea.fish
        self.look()


@VARIATIONS.add(
    "nearest-by-straight-line",
    "The fish is chosen by the difference in rows plus columns, not by the path to it. "
    "Choose by the distance that the search gives.",
)
class NearestByStraightLine(_Prefers):
    def preferred(self, food: int) -> int:
        return first(rings(self.at, self.grid, food)[-1] & food)


@VARIATIONS.add(
    "topmost-before-nearest",
    "The shark goes for the topmost edible fish, however far it is. Compare distance first, "
    "then row, then column.",
)
class TopmostBeforeNearest(_Prefers):
    def preferred(self, food: int) -> int:
        return first(food)


@VARIATIONS.add(
    "smallest-fish-first",
    "The shark eats the smallest fish before nearer, bigger ones. Every fish smaller than the "
    "shark is as good as any other: take the nearest.",
)
class SmallestFirst(_Prefers):
    def preferred(self, food: int) -> int:
        return next((food & smaller for smaller in self.sea.by_size if food & smaller), food)


@VARIATIONS.add(
    "stops-after-one-meal",
    "The shark stops after its first meal. Search again after each one, with a fresh queue and "
    "fresh visited marks, until nothing edible is in reach.",
)
class OneMeal(Shark):
    def next_trip(self) -> Trip | None:
        return None if self.eaten else super().next_trip()


@VARIATIONS.add(
    "gives-up-on-unreachable-fish",
    "The shark stops as soon as any edible fish is out of reach. Skip that fish, and stop only "
    "when none can be reached.",
)
class GivesUp(Shark):
    def look(self) -> None:
        super().look()
        if self.food & ~self.reach():
            self.food = 0


@VARIATIONS.add(
    "forgets-unreachable-fish",
    "A fish that is out of reach once is struck off for good. The way to it can open when the "
    "shark grows: consider it again in each search.",
)
class ForgetsUnreachable(Shark):
    forgotten = 0

    def look(self) -> None:
        super().look()
        self.forgotten |= self.food & ~self.reach()
        self.food &= ~self.forgotten


@VARIATIONS.add(
    "waits-for-unreachable-fish",
    "The loop runs while any smaller fish is left, so it hangs or crashes when they are all "
    "out of reach. Stop when the search finds nothing.",
)
class WaitsForUnreachable(Shark):
    def next_trip(self) -> Trip | None:
        trip = super().next_trip()
        if trip is None and self.food:
            raise NoAnswer
        return trip


@VARIATIONS.add(
    "unreachable-fish-at-distance-zero",
    "A fish that the search never reached keeps distance 0, so it looks nearest and is eaten "
    "for free. Consider only cells that the search visited.",
)
class UnreachableIsFree(Shark):
    def look(self) -> None:
        super().look()
        self.unreached = self.food & ~self.reach()

    def next_trip(self) -> Trip | None:
        if self.unreached:
            return first(self.unreached), 0, self.unreached
        return super().next_trip()

    def eat(self, meal: int) -> None:
        super().eat(meal)
        if self.unreached:
            self.look()


@VARIATIONS.add(
    "eats-all-tied-fish",
    "All the fish that tie for nearest are eaten in turn, without a new search. Eat one, then "
    "search again from its cell.",
)
class EatsAllTied(Shark):
    waiting = 0

    def next_trip(self) -> Trip | None:
        if self.waiting:
            meal = first(self.waiting)
            trip: Trip | None = meal, steps_apart(self.at, meal), self.waiting
        else:
            trip = super().next_trip()
        self.waiting = trip[2] ^ trip[0] if trip else 0
        return trip


@VARIATIONS.add(
    "no-answer-without-a-meal",
    "The program crashes or prints nothing when the shark can eat nothing at all. The answer "
    "is then 0.",
)
class NeedsAMeal(Shark):
    def seconds(self) -> int:
        seconds = super().seconds()
        if not seconds:
            raise NoAnswer
        return seconds
