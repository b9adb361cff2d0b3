"""Running an instrumented reference, confined like any program.

A request names a mutant (-1 for none) and the most steps that it may take: a step is a call or a
turn of a loop. The reply is the program's output, a line end, and then as numbers its steps and,
with no mutant, each probe's count, lowest value and highest value. A failed run has no reply.
"""

import struct
import threading
from contextlib import ExitStack, suppress
from typing import Protocol

from judge.base.errors import JudgeError
from judge.model import Ending
from judge.sandbox.runner import Conversation, Job, Runner

_REQUEST, _LENGTH = struct.Struct(">iqi"), struct.Struct(">i")
#: Steps end a run long before this, unless it hangs where none are counted.
_SILENT_SECONDS = 20
_LONGEST_REPLY = 1 << 25


class Runs(Protocol):
    """A way to run requests. Any thread may use it."""

    def reply(self, input: bytes, mutant: int, most_steps: int) -> bytes | None:
        """Empty for a run that failed. None if it took its process with it, which is costly."""

    def close(self) -> None: ...


class FreshProcesses:
    """A process for each run, for a program that starts at once."""

    def __init__(self, runner: Runner, job: Job) -> None:
        self._runner, self._job = runner, job

    def reply(self, input: bytes, mutant: int, most_steps: int) -> bytes | None:
        request = f"{mutant} {most_steps}".ljust(40).encode()
        execution, output = self._runner.run(self._job, (request, input))
        if execution.succeeded:
            return b"".join(output())
        return b"" if execution.ending in (Ending.EXITED, Ending.SIGNALLED) else None

    def close(self) -> None: ...


class Hosts:
    """Processes that stay between runs, for a language that is slow to start."""

    def __init__(self, runner: Runner, job: Job) -> None:
        self._runner, self._job = runner, job
        self._lock = threading.Lock()
        self._idle: list[tuple[Conversation, ExitStack]] = []

    def reply(self, input: bytes, mutant: int, most_steps: int) -> bytes | None:
        pipes, stack = self._take()
        try:
            pipes.send(_REQUEST.pack(mutant, most_steps, len(input)) + input)
            reply = _read(pipes, *_LENGTH.unpack(_read(pipes, _LENGTH.size)))
        except (OSError, EOFError):
            _end(stack)
            return None
        with self._lock:
            self._idle.append((pipes, stack))
        return reply

    def close(self) -> None:
        with self._lock:
            idle, self._idle = self._idle, []
        for _, stack in idle:
            _end(stack)

    def _take(self) -> tuple[Conversation, ExitStack]:
        with self._lock:
            if self._idle:
                return self._idle.pop()
        stack = ExitStack()
        return stack.enter_context(self._runner.converse(self._job)), stack


def _read(pipes: Conversation, length: int) -> bytes:
    if not 0 <= length <= _LONGEST_REPLY:
        raise EOFError
    data = bytearray()
    while len(data) < length:
        if not (more := pipes.receive(min(length - len(data), 1 << 16), _SILENT_SECONDS)):
            raise EOFError
        data += more
    return bytes(data)


def _end(stack: ExitStack) -> None:
    with suppress(JudgeError):
        stack.close()
