"""From a claim in words, such as `A is sorted`, to rules."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from itertools import combinations

from judge.inputs.description.model import (
    Among,
    Border,
    Distinct,
    Matrix,
    Order,
    Ordered,
    Region,
    Relation,
    Rule,
)
from judge.inputs.description.syntax import kinds
from judge.inputs.description.syntax.arithmetic import ONE
from judge.inputs.description.syntax.comparisons import rules_of_chains
from judge.inputs.description.syntax.faults import USE_A_VALIDATOR, Refusal
from judge.inputs.description.syntax.grammar import chain_of
from judge.inputs.description.syntax.names import Names
from judge.inputs.description.syntax.numbered import rules_of_graph, rules_of_permutation
from judge.inputs.description.syntax.pasted import unquote
from judge.inputs.description.syntax.sets import interval_in, letters_in, members, words_in
from judge.inputs.description.syntax.slots import Placed, Slot, joined
from judge.inputs.description.syntax.statements import Claim

MOST_MEMBERS = 100_000

_ORDERS = {
    Order.INCREASING: r"(strictly )?increasing|strictly ascending",
    Order.SORTED: r"sorted|non-?decreasing|ascending",
    Order.DECREASING: r"(strictly )?decreasing|strictly descending",
    Order.REVERSE_SORTED: r"reverse sorted|non-?increasing|descending",
}
_DISTINCT = r"is (?:all |pairwise )*(?:distinct|unique|different)( across lines)?"
_PERMUTATION = r"is (?:a )?permutations?(?: of (.+?))?( across lines)?"
_GRAPH = r"is (?:an? )?((?:\w+,? )*)(tree|graph|forest|dag)"
_KNOWN = (
    *(f"is {order}" for order in Order),
    *("is distinct", "is distinct across lines", "is a permutation", "is odd", "is even"),
    *("is a power of 2", "is a multiple of 3", "is a word of a-z", "has 2 decimals"),
    *("has up to 2 decimals", "is a tree", "is a rooted tree", "is a simple connected graph"),
    *("is symmetric", "has 0 on its diagonal", "has 1 on its border", "is connected through 0"),
    "in 0 1 2",
)
#: A power's own range cuts these short. With none, they end where 64 bits do.
_LARGEST_POWER = 1 << 64


def rules_of_claim(claim: Claim, names: Names, known: list[Rule]) -> Iterator[Placed]:
    """`known` holds the rules of all comparisons, which tell a graph's vertices."""
    labels, predicate = kinds.subjects_of(claim, names.slots), claim.predicate
    if graph := re.fullmatch(_GRAPH, predicate.lower()):
        words = [word for word in graph[1].replace(",", "").split() if word != "and"]
        for reading in names.readings(labels):
            slots = list(map(reading.slot, labels))
            rules = rules_of_graph(slots, words, graph[2], names, known)
            yield from ((rule, slots[0].blocks) for rule in rules)
    elif distinct := re.fullmatch(_DISTINCT, predicate.lower()):
        for reading in names.readings(labels):
            yield from _distinct(list(map(reading.slot, labels)), bool(distinct[1]), claim)
    else:
        for label in labels:
            if formula := _as_formula(names.slot(label), predicate, names.slots):
                yield from rules_of_chains([chain_of(formula)], names)
                continue
            for slot in names.slots[label]:
                yield from ((rule, slot.blocks) for rule in _rules(slot, predicate, names, known))


def is_ranged(claim: Claim) -> bool:
    """Whether a claim's meaning depends on the ranges that other constraints give."""
    return any(re.fullmatch(form, claim.predicate.lower()) for form in (_GRAPH, _PERMUTATION))


def _as_formula(slot: Slot, predicate: str, labels: Collection[str]) -> str | None:
    label = slot.field.label
    if parity := re.fullmatch(r"is (?:an )?(odd|even)(?: numbers?| integers?)?", predicate):
        return f"{label} % 2 = {int(parity[1] == 'odd')}"
    if factor := re.fullmatch(r"is (?:(?:a )?multiples? of|divisible by) (.+)", predicate):
        return f"{label} % ({factor[1]}) = 0"
    if sign := re.fullmatch(r"is (?:an? )?(positive|non-?negative)(?: integers?)?", predicate):
        return f"0 {'<' if sign[1] == 'positive' else '<='} {label}"
    if slot.is_text or not (among := kinds.AMONG.fullmatch(predicate)):
        return None
    return interval_in(among[1], label, labels)


def _rules(slot: Slot, predicate: str, names: Names, known: list[Rule]) -> Iterator[Rule]:
    name, lower = slot.field.name, predicate.lower()
    orders = [order for order, form in _ORDERS.items() if re.fullmatch(f"is ({form})", lower)]
    if orders:
        yield Ordered(slot.as_list().field.name, orders[0])
    elif permutation := re.fullmatch(_PERMUTATION, predicate):
        of, across = permutation.groups()
        yield from rules_of_permutation(slot.as_list(), of, bool(across), names, known)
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
    elif border := re.fullmatch(r"has (\S+) on (?:its|the) (?:border|edge)", predicate):
        yield Border(slot.as_grid().field.name, slot.stored(unquote(border[1])))
    elif region := re.fullmatch(r"is connected through (.+)", predicate):
        yield Region(slot.as_grid().field.name, _values(slot, region[1]))
    elif among := kinds.AMONG.fullmatch(predicate):
        if not slot.is_text:
            yield Among(name, tuple(sorted(map(int, _values(slot, among[1])))))
        elif not set(slot.field.letters or slot.field.words) <= set(_texts(slot, among[1])):
            raise Refusal(f"another line says otherwise of {slot.field.label}; keep one of them")
    elif not (
        kinds.WORD.fullmatch(predicate)
        or kinds.DECIMALS.fullmatch(predicate)
        or re.fullmatch(r"is (an? |all )?(integer|whole number|binary (string|word))s?", predicate)
    ):
        raise _unknown(unquote(predicate), slot.field.label)


def _unknown(predicate: str, label: str) -> Refusal:
    near = get_close_matches(predicate.lower(), _KNOWN, n=1, cutoff=0.75)
    if re.search(r"\b(real|decimal|float)", predicate):
        advice = f"say how many places it has, as in `{label} has up to 6 decimals`"
    elif re.search(r"\b(string|word|line|letter|character)s?\b", predicate):
        advice = f"list its letters, as in `{label} is a word of a-z`; a word holds no blank"
    elif near and not re.search(r"\bnot?\b", predicate):
        advice = f"did you mean `{label} {near[0]}`?"
    else:
        advice = f"docs/describing.md lists what can be said, and {USE_A_VALIDATOR}"
    return Refusal(f"can't read `{predicate}`; {advice}")


def _texts(slot: Slot, text: str) -> Collection[str]:
    return letters_in(text) if slot.field.letters else words_in(text)


def _values(slot: Slot, text: str) -> tuple[int | str, ...]:
    if slot.is_text:
        return tuple(map(slot.stored, _texts(slot, text)))
    values: list[int] = []
    for member in members(text):
        ends = re.split(r"\.\.|(?<=\d)-(?=\d+$)", unquote(member), maxsplit=1)
        first, last = int(slot.stored(ends[0])), int(slot.stored(ends[-1]))
        if first > last or len(values) + last - first >= MOST_MEMBERS:
            advice = f"give a wide range as `1 <= {slot.field.label} <= 10^9`"
            raise Refusal(f"a set lists up to {MOST_MEMBERS:,} values, ranges upwards; {advice}")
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
        raise Refusal(f"{' and '.join(labels)} must be lists of the same shape for this")
    if claim.is_plural and len(slots) > 1:
        x, y = labels[:2]
        choices = f"`{x} != {y}`, `{' '.join(labels)} is distinct` (no row comes twice)"
        raise Refusal(f"this has several meanings; write {choices}, or `{x} is distinct` for each")
    names = tuple(slot.field.name for slot in slots)
    yield Distinct(names, across_lines and len(slots[0].axes) > 1), blocks
