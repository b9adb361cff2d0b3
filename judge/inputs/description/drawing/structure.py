"""Where each unknown of a description stands in its layout, and how many values it has."""

from collections.abc import Iterable
from typing import NamedTuple

from judge.inputs.description.drawing.algebra import operation
from judge.inputs.description.drawing.intervals import any_of, part_of, unknowns
from judge.inputs.description.model import (
    Block,
    Count,
    Description,
    Expression,
    Field,
    Length,
    Line,
    Lines,
    Name,
    Number,
    Part,
    Position,
    Repetitions,
    Total,
    Until,
)

#: Making a test of its own costs about as much as so many values, and two letters as much as one.
_VALUES_A_TEST, _LETTERS_A_VALUE = 10, 2


class Place(NamedTuple):
    """Where a field, `Lines` or a block stands."""

    #: The blocks around it, the outermost first.
    blocks: tuple[Block, ...]
    lines: Lines | None = None
    #: How many lines it is on, and how many values it has on each. A single one is left out.
    counts: tuple[Expression, ...] = ()

    @property
    def scope(self) -> str | None:
        return self.blocks[-1].key if self.blocks else None


class Structure:
    """A layout, looked up by name. A scope is the key of a block, or None for the top."""

    def __init__(self, description: Description) -> None:
        self.fields = description.fields
        self.places: dict[str, Place] = {}
        self.bodies: dict[str | None, tuple[Part, ...]] = {}
        #: All the `Lines` and blocks.
        self.repeats: dict[str, Lines | Block] = {}
        #: The fields that are one token, on a line with no other.
        self.alone: set[str] = set()
        self._add(description.layout, ())

    def place(self, unknown: Expression) -> Place:
        match unknown:
            case Name(name) | Length(name) | Position(name):
                return self.places.get(name, Place(()))
            case Count(name) | Repetitions(name):
                return Place(self.places[name].blocks)
            case Total(block=str(block)):
                return self.places[block]
            case Total(operand=operand):
                return Place(self.innermost(unknowns(operand)).blocks)
        return Place(())

    def innermost(self, found: Iterable[Expression]) -> Place:
        places = map(self.place, found)
        return max(places, key=lambda each: (len(each.blocks), len(each.counts)), default=Place(()))

    def is_single(self, unknown: Expression, scope: str | None) -> bool:
        """Whether it has one value in a scope, as those of the scopes around it do."""
        return not self._counts(self.place(unknown), scope)

    def count(self, found: Iterable[Expression], scope: str | None) -> Expression | None:
        """How many values in a scope an expression of these unknowns has, if not just one."""
        counts = max((self._counts(self.place(each), scope) for each in found), key=len, default=())
        return operation("*", *(self._loose(each, scope) for each in counts)) if counts else None

    def size(self, parts: tuple[Part, ...]) -> Expression:
        """About how many values the parts hold."""
        return operation("+", 0, *map(self._size, parts))

    def _size(self, part: Part) -> Expression:
        if isinstance(part, Line):
            return operation("+", 0, *map(_size_of_field, part.fields))
        if isinstance(part, Lines):
            each = operation("max", 1, *map(self._size, part.kinds))
        else:
            each = operation("+", _VALUES_A_TEST, self.size(part.body))
        return operation("*", count_of(part), each)

    def _counts(self, place: Place, scope: str | None) -> tuple[Expression, ...]:
        outside = len(self.places[scope].blocks) + 1 if scope else 0
        return *map(count_of, place.blocks[outside:]), *place.counts

    def _loose(self, count: Expression, scope: str | None) -> Expression:
        is_single = all(self.is_single(each, scope) for each in unknowns(count))
        return count if is_single else any_of(count)

    def _add(self, parts: tuple[Part, ...], blocks: tuple[Block, ...]) -> None:
        self.bodies[blocks[-1].key if blocks else None] = parts
        for part in parts:
            if isinstance(part, Line):
                self._add_fields(part, Place(blocks))
                continue
            self.repeats[part.key] = part
            if isinstance(part, Block):
                self.places[part.key] = Place(blocks)
                self._add(part.body, (*blocks, part))
                continue
            self.places[part.key] = Place(blocks, part, (count_of(part),))
            count = count_of(part) if len(part.kinds) == 1 else part_of(count_of(part))
            for kind in part.kinds:
                self._add_fields(kind, Place(blocks, part, (count,)))

    def _add_fields(self, line: Line, place: Place) -> None:
        for field in line.fields:
            counts = (*place.counts, field.length) if field.length else place.counts
            self.places[field.name] = place._replace(counts=counts)
            if len(line.items) == 1 and not field.length:
                self.alone.add(field.name)


def count_of(part: Lines | Block) -> Expression:
    return Repetitions(part.key) if isinstance(part.count, Until) else part.count


def _size_of_field(field: Field) -> Expression:
    size: Expression = Number(1)
    if field.letters:
        size = operation("+", 1, operation("/", Length(field.name), _LETTERS_A_VALUE))
    return operation("*", field.length, size) if field.length else size
