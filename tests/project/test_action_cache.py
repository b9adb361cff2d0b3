"""The action's library and its cache, which any pull request can read and none may write."""

import os
import shutil
import socket
import subprocess
import threading
from socketserver import BaseRequestHandler, ThreadingTCPServer

import pytest

from tests.action import SEED
from tests.course import GOOD, SECRETS
from tests.libraries import FEW, RIGHT
from tests.support import needs

pytestmark = needs("git", "bash")
CACHED = {"cache": "true"}


@pytest.fixture
def public(library):
    """The URL at which anyone can fetch the library."""

    class Handler(BaseRequestHandler):
        request: socket.socket

        def handle(self):
            command = ["git", "daemon", "--inetd", "--export-all", "--log-destination=none"]
            subprocess.run([*command, library.root], stdin=self.request, stdout=self.request)

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"git://127.0.0.1:{server.server_address[1]}{library.root}"
        server.shutdown()


def test_the_library_stays_at_its_commit_and_comes_from_the_cache(library, public, course, runner):
    library.problem("boj/1000", files=FEW)
    pinned = {"library": public, "library-commit": library.commit()}
    library.problem("boj/1000", files={"sample_1.in": "1 2\n", "sample_1.out": "4\n"})
    library.commit()
    shutil.rmtree(course.root / "cases")
    os.remove(course.root / "judge.yaml")
    course.add({"boj_1000.py": RIGHT})
    course.commit()
    code, log = runner.run(course.root, pinned | CACHED, event="push")
    assert (code, len(runner.caches)) == (0, 1), log
    shutil.rmtree(library.root)
    code, log = runner.anew().run(course.root, pinned | CACHED)
    assert (code, "ok   AC" in log) == (0, True), log
    assert "git couldn't fetch it" in runner.anew().run(course.root, pinned)[1]
    for commit in "", "main", pinned["library-commit"][:12]:
        code, log = runner.run(course.root, pinned | {"library-commit": commit})
        assert (code, "the full hash" in log) == (2, True)


def test_the_cache_holds_no_hidden_case_and_nothing_that_saw_the_seed(course, runner):
    course.write("judge.yaml", "name: Double\ngenerator: gen.py\nreference: ref.py\n")
    course.write("gen.py", "import sys\nprint(int(sys.argv[1]) + 10**12)  # draws a case\n")
    course.write("ref.py", GOOD)
    course.add({"a.py": f"{GOOD}# of a member", "echo.py": "print(input())"})
    course.commit()
    code, log = runner.run(course.root, CACHED | {"generate": "true", "seed": SEED}, event="push")
    assert code == 1, log
    (saved,) = runner.caches.values()
    held = b"".join(path.read_bytes() for path in saved.rglob("*") if path.is_file())
    made = [path.read_text().strip() for path in course.root.glob("cases/hidden/*-*.*")]
    assert len(made) == 160 and b"of a member" in held
    assert [text for text in (*made, *SECRETS, SEED, "draws a") if text.encode() in held] == []


@pytest.fixture
def saves(runner, course):
    """Whether a run saves the cache. No judging is needed, as a failed check saves it too."""
    runner.judge.write_text("#!/bin/sh\nexit 1\n")
    course.commit()

    def run(inputs, event="push", **env):
        runner.cache_steps.clear()
        runner.run(course.root, CACHED | inputs, event=event, env=env)
        return "save" in runner.cache_steps

    return run


def test_no_strangers_run_writes_the_cache(saves):
    assert all(saves({}, event) for event in ("push", "schedule", "workflow_dispatch"))
    for event in "pull_request", "pull_request_target", "workflow_run", "issue_comment":
        assert not saves({}, event)
    assert not saves({"cache": "false"})
    # Another commit than the event's is checked out.
    assert not saves({}, "workflow_dispatch", GITHUB_SHA="0" * 40)


@pytest.mark.parametrize("inputs", [{"solutions-from": "0" * 40}, {"no-sandbox": "true"}])
def test_after_untrusted_programs_the_rest_of_the_job_saves_no_cache(saves, inputs):
    assert not saves(inputs)
    assert not saves({})


def test_a_library_that_is_not_public_is_never_saved(saves, library, public, tmp_path):
    library.problem("boj/1000", files=FEW)
    pin, local = {"library-commit": library.commit()}, library.root.as_uri()
    assert saves(pin | {"library": public})
    assert not saves(pin | {"library": local})
    assert not saves(pin | {"library": public.replace("//", "//me:word@")})
    # Only the job's own settings reach this one.
    settings = {"COUNT": "1", "KEY_0": f"url.{local}.insteadOf", "VALUE_0": f"{public}-private"}
    env = {f"GIT_CONFIG_{name}": value for name, value in settings.items()}
    assert not saves(pin | {"library": f"{public}-private"}, **env)
    # An earlier step has added one.
    assert not saves({}, JUDGE_DATA_DIR=str(tmp_path))
