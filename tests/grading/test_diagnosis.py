from itertools import islice

import pytest

from corpus import mistaken
from judge.base.rng import Rng
from judge.base.text import content_from, text_of
from judge.compare.streams import digest_of_tokens
from judge.grading.advice.diagnosis import Evidence
from judge.grading.verdicts import CaseRun
from judge.invocation import Invocation
from judge.model import Case, Ending, Execution, Judgement, Verdict
from judge.problems import baby_shark
from judge.results.solutions import SolutionResult
from judge.session import open_problem
from tests.support import ROOT, judge, needs, write

MISTAKES = {mistake.name: mistake for mistake in baby_shark.mistakes()}


@pytest.fixture(scope="module")
def problem():
    with open_problem(Invocation(ROOT)) as opened:
        # Fits are slow to try on a hundred mistakes, and test_fitting.py has them.
        opened.roles.fit_mistakes = None
        yield opened


def observed(solve, text):
    answer, output = baby_shark.solve(text), solve(text)
    verdict = Verdict.RE if output is None else Verdict.AC if output == answer else Verdict.WA
    case = Case("", "", content_from(text), content_from(answer))
    ended, digest = (
        Execution(Ending.EXITED, 0, 0, 0, 0, ""),
        digest_of_tokens([(output or "").encode()]),
    )
    return CaseRun(case, Judgement(verdict), ended, content_from(output or ""), digest=digest)


def result_of(evidence, text):
    return evidence.diagnosed(SolutionResult("a"), text)


def diagnosed(problem, solve, failing):
    evidence = Evidence(problem.roles, observed(solve, failing), [])
    for cases in evidence.inputs_to_try(12):
        evidence.add([observed(solve, text_of(case.input)) for case, _ in cases])
    return [found.mistake for found in result_of(evidence, failing).diagnosis]


@pytest.mark.parametrize("name", MISTAKES)
def test_each_mistake_is_named_from_one_failure_and_a_few_questions(problem, name):
    assert diagnosed(problem, MISTAKES[name].solve, MISTAKES[name].example) == [name]


def test_a_program_that_always_crashes_has_no_known_mistake(problem):
    assert diagnosed(problem, lambda text: None, "2\n9 0\n0 0\n") == []


def test_one_matching_failure_is_not_enough(problem):
    mistake = MISTAKES["tie-rightmost"]
    evidence = Evidence(problem.roles, observed(mistake.solve, mistake.example), [])
    others = (observed(mistake.solve, t) for t in islice(baby_shark.small_inputs(Rng("")), 60))
    evidence.add([seen for seen in others if not seen.failed])
    assert evidence.has_suspects
    assert result_of(evidence, mistake.example).diagnosis == ()


def test_one_differing_output_rules_a_mistake_out(problem):
    mistake = MISTAKES["extra-second-a-meal"]
    evidence = Evidence(problem.roles, observed(mistake.solve, mistake.example), [])
    evidence.add([observed(mistake.solve, t) for t in islice(baby_shark.small_inputs(Rng("")), 60)])
    assert result_of(evidence, mistake.example).diagnosis
    evidence.add([observed(baby_shark.solve, "5\n9 1 0 0 0\n" + "0 0 0 0 0\n" * 4)])
    assert result_of(evidence, mistake.example).diagnosis == ()


@needs("gcc")
def test_run_names_the_mistakes_of_real_programs_and_no_others(tmp_path):
    known = "search-order-up-left-down-right", "no-fish-is-99", "size-table-ends-at-7"
    unknown = "never-eats-a-three", "eaten-cell-is-a-wall"
    paths = [write(tmp_path / f"{name}.c", mistaken.program(name)) for name in known + unknown]
    reports = judge("run", *paths).stdout.split("\n  For the smallest failing input: ")
    for path, report, advice in zip(paths, reports, reports[1:], strict=False):
        assert (f"Likely mistake: {path.stem}." in report) == (path.stem in known)
        assert ("no known mistake" in report) == (path.stem in unknown)
        assert advice.startswith(f"judge stress {path}\n")
    assert len(reports) == len(paths) + 1


@needs("gcc")
def test_run_names_a_mistake_from_the_samples_alone(shark):
    result = shark.submit("a.c", mistaken.program("equal-fish-block"), "--fail-fast")
    (found,) = result["diagnosis"]
    assert found["mistake"] == "equal-fish-block"
    assert found["divergence"].startswith("At meal")


@needs("gcc")
def test_run_suggests_stress_only_where_it_would_work(workspace):
    done = workspace.judge("run", workspace.write("a.c", "int main(void) { return 0; }"))
    assert done.returncode == 1
    assert "judge stress" not in done.stdout
    assert "known mistake" not in done.stdout
