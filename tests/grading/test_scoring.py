"""The rules of points, on results that are made up, and on the scheduler with a fake runner."""

import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.base.errors import UserError
from judge.grading.conclusion import scored
from judge.grading.scheduler import grade
from judge.grading.submission import policies_for_points
from judge.model import Ending, Verdict
from judge.results.solutions import CaseResult, SolutionResult
from judge.workspace.config import load_config
from tests.fake_runner import FakeSession, ended
from tests.grading.test_scheduler import TIMED_OUT, double, submission
from tests.support import write

pytestmark = pytest.mark.quick


def config_of(folder, *groups):
    text = "name: X\ngroups:\n" + "".join(f"  {line}\n" for line in groups)
    return load_config(write(folder / "judge.yaml", text))


def result_of(config, shares):
    """`shares` has each case's share of its points, or None if it was not run."""
    cases = tuple(
        CaseResult(name, Verdict.AC if share == 1 else Verdict.WA, 1, score=share)
        for name, share in shares.items()
        if share is not None
    )
    verdict = next((case.verdict for case in cases if case.score != 1), Verdict.AC)
    return scored(SolutionResult("a.py", verdict=verdict, cases=cases), config, list(shares))


@pytest.mark.parametrize(
    ("keys", "shares", "score"),
    [
        ("points: 30", [1, 0.9], "0"),
        ("points: 30, scoring: per_case", [1, 0, 0], "10"),
        ("points: 30, scoring: per_case", [1, 0.5, None], "15"),
        ("points: 30, scoring: per_case", [0.1] * 7, "3"),
        ("points: 10, scoring: per_case", [1, 1, 0], "6.67"),
        ("points: 1, scoring: per_case", [1] * 999 + [0], "0.99"),
        ("points: 0.001, scoring: per_case", [1, 0], "0"),
        ("points: 1000000, scoring: per_case", [1] + [0] * 63, "15625"),
        ("points: 1000, scoring: min", [0.99999], "999.9"),
        ("points: 12.345, scoring: per_case", [1, 1, 1], "12.345"),
        ("points: 30, scoring: min", [1, 0.7, 0.9], "21"),
        ("points: 30, scoring: min", [1, None], "0"),
    ],
)
def test_what_a_group_earns(tmp_path, keys, shares, score):
    cases = {f"a/{number}": share for number, share in enumerate(shares)}
    assert str(result_of(config_of(tmp_path, f"a: {{{keys}}}"), cases).score) == score


def test_sums_are_exact(tmp_path):
    config = config_of(tmp_path, "a: {points: 0.1}", "b: {points: 0.2}", "c: {points: 29.7}")
    result = result_of(config, {"a": 1, "b/1": 1, "c/1": 0})
    assert (str(result.score), str(result.max_score)) == ("0.3", "30")


def test_a_group_needs_all_of_those_it_depends_on_and_theirs(tmp_path):
    config = config_of(
        tmp_path,
        "c: {points: 4, depends_on: [b/]}",
        "b: {points: 2, depends_on: [a, sample]}",
        "a: {points: 10, scoring: per_case}",
    )
    passed = {"sample/1": 1, "a/1": 1, "a/2": 1, "b/1": 1, "c/1": 1}
    assert result_of(config, passed).score == 16
    assert result_of(config, passed | {"sample/1": 0}).score == 10
    for share in 0, None:
        groups = result_of(config, passed | {"a/2": share}).groups
        assert [(each.score, each.unmet) for each in groups] == [(0, ("a",)), (0, ("a",)), (5, ())]


def test_a_case_outside_the_groups_costs_no_points_but_fails_and_says_so(tmp_path):
    result = result_of(config_of(tmp_path, "a: {points: 5}"), {"a/1": 1, "ab/1": 0})
    assert (result.score, result.status.exit_code) == (5, 1)
    assert "what it fails is worth none: ab/1" in result.notes[0]


@pytest.mark.parametrize(
    ("groups", "error"),
    [
        (["a: {points: 1, depends_on: a}"], ":3: depends_on goes round in a circle: 'a' needs 'a'"),
        (
            [f"{one}: {{points: 1, depends_on: {other}}}" for one, other in ("ab", "bc", "ca")],
            ":3: .* 'a' needs 'b' needs 'c' needs 'a'",
        ),
        (["small: {points: 1}", "b: {points: 1, depends_on: smal}"], ":4: .* did you mean 'small'"),
        (
            ["a: {ignore_case: true}", "b: {points: 1, depends_on: a}"],
            ":4: .* no group with points",
        ),
        (["a/b/c: {points: 1}", "a: {points: 1}"], ":3: the group 'a/b/c' is inside 'a'"),
        (["a: {points: 1}", "a/: {points: 2}"], ":4: the group 'a' is also on line 3"),
        (["a: {scoring: all_or_nothing}"], ":3: the group 'a' has `scoring`, so it needs `points`"),
        (["a: {points: 1, scoring: sum}"], ":3: unknown scoring 'sum'"),
        (["a: {points: 0}"], ":3: every group has 0 points"),
        (["a: {points: -1}"], ":3: points must be a number from 0 to 1000000"),
        (["a: {points: .nan}"], ":3: points must be a number"),
        (["/: {points: 1}"], ":3: .* must be a case or a folder"),
        (["a: {checker_max_score: 5}"], "checker_max_score needs the checker to be a program"),
    ],
)
def test_points_that_would_not_add_up_are_refused(tmp_path, groups, error):
    with pytest.raises(UserError, match=error):
        config_of(tmp_path, *groups)


@settings(max_examples=40)
@given(st.text("AAAWMT", min_size=10, max_size=10))
def test_neither_jobs_nor_stopping_early_changes_a_score(tmp_path_factory, plan):
    names = ["sample/1", *(f"a/{n}" for n in "123"), *(f"b/{n}" for n in "1234"), "b/5/1", "c/1"]
    config = "groups:\n  a: {points: 100}\n  b: {points: 5, scoring: per_case}\n  b/5: {}\n"
    config += "  c: {points: 10, scoring: min, depends_on: sample}\n"

    def program(text):
        # Later cases end first.
        time.sleep((10 - int(text)) / 5000)
        outcomes = {"A": double(text), "W": -1, "M": ended(Ending.MEMORY), "T": TIMED_OUT}
        return outcomes[plan[int(text)]]

    earned = 100 * (plan[1:4] == "AAA") + plan[4:9].count("A") + 10 * (plan[::9] == "AA")
    for jobs, fail_fast in (1, False), (4, False), (4, True):
        session = FakeSession(tmp_path_factory.mktemp("jobs"), jobs)
        problem = session.problem({name: at for at, name in enumerate(names)}, config)
        policies = policies_for_points(problem.workspace.config, fail_fast)
        (result,) = grade(session, [submission(problem, "a", program, group_policies=policies)])
        assert scored(result, problem.workspace.config, names).score == earned
