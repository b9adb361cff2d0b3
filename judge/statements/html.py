"""The HTML within Markdown, which is how saved copies of Baekjoon's statements are written.

A few tags become parts of the tree, and any other stays text. An HTML parser won't do: those copies
leave `<` unescaped, as in `1<N≤100`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import unescape
from itertools import groupby
from typing import NamedTuple
from urllib.parse import unquote

from judge.results.statement import BLOCKS, Element, Kind, link, paragraphs, text, trimmed, walk
from judge.statements.formulas import FORMULA, formula_of

_STYLES: dict[str, Kind] = {"sup": "superscript", "sub": "subscript"}
_STYLES |= {"b": "strong", "strong": "strong", "i": "emphasis", "em": "emphasis", "u": "emphasis"}
_EMPTY = ("br", "hr", "img", "col", "meta")
#: Each of these ends the one before it, so it needs no end tag.
_ENDED_BY = {"p": "p", "li": "li", "tr": "tr", "td": "td th", "th": "td th"}
_OF_BLOCKS = "p|div|center|blockquote|pre|h[1-6]|[uo]l|li|table|t(?:head|body|foot|[rdh])|caption"
_OF_BLOCKS += "|colgroup|figure|figcaption|details|summary"
_NAMES = "|".join((*_STYLES, *_EMPTY, _OF_BLOCKS, "a|span|font|small|var|code|tt|kbd|samp"))
_ATTRIBUTE = re.compile(r"""\s+([\w:-]+)=("[^"]*"|'[^']*'|[^\s"'<>]+)""")
_TAG = re.compile(
    rf"<(?P<end>/?)(?P<name>{_NAMES})(?P<attributes>(?:{_ATTRIBUTE.pattern})*)\s*/?>"
    r"|<!--(?:(?!<!--).)*?-->",
    re.IGNORECASE | re.DOTALL,
)
_DRAWN_FORMULA = re.compile(r"<mjx-container\b(?:(?!<mjx-container).)*?</mjx-container>", re.DOTALL)
_ITS_SOURCE = re.compile(
    r'mjx-copytext">(\$\$?|\\[(\[])(.{,2000}?)(?:\$\$?|\\[)\]])</span>', re.DOTALL
)
_DEEPEST = 20


class _Open(NamedTuple):
    """A start tag, and what has come since."""

    name: str
    source: str
    inside: list[Element]


def with_formulas_restored(source: str) -> str:
    """A page that MathJax has drawn keeps each formula's LaTeX beside the drawing."""

    def restored(drawn: re.Match[str]) -> str:
        if not (found := _ITS_SOURCE.search(drawn[0])):
            return re.sub("<[^<>]*>", "", drawn[0])
        return f"$${found[2]}$$" if found[1] in ("$$", "\\[") else f"\\({found[2]}\\)"

    return _DRAWN_FORMULA.sub(restored, source)


def read_html(parts: Iterable[str | Element], are_blocks: bool) -> list[Element]:
    """Pieces of HTML, and the elements that Markdown has between them."""
    stack = [_Open("", "", [])]

    def close(depth: int, has_end_tag: bool) -> None:
        while len(stack) > depth:
            tag = stack.pop()
            if (has_end_tag and len(stack) == depth) or (are_blocks and _is_block(tag.name)):
                stack[-1].inside.extend(_elements(tag))
            else:
                # As in "replace <i> by its value".
                stack[-1].inside.extend((text(tag.source), *tag.inside))

    for piece in (each for part in parts for each in _pieces(part)):
        if isinstance(piece, Element):
            stack[-1].inside.append(piece)
            continue
        name, names = piece["name"].lower(), [tag.name for tag in stack]
        if name in _EMPTY:
            stack[-1].inside.extend(_elements(_Open(name, piece[0], [])))
        elif not piece["end"] and len(stack) < _DEEPEST:
            if names[-1] in _ENDED_BY.get(name, "").split():
                close(len(stack) - 1, has_end_tag=True)
            stack.append(_Open(name, piece[0], []))
        elif piece["end"] and name in names:
            close(len(names) - 1 - names[::-1].index(name), has_end_tag=True)
        elif not (are_blocks and _is_block(name)):
            stack[-1].inside.append(text(piece[0]))
    close(1, has_end_tag=False)
    return paragraphs(_loose(stack[0].inside)) if are_blocks else _flat(stack[0].inside)


def _is_block(name: str) -> bool:
    return bool(re.fullmatch(_OF_BLOCKS, name))


def _pieces(part: str | Element) -> Iterator[re.Match[str] | Element]:
    if isinstance(part, Element):
        yield part
        return
    at = 0
    for tag in _TAG.finditer(part):
        yield from _texts(part[at : tag.start()])
        yield from [tag] if tag["name"] else []
        at = tag.end()
    yield from _texts(part[at:])


def _texts(source: str) -> Iterator[Element]:
    # A bare `&` is no entity here, as in `a&not_b`.
    source, at = re.sub(r"&#?\w{1,32};", lambda entity: unescape(entity[0]), source), 0
    # Only in HTML is this a formula. In Markdown it is a pair of escaped brackets.
    source = re.sub(r"\\\[((?:\\[^][]|[^\\$])+)\\\]", r"$$\1$$", source)
    for found in FORMULA.finditer(source):
        yield from (text(source[at : found.start()]), formula_of(found))
        at = found.end()
    yield from [text(source[at:])] if source[at:] else []


def _elements(tag: _Open) -> Sequence[Element]:
    name, inside = tag.name, tag.inside
    given = {key.lower(): unescape(v.strip("\"'")) for key, v in _ATTRIBUTE.findall(tag.source)}
    match name:
        case "br" | "hr":
            return [Element("break" if name == "br" else "rule")]
        case "img":
            label = [text(given["alt"])] if given.get("alt") else []
            return [Element("image", label, unquote(given.get("src", "")))]
        case "a":
            return [link(_flat(inside), unquote(given.get("href", "")))]
        case "pre":
            return [Element("listing", text=_characters(inside).strip("\n"))]
        case "code" | "tt" | "kbd" | "samp" if all(each.kind == "text" for each in inside):
            return [Element("code", text=_characters(inside))]
        case "h1" | "h2" | "h3" | "h4" | "h5" | "h6":
            return [Element("heading", _flat(inside), number=max(2, int(name[1])))]
        case "blockquote" | "li":
            return [Element("item" if name == "li" else "quote", paragraphs(_loose(inside)))]
        case "td" | "th":
            return [Element("cell", _flat(inside))]
        case "ul" | "ol":
            start = given.get("start", "")
            number = int(start) if re.fullmatch("[0-9]{1,9}", start) else 1
            return _held("list", "item", inside, number if name == "ol" else None)
        case "tr":
            return _held("row", "cell", inside)
        case "thead":
            return [row._replace(kind="head_row") if row.kind == "row" else row for row in inside]
        case "table":
            return _held("table", "row", inside)
        case "tbody" | "tfoot":
            return inside
    if name in _STYLES and not any(each.kind in BLOCKS for each in inside):
        return [Element(_STYLES[name], _flat(inside))]
    return paragraphs(_loose(inside)) if _is_block(name) else inside


def _held(
    kind: Kind, member: Kind, inside: Sequence[Element], number: int | None = None
) -> list[Element]:
    """A list, a table or a row. What is no member of it, such as a caption, stands outside."""
    elements = []
    filled = [each for each in inside if trimmed([each]) and each != Element("paragraph")]
    for are_members, run in groupby(filled, lambda each: each.kind.endswith(member)):
        found = list(run)
        elements += [Element(kind, found, number=number)] if are_members else _loose(found)
    return elements


def _loose(elements: Sequence[Element]) -> list[Element]:
    """An item, a row or a cell that has nothing to belong to is a paragraph."""
    return [
        Element("paragraph", _flat(each.children))
        if each.kind in ("item", "head_row", "row", "cell")
        else each
        for each in elements
    ]


def _flat(elements: Sequence[Element]) -> list[Element]:
    """For a place that can't hold blocks: each is a line."""
    if not any(each.kind in BLOCKS for each in _loose(elements)):
        return list(elements)
    lines = []
    for block in paragraphs(_loose(elements)):
        lines += [[Element("code", text=line)] for line in block.text.splitlines()]
        lines += [_flat(block.children)] if block.children else []
    return [each for line in lines for each in (Element("break"), *line)][1:]


def _characters(elements: Sequence[Element]) -> str:
    marks = {"break": "\n", "superscript": "^", "subscript": "_"}
    return "".join(
        f"${each.text}$" if each.kind == "formula" else marks.get(each.kind, each.text)
        for each in walk(elements)
    )
