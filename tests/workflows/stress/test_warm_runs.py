"""Whole searches: what a fork server can't run as a fresh process would, it leaves to one."""

import sys

import pytest

from tests.support import Workspace, needs

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")

#: There are twenty inputs, so a search ends by itself.
PLUGIN = """
def solve(text): return f"{2 * int(text)}\\n"
def size(text): return int(text)
def small_inputs(rng): return (f"{n}\\n" for n in range(20))
"""
RIGHT = "print(2 * int(input()))"
WRONG = "n = int(input()); print(2 * n + (n == 17))"
IS_WARM = "import sys; is_warm = '-c' in sys.orig_argv\n"
EARLY = """#include <cstdio>
#include <cstdlib>
struct Early { int n; Early() { scanf("%d", &n); } ~Early() { printf("%d\\n", 2 * n); } } early;
int main() { int *cells = new int[17]; volatile int cell = cells[early.n]; delete[] cells; }
"""


def doubling(folder, more=""):
    workspace = Workspace(folder, f"name: Double\nplugin: roles.py\n{more}", {})
    workspace.write("roles.py", PLUGIN)
    return workspace


def test_python_runs_warm_and_its_failure_is_seen_fresh(tmp_path, stress):
    result = stress(doubling(tmp_path), "a.py", WRONG)
    assert (result["input"], result["confirmed"]) == ("17\n", True)
    assert result["warm_runs"] == result["runs"] - 1 == 17


def test_a_failure_that_only_a_warm_run_shows_is_not_reported(tmp_path, stress):
    result = stress(doubling(tmp_path), "a.py", f"{IS_WARM}print(2 * int(input()) + is_warm)")
    assert (result["found"], result["runs"], result["warm_runs"]) == (False, 20, 0)
    assert "behaves differently" in result["notes"][0]


def test_an_answer_that_only_a_warm_reference_gives_fails_no_program(tmp_path, stress):
    workspace = doubling(tmp_path, "reference: ref.py\n")
    workspace.write("ref.py", f"{IS_WARM}print(2 * int(input()) + is_warm)")
    result = stress(workspace, "a.py", RIGHT)
    assert (result["found"], result["runs"]) == (False, 20)
    assert "the reference ref.py" in result["notes"][0]


@pytest.mark.parametrize("valid", [0, 42])
def test_a_validator_that_fails_only_warm_refuses_no_input(tmp_path, stress, valid):
    workspace = doubling(tmp_path, "validator: valid.py\n")
    workspace.write("valid.py", f"{IS_WARM}exit(1 if is_warm or int(input()) < 5 else {valid})")
    result = stress(workspace, "a.py", WRONG)
    assert (result["input"], result["runs"]) == ("17\n", 13)
    assert "the validator valid.py" in result["notes"][0]


def test_a_hash_seed_that_is_left_to_chance_is_drawn_for_each_input(tmp_path, stress):
    workspace = doubling(tmp_path, "languages: {python: {env: {PYTHONHASHSEED: random}}}\n")
    result = stress(workspace, "a.py", RIGHT)
    assert (result["runs"], result["warm_runs"]) == (20, 0)
    assert "hash seed" in result["notes"][0]


@needs("g++")
@pytest.mark.parametrize(
    ("flags", "failing"), [("", None), ("-static", None), ("-fsanitize=address", "17\n")]
)
def test_constructors_run_for_each_input_however_it_is_linked(tmp_path, stress, flags, failing):
    command = f"g++ {flags} {{source}} -o program"
    workspace = doubling(tmp_path, f"languages: {{cpp: {{compile: '{command}'}}}}\n")
    result = stress(workspace, "a.cpp", EARLY)
    assert result["input"] == failing
    assert result["runs"] == (18 if failing else 20)


@needs("g++")
def test_without_a_c_compiler_each_input_has_a_fresh_process(tmp_path, stress):
    workspace = doubling(tmp_path, "languages: {c: {compile: 'no-such-cc {source}'}}\n")
    result = stress(workspace, "a.cpp", EARLY.replace("2 * n", "2 * n + (n == 5)"))
    assert (result["input"], result["runs"]) == ("5\n", 6)
