"""The candidates of a problem whose valid inputs are known, with the most telling first."""

from collections.abc import Generator, Iterator
from itertools import chain, islice

from judge.base.text import MB
from judge.workflows.gen.candidates import Candidate, Drawing, answered, candidates, is_largest

#: The largest cases stop at this many bytes of input and answers.
_MOST_BYTES = 256 * MB


def ranked(drawing: Drawing, count: int) -> Generator[Candidate, None, None]:
    """Each has its answer. Up to half of the first `count` are large."""
    families = drawing.problem.roles.families
    if reference := drawing.problem.roles.programs.get("reference"):
        # That it doesn't compile is no fault of an input.
        reference.job()
    others = [family for family in families if not is_largest(family)]
    largest = list(_largest(drawing, count))
    seen = set()
    for candidate in chain(largest, answered(drawing, candidates(drawing, others))):
        if candidate.key not in seen:
            seen.add(candidate.key)
            yield candidate
    if not seen:
        raise drawing.setbacks[0]


def _largest(drawing: Drawing, count: int) -> Iterator[Candidate]:
    families = list(filter(is_largest, drawing.problem.roles.families))
    room = _MOST_BYTES
    for candidate in islice(answered(drawing, candidates(drawing, families, laps=1)), count // 2):
        yield candidate
        if (room := room - candidate.size) < 0:
            return
