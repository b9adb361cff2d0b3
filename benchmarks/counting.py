"""`python counting.py LOG ARGUMENT...` is `judge`, but it logs each start of a compiler.

A compiler is confined, so a wrapper around it could write no log.
"""

import re
import sys
from pathlib import Path
from typing import Any

from judge.cli import main
from judge.inputs.testlib.source import HEADER, stand_in
from judge.languages import compiler
from judge.languages.source import Source
from judge.languages.toolchain import Toolchain

#: A source that is to be counted names itself in a comment that starts so.
TAG = "counted as "
#: After a validator's tag: it was built against the stand-in, which makes it a generator.
BACKWARDS = " backwards"


def _count(log: Path) -> None:
    compile_in = compiler.compile_in

    def logged(folder: Path, toolchain: Toolchain, source: Source, *rest: Any) -> dict[str, str]:
        if tag := re.search(rf"{TAG}(\S+)", source.text):
            is_backwards = HEADER in source.files and source.files[HEADER] == stand_in()
            with log.open("a") as file:
                file.write(f"{tag[1]}{BACKWARDS if is_backwards else ''}\n")
        return compile_in(folder, toolchain, source, *rest)

    compiler.compile_in = logged  # type: ignore[assignment]


if __name__ == "__main__":
    _count(Path(sys.argv.pop(1)))
    main()
