"""A stored case that is known to fail comes first, and a long one can't use up the budget."""

import pytest

from judge.api import Rng
from judge.invocation import Invocation
from judge.session import open_problem
from judge.workflows.stress.reference import Reference
from judge.workflows.stress.supply import Supply
from judge.workspace.solutions import Solution
from tests.support import Workspace

THRICE = {
    "ref.py": "s = input(); print(s[: len(s) // 3])",
    "val.py": "s = input(); exit(0 if s and s == s[: len(s) // 3] * 3 else 1)",
    "gen.py": (
        "import random, sys; random.seed(sys.argv[1])\n"
        "print(''.join(random.choices('abc', k=random.randint(1, 33))) * 3)"
    ),
}


@pytest.fixture
def thrice(tmp_path):
    """Hardly any cut of a valid input is valid."""
    config = "name: Thrice\nreference: ref.py\ngenerator: gen.py\nvalidator: val.py\n"
    workspace = Workspace(tmp_path, config, {})
    for name, source in THRICE.items():
        workspace.write(name, source)
    return workspace


@pytest.mark.parametrize("length", [1000, 100_000])
def test_a_long_stored_failure_gives_way_to_a_short_generated_one(thrice, stress, length):
    word = ("abcbacc" * length)[:length]
    thrice.add_case("sample/1", f"{word * 3}\n", f"{word}\n")
    result = stress(thrice, "a.py", "print('?')")
    assert len(result["input"]) < 20
    assert result["settled"]


def test_the_case_that_run_failed_on_is_tried_first(thrice):
    def first_input(path):
        with open_problem(Invocation(thrice.root)) as problem:
            supply = Supply(problem, Reference(problem, 300), solution=Solution(path))
            return supply.valid(next(supply.everything(Rng("test"), largest_first=False)))

    for word in "a", "ab", "abc":
        thrice.add_case(f"sample/{word}", f"{word * 3}\n", f"{word}\n")
    wrong = thrice.write("a.py", "s = input(); print(s[: len(s) // 3][:2])")
    assert first_input(wrong) == "aaa\n"
    assert thrice.judge("run", wrong).returncode == 1
    assert first_input(wrong) == "abcabcabc\n"
    assert first_input(thrice.write("other.py", "")) == "aaa\n"
