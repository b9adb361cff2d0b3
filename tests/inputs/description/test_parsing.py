import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.base.errors import FileError, InvalidInput
from judge.inputs.description.reading import read
from tests.inputs.description.forms import EDGES, FORMS, GRID, LIST, SMALL, text_of
from tests.inputs.description.layouts import description_of
from tests.inputs.description.test_pasting import ALIKE, NEWCOMERS

pytestmark = pytest.mark.quick


def mistake(layout, constraints):
    """Its line and its text. The layout starts on line 3, and the constraints on line 10."""
    with pytest.raises(FileError) as caught:
        description_of(layout, constraints)
    return int(re.match(r"judge\.yaml:(\d+): ", str(caught.value))[1]), caught.value.cause


@pytest.mark.parametrize(("layout", "line", "advice"), [
    ("N / N lines A", 4, "a colon is missing"),
    ("N / N linez: A", 4, "must be like `M lines:`"),
    ("N / N lines:", 4, "say what each line holds"),
    ("N / N times: / A", 4, "indent the lines"),
    ("N /   A", 4, "indent matches no line"),
    ("N / A[n]", 4, "did you mean 'N'?"),
    ("A[N] / N", 3, "it must come first"),
    ("N / A[N][N]", 4, "write a grid as `N lines: A[N]`"),
    ("N / A[N", 4, "an array such as `A[N]`"),
    ("N / A[N] / A", 5, "also on line 4"),
    ("N[2] / A[N]", 4, "this count has many values"),
    ("N / A[-1]", 4, "0 or more"),
    ("N,A", 3, "only blanks part"),
    ("N / A_1 / ⋮ / A_N", 5, "such as `N lines: A B`"),
    ("N / N lines: 1 A | 1 A", 4, "its own number or word"),
    ("N / push A | pop", 4, "need a count"),
    ("lines until end: A / N", 4, "nothing can follow"),
    ("N A in", 3, "another name"),
    ("N A B", 3, "B has no range; add a constraint such as `1 <= B <= 100`"),
    ("# nothing", 3, "must name 1 to 100 values"),
])  # fmt: skip
def test_a_mistake_in_the_layout_gets_its_line_and_advice(layout, line, advice):
    found, cause = mistake(layout, SMALL)
    assert (found, advice in cause) == (line, True), cause


@pytest.mark.parametrize(("constraint", "advice"), [
    ("a <= 5", "did you mean 'A'?"),
    ("A is incresing", "did you mean `A is increasing`?"),
    ("A is prime", "a `validator:` beside"),
    ("A is not sorted", "a `validator:` beside"),
    ("A is a string", "as in `A is a word of a-z`"),
    ("A is a real number", "as in `A has up to 6 decimals`"),
    ("A is a word of vowels", "list them"),
    ("A is a word of a-z and spaces", "can't be empty or hold a blank"),
    ("A is a word of z-a", "is no range"),
    ("N is sorted", "a single value"),
    ("A is symmetric", "is no grid"),
    ("A is a tree", "the two ends"),
    ("The given graph is a tree.", "as in `U V is a tree`"),
    ("A is a permutation of 2..N", "of 1 to its length"),
    ("no two values are the same", "as in `X Y is distinct`"),
    ("A <=", "a value is missing"),
    ("A <= (N", "brackets don't match"),
    ("A <= N 5", "put a comma or a sign"),
    ("A <= N!", "'!' has no meaning"),
    ("A <= 5 (at most five)", "put # before a remark"),
    ("distinct (A <= 5)", "is no constraint"),
    ("A <= 0.5", "`A has 1 decimals`"),
    ("A <= 1/0", "divides by zero"),
    ("1 <= 2", "compares two numbers"),
    ("1<=N<=100,100<=A<=900", "put a comma and a blank"),
    ("A = 9 or A <= N", "`or` can't join"),
    ("A != N != 2", "two meanings"),
    ("A in (0, 5)", "`A in 0 5` or `0 < A < 5`"),
    ("A in {1, 3, ..., 9}", "go up by 1"),
    ("A is -1 or N", "is neither"),
    ("A in range(9)", "is neither"),
    ("A[0] = 1", "the first is `A[1]`"),
    ("A[1] < A[N]", "a `validator:` beside"),
    ("A_i = 1 for i > 3", "holds at every place"),
    ("A_i = 1 (2 <= i <= N)", "holds for all of A"),
    ("A_i < A_j", "at the same place"),
    ("len(A) <= 5", "only a word"),
    ("count(A, x) = 1", "'x' is not"),
    ("A <= 5 \x1b[2J", "remove the character U+001B"),
])  # fmt: skip
def test_a_mistake_in_a_constraint_gets_its_line_and_advice(constraint, advice):
    line, cause = mistake(LIST, f"{SMALL} /  / # a remark / {constraint}")
    assert (line, advice in cause) == (14, True), cause


@pytest.mark.parametrize(("layout", "constraints", "advice"), [
    ("N", "1 <= N", "no upper bound"),
    ("N", "N <= 9", "no lower bound"),
    ("S", "S is a word of a-z", "such as `1 <= len(S) <= 100`"),
    ("S", "S is a word of 0-9 / S in 1 2", "another line says otherwise"),
    ("S", "S is a word of a-z / S has 2 decimals", "another line says otherwise"),
    (GRID, "1 <= N <= 9 / G is a word of 0 1", "its length as `len(G) = M`"),
    (EDGES, "1 <= N, M <= 9 / U V is a graph", "such as `1 <= U, V <= N`"),
    (EDGES, "1 <= N, M, U, V <= 9 / U V is a conected graph", "did you mean 'connected'?"),
    (EDGES, "1 <= N, M, U, V <= 9 / U, V are distinct", "write `U != V`"),
    ("N M / A[N] / B[M]", "1 <= N, M <= 9 / 1 <= A <= B <= 9", "may differ in length"),
])  # fmt: skip
def test_what_is_missing_or_unclear_is_asked_for(layout, constraints, advice):
    assert advice in mistake(layout, constraints)[1]


@pytest.mark.parametrize(("layout", "constraint", "limit"), [
    ("N", "N <= 10^10^10", "4,915 digits"),
    ("N", "N <= 9^9^9^9^9", "4,915 digits"),
    ("N", "N <= 1e999999999999", "4,915 digits"),
    ("N", "N <= " + "*".join(["10^4000"] * 30), "4,915 digits"),
    ("N A[10^10^10]", "", "4,915 digits"),
    ("N", f"N <= {'(' * 200}1{')' * 200}", "nest 40"),
    ("N", f"N <= {'-' * 400}1", "nest 40"),
    ("N", "N <= " + "1" * 10**6, "500 characters"),
    ("N", "N <= 9 / " * 10**5, "200 lines"),
    ("N", "N in 0 1..10^12", "100,000 values"),
    ("N", "N has 999999999 decimals", "30 places"),
    (" ".join(f"A{n}" for n in range(101)), "", "100 values"),
    ("N / " + " / ".join(f"{' ' * n}N times:" for n in range(9)), "", "5 deep"),
    ("N", f"{'N,' * 30}N <= {'N,' * 30}N", "400 pairs"),
    ("N", " / ".join(f"N <= {', '.join(f'{n}{k}' for k in range(10, 80))}" for n in range(1, 40)),
        "2,000 single comparisons"),
], ids=lambda value: value[:20])  # fmt: skip
def test_past_a_limit_a_description_is_refused(layout, constraint, limit):
    assert limit in mistake(layout, f"1 <= N <= 9 / {constraint}")[1]


def test_a_constraint_is_quoted_without_its_comment():
    description = description_of("S", "S is a word of # . / count(S, #) <= |S| <= 9  # one # each")
    assert description.constraints[0].text == "count(S, #) <= |S| <= 9"


def test_a_power_that_an_input_makes_too_large_is_not_worked_out():
    with pytest.raises(InvalidInput, match="too large a power"):
        read(description_of("N", "10^N^N >= N / 1 <= N <= 99"), "99\n")


REAL = [(form.layout, form.constraints, form.valid or form.invalid) for form in FORMS]
REAL += NEWCOMERS.values()
REAL += [
    (layout, f"{shared} / {each}", "1 / 1") for layout, shared, _, row in ALIKE for each in row
]
TOKEN = re.compile(r" / |\w+|.")
TOKENS = sorted({token for row in REAL for text in row[:2] for token in TOKEN.findall(text)})


def parse_and_read(layout, constraints, lines):
    """Either may refuse, but only in words that are safe to print."""
    try:
        description = description_of(layout, constraints)
    except FileError as error:
        assert re.match(r"judge\.yaml:\d+: ", str(error))
        assert not re.search("[\0-\x1f\U000f0000-\U000fffff]", str(error))
    else:
        with suppress(InvalidInput):
            read(description, text_of(lines))


@settings(max_examples=150)
@given(st.text() | st.just(LIST), st.text() | st.lists(st.sampled_from(TOKENS)).map(" ".join))
def test_random_text_never_crashes_the_parser(layout, constraints):
    parse_and_read(layout, constraints, "1 / 1")


def mutated(row, rng):
    texts = [TOKEN.findall(text) for text in row]
    for _ in range(rng.randint(1, 3)):
        tokens = rng.choice(texts)
        at = rng.randint(0, len(tokens))
        source = rng.choice([TOKENS, texts[0] + texts[1] + [" "]])
        tokens[at : at + rng.randint(0, 2)] = [rng.choice(source)] * rng.randint(0, 1)
    return map("".join, texts)


@settings(max_examples=40)
@given(st.randoms(use_true_random=True))
def test_a_changed_description_or_input_never_crashes_the_parser_or_the_reader(rng):
    for row in rng.sample(REAL, 30):
        parse_and_read(*mutated(row, rng))
