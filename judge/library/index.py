"""A library's list of problems, and what each is searched by.

Both are texts with a line for each problem, in one order. They are searched as they are, because
parsing ten thousand lines would take longer than a verdict.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from judge.library.pack import Extent

_LINK_START = re.compile(r"^https?://(www\.)?")
_SIGNS = rb"""!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~"""


class Row(NamedTuple):
    """A problem's line. No field holds a tab or a line break."""

    id: str
    title: str
    link: str
    #: Where it lies in the stored copy.
    place: str
    digest: str
    #: Where the pack lists its files.
    files: Extent


def index_text(rows: Iterable[Row]) -> bytes:
    lines = ("\t".join(map(str, (*row[:-1], *row.files))) for row in rows)
    return "".join(f"/{line}\n" for line in lines).encode()


def keys_text(rows: Iterable[Row]) -> bytes:
    keys = (
        f"\t{search_form(row.title)}\t/{search_form(row.id)}\t{search_form(row.link)}\t\n"
        for row in rows
    )
    return "".join(keys).encode()


def ids_by_title(keys: bytes) -> dict[str, list[str]]:
    """The ids for each title, in its search form and without signs."""
    found: dict[str, list[str]] = {}
    for line in keys.splitlines():
        _, title, id, *_ = line.split(b"\t")
        found.setdefault(title.translate(None, _SIGNS).decode(), []).append(id[1:].decode())
    return found


def row_of(line: bytes) -> Row:
    id, title, link, place, digest, *extent = line[1:].decode().split("\t")
    return Row(id, title, link, place, digest, Extent(*map(int, extent)))


def rows_ending_with(index: bytes, id: str) -> Iterator[Row]:
    """The problems whose id is this, or ends with `/` and this."""
    wanted, end = f"/{id}\t".encode(errors="replace"), 0
    while (at := index.find(wanted, end)) >= 0:
        start, end = index.rfind(b"\n", 0, at) + 1, index.index(b"\n", at + len(wanted))
        row = row_of(index[start:end])
        if f"/{row.id}".endswith(f"/{id}"):
            yield row


def search_form(text: str) -> str:
    """A text without what a searcher may type otherwise: case, spacing, Unicode's forms."""
    if not text.isascii():
        from unicodedata import normalize

        text = normalize("NFKC", text)
    return _LINK_START.sub("", "".join(text.casefold().split())).rstrip("/")


def best_matches(keys: bytes, text: str, most: int) -> tuple[list[tuple[int, int]], int]:
    """The rank and the line of the best matches, and how many match. Rank 0 is the best."""
    found = list(enumerate(keys.splitlines()))
    for word in map(_key, text.split()):
        found = [pair for pair in found if pair[1].find(word) >= 0]
    whole = _key(text)
    # An id's end; a whole title or link; a title's start; the words in order; in any order.
    patterns = b"/%b\t" % whole, b"\t%b\t" % whole, b"\t" + whole, whole, b""
    ranks: dict[int, int] = {}
    for rank, pattern in enumerate(patterns):
        new = (line for line, key in found if key.find(pattern) >= 0 and line not in ranks)
        ranks |= dict.fromkeys(islice(new, most - len(ranks)), rank)
    return [(rank, line) for line, rank in ranks.items()], len(found)


def _key(text: str) -> bytes:
    return search_form(text).encode(errors="replace")
