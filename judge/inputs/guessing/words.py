"""The alphabets and lengths of words."""

import string
from collections.abc import Iterable, Iterator

from judge.inputs.guessing.fields import SeenField, Text, is_rectangle

_ALPHABETS = {"a-z": string.ascii_lowercase, "A-Z": string.ascii_uppercase, "0-9": string.digits}
_MOST_LISTED, _LONGEST_LIST = 30, 300


def round_above(value: int) -> int:
    """A modest, round bound: the least power of ten from 10 that is not below the value."""
    bound: int = 10 ** len(str(max(value - 1, 1)))
    return bound


def quoted(text: str) -> str:
    """A word or a letter as a description takes it."""
    if text.isascii() and text.removeprefix("-").isalnum() and text not in ("and", "or", "to"):
        return text
    return f"'{text}'" if '"' in text else f'"{text}"'


def word_constraints(field: SeenField) -> Iterator[Text]:
    words = sorted(set(field.tokens))
    # Quotes tell a word such as 007 from a number.
    listing = " ".join(f'"{w}"' if w.lstrip("-")[:1].isdigit() else quoted(w) for w in words)
    if _is_one_of_few(field) and len(words) <= _MOST_LISTED and len(listing) <= _LONGEST_LIST:
        yield field, f" in {listing}"
        return
    yield field, f" is a word of {' '.join(_alphabet(field))}"
    lengths = set(map(len, words))
    if field.letters:
        yield "len(", field, ") = ", field.letters
    elif len(lengths) == 1 and (len(words) > 2 or is_rectangle(field) or lengths == {1}):
        yield "len(", field, f") = {max(lengths)}"
    else:
        yield "1 <= len(", field, f") <= {round_above(max(lengths))}"


def _is_one_of_few(field: SeenField) -> bool:
    """Commands and directions are, and so are words with a form that a description can't give."""
    words, letters = set(field.tokens), set("".join(field.tokens))
    if field.letters or (is_rectangle(field) and not field.length) or letters <= set(string.digits):
        return False
    if any('"' in word and "'" in word for word in words):
        return False
    if max(map(len, words)) == 1:
        return not (len(words) > 4 and len(field.tokens) < 2 * len(words))
    has_form = any(map(str.isdigit, letters)) or (
        any(map(str.isalpha, letters)) and not all(map(str.isalpha, letters))
    )
    return has_form or (len(words) <= 8 and len(field.tokens) >= max(1.5 * len(words), 4))


def _alphabet(field: SeenField) -> Iterable[str]:
    text = "".join(field.tokens)
    letters, names = set(text), []
    is_board = is_rectangle(field) and not text.isalnum()
    for name, alphabet in _ALPHABETS.items():
        own = [letter for letter in text if letter in alphabet]
        kinds = len(set(own))
        if name == "a-z":
            is_few = kinds <= 2 and len(own) >= 3 * kinds
        else:
            is_few = kinds <= 6 and len(own) >= (1.5 if name == "A-Z" else 2.5) * kinds
        if own and not (is_few or (is_board and kinds <= 6)):
            names.append(name)
            letters -= set(alphabet)
    return [*names, *map(quoted, sorted(letters))]
