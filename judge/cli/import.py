"""`judge import`."""

from pathlib import Path

import click

from judge.base.tree import DEFAULT_LIMIT_MB
from judge.cli import console, options
from judge.invocation import Invocation
from judge.reports.exchange import import_lines
from judge.workflows.exchange.importing import import_problem


@click.command("import")
@click.argument("source", type=options.READ)
@click.argument("folder", metavar="[DIR]", required=False, type=options.PATH)
@click.option(
    "--max-size",
    metavar="MB",
    type=click.IntRange(1),
    default=DEFAULT_LIMIT_MB,
    help=f"The most that a zip may unpack to. [default: {DEFAULT_LIMIT_MB}]",
)
@click.option(
    "--no-run", is_flag=True, help="Run none of a package's programs, not even to time them."
)
@options.runs_programs
def command(
    invocation: Invocation, source: Path, folder: Path | None, max_size: int, no_run: bool
) -> None:
    """Make a workspace in DIR (default: here) from SOURCE.

    SOURCE is a Kattis/ICPC package or plain cases, as a folder or a zip, or the JSON of
    Competitive Companion. Nothing is ever overwritten, and a failed import leaves nothing.
    """
    folder = folder or invocation.start
    made = import_problem(invocation, source, folder, max_size, not no_run)
    console.show(import_lines(made, folder, console.width()))
