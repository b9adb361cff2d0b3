"""The case that a source last failed on, which `stress` tries first. It decides no verdict."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from judge.base.files import write_atomically
from judge.model import Verdict
from judge.session import Problem
from judge.workspace.solutions import Solution


class LastFailure(NamedTuple):
    """A case's name, and how the source failed on it."""

    case: str
    verdict: Verdict


def remember_failure(problem: Problem, solution: Solution, failure: LastFailure) -> None:
    path, key = _place(problem, solution)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, json.dumps({key: failure}).encode())


def last_failure(problem: Problem, solution: Solution) -> LastFailure | None:
    path, key = _place(problem, solution)
    try:
        case, verdict = json.loads(path.read_bytes())[key]
        return LastFailure(case, Verdict[verdict])
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _place(problem: Problem, solution: Solution) -> tuple[Path, str]:
    """All sources share 256 files, so that none ever needs removing."""
    names = problem.workspace.name, str(solution.path.resolve())
    key = hashlib.sha256(ascii(names).encode()).hexdigest()
    return problem.session.builder.cache.folder.parent / "failures" / key[:2], key
