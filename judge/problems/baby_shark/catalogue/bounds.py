"""Numbers kept in the wrong type, and searches that do too much work."""

from collections import Counter

from judge.problems.baby_shark.bitboard import around, each, rings
from judge.problems.baby_shark.board import MAX_FISH, MAX_N, Board
from judge.problems.baby_shark.catalogue.variation import Variations
from judge.problems.baby_shark.shark import NoAnswer, Shark, Trip

VARIATIONS = Variations()

_SIGNED_BYTE = 127


@VARIATIONS.add(
    "distance-in-signed-byte",
    "Distances are kept in a char or byte, which turns negative after 127. Use an int.",
)
class DistanceInByte(Shark):
    def next_trip(self) -> Trip | None:
        trip = super().next_trip()
        if trip and trip[1] > _SIGNED_BYTE:
            return trip[0], trip[1] - 256, trip[2]
        return trip


@VARIATIONS.add(
    "distance-compared-as-text",
    "Distances are compared as text, where 10 comes before 2, as in JavaScript's sort(). "
    "Give the sort a function that compares numbers.",
)
class DistanceAsText(Shark):
    def next_trip(self) -> Trip | None:
        found = [
            (str(distance), tied)
            for distance, ring in enumerate(rings(self.at, self.water))
            if (tied := ring & self.food)
        ]
        if not found:
            return None
        distance, tied = min(found)
        return tied & -tied, int(distance), tied


@VARIATIONS.add(
    "time-in-a-byte",
    "The total time is kept in one byte and wraps round after 255. Use an int.",
)
class TimeInByte(Shark):
    def seconds(self) -> int:
        return super().seconds() % 256


@VARIATIONS.add(
    "marks-visited-too-late",
    "A cell is marked when it leaves the queue, so it enters once for every shortest path to it, "
    "and in open water those run to billions. Mark it when it enters the queue.",
)
class MarksTooLate(Shark):
    _TOO_MANY_PATHS = 50_000_000
    #: No search of fewer rings has that many paths.
    _FEWEST_RINGS = 22

    def search(self) -> list[int]:
        found = super().search()
        if len(found) >= self._FEWEST_RINGS and self._paths(found) > self._TOO_MANY_PATHS:
            raise NoAnswer
        return found

    @staticmethod
    def _paths(found: list[int]) -> int:
        total, paths = 0, {found[0]: 1}
        for ring in found[1:]:
            previous, paths = paths, Counter()
            for cell, count in previous.items():
                for near in each(around(cell) & ring):
                    paths[near] += count
            total += sum(paths.values())
        return total


@VARIATIONS.add(
    "one-search-for-each-fish",
    "Each meal runs a search for every edible fish, which on a full grid is 80,000 searches: too "
    "slow for an interpreter. One search from the shark gives the distance to all of them.",
)
class SearchForEachFish(Shark):
    _TOO_MANY_VISITS = 20_000_000
    visits = 0

    def search(self) -> list[int]:
        self.visits += self.food.bit_count() * self.water.bit_count()
        if self.visits > self._TOO_MANY_VISITS:
            raise NoAnswer
        return super().search()


def _pond_beside(sealed: int) -> str:
    """13 meals in open water, which leave the shark too small for the wall round 200 other fish.

    One of those is edible whatever `sealed` is, so that a mistake about such fish shows in both.
    """
    fish = {(row, column): sealed for row in range(10, MAX_N) for column in range(MAX_N)}
    fish |= {(9, column): MAX_FISH for column in range(MAX_N)} | {(MAX_N - 1, 0): 1}
    return Board(MAX_N, (4, 0), fish | {(4, column): 1 for column in range(1, 14)}).text()


#: `Mistake.contrast`, by name.
CONTRASTS = {"one-search-for-each-fish": (_pond_beside(MAX_FISH), _pond_beside(1))}
