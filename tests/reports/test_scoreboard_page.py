"""The table on the page of `check`, in a real browser."""

from dataclasses import replace

import pytest

from judge.reports.html.pages import check_page, results_page
from judge.results.solutions import ListedProblem
from tests.browser import PHONE, in_view, pasted, settle, texts
from tests.scoreboards import CLASS, judged, large, report_of, unjudged

MARKUP = "\"'></th></script><img src=x onerror=alert(1)><!--{{ 7*7 }}&amp;"


def cell(page, member, problem):
    return page.locator(f"[data-name='{member}, {problem}']")


def opened(page):
    return page.locator("dialog[open] article h2 > span:last-child").all_inner_texts()


def focused(page):
    return page.evaluate("document.activeElement.dataset.name")


def test_a_cell_opens_its_results_with_the_best_first_and_gives_them_back(visit):
    page = visit(check_page(CLASS))
    rows = page.locator(".board tbody tr").all_inner_texts()
    assert [" ".join(row.split()) for row in rows] == [
        "김민준 1 130 AC TLE 30",
        "alice 0 0 WA ?",
        "bob 1 100 JE AC 100",
        "absent 0 - -",
    ]
    cards = page.locator("main > article").all_inner_texts()
    cell(page, "김민준", "sum").click()
    assert opened(page) == ["김민준/sum/main.py", "김민준/sum/first.py"]
    assert 'expected "3", got "4"' in page.inner_text("dialog")
    page.click("dialog .copy")
    page.wait_for_selector("dialog .copied")
    assert pasted(page) == "1 2\n"
    page.click(".close")
    cell(page, "김민준", "paths").click()
    assert opened(page) == ["김민준/paths/main.py"]
    assert "hidden/large TLE 0 of 70" in " ".join(page.inner_text("dialog").split())
    page.mouse.click(2, 2)
    page.wait_for_selector("dialog article", state="detached")
    after = page.locator("main > article").all_inner_texts()
    assert [card.split("\n")[:3] for card in after] == [card.split("\n")[:3] for card in cards]


def test_the_keyboard_reaches_and_opens_a_cell(visit):
    page = visit(check_page(CLASS))
    page.focus(".theme")
    for key, name in [
        ("Tab", "김민준, sum"),
        ("ArrowDown", "alice, sum"),
        ("End", "alice, paths"),
        ("ArrowRight", "alice, paths"),
        ("ArrowDown", "bob, paths"),
        ("ArrowDown", "bob, paths"),
        ("ArrowLeft", "bob, sum"),
    ]:
        page.keyboard.press(key)
        assert focused(page) == name
    page.keyboard.press("Enter")
    assert opened(page) == ["bob/sum/main.kt"]
    page.keyboard.press("Escape")
    assert (opened(page), focused(page)) == ([], "bob, sum")
    page.keyboard.press("Tab")
    assert page.inner_text(":focus") == "alice/misc/scratch.py"


def test_on_a_phone_a_large_table_scrolls_under_its_headings(visit):
    page = visit(check_page(large(40, 20)), **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    cell(page, "학생39", "boj/1018").focus()
    page.keyboard.press("End")
    settle(page)
    wanted = ":focus, .board tbody tr:last-child th"
    assert in_view(page, wanted) == [True, True]
    cell(page, "학생39", "boj/1019").tap()
    assert opened(page) == ["학생39/boj/1019/main.py"]
    assert in_view(page, "dialog, .close") == [True, True]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_text_can_be_read(visit, scheme):
    page = visit(check_page(CLASS), color_scheme=scheme, **PHONE)
    shown = texts(page)
    cell(page, "김민준", "paths").tap()
    shown += texts(page)
    assert [each for each in shown if each["contrast"] < 4.5 or each["size"] < 11] == []


def test_without_scripts_a_cell_leads_to_its_result(visit):
    page = visit(check_page(CLASS), java_script_enabled=False)
    cell(page, "alice", "sum").click()
    assert "alice/sum/main.py" in page.inner_text(":target")


def test_names_and_titles_stay_text(visit):
    report = report_of(judged(MARKUP, MARKUP), problems=(ListedProblem(MARKUP, f"{MARKUP}!"),))
    page = visit(check_page(report))
    page.click(".board td a")
    assert page.inner_text("#opened") == f"{MARKUP}, {MARKUP}"
    assert page.locator("img").count() == 0


def test_a_file_with_no_problem_is_linked_and_does_not_look_passed(visit):
    page = visit(check_page(report_of(unjudged("alice", None, tolerated=True))))
    assert page.inner_text("h1") == "Check left 1 file unjudged"
    assert page.locator(".ok, .AC").count() == 0
    page.click(".left-out a")
    assert "not judged: the cause" in page.inner_text(":target")


def test_a_partial_check_says_so_and_calls_nobody_missing(visit):
    page = visit(check_page(replace(CLASS, submissions=(), partial=True)))
    assert "partial" in page.inner_text("header.masthead")
    assert page.inner_text(".legend").strip() == "· not checked"


def test_the_page_of_run_shows_the_points(visit):
    page = visit(results_page(report_of(judged(None, "paths", "TLE", small=30)), [None]))
    assert page.inner_text(".tally") == "30 of 100 points"
    assert "hidden/small AC 30 of 30" in " ".join(page.inner_text(".groups").split())
