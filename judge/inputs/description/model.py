"""A description once it is parsed, and the values of one input."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Any

#: The top of an input, or one repetition of a block. Under a field's name is its value: an `int`,
#: or a `str` for a word. An array makes that a list, and so does `Lines`; both, a list of lists.
#: Under the key of `Lines` is the kind of each line, and under that of a `Block` a list of these.
Values = dict[str, Any]


@dataclass(frozen=True)
class Number:
    """A constant."""

    value: int | Fraction


@dataclass(frozen=True)
class Name:
    """A field's value as it is stored. A decimal X stands in a rule as `X / 10^places`."""

    name: str


@dataclass(frozen=True)
class Length:
    """How many letters a word has."""

    name: str


@dataclass(frozen=True)
class Position:
    """`i`, from 1: the place in an array (by its name) or among `Lines` of one kind (by key)."""

    of: str


@dataclass(frozen=True)
class Operation:
    """One of + - * / % ^ min max on two operands, or abs on one. Division is exact."""

    operator: str
    operands: tuple["Expression", ...]


@dataclass(frozen=True)
class Total:
    """The sum, min or max of all an expression's values, or over each repetition of a block."""

    function: str
    operand: "Expression"
    block: str | None = None


@dataclass(frozen=True)
class Count:
    """How many of a field's values, or of its words' letters, are this one."""

    name: str
    value: int | str
    of_letters: bool = False


@dataclass(frozen=True)
class Repetitions:
    """How many lines or blocks come before a closing line, or the end of the file."""

    key: str


Expression = Number | Name | Length | Position | Operation | Total | Count | Repetitions


@dataclass(frozen=True)
class Field:
    """A named value in the layout, or with a length an array of them.

    It is a whole number, unless it has `letters` or `words`.
    """

    #: No other field has it. A name that stands in several kinds of line gets a suffix in each.
    name: str
    #: As the user wrote it.
    label: str
    length: Expression | None = None
    #: A decimal is stored as a whole number, times ten to this power.
    places: int = 0
    #: It is printed with all its places, and not without the zeros at the end.
    keeps_zeros: bool = True
    #: It is a word made of these.
    letters: str = ""
    #: It is one of these words.
    words: tuple[str, ...] = ()


@dataclass(frozen=True)
class Line:
    """One line: fields, and text that always stands there."""

    items: tuple[Field | str, ...]

    @property
    def fields(self) -> list[Field]:
        return [item for item in self.items if isinstance(item, Field)]


@dataclass(frozen=True)
class Until:
    """In place of a count: up to a line of these tokens, or with none to the end of the file."""

    closing: tuple[str, ...] = ()


@dataclass(frozen=True)
class Lines:
    """A run of lines, each of one of the kinds. A field has a value for each line of its kind."""

    key: str
    count: Expression | Until
    kinds: tuple[Line, ...]


@dataclass(frozen=True)
class Block:
    """Several lines that repeat together, such as the tests in one file."""

    key: str
    count: Expression | Until
    body: tuple["Part", ...]


Part = Line | Lines | Block


@dataclass(frozen=True)
class Relation:
    """`<=`, `<`, `=` or `!=`. Lists are compared place by place, and with a single value each."""

    left: Expression
    operator: str
    right: Expression


@dataclass(frozen=True)
class Among:
    """A number is one of these, which are sorted and as they are stored."""

    name: str
    values: tuple[int, ...]


class Order(StrEnum):
    """How a list runs. Only a sorted one, either way, may repeat a value."""

    INCREASING = "increasing"
    SORTED = "sorted"
    DECREASING = "decreasing"
    REVERSE_SORTED = "reverse sorted"


@dataclass(frozen=True)
class Ordered:
    """The values of a list are in order. In a list of lists, those of each line are."""

    name: str
    order: Order


@dataclass(frozen=True)
class Distinct:
    """No value of a list comes twice, or with several names no row of values.

    A permutation is this, with relations that leave just as many values as it has.
    """

    names: tuple[str, ...]
    #: For a list of lists: among all its lines, and not within each.
    across_lines: bool = False


@dataclass(frozen=True)
class Graph:
    """Two fields of one kind of line are edges between the vertices `first` to `last`."""

    tail: str
    head: str
    first: Expression
    last: Expression
    #: No loop, and no two edges between the same vertices. In a directed graph, the same way.
    simple: bool = False
    #: When directions are ignored.
    connected: bool = False
    #: With `connected` and not `directed`, that is a tree.
    acyclic: bool = False
    directed: bool = False
    #: For a tree: each edge leads away from the first vertex.
    rooted: bool = False


@dataclass(frozen=True)
class Pinned:
    """One element of an array, a word or a grid has this value. Places count from 1."""

    name: str
    place: tuple[Expression, ...]
    value: Expression | str


@dataclass(frozen=True)
class Matrix:
    """A square grid is symmetric, or has one value all along its diagonal.

    That value need not meet the field's other rules.
    """

    name: str
    symmetric: bool = False
    diagonal: int | str | None = None


@dataclass(frozen=True)
class Border:
    """The first and the last row and column of a grid hold only this value."""

    name: str
    value: int | str


@dataclass(frozen=True)
class Region:
    """The cells of a grid that hold these values are all joined, side by side."""

    name: str
    values: tuple[int | str, ...]


@dataclass(frozen=True)
class NotClosing:
    """No line of `Lines`, and no first line of a `Block`, reads as its closing line does.

    Where that line holds only single whole numbers, a `Relation` says so instead.
    """

    key: str


Rule = (
    Relation | Among | Ordered | Distinct | Graph | Pinned | Matrix | Border | Region | NotClosing
)


@dataclass(frozen=True)
class Constraint:
    """One rule. A line of `constraints:` may give several."""

    rule: Rule
    #: That line, as it was written, and its number in the file.
    text: str
    line: int
    #: The key of the block in each of whose repetitions it holds. None is the top.
    block: str | None = None


@dataclass(frozen=True)
class Description:
    """The layout of an input, and what its values must meet."""

    layout: tuple[Part, ...]
    constraints: tuple[Constraint, ...]

    @cached_property
    def fields(self) -> dict[str, Field]:
        return {field.name: field for field in fields_in(self.layout)}


def fields_in(parts: tuple[Part, ...]) -> Iterator[Field]:
    for part in parts:
        if isinstance(part, Block):
            yield from fields_in(part.body)
        else:
            for line in part.kinds if isinstance(part, Lines) else (part,):
                yield from line.fields
