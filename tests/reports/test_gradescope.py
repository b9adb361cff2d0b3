"""Gradescope's results.json, and the recipe of docs/reports.md."""

import json
import re
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from judge.base.errors import UserError
from judge.model import Verdict
from judge.reports.gradescope import gradescope_json
from tests.course import ECHOING, GOOD, SECRETS, UNCOMPILABLE, Course, after_the_sample
from tests.repositories import SECRET, Study, times
from tests.sandbox.hosts import without, without_namespaces
from tests.scoreboards import CLASS, judged, unjudged
from tests.support import JUDGE, ROOT, write

SETUP, RUN = re.findall("```bash\n(.*?)```", (ROOT / "docs/reports.md").read_text(), re.S)
POINTS = "name: Double\ngroups: {hidden/1: {points: 70}, hidden/2: {points: 30}}\n"
#: The keys that the service's specification lists.
OF_THE_RESULTS = {"score", "output", "visibility", "stdout_visibility", "extra_data", "tests"}
OF_THE_RESULTS |= {"output_format", "test_output_format", "test_name_format"}
OF_A_TEST = {"name", "status", "output", "score", "max_score"}
NO_LANDLOCK = 444


def run_script(text, top, **more):
    """As the service does, but in this folder, and with the judge that is being tested."""
    text = re.sub("(?m)^(apt-get|python3.11 -m venv|/opt/judge/bin/pip) .*\n", "", text)
    text = text.replace("/opt/judge", str(Path(JUDGE[0]).parent.parent))
    script = write(top / "script", text.replace("/autograder", str(top)))
    script.chmod(0o755)
    return subprocess.run([script], cwd=top, capture_output=True, text=True, timeout=600, **more)


def graded(top, files, script=RUN, **more):
    for folder in "submission", "results":
        (top / folder).mkdir()
    for name, source in files.items():
        write(top / "submission" / name, source)
    done = run_script(script, top, **more)
    assert done.returncode == 0, done.stderr
    assert (top / "source/judge.yaml").exists()
    text = (top / "results/results.json").read_text()
    assert [word for word in (*SECRETS, str(SECRET)) if word in text + done.stdout] == []
    results = json.loads(text)
    assert results.keys() == OF_THE_RESULTS
    assert all(test.keys() <= OF_A_TEST for test in results["tests"])
    assert results["score"] == sum(test.get("score", 0) for test in results["tests"])
    return results


def marks(results):
    return {t["name"]: (t["status"], t.get("score"), t.get("max_score")) for t in results["tests"]}


@pytest.fixture
def top(tmp_path):
    return Course(tmp_path / "source", POINTS).root.parent


def test_the_setup_fails_for_a_broken_problem(top):
    assert run_script(SETUP, top).returncode == 0
    write(top / "source/judge.yaml", "name: Double\ntime_limit: soon\n")
    assert run_script(SETUP, top).returncode == 2


def test_each_group_is_a_test_and_the_best_file_counts(top):
    files = {"a.py": ECHOING, "my work/b.py": after_the_sample("print(2 * n % 10**10)")}
    results = graded(top, files | {"judge.yaml": "name: Mine\n"})
    assert marks(results) == {
        "Double": ("failed", None, None),
        "Double: hidden/1": ("failed", 0, 70),
        "Double: hidden/2": ("passed", 30, 30),
    }
    assert results["tests"][0]["output"].startswith("my work/b.py: wrong answer on hidden/1, 30 of")
    assert "judge " not in results["tests"][0]["output"]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "there are no solutions"),
        ({"report.pdf": "%PDF"}, "there are no solutions"),
        ({"main.py.txt": GOOD}, "rename it to main.py"),
        ({"main.py": UNCOMPILABLE}, "SyntaxError"),
        ({"main.py": "print(7)"}, 'expected "42", got "7"'),
        ({"wrong_answer/main.py": "print(7)"}, "0 of 100 points"),
    ],
)
def test_a_student_with_no_points_is_told_why(top, files, words):
    results = graded(top, files)
    assert results["score"] == 0
    assert {test["status"] for test in results["tests"]} == {"failed"}
    assert words in results["tests"][0]["output"]


def test_of_several_problems_a_file_with_a_wrong_name_earns_nothing(tmp_path):
    Study(tmp_path / "source", "problems: [problems/*]\n")
    results = graded(tmp_path, {"double.py": times(2), "homework.py": times(3)})
    assert marks(results) == {
        "double (Times 2)": ("passed", 100, 100),
        "triple (Times 3)": ("failed", 0, 100),
    }
    assert re.match("homework.py: not judged: .*double, triple", results["output"])


def test_in_a_container_the_cases_are_not_where_a_program_expects_them(top):
    answer = str(top / "source/cases/hidden/1.out")
    source = f"import os\nassert not os.path.exists({answer!r})\n{GOOD}"
    assert graded(top, {"a.py": source}, preexec_fn=without_namespaces())["score"] == 100


def test_without_isolation_nothing_is_judged(top):
    results = graded(top, {"a.py": GOOD}, preexec_fn=without(NO_LANDLOCK))
    assert (results["score"], results["extra_data"]) == (0, {"refused": True})
    assert results["tests"][0]["output"].startswith("no isolation")


def test_with_no_sandbox_and_reveal_the_results_still_hold_no_hidden_case(top):
    script = RUN.replace("check .", "check . --no-sandbox --reveal >/dev/null")
    results = graded(top, {"a.py": ECHOING}, script, preexec_fn=without(NO_LANDLOCK))
    assert results["extra_data"]["isolation"] == "none"
    assert results["tests"][0]["output"].startswith("a.py: wrong answer on hidden/1")


def test_a_judge_error_is_not_given_as_a_zero():
    own = unjudged("bob", "sum", Verdict.JE), judged("bob", "paths", small=30)
    results = json.loads(gradescope_json(replace(CLASS, submissions=own)))
    assert (results["score"], results["extra_data"]["unscored"]) == (100, ["sum"])
    assert "not your fault" in results["output"]
    assert "score" not in results["tests"][0]


def test_a_whole_class_is_refused():
    with pytest.raises(UserError, match=r"one student's files.*--csv"):
        gradescope_json(CLASS)


def test_a_students_files_are_one_program_though_a_module_tests_itself(top):
    Course(top / "source", "name: Double\nmulti_file: true")
    util = "def twice(n):\n    return 2 * n\nif __name__ == '__main__':\n    print(twice(1))\n"
    files = {"solve.py": "from util import twice\nprint(twice(int(input())))", "util.py": util}
    assert graded(top, files)["score"] == 100


def test_of_several_problems_a_program_keeps_the_modules_beside_it(top):
    Study(top / "source", "problems: [problems/*]\nmulti_file: true")
    files = {"triple.py": "from util import K\nprint(K * int(input()))", "util.py": "K = 3"}
    assert marks(graded(top, files))["triple (Times 3)"] == ("passed", 100, 100)
