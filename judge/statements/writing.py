"""A statement's tree as LaTeX, which all tools for Kattis packages read."""

from collections.abc import Sequence

from judge.results.statement import Element, plain

_ESCAPES = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_ESCAPES |= {"<": r"\textless{}", ">": r"\textgreater{}"} | {c: f"\\{c}" for c in "&%$#_{}"}


def escaped(text: str) -> str:
    return "".join(_ESCAPES.get(character, character) for character in text)


def latex_of(blocks: Sequence[Element]) -> str:
    """The title is left out, since a package has a macro for it."""
    pieces = list[str]()
    for block in (each for each in blocks if each.kind != "title"):
        # A list belongs to the paragraph that leads to it.
        pieces += ["\n" if block.kind == "list" else "\n\n"] if pieces else []
        pieces.append(_latex(block))
    return "".join(pieces)


def _latex(node: Element) -> str:
    match node.kind:
        case "heading":
            return f"\\{'' if node.number == 2 else 'sub'}section*{{{_inside(node)}}}"
        case "list":
            items = [f"\\item {_guarded(latex_of(item.children))}" for item in node.children]
            return _environment("itemize" if node.number is None else "enumerate", "\n".join(items))
        case "quote":
            return _environment("quote", latex_of(node.children))
        case "listing":
            return _environment("verbatim", node.text)
        case "table":
            rows = (_guarded(" & ".join(map(_inside, row.children))) for row in node.children)
            body = "".join(f"{row} \\\\ \\hline\n" for row in rows)
            columns = "|l" * max(len(row.children) for row in node.children) + "|"
            return f"\\begin{{tabular}}{{{columns}}}\n\\hline\n{body}\\end{{tabular}}"
        case "rule":
            return r"\medskip"
        case "break":
            return "\\newline\n"
        case "code":
            return f"\\texttt{{{escaped(node.text)}}}"
        case "strong":
            return f"\\textbf{{{_inside(node)}}}"
        case "emphasis":
            return f"\\emph{{{_inside(node)}}}"
        case "superscript" | "subscript":
            return f"\\text{node.kind}{{{_inside(node)}}}"
        case "link" if node.text:
            return f"{_inside(node)} ({escaped(node.text)})"
        case "image" if ":" in node.text or not node.text:
            return escaped(f"[image: {plain(node.children) or node.text[:200]}]")
        case "image":
            return f"\\includegraphics[width=0.6\\textwidth]{{{node.text.removeprefix('./')}}}"
        case "formula":
            return f"${node.text}$"
        case "display":
            return f"$${node.text}$$"
        case _:
            return escaped(node.text) + _inside(node)


def _inside(node: Element) -> str:
    return "".join(map(_latex, node.children))


def _guarded(text: str) -> str:
    """After `\\item` or a row's end, a bracket would start an option."""
    return f"{{}}{text}" if text.startswith("[") else text


def _environment(name: str, body: str) -> str:
    return f"\\begin{{{name}}}\n{body}\n\\end{{{name}}}"
