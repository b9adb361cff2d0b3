"""What `judge show` tells of a problem, for a terminal."""

from collections.abc import Iterator

from judge.base.text import counted
from judge.reports.escaping import escape_line, escape_log
from judge.reports.terminal import bold, dim, paragraph
from judge.reports.wrapping import Verbatim
from judge.results.library import Overview


def overview_lines(problem: Overview, width: int | None) -> Iterator[str]:
    yield f"{bold(problem.title)}  {dim(escape_line(f'({problem.origin})'))}"
    facts = {"link": problem.link, "limits": f"{problem.time_limit:g} s, {problem.memory_limit} MB"}
    for name, value in (facts | dict(problem.parts)).items():
        if value:
            yield f"  {dim(f'{name:<9}')}  {escape_line(value)}"
    for caveat in problem.caveats:
        yield from paragraph("Note", caveat, width)
    for sample in problem.samples:
        yield ""
        yield from _text_lines(f"{sample.name}, input", sample.input)
        if sample.answer is not None:
            yield from _text_lines(f"{sample.name}, answer", sample.answer)
    if more := problem.sample_count - len(problem.samples):
        yield from ("", dim(f"and {counted(more, 'more sample')}"))


def _text_lines(title: str, text: str) -> Iterator[str]:
    """Not indented, so that it can be copied."""
    yield bold(f"── {title}")
    yield Verbatim(escape_log(text.removesuffix("\n"))) if text.strip() else dim("(nothing)")
