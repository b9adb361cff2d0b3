"""What action.yml passes on, beside the options of `check`."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class ActionInputs:
    """Each is empty if it is not given."""

    #: One on each line.
    path_lines: str
    ignore: str
    solutions_from: str
    #: Of an open pull request: its base, its last commit, and the commit that the event is for.
    base: str
    head: str
    event_commit: str
    #: If `gen` has failed: its exit code, and a file that was made just before it started.
    gen_exit: int
    gen_started: Path | None
