"""Making a stranger's text harmless in a terminal and in a CI log."""

import re

# C0 and C1 controls but for tab and LF, marks that reorder or hide text, and undecodable bytes.
UNSAFE = (
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff"
    "\ud800-\udfff\ufffe\uffff]"
)
# CI runners obey `::command` at the start of a line, and `##[command]` and `##vso[` anywhere.
_LOG_COMMAND = re.compile(r"^([^\S\n]*):(?=:)|#(?=#(?:vso|teamcity)?\[)", re.MULTILINE)
_ESCAPED_BYTES = range(0xDC80, 0xDD00)


def escape_controls(text: str) -> str:
    """Spells out controls and undecodable bytes, as `\\x1b`. Tabs and line breaks stay."""
    # The pattern is slow to compile, and matches nothing that is printable.
    return text if text.isprintable() else re.sub(UNSAFE, _escape, text)


def escape_log(text: str) -> str:
    """`escape_controls`, and nothing in it is a command to a CI runner."""
    text = escape_controls(text)
    return _LOG_COMMAND.sub(lambda m: "\\x23" if m[0] == "#" else m[1] + "\\x3a", text)


def escape_line(text: str) -> str:
    """`escape_log` on one line, for names."""
    return escape_log(text.replace("\n", "\\n").replace("\t", "\\t"))


def _escape(found: re.Match[str]) -> str:
    code = ord(found[0])
    if code == ord("\r"):
        return "\\r"
    if code < 0x100 or code in _ESCAPED_BYTES:
        return f"\\x{code & 0xFF:02x}"
    return f"\\u{code:04x}"
