"""Judging the chosen solutions: on the samples, and then on the hidden cases."""

from collections.abc import Generator, Mapping
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from judge.grading.scheduler import grade
from judge.grading.submission import StopPolicy, Submission
from judge.library.choice import with_problem
from judge.model import Case, Verdict
from judge.results.solutions import SolutionResult
from judge.session import Problem, Session
from judge.workflows.check import withholding
from judge.workspace.solutions import Solution


class Loaded(NamedTuple):
    """A problem with its cases, split by whether a submitter may see them."""

    problem: Problem
    to_show: list[Case]
    to_withhold: list[Case]

    @property
    def cases(self) -> list[Case]:
        return [*self.to_show, *self.to_withhold]


def load(problem: Problem, solutions: list[Solution], reveal: bool) -> Loaded:
    loaded = Loaded(problem, *withholding.split_cases(problem, reveal))
    # Without the checker's compiler, no solution can be judged.
    if solutions and (checker := problem.roles.checker_program):
        problem.session.builder.toolchain(checker.program.source.language)
    # Found out on a hidden case, the cause of its refusal would be withheld.
    problem.roles.try_checker(loaded.cases if solutions else ())
    return loaded


def judged(
    session: Session, solutions: Mapping[Solution, Loaded], fail_fast: bool
) -> Generator[SolutionResult, None, None]:
    """Every solution has finished the samples before any gets a hidden case.

    A program's output on a sample is shown, and it could otherwise pass on what a program beside
    it was signalling.
    """
    policy = StopPolicy(fail_fast)
    on_shown = [
        Submission(problem, each, to_show, problem.workspace.limits, policy, profiles=False)
        for each, (problem, to_show, _) in solutions.items()
    ]
    firsts = dict(zip(on_shown, grade(session, on_shown), strict=True))
    hidden = {each: solutions[each.solution].to_withhold for each in firsts}
    going_on = {s: None for s in firsts if hidden[s] and _goes_on(firsts[s], fail_fast)}
    on_hidden = [replace(each, cases=hidden[each], explain=False) for each in going_on]
    with closing(grade(session, on_hidden)) as results:
        for each, first in firsts.items():
            problem, second = each.problem, next(results) if each in going_on else None
            whole = withholding.combined(problem, each.solution, first, second, len(hidden[each]))
            yield with_problem(problem, each.solution, whole)


def _goes_on(first: SolutionResult, fail_fast: bool) -> bool:
    """Not when the samples have shown that more cases would only take long."""
    failures = {case.verdict for case in first.failed_cases}
    is_over = first.error or first.skipped or first.verdict is Verdict.CE
    return not (is_over or Verdict.TLE in failures or (fail_fast and failures))
