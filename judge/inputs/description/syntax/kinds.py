"""Which fields are words and which are decimals, and the sets that say so."""

import re
import string
from collections.abc import Collection, Iterator
from dataclasses import replace

from judge.inputs.description.model import Field
from judge.inputs.description.syntax.faults import Fault, on_line
from judge.inputs.description.syntax.grammar import Chain, formula_of, walk
from judge.inputs.description.syntax.pasted import unquote
from judge.inputs.description.syntax.spelling import INDICES, spelled_out, unknown
from judge.inputs.description.syntax.statements import Claim, Statement

MOST_PLACES, MOST_MEMBERS = 30, 100_000

WORD = re.compile(
    r"(?:is (?:an? )?(?:non-?empty )?(?:words?|strings?) (?:consisting |made )?(?:of|over)"
    r"|consists? (?:only )?of|contains? only)(?: only)? (.+)"
)
AMONG = re.compile(
    r"(?:(?:is in|in|is one of|is either)(?![a-z])|is(?= \S+(?:, \S+)*,? or \S+$)) ?(.+)"
)
DECIMALS = re.compile(
    r"has (exactly |up to |at most )?([0-9]{1,9}) "
    r"(?:decimals?|decimal (?:places?|digits?)|digits? after the (?:decimal )?point)"
)

_ALPHABETS = (
    (
        r"lower[- ]?case (?:and|or) upper[- ]?case|upper[- ]?case (?:and|or) lower[- ]?case",
        "a-z A-Z",
    ),
    (r"lower[- ]?case|small", "a-z"),
    (r"upper[- ]?case|capital", "A-Z"),
)
_LETTERS = r"(?: (?:English|Latin))?(?: (?:letters?|alphabets?|characters?))?"
_RUNS = (string.digits, string.ascii_lowercase, string.ascii_uppercase)


def subjects_of(claim: Claim, labels: Collection[str]) -> list[str]:
    """The labels of the fields that a claim is about."""
    nodes = [spelled_out(formula_of(subject), labels) for subject in claim.subjects]
    for node, written in zip(nodes, claim.subjects, strict=True):
        if node.kind != "name" or node.text not in labels:
            raise unknown(written, labels)
        is_listed = sum(other.text == node.text for other in nodes) > 2
        if not is_listed and any(part.text not in INDICES for part in node.parts):
            raise Fault(f"this can be said of all of {node.text}, but not of `{written}` alone")
    return list(dict.fromkeys(node.text for node in nodes))


def fields_of(labels: list[str], statements: list[tuple[int, Statement]]) -> dict[str, Field]:
    """A field for each label, with no length yet."""
    fields = {label: Field(label, label) for label in labels}
    measured = {
        node.parts[0].text
        for _, chain in statements
        if isinstance(chain, Chain)
        for group in chain.groups
        for value in group
        for node in walk(spelled_out(value, fields))
        if node.kind == "call" and node.text in ("len", "bars")
    }
    for line, claim in statements:
        if not isinstance(claim, Claim):
            continue
        with on_line(line):
            for label in subjects_of(claim, fields):
                plain = Field(label, label)
                field = _as_claimed(plain, claim.predicate, label in measured)
                if field != plain:
                    if fields[label] not in (plain, field):
                        raise Fault(f"an earlier line says otherwise of {label}; keep one of them")
                    fields[label] = field
    return fields


def members(text: str) -> list[str]:
    """The items of a set, such as `{L, R}` or `0..6 9`, with their quotes still on."""
    text = text.strip()
    if len(text) > 2 and text[0] + text[-1] in ("{}", "[]") and (text[1] != " " or "," in text):
        text = text[1:-1]
    text = re.sub(r"(?<=\w),? *(?:\.{2,}|~| to ),? *(?=-?\w)", "..", text)
    text = re.sub(r"(?<![\d,])\d{1,3}(?=,0\d\d)(,\d{3})+|\.\.\d{1,3}(,\d{3})+", _no_commas, text)
    text = re.sub(r"(?<=\S),|,(?=\S)| (?:or|and)(?= \S+$)", " ", text)
    if not (found := text.split()):
        raise Fault("the set is empty; list its values, as in `G in 0 1 2`")
    return found


def texts_in(text: str) -> list[str]:
    """The words of a set, with each range such as `a-z` written out."""
    return list(dict.fromkeys(word for member in members(text) for word in _spread(member)))


def letters_in(text: str) -> str:
    for names, letters in _ALPHABETS:
        text = re.sub(rf"\b(?:{names}){_LETTERS}", letters, text)
    text = re.sub(r"\b(?:English |Latin )?letters\b", "a-z A-Z", re.sub(r"\bdigits\b", "0-9", text))
    found = members(re.sub(r" (?:and|or) ", " ", text))
    for member in found:
        if re.fullmatch("[a-z]{3,}", member) and (len(found) > 1 or len(set(member)) < len(member)):
            raise Fault(f"can't read `{member}` as letters; list them, as in `a-z 0-9` or `. #`")
    pieces = [piece for member in found for piece in re.findall(r"\w(?:-|\.\.)\w|.", member)]
    letters = "".join(dict.fromkeys("".join(word for p in pieces for word in _spread(p))))
    return _without_blanks(letters)


def is_numbers(text: str) -> bool:
    return all(re.match(r"[-+]?(?!0\d)\d", member) for member in members(text))


def is_range(text: str) -> bool:
    """Whether a set is like `[1, N]` or `1..N`, and not like `a..z`."""
    return bool(re.fullmatch(r"\[ ?[-+]?\d[^,]*(,\d{3})*, ?.*\w.*[\])]", text))


def _no_commas(found: re.Match[str]) -> str:
    return found[0].replace(",", "")


def _as_claimed(field: Field, predicate: str, is_measured: bool) -> Field:
    if word := WORD.fullmatch(predicate):
        return replace(field, letters=letters_in(word[1]))
    if re.fullmatch("is (a )?binary (string|word)s?", predicate):
        return replace(field, letters="01")
    if decimals := DECIMALS.fullmatch(predicate):
        if (places := int(decimals[2])) > MOST_PLACES:
            raise Fault(f"a decimal may have {MOST_PLACES} places")
        return replace(field, places=places, keeps_zeros=decimals[1] in (None, "exactly "))
    if not (among := AMONG.fullmatch(predicate)) or is_range(among[1]):
        return field
    if is_measured and all(re.fullmatch(r".|(\w(-|\.\.)\w)+", each) for each in members(among[1])):
        return replace(field, letters=letters_in(among[1]))
    if is_numbers(among[1]):
        return field
    return replace(field, words=tuple(map(_without_blanks, texts_in(among[1]))))


def _spread(member: str) -> Iterator[str]:
    if not re.fullmatch(r"(\w(-|\.\.)\w)+", member):
        yield unquote(member)
        return
    for first, last in re.findall(r"(\w)(?:-|\.\.)(\w)", member):
        is_one_run = not first.isascii() or any(first in run and last in run for run in _RUNS)
        if first > last or not is_one_run:
            raise Fault(f"`{first}-{last}` is no range; write one such as `a-z`, `A-Z` or `0-9`")
        yield from map(chr, range(ord(first), ord(last) + 1))


def _without_blanks(word: str) -> str:
    if not word or not word.isprintable() or " " in word:
        raise Fault("a word can't be empty or hold a blank; use a name for each word of the line")
    return word
