"""The problem in force: --problem, the nearest judge.yaml, a source's path, or the built-in one.

Every `run` imports this, so all that reads a library is imported late.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from judge.base.errors import FileError, JudgeError, UserError
from judge.base.platform import data_folder
from judge.model import Verdict
from judge.results.solutions import SolutionResult
from judge.session import Invocation, Problem, Session, open_session
from judge.workspace.config import find_config
from judge.workspace.solutions import Solution

if TYPE_CHECKING:
    from judge.library.entry import Entry

T = TypeVar("T")


class Choice(NamedTuple):
    """The problem for a source. With no entry and no refusal, it is `Invocation.workspace`."""

    entry: "Entry | None" = None
    #: What --problem takes for it, if an advised command needs that.
    id: str | None = None
    #: Why no problem was chosen.
    refusal: str = ""


def choose(invocation: Invocation, sources: Sequence[Path]) -> list[Choice]:
    """The problem for each source. With no source, the one that is in force without a path."""
    may_have_library = os.path.exists(data_folder())
    if invocation.problem is None and (find_config(invocation.start) or not may_have_library):
        return [Choice()] * (len(sources) or 1)
    from judge.library.lookup import look_up

    return [Choice(*each) for each in look_up(invocation, sources)]


def are_one_problem(choices: Sequence[Choice]) -> bool:
    return len(set(choices)) == 1 and not choices[0].refusal


def open_each(
    session: Session,
    choices: Sequence[Choice],
    solutions: Sequence[Solution],
    cases_folder: Path | None,
    load: Callable[[Problem, list[Solution]], T],
    only_problem: bool,
) -> tuple[dict[Choice, T], dict[Choice, JudgeError]]:
    """What `load` makes of each problem and its solutions, and why the others can't be judged.

    An error of the `only_problem` is raised.
    """
    groups: dict[Choice, list[Solution]] = {choice: [] for choice in choices}
    for choice, solution in zip(choices, solutions, strict=False):
        groups[choice].append(solution)
    if cases_folder and sum(not choice.refusal for choice in groups) > 1:
        raise UserError("--cases is for one problem, but the paths name several; give --problem")
    session.hide_beside(solutions)
    if only_problem:
        ((choice, own),) = groups.items()
        return {choice: load(open_choice(session, choice, own, cases_folder), own)}, {}
    from judge.library.opening import open_several

    return open_several(
        session,
        [choice for choice in groups if not choice.entry],
        [choice for choice in groups if choice.entry],
        # No solution is built meanwhile: the other problems are work enough.
        lambda choice: open_choice(session, choice, (), cases_folder),
        lambda choice, problem: load(problem, groups[choice]),
    )


@contextmanager
def open_for(
    invocation: Invocation, path: Path | None, solutions: Sequence[Solution] = ()
) -> Iterator[Problem]:
    """The problem in force for one path, in a session of its own."""
    with open_session(invocation) as session:
        (choice,) = choose(invocation, [path] if path else [])
        if path and choice.refusal:
            raise FileError(path, choice.refusal)
        session.hide_beside(solutions)
        yield open_choice(session, choice, solutions, None)


def open_choice(
    session: Session, choice: Choice, solutions: Sequence[Solution], cases_folder: Path | None
) -> Problem:
    """The problem that was chosen, open in a session."""
    if choice.refusal:
        raise UserError(choice.refusal)
    if choice.entry is None:
        return replace(session.open(session.invocation.workspace(cases_folder)), id=choice.id)
    from judge.library.origins import workspace_of

    workspace = workspace_of(session, choice.entry, solutions, cases_folder)
    return replace(session.open(workspace), id=choice.id)


def with_problem(problem: Problem, solution: Solution, result: SolutionResult) -> SolutionResult:
    """A result that names its problem and what it rests on, and doubts a likely wrong choice."""
    result = replace(result, problem=problem.workspace.name)
    if problem.workspace.origin:
        from judge.library.origins import with_origin

        return with_origin(problem, solution, result)
    if (result.failed_cases or result.failure) and not (result.ok or problem.id):
        from judge.library.lookup import wrong_problem_hint

        if hint := wrong_problem_hint(problem, solution, result):
            return replace(result, hints=(hint, *result.hints))
    return result


def unjudged(choice: Choice, solution: Solution, error: JudgeError) -> SolutionResult:
    """The result of a solution whose problem is unknown, unclear or broken."""
    id = choice.entry.id if choice.entry else None
    verdict = None if isinstance(error, UserError) else Verdict.JE
    result = SolutionResult(solution.label, verdict=verdict, expected=solution.expected)
    return replace(result, error=str(error), problem=id)
