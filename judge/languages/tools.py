"""A compiler or an interpreter on this machine."""

import os

from judge.base.errors import UserError
from judge.base.frozen import field, frozen
from judge.sandbox.runner import HostError

LIBRARY_PATH = "LD_LIBRARY_PATH"


class MissingToolchain(UserError):
    """A language's tools are not installed."""


class BrokenToolchain(HostError):
    """A language's tools are installed, but can't work on this machine."""


@frozen
class Tool:
    """A real program, never a shim, and what it needs to work when it is confined."""

    path: str
    version: str = ""
    readable: list[str] = field(default_factory=list)
    #: What it also needs in order to compile.
    compile_readable: list[str] = field(default_factory=list)
    import_folders: list[str] = field(default_factory=list)
    env: dict[str, str] = field(default_factory=dict)
    links_statically: bool = False
    #: What the programs that it builds need in order to start.
    runtime_readable: list[str] = field(default_factory=list)
    #: Its shared libraries outside the system's folders, which are upgraded apart from it.
    libraries: list[str] = field(default_factory=list)
    #: It was reached through a shim or a wrapper, which may pick another program next time.
    has_launcher: bool = False

    @property
    def identity(self) -> str:
        return f"{self.version} {file_stamp(self.path)}"


def limits_in_force(host_limits: list[str]) -> str:
    """A sentence to add to an error, if the host has such limits."""
    if not host_limits:
        return ""
    return f" On this machine {', and '.join(host_limits)}. Lift that where the judge is started."


def file_stamp(path: str) -> str:
    """A text that changes whenever the file does."""
    try:
        status = os.stat(path)
    except OSError:
        return ""
    return f"{os.path.realpath(path)} {status.st_size} {status.st_mtime_ns}"
