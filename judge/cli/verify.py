"""`judge verify`."""

import click

from judge.cli import console, options
from judge.cli.workspaces import tell_each
from judge.invocation import Invocation
from judge.library.every_workspace import repository_for
from judge.reports.verification import verification_lines
from judge.results.commands import Verification
from judge.results.schema import verification_json
from judge.workflows.verify.workflow import verify, verify_all


@click.command("verify")
@options.format_option("json")
@options.runs_programs
@options.takes_workspace
def command(invocation: Invocation, output_format: str) -> int:
    """Check that the problem is sound and its cases are strong.

    The exit code is 1 if a check fails, as when a known mistake passes every case. At the top of
    a repository, it checks each workspace.
    """
    is_json = output_format == "json"

    def tell(found: Verification, _whose: str = "") -> None:
        console.show([] if is_json else verification_lines(found, console.width()))

    if repository := repository_for(invocation):
        return tell_each(repository.name, verify_all(invocation, repository), tell, is_json)
    tell(found := verify(invocation))
    if is_json:
        console.write_document([verification_json(found)])
    return found.exit_code
