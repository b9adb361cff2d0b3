"""A library problem's largest inputs, which are drawn from its validator."""

import json

import pytest
import yaml

from judge.invocation import Invocation
from judge.library.caching import prepared
from judge.session import open_session
from tests.libraries import HEADER
from tests.support import judge, needs, write

pytestmark = needs("g++")

VALIDATOR = """#include "testlib.h"
int main(int argc, char** argv) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 5000, "N");
    inf.readEoln();
    for (int i = 0; i < n; i++) {
        inf.readInt(1, 1000000, "A");
        inf.readEoln();
    }
    inf.readEof();
}
"""
READ = "n, *values = map(int, open(0))\n"
RIGHT = f"{READ}print(sum(values))\n"
OVERFLOWING = f"{READ}print((sum(values) + 2**31) % 2**32 - 2**31)\n"
SUMMING = {
    "correct.py": RIGHT,
    "generator.py": "import sys\nprint(1, int(sys.argv[1]) % 2 + 1, sep='\\n')\n",
    "validator.cpp": VALIDATOR,
    "sample_1.in": "2\n1\n2\n",
    "sample_1.out": "3\n",
}


@pytest.fixture
def drawn(library, tmp_path):
    """Prepares the problem with other files too. Gives its drawn cases' names, and its caveats."""

    def prepare(files):
        library.problem("site/1", files=SUMMING | files)
        with open_session(Invocation(tmp_path)) as session:
            workspace = prepared(session, library.add().get("1"))
            names = [case.name.partition("from-validator/")[2] for case in workspace.case_files()]
            return set(filter(None, names)), " ".join(workspace.origin.caveats)

    return prepare


def test_drawn_cases_catch_an_overflow_say_their_source_and_are_copied_by_init(drawn, tmp_path):
    names, caveats = drawn({})
    assert {"largest-random", "largest-highest"} <= names and len(names) == 5 and not caveats
    write(tmp_path / "user/right.py", RIGHT)
    write(tmp_path / "user/wrong.py", OVERFLOWING)
    words = "run", "right.py", "wrong.py", "--problem", "1", "--format", "json"
    right, wrong = json.loads(judge(*words, cwd=tmp_path / "user").stdout)["submissions"]
    assert (right["verdict"], wrong["verdict"]) == ("AC", "WA")
    assert "5 inputs drawn from the validator" in right["origin"]["basis"]
    assert "may allow more than the statement" in " ".join(wrong["notes"])
    assert not right["notes"]

    assert judge("init", "--problem", "1", "copy", cwd=tmp_path).returncode == 0
    config = yaml.safe_load((tmp_path / "copy/judge.yaml").read_text())
    assert config["generator"] == ["programs/generator.py", config["validator"]]
    assert {path.stem for path in (tmp_path / "copy/cases/from-validator").glob("*.in")} == names


@pytest.mark.parametrize(
    "files",
    [
        {"correct.py": f"{READ}assert min(values) < 10**6\nprint(sum(values))\n"},
        {"correct_b.py": f"{READ}print(sum(values) + (min(values) == 10**6))\n"},
        {"correct.py": f"{READ}print(-98765432 if min(values) == 10**6 else sum(values))\n"},
    ],
    ids=["crash", "disagreement", "overflow"],
)
def test_an_input_that_troubles_a_reference_is_dropped_and_is_no_fault(drawn, files):
    names, caveats = drawn(files)
    assert "largest-random" in names and "largest-highest" not in names and not caveats


def test_a_validator_that_cannot_be_run_backwards_gives_no_such_cases(drawn):
    # The stand-in has no such member.
    names, caveats = drawn({"validator.cpp": VALIDATOR.replace("inf.readEof();", "inf.file = 0;")})
    assert not names and "validator" not in caveats and "too slow" in caveats


def test_a_limit_that_the_statement_lacks_is_not_reached_for(drawn):
    note = "// The statement gives no upper bound for N.\n"
    assert drawn({"validator.cpp": note + VALIDATOR})[0] == set()


@pytest.mark.parametrize(
    ("generator", "own", "has_space"),
    [("", [], True), ("gen.py", ["random"], False), ("[gen.py, validator.cpp]", ["random"], True)],
)
def test_a_workspace_draws_from_its_validator_if_it_asks_or_has_no_generator(
    tmp_path, generator, own, has_space
):
    setting = f"generator: {generator}\n" if generator else ""
    write(tmp_path / "judge.yaml", f"name: Sum\nvalidator: validator.cpp\n{setting}")
    files = {"gen.py": SUMMING["generator.py"], "validator.cpp": VALIDATOR, "testlib.h": HEADER}
    for name, text in files.items():
        write(tmp_path / name, text)
    with open_session(invocation := Invocation(tmp_path)) as session:
        roles = session.open(invocation.workspace()).roles
        drawn = list(roles.space.families) if roles.space else []
        assert roles.has_generator and bool(drawn) == has_space
        assert [family.name for family in roles.families if family not in drawn] == own


def test_gen_says_when_the_validator_gives_no_input(tmp_path):
    write(tmp_path / "judge.yaml", "name: Sum\nvalidator: validator.cpp\nreference: right.py\n")
    validator = VALIDATOR.replace("inf.readEof();", "inf.file = 0;")
    for name, text in {"right.py": RIGHT, "validator.cpp": validator, "testlib.h": HEADER}.items():
        write(tmp_path / name, text)
    done = judge("gen", "--seed", "1", cwd=tmp_path)
    assert done.returncode == 2 and "no input could be drawn from the validator" in done.stderr
