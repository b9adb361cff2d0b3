import threading
import time

import pytest

from judge.base.errors import UserError
from judge.base.parallel import Workers
from judge.base.text import MB

pytestmark = pytest.mark.quick


def test_small_items_come_to_use_every_job():
    workers, together = Workers(8), threading.Barrier(8, timeout=30)

    def work(item):
        workers.note_texts("short")
        if item >= 8:
            together.wait()
        return item

    assert list(workers.map(work, range(16))) == list(range(16))


def test_few_large_items_are_worked_on_at_once():
    workers, text, running, seen = Workers(16), "x" * (10 * MB), set(), []

    def work(item):
        running.add(item)
        workers.note_texts(text)
        time.sleep(0.005)
        seen.append(len(running))
        running.remove(item)
        return item

    assert list(workers.map(work, range(40))) == list(range(40))
    assert max(seen) <= 3


def test_a_thread_that_can_not_start_is_the_hosts_fault():
    # No address space has room for such a stack.
    usual = threading.stack_size(1 << 60)
    try:
        with pytest.raises(UserError, match="won't let the judge start a thread"):
            Workers(2).start(print)
        with pytest.raises(UserError, match="won't let the judge start a thread"):
            list(Workers(2).map(str, [1]))
    finally:
        threading.stack_size(usual)


@pytest.mark.parametrize(("jobs", "items"), [(1, 3), (2, 5), (4, 2), (6, 3)])
def test_items_side_by_side_use_every_job_and_no_more(jobs, items):
    workers, room = Workers(jobs), threading.Semaphore(jobs)
    filled = threading.Barrier(jobs + 1, timeout=30)
    is_full = threading.Event()

    def part(_):
        assert room.acquire(blocking=False), "more run at once than -j allows"
        if not is_full.is_set():
            filled.wait()
            assert is_full.wait(30)
        room.release()

    def work(item):
        with workers.pool() as pool:
            list(pool.map(part, range(jobs)))
        return -item

    watcher = threading.Thread(target=lambda: (filled.wait(), is_full.set()))
    watcher.start()
    assert dict(workers.side_by_side(work, range(items))) == {n: -n for n in range(items)}
    watcher.join()
