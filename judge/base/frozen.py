"""Frozen dataclasses that are quick to define.

`dataclass` compiles six methods for a frozen class, and those of a passing run took a tenth of its
time. Here all classes share `__repr__`, `__eq__` and `__hash__`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar, dataclass_transform, overload

_T = TypeVar("_T")


@overload
def frozen(cls: type[_T], /) -> type[_T]: ...
@overload
def frozen(**options: bool) -> Callable[[type[_T]], type[_T]]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: Any = None, /, *, eq: bool = True, enforced: bool = False, **options: bool) -> Any:
    """As `dataclass(frozen=True)`, but only mypy refuses a change, unless it is `enforced`."""

    def define(cls: Any) -> Any:
        shared = {"__repr__": _repr} | ({"__eq__": _equals, "__hash__": _hash} if eq else {})
        for name in shared.keys() - vars(cls).keys():
            setattr(cls, name, shared[name])
        return dataclass(cls, frozen=enforced, repr=False, eq=False, **options)

    return define(cls) if cls else define


def _compared(value: Any) -> tuple[object, ...]:
    return tuple(getattr(value, each.name) for each in fields(value) if each.compare)


def _equals(value: Any, other: object) -> Any:
    return _compared(value) == _compared(other) if type(other) is type(value) else NotImplemented


def _hash(value: Any) -> int:
    return hash(_compared(value))


def _repr(value: Any) -> str:
    shown = (f"{each.name}={getattr(value, each.name)!r}" for each in fields(value) if each.repr)
    return f"{type(value).__qualname__}({', '.join(shown)})"
