"""A failing run as it is shown: the start of its texts, and the lines around their difference."""

from pathlib import Path

from judge.base.errors import display_path
from judge.base.text import Content, excerpt, start_of
from judge.compare.built_in import likely_objection, objection
from judge.compare.places import places, window
from judge.grading.verdicts import CaseRun
from judge.model import Case, Verdict
from judge.results.solutions import DiffContext, Failure
from judge.session import Problem

_EXCERPT_BYTES = 2048
#: A terminal may cut an input with more lines than this, or with a longer one.
_SHORT_LINES, _SHORT_LINE_BYTES = 24, 76
_LINES_AROUND = 3


def failure_of(problem: Problem, run: CaseRun, input_file: Path | None = None) -> Failure:
    """The failure of a run that still has its output."""
    case, output = run.case, run.output
    assert output is not None
    texts = (excerpt(text, _EXCERPT_BYTES) for text in (case.input, case.answer, output))
    input, expected, actual = texts
    found = _difference(problem, case, output) if run.verdict is Verdict.WA else None
    line, context = found or (None, None)
    return Failure(
        case.name,
        run.verdict,
        run.judgement.message,
        input,
        expected,
        actual,
        run.execution.stderr,
        line,
        file=display_path(input_file) if input_file and is_long(case.input) else None,
        input_cut=len(start_of(case.input, _EXCERPT_BYTES + 1)) > _EXCERPT_BYTES,
        context=context,
    )


def is_long(input: Content) -> bool:
    """Whether some report may show only a part of an input."""
    lines = start_of(input, _EXCERPT_BYTES + 1).splitlines()
    return len(lines) > _SHORT_LINES or any(len(line) > _SHORT_LINE_BYTES for line in lines)


def _difference(problem: Problem, case: Case, output: Content) -> tuple[int, DiffContext] | None:
    config, is_certain = problem.workspace.config, not problem.roles.has_own_checker
    found = (
        objection(str(config.checker), config.comparisons[case.group], case.answer, output)
        if is_certain
        else likely_objection(case.answer, output)
    )
    if found is None:
        return None
    wanted, given = places(found, case.answer, output)
    before = min(_LINES_AROUND, wanted.line - 1, given.line - 1)
    expected = window(case.answer, wanted, before, _LINES_AROUND)
    actual = window(output, given, before, _LINES_AROUND)
    return given.line, DiffContext(
        given.line - before,
        expected.lines,
        actual.lines,
        expected.total,
        actual.total,
        expected_start=wanted.line - before if wanted.line != given.line else None,
        expected_column=expected.column,
        actual_column=actual.column,
        is_certain=is_certain,
    )
