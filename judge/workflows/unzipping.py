"""One solution in a zip, for the commands that take a source."""

from contextlib import AbstractContextManager
from pathlib import Path

from judge.invocation import Invocation
from judge.workspace.uploads.download import unpacked_part


def unzipped(start: Path, archive: Path, inside: str) -> AbstractContextManager[Path]:
    """Its copy, which messages name as in the zip."""
    return unpacked_part(archive, inside, Invocation(start).surroundings().languages)
