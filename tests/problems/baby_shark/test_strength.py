"""The generated cases against wrong solvers. The benchmark does the same over 20 seeds."""

import pytest

from corpus.wrong_solvers import WRONG_SOLVERS, cases_in, first_failure, solver
from judge.base.rng import Rng
from judge.problems import baby_shark
from judge.problems.baby_shark.board import Board
from judge.problems.baby_shark.coverage.behaviours import exercised_by
from tests.support import ROOT, judge

HIDDEN = ROOT / "cases/hidden"
CASES = cases_in(HIDDEN)


def test_the_shipped_cases_are_what_gen_writes(tmp_path, contents):
    done = judge("gen", "--seed", "public", "--out", tmp_path, env={"PYTHONHASHSEED": "7"})
    assert (done.returncode, done.stderr) == (0, "")
    assert contents(tmp_path) == contents(HIDDEN)
    assert len(CASES) == 80


def test_the_plain_solver_is_right_until_it_is_edited():
    assert first_failure(solver({}), CASES) is None


@pytest.mark.parametrize("name", WRONG_SOLVERS)
def test_a_solver_outside_the_catalogue_is_caught(name):
    assert first_failure(solver(WRONG_SOLVERS[name]), CASES) is not None


@pytest.mark.parametrize("mistake", baby_shark.mistakes(), ids=lambda mistake: mistake.name)
def test_a_catalogued_mistake_is_caught_three_times(mistake):
    catches = (case for case in CASES if mistake.solve(case.text) != f"{case.answer}\n")
    assert all(next(catches, None) for _ in range(3))


def test_families_give_valid_grids_that_vary():
    (edition,) = baby_shark.editions()
    for family in {*baby_shark.families(), *edition.families}:
        texts = {family.draw(Rng(str(seed))) for seed in range(4)}
        assert len(texts) > 1, family.name
        assert all(baby_shark.validate(text) == text for text in texts), family.name


@pytest.mark.parametrize(
    ("text", "counts"), [("3\n1 9 1\n0 0 0\n0 0 0\n", False), ("3\n1 9 1\n0 0 0\n2 0 0\n", True)]
)
def test_a_tie_counts_only_if_the_choice_changes_the_answer(text, counts):
    assert ("tie-left-beats-right" in exercised_by(Board.parse(text))) == counts


@pytest.mark.parametrize(("text", "counts"), [("2\n9 2\n0 1\n", False), ("2\n9 2\n3 1\n", True)])
def test_an_equal_fish_counts_only_if_there_is_no_way_round(text, counts):
    assert ("passes-equal-fish-at-size-2" in exercised_by(Board.parse(text))) == counts
