"""Changing a plan, one habit at a time, until no check of the validator fails."""

from math import log

from judge.inputs.testlib.changes import Changes
from judge.inputs.testlib.drawer import TapeDrawer
from judge.inputs.testlib.plan import TapePlan
from judge.inputs.testlib.player import Play

#: With one failure in so many values, those are drawn anew before any habit is tried.
_RARE = 500
#: A change must halve the failures of a check, at least. Less may be luck.
_LEAST_GAIN, _FEW_TIMES = log(2) / 20, 4


class Mender:
    """Keeps each change that brings a plan nearer to passing."""

    def __init__(self, drawer: TapeDrawer, changes: Changes) -> None:
        self.drawer, self._changes = drawer, changes

    def mended(
        self,
        plan: TapePlan,
        room: int,
        tries: int,
        may_resize: bool = False,
        played: Play | None = None,
    ) -> tuple[TapePlan, Play]:
        """The plan that came nearest to passing, with its run. `played` is the run just drawn."""
        drawer = self.drawer
        played, tried = played or drawer.draw(plan, room), [plan]
        changes, is_new = self._changes.to_try(plan, played, may_resize), True
        while not played.passed and drawer.work > 0:
            if played.ending == "full" and not may_resize:
                break
            # A habit serves at every size, so it comes first where tries are cheap.
            is_rare = _RARE * sum(each.times for each in played.failures) < played.size
            if is_new and is_rare and (again := drawer.retried(plan, played, room)).passed:
                return plan, again
            changed = next((each for each in changes if each not in tried), None)
            if not changed or len(tried) > tries:
                return plan, drawer.retried(plan, drawer.draw(plan, room), room)
            tried.append(changed)
            after = drawer.draw(changed, room)
            if after.ending == "failed" and played.ending == "ended":
                # Runs have become strict, and only like runs compare.
                played = drawer.draw(plan, room)
            if is_new := _is_better(after, played):
                plan, played = changed, after
                changes = self._changes.to_try(plan, played, may_resize)
        return plan, played


def _is_better(new: Play, old: Play) -> bool:
    if new.ending == old.ending == "failed":
        is_later = new.failures[0].line > old.failures[0].line
        return new.size >= old.size if is_later else new.size > 8 * old.size
    # One check in a short loop may stand for several, which are mended one by one.
    is_few = all(failure.times <= _FEW_TIMES for failure in old.failures)
    return _badness(new) < _badness(old) - (_LEAST_GAIN / _FEW_TIMES if is_few else _LEAST_GAIN)


def _badness(played: Play) -> float:
    """Fewer checks that fail count most, and then fewer failures of each."""
    total = sum(1 + log(failure.times) / 20 for failure in played.failures)
    return total + {"ended": 0, "crashed": 3, "failed": 50}.get(played.ending, 100)
