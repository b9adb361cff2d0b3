"""Choosing the solutions to judge."""

import os
from pathlib import Path

from judge.base.errors import UserError, display_path
from judge.workflows.check.options import CheckOptions
from judge.workspace.layout import SOLUTIONS
from judge.workspace.solutions import Solution, discover
from judge.workspace.workspace import Workspace


def chosen_solutions(workspace: Workspace, start: Path, options: CheckOptions) -> list[Solution]:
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
