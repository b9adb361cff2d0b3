"""What the action takes from a pull request, and that one which was not judged is never green."""

import json
import shutil
import subprocess
import unicodedata

import pytest

from tests.action import Fork
from tests.course import GOOD, WRONG, git
from tests.support import needs

pytestmark = needs("git", "bash")
BASE, HEAD = (f"github.event.pull_request.{name}.sha" for name in ("base", "head"))


@pytest.fixture
def judged(runner):
    """The exit code, and each file's verdict or else why it has none. The log is in `runner`."""

    def run(checkout, event, **inputs):
        (report := runner.temp / "r.json").unlink(missing_ok=True)
        inputs = {name.replace("_", "-"): value for name, value in inputs.items()}
        code, runner.log = runner.run(checkout, inputs | {"json": str(report)}, github=event)
        results = json.loads(report.read_text())["submissions"] if report.exists() else []
        return code, {each["path"]: each["verdict"] or each["error"] for each in results}

    return run


@pytest.fixture
def from_fork(judged):
    def run(fork, event, **inputs):
        return judged(
            fork.checkout(), event, solutions_from=event[HEAD], changed=event[BASE], **inputs
        )

    return run


@pytest.mark.parametrize("paths", ["week1", "./week1/\r\n", "week*", "week?/**/*.{py,c}\nnone*"])
def test_paths_and_globs_say_what_is_taken(course, from_fork, paths):
    fork = Fork(course)
    event = fork.open({"week1/kim/a.py": WRONG, "week1/b.py": GOOD, "README.md": "Notes"})
    found = {"week1/b.py": "AC", "week1/kim/a.py": "WA"}
    assert from_fork(fork, event, paths=paths) == (1, found)


def test_globs_on_a_push(course, judged, runner):
    course.write("judge.yaml", "name: Double\nignore: '**/draft.py'\n")
    korean = unicodedata.normalize("NFD", "1주차/a.py")
    for name in korean, "[BOJ] 2.py", "2주차/draft.py":
        course.write(name, GOOD)
    found = {korean: "AC", "[BOJ] 2.py": "AC"}
    assert judged(course.root, {}, paths="*주차/*.py\n[BOJ] 2.py") == (0, found)
    assert judged(course.root, {}, paths="wek*") == (2, {})
    assert "no submission matches 'wek*'" in runner.log


def test_paths_may_be_read_from_the_directory(course, from_fork):
    shutil.copytree(course.root, course.root / "double")
    fork = Fork(course)
    event = fork.open({"double/week1/a.py": WRONG, "other/solutions/a.py": WRONG})
    found = {"double/week1/a.py": "WA"}
    assert from_fork(fork, event, directory="double", paths="week1") == (1, found)


def test_a_misplaced_program_fails_however_the_job_is_set_up(course, judged, from_fork):
    course.add({"old.py": GOOD})
    course.write("tools/old.py", "")
    fork = Fork(course)
    event = fork.open({"Solutions/a.py": GOOD, ".github/tool.py": "", "notes.md": ""})
    for code, found in (
        from_fork(fork, event),
        judged(fork.checkout("--depth=1"), event, solutions_from=event[HEAD]),
        judged(fork.merged_checkout(), event, changed=event[BASE]),
        judged(fork.merged_checkout(depth=1), event),
    ):
        assert (code, found.keys() - {"solutions/old.py"}) == (2, {"Solutions/a.py"})
        assert "not among the submissions (solutions)" in found["Solutions/a.py"]
    shards = [from_fork(fork, event, shard=f"{index}/2")[0] for index in (1, 2)]
    assert sorted(shards) == [0, 2]


def test_only_the_base_branch_says_what_is_ignored(course, from_fork):
    course.write("judge.yaml", "name: Double\nignore: tools\n")
    course.add({"old.py": WRONG})
    fork = Fork(course)
    assert from_fork(fork, fork.open({"tools/plot.py": "", "solutions/notes.md": ""})) == (0, {})
    event = fork.open({"judge.yaml": "name: Double\nignore: '*'\n", "a.py": WRONG})
    code, found = from_fork(fork, event)
    assert (code, [*found]) == (2, ["a.py"])


def test_with_no_history_every_program_counts_as_changed(course, judged, runner):
    course.write("tools/old.py", "")
    fork = Fork(course)
    event = fork.open({"solutions/a.py": GOOD})
    git(checkout := fork.merged_checkout(depth=1), "remote", "remove", "origin")
    code, found = judged(checkout, event)
    assert (code, [*found]) == (2, ["solutions/a.py", "tools/old.py"])
    assert "fetch-depth: 0" in runner.log
    assert judged(checkout, event, ignore="tools") == (0, {"solutions/a.py": "AC"})


def test_a_checkout_of_the_base_branch_alone_is_not_green(course, judged, runner):
    course.add({"old.py": GOOD})
    fork = Fork(course)
    event = fork.open({"solutions/a.py": WRONG})
    checkout = fork.checkout()
    for inputs in {}, {"changed": event[BASE]}:
        assert judged(checkout, event, **inputs) == (2, {})
        assert "set `solutions-from:" in runner.log
    shutil.copy(fork.root / "solutions/a.py", checkout / "solutions")
    assert judged(checkout, event, changed=event[BASE]) == (1, {"solutions/a.py": "WA"})


def test_the_action_may_be_used_twice_in_a_job(course, judged):
    fork = Fork(course)
    event = fork.open({"week1/a.py": GOOD, "week2/a.py": WRONG})
    checkout, inputs = fork.checkout(), {"solutions_from": event[HEAD], "changed": "main"}
    for own, other, code, verdict in ("week1", "week2", 0, "AC"), ("week2", "week1", 1, "WA"):
        found = judged(checkout, event, paths=own, ignore=other, **inputs)
        assert found == (code, {f"{own}/a.py": verdict})


def test_no_part_of_a_problem_is_taken_even_where_paths_cover_it(course, from_fork, runner):
    config = "name: Double\nplugin: roles.py\nreference: lib/ref.cpp\nvalidator: valid.py\n"
    own = {
        "judge.yaml": config + "include: [headers]\n",
        "roles.py": "import helper\n",
        "helper.py": "try:\n    import optional\nexcept ImportError:\n    pass\n",
        "valid.py": "from rules import limits\n",
        "rules/limits.py": "",
        "lib/ref.cpp": '#include <queue>\n#include "ref.h"\nint main() {}\n',
        "lib/ref.h": "",
        "headers/shared.h": "",
    }
    for name, text in own.items():
        course.write(name, text)
    fork = Fork(course)
    new = ["optional.py", "rules/__init__.py", "lib/queue", "headers/a.h", "cases/sample/2.in"]
    new += [".gitattributes", ".github/workflows/a.yml", "kim/judge.yaml", "judge.yml"]
    event = fork.open(dict.fromkeys((*own, *new), "changed") | {"lib/queue2/a.py": WRONG})
    code, found = from_fork(fork, event, paths=".")
    assert (code, found.pop("lib/queue2/a.py")) == (2, "WA")
    assert [*found] == sorted(n for n in (*own, *new) if n.endswith((".py", ".cpp", "queue")))
    assert all("a part of a problem" in why for why in found.values())
    checkout = fork.root.with_name("checkout")
    assert {name: (checkout / name).read_text() for name in own} == own
    assert [name for name in new if (checkout / name).exists()] == []
    assert "are not in use" in runner.log


def test_a_changed_role_is_in_use_where_the_pull_request_is_trusted(course, judged):
    course.write("judge.yaml", "name: Double\nreference: ref.py\n")
    course.write("ref.py", WRONG)
    course.add({"old.py": GOOD})
    fork = Fork(course)
    event = fork.open({"ref.py": GOOD})
    assert judged(fork.merged_checkout(), event, changed=event[BASE]) == (0, {})


def test_files_are_moved_removed_and_replaced_as_in_the_pull_request(course, from_fork):
    course.add({"gone.py": WRONG, "a.py/b.py": WRONG, "c.py": WRONG, "linked.py": GOOD})
    fork = Fork(course)
    shutil.rmtree(fork.root / "solutions")
    fork.open({"solutions/a.py": GOOD, "solutions/c.py/d.py": GOOD, "solutions/.old/e.py": GOOD})
    (fork.root / "solutions/linked.py").symlink_to("a.py")
    git(fork.root, "clone", course.root, "solutions/module")
    code, found = from_fork(fork, fork.open({"solutions/big.py": "#" * (9 << 20)}))
    assert (code, found.pop("solutions/a.py"), found.pop("solutions/c.py/d.py")) == (2, "AC", "AC")
    causes = {
        ".old/e.py": "leading dot",
        "big.py": "8 MB",
        "linked.py": "link",
        "module": "git sub",
    }
    assert all(cause in found.pop(f"solutions/{name}") for name, cause in causes.items())
    assert found == {}
    assert not (fork.root.with_name("checkout") / "solutions/gone.py").exists()


def test_a_name_that_git_refuses_is_not_written(course, from_fork):
    course.add({"old.py": GOOD})
    fork = Fork(course)

    def stored(text, *command):
        done = subprocess.run(["git", *command], cwd=fork.root, input=text, capture_output=True)
        return done.stdout.strip()

    tree = stored(b"100644 blob %s\ta.py" % stored(b"", "hash-object", "-w", "--stdin"), "mktree")
    for name in b"solutions", b"..", b"solutions":
        tree = stored(b"040000 tree %s\t%s" % (tree, name), "mktree")
    head = git(fork.root, "commit-tree", "-p", "HEAD", "-m", "Odd", tree.decode())
    code, _ = from_fork(fork, fork.open(head=head))
    assert (code, [*fork.root.with_name("checkout").rglob("a.py")]) == (2, [])
