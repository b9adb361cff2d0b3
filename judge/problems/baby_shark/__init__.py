"""Baby Shark (Baekjoon Online Judge 16236): the roles of `judge.api.Roles`.

Roles that a passing `judge run` doesn't need import their modules late, to keep start-up short.
"""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from judge.api import (
    Behaviour,
    Edition,
    Explanation,
    Family,
    Fit,
    Mistake,
    Observation,
    Replay,
    Rng,
)
from judge.problems.baby_shark.board import Board, canonical_answer, canonical_input
from judge.problems.baby_shark.solver import total_time

validate = canonical_input
validate_answer = canonical_answer


def solve(text: str) -> str:
    return f"{total_time(Board.parse(text))}\n"


def size(text: str) -> tuple[int, ...]:
    """Lowest N first, then fewest fish, then smallest fish."""
    board = Board.parse(text)
    return board.n, len(board.fish), sum(board.fish.values())


def workspace() -> Path:
    """A wheel carries a copy of the repository's workspace; a checkout is that workspace."""
    here = Path(__file__).resolve().parent
    return here / "workspace" if (here / "workspace").is_dir() else here.parents[2]


def families() -> Sequence[Family]:
    from judge.problems.baby_shark.generators.families import FIRST_EDITION

    return FIRST_EDITION


def behaviours() -> Sequence[Behaviour]:
    from judge.problems.baby_shark.coverage.behaviours import FIRST_EDITION, behaviours_of

    return behaviours_of(FIRST_EDITION)


def exercised(text: str) -> Iterable[str]:
    from judge.problems.baby_shark.coverage.behaviours import exercised_by

    return exercised_by(Board.parse(text))


def editions() -> Sequence[Edition]:
    from judge.problems.baby_shark.coverage import behaviours as coverage
    from judge.problems.baby_shark.generators.families import SECOND_EDITION

    def shown(text: str) -> Iterable[str]:
        return coverage.exercised_by(Board.parse(text), coverage.SECOND_EDITION)

    return [Edition(SECOND_EDITION, coverage.behaviours_of(coverage.SECOND_EDITION), shown)]


def mistakes() -> Sequence[Mistake]:
    from judge.problems.baby_shark.catalogue.mistakes import MISTAKES

    return MISTAKES


def fit_mistakes(seen: Sequence[Observation], has_time: Callable[[], bool]) -> Sequence[Fit]:
    from judge.problems.baby_shark.fitting.search import fits

    return fits(seen, has_time)


def small_inputs(rng: Rng) -> Iterable[str]:
    from judge.problems.baby_shark.shrinking import small_boards

    return (board.text() for board in small_boards(rng))


def shrink(text: str, rng: Rng) -> Iterable[str]:
    from judge.problems.baby_shark.shrinking import smaller_boards

    return (board.text() for board in smaller_boards(Board.parse(text), rng))


def explain(text: str) -> Explanation:
    from judge.problems.baby_shark.explanation import explanation_of

    return explanation_of(Board.parse(text))


def divergence(text: str, mistake: str) -> str | None:
    from judge.problems.baby_shark.explanation import parting

    return parting(Board.parse(text), mistake)


def replay(text: str, mistake: str | None) -> Replay:
    from judge.problems.baby_shark.player import replay_of

    return replay_of(Board.parse(text), mistake)


def statement() -> Path:
    return Path(__file__).with_name("statement.md")


def validator_program() -> Path:
    return Path(__file__).with_name("input_validator.py")


def answer_validator_program() -> Path:
    return Path(__file__).with_name("answer_validator.py")
