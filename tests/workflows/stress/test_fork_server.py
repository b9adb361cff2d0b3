"""A child of a fork server must do what a fresh process does, or else stand aside."""

import sys
from contextlib import closing

import pytest

from judge.invocation import Invocation
from judge.model import Ending, Limits
from judge.sandbox.runner import Stop
from judge.session import open_problem
from judge.workflows.stress.forking import fork_server
from judge.workflows.stress.warm import WarmHosts, WarmRequest
from judge.workspace.solutions import Solution
from tests.support import Workspace, needs, write

pytestmark = [needs("gcc"), pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")]

LIMITS = Limits(cpu_seconds=60, memory_mb=256)
REST = "3 4\n상어\n"
#: Each habit is a whole program, which finds the rest of its input unread.
HABITS = {
    "readline": "input = sys.stdin.readline; print(input(), input(), repr(input()))",
    "open(0)": "print(open(0).read().split())",
    "/dev/stdin": "print(open('/dev/stdin').read()); open('/dev/stdout', 'a').write('1')",
    "os.read": "print(io.BytesIO(os.read(0, os.fstat(0).st_size)).readline())",
    "buffer": "sys.stdout.buffer.write(sys.stdin.buffer.read())",
    "seek": "sys.stdin.read(); sys.stdin.seek(0); print(sys.stdin.read()[-5:])",
    "past the end": "while True: print(input())",
    "os.write": "print(1); os.write(1, b'2')",
    "exit": "print(1); exit()",
    "quit": "print(1); quit(259)",
    "exit with text": "sys.exit('no')",
    "os._exit": "print(1, flush=True); print(2); os._exit(0)",
    "unclosed file": "out = open(1, 'w'); out.write('1')",
    "unclosed file in a cycle": "out = open(1, 'w'); out.write('1')\ndef f(): pass",
    "__del__": "class A:\n def __del__(self): print(1)\na = A()",
    "unfinished generator": "def g():\n try: yield\n finally: print(1)\na = g(); next(a)",
    "thread pool": (
        "from concurrent.futures import ThreadPoolExecutor as P\n"
        "p = P(); p.submit(lambda: time.sleep(0.05) or print(1))"
    ),
    "exit with 0.0": "sys.exit(0.0)",
    "output that can't be flushed": "print(1); os.close(1)",
    "atexit": "import atexit; atexit.register(print, 2); print(1)",
    "closed streams": "print(1); sys.stdin.close(); sys.stdout.close(); os.close(0)",
    "swapped streams": "print(1); sys.stdout = sys.stdin = io.StringIO(); print(2)",
    "changed modules": "heapq.n = getattr(heapq, 'n', 0) + 1; print(heapq.n); heapq.heappush = 0",
    "changed builtins": "import builtins; print(len('a')); builtins.len = lambda _: 7",
    "recursion limit": "print(sys.getrecursionlimit()); sys.setrecursionlimit(99)",
    "big stack": (
        "sys.setrecursionlimit(10**6); threading.stack_size(1 << 27)\n"
        "def down(n): return n and 1 + down(n - 1)\n"
        "threading.Thread(target=lambda: print(down(50_000))).start()"
    ),
    "who it is": (
        "print(__name__, __file__, sys.argv, sys.path, sorted(globals()), os.environ, hash('a'))"
    ).replace(" os.environ,", " sorted(os.environ),"),
    "its streams": "print(sys.stdin, sys.stdout, sys.stdin.errors, sys.stdout.line_buffering)",
    "unasked modules": "print({'ctypes', 'fcntl', 'select'} & set(sys.modules))",
    "its limits": "import resource; print([resource.getrlimit(n) for n in (1, 3, 4, 7)])",
    "open files": "print([n for n in range(64) if os.path.exists(f'/dev/fd/{n}')])",
    "signal": "print(1, flush=True); os.kill(os.getpid(), 15)",
    "exception": "print(1); [][0]",
}
UNSURE = {
    "too deep": "def down(): down()\ndown()",
    "much memory": "x = b'1' * (200 << 20)",
    "endless memory": "x = []\nwhile True: x.append(b'1' * (1 << 20)); time.sleep(0.001)",
    "flood": "print('1' * (5 << 20))",
    "many threads": "for _ in range(600): threading.Thread(target=time.sleep, args=[0.01]).start()",
    "a file": "print(os.listdir()); open('memo', 'w')",
}
OTHERS = {
    "hang": "while True: pass",
    "sleep": "time.sleep(1000)",
    "random": "print(random.random())",
    "fork": "os.fork()",
    "the problem's files": "open(sys.stdin.readline().strip())",
    "the server's pipes": "open(f'/proc/{os.getppid()}/fd/4', 'w')",
    "the server": "os.kill(os.getppid(), 0)",
}
PYTHON = f"""
import heapq, io, os, random, sys, threading, time
habit = b""
while (byte := os.read(0, 1)) != b"\\n":
    habit += byte
exec({HABITS | UNSURE | OTHERS!r}[habit.decode()])
"""
NATIVE = r"""
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>
int calls;
int main(int count, char **words) {
    struct rlimit stack;
    char path[32];
    switch (getchar()) {
        case 's': printf("%d %d %s", ++calls, count, words[count - 1]); break;
        case 'e': puts("1"); return 3;
        case 'a': abort();
        case 'r': raise(SIGFPE); puts("1"); break;
        case 'c': *(volatile int *)0 = 0; break;
        case 'm': printf("%ld", syscall(SYS_memfd_create, "", 0)); break;
        case 'p':
            snprintf(path, sizeof path, "/proc/%d/mem", getppid());
            printf("%d", open(path, O_RDONLY));
            break;
        case 'f': printf("%d", fork()); break;
        case 'o': for (int n = 0; n < 64; n++) printf("%d", !close(n + 2)); break;
        case 'l': getrlimit(RLIMIT_STACK, &stack); printf("%ld", (long)stack.rlim_cur); break;
        case 'h': for (;;);
    }
}
"""


@pytest.fixture(scope="module")
def problem(tmp_path_factory):
    with open_problem(Invocation(Workspace(tmp_path_factory.mktemp("fork")).root)) as opened:
        yield opened


class Both:
    """A program that can be run warm and fresh."""

    def __init__(self, problem, name, source):
        session = self.session = problem.session
        path = write(problem.workspace.root / name, source)
        program = session.builder.build(problem.source(Solution(path)))
        self.job = program.job(LIMITS)
        kind = fork_server(session.builder, problem.workspace.languages, program, self.job)
        self.hosts = WarmHosts(session.runner, kind)
        self.close = self.hosts.close

    def warm(self, habit, cpu=30, wall=120, rest=REST, **more):
        return self.hosts.run(WarmRequest(f"{habit}\n{rest}".encode(), cpu, wall, **more))

    def assert_alike(self, habit):
        fresh, printed = self.session.runner.run(self.job, [f"{habit}\n{REST}".encode()])
        wanted = fresh.ending, fresh.status, b"".join(printed())
        for _ in range(2):
            warm, output = self.warm(habit)
            assert (warm.ending, warm.status, output) == wanted


@pytest.fixture(scope="module")
def python(problem):
    with closing(Both(problem, "a.py", PYTHON)) as both:
        yield both


@pytest.fixture(scope="module")
def native(problem):
    with closing(Both(problem, "a.c", NATIVE)) as both:
        yield both


@pytest.mark.parametrize("habit", HABITS)
def test_python_ends_and_prints_as_in_a_fresh_process(python, habit):
    python.assert_alike(habit)


#: Programs whose process takes one input after another.
STAYING = {
    "globals": "try: seen += 1\nexcept NameError: seen = 0\nprint(seen, input())",
    "defaults": "def f(seen=[]): seen.append(input()); return seen\nprint(f())",
    "memo": "from functools import lru_cache\nf = lru_cache(lambda: input())\nprint(f(), f())",
    "input left unread": "from sys import stdin\nprint(stdin.readline())",
    "buffer": "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())",
    "open(0)": "data = open(0)\ndef f(): pass\nprint(data.read())",
    "closed input": "import sys\nwith open(0) as sys.stdin: print(input())",
    "os.read": "import io, os; print(io.BytesIO(os.read(0, os.fstat(0).st_size)).read())",
    "exit": "import sys; print(input(), sys.argv[1:]); exit()",
    "depth": "import sys; print(sys.getrecursionlimit()); sys.setrecursionlimit(10**6)",
    "seeded": "import random; print(random.random() == 0.13436424411240122); random.seed(1)",
    "late import": "def f():\n import heapq; print(heapq.nsmallest(1, input()))\nf()",
    "classes": "from dataclasses import *\n@dataclass\nclass A: n: str\nprint(A(input()))",
}
#: Programs that change what a later run in the same process would see.
LEAVING = {
    "module": "import heapq as h; print(hasattr(h, 'n')); g = h; g.n = 1",
    "class": "from collections import Counter as C; print(hasattr(C, 'n')); C.n = 1",
    "function": "from copy import copy; print(hasattr(copy, 'n')); copy.n = 1",
    "builtins": "import builtins; print(len('a')); builtins.len = id",
    "sys": "import sys; print(hasattr(sys, 'n')); s = sys; s.n = 1",
    "digits": "from sys import *; print(get_int_max_str_digits()); set_int_max_str_digits(0)",
    "precision": "import decimal; c = decimal.getcontext(); print(c.prec); c.prec = 3",
    "hidden import": "gc = __import__('gc'); print(gc.isenabled()); gc.disable()",
    "unclosed file": "out = open(1, 'w'); out.write(input())",
    "a crash at times": "print(1 / (len(input()) - 1))",
    "memory": "print(len(b'1' * (len(input()) << 24)))",
}
INPUTS = b"ab\nlong and left over\n", b"c\n", "상어\n".encode(), b"de\n"
PROCESS = "from os import getpid, write; write(2, b'%d' % getpid())"


@pytest.mark.parametrize("habit", STAYING | LEAVING)
def test_no_run_shows_in_the_next(problem, habit):
    source = f"{PROCESS}\n{(STAYING | LEAVING)[habit]}"
    with closing(Both(problem, "again.py", source)) as both:
        warm = [both.hosts.run(WarmRequest(text, 30, 120)) for text in INPUTS]
        fresh = [problem.session.runner.run(both.job, [text]) for text in INPUTS]
    assert [(used.status, output) for used, output in warm] == [
        (used.status, b"".join(output())) for used, output in fresh
    ]
    assert (len({used.stderr for used, _ in warm}) == 1) == (habit in STAYING)


def test_a_process_that_stays_is_timed_for_each_input_and_replaced_after_a_hang(problem):
    source = "import sys; print(sys.argv[1:], sum(range(int(input()))))"
    with closing(Both(problem, "sums.py", source)) as both:
        long, short = (both.warm(n, arguments=[str(n)]) for n in (2 * 10**7, 3))
        assert short[1] == b"['3'] 3\n"
        assert short[0].cpu_ms < long[0].cpu_ms - 50
        assert both.warm(10**15, cpu=0.05)[0].ending is Ending.CPU
        assert both.warm(10**15, wall=0.05)[0].ending is Ending.WALL
        assert both.warm(4)[1] == b"[] 6\n"


@pytest.mark.parametrize(
    "habit", ["state", "exit", "crash", "fork", "memory file", "open files", "limits"]
)
def test_a_compiled_program_ends_and_prints_as_in_a_fresh_process(native, habit):
    native.assert_alike(habit)


@pytest.mark.parametrize("habit", UNSURE)
def test_it_leaves_to_a_fresh_process_what_it_cannot_tell(python, habit):
    assert python.warm(habit) is None
    assert python.warm("exit")[1] == b"1\n"


@pytest.mark.parametrize("habit", ["abort", "raise"])
def test_a_compiled_program_that_signals_itself_is_left_to_a_fresh_process(problem, native, habit):
    ran = native.warm(habit)
    assert ran[0].status < 0 if problem.session.runner.why_unconfined else ran is None


def test_a_compiled_child_cannot_read_the_key_in_its_servers_memory(problem, native):
    if cause := problem.session.runner.why_unconfined:
        pytest.skip(cause)
    assert native.warm("parent's memory")[1] == b"-1"


def test_each_run_has_random_numbers_of_its_own(python):
    assert python.warm("random")[1] != python.warm("random")[1]


def test_a_run_has_its_own_arguments(native):
    assert native.warm("state", arguments=["1", "상어"])[1] == "1 3 상어".encode()


@pytest.mark.parametrize("language", ["python", "native"])
def test_a_hang_is_cut_short_or_stopped_and_harms_no_later_input(request, language):
    both, stop = request.getfixturevalue(language), Stop()
    assert both.warm("hang", cpu=0.05)[0].ending is Ending.CPU
    assert both.warm("hang", wall=0.05)[0].ending is Ending.WALL
    stop.now()
    assert both.warm("hang", stop=stop)[0].ending is Ending.STOPPED
    assert both.warm("exit", stop=None)[1] == b"1\n"


@pytest.mark.parametrize(
    "habit", ["fork", "the problem's files", "the server's pipes", "the server"]
)
def test_a_child_is_confined(problem, python, habit):
    if cause := problem.session.runner.why_unconfined:
        pytest.skip(cause)
    used, _ = python.warm(habit, rest=f"{problem.workspace.config.path}\n")
    assert used.status == 1
    assert used.stderr.splitlines()[-1].startswith(("Permission", "OSError", "FileNotFound"))


@pytest.mark.parametrize("encoding", ["cp949", "utf-8-sig", "utf-16"])
def test_a_source_runs_warm_however_it_was_saved(problem, encoding):
    source = "# 상어\r\nif __name__ == '__main__':\r\n    print('아기 상어')".encode(encoding)
    with closing(Both(problem, "saved.py", source)) as both:
        assert both.warm("")[1] == "아기 상어\n".encode()


def test_numpy_is_imported_ahead_and_reseeded(problem):
    source = "import sys; print('numpy' in sys.modules)\nimport numpy.random as r; print(r.rand())"
    with closing(Both(problem, "arrays.py", source)) as both:
        (used, one), (_, other) = both.warm(""), both.warm("")
    if "ModuleNotFoundError" in used.stderr:
        pytest.skip("needs numpy")
    assert one.startswith(b"True\n")
    assert one != other
    # The import counts towards each run's limits, as it does in a fresh process.
    assert used.cpu_ms > 20
    assert used.memory_kib > 20 << 10
