"""Reading a statement in LaTeX, as Kattis packages write it. No other file is read for it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from judge.results.statement import BLOCKS, Element, Kind, link, paragraphs, plain, text, trimmed
from judge.statements.latex_figures import numbered
from judge.statements.latex_macros import expanded
from judge.statements.latex_syntax import (
    Part,
    arguments,
    form_of,
    parse,
    source_of,
    special,
    symbol,
)

_NEW_PARAGRAPH = Element("paragraph")
_QUOTES = str.maketrans("`'", "‘’")
#: A typewriter font has no dashes and no curly quotes.
_AS_TYPED = str.maketrans({"—": "---", "–": "--", "‘": "`", "’": "'", "“": "``", "”": "''"})
_LEVELS = {"section": 2, "subsection": 3, "subsubsection": 4, "paragraph": 4}
_STYLES: dict[str, Kind] = {
    **dict.fromkeys(("emph", "textit", "textsl", "underline", "em", "it", "itshape"), "emphasis"),
    **dict.fromkeys(("textbf", "bf", "bfseries"), "strong"),
    **dict.fromkeys(("texttt", "tt", "ttfamily"), "code"),
    "textsuperscript": "superscript",
    "textsubscript": "subscript",
}
#: Macros that only steer the layout.
_UNSEEN = re.compile(
    r"[hv](space|fill|line|phantom)|(small|med|big)skip|noindent|indent|centering|ragged\w+|cline"
    r"|(new|clear)page|(no)?pagebreak|(top|mid|bottom)rule|label|set(length|counter)|\w*color"
    r"|(re)?new(command|environment)|usepackage|documentclass|nextsample|remainingsamples|phantom"
    r"|tiny|small|(script|footnote|normal)size|[lL]arge|LARGE|[hH]uge|rm|sf|sc|relax|protect"
)
_FORMULAS = re.compile(r"(equation|align|alignat|eqnarray|gather|multline|displaymath)\*?")
_TABLES = re.compile(r"tabular[x*]?|longtable")
_LISTING = re.compile(
    r"\\begin\{(lstlisting|Verbatim|minted)\}(?:\[[^]\n]*\])?(?:\{\w+\})?((?s:.*?))\\end\{\1\}"
)


def read_latex(source: str) -> list[Element]:
    """Its blocks. A macro that it doesn't know stays as it was written."""
    source = _LISTING.sub(r"\\begin{verbatim}\2\\end{verbatim}", source)
    return _blocks(parse(numbered(expanded(source))))


def _blocks(parts: Sequence[Part]) -> list[Element]:
    return paragraphs(_nodes(parts))


def _inline(parts: Sequence[Part]) -> list[Element]:
    return trimmed([text(" ") if node is _NEW_PARAGRAPH else node for node in _nodes(parts)])


def _nodes(parts: Sequence[Part]) -> Iterator[Element]:
    for at, part in enumerate(parts):
        match form_of(part):
            case "chars":
                first, *others = re.split(r"\n\s*\n", part.chars.translate(_QUOTES))
                yield text(first)
                yield from (node for other in others for node in (_NEW_PARAGRAPH, text(other)))
            case "comment" if part.comment_post_space.count("\n") > 1:
                yield _NEW_PARAGRAPH
            case "specials":
                yield text(special(part))
            case "group":
                yield from _nodes(part.nodelist)
            case "math":
                kind: Kind = "display" if part.displaytype == "display" else "formula"
                yield Element(kind, text=source_of(part.nodelist))
            case "environment":
                yield from (_NEW_PARAGRAPH, *_environment(part), _NEW_PARAGRAPH)
            case "macro" if part.macroname in _STYLES and not arguments(part):
                # As in `{\bf words}`, it holds to the end of its group.
                yield from _styled(_STYLES[part.macroname], parts[at + 1 :])
                return
            case "macro":
                yield from _macro(part)


def _styled(kind: Kind, parts: Sequence[Part]) -> Iterator[Element]:
    for are_blocks, run in groupby(_nodes(parts), lambda node: node.kind in BLOCKS):
        nodes = list(run)
        if are_blocks:
            yield from nodes
        elif kind == "code" and all(node.kind == "text" for node in nodes):
            yield Element(kind, text=plain(nodes).translate(_AS_TYPED))
        else:
            yield from nodes if kind == "code" else [Element(kind, nodes)]


def _macro(part: Part) -> Iterator[Element]:
    name, given = part.macroname, arguments(part)
    if name in _STYLES:
        yield from _styled(_STYLES[name], given[-1])
    elif name == "problemname":
        yield Element("title", _inline(given[-1]))
    elif name in _LEVELS:
        yield Element("heading", _inline(given[-1]), number=_LEVELS[name])
    elif name == "includegraphics":
        yield Element("image", text=source_of(given[-1]).strip())
    elif name == "illustration":
        yield Element("paragraph", [Element("image", text=source_of(given[1]).strip())])
        yield from (*_styled("emphasis", given[2]), _NEW_PARAGRAPH)
    elif name == "caption":
        yield from (_NEW_PARAGRAPH, *_styled("emphasis", given[-1]), _NEW_PARAGRAPH)
    elif name == "verb":
        yield Element("code", text=getattr(part.nodeargd, "verbatim_text", ""))
    elif name == "url":
        yield text(source_of(given[0]))
    elif name == "href":
        yield link(_inline(given[1]), source_of(given[0]))
    elif name == "footnote":
        yield from (text(" ("), *_inline(given[-1]), text(")"))
    elif name in ("ref", "autoref", "cref", "Cref", "eqref", "input", "include"):
        yield text(f"[{source_of(given[0])}]")
    elif name in ("\\", "newline", "linebreak", "par"):
        yield _NEW_PARAGRAPH if name == "par" else Element("break")
    elif name != "textcolor" and _UNSEEN.fullmatch(name):
        return
    elif (characters := symbol(part)) is not None:
        yield text(characters)
    else:
        yield from _nodes(given[-1]) if given else [text(f"\\{name} ")]


def _environment(part: Part) -> Iterator[Element]:
    name, inside = part.environmentname, part.nodelist
    if name == "verbatim":
        yield Element("listing", text=getattr(part.nodeargd, "verbatim_text", "").strip("\n"))
    elif name in ("itemize", "enumerate", "description"):
        items = [_item(mark, rest) for mark, rest in _split(inside, "item") if mark]
        yield Element("list", items, number=1 if name == "enumerate" else None)
    elif _TABLES.fullmatch(name):
        rows = ([_inline(cell) for _, cell in _split(row, "&")] for _, row in _split(inside, "\\"))
        cells = [[Element("cell", cell) for cell in row] for row in rows if any(row)]
        yield Element("table", [Element("row", row) for row in cells])
    elif _FORMULAS.fullmatch(name):
        yield from (
            Element("display", text=source_of(row)) for _, row in _split(inside, "\\") if row
        )
    elif name in ("quote", "quotation"):
        yield Element("quote", _blocks(inside))
    elif name in ("Input", "Output", "Interaction"):
        yield from (Element("heading", [text(name)], number=2), *_nodes(inside))
    elif name == "tikzpicture":
        yield Element("image", text="a TikZ drawing")
    elif name != "comment":
        yield from _nodes(inside)


def _item(mark: Part, parts: list[Part]) -> Element:
    blocks = _blocks(parts)
    if label := _inline(arguments(mark)[0]):
        rest = blocks.pop(0).children if blocks and blocks[0].kind == "paragraph" else ()
        blocks.insert(0, Element("paragraph", [Element("strong", label), text(" "), *rest]))
    return Element("item", blocks)


def _split(parts: Sequence[Part], separator: str) -> list[tuple[Part, list[Part]]]:
    """The runs between a macro or a sign, each with the one before it."""
    runs: list[tuple[Part, list[Part]]] = [(None, [])]
    for part in parts:
        if separator in (getattr(part, "macroname", None), getattr(part, "specials_chars", None)):
            runs.append((part, []))
        else:
            runs[-1][1].append(part)
    return runs
