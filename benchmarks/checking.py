"""`judge check` on a course's worth of submissions: busy cores, flat memory, and shards."""

import json
import shutil
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from benchmarks.harness import CORES, JUDGE, Row, Usage, run, scratch_workspace, usage_of

SHARDS = 4
LEAST_BUSY, MOST_GROWTH = 0.85, 1.25
#: How many of every 25 submissions are copies of each example.
MIX = {
    "main.cpp": 10,
    "main.py": 4,
    "Main.java": 1,
    "main.js": 1,
    "wrong_answer/straight_line.py": 3,
    "wrong_answer/SearchOrder.java": 1,
    "compile_error/MissingImport.java": 1,
    "run_time_error/no_bounds_check.py": 1,
    "time_limit_exceeded/never_gives_up.c": 1,
    "memory_limit_exceeded/no_visited_marks.cpp": 1,
    "output_limit_exceeded/endless_trace.py": 1,
}
FEW = sum(MIX.values())


def rows(count: int = 200) -> Iterator[Row]:
    with scratch_workspace() as workspace:
        _submit(workspace, "few", FEW)
        _submit(workspace, "many", count)
        few = _check(workspace, "few", "--json=few.json")
        many = _check(workspace, "many", "--json=whole.json")
        work = f"check, {count} mixed submissions"
        yield busy_cores(work, many)
        yield flat_memory(work, many, few, str(FEW))

        for index in range(1, SHARDS + 1):
            _check(workspace, "many", f"--shard={index}/{SHARDS}", f"--json=shards/{index}.json")
        merged = run([JUDGE, "report", "shards", "--format=json"], workspace, expect=1)
        same = _results(merged) == _results((workspace / "whole.json").read_text())
        measured = "the same as unsharded" if same else "differs from unsharded"
        yield Row(f"{work}, {SHARDS} shards merged", measured, "the same results", same)


def busy_cores(work: str, usage: Usage) -> Row:
    busy = usage.cpu_seconds / usage.wall_seconds / CORES
    measured = f"{busy:.0%} of {CORES} cores, for {usage.wall_seconds:.0f} s"
    return Row(f"{work}, CPU use", measured, f"over {LEAST_BUSY:.0%}", busy > LEAST_BUSY)


def flat_memory(work: str, many: Usage, few: Usage, of: str) -> Row:
    growth = many.peak_mb / few.peak_mb
    measured = f"{growth:.2f}x that for {of} ({many.peak_mb:.0f} MB, {few.peak_mb:.0f} MB)"
    target = f"at most {MOST_GROWTH:g}x"
    return Row(f"{work}, the judge's memory", measured, target, growth <= MOST_GROWTH)


def _submit(workspace: Path, folder: str, count: int) -> None:
    """Each copy differs by a comment, so each is compiled. All are expected to pass."""
    examples = [Path(name) for name, copies in MIX.items() for _ in range(copies)]
    for number, example in enumerate(islice(cycle(examples), count)):
        copy = workspace / folder / str(number) / example.name
        copy.parent.mkdir(parents=True)
        shutil.copy(workspace / "solutions" / example, copy)
        with copy.open("a") as file:
            print("#" if copy.suffix == ".py" else "//", folder, number, file=file)


def _check(workspace: Path, *arguments: str) -> Usage:
    return usage_of([JUDGE, "check", "--no-github", *arguments], workspace)


def _results(document: str) -> object:
    """All but the times and the memory, which differ from run to run."""
    measured = "cpu_ms", "wall_ms", "memory_kib"
    return json.loads(
        document, object_hook=lambda keys: {k: v for k, v in keys.items() if k not in measured}
    )
