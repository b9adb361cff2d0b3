"""From tokens to a field's values."""

import json
import re
from collections.abc import Callable
from typing import Any

from judge.inputs.description.explaining import abridged, spelled
from judge.inputs.description.expressions import getter
from judge.inputs.description.model import Expression, Field, Name, Operation, Position, Values
from judge.inputs.description.numerals import whole_from
from judge.inputs.description.readers.text import CHUNK

#: Among a line's values, the key of what `i` stands for.
LINE_NUMBER = "line number"

_DIGITS = re.compile("[-0-9 ]+")
_WHOLE = "-?(?:0|[1-9][0-9]*)"


class Misfit(Exception):
    """A line is not as the layout says."""


def count_from(expression: Expression, get: Callable[[Values], Any], values: Values) -> int:
    try:
        count = get(values)
    except ArithmeticError:
        raise Misfit(f"the count {spelled(expression)} can't be worked out") from None
    if count < 0 or count % 1:
        raise Misfit(f"the count {spelled(expression)} is {abridged(count)}")
    return int(count)


class FieldReader:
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
        raise Misfit(f"{field.label} is {abridged(token)!r}, but {self._wanted(token)}")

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
            end = text.find(" ", start + CHUNK)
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
    return Name(LINE_NUMBER) if isinstance(length, Position) else length
