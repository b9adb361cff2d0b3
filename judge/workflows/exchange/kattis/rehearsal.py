"""What only running a package's programs can tell: its time limit, and each solution's folder."""

import math
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.base.errors import JudgeError, UserError
from judge.base.yaml_writing import plain_number
from judge.grading.scheduler import grade
from judge.grading.submission import StopPolicy, Submission
from judge.invocation import Invocation
from judge.model import Verdict
from judge.results.solutions import SolutionResult
from judge.roles.program_source import role_source
from judge.session import Problem, open_session
from judge.workflows.exchange.draft import Draft
from judge.workflows.exchange.kattis import FOLDERS, KATTIS_VERDICTS
from judge.workflows.exchange.kattis.package import Package
from judge.workflows.exchange.kattis.submissions import PackageSubmission, add_submissions
from judge.workspace.config import TIME_RANGE, Config, load_config
from judge.workspace.layout import CONFIG_FILE, SOLUTIONS
from judge.workspace.solutions import Solution
from judge.workspace.workspace import Workspace

#: How long an accepted solution may take while the limit is still unknown.
_MOST_SECONDS = 30
#: The bounds of the numbers that a time limit is worked out from.
_FACTORS = (1e-9, 1e9)


class Rehearsal:
    """Tries the programs of a draft once it is written, and settles what was left open."""

    def __init__(self, package: Package, draft: Draft) -> None:
        self.package, self.draft = package, draft
        self.submissions = add_submissions(package, draft)

    def run(self, invocation: Invocation, stage: Path, may_run: bool) -> None:
        with open_session(invocation) as session:
            self.session, self.stage = session, stage
            why_not = None if may_run else "--no-run was given"
            if may_run and invocation.confine:
                why_not = session.runner.why_unconfined
            self._try_roles(self._problem(), may_run=why_not is None)
            if why_not is None:
                self._choose_python()
            if self.draft.settings["time_limit"] is None:
                self._set_time_limit(why_not)
            self._sort_solutions(why_not)
        self.draft.write_config(stage)

    def _try_roles(self, problem: Problem, may_run: bool) -> None:
        config, languages = problem.workspace.config, problem.workspace.languages
        if isinstance(config.checker, Path):
            role_source(config.checker, languages)
        try:
            if config.validator:
                role_source(config.validator, languages)
        except UserError as error:
            self.draft.notes.append(f"The validator can't be built yet: {error}")
        for case in problem.cases()[:1] if may_run else ():
            try:
                problem.roles.check(case, case.answer)
            except JudgeError as error:
                self.draft.notes.append(f"Given the answer of {case.name} as an output, {error}")

    def _problem(self) -> Problem:
        """The workspace, with the draft's settings as they now are."""
        self.draft.write_config(self.stage)
        return self.session.open(Workspace(load_config(self.stage / CONFIG_FILE)))

    def _choose_python(self) -> None:
        """Kattis runs Python with PyPy. CPython stays unless it is too slow for this package."""
        pythons = [s for s in self.submissions if s.allowed == ("AC",) and s.source.endswith(".py")]
        stated = self.draft.settings["time_limit"]
        room = stated / 2 if stated else min(self._resolution() / self._multiplier(), TIME_RANGE[1])
        if all(verdict != "TLE" for _, _, verdict in self._judge(pythons, room)):
            return
        note = "Kattis runs Python with PyPy, which is not installed; Python may be too slow here."
        if shutil.which("pypy3"):
            self.draft.settings["languages"]["pypy"]["suffixes"] = ".py"
            note = "Python runs with PyPy, as on Kattis."
        self.draft.notes.append(note)

    def _set_time_limit(self, why_not: str | None) -> None:
        def bounds(submission: PackageSubmission) -> bool:
            is_legacy = self.package.is_legacy
            return submission.allowed == ("AC",) if is_legacy else "TLE" not in submission.allowed

        chosen = [] if why_not else list(filter(bounds, self.submissions))
        times = {
            submission.origin: max(case.cpu_ms for case in result.cases) / 1000
            for submission, result, verdict in self._judge(chosen, _MOST_SECONDS)
            if verdict in submission.allowed
        }
        if times:
            slowest, step = max(times, key=times.__getitem__), self._resolution()
            steps = max(1, math.ceil(times[slowest] * self._multiplier() / step))
            seconds = min(max(steps * step, TIME_RANGE[0]), TIME_RANGE[1])
            cause = (
                f"{self._multiplier():g} times the {times[slowest]:.2f} s that {slowest} "
                "takes here, rounded up"
            )
        else:
            seconds = Config.time_limit
            cause = f"the default, since {why_not or 'no accepted solution could be timed'}"
        self.draft.settings["time_limit"] = plain_number(seconds)
        self.draft.notes.append(f"The package states no time limit. It is {seconds:g} s: {cause}.")

    def _sort_solutions(self, why_not: str | None) -> None:
        """A package's folder may allow several verdicts, where a folder here expects one."""
        unsure = [each for each in self.submissions if len(each.allowed) > 1]
        seconds = self.draft.settings["time_limit"]
        judged = self._judge([] if why_not else unsure, seconds)
        verdicts = {each.origin: verdict for each, _, verdict in judged}
        for each in filter(self.submissions.__contains__, unsure):
            verdict = verdicts.get(each.origin)
            if verdict in each.allowed[1:]:
                self._move(each, verdict)
            elif verdict not in each.allowed and not each.is_named:
                got = f"it gets {verdict} here" if verdict else "it was not run"
                self._leave_out(each, f"its folder names no one verdict, and {got}")

    def _judge(
        self, submissions: Sequence[PackageSubmission], seconds: float
    ) -> list[tuple[PackageSubmission, SolutionResult, str]]:
        """Those that can be built here, with Kattis's verdict. Any that get CE are left out."""
        if not submissions:
            return []
        problem, policy = self._problem(), StopPolicy(fail_fast=True)
        cases, limits = problem.cases(), replace(problem.workspace.limits, cpu_seconds=seconds)
        solutions = [Solution(self.stage / each.folder / each.source) for each in submissions]
        queue = [Submission(problem, s, cases, limits, policy, explain=False) for s in solutions]
        judged = []
        for each, result in zip(submissions, list(grade(self.session, queue)), strict=True):
            if result.verdict is Verdict.CE:
                self._leave_out(each, f"it does not compile as {result.language}")
            elif result.error or not result.verdict:
                self.draft.notes.append(f"{each.origin} was not run: {result.error}")
            else:
                judged.append((each, result, KATTIS_VERDICTS.get(result.verdict, result.verdict)))
        return judged

    def _move(self, submission: PackageSubmission, verdict: str) -> None:
        folder, name = self.stage / SOLUTIONS / FOLDERS[verdict], submission.entry
        while (folder / name).exists():
            name = f"other-{name}"
        folder.mkdir(exist_ok=True)
        (self.stage / submission.folder / submission.entry).rename(folder / name)
        place = (folder / name).relative_to(self.stage)
        self.draft.notes.append(f"{submission.origin} gets {verdict} first, so it is now {place}.")

    def _leave_out(self, submission: PackageSubmission, cause: str) -> None:
        path = self.stage / submission.folder / submission.entry
        (shutil.rmtree if path.is_dir() else Path.unlink)(path)
        self.submissions.remove(submission)
        self.draft.left_out[submission.origin] = cause

    def _multiplier(self) -> float:
        limits = self.package.metadata.section("limits")
        if self.package.is_legacy:
            return limits.number("time_multiplier", _FACTORS) or 5
        return limits.section("time_multipliers").number("ac_to_time_limit", _FACTORS) or 2

    def _resolution(self) -> float:
        return self.package.metadata.section("limits").number("time_resolution", _FACTORS) or 1
