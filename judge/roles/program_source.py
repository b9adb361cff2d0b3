"""The source of a role: one file with what it includes or imports, or a folder of files."""

import re
from dataclasses import replace
from pathlib import Path

from judge.languages.source import Source, read_code, read_source
from judge.languages.table import Languages

_PYTHON_IMPORT = re.compile(
    r"(?m)^[ \t]*(?:from[ \t.]+(?!import\b)(\w+)|(?:from[ \t.]+)?import\b[ \t(]*([\w., \t]+))"
)
#: Only comments and system headers may come first: a macro could change what the header means.
_FIRST_HEADER = r'\A(?>\s|//.*|/\*(?s:.*?)\*/|#\s*include\s*<.*>)*+#\s*include\s*"([^"\n]+)"'
#: A shorter header is not worth precompiling.
LARGE_HEADER = 50_000


def role_source(path: Path, languages: Languages) -> Source:
    """Reads a role's file or folder."""
    if path.is_dir():
        from judge.languages.folder import role_folder

        return role_folder(path, languages.by_suffix)
    source = read_source(path, languages.of(path))
    if source.language.syntax != "python":
        return source
    modules = imported_modules(path.parent, source.text)
    name = path.name if source.name in modules else source.name
    return Source(source.label, source.language, name, {**modules, name: source.text})


def for_quick_build(source: Source) -> Source:
    """A source as it builds soonest. All that start with one large header share the work on it."""
    if source.others:
        # Its flags take the one source for the whole program.
        return source
    header = None
    if first := re.match(_FIRST_HEADER, source.text):
        texts = (text for name, text in source.files.items() if f"/{name}".endswith(f"/{first[1]}"))
        header = next((text for text in texts if len(text) >= LARGE_HEADER), None)
    return replace(source, language=source.language.for_quick_build(header))


def imported_modules(folder: Path, text: str) -> dict[str, str]:
    """The Python files in a folder that a text imports, directly or not, by their names."""
    found: dict[str, str] = {}
    pending = [text]
    while pending:
        for name in imported_names(pending.pop()):
            for path in folder / f"{name}.py", *(folder / name).rglob("*.py"):
                if (inside := str(path.relative_to(folder))) not in found and path.is_file():
                    found[inside] = read_code(path)
                    pending.append(found[inside])
    return found


def imported_names(text: str) -> list[str]:
    """The first part of the name of each module that a Python text imports."""
    lists = (package or listed for package, listed in _PYTHON_IMPORT.findall(text))
    return [name for each in lists for name in re.findall(r"(?:^|,)\s*(\w+)", each)]
