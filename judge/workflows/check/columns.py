"""The problems that have a column in a repository's scoreboard, whoever has tried them."""

from collections.abc import Container

from judge.library.repository_lookup import RepositoryLookup
from judge.results.solutions import ListedProblem
from judge.workspace.repository import Repository


def listed_problems(
    repository: Repository, only: Container[str] | None
) -> tuple[ListedProblem, ...]:
    """Its workspaces, and then the library problems that it lists one by one."""
    own = [_of_workspace(repository, id) for id in repository.folders]
    entries = RepositoryLookup(repository).listed if repository.library_ids else []
    every = *own, *(ListedProblem(each.id, each.title) for each in entries)
    return tuple(each for each in every if only is None or each.id in only)


def _of_workspace(repository: Repository, id: str) -> ListedProblem:
    if not (workspace := repository.sound.get(id)):
        return ListedProblem(id)
    return ListedProblem(id, workspace.name, workspace.config.max_score)
