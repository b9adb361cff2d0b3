"""Work that needs no argument, and so can begin while the command line is still being loaded."""

from judge.base.platform import core_count
from judge.sandbox.backends import start_early

#: Two take turns even for one job. More would slow the judge's own start.
_MOST_EARLY = 2


def before_run() -> None:
    start_early(min(core_count(), _MOST_EARLY))
