"""Choosing the runner for this operating system."""

from pathlib import Path

from judge.sandbox.runner import Runner


def new_runner(cache: Path, confine: bool) -> Runner:
    # Imported late: a runner's modules load only on its own system.
    from judge.sandbox.posix.runner import PosixRunner

    return PosixRunner(cache, confine)


def start_early(count: int) -> None:
    """Lets what the next runner needs for so many jobs start up while the judge itself does."""
    from judge.sandbox.posix.runner import start_launchers

    start_launchers(count)
