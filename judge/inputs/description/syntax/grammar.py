"""The grammar of formulas: sums, products and chains of comparisons."""

import re
from functools import cache
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedInput

from judge.inputs.description.syntax.faults import Refusal
from judge.inputs.description.syntax.pasted import (
    FUNCTIONS,
    NAME,
    NUMBER,
    QUOTED,
    plain_formula,
    unquote,
)

MOST_NESTING = 40

_GRAMMAR = rf"""
chain: group (COMPARISON group)*
group: sum ("," sum)*
?sum: product | sum (PLUS | MINUS) product -> operation
?product: signed | product TIMES signed -> operation
?signed: power | MINUS signed -> negative | PLUS signed -> positive
?power: atom | atom POWER signed -> operation
?atom: NUMBER -> number
    | QUOTED -> quoted
    | "…" -> dots
    | NAME ("[" group "]")* -> name
    | FUNCTION "(" group ")" -> call
    | "(" group ")" -> brackets
    | "{{" group "}}" -> brackets
COMPARISON: /[<>!]=|[<>=]/
PLUS: "+"
MINUS: "-"
TIMES: /[*\/%]/
POWER: "^"
FUNCTION.2: /({"|".join(FUNCTIONS)})(?= *\()/
NAME: /{NAME}/
NUMBER: /{NUMBER}/
QUOTED: /{QUOTED}/
%ignore " "
"""


class SyntaxNode(NamedTuple):
    """A part of a formula, before its names are looked up."""

    #: number, quoted, dots, name, call, operation, or row for `(X, Y)`.
    kind: str
    text: str = ""
    #: The operands, or a name's subscripts.
    parts: tuple["SyntaxNode", ...] = ()


class Chain(NamedTuple):
    """Such as `1 <= N, M <= 5`. There is a comparison between each two groups."""

    groups: list[list[SyntaxNode]]
    comparisons: list[str]


def chain_of(text: str) -> Chain:
    formula = plain_formula(text)
    try:
        tree = _parser().parse(formula)
    except UnexpectedInput as error:
        raise Refusal(f"can't read `{unquote(text).strip()}`: {_cause(error, formula)}") from None
    groups = [list(_nodes([group], 0)) for group in tree.children[::2]]
    return Chain(groups, list(map(str, tree.children[1::2])))


def formula_of(text: str) -> SyntaxNode:
    """A single value, such as `N-1`."""
    groups = chain_of(text).groups
    if len(groups) > 1 or len(groups[0]) > 1:
        raise Refusal(f"`{unquote(text).strip()}` must be one value, such as `N` or `2*N-1`")
    return groups[0][0]


def walk(node: SyntaxNode) -> list[SyntaxNode]:
    """A node, and all those within it."""
    return [node, *(inner for part in node.parts for inner in walk(part))]


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="chain", parser="lalr", lexer="basic")


def _cause(error: UnexpectedInput, formula: str) -> str:
    if len(re.findall(r"[(\[{]", formula)) != len(re.findall(r"[)\]}]", formula)):
        return "its brackets don't match"
    if re.search(r"[^\W\d_]{2} +[^\W\d_]{2}|// *[^\W\d_]{2}", formula):
        return "it holds words; put # before a remark"
    if isinstance(error, UnexpectedCharacters):
        sign = re.match(r"\\[A-Za-z]+|.", formula[error.pos_in_stream :], re.DOTALL)
        return f"{sign and sign[0]!r} has no meaning here"
    token = getattr(error, "token", "")
    if not token:
        return "a value is missing at its end"
    if "COMMA" in getattr(error, "expected", ()) and token[0].isalnum():
        return f"put a comma or a sign, such as * or <=, before `{token}`"
    return f"`{unquote(token).replace('…', '...')}` can't stand there"


def _nodes(children: list[Any], depth: int) -> tuple[SyntaxNode, ...]:
    found: list[SyntaxNode] = []
    for child in children:
        if isinstance(child, Tree) and child.data == "group":
            found += _nodes(child.children, depth)
        elif isinstance(child, Tree):
            found.append(_node(child, depth + 1))
    return tuple(found)


def _node(tree: Tree[Token], depth: int) -> SyntaxNode:
    if depth > MOST_NESTING:
        raise Refusal(
            f"a formula may nest {MOST_NESTING} brackets and operations; write a simpler one"
        )
    parts = _nodes(tree.children, depth)
    if tree.data == "negative":
        return SyntaxNode("operation", "-", (SyntaxNode("number", "0"), *parts))
    if tree.data in ("positive", "brackets"):
        return parts[0] if len(parts) == 1 else SyntaxNode("row", "", parts)
    text = "".join(child for child in tree.children if isinstance(child, Token))
    return SyntaxNode(str(tree.data), unquote(text), parts)
