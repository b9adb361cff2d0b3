"""One solution that is to be judged, and how far that has come."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from judge.base.frozen import field, frozen
from judge.grading.verdicts import CaseRun
from judge.model import Case, Ending, Limits, Verdict
from judge.sandbox.runner import Stop
from judge.session import Problem
from judge.workspace.config import Config
from judge.workspace.groups import groups_around
from judge.workspace.layout import SAMPLE
from judge.workspace.solutions import Solution

#: A group stops with the case that brings the sum of its costs to this.
_STOPPING_COST = 3
#: Each holds a file until the cases before it are over.
_MOST_LONG_OUTPUTS_AHEAD = 8


class StopPolicy(NamedTuple):
    """When the rest of a group's cases are not worth running."""

    fail_fast: bool = False
    #: A group's. Under "per_case" and "min", the cases after a failure may still earn points.
    scoring: str = "all_or_nothing"

    def cost(self, run: CaseRun, limits: Limits) -> int:
        """A case that runs into a limit is slow, and more of them tell nothing new."""
        if not run.failed:
            return 0
        if run.verdict is not Verdict.JE and (
            self.scoring == "per_case" or (self.scoring == "min" and run.judgement.score)
        ):
            return 0
        is_late = run.verdict is Verdict.TLE or run.execution.cpu_ms > limits.cpu_seconds * 1000
        if self.fail_fast or is_late or run.verdict is Verdict.JE:
            return _STOPPING_COST
        hit_limit = run.execution.ending in (Ending.STACK, Ending.THREADS)
        return 1 if hit_limit or run.verdict in (Verdict.MLE, Verdict.OLE) else 0


def policies_for_points(config: Config, fail_fast: bool) -> dict[str, StopPolicy]:
    """For each group with a say in the score, a policy that runs it until that is certain."""
    policies = {n: StopPolicy(fail_fast, each.scoring) for n, each in config.scored_groups.items()}
    return {SAMPLE: StopPolicy(fail_fast)} | policies if policies else {}


@frozen(eq=False)
class Submission:
    """A solution, and the cases to judge it on."""

    problem: Problem
    solution: Solution
    cases: Sequence[Case]
    #: Before the language's allowance.
    limits: Limits
    stop_policy: StopPolicy = field(default_factory=StopPolicy)
    #: Whether its result gets a failing case to show, hints and a diagnosis.
    explain: bool = True
    #: Whether a time-out is explained by further runs, which take some seconds.
    profiles: bool = True
    #: Groups that stop on their own. All other cases stop together, by `stop_policy`.
    group_policies: Mapping[str, StopPolicy] = field(default_factory=dict)
    #: Called from any thread, one call at a time, as each case's run comes to count.
    on_case: Callable[[CaseRun], None] = lambda run: None
    #: Ends the judging of this submission, and of no other.
    cancellation: Stop = field(default_factory=Stop)


class _Group:
    def __init__(self, policy: StopPolicy) -> None:
        self.policy, self.cost = policy, 0
        #: The places of its cases: those yet to start, and those whose run is not yet certain.
        self.waiting, self.started = deque[int](), deque[int]()
        #: Runs that ended before an earlier case of the group.
        self.ahead: dict[int, CaseRun] = {}


class CaseQueue:
    """Which of a submission's cases are to run, and which runs count.

    A run counts once all before it in its group do, so the number of jobs never shows.
    """

    def __init__(self, submission: Submission, limits: Limits) -> None:
        self.running: dict[int, Stop] = {}
        #: Cases to run again alone, since their result may be the fault of the machine.
        self.doubtful: set[int] = set()
        self._limits = limits
        rest = _Group(submission.stop_policy)
        named = {name: _Group(policy) for name, policy in submission.group_policies.items()}
        self._groups = [rest, *named.values()]
        # Not by `Case.group`, which may be a folder further in, with its own checker's settings.
        around = (groups_around(case.name) if named else () for case in submission.cases)
        self._group_at = [next((named[n] for n in names if n in named), rest) for names in around]
        for place, group in enumerate(self._group_at):
            group.waiting.append(place)

    @property
    def is_over(self) -> bool:
        return not any(group.waiting or group.started for group in self._groups)

    def next_case(self) -> int | None:
        """The place of the first case that may start now."""
        return min((g.waiting[0] for g in self._groups if self._is_open(g)), default=None)

    def start(self, place: int) -> Stop:
        """Notes that the next case, or a doubtful one, is now running."""
        if place in self.doubtful:
            self.doubtful.remove(place)
        else:
            group = self._group_at[place]
            group.started.append(group.waiting.popleft())
        self.running[place] = Stop()
        return self.running[place]

    def record(self, place: int, run: CaseRun | None) -> list[tuple[int, CaseRun]]:
        """Takes a run, or None for a doubtful one, and gives those that have come to count."""
        group, certain = self._group_at[place], []
        del self.running[place]
        if place not in group.started:
            return []
        if run is None:
            self.doubtful.add(place)
        else:
            group.ahead[place] = run
        while group.started and (first := group.ahead.pop(group.started[0], None)):
            certain.append((group.started.popleft(), first))
            group.cost += group.policy.cost(first, self._limits)
            if group.cost >= _STOPPING_COST:
                self._stop(group)
        return certain

    def stop_all(self) -> None:
        for group in self._groups:
            self._stop(group)

    def _stop(self, group: _Group) -> None:
        for place in self.running.keys() & group.started:
            self.running[place].now()
        self.doubtful.difference_update(group.started)
        for held in group.waiting, group.started, group.ahead:
            held.clear()

    def _is_open(self, group: _Group) -> bool:
        failed = [run for run in group.ahead.values() if run.failed]
        ends_soon = any(group.policy.cost(run, self._limits) >= _STOPPING_COST for run in failed)
        has_room = sum(run.is_long for run in failed) < _MOST_LONG_OUTPUTS_AHEAD
        return bool(group.waiting) and has_room and not ends_soon
