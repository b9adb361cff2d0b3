"""Reading a statement in Markdown: CommonMark with tables and formulas. HTML stays text."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

from judge.results.statement import Element, Kind, link, text

# As in Pandoc, "$5 or $10" is no formula: the last dollar sign has a blank before it.
_FORMULA = re.compile(
    r"\$\$(?P<display>(?:\\.|[^$\\])+)\$\$"
    r"|\$(?P<tight>(?!\s)(?:\\.|[^$\\`])+(?<!\s))\$(?!\d)"
    r"|\$(?P<padded> (?:\\.|[^$\\`])+ )\$(?!\d)"
    r"|\\\((?P<bracketed>(?:\\[^()]|[^\\])+)\\\)",
    re.DOTALL,
)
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
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.inline.ruler.before("escape", "formula", _formula)
    blocks = SyntaxTreeNode(parser.parse(_PLACE_OF_SAMPLES.sub("", source))).children
    nodes = list(_nodes(blocks))
    if blocks and blocks[0].tag == "h1":
        nodes[0] = Element("title", nodes[0].children)
    return nodes


def _formula(state: StateInline, silent: bool) -> bool:
    if not (found := _FORMULA.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("display" if found["display"] else "formula", "", 0)
        # In LaTeX it would start a comment, which no formula within a line means.
        token.content = re.sub(r"(?<!\\)%", r"\\%", found[found.lastindex or 0])
    state.pos = found.end()
    return True


def _nodes(parts: Sequence[SyntaxTreeNode]) -> Iterator[Element]:
    for part in parts:
        children = list(_nodes(part.children))
        match part.type:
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
