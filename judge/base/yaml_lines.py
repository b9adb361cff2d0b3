"""The lines of a text that YAML holds in some other way than under `|`."""

import re
from collections.abc import Iterator

from judge.base.yaml_nodes import LINE_END, MappingNode, Node, NodeError, ScalarNode, SequenceNode

_MOST_ITEMS = 1000


def lines_in(key: str, node: Node) -> list[tuple[int, str]]:
    """Each line with its number in the file."""
    advice = f"write `{key}: |`, with the lines indented under it"
    if isinstance(node, MappingNode):
        raise NodeError(node, f"{key} must be lines of text; {advice}")
    lines: list[tuple[int, str]] = []
    for line in _lines(node, "", advice):
        lines.append(line)
        if len(lines) > _MOST_ITEMS:
            raise NodeError(node, f"{key} has too many lines")
    if not any(text.strip() for _, text in lines):
        raise NodeError(node, f"{key} must be some text")
    return lines


def _lines(node: Node, indent: str, advice: str) -> Iterator[tuple[int, str]]:
    if isinstance(node, ScalarNode):
        yield from ((number, indent + text) for number, text in _of_scalar(node, advice))
    elif isinstance(node, SequenceNode):
        for item in node.value:
            yield from _lines(item, indent, advice)
    else:
        # YAML takes the item `M lines: U V` for a key and its value.
        for head, body in node.value:
            if not isinstance(head, ScalarNode):
                raise NodeError(head, f"this is no line of text; {advice}")
            number, start = head.line, f"{indent}{head.value}:"
            if isinstance(body, ScalarNode) and body.style != "|":
                yield number, " ".join([start, *(text for _, text in _of_scalar(body, advice))])
            else:
                yield number, start
                yield from _lines(body, indent + "  ", advice)


def _of_scalar(node: ScalarNode, advice: str) -> list[tuple[int, str]]:
    first, last = node.line, node.last_line
    texts = re.split(LINE_END, node.value)
    if node.style == "|":
        return list(enumerate(texts, first + 1))
    if node.style == ">" or (last > first and (not node.style or len(texts) == 1)):
        raise NodeError(node, f"YAML joins these lines into one; {advice}")
    if not node.style:
        # What YAML took for a comment may be the character #.
        return [(first, node.value + node.comment)]
    # Between single quotes, an empty line stands for each line end.
    step = 2 if node.style == "'" else 1
    return [(min(first + at * step, last), text) for at, text in enumerate(texts)]
