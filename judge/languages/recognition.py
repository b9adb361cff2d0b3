"""Telling what a file is when it is not the source that it should be."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from judge.base.decoding import decode_text
from judge.base.errors import UserError
from judge.base.files import clean_chunks
from judge.languages.language import Language

_COPY_THE_CODE = "Copy the code into a code editor, and save it as plain text."
_NOT_SOURCES = {
    r"\{\\rtf": (
        "The file is rich text (RTF), not plain text. In TextEdit, choose Format > Make Plain Text "
        "and save it again, or use a code editor."
    ),
    r"PK\x03\x04": f"The file is a ZIP archive, as Word's documents are. {_COPY_THE_CODE}",
    r"%PDF-": f"The file is a PDF document. {_COPY_THE_CODE}",
    r"(?i:<!doctype html|<html|<\?xml|<head|<meta |<pre|<div)": (
        f"The file is a web page (HTML), not the code that the page shows. {_COPY_THE_CODE}"
    ),
    r'\{\s*"(cells|metadata|nbformat)"\s*:': (
        "The file is a Jupyter notebook. Export it as a script: `jupyter nbconvert --to script`."
    ),
    r"```": "The file starts with a Markdown fence (```). Remove it, and the closing one.",
    r"\x7fELF|MZ.{1,3}\0": "The file is a compiled program. Give the judge its source.",
}


def why_no_source(text: str) -> str | None:
    """What a text is and what to do, if it is a document or a compiled program."""
    start = text.lstrip()
    return next((why for pattern, why in _NOT_SOURCES.items() if re.match(pattern, start)), None)


def why_unknown(path: Path, by_suffix: Mapping[str, Language]) -> str:
    """What to do about a file whose ending names no language."""
    cause = "no language is known for this file's ending" if path.suffix else "it has no ending"
    text = _start_of(path)
    if why := why_no_source(text):
        return f"{cause}. {why}"
    # Such as Main.java.txt, and "a.cpp (1)".
    for ending in reversed(list(re.finditer(r"\.[\w+]+", path.name))):
        if ending[0].lower() in by_suffix:
            return f"{cause}; rename it to {path.name[: ending.end()]}"
    if suffix := likely_suffix(text, by_suffix):
        name = (path.stem if path.suffix.lower() == ".txt" else path.name) + suffix
        return (
            f"{cause}; it looks like {by_suffix[suffix].name}, so rename it to {name}, "
            f"or give `judge run` --lang {by_suffix[suffix].name}"
        )
    return (
        f"{cause}; rename it to end in one of {' '.join(by_suffix)}, give `judge run` --lang NAME, "
        "or add a language in judge.yaml"
    )


def likely_suffix(text: str, by_suffix: Mapping[str, Language]) -> str | None:
    for suffix, language in by_suffix.items():
        if language.looks_like and re.search(language.looks_like, text, re.MULTILINE):
            return suffix
    return None


def _start_of(path: Path) -> str:
    if path.is_file():
        with suppress(UserError):
            return decode_text(next(clean_chunks(path), b""))
    return ""
