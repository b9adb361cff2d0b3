"""The lines of `input:` as they are written, before their names mean anything."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from judge.inputs.description.model import Until
from judge.inputs.description.syntax.faults import Refusal, on_line
from judge.inputs.description.syntax.grammar import SyntaxNode, formula_of
from judge.inputs.description.syntax.pasted import NAME, plain_text, quote, unquote

MOST_DEPTH = 5

_UNTIL = re.compile(r"(lines? +)?until +(.+)", re.IGNORECASE)
_COUNTED = re.compile(
    r"(?:(?:repeat|then|the|next) +)*(.*?\S) *(?<![^\W\d])"
    r"(?:(lines?|rows?)|times?|(?:test ?)?cases|tests|queries)",
    re.IGNORECASE,
)
_RESERVED = ("in", "is", "are", "has", "have", "and")
_ITEM = re.compile(r"(?:[^\s\[]|\[[^\]]*\]?)+")
_LISTED = re.compile(rf"({NAME}?)_?\{{?([01])\}}? (?:\1\S+ )*\.\.+ \1_?(\{{[^{{}}]+\}}|\S+)")


class Named(NamedTuple):
    """A name in a line. With a length, it is an array."""

    label: str
    length: SyntaxNode | None = None


@dataclass
class OutlineLine:
    """One line of `input:`, with those that are indented under it."""

    line: int
    count: SyntaxNode | Until | None
    #: Each kind of line that it allows. A block has none.
    kinds: list[list[Named | str]]
    body: list["OutlineLine"] = field(default_factory=list)


def outline_of(lines: list[tuple[int, str]]) -> list[OutlineLine]:
    top: list[OutlineLine] = []
    levels: list[tuple[int, list[OutlineLine]]] = []
    last = None
    for number, indent, text in _unfolded(lines):
        if last and not last.kinds:
            if indent <= levels[-1][0]:
                break
            levels.append((indent, last.body))
        levels = [level for level in levels if level[0] <= indent] if last else [(indent, top)]
        with on_line(number):
            if not levels or levels[-1][0] != indent:
                advice = "only the lines under `T times:` or `until 0:` are indented, all alike"
                raise Refusal(f"this line's indent matches no line above it; {advice}")
            if len(levels) > MOST_DEPTH + 1:
                raise Refusal(f"blocks may nest {MOST_DEPTH} deep")
            levels[-1][1].append(last := _entry(number, text))
    if last and not last.kinds:
        raise Refusal("indent the lines that repeat under this one", last.line)
    return top


def labels_in(entries: list[OutlineLine]) -> Iterator[str]:
    for entry in entries:
        yield from (item.label for kind in entry.kinds for item in kind if isinstance(item, Named))
        yield from labels_in(entry.body)


def _unfolded(lines: list[tuple[int, str]]) -> list[tuple[int, int, str]]:
    """Each line's number, indent and text. One line under `N lines:` is joined to it."""
    found: list[tuple[int, int, str]] = []
    for number, written in lines:
        if text := re.split(r"(?:^| )#", plain_text(written.expandtabs(4)))[0].rstrip():
            found.append((number, len(text) - len(text.lstrip()), text.lstrip()))
    for at in reversed(range(len(found) - 1)):
        (number, indent, head), *others = found[at : at + 3]
        is_under = [other[1] > indent for other in others]
        if is_under in ([True], [True, False]) and re.search(r"\b(lines?|rows?)\b.*:$", head):
            found[at : at + 2] = [(number, indent, f"{head} {others[0][2]}")]
    return found


def _entry(number: int, text: str) -> OutlineLine:
    if re.fullmatch("[.: ]+", text):
        advice = "in place of the first, the dots and the last, write one such as `N lines: A B`"
        raise Refusal(f"dots can't stand for lines; {advice}")
    head, colon, rest = (part.strip() for part in text.partition(":"))
    if not colon:
        if re.search(r"\S +(lines|times)\b|^until ", text):
            raise Refusal("a colon is missing, as in `M lines: U V` or `T times:`")
        if "|" in text:
            raise Refusal("kinds of line need a count, as in `Q lines: 1 X | 2 L R`")
        return OutlineLine(number, None, [_items(text)])
    count: SyntaxNode | Until
    if until := _UNTIL.fullmatch(head):
        is_end = until[2].lower() in ("eof", "end of file", "the end") or until[2] == "end"
        count, is_lines = Until(() if is_end else tuple(unquote(until[2]).split())), bool(until[1])
    elif counted := _COUNTED.fullmatch(head):
        count, is_lines = formula_of(counted[1]), bool(counted[2])
    else:
        forms = "`M lines:`, `T times:`, `until 0:` or `lines until 0:`"
        advice = "" if " " in text else "; only blanks part a line's values"
        raise Refusal(f"`{unquote(head)}:` must be like {forms}{advice}")
    if not rest and not is_lines:
        return OutlineLine(number, count, [])
    return OutlineLine(number, count, _kinds(rest))


def _kinds(text: str) -> list[list[Named | str]]:
    kinds = [kind.strip() for kind in re.split(r"\|(?![^\[]*\])", text)]
    if not all(kinds):
        advice = "for several lines that repeat, use `T times:`, and for the character #, '#'"
        raise Refusal(f"say what each line holds, as in `M lines: U V`; {advice}")
    if len(kinds) == 1:
        return [_items(text)]
    parts = [kind.partition(" ") for kind in kinds]
    found = [_items(f"{quote(unquote(first))} {rest}") for first, _, rest in parts]
    leaders = [kind[0] for kind in found if kind]
    if len(set(leaders)) < len(kinds) or any("[" in first for first, _, _ in parts):
        raise Refusal("each kind of line must start with its own number or word: `1 X | 2 L R`")
    return found


def _items(text: str) -> list[Named | str]:
    text = _LISTED.sub(_as_array, re.sub(" +", " ", text))
    text = re.sub(rf"({NAME})\[([01]) ?\.\.+ ?([^\[\]]+)\]", _as_array, text)
    items: list[Named | str] = []
    for written in _ITEM.findall(re.sub(r" (?=\[)", "", text)):
        token = re.sub(r"_\{(\w+)\}", r"_\1", written.rstrip(",") or written)
        if named := re.fullmatch(rf"({NAME})(?:\[([^\[\]]+)\])?", token):
            label = re.sub("_[ij]$", "", named[1])
            if label in _RESERVED:
                raise Refusal(f"`{label}` is a word of constraints; give this value another name")
            items.append(Named(label, formula_of(named[2]) if named[2] else None))
        elif grid := re.fullmatch(rf"({NAME})\[([^\[\]]+)\]\[([^\[\]]+)\]", token):
            raise Refusal(f"write a grid as `{grid[2]} lines: {grid[1]}[{grid[3]}]`")
        elif re.fullmatch(r"-?[0-9]+(\.[0-9]+)?|(?!\.\.)[^\w\[\],]+", token):
            items += unquote(token).split()
        else:
            advice = "write a name, an array such as `A[N]`, or fixed text in quotes"
            if "," in written:
                advice = "only blanks part a line's values"
            raise Refusal(f"can't read `{unquote(written)}`; {advice}")
    return items


def _as_array(found: re.Match[str]) -> str:
    """`A_1 A_2 ... A_N` is `A[N]`."""
    label, first, last = found.groups()
    return f"{label.rstrip('_')}[{last}{'+1' if first == '0' else ''}]"
