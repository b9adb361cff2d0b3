"""What a Python source shows of how it may be kept warm."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple
from warnings import catch_warnings

#: These keep nothing that a program could tell from a new start, but for the seed of `random`.
_STATELESS = re.compile(
    r"__future__|array|bisect|cmath|collections(\.abc)?|copy|dataclasses|enum|fractions|functools"
    r"|graphlib|heapq|itertools|math|operator|pprint|queue|random|re|string|struct|typing"
)
#: Importing these, too, starts no thread, and reads and prints nothing.
_QUIET = re.compile(
    r"datetime|decimal|json|numbers|resource|statistics|threading|sortedcontainers"
    r"|(numpy|scipy)(\.\w+)*"
)
#: Of other modules, what changes nothing, or only what the server sets anew for each input.
_HARMLESS = {
    "sys": "stdin stdout stderr argv exit maxsize float_info setrecursionlimit getrecursionlimit",
    "os": "read write fstat getpid",
    "io": "BytesIO StringIO",
    "time": "time perf_counter sleep",
}
#: With these a program could reach anything.
_DYNAMIC = {"eval", "exec", "__import__", "__builtins__", "__loader__", "globals", "locals", "vars"}


class PythonSource(NamedTuple):
    """What the fork server needs to know of a program."""

    #: The modules to import before it starts.
    imports: list[str]
    #: It uses nothing that outlasts a run unseen, so one process may run input after input.
    may_repeat: bool


def read_python(text: str) -> PythonSource:
    try:
        with catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        # The program's interpreter may know syntax that the judge's doesn't.
        return PythonSource([], False)
    nodes = list(ast.walk(tree))
    anywhere = [name for node in nodes for name in _imported(node)]
    # Others take long or much memory, so only a program that always imports them may find them.
    always = (name for node in tree.body for name in _imported(node))
    known = [name for name in anywhere if _STATELESS.fullmatch(name) or name in _HARMLESS]
    imports = [*known, *filter(_QUIET.fullmatch, always)]
    return PythonSource(imports, known == anywhere and _uses_only_harmless(nodes))


def _imported(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield "." * node.level + (node.module or "")


def _uses_only_harmless(nodes: list[ast.AST]) -> bool:
    aliases = (alias for node in nodes if isinstance(node, ast.Import) for alias in node.names)
    harmless = {
        a.asname or a.name: _HARMLESS[a.name].split() for a in aliases if a.name in _HARMLESS
    }
    # `ast.walk` gives an attribute before the name that it belongs to.
    cleared = set[ast.AST]()
    for node in nodes:
        match node:
            case ast.ImportFrom(module=str(module)) if module in _HARMLESS:
                if not {alias.name for alias in node.names} <= set(_HARMLESS[module].split()):
                    return False
            case ast.Attribute(value=ast.Name(id=name)) if node.attr in harmless.get(name, ()):
                if isinstance(node.ctx, ast.Load) or node.attr == "stdin":
                    cleared.add(node.value)
            case ast.Name(id=name) if name in _DYNAMIC or name in harmless:
                if node not in cleared:
                    return False
    return True
