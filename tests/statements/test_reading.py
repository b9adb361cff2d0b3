"""Markdown, LaTeX and formulas, as a terminal shows them."""

import re

import pytest
from click import unstyle
from hypothesis import example, given, settings
from hypothesis import strategies as st

from judge.reports.escaping import UNSAFE
from judge.reports.statement import statement_lines
from judge.reports.wrapping import columns_of
from judge.statements.latex import read_latex
from judge.statements.markdown import read_markdown
from judge.statements.writing import latex_of

pytestmark = pytest.mark.quick

MARKDOWN = """\
It is **50%** of `a_b` [here](https://judge.example/a), <x>not</x> $5 or $10.

## Input

1. one
   - a nested item, which is too long for one line
2. two

> quoted

| Group | 조건 |
|---|---|
| 1 | $N \\le 10$, and more words than there is room for |
| 둘 | none |

```
  *as it is*
```
"""


def shown(blocks, width=None):
    return [unstyle(line) for line in statement_lines(blocks, width)]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (r"$1 \le N \le 10^5$", "1 ≤ N ≤ 10⁵"),
        (r"$1\leq N\leq10^{18}$", "1 ≤ N ≤ 10¹⁸"),
        (r"\(-10^9 \lt A_i \ne 2\cdot10^{-6}\)", "-10⁹ < A_i ≠ 2 · 10⁻⁶"),
        (r"$ a_1, \ldots, a_{N - 1} $", "a₁, …, a_(N-1)"),
        (r"$200\,000$ and $100{,}000$", "200 000 and 100,000"),
        (r"$\frac{N+1}{2}$, $\frac12 n$", "(N+1)/2, (1/2) n"),
        (r"$\left\lfloor \sqrt{2N} \right\rfloor$", "⌊√(2N)⌋"),
        (r"$O(N \log N) \bmod 7 \pmod{m}$", "O(N log N) mod 7 (mod m)"),
        (r"$2^{2^n} * a_i * b_i$", "2^(2^n) * a_i * b_i"),
        (r"$a % b = \text{x y}$", "a % b = x y"),
        (r"$\begin{cases}1 & n=0\\2 & n>0\end{cases}$", "{ 1, n = 0; 2, n > 0 }"),
        (r"$\binom{n}{k} \in \mathbb{Z} \unheard$", r"C(n, k) ∈ ℤ \unheard"),
        (r"`$a^2$` \$b^2\$", "`$a^2$` $b^2$"),
    ],
)
def test_formulas(formula, expected):
    assert shown(read_markdown(formula)) == [expected]


def test_markdown():
    assert shown(read_markdown(MARKDOWN), 40) == [
        *("It is 50% of `a_b` here", "(https://judge.example/a), <x>not</x> $5", "or $10.", ""),
        *("Input", ""),
        *("1. one", "   - a nested item, which is too long", "     for one line", "2. two", ""),
        *("│ quoted", ""),
        "Group   조건",
        "─────   " + "─" * 32,
        "1       N ≤ 10, and more words than",
        "        there is room for",
        "둘      none",
        *("", "      *as it is*"),
    ]


def test_markdown_reads_the_same_once_it_is_exported():
    def words(blocks):
        return [word for line in shown(blocks) for word in line.split() if "─" not in word]

    blocks = read_markdown(MARKDOWN + "\n- [x] a\\\n  b ~ {c}\n")
    assert words(read_latex(latex_of(blocks))) == words(blocks)


def test_latex_as_kattis_packages_write_it():
    source = r"""\problemname{Caf\'e}
        \illustration{0.3}{cup.jpg}{Photo by \href{https://judge.example}{me}}
        \noindent 50\% ``fun''---{\bf bold} size~$2$. % a comment

        Print \texttt{--x\_y} or \verb|a%b|.\footnote{Really.} \unheard
        \[ a^2 \]
        \begin{description} \item[Yes] one \item two \end{description}
        \begin{Input} \input{/etc/passwd}
        \begin{tabular}{|l|c|} \hline A & Points \\ 1 & $n \le 9$ \\ \hline \end{tabular}
        \begin{lstlisting}[language=C]
x % {
\end{lstlisting} \end{Input}"""
    assert list(filter(None, shown(read_latex(source)))) == [
        *("Café", "[image: cup.jpg]", "Photo by me (https://judge.example)"),
        "50% “fun”—bold size 2.",
        *("Print `--x_y` or `a%b`. (Really.) \\unheard", "    a²"),
        *("- Yes one", "- two", "Input", "[/etc/passwd]", "A   Points", "1   n ≤ 9", "    x % {"),
    ]


def test_figures_are_numbered_and_quotes_are_paired():
    source = r"""See Figure~\ref{b}, \autoref{t} and \ref{lost}: it's `a' or \texttt{'b`}.
        \begin{figure} \caption{One} \end{figure}
        \begin{table}[h] \label{t} \caption[short]{Points} \end{table}
        \begin{figure} % \caption{Old}
        \caption{Two} \label{b} \end{figure}"""
    assert list(filter(None, shown(read_latex(source)))) == [
        "See Figure 2, Table 1 and [lost]: it’s ‘a’ or `'b``.",
        *("Figure 1: One", "Table 1: Points", "Figure 2: Two"),
    ]


def drawn(formula):
    """As a page holds it once MathJax has run."""
    drawing = '<mjx-math aria-hidden="true"><mjx-c></mjx-c></mjx-math><math><mi>N</mi></math>'
    source = f'<span class="no-mathjax mjx-copytext">{formula}</span>' if formula else ""
    return f'<mjx-container class="MathJax">{drawing}{source}</mjx-container>'


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("At most 10<sup>9</sup>, a<sub><i>i</i></sub> <!-- no -->", ["At most 10⁹, a_i"]),
        ("<p>1<N≤100 &amp; a*b*c&not_d</p>\n\n <p>$a<b$</p>", ["1<N≤100 & a*b*c&not_d", "a < b"]),
        ("Put <i> if a<b and c>d, or <p> <name>", ["Put <i> if a<b and c>d, or <p> <name>"]),
        (f"<p>{drawn('$N^2$')}개, {drawn('')}</p>", ["N²개, N"]),
        (
            "<ol start=3>\n\t<li>a<ul><li>b<li>c</ul>\n\n<li>d</ol>",
            ["3. a", "   - b", "   - c", "4. d"],
        ),
        ("<pre>\n1  2\n\n*3*</pre>", ["    1  2", "    *3*"]),
        ('<p><img alt="" src=""><code>A</code><br><a href="u">b</a>', ["[image]`A`", "b (u)"]),
        ("<table><tr><th>a<td><p>b</p><p>c</p></tr><tr><td>d</table>", ["a   b", "    c", "d"]),
        ("<table><tr><td><pre>1 2\n3 4</pre></table>", ["`1 2`", "`3 4`"]),
        ("<p>a</p>\n<pre>1\n\n2</pre>\n<p>b</p>\n\n*c*", ["a", "    1", "    2", "b", "c"]),
        ("<p>\\[a \\le b[1]\\]</p>\n\n\\[c\\]", ["    a ≤ b[1]", "[c]"]),
        ("| a |\n|-|\n| b<br>c |", ["a", "─", "b", "c"]),
        ("<details><summary>Hint</summary>\n\n**Sort.**\n\n</details>", ["Hint", "Sort."]),
        ("<script>alert(1)</script>", ["<script>alert(1)</script>"]),
        ("So.[^1]\n\n[^1]: <https://judge.example>", ["So.[^1]", "[^1]: https://judge.example"]),
    ],
)
def test_html_and_footnotes_in_markdown(source, expected):
    blocks = read_markdown(source)
    assert list(filter(None, shown(blocks))) == expected


def test_a_power_is_still_one_once_it_is_exported():
    assert shown(read_latex(latex_of(read_markdown("10<sup>9</sup>")))) == ["10⁹"]


def test_a_statements_own_macros():
    source = r"""\newcommand{\maxn}{10^{5}} \def\range{$n \le \maxn$} \newcommand\unused{v2}
        % \renewcommand{\maxn}{7}
        Here \range, not \maxnum."""
    assert shown(read_latex(source)) == ["Here n ≤ 10⁵, not \\maxnum ."]
    doubling = r"\def\a{x}" + r"\def\a{\a\a}" * 60 + r"\a\a"
    assert len("".join(shown(read_latex(doubling)))) < 100_000


def test_korean_is_wrapped_between_words_and_a_formula_is_kept_whole():
    words = ["상어는", "**물고기를**", r"$1 \le N \le 20$", "먹는다."] * 30
    lines = shown(read_markdown(" ".join(words)), 200)
    assert 70 < max(map(columns_of, lines)) <= 80
    assert " ".join(lines) == " ".join(["상어는 물고기를 1 ≤ N ≤ 20 먹는다."] * 30)
    assert sum(line.count("1 ≤ N ≤ 20") for line in lines) == 30


PIECES = r"""$ $$ \( \) \[ { } [ ] ( ) ^ _ & % \\ \ \frac \sqrt \item \verb \' \left \href \bf \text
\begin{itemize} \end{itemize} \begin{tabular} \end{tabular} \begin{verbatim} \begin \end \mathbb
\illustration \section \not \hat | - > # * ` ! a 1 가 :: ##[ &#27; &#x202e; %1B
<p> </p> <ul> </ul> <li> <table> </table> <thead> <tr> <td> <sup> </sup>
<pre> </pre> <br> <hr> <!--""".split()  # noqa: SIM905


@settings(max_examples=300)
@example(r"\'\href")
@given(st.lists(st.sampled_from([*PIECES, " ", "\n", "\n\n", "\x1b[2J"])).map("".join))
def test_any_text_is_shown_and_stays_text(source):
    latex_of(read_markdown(source))
    for blocks in read_markdown(source), read_markdown(f"${source}$"), read_latex(source):
        for line in shown(blocks, 30):
            assert not re.search(UNSAFE, line)
            assert not line.lstrip().startswith("::") and "##[" not in line
