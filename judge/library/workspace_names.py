"""The workspaces of a repository that a path spells by name."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.library.path_words import PLAIN_WORD, read_name, tokens_of

#: Beside a problem's name, these tell of one attempt at it and not of another problem.
_ATTEMPT = re.compile(
    "attempt|final|copy|fix(ed)?|ver(sion)?|my|re|again|opt|optimi[sz]ed|bruteforce|dp|[bd]fs"
    "|greedy|recursive|iterative|week|day|hw|homework|lab|assignment|submission|복사본|최종|주차|과제"
)
#: A name that every week or contest gives anew.
_LABEL = re.compile("(?:problem|task)?[a-z]|(?:[pq]|prob(?:lem)?|task|ex)?[0-9]{1,2}")


class Spelling(NamedTuple):
    """What a path's names say of the workspaces."""

    #: Those that it names.
    named: list[str]
    #: Those whose names it holds only among other words, as `sum_of_digits` holds `sum`.
    mentioned: list[str]


class WorkspaceNames:
    """Case, signs and leading zeros don't count: `RangeSum` and `range_sum` spell `range-sum`."""

    def __init__(self, folders: Mapping[str, Path]) -> None:
        self._folders, self._ids = folders, dict[str, list[str]]()
        for id in folders:
            self._ids.setdefault(_key(id.rpartition("/")[2]), []).append(id)

    def spelled(self, names: Sequence[str]) -> Spelling:
        """`names` are those of the folders and the file, which is without its ending."""
        named, mentioned, keys = [], [], set(map(_key, names))
        for name in names:
            words = _words(name)
            runs = self._runs(words)
            for start, end in runs:
                ids = self._ids[_joined(words[start:end])]
                # Of `week1/a` and `week2/a`, it is the one whose other folders are there too.
                fitting = [id for id in ids if keys.issuperset(map(_key, id.split("/")[:-1]))]
                fitting = [id for id in fitting if not self._is_of_another_week(id, keys)]
                # As `a_b` and `a+b` differ, though only in signs.
                fitting = [id for id in fitting if id.rpartition("/")[2] == name] or fitting
                if fitting and _stands_alone(name, words, start, end):
                    named += fitting
                else:
                    mentioned += ids
        return Spelling([*dict.fromkeys(named)], [*dict.fromkeys(mentioned)])

    def _is_of_another_week(self, id: str, keys: set[str]) -> bool:
        """`week2/kim/b.py` is not for `week1/b`, even while that is the only `b`."""
        above, own = map(_key, self._folders[id].parts[-2:])
        if above in keys or not (_LABEL.fullmatch(own) and re.search(r"\D\d|\d\D", above)):
            return False
        return re.sub(r"\d+", "0", above) in {re.sub(r"\d+", "0", key) for key in keys}

    def _runs(self, words: Sequence[str]) -> list[tuple[int, int]]:
        """Where the words spell an id, unless that is part of a longer one."""
        places = range(len(words) + 1)
        runs = [(i, j) for j in places for i in range(j) if _joined(words[i:j]) in self._ids]
        return [(i, j) for i, j in runs if sum(a <= i and j <= b for a, b in runs) == 1]


def _stands_alone(name: str, words: Sequence[str], start: int, end: int) -> bool:
    own, others = _joined(words[start:end]), [*words[:start], *words[end:]]
    if own.isdigit():
        # `p1` names the problem 1, but `week1`, `main_v1` and `1_2` don't.
        return all(re.fullmatch("[pq]|no|prob?|problem|task|ex|번|문제", each) for each in others)
    # `sum2` may be another problem, and `a+b` is neither `a` nor `b`.
    last = words[end - 1]
    is_numbered = not last.isdigit() and re.search(rf"(?i){re.escape(last)}[0-9]", name)
    has_letter = any(re.fullmatch("[a-uw-z]", each) for each in others)
    if is_numbered or (len(own) == 1 and has_letter):
        return False
    return all(each.isdigit() or _is_plain(each) for each in others)


def _is_plain(word: str) -> bool:
    return bool(PLAIN_WORD.fullmatch(word) or _ATTEMPT.fullmatch(word) or read_name(word).sites)


def _words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name)
    return [word.lstrip("0") or "0" for word in tokens_of(spaced)]


def _joined(words: Sequence[str]) -> str:
    """`1-2` is not `12`."""
    return re.sub(r"(?<![0-9]) | (?![0-9])", "", " ".join(words))


def _key(name: str) -> str:
    return _joined(_words(name))
