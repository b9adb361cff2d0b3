"""`judge show`."""

import pytest

from tests.libraries import ADDING
from tests.support import Workspace, judge, write

pytestmark = pytest.mark.quick


def test_a_librarys_problem(library, tmp_path):
    files = ADDING | {"sample_2.in": "5 \x1b[2J\r\n", "extra.in": "7 7\n", "correct2.cpp": "broken"}
    library.problem("boj/1000", "더하기", files, timeLimitMs=1500, memoryLimitMb=128)
    library.add()
    done = judge("show", "1000", env={"JUDGE_CACHE_DIR": str(tmp_path / "cache")})
    assert done.stdout.splitlines() == [
        "더하기  (boj/1000, of the library archive)",
        "  link       https://judge.example/boj/1000",
        "  limits     1.5 s, 128 MB",
        "  cases      2 samples, 1 fixed input",
        "  reference  correct.py, correct2.cpp",
        "  generator  generator.py",
        "  validator  none",
        "  checker    tokens (built in)",
        *("", "── sample/1, input", "1 2", "── sample/1, answer", "3"),
        *("", "── sample/2, input", "5 \\x1b[2J"),
    ]
    assert not (tmp_path / "cache").exists()


@pytest.mark.parametrize(
    ("lacking", "metadata", "note"),
    [
        (["generator.py"], {}, "With no generator"),
        (["correct.py"], {}, "With no reference, only the inputs that have an answer"),
        (["correct.py", "sample_1.out"], {}, "no reference and no answers, so it can't be judged"),
        (["generator.py", "sample_1.in"], {}, "no inputs and no generator"),
        ([], {"isSpecialJudge": True}, "has no checker"),
        ([], {"timeLimitMs": 0}, "gives no time limit"),
    ],
)
def test_what_a_problem_lacks(library, lacking, metadata, note):
    library.problem("boj/1", files={n: ADDING[n] for n in ADDING if n not in lacking}, **metadata)
    library.add()
    assert note in judge("show", "boj/1").stdout


def test_the_problem_in_force_and_its_plugin_does_not_run(tmp_path):
    cases = {"sample/1": ("9" * 100_000, "2"), "hidden/1": ("secret", "secret")}
    workspace = Workspace(tmp_path / "own", "name: Double\nplugin: roles.py\n", cases)
    workspace.write("roles.py", "raise SystemExit('it ran')")
    shown = workspace.judge("show").stdout
    assert shown.startswith("Double  (judge.yaml)\n  limits     2 s, 512 MB\n")
    assert "1 sample, 1 other case" in shown and "plug-in    roles.py" in shown
    assert "secret" not in shown and "9…" in shown
    assert "(the built-in problem)" in judge("show", cwd=tmp_path).stdout
    assert "(the built-in problem)" in workspace.judge("show", "built-in").stdout


def test_a_description_is_the_generator_and_a_validator(tmp_path):
    config = "name: Double\ninput: N\nconstraints: 1 <= N <= 9\nvalidator: odd.py\n"
    write(tmp_path / "odd.py", "")
    shown = Workspace(tmp_path, config, {}).judge("show").stdout
    assert "generator  the description\n  validator  the description, odd.py\n" in shown


def test_an_unknown_problem(data_folder):
    done = judge("show", "1000")
    assert done.returncode == 2
    assert "judge library add SOURCE" in done.stderr
