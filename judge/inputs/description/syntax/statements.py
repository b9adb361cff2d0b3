"""A line of `constraints:`, cut into chains of comparisons and claims in words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.inputs.description.syntax.faults import Fault
from judge.inputs.description.syntax.grammar import Chain, Node, chain_of, walk
from judge.inputs.description.syntax.pasted import NAME, QUOTED, plain_text, quote, unquote


class Claim(NamedTuple):
    """Such as `U V is a tree`."""

    subjects: list[str]
    #: All from the verb on, with "is" for "are" and "has" for "have".
    predicate: str
    #: Written as in `X, Y are`, which may be meant of each one or of the pair.
    is_plural: bool


Statement = Chain | Claim

_VERB = re.compile(r"(?<=\S) +(is|are|in|has|have|forms?|consists?|contains?)(?:\b|(?=[{\[]))")
_SUBJECT = rf"{NAME}(?:\{{[^{{}}]*\}}|(?:\[[^\[\]]*\])*)"
_SEPARATOR = re.compile(r" *(?:[,;](?: *and\b)?|\band\b|&&|∧) *")
_COMPARES = re.compile(r"[\w)\]}|] *(?:[<>]=?|[!=]?=) *(?:[-+(|]*\w{2}|[-+(|]*\w(?! [^\w<>=])|$)")
_NEXT_CLAIM = re.compile(rf"\(?{_SUBJECT}(?: {_SUBJECT})*\)? +(?:is|are|in|has|have)\b")
_SET = re.compile(r"\b(?:in|of|through|has|have)\b(?!.*\w *[<>]=)(.*)")
_ONE_CHARACTER = re.compile(rf"\S|\w(?:-|\.\.)\w|{QUOTED}|and|or|\W+")
_BULLET = re.compile(r"^(?:[•·∙◦▪‣●○■・*+] *|- +(?=[^ ])|\d{1,2}[.)] +)")
_SAYS_NOTHING = re.compile(
    r"(all|every)( the| of the)?( input| given)? (values?|numbers?|inputs?)( in( the)? input)?"
    r" (are|is)( an)? integers?|입력.*정수(이다|다)?|入力.*整数.*",
    re.IGNORECASE,
)
_OVER_TESTS = r"(?: (?:over|across|in|for) all (?:the )?(?:test ?cases|tests|cases))?"
_AT_MOST = r"(?:does not|doesn't|do not|will not|won't) exceed|is (?:at most|no more than)"
_IN_WORDS = (
    (r"^it is guaranteed that ", ""),
    (rf"(?:\bthe )?\bsum of (?:all )?(.+?){_OVER_TESTS} (?=does|is |will|won't|[<=])", r"sum(\1) "),
    (rf"(?:\bthe )?\blength of ({_SUBJECT})", r"len(\1)"),
    (rf" (?:{_AT_MOST}) ", " <= "),
    (r" is at least ", " >= "),
    (r"(\S+) is (?:an integer )?(?:between|from) (\S+) (?:and|to) (\S*[^\s,])", r"\2 <= \1 <= \3"),
    (r",? \(?inclusive\)?", ""),
    (r"\bfor (?:all|each|every|any) (?:valid )?[ij](?:, ?[ij])?$", ""),
    (r" (?:for (?:all|each|every|any)|for|where|if)(?= \(?(?:\d <=? ?|\d<=?)?[ij]\b)", ";"),
)


def statements_in(line: str) -> list[Statement]:
    text = _without_comment(_with_characters_quoted(plain_text(line))).strip()
    text = _unwrapped(_BULLET.sub("", re.sub(" +", " ", text)))
    if not text or _SAYS_NOTHING.fullmatch(text) or text.lower().rstrip(":") == "constraints":
        return []
    for old, new in _IN_WORDS:
        text = re.sub(old, new, text, flags=re.IGNORECASE)
    return list(_statements(text))


def _with_characters_quoted(text: str) -> str:
    """In `count(G, #)` and `G[1][1] = .`, a sign stands for itself."""
    for pattern in (
        rf"(\bcount *\( *{_SUBJECT} *, *)(\S|[^\s)]+)(?= *\))",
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
    if quote("#") in before or re.search(r"\{.*\}|decimal|diagonal", before):
        return False
    rest = re.split(r"#|[,;] +(?=\w+ (?:is|in|has) |[^,]*[<=])", after)[0]
    fits = all(map(_ONE_CHARACTER.fullmatch, rest.replace(",", " ").split()))
    has_signs = any(not re.search(r"\w", unquote(member)) for member in before.split())
    is_set_off = before.endswith("  ")
    if fits:
        return has_signs or not is_set_off or not rest.strip()
    if has_signs and not is_set_off:
        advice = "write '#' for the character, or put two blanks before a comment"
        raise Fault(f"this # may be a character or the start of a comment; {advice}")
    return False


def _unwrapped(text: str) -> str:
    """Without a full stop, or brackets round it all."""
    while True:
        shorter = re.sub(r"(?<=[\w)\]}|$])(?:[.,;]| ?\\\\)$|(?<=[^\x00-\x7f])\.$", "", text).strip()
        if re.search(r"(?:of|through) \S*[^\w\s{}()\[\],-]\w+\.$", text):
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
        names = re.findall(_SUBJECT, re.sub(r"\b(?:and|all|All|each|Each|The|the) ", " ", subjects))
        if not names:
            raise Fault(f"a name from `input:` must stand before `{verb[1]}`")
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
            raise Fault("put a comma between two constraints, or each on a line of its own")
        formulas, subjects = text[: cut.start()], text[cut.end() :]
    if re.search(r"[^\s(),.]", re.sub(_SUBJECT, "", subjects)):
        raise Fault(f"only names from `input:` can stand where `{unquote(subjects)}` does")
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
    text = re.sub(r",? *\band\b|&&|∧", ",", text)
    for piece in text.split(";"):
        if piece := piece.strip(" ,$"):
            if not re.search("[<>=]", piece):
                examples = "such as `1 <= N <= 100`, `A is sorted` or `G in 0 1`"
                raise Fault(f"`{unquote(piece)}` is no constraint; write one {examples}")
            yield from _parted(chain_of(piece))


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


def _cut(chain: Chain, group: list[Node], after: str, following: list[Node]) -> int:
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
