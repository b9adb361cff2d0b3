"""The table of members by problems: its cells, the terminal, GitHub's summary and JUnit."""

import re
import unicodedata
from dataclasses import replace
from itertools import permutations
from xml.etree import ElementTree

import pytest

from judge.model import Verdict
from judge.reports.check_text import closing_lines, result_line
from judge.reports.github import annotations, step_summary
from judge.reports.junit import junit_xml
from judge.reports.scoreboard.grid import PARTIAL, cell_words
from judge.reports.scoreboard.terminal import scoreboard_lines
from judge.reports.styles import unstyle
from judge.reports.wrapping import columns_of
from judge.results.scoreboard import scoreboard
from tests.scoreboards import CLASS, judged, large, report_of, unjudged

pytestmark = pytest.mark.quick


def drawn(report, width=80):
    return [*map(unstyle, scoreboard_lines(scoreboard(report), width))]


def cells_in(lines):
    """Each text of the table by its member and its heading, whichever way round it is drawn."""
    found = {}
    for part in "\n".join(lines).strip().split("\n\n"):
        head, *rows = (re.split("  +", line) for line in part.split("\n") if "  " in line)
        for name, *texts in rows:
            for heading, text in zip(head[1:], texts, strict=True):
                found[(name, heading) if head[0] == "Member" else (heading, name)] = text
    return found


def first_table(summary):
    rows = re.findall("<tr>(.*)</tr>", summary.partition("</table>")[0])
    cells = (re.findall("<t[dh]>(.*?)</t[dh]>", row.replace("<br>", " ")) for row in rows)
    return [[re.sub("<.*?>", "", cell) for cell in row] for row in cells]


@pytest.mark.parametrize(
    ("results", "words"),
    [
        ([judged("a", "p", "WA"), judged("a", "p"), unjudged("a", "p")], "AC"),
        ([judged("a", "p", "WA", 10), judged("a", "p", "TLE", 30)], "TLE 30"),
        ([judged("a", "p", "CE"), judged("a", "p", "WA")], "WA"),
        ([judged("a", "p", "RE", name="2.py"), judged("a", "p", "WA", name="10.py")], "RE"),
        ([judged("a", "p", "WA"), unjudged("a", "p")], "WA ?"),
        ([judged("a", "p", "WA"), unjudged("a", "p", Verdict.JE)], "JE"),
        ([judged("a", "p", "WA", 30), unjudged("a", "p", Verdict.JE)], "WA 30 ?"),
        ([replace(judged("a", "p", "WA"), expected=(Verdict.WA,))], "WA"),
    ],
)
def test_a_cell_has_the_best_result_in_any_order(results, words):
    for order in permutations(results):
        (row,) = scoreboard(report_of(*order)).rows
        assert [*map(cell_words, row.cells)] == [words]
        assert row.solved == (words == "AC")


def test_a_name_as_macos_spells_it_is_the_same_member():
    spelled_out = unicodedata.normalize("NFD", "김민준")
    report = report_of(judged(spelled_out, "p"), judged("김민준", "q"), members=("김민준",))
    assert [(row.name, row.solved) for row in scoreboard(report).rows] == [("김민준", 2)]


def test_the_table_in_a_terminal():
    assert drawn(CLASS) == [
        "",
        "Member  Solved  Score  sum  paths",
        "김민준  1       130    AC   TLE 30",
        "alice   0       0      WA   ?",
        "bob     1       100    JE   AC 100",
        "absent  0              -    -",
        "AC accepted, WA wrong answer, TLE time limit exceeded, JE judge error",
        "? not judged, - missing",
        "1 file with no known problem: alice/misc/scratch.py",
        "1 file with no member: stray.py",
    ]


@pytest.mark.parametrize(("members", "problems"), [(4, 60), (30, 24), (300, 5), (200, 14)])
@pytest.mark.parametrize("width", [80, 132])
def test_every_cell_of_a_large_table_is_drawn_within_the_width(members, problems, width):
    report = large(members, problems)
    lines = drawn(report, width)
    assert max(map(columns_of, lines)) <= width
    cells = cells_in(lines)
    assert len(cells) == members * (problems + 1)
    assert all(cells[each.member, each.problem] == each.verdict for each in report.submissions)


def test_a_table_that_would_fill_many_screens_gives_each_members_totals():
    lines = drawn(large(200, 48))
    assert "48 problems don't fit here" in lines[-1]
    cells = cells_in(lines)
    assert (len(cells), cells["학생199", "Solved"], cells["학생199", "Tried"]) == (400, "24", "24")


def test_long_names_are_shortened_but_never_made_alike():
    names = "가" * 60, f"{'a' * 20}1{'a' * 20}", f"{'a' * 20}2{'a' * 20}"
    lines = drawn(report_of(*(judged(name, "p") for name in names)))
    assert max(map(columns_of, lines)) <= 80
    assert {member for member, _ in cells_in(lines)} == {f"{'가' * 6}…{'가' * 6}", *names[1:]}


def test_a_partial_check_shows_only_what_it_judged_and_calls_nobody_missing():
    report = replace(CLASS, submissions=(judged("bob", "sum"),), partial=True)
    assert drawn(report)[1:] == [
        "Member  Solved  sum",
        "bob     1       AC",
        "AC accepted",
        PARTIAL,
    ]
    summary = step_summary(report, 1 << 20)
    assert first_table(summary) == [["Member", "Solved", "sum A+B"], ["bob", "1", "✅ AC"]]
    assert PARTIAL in summary


def test_only_the_tally_follows_the_table():
    lines = [*map(unstyle, closing_lines(replace(CLASS, skipped_files=("a.md",)), 80))]
    assert lines[:-2][-len(drawn(CLASS)) - 1 :] == ["Skipped, as not programs: a.md", *drawn(CLASS)]


def test_a_check_with_no_members_has_no_table():
    report = report_of(judged(None, "p"), judged(None, "q"))
    assert "Solved" not in "".join((*closing_lines(report, 80), step_summary(report, 1 << 20)))


def test_the_table_in_githubs_summary():
    summary = step_summary(CLASS, 1 << 20)
    assert first_table(summary) == [
        ["Member", "Solved", "Score", "sum A+B", "paths 최단 경로"],
        ["김민준", "1", "130", "✅ AC", "TLE 30"],
        ["alice", "0", "0", "WA", "?"],
        ["bob", "1", "100", "JE", "✅ AC 100"],
        ["absent", "0", "", "-", "-"],
    ]
    assert "1 file with no member: <code>stray.py</code>" in summary
    assert "30 of 100 points" in summary


@pytest.mark.parametrize(("room", "columns"), [(1 << 20, 32), (30_000, 2), (4000, 3)])
def test_a_summary_gives_up_the_cells_and_then_the_totals_but_not_the_failures(room, columns):
    summary = step_summary(large(100, 30), room)
    assert len(summary.encode()) <= room
    assert len(first_table(summary)[0]) == columns
    assert ("too large for GitHub" in summary) == (columns < 32)
    assert "<tr><td>❌" in summary


def test_a_tolerated_file_fails_nothing_and_looks_passed_nowhere():
    stray = unjudged("alice", None, tolerated=True)
    report = report_of(stray)
    assert (report.exit_code, stray.ok) == (0, False)
    assert unstyle(result_line(stray)).startswith("warn")
    assert "\x1b[32m" not in "".join(closing_lines(report, 80))
    assert [each.split()[0] for each in annotations(report, ".")] == ["::warning"]
    summary = step_summary(report, 1 << 20)
    assert "<h3>⚠️" in summary
    assert "✅" not in summary
    root = ElementTree.fromstring(junit_xml(report))
    assert [root.get(key) for key in ("tests", "skipped", "errors")] == ["1", "1", "0"]
    assert root.find(".//testcase/skipped").get("message") == "not judged: the cause"


def test_junit_has_a_class_for_each_problem_and_the_scores():
    case = ElementTree.fromstring(junit_xml(CLASS)).find(".//*[@name='김민준/paths/main.py']")
    assert case.get("classname") == "judge.paths"
    properties = {each.get("name"): each.get("value") for each in case.iter("property")}
    assert properties == {"member": "김민준", "problem": "paths", "score": "30", "max_score": "100"}
