"""Whether a mistake is named must not depend on how quick the machine is."""

from types import SimpleNamespace

import pytest

from judge.grading.advice import own_time

pytestmark = pytest.mark.quick


@pytest.mark.parametrize(
    ("slownesses", "counted"), [([1, 1], 2), ([3, 3], 2), ([1, 2.5], 2), ([0.5], 0.5), ([40], 10)]
)
def test_the_same_work_counts_the_same_on_a_slow_machine(monkeypatch, slownesses, counted):
    machine = SimpleNamespace(now=0.0, slowness=1)
    monkeypatch.setattr(own_time, "time", SimpleNamespace(thread_time=lambda: machine.now))
    monkeypatch.setattr(own_time, "_pace", lambda: own_time._USUAL * machine.slowness)
    clock = own_time.OwnTime()
    for machine.slowness in slownesses:
        for _ in range(100):
            machine.now += 0.01 * machine.slowness
            seconds = clock.seconds()
    assert seconds == pytest.approx(counted, rel=0.03)
