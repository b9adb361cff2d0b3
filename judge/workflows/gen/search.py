"""Looking for inputs that kill the reference's mutants, or drive it to extremes.

It goes in rounds, and pays for each run by its steps. So neither the clock nor the number of
threads has a say in what it finds.
"""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, islice

from judge.api import Family, Rng
from judge.grading.mutation.reference import ProbedReference
from judge.grading.mutation.strength import LIGHT, MOST_PRICE
from judge.inputs.space import InputSpace
from judge.workflows.gen.candidates import Candidate, Drawing
from judge.workflows.gen.pool import Finding, Findings
from judge.workflows.gen.spool import read_back
from judge.workflows.gen.traits import Kind, Trait

#: In the prices of `ProbedReference`, which are about microseconds.
BUDGET = 12_000_000
#: For a reference whose time goes where no step is counted, or a slow validator.
MOST_SECONDS = 120
_ROUNDS = 60
#: It ends early after so many rounds with nothing new.
_STALE_ROUNDS = 8
#: The shares of a round for new inputs, for variations and for mutants.
_DRAWING, _VARYING, _KILLING = 0.5, 0.3, 0.2
_KILLS_WANTED = 3
_VARIATIONS = 4
#: A family's promise is the share of about its last so many inputs that were notable.
_MEMORY, _LEAST_PROMISE, _FIRST_PRICE = 8, 0.02, 3000
_PRICE_OF_INPUT, _PRICE_OF_BYTE, _PRICE_OF_PROGRAM = 300, 0.4, 15_000


class Exploration:
    """Fills a pool."""

    def __init__(
        self, drawing: Drawing, space: InputSpace, reference: ProbedReference, pool: Findings
    ) -> None:
        self._drawing, self._space, self._reference, self._pool = drawing, space, reference, pool
        self._map, self._rng = drawing.problem.map, drawing.seed.rng().fork("search")
        self._turns = count()
        self._has_validator = "validator" in drawing.problem.roles.programs
        self.seen: set[str] = set()
        self._recent: list[Finding] = []
        #: What each family, record and mutant has had of the budget, and a family's last price.
        self._spent: dict[object, float] = {}
        self._last_price: dict[str, float] = {}
        self._promise: dict[str, float] = {}
        self._credit: Counter[int] = Counter()
        self._left: float = BUDGET

    def admit(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Looks at first inputs. Gives those that take the reference too many steps."""
        looked = list(self._map(self._look, candidates))
        for each in looked:
            self._take(*each)
        return [candidate for candidate, finding, _ in looked if not finding]

    def run(self, families: Sequence[Family]) -> None:
        monitor, deadline = self._drawing.problem.monitor, time.monotonic() + MOST_SECONDS
        share, stale = BUDGET / _ROUNDS, 0
        while self._left > 0 and stale < _STALE_ROUNDS:
            if time.monotonic() > deadline:
                cause = f"the search was cut short after {MOST_SECONDS} s"
                monitor.warn(f"{cause}, so this seed may give other cases another time")
                return
            monitor.progress(f"candidate {len(self.seen):,}", BUDGET - self._left, BUDGET)
            known = self._pool.traits
            self._draw(families, share * _DRAWING)
            self._vary(share * _VARYING)
            self._kill(share * _KILLING)
            stale = stale + 1 if self._pool.traits == known else 0

    def _draw(self, families: Sequence[Family], share: float) -> None:
        """Each family gets time in proportion to what it has lately found."""
        turns = []
        while families and share > 0:
            family = min(families, key=lambda each: self._spent.get(each.name, 0))
            price = self._last_price.get(family.name, _FIRST_PRICE)
            self._charge(family.name, price / self._promise.get(family.name, 1))
            turns.append((family, self._fork()))
            share -= price
        for (family, _), looked in zip(turns, self._map(self._drawn, turns), strict=True):
            name, price = family.name, looked[2] if looked else MOST_PRICE / 4
            self._left -= 0 if looked else price
            is_notable = looked is not None and self._take(*looked)
            self._last_price[name] = price
            promise = self._promise.get(name, 1)
            self._promise[name] = max(_LEAST_PROMISE, promise + (is_notable - promise) / _MEMORY)

    def _vary(self, share: float) -> None:
        holders = self._pool.record_holders()
        turns = []
        while holders and share > 0:
            parent = holders[min(holders, key=lambda measure: self._spent.get(measure, 0))]
            for measure in [each for each in holders if holders[each] is parent]:
                self._charge(measure, _VARIATIONS * parent.price)
            turns.append((parent, self._fork()))
            share -= _VARIATIONS * parent.price
        for batch in self._map(self._varied, turns):
            for looked in batch:
                self._take(*looked)

    def _kill(self, share: float) -> None:
        """Each mutant that few inputs have killed gets an equal share, to try the newest on."""
        pool, recent = self._pool, sorted(self._recent, key=lambda each: each.profile.steps)
        self._recent = []
        alive = [
            m for m in self._reference.mutants if pool.times_seen((Kind.KILL, m)) < _KILLS_WANTED
        ]
        for mutant in alive:
            self._credit[mutant] += int(share / len(alive))
        due = [(mutant, self._fork()) for mutant in alive if self._credit[mutant] > 0]
        outcomes = list(self._map(partial(self._killers, recent), due))
        for (mutant, _), (killers, price) in zip(due, outcomes, strict=True):
            self._credit[mutant] -= int(price)
            self._left -= price
            for finding in killers:
                pool.credit(finding, [(Kind.KILL, mutant)])

    def _killers(self, recent: list[Finding], turn: tuple[int, Rng]) -> tuple[list[Finding], float]:
        (mutant, rng), reference = turn, self._reference
        block, spent = reference.mutants[mutant].block, 0.0
        for finding in rng.shuffled([each for each in recent if each.profile.counts[block]]):
            if spent >= self._credit[mutant]:
                break
            input = b"".join(finding.candidate.input())
            is_killed, price = reference.kills(input, finding.profile, mutant, self._drawing.group)
            spent += price
            if is_killed:
                return [finding], spent
        return [], spent

    def _drawn(self, turn: tuple[Family, Rng]) -> "_Looked | None":
        candidate = self._drawing.draw(*turn)
        return self._look(candidate) if candidate else None

    def _varied(self, turn: tuple[Finding, Rng]) -> "list[_Looked]":
        parent, rng = turn[0].candidate, turn[1]
        texts = islice(self._space.variations(read_back(parent.input), rng), _VARIATIONS)
        looked = [self._look(self._drawing.candidate(parent.family, text)) for text in texts]
        for _, finding, _ in looked:
            if finding:
                finding.line = turn[0].line
        return looked

    def _look(self, candidate: Candidate) -> "_Looked":
        price = _PRICE_OF_INPUT + _PRICE_OF_BYTE * candidate.size
        price += _PRICE_OF_PROGRAM * self._has_validator
        if candidate.size > LIGHT:
            return candidate, None, price
        profile, paid = self._reference.profile(b"".join(candidate.input()), MOST_PRICE)
        if not profile:
            # The reference itself may fail here, and that must not go unseen.
            candidate.is_answered()
            return candidate, None, price + paid
        return candidate, Finding(candidate, profile, price + paid), price + paid

    def _take(self, candidate: Candidate, finding: Finding | None, price: float) -> bool:
        """Whether it is notable: it has a rare trait, or is among the furthest by some measure."""
        self._left -= price
        is_repeat = candidate.key in self.seen
        self.seen.add(candidate.key)
        if is_repeat or not finding:
            return False
        self._recent.append(finding)
        return self._pool.add(finding, limits_of(self._space, self._pool, candidate))

    def _charge(self, account: object, price: float) -> None:
        self._spent[account] = self._spent.get(account, 0) + price

    def _fork(self) -> Rng:
        return self._rng.fork(str(next(self._turns)))


_Looked = tuple[Candidate, Finding | None, float]


def limits_of(space: InputSpace, pool: Findings, candidate: Candidate) -> Iterator[Trait]:
    """Reading an input takes time, so this is only asked while some limit is not reached."""
    if not all(pool.times_seen((Kind.LIMIT, name)) for name in space.limits):
        reached = space.limits_reached(read_back(candidate.input))
        yield from ((Kind.LIMIT, name) for name in space.limits if name in reached)
