"""Reading the keys of judge.yaml that tell of submissions."""

import re

from judge.base import strict_yaml as fields
from judge.base.text import composed
from judge.base.yaml_nodes import Node, NodeError, SequenceNode, quoted
from judge.workspace.patterns import MEMBER, PROBLEM, Pattern, patterns_in


def read_key(key: str, node: Node) -> tuple[Pattern, ...] | tuple[str, ...]:
    """The value of `submissions`, `ignore` or `members`."""
    if key == "members":
        return _members(key, node)
    items = node.value if isinstance(node, SequenceNode) else [node]
    return tuple(pattern for item in items for pattern in _patterns(key, item))


def _patterns(key: str, node: Node) -> list[Pattern]:
    text, is_ignore = fields.text(key, node), key == "ignore"
    try:
        patterns = patterns_in(text, () if is_ignore else (MEMBER, PROBLEM))
    except ValueError as error:
        raise NodeError(node, f"{key}: {quoted(text)}: {error}") from None
    if any(".." in each.parts for each in patterns):
        raise NodeError(node, f"{key}: {quoted(text)} leads out of the folder of this config")
    # As in .gitignore, a lone name counts at any depth.
    if is_ignore and not re.search(r"[/\\].", text):
        return [*patterns, *(Pattern(f"**/{each.text}") for each in patterns)]
    return patterns


def _members(key: str, node: Node) -> tuple[str, ...]:
    """A list, or one text with a comma or a line break between names."""
    if isinstance(node, SequenceNode):
        names = [fields.text(f"each item of {key}", item) for item in node.value]
    else:
        text = fields.text(key, node)
        names = text.splitlines() if "\n" in text else text.split(",")
    return tuple(dict.fromkeys(composed(name.strip()) for name in names if name.strip()))
