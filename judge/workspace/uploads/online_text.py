"""A program that a student has pasted into an LMS's text box, which stores it as a web page."""

import re
from html.parser import HTMLParser

_BLOCKS = ("p", "div", "pre", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6")
# Canvas heads the page with the assignment's and the student's names.
_UNSEEN = ("head", "title", "style", "script", "h1")


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines, self._open = [""], dict.fromkeys((*_UNSEEN, "pre"), False)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._at(tag, is_open=True)
        if tag == "br":
            self.lines.append("")

    def handle_endtag(self, tag: str) -> None:
        self._at(tag, is_open=False)

    def handle_data(self, data: str) -> None:
        if any(self._open[tag] for tag in _UNSEEN):
            return
        if not self._open["pre"]:
            # Spaces after a line break only lay out the page's own markup.
            data = re.sub(r"\n[ \t\n]*", " " if self.lines[-1] else "", data)
        self.lines[-1] += data

    def _at(self, tag: str, is_open: bool) -> None:
        if tag in self._open:
            self._open[tag] = is_open
        if tag in _BLOCKS and self.lines[-1]:
            self.lines.append("")


def pasted_text(page: str) -> str:
    """The text as it was typed, with its indentation."""
    parser = _Text()
    parser.feed(page)
    parser.close()
    return "\n".join(parser.lines).replace("\xa0", " ").strip("\n") + "\n"
