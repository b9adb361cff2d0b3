"""Shards, and `judge report`."""

import hashlib
import json
import re
import shutil
from dataclasses import fields

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.base.errors import UserError
from judge.reports.check_text import closing_lines, result_line
from judge.reports.github import annotations, step_summary
from judge.reports.junit import junit_xml
from judge.results.schema import read_report, report_json
from judge.results.solutions import CaseResult, Diagnosis
from tests.course import ECHOING, GOOD, SECRETS, UNCOMPILABLE, WRONG, Course, by_name
from tests.support import ROOT, judge, write

MIXED = {f"user{n}/main.py": GOOD for n in (1, 2, 10)} | {
    "echo.py": ECHOING,
    "typo.py": UNCOMPILABLE,
    "wrong.py": WRONG,
    "wrong_answer/a.py": WRONG,
    "other.lisp": "",
    "\udcff.py": GOOD,
    "풀이.py": GOOD,
    "notes.md": "",
}


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    """A course with whole.json, and shards/1.json to shards/4.json."""
    course = Course(tmp_path_factory.mktemp("sharded") / "course")
    course.add(MIXED)
    course.judge("check", "--json", "whole.json")
    for index in range(1, 5):
        course.judge("check", "--shard", f"{index}/4", "--json", f"shards/{index}.json")
    return course


@pytest.fixture
def another(checked, course):
    """The same course in another folder."""
    shutil.copytree(checked.root, course.root, dirs_exist_ok=True)
    return course


def load(course, name):
    return json.loads((course.root / name).read_text())


def without_usage(text):
    return re.sub(r'"(cpu_ms|wall_ms|memory_kib)": \d+', "", text)


def test_merged_shards_equal_the_unsharded_check(checked):
    sizes = [len(load(checked, f"shards/{n}.json")["submissions"]) for n in range(1, 5)]
    assert sum(sizes) == 10
    assert max(sizes) < 10
    done = checked.judge("report", *(f"shards/{n}.json" for n in (3, 1, 4, 2)), "--format=json")
    assert done.returncode == 2
    assert without_usage(done.stdout) == without_usage((checked.root / "whole.json").read_text())
    assert checked.judge("report", "shards", "--format=json").stdout == done.stdout


def test_a_solution_keeps_its_shard_when_others_come_and_in_another_folder(checked, another):
    another.add({"0.py": GOOD, "user1/b.py": GOOD})
    before = by_name(load(checked, "shards/2.json")).keys()
    assert before
    assert another.check("--shard", "2/4")[1].keys() - {"0.py", "user1/b.py"} == before


def test_an_empty_shard_passes(course):
    course.add({"a.py": GOOD})
    runs = [course.judge("check", "--shard", f"{n}/2", "--json", f"s/{n}.json") for n in (1, 2)]
    assert [done.returncode for done in runs] == [0, 0]
    assert sum("This shard is empty" in done.stdout for done in runs) == 1
    assert course.judge("report", "s").returncode == 0


@pytest.mark.parametrize("shard", ["0/2", "3/2", "1", "1/0", "a/b", "1/99999999999"])
def test_a_bad_shard_is_a_usage_error(course, shard):
    done = course.judge("check", "--shard", shard)
    assert done.returncode == 2
    assert "such as 2/4" in done.stderr


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        (["shards/1.json", "shards/2.json", "shards/4.json"], "a shard is missing: 3/4"),
        (["shards/2.json"], "3 shards are missing: 1/4, 3/4, 4/4"),
        (["shards", "shards/1.json"], "are both shard 1/4"),
        (["shards", "whole.json"], "whole.json is not a shard"),
        (["cases"], "cases: this folder holds no .json files"),
        (["absent.json"], "absent.json: can't be read"),
    ],
)
def test_the_shards_must_be_complete(checked, files, complaint):
    done = checked.judge("report", *files)
    assert (done.returncode, done.stdout) == (2, "")
    assert complaint in done.stderr


@pytest.mark.parametrize(
    ("name", "text", "shard", "complaint"),
    [
        ("cases/hidden/1.out", "1\n", "3/4", "used different cases"),
        ("cases/hidden/2.in", "1\n", "3/4", "used different cases"),
        ("judge.yaml", "name: Double\ntime_limit: 3\n", "3/4", "different cases or limits"),
        ("judge.yaml", "name: Double\ngroups: {hidden: {points: 100}}", "3/4", "different cases"),
        ("judge.yaml", "name: Double\nfloat_tolerance: 0.1\n", "3/4", "different cases or limits"),
        ("judge.yaml", "name: Other\n", "3/4", "is for the problem 'Other'"),
        ("solutions/new.py", GOOD, "3/4", "split different solutions"),
        ("unrelated.txt", "", "3/5", "split in 4 and in 5"),
    ],
)
def test_the_shards_must_be_of_one_check(another, name, text, shard, complaint):
    another.write(name, text)
    another.judge("check", "--shard", shard, "--json", "shards/3.json")
    done = another.judge("report", "shards")
    assert done.returncode == 2
    assert complaint in done.stderr


def test_a_shard_may_have_the_cases_in_another_encoding(another):
    another.write("cases/sample/1.in", "21\r\n".encode("utf-16"))
    another.judge("check", "--shard", "3/4", "--json", "shards/3.json", "--no-sandbox")
    assert (
        json.loads(another.judge("report", "shards", "--format=json").stdout)["isolation"] == "none"
    )


def test_a_shard_holds_no_case_and_no_plain_hash_of_one(checked):
    text = (checked.root / "shards/1.json").read_text()
    assert re.fullmatch("[0-9a-f]{8}", json.loads(text)["shard"]["cases"])
    for secret in SECRETS:
        assert secret not in text
        assert hashlib.sha256(f"{secret}\n".encode()).hexdigest()[:8] not in text


def test_report_writes_what_check_wrote(course):
    course.add({name: MIXED[name] for name in ("echo.py", "typo.py", "wrong.py", "other.lisp")})
    code, written = course.everything_written()
    write(course.root / "saved.json", written["json"].replace("\n", "\r\n").encode("utf-16"))
    flags = "--github", "--json=json", "--junit=junit", "--html=html"
    done = course.judge("report", "saved.json", *flags, env={"GITHUB_STEP_SUMMARY": "summary"})
    assert done.returncode == code == 2
    assert done.stdout.splitlines()[1:] == written.pop("log").splitlines()[1:]
    assert {name: (course.root / name).read_text() for name in written} == written
    assert course.judge("report", "saved.json", "--format=junit").stdout == written["junit"]


def test_report_reads_the_json_of_run(course):
    for name, source in ("good", GOOD), ("echo", ECHOING):
        course.write(f"{name}.py", source)
        course.write(f"{name}.json", course.judge("run", f"{name}.py", "--format=json").stdout)
    assert course.judge("report", "good.json").returncode == 0
    done = course.judge("report", "good.json", "echo.json", "--format=json")
    assert done.returncode == 1
    originals = [load(course, name)["submissions"][0] for name in ("good.json", "echo.json")]
    for original, again in zip(originals, json.loads(done.stdout)["submissions"], strict=True):
        assert original.items() <= again.items()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "the file is empty"),
        ('{"schema": 1,\n "submissions": [', "x.json:2: not JSON, or cut short"),
        ("<testsuites/>", "not JSON"),
        ("[" * 100_000, "not results of solutions"),
        ('{"schema": 1, "found": true}', "not results of solutions"),
        ('{"schema": 2, "submissions": []}', "from a newer judge"),
        (
            '{"schema": 1, "submissions": []}',
            "damaged results: Object missing required field `problem`",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_or_foreign_file_gets_a_clear_error(tmp_path, text, complaint):
    write(tmp_path / "x.json", text)
    done = judge("report", "x.json", cwd=tmp_path)
    assert done.returncode == 2
    assert done.stderr.startswith("error: x.json")
    assert complaint in done.stderr


def test_a_verdict_must_follow_from_the_cases(checked, tmp_path):
    document = load(checked, "whole.json")
    by_name(document)["echo.py"].update(verdict="AC", status="accepted", ok=True)
    with pytest.raises(UserError, match=r"submissions\[\d\].verdict does not follow"):
        read_report(write(tmp_path / "x.json", json.dumps(document)))


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@given(data=st.data())
def test_any_damage_is_refused_or_rendered(checked, data):
    document = load(checked, "whole.json")
    holder, key = data.draw(st.sampled_from(list(places(document))))
    junk = None, True, -1, 10**400, 1.5, "", "AC", "\ud800\0", [], [[]], {}, {"a": 1}
    holder[key] = data.draw(st.sampled_from(junk))
    try:
        report = read_report(write(checked.root.parent / "x.json", json.dumps(document)))
    except UserError as error:
        assert "x.json: " in str(error)
        return
    texts = [*report_json(report), junit_xml(report), step_summary(report, 1 << 20)]
    texts += (
        *map(result_line, report.submissions),
        *closing_lines(report, 80),
        *annotations(report, "."),
    )
    assert b"\0" not in "".join(texts).encode()


def test_the_documented_keys_are_the_real_ones(checked):
    page = (ROOT / "docs/json.md").read_text()
    documented = {
        section.partition("\n")[0]: set(re.findall(r"^\| `(\w+)` \|", section, re.MULTILINE))
        for section in page.split("\n## ")[1:]
    }
    whole = load(checked, "whole.json")
    submissions = whole["submissions"]
    assert documented["The document"] == whole.keys()
    assert all(documented["A submission"] == each.keys() for each in submissions)
    assert documented["A case"] == {field.name for field in fields(CaseResult)}
    assert documented["A case"] >= {k for each in submissions for c in each["cases"] for k in c}
    assert documented["A failure"] == by_name(whole)["wrong.py"]["failure"].keys()
    assert documented["A diagnosis"] == {field.name for field in fields(Diagnosis)}
    assert documented["A shard"] == load(checked, "shards/1.json")["shard"].keys()
    example = write(checked.root.parent / "example.json", page.split("```")[1].removeprefix("json"))
    assert json.loads("".join(report_json(read_report(example)))) == json.loads(example.read_text())


CHECKED = {
    "judge.yaml": "name: X\nchecker: check.py\nplugin: roles.py\n",
    "check.py": "import rule\n",
    "rule.py": "raise SystemExit(1)\n",
    "roles.py": "import tidy\n",
    "tidy.py": "",
}


@pytest.mark.parametrize(
    ("name", "added", "code"),
    [
        ("check.py", "rule.x = 1\n", 2),
        ("rule.py", "x = 1\n", 2),
        ("roles.py", "validate = str.lower\n", 2),
        ("tidy.py", "x = 1\n", 2),
        ("judge.yaml", "checker_protocol: kattis\n", 2),
        ("judge.yaml", "languages: {python: {time_factor: 1}}\n", 2),
        ("judge.yaml", "# Only a comment.\n", 1),
    ],
)
def test_shards_must_be_judged_by_the_same_code(course, name, added, code):
    course.add({"a.py": GOOD})
    for file, text in CHECKED.items():
        course.write(file, text)
    course.judge("check", "--shard=1/2", "--json=shards/1.json")
    course.write(name, (CHECKED[name] + added).replace("\n", "\r\n"))
    course.judge("check", "--shard=2/2", "--json=shards/2.json")
    done = course.judge("report", "shards")
    assert (done.returncode, "another checker" in done.stderr) == (code, code == 2)


@pytest.mark.parametrize(
    ("plugin", "start", "statement", "edited"),
    [
        ("roles.py", "roles.py", "from . import rule", "rule.py"),
        ("roles.py", "roles.py", "from .rule import x", "rule.py"),
        ("rules", "rules/__init__.py", "from .inner.rule import x", "rules/inner/rule.py"),
    ],
)
def test_a_plug_ins_relative_imports_count_too(course, plugin, start, statement, edited):
    course.add({"a.py": GOOD})
    course.write("judge.yaml", f"name: X\nplugin: {plugin}\n")
    course.write(start, statement)
    for shard in 1, 2:
        course.write(edited, f"x = {shard}")
        assert course.judge("check", f"--shard={shard}/2", f"--json=s/{shard}.json").returncode == 0
    assert "another checker" in course.judge("report", "s").stderr


def edited(checked, tmp_path, change):
    document = load(checked, "whole.json")
    change(document, by_name(document)["echo.py"])
    return read_report(write(tmp_path / "x.json", json.dumps(document)))


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda document, _: document.update(schema="2"), "schema must be 1"),
        (lambda document, _: document.update(schema=0), "schema must be 1"),
        (lambda _, result: result["cases"][0].update(cpu_ms=-1), r"OutOfRange.*cpu_ms"),
        (lambda _, result: result["cases"][0].update(score=float("nan")), r"OutOfRange.*score"),
    ],
)
def test_a_value_that_makes_no_sense_is_refused(checked, tmp_path, change, complaint):
    with pytest.raises(UserError, match=complaint):
        edited(checked, tmp_path, change)


def test_empty_keys_unknown_keys_and_a_withheld_cases_detail_are_dropped(checked, tmp_path):
    def change(document, result):
        result.update(expected=[], compiler_output=None, later=-1)
        next(case for case in result["cases"] if case.get("withheld")).update(detail="secret")

    written = json.loads("".join(report_json(edited(checked, tmp_path, change))))
    assert written == load(checked, "whole.json")
