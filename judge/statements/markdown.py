"""Reading a statement in Markdown: CommonMark with tables, formulas and some HTML."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block, reference
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

from judge.results.statement import Element, Kind, link, text
from judge.statements.formulas import FORMULA, formula_of
from judge.statements.html import read_html, with_formulas_restored

#: Where a Kattis package wants its samples.
_PLACE_OF_SAMPLES = re.compile(r"^\{\{(nextsample|remainingsamples)\}\}$", re.MULTILINE)
_CONTAINERS: dict[str, Kind] = {
    "paragraph": "paragraph",
    "blockquote": "quote",
    "bullet_list": "list",
    "list_item": "item",
    "table": "table",
    "tr": "row",
    "th": "cell",
    "td": "cell",
    "em": "emphasis",
    "strong": "strong",
    "hr": "rule",
    "hardbreak": "break",
}


def read_markdown(source: str) -> list[Element]:
    """Its blocks. A first-level heading at the very start is the title."""
    parser = MarkdownIt("commonmark").enable("table")
    parser.inline.ruler.before("escape", "formula", _formula)
    parser.block.ruler.at("reference", _reference)
    parser.block.ruler.at("html_block", _html, {"alt": ["paragraph", "reference", "blockquote"]})
    source = with_formulas_restored(_PLACE_OF_SAMPLES.sub("", source))
    blocks = SyntaxTreeNode(parser.parse(source)).children
    nodes = _nodes(blocks)
    if blocks and blocks[0].tag == "h1":
        nodes[0] = Element("title", nodes[0].children)
    return nodes


def _reference(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A footnote, `[^1]: words`, reads well as it is. It must not be taken for a link's address."""
    is_footnote = state.src.startswith("[^", state.bMarks[line] + state.tShift[line])
    return not is_footnote and reference(state, line, end, silent)


def _html(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """In CommonMark a blank line ends HTML, even in the middle of a `<pre>`. Here it doesn't."""
    found = html_block(state, line, end, silent)
    if found and not silent and (is_open := _ends_in_pre(state.tokens[-1].content, False)):
        while state.line < end and (is_open or not state.isEmpty(state.line)):
            more = state.getLines(state.line, state.line + 1, state.blkIndent, True)
            is_open, state.line = _ends_in_pre(more, is_open), state.line + 1
        state.tokens[-1].content = state.getLines(line, state.line, state.blkIndent, True)
    return found


def _ends_in_pre(source: str, starts_in_one: bool) -> bool:
    slashes = re.findall(r"<(/?)pre\b", source, re.IGNORECASE)
    return not slashes[-1] if slashes else starts_in_one


def _formula(state: StateInline, silent: bool) -> bool:
    if not (found := FORMULA.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        formula = formula_of(found)
        state.push(formula.kind, "", 0).content = formula.text
    state.pos = found.end()
    return True


def _nodes(parts: Sequence[SyntaxTreeNode]) -> list[Element]:
    found = list(_pieces(parts))
    if len(elements := [each for each in found if isinstance(each, Element)]) == len(found):
        return elements
    return read_html(found, are_blocks=any(part.type == "html_block" for part in parts))


def _pieces(parts: Sequence[SyntaxTreeNode]) -> Iterator[Element | str]:
    """Elements, and HTML as it was written."""
    for part in parts:
        children = _nodes(part.children)
        match part.type:
            case "html_inline":
                yield part.content
            case "html_block":
                # An empty paragraph parts it from the next.
                yield from (part.content, Element("paragraph"))
            case "inline" | "tbody":
                yield from children
            case "thead":
                yield from (row._replace(kind="head_row") for row in children)
            case "heading":
                yield Element("heading", children, number=max(2, int(part.tag[1])))
            case "ordered_list":
                yield Element("list", children, number=int(part.attrs.get("start", 1)))
            case "fence" if part.info.strip() == "math":
                yield Element("paragraph", [Element("display", text=part.content)])
            case "fence" | "code_block":
                yield Element("listing", text=part.content.removesuffix("\n"))
            case "code_inline":
                yield Element("code", text=part.content)
            case "formula" | "display" as kind:
                yield Element(kind, text=part.content)
            case "link":
                yield link(children, unquote(str(part.attrs["href"])))
            case "image":
                yield Element("image", children, unquote(str(part.attrs["src"])))
            case "softbreak":
                yield text("\n")
            case other if other in _CONTAINERS:
                yield Element(_CONTAINERS[other], children)
            case _ if part.content:
                yield text(part.content)
