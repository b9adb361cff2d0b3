"""The statement of an exported package."""

import re
from collections.abc import Iterator
from pathlib import Path

from judge.base.files import read_text
from judge.base.text import Content, content_from
from judge.base.tree import file_content, folder_tree
from judge.statements.files import SIZE_LIMIT_MB, USUAL_LANGUAGE, language_of
from judge.statements.markdown import read_markdown
from judge.statements.writing import escaped, latex_of

_MISSING = "This problem has no statement yet.\n"
_FIGURES = (".png", ".jpg", ".jpeg", ".svg", ".pdf", ".tex")


def statement_of(path: Path | None, name: str) -> tuple[str, dict[str, Content]]:
    """A statement's language and files. Markdown becomes LaTeX, which all package tools read."""
    language = (path and language_of(path)) or USUAL_LANGUAGE
    if path and path.suffix == ".pdf":
        return language, {f"problem.{language}.pdf": file_content(path)}
    text = read_text(path, SIZE_LIMIT_MB, "statement") if path else _MISSING
    if path is None or path.suffix != ".tex":
        text = latex_of(read_markdown(text)) + "\n"
    files = dict(_figures(path, text)) if path else {}
    if "\\problemname" not in text:
        text = f"%% plainproblemname: {name}\n\\problemname{{{escaped(name)}}}\n\n{text}"
    return language, files | {f"problem.{language}.tex": content_from(text)}


def _figures(path: Path, text: str) -> Iterator[tuple[str, Content]]:
    """The files beside the statement that it names. LaTeX may leave their endings out."""
    for name, content in folder_tree(path.parent).files.items():
        stem = re.escape(name.rpartition(".")[0])
        if name.lower().endswith(_FIGURES) and re.search(rf"[{{(]{stem}(\.\w+)?[}})]", text):
            yield name, content
