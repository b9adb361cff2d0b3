"""`judge library`: adding, listing, updating, removing and searching.

Each imports late what only it needs, so that a search comes at once.
"""

from collections.abc import Callable
from contextlib import closing, suppress
from typing import TYPE_CHECKING

from judge.base.errors import JudgeError, UserError
from judge.library.index import best_matches, row_of
from judge.library.store import HOW_TO_ADD, KEYS, Libraries, Library
from judge.results.library import Hit, Hits, LibrarySummary, Stored

if TYPE_CHECKING:
    from judge.invocation import Invocation, Monitor
    from judge.library.changing import Address


def add(
    invocation: "Invocation",
    source: str,
    name: str | None,
    ref: str,
    on_stored: Callable[[Stored], None],
) -> None:
    """Stores a library. To add the same source again is to update it, unless that can't differ."""
    from judge.library import changing

    address = changing.address_of(source, ref)
    name = changing.checked_name(address.usual_name if name is None else name)
    with changing.changing(invocation.monitor.note):
        if taken := Libraries().spelling(name):
            name, old = taken, changing.stored_address(taken)
            if old and old.shown != address.shown:
                advice = f"give this one another with --name, or `judge library remove {name}`"
                raise UserError(f"the library from {old.shown} has the name {name}; {advice}")
        stored = _already_pinned(name, address) or _put(name, address, invocation.monitor)
    on_stored(stored)
    _warm_up(invocation, name)


def update(
    invocation: "Invocation", name: str | None, ref: str | None, on_stored: Callable[[Stored], None]
) -> list[UserError]:
    """Stores one library anew, or all. Gives the errors of those that stay as they were."""
    from judge.library import changing

    libraries, errors = _some_libraries("update"), []
    names = libraries.names if name is None else [libraries.known(name)]
    if ref is not None and len(names) > 1:
        raise UserError("--ref is for one library; give its name")
    for each in names:
        try:
            with changing.changing(invocation.monitor.note):
                if not (address := changing.stored_address(Libraries().known(each))):
                    advice = f"`judge library remove {each}`, and add it again"
                    raise UserError(f"its source is no longer known; {advice}")
                address = address if ref is None else address._replace(ref=ref)
                stored = _put(each, address, invocation.monitor)
        except UserError as error:
            errors.append(UserError(f"the library {each} stays as it was: {error}"))
        else:
            on_stored(stored)
            _warm_up(invocation, each)
    return errors


def remove(name: str, note: Callable[[str], None]) -> str:
    """Gives its name as it was stored."""
    from judge.library import changing

    name = Libraries().known(name)
    with changing.changing(note):
        changing.drop(Libraries().known(name))
    return name


def summaries() -> list[LibrarySummary]:
    return list(map(_summary, Libraries().names))


def search(text: str, most: int) -> Hits:
    """The problems whose id, title or link holds each word of a text."""
    if not text.strip():
        raise UserError("give a part of a problem's id, title or link to search for")
    libraries, ranked, total = _some_libraries("search").each(), [], 0
    for library in libraries:
        best, count = best_matches(library.read(KEYS), text, most)
        prefix, lines = f"{library.name}:" * (len(libraries) > 1), library.index.splitlines()
        for rank, line in best:
            row = row_of(lines[line])
            ranked.append((rank, Hit(prefix + row.id, row.title, row.link)))
        total += count
    return Hits([hit for _, hit in sorted(ranked, key=lambda pair: pair[0])[:most]], total)


def _some_libraries(verb: str) -> Libraries:
    if not (libraries := Libraries()):
        raise UserError(f"there is no library to {verb}; {HOW_TO_ADD}")
    return libraries


def _summary(name: str) -> LibrarySummary:
    from judge.library.git import without_credentials

    try:
        with closing(Library(name)) as library:
            library.check()
    except UserError as error:
        return LibrarySummary(name, "", fault=str(error))
    record = library.record
    source = without_credentials(record.source)
    return LibrarySummary(name, source, record.problems, record.ref, record.commit)


def _already_pinned(name: str, address: "Address") -> Stored | None:
    """A commit never changes, so a whole copy of it is not fetched again."""
    if address.ref and name in Libraries().names:
        with suppress(UserError), closing(Library(name)) as library:
            library.check()
            record = library.record
            if (record.source, record.ref) == address and record.commit == address.ref:
                return Stored(_summary(name), True, {}, {}, {}, {})
    return None


def _put(name: str, address: "Address", monitor: "Monitor") -> Stored:
    from judge.library import changing

    before = {each: _digests(each) for each in Libraries().names}
    monitor.note(f"Reading {address.shown}")
    copy = changing.put(name, address, monitor.progress)
    new, changes, is_update = {row.id: row.digest for row in copy.rows}, None, name in before
    if old := before.pop(name, None):
        changes = {
            "new": len(new.keys() - old.keys()),
            "changed": sum(old[id] != new[id] for id in new.keys() & old.keys()),
            "gone": len(old.keys() - new.keys()),
        }
    overlaps = {other: n for other, ids in before.items() if (n := len(ids.keys() & new.keys()))}
    return Stored(_summary(name), is_update, changes, copy.left_out, copy.flawed, overlaps)


def _warm_up(invocation: "Invocation", name: str) -> None:
    """Makes the first verdict quicker. The library is whole without that."""
    from judge.library.caching import warm_up
    from judge.session import open_session

    with suppress(JudgeError, OSError), open_session(invocation) as session:
        library = Library(name)
        warm_up(session, library.entry(library.rows()[0]))


def _digests(name: str) -> dict[str, str]:
    """Of each problem, by its id. A library that can't be read has none."""
    with suppress(UserError), closing(Library(name)) as library:
        return {row.id: row.digest for row in library.rows()}
    return {}
