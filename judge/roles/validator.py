"""A validator program, and telling its refusals from its own faults."""

import re
from collections.abc import Callable, Iterable

from judge.base.errors import InvalidInput
from judge.base.files import CHUNK
from judge.base.text import Content, start_of, to_bytes, to_text
from judge.model import Ending, Execution
from judge.roles.program import RoleProgram, RoleRun

_CASES_TRIED = 3
_ASSERTION = re.compile(r"AssertionError|[Aa]ssertion\b.*failed")
_EXCEPTION = re.compile(r"^.*(Error|Exception)\b.*", re.MULTILINE)


def accepts(execution: Execution) -> bool:
    """Whether a validator's run ended by calling its input valid."""
    return execution.ending is Ending.EXITED and execution.status in (0, 42)


class Validator:
    """Asks a program whether inputs are valid. `stored` gives some that should be."""

    def __init__(self, program: RoleProgram, stored: Callable[[], list[Content]]) -> None:
        self._program, self._stored = program, stored
        self._has_accepted = False

    def validate(self, text: str) -> str:
        """Gives a valid input back. Raises `InvalidInput`, or `JudgeError` if it is broken."""
        run = self._run([to_bytes(text)])
        execution = run.execution
        if execution.ending not in (Ending.EXITED, Ending.SIGNALLED):
            raise self._program.failure(execution)
        if accepts(execution):
            return text
        # Many validators refuse by dying, as `int("x")` does. That counts only for one that works.
        if run.crashed and not _is_assertion(execution):
            if self._program.source.language.shows("missing_name", execution.stderr):
                raise self._program.failure(execution)
            if not self._works():
                raise self._program.failure(execution, ", and it has accepted no input at all")
        raise InvalidInput(f"{self._program.label} refuses it: {_reason(run)}")

    def _run(self, input: Iterable[bytes]) -> RoleRun:
        run = self._program.run(self._program.job(self._program.arguments), input)
        if not run.crashed and accepts(run.execution):
            self._has_accepted = True
        return run

    def _works(self) -> bool:
        if not self._has_accepted:
            for input in self._stored()[:_CASES_TRIED]:
                self._run(input())
        return self._has_accepted


def _is_assertion(execution: Execution) -> bool:
    return execution.signal_name == "SIGABRT" or bool(_ASSERTION.search(execution.stderr))


def _reason(run: RoleRun) -> str:
    said = run.execution.stderr.strip() or to_text(start_of(run.output, CHUNK)).strip()
    lines = (said or run.execution.description).splitlines()
    if run.crashed:
        lines = [line for line in lines if _EXCEPTION.match(line)] or lines
    return lines[-1].strip()
