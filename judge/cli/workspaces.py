"""What `gen` and `verify` share at the top of a repository."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from judge.base.text import counted, listed
from judge.cli import console
from judge.reports.escaping import escape_line
from judge.reports.styles import style
from judge.reports.terminal import bold
from judge.results.commands import WorkspaceResult
from judge.results.schema import workspaces_json

T = TypeVar("T")

_MOST_IDS = 20


def tell_each(
    name: str,
    results: Iterable[WorkspaceResult[T]],
    tell: Callable[[T, str], None],
    is_json: bool,
    **keys: object,
) -> int:
    """Tells of each workspace as soon as it is done, and then of all. Gives the worst exit code.

    `tell` also takes the start of a warning. A document gains the `keys`.
    """
    done = []
    for each in results:
        done.append(each)
        if not is_json:
            console.show([*[""] * (len(done) > 1), f"── {bold(each.id)}"])
        if each.found:
            tell(each.found, f"{each.id}: ")
        else:
            console.error(f"{escape_line(each.id)}: {each.error}")
    failed = [each.id for each in done if each.exit_code]
    if is_json:
        console.write_document([workspaces_json(name, done, **keys)])
    elif not done:
        console.show(["No workspace is listed, and a library's problems bring their own cases"])
    else:
        words = f"{counted(len(done), 'workspace')}: {len(done) - len(failed):,} ok"
        words += f", {len(failed):,} failed ({listed(failed, _MOST_IDS)})" if failed else ""
        console.show(["", style(escape_line(words), fg="red" if failed else "green", bold=True)])
    return max((each.exit_code for each in done), default=0)
