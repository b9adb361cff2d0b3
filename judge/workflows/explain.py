"""`judge explain`: how the answer to one input comes about."""

import os
from contextlib import suppress
from pathlib import Path

from judge.base.errors import FileError, UserError, display_path
from judge.base.files import checked_size
from judge.base.text import Content, content_from, excerpt, listed
from judge.library.choice import open_for
from judge.library.entry import LibraryFault
from judge.library.origins import grounds_of
from judge.results.commands import Explained
from judge.roles.canonical import VALIDATED_SIZE_LIMIT_MB
from judge.session import Invocation, Problem
from judge.workspace.cases import CaseFiles, matching
from judge.workspace.layout import ANSWER_SUFFIXES, INPUT_SUFFIX

_SHOWN_BYTES = 1 << 16


def explain(invocation: Invocation, name: str, path: Path, with_replay: bool) -> Explained:
    """Explains the file at `path` if there is one, and else the stored case of this name."""
    is_file = os.path.exists(path) and not path.is_dir()
    # A case's name tells of no problem, but the current folder's may.
    with open_for(invocation, path if is_file else invocation.start) as problem:
        roles, title = problem.roles, problem.workspace.name
        if is_file and problem.workspace.origin and problem.workspace.languages.by_suffix(path):
            raise FileError(
                path, "this is a program; give an input file, or a case such as sample/1"
            )
        files = _pair_of(problem, path) if is_file else _stored(problem, name)
        checked_size(files.input, VALIDATED_SIZE_LIMIT_MB, "case to explain")
        text = roles.valid_input(files)
        answer = excerpt(_answer(problem, files, text), _SHOWN_BYTES)
        if not (roles.explain or roles.replay or problem.workspace.origin):
            invocation.monitor.note(f"{title} has no plug-in that explains the steps to an answer.")
        steps = roles.explain(text) if roles.explain else None
        replay = roles.replay(text, None) if roles.replay and with_replay else None
    input = excerpt(content_from(text), _SHOWN_BYTES)
    return Explained(title, files.name, input, answer, steps, replay, grounds_of(problem))


def _stored(problem: Problem, name: str) -> CaseFiles:
    if not (stored := problem.workspace.case_files()):
        raise UserError(f"{name}: no such input file, and the problem has no cases")
    try:
        found = [one for one in stored if one.name == name] or matching(stored, [name])
    except UserError as error:
        raise UserError(f"{name}: no such input file, and {error}") from None
    if len(found) > 1:
        names = listed([one.name for one in found])
        raise UserError(f"{name!r} matches {len(found)} cases ({names}); name one of them")
    return found[0]


def _pair_of(problem: Problem, path: Path) -> CaseFiles:
    """Either file of a pair stands for the pair. The answer's may not be there."""
    if path.suffix not in (INPUT_SUFFIX, *ANSWER_SUFFIXES):
        with suppress(UserError, OSError):
            for files in problem.workspace.case_files():
                if path.samefile(files.input) or path.samefile(files.answer):
                    return files
    twin = path.with_suffix(INPUT_SUFFIX)
    if path.suffix in ANSWER_SUFFIXES and twin.is_file():
        return CaseFiles(display_path(twin), twin, path)
    answers = (path.with_suffix(suffix) for suffix in ANSWER_SUFFIXES if path == twin)
    answer = next(filter(Path.is_file, answers), Path(os.devnull))
    return CaseFiles(display_path(path), path, answer)


def _answer(problem: Problem, files: CaseFiles, text: str) -> Content:
    """The stored answer, unless there are steps to show, which must add up to the reference's."""
    roles = problem.roles
    stored = problem.case(files) if files.answer.is_file() else None
    # The user's own answer beside an input is not what a library's problem is asked for.
    is_foreign = problem.workspace.origin and problem.workspace.root not in files.input.parents
    if stored and not ((roles.explain or is_foreign) and roles.has_reference):
        return stored.answer
    if not roles.has_reference:
        lack = f"{files.name}: nothing gives this input's answer"
        if origin := problem.workspace.origin:
            raise UserError(f"{lack}: the library has no reference for {origin.id}; name a case")
        config = display_path(problem.workspace.config.path)
        raise UserError(f"{lack}; name a stored case, or add `reference: PROGRAM` to {config}")
    try:
        answer = roles.solve(text)
    except LibraryFault as fault:
        if is_foreign and not roles.has_validator:
            raise FileError(files.input, f"this input may not be valid: {fault.cause}") from None
        raise
    if stored and not roles.accepts(stored, answer):
        warning = f"the stored answer of {files.name} differs from the reference's, shown here"
        problem.monitor.warn(warning)
    return content_from(answer)
