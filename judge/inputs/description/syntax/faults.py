"""A mistake in a description, and the line that it is on."""

from collections.abc import Iterator
from contextlib import contextmanager

USE_A_VALIDATOR = "a `validator:` beside the description can check that"


class Refusal(Exception):
    """The message says what is wrong and what to write."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause, self.line = cause, line


@contextmanager
def on_line(line: int) -> Iterator[None]:
    """Gives its line to a fault that has none yet."""
    try:
        yield
    except Refusal as fault:
        fault.line = fault.line or line
        raise
