"""Single numbers within a range, from its ends to those that arithmetic trips on."""

from collections.abc import Callable
from math import isqrt

from judge.api import Rng

#: (rng, low, high) to a number from low to high.
Pick = Callable[[Rng, int, int], int]

_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
#: Finding a prime of more bits takes long.
_MOST_PRIME_BITS = 128


def clamp(value: int, low: int, high: int) -> int:
    return max(low, min(high, value))


def simplest(low: int, high: int) -> int:
    """The number nearest to zero."""
    return clamp(0, low, high)


def by_magnitude(rng: Rng, low: int, high: int) -> int:
    """A number whose count of digits is uniform, and so is often small."""
    origin = simplest(low, high)
    goes_down = high == origin or (low < origin and rng.chance(0.5))
    reach = origin - low if goes_down else high - origin
    bits = rng.between(0, reach.bit_length())
    distance = rng.between(min(1 << bits >> 1, reach), min((1 << bits) - 1, reach))
    return origin - distance if goes_down else origin + distance


def _near_an_end(rng: Rng, low: int, high: int) -> int:
    return clamp(rng.choice((low, low, low + 1, high - 1, high, high, 0, 1, -1)), low, high)


def _round(rng: Rng, low: int, high: int) -> int:
    """A power of two or of ten, or a square, or else its neighbour."""
    near = by_magnitude(rng, low, high) if rng.chance(0.7) else rng.between(low, high)
    size = max(abs(near), 1)
    kinds = 1 << size.bit_length() - 1, 10 ** (size.bit_length() * 3 // 10), isqrt(size) ** 2
    value = rng.choice(kinds) + rng.choice((-1, 0, 0, 1))
    return clamp(-value if near < 0 else value, low, high)


def _highest_prime(rng: Rng, low: int, high: int) -> int:
    if high.bit_length() > _MOST_PRIME_BITS:
        return high
    return next(filter(_is_prime, range(high, max(low, 2) - 1, -1)), high)


def _is_prime(number: int) -> bool:
    """The test of Miller and Rabin."""
    if any(number % witness == 0 for witness in _WITNESSES):
        return number in _WITNESSES
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    for witness in _WITNESSES:
        powers = [pow(witness, (number - 1) >> shift, number) for shift in range(twos, 0, -1)]
        if powers[0] != 1 and number - 1 not in powers:
            return False
    return True


PICKS: dict[str, Pick] = {
    "any": lambda rng, low, high: rng.between(low, high),
    "lowest": lambda rng, low, high: low,
    "highest": lambda rng, low, high: high,
    "high": lambda rng, low, high: high - rng.below((high - low) // 100 + 1),
    "middle": lambda rng, low, high: (low + high) // 2,
    "small": lambda rng, low, high: clamp(simplest(low, high) + rng.between(1, 3), low, high),
    "magnitude": by_magnitude,
    "end": _near_an_end,
    "round": _round,
    "prime": _highest_prime,
    "square": lambda rng, low, high: max(low, isqrt(high) ** 2) if high > 0 else high,
}
