"""`judge gen`."""

from pathlib import Path

import click

from judge.cli import console, options
from judge.reports.escaping import escape_line
from judge.reports.generation import generation_lines, generation_warnings
from judge.session import Invocation
from judge.workflows.gen.candidates import SEED_VARIABLE, Seed
from judge.workflows.gen.plan import DEFAULT_COUNT, USUAL_FOR_GROUP
from judge.workflows.gen.workflow import generate
from judge.workspace.groups import MOST_CASES

_COUNT_HELP = "How many cases to write. Groups share them. "
_COUNT_HELP += f"[default: {DEFAULT_COUNT}, or {USUAL_FOR_GROUP} a group if that is more]"
_SEED_HELP = "The same seed gives the same files. "
_SEED_HELP += f"[default: ${SEED_VARIABLE}, which is kept secret, or else a new one]"


@click.command("gen")
@click.option("--seed", "given_seed", metavar="TEXT", help=_SEED_HELP)
@click.option(
    "--count",
    type=click.IntRange(1, MOST_CASES),
    metavar="N",
    help=_COUNT_HELP,
)
@click.option("--out", metavar="DIR", type=options.PATH, help="Write to DIR, not cases/hidden/.")
@options.runs_programs
def command(
    invocation: Invocation, given_seed: str | None, count: int | None, out: Path | None
) -> None:
    """Generate the hidden cases, in place of the last set.

    Files that you have added or edited stay as they are.
    """
    seed = Seed.chosen(given_seed)
    said = f"from {SEED_VARIABLE}, not shown" if seed.public is None else escape_line(seed.public)
    # The seed comes first, so that a run that fails can be repeated.
    made = generate(invocation, seed, count, out, lambda: console.show([f"Seed: {said}"]))
    console.show(generation_lines(made))
    for warning in generation_warnings(made):
        console.warn(escape_line(warning))
