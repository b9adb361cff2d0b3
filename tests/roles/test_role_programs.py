import pytest

from judge.base.errors import InvalidInput, JudgeError, UserError
from judge.invocation import Invocation
from judge.session import open_problem
from tests.support import needs

C_PLUS_PLUS = {
    "solve.cpp": '#include "lib/twice.h"\nint main() { int n; std::cin >> n; twice(n); }',
    "lib/twice.h": "#include <iostream>\nvoid twice(int);",
    "lib/twice.cpp": '#include "twice.h"\nvoid twice(int n) { std::cout << 2 * n << "\\n"; }',
}
JAVA = {
    "Solve.java": "public class Solve { public static void main(String[] a) { Twice.run(); } }",
    "Twice.java": "public class Twice { static void run() { "
    "System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }",
}
NODE = {
    "solve.js": 'console.log(require("./twice")(require("fs").readFileSync(0, "utf8")))',
    "twice.js": "module.exports = (n) => 2 * n",
}
PYTHON = {
    "solve.py": "import os, helpers\nprint(helpers.twice(int(input())))",
    "helpers/__init__.py": "from factor import FACTOR\ndef twice(n): return FACTOR * n",
    "factor.py": "FACTOR = 2",
}
WITH_DATA = {
    "__init__.py": "",
    "__main__.py": "print(open(__file__[:-11] + 'table', 'rb').read()[1] * int(input()))",
    "table": b"\xff\x02\r\n",
}


def solved(workspace, reference, files):
    for name, text in files.items():
        workspace.write(f"ref/{name}", text)
    workspace.write("judge.yaml", f"name: X\nreference: {reference}")
    with open_problem(Invocation(workspace.root)) as problem:
        return problem.roles.solve("21\n")


@pytest.mark.parametrize(
    ("reference", "files"),
    [
        ("ref", PYTHON),
        ("ref/solve.py", {**PYTHON, "unrelated.py": "this is not Python"}),
        ("ref", WITH_DATA),
        pytest.param("ref", C_PLUS_PLUS, marks=needs("g++")),
        pytest.param("ref", JAVA, marks=needs("javac")),
        pytest.param("ref", NODE, marks=needs("node")),
    ],
)
def test_a_role_may_be_several_files(workspace, reference, files):
    assert solved(workspace, reference, files) == "42\n"


def test_a_changed_helper_is_built_again(workspace):
    assert solved(workspace, "ref/solve.py", PYTHON) == "42\n"
    assert solved(workspace, "ref/solve.py", {"factor.py": "FACTOR = 3"}) == "63\n"


@pytest.mark.parametrize(
    ("files", "cause"),
    [({"a.py": "", "b.py": ""}, "any of a.py, b.py"), ({"a.hs": ""}, "no source in a known")],
)
def test_a_folder_with_no_clear_start_is_refused(workspace, files, cause):
    with pytest.raises(UserError, match=cause):
        solved(workspace, "ref", files)


def validated(workspace, source, text, settings=""):
    workspace.write("valid.py", f"import sys\n{source}")
    workspace.write("judge.yaml", f"name: X\nvalidator: valid.py\n{settings}")
    with open_problem(Invocation(workspace.root)) as problem:
        return problem.roles.validate(text)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("if int(input()) < 0: sys.exit('too small')", "too small"),
        ("sys.exit(43 if int(input()) < 0 else 42)", "exit code 43"),
        ("assert int(input()) >= 0, 'too small'", "AssertionError: too small"),
        ("bytes(int(input()))", "ValueError: negative count"),
    ],
)
def test_a_validator_may_refuse_in_any_usual_way(workspace, source, reason):
    assert validated(workspace, source, "1\n") == "1\n"
    with pytest.raises(InvalidInput, match=reason):
        validated(workspace, source, "-1\n")


@pytest.mark.parametrize(
    "source",
    [
        "import absent_module",
        "if int(input()) < 0: misspelt()",
        "raise RuntimeError('always')",
        "input(); input()",
        "import os; os.kill(os.getpid(), 11)",
    ],
)
def test_a_broken_validator_is_the_judges_fault(workspace, source):
    with pytest.raises(JudgeError, match=r"valid\.py failed") as raised:
        validated(workspace, source, "-1\n")
    assert raised.value.exit_code == 3


def test_a_validator_gets_its_arguments(workspace):
    source = "sys.exit(int(input()) > int(sys.argv[1]))"
    assert validated(workspace, source, "5\n", "validator_args: 5") == "5\n"
    with pytest.raises(InvalidInput):
        validated(workspace, source, "5\n", "validator_args: 4")
