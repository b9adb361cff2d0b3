"""The candidates that have shown something, and the order of their worth."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from judge.grading.mutation.reference import Profile
from judge.workflows.gen.candidates import Candidate
from judge.workflows.gen.traits import Kind, Measure, Trait, measures_of, traits_of

#: A trait is rare until this many candidates have it.
_RARE = 4
#: So many of the furthest by each measure are kept.
_RUNNERS = 3
_WORTH = {
    Kind.LIMIT: 100.0,
    Kind.KILL: 30.0,
    Kind.RECORD: 10.0,
    Kind.FAMILY: 10.0,
    Kind.ANSWER: 4.0,
    Kind.PATH: 1.0,
}
#: What a trait is worth to each further case that has it, against the one before.
_AGAIN = 0.3


@dataclass(eq=False, slots=True)
class Finding:
    """A candidate, with what the reference did on it."""

    candidate: Candidate
    profile: Profile
    #: What it took to make it and to run it.
    price: float
    #: What it shares with its variations, and with the input that it is a variation of.
    line: object = field(default_factory=object)
    traits: list[Trait] = field(default_factory=list)


class Findings:
    """Keeps the findings that have a rare trait or hold a record."""

    def __init__(self) -> None:
        self._kept: dict[Finding, None] = {}
        self._seen: Counter[Trait] = Counter()
        #: One object for each trait, which all the findings share.
        self._traits: dict[Trait, Trait] = {}
        self._worst: dict[Measure, int] = {}
        self._records: dict[Measure, list[tuple[int, Finding]]] = {}

    def add(self, finding: Finding, more: Iterable[Trait] = ()) -> bool:
        """Whether it is kept."""
        family = Kind.FAMILY, finding.candidate.family.name
        self.credit(finding, (family, *more, *traits_of(finding.profile)))
        is_far = False
        for measure, number in measures_of(finding.profile).items():
            self._worst[measure] = min(number, self._worst.get(measure, number))
            best = self._records.setdefault(measure, [])
            if len(best) < _RUNNERS or number > best[-1][0]:
                # An input and its variations are too alike to take more than one place.
                kin = [each for each in best if each[1].line is finding.line]
                if not kin or number > kin[0][0]:
                    best[:] = [each for each in best if each not in kin] + [(number, finding)]
                    best.sort(key=lambda each: -each[0])
                    del best[_RUNNERS:]
                    is_far = True
        return is_far or finding in self._kept

    def credit(self, finding: Finding, traits: Iterable[Trait]) -> None:
        for trait in traits:
            finding.traits.append(self._traits.setdefault(trait, trait))
            self._seen[trait] = times = self._seen[trait] + 1
            if times <= _RARE:
                self._kept[finding] = None

    @property
    def traits(self) -> int:
        """How many different ones have been seen."""
        return len(self._seen)

    def times_seen(self, trait: Trait) -> int:
        return self._seen[trait]

    def record_holders(self) -> dict[tuple[Measure, int], Finding]:
        """By each measure that differs between inputs, and their place in it from 0."""
        return {
            (measure, place): holder
            for measure, best in self._records.items()
            for place, (number, holder) in enumerate(best)
            if number > self._worst[measure]
        }

    def best_first(self) -> Iterator[Candidate]:
        """Each is the one that adds most to those before it."""
        traits = {finding: list(finding.traits) for finding in self._kept}
        for measure, holder in self.record_holders().items():
            traits.setdefault(holder, list(holder.traits)).append((Kind.RECORD, measure))
        worth = {each: _WORTH[each[0]] for held in traits.values() for each in held}
        for record in self.record_holders():
            worth[Kind.RECORD, record] /= 1 + record[1]

        def entry(place: int, finding: Finding) -> tuple[float, int, int, Finding]:
            # Rounded, since Python versions add floats differently.
            gain = sum(round(worth[trait] * 1e6) for trait in traits[finding])
            return -gain, finding.candidate.size, place, finding

        # Gains only fall, so one that is worked out anew and still leads is the best.
        queue = sorted(entry(*each) for each in enumerate(traits))
        while queue:
            fresh = entry(*heapq.heappop(queue)[2:])
            if queue and fresh > queue[0]:
                heapq.heappush(queue, fresh)
                continue
            for trait in traits[fresh[3]]:
                worth[trait] *= _AGAIN
            yield fresh[3].candidate
