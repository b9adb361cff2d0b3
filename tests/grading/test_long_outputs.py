"""Hints and diagnoses see a whole output, however little of it is shown."""

import pytest

from judge.grading.scheduler import grade
from judge.grading.submission import Submission
from tests.fake_runner import FakeSession
from tests.support import write

pytestmark = pytest.mark.quick

PLUGIN = """
from judge.api import Mistake
def lines(text, last): return "same\\n" * 30_000 + f"{int(text) + last}\\n"
def solve(text): return lines(text, 0)
def mistakes():
    return [Mistake(f"plus-{n}", "", lambda text, n=n: lines(text, n), "1\\n") for n in (1, 2)]
"""
SAME = "same\n" * 30_000


def judged(folder, program, count=12):
    session = FakeSession(folder, jobs=2)
    problem = session.problem(dict.fromkeys(map(str, range(count)), 0), plugin=PLUGIN)
    for number in range(count):
        write(problem.workspace.cases_folder / f"{number}.in", f"{number}\n")
        write(problem.workspace.cases_folder / f"{number}.out", f"{SAME}{number}\n")
    solution = session.solution("a", program)
    (result,) = grade(
        session, [Submission(problem, solution, problem.cases(), problem.workspace.limits)]
    )
    return result


@pytest.mark.parametrize(("added", "named"), [(1, ["plus-1"]), (2, ["plus-2"]), (3, [])])
def test_a_mistake_that_shows_only_at_the_end_is_named(tmp_path, added, named):
    result = judged(tmp_path, lambda text: f"{SAME}{int(text) + added}\n")
    assert [found.mistake for found in result.diagnosis] == named
    assert (result.hints, result.failure.line) == ((), 30_001)
    assert result.failure.actual.endswith("…")


@pytest.mark.parametrize(
    ("output", "hint"),
    [
        (SAME.replace("\n", " ") + "0", "the spaces or line breaks"),
        (SAME + "0.00", "no decimal point"),
        (SAME.upper() + "0", "upper and lower case"),
        (SAME + "got here\n0", "among other text"),
        (" " * 5000, "It printed nothing"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_hint_is_drawn_from_the_whole_output(tmp_path, output, hint):
    (given,) = judged(tmp_path, lambda text: output, count=1).hints
    assert hint in given
