"""From the text of a YAML document to its nodes, within bounds on size and nesting."""

from collections.abc import Callable, Iterator
from typing import Any

import yaml
from yaml import events
from yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from judge.base.errors import UserError

#: libyaml, where it is installed.
FAST_PARSER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
NULLS = ("", "~", "null", "Null", "NULL")

_NULL_TAG = "tag:yaml.org,2002:null"
_MOST_NESTING, _MOST_VALUES, _MOST_ALIASED_CHARACTERS = 100, 200_000, 1_000_000
_LONGEST_QUOTE = 200
_BAD_STARTS = {"\t": "indent with spaces, not tabs", "`": "remove the Markdown fence (```)"}


class NodeError(Exception):
    """A fault in a document. `read_document` adds the file's name."""

    def __init__(self, place: Node | events.Event, cause: str) -> None:
        self.line = place.start_mark.line + 1 if place.start_mark else 1
        self.cause = cause


class Scalar(ScalarNode):
    """A single value that knows its document, and so the comment that follows it."""

    document = ""


def read_document(
    document: str, file_name: str, read: Callable[[Node | None], Any], parser: Any = FAST_PARSER
) -> Any:
    """What `read` makes of a document's root, which is None if the document is empty."""
    try:
        return read(_Composer(document, _events(document, file_name, parser)).root())
    except NodeError as fault:
        raise UserError(f"{file_name}:{fault.line}: {fault.cause}") from None
    except RecursionError:
        raise UserError(f"{file_name}: its aliases nest too deeply; write the values out") from None


def _events(document: str, file_name: str, parser: Any) -> Iterator[events.Event]:
    try:
        yield from yaml.parse(document, parser)
    except yaml.MarkedYAMLError as error:
        # libyaml puts the end of a file on a line of its own.
        line = min(error.problem_mark.line if error.problem_mark else 0, document.count("\n"))
        start = "".join(document.split("\n")[line : line + 1]).lstrip(" ")[:1]
        cause = _BAD_STARTS.get(start, str(error.problem)[:_LONGEST_QUOTE])
        if "escape" in cause:
            cause += "; put text that has backslashes in 'single quotes'"
        raise UserError(f"{file_name}:{line + 1}: not valid YAML: {cause}") from None
    # PyYAML's own parser lets out the last two, for an escape or a version that is too large.
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise UserError(f"{file_name}: not valid YAML: {str(error).splitlines()[0]}") from None


class _Composer:
    """Builds nodes from a parser's events, within bounds.

    PyYAML's composer has none: a deep document crashes it, and a few aliases of aliases stand for
    billions of values.
    """

    def __init__(self, document: str, parsed: Iterator[Any]) -> None:
        self._document, self._events = document, parsed
        #: Each anchor's node, with the values and the characters that it stands for.
        self._anchors: dict[str, tuple[Node, int, int]] = {}
        self._values = self._characters = self._aliased_characters = 0

    def root(self) -> Node | None:
        root = None
        for event in self._events:
            if isinstance(event, events.NodeEvent):
                if root:
                    raise NodeError(event, "a second document starts here; remove the `---`")
                root = self._node(event, 0)
        return root

    def _node(self, event: Any, depth: int) -> Node:
        if isinstance(event, events.AliasEvent):
            return self._alias(event)
        values, characters = self._values, self._characters
        self._count(event, 1)
        node: Node
        mark = event.start_mark
        if isinstance(event, events.ScalarEvent):
            self._characters += len(event.value)
            tag = _NULL_TAG if event.implicit[0] and event.value in NULLS else event.tag
            end: Any = event.end_mark
            node = scalar = Scalar(tag or "", event.value, mark, end, event.style)
            scalar.document = self._document
        else:
            node = self._collection(event, depth)
        if event.anchor:
            self._anchors[event.anchor] = node, self._values - values, self._characters - characters
        return node

    def _collection(self, start: Any, depth: int) -> Node:
        if depth == _MOST_NESTING:
            raise NodeError(start, f"not valid YAML: it is nested over {_MOST_NESTING} levels deep")
        items, tag, mark = [], start.tag or "", start.start_mark
        while not isinstance(event := next(self._events), events.CollectionEndEvent):
            items.append(self._node(event, depth + 1))
        if isinstance(start, events.SequenceStartEvent):
            return SequenceNode(tag, items, mark)
        return MappingNode(tag, list(zip(items[::2], items[1::2], strict=True)), mark)

    def _alias(self, event: Any) -> Node:
        if event.anchor not in self._anchors:
            cause = f"the alias {quoted('*' + event.anchor)} names no value that ends before it"
            raise NodeError(event, f"not valid YAML: {cause}; put text with a * in quotes")
        node, values, characters = self._anchors[event.anchor]
        self._count(event, values)
        self._characters += characters
        self._aliased_characters += characters
        if self._aliased_characters > _MOST_ALIASED_CHARACTERS:
            limit = f"{_MOST_ALIASED_CHARACTERS:,} characters"
            raise NodeError(event, f"its aliases stand for more than {limit}; use fewer")
        return node

    def _count(self, event: events.Event, values: int) -> None:
        self._values += values
        if self._values > _MOST_VALUES:
            limit = f"{_MOST_VALUES:,} values, counting those that aliases stand for"
            raise NodeError(event, f"it holds more than {limit}; use fewer")


def quoted(written: str) -> str:
    """A value, for a message."""
    return repr(written if len(written) <= _LONGEST_QUOTE else f"{written[:_LONGEST_QUOTE]}…")


def with_plain_spaces(document: str) -> str:
    """Text pasted from a web page has no-break spaces; editors leave tabs on blank lines."""
    lines = document.replace("\u00a0", " ").removesuffix("\x1a").split("\n")
    return "\n".join(line if line.strip() else "" for line in lines)
