"""How long `judge gen` takes, and what its cases catch from seeds other than the shipped one."""

import os
import shutil
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from benchmarks.harness import JUDGE, Row, at_most, medians, run, scratch_workspace
from corpus.families import FAMILIES, Solver
from corpus.wrong_solvers import WRONG_SOLVERS, cases_in, first_failure, solver
from judge.problems import baby_shark
from judge.problems.baby_shark.catalogue.mistakes import members

SEEDS = 20
SEVERAL = 3
#: Room for noise in a ratio that would be 1 if time grew exactly in proportion.
LINEAR = 1.25


def rows() -> Iterator[Row]:
    with scratch_workspace() as workspace:
        yield from _speed(workspace)
        yield from _strength(workspace)


def _gen(workspace: Path, seed: str, *flags: str) -> Path:
    run([JUDGE, "gen", "--seed", seed, "--out", "generated", *flags], workspace)
    return workspace / "generated"


def _speed(workspace: Path) -> Iterator[Row]:
    def cold_run() -> None:
        shutil.rmtree(os.environ["JUDGE_CACHE_DIR"], ignore_errors=True)
        run([JUDGE, "run", "solutions/Main.java"], workspace)

    taken = medians({"gen": lambda: _gen(workspace, "speed"), "run": cold_run}, rounds=3)
    yield at_most("`judge gen`", taken["gen"], taken["run"], "a cold `judge run` of Java", 4)
    counts = {n: lambda n=n: _gen(workspace, "speed", "--count", n) for n in ("1000", "3000")}
    taken = medians(counts, rounds=1)
    each = {count: seconds / int(count) for count, seconds in taken.items()}
    yield at_most("One case of `gen --count 3000`", each["3000"], each["1000"], "of 1000", LINEAR)


def _strength(workspace: Path) -> Iterator[Row]:
    solvers = {name: solver(edits) for name, edits in WRONG_SOLVERS.items()}
    # Trying the family that caught a solver last time saves most of the work.
    caught_by: dict[str, str] = {}
    catches: list[int] = []
    covered: list[bool] = []
    caught: list[bool] = []
    (edition,) = baby_shark.editions()
    in_c = Solver(workspace)
    caught_in_c: list[bool] = []
    members_caught: list[bool] = []
    for seed in range(SEEDS):
        cases = cases_in(_gen(workspace, f"strength-{seed}"))
        for mistake in baby_shark.mistakes():
            failed = (case for case in cases if mistake.solve(case.text) != f"{case.answer}\n")
            catches.append(len(list(islice(failed, SEVERAL))))
        exercised = {name for case in cases for name in edition.exercised(case.text)}
        covered += (behaviour.name in exercised for behaviour in edition.behaviours)
        for name, solve in solvers.items():
            likeliest_first = sorted(cases, key=lambda case: case.family != caught_by.get(name))
            if failure := first_failure(solve, likeliest_first):
                caught_by[name] = failure.family
            caught.append(failure is not None)
        for family in FAMILIES.values():
            passed = set(in_c.survivors(family, cases))
            caught_in_c += (name not in passed for name in family)
        for each in members():
            cases.sort(key=lambda case: case.family != caught_by.get(each.name))
            failure = next((c for c in cases if each.solve(c.text) != f"{c.answer}\n"), None)
            if failure:
                caught_by[each.name] = failure.family
            members_caught.append(failure is not None)
    yield _all("catalogued mistakes caught", [count > 0 for count in catches])
    yield _all(f"catalogued mistakes caught {SEVERAL} times", [n == SEVERAL for n in catches])
    yield _all("behaviours covered", covered)
    yield _all("other wrong solvers caught", caught)
    yield _all("members of the catalogue's families caught", members_caught)
    yield _all("members of families caught, by a solver in C", caught_in_c)


def _all(what: str, outcomes: Sequence[bool]) -> Row:
    work = f"{len(outcomes) // SEEDS:,} {what}, from each of {SEEDS} seeds"
    return Row(work, f"{sum(outcomes):,} of {len(outcomes):,}", "all", all(outcomes))
