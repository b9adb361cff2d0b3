"""From the text of a YAML document to its nodes, within bounds on size and nesting."""

import re
from collections.abc import Iterator
from typing import Any

import yaml
from yaml import events

from judge.base.errors import UserError
from judge.base.yaml_nodes import (
    LINE_END,
    NULLS,
    MappingNode,
    Node,
    NodeError,
    ScalarNode,
    SequenceNode,
    quoted,
    shortened,
)

_NULL_TAG = "tag:yaml.org,2002:null"
_MOST_NESTING, _MOST_VALUES, _MOST_ALIASED_CHARACTERS = 100, 200_000, 1_000_000
_COMMENT = re.compile(r"\s*#.*")
_BARE_PATTERN = re.compile(r"^[^\"']*([-:\[,] *\*|\{(member|problem)\})")
_BAD_STARTS = {"\t": "indent with spaces, not tabs", "`": "remove the Markdown fence (```)"}


def compose(document: str, file_name: str, use_libyaml: bool) -> Node | None:
    """A document's root, or None if it is empty. Raises `NodeError` and `UserError`."""
    parser = getattr(yaml, "CSafeLoader", yaml.SafeLoader) if use_libyaml else yaml.SafeLoader
    return _Composer(document, _events(document, file_name, parser)).root()


def _events(document: str, file_name: str, parser: Any) -> Iterator[events.Event]:
    try:
        yield from yaml.parse(document, parser)
    except yaml.MarkedYAMLError as error:
        # libyaml puts the end of a file on a line of its own.
        line = min(error.problem_mark.line if error.problem_mark else 0, document.count("\n"))
        text = "".join(document.split("\n")[line : line + 1]).lstrip(" ")
        cause = _BAD_STARTS.get(text[:1], shortened(str(error.problem)))
        if "escape" in cause:
            cause += "; put text that has backslashes in 'single quotes'"
        elif _BARE_PATTERN.search(text):
            cause += "; put a pattern in quotes"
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
        self._lines, self._events = re.split(LINE_END, document), parsed
        #: Each anchor's node, with the values and the characters that it stands for.
        self._anchors: dict[str, tuple[Node, int, int]] = {}
        self._values = self._characters = self._aliased_characters = 0

    def root(self) -> Node | None:
        root = None
        for event in self._events:
            if isinstance(event, events.NodeEvent):
                if root:
                    raise NodeError(_line(event), "a second document starts here; remove the `---`")
                root = self._node(event, 0)
        return root

    def _node(self, event: Any, depth: int) -> Node:
        if isinstance(event, events.AliasEvent):
            return self._alias(event)
        values, characters = self._values, self._characters
        self._count(event, 1)
        node: Node
        if isinstance(event, events.ScalarEvent):
            self._characters += len(event.value)
            node = self._scalar(event)
        else:
            node = self._collection(event, depth)
        if event.anchor:
            self._anchors[event.anchor] = node, self._values - values, self._characters - characters
        return node

    def _scalar(self, event: Any) -> Node:
        tag = _NULL_TAG if event.implicit[0] and event.value in NULLS else event.tag
        end, comment = event.end_mark, None
        if not event.style and end.line < len(self._lines):
            comment = _COMMENT.match(self._lines[end.line], end.column)
        facts = event.style or "", end.line + 1, comment[0] if comment else ""
        return ScalarNode(tag or "", event.value, _line(event), *facts)

    def _collection(self, start: Any, depth: int) -> Node:
        if depth == _MOST_NESTING:
            cause = f"not valid YAML: it is nested over {_MOST_NESTING} levels deep"
            raise NodeError(_line(start), cause)
        items, tag, line = [], start.tag or "", _line(start)
        while not isinstance(event := next(self._events), events.CollectionEndEvent):
            items.append(self._node(event, depth + 1))
        if isinstance(start, events.SequenceStartEvent):
            return SequenceNode(tag, items, line)
        return MappingNode(tag, list(zip(items[::2], items[1::2], strict=True)), line)

    def _alias(self, event: Any) -> Node:
        if event.anchor not in self._anchors:
            cause = f"the alias {quoted('*' + event.anchor)} names no value that ends before it"
            raise NodeError(_line(event), f"not valid YAML: {cause}; put text with a * in quotes")
        node, values, characters = self._anchors[event.anchor]
        self._count(event, values)
        self._characters += characters
        self._aliased_characters += characters
        if self._aliased_characters > _MOST_ALIASED_CHARACTERS:
            limit = f"{_MOST_ALIASED_CHARACTERS:,} characters"
            raise NodeError(_line(event), f"its aliases stand for more than {limit}; use fewer")
        return node

    def _count(self, event: events.Event, values: int) -> None:
        self._values += values
        if self._values > _MOST_VALUES:
            limit = f"{_MOST_VALUES:,} values, counting those that aliases stand for"
            raise NodeError(_line(event), f"it holds more than {limit}; use fewer")


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
