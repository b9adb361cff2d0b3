"""The nodes of a YAML document. They are not PyYAML's, so a saved one is read without that."""

from typing import Any

LINE_END = "\r\n?|[\n\x85\u2028\u2029]"
NULLS = ("", "~", "null", "Null", "NULL")

_LONGEST_QUOTE = 200


class Node:
    """A value of a document, which starts on `line`, counted from 1."""

    __slots__ = ("line", "tag", "value")

    def __init__(self, tag: str, value: Any, line: int) -> None:
        self.tag, self.value, self.line = tag, value, line


class SequenceNode(Node):
    """A list. Its value is its nodes."""

    __slots__ = ()


class MappingNode(Node):
    """Its value is pairs of nodes."""

    __slots__ = ()


class ScalarNode(Node):
    """A single value, which knows how it was written."""

    __slots__ = ("comment", "last_line", "style")

    def __init__(
        self, tag: str, value: str, line: int, style: str, last_line: int, comment: str
    ) -> None:
        self.tag, self.value, self.line, self.last_line = tag, value, line, last_line
        #: A quote, `|` or `>`. For a plain value it is empty.
        self.style = style
        #: The comment that follows a plain value, with the blanks before it.
        self.comment = comment


class NodeError(Exception):
    """A fault in a document. `read_document` adds the file's name."""

    def __init__(self, place: Node | int, cause: str) -> None:
        self.line = place if isinstance(place, int) else place.line
        self.cause = cause


def quoted(written: str) -> str:
    """A value, for a message."""
    return repr(shortened(written))


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
