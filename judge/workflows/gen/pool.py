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
    traits: list[Trait] = field(default_factory=list)


class Pool:
    """Keeps the findings that have a rare trait or hold a record."""

    def __init__(self) -> None:
        self._kept: dict[Finding, None] = {}
        self._seen: Counter[Trait] = Counter()
        #: One object for each trait, which all the findings share.
        self._traits: dict[Trait, Trait] = {}
        self._worst: dict[Measure, int] = {}
        self._records: dict[Measure, tuple[int, Finding]] = {}

    def add(self, finding: Finding, more: Iterable[Trait] = ()) -> bool:
        """Whether it shows anything new."""
        family = Kind.FAMILY, finding.candidate.family.name
        is_new = self.credit(finding, (family, *more, *traits_of(finding.profile)))
        for measure, number in measures_of(finding.profile).items():
            self._worst[measure] = min(number, self._worst.get(measure, number))
            if measure not in self._records or number > self._records[measure][0]:
                self._records[measure] = number, finding
        return is_new

    def credit(self, finding: Finding, traits: Iterable[Trait]) -> bool:
        """Gives it these traits. True if it is the first to have one."""
        is_new = False
        for trait in traits:
            finding.traits.append(self._traits.setdefault(trait, trait))
            self._seen[trait] = times = self._seen[trait] + 1
            is_new |= times == 1
            if times <= _RARE:
                self._kept[finding] = None
        return is_new

    def times_seen(self, trait: Trait) -> int:
        return self._seen[trait]

    def record_holders(self) -> dict[Measure, Finding]:
        """For each measure that differs between inputs."""
        records = self._records.items()
        return {key: holder for key, (best, holder) in records if best > self._worst[key]}

    def best_first(self) -> Iterator[Candidate]:
        """Each is the one that adds most to those before it."""
        traits = {finding: list(finding.traits) for finding in self._kept}
        for measure, holder in self.record_holders().items():
            traits.setdefault(holder, list(holder.traits)).append((Kind.RECORD, measure))
        worth = {each: _WORTH[each[0]] for held in traits.values() for each in held}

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
