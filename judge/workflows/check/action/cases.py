"""Keeping the cases in folders of random names while the programs run.

Where the kernel can't hide paths, a program could ask for the size of an answer whose path it
guesses. It can list no folder, so a random name keeps the cases from it.
"""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from judge.base.errors import accessing, display_path
from judge.workflows.check.action.problem_files import linked_cases, named_files
from judge.workspace.layout import CASES
from judge.workspace.repository import Repository
from judge.workspace.workspace import Workspace


@contextmanager
def hidden_by_name(
    surroundings: Workspace | Repository,
    workspaces: Mapping[str, Workspace],
    warn: Callable[[str], None],
) -> Iterator[Path | None]:
    """What --cases takes until the block ends. In a repository, it has a link for each id."""
    needed = {folder for each in workspaces.values() for folder in _folders_needed_by(each)}
    places = {}
    with ExitStack() as stack:
        for id, workspace in workspaces.items():
            if (usual := workspace.root / CASES) in needed:
                shown = display_path(usual)
                warn(f"a judge.yaml or a link names a file in {shown}/, so that keeps its name.")
            elif any(id.startswith(f"{other}/") for other in workspaces):
                warn(f"{id} lies in another workspace, so its {CASES}/ keeps its name.")
            elif usual.is_dir():
                # At the same depth, so that relative links still hold.
                places[id] = usual.with_name(f".{CASES}-{os.urandom(12).hex()}")
                with accessing(usual):
                    usual.rename(places[id])
                stack.callback(places[id].rename, usual)
        if isinstance(surroundings, Repository) and places:
            folder = Path(stack.enter_context(TemporaryDirectory()), os.urandom(12).hex())
            for id, place in places.items():
                (folder / id).parent.mkdir(parents=True, exist_ok=True)
                (folder / id).symlink_to(place)
            yield folder
        else:
            yield next(iter(places.values()), None)


def _folders_needed_by(workspace: Workspace) -> Iterator[Path]:
    for file in named_files(workspace):
        yield from (*file.parents, *Path(os.path.realpath(file)).parents)
    for link in linked_cases(workspace):
        # A link from case to case moves with its target, unless it goes by the folder's name.
        if CASES in (written := link.readlink()).parts:
            target = Path(os.path.normpath(link.parent / written))
            yield from (target, *target.parents)
