"""The action's steps, run as GitHub runs them, and the recipes of docs/ci.md."""

import os
import re
import shlex
import shutil
import subprocess
from collections import defaultdict

import yaml

from tests.course import git
from tests.support import JUDGE, ROOT, write

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
RECIPES = dict(re.findall(r"```yaml\n# (\S+)\n(.*?)```", (ROOT / "docs/ci.md").read_text(), re.S))
PUBLISHED = "OWNER/judge@COMMIT"
SEED = "a dummy seed, 5f1c0de"


def filled(value, context):
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return re.sub(r"\$\{\{ (.*?) \}\}", lambda found: context[found[1]], text)


def recipe_steps(file, job):
    return yaml.safe_load(RECIPES[f".github/workflows/{file}"])["jobs"][job]["steps"]


def recipe_inputs(file, job, context):
    (step,) = (step for step in recipe_steps(file, job) if step.get("uses") == PUBLISHED)
    return {name: filled(value, context) for name, value in step["with"].items()}


def holds(condition, context, has_failed):
    """A step's `if`, which here is comparisons joined by `&&`."""
    terms = condition.removeprefix("${{ ").removesuffix(" }}").split(" && ") if condition else []
    if has_failed and "!cancelled()" not in terms:
        return False
    tests = (re.fullmatch(r"(\S+) ([=!])= '(.*)'", t) for t in terms if t != "!cancelled()")
    return all((context[test[1]] == test[3]) == (test[2] == "=") for test in tests)


class Fork:
    """A clone in which a pull request against a repository is made."""

    def __init__(self, upstream):
        self.upstream, self.base = upstream, upstream.commit()
        self.root = upstream.root.with_name("fork")
        git(self.root.parent, "clone", upstream.root, self.root)

    def open(self, files=(), head=None):
        """Commits the files, and gives the contexts of the pull request's event."""
        for name, text in dict(files).items():
            write(self.root / name, text)
        git(self.root, "add", "--all")
        git(self.root, "commit", "--allow-empty", "--message=Solve")
        head = head or git(self.root, "rev-parse", "HEAD")
        git(self.root, "push", "--force", "origin", f"{head}:refs/pull/1/head")
        facts = {"base.sha": self.base, "head.sha": head, "state": "open"}
        return {f"github.event.pull_request.{name}": value for name, value in facts.items()}

    def checkout(self, *options):
        """The base branch, as actions/checkout gives it for `pull_request_target`."""
        shutil.rmtree(folder := self.root.with_name("checkout"), ignore_errors=True)
        git(self.root.parent, "clone", *options, self.upstream.root.as_uri(), folder)
        return folder

    def merged_checkout(self, depth=None):
        """The merge commit, as it gives that for `pull_request`."""
        merging = self.checkout()
        git(merging, "fetch", "origin", "refs/pull/1/head")
        git(merging, "merge", "--no-ff", "--message=Merge", "FETCH_HEAD")
        git(merging, "push", "--force", "origin", "HEAD:refs/pull/1/merge")
        options = [f"--depth={depth}"] if depth else []
        folder = self.checkout(*options)
        git(folder, "fetch", *options, "origin", "refs/pull/1/merge")
        git(folder, "switch", "--detach", "FETCH_HEAD")
        return folder


def _head_of(checkout):
    command = ["git", "rev-parse", "HEAD"]
    return subprocess.run(command, cwd=checkout, capture_output=True, text=True).stdout.strip()


class Runner:
    """Unless it is given a Python to install with, this checkout is the installed judge."""

    def __init__(self, temp, python=None):
        self.temp, self.summary, self.python = temp, temp / "summary.md", python
        self.judge = temp / "judge/bin/judge"
        #: The folder of each saved cache by its key, and which of the cache's steps have run.
        self.caches, self.cache_steps = {}, []
        self.anew()

    def anew(self):
        """The next job: all is gone but the saved caches."""
        shutil.rmtree(self.temp, ignore_errors=True)
        self.temp.mkdir(parents=True)
        if not self.python:
            write(self.judge, f'#!/bin/sh\nexec {shlex.join(JUDGE)} "$@"\n').chmod(0o755)
        return self

    def run(self, checkout, inputs, event="pull_request", env=(), github=(), **more):
        """The exit code and the log. `github` holds the contexts of a pull request."""
        assert inputs.keys() <= ACTION["inputs"].keys()
        defaults = {name: entry["default"] for name, entry in ACTION["inputs"].items()}
        context = defaultdict(str, {f"inputs.{k}": v for k, v in (defaults | inputs).items()})
        context.update(github)
        context["steps.python.outputs.python-path"] = str(self.python)
        outputs = self.temp / "outputs"
        env = {
            **os.environ,
            "GITHUB_ACTIONS": "true",
            "GITHUB_ACTION_PATH": str(ROOT),
            "GITHUB_EVENT_NAME": event,
            "GITHUB_OUTPUT": str(outputs),
            "GITHUB_SHA": _head_of(checkout),
            "GITHUB_STEP_SUMMARY": str(self.summary),
            "GITHUB_WORKSPACE": str(checkout),
            "RUNNER_TEMP": str(self.temp),
            **dict(env),
        }
        code, log = 0, ""
        for step in ACTION["runs"]["steps"]:
            if not holds(step.get("if"), context, has_failed=code != 0):
                continue
            given = {k: filled(v, context) for k, v in (step.get("env") or step["with"]).items()}
            if cache := re.match("actions/cache/(.*)@", step.get("uses", "")):
                self._use_cache(cache[1], given)
            elif "run" in step:
                outputs.write_text("")
                command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
                done = subprocess.run(
                    command, cwd=checkout, env=env | given, capture_output=True, text=True, **more
                )
                code, log = done.returncode, log + done.stdout + done.stderr
                for name, value in re.findall("(.*?)=(.*)", outputs.read_text()):
                    context[f"steps.{step['id']}.outputs.{name}"] = value
        assert "internal error" not in log and f'File "{ROOT}/judge/' not in log, log
        return code, log

    def _use_cache(self, verb, given):
        self.cache_steps.append(verb)
        found = [
            at for key, at in self.caches.items() if key.startswith(given.get("restore-keys", ""))
        ]
        if verb == "restore" and found:
            shutil.copytree(found[-1], given["path"], dirs_exist_ok=True)
        elif verb == "save" and os.path.exists(given["path"]):
            saved = self.temp.with_name(given["key"])
            self.caches[given["key"]] = shutil.copytree(given["path"], saved)
