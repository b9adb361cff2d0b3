"""Reports of a class, made without judging, for the tests of the table."""

import csv
import io
from dataclasses import replace

from judge.model import Verdict
from judge.results.solutions import (
    CaseResult,
    Failure,
    GroupScore,
    ListedProblem,
    Report,
    SolutionResult,
)


def judged(member, problem, verdict="AC", small=None, name="main.py"):
    """With `small`, the problem has points, and that is what the group of 30 earned."""
    verdict = Verdict(verdict)
    is_right = verdict is Verdict.AC
    result = SolutionResult(
        f"{member}/{problem}/{name}",
        "python",
        verdict,
        time_limit_ms=1000,
        memory_limit_mb=256,
        cases=() if verdict is Verdict.CE else (CaseResult("sample/1", verdict, 9, 9, 9),),
        problem=problem,
        member=member,
        score=100 if is_right else small or 0,
        max_score=100,
    )
    if verdict is Verdict.WA:
        failure = Failure("sample/1", verdict, 'expected "3", got "4"', "1 2\n", "3\n", "4\n", "")
        result = replace(result, failure=failure)
    if small is None:
        return result
    groups = (
        GroupScore("hidden/small", small, 30, Verdict.AC if small == 30 else verdict),
        GroupScore("hidden/large", 70 * is_right, 70, verdict),
    )
    return replace(result, groups=groups)


def unjudged(member, problem, verdict=None, name="main.kt", **more):
    path = f"{member}/{problem or 'misc'}/{name}"
    return SolutionResult(
        path, verdict=verdict, error="the cause", problem=problem, member=member, **more
    )


def report_of(*results, **more):
    return Report("Study", "none", results, **more)


def large(members, problems):
    names = [f"학생{number}" if number % 2 else f"student-{number}" for number in range(members)]
    results = (
        judged(name, f"boj/{1000 + column}", ("AC", "TLE", "AC", "RE")[(row + column) % 4])
        for row, name in enumerate(names)
        for column in range(problems)
    )
    return report_of(*results, members=tuple(names))


def csv_rows(text, **dialect):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline=""), **dialect))


#: It has each kind of cell, and each kind of file that is in no cell.
CLASS = report_of(
    judged("김민준", "sum", "WA", name="first.py"),
    judged("김민준", "sum"),
    judged("김민준", "paths", "TLE", small=30),
    judged("alice", "sum", "WA"),
    unjudged("alice", "paths"),
    unjudged("alice", None, name="scratch.py", tolerated=True),
    unjudged("bob", "sum", Verdict.JE),
    judged("bob", "paths", small=30),
    replace(judged(None, "sum"), path="stray.py"),
    problems=(ListedProblem("sum", "A+B", 100), ListedProblem("paths", "최단 경로", 100)),
    members=("김민준", "alice", "bob", "absent"),
)
