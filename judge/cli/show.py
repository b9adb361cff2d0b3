"""`judge show`."""

from pathlib import Path

import click

from judge.base.errors import display_path
from judge.base.staging import write_output
from judge.cli import console, options
from judge.invocation import Invocation
from judge.reports.show import overview_lines
from judge.workflows.show import show


@click.command("show")
@click.argument("id", required=False)
@click.option(
    "--locale",
    metavar="CODE",
    help="The statement's human language, such as ko or en. [default: the system's]",
)
@options.html_option
def command(id: str | None, locale: str | None, html: Path | None) -> None:
    """Show a problem's statement, limits and samples, and what it can be judged with.

    ID is a library's problem, such as 7576 or boj/7576. By default it is the problem of the nearest
    judge.yaml, or else the built-in one. Nothing is run.
    """
    problem = show(Invocation(options.start_folder(), problem=id), locale)
    if html:
        from judge.reports.html.statement import statement_page

        write_output(html, statement_page(problem))
    console.show(overview_lines(problem, console.width()))
    if html:
        console.note(f"Wrote {display_path(html)}")
