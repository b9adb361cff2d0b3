"""From a claim in words, such as `A is sorted`, to rules."""

import re
from collections.abc import Iterator
from itertools import combinations

from judge.base.strict_yaml import did_you_mean
from judge.inputs.description.model import (
    Among,
    Distinct,
    Expression,
    Graph,
    Matrix,
    Name,
    Number,
    Order,
    Ordered,
    Region,
    Relation,
    Rule,
)
from judge.inputs.description.syntax import kinds
from judge.inputs.description.syntax.arithmetic import ONE, offset_of, operation, shifted
from judge.inputs.description.syntax.comparisons import rules_of_chains
from judge.inputs.description.syntax.faults import USE_A_VALIDATOR, Fault
from judge.inputs.description.syntax.grammar import chain_of
from judge.inputs.description.syntax.names import Names
from judge.inputs.description.syntax.pasted import unquote
from judge.inputs.description.syntax.slots import (
    Placed,
    Slot,
    joined,
    length_of,
)
from judge.inputs.description.syntax.statements import Claim

_ORDERS = {
    Order.INCREASING: r"(strictly )?increasing|strictly ascending",
    Order.SORTED: r"sorted|(sorted in )?(non-?decreasing|ascending)( order)?",
    Order.DECREASING: r"(strictly )?decreasing|strictly descending",
    Order.REVERSE_SORTED: r"reverse sorted|(sorted in )?(non-?increasing|descending)( order)?",
}
_DISTINCT = r"is (?:all |pairwise )*(?:distinct|unique|different)( across lines)?"
_PERMUTATION = r"is (?:a )?permutations?(?: of (.+?))?( across lines)?"
_GRAPH = r"is (?:an? )?((?:\w+,? )*)(tree|graph|forest|dag)"
_ADJECTIVES = ("simple", "connected", "directed", "acyclic", "undirected", "rooted", "weighted")
_KNOWN = (
    *(f"is {order}" for order in Order),
    *("is distinct", "is distinct across lines", "is a permutation", "is odd", "is even"),
    *("is a power of 2", "is a multiple of 3", "is a word of a-z", "has 2 decimals"),
    *("has up to 2 decimals", "is a tree", "is a rooted tree", "is a simple connected graph"),
    *("is symmetric", "has 0 on its diagonal", "is connected through 0", "in 0 1 2"),
)
#: A power's own range cuts these short. With none, they end where 64 bits do.
_LARGEST_POWER = 1 << 64


def rules_of_claim(claim: Claim, names: Names, known: list[Rule]) -> Iterator[Placed]:
    """`known` holds the rules of all comparisons, which tell a graph's vertices."""
    labels, predicate = kinds.subjects_of(claim, names.slots), claim.predicate
    if graph := re.fullmatch(_GRAPH, predicate.lower()):
        for reading in names.readings(labels):
            slots = list(map(reading.slot, labels))
            rules = _graph(slots, graph[1].replace(",", "").split(), graph[2], known)
            yield from ((rule, slots[0].blocks) for rule in rules)
    elif distinct := re.fullmatch(_DISTINCT, predicate.lower()):
        for reading in names.readings(labels):
            yield from _distinct(list(map(reading.slot, labels)), bool(distinct[1]), claim)
    else:
        for label in labels:
            if formula := _as_formula(names.slot(label), predicate):
                yield from rules_of_chains([chain_of(formula)], names)
                continue
            for slot in names.slots[label]:
                yield from ((rule, slot.blocks) for rule in _rules(slot, predicate, known))


def is_ranged(claim: Claim) -> bool:
    """Whether a claim's meaning depends on the ranges that other constraints give."""
    return any(re.fullmatch(form, claim.predicate.lower()) for form in (_GRAPH, _PERMUTATION))


def _as_formula(slot: Slot, predicate: str) -> str | None:
    label = slot.field.label
    if parity := re.fullmatch(r"is (?:an )?(odd|even)(?: numbers?| integers?)?", predicate):
        return f"{label} % 2 = {int(parity[1] == 'odd')}"
    if factor := re.fullmatch(r"is (?:(?:a )?multiples? of|divisible by) (.+)", predicate):
        return f"{label} % ({factor[1]}) = 0"
    if sign := re.fullmatch(r"is (?:an? )?(positive|non-?negative)(?: integers?)?", predicate):
        return f"{int(sign[1] == 'positive' and not slot.field.places)} <= {label}" + (
            " != 0" if sign[1] == "positive" and slot.field.places else ""
        )
    if slot.is_text or not (among := kinds.AMONG.fullmatch(predicate)):
        return None
    if kinds.is_range(among[1]) and len(ends := re.split(r",(?!\d{3}\b)", among[1][1:-1])) == 2:
        return f"{ends[0]} <= {label} {'<=' if among[1][-1] == ']' else '<'} {ends[1]}"
    first, *others = kinds.members(among[1])
    if not others and len(ends := first.split("..")) == 2:
        return f"{ends[0]} <= {label} <= {ends[1]}"
    return None


def _rules(slot: Slot, predicate: str, known: list[Rule]) -> Iterator[Rule]:
    name, lower = slot.field.name, predicate.lower()
    orders = [order for order, form in _ORDERS.items() if re.fullmatch(f"is ({form})", lower)]
    if orders:
        yield Ordered(slot.as_list().field.name, orders[0])
    elif permutation := re.fullmatch(_PERMUTATION, predicate):
        yield from _permutation(slot.as_list(), permutation[1], bool(permutation[2]), known)
    elif power := re.fullmatch(r"is (?:a )?powers? of (two|[2-9]|[1-9][0-9]{1,8})", lower):
        slot.number()
        base = 2 if power[1] == "two" else int(power[1])
        powers = (base**exponent for exponent in range(_LARGEST_POWER.bit_length()))
        scale = 10**slot.field.places
        yield Among(name, tuple(each * scale for each in powers if each <= _LARGEST_POWER))
    elif lower == "is symmetric":
        yield Matrix(slot.as_grid(is_square=True).field.name, symmetric=True)
    elif diagonal := re.fullmatch(r"has (\S+) on (?:its|the) diagonal", predicate):
        value = slot.stored(unquote(diagonal[1]))
        yield Matrix(slot.as_grid(is_square=True).field.name, diagonal=value)
    elif region := re.fullmatch(r"is connected through (.+)", predicate):
        yield Region(slot.as_grid().field.name, _values(slot, region[1]))
    elif among := kinds.AMONG.fullmatch(predicate):
        if not slot.is_text:
            yield Among(name, tuple(sorted(map(int, _values(slot, among[1])))))
    elif not (
        kinds.WORD.fullmatch(predicate)
        or kinds.DECIMALS.fullmatch(predicate)
        or re.fullmatch(r"is (an? |all )?(integer|whole number|binary (string|word))s?", predicate)
    ):
        advice = did_you_mean(unquote(predicate), _KNOWN)
        if not advice.endswith("?"):
            advice = f"docs/describing.md lists what can be said, and {USE_A_VALIDATOR}"
        raise Fault(f"can't read `{unquote(predicate)}`; {advice}")


def _values(slot: Slot, text: str) -> tuple[int | str, ...]:
    if slot.is_text:
        written = kinds.letters_in(text) if slot.field.letters else kinds.texts_in(text)
        return tuple(map(slot.stored, written))
    values: list[int] = []
    for member in kinds.members(text):
        ends = re.split(r"\.\.|(?<=\d)-(?=\d+$)", unquote(member), maxsplit=1)
        first, last = int(slot.stored(ends[0])), int(slot.stored(ends[-1]))
        if first > last or len(values) + last - first >= kinds.MOST_MEMBERS:
            advice = f"give a wide range as `1 <= {slot.field.label} <= 10^9`"
            raise Fault(
                f"a set lists up to {kinds.MOST_MEMBERS:,} values, each range upwards; {advice}"
            )
        values += range(first, last + 1)
    return tuple(dict.fromkeys(values))


def _distinct(slots: list[Slot], across_lines: bool, claim: Claim) -> Iterator[Placed]:
    labels = [slot.field.label for slot in slots]
    blocks = joined(ONE, [slot.term(ONE) for slot in slots], labels).blocks
    if len(slots) > 1 and not any(slot.axes for slot in slots):
        for a, b in combinations(slots, 2):
            yield Relation(a.number().expression, "!=", b.number().expression), blocks
        return
    if len({slot.as_list().axes for slot in slots}) > 1:
        raise Fault(f"{' and '.join(labels)} must be lists of the same shape for this")
    if claim.is_plural and len(slots) > 1:
        x, y = labels[:2]
        choices = f"`{x} != {y}`, `{' '.join(labels)} is distinct` (no row comes twice)"
        raise Fault(f"this has several meanings; write {choices}, or `{x} is distinct` for each")
    names = tuple(slot.field.name for slot in slots)
    yield Distinct(names, across_lines and len(slots[0].axes) > 1), blocks


def _permutation(slot: Slot, of: str | None, across: bool, known: list[Rule]) -> Iterator[Rule]:
    slot.as_whole()
    length, across = length_of(slot), across and len(slot.axes) > 1
    if across:
        if isinstance(rows := slot.axes[0], str):
            raise Fault("a permutation across lines needs a grid, as in `N lines: G[M]`")
        length = operation("*", rows, length)
    first = 0 if Number(0) in _ends([slot], known, is_upper=False) else 1
    if of:
        start = re.match(r"(?:the )?(?:integers |numbers )?(?:from )?[(\[{]? ?([01])\b", of)
        if not start:
            raise Fault(f"a permutation is of 1 to its length, or from 0; {USE_A_VALIDATOR}")
        first = int(start[1])
    yield Distinct((slot.field.name,), across)
    yield from _within(slot, Number(first), shifted(length, first - 1), known)


def _graph(slots: list[Slot], words: list[str], noun: str, known: list[Rule]) -> Iterator[Rule]:
    for word in words:
        if word not in _ADJECTIVES:
            raise Fault(f"a graph can't be {word!r}; {did_you_mean(word, _ADJECTIVES)}")
    if len(slots) != 2 or any(
        s.field.length or not s.lines or s.lines != slots[0].lines for s in slots
    ):
        raise Fault(f"a {noun} needs the two ends of its edges, as `U V` in `M lines: U V`")
    tail, head = map(Slot.as_whole, slots)
    is_tree = noun == "tree"
    if ("rooted" in words and not is_tree) or ("directed" in words and noun in ("tree", "forest")):
        raise Fault(
            "write `a rooted tree`, in which U is V's parent, or `a directed acyclic graph`"
        )
    lows = [low.value for low in _ends(slots, known, is_upper=False) if isinstance(low, Number)]
    first = int(min(lows, default=1))
    if is_tree:
        first = min(first, 1)
        last = shifted(length_of(tail), first)
    elif highs := _ends(slots, known, is_upper=True):
        last = max(highs, key=lambda high: (not isinstance(high, Number), offset_of(high)[1]))
    else:
        example = f"`1 <= {tail.field.label}, {head.field.label} <= N`"
        raise Fault(f"the vertices of this graph need a range; add a line such as {example}")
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
    """The single values that comparisons put just above these fields, or just below."""
    own, found = [Name(slot.field.name) for slot in slots], []
    for rule in known:
        if isinstance(rule, Relation) and rule.operator in ("<", "<="):
            near, far = (rule.left, rule.right) if is_upper else (rule.right, rule.left)
            if near in own and offset_of(far)[0] not in own:
                step = (rule.operator == "<") * (-1 if is_upper else 1)
                found.append(shifted(far, step))
    return found


def _within(slot: Slot, first: Expression, last: Expression, known: list[Rule]) -> Iterator[Rule]:
    value = Name(slot.field.name)
    for rule in Relation(first, "<=", value), Relation(value, "<=", last):
        if rule not in known:
            yield rule
