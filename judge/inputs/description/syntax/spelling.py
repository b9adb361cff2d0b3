"""The ways to write a name, and advice on one that `input:` lacks."""

import re
from collections.abc import Collection
from functools import reduce

from judge.base.strict_yaml import did_you_mean
from judge.inputs.description.syntax.faults import Refusal
from judge.inputs.description.syntax.grammar import SyntaxNode

#: As subscripts, these mean every place.
INDICES = ("i", "j", "k")


def spelled_out(node: SyntaxNode, labels: Collection[str]) -> SyntaxNode:
    """A formula with `Ai` as `A[i]`, `x_1` as the field `x1`, and `NM` as `N*M`."""
    node = node._replace(parts=tuple(spelled_out(part, labels) for part in node.parts))
    if node.kind != "name" or node.text in labels or node.text in INDICES:
        return node
    written = node.text
    for label in labels:
        if label.replace("_", "") == written.replace("_", ""):
            return node._replace(text=label)
    for label in sorted(filter(written.startswith, labels), key=len, reverse=True):
        rest = written[len(label) :]
        if re.fullmatch("(_?[ijk]){1,2}", rest) and (rest not in labels or rest in "ij"):
            places = [SyntaxNode("name", index) for index in rest.replace("_", "")]
        elif re.fullmatch("_?[0-9]+", rest):
            places = [SyntaxNode("number", rest.lstrip("_"))]
        elif rest[0] == "_" and rest[1:] in labels:
            places = [SyntaxNode("name", rest[1:])]
        else:
            continue
        return SyntaxNode("name", label, (*places, *node.parts))
    if len(written) <= 4 and not node.parts and all(letter in labels for letter in written):
        factors = [SyntaxNode("name", letter) for letter in written]
        return reduce(lambda a, b: SyntaxNode("operation", "*", (a, b)), factors)
    return node


def unknown(name: str, labels: Collection[str]) -> Refusal:
    near = [label for label in labels if label.casefold() in (name.casefold(), name[0].casefold())]
    advice = f"did you mean {near[0]!r}?" if near else did_you_mean(name, labels)
    return Refusal(f"`input:` has no {name!r}; {advice}" if labels else f"`input:` has no {name!r}")
