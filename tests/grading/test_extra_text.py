import pytest

from judge.base.text import content_from
from judge.grading.advice.extra_text import hold_their_answers


def fires(*pairs):
    return hold_their_answers((content_from(a), content_from(b)) for a, b in pairs)


@pytest.mark.parametrize(
    ("answer", "output"),
    [
        ("3", "Enter n: 3"),
        ("3", "Enter 2 numbers: 3"),
        ("3", "N을 입력하세요: 3"),
        ("3", "The answer is 3 seconds."),
        ("3", "답은 3입니다"),
        ("3", "x=1 y=2\nx=3 y=5\n3"),
        ("3", "0 0 3\n1 9 2\n3"),
        ("3", "[1, 3]\n3"),
        ("3", "3\ntook 12 ms"),
        ("3", "3\n0 0\n0 9"),
        ("1\n2", "Case #1: 1\nCase #2: 2"),
        ("1\n2", "i = 0\n1\ni = 1\n2"),
        ("1 2 3", "[1, 2, 3]"),
        ("YES", "Enter a word: YES"),
        ("YES", "got here\nYES"),
    ],
)
def test_debug_prints_and_prompts_are_seen(answer, output):
    assert fires((answer, output))


@pytest.mark.parametrize(
    ("answer", "output"),
    [
        *(("3", each) for each in ("13", "31", "-3", "3.5", "1.3", "3 5", "5 3", "1 3 5 7")),
        ("3", "1\n2\n3"),
        ("3", "3\n5"),
        ("3", "0 0 3\n1 9 2\n5"),
        ("3", "0 0 3\n1 9 3"),
        ("3", "dist=3\n5"),
        ("3", "dist: 3\nanswer: 5"),
        ("3", "Enter 3 numbers: 5"),
        ("3", "Answer: 13"),
        ("3", "x=1 y=3"),
        ("2 3 5", "1 2 3 4 5"),
        ("2\n3\n5", "1\n2\n3\n5"),
        ("possible", "not possible"),
        ("YES", "NO\nYES"),
    ],
)
def test_an_answer_that_is_there_by_chance_is_not(answer, output):
    assert not fires((answer, output))


def test_bare_numbers_are_debug_prints_if_every_case_ends_with_its_answer():
    pairs = [("3", "1\n2\n3"), ("14", "7\n14"), ("60", "5\n9\n60")]
    assert fires(*pairs)
    assert not fires(*pairs, ("8", "1\n9"))
    assert not fires(*[pairs[0]] * 3)
