"""A warm JVM must do what a fresh one does, or else stand aside."""

from contextlib import closing

import pytest

from judge.invocation import Invocation
from judge.model import Ending, Limits
from judge.session import open_problem
from judge.workflows.stress.warm import WarmHosts, WarmRequest
from judge.workflows.stress.warm_jvm import warm_jvm
from judge.workspace.solutions import Solution
from tests.support import Workspace, needs, write

pytestmark = needs("javac")

LIMITS = Limits(cpu_seconds=60, memory_mb=256)
HABITS = r"""
package 연습;
import java.io.*;
import java.util.*;
import java.util.function.IntConsumer;

class Habits {
    static int calls;
    static class Broken { static int value = 1 / (calls - calls); }
    static int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        switch (in.readLine()) {
            case "static state": System.out.println(++calls); break;
            case "exit":
                try { System.out.print(1); System.exit(0); } finally { System.out.print(2); }
                break;
            case "exit with a code": IntConsumer exit = System::exit; exit.accept(259); break;
            case "caught exit":
                try { System.exit(0); } catch (Throwable caught) { System.out.print(3); }
                break;
            case "closed streams":
                System.out.print(4); System.out.close(); System.out.print(5); in.close();
                System.in.read();
                break;
            case "swapped streams":
                System.setIn(null); System.setOut(System.err); System.out.print(6); break;
            case "unflushed writer": new PrintWriter(System.out).print(7); break;
            case "unflushed byte": System.out.write('8'); break;
            case "to the end": System.out.print(in.lines().count() + " " + System.in.read()); break;
            case "exception": System.out.print(9); throw new IllegalStateException();
            case "failing initialiser": System.out.print(Broken.value); break;
            case "deep recursion": System.out.print(down(200_000)); break;
            case "not ASCII": System.out.print("상어"); break;
            case "forged reply": System.out.print("\0".repeat(21) + "42\n"); break;
            case "hang": while (true) {}
            case "out of memory": System.out.print(new long[1 << 28].length); break;
            case "stack overflow": down(-1); break;
            case "flood": for (int i = 0; i < 1 << 18; i++) System.out.print("12345678");
        }
    }
}
"""


@pytest.fixture(scope="module")
def problem(tmp_path_factory):
    with open_problem(Invocation(Workspace(tmp_path_factory.mktemp("warm")).root)) as opened:
        yield opened


def built(problem, source):
    path = write(problem.workspace.root / "A.java", source)
    program = problem.session.builder.build(problem.source(Solution(path)))
    session = problem.session
    kind = warm_jvm(session.builder, problem.workspace.languages, program, program.job(LIMITS))
    return program, WarmHosts(session.runner, kind)


@pytest.fixture(scope="module")
def habits(problem):
    program, jvms = built(problem, HABITS)
    with closing(jvms):
        assert jvms.usable, jvms.why_not
        yield program, jvms


@pytest.mark.parametrize(
    "habit",
    [
        *("static state", "exit", "exit with a code", "caught exit", "closed streams"),
        *("swapped streams", "unflushed writer", "unflushed byte", "to the end", "exception"),
        *("failing initialiser", "deep recursion", "not ASCII", "forged reply"),
    ],
)
def test_it_ends_and_prints_as_in_a_fresh_process(problem, habits, habit):
    program, jvms = habits
    given = f"{habit}\na\nb\n".encode()
    fresh, printed = problem.session.runner.run(program.job(LIMITS), [given])
    for _ in range(2):
        warm, output = jvms.run(WarmRequest(given, 30, 120))
        assert (warm.ending, warm.status, output) == (
            fresh.ending,
            fresh.status,
            b"".join(printed()),
        )


@pytest.mark.parametrize("habit", ["out of memory", "stack overflow", "flood"])
def test_it_leaves_to_a_fresh_process_what_it_cannot_tell(habits, habit):
    assert habits[1].run(WarmRequest(f"{habit}\n".encode(), 30, 120)) is None
    assert habits[1].run(WarmRequest(b"static state\n", 30, 120))[1] == b"1\n"


def test_a_hang_is_cut_short_and_harms_no_later_input(habits):
    assert habits[1].run(WarmRequest(b"hang\n", 0.1, 120))[0].ending is Ending.CPU
    assert habits[1].run(WarmRequest(b"static state\n", 30, 120))[1] == b"1\n"


def main_with(statement):
    method = f"public static void main(String[] args) throws Exception {{ {statement} }}"
    return f"import java.io.*; public class Main {{ {method} }}"


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("new Thread(() -> {}).start();", "java.lang.Thread"),
        ("new FileOutputStream(FileDescriptor.out).write(1);", "java.io.File"),
        ('new FileInputStream("/dev/stdin").read();', "java.io.FileInputStream"),
        ('System.setProperty("seen", "yes");', "setProperty"),
        ("Runtime.getRuntime().halt(0);", "java.lang.Runtime"),
        ("java.util.stream.IntStream.of(1).parallel().sum();", "parallel"),
    ],
)
def test_a_program_that_reaches_beyond_its_classes_is_not_run_warm(problem, statement, cause):
    _, jvms = built(problem, main_with(statement))
    assert not jvms.usable
    assert cause in jvms.why_not


def doubling(tmp_path):
    workspace = Workspace(tmp_path, "name: Double\nplugin: roles.py\n", {})
    workspace.write(
        "roles.py",
        "def solve(text): return f'{2 * int(text)}\\n'\n"
        "def small_inputs(rng): return [f'{n}\\n' for n in range(1, 7)]\n",
    )
    return workspace


READ = "int n = new java.util.Scanner(System.in).nextInt();"


def test_an_unsuited_program_is_stressed_in_fresh_processes(tmp_path, stress):
    source = main_with(READ + "new Thread(() -> System.out.println(n == 4 ? 0 : 2 * n)).start();")
    result = stress(doubling(tmp_path), "Main.java", source)
    assert (result["input"], result["warm_runs"]) == ("4\n", 0)
    assert "java.lang.Thread" in result["notes"][-1]


def test_a_failure_that_only_a_warm_jvm_shows_is_dropped_and_the_search_goes_on(tmp_path, stress):
    is_warm = 'System.getProperty("sun.java.command").contains("Warm")'
    source = main_with(READ + f"System.out.println({is_warm} && n == 3 || n == 5 ? 0 : 2 * n);")
    result = stress(doubling(tmp_path), "Main.java", source)
    assert (result["input"], result["confirmed"], result["warm_runs"]) == ("5\n", True, 0)


def test_a_right_program_runs_warm(tmp_path, stress):
    result = stress(doubling(tmp_path), "Main.java", main_with(READ + "System.out.print(2 * n);"))
    assert (result["found"], result["runs"], result["notes"]) == (False, 6, [])
    assert result["warm_runs"] > 0
