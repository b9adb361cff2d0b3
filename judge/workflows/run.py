"""`judge run`: judging some sources on the stored cases."""

import sys
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from judge.api import Replay
from judge.base.errors import FileError, UserError, noting
from judge.base.frozen import frozen, replace
from judge.base.text import counted, text_of, text_within
from judge.grading.conclusion import scored
from judge.grading.scheduler import grade
from judge.grading.submission import StopPolicy, Submission, policies_for_points
from judge.grading.verdicts import CaseRun
from judge.invocation import Invocation
from judge.languages.source import check_solution
from judge.library.choice import are_one_problem, choose, open_each, unjudged, with_problem
from judge.model import Case, Limits
from judge.results.solutions import SEVERAL_PROBLEMS, Report, SolutionResult
from judge.session import Problem, open_session
from judge.workspace.solutions import Solution

#: A page could not hold the replay of a longer input.
_MOST_REPLAYED = 1 << 16


@frozen
class RunOptions:
    """What `run` is asked to do."""

    sources: Sequence[Path]
    patterns: Sequence[str] = ()
    cases_folder: Path | None = None
    fail_fast: bool = False
    language: str | None = None
    time_limit: float | None = None
    memory_limit: int | None = None
    #: The names of cases that failed last time, to run before the others.
    first: Sequence[str] = ()
    with_replays: bool = False
    #: Build with sanitizers.
    debug: bool = False


class _Loaded(NamedTuple):
    problem: Problem
    cases: list[Case]
    limits: Limits
    #: The names of all its cases, chosen or not.
    stored: list[str]


def run(
    invocation: Invocation,
    options: RunOptions,
    on_start: Callable[[Report, int], None],
    on_result: Callable[[SolutionResult], None],
) -> tuple[Report, list[Replay | None], list[str | None]]:
    """The results and, for a page, a replay of each failure and its input if that is cut.

    `on_start` also gets the number of cases.
    """
    name, debug = options.language, options.debug
    solutions = [Solution(path, language=name, debug=debug) for path in options.sources]

    def on_case(run: CaseRun) -> None:
        if run.case.name in options.first:
            invocation.monitor.note(f"{run.case.name} failed last time, and is now {run.verdict}")

    def load(problem: Problem, own: list[Solution]) -> _Loaded:
        # Among several problems, a source that can't be judged is an error for it alone.
        for solution in own if is_one else ():
            problem.language(solution)
        cases = sorted(problem.cases(options.patterns), key=lambda c: c.name not in options.first)
        problem.roles.try_checker(cases)
        limits = problem.workspace.limits.changed(options.time_limit, options.memory_limit)
        stored = problem.case_files() if options.patterns else cases
        return _Loaded(problem, cases, limits, [case.name for case in stored])

    def submission(loaded: _Loaded, solution: Solution) -> Submission:
        problem, cases, limits, _ = loaded
        policy = StopPolicy(options.fail_fast)
        policies = policies_for_points(problem.workspace.config, options.fail_fast)
        return Submission(
            problem, solution, cases, limits, policy, group_policies=policies, on_case=on_case
        )

    with open_session(invocation) as session:
        for path in options.sources:
            check_solution(path)
        choices = choose(invocation, options.sources)
        if len(choices) == 1 and choices[0].refusal:
            raise FileError(options.sources[0], choices[0].refusal)
        is_one = are_one_problem(choices)
        loaded, errors = open_each(session, choices, solutions, options.cases_folder, load, is_one)
        # Not sooner: it waits for the runner, which starts up while the cases are read.
        session.warn_if_unconfined()
        title = loaded[choices[0]].problem.workspace.name if is_one else SEVERAL_PROBLEMS
        report = Report(title, session.runner.isolation)
        on_start(report, sum(len(each.cases) for each in loaded.values()))
        queue = [
            submission(each, solution)
            for choice, solution in zip(choices, solutions, strict=True)
            if (each := loaded.get(choice))
        ]
        results, replays, inputs = [], [], []
        with closing(grade(session, queue)) as graded:
            for choice, solution in zip(choices, solutions, strict=True):
                if choice in errors:
                    result, replay = unjudged(choice, solution, errors[choice]), None
                else:
                    result, replay = _finished(loaded[choice], solution, next(graded), options)
                results.append(result)
                replays.append(replay)
                inputs.append(_whole_input(loaded.get(choice), result, options))
                on_result(result)
    return replace(report, submissions=tuple(results)), replays, inputs


def _finished(
    loaded: _Loaded, solution: Solution, result: SolutionResult, options: RunOptions
) -> tuple[SolutionResult, Replay | None]:
    problem, cases = loaded.problem, loaded.cases
    if options.debug:
        from judge.grading.advice.sanitizers import after_debugging

        with suppress(UserError):
            result = after_debugging(problem, result, problem.language(solution))
    result = scored(result, problem.workspace.config, loaded.stored)
    result = with_problem(problem, solution, result)
    if (origin := result.origin) and options.patterns:
        basis = f"the {counted(len(cases), 'case')} that --case chose, out of {origin.basis}"
        result = replace(result, origin=replace(origin, basis=basis))
    notes = list(result.notes)
    replay = _replay(problem, cases, result, notes) if options.with_replays else None
    return replace(result, notes=tuple(notes)), replay


def headers(invocation: Invocation, options: RunOptions) -> list[Path]:
    """The headers and other files that the sources now have, as far as they can be read."""
    found: list[Path] = []
    with suppress(UserError):
        workspace = invocation.surroundings(options.cases_folder)
        languages, name = workspace.languages, options.language
        for path in options.sources:
            language = languages.named(name) if name else languages.of(path)
            source = workspace.source(path, language)
            found += *source.headers.values(), *source.origins.values()
    return found


def _whole_input(loaded: _Loaded | None, result: SolutionResult, options: RunOptions) -> str | None:
    failure = result.failure
    if not (options.with_replays and loaded and failure and failure.input_cut):
        return None
    from judge.results.commands import MOST_COPIED

    case = next(case for case in loaded.cases if case.name == failure.case)
    text = text_within(case.input, MOST_COPIED)
    # Many solutions fail on the same case, and one copy will do.
    return text and sys.intern(text)


def _replay(
    problem: Problem, cases: Sequence[Case], result: SolutionResult, notes: list[str]
) -> Replay | None:
    if problem.roles.replay and (failure := result.failure):
        with noting(notes):
            text = text_of(next(case for case in cases if case.name == failure.case).input)
            mistake = result.diagnosis[0].mistake if result.diagnosis else None
            return problem.roles.replay(text, mistake) if len(text) <= _MOST_REPLAYED else None
    return None
