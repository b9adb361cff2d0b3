"""Small results that are slow to make, kept in the cache from one command to the next."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from judge.base.files import cache_folder, write_atomically

_CHECKSUM_BYTES = 32
#: Each workspace adds one, and CI makes a new workspace for every job.
MOST_MEMOS = 200


def remembered(
    name: str, recipe: bytes, make: Callable[[], bytes], cache: Path | None = None
) -> bytes:
    """What `make` gives, which must depend on `recipe` alone. One result is kept for each name."""
    folder = (cache or cache_folder()) / "memos"
    saved = folder / hashlib.sha256(ascii(name).encode()).hexdigest()[:32]
    with suppress(OSError):
        stored = saved.read_bytes()
        if _checksum(recipe, result := stored[_CHECKSUM_BYTES:]) == stored[:_CHECKSUM_BYTES]:
            return result
    result = make()
    with suppress(OSError):
        folder.mkdir(exist_ok=True)
        write_atomically(saved, _checksum(recipe, result) + result)
        _trim(folder)
    return result


def _trim(folder: Path) -> None:
    """Removes the older half of too many. Those that are still wanted are made again."""
    if len(memos := list(folder.iterdir())) > MOST_MEMOS:
        for memo in sorted(memos, key=lambda each: each.stat().st_mtime)[: -MOST_MEMOS // 2]:
            memo.unlink()


def _checksum(recipe: bytes, result: bytes) -> bytes:
    return hashlib.sha256(hashlib.sha256(recipe).digest() + result).digest()
