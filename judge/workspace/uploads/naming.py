"""Whose each file of a zip is, and what its student called it. Only names are read."""

import posixpath
import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

# Moodle 4.1 dropped the last `_`. Its default group has no id. With no folders, `file` follows.
_MOODLE = re.compile(
    r"(?P<home>(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z]+)(?:_|$))"
    r"(?P<file>.*)",
    re.DOTALL,
)
_CANVAS = re.compile(
    r"(?P<home>(?:(?=(?:LATE_)?anon_)|(?P<name>.*?)_)(?P<late>LATE_|late_)?"
    r"(?P<id>\d+|anon_[^\W_]{5}))_"
    r"(?:(?P<number>\d+)_(?P<file>.+)|(?P<page>text|link)\.html)",
    re.DOTALL,
)
#: What Canvas adds to a name that the student has used before, and a browser to a second copy.
_COPY_MARK = re.compile(r"(?:-[1-9]\d?|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}| ?\(\d+\))$")
_MOST_WRAPPERS = 8
ONLINE_TEXT = "onlinetext.html"


class Student(NamedTuple):
    """Someone who has submitted, or a group."""

    name: str
    #: What the learning management system (LMS) knows them by.
    id: str = ""
    #: Moodle gives a student another id in each assignment.
    is_id_stable: bool = True


class Owner(NamedTuple):
    """A student, in one of the downloads that a zip may hold."""

    student: Student
    #: The folders around that download, which may name its problem.
    download: str = ""


class Upload(NamedTuple):
    """An entry of a zip that belongs to a student."""

    entry: str
    owner: Owner
    #: The start of `entry`, which stands for all of the student's files.
    home: str
    #: Its path among those, with none of the LMS's ids. Empty for the student's folder itself.
    own: str
    #: The LMS may have added to its name.
    may_be_renamed: bool = False
    is_late: bool = False
    #: `submissions` tells whose it is, and `own` is the whole path that it matches.
    is_by_pattern: bool = False


def from_an_lms(entries: Sequence[str], is_program: Callable[[str], bool]) -> list[Upload]:
    """The uploads in a download from Moodle or Canvas. There are none in any other zip."""
    found = list(filter(None, map(_from_moodle, entries)))
    if not found:
        matches = {entry: _CANVAS.fullmatch(posixpath.basename(entry)) for entry in entries}
        found = [_from_canvas(entry, match) for entry, match in matches.items() if match]
        numbers = Counter((m["number"], m["file"]) for m in matches.values() if m and m["number"])
        strays = sum(is_program(entry) for entry, match in matches.items() if not match)
        # Each file has a number of its own, so `kim_20250001_1000_a.py` is from elsewhere.
        if strays >= len(found) or len({number for number, _ in numbers}) < numbers.total():
            return []
    downloads = [upload.owner.download for upload in found]
    shared = len(posixpath.commonpath(downloads)) if downloads else 0
    return [
        upload._replace(owner=Owner(upload.owner.student, _without_id(download[shared:])))
        for upload, download in zip(found, downloads, strict=True)
    ]


def _from_moodle(entry: str) -> Upload | None:
    parts = entry.split("/")
    for at, part in enumerate(parts):
        if found := _MOODLE.fullmatch(part):
            name = found["name"].strip()
            owner = Owner(Student(name, found["id"] or "", False), "/".join(parts[:at]))
            own = "/".join(filter(None, [found["file"], *parts[at + 1 :]]))
            return Upload(entry, owner, "/".join([*parts[:at], found["home"]]), own)
    return None


def _from_canvas(entry: str, found: re.Match[str]) -> Upload:
    folder = posixpath.dirname(entry)
    student = Student(found["name"] or found["id"], found["id"])
    own = found["file"] or (ONLINE_TEXT if found["page"] == "text" else "link.html")
    home, is_late = posixpath.join(folder, found["home"]), bool(found["late"])
    return Upload(entry, Owner(student, folder), home, own, may_be_renamed=True, is_late=is_late)


def _without_id(folder: str) -> str:
    """Moodle ends a download's name with the assignment's id."""
    return re.sub(r"(?<=[^/])-\d{3,}(?=/|$)", "", folder).strip("/")


def earlier_names(name: str) -> list[str]:
    """A file's name, and then each that it may have had before it was marked as a copy."""
    stem, suffix = posixpath.splitext(name)
    names = [name]
    while (mark := _COPY_MARK.search(stem)) and (stem := stem[: mark.start()]):
        names.append(stem + suffix)
    return names


def wrappers(entries: Collection[str], is_program: Callable[[str], bool]) -> list[str]:
    """The top, and then each folder that holds all the rest but for notes. Each ends in `/`."""
    found = [""]
    while len(found) <= _MOST_WRAPPERS:
        inside = (name.removeprefix(found[-1]) for name in entries if name.startswith(found[-1]))
        parted = (name.partition("/") for name in inside if name)
        tops = {top + slash for top, slash, _ in parted if slash or is_program(top)}
        if len(tops) != 1 or not (top := tops.pop()).endswith("/"):
            break
        found.append(found[-1] + top)
    return found


def is_a_project(names: Collection[str]) -> bool:
    """Whether these paths, from some folder, are those of one program and not of a class."""
    return any(re.match(r"(?i)src/|(__)?main(__)?\.\w+$", name) for name in names)


def by_folder_or_file(entry: str, wrapper: str) -> Upload | None:
    """An entry of a zip that has a folder or a file for each student."""
    top, slash, own = entry.removeprefix(wrapper).partition("/")
    if not (top and entry.startswith(wrapper)):
        return None
    if slash:
        return Upload(entry, Owner(Student(top)), wrapper + top, own.rstrip("/"))
    name, suffix = posixpath.splitext(top)
    # A student's number is no problem's.
    return Upload(entry, Owner(Student(name)), entry, f"main{suffix}")
