"""Putting a pull request's submissions, and nothing else of it, into the checkout."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path

from judge.base.errors import UserError
from judge.base.text import MB
from judge.languages.source import LINKED, SIZE_LIMIT_MB
from judge.workflows.check.action import commits
from judge.workflows.check.action.commits import ABSENT, LINK, SUBMODULE, ChangedFile
from judge.workflows.check.changes import IS_SUBMODULE

MOST_FILES, MOST_MB = 100_000, 1024


def take(top: Path, commit: str, why_not: Callable[[ChangedFile], str]) -> dict[str, str]:
    """Makes files as the commit has them. Gives the names of those left, each with its cause."""
    differing = commits.differences_from_index(top, commit)
    if len(differing) > MOST_FILES:
        raise UserError(f"solutions-from: more than {MOST_FILES:,} files differ from the checkout")
    left = {each.name: why for each in differing if (why := why_not(each) or _fault(top, each))}
    wanted = [each for each in differing if each.name not in left]
    # First, since a file may take a folder's place.
    for each in wanted:
        _remove(top, top / each.name)
    left |= _write(top, [each for each in wanted if each.mode != ABSENT])
    commits.move_head(top, commit, (each for each in wanted if each.name not in left))
    return left


def _fault(top: Path, file: ChangedFile) -> str:
    # A commit that is made by hand can hold any name.
    if not {"", ".", "..", ".git"}.isdisjoint(file.name.lower().split("/")):
        return "git refuses its name"
    if file.mode == SUBMODULE:
        return IS_SUBMODULE
    on_the_way = (top / folder for folder in Path(file.name).parents[:-1])
    return LINKED if file.mode == LINK or any(map(os.path.islink, on_the_way)) else ""


def _remove(top: Path, path: Path) -> None:
    with suppress(OSError):
        path.unlink()
        for folder in path.parents[: path.parents.index(top)]:
            if folder != Path.cwd():
                folder.rmdir()


def _write(top: Path, files: Sequence[ChangedFile]) -> dict[str, str]:
    failed, room = {}, MOST_MB * MB
    # One byte past the limit is enough for a source to be refused.
    with closing(commits.contents(top, files, SIZE_LIMIT_MB * MB + 1)) as contents:
        for file, content in zip(files, contents, strict=True):
            if (room := room - len(content)) < 0:
                raise UserError(f"solutions-from: its submissions are larger than {MOST_MB:,} MB")
            try:
                (top / file.name).parent.mkdir(parents=True, exist_ok=True)
                with open(top / file.name, "xb") as written:
                    written.write(content)
            except OSError as error:
                failed[file.name] = f"it can't be written into the checkout: {error.strerror}"
    return failed
