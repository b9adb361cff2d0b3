"""Constraints as statements print them, and layouts as newcomers write them."""

import pytest

from judge.inputs.description.reading import validate
from tests.inputs.description.forms import text_of
from tests.inputs.description.layouts import description_of

pytestmark = pytest.mark.quick

#: A layout, the constraints that every line needs beside it, and its plain and pasted forms.
ALIKE = [
    ("N", "", "1 <= N <= 200000", [
        "1 ≤ N ≤ 200,000", "(1 ≤ N ≤ 200,000)", "N(1 ≤ N ≤ 200,000)", "N (1 ≤ N ≤ 200 000).",
        "1≤N≤2×10^5", "1 ≦ N ≦ 2 × 10⁵", "1⩽N⩽2⋅10^{5}", "1 <= N <= 2e5", "1 <= N <= 200_000",
        "1 <= N <= 2*10**5", "1 <= N <= 2 x 10^5", "200000 >= N >= 1", "N ≥ 1, N ≤ 200000",
        "1\xa0≤\xa0N\u2009≤\u2009200\u202f000", "\u200b1 ≤ N ≤ 200000\ufeff",
        "１ ≦ Ｎ ≦ ２００，０００",
        r"1 \leq N \leq 2\times 10^5", r"$1 \le N \le 2 \cdot 10^{5}$", r"\(1 \le N \le 200\,000\)",
        r"($$$1 \le N \le 2 \cdot 10^5$$$)", r"$1 \leqslant N \leqslant 200{,}000$",
        "1 &le; <var>N</var> &le; 2×10<sup>5</sup>", "• 1 ≤ N ≤ 200000", "- 1 <= N <= 200000",
        "1. 1 <= N <= 200000", "1 <= N <= 200000  # it's large", "1 ≤ N ≤ 20만", "N in 1..200000",
        "N in [1, 200,000]", "N = 1..200000", "N: 1 ~ 200000", r"N \in \{1, 2, \dots, 200000\}",
        "N is an integer between 1 and 2 * 10^5, inclusive.",
        "N은 200,000보다 작거나 같은 자연수이다.",
        "N은 1 이상 20만 이하의 정수이다", "N은 200,000을 넘지 않는 양의 정수이다.",
        "Constraints / 1 <= N <= 200000 / All input values are integers."
        " / N は整数 / 入力はすべて整数",
    ]),
    ("N M", "", "1 <= N <= 9 / 1 <= M <= 9", [
        "1 ≤ N,M ≤ 9", "(1 ≤ N ≤ 9, 1 ≤ M ≤ 9)", "N(1 ≤ N ≤ 9), M(1 ≤ M ≤ 9)", "1<=N<=9;1<=M<=9",
        "1 <= N <= 9 and 1 <= M <= 9", "N and M are integers between 1 and 9",
        "N, M은 9 이하의 자연수",
        "N(1 ≤ N ≤ 9)과 M(1 ≤ M ≤ 9)", "N과 M은 1보다 크거나 같고, 9보다 작거나 같다.",
    ]),
    ("N M", "1 <= N, M <= 9", "N*M <= N*(N-1)/2", [
        "NM ≤ N(N−1)/2", r"N \times M \leq \frac{N(N-1)}{2}", "N·M ≤ N × (N – 1) ÷ 2",
    ]),
    ("N / A[N]", "1 <= N <= 9", "-1000000000 <= A <= 1000000000", [
        "-10^9 ≤ A_i ≤ 10^9", "−10⁹ ≤ Aᵢ ≤ 10⁹", "-1,000,000,000 ≤ Ai ≤ 1,000,000,000",
        "-1e9 <= A[i] <= 1e9", r"-10^{9} \le A_{i} \le 10^{9}\ (1 \le i \le N)",
        " - 10^9 ≤ Ai ≤ 10^9", "-10^9 ≤ A_i ≤ 10^9 (i = 1, 2, …, N)", "A in [-10^9, 10^9]",
        r"A_1, A_2, \ldots, A_N (-10^9 \le A_i \le 10^9)", "-10^9 <= A_1, ..., A_N <= 10^9",
        "-10^9 <= A_i <= 10^9 for all i", "-10^9 <= A[i] <= 10^9 for 0 <= i < N",
    ]),
    ("N / A[N]", "1 <= N <= 9", "abs(A) <= 5", [
        "|A_i| ≤ 5", r"\lvert A_i \rvert \le 5", "A는 절댓값이 5보다 작거나 같은 정수이다.",
    ]),
    ("N / A[N]", "1 <= N, A <= 9", "A is increasing", [
        "A_1 < A_2 < ... < A_N", r"A_i \lt A_{i+1}", "A[i] > A[i-1]", "A is strictly increasing.",
        "A is sorted in increasing order",
    ]),
    ("N / A[N]", "1 <= N, A <= 9", "A is sorted", [
        r"1 \le A_1 \le A_2 \le \cdots \le A_N \le 9", "A is in ascending order",
        "A is non-decreasing",
    ]),
    ("N / A[N]", "1 <= N, A <= 9", "A is distinct", [
        r"A_i \neq A_j (i \neq j)", "All A_i are distinct.", "A_i ≠ A_j (1 ≤ i < j ≤ N)",
        "A has no duplicates", "A_1, A_2, ..., A_N are pairwise different",
    ]),
    ("N / A[N]", "1 <= N, A <= 9", "A is sorted / A is distinct", ["A is sorted and distinct"]),
    ("N / A[N]", "1 <= N, A <= 9", "sum(A) <= 20", [
        r"\sum_{i=1}^{N} A_i \le 20", "A_1 + A_2 + ... + A_N ≤ 20", "ΣAi ≤ 20",
        "The sum of A_i is at most 20.",
    ]),
    ("N / A[N]", "1 <= N <= 9", "A is a permutation", [
        r"(A_1,A_2,\ldots,A_N) is a permutation of (1,2,\ldots,N).", "A is a permutation of 1..N",
        "A is a permutation of length N", "A is a permutation of the integers from 1 to N",
    ]),
    ("N / A[N]", "1 <= N <= 9", "A in 0 1", [
        r"A_i \in \{0, 1\}", "A ∈ {0,1}", "A is 0 or 1", "A_i = 0 or 1", "A in 0/1", "A in 1 | 0",
        "A is either 0 or 1.", "A is one of 0, 1", "A in 0 1 # a switch",
    ]),
    ("t / t times: /   n", "1 <= t, n <= 9", "sum(n) <= 20", [
        "It is guaranteed that the sum of $$$n$$$ over all test cases does not exceed $$$20$$$.",
    ]),
    ("S", "", "S is a word of a-z / 1 <= len(S) <= 100", [
        "S is a string of length between 1 and 100 (inclusive) consisting of lowercase English"
        " letters.", "S is a string of Lowercase Letters with length at most 100",
        "S is a lowercase word / 1 ≤ |S| ≤ 100", "S consists of 'a'-'z', S.length <= 100",
        "S in a-z / The length of S is between 1 and 100.", "S is a word of [a-z] / len(S) <= 100",
        "S is a word of 알파벳 소문자 / S의 길이는 100을 넘지 않는다.",
        "S is a word of a - z / |S| <= 100",
    ]),
    ("N / N lines: S", "1 <= N <= 9", "S is a word of '#' '.' / len(S) = N", [
        "S_i is a string of length N consisting of # and .", "S is a word of #. / |S_i| = N",
        "S is a word of # .  # the maze / len(S) = N", "S in {#, .} / len(S) = N",
    ]),
    ("S", "", "S is a word of A-Z / 1 <= len(S) <= 30", ["S is uppercase, len(S) in 1..30"]),
    ("C", "", "C in a-z", ["C is a lowercase letter", "C in a..z", "C in 'a' to 'z'"]),
    ("X", "", "0 <= X < 2^31", ["X is a non-negative integer less than 2^31", "X in [0, 2^31)"]),
    ("S", "len(S) <= 9", "S is a word of '[' '(' ')' ']'", ["S is a word of [()]"]),
    ("S", "len(S) <= 9", "S is a word of 0 1", [
        "S is a binary string", "S consists only of 0s and 1s",
        "S contains only the characters 0, 1",
    ]),
    ("X", "0 <= X <= 1", "X has up to 2 decimals", [
        "X is a real number with at most 2 decimal places",
    ]),
    ("N / N lines: A[N]", "1 <= N, A <= 9", "A is symmetric / A has 0 on its diagonal", [
        "A_{i,j} = A_{j,i} / A_{i,i} = 0", "A[i][j] = A[j][i], A[i][i] = 0",
    ]),
    ("N / N lines: X Y", "1 <= N, X, Y <= 9", "X Y is distinct", [
        r"(X_i, Y_i) \neq (X_j, Y_j) (i \neq j)", "(X, Y) are distinct",
    ]),
    ("N M / M lines: U V", "1 <= N, M <= 9 / 1 <= U, V <= N", "U V is a simple connected graph", [
        "U V is simple and connected", "U, V form a connected, simple, undirected graph",
    ]),
]  # fmt: skip


def meaning(layout, constraints):
    description = description_of(layout, constraints)
    return description.layout, {(each.rule, each.block) for each in description.constraints}


@pytest.mark.parametrize(
    ("layout", "shared", "plain", "pasted"),
    [pytest.param(*row[:3], each, id=each) for row in ALIKE for each in row[3]],
)
def test_a_pasted_constraint_means_what_its_plain_form_does(layout, shared, plain, pasted):
    assert meaning(layout, f"{shared} / {pasted}") == meaning(layout, f"{shared} / {plain}")


@pytest.mark.parametrize(
    ("plain", "written"),
    [
        ("N / A[N]", r"$N$ / $A_1$ $A_2$ $\ldots$ $A_N$"),
        ("N / A[N]", "N  # the size: at most 9 / A[1..N]"),
        ("N / A[N]", "N / A [N]"),
        ("N / A[N]", "Ｎ / A［N］"),
        ("N / N lines: A", "N / next N rows: A_i"),
        ("N / N lines: A", "N / N lines: /   A"),
        ("N / N times: /   A", "N / repeat N times: / \tA"),
        ("N / N times: /   A", "N / N test cases: /     A"),
        ("lines until end: N A", "lines until EOF: N, A"),
    ],
)
def test_a_layout_may_be_written_in_other_ways(plain, written):
    assert meaning(written, "1 <= N, A <= 9") == meaning(plain, "1 <= N, A <= 9")


#: Descriptions in the style of BOJ's statements, each with a valid input.
NEWCOMERS = {
    "a sum": ("A B", "0 < A, B < 10", "1 2"),
    "ripening": ("M N / N lines: box[M]", "2 ≤ M,N ≤ 1,000 / box in -1, 0, 1 / count(box, 1) >= 1",
        "2 2 / 0 1 / -1 0"),
    "a maze": ("N M / N lines: maze", "2 ≤ N, M ≤ 100 / maze is a string of 0 and 1"
        " / len(maze) = M / maze[1][1] = 1", "2 2 / 11 / 01"),
    "two searches": ("N M V / M lines: a b", "N(1 ≤ N ≤ 1,000), M(1 ≤ M ≤ 10,000)"
        " / 1 ≤ V, a, b ≤ N", "2 1 1 / 1 2"),
    "shortest paths": ("V E / K / E lines: u v w", "(1 ≤ V ≤ 20,000, 1 ≤ E ≤ 300,000)"
        " / 1 ≤ K ≤ V / 1 <= u,v <= V / u ≠ v / w는 10 이하의 자연수이다.", "2 1 / 1 / 1 2 3"),
    "a stack": ("N / N lines: push X | pop | size | empty | top",
        "1 ≤ N ≤ 10,000 / 1 ≤ X ≤ 100,000", "2 / push 1 / top"),
    "brackets": ("T / T lines: S", "S consists of ( and ) / 2 <= length of S <= 50"
        " / 1 <= T <= 100", "1 / ()"),
    "coins": ("N K / N lines: A", "1 ≤ N ≤ 10, 1 ≤ K ≤ 100,000,000"
        " / 1 ≤ Ai ≤ 1,000,000, A1 = 1 / A is ascending", "2 5 / 1 / 5"),
    "cabbages": ("T / T test cases: /   M N K /   K lines: X Y", "1 ≤ T, M, N ≤ 50 / 1 ≤ K ≤ 2500"
        " / 0 ≤ X ≤ M-1 / 0 ≤ Y ≤ N-1 / (X, Y) are distinct", "1 / 1 1 1 / 0 0"),
    "ages": ("N / N lines: age name", "1 ≤ N ≤ 100,000 / 1 <= age <= 200"
        " / name consists of alphabets / len(name) <= 100", "1 / 21 Ann"),
    "operators": ("N / A[N] / op[4]", "2 ≤ N ≤ 11 / 1 ≤ Ai ≤ 100 / op >= 0 / sum(op) = N-1",
        "2 / 1 1 / 0 0 1 0"),
    "updates": ("N M K / N lines: A / M+K lines: 1 b c | 2 b c", "1 ≤ N ≤ 1,000,000"
        " / 1 ≤ M, K ≤ 10,000 / -2^63 <= A, c <= 2^63-1 / 1 <= b <= N",
        "1 1 1 / 1 / 1 1 1 / 2 1 1"),
    "a robot": ("N M / r c d / N lines: G[M]", "3 ≤ N, M ≤ 50 / 0 <= r < N / 0 <= c < M"
        " / d in 0..3 / G in 0 1 / G[r+1][c+1] = 0", "3 3 / 1 1 0 / 1 1 1 / 1 0 1 / 1 1 1"),
    "a lottery": ("until 0: /   k S[k]", "6 < k < 13 / 1 <= S <= 49 / S is in increasing order",
        "7 1 2 3 4 5 6 7 / 0"),
    "quadrants": ("N r c", "1 ≤ N ≤ 15 / 0 ≤ r, c < 2^N", "2 3 1"),
    "traversals": ("N / N lines: v l r", "1 <= N <= 26 / v in A-Z / l, r in A-Z .", "1 / A . ."),
    "circles": ("x1 y1 r1 x2 y2 r2", "-10,000 ≤ x_1, y_1, x_2, y_2 ≤ 10,000 / 1 ≤ r1, r2 ≤ 10,000",
        "0 0 13 40 0 37"),
    "baskets": ("N M / M lines: i j k", "1 ≤ N, M ≤ 100 / 1 ≤ i ≤ j ≤ N, 1 ≤ k ≤ N", "2 1 / 1 2 1"),
    "squares": ("min max", "1 ≤ min ≤ 1,000,000,000,000 / min ≤ max ≤ min + 1,000,000", "1 10"),
    "grades": ("2 lines: C G", "C has 1 decimal / 1.0 <= C <= 4.0 / G in A+, A0, B-, F",
        "3.0 A+ / 1.5 F"),
}  # fmt: skip


@pytest.mark.parametrize("name", NEWCOMERS)
def test_a_newcomers_description_reads_its_input(name):
    layout, constraints, lines = NEWCOMERS[name]
    assert validate(description_of(layout, constraints), text_of(lines)) == text_of(lines)
