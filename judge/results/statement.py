"""A statement as a tree, which is the same whatever it was written in."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

Kind = Literal[
    # Blocks. A list holds items, a table rows, and a row cells.
    "title", "heading", "paragraph", "quote", "listing", "rule",
    "list", "item", "table", "head_row", "row", "cell",
    # Within a block.
    "text", "break", "code", "emphasis", "strong", "link", "image", "formula", "display",
    # Within a formula.
    "variable", "superscript", "subscript",
]  # fmt: skip
BLOCKS = ("title", "heading", "paragraph", "quote", "listing", "rule", "list", "table")


class Element(NamedTuple):
    """A part of a statement."""

    kind: Kind
    children: Sequence["Element"] = ()
    #: The characters of a text or of code, a formula's LaTeX, or the target of a link or an image.
    text: str = ""
    #: A heading's level, from 2, or the first number of a numbered list.
    number: int | None = None


class Statement(NamedTuple):
    """A statement in one human language."""

    path: Path
    #: Codes, such as "ko": its own, and those of the other files.
    language: str
    other_languages: Sequence[str]
    #: Its own name for the problem. It may have none.
    title: Sequence[Element] = ()
    #: None for a file that can't be shown, such as a PDF.
    blocks: Sequence[Element] | None = None
    #: For each target of an image that could be read, its media type and its data.
    images: Mapping[str, tuple[str, bytes]] = {}
    #: The figures that a page can't hold.
    pdf_figures: Sequence[Path] = ()


def text(characters: str) -> Element:
    return Element("text", text=characters)


def walk(nodes: Sequence[Element]) -> Iterator[Element]:
    for node in nodes:
        yield node
        yield from walk(node.children)


def plain(nodes: Sequence[Element]) -> str:
    """The characters of some nodes, with no marks of style."""
    return "".join(node.text for node in walk(nodes) if node.kind in ("text", "code", "variable"))


def link(label: Sequence[Element], target: str) -> Element:
    """A link, whose target is left out if its label already shows that."""
    return Element("link", label, "" if plain(label) == target.removeprefix("mailto:") else target)


def paragraphs(nodes: Iterable[Element]) -> list[Element]:
    """Blocks only: what lies between two becomes a paragraph. An empty one just parts others."""
    blocks = []
    for are_blocks, run in groupby(nodes, lambda node: node.kind in BLOCKS):
        if are_blocks:
            blocks += [node for node in run if node.kind != "paragraph" or node.children]
        elif inside := trimmed(list(run)):
            blocks.append(Element("paragraph", inside))
    return blocks


def trimmed(nodes: list[Element]) -> list[Element]:
    """With no blank or line break at either end."""
    is_blank = [n.kind == "break" or (n.kind == "text" and not n.text.strip()) for n in nodes]
    kept = [at for at, blank in enumerate(is_blank) if not blank]
    return nodes[kept[0] : kept[-1] + 1] if kept else []
