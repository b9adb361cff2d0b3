"""The commonest command line, `judge run SOURCE...`, read without click.

Loading click would take a sixth of a short run. Whatever else a line holds, a mistake included,
leaves all of it to click, and a test holds the two readings together.
"""

from collections.abc import Sequence
from pathlib import Path

from judge.base.parallel import MOST_JOBS
from judge.cli import console
from judge.invocation import Invocation
from judge.workflows.run import RunOptions

_WITH_A_VALUE = {"-j": "jobs", "--jobs": "jobs", "--cases": "cases", "--problem": "problem"}


def read_plain_run(words: Sequence[str]) -> tuple[Invocation, RunOptions] | None:
    """What the words after `run` ask for, if they are that plain."""
    sources, values, rest = list[str](), dict[str, str](), iter(words)
    for word in rest:
        if word in _WITH_A_VALUE and (value := next(rest, None)):
            values[_WITH_A_VALUE[word]] = value
        elif word.startswith("-j"):
            values["jobs"] = word.removeprefix("-j")
        elif word.startswith("-") or ".zip" in word.lower():
            return None
        else:
            sources.append(word)
    jobs, cases = values.get("jobs"), values.get("cases")
    if not sources or jobs not in (None, *map(str, range(1, MOST_JOBS + 1))):
        return None
    try:
        start = Path.cwd()
    except OSError:
        return None
    count, problem = int(jobs) if jobs else None, values.get("problem")
    options = RunOptions(tuple(map(Path, sources)), cases_folder=Path(cases) if cases else None)
    return Invocation(start, console.MONITOR, count, problem=problem), options
