"""The solutions in the zips that a check is given, and the members that they are from."""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from judge.base.errors import FileError, UserError, display_path
from judge.base.text import counted, natural_key
from judge.session import Session
from judge.workspace.multi_file import ProblemsOf, as_folders
from judge.workspace.repository import Repository
from judge.workspace.solutions import Solution
from judge.workspace.uploads.download import Rules, unpacked
from judge.workspace.uploads.members import members_of
from judge.workspace.workspace import Workspace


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
    archives = dict.fromkeys(archive for archive, _ in zips)
    contents = {archive: stack.enter_context(unpacked(archive, rules)) for archive in archives}
    session.runner.hide({p for zip, own in contents.items() for p in (zip.parent, zip, own.folder)})
    classes = [students for each in contents.values() for students in each.classes]
    names, absent = members_of(classes, submissions.members)
    found = []
    for archive, each in contents.items():
        owned = [replace(f, member=names[o.student]) for o, own in each.files.items() for f in own]
        files = [*owned, *each.strays]
        files = as_folders(files, languages, problems_of) if submissions.multi_file else files
        found += _asked_for(files, archive, [inside for zip, inside in zips if zip == archive])
    if not (submissions.multi_file or problems_of):
        _note_several_sources(session, found)
    present = set(names.values())
    roster = [member for member in submissions.members if member in present or member in absent]
    return found, [*roster, *sorted(present - {*roster}, key=natural_key)]


def _asked_for(files: Sequence[Solution], archive: Path, places: Sequence[str]) -> list[Solution]:
    if all(each.is_skipped for each in files):
        cause = "there are no solutions; no file in this zip is a program"
        raise UserError(f"{display_path(archive)}: {cause}")
    chosen: dict[Solution, None] = {}
    for place in places:
        label = f"{display_path(archive)}/{place}".removesuffix("/")
        own = [each for each in files if f"{each.label}/".startswith(f"{label}/")]
        if not own:
            raise FileError(archive / place, "the zip holds no submission of this name")
        chosen |= dict.fromkeys(own)
    return list(chosen)


def _note_several_sources(session: Session, files: Sequence[Solution]) -> None:
    counts = Counter(each.folder for each in files if each.folder and not each.is_skipped)
    if several := sum(count > 1 for count in counts.values()):
        session.invocation.monitor.note(
            f"{counted(several, 'student')} handed in several files, and each is judged alone. "
            "If they are one program, add `multi_file: true` to judge.yaml."
        )
