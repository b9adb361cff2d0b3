import random

import pytest
from click import style, unstyle

from judge.reports.wrapping import Verbatim, columns_of, wrapped

pytestmark = pytest.mark.quick


def test_lines_fit_and_keep_their_words():
    rng = random.Random(0)
    words = ["a", "word", "아기상어", "(`x = y`)", "`", "well-known", style("red", fg="red"), "  "]
    for _ in range(200):
        line, width = " ".join(rng.choices(words, k=40)), rng.randint(50, 100)
        lines = wrapped(line, width)
        assert max(map(columns_of, lines)) <= width
        assert " ".join(lines).split() == line.split()


def test_korean_takes_two_columns_however_it_is_spelled():
    assert columns_of("상어 a") == columns_of("\u1109\u1161\u11bc\u110b\u1165 a") == 6


@pytest.mark.parametrize(
    "lead", ["Next: {}", style("Next:", bold=True) + " {}", "so `{}` makes some"]
)
def test_a_command_stays_on_one_line(lead):
    command = "judge stress 'week 1/some long folder/Main.java' --problem 7576 --no-sandbox"
    assert any(command in unstyle(line) for line in wrapped(lead.format(command), 40))


def test_a_pipe_and_a_programs_text_are_not_wrapped():
    line = "word " * 40
    assert wrapped(line, None) == wrapped(Verbatim(line), 40) == [line]


def test_wrapping_starts_no_line_with_a_command_to_a_runner():
    for width in range(20, 40):
        lines = wrapped("some text ::error::x " * 6, width)
        assert len(lines) > 1 and not any(line.lstrip().startswith("::") for line in lines)
