"""How the checkers of other judges reject an output while they exit with 0."""

import re
from typing import NamedTuple


class Convention(NamedTuple):
    """One way to print that an output is not right."""

    #: It completes "it seems to ...".
    description: str
    #: It is looked for in standard output and in standard error.
    pattern: str
    #: A checker that only logs its work could print the same about a right output.
    is_ambiguous: bool = False
    #: Standard error is where checkers log their numbers.
    is_for_stdout: bool = False


_CMS = "print a score, as CMS's checkers do (which also take ANSWER before OUTPUT)"
_CONVENTIONS = (
    Convention("give partial credit, as testlib's `_pc` does", r"(?m)^partially correct \("),
    Convention("give points, as testlib's `quitp` does", r"(?m)^points [0-9.]+(\s|$)"),
    Convention(_CMS, r"(?m)^translate:(wrong|partial)"),
    Convention(_CMS, r"\A\s*(0(\.[0-9]*)?|\.[0-9]+|[0-9.]+e-[0-9]+)[ \t\r]*(\n|\Z)", True, True),
    Convention(
        'print its verdict, such as "WA"',
        r"(?im)^\W*((verdict|result)\W+)?(wa\b|wrong|incorrect|rejected|not ok|틀렸|오답)"
        r"|\A\s*(no|false|fail|failed|pe)\s*\Z",
        True,
    ),
)


def printed_rejection(stdout: str, stderr: str) -> Convention | None:
    """The convention by which a checker that printed this has rejected an output, if any."""
    for convention in _CONVENTIONS:
        texts = [stdout] if convention.is_for_stdout else [stdout, stderr]
        if any(re.search(convention.pattern, text) for text in texts):
            return convention
    return None
