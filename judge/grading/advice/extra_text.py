"""Telling a right answer among debug prints and prompts from one that is there by chance."""

import operator
import re
from collections.abc import Callable, Iterable
from enum import IntEnum

from judge.base.text import MB, Content, start_of, to_text

_LONGEST_OUTPUT = 4 * MB
#: With so many different answers, a place in the output holds them by design.
_ENOUGH_ANSWERS = 3
_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_LETTER = re.compile(r"[^\W0-9]")
_PUNCTUATION = str.maketrans("[](){},'\"", " " * 9)
_LABEL_END = re.compile(r"[:=>?] ?$")
_WORD_END = re.compile(r"[^\W0-9](?:[.!)]? )?$")
_LABELLED_VALUE = re.compile(r"= ?-?[0-9]")


class _Sign(IntEnum):
    """How well one output shows that it holds the answer."""

    NONE = 0
    #: The answer starts or ends the output, as it may a wrong list.
    WEAK = 1
    STRONG = 2


def hold_their_answers(wrong: Iterable[tuple[Content, Content]]) -> bool:
    """Whether wrong outputs are their answers and other text. Each is given after its answer."""
    signs: dict[int, _Sign] = {}
    for answer, output in wrong:
        wanted, printed = _lines(answer), _lines(output)
        if not (sign := _sign(wanted, printed)):
            return False
        signs[hash(tuple(wanted))] = max(sign, signs.get(hash(tuple(wanted)), sign))
    return _Sign.STRONG in signs.values() or len(signs) >= _ENOUGH_ANSWERS


def _lines(content: Content) -> list[str]:
    """The lines that are not blank, with single spaces. A huge text has none."""
    data = start_of(content, _LONGEST_OUTPUT + 1)
    lines = to_text(data).split("\n") if len(data) <= _LONGEST_OUTPUT else []
    return [" ".join(words) for words in map(str.split, lines) if words]


def _sign(wanted: list[str], printed: list[str]) -> _Sign:
    if not wanted or wanted == printed:
        return _Sign.NONE
    answer, output = " ".join(wanted), " ".join(printed)
    only_words_added = _LETTER.search(output) and _NUMBER.findall(output) == answer.split()
    if only_words_added or any(
        _stands_apart(wanted, printed, way) for way in (operator.eq, _gives)
    ):
        return _Sign.STRONG
    is_at_an_end = output.startswith(f"{answer} ") or output.endswith(f" {answer}")
    is_a_line = any(_gives(line, answer) for line in printed)
    return _Sign.WEAK if " " not in answer and (is_at_an_end or is_a_line) else _Sign.NONE


def _stands_apart(wanted: list[str], printed: list[str], gives: Callable[[str, str], bool]) -> bool:
    """Whether each line of the answer is printed, and no other line could be taken for one."""
    shapes, left = set(map(_shape, wanted)), list(wanted)
    after: list[str] = []
    last = ""
    for line in reversed(printed):
        if left and gives(line, left[-1]):
            last = last or line
            left.pop()
        elif _shape(line) in shapes:
            return False
        elif not last:
            after.append(line)
    if left:
        return False
    if not any(map(_NUMBER.search, after)):
        return True
    # The program went on to print numbers, so one of those may be what it takes for the answer.
    return last == wanted[-1] and (printed[0] == wanted[0] or all(map(_LETTER.search, after)))


def _shape(line: str) -> str:
    """A line with each number as `0`, and each other word as `a`."""
    return re.sub(r"\S+", lambda word: "0" if _NUMBER.fullmatch(word[0]) else "a", line)


def _gives(line: str, wanted: str) -> bool:
    """Whether a line is the wanted one, perhaps after a prompt or a label, or in brackets."""
    # Each of many short lines may be asked about one very long one.
    if len(line) < len(wanted):
        return False
    if line == wanted or line.translate(_PUNCTUATION).split() == wanted.split():
        return True
    # `rpartition` takes quadratic time on a text that repeats itself, and `partition` does not.
    rest, found, label = (part[::-1] for part in line[::-1].partition(wanted[::-1]))
    if not found or _LABELLED_VALUE.search(label):
        return False
    is_labelled = bool(_LABEL_END.search(label[-2:]))
    if _LETTER.search(wanted):
        return is_labelled and not rest
    is_labelled = is_labelled or bool(_WORD_END.search(label[-3:]))
    return is_labelled and not _NUMBER.search(rest)
