"""From the values of an input to its text."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice, repeat
from typing import Any

from judge.inputs.description.model import Description, Field, Line, Lines, Part, Until, Values
from judge.inputs.description.numerals import token_of

#: Texts are joined this many at a time, since each takes far more memory alone.
_BATCH = 1 << 14


def write(description: Description, values: Values) -> str:
    """The canonical text. It doesn't check the constraints."""
    try:
        return _joined("\n", lines_of(description.layout, values), "\n")
    except ValueError:
        # `str` is quick, but refuses a very long number.
        return _joined("\n", lines_of(description.layout, values, is_long=True), "\n")


def lines_of(parts: tuple[Part, ...], values: Values, is_long: bool = False) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Line):
            yield _line(part, values, is_long)
            continue
        if isinstance(part, Lines):
            kinds = [_rows(kind, values, is_long) for kind in part.kinds]
            if len(kinds) == 1 and part.kinds[0].fields:
                yield from kinds[0]
            else:
                yield from map(next, map(kinds.__getitem__, values[part.key]))
        else:
            for own in values[part.key]:
                yield from lines_of(part.body, own, is_long)
        if isinstance(part.count, Until) and part.count.closing:
            yield " ".join(part.count.closing)


def _line(line: Line, values: Values, is_long: bool) -> str:
    texts = []
    for item in line.items:
        if isinstance(item, str):
            texts.append(item)
        elif item.length is None:
            texts.append(token_of(item, values[item.name]))
        elif values[item.name]:
            texts.append(_array(item, is_long, values[item.name]))
    return " ".join(texts)


def _rows(kind: Line, values: Values, is_long: bool) -> Iterator[str]:
    fields = kind.fields
    if len(fields) == len(kind.items) > 1 and not any(
        f.length or f.places or is_long for f in fields
    ):
        # One format for the line is quicker than a text for each value.
        form = " ".join(["%s"] * len(fields))
        return map(form.__mod__, zip(*(values[field.name] for field in fields), strict=False))
    columns: list[Iterable[str]] = []
    has_arrays = False
    for item in kind.items:
        if isinstance(item, str):
            columns.append(repeat(item))
        elif item.length is None:
            columns.append(_tokens(item, is_long, values[item.name]))
        else:
            has_arrays = True
            columns.append(map(partial(_array, item, is_long), values[item.name]))
    if len(columns) <= 1:
        return iter(columns[0] if columns else repeat(""))
    rows = zip(*columns, strict=False)
    return map(" ".join, map(partial(filter, None), rows) if has_arrays else rows)


def _tokens(field: Field, is_long: bool, items: list[Any]) -> Iterator[str]:
    return map(partial(token_of, field) if field.places or is_long else str, items)


def _array(field: Field, is_long: bool, items: list[Any]) -> str:
    if not (field.places or is_long):
        return " ".join(["%s"] * len(items)) % tuple(items)
    tokens = _tokens(field, is_long, items)
    return " ".join(tokens) if len(items) <= _BATCH else _joined(" ", tokens)


def _joined(separator: str, texts: Iterator[str], end: str = "") -> str:
    pieces: list[str] = []
    while batch := list(islice(texts, _BATCH)):
        pieces += separator.join(batch), separator
    return "".join([*pieces[:-1], end]) if pieces else ""
