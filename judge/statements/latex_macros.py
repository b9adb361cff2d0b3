"""Writing out the macros that a statement defines, such as `\\newcommand{\\maxn}{10^5}`."""

import re

_DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|def)\*?\s*\{?\\([A-Za-z]+)\}?\s*(?=\{)"
)
#: A comment, or a macro with its name. `\%` and `\\` are matched only to be passed over.
_TOKEN = re.compile(r"%.*|\\(?:([A-Za-z]+)|.)")
_BRACE = re.compile(r"\\.|[{}]")
#: Macros that use each other can grow without end.
_LONGEST_BODY, _MOST_GROWTH = 2000, 100_000


def expanded(source: str) -> str:
    """Without the definitions that take no argument, and with their bodies where they are used."""
    bodies: dict[str, str] = {}
    pieces, at, room = [], 0, _MOST_GROWTH

    def written_out(token: re.Match[str]) -> str:
        nonlocal room
        body = bodies.get(token[1])
        if body is None or len(body) > room:
            return token[0]
        room -= len(body)
        return body

    while token := _TOKEN.search(source, at):
        pieces.append(source[at : token.start()])
        found = _DEFINITION.match(source, token.start())
        if found and (end := _end_of_group(source, found.end())):
            bodies[found[1]], at = _TOKEN.sub(written_out, source[found.end() : end]), end
        else:
            pieces.append(written_out(token))
            at = token.end()
    return "".join(pieces) + source[at:]


def _end_of_group(source: str, start: int) -> int | None:
    depth = 0
    for brace in _BRACE.finditer(source, start, start + _LONGEST_BODY):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return brace.end()
    return None
