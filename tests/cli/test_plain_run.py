"""A plain `run` is read without click, and must mean what click would make of it."""

from dataclasses import replace
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.cli.plain_run import read_plain_run
from judge.cli.root import invoke

pytestmark = pytest.mark.quick

VALUES = ["a.py", "b c.cpp", "", ".", "1", "2", "0", "01", "999999", "x", " 1", "boj/1", "a.zip/b"]
FLAGS = ["-j", "-j2", "-j0", "-jx", "--jobs", "--jobs=2", "--cases", "--problem", "--", "-", "-h"]
WORDS = st.sampled_from([*VALUES, *VALUES, *FLAGS, "--fail-fast", "--watch"])


def read_by_click(words):
    with patch("judge.cli.run.run_and_print", return_value=0) as called:
        assert invoke(["run", *words]) == 0
    invocation, options, *rest = called.call_args.args
    assert rest == [True, None, False]
    return invocation, replace(options, patterns=tuple(options.patterns))


@settings(max_examples=400)
@given(st.lists(WORDS, max_size=6))
def test_a_line_that_it_reads_means_what_it_does_to_click(words):
    if plain := read_plain_run(words):
        assert plain == read_by_click(words)


@pytest.mark.parametrize(
    "line", ["a.py", "a.py b.c -j 2", "-j1 a.py", "--cases more a.py", "a.py --problem 7576"]
)
def test_it_reads_the_usual_lines(line):
    assert read_plain_run(line.split()) == read_by_click(line.split())


@pytest.mark.parametrize("line", ["", "a.py -j", "a.py -j 0", "a.py --help", "a.py --watch"])
def test_it_leaves_the_rest_to_click(line):
    assert read_plain_run(line.split()) is None
