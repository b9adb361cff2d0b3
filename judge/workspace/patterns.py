"""Patterns of paths: globs, in which `{member}` and `{problem}` stand for a part of a name."""

import glob
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from judge.base.strict_yaml import did_you_mean
from judge.base.text import composed

MEMBER, PROBLEM = "{member}", "{problem}"

_PLACEHOLDER = re.compile(r"\{member\}|\{problem\}")
_WILDCARD = re.compile(r"[*?]|\[.+\]")
_CHOICES = re.compile(r"\{([^{}]*,[^{}]*)\}")
_UNBOUNDED = re.compile(r"(\*|\})\{(member|problem)\}|\{(member|problem)\}\*")
_MOST_CHOICES, _LONGEST = 256, 1000


class NamePart(NamedTuple):
    """The part of a path that a placeholder stands for."""

    #: Which of the path's names holds it, from 0.
    level: int
    start: int
    end: int
    text: str


class Pattern:
    """`*`, `?` and `[a-z]` match within a name, and `**` any number of folders.

    One that matches a folder covers all that is in it. A name also stands for itself, so
    `[BOJ] 1000.py` needs no escape, and no wildcard matches a leading dot.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.has_wildcard = bool(_WILDCARD.search(text))
        self.parts = tuple(_names(text))

    def match(self, name: str) -> bool:
        """Whether it covers a path, which is written with `/` and needn't exist."""
        return bool(_reach(self.parts, _names(name)))

    def leads_into(self, folder: str) -> bool:
        """Whether it could cover something in a folder."""
        names = _names(folder)
        ends = range(1, len(self.parts) + 1)
        return self.match(folder) or any(len(names) in _reach(self.parts[:n], names) for n in ends)

    def spans(self, name: str, placeholder: str, member: str = "") -> list[NamePart]:
        """All that a placeholder could stand for in a path: the outermost and shortest first."""
        parts = [part.replace(MEMBER, glob.escape(member) or MEMBER) for part in self.parts]
        at = next((at for at, part in enumerate(parts) if placeholder in part), None)
        if at is None:
            return []
        names = _names(name)
        return [
            span
            for level in sorted(_reach(parts[:at], names, is_whole=False) - {len(names)})
            if _fits(parts[at], names[level]) and _reach(parts[at + 1 :], names[level + 1 :])
            for span in _spans(parts[at], placeholder, names, level)
        ]

    def matches_file(self, name: str, member: NamePart) -> bool:
        """Whether, with that member, it matches the file itself and not just a folder above it."""
        at = next(at for at, part in enumerate(self.parts) if MEMBER in part)
        rest = _names(name)[member.level + 1 :]
        return len(rest) in _reach(self.parts[at + 1 :], rest)

    def expand(self, top: Path) -> list[Path]:
        """What it matches under a folder. `**` enters no link."""
        return sorted(set(_on_disk(top, self.parts)))


def patterns_in(text: str, placeholders: Sequence[str] = ()) -> list[Pattern]:
    """The patterns that a user's text stands for, as `*.{c,py}` does for two.

    Raises `ValueError`, with the cause.
    """
    if len(text) > _LONGEST:
        raise ValueError(f"it is too long; the limit is {_LONGEST:,} characters")
    text = re.sub(r"\{\s*(\w+)\s*\}", lambda found: f"{{{found[1].lower()}}}", text)
    for used in re.findall(r"\{\w*\}", text):
        if used not in placeholders:
            advice = did_you_mean(used, placeholders) if placeholders else "write * in its place"
            raise ValueError(f"{used} has no meaning here; {advice}")
    texts = [text.replace("\\", "/")]
    for each in texts:
        if found := _CHOICES.search(each):
            texts += (each.replace(found[0], one.strip(), 1) for one in found[1].split(","))
        if len(texts) > _MOST_CHOICES:
            raise ValueError(f"its braces give over {_MOST_CHOICES} choices")
    patterns = [Pattern(each) for each in texts if not _CHOICES.search(each)]
    for pattern in patterns:
        if twice := [each for each in placeholders if pattern.text.count(each) > 1]:
            raise ValueError(f"it has {twice[0]} twice; write * for one of them")
        if _UNBOUNDED.search(pattern.text):
            raise ValueError("nothing shows where the name ends; add a sign, as in *_{member}.*")
    return patterns


def _names(path: str) -> list[str]:
    return [name for name in composed(path).split("/") if name not in ("", ".")]


def _fits(part: str, name: str) -> bool:
    is_hidden = name.startswith(".") and not part.startswith(".")
    return name == part or (not is_hidden and fnmatchcase(name, _PLACEHOLDER.sub("?*", part)))


def _reach(parts: Sequence[str], names: Sequence[str], is_whole: bool = True) -> set[int]:
    """Each number of leading names that the parts can take."""
    reached = {0}
    for index, part in enumerate(parts, 1):
        if part != "**":
            reached = {at + 1 for at in reached if at < len(names) and _fits(part, names[at])}
        elif is_whole and index == len(parts):
            # What is in a folder, and so not a file of the folder's name.
            reached = {len(names) for at in reached if at < len(names)}
        else:
            for at, name in enumerate(names):
                if at in reached and _fits("*", name):
                    reached.add(at + 1)
    return reached


def _spans(part: str, placeholder: str, names: Sequence[str], level: int) -> list[NamePart]:
    name = names[level]
    before, after = (_PLACEHOLDER.sub("?*", each) for each in part.split(placeholder))
    # A file's ending is no part of anyone's name.
    is_file = level == len(names) - 1
    text = _stem(name) if is_file and not after else name
    starts = _places(text, lambda at: fnmatchcase(text[:at], before))
    ends = _places(text, lambda at: fnmatchcase(text[at:], after))
    found = [NamePart(level, i, j, text[i:j]) for i in starts for j in ends if text[i:j].strip()]
    # `j.doe.py` and `j.smith.py` are two people's.
    ending = len(_stem(name)) if is_file and after == ".*" else None
    return sorted(found, key=lambda span: (span.end != ending, len(span.text)))


def _stem(name: str) -> str:
    """Where endings are hidden, people save `a.py.txt`, `a.py.py` and `a..py`."""
    stem, ending = os.path.splitext(name.removesuffix(".txt"))
    return stem.removesuffix(ending).rstrip(".")


def _places(text: str, is_right: Callable[[int], bool]) -> list[int]:
    return list(filter(is_right, range(len(text) + 1)))


def _on_disk(top: Path, parts: Sequence[str]) -> Iterator[Path]:
    pending = [(top, parts)]
    while pending:
        folder, parts = pending.pop()
        if not parts:
            yield folder
            continue
        part, rest = parts[0], parts[1:]
        if part == "..":
            pending.append((Path(os.path.normpath(folder / part)), rest))
        if is_deep := part == "**" and bool(rest):
            pending.append((folder, rest))
        with suppress(OSError):
            for path in folder.iterdir():
                if _fits(part, composed(path.name)) and not (is_deep and path.is_symlink()):
                    pending.append((path, parts if is_deep else rest))
