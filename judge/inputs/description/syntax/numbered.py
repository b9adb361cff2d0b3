"""From a claim of a permutation or a graph to rules. Ranges tell where their numbers start."""

import re
from collections.abc import Iterator

from judge.base.strict_yaml import did_you_mean
from judge.inputs.description.expressions import terms
from judge.inputs.description.model import (
    Distinct,
    Expression,
    Graph,
    Length,
    Name,
    Number,
    Position,
    Relation,
    Rule,
)
from judge.inputs.description.syntax.arithmetic import offset_of, operation, shifted
from judge.inputs.description.syntax.faults import USE_A_VALIDATOR, Refusal
from judge.inputs.description.syntax.grammar import formula_of
from judge.inputs.description.syntax.names import Names
from judge.inputs.description.syntax.slots import Slot, length_of
from judge.inputs.description.syntax.spelling import spelled_out

_OF = re.compile(
    r"(?:the )?(?:integers |numbers )?(?:from )?(?P<open>[(\[{] ?)?"
    r"(?:(?P<first>[01]) ?(?:-|.*(?:\.\.|,|~|\bto\b|through))|length|size) ?"
    r"(?P<end>.+?)(?(open) ?[)\]}])"
)
_ADJECTIVES = ("simple", "connected", "directed", "acyclic", "undirected", "rooted", "weighted")


def rules_of_permutation(
    slot: Slot, of: str | None, across: bool, names: Names, known: list[Rule]
) -> Iterator[Rule]:
    """`of` is such as `1..N`, `(1, 2, ..., N)` or `length N`."""
    slot.as_whole()
    length, across = length_of(slot), across and len(slot.axes) > 1
    if across:
        if isinstance(rows := slot.axes[0], str):
            raise Refusal("a permutation across lines needs a grid, as in `N lines: G[M]`")
        length = operation("*", rows, length)
    first = 0 if Number(0) in _ends([slot], known, is_upper=False) else 1
    if of:
        given = _OF.fullmatch(of)
        if not given:
            raise Refusal(f"a permutation is of 1 to its length, or from 0; {USE_A_VALIDATOR}")
        first = int(given["first"] or first)
        end = names.term(spelled_out(formula_of(given["end"]), names.slots))
        size = shifted(end.expression, 1 - first if given["first"] else 0)
        if size != shifted(length, 0):
            if end.axes or end.blocks != slot.blocks[: len(end.blocks)]:
                raise Refusal(f"a permutation is of 1 to its length, and not to `{given['end']}`")
            yield Relation(length, "=", size)
    yield Distinct((slot.field.name,), across)
    yield from _within(slot, Number(first), shifted(length, first - 1), known)


def rules_of_graph(
    slots: list[Slot], words: list[str], noun: str, names: Names, known: list[Rule]
) -> Iterator[Rule]:
    for word in words:
        if word not in _ADJECTIVES:
            raise Refusal(f"a graph can't be {word!r}; {did_you_mean(word, _ADJECTIVES)}")
    if len(slots) != 2 or any(
        s.field.length or not s.lines or s.lines != slots[0].lines for s in slots
    ):
        grid = "; for a grid, write `G is connected through 0`" * (words == ["connected"])
        raise Refusal(f"a {noun} needs the two ends of its edges, as `U V` in `M lines: U V`{grid}")
    tail, head = map(Slot.as_whole, slots)
    is_tree = noun == "tree"
    if ("rooted" in words and not is_tree) or ("directed" in words and noun in ("tree", "forest")):
        raise Refusal(
            "write `a rooted tree`, in which U is V's parent, or `a directed acyclic graph`"
        )
    lows = [low.value for low in _ends(slots, known, is_upper=False) if isinstance(low, Number)]
    first = int(min(lows, default=1))
    if is_tree:
        first = min(first, 1)
        last = shifted(length_of(tail), first)
    elif highs := [end for end in _ends(slots, known, is_upper=True) if _is_single(end, names)]:
        last = max(highs, key=lambda high: (not isinstance(high, Number), offset_of(high)[1]))
    else:
        example = f"`1 <= {tail.field.label}, {head.field.label} <= N`"
        raise Refusal(f"the vertices of this graph need a range; add a line such as {example}")
    yield Graph(
        tail.field.name,
        head.field.name,
        Number(first),
        last,
        simple="simple" in words or noun in ("tree", "forest"),
        connected="connected" in words or is_tree,
        acyclic="acyclic" in words or noun != "graph",
        directed="directed" in words or noun == "dag",
        rooted="rooted" in words,
    )
    for slot in slots:
        yield from _within(slot, Number(first), last, known)


def _ends(slots: list[Slot], known: list[Rule], is_upper: bool) -> list[Expression]:
    """What comparisons put just above these fields, or just below."""
    own, found = [Name(slot.field.name) for slot in slots], []
    for rule in known:
        if isinstance(rule, Relation) and rule.operator in ("<", "<="):
            near, far = (rule.left, rule.right) if is_upper else (rule.right, rule.left)
            if near in own and offset_of(far)[0] not in own:
                step = (rule.operator == "<") * (-1 if is_upper else 1)
                found.append(shifted(far, step))
    return found


def _is_single(expression: Expression, names: Names) -> bool:
    lists = {slot.field.name for slots in names.slots.values() for slot in slots if slot.axes}
    return not any(
        isinstance(term, Position) or (isinstance(term, Name | Length) and term.name in lists)
        for term in terms(expression)
    )


def _within(slot: Slot, first: Expression, last: Expression, known: list[Rule]) -> Iterator[Rule]:
    value = Name(slot.field.name)
    for rule in Relation(first, "<=", value), Relation(value, "<=", last):
        if rule not in known:
            yield rule
