"""A checker program, in testlib's protocol or in Kattis's."""

import math
import os
import re
import stat
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from judge.base.errors import JudgeError, SetUpError, UserError, cause_of
from judge.base.files import CHUNK
from judge.base.parallel import Busy
from judge.base.text import MB, Content, content_from, excerpt, show_invisible, start_of, to_text
from judge.base.yaml_nodes import quoted
from judge.model import ACCEPTED, Case, Ending, Judgement, Verdict
from judge.roles.conventions import Convention, printed_rejection
from judge.roles.plugin_checker import judgement_of_score
from judge.roles.program import RoleProgram, RoleRun
from judge.roles.stated_score import (
    SIGNS_OF_SCORES,
    TESTLIB_LEAD,
    StatedScore,
    kattis_score,
    testlib_score,
)
from judge.sandbox.runner import HostError, Job
from judge.workspace.workspace import Workspace

#: For each protocol, the exit code that accepts and those that reject.
#: testlib's 2, 4 and 8 are a wrong format, extra output and an early end.
_CODES = {"testlib": (0, (1, 2, 4, 8)), "kattis": (42, (43,))}
_USAGES = {"testlib": "INPUT OUTPUT ANSWER", "kattis": "INPUT ANSWER FEEDBACK_DIR/ < OUTPUT"}
_TIME_FACTOR, _LEAST_SECONDS, _SECONDS_PER_MB = 5, 5, 1
_TRIAL_SECONDS = 1
_ONLY_A_LOG = "\nIf that is only its log, add `checker_protocol: testlib` to judge.yaml."
_MESSAGE_BYTES = 1024


class _Reply(NamedTuple):
    run: RoleRun
    message: str
    score: StatedScore | None


class CheckerProgram:
    """Asks a program about outputs."""

    def __init__(self, program: RoleProgram, workspace: Workspace) -> None:
        self.program, self.label, self._config = program, program.label, workspace.config
        self._fault = workspace.fault

    @cached_property
    def protocol(self) -> str:
        """Its protocol. A wrong guess gives JE, not a wrong verdict: they share no exit code."""
        if self._config.checker_protocol:
            return self._config.checker_protocol
        own = self._own_source()
        is_kattis = "judgemessage" in own or {"42", "43"} <= set(re.findall(r"\b4[23]\b", own))
        return "kattis" if is_kattis and "registerTestlibCmd" not in own else "testlib"

    @cached_property
    def may_give_scores(self) -> bool:
        return bool(SIGNS_OF_SCORES.search(self._own_source()))

    def check(self, case: Case, output: Content) -> Judgement:
        run, message, score = self._run(case, output)
        if score:
            return self._scored(case, score, message)
        execution, verdict = run.execution, self._verdict(run)
        if verdict is Verdict.WA:
            return Judgement(Verdict.WA, message or "the checker rejects it")
        if verdict is Verdict.AC:
            if convention := self._printed_rejection(case, run):
                said = f"the checker exits with 0, but says: {message}"
                return Judgement(Verdict.WA, said + _ONLY_A_LOG * convention.is_ambiguous)
            return ACCEPTED
        if run.crashed:
            raise self.program.failure(execution)
        accepts, rejects = _CODES[self.protocol]
        advice = f"{accepts} accepts and {rejects[0]} rejects"
        if convention := printed_rejection("", execution.stderr):
            advice += f". It seems to {convention.description}"
        advice = f". With `checker_protocol: {self.protocol}`, {advice}"
        error = self._fault(f"{self.label} failed: {execution.description}", advice)
        error.args = (f"{error}\n{message}".strip(),)
        raise error

    def verdict_on_trial(self, case: Case, output: Content) -> Verdict:
        """AC, WA, or JE if it fails. Raises `UserError` if it follows another convention."""
        try:
            run, message, score = self._run(case, output, _TRIAL_SECONDS)
            # Garbage sends many a `scanf` loop round for ever. Only a slow checker gets longer.
            if _is_late(run) and _is_late(self._run(case, case.answer, _TRIAL_SECONDS / 2).run):
                run, message, score = self._run(case, output)
            if score:
                return self._scored(case, score, message).verdict
        except (Busy, UserError):
            raise
        except JudgeError:
            return Verdict.JE
        verdict = self._verdict(run)
        if verdict is Verdict.AC and (convention := self._printed_rejection(case, run)):
            raise self._foreign(convention)
        return verdict

    def tells_apart(self, case: Case, outputs: Sequence[Content]) -> bool:
        right = self._run(case, case.answer).message
        return all(self._run(case, output).message != right for output in outputs)

    def remedy(self, case: Case, garbage: Content) -> str:
        """What to do about its accepting the garbage. It quotes nothing of the case."""
        if not self.program.source.text.strip():
            return f"Its file is empty. {self._protocol_advice()}"
        if self.verdict_on_trial(replace(case, answer=garbage), case.answer) is Verdict.WA:
            return f"It seems to judge the answer's file. {self._protocol_advice()}"
        return self._protocol_advice()

    def _own_source(self) -> str:
        files = self.program.source.files
        return "".join(text for name, text in files.items() if not name.endswith("testlib.h"))

    def _protocol_advice(self) -> str:
        rejects, usage = _CODES[self.protocol][1][0], _USAGES[self.protocol]
        return f"It is run as `checker {usage}`, and must exit with {rejects} for a wrong output."

    def _foreign(self, convention: Convention) -> JudgeError:
        return self._fault(
            f"{self.label} exits with 0, which means AC, for an output that it does not accept: "
            f"it seems to {convention.description}.",
            f" {self._protocol_advice()}",
            SetUpError,
        )

    def _scored(self, case: Case, score: StatedScore, message: str) -> Judgement:
        stated_most = 1 if score.is_share else self._config.checker_max_score_for(case)
        number, most = score.number, stated_most or score.usual_most
        advice = ". Set `checker_max_score` in judge.yaml to what a right output gets"
        if number is None or not 0 <= number <= most:
            cause = f"gave {quoted(score.text)} as a score, which must be from 0 to {most:.15g}"
            is_over = number and number > most and not score.is_share
            raise self._fault(f"{self.label} {cause}", advice if is_over else "")
        # Were it 1 out of 10, a wrong output would pass.
        if number and not stated_most:
            of_answer = self._run(case, case.answer).score
            best = (of_answer and of_answer.number) or 0
            if best > most or number == most != best:
                cause = f"gave the score {score.text}, and it is not clear out of how many"
                raise self._fault(f"{self.label} {cause}", advice)
        return judgement_of_score(number, most, TESTLIB_LEAD.sub("", message, count=1))

    def _verdict(self, run: RoleRun) -> Verdict:
        """What its exit code says."""
        accepts, rejects = _CODES[self.protocol]
        if run.crashed or run.execution.status not in (accepts, *rejects):
            return Verdict.JE
        return Verdict.AC if run.execution.status == accepts else Verdict.WA

    def _printed_rejection(self, case: Case, run: RoleRun) -> Convention | None:
        """The convention by which a run that exits with 0 rejects the output all the same."""
        if self.protocol != "testlib" or not (convention := _convention(run)):
            return None
        if convention.is_ambiguous and self._config.checker_protocol:
            return None
        if _convention(self._run(case, case.answer).run) != convention:
            return convention
        # It says the same of the answer itself: a line of its log, or else no verdict at all.
        if convention.is_ambiguous:
            return None
        raise self._foreign(convention)

    def _run(self, case: Case, output: Content, seconds: float = math.inf) -> _Reply:
        """One run of at most so many seconds."""
        with ExitStack() as stack:
            try:
                scratch = stack.enter_context(tempfile.TemporaryDirectory(prefix="judge-"))
                feedback = Path(scratch, "feedback")
                job = self._job(case, output, feedback, seconds)
            except OSError as error:
                place = f"{tempfile.gettempdir()} (TMPDIR)"
                raise HostError(
                    f"can't write a checker's files in {place}: {cause_of(error)}"
                ) from None
            input = output() if self.protocol == "kattis" else ()
            run = self.program.run(job, input, should_fail=seconds == _TRIAL_SECONDS)
            return _Reply(run, show_invisible(_message(feedback, run)), self._score(feedback, run))

    def _score(self, feedback: Path, run: RoleRun) -> StatedScore | None:
        verdict = self._verdict(run)
        if self.protocol == "kattis":
            return kattis_score(partial(_feedback, feedback)) if verdict is Verdict.AC else None
        # `_pc(1)` shares its exit code with a rejection, whose message may be the output itself.
        if run.crashed or (verdict is Verdict.WA and not self.may_give_scores):
            return None
        return testlib_score(run.execution.status, run.execution.stderr)

    def _job(self, case: Case, output: Content, feedback: Path, seconds: float) -> Job:
        """It may read copies of its three files, and write only in the feedback folder."""
        feedback.mkdir()
        contents = {"input": case.input, "output": output, "answer": case.answer}
        paths = input_path, _, answer_path = [str(feedback.parent / n) for n in contents]
        for path, content in zip(paths, contents.values(), strict=True):
            with open(path, "wb") as file:
                file.writelines(content())
        is_kattis = self.protocol == "kattis"
        arguments = [input_path, answer_path, f"{feedback}/"] if is_kattis else paths
        job = self.program.job([*arguments, *self._config.comparisons[case.group].checker_args])
        usual = max(_TIME_FACTOR * self._config.time_limit, _LEAST_SECONDS)
        usual += _SECONDS_PER_MB * sum(map(os.path.getsize, paths)) // MB
        seconds = min(seconds, self._config.checker_time_limit or usual)
        limits = replace(job.limits, cpu_seconds=seconds)
        return replace(job, limits=limits, readable=(*job.readable, *paths), directory=feedback)


def _is_late(run: RoleRun) -> bool:
    return run.execution.ending in (Ending.CPU, Ending.WALL)


def _convention(run: RoleRun) -> Convention | None:
    return printed_rejection(to_text(start_of(run.output, CHUNK)), run.execution.stderr)


def _message(feedback: Path, run: RoleRun) -> str:
    written = (_feedback(feedback, name) or "" for name in ("judgemessage.txt", "teammessage.txt"))
    texts = (*written, run.execution.stderr, to_text(start_of(run.output, _MESSAGE_BYTES + 1)))
    return excerpt(content_from(next(filter(None, map(str.strip, texts)), "")), _MESSAGE_BYTES)


def _feedback(folder: Path, name: str) -> str | None:
    """The start of a file that the checker left, if it did. A link is not followed."""
    if not os.path.lexists(path := folder / name):
        return None
    # The judge is not confined, and so could read what the checker must not.
    with suppress(OSError):
        if stat.S_ISREG(path.lstat().st_mode):
            with path.open("rb") as file:
                return to_text(file.read(_MESSAGE_BYTES + 1))
    return ""
