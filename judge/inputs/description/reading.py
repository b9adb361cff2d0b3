"""From the text of an input to its values."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import repeat
from typing import Any

from judge.base.errors import InvalidInput
from judge.inputs.description.checking import breach, getter
from judge.inputs.description.explaining import abridged, explained, spelled
from judge.inputs.description.model import (
    Block,
    Description,
    Expression,
    Field,
    Line,
    Lines,
    Name,
    Operation,
    Part,
    Position,
    Until,
    Values,
)
from judge.inputs.description.numerals import whole_from

#: Text is cut into lines this many characters at a time, since each line takes memory.
_CHUNK = 1 << 16
#: An editor drops the empty lines at the end of a file, and an empty array is one.
_MOST_DROPPED_LINES = 1000
_MOST_EMPTY_REPETITIONS = 1 << 18
_BLANKS = " \t\u00a0"
_DIGITS = re.compile("[-0-9 ]+")
_WHOLE = "-?(?:0|[1-9][0-9]*)"
_LINE_NUMBER = "line number"


def read(description: Description, text: str) -> Values:
    """Raises `InvalidInput` if the text breaks the layout or a constraint."""
    return _read(description, text)[0]


def validate(description: Description, text: str) -> str:
    """The text in canonical form: no blank ends a line, and LF ends each. Raises as `read` does."""
    return _read(description, text)[1].canonical()


def _read(description: Description, text: str) -> tuple[Values, "_Source"]:
    kept = vars(description)
    if "reader" not in kept:
        kept["reader"] = _PartsReader(description.layout)
    source = _Source(text)
    values = kept["reader"].read(source, {})
    while not source.is_over():
        if extra := source.take(1)[0]:
            cause = f"the input should have ended before this line, {abridged(extra)!r}"
            raise InvalidInput(cause, source.taken)
    if found := breach(description, values):
        raise InvalidInput(*explained(description, values, found))
    return values, source


def _chunks(text: str) -> Iterator[str]:
    """Whole lines, without the last one's end."""
    start = 0
    while start < len(text):
        end = text.find("\n", min(start + _CHUNK, len(text) - 1))
        yield text[start:end]
        start = end + 1


class _Source:
    """The lines of a text, as people save it."""

    def __init__(self, text: str) -> None:
        text = text.lstrip("\ufeff").rstrip("\x1a")
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        if not text.endswith("\n"):
            text += "\n"
        if " \n" in text or "\t\n" in text or "\u00a0\n" in text:
            lines = (map(str.rstrip, chunk.split("\n"), repeat(_BLANKS)) for chunk in _chunks(text))
            text = "\n".join(map("\n".join, lines)) + "\n"
        self._blank_lines = 0
        if text.endswith("\n\n") or text == "\n":
            body = text.rstrip("\n")
            self._blank_lines = len(text) - len(body) - bool(body)
            text = body and body + "\n"
        self._text, self._chunks = text, _chunks(text)
        self._lines: list[str] = []
        self._at = 0
        #: How many lines it has, up to the last that holds something.
        self.total = text.count("\n")
        self.taken = self.empty_repetitions = 0

    def is_over(self) -> bool:
        return self.taken >= self.total

    def room(self) -> int:
        """The most lines that can still be taken."""
        return self.total + self._blank_lines + _MOST_DROPPED_LINES - self.taken

    def peek(self, most: int) -> list[str]:
        """Some of the next lines, and at least one. Past the end, they are empty."""
        if self._at == len(self._lines):
            if self.room() <= 0:
                raise InvalidInput("the input ends too soon", self.total or 1)
            self._lines, self._at = next(self._chunks, "").split("\n"), 0
        return self._lines[self._at : self._at + most]

    def skip(self, count: int) -> None:
        self._at += count
        self.taken += count

    def take(self, most: int) -> list[str]:
        lines = self.peek(most)
        self.skip(len(lines))
        return lines

    def canonical(self) -> str:
        return self._text + "\n" * (self.taken - self.total)


class _Misfit(Exception):
    """A line is not as the layout says."""


def _count(expression: Expression, get: Callable[[Values], Any], values: Values) -> int:
    try:
        count = get(values)
    except ArithmeticError:
        raise _Misfit(f"the count {spelled(expression)} can't be worked out") from None
    if count < 0 or count % 1:
        raise _Misfit(f"the count {spelled(expression)} is {abridged(count)}")
    return int(count)


class _FieldReader:
    """Reads the values of one field."""

    def __init__(self, field: Field) -> None:
        self.field, self.name = field, field.name
        self.length = None if field.length is None else getter(_within_line(field.length))
        self._is_whole = not (field.letters or field.words or field.places)
        self._words = {word: word for word in field.words}
        form = _WHOLE
        if field.letters:
            form = f"[{re.escape(field.letters)}]+"
        elif field.places:
            form += (
                rf"\.[0-9]{{{field.places}}}"
                if field.keeps_zeros
                else rf"(?:\.[0-9]{{1,{field.places}}})?"
            )
        self._fits = re.compile(form if field.letters else rf"(?!-[0.]*$){form}").fullmatch

    def one(self, token: str) -> int | str:
        field = self.field
        if field.words:
            if token in self._words:
                return self._words[token]
        elif self._fits(token):
            if self._is_whole:
                return whole_from(token)
            if field.letters:
                return token
            whole, _, fraction = token.partition(".")
            return whole_from(whole + fraction.ljust(field.places, "0"))
        raise _Misfit(f"{field.label} is {abridged(token)!r}, but {self._wanted(token)}")

    def many(self, text: str) -> list[Any]:
        """The values in a text that has one blank between each two."""
        if self._is_whole and _DIGITS.fullmatch(text) and "-0" not in text:
            try:
                # JSON has the same strict form of number, and no reader here is quicker.
                return list(json.loads(f"[{text.replace(' ', ',')}]"))
            except ValueError:
                pass
        values: list[Any] = []
        start = 0
        while start <= len(text):
            end = text.find(" ", start + _CHUNK)
            end = len(text) if end < 0 else end
            values += map(self.one, text[start:end].split(" "))
            start = end + 1
        return values

    def _wanted(self, token: str) -> str:
        field = self.field
        if field.words:
            return f"must be one of {abridged(' '.join(field.words))}"
        if field.letters:
            stray = next((letter for letter in token if letter not in field.letters), "")
            return f"may not hold {stray!r}; its letters are {abridged(field.letters)}"
        if field.places:
            most = "" if field.keeps_zeros else "up to "
            return f"must be a number with {most}{field.places} decimals"
        is_padded = re.fullmatch("[-+]?[0-9]+", token)
        return "must be a whole number" + (", with no + or needless 0" if is_padded else "")


def _within_line(length: Expression) -> Expression:
    if isinstance(length, Operation):
        return Operation(length.operator, tuple(map(_within_line, length.operands)))
    return Name(_LINE_NUMBER) if isinstance(length, Position) else length


class _LineReader:
    """Reads one kind of line."""

    def __init__(self, line: Line) -> None:
        self._line = line
        self._items = [i if isinstance(i, str) else _FieldReader(i) for i in line.items]
        self.names = [field.name for field in line.fields]
        self.has_arrays = any(field.length is not None for field in line.fields)
        self._is_one_word = len(line.items) == 1 and any(f.letters for f in line.fields)

    def read(self, text: str, values: Values) -> None:
        """Puts the line's values among those that its lengths may use."""
        rest: str | None = text or None
        for item in self._items:
            if isinstance(item, str) or item.length is None:
                if rest is None:
                    if not self._is_one_word:
                        raise _Misfit(self._expected(text))
                    values[self.names[0]] = ""
                    return
                token, blank, rest = rest.partition(" ")
                rest = rest if blank else None
                if not isinstance(item, str):
                    values[item.name] = item.one(token)
                elif token != item:
                    raise _Misfit(self._expected(text))
                continue
            assert item.field.length is not None
            length = _count(item.field.length, item.length, values)
            found = 0 if rest is None else rest.count(" ") + 1
            if found < length or (found > length and item is self._items[-1]):
                wanted = f"{item.field.label}[{spelled(item.field.length)}]"
                raise _Misfit(f"{wanted} needs {abridged(length)} values, but has {found:,}")
            own = rest
            if rest is not None and found > length:
                after = rest.split(" ", length)[-1]
                own, rest = rest[: -len(after) - 1], after
            else:
                rest = None
            values[item.name] = item.many(own) if own is not None and length else []
        if rest is not None:
            raise _Misfit(self._expected(text))

    def columns(self, lines: list[str]) -> list[list[Any]]:
        """The values of many lines that have no array. A misfit doesn't tell which line it is."""
        width = len(self._items)
        if set(map(str.count, lines, repeat(" "))) != {width - 1}:
            raise _Misfit
        tokens, columns = " ".join(lines).split(" "), []
        for at, item in enumerate(self._items):
            if not isinstance(item, str):
                columns.append(item.many(" ".join(tokens[at::width])))
            elif set(tokens[at::width]) != {item}:
                raise _Misfit
        return columns

    def _expected(self, text: str) -> str:
        found = repr(abridged(text)) if text else "an empty line"
        return f"expected `{self.form()}`, found {found}"

    def form(self) -> str:
        return " ".join(
            item
            if isinstance(item, str)
            else item.label + ("" if item.length is None else f"[{spelled(item.length)}]")
            for item in self._line.items
        )

    def take(self, source: _Source, values: Values) -> None:
        text = source.take(1)[0]
        try:
            self.read(text, values)
        except _Misfit as misfit:
            raise _refusal(misfit, text, source, self.form()) from None


def _refusal(misfit: _Misfit, text: str, source: _Source, form: str) -> InvalidInput:
    if source.taken > source.total:
        return InvalidInput(f"the input ends where `{form}` should follow", source.total or 1)
    if text.split() != text.split(" ") and text:
        return InvalidInput("put one blank between values, and none before the first", source.taken)
    return InvalidInput(str(misfit), source.taken)


class _RunReader:
    """What `Lines` and a `Block` share: a count, or a line that closes them."""

    def __init__(self, part: Lines | Block) -> None:
        self.key, self._count = part.key, part.count
        self._get = None if isinstance(part.count, Until) else getter(part.count)
        self.closing = " ".join(part.count.closing) if isinstance(part.count, Until) else ""

    def count(self, source: _Source, values: Values) -> int | None:
        if isinstance(self._count, Until) or not self._get:
            return None
        try:
            return _count(self._count, self._get, values)
        except _Misfit as misfit:
            raise InvalidInput(str(misfit), source.taken or 1) from None

    def goes_on(self, source: _Source, count: int | None, done: int) -> bool:
        if count is not None:
            return done < count
        if source.is_over():
            if self.closing:
                cause = f"the input ends without the closing line `{self.closing}`"
                raise InvalidInput(cause, source.total or 1)
            return False
        if self.closing and source.peek(1)[0] == self.closing:
            source.skip(1)
            return False
        return True

    def cut_short(self, source: _Source, count: int, done: int, noun: str) -> InvalidInput:
        assert not isinstance(self._count, Until)
        wanted = f"`{spelled(self._count)} {noun}` asks for {abridged(count)}"
        return InvalidInput(f"{wanted}, but the input ends after {done:,}", source.total or 1)


class _LinesReader(_RunReader):
    def __init__(self, part: Lines) -> None:
        super().__init__(part)
        self._kinds = list(map(_LineReader, part.kinds))
        self._leaders = {kind.items[0]: at for at, kind in enumerate(part.kinds) if kind.items}
        self._is_plain = not any(kind.has_arrays for kind in self._kinds)

    def take(self, source: _Source, values: Values) -> None:
        count, row = self.count(source, values), dict(values)
        kinds: list[int] = []
        for kind in self._kinds:
            for name in kind.names:
                values[name] = []
        while self.goes_on(source, count, len(kinds)):
            is_over = source.is_over()
            lines = self._batch(source, _CHUNK if count is None else count - len(kinds))
            if self._is_plain and len(lines) > 4 and self._take_columns(lines, kinds, values):
                source.skip(len(lines))
                continue
            for text in lines:
                source.skip(1)
                row[_LINE_NUMBER] = len(kinds) + 1
                try:
                    kinds.append(self._take_row(text, row, values))
                except _Misfit as misfit:
                    if is_over and count is not None:
                        raise self.cut_short(source, count, len(kinds), "lines") from None
                    raise _refusal(misfit, text, source, self._forms()) from None
        values[self.key] = kinds

    def _batch(self, source: _Source, most: int) -> list[str]:
        if not self.closing:
            return source.peek(min(most, _CHUNK))
        lines = source.peek(256)
        return lines[: lines.index(self.closing)] if self.closing in lines else lines

    def _forms(self) -> str:
        return " | ".join(kind.form() for kind in self._kinds)

    def _take_row(self, text: str, row: Values, values: Values) -> int:
        at = 0 if len(self._kinds) == 1 else self._leaders.get(text.partition(" ")[0])
        if at is None:
            raise _Misfit(f"expected `{self._forms()}`, found {abridged(text)!r}")
        self._kinds[at].read(text, row)
        for name in self._kinds[at].names:
            values[name].append(row[name])
        return at

    def _take_columns(self, lines: list[str], kinds: list[int], values: Values) -> bool:
        """Reads many lines at once. If one is amiss, it reads none."""
        own, groups = [0] * len(lines), [lines]
        try:
            if len(self._kinds) > 1:
                own = [self._leaders[line.partition(" ")[0]] for line in lines]
                groups = [[] for _ in self._kinds]
                for at, line in zip(own, lines, strict=False):
                    groups[at].append(line)
            pairs = zip(self._kinds, groups, strict=False)
            found = [(kind.names, kind.columns(group)) for kind, group in pairs if group]
        except (_Misfit, KeyError):
            return False
        kinds += own
        for names, columns in found:
            for name, column in zip(names, columns, strict=False):
                values[name] += column
        return True


class _BlockReader(_RunReader):
    def __init__(self, part: Block) -> None:
        super().__init__(part)
        self._body = _PartsReader(part.body)

    def take(self, source: _Source, values: Values) -> None:
        count = self.count(source, values)
        found: list[Values] = []
        while self.goes_on(source, count, len(found)):
            start, is_over = source.taken, source.is_over()
            try:
                found.append(self._body.read(source, values))
            except InvalidInput:
                if is_over and count is not None:
                    raise self.cut_short(source, count, len(found), "times") from None
                raise
            source.empty_repetitions += source.taken == start
            if source.empty_repetitions > _MOST_EMPTY_REPETITIONS:
                raise InvalidInput("a block with no line in it repeats too often", start or 1)
        values[self.key] = found


class _PartsReader:
    """Reads the top of an input, or one repetition of a block."""

    def __init__(self, parts: tuple[Part, ...]) -> None:
        self._readers: list[_LineReader | _LinesReader | _BlockReader] = []
        self._own: list[str] = []
        for part in parts:
            if isinstance(part, Line):
                self._readers.append(_LineReader(part))
                self._own += [field.name for field in part.fields]
            elif isinstance(part, Lines):
                self._readers.append(_LinesReader(part))
                self._own += [part.key, *(f.name for kind in part.kinds for f in kind.fields)]
            else:
                self._readers.append(_BlockReader(part))
                self._own.append(part.key)

    def read(self, source: _Source, outer: Values) -> Values:
        values = dict(outer)
        for reader in self._readers:
            reader.take(source, values)
        return {name: values[name] for name in self._own}
