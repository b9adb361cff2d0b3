"""From a profile to the line where the time goes, or the loop that is never left."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from judge.grading.advice.timing.outline import Loop, SourceOutline
from judge.grading.advice.timing.profile import StackSample

_FEWEST_SAMPLES = 10
#: A line is named if it takes this share of the time, and otherwise a loop that takes the other.
_SHARE_OF_LINE, _SHARE_OF_LOOP = 0.45, 0.6
_SHARE_OF_CALLER = 0.8


class HotSpot(NamedTuple):
    """A line that takes much of the time, with all that it runs."""

    line: int
    share: float
    #: It is the first line of a loop, and the share is that of the whole loop.
    is_loop: bool
    #: The line of another function through which nearly all that time comes.
    caller: int | None


def hot_spot(samples: Sequence[StackSample], outline: SourceOutline) -> HotSpot | None:
    """The smallest part of the source that takes most of the time, if any does."""
    if len(samples) < _FEWEST_SAMPLES:
        return None
    tops = [each.frames[-1].line if each.is_exact else None for each in samples]
    for line, count in Counter(filter(None, tops)).most_common(1):
        if count >= _SHARE_OF_LINE * len(samples):
            return _spot(samples, line, line, is_loop=False)
    # A loop of a function that is called comes before the loop that calls it.
    spots = [_spot(samples, loop.first, loop.last, is_loop=True) for loop in outline.loops]
    hot = [
        each for each in zip(spots, outline.loops, strict=True) if each[0].share >= _SHARE_OF_LOOP
    ]
    if hot:
        return max(hot, key=lambda each: (_depth(samples, each[1]), each[1].first))[0]
    line, count = Counter(each.frames[-1].line for each in samples).most_common(1)[0]
    return _spot(samples, line, line, False) if count >= len(samples) / 5 else None


def loops_never_left(samples: Sequence[StackSample], outline: SourceOutline) -> list[Loop]:
    """The loops that hold every sample and need not end, outermost first. None in a recursion."""
    if len(samples) < _FEWEST_SAMPLES or any(map(_is_recursive, samples)):
        return []
    endless = (loop for loop in outline.loops if loop.may_be_endless)
    holding = (each for each in endless if all(_level(s, *each[:2]) >= 0 for s in samples))
    return sorted(holding, key=lambda each: (_depth(samples, each), each.first))


def _is_recursive(sample: StackSample) -> bool:
    return len(set(sample.frames)) < len(sample.frames)


def _level(sample: StackSample, first: int, last: int) -> int:
    """The place of its outermost frame among these lines, or -1."""
    return next((at for at, frame in enumerate(sample.frames) if first <= frame.line <= last), -1)


def _depth(samples: Sequence[StackSample], loop: Loop) -> int:
    return Counter(_level(each, loop.first, loop.last) for each in samples).most_common(1)[0][0]


def _spot(samples: Sequence[StackSample], first: int, last: int, is_loop: bool) -> HotSpot:
    callers: Counter[int | None] = Counter()
    for sample in samples:
        if (level := _level(sample, first, last)) >= 0:
            function, outer = sample.frames[level].function, reversed(sample.frames[:level])
            # The call of `main`, or of a comprehension on the same line, tells nothing.
            found = next((each for each in outer if each.function != function), None)
            is_telling = found and function != "main" and not first <= found.line <= last
            callers[found.line if found and is_telling else None] += 1
    total = callers.total()
    caller = next((c for c, count in callers.items() if count >= _SHARE_OF_CALLER * total), None)
    return HotSpot(first, total / len(samples), is_loop, caller)
