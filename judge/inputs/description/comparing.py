"""Whether a comparison holds for all the values that it names, and if not, where it fails."""

from collections.abc import Callable
from itertools import chain
from typing import Any

from judge.inputs.description.expressions import COMPARISONS, each, getter, is_nested, terms
from judge.inputs.description.model import Expression, Name, Number, Operation, Relation, Values

#: Where in a list a rule is broken, from 0, and what more there is to say.
Spot = tuple[tuple[int, ...], str]
Check = Callable[[Values], Spot | None]


def check_of_relation(rule: Relation, free: set[str]) -> Check:
    """`free` names the grids whose diagonal is free of their other rules."""
    sides = _without_fractions(rule.left, rule.right)
    left, right = map(getter, sides)
    sign, holds = rule.operator, COMPARISONS[rule.operator]
    is_free = any(isinstance(t, Name) and t.name in free for side in sides for t in terms(side))

    def check(values: Values) -> Spot | None:
        a, b = left(values), right(values)
        if type(a) is not list and type(b) is not list:
            return None if holds(a, b) else ((), "")
        if not is_free and _all_hold(a, sign, b):
            return None
        return first_false(each(holds, a, b), is_free)

    return check


def _without_fractions(left: Expression, right: Expression) -> tuple[Expression, Expression]:
    """`X / 100 <= 5` as `X <= 500`, which is far quicker for a list of decimals."""
    sides = [left, right]
    for at in 0, 1:
        side, other = sides[at], sides[1 - at]
        if isinstance(side, Operation) and side.operator == "/":
            dividend, divisor = side.operands
            if isinstance(divisor, Number) and divisor.value > 0:
                sides[at], sides[1 - at] = dividend, _times(other, divisor)
    return sides[0], sides[1]


def _times(expression: Expression, factor: Number) -> Expression:
    if isinstance(expression, Number):
        return Number(expression.value * factor.value)
    if isinstance(expression, Operation) and expression.operator == "/":
        dividend, divisor = expression.operands
        if divisor == factor:
            return dividend
    return Operation("*", (expression, factor))


def _all_hold(a: Any, sign: str, b: Any) -> bool:
    """A comparison in which one side is a list, or both are."""
    holds = COMPARISONS[sign]
    if type(a) is list and type(b) is list:
        if is_nested(a) or is_nested(b):
            return all(_all_hold(x, sign, y) for x, y in zip(a, b, strict=False))
        return all(map(holds, a, b))
    items, single = (a, b) if type(a) is list else (b, a)
    if not items:
        return True
    values = chain.from_iterable(items) if type(items[0]) is list else items
    if sign == "!=":
        return single not in values
    if sign == "=":
        return set(values) <= {single}
    extreme = max(values, default=None) if items is a else min(values, default=None)
    return extreme is None or bool(holds(extreme, b) if items is a else holds(a, extreme))


def first_false(results: list[Any], skips_diagonal: bool) -> Spot | None:
    if not is_nested(results):
        return None if all(results) else ((results.index(False),), "")
    for at, row in enumerate(results):
        if skips_diagonal and at < len(row):
            row[at] = True
        if not all(row):
            return (at, row.index(False)), ""
    return None
