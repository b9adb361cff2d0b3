"""Opening several problems side by side."""

from collections.abc import Callable, Iterator, Sequence, Sized
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from typing import TypeVar

from judge.base.errors import JudgeError, as_judge_error
from judge.base.platform import share_one_heap
from judge.session import Problem, Session

K = TypeVar("K")
T = TypeVar("T")


def open_several(
    session: Session,
    workspaces: Sequence[K],
    from_libraries: Sequence[K],
    open_one: Callable[[K], Problem],
    load: Callable[[K, Problem], T],
) -> tuple[dict[K, T], dict[K, JudgeError]]:
    """What `load` makes of each problem, and why the others can't be judged."""
    share_one_heap()
    # Workspaces are opened first, so that all their files are hidden before any program runs.
    opened = {key: _attempt(partial(open_one, key)) for key in workspaces}

    def open_and_load(key: K) -> T | JudgeError:
        problem = opened.get(key) or _attempt(partial(open_one, key))
        return problem if isinstance(problem, JudgeError) else _attempt(partial(load, key, problem))

    # A library's problem takes longest, and so should not be the last to start.
    keys, outcomes = [*from_libraries, *workspaces], dict[K, T | JudgeError]()
    with _one_bar(session, outcomes, len(keys)):
        monitor = session.invocation.monitor
        with closing(session.workers.side_by_side(open_and_load, keys)) as finished:
            for key, outcome in monitor.counting(finished, len(keys), "Ready: {} problems"):
                outcomes[key] = outcome
                monitor.progress("", 0, 0)
    loaded = {key: each for key in keys if not isinstance(each := outcomes[key], JudgeError)}
    return loaded, {key: each for key in keys if isinstance(each := outcomes[key], JudgeError)}


@contextmanager
def _one_bar(session: Session, ready: Sized, total: int) -> Iterator[None]:
    """In the block the bar counts problems. It would otherwise jump between theirs."""
    usual = session.invocation

    def progress(activity: str, _done: float, _total: float) -> None:
        count = f"{len(ready)}/{total} problems"
        usual.monitor.progress(f"{count}, {activity}" if activity else count, len(ready), total)

    session.invocation = replace(usual, monitor=usual.monitor._replace(progress=progress))
    try:
        progress("", 0, 0)
        yield
    finally:
        session.invocation = usual


def _attempt(work: Callable[[], T]) -> T | JudgeError:
    try:
        return work()
    except Exception as error:
        return as_judge_error(error)
