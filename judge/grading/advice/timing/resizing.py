"""The ways to get smaller inputs than one on which a program ran out of time."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from judge.base.errors import InvalidInput
from judge.base.text import MB, start_of, to_bytes, to_text
from judge.grading.advice.timing.ladder import Resize
from judge.inputs.scaling.parts import numbers_in
from judge.inputs.scaling.scaler import Scaler
from judge.model import Case
from judge.roles.role_set import RoleSet

_LARGEST_INPUT = 16 * MB
#: In an input of no more tokens than these, a number is itself the size.
_ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth"
_LEAST_NUMBER = 8
_MOST_CASES = 200


class Resizing(NamedTuple):
    """One way to make inputs of a given size."""

    resize: Resize
    #: The size of the input that failed.
    full: int
    #: What the size is, and how one size is written.
    subject: str
    template: str
    #: They differ in nothing but size.
    are_alike: bool = True


def resizings(roles: RoleSet, failed: Case, cases: Sequence[Case]) -> Iterator[Resizing]:
    """The best first: the failing input scaled down, and then the problem's other cases."""
    data = start_of(failed.input, _LARGEST_INPUT + 1)
    if len(data) > _LARGEST_INPUT:
        return
    text, tokens = to_text(data), len(data.split())
    if (scaler := Scaler(text)).size:
        subject = "the grid's side" if scaler.is_grid else "the input's size"
        resize = partial(_scaled, roles, scaler)
        yield Resizing(resize, scaler.size, subject, "N = {:,}")
    elif tokens <= len(_ORDINALS):
        numbers = numbers_in(text.split())
        for number in sorted({n for n in numbers if n >= _LEAST_NUMBER}, reverse=True):
            place = f"{_ORDINALS[numbers.index(number)]} " if len(numbers) > 1 else ""
            subject = f"the input's {place}number"
            yield Resizing(partial(_lowered, roles, text, number), number, subject, "N = {:,}")
        return
    sized = {_size(each, len(data)): each for each in islice(cases, _MOST_CASES)}
    sized.pop(0, None)
    yield Resizing(partial(_stored, sized), tokens, "the input's size", "{:,} values", False)


def _first_valid(roles: RoleSet, size: int, texts: Iterable[str]) -> tuple[int, bytes] | None:
    for text in texts:
        with suppress(InvalidInput):
            return size, to_bytes(roles.validate(text))
    return None


def _scaled(roles: RoleSet, scaler: Scaler, size: int) -> tuple[int, bytes] | None:
    return _first_valid(roles, size, scaler.scaled(size))


def _lowered(roles: RoleSet, text: str, number: int, size: int) -> tuple[int, bytes] | None:
    lines = (line.split() for line in text.splitlines())
    lowered = (
        " ".join(str(size) if word == str(number) else word for word in row) for row in lines
    )
    return _first_valid(roles, size, ["\n".join(lowered) + "\n"])


def _size(case: Case, most_bytes: int) -> int:
    """Its tokens, or 0 if it is not much shorter than this."""
    data = start_of(case.input, most_bytes // 2 + 1)
    return len(data.split()) if len(data) <= most_bytes // 2 else 0


def _stored(sized: dict[int, Case], size: int) -> tuple[int, bytes] | None:
    nearest = max((each for each in sized if each <= size), default=None)
    return (nearest, b"".join(sized[nearest].input())) if nearest else None
