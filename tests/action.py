"""The action's steps, run as GitHub runs them, and the recipes of docs/ci.md."""

import os
import re
import shlex
import shutil
import subprocess
from collections import defaultdict

import yaml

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

    def run(self, checkout, inputs, event="pull_request", env=(), **more):
        """The exit code and the log."""
        assert inputs.keys() <= ACTION["inputs"].keys()
        defaults = {name: entry["default"] for name, entry in ACTION["inputs"].items()}
        context = defaultdict(str, {f"inputs.{k}": v for k, v in (defaults | inputs).items()})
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
