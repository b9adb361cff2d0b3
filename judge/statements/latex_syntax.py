"""LaTeX's syntax and symbols, as pylatexenc knows them and with what statements add."""

import logging
from collections.abc import Sequence
from functools import cache
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

#: One of pylatexenc's nodes, which have no type annotations.
Part = Any

#: For each macro that pylatexenc doesn't know, its arguments: `{` is needed and `[` optional.
_ARGUMENTS = {
    **dict.fromkeys(("problemname", "pmod", "boldsymbol", "textnormal", "phantom"), "{"),
    **dict.fromkeys(("textsuperscript", "textsubscript", "cline", "substack"), "{"),
    **dict.fromkeys(("dfrac", "tfrac", "binom", "dbinom", "href"), "{{"),
    **dict.fromkeys(("illustration", "multicolumn", "multirow"), "{{{"),
    **dict.fromkeys(("caption", "paragraph", "operatorname"), "*[{"),
}
_ENVIRONMENTS = {"wrapfigure": "[{{", "minipage": "[{", "subfigure": "[{", "longtable": "[{"}
_SYMBOLS = {
    "ne": "≠", "lt": "<", "gt": ">", "leqslant": "≤", "geqslant": "≥", "land": "∧", "lor": "∨",
    "neg": "¬", "lnot": "¬", "implies": "⇒", "iff": "⇔", "gets": "←", "colon": ":", "|": "‖",
    "%": "%", "bmod": " mod ", "mod": " mod ", "mid": " | ", "textless": "<", "textgreater": ">",
    "textasciicircum": "^", "textunderscore": "_", "lbrace": "{", "rbrace": "}", "\n": " ",
    "texttrademark": "™", "LaTeX": "LaTeX", "TeX": "TeX", "-": "", "/": "", "@": "",
}  # fmt: skip
_SPECIALS = {"~": "\xa0", "``": "“", "''": "”", "--": "–", "---": "—"}

# It would print a line for each macro that it has doubts about.
logging.getLogger("pylatexenc").addHandler(logging.NullHandler())


def parse(source: str) -> list[Part]:
    """What it can't make sense of, it passes over, or else gives all as plain characters."""
    walker = latexwalker.LatexWalker(source, _syntax(), tolerant_parsing=True)
    try:
        return list(walker.get_latex_nodes()[0])
    except (IndexError, latexwalker.LatexWalkerError):
        # It trips over a few faults, such as a `\verb` at the very end.
        return [latexwalker.LatexCharsNode(chars=source)]


def form_of(part: Part) -> str:
    """One of chars, group, comment, macro, environment, specials and math."""
    return type(part).__name__.removeprefix("Latex").removesuffix("Node").lower()


def arguments(part: Part) -> list[Sequence[Part]]:
    """What each argument of a macro holds. One that is left out is empty."""
    given = part.nodeargd.argnlist if part.nodeargd else []
    found = [[] if a is None else a.nodelist if form_of(a) == "group" else [a] for a in given]
    # A text that ends too soon has fewer than the macro needs.
    spec = _syntax().get_macro_spec(part.macroname)
    needed = len(spec.args_parser.argspec) if spec else 0
    return found + [[]] * (needed - len(found))


def source_of(parts: Sequence[Part]) -> str:
    return "".join(part.latex_verbatim() for part in parts)


def special(part: Part) -> str:
    """What `~`, `--` and the like stand for."""
    return _SPECIALS.get(part.specials_chars, str(part.specials_chars))


def symbol(part: Part) -> str | None:
    """The characters that a macro such as `\\le` or `\\'e` stands for, if it is one of those."""
    if (name := part.macroname) in _SYMBOLS:
        return _SYMBOLS[name]
    converter = _converter()
    if not (spec := converter.latex_context.get_macro_spec(name)):
        return None
    if isinstance(spec.simplify_repl, str) and not arguments(part):
        return spec.simplify_repl if "%" not in spec.simplify_repl else None
    is_accent = len(name) == 1 or name in ("bar", "hat", "vec", "tilde", "dot", "not", "mathbb")
    try:
        return str(converter.node_to_text(part)) if is_accent and all(arguments(part)) else None
    except (AttributeError, LookupError, TypeError, ValueError):
        # It trips over a macro under the accent that lacks its own arguments.
        return None


@cache
def _syntax() -> Any:
    known = latexwalker.get_default_latex_context_db()
    macros = [MacroSpec(*each) for each in _ARGUMENTS.items()]
    environments = [EnvironmentSpec(*each) for each in _ENVIRONMENTS.items()]
    known.add_context_category("statements", macros, environments, prepend=True)
    return known


@cache
def _converter() -> Any:
    return latex2text.LatexNodes2Text()
