import random

import pytest

from judge.compare.built_in import likely_objection, objection
from judge.compare.places import places, window
from judge.model import Comparison

PLAIN, NEAR = Comparison(), Comparison(float_tolerance=1e-3)


def chunked(text, size):
    data = text.encode()
    return lambda: (data[at : at + size] for at in range(0, len(data), size))


def marked(checker, comparison, answer, output, size=1 << 16):
    """For the answer and the output: the marked line's number, and its text from the mark on."""
    texts = chunked(answer, size), chunked(output, size)
    found = objection(checker, comparison, *texts) if checker else likely_objection(*texts)
    marks = []
    for text, place in zip(texts, places(found, *texts), strict=True):
        shown = window(text, place, 0, 0)
        marks.append((place.line, shown.lines[0][shown.column :] if shown.lines else None))
    return marks


@pytest.mark.parametrize("size", [1, 3, 1 << 16])
@pytest.mark.parametrize(
    ("checker", "comparison", "answer", "output", "marks"),
    [
        ("lines", PLAIN, "1\n2 3\n", "1  \n2 4\n", [(2, "3"), (2, "4")]),
        ("lines", PLAIN, "1\n2\n", "1\n", [(2, "2"), (2, None)]),
        ("lines", PLAIN, "1\n", "", [(1, "1"), (1, None)]),
        ("lines", PLAIN, "가나\n", "가다\n", [(1, "나"), (1, "다")]),
        ("exact", PLAIN, "1\n2\n", "1 \n3\n", [(1, ""), (1, " ")]),
        ("tokens", PLAIN, "1 2 3 4\n", "1\n2\n\n5\n4\n", [(1, "3 4"), (4, "5")]),
        ("tokens", PLAIN, "1\n2\n3\n", "1 2\n", [(3, "3"), (2, None)]),
        ("tokens", PLAIN, "1 2 3\n", "1\n2\n", [(1, "3"), (2, "")]),
        ("tokens", PLAIN, "1\n", "1\n\n7\n", [(2, None), (3, "7")]),
        ("tokens", PLAIN, "1\n", "\n", [(1, "1"), (1, "")]),
        ("lines", NEAR, "1.0\n2.0\n", "1.0001\n2.1\n", [(2, "2.0"), (2, "2.1")]),
        ("lines", NEAR, "1.0\n2.0\n", "1.0001\n", [(2, "2.0"), (2, None)]),
        ("lines", Comparison(ignore_case=True), "YES\nNO\n", "yes\nyes\n", [(2, "NO"), (2, "yes")]),
        (
            "tokens",
            Comparison(float_tolerance=1e-3, space_sensitive=True),
            "1.0\n2 3\n",
            "1.0001\n2  3\n",
            [(2, "3"), (2, " 3")],
        ),
        (
            None,
            PLAIN,
            "Yes 0.5\n1000000\n",
            "YES\n.50000001\n1000001",
            [(2, "1000000"), (3, "1000001")],
        ),
        (None, PLAIN, "1\nYes\n", "1\nYES\n", [(2, "Yes"), (2, "YES")]),
    ],
)
def test_the_mark_is_where_the_checker_objects(checker, comparison, answer, output, marks, size):
    assert marked(checker, comparison, answer, output, size) == marks


@pytest.mark.parametrize("checker", ["lines", "tokens", "exact", None])
@pytest.mark.parametrize("separator", [" ", "\n", ""])
def test_a_difference_far_into_a_text_is_in_view(checker, separator):
    words = [str(number) for number in range(100_000)]
    answer = separator.join(words)
    words[90_000] = "wrong"
    (_, wanted), (_, given) = marked(checker, PLAIN, answer, separator.join(words))
    assert wanted.startswith("90000") and given.startswith("wrong")
    assert max(len(wanted), len(given)) < 70


def test_a_window_holds_the_texts_own_lines_however_it_is_chunked():
    rng = random.Random(1)
    for _ in range(300):
        lengths = [rng.choice([0, 2, 61, 90, 700]) for _ in range(rng.randint(1, 9))]
        lines = ["".join(rng.choices("ab 가", k=length)) + "z" for length in lengths]
        wrong, row = list(lines), rng.randrange(len(lines))
        at = rng.randrange(len(lines[row]))
        wrong[row] = lines[row][:at] + "X" + lines[row][at + 1 :]
        size, before = rng.choice([1, 7, 500]), min(row, 2)
        answer, output = chunked("\n".join(lines), size), chunked("\n".join(wrong), size)
        place = places(objection("exact", PLAIN, answer, output), answer, output)[1]
        shown = window(output, place, before, 2)
        assert (shown.total, shown.lines[before][shown.column]) == (len(lines), "X")
        for part, whole in zip(shown.lines, wrong[row - before : row + 3], strict=True):
            assert len(part) <= 64 and part.strip("…") in whole
            assert part.startswith("…") or whole.startswith(part.strip("…"))
            assert part.endswith("…") or whole.endswith(part.strip("…"))
