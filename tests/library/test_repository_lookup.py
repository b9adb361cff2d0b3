"""The problem that a path names in a repository."""

import unicodedata

import pytest

from judge.library.repository_lookup import RepositoryLookup
from judge.workspace.repository import load_repository
from tests.support import write

pytestmark = pytest.mark.quick

FOLDERS = ["sum", "range-sum", "sum3", "a", "b", "1", "12", "1000", "boj-2557", "토마토", "hw1"]
UNKNOWN = None


def lookup_in(root, folders, problems="problems/*", submissions="week*/{member}/**", more=""):
    for folder in folders:
        write(root / "problems" / folder / "judge.yaml", f'name: "{folder}"\n')
    config = f'problems: [{problems}]\nsubmissions: "{submissions}"\n{more}'
    return RepositoryLookup(load_repository(write(root / "judge.yaml", config)))


@pytest.mark.parametrize(
    ("path", "problem"),
    [
        ("kim/sum.py", "sum"),
        ("kim/Sum.java", "sum"),
        ("kim/sum/main.cpp", "sum"),
        ("kim/sum/src/main/java/Main.java", "sum"),
        ("kim/sum/anything_else.py", "sum"),
        ("kim/sum_v2.py", "sum"),
        ("kim/sum (1).py", "sum"),
        ("kim/01_sum.py", "sum"),
        ("kim/sum_wrong.py", "sum"),
        ("kim/sum_kim.py", "sum"),
        ("kim/week1_sum.py", "sum"),
        ("kim/RangeSum.java", "range-sum"),
        ("kim/range_sum.py", "range-sum"),
        ("kim/rangesum.py", "range-sum"),
        ("kim/sum3.py", "sum3"),
        ("kim/A.cpp", "a"),
        ("kim/a_v2.cpp", "a"),
        ("kim/problem_b.py", "b"),
        ("kim/1.py", "1"),
        ("kim/p01.py", "1"),
        ("kim/12번.py", "12"),
        ("kim/HW01.java", "hw1"),
        ("kim/1000.py", "1000"),
        ("kim/BOJ_1000_두수의합.java", "1000"),
        ("kim/1000_두수의합계.java", "1000"),
        ("kim/boj1000_kim.py", "1000"),
        ("kim/2557.py", "boj-2557"),
        ("kim/백준/Bronze/2557. Hello World/Hello World.py", "boj-2557"),
        (unicodedata.normalize("NFD", "kim/토마토.py"), "토마토"),
        # A member's name tells of no problem.
        ("sum/a.py", "a"),
        ("1000/sum.py", "sum"),
        ("kim2557/1000.py", "1000"),
        ("sum/main.py", UNKNOWN),
        ("1000/main.py", UNKNOWN),
        # Each of these may be another problem.
        ("kim/main.py", UNKNOWN),
        ("kim/sum2.py", UNKNOWN),
        ("kim/summary.py", UNKNOWN),
        ("kim/sum_of_digits.py", UNKNOWN),
        ("kim/a+b.py", UNKNOWN),
        ("kim/a_plus_b.py", UNKNOWN),
        ("kim/1-2.py", UNKNOWN),
        ("kim/main_v1.py", UNKNOWN),
        ("kim/10000.py", UNKNOWN),
        ("kim/swea/2557.py", UNKNOWN),
        ("kim/1000_2557.py", UNKNOWN),
        ("kim/sum/1000.py", UNKNOWN),
        ("kim/sum/range-sum.py", UNKNOWN),
    ],
)
def test_a_workspace_by_its_name(tmp_path, path, problem):
    found = lookup_in(tmp_path, FOLDERS).named_by(tmp_path / "week1" / path)
    assert (found.workspace, bool(found.refusal)) == (problem, problem is UNKNOWN)


def test_a_workspace_whose_number_could_be_a_year(tmp_path):
    lookup = lookup_in(tmp_path, ["2020", "sum"])
    paths = "2020/Main.java", "2020.py", "2020/sum.py", "2020/other.py", "2020/03/1500.py"
    named = [lookup.named_by(tmp_path / "week1/kim" / path).workspace for path in paths]
    assert named == ["2020", "2020", "sum", UNKNOWN, UNKNOWN]


def test_the_folders_above_the_repository_tell_nothing(tmp_path):
    root = tmp_path / "sum" / "1000"
    assert lookup_in(root, FOLDERS).named_by(root / "week1/kim/main.py").refusal


def test_with_a_placeholder_only_that_part_counts(tmp_path):
    lookup = lookup_in(tmp_path, FOLDERS, submissions="{problem}/{member}/**")
    assert lookup.named_by(tmp_path / "sum/kim/a.py").workspace == "sum"
    assert lookup.named_by(tmp_path / "other/kim/a.py").refusal


def test_a_file_in_a_workspace_is_for_that(tmp_path):
    found = lookup_in(tmp_path, FOLDERS).named_by(tmp_path / "problems/sum/solutions/1000.py")
    assert found.workspace == "sum"


def test_folders_of_one_name_are_told_apart_by_those_above(tmp_path):
    lookup = lookup_in(tmp_path, ["week1/a", "week2/a", "week2/b"], "problems/*/*")
    named = [lookup.named_by(tmp_path / f"week{n}/kim/a.py").workspace for n in (1, 2, 3)]
    assert named == ["week1/a", "week2/a", UNKNOWN]


@pytest.mark.parametrize(
    ("path", "problem"),
    [
        ("week2/kim/b.py", "b"),
        ("week02/kim/b.py", "b"),
        ("week/kim/b.py", "b"),
        ("week1/kim/b.py", UNKNOWN),
        ("week3/kim/p1.py", UNKNOWN),
        ("week3/kim/sum.py", "sum"),
    ],
)
def test_a_letter_or_a_number_is_for_its_own_week(tmp_path, path, problem):
    lookup = lookup_in(tmp_path, ["week2/b", "week2/p1", "week2/sum"], "problems/*/*")
    assert lookup.named_by(tmp_path / path).workspace == problem


def test_a_folder_with_a_sites_name_is_no_member_unless_the_roster_says_so(tmp_path):
    lookup = lookup_in(tmp_path, ["boj-1000"], submissions="{member}/**", more="members: [euler]")
    paths = "SWEA/1000.py", "프로그래머스/1000.py", "SW/1000.py", "euler/1000.py"
    named = [lookup.named_by(tmp_path / path).workspace for path in paths]
    assert named == [UNKNOWN, UNKNOWN, "boj-1000", "boj-1000"]


@pytest.mark.parametrize(
    ("problems", "path", "problem"),
    [
        ("library", "boj_7576.py", "boj/7576"),
        ("library", "sum.py", "sum"),
        ("library", "boj_1000.py", "1000"),
        ("library", "토마토/boj_7576.py", "토마토"),
        ("library", "sum/boj_7576.py", UNKNOWN),
        ("library", "boj_9999.py", UNKNOWN),
        ("7576", "7576.py", "boj/7576"),
        ("7576", "7576_익은과일들.py", "boj/7576"),
        ("7576", "boj_2178.py", UNKNOWN),
        ("", "boj_7576.py", UNKNOWN),
    ],
)
def test_beside_a_library(tmp_path, library, problems, path, problem):
    for id, title in {"1000": "A+B", "7576": "토마토", "2178": "미로 탐색"}.items():
        library.problem(f"boj/{id}", title)
    library.add()
    root = tmp_path / "study"
    lookup = lookup_in(root, FOLDERS, f"problems/*, {problems}")
    found = lookup.named_by(root / "week1/kim2178" / path)
    assert (found.id, bool(found.refusal)) == (problem, problem is UNKNOWN)


@pytest.mark.parametrize("id", ["hw00", "lab10-1"])
def test_an_id_that_ends_in_a_number_is_named_whatever_other_digits_it_has(tmp_path, id):
    lookup = lookup_in(tmp_path, [id, "hw01", "lab10-2"])
    assert lookup.named_by(tmp_path / "week1" / "kim" / f"{id}.py").workspace == id
