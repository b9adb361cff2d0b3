"""`gen` at the top of a repository."""

from collections.abc import Iterator
from pathlib import Path

from judge.invocation import Invocation
from judge.library.every_workspace import on_each, workspace_ids
from judge.results.commands import Generated, NotGenerated, WorkspaceResult
from judge.session import Problem
from judge.workflows.gen.candidates import Seed
from judge.workflows.gen.workflow import fill, missing_roles
from judge.workspace.layout import HIDDEN
from judge.workspace.repository import Repository


def generate_all(
    invocation: Invocation, repository: Repository, seed: Seed, count: int | None, out: Path | None
) -> Iterator[WorkspaceResult[Generated | NotGenerated]]:
    """Each workspace gets the cases that this seed gives inside it, under its id in `out`."""

    def work(problem: Problem) -> Generated | NotGenerated:
        assert problem.id is not None
        if invocation.problem is None and (stored := _only_stored(problem)):
            return stored
        if not out:
            return fill(problem, seed, count, None)
        problem.session.runner.hide([out.absolute()])
        return fill(problem, seed, count, out / problem.id / HIDDEN)

    return on_each(invocation, repository, workspace_ids(invocation, repository), work)


def _only_stored(problem: Problem) -> NotGenerated | None:
    """A description or a validator may be there only to check, but a generator is meant to run."""
    if problem.workspace.config.generators or not (lacks := missing_roles(problem)):
        return None
    cases = problem.workspace.case_files()
    return NotGenerated(lacks, not all(case.is_sample for case in cases)) if cases else None
