"""Colour and weight in a terminal. click has the same, but a plain `run` starts without click."""

import re

STYLE = r"\x1b\[[0-9;]*m"

_NAMES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_COLOURS = {name: 30 + at for at, name in enumerate(_NAMES)}
_COLOURS |= {f"bright_{name}": 90 + at for at, name in enumerate(_NAMES)}
_BOLD, _DIM, _ITALIC = 1, 2, 3


def style(
    text: str, fg: str | None = None, bold: bool = False, dim: bool = False, italic: bool = False
) -> str:
    codes = fg and _COLOURS.get(fg), bold and _BOLD, dim and _DIM, italic and _ITALIC
    return "".join(f"\x1b[{code}m" for code in codes if code) + f"{text}\x1b[0m"


def unstyle(text: str) -> str:
    return re.sub(STYLE, "", text) if "\x1b" in text else text
