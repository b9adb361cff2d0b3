"""Descriptions that between them use every kind of line and of constraint."""

from pathlib import Path

from judge.base.strict_yaml import Passage
from judge.inputs.description.parsing import parse
from judge.inputs.description.space import DescribedSpace

#: The lines of `input:` and of `constraints:`, with / between them. BIG is the largest size.
LAYOUTS = {
    "numbers": ("A B", "-10^18 <= A < B <= 10^18"),
    "queries": ("N M / A[N] / M lines: L R", "1 <= N, M <= BIG / |A| <= 10^9 / 1 <= L <= R <= N"),
    "target": ("N K / H[N]", "1 <= N <= BIG / 0 <= H <= 10^9 / 1 <= K <= 2*10^9 / K <= sum(H)"),
    "window": ("N K / A[N]", "1 <= K <= N <= BIG / 1 <= A <= 10^9 / sum(A) <= 10^9"),
    "increasing": ("N / A[N]", "1 <= N <= BIG / 1 <= A <= 2*N / A is increasing"),
    "distinct": ("N M / A[N]", "1 <= N, M <= BIG / 1 <= A <= M / A is distinct"),
    "distinct sum": ("N / A[N]", "2 <= N <= 100 / 1 <= A <= 9999 / A is distinct / sum(A) <= 6000"),
    "permutation": ("N / P[N]", "1 <= N <= BIG / P is a permutation"),
    "derangement": ("N / P[N]", "2 <= N <= BIG / P is a permutation / P != i"),
    "parity": ("N / A[N]", "1 <= N <= BIG / N is even / 1 <= A <= 10^6 / A is odd / A is sorted"),
    "even sum": ("N / A[N]", "1 <= N <= BIG / -5 <= A <= 5 / A != 0 / sum(A) % 2 = 0"),
    "parents": ("N / P[N-1]", "1 <= N <= BIG / 1 <= P <= i"),
    "tree": ("N / N-1 lines: U V W", "1 <= N <= BIG / U V is a tree / 1 <= W <= 10^4"),
    "rooted": ("N / N-1 lines: U V", "2 <= N <= BIG / U V is a rooted tree / U < V"),
    "connected": ("N M / M lines: U V", "1 <= N <= BIG / 0 <= M <= BIG / 1 <= U, V <= N"
        " / U V is a simple connected graph"),
    "dag": ("N M / M lines: U V", "2 <= N <= BIG / 1 <= M <= BIG / 0 <= U, V < N"
        " / U V is a simple directed acyclic graph"),
    "downward": ("N M / M lines: U V", "2 <= N <= BIG / 1 <= M <= BIG / 1 <= V < U <= N"
        " / U V is a simple connected graph"),
    "pairs": ("N M / M lines: U V", "1 <= N <= BIG / 0 <= M <= BIG / 1 <= U, V <= N / U != V"),
    "points": ("N / N lines: X Y", "1 <= N <= BIG / -1000 <= X, Y <= 1000 / X Y is distinct"),
    "disc": ("N / N lines: X Y", "1 <= N <= BIG / |X| <= 1000 / |Y| <= 1000 / X^2 + Y^2 <= 10^6"),
    "marked grid": ("N / N lines: G[N]", "2 <= N <= 20 / G in 0 1 2 7 / count(G, 7) = 1"
        " / 2 <= count(G, 2) <= 10"),
    "area": ("N M / N lines: G[M]", "1 <= N, M <= BIG / N * M <= BIG / 0 <= G <= 10^4"),
    "maze": ("N M / N lines: G", "2 <= N, M <= 100 / G is a word of . # S / len(G) = M"
        " / G[N][M] = . / count(G, S) = 1 / G is connected through . S"),
    "walled": ("N M / N lines: G", "3 <= N, M <= 10 / G is a word of . # R O / len(G) = M"
        " / G has # on its border / count(G, R) = 1 / count(G, O) = 1"),
    "matrix": ("N / N lines: W[N]", "2 <= N <= 16 / 1 <= W <= 10^6 / W is symmetric"
        " / W has 0 on its diagonal"),
    "triangle": ("N / N lines: T[i]", "1 <= N <= 100 / 0 <= T <= 9999"),
    "sets": ("N / N lines: K A[K]", "1 <= N <= BIG / 0 <= K <= 100 / sum(K) <= BIG"
        " / 1 <= A <= 100 / A is distinct"),
    "search": ("S / P", "S is a word of a-z / P is a word of a-z / 1 <= len(P) <= len(S) <= BIG"),
    "brackets": ("S", "S is a word of ( ) / 2 <= len(S) <= BIG / count(S, '(') = count(S, ')')"),
    "dictionary": ("N / N lines: W", "1 <= N <= BIG / W is a word of a-z / 1 <= len(W) <= 10"
        " / W is distinct"),
    "words": ("N / N lines: W", "1 <= N <= BIG / W is a word of a-z / 1 <= len(W) <= BIG"
        " / sum(len(W)) <= 4*BIG / W is distinct"),
    "roads": ("N M S T / M lines: U V W", "2 <= N <= BIG / 1 <= M <= 2*BIG / 1 <= S, T, U, V <= N"
        " / U V is a simple directed graph / 1 <= W <= 10^9"),
    "kinds": ("N Q / Q lines: 1 I X | 2 L R | size", "1 <= N, Q <= BIG / 1 <= I <= N"
        " / 0 <= X <= 10^9 / 1 <= L <= R <= N"),
    "counted kinds": ("M K / M+K lines: 1 X | 2 L R", "1 <= M, K <= BIG / 0 <= X <= 9"
        " / 1 <= L <= R <= 9 / count(X) = M"),
    "spans": ("N / N lines: L R", "1 <= N <= BIG / 1 <= L < R <= 10^9 / L R is distinct"),
    "names": ("N / N lines: A S", "1 <= N <= 9 / 1 <= A <= 9 / S is a word of a-z / len(S) <= 9"),
    "moves": ("N / N lines: C D", "1 <= N <= BIG / C in left right / 1 <= D <= 9"),
    "decimals": ("N / P[N]", "1 <= N <= 100 / P has 2 decimals / 0.01 <= P <= 0.99 / sum(P) <= 1"),
    "tests": ("T / T times: /   N /   A[N]", "1 <= T <= BIG/10 / 1 <= N <= BIG / sum(N) <= BIG"
        " / 1 <= A <= N"),
    "closing": ("lines until 0 0: A B", "0 <= A, B <= 9"),
    "maps": ("until 0 0: /   W H /   H lines: G[W]", "1 <= W, H <= 20 / G in 0 1 / count(W) <= 20"),
}  # fmt: skip


def description_of(layout, constraints, big=300):
    texts = (text.replace(" / ", "\n").replace("BIG", str(big)) for text in (layout, constraints))
    return parse(Passage(next(texts), 3), Passage(next(texts), 10), Path("judge.yaml"))


def space_of(layout, constraints, big=300, further=None):
    return DescribedSpace(description_of(layout, constraints, big), Path("judge.yaml"), further)
