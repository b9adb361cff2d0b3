"""What the benchmarks share: interleaved timing, scratch workspaces and rows for the table.

A benchmark is a module here with a function `rows()`, which yields `Row`s.
"""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
JUDGE = str(Path(sys.executable).with_name("judge"))
OJ = str(Path(sys.executable).with_name("oj"))
CORES = 2


@dataclass(frozen=True)
class Row:
    work: str
    measured: str
    target: str
    met: bool


@dataclass(frozen=True)
class Usage:
    wall_seconds: float
    #: Of the judge and all that it started.
    cpu_seconds: float
    #: Of the judge alone.
    peak_mb: float


def print_table(rows: Iterable[Row]) -> int:
    """Prints each row as it comes. Gives the exit code, which is 1 if a target is missed."""
    print("| Work | Measured | Target | Met |\n|---|---|---|---|")
    all_met = True
    for row in rows:
        met = "yes" if row.met else "no"
        print(f"| {row.work} | {row.measured} | {row.target} | {met} |", flush=True)
        all_met &= row.met
    return int(not all_met)


def at_most(work: str, ours: float, other: float, of: str, target: float) -> Row:
    """Our time as a multiple of another's."""
    measured = f"{ours / other:.2f}x {of} ({_time(ours)}, {_time(other)})"
    return Row(work, measured, f"at most {target:g}x", ours / other <= target)


def faster(work: str, ours: float, other: float, than: str, target: float) -> Row:
    measured = f"{other / ours:.1f}x faster than {than} ({_time(ours)}, {_time(other)})"
    return Row(work, measured, f"at least {target:g}x", other / ours >= target)


def _time(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.2f} s"


def run(command: Sequence[str | Path], cwd: Path, expect: int = 0) -> str:
    """A benchmark of a command that fails would measure nothing, so that is an error."""
    done = subprocess.run(
        command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    if done.returncode != expect:
        raise RuntimeError(f"{command} exited {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def usage_of(command: Sequence[str], cwd: Path) -> Usage:
    """What a judge's command uses, on `CORES` cores. Solutions may fail in it."""
    cores = sorted(os.sched_getaffinity(0))[:CORES]
    start, peak_kib = time.perf_counter(), 0
    process = subprocess.Popen(
        command,
        cwd=cwd,
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: os.sched_setaffinity(0, cores),
    )
    # The peak that wait4 gives would be that of the largest submission.
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        if found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text()):
            peak_kib = int(found[1])
        time.sleep(0.01)
    _, status, usage = ended
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        raise RuntimeError(f"{command} failed")
    return Usage(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak_kib / 1024)


def medians(work: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Wall seconds for each piece of work. They take turns, after one round that isn't counted."""
    times: dict[str, list[float]] = {name: [] for name in work}
    for _ in range(rounds + 1):
        for name, do in work.items():
            start = time.perf_counter()
            do()
            times[name].append(time.perf_counter() - start)
    return {name: statistics.median(taken[1:]) for name, taken in times.items()}


@contextmanager
def scratch_workspace() -> Iterator[Path]:
    """A copy of the Baby Shark workspace, with an empty cache of its own and no library."""
    before = dict(os.environ)
    with tempfile.TemporaryDirectory(prefix="judge-benchmark-") as folder:
        workspace = Path(folder, "workspace")
        for name in "cases", "solutions":
            shutil.copytree(ROOT / name, workspace / name)
        shutil.copy(ROOT / "judge.yaml", workspace)
        os.environ.update(JUDGE_CACHE_DIR=f"{folder}/cache", JUDGE_WARM_UP="0")
        os.environ["JUDGE_DATA_DIR"] = f"{folder}/data"
        # An installed package has its bytecode compiled.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        _quiet_oj(Path(folder))
        try:
            yield workspace
        finally:
            os.environ.clear()
            os.environ.update(before)


def _quiet_oj(folder: Path) -> None:
    """oj asks the network for its newest version at each start, unless it has a recent answer."""
    answer = f'{{"time": {int(time.time())}, "version": "0"}}'
    saved = folder / "peer-cache" / "online-judge-tools" / "pypi.json"
    saved.parent.mkdir(parents=True)
    saved.write_text(f'{{"online-judge-tools": {answer}, "online-judge-api-client": {answer}}}')
    os.environ["XDG_CACHE_HOME"] = str(folder / "peer-cache")


def copy_cases(workspace: Path, count: int) -> None:
    """Fills the folder named `count` with 0.in, 0.out and so on, going round the stored cases."""
    inputs = sorted(workspace.glob("cases/*/*.in"))
    (workspace / str(count)).mkdir()
    for number in range(count):
        for suffix in ".in", ".out":
            stored = inputs[number % len(inputs)].with_suffix(suffix)
            shutil.copy(stored, workspace / str(count) / f"{number}{suffix}")
