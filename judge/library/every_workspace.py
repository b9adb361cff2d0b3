"""One command's work, done on each workspace of a repository in turn."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

from judge.base.errors import UserError, as_judge_error
from judge.base.text import listed
from judge.invocation import Invocation, Monitor
from judge.library.choice import open_choice
from judge.library.chosen import Choice
from judge.results.commands import WorkspaceResult
from judge.session import Problem, open_session
from judge.workspace.repository import Repository

T = TypeVar("T")

_MOST_IDS = 20


def repository_for(invocation: Invocation) -> Repository | None:
    """That of the nearest judge.yaml. Without one, --problem has nothing to name."""
    repository = invocation.repository()
    if not repository and invocation.problem is not None:
        cause = "here --problem names one of a repository's workspaces"
        raise UserError(f"{cause}, but the nearest judge.yaml has no `problems`")
    return repository


def workspace_ids(invocation: Invocation, repository: Repository) -> list[str]:
    """That of --problem, or else all. A library's problems are not among them."""
    ids = list(repository.folders)
    if invocation.problem is None:
        return ids
    if id := repository.id_of(invocation.problem):
        return [id]
    known = f"choose from {listed(ids, _MOST_IDS)}" if ids else "judge.yaml lists none"
    raise UserError(f"no workspace is called {invocation.problem!r}; {known}")


def on_each(
    invocation: Invocation, repository: Repository, ids: list[str], work: Callable[[Problem], T]
) -> Iterator[WorkspaceResult[T]]:
    """Goes on after one that fails. Each has a session of its own, so none affects the next."""
    for id in ids:
        choice = Choice(id=id, workspace=id, repository=repository)
        try:
            with open_session(replace(invocation, monitor=_naming(invocation.monitor, id))) as own:
                result = WorkspaceResult(id, work(open_choice(own, choice, (), None)))
        except Exception as error:
            # With its traceback, it would keep the problem's cases in memory.
            result = WorkspaceResult(id, error=as_judge_error(error).with_traceback(None))
        yield result


def _naming(monitor: Monitor, id: str) -> Monitor:
    return monitor._replace(
        progress=lambda activity, done, total: monitor.progress(f"{id}: {activity}", done, total),
        warn=lambda message: monitor.warn(f"{id}: {message}"),
    )
