"""What one name in a path says: its sites, its numbers and its other words."""

import re
import unicodedata
from collections.abc import Container
from typing import NamedTuple

#: The site of a number that the path gives no site for.
BOJ = "boj"
#: How people write each site in a path. Most sites number their problems as BOJ does.
_SITES = {
    BOJ: "boj|bj|b[ae]{1,2}[ck]{1,2}j(?:oo|u|o)n(?:hub|oj)?|acmicpc|solvedac|백준.*",
    "swea": "swea|sw|sea|swe|swexpert(?:academy)?|swacademy|swtest",
    "programmers": "pro|progr?a?m+ers?|pgm?s?|psg|prgs?|prgr?ms|프로그래머스.*|프그",
    "jungol": "jungol|jongol|jol?|정올.*",
    "leetcode": "leetcode|leet|ltc|lc|릿코드|리트코드",
    "codeforces": "codeforces?|cf|코드포스|코포",
    "atcoder": "atcoder|앳코더",
    "codeup": "codeup|코드업.*",
    "softeer": "softeer|sft|소프티어",
    "codetree": "codetree|cdt|코드트리",
    "goorm": "goorm|구름",
    **{name: name for name in ("algospot", "aoj", "codility", "cses", "hackerrank", "hdu")},
    **{name: name for name in ("kattis", "koistudy", "lintcode", "luogu", "poj", "spoj")},
    **{name: name for name in ("timus", "uva", "yukicoder", "acwing", "beecrowd", "euler")},
    **{name: name for name in ("usaco", "dmoj", "lightoj", "zoj", "eolymp", "acmp", "codechef")},
    **{name: name for name in ("hackerearth", "uri", "qoj", "uoj", "loj", "bzoj", "ojuz")},
}
_SITE = re.compile("|".join(f"(?P<{site}>{spellings})" for site, spellings in _SITES.items()))
_SPLIT_SITES = re.compile(
    r"(code|leet|at|baek|back|hacker|sw|solved)[ _.-](up|tree|forces|coder?|joon|rank|expert|ac)"
    r"(?![a-z])"
)
_ATCODER_CONTEST = re.compile(r"(?<![a-z])a[brg]c[ _-]?[0-9]{3}(?![0-9])")
_ELSEWHERE = re.compile(
    r"""(?x)(?<![a-z0-9])(
        d[1-8] | (lv|level|div)[ ._]?[0-5]   # The levels of SWEA, Programmers and Codeforces
      | [0-9]{3,4}[_-]?[a-h][12]?            # A contest and a letter, on Codeforces
      | [sjl][ _]*[0-9]{4,}                  # The initial of SWEA, Jungol or LeetCode
      | p[ _]*(129|176)[0-9]{2}              # That of Programmers, with a number that it uses
    )(?![^\W_])"""
)

_MONTH, _DAY, _YEAR = "(?:0[1-9]|1[0-2])", "(?:0[1-9]|[12][0-9]|3[01])", "20[0-3][0-9]"
_NOT_A_PROBLEM = re.compile(
    rf"""(?x)(?<![0-9])(?:
        {_YEAR}[-._ ]+[01]?[0-9][-._ ]+[0-3]?[0-9]
      | (?<![a-z])(?:20[12][0-9]|19|2[0-9]){_MONTH}{_DAY}(?:[-_t][0-9]{{6}})?
      | [0-9]+\s*(?:년|월|일|주|회차|학번|학년|기|번대)(?:차|도)?(?![^\W0-9a-z_])
      | [0-9]+x+(?![a-z]) | [0-9]+0s(?![a-z])
      | (?<![a-z])(?:year|user|student)[-_ ]?[0-9]+
      | (?<![a-z])(?:week|day|round|class|team|group|step|chapter|test)
        [-_ ]?(?:[0-9]{{1,3}}|{_YEAR}|{_MONTH}{_DAY}|[0-9]{{6,}})
    )(?![0-9])"""
)
_RANGE = re.compile(r"([0-9]+)번?\s*(~|-|_|to)\s*([0-9]+)")
_TOKEN = re.compile(r"[0-9]+|[a-z]+|[^\W0-9a-z_]+")
#: Words that say nothing of which problem it is. A number may follow one with no gap.
PLAIN_WORD = re.compile(
    "[bnpq]|no|num|number|pro?b?|problems?|main|sol|solved?|solutions?|ex|task|code|src|source"
    "|answer|app|index|test|program|java|kotlin|python|py|cpp|bronze|silver|gold|platinum"
    "|in|input|sample|wrong|correct|slow|fast|naive|brute|try|retry|old|new|v|ac|wa|tle"
    "|번|문제|번문제|풀이|정답|오답|실패|성공|미구현|미완성?|미해결|시간초과|복습|다시|재풀이|수정"
    "|브론즈|실버|골드|플래티넘"
)
#: A lone letter before a number may be a site's or a member's. With `u` it is a user's name.
_LETTERS = "abcdefghijklmnopqrstvwxyz"


class PathNumber(NamedTuple):
    """A number that may be a problem's."""

    #: With no leading zeros.
    digits: str
    #: It follows a site's name, as in `boj_7576`, or leads a title, as in `7576. Tomato`.
    is_marked: bool
    #: It ends a word, as in a user's name.
    is_in_word: bool


class PathName(NamedTuple):
    """A folder's name, or a file's without its ending."""

    text: str
    sites: frozenset[str]
    numbers: tuple[PathNumber, ...]
    #: Those that are not sites or plain words. They may be a title, or a person's name.
    words: tuple[str, ...]
    #: It is written in the manner of a site other than BOJ, though it names none.
    suggests_other_site: bool


def folded(text: str) -> str:
    """Lower case, with composed Korean, and ASCII in place of wide signs and odd blanks."""
    return unicodedata.normalize("NFKC", text).casefold()


def tokens_of(text: str) -> list[str]:
    """Its runs of digits, of Latin letters and of other letters, folded."""
    return _TOKEN.findall(folded(text))


def squeezed(text: str) -> str:
    """A title's letters and digits alone, which is all that a file's name keeps of it."""
    return "".join(tokens_of(text))


def read_name(name: str, more_sites: Container[str] = ()) -> PathName:
    """Takes a name apart. Dates, ranges, weeks and the like are left out of its numbers."""
    text = _SPLIT_SITES.sub(r"\1\2", _ATCODER_CONTEST.sub(" atcoder ", folded(name)))
    text = _NOT_A_PROBLEM.sub(" ", _RANGE.sub(_without_range, text))
    tokens = list(_TOKEN.finditer(text))
    sites = [_site(token[0], more_sites) for token in tokens]
    numbers, words = [], []
    for at, token in enumerate(tokens):
        if not (token[0].isascii() and token[0].isdigit()):
            if not (sites[at] or PLAIN_WORD.fullmatch(token[0])):
                words.append(token[0])
        # Four digits that start with 0 are a month and a day.
        elif not re.fullmatch("0[0-9]{3}|0+", token[0]):
            is_listed = at == 0 and text.startswith(". ", token.end())
            is_marked = is_listed or (at > 0 and bool(sites[at - 1]))
            before = tokens[at - 1][0] if at and tokens[at - 1].end() == token.start() else "p"
            is_prefix = PLAIN_WORD.fullmatch(before) or (len(before) == 1 and before in _LETTERS)
            numbers.append(
                PathNumber(token[0].lstrip("0"), is_marked, not (is_marked or is_prefix))
            )
    named = frozenset(filter(None, sites))
    return PathName(name, named, tuple(numbers), tuple(words), bool(_ELSEWHERE.search(text)))


def is_site_in_full(name: str) -> bool:
    """Whether a name is a site's and nothing else. A short one may be a person's initials."""
    return len(name) > 3 and bool(_SITE.fullmatch(folded(name)))


def _site(word: str, more_sites: Container[str]) -> str | None:
    if word in more_sites:
        return word
    if found := _SITE.fullmatch(word):
        return found.lastgroup
    # As in `BOJSolutions` and `MainSWEA`.
    found = re.match("(boj|baekjoon|swea|leetcode)", word) or re.search("(boj|swea)$", word)
    return _site(found[1], ()) if found else None


def _without_range(found: re.Match[str]) -> str:
    """`1000-1999` and `1001-2000` are ranges, but `1000-1001` is two problems."""
    low, sign, high = int(found[1][:9]), found[2], int(found[3][:9])
    is_round = low % 50 in (0, 1) and high % 50 in (0, 49) and high - low > 40
    return " " if sign == "~" or is_round else found[0]
