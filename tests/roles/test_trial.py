"""A checker is tried on wrong outputs: no unsound one is trusted, and no sound one refused."""

import json

import pytest

from tests.support import Workspace, needs

DOUBLE, WRONG = "print(2 * int(input()))", "print(99)"
READ = "import sys\ngiven, output, answer = (open(name).read() for name in sys.argv[1:4])\n"
SAME = "output.split() == answer.split()"
CASES = {"sample/1": ("21\n", "42\n"), "hidden/1": ("3517\n", "7034\n")}


def checked_by(tmp_path, code, settings="", cases=CASES):
    workspace = Workspace(tmp_path, f"name: X\nchecker: check.py\n{settings}", cases)
    workspace.write("check.py", code and READ + code)
    workspace.write("right.py", DOUBLE)
    workspace.write("wrong.py", WRONG)
    return workspace


UNSOUND = {
    "empty": ("", "Its file is empty"),
    "silent": ("pass", "accepts plain garbage (2 cases tried"),
    "cms": (f"print(float({SAME}))", "print a score, as CMS"),
    "cms of numbers": ("print(float(int(output) == int(answer)))", "print a score, as CMS"),
    "out of 100": (f"print(100 * ({SAME}))", "print a score"),
    "printed": (f"print('AC' if {SAME} else 'WA')", "print its verdict"),
    "printed in korean": (f"print('맞았습니다' if {SAME} else '틀렸습니다')", "print its verdict"),
    "_pc's words without its exit code": (
        "if not output.strip().isdigit(): sys.exit(2)\n"
        f"print('ok' if {SAME} else 'partially correct (30) no', file=sys.stderr)",
        "testlib's `_pc`",
    ),
    "an unknown verdict after a format check": (
        "if not output.strip('-\\n').isdigit(): sys.exit(1)\n"
        f"print('Same' if {SAME} else 'Mismatch')",
        "It seems to print its verdict",
    ),
    "points": (f"print('points', 5 * ({SAME}), file=sys.stderr)", "testlib's `quitp`"),
    "result dropped": ("int(output) == int(answer)", "accepts any numbers"),
    "files swapped": ("sys.exit(answer != f'{2 * int(given)}\\n')", "judge the answer's file"),
}


@pytest.mark.parametrize("kind", UNSOUND)
def test_an_unsound_checker_is_refused_with_its_cause(tmp_path, kind):
    code, cause = UNSOUND[kind]
    done = checked_by(tmp_path, code).judge("run", "right.py")
    assert done.returncode == 2
    assert "the checker check.py" in done.stderr
    assert cause in done.stderr
    assert "accepted" not in done.stdout


SOUND = {
    "crashes on garbage": ("sys.exit(int(output) != int(answer))", {}),
    "asserts": (f"assert {SAME}", {}),
    "fails as testlib does": (f"sys.exit(0 if {SAME} else 3)", {}),
    "takes any even number": ("sys.exit(int(output) % 2)", {}),
    "takes any number but the input": ("sys.exit(int(output) == int(given))", {}),
    "takes any distinct words": ("sys.exit(len(w := output.split()) > len(set(w)))", {}),
    "takes any sorted numbers": ("sys.exit((n := [*map(int, output.split())]) != sorted(n))", {}),
    "logs an error of 0": ("print(e := abs(float(output) - int(answer))); sys.exit(e > 1)", {}),
    "logs a word": (f"print('wrong lines:', int(not {SAME})); sys.exit(not {SAME})", {}),
    "ignores what follows an empty answer": (
        "sys.exit(not output.startswith(answer))",
        {"sample/1": ("0\n", ""), "sample/2": ("1\n", "")},
    ),
    "has special first cases": (
        f"sys.exit(answer != 'any\\n' and not {SAME})",
        {f"sample/{n}": (f"{n}\n", "22\n" if n == 11 else "any\n") for n in range(14)},
    ),
}


@pytest.mark.parametrize("kind", SOUND)
def test_a_sound_checker_is_trusted(tmp_path, kind):
    code, cases = SOUND[kind]
    workspace = checked_by(tmp_path, code, cases=cases or CASES)
    assert workspace.submit("right.py", DOUBLE, "--case", "sample/1")["verdict"] == "AC"


@needs("gcc")
def test_a_checker_that_garbage_sends_round_for_ever_is_not_waited_for(workspace):
    # At its own limit, the command would outlast this test.
    workspace.write("judge.yaml", "name: X\nchecker: c.c\nchecker_time_limit: 3600")
    workspace.write(
        "c.c",
        """#include <stdio.h>
        int main(int n, char **a) {
            FILE *output = fopen(a[2], "r");
            int last = 0;
            while (fscanf(output, "%d", &last) != EOF) {}
            return last != 42;
        }""",
    )
    assert workspace.submit("a.py", DOUBLE)["verdict"] == "AC"


@pytest.mark.parametrize("said", ["print(0.5)", "print('partially correct (9)', file=sys.stderr)"])
def test_what_the_trial_misses_is_still_not_accepted(tmp_path, said):
    workspace = checked_by(tmp_path, f"if output == '99\\n': {said}\nelse: sys.exit(not {SAME})")
    assert workspace.submit("right.py", DOUBLE)["verdict"] == "AC"
    result = workspace.submit("wrong.py", WRONG)
    assert result["verdict"] == "WA"
    assert "exits with 0, but says" in result["failure"]["detail"]


@pytest.mark.parametrize(
    ("stream", "settings"), [("stderr", ""), ("stdout", "checker_protocol: testlib")]
)
def test_a_logged_number_fails_no_correct_program(tmp_path, stream, settings):
    code = (
        f"print(r := float(output) / int(answer), file=sys.{stream}); sys.exit(abs(r - 1) > 0.01)"
    )
    workspace = checked_by(tmp_path, code, settings)
    assert workspace.submit("a.py", "print(1.998 * int(input()))")["verdict"] == "AC"


def test_verify_warns_of_a_checker_that_tests_only_the_form(tmp_path):
    workspace = checked_by(tmp_path, "sys.exit(len(output.split()) != 1)")
    assert "warning: the checker check.py accepts any numbers" in workspace.judge("verify").stdout


def test_check_names_the_cause_when_only_a_hidden_output_is_empty(tmp_path):
    workspace = checked_by(tmp_path, "sys.exit(not answer.startswith(output.strip()))")
    done = workspace.judge("check", workspace.write("a.py", "if input() == '21': print(42)"))
    assert (done.returncode, "ends too soon" in done.stdout + done.stderr) == (2, True)


@pytest.mark.parametrize("command", ["run wrong.py", "check", "stress wrong.py", "gen", "verify"])
@pytest.mark.parametrize("checker", ["checker: check.py", "plugin: roles.py"])
def test_no_command_trusts_it(tmp_path, command, checker):
    workspace = checked_by(tmp_path, "print(given, answer)")
    workspace.write("judge.yaml", f"name: X\n{checker}\nreference: right.py\ngenerator: gen.py")
    workspace.write("roles.py", "def check(input, output, answer): pass")
    workspace.write("gen.py", "import sys; print(sys.argv[1])")
    workspace.write("solutions/wrong_answer/a.py", WRONG)
    done = workspace.judge(*command.split())
    assert done.returncode == 2
    assert "accepts plain garbage" in done.stdout + done.stderr
    assert not any(number in done.stdout + done.stderr for number in ("3517", "7034"))


def test_printing_nothing_does_not_pass_a_checker_that_stops_at_the_shorter_text(tmp_path):
    pairs = "zip(output.split(), answer.split())"
    workspace = checked_by(tmp_path, f"sys.exit(any(a != b for a, b in {pairs}))")
    assert workspace.submit("right.py", DOUBLE)["verdict"] == "AC"
    done = workspace.judge("run", workspace.write("silent.py", "print()"))
    assert (done.returncode, "accepts an empty output" in done.stderr) == (2, True)
    assert "warning: the checker check.py accepts an empty" in workspace.judge("verify").stdout


def test_check_names_the_cause_though_all_cases_are_hidden(tmp_path):
    workspace = checked_by(tmp_path, "print(answer)", cases={"hidden/1": CASES["hidden/1"]})
    done = workspace.judge("check", "wrong.py")
    assert (done.returncode, done.stdout) == (2, "")
    assert "accepts plain garbage" in done.stderr
    assert "7034" not in done.stderr


def test_with_no_stored_case_it_is_tried_on_generated_ones(tmp_path):
    workspace = checked_by(tmp_path, "pass", "reference: right.py\ngenerator: gen.py", {})
    workspace.write("gen.py", "import sys; print(sys.argv[1])")
    done = workspace.judge("stress", "wrong.py")
    assert (done.returncode, "(3 cases tried: generated input 1" in done.stderr) == (2, True)


def test_each_list_of_arguments_is_tried(tmp_path):
    code = f"sys.exit('lax' not in sys.argv and not {SAME})"
    workspace = checked_by(tmp_path, code, "groups: {hidden: {checker_args: lax}}")
    assert workspace.judge("run", "right.py", "--case", "sample").returncode == 0
    done = workspace.judge("run", "right.py")
    assert (done.returncode, "with the checker_args of hidden" in done.stderr) == (2, True)


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_sound_checker_costs_two_calls_a_command(tmp_path, jobs):
    cases = {f"sample/{n}": (f"{n}\n", f"{2 * n}\n") for n in range(6)}
    workspace = Workspace(tmp_path, "name: X\nplugin: roles.py", cases)
    workspace.write(
        "roles.py",
        "def check(input, output, answer):\n"
        "    with open(__file__ + '.log', 'a') as log: log.write('rw'[output != answer])\n"
        "    return None if output == answer else 'no'",
    )
    sources = workspace.write("a.py", DOUBLE), workspace.write("b.py", DOUBLE)
    assert workspace.judge("run", *sources, "-j", jobs).returncode == 0
    assert (tmp_path / "roles.py.log").read_text() == "ww" + "r" * 12


def test_judge_yaml_may_say_that_anything_passes(tmp_path):
    workspace = checked_by(tmp_path, "pass", "checker_accepts_anything: true")
    assert workspace.submit("wrong.py", WRONG)["verdict"] == "AC"
    assert "skipped checker: judge.yaml says" in workspace.judge("verify").stdout
    workspace.write("judge.yaml", "name: X\nchecker_accepts_anything: true")
    done = workspace.judge("run", "wrong.py")
    assert (done.returncode, "checker_accepts_anything needs" in done.stderr) == (2, True)


def test_verify_shows_the_trial(tmp_path):
    workspace = checked_by(tmp_path, "sys.exit(int(output) != int(answer))")
    line = "ok      checker: tried on 3 wrong outputs, it rejects 1, fails on 2"
    assert line in workspace.judge("verify").stdout
    workspace.write("check.py", "def")
    assert "warning: the checker check.py does not compile" in workspace.judge("verify").stdout
    workspace.write("check.py", "")
    workspace.write("solutions/a.py", WRONG)
    document = json.loads(workspace.judge("verify", "--format", "json").stdout)
    assert (document["ok"], document["solutions"]) == (False, [])
    assert document["checker"]["status"] == "failed"
    assert document["checker"] in document["checks"]
