"""Which fields are words and which are decimals."""

import re
from collections.abc import Collection
from dataclasses import replace

from judge.inputs.description.model import Field
from judge.inputs.description.syntax.faults import Refusal, on_line
from judge.inputs.description.syntax.grammar import Chain, formula_of, walk
from judge.inputs.description.syntax.sets import (
    interval_in,
    is_of_letters,
    is_of_numbers,
    letters_in,
    words_in,
)
from judge.inputs.description.syntax.spelling import INDICES, spelled_out, unknown
from judge.inputs.description.syntax.statements import Claim, Statement

MOST_PLACES = 30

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


def subjects_of(claim: Claim, labels: Collection[str]) -> list[str]:
    """The labels of the fields that a claim is about."""
    nodes = [spelled_out(formula_of(subject), labels) for subject in claim.subjects]
    for node, written in zip(nodes, claim.subjects, strict=True):
        if node.kind != "name" or node.text not in labels:
            if node.text in ("given", "graph", "tree"):
                raise Refusal("say it of the two ends of the edges, as in `U V is a tree`")
            if len(written) > 1 and sum(other.text not in labels for other in nodes) > 1:
                examples = "`X Y is distinct` or `A is sorted`"
                raise Refusal(f"a constraint starts with names from `input:`, as in {examples}")
            raise unknown(written, labels)
        is_listed = sum(other.text == node.text for other in nodes) > 2
        if not is_listed and any(part.text not in INDICES for part in node.parts):
            raise Refusal(f"this can be said of all of {node.text}, but not of `{written}` alone")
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
                field = _as_claimed(plain, claim.predicate, label in measured, labels)
                if field != plain:
                    known = fields[label]
                    fields[label] = field if known == plain else _narrowed(known, field)
    return fields


def _narrowed(known: Field, field: Field) -> Field:
    """A later line, such as a group's, may leave out some of the letters or the words."""
    if field.letters and set(field.letters) <= set(known.letters):
        return field
    if field == known or (field.words and set(field.words) <= set(known.words)):
        return field
    raise Refusal(f"another line says otherwise of {field.label}; keep one of them")


def _as_claimed(field: Field, predicate: str, is_measured: bool, labels: list[str]) -> Field:
    if word := WORD.fullmatch(predicate):
        return replace(field, letters=letters_in(word[1]))
    if re.fullmatch("is (a )?binary (string|word)s?", predicate):
        return replace(field, letters="01")
    if decimals := DECIMALS.fullmatch(predicate):
        if (places := int(decimals[2])) > MOST_PLACES:
            raise Refusal(f"a decimal may have {MOST_PLACES} places")
        return replace(field, places=places, keeps_zeros=decimals[1] in (None, "exactly "))
    if not (among := AMONG.fullmatch(predicate)):
        return field
    if is_measured and is_of_letters(among[1]):
        return replace(field, letters=letters_in(among[1]))
    if interval_in(among[1], field.label, labels) or is_of_numbers(among[1]):
        return field
    return replace(field, words=tuple(words_in(among[1], labels)))
