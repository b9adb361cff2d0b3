"""The score that a checker program gives an output, in testlib's ways and in Kattis's."""

import re
from collections.abc import Callable
from typing import NamedTuple

from judge.base.strict_yaml import number_in

#: testlib's line for `quitp` or for `_pc`, up to its message.
TESTLIB_LEAD = re.compile(r"(?m)^(?:points +(\S+)|partially correct \(([0-9]{1,9})\)) *")
#: What the source of a checker that gives scores is likely to hold.
SIGNS_OF_SCORES = re.compile(r"\b(quitp|_pc)\b|partially correct|[\"']points\b|score\w*\.txt")

_SCORE_FILE, _MULTIPLIER_FILE = "score.txt", "score_multiplier.txt"
_TESTLIB_REJECTION = re.compile(r"(?m)^(wrong answer|wrong output format|unexpected eof|FAIL) ")
_POINTS_CODE = 7
#: `_pc(n)` exits with n, or with this much more if it was built with -DTESTSYS.
_TESTSYS_BASE = 50


class StatedScore(NamedTuple):
    """A score as a checker wrote it."""

    text: str
    #: What a right output gets, unless `checker_max_score` says otherwise.
    usual_most: int = 1
    #: It is from 0 to 1 whatever that key says.
    is_share: bool = False

    @property
    def number(self) -> float | None:
        """None for all but a plain number, and so for NaN."""
        return None if "," in self.text else number_in(self.text)


def testlib_score(status: int, said: str) -> StatedScore | None:
    """What `quitp` or `_pc` gave, if both the exit code and the words are theirs.

    A message may quote the output, so a program could add lines of its own. None of them can
    raise its score, or make one of a rejection.
    """
    found = []
    for points, percent in TESTLIB_LEAD.findall(said):
        if points and status == _POINTS_CODE:
            found.append(StatedScore(points))
        elif percent and (status - int(percent)) % 256 in (0, _TESTSYS_BASE):
            found.append(StatedScore(percent, 100))
    is_rejection = status not in (0, _POINTS_CODE) and _TESTLIB_REJECTION.search(said)
    if is_rejection or len({score.usual_most for score in found}) != 1:
        return None
    return min(found, key=lambda score: score.number or 0)


def kattis_score(read: Callable[[str], str | None]) -> StatedScore | None:
    """What an accepting checker left in its feedback folder. `read` gives None for no file."""
    score, multiplier = read(_SCORE_FILE), read(_MULTIPLIER_FILE)
    if multiplier is None:
        return None if score is None else StatedScore(score.strip())
    both = f"both {_SCORE_FILE} and {_MULTIPLIER_FILE}"
    return StatedScore(multiplier.strip() if score is None else both, is_share=True)
