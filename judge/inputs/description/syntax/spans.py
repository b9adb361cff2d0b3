"""Asides such as `(1 <= i <= N)`, which say what places a constraint is for."""

from judge.inputs.description.syntax.arithmetic import offset_of
from judge.inputs.description.syntax.faults import USE_A_VALIDATOR, Refusal
from judge.inputs.description.syntax.grammar import Chain, walk
from judge.inputs.description.syntax.names import Names
from judge.inputs.description.syntax.spelling import INDICES


def is_span(chain: Chain, names: Names) -> bool:
    """Whether it is like `1 <= i <= N` or `i != j`."""
    nodes = [node for group in chain.groups for node in group]
    has_index = any(
        n.kind == "name" and n.text in INDICES and n.text not in names.slots for n in nodes
    )
    return has_index and not any(names.slot(label).axes for label in names.labels_in(*nodes))


def require_whole_span(span: Chain, chain: Chain, names: Names) -> None:
    """Rules hold for every place, so one that is meant for some is refused."""
    nodes = [inner for group in chain.groups for node in group for inner in walk(node)]
    if len(span.groups) != 3 or any(c[0] != "<" for c in span.comparisons):
        if len(span.groups) == 2 and any(n.text not in INDICES for g in span.groups for n in g):
            raise Refusal(f"a constraint holds at every place `i`; {USE_A_VALIDATOR} for some")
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
        raise Refusal(
            "`i` counts the places from 1; write the constraint for that, without its span"
        )
    for node in nodes:
        if node.kind == "name" and index in node.parts and node.text in names.slots:
            axis, *_ = names.slot(node.text).axes[node.parts.index(index) :] or [""]
            if not isinstance(axis, str) and (start or offset_of(axis) != (base, last - first + 1)):
                advice = f"{USE_A_VALIDATOR} for a part"
                raise Refusal(f"a constraint holds for all of {node.text}; {advice}")
