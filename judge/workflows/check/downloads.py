"""The solutions in the zips that a check is given, and the members that they are from."""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from judge.base.errors import FileError, UserError, display_path
from judge.base.text import counted, natural_key
from judge.session import Session
from judge.workflows.check.options import CheckOptions
from judge.workspace.multi_file import ProblemsOf, as_folders
from judge.workspace.repository import Repository
from judge.workspace.solutions import Solution, zip_and_inside
from judge.workspace.uploads.download import Rules, is_unpacked_download, unpacked
from judge.workspace.uploads.members import members_of
from judge.workspace.workspace import Workspace


def downloads_among(
    surroundings: Workspace | Repository, options: CheckOptions
) -> dict[Path, tuple[Path, str]]:
    """For each path that names or goes into a download: that, and the rest of the path."""
    rules, found = Rules(surroundings.languages, surroundings.submissions), {}
    for path in options.paths:
        if parts := zip_and_inside(path):
            if options.changed is not None:
                raise FileError(path, "--changed can't tell what has changed in a zip")
            found[path] = parts
        elif path.suffix.lower() == ".zip" and not os.path.lexists(path):
            # An empty grade sheet must not take the place of an earlier one.
            raise FileError(path, "no such file")
        elif options.changed is None and is_unpacked_download(path, surroundings.root, rules):
            found[path] = path, ""
    return found


def downloaded(
    session: Session,
    surroundings: Workspace | Repository,
    zips: Sequence[tuple[Path, str]],
    problems_of: ProblemsOf | None,
    stack: ExitStack,
) -> tuple[list[Solution], list[str]]:
    """The files at a path in each zip, and the members. The copies last as long as `stack`."""
    languages, submissions = surroundings.languages, surroundings.submissions
    rules = Rules(languages, submissions)
    if isinstance(surroundings, Repository):
        rules = rules._replace(is_problem=surroundings.is_problem)
    first, places = dict[Path, Path](), defaultdict(list)
    for archive, inside in zips:
        places[first.setdefault(archive.resolve(), archive)].append(inside)
    contents = {archive: stack.enter_context(unpacked(archive, rules)) for archive in places}
    session.runner.hide({p for zip, own in contents.items() for p in (zip.parent, zip, own.folder)})
    classes = [students for each in contents.values() for students in each.classes]
    names, absent = members_of(classes, submissions.members)
    found: list[Solution] = []
    for archive, each in contents.items():
        owned = [replace(f, member=names[o.student]) for o, own in each.files.items() for f in own]
        files = [*owned, *each.strays]
        whole = files
        if submissions.multi_file:
            whole = as_folders(files, languages, problems_of, is_handed_in=True)
        if all(solution.is_skipped for solution in whole):
            cause = "there are no solutions; no file in it is a program"
            raise UserError(f"{display_path(archive)}: {cause}")
        asked = {path for at in places[archive] for path in _paths_at(archive, at, files)}
        found += (solution for solution in whole if solution.path in asked)
    if not (submissions.multi_file or problems_of):
        _note_several_sources(session, found)
    present = set(names.values())
    roster = [member for member in submissions.members if member in present or member in absent]
    return found, [*roster, *sorted(present - {*roster}, key=natural_key)]


def _paths_at(archive: Path, place: str, files: Sequence[Solution]) -> set[Path]:
    """The copies of what is at a place in a zip, and the folders that they are in."""
    label, found = f"{display_path(archive)}/{place}".removesuffix("/"), set[Path]()
    for each in files:
        own = {each.path, *each.path.parents}
        if not place or each.label.startswith(f"{label}/") or label in map(display_path, own):
            found |= own
    if not found:
        raise FileError(archive / place, "the zip holds no submission of this name")
    return found


def _note_several_sources(session: Session, files: Sequence[Solution]) -> None:
    counts = Counter(each.folder for each in files if each.folder and not each.is_skipped)
    if several := sum(count > 1 for count in counts.values()):
        session.invocation.monitor.note(
            f"{counted(several, 'student')} handed in several files, and each is judged alone. "
            "If they are one program, add `multi_file: true` to judge.yaml. "
            "If they are by different students, add a `submissions` pattern."
        )
