"""A quickly defined class behaves as a frozen dataclass does."""

from dataclasses import FrozenInstanceError, dataclass, field, replace

import pytest

from judge import api
from judge.base.frozen import frozen

pytestmark = pytest.mark.quick


@pytest.mark.parametrize("define", [dataclass(frozen=True), frozen, frozen(slots=True)])
def test_values_are_compared_hashed_and_shown_by_their_fields(define):
    @define
    class Point:
        x: int
        note: str = field(default="", compare=False, repr=False)

    assert {Point(1), Point(1, "again"), replace(Point(1), x=2)} == {Point(1), Point(2)}
    assert Point(1) != Point(2)
    assert Point(1) != (1,)
    assert repr(Point(1, "hidden")).endswith(".Point(x=1)")


def test_without_eq_each_value_is_its_own():
    @frozen(eq=False)
    class Job:
        words: list

    assert len({Job([]), Job([])}) == 2


def test_a_plug_in_cannot_change_a_value_of_the_api():
    with pytest.raises(FrozenInstanceError):
        api.Behaviour("name", "description").name = "other"
