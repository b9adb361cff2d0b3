"""Numbering a statement's figures and tables, so that "see Figure 2" can be followed."""

import re
from collections import Counter

_FLOAT = re.compile(
    r"\\begin\{(?:wrap)?(figure|table)\*?\}((?:(?!\\begin\{\1).)*?)\\end\{\w*?\1", re.S
)
_CAPTION = re.compile(r"^([^%\n]*\\caption(?:\[[^]\n]*\])?\{)", re.MULTILINE)
_LABEL = re.compile(r"\\label\{([^{}]*)\}")
_REFERENCE = re.compile(r"\\(auto|[cC])?ref\{([^{}]*)\}")


def numbered(source: str) -> str:
    """With each caption's number before it, and in place of each reference to it."""
    counts: Counter[str] = Counter()
    names: dict[str, tuple[str, int]] = {}

    def with_number(found: re.Match[str]) -> str:
        if not (captions := list(_CAPTION.finditer(found[0]))):
            return found[0]
        kind = found[1].title()
        counts[kind] += 1
        names.update(dict.fromkeys(_LABEL.findall(found[0]), (kind, counts[kind])))
        # Any earlier one belongs to a part of the figure.
        at = captions[-1].end()
        return f"{found[0][:at]}{kind} {counts[kind]}: {found[0][at:]}"

    def resolved(reference: re.Match[str]) -> str:
        if reference[2] not in names:
            return reference[0]
        kind, number = names[reference[2]]
        return f"{kind}~{number}" if reference[1] else str(number)

    source = _FLOAT.sub(with_number, source)
    return _REFERENCE.sub(resolved, source)
