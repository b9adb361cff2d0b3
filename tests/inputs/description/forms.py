"""Each form of the manual in a description, with an input that meets it and one that doesn't."""

from typing import NamedTuple


class Form(NamedTuple):
    """A / stands between lines. `line` is where the invalid input is at fault, if anywhere."""

    layout: str
    constraints: str
    valid: str
    invalid: str
    line: int | None
    said: str

    def __str__(self):
        return f"{self.layout}: {self.constraints}"


def text_of(lines):
    return lines.replace(" / ", "\n") + "\n"


LIST, EDGES, GRID = "N / A[N]", "N M / M lines: U V", "N / N lines: G[N]"
SMALL, VERTICES = "1 <= N <= 9 / 0 <= A <= 9", "1 <= N, M <= 9 / 1 <= U, V <= N"
CELLS, MAZE = "1 <= N <= 9 / 0 <= G <= 9", "1 <= N, M <= 9 / G is a word of . # S E / len(G) = M"

LINES = [Form(*row) for row in (
    ("N M", "1 <= N, M <= 9", "1 2", "1 / 2", 1, "expected `N M`, found '1'"),
    (LIST, SMALL, "2 / 0 9", "3 / 1 2", 2, "A[N] needs 3 values, but has 2"),
    ("N / A[2*N-1]", SMALL, "2 / 1 2 3", "2 / 1 2 3 4", 2, "needs 3 values, but has 4"),
    ("N / A_1 A_2 ... A_N", SMALL, "2 / 1 2", "1 / 1 2", 2, "A[N] needs 1 values"),
    ("K A[K]", "0 <= K, A <= 9", "0", "2 5", 1, "A[K] needs 2 values, but has 1"),
    ("A[2] B", "0 <= A, B <= 9", "1 2 3", "1 2", 1, "expected `A[2] B`"),
    ("M / M lines: U V W", "1 <= M, U, V, W <= 9", "1 / 1 2 3", "3 / 1 2 3", 2,
        "`M lines` asks for 3, but the input ends after 1"),
    ("M K / M+K lines: A", "1 <= M, K, A <= 9", "1 1 / 1 / 2", "1 1 / 1 / 2 / 3", 4,
        "should have ended before this line, '3'"),
    ("N M / N lines: G[M]", "1 <= N, M, G <= 9", "2 1 / 1 / 2", "2 1 / 1 / 2 2", 3, "G[M] needs"),
    ("N / N lines: T[i]", "1 <= N, T <= 9", "2 / 1 / 2 3", "2 / 1 / 2", 3, "T[i] needs 2 values"),
    ("Q / Q lines: 1 I X | 2 L R", "1 <= Q, I, X <= 9 / 1 <= L <= R <= 9",
        "2 / 2 1 2 / 1 2 1", "3 / 2 1 2 / 1 2 1 / 2 2 1", 4, "L = 2, R = 1"),
    ("Q / Q lines: push X | pop", "1 <= Q, X <= 9", "2 / pop / push 1", "2 / pop / top", 3,
        "expected `push X | pop`, found 'top'"),
    ("lines until 0 0: A B", "0 <= A, B <= 9", "0 1 / 0 0", "0 1 / 1 1", 2,
        "without the closing line `0 0`"),
    ("lines until end: A B", "0 <= A, B <= 9", "0 0 / 1 1", "0 0 / 1", 2, "expected `A B`"),
    ("T / T times: /   N /   A[N]", f"1 <= T <= 9 / {SMALL}", "2 / 1 / 5 / 2 / 1 2",
        "2 / 1 / 5 / 2 / 1 10", 5, "A[2] = 10"),
    ("until 0 0: /   N M /   A[N]", f"1 <= M <= 9 / {SMALL}", "1 1 / 5 / 0 0",
        "1 1 / 5 / 0 0 / 1", 4, "should have ended"),
    ("until end: /   N /   A[N]", SMALL, "1 / 5 / 1 / 6", "1 / 5 / 1", 3, "where `A[N]` should"),
    ('N / "END"', "1 <= N <= 9", "1 / END", "1 / end", 2, "expected `END`, found 'end'"),
    ('N / "" / M', "1 <= N, M <= 9", "1 /  / 2", "1 / 2", 2, "found '2'"),
)]  # fmt: skip

CONSTRAINTS = [Form(*row) for row in (
    ("N / N lines: L R", "N <= 9 / 1 <= L <= R <= N / N > 0", "2 / 1 2 / 2 2", "2 / 1 2 / 1 3", 3,
        "`1 <= L <= R <= N` (judge.yaml:11): R = 3, N = 2"),
    ("N M", "1 ≤ N, M ≤ 10^5", "1 100000", "1 100001", 1, "M = 100001"),
    ("N / M", "1 <= N, M / N * M <= 10^6", "1000 / 1000", "1000 / 1001", 2, "N = 1000, M = 1001"),
    ("N M", "1 <= N <= 9 / 0 <= M <= N*(N-1)/2", "4 6", "4 7", 1, "M = 7, N = 4"),
    ("A B", "-9 <= A, B <= 9 / abs(A) <= min(B, 3)", "-3 4", "-4 5", 1, "A = -4, B = 5"),
    ("A B", "0 <= A, B <= 9 / 5 = max(A, B) % 6", "5 4", "4 4", 1, "A = 4, B = 4"),
    ("X Y", "0 <= X, Y <= 9 / (X, Y) != (0, 0)", "0 1", "0 0", 1, "X = 0, Y = 0"),
    ("A B", "0 <= A, B <= 9 / A/B <= 9", "1 1", "1 0", 1, "a division by zero"),
    ("N / P[N]", "1 <= N <= 9 / 1 <= P <= i", "3 / 1 2 3", "3 / 1 3 3", 2, "P[2] = 3, i = 2"),
    ("N / N lines: P", "1 <= N <= 9 / 1 <= P <= i", "2 / 1 / 2", "2 / 2 / 2", 2, "P = 2, i = 1"),
    ("N", "-9 <= N <= 9 / N is odd", "-3", "4", 1, "N = 4"),
    ("N", "1 <= N <= 9 / N is even", "4", "3", 1, "N = 3"),
    ("N", "1 <= N <= 9 / N is a multiple of 3", "6", "4", 1, "N = 4"),
    ("N", "N <= 9 / N is a power of 2", "1", "6", 1, "N = 6"),
    (GRID, "1 <= N <= 9 / G in 0 1 2", "1 / 2", "2 / 0 1 / 2 3", 3, "G[2][2] = 3"),
    ("C", "C in L R U D", "U", "X", 1, "C is 'X', but must be one of L R U D"),
    (LIST, f"{SMALL} / A is increasing", "2 / 1 2", "3 / 1 2 2", 2, "A[3] = 2; out of order"),
    (LIST, f"{SMALL} / A is sorted", "2 / 2 2", "2 / 2 1", 2, "out of order"),
    (LIST, f"{SMALL} / A is decreasing", "2 / 2 1", "2 / 2 2", 2, "out of order"),
    (LIST, f"{SMALL} / A is reverse sorted", "2 / 2 2", "2 / 1 2", 2, "out of order"),
    (LIST, f"{SMALL} / A is distinct", "2 / 2 1", "3 / 1 2 1", 2, "A[3] = 1; a repeat"),
    ("N / N lines: X Y", "1 <= N, X, Y <= 9 / X Y is distinct", "3 / 1 1 / 1 2 / 2 1",
        "3 / 1 2 / 2 1 / 1 2", 4, "X = 1, Y = 2; a repeat"),
    (LIST, "1 <= N <= 9 / A is a permutation", "2 / 2 1", "2 / 3 1", 2, "A[1] = 3"),
    (LIST, f"{SMALL} / A is a permutation", "2 / 1 0", "2 / 2 1", 2, "A[1] = 2"),
    (LIST, "1 <= N <= 9 / A is a permutation of 1..2N", None, "2 / 2 1", 1, "N = 2"),
    (LIST, "1 <= N <= 9 / 0 <= A / sum(A) <= 10^9", "1 / 1000000000", "2 / 1 1000000000", None,
        "sum(A) = 1000000001"),
    ("N K / A[N]", f"{SMALL} / 1 <= K <= sum(A)", "2 3 / 1 2", "2 4 / 1 2", 1, "sum(A) = 3"),
    ("N K / A[N]", f"{SMALL} / 1 <= K <= max(A)", "2 2 / 1 2", "2 3 / 1 2", 1, "max(A) = 2"),
    ("T / T times: /   N", "1 <= T, N <= 10^6 / sum(N) <= 200000", "2 / 199999 / 1",
        "2 / 199999 / 2", None, "sum(N) = 200001"),
    (GRID, f"{CELLS} / count(G, 9) = 1", "2 / 0 0 / 9 0", "2 / 9 0 / 9 0", None, "(G, 9) = 2"),
    (GRID, f"{CELLS} / 2 <= count(G, 2) <= 10", "2 / 2 0 / 2 0", "1 / 2", None, "(G, 2) = 1"),
    ("lines until 0: A", "1 <= A <= 9 / count(A) <= 1000", "1 / " * 1000 + "0",
        "1 / " * 1001 + "0", None, "count = 1001"),
    ("M K / M+K lines: 1 X | 2 L", "1 <= M, K, X, L <= 9 / count(X) = M", "1 1 / 2 5 / 1 5",
        "1 1 / 1 5 / 1 5", 1, "= 2, M = 1"),
    ("S", "S is a word of a-z / 1 <= len(S) <= 1000", "az", "aZ", 1, "may not hold 'Z'"),
    ("S", "S is a word of a-z / len(S) <= 2", "az", "abc", 1, "len(S) = 3"),
    ("N M / N lines: G", "1 <= N, M <= 9 / G is a word of . # / len(G) = M", "2 2 / .# / #.",
        "2 2 / .# / #", 3, "len(G) = 1, M = 2"),
    ("X", "X has 2 decimals / -1 <= X <= 0.5", "-0.50", "0.5", 1, "a number with 2 decimals"),
    ("X", "X has up to 2 decimals / -1 <= X <= 0.5", "0.5", "0.51", 1, "X = 0.51"),
    ("N / N-1 lines: U V", "1 <= N <= 9 / U V is a tree", "3 / 3 1 / 2 1", "3 / 1 2 / 2 1", 3,
        "closes a cycle"),
    ("N / N-1 lines: U V", "1 <= N <= 9 / U V is a rooted tree", "3 / 3 2 / 1 3",
        "3 / 1 2 / 3 2", 3, "a second parent"),
    (EDGES, f"{VERTICES} / U V is a simple connected graph", "2 1 / 2 1", "3 1 / 1 2", 2,
        "not connected"),
    (EDGES, f"{VERTICES} / U V is a simple graph", "3 1 / 2 1", "3 2 / 1 2 / 2 1", 3,
        "a second edge"),
    (EDGES, f"{VERTICES} / U V is a simple directed graph", "2 2 / 1 2 / 2 1", "2 1 / 2 2", 2,
        "a loop"),
    (EDGES, f"{VERTICES} / U V is a directed acyclic graph", "3 3 / 3 2 / 2 1 / 3 1",
        "3 3 / 3 2 / 2 1 / 1 3", 2, "has a cycle"),
    (GRID, f"{CELLS} / G[1][1] = 1", "2 / 1 0 / 0 0", "2 / 0 1 / 1 1", 2, "G[1][1] = 0"),
    ("N M / N lines: G", f"{MAZE} / G[N][M] = .", "2 2 / ## / #.", "2 2 / .. / .#", 3,
        "G[2][2] = #"),
    (LIST, f"{SMALL} / A[1] = 0", "2 / 0 1", "2 / 1 0", 2, "A[1] = 1"),
    (GRID, f"{CELLS} / G is symmetric", "2 / 1 2 / 2 3", "2 / 1 2 / 3 1", 3, "mirror image"),
    (GRID, "1 <= N, G <= 9 / G has 1 on its border", "3 / 1 1 1 / 1 2 1 / 1 1 1",
        "3 / 1 1 1 / 1 1 2 / 1 1 1", 3, "G[2][3] = 2"),
    (GRID, "1 <= N, G <= 9 / G has 0 on its diagonal", "2 / 0 1 / 2 0", "2 / 0 1 / 0 0", 3,
        "G[2][1] = 0"),
    ("N M / N lines: G", f"{MAZE} / G is connected through . S E", "2 2 / S. / #E",
        "2 2 / S# / #E", 3, "cut off"),
    (GRID, f"{CELLS} / G is distinct", "2 / 1 2 / 1 2", "2 / 1 2 / 3 3", 3, "a repeat"),
    (GRID, f"{CELLS} / G is distinct across lines", "2 / 1 2 / 3 4", "2 / 1 2 / 3 1", 3,
        "G[2][2] = 1; a repeat"),
)]  # fmt: skip

FORMS = LINES + CONSTRAINTS
