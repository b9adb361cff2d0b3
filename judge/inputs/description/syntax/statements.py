"""A line of `constraints:`, cut into chains of comparisons and claims in words."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from judge.inputs.description.syntax.faults import Refusal
from judge.inputs.description.syntax.grammar import Chain, SyntaxNode, chain_of, walk
from judge.inputs.description.syntax.pasted import QUOTED, SUBJECT, plain_text, quote, unquote
from judge.inputs.description.syntax.phrases import in_plain_terms


class Claim(NamedTuple):
    """Such as `U V is a tree`."""

    subjects: list[str]
    #: All from the verb on, with "is" for "are" and "has" for "have".
    predicate: str
    #: Written as in `X, Y are`, which may be meant of each one or of the pair.
    is_plural: bool


Statement = Chain | Claim

_VERB = re.compile(r"(?<=\S) +(is|are|in|has|have|forms?|consists?|contains?)(?:\b|(?=[{\[]))")
_SEPARATOR = re.compile(r" *(?:[,;](?: *and\b)?|\band\b|&&|∧) *")
_COMPARES = re.compile(r"[\w)\]}|] *(?:[<>]=?|[!=]?=) *(?:[-+(|]*\w{2}|[-+(|]*\w(?! [^\w<>=])|$)")
_NEXT_CLAIM = re.compile(rf"\(?{SUBJECT}(?: {SUBJECT})*\)? +(?:is|are|in|has|have)\b")
_SET = re.compile(r"\b(?:in|of|through|has|have)\b(?!.*\w *[<>]=)(.*)")
_ONE_CHARACTER = re.compile(rf"\S|\w(?:-|\.\.)\w|{QUOTED}|and|or|\W+")
#: In `- 5 <= X <= 5`, the dash is a minus.
_BULLET = re.compile(r"^(?:[•·∙◦▪‣●○■・*+] *|- (?!([^<]+?) ?<.*[<=] ?\1$)|\d{1,2}[.)] +)")


def statements_in(line: str) -> list[Statement]:
    text = _without_comment(_with_characters_quoted(plain_text(line))).strip()
    text = _unwrapped(_BULLET.sub("", re.sub(" +", " ", text)))
    return list(_statements(in_plain_terms(text)))


def as_written(line: str) -> str:
    """A line without its comment, for messages."""
    kept = unquote(_without_comment(_with_characters_quoted(plain_text(line)))).count("#")
    ends = [found.start() for found in re.finditer("[#＃]", line)][kept:]
    return line[: ends[0] if ends else None].strip()


def _with_characters_quoted(text: str) -> str:
    """In `count(G, #)` and `G[1][1] = .`, a sign stands for itself."""
    for pattern in (
        rf"(\bcount *\( *{SUBJECT} *, *)(\S|[^\s)]+)(?= *\))",
        r"([\]}] *==? *)([^\w\s])(?=\.?$|[,;]| +(?:#|and\b|$))",
    ):
        text = re.sub(pattern, lambda found: found[1] + quote(unquote(found[2])), text)
    return text


def _without_comment(text: str) -> str:
    while (at := text.find("#")) >= 0:
        listing = _SET.search(text[:at])
        if not listing or not _is_listed(listing[1], text[at + 1 :]):
            return text[:at]
        text = text[:at] + quote("#") + text[at + 1 :]
    return text


def _is_listed(before: str, after: str) -> bool:
    """Whether a `#` among a set's members is one of them, and not the start of a comment."""
    if not before.endswith(" ") or not before.strip() or before.rstrip()[-1] in ",{":
        return True
    if quote("#") in before or re.search(r"\{.*\}|decimal|diagonal|border", before):
        return False
    rest = re.split(r"#|[,;] +(?=\w+ (?:is|in|has) |[^,]*[<=])", after)[0]
    fits = all(map(_ONE_CHARACTER.fullmatch, rest.replace(",", " ").split()))
    has_signs = any(not re.search(r"\w", unquote(member)) for member in before.split())
    is_set_off = before.endswith("  ")
    if fits:
        return has_signs or not is_set_off or not rest.strip()
    if has_signs and not is_set_off:
        advice = "write '#' for the character, or put two blanks before a comment"
        raise Refusal(f"this # may be a character or the start of a comment; {advice}")
    return False


def _unwrapped(text: str) -> str:
    """Without a full stop, or brackets round it all."""
    while True:
        shorter = re.sub(r"(?<=[\w)\]}|$])(?:[.,;]| ?\\\\)$|(?<=[^\x00-\x7f])\.$", "", text).strip()
        if re.search(r"(?:of|through) \S*[^\w\s{}()\[\],-]\w*\.$", text):
            shorter = text
        if shorter[:1] == "(" and _closing(shorter, 0) == len(shorter) - 1:
            shorter = shorter[1:-1].strip()
        if shorter == text:
            return text
        text = shorter


def _closing(text: str, start: int) -> int:
    """Where the bracket at `start` closes, or -1."""
    depth = 0
    for at in range(start, len(text)):
        depth += (text[at] == "(") - (text[at] == ")")
        if not depth:
            return at
    return -1


def _statements(text: str) -> Iterator[Statement]:
    while verb := _VERB.search(text):
        formulas, subjects = _before_verb(text[: verb.start()])
        yield from _chains(formulas)
        rest, text = _after_verb(text[verb.end() :])
        names = re.findall(SUBJECT, re.sub(r"\b(?:and|all|All|each|Each|The|the) ", " ", subjects))
        if not names:
            raise Refusal(f"a name from `input:` must stand before `{verb[1]}`")
        is_plural = verb[1] == "are" and bool(_SEPARATOR.search(subjects)) and "(" not in subjects
        singular = {"are": "is", "have": "has", "form": "is", "forms": "is"}.get(verb[1], verb[1])
        yield Claim(names, f"{singular} {rest.strip()}".strip(), is_plural)
    yield from _chains(text)


def _before_verb(text: str) -> tuple[str, str]:
    """The formulas at the start of a text, and the names at its end."""
    last = max(map(text.rfind, "<>="))
    if last < 0:
        formulas, subjects = "", text
    else:
        cuts = (cut for cut in _SEPARATOR.finditer(text, last) if _is_outside(text, cut.start()))
        cut = next(cuts, None)
        if not cut:
            raise Refusal("put a comma between two constraints, or each on a line of its own")
        formulas, subjects = text[: cut.start()], text[cut.end() :]
    if re.search(r"[^\s(),.]", re.sub(SUBJECT, "", subjects)):
        raise Refusal(f"only names from `input:` can stand where `{unquote(subjects)}` does")
    return formulas, subjects


def _after_verb(text: str) -> tuple[str, str]:
    """The rest of a claim, and the statements that follow it."""
    for cut in _SEPARATOR.finditer(text):
        rest = text[cut.end() :]
        first = re.split(r",(?![^()]*\))", rest)[0]
        if text[: cut.start()].strip() and (_NEXT_CLAIM.match(rest) or _COMPARES.search(first)):
            return text[: cut.start()], rest
    if aside := re.search(r" \([^()]*\w ?[<!]=[^()]*\)$", text):
        return text[: aside.start()], aside[0]
    return text, ""


def _is_outside(text: str, at: int) -> bool:
    return sum(map(text[:at].count, "([{")) == sum(map(text[:at].count, ")]}"))


def _chains(text: str) -> Iterator[Chain]:
    at = -1
    while (at := text.find("(", at + 1)) >= 0:
        # No formula has a comparison in brackets, so this is one of its own.
        if (end := _closing(text, at)) > 0 and re.search("[<>=]", text[at:end]):
            text = f"{text[:at]};{text[at + 1 : end]};{text[end + 1 :]}"
    text = re.sub(r",? *\band\b|&&|∧|(?<=;)[와과] ", ",", text)
    pieces = [piece.strip(" ,$") for piece in text.split(";")]
    for piece, following in pairwise([*pieces, ""]):
        if " or " in piece:
            advice = "give the whole range, and take values out of it as in `A != 0`"
            raise Refusal(f"`or` can't join comparisons; {advice}")
        if re.search("[<>=]", piece):
            yield from _parted(chain_of(piece))
        elif not _introduces(piece, following):
            examples = "such as `1 <= N <= 100`, `A is sorted` or `G in 0 1`"
            raise Refusal(f"`{unquote(piece)}` is no constraint; write one {examples}")


def _introduces(piece: str, formula: str) -> bool:
    """Whether a piece only names what a formula bounds, as in `a_1, ..., a_n (1 <= a_i <= 9)`."""
    words = re.findall(r"[^\s,.]+", re.sub(r"_?(\{[^{}]*\}|\[[^\]]*\])|_\w+", "", piece))
    stems = (word[0] if len(word) == 2 and word.isascii() else word for word in words)
    return all(re.search(rf"(?<!\w){re.escape(stem)}", formula) for stem in stems)


def _parted(whole: Chain) -> Iterator[Chain]:
    """A comma ends a chain in `N <= 9, M <= 5`, but not in `1 <= N, M <= 5`."""
    chain = Chain([whole.groups[0]], [])
    for at, before in enumerate(whole.comparisons, 1):
        group = whole.groups[at]
        chain.comparisons.append(before)
        is_inner = at < len(whole.comparisons) and len(group) > 1
        if is_inner and (cut := _cut(chain, group, whole.comparisons[at], whole.groups[at + 1])):
            yield Chain([*chain.groups, group[:cut]], chain.comparisons)
            chain = Chain([group[cut:]], [])
        else:
            chain.groups.append(group)
    yield chain


def _cut(chain: Chain, group: list[SyntaxNode], after: str, following: list[SyntaxNode]) -> int:
    """How many of a group's values end the chain so far, or 0 if it goes on through them all."""
    if any(node.kind == "dots" for node in group):
        return 0
    for at, node in enumerate(group):
        if not any(inner.kind == "name" for inner in walk(node)):
            return max(at, 1)
    earlier = [node for nodes in chain.groups for node in nodes]
    turns = chain.comparisons[-1][0] != after[0] or after[0] in "=!"
    repeats = any(node in earlier for node in group) or following[0] in group
    return int(turns or repeats or group[0].kind == "operation" != group[1].kind)
