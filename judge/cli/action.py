"""`judge action`, which action.yml runs. It is no part of the public interface."""

from dataclasses import fields
from typing import Any

import click

from judge.cli import options
from judge.cli.check import check_and_print, shard_option
from judge.cli.publishing import Outputs, output_options
from judge.invocation import Invocation
from judge.workflows.check.action.inputs import ActionInputs
from judge.workflows.check.action.workflow import prepared
from judge.workflows.check.options import CheckOptions


@click.command("action")
@click.option("--paths", "path_lines", default="")
@click.option("--ignore", default="")
@click.option("--solutions-from", default="")
@click.option("--base", default="")
@click.option("--head", default="")
@click.option("--event-commit", default="")
@click.option("--gen-exit", default=0)
@click.option("--gen-started", type=options.PATH)
@click.option("--changed")
@shard_option
@click.option("--reveal", is_flag=True)
@output_options
@options.runs_programs
def command(invocation: Invocation, outputs: Outputs, **given: Any) -> int:
    """`judge check`, as the GitHub action runs it."""
    inputs = ActionInputs(**{field.name: given.pop(field.name) for field in fields(ActionInputs)})
    if inputs.gen_exit and not invocation.repository():
        return inputs.gen_exit
    with prepared(invocation, inputs, CheckOptions(**given)) as (asked, amend):
        return check_and_print(invocation, outputs, asked, amend)
