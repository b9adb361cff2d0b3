"""Loading a plug-in, and the gate in front of it."""

import json

import pytest

from judge.base.errors import JudgeError
from judge.base.text import content_from
from tests.fake_runner import FakeSession
from tests.support import needs

GLOBAL_TOTAL = """
import time
from judge.api import Family
total = 0
def solve(text):
    global total
    total = 0
    for n in range(int(text) + 1):
        total += n
        time.sleep(0.0001)
    return f"{total}\\n"
def families():
    return [Family("any", lambda rng: f"{rng.between(20, 40)}\\n")]
"""
GLOBAL_SET = """
import time
seen = set()
def check(input, output, answer):
    seen.clear()
    for word in output.split():
        if word in seen:
            return "a number is repeated"
        seen.add(word)
        time.sleep(0.001)
"""


def plug(workspace, code, config=""):
    workspace.write("judge.yaml", f"name: X\nplugin: roles.py\n{config}")
    workspace.write("roles.py", code)
    return workspace


@needs("gcc")
@pytest.mark.parametrize("jobs", ["1", "4"])
def test_a_reference_with_a_global_fails_no_right_program(workspace, jobs):
    plug(workspace, GLOBAL_TOTAL).add_case("sample/1", "21\n", "231\n")
    source = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", n*(n+1)/2); }'
    done = workspace.judge("stress", workspace.write("a.c", source), "-j", jobs, "--save")
    assert "No failure found" in done.stdout
    assert "21 inputs tried" in done.stdout
    assert not (workspace.root / "cases/stress").exists()


@pytest.mark.parametrize("jobs", ["1", "4"])
def test_a_checker_with_a_global_fails_no_right_program(workspace, jobs):
    for number in range(1, 9):
        plug(workspace, GLOBAL_SET).add_case(f"sample/{number}", "", "")
    assert workspace.submit("a.py", "print(*range(100))", "-j", jobs)["verdict"] == "AC"


MISTAKEN = """
from judge.api import Mistake
def solve(text): return f"{2 * int(text)}\\n"
def mistakes(): return [Mistake("one", "Prints 1.", lambda text: "1\\n", "5\\n")]
def shrink(text, rng): return [f"{n}\\n" for n in range(30)]
"""


@pytest.mark.parametrize(
    "broken",
    [
        "def size(text): return [][1]",
        "def size(text): pass",
        "def mistakes(): return [][1]",
        "def mistakes(): return [Mistake('m', '', lambda text: [][1], '5')]",
        "def shrink(text, rng): yield [][1]",
        "def solve(text): raise SystemExit(1)",
        "def divergence(text, mistake): return [][1]",
        "def replay(text, mistake): return [][1]",
    ],
)
def test_a_crash_in_an_optional_role_is_a_note_beside_the_verdicts(workspace, broken):
    plug(workspace, MISTAKEN + broken)
    sources = workspace.write("a.py", "print(1)"), workspace.write("b.py", "print(42)")
    done = workspace.judge("run", *sources, "--format=json", "--html=page.html")
    wrong, right = json.loads(done.stdout)["submissions"]
    assert (done.returncode, wrong["verdict"], right["verdict"]) == (1, "WA", "AC")
    assert wrong["failure"]["case"] == "sample/1"
    (note,) = wrong["notes"]
    assert "crashed" in note
    assert "crashed" in (workspace.root / "page.html").read_text()


@pytest.mark.parametrize(
    "broken",
    [
        "def size(text): return (1,) if int(text) < 9 else ('big',)",
        "def mistakes(): return [Mistake('m', '', lambda text: '1', None)]",
        "def replay(text, mistake): return {}",
    ],
)
def test_a_wrong_value_from_an_optional_role_costs_no_verdict(workspace, broken):
    plug(workspace, MISTAKEN + broken).add_case("sample/2", "2\n", "4\n")
    result = workspace.submit("a.py", "print(1)", "--html=page.html")
    assert (result["verdict"], len(result["cases"]), len(result["notes"])) == ("WA", 2, 1)


def test_the_note_is_shown_in_the_terminal(workspace):
    plug(workspace, "def size(text): return [][1]").write("a.py", "print(1)")
    assert "Note: roles.py: size crashed: IndexError" in workspace.judge("run", "a.py").stdout


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("checker: tokens", "checker would be ignored"),
        ("float_tolerance: 0.1", "float_tolerance would be ignored"),
        ("groups: {sample: {ignore_case: true}}", "ignore_case would be ignored"),
        ("validator_args: 5", "validator_args needs a `validator`"),
    ],
)
def test_a_setting_that_nothing_would_heed_is_exit_2(workspace, config, cause):
    plug(workspace, "def check(input, output, answer): pass", config).write("a.py", "print(42)")
    done = workspace.judge("run", "a.py")
    assert (done.returncode, done.stdout) == (2, "")
    assert "judge.yaml: " in done.stderr
    assert cause in done.stderr


def test_a_plug_in_imports_the_files_beside_it(workspace, tmp_path):
    plug(
        workspace, "import helper\ndef check(i, o, a):\n from lib.rules import why\n return why(o)"
    )
    workspace.write("helper.py", "WANTED = '7'")
    workspace.write(
        "lib/rules.py", "import helper\nwhy = lambda o: None if helper.WANTED in o else o"
    )
    # It must not stand in for the module that the judge imports late.
    workspace.write("tempfile.py", "raise SystemExit(9)")
    assert workspace.submit("a.py", "print(7)")["verdict"] == "AC"
    workspace.write("helper.py", "WANTED = '8'")
    assert workspace.submit("a.py", "print(7)")["verdict"] == "WA"


def test_a_missing_import_is_named(workspace):
    plug(workspace, "import absent_helper").write("a.py", "")
    done = workspace.judge("run", "a.py")
    assert done.returncode == 2
    assert "No module named 'absent_helper'" in done.stderr


@pytest.mark.quick
def test_two_plug_ins_keep_their_own_files_of_one_name(tmp_path):
    session, code = FakeSession(tmp_path, jobs=1), "def solve(t):\n from util import X\n return X"
    problems = {name: session.problem({}, name=name, plugin=code) for name in ("A", "B")}
    for name, problem in problems.items():
        (problem.workspace.root / "util.py").write_text(f"X = {name!r}")
    assert [problems[name].roles.solve("") for name in "ABA"] == ["A\n", "B\n", "A\n"]


@pytest.mark.quick
@pytest.mark.parametrize(
    ("returned", "cause"),
    [
        ("True", "must return text or None, or a Score, not True"),
        ("1 / 0", "crashed: ZeroDivisionError"),
        ("__import__('sys').exit(0)", "crashed: SystemExit"),
    ],
)
def test_whatever_goes_wrong_behind_the_gate_names_the_role(tmp_path, returned, cause):
    code = f"def check(input, output, answer): return {returned}"
    problem = FakeSession(tmp_path, jobs=1).problem({"1": 1}, plugin=code)
    with pytest.raises(JudgeError, match=rf"roles\.py: check {cause}"):
        problem.roles.check(problem.cases()[0], content_from("2"))
