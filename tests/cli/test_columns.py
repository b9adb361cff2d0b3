"""What a terminal of 80 columns gets."""

import re

import pytest

from judge.reports.wrapping import columns_of
from tests.cli.test_terminal import on_a_terminal

NAME = "아기 상어 풀이 모음 첫째 주/아주 긴 이름을 가진 틀린 풀이 하나.py"


def screen_lines(workspace, *arguments):
    screen = on_a_terminal(workspace, *arguments, columns=80)
    return [re.split(r"\r\x1b\[K", line)[-1] for line in screen.split("\r\n")]


@pytest.mark.parametrize(
    "arguments",
    [
        ("run", NAME),
        ("run", NAME, "--case", "a pattern that no case of this problem matches at all"),
        ("run", "--lang", "python", "없는 폴더 안에 있는 없는 파일 " * 4),
        ("check", NAME),
        ("library", "search", "some words"),
        ("gen", "--count", "not a number, but a long text with many words in it"),
    ],
)
def test_no_line_but_a_command_is_wider_than_the_terminal(shark, data_folder, arguments):
    shark.write(NAME, "print('The answer is', 777)")
    lines = screen_lines(shark, *arguments)
    assert any(lines)
    wide = [line for line in lines if columns_of(line) > 80]
    assert all(line.lstrip().startswith("judge stress '") for line in wide), wide
    assert all(f"'{NAME}'" in line for line in lines if "judge stress" in line)


def test_a_pipe_gets_one_line_for_each_paragraph(shark):
    shark.write(NAME, "print(777)")
    headline = shark.judge("run", NAME).stdout.splitlines()[1]
    assert columns_of(headline) > 80 and headline.endswith("passed")


def test_a_long_output_shows_the_numbered_lines_around_its_difference(workspace):
    numbers = "".join(f"{number}\n" for number in range(1, 5001))
    workspace.add_case("sample/1", numbers, numbers)
    workspace.write("a.py", "for n in range(1, 5001): print(n + (n == 4000))")
    for command in "run", "check":
        shown = workspace.judge(command, "a.py").stdout
        assert re.search(r"3999 \| 3999 +3999 \| 3999\n +> 4000 \| 4000 +> 4000 \| 4001\n", shown)
        assert "The input is cut here. All of it is in cases/sample/1.in" in shown


def test_the_token_that_the_checker_minds_is_pointed_at(workspace):
    workspace.write("judge.yaml", "name: Count\nchecker: tokens\n")
    workspace.add_case("sample/1", "1", " ".join(map(str, range(100_000))))
    workspace.write("a.py", "for n in range(100_000): print(n + (n == 90_000))")
    lines = screen_lines(workspace, "run", "a.py")
    assert max(map(columns_of, lines)) <= 80
    lines = [re.sub(r"\x1b\[\d+m", "", line) for line in lines]
    at = next(at for at, line in enumerate(lines) if line.startswith("    > 1 | … "))
    assert lines[at][lines[at + 1].index("^") :].startswith("90000 90001")
    assert "    > 90001 | 90001" in lines


def test_a_long_line_of_wide_letters_fits_and_is_pointed_at(workspace):
    workspace.add_case("sample/1", "1", "가" * 900)
    workspace.write("a.py", "print('가' * 700 + '나' + '가' * 199)")
    lines = [re.sub(r"\x1b\[\d+m", "", line) for line in screen_lines(workspace, "run", "a.py")]
    assert max(map(columns_of, lines)) <= 80
    at = next(at for at, line in enumerate(lines) if line.startswith("    > 1") and "나" in line)
    assert columns_of(lines[at].partition("나")[0]) == lines[at + 1].index("^")
