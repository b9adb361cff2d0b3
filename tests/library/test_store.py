"""Finding a problem in the stored libraries."""

import shutil

import pytest

from judge.base.errors import UserError
from judge.base.platform import data_folder
from judge.library.git import is_url, without_credentials
from judge.library.lookup import LibraryCatalogue
from judge.library.store import Libraries

pytestmark = pytest.mark.quick


@pytest.fixture
def libraries(library):
    for id in "boj/7576", "boj/576", "koi/2019/elem/1", "koi/2020/elem/1", "x/boj/576":
        library.problem(id, title="A title that ends in /7576")
    return library.add()


@pytest.mark.parametrize(
    "text",
    ["7576", "boj/7576", "archive:7576", "Archive:boj/7576", "BOJ/07576", " 7576 ", "boj/7576/"],
)
def test_ways_to_name_a_problem(libraries, text):
    assert libraries.get(text).id == "boj/7576"


def test_a_link_names_a_problem_and_a_whole_id_goes_first(libraries):
    assert libraries.get("https://judge.example/boj/7576").id == "boj/7576"
    assert libraries.get("boj/576").id == "boj/576"
    assert [entry.id for entry in libraries.matching("576")] == ["boj/576", "x/boj/576"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("76", "no problem '76' in the library archive; try `judge library search 76`"),
        ("elem/1", "name one of koi/2019/elem/1, koi/2020/elem/1"),
        ("other:7576", "no library is called 'other'; there is archive"),
        *((odd, "no problem") for odd in ("", "/", "../boj/7576", "\udcff", "7576\tA", "1\n/boj")),
    ],
)
def test_what_names_no_one_problem(libraries, text, message):
    with pytest.raises(UserError, match=message):
        libraries.get(text)


def test_an_id_in_two_libraries_is_never_guessed(libraries, library):
    both = library.add("second")
    with pytest.raises(UserError, match="name one of archive:boj/7576, second:boj/7576"):
        both.get("boj/7576")
    assert both.get("second:7576").library == "second"


def test_with_no_library_nothing_is_found_or_written(data_folder):
    assert (bool(Libraries()), Libraries().matching("1"), Libraries().sites()) == (False, [], set())
    with pytest.raises(UserError, match="judge library add SOURCE"):
        Libraries().get("1")
    assert not data_folder.exists()


def test_unpacked_files_that_are_lost_come_back(libraries, contents):
    entry = libraries.get("7576")
    whole = contents(entry.root)
    (entry.folder / "correct.py").write_text("")
    shutil.rmtree(entry.root / "third_party")
    assert contents(Libraries().get("7576").root) == whole


def test_the_usual_place(monkeypatch, tmp_path):
    monkeypatch.delenv("JUDGE_DATA_DIR")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert data_folder() == tmp_path / "judge"


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("https://me:p@ss/w@git.example/a.git", "https://***@git.example/a.git"),
        ("https://token@git.example/a?key=secret", "https://***@git.example/a?***"),
        ("me:secret@git.example:a.git", "***@git.example:a.git"),
        ("git@git.example:a.git", "git@git.example:a.git"),
        ("file:///home/me@work/a", "file:///home/me@work/a"),
    ],
)
def test_an_address_is_shown_without_its_credentials(source, shown):
    assert without_credentials(source) == shown


def test_only_an_address_to_fetch_from_is_a_url():
    good = ["https://git.example/a", "git@git.example:a/b.git", "ssh://git.example/a", "file:///a"]
    bad = ["ext::true", "fd::0", "--upload-pack=a:b", "ssh://-oX/a", "own://a", "../a", "a:-b"]
    assert list(filter(is_url, good + bad)) == good


def test_a_store_that_can_only_be_read_unpacks_into_the_cache(libraries, monkeypatch, tmp_path):
    """No permission stops root, so the system's answer is replaced."""
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr("os.access", lambda *_: False)
    reference = libraries.get("7576").folder / "correct.py"
    assert reference.is_file() and reference.is_relative_to(tmp_path / "cache")


def test_problems_are_found_by_a_whole_title_whatever_its_signs(library):
    titles = {1000: "A+B - 2", 1001: "A-B (2)", 1002: "A+B", 1003: "수 정렬하기 2"}
    for number, title in titles.items():
        library.problem(f"boj/{number}", title=title)
    library.add()
    titled = LibraryCatalogue().titled
    assert [each.id for each in titled("ab2")] == ["boj/1000", "boj/1001"]
    assert [each.id for each in titled("수정렬하기2")] == ["boj/1003"]
    assert not titled("수정렬하기")
