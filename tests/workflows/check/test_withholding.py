"""Nothing of a hidden case, and nothing that a program chooses on one, gets into any report."""

import json

import pytest

from tests.course import ECHOING, GOOD, HIDDEN, SECRETS, WRONG, Course, after_the_sample, by_name
from tests.support import ROOT, SOLUTIONS, needs

TALKATIVE = {
    "echo.py": ECHOING,
    "exception.py": after_the_sample("raise ValueError(n)"),
    "exit.py": after_the_sample("sys.exit(173)"),
    "hint.py": after_the_sample("open('%d.txt' % n)"),
    "signal.py": after_the_sample("os.abort()"),
    "wrong_answer/echo.py": ECHOING,
}


def leaks(written, secrets=SECRETS):
    return {(name, word) for name, text in written.items() for word in secrets if word in text}


def test_no_report_holds_what_a_program_wrote_or_how_it_ended(course):
    course.add(TALKATIVE)
    code, written = course.everything_written()
    assert code == 1
    assert written.keys() == {"log", "json", "junit", "html", "summary"}
    assert not leaks(written, [*SECRETS, "exit code", "SIGABRT", "ValueError"])
    for text in written.values():
        assert "judge stress solutions/echo.py" in text
    found = by_name(json.loads(written["json"]))
    assert [each["verdict"] for each in found.values()] == ["WA", "RE", "RE", "RE", "RE", "WA"]


def test_reveal_shows_it_all(course):
    course.add(TALKATIVE)
    _, written = course.everything_written("--reveal")
    for text in written.values():
        assert all(word in text for word in (*HIDDEN["hidden/2"], "exit code 173", "SIGABRT"))


def test_programs_that_differ_only_on_hidden_cases_get_the_same_report(course):
    course.add(
        {
            "a.py": after_the_sample("sys.exit(1)"),
            "b.py": after_the_sample(
                "x = b'x' * (60 << 20); time.sleep(0.2); print(n); os.abort()"
            ),
            "c.py": after_the_sample("print(2 * n, flush=True); input()"),
        }
    )
    reports = []
    for name, result in course.check()[1].items():
        del result["cases"][0]
        for case in result["cases"]:
            cpu_ms = case.pop("cpu_ms")
            assert cpu_ms > 0
            assert cpu_ms % (10 if cpu_ms <= 100 else 100) == 0
        reports.append(json.dumps(result).replace(name, "NAME"))
    assert len(reports) == 3
    assert len(set(reports)) == 1


def test_a_failing_sample_is_explained_even_if_a_hidden_failure_is_smaller(course):
    course.add_case("sample/1", "123456789012345678\n", "246913578024691356\n")
    course.add(
        {"a.py": "import sys\nn = input()\nprint('debug', 2 * int(n))\nsys.stderr.write(n)\n"}
    )
    _, written = course.everything_written()
    assert not leaks(written)
    (result,) = json.loads(written["json"])["submissions"]
    assert result["failure"]["case"] == "sample/1"
    assert result["failure"]["stderr"] == "123456789012345678"
    assert "Remove debug prints" in result["hints"][0]
    assert all("debug 246913578024691356" in text for text in written.values())


def test_a_diagnosis_owes_nothing_to_hidden_cases(shark):
    shark.write("solutions/a.py", (SOLUTIONS / "wrong_answer/straight_line.py").read_text())

    def explained(*flags):
        (result,) = json.loads(shark.judge("check", "--format=json", *flags).stdout)["submissions"]
        return result["failure"], result["diagnosis"], result["near_match"]

    on_samples = explained()
    for path in sorted((ROOT / "cases/hidden").glob("*.in"))[:24]:
        shark.add_case(
            f"hidden/{path.stem}", path.read_text(), path.with_suffix(".out").read_text()
        )
    assert explained() == on_samples
    assert explained("--reveal") != on_samples


def test_only_the_sample_folder_is_public(tmp_path):
    course = Course(tmp_path / "course")
    (course.root / "cases/hidden").rename(course.root / "cases/samples")
    (course.root / "cases/sample").rename(course.root / "cases/mine")
    course.add({"echo.py": "print(input())\n", "good.py": GOOD, "typo.py": "print(\n"})
    _, written = course.everything_written()
    assert not leaks(written)
    found = by_name(json.loads(written["json"]))
    assert [each["verdict"] for each in found.values()] == ["WA", "AC", "CE"]
    assert found["echo.py"]["failure"] is None
    assert "SyntaxError" in found["typo.py"]["compiler_output"]


def test_every_sample_is_over_before_any_hidden_case_starts(course):
    check = (
        "def check(given, output, answer):\n"
        "    with open(__file__ + '.log', 'a') as log:\n"
        "        log.write('s' if given == '21\\n' else 'h')\n"
    )
    course.write("roles.py", check)
    course.write("judge.yaml", "name: Double\nplugin: roles.py\nchecker_accepts_anything: true\n")
    course.add({"a.py": GOOD, "b.py": f"import time\ntime.sleep(0.3)\n{GOOD}", "c.py": GOOD})
    assert course.check("-j", 4)[0] == 0
    assert (course.root / "roles.py.log").read_text() == "sss" + "hhhhhh"


@pytest.mark.parametrize(
    ("role", "code"),
    [
        ("def check(given, output, answer):\n    return None if given == '21\\n' else given", 1),
        ("def check(given, output, answer):\n    assert given == '21\\n', given", 3),
        ("def size(text):\n    raise ValueError(text)", 1),
        ("def validate(text):\n    assert text == '21\\n', text\n    return text", 3),
        (
            "from judge.api import InvalidInput\n"
            "def validate(text):\n"
            "    if text != '21\\n':\n"
            "        raise InvalidInput(f'too large: {text}', 1)\n"
            "    return text",
            2,
        ),
        (
            "from judge.api import InvalidInput\n"
            "def validate_answer(text):\n"
            "    if text != '42\\n':\n"
            "        raise InvalidInput(f'too large: {text}')\n"
            "    return text",
            2,
        ),
    ],
    ids=["message", "checker crash", "size crash", "validator crash", "bad input", "bad answer"],
)
def test_the_problems_own_code_cannot_quote_a_hidden_case(course, role, code):
    course.write("roles.py", role)
    course.write("judge.yaml", "name: Double\nplugin: roles.py\n")
    course.add({"a.py": ECHOING})
    exit_code, written = course.everything_written()
    assert exit_code == code
    assert not leaks(written)
    assert code == 1 or "--reveal shows it" in written["log"]
    assert leaks(course.everything_written("--reveal")[1])


def test_an_invalid_sample_is_explained(shark):
    shark.add_case("sample/7", "2\n9 9\n0 0\n", "0\n")
    shark.write("solutions/a.py", WRONG)
    done = shark.judge("check")
    assert done.returncode == 2
    assert done.stderr == shark.judge("run", "solutions/a.py").stderr


@needs("gcc")
def test_neither_a_program_nor_its_compiler_can_read_the_cases(course):
    hidden = course.root / "cases/hidden/1.in"
    (course.root / "solutions").mkdir()
    (course.root / "solutions/linked.h").symlink_to(hidden)
    course.add(
        {
            "include.c": f'#include "{hidden}"\n',
            "linked.c": '#include "linked.h"\n',
            "reader.py": f"print(open({str(hidden)!r}).read())\n",
        }
    )
    _, written = course.everything_written()
    assert not leaks(written)
    found = by_name(json.loads(written["json"]))
    assert [each["verdict"] for each in found.values()] == ["CE", "CE", None, "RE"]


def test_a_checker_that_has_no_compiler_is_named_though_all_cases_are_hidden(workspace):
    language = "languages: {odd: {suffixes: .odd, run: 'no-such-tool {source}'}}"
    workspace.write("judge.yaml", f"name: X\nchecker: check.odd\n{language}")
    workspace.write("check.odd", "")
    (workspace.root / "cases/sample").rename(workspace.root / "cases/hidden")
    done = workspace.judge("check", workspace.write("a.py", "print(42)"), "--no-sandbox")
    assert (done.returncode, "`no-such-tool` was not found" in done.stderr) == (2, True)
