"""Nothing outlives its case or the judge."""

import os
import signal
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support import eventually, needs

SLEEPER = "import time; open('log', 'w').write('x'); time.sleep(120)"


def processes_in(folder):
    """The live processes whose working directory or command line names the folder."""
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            seen = os.readlink(entry / "cwd").encode() + (entry / "cmdline").read_bytes()
        except OSError:
            continue
        if bytes(folder) in seen:
            found.append(int(entry.name))
    return found


def start_sleepers(account, *flags):
    workspace = account.workspace("name: X\ntime_limit: 60", dict.fromkeys("abcd", ("", "")))
    workspace.write("a.py", SLEEPER)
    process = account.start_judge(workspace, "run", "a.py", "-j2", *flags)
    eventually(lambda: len(list(account.tmp.glob("*/work/log"))) == 2)
    return process


@pytest.mark.parametrize("flags", [[], ["--no-sandbox"]])
@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_ends_the_judge_cleanly(account, number, code, flags):
    process = start_sleepers(account, *flags)
    process.send_signal(number)
    _, errors = process.communicate(timeout=30)
    assert (process.returncode, errors) == (code, "")
    assert not processes_in(account.tmp)
    assert not list(account.tmp.iterdir())


def test_nothing_survives_a_killed_judge(account):
    process = start_sleepers(account)
    process.kill()
    process.communicate()
    eventually(lambda: not processes_in(account.tmp))
    assert not list(account.tmp.iterdir())


def test_a_program_dies_with_its_launch_server(account, tmp_path):
    process = start_sleepers(account)
    statuses = {pid: Path(f"/proc/{pid}/status").read_text() for pid in processes_in(account.tmp)}
    for pid, status in statuses.items():
        if f"PPid:\t{process.pid}\n" in status:
            # The judge ends the second server once it has lost the first.
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
    _, errors = process.communicate(timeout=30)
    assert process.returncode == 3
    assert "ended unexpectedly" in errors
    eventually(lambda: not processes_in(account.tmp))
    assert not list(account.tmp.iterdir())


@needs("gcc")
def test_a_signal_during_a_compile_leaves_nothing(account):
    workspace = account.workspace(
        "name: X\nlanguages: {c: {compile: sh -c 'sleep 120 & sleep 120'}}"
    )
    workspace.write("a.c", "")
    cache = account.home / ".cache/judge/builds"
    process = account.start_judge(workspace, "run", "a.c")
    eventually(lambda: len(processes_in(cache)) >= 2)
    process.terminate()
    process.communicate(timeout=30)
    assert process.returncode == 143
    assert not processes_in(cache)
    assert not list(cache.glob(".unfinished*"))


def test_an_unconfined_programs_children_are_swept_up(account):
    source = """
import os, time
if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        time.sleep(120)
    os._exit(0)
os.wait()
print(42)
"""
    assert account.submit(account.workspace(), "a.py", source, "--no-sandbox")["verdict"] == "AC"
    assert not processes_in(account.tmp)
