"""`judge check FOLDER`, for a download that the browser has unpacked."""

import pytest

from tests.course import GOOD, WRONG
from tests.support import write
from tests.workflows.check.test_zips import IMPORTING, TWICE, moodle, report_of, verdicts, zipped

MOODLE = {
    moodle("Ann Lee", 1, "a.py"): IMPORTING,
    moodle("Ann Lee", 1, "util.py"): TWICE,
    moodle("Jo Kim", 2, "hw.zip"): zipped({"a.py": WRONG}),
    moodle("Al Cho", 3, ".DS_Store"): "",
}
CANVAS = {
    "leeann_LATE_1_11_a.py": IMPORTING,
    "leeann_LATE_1_12_util-1.py": TWICE,
    "kimjo_2_13_a.py": WRONG,
    "choal_3_14_a.pdf": "",
}


@pytest.fixture
def check(course, tmp_path):
    def run(files, config=""):
        course.write("judge.yaml", f"name: Double\n{config}")
        for name, content in files.items():
            write(tmp_path / "hw" / name, content)
        (scratch := tmp_path / "scratch").mkdir(exist_ok=True)
        return report_of(course, scratch, str(tmp_path / "hw"))

    return run


@pytest.mark.parametrize("files", [MOODLE, CANVAS])
def test_the_folder_is_graded_as_its_zip_would_be(check, files):
    config = "multi_file: true\nmembers: [Ann Lee, Jo Kim, Al Cho]"
    report = check({**files, ".DS_Store": ""}, config)
    assert verdicts(report) == {"Ann Lee": ["AC"], "Jo Kim": ["WA"], "Al Cho": []}
    assert not report["partial"]


def test_no_student_gets_at_anothers_program(check, tmp_path):
    original = write(tmp_path / "hw" / moodle("Ann", 1, "a.py"), GOOD)
    (folder := tmp_path / "hw" / moodle("Jo", 2)).mkdir()
    (folder / "a.py").symlink_to(original)
    copying = {moodle("Al", 3, "a.py"): f"exec(open({str(original)!r}).read())"}
    found = verdicts(check(copying, f"languages: {{python: {{readable: ['{tmp_path}']}}}}"))
    assert (found["Ann"], found["Al"]) == (["AC"], ["RE"])
    assert "symbolic link" in found["Jo"][0]


@pytest.mark.parametrize(
    "names", [["boj_1000_1_a.py", "boj_1001_2_b.py"], ["a_1_2_x.py", "b_3_4_x.py", "c.py"]]
)
def test_other_names_with_numbers_are_no_download(check, names):
    assert verdicts(check(dict.fromkeys(names, GOOD))) == {None: ["AC"] * len(names)}
