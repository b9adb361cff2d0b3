"""The lines of the action's `paths` and `ignore`: files, folders and globs."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from judge.base.errors import UserError
from judge.base.text import listed
from judge.workspace.patterns import patterns_in
from judge.workspace.repository import Repository
from judge.workspace.workspace import Workspace


class PathLine:
    """One line. It is read from the current folder, or else from the action's `directory`."""

    def __init__(self, key: str, text: str, start: Path) -> None:
        self.text = text
        folders = [Path("/")] if text.startswith("/") else [Path.cwd(), start]
        # What is there under this very name is meant, whatever signs it holds.
        there = [path for each in folders if os.path.lexists(path := _normal(each / text))]
        self._literal = there[0] if there else None
        try:
            self._patterns = [] if there else patterns_in(text.strip())
        except ValueError as error:
            raise UserError(f"{key}: {text!r}: {error}") from None
        self._folders = [each for each in folders if self._matches(each)][:1] or folders
        self.is_glob = len(self._patterns) > 1 or any(p.has_wildcard for p in self._patterns)

    @property
    def place(self) -> Path:
        """The file that it names, or the folder that it is read from."""
        return self._literal or self._folders[-1]

    def covers(self, path: Path) -> bool:
        """Whether it matches a file, which needn't exist, or a folder above that."""
        if self._literal:
            return path.is_relative_to(self._literal)
        names = (os.path.relpath(path, folder) for folder in self._folders)
        return any(pattern.match(name) for name in names for pattern in self._patterns)

    def expanded(self) -> list[Path]:
        """What it matches now. A plain name stays, for `check` to say that it is missing."""
        if self._literal:
            return [self._literal]
        found = next(filter(None, map(self._matches, self._folders)), [])
        return found if found or self.is_glob else [_normal(self.place / self.text.strip())]

    def _matches(self, folder: Path) -> list[Path]:
        return [path for pattern in self._patterns for path in pattern.expand(folder)]


def lines_of(key: str, text: str, start: Path) -> list[PathLine]:
    return [PathLine(key, line, start) for line in re.split(r"\r?\n", text) if line.strip()]


def paths_to_judge(
    lines: Sequence[PathLine], surroundings: Workspace | Repository, warn: Callable[[str], None]
) -> list[Path]:
    """A file that only a glob matches is left out if judge.yaml says that it is no submission."""

    def is_wanted(path: Path) -> bool:
        name, rules = os.path.relpath(path, surroundings.root), surroundings.submissions
        if os.path.isdir(path) or name.startswith("../"):
            return True
        if isinstance(surroundings, Workspace) and not surroundings.config.submissions:
            return not rules.ignores(name)
        return rules.holds(name) and not surroundings.is_problem_file(path)

    found = {
        line.text: [path for path in line.expanded() if not line.is_glob or is_wanted(path)]
        for line in lines
    }
    if idle := [repr(text) for text, paths in found.items() if not paths]:
        fault = f"paths: no submission matches {listed(idle)}"
        if len(idle) == len(found):
            raise UserError(fault)
        warn(fault)
    return [path for paths in found.values() for path in paths]


def _normal(path: Path) -> Path:
    return Path(os.path.abspath(path))
