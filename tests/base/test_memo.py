"""What is kept from one command to the next never changes a result."""

import os

import pytest

from judge.base.memo import MOST_MEMOS, remembered
from tests.support import Workspace

pytestmark = pytest.mark.quick


def test_a_result_is_made_once_for_each_recipe(tmp_path):
    assert remembered("a", b"1", lambda: b"first", tmp_path) == b"first"
    assert remembered("b", b"1", lambda: b"other", tmp_path) == b"other"
    assert remembered("a", b"1", lambda: b"again", tmp_path) == b"first"
    assert remembered("a", b"2", lambda: b"second", tmp_path) == b"second"
    assert len(list((tmp_path / "memos").iterdir())) == 2


@pytest.mark.parametrize("damage", [lambda _: b"", lambda d: d[:-1], lambda d: d[:-1] + b"?"])
def test_a_damaged_result_is_made_again(tmp_path, damage):
    remembered("a", b"1", lambda: b"first", tmp_path)
    (saved,) = (tmp_path / "memos").iterdir()
    saved.write_bytes(damage(saved.read_bytes()))
    assert remembered("a", b"1", lambda: b"again", tmp_path) == b"again"


def test_the_oldest_results_make_room_for_new_ones(tmp_path):
    for number in range(MOST_MEMOS):
        remembered(str(number), b"1", lambda: b"old", tmp_path)
    for saved in (tmp_path / "memos").iterdir():
        os.utime(saved, (0, 0))
    remembered("a", b"1", lambda: b"first", tmp_path)
    assert len(list((tmp_path / "memos").iterdir())) < MOST_MEMOS
    assert remembered("a", b"1", lambda: b"again", tmp_path) == b"first"


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path):
    (tmp_path / "memos").write_text("a file in the way")
    assert remembered("a", b"1", lambda: b"first", tmp_path) == b"first"


def test_an_edited_config_counts_at_once_and_its_fault_keeps_its_line(tmp_path):
    workspace = Workspace(tmp_path, "name: First\n")
    assert "First" in workspace.judge("show").stdout
    workspace.write("judge.yaml", "name: Other\n")
    assert "Other" in workspace.judge("show").stdout
    workspace.write("judge.yaml", "name: Other\n\nlimits: 3\n")
    fresh, cached = (workspace.judge("show").stderr for _ in range(2))
    assert "judge.yaml:3:" in fresh
    assert cached == fresh
