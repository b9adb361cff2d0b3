import json

import pytest

from judge.invocation import Invocation
from judge.library.caching import prepared
from judge.session import open_session
from tests.libraries import FEW
from tests.support import judge, write


@pytest.fixture
def problem(library, tmp_path):
    class Problem:
        def __init__(self, files=FEW, **metadata):
            if files is not None:
                library.problem("site/1", files=files, **metadata)
            self.entry = library.add().get("1")

        def prepared(self):
            with open_session(Invocation(tmp_path)) as session:
                return prepared(session, self.entry)

        def inputs(self):
            return {case.name: case.input.read_text() for case in self.prepared().case_files()}

        def caveats(self):
            return " ".join(self.prepared().origin.caveats)

        def judge(self, text, *flags, name="main.py", command="run"):
            write(tmp_path / "user" / name, text)
            return judge(command, name, "--problem", "1", *flags, cwd=tmp_path / "user")

        def verdict(self, text, name="main.py"):
            done = self.judge(text, "--format", "json", name=name)
            return json.loads(done.stdout)["submissions"][0]["verdict"]

    return Problem
