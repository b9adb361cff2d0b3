"""The documented recipe for a course, on a study group's repository."""

import csv
import json
import re
from collections import defaultdict

import pytest

from tests.action import SEED, Fork, recipe_inputs
from tests.libraries import FEW, RIGHT
from tests.repositories import SECRET, Study, times
from tests.sandbox.hosts import without_namespaces
from tests.support import needs

pytestmark = needs("git", "bash")

CONFIG = """\
name: 알고리즘 스터디
problems: [problems/*, library]
submissions: "week*/{member}/**"
ignore: tools
"""
GROUPS = "groups:\n  hidden/small: {points: 30}\n  hidden/large: {points: 70}\n"
GENERATED = "name: Triple\ngenerator: gen.py\nreference: ref.py\n"
GENERATOR = "import sys\nprint(int(sys.argv[1]) + 10**12)\n"
#: It is right on small numbers, and on others tells all that it is given.
TELLING = "import sys\nn = int(input())\nif n > 99: print(n, {0} * n, file=sys.stderr)\n"
TELLING += "print({0} * n if n <= 99 else (n, {0} * n))\n"


def inputs_for(event, **more):
    context = defaultdict(str, {"secrets.JUDGE_SEED": SEED, **event, **more})
    return recipe_inputs("judge-course.yml", "judge", context) | {"json": "results/r.json"}


def scores(checkout):
    results = json.loads((checkout / "results/r.json").read_text())["submissions"]
    return {r["path"]: (r["member"], r["problem"], r["verdict"], r["score"]) for r in results}


def sheet(checkout):
    with open(checkout / "results/grades.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def rows(markdown):
    """The cells of each line of a table, by its first."""
    lines = (line.strip("| ").split("|") for line in markdown.splitlines() if line[:1] == "|")
    return {first.strip(): [cell.strip() for cell in rest] for first, *rest in lines}


@pytest.fixture
def study(tmp_path):
    """A problem with points, and one whose hidden cases come from the seed."""
    study = Study(tmp_path / "study", CONFIG, {})
    study.add({"problems/double/judge.yaml": f"name: Double\n{GROUPS}", "README.md": "# 스터디\n"})
    for name, n in {"sample/1": 21, "hidden/small/1": 5, "hidden/large/1": SECRET}.items():
        study.add({f"problems/double/cases/{name}.in": f"{n}\n"})
        study.add({f"problems/double/cases/{name}.out": f"{2 * n}\n"})
    triple = {"judge.yaml": GENERATED, "gen.py": GENERATOR, "ref.py": times(3)}
    triple |= {"cases/sample/1.in": "21\n", "cases/sample/1.out": "63\n"}
    study.add({f"problems/triple/{name}": text for name, text in triple.items()})
    return study


def test_a_pull_request_and_its_merge_in_a_study_group(study, library, runner):
    library.problem("boj/1000", files=FEW)
    pin = {"vars.LIBRARY_URL": library.root.as_uri(), "vars.LIBRARY_COMMIT": library.commit()}
    study.add({"week1/김민수/double.py": times(2), "week1/김민수/BOJ_1000_A+B.py": RIGHT})
    study.add({"week1/lee/double.py": times(5), "week1/lee/README.md": "Notes\n"})
    fork = Fork(study)
    event = fork.open(
        {
            "week1/lee/double.py": TELLING.format(2),
            "week1/park-jh/백준/Bronze/1000.\u2005A＋B/A＋B.py": RIGHT,
            "week2/park-jh/triple/main.py": times(3),
            "week2/최유나/triple.py": TELLING.format(3),
            "tools/plot.py": "",
            # Neither has any effect.
            "problems/double/judge.yaml": "name: Double\n",
            "problems/double/cases/hidden/large/1.in": "21\n",
        }
    )
    theirs = {
        "week1/lee/double.py": ("lee", "double", "WA", 30),
        "week1/park-jh/백준/Bronze/1000.\u2005A＋B/A＋B.py": ("park-jh", "boj/1000", "AC", 100),
        "week2/park-jh/triple/main.py": ("park-jh", "triple", "AC", 100),
        "week2/최유나/triple.py": ("최유나", "triple", "WA", 0),
    }

    def judged(event, name):
        checkout = fork.checkout()
        code, log = runner.anew().run(checkout, inputs_for(event, **pin), name, github=event)
        assert code == 1, log
        made = [*checkout.glob("problems/triple/cases/hidden/*-*.*")]
        hidden = [SEED, str(SECRET), str(2 * SECRET), *(path.read_text().strip() for path in made)]
        files = runner.summary, *(checkout / "results").iterdir()
        written = log + "".join(file.read_text() for file in files)
        assert (len(made), len(files)) == (160, 5)
        assert [text for text in hidden if text in written] == []
        return checkout, log

    checkout, log = judged(event, "pull_request_target")
    assert scores(checkout) == theirs
    assert re.findall("(?m)^::error file=(.*?),", log) == [*theirs][::3]
    assert [row[:4] for row in sheet(checkout)] == [
        ["member", "double", "triple", "boj/1000"],
        ["lee", "30", "not checked", "not checked"],
        ["park-jh", "not checked", "100", "100"],
        ["김민수", "not checked", "not checked", "not checked"],
        ["최유나", "not checked", "0", "not checked"],
    ]
    assert re.search(r"(?m)^lee +0 +30 +WA 30 +· +·$", log)

    study.git("merge", "--no-commit", "--no-ff", "refs/pull/1/head")
    study.git("checkout", "HEAD", "--", "problems")
    study.commit()
    checkout, log = judged({}, "push")
    assert scores(checkout) == theirs | {
        "week1/김민수/BOJ_1000_A+B.py": ("김민수", "boj/1000", "AC", 100),
        "week1/김민수/double.py": ("김민수", "double", "AC", 100),
    }
    assert [row[:6] for row in sheet(checkout)] == [
        ["member", "double", "triple", "boj/1000", "solved", "total"],
        ["lee", "30", "", "", "0", "30"],
        ["park-jh", "", "100", "100", "2", "200"],
        ["김민수", "100", "", "100", "2", "200"],
        ["최유나", "", "0", "", "0", "0"],
    ]
    table = {
        "lee": ["0", "30", "WA 30", "-", "-"],
        "park-jh": ["2", "200", "-", "✅ AC", "✅ AC"],
        "김민수": ["2", "200", "✅ AC 100", "-", "✅ AC"],
        "최유나": ["0", "0", "-", "WA", "-"],
    }
    assert table.items() <= rows((checkout / "results/table.md").read_text()).items()
    summary = re.findall("<tr>(.*)</tr>", runner.summary.read_text().partition("</table>")[0])
    cells = [re.findall("<td>(.*?)</td>", re.sub("</?(code|b)>", "", row)) for row in summary[1:]]
    assert {member: rest for member, *rest in cells} == table


def test_a_problem_whose_cases_cannot_be_made_passes_nobody_and_stops_no_other(study, runner):
    study.add({"problems/triple/gen.py": "raise SystemExit(1)\n"})
    # A description alone only checks the stored cases.
    study.write(
        "problems/double/judge.yaml", "name: Double\ninput: N\nconstraints: 1 <= N <= 1e12\n"
    )
    fork = Fork(study)
    event = fork.open({"week1/lee/double.py": times(2)})
    assert runner.run(fork.checkout(), inputs_for(event), github=event)[0] == 0
    event = fork.open({"week1/lee/triple.py": "print(63)\n"})
    code, log = runner.run(checkout := fork.checkout(), inputs_for(event), github=event)
    assert (code, "could not be generated" in log) == (2, True)
    assert [*scores(checkout).values()] == [
        ("lee", "double", "AC", 100),
        ("lee", "triple", None, None),
    ]


def test_a_changed_program_that_is_no_submission_fails_and_is_nobodys(tmp_path, runner):
    study = Study(tmp_path / "study", "problems: [problems/*]\nsubmissions: '{member}/**'\n")
    study.problem("problems/double", 2, "name: Double\nreference: ../../kim/ref.py\n")
    study.add({"kim/ref.py": times(2)})
    fork = Fork(study)
    strays = "double.py", "kim/ref.py", "problems/new/ref.py"
    event = fork.open(dict.fromkeys((*strays, "kim/triple.py"), times(3)))
    inputs = inputs_for(event) | {"generate": "false", "seed": ""}
    checkout = fork.checkout()
    assert runner.run(checkout, inputs, github=event)[0] == 2
    unjudged = dict.fromkeys(strays, (None, None, None, None))
    assert scores(checkout) == unjudged | {"kim/triple.py": ("kim", "triple", "AC", 100)}
    assert (checkout / "kim/ref.py").read_text() == times(2)


def test_a_project_is_judged_whole_when_one_of_its_files_changes(tmp_path, runner):
    study = Study(tmp_path / "study", f"{CONFIG}multi_file: true\n")
    study.add({"week1/kim/double/main.py": "import part\n", "week1/kim/double/part.py": times(2)})
    fork = Fork(study)
    files = {"double/part.py": times(5), "double/.venv/a.py": "", "triple/a.py": times(3)}
    event = fork.open({f"week1/kim/{n}": text for n, text in (files | {"triple/run": ""}).items()})
    checkout, inputs = fork.checkout(), inputs_for(event) | {"generate": "false", "seed": ""}
    assert runner.run(checkout, inputs, github=event)[0] == 1
    assert [*scores(checkout).values()] == [
        ("kim", "double", "WA", 0),
        ("kim", "triple", "AC", 100),
    ]


def test_a_submission_cannot_be_the_role_that_a_problem_lacks(tmp_path, runner):
    study = Study(tmp_path / "study")
    study.problem("problems/double", 2, "name: Double\nchecker: ../../week1/kim/check.py\n")
    fork = Fork(study)
    event = fork.open({"week1/kim/check.py": "", "week1/kim/double.py": ""})
    inputs = inputs_for(event) | {"generate": "false", "seed": ""}
    code, log = runner.run(fork.checkout(), inputs, github=event)
    assert (code, "would be a part of double" in log) == (2, True)


def test_without_namespaces_every_problems_cases_have_a_random_name(tmp_path, runner, contents):
    study = Study(tmp_path / "study")
    answers = [str(path) for path in study.root.glob("problems/*/cases/hidden/*.out")]
    asking = f"import os\nassert not any(map(os.path.exists, {answers}))\n"
    study.add({"week1/kim/double.py": asking + times(2)})
    before = contents(study.root)
    assert study.judge("check", preexec_fn=without_namespaces()).returncode == 1
    code, log = runner.run(study.root, {}, preexec_fn=without_namespaces())
    assert (code, "2 of 2 cases" in log, contents(study.root)) == (0, True, before)


def test_shards_are_merged_into_one_sheet(tmp_path, runner):
    study = Study(tmp_path / "study")
    study.add({f"week1/{who}/{id}.py": times(2) for who in "ab" for id in ("double", "triple")})
    for index in "12":
        runner.run(study.root, {"shard": f"{index}/2", "json": f"{tmp_path}/shards/{index}.json"})
    code, log = runner.run(tmp_path, {"merge": "shards", "csv": "results/grades.csv"})
    assert code == 1, log
    assert [row[:3] for row in sheet(tmp_path)[1:]] == [["a", "100", "0"], ["b", "100", "0"]]


@pytest.mark.parametrize("folders", [("1/1", "1/2", "2/1"), ("hw", "hw/a", "lab/a")])
def test_workspaces_whose_ids_have_several_levels(tmp_path, runner, contents, folders):
    study = Study(tmp_path / "study", f"problems: {list(folders)}\n", {})
    for factor, folder in enumerate(folders, 2):
        study.problem(folder, factor)
        study.add({f"{folder}/solutions/kim.py": times(factor)})
    before = contents(study.root)
    code, log = runner.run(study.root, {})
    assert (code, log.count("2 of 2 cases"), contents(study.root)) == (0, 3, before), log
