"""Reading commits, and putting some of their files into the checkout."""

import os
import re
import subprocess
from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from judge.base.errors import UserError
from judge.workflows.check.changes import git_output, hash_of, is_shallow_clone, merge_base

ABSENT, LINK, SUBMODULE = "000000", "120000", "160000"
#: The commit that was checked out, for a later use of the action in the same job.
_CHECKED_OUT = "refs/judge/checked-out"
_DIFF_FLAGS = "-r", "-z", "--no-renames", "--ignore-submodules=none"


class ChangedFile(NamedTuple):
    """A path that differs between two commits, as the second has it."""

    #: From the top of the repository, as git has it. A stranger's may hold `..`.
    name: str
    mode: str
    blob: str


def trust_checkout(top: Path) -> None:
    """In a container job the checkout is another user's, and git would refuse to read it."""
    count = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    os.environ[f"GIT_CONFIG_KEY_{count}"] = "safe.directory"
    os.environ[f"GIT_CONFIG_VALUE_{count}"] = str(top)
    os.environ["GIT_CONFIG_COUNT"] = str(count + 1)


def fetch_submitted(top: Path, commit: str) -> None:
    """Gets the commit of `solutions-from`."""
    if not re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", commit):
        raise UserError("solutions-from must be the full hash of a commit")
    try:
        _fetch(top, commit)
    except UserError as error:
        if not hash_of(top, commit):
            advice = "In a private repository, let actions/checkout persist its credentials."
            raise UserError(f"solutions-from: {error}\n{advice}") from None
    if not hash_of(top, commit):
        raise UserError(f"solutions-from: there is no commit {commit}")
    if (head := hash_of(top, "HEAD")) != commit:
        git_output(top, "update-ref", _CHECKED_OUT, head)


def base_of(top: Path, submitted: str, changed: str | None, target: str) -> str | None:
    """What the changes count from, if the history tells. `target` is a pull request's base."""
    if changed:
        return merge_base(top, changed, submitted or "HEAD")
    if submitted:
        target = hash_of(top, _CHECKED_OUT) or target or "HEAD"
    else:
        with suppress(UserError):
            _fetch(top, target, hash_of(top, "HEAD"))
    with suppress(UserError):
        return merge_base(top, target, submitted or "HEAD")
    return None


def is_checked_out(top: Path, commit: str) -> bool:
    """Whether HEAD has a commit in its history. A shallow clone still names HEAD's parents."""
    header = git_output(top, "cat-file", "commit", "HEAD").partition("\n\n")[0]
    with suppress(UserError):
        return f"parent {commit}" in header.split("\n") or merge_base(top, commit) == commit
    return False


def empty_tree(top: Path) -> str:
    return git_output(top, "hash-object", "-t", "tree", "--stdin")


def differences(top: Path, old: str, new: str) -> list[ChangedFile]:
    """A renamed file is one that is absent and one that is new."""
    return _parsed(git_output(top, "diff-tree", *_DIFF_FLAGS, old, new, "--"))


def differences_from_index(top: Path, commit: str) -> list[ChangedFile]:
    """The index tells what is in the checkout, also after HEAD has moved."""
    return _parsed(git_output(top, "diff-index", "--cached", "-R", *_DIFF_FLAGS, commit, "--"))


def contents(top: Path, files: Sequence[ChangedFile], most: int) -> Generator[bytes, None, None]:
    """Each file's first bytes, with no filter applied."""
    command = ["git", "cat-file", "--batch"]
    with subprocess.Popen(command, cwd=top, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as git:
        assert git.stdin and git.stdout
        for file in files:
            os.write(git.stdin.fileno(), f"{file.blob}\n".encode())
            if (facts := git.stdout.readline().split())[1:2] != [b"blob"]:
                raise UserError(f"solutions-from: git has no object {file.blob}")
            size = int(facts[2])
            yield git.stdout.read(min(size, most))
            # The rest, and the line end that git adds.
            for start in range(min(size, most), size + 1, most):
                git.stdout.read(min(most, size + 1 - start))


def move_head(top: Path, commit: str, written: Iterable[ChangedFile]) -> None:
    """Changes no file. It lets `--changed` find the commit's own merge base and its new files."""
    entries = "".join(f"{each.mode} {each.blob}\t{each.name}\0" for each in written)
    git_output(top, "update-index", "-z", "--index-info", given=entries)
    git_output(top, "update-ref", "--no-deref", "HEAD", commit)


def _fetch(top: Path, *commits: str) -> None:
    """With all the history that tells what they have changed."""
    is_shallow = is_shallow_clone(top)
    if is_shallow or not all(hash_of(top, commit) for commit in commits):
        flags = ["--quiet", "--no-tags", "--no-recurse-submodules", *["--unshallow"] * is_shallow]
        git_output(top, "fetch", *flags, "--", "origin", *commits)


def _parsed(raw_diff: str) -> list[ChangedFile]:
    words = raw_diff.split("\0")
    pairs = zip(map(str.split, words[::2]), words[1::2], strict=False)
    return [ChangedFile(name, facts[1], facts[3]) for facts, name in pairs]
