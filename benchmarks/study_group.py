"""A study group's repository to measure. Each member solves each problem, which is to add numbers.

Any five problems in a row are one of each kind, so a tenth of it has a tenth of the work.
"""

import random
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from benchmarks.counting import BACKWARDS, TAG
from benchmarks.preparing import PROGRAMS, large_header

_POINTS = "groups:\n  hidden/small: {points: 30}\n  hidden/large: {points: 70, scoring: per_case}\n"
_CHECKER = "checker: checker.cpp\n"
#: The further keys of each kind of problem. None is a library's problem.
KINDS = (None, "", _POINTS, _CHECKER, _CHECKER + _POINTS)
#: How many numbers each case of a workspace has.
_CASES = {"sample": (2, 5), "hidden/small": (1, 10, 100), "hidden/large": (1000, 10_000, 100_000)}
_SECONDS = 0.5

_PYTHON = "input()\nprint(sum(map(int, input().split())))\n"
_C = r"""#include <stdio.h>
int main(void) {
    int count, value, sum = 0;
    for (scanf("%d", &count); count--; sum += value) scanf("%d", &value);
    printf("%d\n", sum);
}
"""
_CPP = """#include <bits/stdc++.h>
int main() {
    int count;
    std::cin >> count;
    std::vector<int> values(count);
    for (int& value : values) std::cin >> value;
    std::cout << std::accumulate(values.begin(), values.end(), 0);
}
"""
_JAVA = """import java.io.*;
import java.util.*;
public class Main {
    public static void main(String[] arguments) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int count = Integer.parseInt(in.readLine()), sum = 0;
        StringTokenizer words = new StringTokenizer(in.readLine());
        while (count-- > 0) sum += Integer.parseInt(words.nextToken());
        System.out.println(sum);
    }
}
"""
_JAVASCRIPT = """const words = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/);
console.log(words.slice(1).reduce((sum, word) => sum + Number(word), 0));
"""
_QUADRATIC = """#include <cstdio>
volatile int values[100000];
int main() {
    int count, sum = 0;
    scanf("%d", &count);
    for (int end = 0, value; end < count && scanf("%d", &value); end++) {
        values[end] = value;
        for (int at = sum = 0; at <= end; at++) sum += values[at] % 1000;
    }
    printf("%d", sum);
}
"""
#: The members' programs for one problem: each one's ending, text and verdict.
MIX = (
    *[(".py", _PYTHON, "AC")] * 5,
    (".py", _PYTHON.replace("split()", "split()[1:]"), "WA"),
    (".py", _PYTHON.replace("input()", "assert int(input()) < 1000", 1), "RE"),
    *[(".cpp", _CPP, "AC")] * 4,
    (".cpp", _CPP.replace("values.end(), 0)", "values.end(), short())"), "WA"),
    (".cpp", _QUADRATIC, "TLE"),
    *[(".java", _JAVA, "AC")] * 3,
    (".java", _JAVA.replace("import java.util.*;", ""), "CE"),
    *[(".c", _C, "AC")] * 2,
    (".js", _JAVASCRIPT, "AC"),
)


class StudyGroup(NamedTuple):
    repository: Path
    library: Path
    #: For each submission's path, the verdict that it should get.
    verdicts: dict[str, str]
    #: The tag of each role's source.
    roles: set[str]


def write_study_group(top: Path, problems: int) -> StudyGroup:
    """No two of its sources are the same, so none shares a build."""
    group = StudyGroup(top / "repository", top / "library", {}, set())
    config = 'name: Study\nproblems: [problems/*, library]\nsubmissions: "week*/{member}/**"\n'
    _write(group.repository, {"judge.yaml": config})
    _write(group.library, {"third_party/testlib/testlib.h": large_header(inline=True)})
    for number in range(problems):
        if (keys := KINDS[number % len(KINDS)]) is None:
            name = f"BOJ_{_write_library_problem(group, 1100 + number)}"
        else:
            name = f"sums{number}"
            _write_workspace(group, name, keys)
        for member in range(len(MIX)):
            ending, text, verdict = MIX[(member + number) % len(MIX)]
            path = f"week{number // len(KINDS) + 1}/member{member:02}/{name}{ending}"
            _write(group.repository, {path: _tagged(text, path)})
            group.verdicts[path] = verdict
    return group


def _write_workspace(group: StudyGroup, name: str, keys: str) -> None:
    files = {"judge.yaml": f"name: {name}\ntime_limit: {_SECONDS}\n{keys}"}
    if _CHECKER in keys:
        checker = PROGRAMS["checker.cpp"].replace("#include <bits/stdc++.h>\n", "")
        files |= _roles(group, name, {"checker.cpp": checker})
        files["testlib.h"] = large_header(inline=True)
    draw = random.Random(name)
    for folder, counts in _CASES.items():
        for count in counts:
            values = draw.choices(range(1, 1000), k=count)
            files[f"cases/{folder}/{count}.in"] = f"{count}\n{' '.join(map(str, values))}\n"
            files[f"cases/{folder}/{count}.out"] = f"{sum(values)}\n"
    _write(group.repository / "problems" / name, files)


def _write_library_problem(group: StudyGroup, id: int) -> int:
    files = _roles(group, str(id), PROGRAMS)
    group.roles.add(f"{id}/validator.cpp{BACKWARDS}")
    files["metadata.yaml"] = f"title: Sum\ntimeLimitMs: {_SECONDS * 1000:.0f}\nmemoryLimitMb: 128\n"
    files |= {"sample_1.in": "2\n1 2\n", "sample_1.out": "3\n"}
    _write(group.library / f"testcase/boj/{id}", files)
    return id


def _roles(group: StudyGroup, problem: str, sources: Mapping[str, str]) -> dict[str, str]:
    group.roles.update(f"{problem}/{name}" for name in sources)
    return {name: _tagged(text, f"{problem}/{name}") for name, text in sources.items()}


def _tagged(text: str, tag: str) -> str:
    return f"{text}{'#' if tag.endswith('.py') else '//'} {TAG}{tag}\n"


def _write(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
