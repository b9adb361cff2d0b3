"""`judge report` on the results of different problems."""

import json
from dataclasses import replace

import pytest

from judge.results.schema import report_json
from judge.results.solutions import ListedProblem
from tests.course import ECHOING, GOOD, WRONG, Course
from tests.repositories import CONFIG, SECRET, Study, times
from tests.scoreboards import CLASS, csv_rows, judged, report_of
from tests.support import ROOT, judge, write

RELEASED = ROOT / "tests/compatibility/e63e8f3/results"


def merged(folder, *files):
    """What is printed, and the rows of the sheet."""
    done = judge("report", *files, "--csv=grades.csv", cwd=folder)
    assert done.stderr == ""
    return done.stdout, csv_rows((folder / "grades.csv").read_text())


def save(folder, **reports):
    for name, report in reports.items():
        write(folder / f"{name}.json", "".join(report_json(report)))
    return [f"{name}.json" for name in reports]


def test_one_workspaces_shards_and_anothers_check_make_one_table(tmp_path):
    first = Course(tmp_path / "1", "name: One\n")
    first.add({"kim.py": GOOD, "lee.py": WRONG})
    for index in 1, 2:
        first.judge("check", f"--shard={index}/2", f"--json=../saved/one-{index}.json")
    second = Course(tmp_path / "2", "name: Two\ngroups: {hidden: {points: 7.5}}\n")
    second.add({"kim.py": GOOD})
    second.judge("check", "--json=../saved/two.json")
    printed, rows = merged(tmp_path, "saved")
    assert rows == [
        ["file", "One", "Two", "solved", "total", "notes"],
        ["solutions/kim.py", "100", "7.5", "2", "107.5", ""],
        ["solutions/lee.py", "0", "", "0", "0", "missing: Two"],
    ]
    assert "solutions/kim.py  2       107.5  AC   AC 7.5\n" in printed
    (tmp_path / "saved/one-2.json").unlink()
    done = judge("report", "saved", cwd=tmp_path)
    assert done.returncode == 2
    assert "'One', of which a shard is missing: 2/2" in done.stderr


def test_a_releases_results_get_scores_and_join_new_ones(tmp_path):
    new = replace(judged(None, "paths", "TLE", small=30), path="solutions/accepted/main.py")
    head, *rows = merged(tmp_path, RELEASED / "check.json", *save(tmp_path, new=report_of(new)))[1]
    cells = {name: rest[:2] for name, *rest in rows}
    assert head[1:3] == ["Double", "paths"]
    assert cells["solutions/accepted/main.py"] == ["100", "30"]
    assert cells["solutions/sample_only.py"] == ["0", ""]
    assert cells["solutions/Main.java.txt"] == ["not judged", ""]


def test_a_releases_results_of_two_problems_merge_in_the_way_that_the_error_says(tmp_path):
    done = judge("report", RELEASED / "check.json", RELEASED / "shards", cwd=tmp_path)
    assert done.returncode == 2
    assert "judge report FILE... --json NEW" in done.stderr
    judge("report", RELEASED / "check.json", "--json=new.json", cwd=tmp_path)
    assert merged(tmp_path, "new.json", RELEASED / "shards")[1][0][1:3] == ["Double", "Square"]


def test_a_later_partial_check_fills_in_a_whole_one(tmp_path):
    later = replace(CLASS, submissions=(judged("alice", "sum", name="fixed.py"),), partial=True)
    rows = merged(tmp_path, *save(tmp_path, whole=CLASS, later=later))[1]
    assert [row[1] for row in rows] == ["sum", "100", "100", "judge error", ""]
    done = judge("report", "later.json", "later.json", "--format=json", cwd=tmp_path)
    assert json.loads(done.stdout)["partial"] is True


@pytest.mark.parametrize(
    ("problem", "complaint"),
    [
        (ListedProblem("sum", "A-B", 100), "the title of the problem 'sum': 'A+B' and 'A-B'"),
        (ListedProblem("sum", "A+B", 50), "the points of the problem 'sum': 100 and 50"),
    ],
)
def test_no_column_mixes_two_problems(tmp_path, problem, complaint):
    files = save(tmp_path, a=CLASS, b=report_of(problems=(problem,)))
    done = judge("report", *files, "--csv=grades.csv", cwd=tmp_path)
    assert done.returncode == 2
    assert f"a.json and b.json differ in {complaint}" in done.stderr
    assert not (tmp_path / "grades.csv").exists()


def test_a_problem_that_was_broken_in_one_check_still_merges(tmp_path):
    files = save(tmp_path, a=report_of(problems=(ListedProblem("sum"),)), b=CLASS)
    assert merged(tmp_path, *files)[1][1][:2] == ["김민준", "100"]


def test_a_repositorys_shards_give_the_same_table_as_its_check_and_no_hidden_byte(tmp_path):
    study = Study(tmp_path / "study", f"{CONFIG}members: [absent]\nunknown_problem: list\n")
    study.problem("problems/triple", 3, "name: Triple\ngroups: {hidden: {points: 40}}\n")
    study.add({"week1/김민준/double.py": GOOD, "week2/김민준/triple.py": times(3)})
    study.add({"week1/=lee/double.py": ECHOING, "week1/=lee/notes.py": GOOD})
    flags = [f"--{kind}=../out/{kind}" for kind in ("csv", "markdown")]
    code, written = study.everything_written(*flags)
    assert (code, len(written)) == (1, 7)
    assert [name for name, text in written.items() if str(SECRET) in text] == []
    assert [row[:5] for row in csv_rows(written["csv"])] == [
        ["member", "double", "triple", "solved", "total"],
        ["absent", "", "", "0", ""],
        ["'=lee", "0", "", "0", "0"],
        ["김민준", "100", "40", "2", "140"],
    ]
    for name in "log", "json", "junit", "html", "summary", "csv", "markdown":
        assert "notes.py" in written[name]
    for index in 1, 2, 3:
        study.judge("check", f"--shard={index}/3", f"--json=../shards/{index}.json")
    assert merged(tmp_path, "shards", "--markdown=table.md")[1] == csv_rows(written["csv"])
    assert (tmp_path / "table.md").read_text() == written["markdown"]
