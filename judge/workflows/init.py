"""`judge init`: a copy of a ready-made workspace, or of a library problem's."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from judge.base.staging import clear_abandoned, staged, write_files
from judge.base.text import Content, content_from, text_of
from judge.base.tree import file_content, folder_tree
from judge.grading.scheduler import grade
from judge.grading.submission import StopPolicy, Submission
from judge.invocation import Invocation
from judge.library.caching import prepared
from judge.library.copy_to_edit import CopyToEdit
from judge.library.entry import Entry
from judge.library.layouts import contents_of
from judge.library.lookup import LibraryCatalogue, asked_for
from judge.results.commands import NewWorkspace
from judge.results.solutions import SolutionResult
from judge.roles.plugin import built_in_root, built_in_statement
from judge.session import Problem, open_session
from judge.statements.files import translations
from judge.workspace.config import load_config
from judge.workspace.layout import CASES, CONFIG_FILE, HIDDEN, SAMPLE, SOLUTIONS, check_room
from judge.workspace.solutions import Solution


def init_blank(folder: Path) -> NewWorkspace:
    """Writes the small workspace that a new problem starts from."""
    return NewWorkspace(_write(folder, folder_tree(Path(__file__).with_name("blank")).files))


def init(
    invocation: Invocation, folder: Path, id: str | None, with_solutions: bool
) -> NewWorkspace:
    """Writes a library's problem into a folder, or else the built-in one."""
    if id is not None and (entry := asked_for(id, LibraryCatalogue()).entry):
        return _from_library(invocation, folder, entry, with_solutions)
    root, notes = built_in_root(), []
    files = {CONFIG_FILE: file_content(root / CONFIG_FILE)}
    # The built-in problem's folder may be a whole checkout.
    for part in f"{CASES}/{SAMPLE}", f"{CASES}/{HIDDEN}", *[SOLUTIONS] * with_solutions:
        files |= {f"{part}/{name}": f for name, f in folder_tree(root / part).files.items()}
    if not with_solutions:
        statements = [main := built_in_statement(), *translations(main).values()]
        files |= {path.name: file_content(path) for path in statements}
        files[CONFIG_FILE] = content_from(f"{text_of(files[CONFIG_FILE])}statement: {main.name}\n")
        notes.append(f"The statement is in {' and '.join(path.name for path in statements)}.")
    return NewWorkspace(_write(folder, files), notes)


def _from_library(
    invocation: Invocation, folder: Path, entry: Entry, with_solutions: bool
) -> NewWorkspace:
    clear_abandoned(folder)
    check_room(folder)
    with open_session(invocation) as session:
        session.warn_if_unconfined()
        workspace = prepared(session, entry)
        copy = CopyToEdit(entry, contents_of(entry), workspace)
        if not with_solutions:
            copy.leave_out_solutions()
        for path, result in _judged(session.open(workspace), copy.to_judge):
            copy.add_solution(path, result)
        return NewWorkspace(_write(folder, copy.files()), copy.notes, is_from_library=True)


def _judged(problem: Problem, paths: list[Path]) -> Iterator[tuple[Path, SolutionResult]]:
    cases, limits, policy = problem.cases(), problem.workspace.limits, StopPolicy(fail_fast=True)
    queue = [Submission(problem, Solution(p), cases, limits, policy, explain=False) for p in paths]
    with closing(grade(problem.session, queue)) as results:
        yield from zip(paths, results, strict=True)


def _write(folder: Path, files: dict[str, Content]) -> str:
    clear_abandoned(folder)
    check_room(folder, files)
    with staged(folder) as stage:
        write_files(stage, files)
    return load_config(folder / CONFIG_FILE).name
