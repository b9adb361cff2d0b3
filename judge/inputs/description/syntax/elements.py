"""From constraints on single elements, such as `G[1][1] = 0`, to rules."""

from collections.abc import Iterator
from itertools import product

from judge.inputs.description.model import Expression, Matrix, Number, Pinned
from judge.inputs.description.syntax.arithmetic import operation
from judge.inputs.description.syntax.faults import USE_A_VALIDATOR, Refusal
from judge.inputs.description.syntax.grammar import SyntaxNode, walk
from judge.inputs.description.syntax.names import Names
from judge.inputs.description.syntax.slots import Placed, Slot, joined


def is_element(node: SyntaxNode, names: Names) -> bool:
    if node.kind != "name" or not node.parts:
        return False
    is_transposed = [part.text for part in node.parts] in (["j", "i"], ["i", "i"])
    return is_transposed or not all(map(names.is_index, node.parts))


def rules_of_elements(nodes: list[SyntaxNode], names: Names) -> Iterator[Placed]:
    """Such as `G[1][1] = G[N][M] = 0`, `G[i][i] = 0` or `G[i][j] = G[j][i]`."""
    elements = [node for node in nodes if is_element(node, names)]
    others = [node for node in nodes if node not in elements]
    if len(others) != 1:
        raise Refusal(f"an element needs one value, as in `A[1] = 0`; {USE_A_VALIDATOR}")
    for element, value in product(elements, others):
        slot = names.slot(element.text)
        name, indices = slot.field.name, [part.text for part in element.parts]
        if len(names.slots[element.text]) > 1:
            raise Refusal(f"{element.text} is in several kinds of line; give this one its own name")
        if value == element._replace(parts=element.parts[::-1]) and indices == ["j", "i"]:
            yield Matrix(slot.as_grid(is_square=True).field.name, symmetric=True), slot.blocks
        elif indices == ["i", "i"]:
            slot.as_grid(is_square=True)
            yield Matrix(name, diagonal=slot.stored(text_of_node(value))), slot.blocks
        else:
            yield _pinned(slot, element, value, names)


def text_of_node(node: SyntaxNode) -> str:
    is_negative = node.text == "-" and node.parts[:1] == (SyntaxNode("number", "0"),)
    return f"-{node.parts[1].text}" if is_negative else node.text


def _pinned(slot: Slot, element: SyntaxNode, value: SyntaxNode, names: Names) -> Placed:
    label, depth = slot.field.label, len(slot.axes)
    if len(element.parts) != depth + bool(slot.field.letters):
        depth += bool(slot.field.letters)
        raise Refusal(f"one element of {label} is written `{label}{'[1]' * depth}`")
    if any(names.is_index(inner) for part in element.parts for inner in walk(part)):
        raise Refusal(f"a place must be one number, as in `{label}[1]`; {USE_A_VALIDATOR}")
    parts = list(map(names.term, element.parts))
    place = tuple(part.expression for part in parts)
    if any(isinstance(at, Number) and (at.value < 1 or at.value % 1) for at in place):
        raise Refusal(f"places count from 1, so the first is `{label}{'[1]' * len(place)}`")
    held: Expression | str
    if slot.is_text or value.kind == "quoted":
        stored = slot.stored(text_of_node(value))
        held = stored if isinstance(stored, str) else Number(stored)
    else:
        parts.append(names.term(value))
        held = parts[-1].expression
        if slot.field.places:
            held = operation("*", held, Number(10**slot.field.places))
    if any(part.axes for part in parts):
        raise Refusal(f"the place and the value of an element can't be lists; {USE_A_VALIDATOR}")
    blocks = joined(Number(0), [slot.term(Number(0)), *parts]).blocks
    return Pinned(slot.field.name, place, held), blocks
