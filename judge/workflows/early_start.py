"""Work that needs no argument, and so can begin while the command line is still being loaded."""

import importlib

from judge.base.platform import core_count
from judge.sandbox.backends import start_early


def before_run() -> None:
    """Starts two launch servers, which take turns even for one job."""
    start_early(1)
    if core_count() > 1:
        # Started together, they would take the judge's own core for a while.
        importlib.import_module("judge.session")
        start_early(2)
