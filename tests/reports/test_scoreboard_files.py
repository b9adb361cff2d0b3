"""The table as CSV, and as Markdown in a README."""

import codecs
import re
import unicodedata
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from judge.base.errors import UserError
from judge.reports.escaping import escape_line
from judge.reports.scoreboard.markdown import END, START, MarkedFile, markdown_lines
from judge.reports.scoreboard.spreadsheet import scoreboard_csv
from judge.results.schema import report_json
from judge.results.scoreboard import scoreboard
from judge.results.solutions import ListedProblem
from tests.course import GOOD
from tests.scoreboards import CLASS, csv_rows, judged, large, report_of, unjudged
from tests.support import judge, write

PIECES = [*"=+-@＝;,\"' \t\r\n|`\\*_<[가a1", "SUM(A1)", "](b)", "<b>", "&amp;", "\udcff", END]
odd = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)
README = f"# 스터디  \n\n{START}\nold table\n{END}\n\nThe rules, with no last line end"


def sheet(report, **dialect):
    return csv_rows(scoreboard_csv(scoreboard(report)), **dialect)


def named(name, title):
    results = judged(name, title), unjudged(name, None, name=title)
    return report_of(*results, problems=(ListedProblem(title, name), ListedProblem(f"{name}2")))


def rendered_table(text):
    """Each row's texts. A cell may hold nothing but plain text and code."""
    rows = []
    tokens = MarkdownIt().enable("table").parse(text)
    for before, token in pairwise(tokens):
        if token.type == "tr_open":
            rows.append([])
        elif before.type in ("th_open", "td_open"):
            assert {child.type for child in token.children} <= {"text", "code_inline"}
            rows[-1].append("".join(child.content for child in token.children))
    return rows


def test_the_sheet_tells_a_zero_from_all_that_has_no_score(tmp_path):
    write(tmp_path / "saved.json", "".join(report_json(CLASS)))
    assert judge("report", "saved.json", "--csv", "grades.csv", cwd=tmp_path).returncode == 3
    data = (tmp_path / "grades.csv").read_bytes()
    assert data.startswith(codecs.BOM_UTF8)
    assert data.count(b"\r\n") == data.count(b"\n") == 5
    of_alice = "not judged: paths; no known problem: alice/misc/scratch.py"
    of_absent = "missing: sum, paths; perhaps theirs, with no member: stray.py"
    assert csv_rows(data.decode()) == [
        ["member", "sum", "paths", "solved", "total", "notes"],
        ["김민준", "100", "30", "1", "130", ""],
        ["alice", "0", "not judged", "0", "0", of_alice],
        ["bob", "judge error", "100", "1", "100", "judge error: sum"],
        ["absent", "", "", "0", "", of_absent],
    ]


def test_the_sheet_of_a_partial_check_calls_nobody_missing():
    rows = sheet(replace(CLASS, submissions=(judged("bob", "sum"),), partial=True))
    assert rows[3] == ["bob", "100", "not checked", "1", "100", "partial check"]
    assert len(rows) == 5


@given(odd, odd)
def test_no_name_becomes_a_formula_whatever_the_list_separator(name, title):
    assert [len(row) for row in sheet(named(name, title))] in ([6, 6], [5, 5])
    for delimiter in ",;":
        cells = [cell for row in sheet(named(name, title), delimiter=delimiter) for cell in row]
        assert [cell for cell in cells if re.match(r"\s*[-=+@＝]|[\t\r]", cell)] == []


def test_names_that_a_spreadsheet_would_alter_or_mix_up():
    spelled_out = unicodedata.normalize("NFD", "김민준")
    results = judged("007", "total"), judged("20240001", "1-2"), judged(spelled_out, "1000")
    head, *rows = sheet(report_of(*results))
    assert head[1:4] == ["problem 1-2", "1000", "problem total"]
    assert [row[0] for row in rows] == ["007", "20240001", "김민준"]
    assert [row[-1].startswith("the name is 007") for row in rows] == [True, False, False]


def test_with_no_members_each_file_has_a_row(course):
    course.add({"a.py": GOOD, "b.lisp": ""})
    course.judge("check", "--csv=grades.csv")
    rows = csv_rows((course.root / "grades.csv").read_text())
    assert [row[:2] for row in rows] == [
        ["file", "Double"],
        ["solutions/a.py", "100"],
        ["solutions/b.lisp", "not judged"],
    ]


@pytest.mark.parametrize("option", ["--csv", "--markdown", "--gradescope"])
def test_a_forgotten_name_costs_no_source(course, option):
    course.add({"a.py": GOOD})
    done = course.judge("check", option, "solutions/a.py")
    assert (done.returncode, done.stdout) == (2, "")
    assert (course.root / "solutions/a.py").read_text() == GOOD


def test_the_table_as_markdown():
    text = "\n".join(markdown_lines(scoreboard(CLASS)))
    assert rendered_table(text)[:3] == [
        ["Member", "Solved", "Score", "sum (A+B)", "paths (최단 경로)"],
        ["김민준", "1", "130", "✅ AC", "TLE 30"],
        ["alice", "0", "0", "WA", "?"],
    ]
    assert "1 file with no known problem:\n\n- `alice/misc/scratch.py`" in text


def test_with_many_problems_the_members_are_the_columns():
    head, *rows = rendered_table("\n".join(markdown_lines(scoreboard(large(2, 40)))))
    assert (head, len(rows)) == (["Problem", "student-0", "학생1"], 41)


@given(odd, odd)
def test_no_name_becomes_markdown(name, title):
    head, row = rendered_table("\n".join(markdown_lines(scoreboard(named(name, title)))))
    assert row[0].strip() == escape_line(name).strip()
    assert (len(row), row[2]) == (len(head), "✅ AC")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("", "cp949")],
)
def test_every_byte_around_the_markers_stays(tmp_path, mark, encoding, line_end):
    text = mark + README.replace("\n", line_end)
    path = write(tmp_path / "README.md", text.encode(encoding))
    MarkedFile(path).write(scoreboard(CLASS))
    before, after = (each.encode(encoding) for each in text.split(f"old table{line_end}"))
    data = path.read_bytes()
    assert (data[: len(before)], data[-len(after) :]) == (before, after)
    assert data.decode(encoding).count(line_end) == data.decode(encoding).count("\n")
    assert rendered_table(data.decode(encoding))[1] == ["김민준", "1", "130", "✅ AC", "TLE 30"]
    inode = path.stat().st_ino
    MarkedFile(path).write(scoreboard(CLASS))
    assert (path.read_bytes(), path.stat().st_ino) == (data, inode)


def test_a_readme_in_no_one_encoding_keeps_its_bytes(tmp_path):
    path = write(tmp_path / "README.md", README.encode() + b" caf\xe9 \xff")
    MarkedFile(path).write(scoreboard(CLASS))
    assert path.read_bytes().startswith("# 스터디  \n".encode())
    assert path.read_bytes().endswith(b" caf\xe9 \xff")
    assert rendered_table(path.read_text(errors="replace"))[1][0] == "김민준"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("# Study\n", "no place for the table"),
        (f"```\n{START}\n{END}\n```\n", "no place for the table"),
        (f"{START}\nThe rules\n", "not one pair"),
        (f"{END}\nThe rules\n{START}\n", "not one pair"),
        (f"{START}\n{END}\nThe rules\n\n{START}\n{END}\n", "not one pair"),
    ],
)
def test_a_readme_without_one_pair_of_markers_is_left_alone(tmp_path, text, complaint):
    path = write(tmp_path / "README.md", text)
    with pytest.raises(UserError, match=f"README.md: .*{complaint}.*{START}"):
        MarkedFile(path).write(scoreboard(CLASS))
    assert path.read_text() == text


@pytest.mark.parametrize("content", [None, b"", "\r\n".encode("utf-16")])
def test_a_new_or_blank_file_gets_markers_for_the_next_time(tmp_path, content):
    path = tmp_path / "table.md"
    if content is not None:
        write(path, content)
    MarkedFile(path).write(scoreboard(CLASS))
    MarkedFile(path).write(scoreboard(report_of(judged("carol", "sum"))))
    text = path.read_text("utf-16" if content else "utf-8")
    assert rendered_table(text) == [["Member", "Solved", "sum"], ["carol", "1", "✅ AC"]]


def test_check_fills_a_linked_readme_and_leaves_quoted_markers_alone(course):
    course.add({"a.py": GOOD})
    quoted = f"```\n{START}\nan example\n{END}\n```\n"
    target = course.write("docs/index.md", quoted + README)
    (course.root / "README.md").symlink_to(target)
    assert course.judge("check", "--markdown=README.md").returncode == 0
    assert (course.root / "README.md").is_symlink()
    assert target.read_text().startswith(quoted)
    assert rendered_table(target.read_text())[1] == ["solutions/a.py", "1", "✅ AC"]
