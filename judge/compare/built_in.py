"""The checkers `lines`, `tokens` and `exact`, and float tolerance."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from judge.base.text import Content, content_from, excerpt, show_invisible, well_formed
from judge.compare.streams import Difference, first_difference, tokens, trimmed_lines
from judge.model import Comparison

BUILT_IN_CHECKERS = ("lines", "tokens", "exact")

WORD = rb"\S+"
# Not `float` alone, which also takes `1_0`, `nan` and `inf`.
NUMBER = re.compile(rb"[-+]?([0-9]++\.?[0-9]*+|\.[0-9]++)([eE][-+]?[0-9]++)?")
#: More than doubles can be off by: for their size, and near 0 under the largest tolerance.
_ROUNDING, _UNDERFLOW = 1e-15, 1e-300
_TOLERANCE_DIGITS = 20
_USUAL_TOLERANCES = 1e-6, 1e-6
_LONGEST_SHOWN = 70
_SPELLED = {b"\\": b"\\\\", b" ": rb" \x20 ", b"\n": rb" \n ", b"\t": rb" \t "}
_SPELLED |= {b"\r": rb" \r ", b"\v": rb" \v ", b"\f": rb" \f "}

#: The absolute one and the relative one.
Tolerances = tuple[float | None, float | None]


class TokenDifference(NamedTuple):
    """The first pair of tokens that don't match. One is None where its text has ended."""

    #: From 1.
    number: int
    expected: bytes | None
    actual: bytes | None
    #: What was counted as a token.
    pattern: bytes


def compare(checker: str, comparison: Comparison, answer: Content, output: Content) -> str | None:
    """What the built-in checker of this name finds wrong with an output, or None if nothing."""
    found = objection(checker, comparison, answer, output)
    if found is None:
        return None
    if isinstance(found, TokenDifference):
        return _complaint(f"token {found.number}", found.expected, found.actual)
    if b"" in (found.expected, found.actual) and None in found:
        return f"line {found.line}: the line breaks differ"
    return _complaint(f"line {found.line}", found.expected, found.actual)


def objection(
    checker: str, comparison: Comparison, answer: Content, output: Content
) -> Difference | TokenDifference | None:
    """The first difference that the built-in checker of this name does not allow."""
    tolerances = comparison.tolerances

    def read(content: Content) -> Iterable[bytes]:
        return map(bytes.lower, content()) if comparison.ignore_case else content()

    difference = first_difference(read(answer), read(output))
    if difference is None or checker == "exact":
        return difference
    expected, actual = read(answer), read(output)
    if comparison.space_sensitive:
        if tolerances == (None, None):
            return difference
        expected, actual = tokens(_blanks_as_words(expected)), tokens(_blanks_as_words(actual))
        return _compare_tokens(expected, actual, tolerances, rb"\S+|\s")
    if checker == "tokens":
        return _compare_tokens(tokens(expected), tokens(actual), tolerances, WORD)
    expected, actual = trimmed_lines(expected), trimmed_lines(actual)
    if tolerances == (None, None):
        return first_difference(expected, actual)
    return _compare_tokens(tokens(expected, True), tokens(actual, True), tolerances, rb"\S+|\n")


def likely_objection(answer: Content, output: Content) -> Difference | TokenDifference | None:
    """The first difference that a problem's own checker is likely to mind.

    Most allow other spacing, and many allow other case and a small error in a decimal.
    """
    first = None
    for number, (wanted, given) in enumerate(zip_longest(tokens(answer()), tokens(output())), 1):
        if wanted != given:
            found = TokenDifference(number, wanted, given, WORD)
            if not (wanted and given):
                return found
            is_near = b"." in wanted + given and _close(wanted, given, _USUAL_TOLERANCES)
            if not is_near and wanted.lower() != given.lower():
                return found
            first = first or found
    return first or first_difference(trimmed_lines(answer()), trimmed_lines(output()))


def _blanks_as_words(chunks: Iterable[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        # In order: each step adds what the steps before it would replace.
        for plain, spelled in _SPELLED.items():
            chunk = chunk.replace(plain, spelled)
        yield chunk


def _compare_tokens(
    expected: Iterable[bytes], actual: Iterable[bytes], tolerances: Tolerances, pattern: bytes
) -> TokenDifference | None:
    for number, (wanted, given) in enumerate(zip_longest(expected, actual), start=1):
        if wanted != given and not _close(wanted, given, tolerances):
            return TokenDifference(number, wanted, given, pattern)
    return None


def _close(wanted: bytes | None, given: bytes | None, tolerances: Tolerances) -> bool:
    """Within either tolerance. The relative one is relative to the answer."""
    if tolerances == (None, None):
        return False
    if not (wanted and given and NUMBER.fullmatch(wanted) and NUMBER.fullmatch(given)):
        return False
    answer, value = float(wanted), float(given)
    absolute, relative = tolerances
    allowed = max(absolute or 0, (relative or 0) * abs(answer))
    # Doubles settle nearly every pair. Near the bound or beyond their range, the digits do.
    rounding = (abs(answer) + abs(value) + allowed) * _ROUNDING + _UNDERFLOW
    if abs(room := allowed - abs(answer - value)) > rounding:
        return room > 0
    return _exactly_close(wanted.decode(), given.decode(), absolute or 0, relative or 0)


def _exactly_close(wanted: str, given: str, absolute: float, relative: float) -> bool:
    import decimal

    # These digits hold the bound exactly, so a difference that is rounded up passes it only if
    # the true one does. The cost then depends on the digits written, and not on the exponents.
    digits = len(wanted) + len(given) + _TOLERANCE_DIGITS
    context = decimal.Context(
        digits, decimal.ROUND_UP, decimal.MIN_EMIN, decimal.MAX_EMAX, traps=[]
    )
    answer = context.create_decimal(wanted)
    if context.flags[decimal.Inexact]:
        return False
    error = context.subtract(answer, context.create_decimal(given)).copy_abs()
    if error <= context.create_decimal(repr(absolute)):
        return True
    share = context.multiply(answer.copy_abs(), context.create_decimal(repr(relative)))
    return error.is_finite() and error <= share


def _complaint(place: str, expected: bytes | None, actual: bytes | None) -> str:
    return f"{place}: expected {_quoted(expected)}, got {_quoted(actual)}"


def _quoted(text: bytes | None) -> str:
    if text is None:
        return "the end of the output"
    if text in (b"", b"\n"):
        return "a line break" if text else "an empty line"
    shown = excerpt(content_from(text), _LONGEST_SHOWN)
    return f'"{show_invisible(well_formed(shown))}"'
