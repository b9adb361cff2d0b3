"""`python -m benchmarks [NAME...]` prints the table. The exit code is 1 if a target is missed."""

import importlib
import sys

NAMES = (
    "running",
    "load",
    "compiling",
    "scale",
    "generation",
    "evidence",
    "classics",
    "stress",
    "learners",
    "checking",
    "repository",
    "library",
    "preparing",
)
#: Some of the rows of one of those.
PARTS = ("stress.speed",)


def main(names: list[str]) -> int:
    if unknown := set(names) - {*NAMES, *PARTS}:
        print(f"unknown: {', '.join(unknown)}; choose from {', '.join(NAMES)}", file=sys.stderr)
        return 2
    print("| Work | Measured | Target | Met |\n|---|---|---|---|")
    all_met = True
    for name in names or NAMES:
        module, _, part = name.partition(".")
        for row in getattr(importlib.import_module(f"benchmarks.{module}"), part or "rows")():
            met = "yes" if row.met else "no"
            print(f"| {row.work} | {row.measured} | {row.target} | {met} |", flush=True)
            all_met &= row.met
    return int(not all_met)


sys.exit(main(sys.argv[1:]))
