"""The scoreboard as Markdown, and its place in a README.

It holds no time and pads no column, so a changed result changes one line.
"""

import codecs
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from judge.base.decoding import KOREAN
from judge.base.errors import FileError, accessing
from judge.base.files import checked_size
from judge.base.staging import write_output
from judge.reports.escaping import escape_line
from judge.reports.scoreboard.grid import PARTIAL, GridItem, left_out, legend, upright
from judge.results.scoreboard import Scoreboard

START, END = "<!-- judge:start -->", "<!-- judge:end -->"

_SIZE_LIMIT_MB = 16
#: Words in which GitHub finds no markup, mention, address or emoji.
_PLAIN = re.compile(r"[^\W_]+(?:[ _/+-][^\W_]+)*")
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_WIDE_ENCODINGS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def markdown_lines(board: Scoreboard) -> Iterator[str]:
    if board.is_partial:
        yield from (f"**{PARTIAL}**", "")
    head, *body = upright(board)
    yield _row(map(_item, head))
    yield _row(["---", *[":-:"] * (len(head) - 1)])
    yield from (_row(map(_item, items)) for items in body)
    if marks := legend(board):
        yield from ("", ", ".join(f"`{mark}` {meaning}" for mark, meaning in marks))
    for reason, results in left_out(board):
        yield from ("", f"{reason}:", "", *(f"- {_code(each.path)}" for each in results))


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _item(item: GridItem) -> str:
    if not item.is_name:
        return f"✅ {item.text}" if item.is_solved else item.text
    words = _name(item.text) + (f" ({_name(item.title)})" if item.title else "")
    return words.replace("|", "\\|")


def _name(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else _code(text)


def _code(text: str) -> str:
    """A code span: the one place where GitHub leaves all text alone."""
    text = escape_line(text)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    space = " " if not text or text.strip("` ") != text else ""
    return f"{fence}{space}{text}{space}{fence}"


class MarkedFile:
    """A Markdown file, cut at the markers between which the table stands. It may be new."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._text, self._encoding = _read(path)
        is_blank = not self._text.strip("\ufeff\r\n")
        lines = _LINE.findall(f"{self._text}{START}\n{END}\n" if is_blank else self._text)
        start, end = _marked_lines(path, lines)
        self._before, self._after = "".join(lines[: start + 1]), "".join(lines[end:])
        self._line_end = lines[start][len(lines[start].rstrip("\r\n")) :]

    def write(self, board: Scoreboard) -> None:
        """Every byte outside the markers stays."""
        table = "".join(line + self._line_end for line in ("", *markdown_lines(board), ""))
        # Where the encoding lacks a letter, Markdown reads the letter's number.
        table = table.encode(self._encoding, "xmlcharrefreplace").decode(self._encoding)
        if (text := self._before + table + self._after) == self._text:
            return
        # Written through a link, the file would be cut short by a full disk.
        path = self._path.resolve() if self._text and self._path.is_symlink() else self._path
        write_output(path, text, self._encoding)


def _read(path: Path) -> tuple[str, str]:
    """A file's text, and an encoding that gives its very bytes back."""
    if not path.is_file() or path.parent == Path("/dev"):
        return "", "utf-8"
    checked_size(path, _SIZE_LIMIT_MB, "Markdown file")
    with accessing(path):
        data = path.read_bytes()
    for encoding in _WIDE_ENCODINGS.get(data[:2], "utf-8"), KOREAN:
        if (text := data.decode(encoding, "replace")).encode(encoding, "replace") == data:
            return text, encoding
    return data.decode("latin-1"), "latin-1"


def _marked_lines(path: Path, lines: list[str]) -> tuple[int, int]:
    """The places of the two markers. One that is quoted in a block of code is none."""
    from markdown_it import MarkdownIt

    blocks = MarkdownIt().parse("".join(lines).removeprefix("\ufeff"))
    spans = (block.map for block in blocks if block.type == "html_block" and block.map)
    found = [
        (marker, at)
        for span in spans
        for at in range(*span)
        if (marker := lines[at].strip("\ufeff \t\r\n")) in (START, END)
    ]
    if [marker for marker, _ in found] != [START, END]:
        fault = "its markers are not one pair" if found else "it has no place for the table"
        raise FileError(
            path,
            f"{fault}, so it is left as it is; "
            f"put the line {START} and then the line {END} where the table belongs",
        )
    return found[0][1], found[1][1]
