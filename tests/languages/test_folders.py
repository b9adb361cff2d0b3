"""A solution that is a folder of files."""

import json

import pytest

from judge.base.errors import UserError
from judge.languages.folder import MOST_FILES, SolutionFolder
from judge.languages.table import Languages
from tests.support import needs, write

READS_JAVA = "new java.util.Scanner(System.in).nextInt()"
MAVEN = {
    "pom.xml": "<project/>",
    "src/main/java/module-info.java": "module hw { requires org.junit; }",
    "src/main/java/edu/hw/App.java": "package edu.hw; import edu.hw.math.Twice;\n"
    "class Start { public static void main(String[] a) {\n"
    f"System.out.println(Twice.of({READS_JAVA})); }} }}",
    # As a browser names a second download, and with a `main` to try the class out.
    "src/main/java/edu/hw/math/Twice (1).java": "package edu.hw.math; public class Twice {\n"
    "public static int of(int n) { return 2 * n; }\n"
    "public static void main(String[] a) { System.out.println(of(1)); } }",
    "src/main/java/Main.java": "public class Main { public static void main(String[] a) {\n"
    'System.out.println("Hello world!"); } }',
    "src/main/java/Unfinished.java": "class Unfinished { int",
    "src/test/java/edu/hw/AppTest.java": "import org.junit.Test; class AppTest { Start s; }",
    "target/classes/Old.class": b"\xca\xfe",
}
CMAKE = {
    "src/solve.cpp": '#include <cstdio>\n#include "hw/twice.h"\n#include "show.cpp"\n'
    'int main() { int n; scanf("%d", &n); show(twice(n)); }',
    "src/show.cpp": '#include <cstdio>\nvoid show(int n) { printf("%d\\n", n); }',
    "src/{twice}.cc": "#include <hw/twice.h>\nint twice(int n) { return factor() * n; }",
    "-factor.c": "int factor(void) { return 2; }",
    "include/hw/twice.h": "#pragma once\nint twice(int); int factor(void);",
    "tests/twice.cpp": "#include <gtest/gtest.h>\nTEST(a, b) {}",
    "cmake-build-debug/CMakeFiles/id.cpp": "int main() { getchar(); }",
}
PYCHARM = {
    "main.py": "def print_hi(name):\n    print(name)\nif __name__ == '__main__':\n    print_hi(1)",
    "src/solve.py": "from src.maths import twice\nimport token\nprint(twice(token.n()))",
    "src/maths/__init__.py": "from .ops import twice",
    "src/maths/ops.py": "\ufeff# 배\r\ndef twice(n):\r\n    return 2 * n\r\n".encode("utf-16-le"),
    "src/token.py": "def n(): return int(input())",
    "py_compile.py": "def unused(): pass",
    "test_solve.py": "import pytest, solve\npytest.main()",
    "venv/bin/activate_this.py": "print(input())",
}
NODE = {
    "index.js": 'import fs from "fs"\nimport { twice } from "./twice.js"\n'
    'console.log(twice(fs.readFileSync(0, "utf8")))',
    "twice.js": "export const twice = (n) => 2 * n",
}
RUST = {
    "src/main.rs": "mod twice;\nfn main() { let mut s = String::new();\n"
    "std::io::stdin().read_line(&mut s).unwrap();\n"
    'println!("{}", twice::of(s.trim().parse().unwrap())); }',
    "src/twice.rs": "pub fn of(n: i64) -> i64 { 2 * n }",
}


def judged(workspace, files):
    for name, text in files.items():
        workspace.write(f"hw/{name}", text)
    done = workspace.judge("run", "hw", "--format", "json")
    assert done.stdout, done.stderr
    (result,) = json.loads(done.stdout)["submissions"]
    return result


@pytest.mark.parametrize(
    ("language", "files"),
    [
        ("python", PYCHARM),
        pytest.param("java", MAVEN, marks=needs("javac")),
        pytest.param("cpp", CMAKE, marks=needs("g++")),
        pytest.param("javascript", NODE, marks=needs("node")),
        pytest.param("rust", RUST, marks=needs("rustc")),
    ],
)
def test_a_project_is_judged_as_its_ide_left_it(workspace, language, files):
    result = judged(workspace, files)
    assert (result["path"], result["language"], result["verdict"]) == ("hw", language, "AC"), result


JAVA_CALLER = "public class Main { public static void main(String[] a) { p.Util.run(); } }"


@pytest.mark.parametrize(
    ("files", "verdict", "place"),
    [
        (
            {"a.py": "import lib.util\nlib.util.run()", "lib/util.py": "def run():\n    1 / 0"},
            "RE",
            'File "hw/lib/util.py", line 2',
        ),
        pytest.param(
            {"main.c": "int f(); int main() { return f(); }", "lib/f.c": "int f() {\nreturn x; }"},
            "CE",
            "hw/lib/f.c:2:",
            marks=needs("gcc"),
        ),
        pytest.param(
            {
                "Main.java": JAVA_CALLER,
                "p/Util-1.java": "package p; public class Util {\n"
                "public static void run() { throw new Error(); } }",
            },
            "RE",
            "p.Util.run(hw/p/Util-1.java:2)",
            marks=needs("javac"),
        ),
    ],
)
def test_an_error_names_the_file_that_it_is_in(workspace, files, verdict, place):
    result = judged(workspace, files)
    assert result["verdict"] == verdict
    assert place in (result["failure"]["stderr"] if verdict == "RE" else result["compiler_output"])


def source_in(folder, files):
    for name, text in files.items():
        write(folder / name, text)
    program = SolutionFolder(folder, Languages().by_suffix)
    return program.source(program.language())


ECHO = "print(input())"
C_ECHO = "int main(void) { return getchar(); }"


def java_main(name, body=READS_JAVA):
    return f"public class {name} {{ public static void main(String[] a) {{ {body}; }} }}"


@pytest.mark.parametrize(
    ("files", "entry", "others"),
    [
        ({"a.py": ECHO, "main.py": ECHO}, "main.py", []),
        ({"a.py": ECHO, "unused.py": "N = 3\ndef read(): return input()"}, "a.py", []),
        ({"a.py": "import b\nb.go()", "b.py": "import sys\nread = sys.stdin.read()"}, "a.py", []),
        ({"a.py": "def main(): input()\nmain()", "main.py": "def main(): 1\nmain()"}, "a.py", []),
        ({"a.c": C_ECHO, "gen.py": "print(1)"}, "a.c", []),
        (
            {"a.c": "main()\n{ f(); }", "b.c": '// main() {\nf() { puts("main() {"); }'},
            "a.c",
            ["b.c"],
        ),
        ({"a.c": C_ECHO, "try.c": "int main() { return 0; }"}, "a.c", []),
        ({"A.java": java_main("A"), "ATest.java": java_main("ATest", "A.main(a)")}, "A.java", []),
        (
            {
                "Main.java": java_main("Main", f"new Pair({READS_JAVA})") + " class Pair {}",
                "Old.java": java_main("Old") + " class Pair {}",
            },
            "Main.java",
            [],
        ),
    ],
)
def test_the_entry_point_is_found(tmp_path, files, entry, others):
    source = source_in(tmp_path, files)
    assert (source.label, list(source.others)) == (str(tmp_path / entry), others)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.py": ECHO, "final/b.py": ECHO}, "any of a.py, final/b.py; rename the right one"),
        ({"main.py": ECHO, "main.c": C_ECHO}, "any of main.c, main.py; remove all but"),
        (
            {"A.java": java_main("A"), "Demo.java": java_main("Demo", "A.main(a)")},
            "any of A.java, Demo.java; rename the right one to Main.java",
        ),
        ({"A.java": "class A {}", "B.java": "class B {}"}, "none of A.java, B.java has a `main`"),
        ({"report.pdf": "%PDF-"}, "no source"),
        ({f"{n}.h": "" for n in range(MOST_FILES + 1)}, "at most 1,000 files"),
        ({f"{n}.py": "#" * 3_000_000 for n in range(3)}, "8 MB in all"),
    ],
)
def test_a_doubt_is_reported(tmp_path, files, cause):
    with pytest.raises(UserError, match=cause):
        source_in(tmp_path, files)


@pytest.mark.parametrize(("link", "target"), [("lib.py", "secret/key.py"), ("lib", "secret")])
def test_no_link_is_followed(tmp_path, link, target):
    write(tmp_path / "secret/key.py", "KEY = 1")
    write(tmp_path / "hw/main.py", ECHO)
    (tmp_path / "hw" / link).symlink_to(tmp_path / target)
    with pytest.raises(UserError, match=f"hw/{link}: it is a symbolic link"):
        source_in(tmp_path / "hw", {})
