"""The loops of a source, and whether it has a recursion."""

from typing import NamedTuple

from tree_sitter import Node

from judge.base.text import to_bytes
from judge.grading.mutation import syntax
from judge.grading.mutation.dialects import CPP, dialect_of
from judge.languages.source import Source


class Loop(NamedTuple):
    """The first and the last line of a loop."""

    first: int
    last: int
    #: It does not just go through a collection or a range.
    may_be_endless: bool


class SourceOutline:
    """What a source's syntax tells. For a language with no grammar here, that is nothing."""

    def __init__(self, source: Source) -> None:
        dialect = CPP if source.name.endswith(".c") else dialect_of(source.language)
        self._nodes = [*syntax.descendants(dialect.parse(to_bytes(source.text)))] if dialect else []
        self._has_grammar = dialect is not None
        self.loops = [_loop(node) for node in self._nodes if node.type in syntax.LOOPS]

    def is_in_loop(self, line: int) -> bool:
        return any(each.first <= line <= each.last for each in self.loops)

    @property
    def may_recurse(self) -> bool:
        """Whether some function calls itself, or that can't be told."""
        for function in (node for node in self._nodes if node.type in syntax.FUNCTIONS):
            own = _name(function)
            for name in filter(None, map(syntax.called, syntax.descendants(function))):
                if syntax.text(name) in own:
                    return True
        return not self._has_grammar


def _loop(node: Node) -> Loop:
    goes_through = node.type in ("for_range_loop", "enhanced_for_statement")
    goes_through |= node.child_by_field_name("right") is not None
    return Loop(node.start_point[0] + 1, node.end_point[0] + 1, not goes_through)


def _name(function: Node) -> set[str]:
    """What it may call itself by. A lambda goes by its variable, or by its first parameter."""
    if function.type == "lambda_expression":
        start = syntax.text(function.parent or function).partition("{")[0]
        return set("".join(c if c.isalnum() or c == "_" else " " for c in start).split())
    name = function
    while inner := name.child_by_field_name("name") or name.child_by_field_name("declarator"):
        name = inner
    return {syntax.text(name)}
