"""The values of a guessed layout, each with all that the samples hold for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from judge.inputs.guessing.outline import POSITION, Amount, Part, Scope, Variable, parts_in
from judge.inputs.guessing.pricing import Outline
from judge.inputs.guessing.rows import NUMBER, WHOLE, SeenLine, Shape, rows_of


@dataclass(eq=False)
class Seen:
    """A field's tokens at one time that its part was read, line by line."""

    scope: Scope
    lines: list[Sequence[str]]

    @cached_property
    def tokens(self) -> list[str]:
        return [token for line in self.lines for token in line]

    @cached_property
    def numbers(self) -> list[int]:
        return list(map(int, self.tokens))


@dataclass(eq=False)
class SeenField:
    """A single value or an array, on a line or on each of several."""

    part: Part
    seen: list[Seen]
    #: What counts call it, if it is a single value.
    variable: Variable | None = None
    length: Amount | None = None
    letters: Amount | None = None
    #: The first token of its kind of line.
    kind: str | None = None
    #: It counts lines, values or letters.
    is_size: bool = False
    #: The names that would suit it, the best first.
    hint: str = ""
    name: str = ""

    @cached_property
    def tokens(self) -> list[str]:
        return [token for seen in self.seen for token in seen.tokens]

    @cached_property
    def numbers(self) -> list[int]:
        return list(map(int, self.tokens))

    @cached_property
    def is_number(self) -> bool:
        if self.letters or not all(map(NUMBER.fullmatch, self.tokens)):
            return False
        is_binary = all(set(token) <= {"0", "1"} for token in self.tokens)
        return self.is_size or not (is_binary and max(map(len, self.tokens), default=0) > 4)

    @cached_property
    def is_whole(self) -> bool:
        return self.is_number and all(map(WHOLE.fullmatch, self.tokens))

    @property
    def is_repeated(self) -> bool:
        """It stands on each of several lines."""
        return self.part.count is not None

    @property
    def is_list(self) -> bool:
        return self.is_repeated or self.length is not None


#: A line of a description, in pieces. Its fields get their names last.
Text = tuple[str | SeenField | Amount, ...]


@dataclass
class Fields:
    """All the fields of a layout, in order."""

    layout: Outline
    #: For each part, the fields of each kind of its lines.
    lines: dict[Part, list[list[SeenField]]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for part in parts_in(self.layout.parts):
            if not part.body:
                self.lines[part] = list(self._kinds(part))
        self.by_variable = {(each.variable, each.kind): each for each in self if each.variable}
        for each in self:
            for count in each.length, each.letters:
                self._mark_sizes(count, each.kind)
        for part in parts_in(self.layout.parts):
            self._mark_sizes(part.count if isinstance(part.count, Amount) else None, None)

    def __iter__(self) -> Iterator[SeenField]:
        return (each for kinds in self.lines.values() for line in kinds for each in line)

    def named_in(self, count: Amount, kind: str | None = None) -> list[SeenField | None]:
        """The fields of a count's variables, and None for `i`."""
        find = self.by_variable.get
        return [find((each, kind)) or find((each, None)) for each in count.variables]

    def _mark_sizes(self, count: Amount | None, kind: str | None) -> None:
        for size in filter(None, self.named_in(count, kind) if count else ()):
            size.is_size = True

    def _kinds(self, part: Part) -> Iterator[list[SeenField]]:
        shape, runs = self.layout.shapes[part], self.layout.runs[part]
        rows = [(run.scope, rows_of(part, run)) for run in runs]
        if not shape.kinds:
            yield list(_fields(part, shape, rows, None))
        for leader, kind in shape.kinds:
            own = [(scope, [r for r in some if r.tokens[0] == leader]) for scope, some in rows]
            yield list(_fields(part, kind, own, leader))


def _fields(
    part: Part, shape: Shape, rows: list[tuple[Scope, list[SeenLine]]], kind: str | None
) -> Iterator[SeenField]:
    def seen(start: int, end: int | None) -> list[Seen]:
        return [Seen(scope, [row.tokens[start:end] for row in some]) for scope, some in rows]

    for column in range(kind is not None, shape.singles):
        letters = shape.letters if column == shape.singles - 1 else None
        variable = Variable(part, column)
        yield SeenField(part, seen(column, column + 1), variable, letters=letters, kind=kind)
    if shape.array:
        yield SeenField(
            part, seen(shape.singles, -shape.after or None), length=shape.array, kind=kind
        )
    if shape.after:
        yield SeenField(part, seen(-1, None), kind=kind)


def is_rectangle(field: SeenField) -> bool:
    """Whether it is a grid whose lines are all equally long."""
    if not field.is_repeated or field.kind or not isinstance(field.part.count, Amount):
        return False
    if count := field.length or field.letters:
        return all(each != POSITION and each.part is not field.part for each in count.variables)
    # A board of a fixed size is written as words of one length.
    is_fixed = not field.part.count.variables and len(set(map(len, field.tokens))) == 1
    return is_fixed and not field.is_number and len(field.tokens[0]) > 2
