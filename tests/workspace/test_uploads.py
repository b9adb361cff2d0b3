"""The names in a zip of submissions."""

import pytest

from judge.workspace.uploads.members import members_of
from judge.workspace.uploads.naming import Student, from_an_lms


def read(*entries):
    uploads = from_an_lms(entries, lambda name: name.endswith(".py"))
    return [(*each.owner.student[:2], each.owner.download, each.own) for each in uploads]


@pytest.mark.parametrize(
    ("entry", "name", "id", "own"),
    [
        ("Team A-Jo Park_7_assignsubmission_file_/a/b.py", "Team A-Jo Park", "7", "a/b.py"),
        ("2025001_Jo Park_7_assignsubmission_file/b.py", "2025001_Jo Park", "7", "b.py"),
        ("Participant_7_assignsubmission_file_b_2_c.py", "Participant", "7", "b_2_c.py"),
        ("park--jo_late_7_81_b.py", "park--jo", "7", "b.py"),
        ("1_7_81_2_b.py", "1", "7", "2_b.py"),
        ("김민수_LATE_7_81_b.py", "김민수", "7", "b.py"),
        ("anon_aB3xZ_81_b.py", "anon_aB3xZ", "anon_aB3xZ", "b.py"),
    ],
)
def test_an_lms_name_is_taken_apart(entry, name, id, own):
    assert read(entry) == read(f"download/{entry}") == [(name, id, "", own)]


def test_several_downloads_keep_their_folders_without_ids():
    files = [f"all/hw{n}-423{n}/Jo_{n}_assignsubmission_file/a.py" for n in (1, 2)]
    assert read(*files) == [("Jo", "1", "hw1", "a.py"), ("Jo", "2", "hw2", "a.py")]


@pytest.mark.parametrize(
    "entries",
    [["kim_2025001_1000_a.py", "lee_2025002_1000_a.py"], ["kim/hw_1_2_a.py", "lee/a.py"]],
)
def test_other_names_with_numbers_are_not_taken_for_canvas(entries):
    assert read(*entries) == []


def named(downloads, roster=()):
    downloads = [[Student(*each.split(":"), False) for each in own] for own in downloads]
    names, absent = members_of(downloads, roster)
    return list(names.values()), absent


def test_a_name_in_two_downloads_is_one_member_only_if_the_class_is_the_same():
    assert named([["A:1", "B:2"], ["A:3", "B:4"]])[0] == ["A", "B", "A", "B"]
    assert named([["A:1", "B:2"], ["A:3", "C:4"]])[0] == ["A (1)", "B", "A (3)", "C"]


@pytest.mark.parametrize(
    ("students", "roster", "names", "absent"),
    [
        (["Jo:1", "Jo:2"], ["Jo", "Al"], ["Jo (1)", "Jo (2)"], ["Al"]),
        (["Jo:1", "Jo:2"], ["Jo A (1)", "Jo B (2)"], ["Jo A (1)", "Jo B (2)"], []),
        (["Al:1"], ["Jo (1)", "Al"], ["Al"], ["Jo (1)"]),
        (["Li Wei:1"], ["Wei Li", "LI WEI"], ["LI WEI"], ["Wei Li"]),
        (["nunezjose:1"], ["José Núñez"], ["José Núñez"], []),
        (["Le:1"], ["Lê", "Lệ"], ["Le"], ["Lê", "Lệ"]),
        (["Lê:1", "Le:2"], ["Le", "Lê"], ["Lê", "Le"], []),
        (["Lê:1", "Lệ:2"], ["Lê"], ["Lê", "Lệ"], []),
        (["kimjo:1"], ["Jo Kim", "JO KIM"], ["kimjo"], ["Jo Kim", "JO KIM"]),
    ],
)
def test_the_roster_names_a_student_only_where_that_is_certain(students, roster, names, absent):
    assert named([students], roster) == (names, absent)
