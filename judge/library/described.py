"""The inputs of a library's workspace that has `input:` and `constraints:`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path

from judge.api import Rng
from judge.base.errors import FileError
from judge.inputs.description.reading import validate
from judge.inputs.space import NoInput, Scale
from judge.library.contents import Contents
from judge.workspace.layout import CONFIG_FILE
from judge.workspace.workspace import Workspace

#: Every run of a solution must get through them.
_MOST_LARGEST = 5


class Described:
    """A mistake in the description is raised as the library's fault."""

    def __init__(self, contents: Contents, workspace: Workspace) -> None:
        # Imported late: few libraries have descriptions, and the parser is slow to load.
        from judge.inputs.description.parsing import parse

        assert contents.input is not None
        self._workspace = workspace
        with self._blaming_library():
            self._description = parse(contents.input, contents.constraints, Path(CONFIG_FILE))

    def validate(self, text: str) -> str:
        return validate(self._description, text)

    def inputs(self, further: Callable[[str], str] | None, count: int) -> Iterator[tuple[str, str]]:
        """Up to `count` names and inputs, the largest last. Each also passes `further`."""
        from judge.inputs.description.space import DescribedSpace

        with self._blaming_library():
            families = DescribedSpace(self._description, Path(CONFIG_FILE), further).families
        largest = [each for each in families if each.scale is Scale.LARGEST][:_MOST_LARGEST]
        others = cycle(each for each in families if each.scale is not Scale.LARGEST)
        for number, family in enumerate([*islice(others, count - len(largest)), *largest], 1):
            name = f"{number:02}-{family.name}"
            with suppress(NoInput):
                yield name, family.draw(Rng(f"library/{name}"))

    @contextmanager
    def _blaming_library(self) -> Iterator[None]:
        try:
            yield
        except FileError as error:
            raise self._workspace.fault(str(error)) from None
