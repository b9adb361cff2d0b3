"""How many lines each part of an input has, and reading samples by that."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

Tokens = tuple[str, ...]

#: A larger number counts nothing in a sample.
_MOST_DIGITS = 9
#: How many numbers at the start of a line may be counts.
_MOST_COUNTS = 8


class Variable(NamedTuple):
    """A whole number on a line, by its place there. With no part, it is `i`."""

    part: "Part | None"
    column: int


POSITION = Variable(None, 0)
#: The value of each variable that has been read.
Scope = Mapping[Variable, int]


class Form(NamedTuple):
    """A way to make a count of variables."""

    text: str
    value: Callable[..., int]
    #: Here and elsewhere, a cost is about how many bits less likely something is than the usual.
    cost: float


PLAIN = Form("{}", lambda a: a, 0)
ONE_LESS = Form("{}-1", lambda a: a - 1, 2.5)
OF_ONE = (
    PLAIN,
    ONE_LESS,
    Form("{}+1", lambda a: a + 1, 4.5),
    Form("2*{}", lambda a: 2 * a, 4),
    Form("3*{}", lambda a: 3 * a, 6),
    Form("2*{}-1", lambda a: 2 * a - 1, 7),
    Form("2*{}+1", lambda a: 2 * a + 1, 7),
    Form("2^{}", lambda a: 2 ** min(max(a, 0), 30), 7),
    Form("{0}*{0}", lambda a: a * a, 6),
)
OF_TWO = (Form("{}+{}", lambda a, b: a + b, 7), Form("{}*{}", lambda a, b: a * b, 7))
OF_TRIANGLE = (
    Form("{}-{}", lambda a, i: a - i, 3),
    Form("{}-{}+1", lambda a, i: a - i + 1, 3),
)


class Amount(NamedTuple):
    """A number of lines, values or letters."""

    form: Form
    variables: tuple[Variable, ...] = ()

    def value(self, scope: Scope) -> int:
        """It is negative where a variable is missing."""
        try:
            return self.form.value(*[scope[variable] for variable in self.variables])
        except KeyError:
            return -1


def constant(value: int, cost: float) -> Amount:
    return Amount(Form(str(value), lambda: value, cost))


class Closing(NamedTuple):
    """In place of a count: a closing line, or with no tokens the end of the file."""

    closing: Tokens = ()


@dataclass(frozen=True, eq=False)
class Part:
    """A single line; with a count, a run of lines; with a body too, a block."""

    count: Amount | Closing | None = None
    body: tuple["Part", ...] = ()


class Run(NamedTuple):
    """The lines that a part took at one time. A block has an empty one for each repetition."""

    scope: Scope
    lines: Sequence[Tokens]


class Cursor(NamedTuple):
    """How far one sample has been read."""

    lines: Sequence[Tokens]
    at: int
    scope: Scope

    @property
    def line(self) -> Tokens | None:
        """The next one. An editor may have dropped one empty line at the end."""
        if self.at < len(self.lines):
            return self.lines[self.at]
        return () if self.at == len(self.lines) else None

    @property
    def is_over(self) -> bool:
        return self.at >= len(self.lines)


Runs = dict[Part, list[Run]]


def read_part(part: Part, place: Cursor, runs: Runs) -> Cursor | None:
    """Adds what a part takes to `runs`, and gives the place after it. None if it doesn't fit."""
    lines, at, scope = place
    if part.count is None:
        if (line := place.line) is None:
            return None
        scope = {**scope, **variables_on(part, line)}
        runs.setdefault(part, []).append(Run(scope, [line]))
        return Cursor(lines, at + 1, scope)
    if part.body:
        return _read_block(part, part.count, place, runs)
    if isinstance(part.count, Amount):
        end = after = at + part.count.value(scope)
    elif not part.count.closing:
        end = after = len(lines)
    else:
        closing = part.count.closing
        end = next((n for n in range(at, len(lines)) if lines[n] == closing), -1)
        after = end + 1
    if not at <= end <= len(lines):
        return None
    runs.setdefault(part, []).append(Run(scope, lines[at:end]))
    return Cursor(lines, after, scope)


def _read_block(part: Part, count: Amount | Closing, start: Cursor, runs: Runs) -> Cursor | None:
    wanted = count.value(start.scope) if isinstance(count, Amount) else None
    if wanted is not None and not 0 <= wanted <= len(start.lines) - start.at:
        return None
    done, at = 0, start.at
    while done != wanted:
        place: Cursor | None = start._replace(at=at)
        assert place is not None
        is_closing = isinstance(count, Closing) and (place.line or ()) == count.closing
        if is_closing and (place.line or place.is_over):
            at += bool(place.line)
            break
        for inner in part.body:
            place = place and read_part(inner, place, runs)
        if place is None or place.at == at:
            return None
        done, at = done + 1, place.at
    runs.setdefault(part, []).append(Run(start.scope, [()] * done))
    return start._replace(at=at)


def variables_on(part: Part, line: Tokens) -> dict[Variable, int]:
    return {
        Variable(part, column): int(token)
        for column, token in enumerate(line[:_MOST_COUNTS])
        if token.isascii() and token.isdigit() and len(token) <= _MOST_DIGITS
        if token == "0" or token[0] != "0"
    }


def counts_of(variables: Sequence[Variable]) -> Iterator[Amount]:
    """Each count that these variables can make."""
    for form in OF_ONE:
        yield from (Amount(form, (variable,)) for variable in variables)
    for form in OF_TWO:
        for at, first in enumerate(variables):
            yield from (Amount(form, (first, second)) for second in variables[at + 1 :])


def shared_variables(scopes: Sequence[Scope], most: int = 10) -> list[Variable]:
    """The latest variables that all these scopes have."""
    return [each for each in scopes[0] if all(each in scope for scope in scopes)][-most:]


def parts_in(parts: Sequence[Part]) -> Iterator[Part]:
    for part in parts:
        yield part
        yield from parts_in(part.body)
