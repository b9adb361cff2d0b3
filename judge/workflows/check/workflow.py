"""Choosing the solutions, and judging them."""

import os
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from judge.base.errors import UserError, display_path
from judge.grading.scheduler import grade
from judge.grading.submission import StopPolicy, Submission
from judge.library.choice import are_one_problem, choose, open_each, unjudged, with_problem
from judge.model import Case, Verdict
from judge.results.solutions import SEVERAL_PROBLEMS, Report, Shard, SolutionResult
from judge.session import Invocation, Problem, Session, open_session
from judge.workflows.check import shards, withholding
from judge.workspace.layout import SOLUTIONS
from judge.workspace.solutions import Solution, discover
from judge.workspace.workspace import Workspace


@dataclass(frozen=True)
class CheckOptions:
    """What `check` is asked to do."""

    #: With none, the workspace's `solutions/`.
    paths: Sequence[Path] = ()
    changed: str | None = None
    #: The index, from 1, and the count.
    shard: tuple[int, int] | None = None
    cases_folder: Path | None = None
    reveal: bool = False
    fail_fast: bool = False


class _Loaded(NamedTuple):
    problem: Problem
    to_show: list[Case]
    to_withhold: list[Case]

    @property
    def cases(self) -> list[Case]:
        return [*self.to_show, *self.to_withhold]


def check(
    invocation: Invocation,
    options: CheckOptions,
    on_start: Callable[[Report, int, int], None],
    on_result: Callable[[SolutionResult], None],
) -> tuple[Report, int]:
    """The results, and how many solutions all shards have together.

    `on_start` also gets the numbers of samples and of other cases. What is wrong with the check
    as a whole is raised before it.
    """
    with open_session(invocation) as session:
        surroundings = invocation.surroundings(options.cases_folder)
        if invocation.confine and (cause := session.runner.why_unconfined):
            raise UserError(
                f"no isolation: {cause}. A solution could read the hidden cases, or anything else "
                "that you can. If you trust every solution, give --no-sandbox."
            )
        found = _chosen(surroundings, invocation.start, options)
        solutions = [each for each in found if not each.is_skipped]
        choices = choose(invocation, [each.path for each in solutions])
        is_one, (index, count) = are_one_problem(choices), options.shard or (1, 1)
        chosen = zip(solutions, choices, strict=False)
        own = {each: choice for each, choice in chosen if shards.shard_of(each, count) == index}
        session.hide_beside(solutions)
        # Of several problems, a shard prepares only those of its own solutions.
        needed = list(own.values()) if own or not is_one else choices
        load = partial(_load, reveal=options.reveal)
        loaded, errors = open_each(session, needed, list(own), options.cases_folder, load, is_one)
        only, shard = loaded[choices[0]] if is_one else None, None
        if options.shard:
            if only:
                of_cases = shards.cases_fingerprint(only.problem, only.cases)
            else:
                of_cases = shards.problems_fingerprint(choices)
            shard = Shard(index, count, of_cases, shards.solutions_fingerprint(solutions))
        title = only.problem.workspace.name if only else SEVERAL_PROBLEMS
        skipped = tuple(each.label for each in found if each.is_skipped)
        report = Report(title, session.runner.isolation, (), skipped, shard)
        cases = [case for each in loaded.values() for case in each.cases]
        samples = sum(case.is_sample for case in cases)
        on_start(report, samples, len(cases) - samples)
        results = []
        ready = {each: loaded[choice] for each, choice in own.items() if choice in loaded}
        with closing(_judged(session, ready, options.fail_fast)) as judged:
            for each, choice in own.items():
                result = next(judged) if each in ready else unjudged(choice, each, errors[choice])
                results.append(result)
                on_result(result)
    return replace(report, submissions=tuple(results)), len(solutions)


def _load(problem: Problem, solutions: list[Solution], reveal: bool) -> _Loaded:
    loaded = _Loaded(problem, *withholding.split_cases(problem, reveal))
    # Without the checker's compiler, no solution can be judged.
    if solutions and (checker := problem.roles.checker_program):
        problem.session.builder.toolchain(checker.program.source.language)
    # Found out on a hidden case, the cause of its refusal would be withheld.
    problem.roles.try_checker(loaded.cases if solutions else ())
    return loaded


def _chosen(workspace: Workspace, start: Path, options: CheckOptions) -> list[Solution]:
    top = start if workspace.is_built_in else workspace.root
    paths = options.paths or [top / SOLUTIONS]
    exists = options.paths or os.path.lexists(paths[0])
    found = discover(top, paths, workspace.languages) if exists else []
    if options.changed is not None:
        from judge.workflows.check.changes import changed_among, has_changed

        # A branch may delete the last solution, but a folder that never was must not pass.
        if exists or has_changed(paths[0], options.changed):
            return changed_among(workspace, found, paths, options.changed)
    if all(each.is_skipped for each in found):
        advice = "add a source file" if exists else "no such folder"
        raise UserError(f"{', '.join(map(display_path, paths))}: there are no solutions; {advice}")
    return found


def _judged(
    session: Session, solutions: Mapping[Solution, _Loaded], fail_fast: bool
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
