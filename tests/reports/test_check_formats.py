"""A stranger's text stays text in every format, and GitHub's limits hold."""

import json
import re
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest
from click import unstyle
from hypothesis import given
from hypothesis import strategies as st
from junitparser import Error, Failure, JUnitXml

from judge.base.text import to_text
from judge.model import Verdict
from judge.reports import check_text
from judge.reports.github import annotations, step_summary
from judge.reports.html.pages import check_page
from judge.reports.junit import junit_xml
from judge.results import solutions
from judge.results.schema import report_json
from judge.results.solutions import CaseResult, Report, SolutionResult
from tests.course import GOOD, WRONG
from tests.support import judge, needs

TRICKS = [
    *("\n", "\r", "\n\n", " ", "\t", "\0", "\x1b[2J", "\x0c", "\ufffe", "\udcff", "\x85", "\u2028"),
    *("::", ":", "::error::", "::stop-commands::x", "#", "##[error]", "%0A", "%", ",line=9"),
    *("]]>", "<", "&", '"', "</pre>", "<img src=x>", "```", "|", "[a](b)", "@a", "가", "…"),
]
hostile = st.lists(st.sampled_from(TRICKS) | st.binary(max_size=4).map(to_text)).map("".join)


def failing(path, text):
    case = CaseResult("sample/1", Verdict.WA, 1, 1, 1, detail=text)
    failure = solutions.Failure("sample/1", Verdict.WA, text, "1", "2", text, text)
    said = {"compiler_output": text, "failure": failure, "hints": (text,), "notes": (text,)}
    return SolutionResult(path, "c", Verdict.WA, 1000, 1, cases=(case,), **said)


def hostile_report(name, text):
    refused = SolutionResult(name, error=text or "no")
    return Report("P", "none", (failing(name, text), refused), skipped_files=(name,))


def commands_in(log):
    """As the runner finds them."""
    lines = re.split("\r\n|\r|\n", log)
    return [line for line in lines if line.lstrip().startswith("::") or "##[" in line]


def parsed(command):
    listed, message = command.removeprefix("::error ").split("::", 1)
    properties = dict(pair.split("=", 1) for pair in listed.split(","))
    return {name: unquote(value) for name, value in properties.items()}, unquote(message)


def tags_in(page):
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.feed(page)
    return set(tags)


@given(hostile, hostile)
def test_junit_parses_whatever_was_printed(name, text):
    (suite,) = JUnitXml.fromstring(junit_xml(hostile_report(name, text)).encode())
    wrong, refused = suite
    assert (suite.tests, suite.failures, suite.errors) == (2, 1, 1)
    assert [type(case.result[0]) for case in (wrong, refused)] == [Failure, Error]
    assert wrong.name != refused.name


@given(hostile, hostile)
def test_no_text_becomes_a_workflow_command(name, text):
    report = hostile_report(name, text)
    lines = *map(check_text.result_line, report.submissions), *check_text.closing_lines(report, 80)
    for log in unstyle("\n".join(lines)), "".join(report_json(report)), junit_xml(report):
        assert commands_in(log) == []
        assert not re.search("[\0\x1b\ud800-\udfff]", log)
    log = "\n".join(annotations(report, "."))
    assert "##[" not in log
    assert [parsed(line)[0].keys() - {"file"} for line in commands_in(log)] == [{"title"}] * 2
    assert len(json.loads("".join(report_json(report)))["submissions"]) == 2


@given(hostile, hostile)
def test_no_text_becomes_markup(name, text):
    report, harmless = hostile_report(name, text), hostile_report("a", "a\nb")
    summary = step_summary(report, 1 << 20)
    assert tags_in(summary) == tags_in(step_summary(harmless, 1 << 20))
    assert tags_in("".join(check_page(report))) <= tags_in("".join(check_page(harmless)))
    # Markdown is read only after an empty line, which ends an HTML block.
    assert all(line.startswith("<") for line in summary.strip().split("\n"))


@pytest.mark.parametrize("filler", ["x", "%", "가", "<"])
def test_githubs_limits_hold(filler):
    text = (filler * 150 + "\n") * 60
    failures = [failing(f"solutions/{number}{filler * 60}.c", text) for number in range(250)]
    failures[0] = failing(filler * 4000, text)
    report = Report("P", "none", tuple(failures))
    commands = list(annotations(report, "."))
    assert len(commands) == 10
    assert max(len(command.encode()) for command in commands) <= 4096
    assert not re.search("%(?!25|0A|3A|2C)", "".join(commands))
    assert parsed(commands[-1])[0] == {"title": "241 more solutions fail the check"}
    summary = step_summary(report, 1 << 20)
    assert 1 << 19 < len(summary.encode()) <= 1 << 20
    assert summary.count("<tr><td>") == 250
    assert "The rest is left out" in summary


def test_the_summary_is_added_to_what_the_step_has_written(course):
    course.add({"a.py": GOOD})
    earlier = "x" * ((1 << 20) - 1200)
    summary = course.write("summary", earlier)
    course.judge("check", "--github", env={"GITHUB_STEP_SUMMARY": str(summary)})
    assert summary.read_text().startswith(f"{earlier}\n<h3>")
    assert summary.stat().st_size <= 1 << 20


def test_annotations_leave_a_document_alone_and_can_be_turned_off(course):
    course.add({"a.py": WRONG})
    env = {"GITHUB_ACTIONS": "true"}
    done = course.judge("check", "--format=json", env=env)
    assert json.loads(done.stdout)["ok"] is False
    assert len(commands_in(done.stderr)) == 1
    assert commands_in(course.judge("check", "--no-github", env=env).stdout) == []
    assert commands_in(course.judge("check").stdout) == []


def test_a_file_is_named_from_the_top_of_the_checkout(course):
    course.add({"가, b.py": WRONG})
    env = {"GITHUB_WORKSPACE": str(course.root.parent)}
    done = judge("check", "--github", cwd=course.root / "cases", env=env)
    (command,) = commands_in(done.stdout)
    assert parsed(command)[0]["file"] == "course/solutions/가, b.py"


def broken(tool, name, source):
    return pytest.param(name, source, marks=needs(tool), id=name)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        broken("gcc", "a.c", "#warning first\nint main() {\n  return missing;\n}\n"),
        broken("g++", "a b.cpp", "int f() {}\nint main() {\n  missing();\n}\n"),
        broken("g++", "header.cpp", '\n\n#include "absent.h"\n'),
        broken("javac", "Try.java", "public class Main {\n\n  int a = missing;\n}\n"),
        broken("python3", "a.py", "a = 1\n\nb = = 2\n"),
        broken("python3", "indented.py", "a = 1\n\n  b = 2\n"),
        broken("node", "a.js", "let a;\n\nlet = = 2;\n"),
        broken("go", "a.go", "package main\nfunc main() {\n\tmissing()\n}\n"),
        broken("rustc", "a.rs", "fn main() {\n\n    missing();\n}\n"),
    ],
)
def test_a_compile_error_is_annotated_on_its_line(course, name, source):
    course.add({name: source})
    (command,) = commands_in(course.judge("check", "--github").stdout)
    properties, message = parsed(command)
    assert properties == {"file": f"solutions/{name}", "line": "3", "title": f"CE: {name}"}
    assert message.startswith("compile error\n")


def test_no_saved_report_depends_on_the_terminals_width(course):
    course.add({"a.py": "print('debug', 2 * int(input()))"})
    course.judge("check", "--json=saved.json")
    written = []
    for columns in "40", "200":
        flags = "--format=junit", "--html=page", "--github"
        env = {"COLUMNS": columns, "GITHUB_STEP_SUMMARY": f"summary-{columns}"}
        done = course.judge("report", "saved.json", *flags, env=env)
        files = [(course.root / name).read_text() for name in ("page", f"summary-{columns}")]
        written.append([done.stdout, done.stderr, *files])
    assert "Remove debug prints and prompts, or send them" in written[0][0]
    assert written[0] == written[1]
    assert "prompts, or send them" not in course.judge("check", env={"COLUMNS": "40"}).stdout
