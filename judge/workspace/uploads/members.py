"""From an LMS's students to the rows of a scoreboard. Two students never share a row."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import combinations

from judge.workspace.uploads.naming import Student


def members_of(
    downloads: Sequence[Collection[Student]], roster: Sequence[str]
) -> tuple[dict[Student, str], list[str]]:
    """Each student's name as a member, and those on the roster who are in no download."""
    students = list(dict.fromkeys(student for download in downloads for student in download))
    shared = _shared_names(downloads)
    names = {s: f"{s.name} ({s.id})" if s.id and s.name in shared else s.name for s in students}
    spellings = {member: _spellings(member) for member in roster}
    meant = {names[student]: _meant(student, names[student], spellings) for student in students}
    # Without its accents, a name is no rival to one that fits as it is.
    taken = {member for members in meant.values() for member in members}
    plain = {m: [*map(_without_accents, each)] for m, each in spellings.items() if m not in taken}
    for student, name in names.items():
        letters = _without_accents("".join(_words(student.name)))
        meant[name] = meant[name] or [member for member, each in plain.items() if letters in each]
    claims = Counter(member for members in meant.values() for member in members)
    for student, name in names.items():
        if len(meant[name]) == 1 and claims[meant[name][0]] == 1:
            names[student] = meant[name][0]
    # A name that two students have stands for both. One that two members have, for neither.
    present = {members[0] for members in meant.values() if len(members) == 1}
    return names, [member for member in roster if member not in present]


def _shared_names(downloads: Sequence[Collection[Student]]) -> set[str]:
    ids = defaultdict(set)
    for number, download in enumerate(downloads):
        for student in download:
            ids[student.name, None if student.is_id_stable else number].add(student.id)
    shared = {name for (name, _), found in ids.items() if len(found) > 1}
    classes = [{student.name: student.id for student in download} for download in downloads]
    for one, other in combinations(classes, 2):
        # Two assignments of one class have most names in common. Two classes don't.
        if 2 * len(both := one.keys() & other.keys()) <= min(len(one), len(other)):
            shared |= {name for name in both if one[name] != other[name]}
    return shared


def _meant(student: Student, name: str, spellings: dict[str, list[str]]) -> list[str]:
    """The members of the roster who may be this student, by the surest sign that fits any."""
    if name in spellings:
        return [name]
    letters = "".join(_words(student.name))
    by_id = [member for member in spellings if student.id and member == student.id]
    in_order = [member for member, each in spellings.items() if letters in each[:1]]
    by_own_id = [member for member in spellings if member.endswith(f" ({student.id})")]
    return by_id or by_own_id or in_order or [m for m, each in spellings.items() if letters in each]


def _without_accents(letters: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", letters))


def _spellings(member: str) -> list[str]:
    """Canvas writes "Min-su Kim" as `kimminsu`."""
    words = _words(member)
    return ["".join(words[at:] + words[:at]) for at in range(len(words))]


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.casefold())
