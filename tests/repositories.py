"""A repository of small problems, for tests of many problems and members."""

import json

from tests.course import Course
from tests.support import Workspace, write

CONFIG = 'name: Study\nproblems: [problems/*]\nsubmissions: "week*/{member}/**"\n'
#: Each problem is to multiply a number by its own factor.
FACTORS = {"double": 2, "triple": 3}
SECRET = 731905284617


def times(factor):
    return f"print({factor} * int(input()))\n"


class Study(Course):
    def __init__(self, root, config=CONFIG, factors=FACTORS):
        self.root = root
        write(root / "judge.yaml", config)
        for id, factor in factors.items():
            self.problem(f"problems/{id}", factor)

    def problem(self, folder, factor, config=None):
        given = {"sample/1": 21, "hidden/1": SECRET}
        cases = {name: (f"{n}\n", f"{factor * n}\n") for name, n in given.items()}
        return Workspace(self.root / folder, config or f"name: Times {factor}\n", cases)

    def add(self, solutions):
        for name, source in solutions.items():
            self.write(name, source)

    def report(self, *arguments, **more):
        """The exit code and the JSON of a check."""
        done = self.judge("check", "--format", "json", *arguments, **more)
        assert done.stdout, done.stderr
        return done.returncode, json.loads(done.stdout)

    def placed(self, *arguments, **more):
        """The exit code of a check, and each path's problem, member and verdict."""
        code, report = self.report(*arguments, **more)
        results = report["submissions"]
        return code, {r["path"]: (r["problem"], r["member"], r["verdict"]) for r in results}
