"""`judge run`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from judge.base.text import counted
from judge.cli import console, options
from judge.reports import terminal
from judge.results.solutions import Report, SolutionResult
from judge.session import Invocation
from judge.workflows.run import RunOptions, headers, run


@click.command("run")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=options.SOLUTION)
@click.option("--case", "patterns", metavar="GLOB", multiple=True, help="Only these cases.")
@options.cases_option
@click.option("--fail-fast", is_flag=True, help="Stop at the first failing case.")
@options.language_option
@options.time_limit_option
@options.memory_limit_option
@options.debug_option
@click.option("--watch", is_flag=True, help="Judge again at each save, the last failure first.")
@options.html_option
@options.format_option("json")
@options.runs_programs
@options.takes_problem
def command(
    invocation: Invocation, watch: bool, html: Path | None, output_format: str, **given: Any
) -> int:
    """Judge each SOURCE on the problem's cases, and explain a failure."""
    asked, as_text = RunOptions(**given, with_replays=bool(html)), output_format == "text"

    def on_start(report: Report, cases: int) -> None:
        line = terminal.heading(report.problem, counted(cases, "case"), isolation=report.isolation)
        console.show([line] if as_text else [])

    def on_result(result: SolutionResult) -> None:
        if result.error:
            console.error(f"{result.path}: {result.error}")
        elif as_text:
            console.show(terminal.result_lines(result, console.width()))
        else:
            console.show(terminal.stress_advice(result), err=True)

    def judge(first: Sequence[str]) -> Report:
        report, replays, inputs = run(invocation, replace(asked, first=first), on_start, on_result)
        if not as_text:
            from judge.results.schema import report_json

            console.write_document(report_json(report))
        if html:
            from judge.base.staging import write_output
            from judge.reports.html.pages import results_page

            write_output(html, results_page(report, replays, inputs))
        return report

    if watch:
        from judge.cli.watch import watch as keep_judging

        keep_judging(asked.sources, invocation.start, judge, lambda: headers(invocation, asked))
    return judge(()).exit_code
