"""From a chain of comparisons to single rules."""

from collections.abc import Iterator
from itertools import pairwise, product

from judge.inputs.description.model import (
    Distinct,
    Expression,
    Matrix,
    Name,
    Number,
    Operation,
    Order,
    Ordered,
    Pinned,
    Relation,
    Rule,
)
from judge.inputs.description.syntax.arithmetic import offset_of, operation
from judge.inputs.description.syntax.faults import USE_A_VALIDATOR, Fault
from judge.inputs.description.syntax.grammar import Chain, Node, walk
from judge.inputs.description.syntax.names import (
    INDICES,
    Blocks,
    Names,
    Slot,
    Term,
    joined,
    spelled_out,
)

#: A rule, and the blocks in which it holds.
Placed = tuple[Rule, Blocks]

MOST_PAIRS = 400

_MIRRORED = {">=": "<=", ">": "<"}
_ORDERS = {"<": Order.INCREASING, "<=": Order.SORTED}
_ORDERS |= {">": Order.DECREASING, ">=": Order.REVERSE_SORTED}


def rules_of_chains(chains: list[Chain], names: Names) -> Iterator[Placed]:
    """The rules of one line's chains. Some may only say which places `i` runs over."""
    chains = [_spelled_out(chain, names) for chain in chains]
    spans = [chain for chain in chains if _is_span(chain, names)]
    for chain in chains:
        if chain not in spans:
            for span in spans:
                _require_whole_span(span, chain, names)
            yield from _rules(chain, names)


def require_list(slot: Slot) -> Slot:
    if not slot.axes:
        raise Fault(f"{slot.field.label} is a single value, and this needs a list")
    return slot


def require_grid(slot: Slot, is_square: bool = False) -> Slot:
    label = slot.field.label
    if len(slot.axes) + bool(slot.field.letters) != 2:
        raise Fault(f"{label} is no grid; one is written `N lines: {label}[M]`")
    if is_square and len(set(slot.axes)) > 1:
        raise Fault(f"{label} must be square for this, as in `N lines: {label}[N]`")
    return slot


def _spelled_out(chain: Chain, names: Names) -> Chain:
    groups = [[spelled_out(node, names.slots) for node in group] for group in chain.groups]
    for at, group in enumerate(groups):
        if len(group) > 2 and group[-2].kind == "dots" and group[0].text == group[-1].text:
            groups[at] = [Node("name", group[0].text)]
    return Chain(groups, chain.comparisons)


def _is_span(chain: Chain, names: Names) -> bool:
    """Whether it is like `1 <= i <= N` or `i != j`."""
    nodes = [node for group in chain.groups for node in group]
    has_index = any(
        n.kind == "name" and n.text in INDICES and n.text not in names.slots for n in nodes
    )
    return has_index and not any(names.slot(label).axes for label in names.labels_in(*nodes))


def _require_whole_span(span: Chain, chain: Chain, names: Names) -> None:
    """Rules hold for every place, so one that is meant for some is refused."""
    nodes = [inner for group in chain.groups for node in group for inner in walk(node)]
    if len(span.groups) != 3 or any(c[0] != "<" for c in span.comparisons):
        return
    index = span.groups[1][0]
    if any(inner.text in INDICES for at in (0, 2) for inner in walk(span.groups[at][0])):
        return
    (start, first), (base, last) = (
        offset_of(names.term(span.groups[at][0]).expression) for at in (0, 2)
    )
    first, last = first + (span.comparisons[0] == "<"), last - (span.comparisons[1] == "<")
    subscripts = [part for node in nodes if node.kind == "name" for part in node.parts]
    if any(part.kind == "operation" for part in subscripts):
        return
    if first != 1 and nodes.count(index) > subscripts.count(index):
        raise Fault("`i` counts the places from 1; write the constraint for that, without its span")
    for node in nodes:
        if node.kind == "name" and index in node.parts and node.text in names.slots:
            axes = names.slot(node.text).axes[node.parts.index(index) :]
            is_counted = axes and not isinstance(axes[0], str)
            if is_counted and (start or offset_of(axes[0]) != (base, last - first + 1)):  # type: ignore[arg-type]
                raise Fault(
                    f"a constraint holds for all of {node.text}; {USE_A_VALIDATOR} for a part"
                )


def _rules(chain: Chain, names: Names) -> Iterator[Placed]:
    groups, comparisons = chain
    if sum(len(a) * len(b) for a, b in pairwise(groups)) > MOST_PAIRS:
        raise Fault(f"one chain may compare {MOST_PAIRS} pairs of values; split it")
    nodes = [node for group in groups for node in group]
    if any(node.kind == "dots" for node in nodes):
        yield from _written_out(chain, names)
    elif set(comparisons) == {"="} and any(_is_element(node, names) for node in nodes):
        yield from _elements(nodes, names)
    else:
        for group in groups[1:-1]:
            if not any(inner.kind == "name" for inner in walk(group[0])) and comparisons[0] != "=":
                advice = "between two constraints, put a comma and a blank"
                raise Fault(f"a number stands in the middle of this chain; {advice}")
        for (lefts, rights), comparison in zip(pairwise(groups), comparisons, strict=True):
            for left, right in product(lefts, rights):
                yield from _pair(left, comparison, right, names)


def _is_element(node: Node, names: Names) -> bool:
    if node.kind != "name" or not node.parts:
        return False
    is_transposed = [part.text for part in node.parts] in (["j", "i"], ["i", "i"])
    return is_transposed or not all(map(names.is_index, node.parts))


def _written_out(chain: Chain, names: Names) -> Iterator[Placed]:
    """Such as `1 <= A_1 < A_2 < ... < A_N <= 100`."""
    groups, comparisons = chain
    dots = next((at for at, group in enumerate(groups) if group[0].kind == "dots"), 0)
    label = groups[dots - 1][0].text
    run = [at for at, group in enumerate(groups) if at == dots or group[0].text == label]
    signs = set(comparisons[run[0] : run[-1]])
    if not run[0] < dots < run[-1] or len(signs) > 1 or not signs <= _ORDERS.keys():
        raise Fault("dots can only stand as in `A_1 < A_2 < ... < A_N`")
    yield from _ordered(label, signs.pop(), names)
    shorter = [*groups[: run[0]], [Node("name", label)], *groups[run[-1] + 1 :]]
    yield from _rules(Chain(shorter, comparisons[: run[0]] + comparisons[run[-1] :]), names)


def _ordered(label: str, comparison: str, names: Names) -> Iterator[Placed]:
    names.slot(label)
    for slot in names.slots[label]:
        yield Ordered(require_list(slot).field.name, _ORDERS[comparison]), slot.blocks


def _elements(nodes: list[Node], names: Names) -> Iterator[Placed]:
    """Such as `G[1][1] = G[N][M] = 0`, `G[i][i] = 0` or `G[i][j] = G[j][i]`."""
    elements = [node for node in nodes if _is_element(node, names)]
    others = [node for node in nodes if node not in elements]
    if len(others) != 1:
        raise Fault(f"an element needs one value, as in `A[1] = 0`; {USE_A_VALIDATOR}")
    for element, value in product(elements, others):
        slot = names.slot(element.text)
        name, indices = slot.field.name, [part.text for part in element.parts]
        if len(names.slots[element.text]) > 1:
            raise Fault(f"{element.text} is in several kinds of line; give this one its own name")
        if value == element._replace(parts=element.parts[::-1]) and indices == ["j", "i"]:
            yield Matrix(require_grid(slot, True).field.name, symmetric=True), slot.blocks
        elif indices == ["i", "i"]:
            require_grid(slot, True)
            yield Matrix(name, diagonal=slot.stored(_text_of(value))), slot.blocks
        else:
            yield _pinned(slot, element, value, names)


def _text_of(node: Node) -> str:
    is_negative = node.text == "-" and node.parts[:1] == (Node("number", "0"),)
    return f"-{node.parts[1].text}" if is_negative else node.text


def _pinned(slot: Slot, element: Node, value: Node, names: Names) -> Placed:
    label, depth = slot.field.label, len(slot.axes)
    if len(element.parts) != depth + bool(slot.field.letters):
        depth += bool(slot.field.letters)
        raise Fault(f"one element of {label} is written `{label}{'[1]' * depth}`")
    if any(names.is_index(inner) for part in element.parts for inner in walk(part)):
        raise Fault(f"a place must be one number, as in `{label}[1]`; {USE_A_VALIDATOR}")
    parts = list(map(names.term, element.parts))
    place = tuple(part.expression for part in parts)
    if any(isinstance(at, Number) and (at.value < 1 or at.value % 1) for at in place):
        raise Fault(f"places count from 1, so the first is `{label}{'[1]' * len(place)}`")
    held: Expression | str
    if slot.is_text or value.kind == "quoted":
        stored = slot.stored(_text_of(value))
        held = stored if isinstance(stored, str) else Number(stored)
    else:
        parts.append(names.term(value))
        held = parts[-1].expression
        if slot.field.places:
            held = operation("*", held, Number(10**slot.field.places))
    if any(part.axes for part in parts):
        raise Fault(f"the place and the value of an element can't be lists; {USE_A_VALIDATOR}")
    blocks = joined(Number(0), [slot.term(Number(0)), *parts]).blocks
    return Pinned(slot.field.name, place, held), blocks


def _pair(left: Node, comparison: str, right: Node, names: Names) -> Iterator[Placed]:
    if rules := list(_between_places(left, comparison, right, names)):
        yield from rules
        return
    if comparison in _MIRRORED:
        left, comparison, right = right, _MIRRORED[comparison], left
    labels = names.labels_in(left, right)
    subscripts = {n.parts for side in (left, right) for n in walk(side) if n.kind == "name"}
    if len({parts for parts in subscripts if len(parts) == 1 and names.is_index(parts[0])}) > 1:
        raise Fault(f"lists are compared at the same place, not at i and j; {USE_A_VALIDATOR}")
    for reading in names.readings(labels):
        a, b = map(reading.beside(labels).term, (left, right))
        blocks = joined(a.expression, [a, b], labels).blocks
        if isinstance(a.expression, Number) and isinstance(b.expression, Number):
            raise Fault("this compares two numbers; one side must name something from `input:`")
        _require_decimals(a, right, names, left)
        _require_decimals(b, left, names, right)
        yield Relation(a.expression, comparison, b.expression), blocks
        match a.expression:
            case Operation("abs", (inner,)) if comparison != "!=":
                sign = comparison.replace("<=", "=").replace("=", "<=")
                yield Relation(operation("-", Number(0), b.expression), sign, inner), blocks
                yield Relation(inner, sign, b.expression), blocks


def _require_decimals(term: Term, bound: Node, names: Names, node: Node) -> None:
    """A bound such as 0.01 shows that a field is a decimal, but not how many places it has."""
    match term.expression:
        case Name() | Operation("abs", (Name(),)):
            digits = _text_of(bound).partition(".")[2]
            if digits.isdigit() or "e-" in _text_of(bound).lower():
                label = names.labels_in(node)[0]
                line = f"`{label} has {len(digits) if digits.isdigit() else 6} decimals`"
                raise Fault(f"{label} has a decimal as its bound; add a line such as {line}")


def _between_places(left: Node, comparison: str, right: Node, names: Names) -> Iterator[Placed]:
    """Such as `A_i < A_{i+1}`, `A_i != A_j` or `(X_i, Y_i) != (X_j, Y_j)`."""
    lefts, rights = (side.parts if side.kind == "row" else (side,) for side in (left, right))
    labels = [node.text for node in lefts]
    if any(node.kind != "name" or len(node.parts) != 1 for node in (*lefts, *rights)):
        return
    if labels != [node.text for node in rights]:
        return
    (here,), (there,) = lefts[0].parts, rights[0].parts
    if comparison == "!=" and here != there and names.is_index(here) and names.is_index(there):
        slots = [require_list(names.slot(label)) for label in labels]
        blocks = joined(Number(0), [slot.term(Number(0)) for slot in slots], labels).blocks
        yield Distinct(tuple(slot.field.name for slot in slots)), blocks
    elif comparison in _ORDERS and len(labels) == 1:
        steps = {Node("name", "i"): 0}
        for sign, step in ("+", 1), ("-", -1):
            steps[Node("operation", sign, (Node("name", "i"), Node("number", "1")))] = step
        if here in steps and there in steps and abs(steps[here] - steps[there]) == 1:
            if steps[here] > steps[there]:
                comparison = comparison.translate(str.maketrans("<>", "><"))
            yield from _ordered(labels[0], comparison, names)
