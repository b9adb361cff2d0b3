"""The action's own commands, with the inputs of the documented recipes, on real repositories."""

import json
import os
import re
import shutil
import subprocess
import sys

import yaml
from junitparser import JUnitXml

from judge.languages.table import Languages
from tests.action import ACTION, PUBLISHED, RECIPES, SEED, Runner, recipe_inputs
from tests.course import (
    ECHOING,
    GOOD,
    SECRETS,
    UNCOMPILABLE,
    WRONG,
    after_the_sample,
    by_name,
    git,
    statuses,
)
from tests.sandbox.hosts import without_namespaces
from tests.support import ROOT, needs, write

pytestmark = needs("git", "bash")


def pull_request(course, solutions):
    """The contexts of a branch that adds the solutions."""
    base = course.commit()
    course.git("switch", "--create", "work")
    course.add(solutions)
    return {
        "github.event.pull_request.base.sha": base,
        "github.event.pull_request.head.sha": course.commit(),
    }


def test_a_pull_request_of_good_wrong_uncompilable_and_echoing_solutions(course, runner):
    course.add({"earlier.py": WRONG})
    solutions = {"echo.py": ECHOING, "typo.py": UNCOMPILABLE, "wrong.py": WRONG, "정답.py": GOOD}
    inputs = recipe_inputs("judge.yml", "judge", pull_request(course, solutions))
    code, log = runner.run(course.root, inputs | {"json": "r.json", "html": "r.html"})
    assert code == 1
    (suite,) = JUnitXml.fromfile(str(course.root / "judge.xml"))
    assert {case.name: [fault.type for fault in case.result] for case in suite} == {
        "solutions/echo.py": ["WA"],
        "solutions/typo.py": ["CE"],
        "solutions/wrong.py": ["WA"],
        "solutions/정답.py": [],
    }
    assert re.findall("^::error (.*?),title", log, re.MULTILINE) == [
        "file=solutions/echo.py",
        "file=solutions/typo.py,line=2",
        "file=solutions/wrong.py",
    ]
    assert "4 solutions: 1 accepted, 3 failed" in runner.summary.read_text()
    files = runner.summary, *(course.root / name for name in ("judge.xml", "r.json", "r.html"))
    written = log + "".join(file.read_text() for file in files)
    assert [secret for secret in SECRETS if secret in written] == []

    narrowed = inputs | {"paths": "solutions/정답.py"}
    code, log = runner.run(course.root, narrowed)
    assert (code, log.count("::error"), "`paths` leaves it out" in log) == (2, 3, True)
    assert runner.run(course.root, narrowed | {"ignore": "solutions"})[0] == 0
    assert SECRETS[2] in runner.run(course.root, inputs | {"reveal": "true"})[1]


def test_a_fork_gives_only_its_solutions_and_learns_nothing(course, runner, tmp_path):
    shutil.rmtree(course.root / "cases/hidden")
    course.write("judge.yaml", "name: Double\ngenerator: gen.py\nreference: solutions/ref.py\n")
    course.write("gen.py", "import sys\nprint(int(sys.argv[1]) + 10**12)\n")
    course.add({"ref.py": GOOD, "theirs.py": WRONG})
    course.commit()
    fork = type(course)(shutil.copytree(course.root, tmp_path / "fork"), "name: Cheat\n")
    course.add({"theirs.py": GOOD})
    base = course.commit()
    fork.add({"ref.py": after_the_sample("print(0)"), "echo.py": ECHOING, "good.py": GOOD})
    fork.add({"spy.py": "import os\nprint(os.environ)\n", "judge.yaml": "name: Cheat\n"})
    (fork.root / "solutions/link.py").symlink_to("../cases/hidden/01-random.in")
    fork.add_case("sample/1", "21\n", "0\n")
    fork.write("judge/__main__.py", "print('the fork ran')\n")
    head = fork.commit()
    fork.git("push", str(course.root), "HEAD:refs/pull/1/head")
    checkout = tmp_path / "checkout"
    git(tmp_path, "clone", course.root.as_uri(), "checkout")
    context = {
        "github.event.pull_request.base.sha": base,
        "github.event.pull_request.head.sha": head,
        "secrets.JUDGE_SEED": SEED,
    }
    inputs = recipe_inputs("judge-forks.yml", "judge", context)
    code, log = runner.run(checkout, inputs | {"json": "r.json"})
    assert code == 2, log
    saved = (checkout / "r.json").read_text()
    found = by_name(json.loads(saved))
    assert statuses(found) == {
        "echo.py": "failed",
        "good.py": "accepted",
        "judge/__main__.py": "not_judged",
        "link.py": "not_judged",
        "ref.py": "not_judged",
        "spy.py": "failed",
    }
    hidden = [path.read_text().strip() for path in checkout.glob("cases/hidden/*.in")]
    assert len(hidden) == len(found["good.py"]["cases"]) - 1 == 80
    written = log + saved + runner.summary.read_text()
    assert [word for word in (*hidden, SEED, "Cheat", "the fork ran") if word in written] == []
    assert not (checkout / "judge").exists()
    assert (checkout / "solutions/ref.py").read_text() == GOOD


def test_without_namespaces_the_cases_lie_in_a_folder_of_a_random_name(course, runner, contents):
    before = contents(course.root / "cases")
    hidden = next(course.root.glob("cases/hidden/*.out"))
    course.add({"a.py": f"import os\nassert not os.path.exists({str(hidden)!r})\n{GOOD}"})
    assert course.judge("check", preexec_fn=without_namespaces()).returncode == 1
    assert runner.run(course.root, {}, preexec_fn=without_namespaces())[0] == 0
    course.add({"b.py": WRONG})
    assert runner.run(course.root, {})[0] == 1
    assert (contents(course.root / "cases"), list(course.root.glob(".cases*"))) == (before, [])


def test_cases_keep_their_folder_when_a_role_lies_in_it(course, runner):
    course.write("judge.yaml", "name: Double\nreference: cases/reference.py\n")
    course.write("cases/reference.py", GOOD)
    course.add({"a.py": GOOD})
    code, log = runner.run(course.root, {})
    assert (code, "keeps its name" in log) == (0, True)


def test_a_withheld_seed_fails_the_job(course, runner):
    course.add({"a.py": GOOD})
    code, log = runner.run(course.root, {"generate": "true", "seed": ""})
    assert code == 2
    assert "The seed is empty" in log


def test_shards_are_merged_in_a_job_that_has_no_checkout(course, runner, tmp_path):
    course.add({f"{number}.py": GOOD for number in range(5)} | {"echo.py": ECHOING})
    merging, codes = tmp_path / "merging", []
    for index in "1234":
        inputs = recipe_inputs("judge-shards.yml", "shard", {"matrix.index": index})
        code, log = runner.run(course.root, inputs)
        assert "::error" not in log
        codes.append(code)
        write(merging / f"shards/{index}/r.json", (course.root / inputs["json"]).read_text())
    assert sorted(codes) == [0, 0, 0, 1]
    inputs = recipe_inputs("judge-shards.yml", "merge", {})
    code, log = runner.run(merging, inputs)
    assert (code, log.count("::error")) == (1, 1)
    assert JUnitXml.fromfile(str(merging / "judge.xml")).tests == 6
    shutil.rmtree(merging / "shards/2")
    assert runner.run(merging, inputs)[0] == 2


def test_inputs_are_never_read_as_shell_code(course, runner):
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])
    odd = "$(touch ran) `touch ran` *; '\""
    course.add({f"{odd}.py": GOOD, "other.py": WRONG})
    course.write("--reveal.py", GOOD)
    inputs = {"paths": f"solutions/{odd}.py\n\n--reveal.py\n", "junit": odd, "no-sandbox": "true"}
    code, log = runner.run(course.root, inputs)
    assert (code, JUnitXml.fromfile(str(course.root / odd)).tests) == (0, 2)
    assert "isolation: none" in log
    for name in "changed", "shard", "solutions-from", "directory", "merge":
        assert runner.run(course.root, {name: odd})[0] == 2
    assert not (course.root / "ran").exists()


def test_a_python_that_needs_its_library_path_is_installed_and_started(tmp_path):
    """It stands for setup-python's, away from the folder that it was built for."""
    tools = tmp_path / "tool cache's/x64"
    script = f"""\
#!{sys.executable}
import os, pathlib, shutil, sys
assert os.environ["LD_LIBRARY_PATH"].split(":") == [{str(tools / "lib")!r}, "/of/the/job"]
if "venv" in sys.argv:
    os.makedirs(folder := pathlib.Path(sys.argv[-1], "bin"))
    shutil.copy(sys.argv[0], folder / "python")
elif "pip" in sys.argv:
    shutil.copy(sys.argv[0], pathlib.Path(sys.argv[0]).with_name("judge"))
else:
    print("started with", sys.argv[1:])
"""
    write(tools / "bin/python", script).chmod(0o755)
    runner = Runner(tmp_path / "the runner's", python=tools / "bin/python")
    code, log = runner.run(tmp_path, {"merge": "a b"}, env={"LD_LIBRARY_PATH": "/of/the/job"})
    assert (code, log) == (0, "started with ['-C', '.', 'report', '--', 'a b']\n")


def test_the_gitlab_recipe(course, runner):
    base = pull_request(course, {"a.py": WRONG})["github.event.pull_request.base.sha"]
    job = yaml.safe_load(RECIPES[".gitlab-ci.yml"])["judge"]
    path = f"{runner.judge.parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "CI_MERGE_REQUEST_DIFF_BASE_SHA": base}
    done = subprocess.run(["sh", "-ec", "\n".join(job["script"])], cwd=course.root, env=env)
    assert done.returncode == 1
    assert JUnitXml.fromfile(str(course.root / job["artifacts"]["reports"]["junit"])).failures == 1


def test_the_hook_takes_every_built_in_language_and_no_notes(course, runner):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    (recipe,) = yaml.safe_load(RECIPES[".pre-commit-config.yaml"])["repos"]
    assert recipe["hooks"] == [{"id": hook["id"]}]
    suffixes = [each for language in Languages() for each in language.suffixes]
    assert all(re.search(hook["files"], f"solutions/a/Main{suffix}") for suffix in suffixes)
    assert not any(re.search(hook["files"], name) for name in ("solutions/a.md", "judge.yaml"))
    course.add({"good.py": GOOD, "wrong.py": WRONG})
    program, *arguments = hook["entry"].split()
    assert program == "judge"
    codes = [course.judge(*arguments, f"solutions/{n}.py").returncode for n in ("good", "wrong")]
    assert codes == [0, 1]


@needs("actionlint")
def test_actionlint_passes_on_the_workflows_and_the_recipes(tmp_path):
    shutil.copytree(ROOT / ".github", tmp_path / ".github")
    shutil.copy(ROOT / "action.yml", tmp_path)
    recipes = {name: text for name, text in RECIPES.items() if name.startswith(".github/")}
    assert len(recipes) == 4
    for name, text in recipes.items():
        # For a local action it also checks the inputs.
        write(tmp_path / name, text.replace(PUBLISHED, "./"))
    git(tmp_path, "init")
    done = subprocess.run(["actionlint"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
