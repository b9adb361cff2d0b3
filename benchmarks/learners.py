"""Wrong programs as learners write them: how many are caught, and how many are named."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import JUDGE, Row, scratch_workspace
from corpus.learners import PROGRAMS, written


def rows() -> Iterator[Row]:
    with scratch_workspace() as workspace:
        # In this order, `stress` can't start from the case that `run` failed a program on.
        stressed = {
            name: _judged(workspace, name, "stress", "--seed", "benchmark") for name in PROGRAMS
        }
        ran = {name: _judged(workspace, name, "run")["submissions"][0] for name in PROGRAMS}
    yield from _rates("run", ran)
    yield from _rates("stress", stressed)


def _judged(workspace: Path, name: str, *arguments: str) -> dict:
    command = [JUDGE, *arguments, written(name, workspace), "--format", "json"]
    return json.loads(subprocess.run(command, cwd=workspace, capture_output=True).stdout)


def _rates(command: str, results: dict[str, dict]) -> Iterator[Row]:
    caught = sum(each["verdict"] not in (None, "AC", "CE", "JE") for each in results.values())
    work = f"Learners' wrong programs caught by `{command}`"
    yield Row(work, f"{caught} of {len(results)}", "all", caught == len(results))
    given = {name: r["diagnosis"][0]["mistake"] for name, r in results.items() if r["diagnosis"]}
    right = {name for name in given if given[name] in PROGRAMS[name].get("right_names", ())}
    for bugs, words in (1, "one bug"), (2, "two bugs"):
        names = [name for name in results if len(PROGRAMS[name]["bugs"]) == bugs]
        named = sum(name in right for name in names)
        near = sum(bool(results[name]["near_match"]) for name in names)
        measured = f"{named} of {len(names)}; near matches: {near}"
        yield Row(f"Of those with {words}, named", measured, "none", True)
    wrong = sorted(given.keys() - right)
    yield Row("Named wrongly", ", ".join(wrong) or "0", "0", not wrong)
