"""All that can be worked out about a description before any value is drawn."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from judge.inputs.description.drawing.algebra import at_most
from judge.inputs.description.drawing.implied import demands_of, relation_unknowns
from judge.inputs.description.drawing.intervals import (
    HUGE,
    UNBOUNDED,
    Box,
    Reach,
    any_of,
    key_of,
    reach_of,
    unknowns,
)
from judge.inputs.description.drawing.network import Conflict, Demand, Network
from judge.inputs.description.drawing.structure import Structure, count_of
from judge.inputs.description.model import (
    Among,
    Block,
    Constraint,
    Description,
    Expression,
    Graph,
    Length,
    Name,
    Pinned,
    Relation,
    Repetitions,
    Total,
)

#: The key for how many values a scope may hold. No field's name starts with a blank.
ROOM = " room"
#: For lines that end with a closing line or with the file, where no constraint says how many.
_USUAL_REPETITIONS = 1000


class Share(NamedTuple):
    """A total over a block, and the key for one repetition's part in it."""

    total: Total
    key: str


class ScopePlan(NamedTuple):
    """The order of work for the top of an input, or for one repetition of a block."""

    network: Network
    #: About how many values it holds.
    size: Reach
    #: The keys of the single unknowns on which its size depends.
    sizes: list[str]
    #: The other single numbers: those that its lists depend on, and those that can wait for them.
    early: list[str]
    late: list[str]
    shares: list[Share]


class Plan:
    """A description, analysed. Raises `Conflict` if its constraints are seen to clash."""

    def __init__(self, description: Description) -> None:
        self.description, self.structure = description, Structure(description)
        self.demands = demands_of(self.structure, description.constraints)
        #: By their keys.
        self.unknowns: dict[str, Expression] = {
            key_of(each): each for demand in self.demands for each in _unknowns_of(demand.rule)
        }
        #: The widest that each range can be.
        self.box = self._widest_box()
        self._sizes = dict.fromkeys(self._find_sizes())
        self.scopes = {scope: self._scope_plan(scope) for scope in self.structure.bodies}
        #: Those that have a choice of values, outside blocks and in them.
        self.sizes = [
            key
            for scope in self.scopes.values()
            for key in scope.sizes
            if self.box[key][0] < self.box[key][1]
        ]
        self.top.network.narrow(self.box)
        #: About how many values an input holds.
        self.least_size, self.most_size = map(int, self.top.size(self.box))

    @property
    def top(self) -> ScopePlan:
        return self.scopes[None]

    def is_size(self, unknown: Expression) -> bool:
        return unknown in self._sizes

    def counts_tests(self, key: str) -> bool:
        """Whether a size tells how often a block repeats."""
        blocks = (part for part in self.structure.repeats.values() if isinstance(part, Block))
        return any(self.unknowns[key] in unknowns(count_of(block)) for block in blocks)

    def is_positive(self, expression: Expression) -> bool:
        return reach_of(expression)(self.box)[0] > 0

    def _widest_box(self) -> Box:
        self.box = box = dict.fromkeys(self.unknowns, UNBOUNDED)
        # The first round finds what is positive, which lets the second divide by it.
        for _ in range(2):
            network = self._network(self.demands, None)
            network.narrow(box)
        for key, unknown in self.unknowns.items():
            if isinstance(unknown, Repetitions | Length):
                low, high = box[key]
                high = max(low, _USUAL_REPETITIONS) if high > HUGE >> 1 else high
                # No line at all, or a word of no letters, is seldom meant unless it is written.
                with suppress(Conflict):
                    box = network.within(box, key, max(low, not self._allows_zero(unknown)), high)
        return {**box, ROOM: (0, HUGE)}

    def _allows_zero(self, unknown: Expression) -> bool:
        return any(each.rule == at_most(0, unknown) for each in self.description.constraints)

    def _network(self, demands: list[Demand], scope: str | None) -> Network:
        return Network(demands, partial(self.structure.count, scope=scope), self.is_positive)

    def _find_sizes(self) -> Iterator[Expression]:
        """What stands in a count, or in the upper limit of a list or a length."""
        structure = self.structure
        for part in structure.repeats.values():
            yield from unknowns(count_of(part))
        for field in structure.fields.values():
            yield from unknowns(field.length) if field.length else ()
            yield from [Length(field.name)] if field.letters else ()
        for constraint in self.description.constraints:
            if isinstance(rule := constraint.rule, Graph):
                yield from unknowns(rule.last)
            elif isinstance(rule, Relation) and rule.operator != "!=":
                pairs = [(rule.left, rule.right), (rule.right, rule.left)]
                for lesser, greater in pairs if rule.operator == "=" else pairs[:1]:
                    if isinstance(lesser, Length) or self._is_listed(lesser):
                        yield from (e for e in unknowns(greater) if not self._is_listed(e))

    def _is_listed(self, expression: Expression) -> bool:
        return bool(self.structure.innermost(unknowns(expression)).counts)

    def _scope_plan(self, scope: str | None) -> ScopePlan:
        structure = self.structure
        demands = [each for each in self.demands if self._holds_within(each, scope)]
        totals = [u for u in self.unknowns.values() if isinstance(u, Total) and u.block == scope]
        shares = [Share(total, f" share of {total}") for total in totals if scope]
        for total, key in shares:
            demands.append(Demand(Relation(Name(key), "=", total.operand), None))
        size = any_of(structure.size(structure.bodies[scope]))
        demands.append(Demand(at_most(size, Name(ROOM)), None))
        singles = [
            unknown
            for unknown in self.unknowns.values()
            if isinstance(unknown, Name | Length | Repetitions)
            and structure.place(unknown).scope == scope
            and structure.is_single(unknown, scope)
        ]
        needed = set(self._needed_early(scope))
        return ScopePlan(
            self._network(demands, scope),
            reach_of(size),
            sizes=[key_of(each) for each in singles if self.is_size(each)],
            early=[key_of(each) for each in singles if each in needed and not self.is_size(each)],
            late=[key_of(each) for each in singles if not (each in needed or self.is_size(each))],
            shares=shares,
        )

    def _holds_within(self, demand: Demand, scope: str | None) -> bool:
        """A total over the repetitions of a block is no matter for one of them."""
        if scope is None:
            return True
        found = _unknowns_of(demand.rule)
        around = {scope, *(block.key for block in self.structure.places[scope].blocks)}
        if any(isinstance(each, Total) and each.block in around for each in found):
            return False
        return any(block.key == scope for block in self.structure.innermost(found).blocks)

    def _needed_early(self, scope: str | None) -> Iterator[Expression]:
        for demand in self.demands:
            found = _unknowns_of(demand.rule)
            if _is_written(demand) and self.structure.count(found, scope):
                yield from found
        for constraint in self.description.constraints:
            if isinstance(rule := constraint.rule, Pinned):
                for part in *rule.place, rule.value:
                    yield from () if isinstance(part, str) else unknowns(part)
            elif isinstance(rule, Graph):
                yield from unknowns(rule.first)


def _unknowns_of(rule: Relation | Among) -> list[Expression]:
    return [Name(rule.name)] if isinstance(rule, Among) else relation_unknowns(rule)


def _is_written(demand: Demand) -> bool:
    return demand.constraint is not None and demand.constraint.rule == demand.rule


def clashing(description: Description) -> list[Constraint]:
    """Of constraints that clash, some that still do and of which none can be spared."""
    kept = list(description.constraints)
    for line in dict.fromkeys(each.line for each in reversed(kept)):
        fewer = [each for each in kept if each.line != line]
        if not can_be_met(Description(description.layout, tuple(fewer))):
            kept = fewer
    return kept


def can_be_met(description: Description) -> bool:
    """False only if that is certain."""
    try:
        plan = Plan(description)
    except Conflict:
        return False
    return all(
        plan.top.network.first_allowed(plan.box, key, *plan.box[key]) is not None
        for key in plan.sizes
        if plan.box[key][1] < HUGE >> 1
    )
