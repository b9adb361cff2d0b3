"""Sets as people write them: of numbers, of words and of letters."""

import re
import string
from collections.abc import Collection, Iterator

from judge.inputs.description.syntax.faults import Refusal
from judge.inputs.description.syntax.pasted import NAME, QUOTED, unquote

_LETTERS = r"(?: (?:English|Latin))?(?: (?:letters?|alphabets?|characters?))?"
_ALPHABETS = (
    (rf"\blower[- ]?case\b{_LETTERS}|\bsmall\b{_LETTERS}|(?:알파벳 )?소문자", "a-z"),
    (rf"\bupper[- ]?case\b{_LETTERS}|\bcapital\b{_LETTERS}|(?:알파벳 )?대문자", "A-Z"),
    (r"\b(?:English |Latin )?(?:letters|alphabets?)\b|알파벳", "a-z A-Z"),
    (r"\bdigits\b|숫자", "0-9"),
    (r"\b(\d)'?s\b", r"\1"),
    (r"\b(?:and|or|the|only|characters)\b", ""),
)
_RUNS = (string.digits, string.ascii_lowercase, string.ascii_uppercase)
_SPAN = r"\w(?:-|\.\.)\w"
_WORD = re.compile(rf"[-+]?\w+[-+]?|\W+|(?:{_SPAN})+")


def interval_in(text: str, subject: str, labels: Collection[str]) -> str | None:
    """A set such as `[1, N]`, `[0, N)` or `1..N`, as a chain of comparisons."""
    if bounds := re.fullmatch(r"([(\[])((?:[^,]|,\d{3}\b)+),((?:[^,]|,\d{3}\b)+)([)\]])", text):
        start, low, high, end = bounds.groups()
    elif len(found := members(text)) == 1 and len(ends := found[0].split("..")) == 2:
        start, (low, high), end = "[", ends, "]"
    else:
        return None
    if not all(re.search(r"\d", e) or set(re.findall(NAME, e)) & set(labels) for e in (low, high)):
        return None
    if start + end == "()":
        choices = f"`{subject} in {low} {high.strip()}` or `{low} < {subject} <{high}`"
        raise Refusal(f"this has two meanings; write {choices}")
    return f"{low} {'<=' if start == '[' else '<'} {subject} {'<=' if end == ']' else '<'} {high}"


def members(text: str) -> list[str]:
    """The items of a set, such as `{L, R}` or `0..6 9`, with their quotes still on."""
    text = text.strip()
    if text[:1] + text[-1:] in ("{}", "[]", "()"):
        inner = text[1:-1]
        if re.search(r"[\w,]", inner) or re.fullmatch(r"[^ ()\[\]{}]{2,}", inner):
            text = inner.strip()
    if re.fullmatch(r"\w+(?: ?[|/] ?\w+)+", text):
        text = re.sub("[|/]", " ", text)
    text = re.sub(rf"({QUOTED}) ?(?:-|~|\.\.+|to) ?({QUOTED})", _quoted_span, text)
    text = re.sub(r"((?:-?\d+, ?)+)(-?\d+)(?=,? ?\.\.\.)", _first_of_run, text)
    text = re.sub(r"(?<=\w),? *(?:\.{2,}|~| to | - ),? *(?=-?\w)", "..", text)
    text = re.sub(r"^(\d+)-(?=[A-Z]$)", r"\1..", text)
    text = re.sub(r"(?<![\d,])\d{1,3}(?=,0\d\d)(,\d{3})+|\.\.\d{1,3}(,\d{3})+", _no_commas, text)
    text = re.sub(r"(?<=\S),|,(?=\S)| (?:or|and)(?= \S+$)", " ", text)
    if not (found := text.split()):
        raise Refusal("the set is empty; list its values, as in `G in 0 1 2`")
    return found


def words_in(text: str, labels: Collection[str] = ()) -> list[str]:
    """The words of a set, with each range such as `a-z` written out."""
    found = members(text)
    has_numbers = any(re.match(r"-?\d", member) for member in found)
    for member in found:
        if not _WORD.fullmatch(member) or (has_numbers and member in labels):
            advice = "put a word in quotes, and give a range as in `1 <= A <= N`"
            raise Refusal(
                f"a set lists numbers or words, and `{unquote(member)}` is neither; {advice}"
            )
    words = (_without_blanks(word) for member in found for word in _spread(member))
    return list(dict.fromkeys(words))


def letters_in(text: str) -> str:
    for names, letters in _ALPHABETS:
        text = re.sub(names, letters, text, flags=re.IGNORECASE)
    found = members(text)
    for member in found:
        if re.fullmatch("spaces?|blanks?", member):
            _without_blanks(" ")
        # `abc` and `aeiou` are lists of letters, and `vowels` is not.
        is_word = re.fullmatch(r"[A-Za-z][a-z]{2,}|[^\W\d_A-Za-z]{2,}", member)
        if is_word and not (member.isascii() and list(member) == sorted(set(member.lower()))):
            raise Refusal(f"can't read `{member}` as letters; list them, as in `a-z 0-9` or `. #`")
    pieces = [piece for member in found for piece in re.findall(rf"{_SPAN}|.", member)]
    letters = "".join(dict.fromkeys("".join(word for p in pieces for word in _spread(p))))
    return _without_blanks(letters)


def is_of_numbers(text: str) -> bool:
    return all(re.match(r"[-+]?(?!0\d)\d", member) for member in members(text))


def is_of_letters(text: str) -> bool:
    return all(re.fullmatch(rf".|({_SPAN})+", member) for member in members(text))


def _quoted_span(found: re.Match[str]) -> str:
    """`'a'-'z'` is `a-z`."""
    span = unquote(f"{found[1]}-{found[2]}")
    return span if re.fullmatch(_SPAN, span) else found[0]


def _first_of_run(found: re.Match[str]) -> str:
    """Before dots, `1, 2` is `1`."""
    *earlier, last = map(int, re.findall(r"-?\d+", found[0]))
    if earlier != list(range(last - len(earlier), last)):
        raise Refusal(
            "dots in a set go up by 1; list all its values, or add `A % 2 = 1` to a range"
        )
    return str(earlier[0])


def _no_commas(found: re.Match[str]) -> str:
    return found[0].replace(",", "")


def _spread(member: str) -> Iterator[str]:
    if not re.fullmatch(rf"({_SPAN})+", member):
        yield unquote(member)
        return
    for first, last in re.findall(r"(\w)(?:-|\.\.)(\w)", member):
        is_one_run = not first.isascii() or any(first in run and last in run for run in _RUNS)
        if first > last or not is_one_run:
            raise Refusal(f"`{first}-{last}` is no range; write one such as `a-z`, `A-Z` or `0-9`")
        yield from map(chr, range(ord(first), ord(last) + 1))


def _without_blanks(word: str) -> str:
    if not word or not word.isprintable() or " " in word:
        raise Refusal("a word can't be empty or hold a blank; use a name for each word of the line")
    return word
