"""From the many ways in which statements print a formula to one plain way."""

import re
import unicodedata

NAME = r"[^\W\d_]\w*"
#: A name with its subscripts.
SUBJECT = rf"{NAME}(?:\{{[^{{}}]*\}}|(?:\[[^\[\]]*\])*)"
FUNCTIONS = ("min", "max", "abs", "sum", "len", "count", "bars", "floor", "ceil")
NUMBER = r"[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?"

# Quoted text is moved to a private plane, where no later step takes it for syntax.
_PLANE = 0xF0000
QUOTED = "[\U000f0000-\U000fffff]+"
_QUOTES = re.compile(r"""(?<!\w)(?:"([^"]*)"|'([^']+)'|“([^”]*)”|‘([^’]+)’|`([^\w\s`])`)""")

_RAISED = re.compile("[⁰¹²³⁴-⁹⁺⁻ⁿᴺᴷᴹᵏᵐ]+")
_LOWERED = re.compile("[₀-₉₊₋ᵢⱼₖₘₙ]+(?:,[ᵢⱼₖ])?")
_SIGNS = {"<=": "≤≦⩽", ">=": "≥≧⩾", "!=": "≠", "-": "−–—‐‑‒", " in ": "∈∊", "~": "∼〜"}
_SIGNS |= {"...": "…⋯⋮", ",": "、", ".": "。", " sum ": "Σ∑", "|": "∣│", "": "`"}
_PLAIN_SIGNS = {ord(sign): plain for plain, signs in _SIGNS.items() for sign in signs}
_COMMANDS = {
    "<=": "le leq leqq leqslant",
    ">=": "ge geq geqq geqslant",
    "!=": "ne neq",
    "<": "lt",
    ">": "gt",
    "*": "times cdot ast",
    "/": "div",
    "%": "bmod mod",
    "...": "dots ldots cdots vdots",
    "|": "vert lvert rvert mid",
    "{": "lbrace",
    "}": "rbrace",
    "⌊": "lfloor",
    "⌋": "rfloor",
    "⌈": "lceil",
    "⌉": "rceil",
    " in ": "in",
    " sum ": "sum",
    "min": "min",
    "max": "max",
    " ": "quad qquad",
    "": "left right displaystyle limits big Big",
}
_PLAIN_COMMANDS = {name: plain for plain, names in _COMMANDS.items() for name in names.split()}
_MARKUP = (
    (r"<sup>(.*?)</sup>", r"^{\1}"),
    (r"<sub>(.*?)</sub>", r"_{\1}"),
    (r"</?(?:var|code|li|p)>", ""),
    (r"&([lg][te]|ne);", r"\\\1 "),
    (r"\\(?:text|math|operator)[a-z]*\s*\{([^{}]*)\}", r"\1"),
    (r"\\[dt]?frac\s*\{((?:[^{}]|\{[^{}]*\})*)\}\s*\{([^{}]*)\}", r"((\1)/(\2))"),
    (r"\\not\s*=", "!="),
    (r"(?<=\d)(?:\\[,;:! ]\s*|\{,\})(?=\d{3})", ""),
    (r"\\[,;:!()\[\]]|(?<=\S)\\ |\\ (?=[(\d])", " "),
    (r"\\([{}#%_])", r"\1"),
    (r"\$+(?=\S)([^$]*[^\s$])\$+", r"\1"),
)
_ARITHMETIC = (
    (r"\$", ""),
    (r"\*\*", "^"),
    (r"[×·∙⋅•∗✕]|(?<=\d) ?[xX] ?(?=10\^)", "*"),
    ("÷", "/"),
    (r"\bmod\b", "%"),
    (r"< =|=<", "<="),
    (r"> =|=>", ">="),
    ("==", "="),
    ("<>", "!="),
    (
        r"(?<![\w.^])[1-9]\d{0,2}([,_' ])\d{3}(?:\1\d{3})*(?![\d^])",
        lambda m: m[0].replace(m[1], ""),
    ),
    (r"(?<=\d) ?만(?!\w)", "*10^4"),
    (r"(?<=\d) ?억(?!\w)", "*10^8"),
    (r"\|([^|]+)\|", r"bars(\1)"),
    (r"\.{2,}", "…"),
    ("⌊", "floor("),
    ("⌈", "ceil("),
    ("[⌋⌉]", ")"),
    (rf"({NAME})\.(?:length|size)(?:\(\))?", r"len(\1)"),
    (r"\b(?:length|size|strlen)\(", "len("),
    (r"\bsum ?_\{[^{}]*\}(?:\^(?:\{[^{}]*\}|\w))?", "sum "),
    (r"\bsum +(?![ (])([^<>=!]*[^<>=! ])", r"sum(\1)"),
    (r"_\{ *(\w+) *\}", r"_\1"),
    (r"_\{([^{}]*)\}", r"[\1]"),
)
_BEFORE_FACTOR = re.compile(rf"({NAME})( *\()?|({NUMBER}|[)}}\]])(?=([^\W\d_]|\()?)")


def quote(text: str) -> str:
    """The text in a form that stands for itself, whatever signs it holds."""
    return "".join(chr(_PLANE + ord(c)) if ord(c) <= 0xFFFF else c for c in text or "\0")


def unquote(text: str) -> str:
    plain = (chr(ord(c) - _PLANE) if ord(c) >= _PLANE else c for c in text)
    return "".join(plain).replace("\0", "")


def plain_text(line: str) -> str:
    """A line without LaTeX, HTML or typeset signs. What is in quotes stays as it is."""
    line = _QUOTES.sub(lambda found: quote(found[found.lastindex or 0]), line)
    if not line.isascii():
        line = _RAISED.sub(r"^{\g<0>}", line)
        line = _LOWERED.sub(r"_{\g<0>}", line)
        line = "".join(c for c in line if unicodedata.category(c) != "Cf")
        line = unicodedata.normalize("NFKC", line)
    if not set(line).isdisjoint("\\$&") or "</" in line:
        for old, new in _MARKUP:
            line = re.sub(old, new, line)
        line = re.sub(r"\\([A-Za-z]+)", lambda found: _PLAIN_COMMANDS.get(found[1], found[0]), line)
    return re.sub(r"\s", " ", line.translate(_PLAIN_SIGNS).replace("\t", "  "))


def plain_formula(text: str) -> str:
    """A formula of `plain_text`, with one sign for each operation, and every `*` written out."""
    for old, new in _ARITHMETIC:
        text = re.sub(old, new, text)
    return _BEFORE_FACTOR.sub(_with_times, text)


def _with_times(found: re.Match[str]) -> str:
    name, bracket, factor, follower = found.groups()
    if name:
        return f"{name}*(" if bracket and name not in FUNCTIONS else found[0]
    return f"{factor}*" if follower else factor
