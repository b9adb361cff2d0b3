"""`judge init`."""

from pathlib import Path

import click

from judge.base.errors import display_path
from judge.cli import console, options
from judge.invocation import Invocation
from judge.reports.escaping import escape_line
from judge.reports.exchange import next_step
from judge.workflows.init import init, init_blank

_THEN = (
    "Then write a solution in any language, such as main.py.",
    "  To see what it does with one input: judge try main.py sample/1",
    "  To judge it on all the cases: judge run main.py",
)


@click.command("init")
@click.argument("folder", metavar="[DIR]", required=False, type=options.PATH)
@click.option("--blank", is_flag=True, help="A small, commented workspace for a new problem.")
@click.option("--problem", metavar="ID", help="A library's problem, such as 7576 or boj/7576.")
@click.option(
    "--no-solutions", is_flag=True, help="Leave out the finished solutions, to solve it yourself."
)
@options.runs_programs
def command(
    invocation: Invocation,
    folder: Path | None,
    blank: bool,
    problem: str | None,
    no_solutions: bool,
) -> None:
    """Write a workspace into DIR (default: here), for the built-in problem or a library's.

    Nothing is ever overwritten.
    """
    if blank and (problem is not None or no_solutions):
        other = "--no-solutions" if problem is None else "--problem"
        raise click.UsageError(f"give --blank or {other}, not both.")
    folder = folder or invocation.start
    made = init_blank(folder) if blank else init(invocation, folder, problem, not no_solutions)
    lines = [f"Wrote a workspace for {made.problem} to {display_path(folder)}"]
    lines += (f"  {note}" for note in made.notes)
    if no_solutions:
        steps = [next_step(folder, "judge show"), *_THEN]
    else:
        step = "judge verify" if made.is_from_library else "judge run solutions/main.py"
        steps = [next_step(folder, step)]
    console.show([*map(escape_line, lines), *steps])
