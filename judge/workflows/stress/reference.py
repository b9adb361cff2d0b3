"""Who answers the inputs, and which inputs are dropped because it can't."""

import threading
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from judge.base.errors import InvalidInput, JudgeError, UserError
from judge.base.files import checked_size
from judge.base.parallel import Busy
from judge.base.text import show_invisible, text_of, to_bytes
from judge.grading.advice.diagnosis import SHORT_WAIT
from judge.inputs.space import Scale
from judge.languages.source import SIZE_LIMIT_MB
from judge.model import Ending, Execution
from judge.roles.program import RoleProgram
from judge.sandbox.runner import Job
from judge.session import Problem
from judge.workspace.workspace import Workspace

#: One input may keep the reference busy for this share of the budget, and at least a second.
_SHARE_OF_BUDGET = 0.2
#: After so many time-outs at a scale, if they outnumber its answers, the scale is given up.
_MOST_OVERRUNS = 2
_OVERRUNS = Ending.CPU, Ending.WALL, Ending.MEMORY
_LONGEST_CAUSE = 200


class Unanswered(Exception):
    """The reference gave no answer to an input that it need not answer."""


@dataclass
class _Tally:
    """How the reference has done on the inputs of one scale."""

    answers: int = 0
    overruns: int = 0
    slowest: float = 0


class _UsersFiles(Workspace):
    """A problem's settings, for a program that is named on the command line."""

    def fault(
        self, cause: str, advice: str = "", kind: type[JudgeError] = JudgeError
    ) -> JudgeError:
        return UserError(cause)


def program_against(problem: Problem, path: Path, language: str | None) -> RoleProgram:
    """The program of --against, as a reference."""
    config = problem.workspace.config
    if not path.is_dir():
        checked_size(path, SIZE_LIMIT_MB, "source file")
    if language:
        config = replace(config, language_of={**config.language_of, path: language})
    return RoleProgram("reference", path, _UsersFiles(config), problem.session.builder)


class Reference:
    """The problem's reference, or the program of --against in its place. Threads may share it."""

    def __init__(self, problem: Problem, budget: float, against: RoleProgram | None = None) -> None:
        self._roles, self.against = problem.roles, against
        self._program = against or problem.roles.programs.get("reference")
        self.label = self._program.label if self._program else "the reference"
        self._patience = max(1, _SHARE_OF_BUDGET * budget)
        self._tallies = defaultdict[Scale | None, _Tally](_Tally)
        self._lock = threading.Lock()
        self._job = cache(self._job_within)

    def answer(self, text: str, scale: Scale | None, is_drawn: bool, may_be_invalid: bool) -> str:
        """Raises `Unanswered` for an input to drop, and `JudgeError` if the reference is at fault.

        A plain reference may be too slow for what a space draws, however valid that is.
        """
        may_fail = may_be_invalid or self.against is not None
        try:
            if self._program and (is_drawn or may_fail):
                return self._run(self._program, text, scale, may_fail)
            return self._roles.solve(text)
        except (Busy, UserError):
            raise
        except JudgeError as error:
            if may_fail and not self._program:
                raise Unanswered(_last_line(str(error).partition("\n")[0])) from None
            raise

    def is_too_slow_for(self, scale: Scale) -> bool:
        with self._lock:
            lower = [each for key, each in self._tallies.items() if key and key <= scale]
        return any(each.overruns >= max(_MOST_OVERRUNS, each.answers + 1) for each in lower)

    def _run(self, program: RoleProgram, text: str, scale: Scale | None, may_fail: bool) -> str:
        with self._lock:
            tally = self._tallies[scale]
            limit = self._seconds(tally, scale)
        job = self._job(limit)
        run = program.run(job, [to_bytes(text)])
        used = run.execution
        if used.ending in _OVERRUNS:
            tally.overruns += 1
            seconds = f"it took more than {job.limits.cpu_seconds:g} s"
            raise Unanswered(f"it {used.description}" if used.ending is Ending.MEMORY else seconds)
        try:
            if used.succeeded:
                answer = self._roles.canonical_answer(text_of(run.output))
                tally.answers += 1
                tally.slowest = max(tally.slowest, used.cpu_ms / 1000)
                return answer
            cause = _crash(used)
        except InvalidInput as fault:
            cause = f"its output is not an answer: {_last_line(str(fault))}"
        if may_fail:
            raise Unanswered(cause)
        # Run as any other input is, it fails with the usual message.
        return self._roles.solve(text)

    def _seconds(self, tally: _Tally, scale: Scale | None) -> float:
        """Where it has run over before, it gets little more than it has ever needed."""
        seconds = self._patience
        if tally.overruns and tally.answers:
            seconds = SHORT_WAIT
        elif scale in (Scale.SMALL, Scale.MEDIUM):
            seconds = max(seconds / 4, 2 * SHORT_WAIT)
        while seconds < 4 * tally.slowest:
            seconds *= 2
        return min(seconds, self._patience)

    def _job_within(self, seconds: float) -> Job:
        assert self._program is not None
        job = self._program.job()
        seconds = min(seconds, job.limits.cpu_seconds)
        return replace(job, limits=replace(job.limits, cpu_seconds=seconds))


def _crash(execution: Execution) -> str:
    lines = [line for line in execution.stderr.splitlines() if line.strip()]
    # Python names the exception last, and Java before its indented trace.
    said = [line for line in lines if not line[0].isspace()]
    return execution.description + (f", {_last_line(said[-1])}" if said else "")


def _last_line(text: str) -> str:
    return show_invisible(text.strip().rpartition("\n")[2][:_LONGEST_CAUSE])
