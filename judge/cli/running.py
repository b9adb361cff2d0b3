"""What `judge run` does and prints, once its command line is read."""

from collections.abc import Sequence
from pathlib import Path

from judge.base.frozen import replace
from judge.base.text import counted
from judge.cli import console
from judge.invocation import Invocation
from judge.reports import terminal
from judge.results.solutions import Report, SolutionResult
from judge.workflows.run import RunOptions, headers, run


def run_and_print(
    invocation: Invocation,
    asked: RunOptions,
    as_text: bool = True,
    html: Path | None = None,
    watch: bool = False,
) -> int:
    """Gives the exit code."""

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
