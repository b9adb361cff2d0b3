"""How strong the cases are that `gen` makes from a description, and what they cost."""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

from benchmarks.harness import JUDGE, Row, at_most, run, scratch_workspace
from corpus.wrong_solvers import WRONG_SOLVERS, cases_in, first_failure, solver
from judge.invocation import Invocation
from judge.workflows.gen.candidates import Drawing, Seed
from judge.workflows.gen.plan import DEFAULT_COUNT
from judge.workflows.gen.workflow import generate

SEED = "benchmark"
BABY_SHARK = """name: Baby Shark, with no plug-in
reference: {reference}
input: |
  N
  N lines: G[N]
constraints: |
  2 <= N <= 20
  G in 0 1 2 3 4 5 6 9
  count(G, 9) = 1
"""
RANGE_SUMS = """name: Range sums
reference: {reference}
input: |
  N M
  A[N]
  M lines: L R
constraints: |
  1 <= N, M <= 200,000
  -10^9 <= A <= 10^9
  1 <= L <= R <= N
"""
IN_PYTHON = """import sys

input = sys.stdin.readline
n, m = map(int, input().split())
sums = [0]
for value in map(int, input().split()):
    sums.append(sums[-1] + value)
for _ in range(m):
    left, right = map(int, input().split())
    print(sums[right] - sums[left - 1])
"""
IN_CPP = r"""#include <cstdio>
long long sums[200001];
int main() {
    int n, m, left, right;
    scanf("%d %d", &n, &m);
    for (int i = 1; i <= n; i++) scanf("%lld", sums + i), sums[i] += sums[i - 1];
    while (m--) scanf("%d %d", &left, &right), printf("%lld\n", sums[right] - sums[left - 1]);
}
"""
# The kernel's `ru_maxrss` would count the memory of this process, which starts the command.
PEAK = """
from judge.cli.exits import run_to_exit_code
assert run_to_exit_code() == 0
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def rows() -> Iterator[Row]:
    with scratch_workspace() as workspace:
        for name in "main.cpp", "Main.java", "main.py":
            yield _strength(workspace / "solutions" / name, workspace.with_name(f"with-{name}"))
        for name, source in ("ref.py", IN_PYTHON), ("ref.cpp", IN_CPP):
            yield from _cost(workspace.with_name(f"with-{name}"), name, source)


def _strength(reference: Path, folder: Path) -> Row:
    folder.mkdir()
    shutil.copy(reference, folder)
    (folder / "judge.yaml").write_text(BABY_SHARK.format(reference=reference.name))
    run([JUDGE, "gen", "--seed", SEED], folder)
    cases = sorted(cases_in(folder / "cases/hidden"), key=lambda case: case.answer)
    caught = [bool(first_failure(solver(edits), cases)) for edits in WRONG_SOLVERS.values()]
    share = sum(caught) / len(caught)
    work = f"Wrong solvers caught by {len(cases)} cases from a description and {reference.name}"
    measured = f"{share:.0%}: {sum(caught)} of {len(caught)}"
    return Row(work, measured, "at least 85%", share >= 0.85)


def _cost(folder: Path, reference: str, source: str) -> Iterator[Row]:
    folder.mkdir()
    (folder / "judge.yaml").write_text(RANGE_SUMS.format(reference=reference))
    (folder / reference).write_text(source)
    command = [sys.executable, "-I", "-S", folder / reference]
    if reference.endswith(".cpp"):
        run(["g++", "-O2", "-w", reference], folder)
        command = [folder / "a.out"]
    every = _candidates(folder)
    start = time.perf_counter()
    peak_mb = (
        int(run([sys.executable, "-c", PEAK, "gen", "--seed", SEED], folder).split()[-1]) >> 10
    )
    taken = time.perf_counter() - start
    work = f"`judge gen` for N = 200,000 with {reference}"
    of = f"the reference on all {len(every):,} candidates"
    row = at_most(work, taken, _solving(command, every), of, 3)
    written = _solving(command, list(folder.glob("cases/hidden/*.in")))
    measured = f"{row.measured}; {taken / written:.1f}x that on the written cases alone"
    yield Row(work, measured, row.target, row.met)
    yield Row(f"Memory of {work}", f"{peak_mb} MB", "under 200 MB", peak_mb < 200)


def _candidates(folder: Path) -> list[Path]:
    """The different inputs that the seed leads `gen` to look at, as files."""
    usual, saved = Drawing.candidate, folder.with_name(f"{folder.name}-candidates")
    saved.mkdir()

    def saving(drawing, family, text, *more):
        candidate = usual(drawing, family, text, *more)
        (saved / candidate.key).write_text(text)
        return candidate

    with mock.patch.object(Drawing, "candidate", saving):
        generate(Invocation(folder), Seed(SEED, False), DEFAULT_COUNT, None, lambda: None)
    return list(saved.iterdir())


def _solving(command: list, inputs: list[Path]) -> float:
    start = time.perf_counter()
    for path in inputs:
        with path.open() as given:
            subprocess.run(command, stdin=given, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start
