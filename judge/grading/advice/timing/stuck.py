"""Signs that an input's size does not explain a time-out."""

import re
from collections.abc import Sequence

from judge.base.text import start_of
from judge.grading.advice.timing.outline import SourceOutline
from judge.grading.advice.timing.pace import Pace
from judge.grading.verdicts import CaseRun
from judge.languages.source import Source, without_comments
from judge.model import Case

#: On an input with no more values than this, and none larger, plain loops end at once.
_SMALL_INPUT = 500, 10_000
_TINY_INPUT = 12, 10
_LARGE_CONSTANT = re.compile(r"\d[\d_']{3}|\d\.?[eE]\+?\d|\d[uUlL]* *(\*\*|<<)|pow|0[xX]|MAX")


def why_not_size(run: CaseRun, runs: Sequence[CaseRun], pace: Pace) -> str:
    """Why the input's size does not explain the time, if it doesn't."""
    count, largest = _extent(run.case)
    if not is_small(run.case):
        return pace.abrupt
    quickest = min((each.execution.cpu_ms for each in runs), default=0)
    for other in runs:
        if other.execution.succeeded and other.execution.cpu_ms < 2 * quickest + 20:
            size, top = _extent(other.case)
            if size >= count and top >= largest:
                return f"it ends at once on {other.case.name}, which is no smaller"
    is_tiny = count <= _TINY_INPUT[0] and largest <= _TINY_INPUT[1]
    return "this input is tiny" if is_tiny else pace.abrupt


def is_small(case: Case) -> bool:
    """Whether an input has few values, and none that is large."""
    count, largest = _extent(case)
    return count <= _SMALL_INPUT[0] and largest <= _SMALL_INPUT[1]


def may_work_long(source: Source, outline: SourceOutline) -> bool:
    """Whether a source could take long on a small input and still end, as a sieve does."""
    code = without_comments(source.text, source.language.syntax)
    has_plain_loops = not outline.may_recurse and any(each.may_be_endless for each in outline.loops)
    return not has_plain_loops or bool(_LARGE_CONSTANT.search(code))


def _extent(case: Case) -> tuple[int, int]:
    """About how many values a small input has, and its largest number."""
    data = start_of(case.input, 20 * _SMALL_INPUT[0])
    numbers = re.findall(rb"[0-9]{1,18}", data)
    return len(numbers) + len(re.findall(rb"[^\s0-9-]", data)), max(map(int, numbers), default=0)
