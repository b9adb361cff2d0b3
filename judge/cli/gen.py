"""`judge gen`."""

from collections.abc import Iterator
from pathlib import Path

import click

from judge.base.text import counted, listed
from judge.cli import console, options
from judge.reports.escaping import escape_line
from judge.reports.verification import limit_warnings, strength_warnings
from judge.results.commands import Strength
from judge.session import Invocation
from judge.workflows.gen.candidates import SEED_VARIABLE, Seed
from judge.workflows.gen.workflow import DEFAULT_COUNT, generate

_MOST_CASES = 1_000_000
_SEED_HELP = "The same seed gives the same files. "
_SEED_HELP += f"[default: ${SEED_VARIABLE}, which is kept secret, or else a new one]"


@click.command("gen")
@click.option("--seed", "given_seed", metavar="TEXT", help=_SEED_HELP)
@click.option(
    "--count",
    type=click.IntRange(1, _MOST_CASES),
    default=DEFAULT_COUNT,
    metavar="N",
    help=f"How many cases to write. [default: {DEFAULT_COUNT}]",
)
@click.option("--out", metavar="DIR", type=options.PATH, help="Write to DIR, not cases/hidden/.")
@options.runs_programs
def command(invocation: Invocation, given_seed: str | None, count: int, out: Path | None) -> None:
    """Generate the hidden cases, in place of the last set.

    Files that you have added or edited stay as they are.
    """
    seed = Seed.chosen(given_seed)
    said = f"from {SEED_VARIABLE}, not shown" if seed.public is None else escape_line(seed.public)
    # The seed comes first, so that a run that fails can be repeated.
    made = generate(invocation, seed, count, out, lambda: console.show([f"Seed: {said}"]))
    lines = [f"Wrote {counted(made.count, 'case')} to {made.folder}"]
    for title, met in ("Mistakes caught", made.mistakes), ("Behaviours covered", made.behaviours):
        if met:
            lines.append(f"{title}: {sum(met.values())} of {len(met)}")
    if strength := made.strength:
        lines += _strength_lines(strength, made.candidates)
    if made.kept:
        lines.append(f"Kept your {counted(len(made.kept), 'file')}: {listed(made.kept)}")
    if newer := made.newer_edition:
        lines.append(f"For stronger cases, set `edition: {newer}` in judge.yaml and run this again")
    console.show(map(escape_line, lines))
    if made.count < count:
        console.warn(f"the generator gave only {counted(made.count, 'different input')}")
    for verb, met in ("catches", made.mistakes), ("covers", made.behaviours):
        if unmet := [name for name in met if not met[name]]:
            console.warn(f"no case {verb} {escape_line(listed(unmet))}")
    for warning in (*strength_warnings(strength), *limit_warnings(strength)) if strength else ():
        console.warn(escape_line(warning))


def _strength_lines(strength: Strength, candidates: int) -> Iterator[str]:
    yield f"Chosen from {counted(candidates, 'candidate')}"
    if strength.why_unmeasured:
        yield f"Strength not measured: {strength.why_unmeasured}"
    else:
        yield f"Mutants of the reference killed: {strength.killed} of {strength.mutants}"
    if limits := strength.limits:
        yield f"Limits reached: {sum(limits.values())} of {len(limits)}"
