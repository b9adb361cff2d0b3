"""Small validators of the usual kinds. Beside each is the same rule in Python."""

import re

#: Each name has the body of a validator, the rule, and what the largest input must start with.
KINDS = {}


def kind(body, largest):
    def add(rule):
        KINDS[rule.__name__] = body, rule, largest
        return rule

    return add


def rows(text):
    assert text.endswith("\n")
    return [[int(word) for word in line.split(" ")] for line in text[:-1].split("\n")]


@kind(
    """int n = inf.readInt(1, 3000, "N"); inf.readEoln();
    inf.readLongs(n, -5, 1000000000000LL, "A"); inf.readEoln();""",
    "3000\n",
)
def a_list(text):
    [n], values = rows(text)
    return 1 <= n == len(values) <= 3000 and all(-5 <= each <= 10**12 for each in values)


@kind(
    """int n = inf.readInt(2, 2000, "N"); inf.readEoln();
    vector<bool> seen(n + 1);
    for (int value : inf.readInts(n, 1, n, "P")) {
        ensuref(!seen[value], "%d comes twice", value);
        seen[value] = true;
    }
    inf.readEoln();""",
    "2000\n",
)
def a_permutation(text):
    [n], values = rows(text)
    return 2 <= n <= 2000 and sorted(values) == list(range(1, n + 1))


@kind(
    """int n = inf.readInt(2, 2000, "N"); inf.readEoln();
    vector<int> up(n + 1);
    for (int i = 1; i < n; i++) {
        int u = inf.readInt(1, n, "u"); inf.readSpace();
        int v = inf.readInt(1, n, "v"); inf.readEoln();
        ensuref(u < v, "not in order");
        while (up[u]) u = up[u];
        while (up[v]) v = up[v];
        if (u == v) quitf(_fail, "edge %d closes a cycle", i);
        up[max(u, v)] = min(u, v);
    }""",
    "2000\n",
)
def a_tree(text):
    [n], *edges = rows(text)
    parts = {vertex: {vertex} for vertex in range(1, n + 1)}
    for u, v in edges:
        small, large = sorted((parts[u], parts[v]), key=len)
        large |= small
        parts.update(dict.fromkeys(small, large))
    return all(u < v for u, v in edges) and len(parts[1]) == n == len(edges) + 1


@kind(
    """int n = inf.readInt(1, 2000, "N"); inf.readEoln();
    for (int i = 0, last = 0; i < n; i++) {
        int at = inf.readInt(1, 1000000, format("t[%d]", i)); inf.readSpace();
        int weight = inf.readInt(2, 100, "w"); inf.readEoln();
        ensure(at > last && weight % 2 == 0);
        last = at;
    }""",
    "2000\n",
)
def sorted_and_even(text):
    [n], *lines = rows(text)
    times = [at for at, _ in lines]
    return len(lines) == n and times == sorted(set(times)) and not any(w % 2 for _, w in lines)


@kind(
    """int tests = inf.readInt(1, 50, "T"), total = 0; inf.readEoln();
    while (tests--) {
        int n = inf.readInt(1, 9000, "N"); inf.readEoln();
        total += n;
        ensuref(total <= 2500, "too many");
        inf.readInts(n, 0, 9, "A"); inf.readEoln();
    }""",
    "1\n2500\n",
)
def a_capped_total(text):
    [tests], *lines = rows(text)
    counts = [n for [n] in lines[::2]]
    return len(counts) == tests and counts == list(map(len, lines[1::2])) and sum(counts) <= 2500


@kind(
    """int height = inf.readInt(2, 60, "H"); inf.readSpace();
    int width = inf.readInt(2, 50, "W"); inf.readEoln();
    int starts = 0;
    while (height--) {
        string row = inf.readLine("[.#S]+", "row");
        ensuref((int)row.size() == width, "a row's length is wrong");
        starts += count(row.begin(), row.end(), 'S');
    }
    ensuref(starts == 1, "one start is needed");""",
    "60 50\n",
)
def a_grid_with_a_start(text):
    height, width = map(int, text.split()[:2])
    return re.fullmatch(rf".*\n([.#S]{{{width}}}\n){{{height}}}", text) and text.count("S") == 1


@kind(
    """while (true) {
        int n = inf.readInt(0, 1500, "N"); inf.readSpace();
        int k = inf.readInt(0, 1500, "K"); inf.readEoln();
        if (n == 0 && k == 0) break;
        ensuref(1 <= k && k <= n, "K is out of range");
        inf.readInts(n, 1, 9, "A"); inf.readEoln();
    }""",
    "1500 ",
)
def a_closing_line(text):
    *lines, last = rows(text)
    tests = zip(lines[::2], lines[1::2], strict=True)
    return last == [0, 0] and all(1 <= k <= n == len(values) for (n, k), values in tests)


@kind(
    """while (!inf.seekEof()) {
        inf.readToken("ADD|[a-c]{2,4}(-[0-9])?", "word"); inf.readSpace();
        inf.readStrictDouble(-1.5, 1.5, 3, 3, "x"); inf.readEoln();
    }""",
    "",
)
def lines_to_the_end(text):
    line = r"(ADD|[a-c]{2,4}(-\d)?) -?(0\.\d{3}|1\.[0-4]\d\d|1\.500)\n"
    return re.fullmatch(f"({line})*", text)


@kind(
    """string digits = inf.readToken(); inf.readEoln();
    ensuref(digits.size() <= 700, "too long");
    for (char each : digits) ensuref(isdigit(each), "no digit");""",
    "",
)
def a_free_token(text):
    return re.fullmatch(r"\d{1,700}\n", text)


#: No search finds what this wants.
IMPOSSIBLE = """int n = inf.readInt(1, 1000000000, "N"); inf.readEoln();
    ensuref(1LL * n * n % 1000000007 == 5, "it has no such root");"""


def source(bodies):
    """One program for all, as a compile is slow. Its first argument picks the body."""
    parts = (
        f'    if (argv[1] == string("{name}")) {{\n    {body}\n    }}\n'
        for name, body in bodies.items()
    )
    start = "int main(int argc, char** argv) {\n    registerValidation(argc, argv);\n"
    return f'#include "testlib.h"\nusing namespace std;\n{start}{"".join(parts)}inf.readEof(); }}\n'
