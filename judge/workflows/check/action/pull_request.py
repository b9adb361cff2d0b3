"""A pull request's changes: getting them into the checkout, and seeing that all are judged."""

from collections.abc import Sequence
from pathlib import Path

from judge.base.errors import UserError
from judge.base.text import listed, natural_key
from judge.invocation import Invocation
from judge.library.choice import choose
from judge.library.chosen import Choice
from judge.workflows.check.action import commits
from judge.workflows.check.action.inputs import ActionInputs
from judge.workflows.check.action.paths import PathLine, lines_of
from judge.workflows.check.action.problem_files import sound_workspaces
from judge.workflows.check.action.scope import SubmissionScope
from judge.workflows.check.action.taking import take
from judge.workflows.check.changes import changed_among, git_top, hash_of
from judge.workflows.check.selection import Selected
from judge.workspace.repository import Repository
from judge.workspace.solutions import Solution
from judge.workspace.workspace import Workspace


class PullRequest:
    """The files that differ from a merge base. Making one takes those of `solutions-from`."""

    def __init__(
        self,
        invocation: Invocation,
        top: Path,
        inputs: ActionInputs,
        changed: str | None,
        paths: Sequence[PathLine],
    ) -> None:
        self._invocation, self._top, commit = invocation, top, inputs.solutions_from
        start, before, warn = invocation.start, invocation.surroundings(), invocation.monitor.warn
        self._scope = SubmissionScope(
            top, start, before, paths, lines_of("ignore", inputs.ignore, start)
        )
        if commit:
            commits.fetch_submitted(top, commit)
        self.base = commits.base_of(top, commit, changed, inputs.base)
        self._is_here = bool(commit) or not inputs.head or commits.is_checked_out(top, inputs.head)
        if self._is_here and not self.base:
            warn("every file counts as changed, since the history is missing; set `fetch-depth: 0`")
        self._left = self._take(commit, before) if commit else {}
        old = self.base or commits.empty_tree(top)
        self._changed = commits.differences(top, old, "HEAD") if self._is_here else []
        left = (each for each in self._changed if each.name in self._left)
        if unused := [each.name for each in left if self._scope.is_of_a_problem(each)]:
            warn(f"only submissions are taken, so the changes to {listed(unused)} are not in use")

    def with_unjudged(self, selected: Selected, surroundings: Workspace | Repository) -> Selected:
        """Adds each changed program that would not be judged, as one that is refused."""
        # An earlier step may have copied the submissions into a checkout of the base branch.
        chosen = list(selected.choices)
        if not (self._is_here or changed_among(surroundings, chosen, [self._top], "HEAD")):
            raise UserError(
                "the pull request's files are not in the checkout, so none would be judged; "
                "set `solutions-from: ${{ github.event.pull_request.head.sha }}`"
            )
        unjudged = self._scope.unjudged(self._changed, selected.choices, self._left)
        refused = {each.path: each for each in unjudged}
        choices = {each: its for each, its in selected.choices.items() if each.path not in refused}
        choices |= {each: self._choice(each, surroundings) for each in refused.values()}
        return selected._replace(
            choices=dict(sorted(choices.items(), key=lambda item: natural_key(item[0].label))),
            skipped=[each for each in selected.skipped if each.path not in refused],
        )

    def _take(self, commit: str, before: Workspace | Repository) -> dict[str, str]:
        sound = sound_workspaces(before)
        left = take(self._top, commit, self._scope.why_not_taken)
        # A broken problem's roles are unknown, so a submission could be the one that it lacked.
        now = sound_workspaces(self._invocation.surroundings())
        if mended := [id for id in now if id not in sound]:
            raise UserError(f"solutions-from: a submission would be a part of {listed(mended)}")
        return left

    def _choice(self, refused: Solution, surroundings: Workspace | Repository) -> Choice:
        """A member's file has a cell in the table, and so needs its problem."""
        repository = surroundings if isinstance(surroundings, Repository) else None
        if repository and not refused.member:
            return Choice(refusal=refused.refusal, repository=repository)
        return choose(self._invocation, [refused.path], repository)[0]


def pull_request_of(
    invocation: Invocation, inputs: ActionInputs, changed: str | None, paths: Sequence[PathLine]
) -> PullRequest | None:
    """None if the job is about no changes, as for a push that judges everything."""
    is_asked_for = bool(inputs.solutions_from or changed)
    if not (is_asked_for or inputs.base):
        return None
    try:
        top = git_top(paths[0].place if paths else invocation.start)
    except UserError:
        # Where git is missing, actions/checkout downloads the files alone.
        advice = "install git before actions/checkout"
        cause = f"the checkout is no git repository, so what has changed is unknown; {advice}"
        raise UserError(cause) from None
    commits.trust_checkout(top)
    # A job may also judge another repository than the pull request's.
    known = inputs.base, inputs.head, inputs.event_commit
    if is_asked_for or any(hash_of(top, each) for each in known):
        return PullRequest(invocation, top, inputs, changed, paths)
    return None
