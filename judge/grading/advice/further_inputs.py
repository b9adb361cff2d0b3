"""Inputs that a program has not been run on, from which a diagnosis picks those that tell most."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import islice

from judge.api import Rng
from judge.base.errors import InvalidInput
from judge.base.iteration import interleave
from judge.roles.role_set import RoleSet

_MOST_NEIGHBOURS = 200


class FurtherInputs:
    """Each stream is lazy. Only `new` gives inputs that are fit to be run."""

    def __init__(self, roles: RoleSet, known: Container[str]) -> None:
        self._roles, self._known = roles, known
        #: Those of the catalogue, the shortest first.
        self.examples = sorted(dict.fromkeys(each.example for each in roles.mistakes), key=len)

    def neighbours(self, centres: Sequence[str]) -> Iterator[str]:
        """Those of a failure lie on either side of the line where its mistake starts to show."""
        shrink, rng = self._roles.shrink, Rng("diagnosis")
        each = (shrink(text, rng) for text in dict.fromkeys(centres) if shrink)
        return interleave(*(islice(texts, _MOST_NEIGHBOURS) for texts in each))

    def generated(self, seed: str) -> Iterator[str]:
        roles, rng = self._roles, Rng(f"diagnosis {seed}")
        return (roles.draw(family, rng.fork(family.name)) for family in roles.families)

    def small(self, seed: str) -> Iterable[str]:
        """It may have no end."""
        small_inputs = self._roles.small_inputs
        return small_inputs(Rng(f"diagnosis {seed}")) if small_inputs else ()

    def new(self, texts: Iterable[str]) -> Iterator[str]:
        """In canonical form, and each once."""
        given = set()
        for text in texts:
            try:
                text = self._roles.canonical(text)
            except InvalidInput:
                continue
            if text not in self._known and text not in given:
                given.add(text)
                yield text
