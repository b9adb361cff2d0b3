"""An instrumented reference answers as the plain one does, and its mutants don't."""

from contextlib import closing, contextmanager

import pytest

from judge.grading.mutation.reference import ProbedReference
from judge.invocation import Invocation
from judge.session import open_problem
from tests.support import Workspace, needs

# Each prints the highest of N numbers, and how often it can be halved. The rest is there to be odd.
PYTHON = '''
"""A docstring."""
from __future__ import annotations
import sys, threading

class Box:
    items: list[int] = []
    def add(self, x): self.items.append(x); return self

def halvings(n: int = 0) -> int:
    count = 0
    while n > 1:  # a comment
        n //= 2
        count += 1
    return count

def main():
    _, *numbers = map(int, open(0).read().split())
    best = numbers[0]
    for x in numbers:
        Box().add(x)
        if x > best: best = x
        elif x is None or x not in numbers: pass
        else:
            # a comment first
            continue
    match best:
        case 1 | -1: sys.stderr.write("one")
    assert len(Box.items) == len(numbers)
    print(f"{best + 0}", "%d" % halvings(best or 0), [y for y in () if y < 1] or "end")
    sys.exit()

threading.Thread(target=main).start()
'''
CPP = """#include <cstdio>
#include <algorithm>
#include <array>
#define int long long
#define EACH(i, n) for (int i = 0; i < (n); i++)
constexpr int twice(int n) { return n * 2; }
const int MOST = 5 + 5;
std::array<int, twice(MOST) + 1> a;
struct Flags { unsigned on : 1; } flags;
template <class T> T halvings(T n) {
    T count = 0;
    while (n > 1) {
        n /= 2;
        count += 1;
    }
    return count;
}
signed main() {
    int n;
    int* none = 0;
    scanf("%lld", &n);
    EACH(i, n) scanf("%lld", &a[i]);
    std::sort(a.begin(), a.begin() + n, [](int x, int y) { return x % 2 < y % 2; });
    int best = a[0];
    for (int i = 0; i < n; i++)
        if (a[i] > best) best = a[i];
        else if (none != NULL || flags.on == 1) continue;
    switch (best) { case 1 + 1: break; }
    printf("%lld %lld end\\n", best, halvings(best));
}
"""
JAVA = """package week1;
import java.util.*;
public class Highest {
    static List<Integer> all = new ArrayList<>();
    static class Base { Base(int n) {} }
    static class Box extends Base { Box(int n) { super(n + 1); all.add(n); } }
    static int halvings(int n) {
        int count = 0;
        while (n > 1) {
            n /= 2;
            count += 1;
        }
        return count;
    }
    public static void main(String[] args) {
        new Thread(null, () -> {
            Scanner in = new Scanner(System.in);
            for (int n = in.nextInt(); n-- > 0; ) new Box(in.nextInt());
            int best = all.get(0);
            String end = "e", rest = "nd";
            outer:
            for (int x : all)
                if (x > best) best = x;
                else continue outer;
            String word = end + rest;
            System.out.println(best + " " + halvings(best) + " " + word);
            System.exit(0);
        }, "deep", 1 << 26).start();
    }
}
"""
PRICE = 400_000


@contextmanager
def probed(tmp_path, name, source):
    workspace = Workspace(tmp_path, f"name: P\nreference: {name}\n")
    workspace.write(name, source)
    with open_problem(Invocation(tmp_path)) as problem, closing(ProbedReference(problem)) as found:
        yield found


def kills(reference, text, change):
    (mutant,) = (number for number, each in reference.mutants.items() if each.change == change)
    return reference.kills(text, reference.profile(text, PRICE)[0], mutant, "")


@pytest.mark.parametrize(
    ("name", "source", "beats"),
    [
        pytest.param("a.py", PYTHON, "x > best", id="python"),
        pytest.param("a.cpp", CPP, "a[i] > best", id="cpp", marks=needs("g++")),
        pytest.param("Highest.java", JAVA, "x > best", id="java", marks=needs("javac")),
    ],
)
def test_probes_and_mutants(tmp_path, name, source, beats):
    text = b"3\n7 1000 -5\n"
    with probed(tmp_path, name, source) as reference:
        profile, price = reference.profile(text, PRICE)
        assert profile.output.split() == [b"1000", b"9", b"end"]
        # The turns of the loop, the highest value, and the lowest.
        assert {9, 1000, 5} <= set(profile.extremes)
        assert kills(reference, text, f"`{beats}` to `{'False' if 'py' in name else 'false'}`")[0]
        assert not kills(reference, text, f"`{beats}` to `{beats.replace('>', '>=')}`")[0]
        assert not kills(reference, b"1\n0\n", "`n > 1` to `n >= 1`")[0]
        assert kills(reference, text, "`n > 1` to `n >= 1`")[0]
        # One that never ends is stopped by its steps, and costs what any other does.
        halve = "`n //= 2` left out" if "py" in name else "`n /= 2;` left out"
        is_killed, paid = kills(reference, text, halve)
        assert is_killed and paid < 2 * price
        early = (n for n, each in reference.mutants.items() if "one turn" in each.change)
        assert sum(reference.kills(text, profile, mutant, "")[0] for mutant in early) >= 2
        # No mutant leaves anything behind.
        for mutant in reference.mutants:
            reference.kills(text, profile, mutant, "")
        assert reference.profile(text, PRICE)[0] == profile


@pytest.mark.parametrize(
    ("name", "source", "change"),
    [
        (
            "a.py",
            "a = input().split()\nprint(min(a, key=int))\n",
            "`min(a, key=int)` to `next(iter(a))`",
        ),
        pytest.param(
            "a.cpp",
            "#include <algorithm>\n#include <cstdio>\nint a[2];\nint main() {\n"
            'scanf("%d %d", a, a + 1);\nprintf("%d", *std::min_element(a, a + 2));\n}\n',
            "`std::min_element(a, a + 2)` to `a`",
            marks=needs("g++"),
        ),
    ],
)
def test_a_mutant_takes_the_first_for_the_least(tmp_path, name, source, change):
    with probed(tmp_path, name, source) as reference:
        assert kills(reference, b"2 1\n", change)[0]
        assert not kills(reference, b"1 2\n", change)[0]


def test_a_run_of_too_many_steps_has_no_profile(tmp_path):
    with probed(tmp_path, "a.py", "for _ in range(int(input())):\n    pass\n") as reference:
        assert reference.profile(b"1000\n", PRICE)[0].steps == 1000
        assert reference.profile(b"100000000\n", PRICE)[0] is None


def test_a_mutant_that_ends_its_host_is_killed_and_the_next_one_runs(tmp_path):
    source = "import os\nn = int(input())\nif n < 0:\n    os._exit(3)\nprint(n)\n"
    with probed(tmp_path, "a.py", source) as reference:
        assert kills(reference, b"1\n", "`n < 0` to `True`")[0]
        assert not kills(reference, b"1\n", "`n < 0` to `False`")[0]


def test_mutants_are_confined(tmp_path):
    mark = tmp_path / "mark"
    source = f"n = int(input())\nif n < 0:\n    open({str(mark)!r}, 'w')\nprint(n)\n"
    with probed(tmp_path, "a.py", source) as reference:
        assert kills(reference, b"1\n", "`n < 0` to `True`")[0]
    assert not mark.exists()
