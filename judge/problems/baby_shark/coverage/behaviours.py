"""What a set of cases should make a solution do, measured on the right run.

Where a behaviour is about a choice, it counts only if the wrong choice changes the answer.
"""

from collections.abc import Sequence

from judge.api import Behaviour
from judge.problems.baby_shark.board import Board
from judge.problems.baby_shark.coverage import choices, extremes, forks, records, situations
from judge.problems.baby_shark.coverage.criterion import Criterion
from judge.problems.baby_shark.coverage.trace import Trace

# `gen` gives its spare places to second cases in this order, so the subtlest come first.
FIRST_EDITION = (*choices.CRITERIA, *extremes.CRITERIA, *situations.CRITERIA)
SECOND_EDITION = (
    *forks.CRITERIA,
    *records.CRITERIA,
    *FIRST_EDITION,
    *extremes.ADDED_IN_SECOND_EDITION,
)
_TESTS = {criterion.name: criterion.test for criterion in SECOND_EDITION}


def behaviours_of(criteria: Sequence[Criterion]) -> list[Behaviour]:
    return [Behaviour(criterion.name, criterion.description) for criterion in criteria]


def exercised_by(board: Board, criteria: Sequence[Criterion] = FIRST_EDITION) -> list[str]:
    trace = Trace(board)
    return [criterion.name for criterion in criteria if criterion.test(trace)]


def exercises(board: Board, *names: str) -> bool:
    trace = Trace(board)
    return all(_TESTS[name](trace) for name in names)
