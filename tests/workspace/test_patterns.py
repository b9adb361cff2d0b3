import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.workspace.patterns import MEMBER, PROBLEM, Pattern, patterns_in
from judge.workspace.submissions import SubmissionRules
from tests.support import write

pytestmark = pytest.mark.quick


def rules(*texts, members=()):
    patterns = [each for text in texts for each in patterns_in(text, (MEMBER, PROBLEM))]
    return SubmissionRules(patterns, members=members)


@pytest.mark.parametrize(
    ("pattern", "path", "member"),
    [
        ("week*/{member}/**", "week1/kim/a.py", "kim"),
        ("week*/{member}/**", "week1/kim.min/src/boj/Main.java", "kim.min"),
        ("week*/{member}", "week1/kim/a.py", "kim"),
        ("week*/{member}/", "week1/kim/a.py", "kim"),
        ("./week*\\{ Member }\\**", "week1/kim/a.py", "kim"),
        ("/{member}/**", "kim/2023_11/1102/BOJ_2485_가로수.java", "kim"),
        ("*/{member}", "sum/kim.py", "kim"),
        ("*/{member}", "sum/kim.py.txt", "kim"),
        ("*_{member}.*", "1026_kim.py.py", "kim"),
        ("*_{member}.*", "1026_kim..py", "kim"),
        ("*_{member}_[0-9].*", "1026_kim_2.py", "kim"),
        ("*/{member}.*", "sum/j.doe.py", "j.doe"),
        ("*/{member}.*", "sum/kim.py.txt", "kim"),
        ("*_{member}.*", "boj_7576. 토마토_minsu.py", "minsu"),
        ("BOJ/**/{member}_*", "BOJ/1000_5000/KM_2805.java", "KM"),
        ("**/{member}/*", "week1/kim/sum.py", "kim"),
        ("**/{member}_*", "week1/kim_sum/main.py", "kim"),
        ("*/{member}.py", "sum/j.kim.py", "j.kim"),
        ("week*/*/*_{member}.*", "week8/Group4/boj4179_kim8541.py", "kim8541"),
        ("**/*_{member}.*", "a/b/BOJ_2485_가로수_김민수.java", "김민수"),
        ("**/*_{member}", "BOJ_2485_kim.java", "kim"),
        ("**/*-{member}.{go,py}", "dijkstra/01753-최단경로/01753-최단경로-kim.go", "kim"),
        ("**/{member}_*", "week1/kim_boj_1000.py", "kim"),
        ("**/*({member}).*", "week1/1000 (kim).py", "kim"),
        ("{problem}/{member}/**", "sum/kim/main.c", "kim"),
        ("*주차/{member}/**", unicodedata.normalize("NFD", "1주차/김민수/a.py"), "김민수"),
        ("[BOJ] 풀이/{member}/**", "[BOJ] 풀이/kim/a.py", "kim"),
    ],
)
def test_the_member_in_a_path(pattern, path, member):
    assert rules(pattern).holds(path)
    assert rules(pattern).member_at(path) == member


@pytest.mark.parametrize(
    ("pattern", "path"),
    [
        ("week*/{member}/**", "week1/kim.py"),
        ("week*/{member}/**", "old/week1/kim/a.py"),
        ("{member}/**", "setup.py"),
        ("{member}/**", ".github/a.py"),
        ("*_{member}.py", "sum.py"),
        ("*.{c,py}", "a.java"),
    ],
)
def test_a_path_that_does_not_fit(pattern, path):
    assert not rules(pattern).holds(path)
    assert rules(pattern).member_at(path) is None


def test_the_roster_tells_where_a_name_ends_and_how_it_is_spelt():
    known = rules("*_{member}.*", members=["Kim_Min_Su", "su"])
    assert known.member_at("7576_kim_min_su.py") == "Kim_Min_Su"
    assert known.member_at("7576_su.py") == known.member_at("7576_su.v2.py") == "su"
    assert known.member_at("7576_lee.py") == "lee"
    assert rules("**/{member}/**", members=["kim"]).member_at("a/b/kim/c/d.py") == "kim"


def test_a_folder_that_is_one_submission_tells_the_member_of_all_its_files():
    folders = SubmissionRules([Pattern("**/{member}_*")], multi_file=True)
    assert folders.member_at("week1/kim_sum/my_tools.py") == "kim"


def test_the_first_pattern_that_fits_gives_the_member():
    both = rules("week*/{member}/**", "**/*_{member}.*")
    assert both.member_at("week1/kim/a_b.py") == "kim"
    assert both.member_at("extra/a_lee.py") == "lee"


def test_a_longer_name_of_the_roster_elsewhere_in_the_path_takes_no_file():
    both = rules("week*/**/{member}/**", "**/*_{member}.*", members=["kim", "minsu"])
    assert both.member_at("week1/kim/like_minsu.py") == "kim"
    assert both.member_at("week1/kim/minsu/a.py") == "kim"
    assert both.member_at("week1/all/a_minsu.py") == "minsu"


def test_the_problem_is_what_the_member_leaves():
    reading = rules("{problem}_{member}.*").read("range_sum_kim.py")
    assert (reading.problem_span.text, reading.member) == ("range_sum", "kim")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{name}/**", "{name} has no meaning"),
        ("{membr}/**", "did you mean '{member}'"),
        ("{member}/*_{member}.py", "twice"),
        ("*{member}.py", "where the name ends"),
        ("{problem}{member}.py", "where the name ends"),
        ("".join(f"{{a{n},b}}" for n in range(30)), "choices"),
        ("a" * 2000, "too long"),
    ],
)
def test_a_pattern_that_makes_no_sense(text, cause):
    with pytest.raises(ValueError, match=cause.replace("{", r"\{")):
        rules(text)


def test_a_name_on_which_backtracking_would_never_end():
    assert rules("**/*_*_*_*_*_{member}.py").member_at("_/" * 40 + "_" * 250 + ".c") is None
    assert rules("*_*_*_*_*_{member}.py").member_at("_" * 250 + "k.py") == "k"


@given(st.text("ab*?[]/{},._", max_size=12), st.text("ab[]/._", max_size=12))
def test_any_pattern_reads_any_path(text, path):
    try:
        found = rules(f"{text}/{MEMBER}")
    except ValueError:
        return
    member = found.member_at(path)
    assert member is None or (found.holds(path) and member in path)


def test_expanding_enters_no_link_and_no_dot_folder(tmp_path):
    for name in "a/x.py", "a/b/x.py", ".git/x.py", "a/x.c":
        write(tmp_path / name, "")
    (tmp_path / "a/loop").symlink_to(tmp_path)
    assert Pattern("**/*.py").expand(tmp_path) == [tmp_path / "a/b/x.py", tmp_path / "a/x.py"]
    assert Pattern("../a/*.c").expand(tmp_path / "a") == [tmp_path / "a/x.c"]
