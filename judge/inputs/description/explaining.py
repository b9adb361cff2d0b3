"""A broken constraint in words, with the line of the input that breaks it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from judge.inputs.description.checking import Breach
from judge.inputs.description.expressions import evaluate
from judge.inputs.description.model import (
    Block,
    Count,
    Description,
    Distinct,
    Expression,
    Graph,
    Length,
    Line,
    Lines,
    Name,
    NotClosing,
    Number,
    Operation,
    Part,
    Position,
    Relation,
    Rule,
    Total,
    Until,
    Values,
)
from judge.inputs.description.numerals import digits_of, token_of

_LONGEST_SHOWN = 64
#: A larger number would take long to put into digits.
_MOST_SHOWN_BITS = 1 << 16


def abridged(value: int | Fraction | str) -> str:
    """A value for a message."""
    if isinstance(value, Fraction):
        whole = abridged(value.numerator)
        return whole if value.denominator == 1 else f"{whole}/{abridged(value.denominator)}"
    if isinstance(value, int) and value.bit_length() > _MOST_SHOWN_BITS:
        return "a very long number"
    text = value if isinstance(value, str) else digits_of(value)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:40]}...{text[-10:]}"


def spelled(expression: Expression, is_operand: bool = False) -> str:
    """An expression much as it was written."""
    if isinstance(expression, Number):
        return abridged(expression.value)
    if isinstance(expression, Name):
        return _label(expression.name)
    if isinstance(expression, Length):
        return f"len({_label(expression.name)})"
    if isinstance(expression, Position):
        return "i"
    if isinstance(expression, Total):
        return f"{expression.function}({spelled(expression.operand)})"
    if isinstance(expression, Count):
        return f"count({_label(expression.name)}, {abridged(expression.value)})"
    if not isinstance(expression, Operation):
        return "the count"
    if expression.operator.isalpha():
        return f"{expression.operator}({', '.join(map(spelled, expression.operands))})"
    text = expression.operator.join(spelled(operand, True) for operand in expression.operands)
    return f"({text})" if is_operand else text


def explained(description: Description, values: Values, breach: Breach) -> tuple[str, int | None]:
    """What is wrong, and on which line of the input if one is to blame."""
    constraint, shown, lines = breach.constraint, [], []
    for term in dict.fromkeys(_terms(constraint.rule)):
        try:
            value = evaluate(term, breach.values)
        except ArithmeticError:
            continue
        place: tuple[int, ...] = ()
        for at in breach.place:
            if isinstance(value, list) or (isinstance(value, str) and isinstance(term, Name)):
                value, place = value[at], (*place, at)
        if isinstance(term, (Name, Length)):
            lines.append(_line_of(description.layout, values, breach, term.name, place))
        if not isinstance(value, list):
            shown.append(_fact(description, term, place, value))
    facts = "; ".join(filter(None, [", ".join(shown), breach.remark]))
    cause = f"this breaks `{constraint.text}` (judge.yaml:{constraint.line})"
    return f"{cause}: {facts}" if facts else cause, max(lines, default=None)


def _label(name: str) -> str:
    return name.partition(".")[0]


def _terms(rule: Rule) -> Iterator[Expression]:
    """The values worth showing."""
    if isinstance(rule, Relation):
        waiting = [rule.right, rule.left]
        while waiting:
            term = waiting.pop()
            if isinstance(term, Operation):
                waiting += reversed(term.operands)
            elif not isinstance(term, Number):
                yield term
    elif isinstance(rule, Distinct):
        yield from map(Name, rule.names)
    elif isinstance(rule, Graph):
        yield from map(Name, (rule.tail, rule.head))
    elif not isinstance(rule, NotClosing):
        yield Name(rule.name)


def _fact(description: Description, term: Expression, place: tuple[int, ...], value: Any) -> str:
    if not isinstance(term, Name):
        return f"{spelled(term)} = {abridged(value)}"
    field = description.fields[term.name]
    if field.places and value.bit_length() <= _MOST_SHOWN_BITS:
        value = token_of(field, value)
    is_element = field.length is not None or (field.letters and len(value) == 1)
    subscripts = "".join(f"[{at + 1}]" for at in place) if is_element else ""
    return f"{field.label}{subscripts} = {abridged(value)}"


def _line_of(
    parts: tuple[Part, ...], values: Values, breach: Breach, name: str, place: tuple[int, ...]
) -> int:
    """The line, from 1, that holds a field's value at a place."""
    line, repetitions = 1, list(breach.repetitions)
    waiting = list(parts)
    while waiting:
        part = waiting.pop(0)
        if isinstance(part, Line) and any(field.name == name for field in part.fields):
            break
        if isinstance(part, Lines):
            for kind, form in enumerate(part.kinds):
                if any(field.name == name for field in form.fields):
                    rows = [at for at, each in enumerate(values[part.key]) if each == kind]
                    return line + (rows[place[0]] if place else 0)
        if isinstance(part, Block) and _holds(part, name):
            at = repetitions.pop(0)
            line += sum(_size(each, own) for own in values[part.key][:at] for each in part.body)
            waiting, values = list(part.body), values[part.key][at]
        else:
            line += _size(part, values)
    return line


def _holds(block: Block, name: str) -> bool:
    return name in Description(block.body, ()).fields


def _size(part: Part, values: Values) -> int:
    """How many lines a part takes."""
    if isinstance(part, Line):
        return 1
    closing = isinstance(part.count, Until) and bool(part.count.closing)
    if isinstance(part, Lines):
        return len(values[part.key]) + closing
    return sum(_size(each, own) for own in values[part.key] for each in part.body) + closing
