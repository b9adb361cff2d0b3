"""Runs of numbers within a range: equal, sorted, reversed, extreme and others."""

from collections.abc import Callable
from itertools import chain, cycle, islice, repeat

from judge.api import Rng
from judge.inputs.shapes.numbers import PICKS, by_magnitude, simplest

#: (rng, count, low, high) to that many numbers from low to high. The count is at least 1.
Run = Callable[[Rng, int, int, int], list[int]]

#: Numbers that are costly to draw one by one are drawn from a pool of so many.
_POOL = 200
#: How many values `()[]{}<>` has.
_MOST_BRACKETS = 8


def uniform(rng: Rng, count: int, low: int, high: int) -> list[int]:
    return rng.many_below(high - low + 1, count, low)


def among(rng: Rng, count: int, pool: list[int]) -> list[int]:
    return [pool[index] for index in rng.many_below(len(pool), count)]


def rising(rng: Rng, count: int, low: int, high: int) -> list[int]:
    """From one end to the other, and strictly if there is room."""
    span = high - low + 1
    if span < 2 * count:
        return [low + place * (span - 1) // max(count - 1, 1) for place in range(count)]
    step = span // count
    starts = range(low, low + step * count, step)
    values = list(map(int.__add__, starts, rng.many_below(step, count)))
    values[0], values[-1] = low, high
    return values


def _falling(rng: Rng, count: int, low: int, high: int) -> list[int]:
    return rising(rng, count, low, high)[::-1]


def _consecutive(rng: Rng, count: int, low: int, high: int) -> list[int]:
    start = simplest(low, max(low, high - count + 1))
    return list(islice(cycle(range(start, high + 1)), count))


def _even(rng: Rng, count: int, low: int, high: int) -> list[int]:
    step = (high - low) // max(count - 1, 1)
    return list(range(low, high + 1, step)[:count]) if step else rising(rng, count, low, high)


def _parabola(rng: Rng, count: int, low: int, high: int) -> list[int]:
    widest = max(count - 1, 1) ** 2
    return [low + (high - low) * at * at // widest for at in range(1 - count, count, 2)]


def _outlier(gap: int) -> Run:
    """The lowest value, and then consecutive ones that end so far below the highest."""

    def run(rng: Rng, count: int, low: int, high: int) -> list[int]:
        end = high - gap + 1
        return [low, *(max(low, value) for value in range(end - count + 1, end))]

    return run


def _fibonacci(rng: Rng, count: int, low: int, high: int) -> list[int]:
    """The Fibonacci word, whose beginnings come again within each other as often as can be."""
    shorter, longer = [low], [low, high]
    while len(longer) < count:
        shorter, longer = longer, longer + shorter
    return longer[:count]


def _high(rng: Rng, count: int, low: int, high: int) -> list[int]:
    return uniform(rng, count, high - (high - low) // 100, high)


def _low(rng: Rng, count: int, low: int, high: int) -> list[int]:
    return uniform(rng, count, low, low + (high - low) // 100)


def _small(rng: Rng, count: int, low: int, high: int) -> list[int]:
    origin, reach = simplest(low, high), rng.choice((1, 2, 9))
    return uniform(rng, count, max(low, origin - reach), min(high, origin + reach))


def _few(rng: Rng, count: int, low: int, high: int) -> list[int]:
    return among(rng, count, uniform(rng, rng.between(2, 4), low, high))


def _picked(name: str) -> Run:
    def run(rng: Rng, count: int, low: int, high: int) -> list[int]:
        pool = [PICKS[name](rng, low, high) for _ in range(min(count, _POOL))]
        return pool if count <= _POOL else among(rng, count, pool)

    return run


def _alternating(rng: Rng, count: int, low: int, high: int) -> list[int]:
    return list(islice(cycle(rng.shuffled((low, high))), count))


def _periodic(rng: Rng, count: int, low: int, high: int) -> list[int]:
    return list(islice(cycle(uniform(rng, rng.between(2, 5), low, high)), count))


def _mountain(rng: Rng, count: int, low: int, high: int) -> list[int]:
    values = rising(rng, count, low, high)
    return values[::2] + values[1::2][::-1]


def _valley(rng: Rng, count: int, low: int, high: int) -> list[int]:
    return [low + high - value for value in _mountain(rng, count, low, high)]


def _nearly_sorted(rng: Rng, count: int, low: int, high: int) -> list[int]:
    values = rng.choice((rising, _falling))(rng, count, low, high)
    for _ in range(rng.between(1, 2)):
        one, other = rng.below(count), rng.below(count)
        values[one], values[other] = values[other], values[one]
    return values


def _plateaus(rng: Rng, count: int, low: int, high: int) -> list[int]:
    cuts = sorted([0, count, *rng.many_below(count, rng.between(1, 5))])
    lengths = map(int.__sub__, cuts[1:], cuts)
    return list(chain.from_iterable(map(repeat, uniform(rng, len(cuts), low, high), lengths)))


def _odd_one_out(rng: Rng, count: int, low: int, high: int) -> list[int]:
    usual, odd = rng.choice(((low, high), (high, low), uniform(rng, 2, low, high)))
    values = [usual] * count
    values[rng.choice((0, -1, rng.below(count)))] = odd
    return values


def _last_differs(rng: Rng, count: int, low: int, high: int) -> list[int]:
    """A search from the start takes longest on this."""
    return [low] * (count - 1) + [high]


def _palindrome(rng: Rng, count: int, low: int, high: int) -> list[int]:
    half = rng.choice((uniform, _few))(rng, (count + 1) // 2, low, high)
    return half + half[: count // 2][::-1]


def _multiples(rng: Rng, count: int, low: int, high: int) -> list[int]:
    factor = max(2, abs(by_magnitude(rng, low, high)))
    first, last = -(-low // factor), high // factor
    if first > last:
        return uniform(rng, count, low, high)
    return [factor * value for value in uniform(rng, count, first, last)]


def _primes(rng: Rng, count: int, low: int, high: int) -> list[int]:
    """The highest ones, on which trial division takes longest."""
    pool = [PICKS["prime"](rng, low, high)]
    while len(pool) < min(count, _POOL) and pool[-1] > max(low, high - high // 10):
        pool.append(PICKS["prime"](rng, low, pool[-1] - 1))
    return among(rng, count, pool)


def _brackets(depth_first: float) -> Run:
    """Balanced, where the values in pairs are brackets, as the sorted letters of `()[]` are."""

    def run(rng: Rng, count: int, low: int, high: int) -> list[int]:
        span = high - low + 1
        if not 2 <= span <= _MOST_BRACKETS:
            return _palindrome(rng, count, low, high)
        values, to_close = list[int](), list[int]()
        kinds, chances = rng.many_below(span // 2, count), rng.many_below(100, count)
        for left, kind, chance in zip(range(count, 0, -1), kinds, chances, strict=True):
            if to_close and (len(to_close) >= left - 1 or chance >= 100 * depth_first):
                values.append(to_close.pop())
            else:
                values.append(low + 2 * kind)
                to_close.append(low + 2 * kind + 1)
        return values

    return run


RUNS: dict[str, Run] = {
    "random": uniform,
    "highest": lambda rng, count, low, high: [high] * count,
    "lowest": lambda rng, count, low, high: [low] * count,
    "zero": lambda rng, count, low, high: [simplest(low, high)] * count,
    "equal": lambda rng, count, low, high: [rng.between(low, high)] * count,
    "high": _high,
    "low": _low,
    "small": _small,
    "extremes": lambda rng, count, low, high: among(rng, count, [low, high]),
    "ends": _picked("end"),
    "magnitudes": _picked("magnitude"),
    "round": _picked("round"),
    "few": _few,
    "rising": rising,
    "falling": _falling,
    "sorted": lambda rng, count, low, high: sorted(uniform(rng, count, low, high)),
    "consecutive": _consecutive,
    "even": _even,
    "parabola": _parabola,
    "outlier": _outlier(0),
    "lower-outlier": _outlier(1),
    "nearly-sorted": _nearly_sorted,
    "alternating": _alternating,
    "periodic": _periodic,
    "mountain": _mountain,
    "valley": _valley,
    "plateaus": _plateaus,
    "odd-one-out": _odd_one_out,
    "last-differs": _last_differs,
    "palindrome": _palindrome,
    "fibonacci": _fibonacci,
    "multiples": _multiples,
    "primes": _primes,
    "balanced": _brackets(0.5),
    "nested": _brackets(1),
}


def spread(values: list[int], low: int, high: int) -> list[int]:
    """Sorted values, moved as little as it takes for no two to be equal. There must be room."""
    result, least = [], low
    for value, most in zip(values, range(high - len(values) + 1, high + 1), strict=True):
        value = least if value < least else most if value > most else value
        result.append(value)
        least = value + 1
    return result


def made_distinct(values: list[int], low: int, high: int) -> list[int]:
    """The same order of sizes, with no two equal. There must be room."""
    if len(set(values)) == len(values):
        return values
    places = sorted(range(len(values)), key=values.__getitem__)
    result = [0] * len(values)
    for place, value in zip(places, spread(sorted(values), low, high), strict=True):
        result[place] = value
    return result


def with_sum(values: list[int], lows: list[int], highs: list[int], total: int) -> list[int]:
    """The values, all moved in proportion towards their own bounds, to come to a total."""
    gap = total - sum(values)
    ends, sign = (highs, 1) if gap > 0 else (lows, -1)
    rooms = [abs(end - value) for end, value in zip(ends, values, strict=True)]
    room = sum(rooms)
    if not gap or room <= abs(gap):
        return list(ends) if gap else values
    # Rounding the running total, and not each share, loses nothing.
    result, passed, given = [], 0, 0
    for value, own in zip(values, rooms, strict=True):
        passed += own
        share = passed * abs(gap) // room - given
        given += share
        result.append(value + sign * share)
    return result
