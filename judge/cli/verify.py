"""`judge verify`."""

import click

from judge.cli import console, options
from judge.reports.verification import verification_lines
from judge.results.schema import verification_json
from judge.session import Invocation
from judge.workflows.verify.workflow import verify


@click.command("verify")
@options.format_option("json")
@options.runs_programs
def command(invocation: Invocation, output_format: str) -> int:
    """Check that the problem is sound and its cases are strong.

    The exit code is 1 if a check fails, as when a known mistake passes every case.
    """
    found = verify(invocation)
    if output_format == "json":
        console.write_document([verification_json(found)])
    else:
        console.show(verification_lines(found, console.width()))
    return found.exit_code
