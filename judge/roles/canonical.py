"""Canonical form: the text that programs get, whether it was stored or is new."""

from collections.abc import Callable, Iterable
from pathlib import Path

from judge.base.errors import FileError, InvalidInput
from judge.base.files import read_text
from judge.base.text import start_of, to_bytes
from judge.workspace.cases import case_chunks, case_size

#: For a case that must be held in memory to be validated.
VALIDATED_SIZE_LIMIT_MB = 32

_KEPT_BYTES = 1024


class StoredText:
    """A case's file as `Content`. Thousands of these take less memory than closures would."""

    __slots__ = ("_chunks", "_source", "_validate")

    def __init__(
        self,
        path: Path,
        validate: Callable[[str], str] | None,
        chunks: Callable[[Path], Iterable[bytes]] = case_chunks,
    ) -> None:
        #: Its path, as text since that is smaller, or else its short content.
        self._source: str | bytes = str(path)
        self._validate, self._chunks = validate, chunks

    def check(self) -> None:
        """Raises `FileError` unless the file is readable and, by a plug-in's rules, valid."""
        if isinstance(self._source, str) and self._validate is None:
            case_size(Path(self._source))
        start_of(self, 1)

    def __call__(self) -> Iterable[bytes]:
        if isinstance(source := self._source, bytes):
            return (source,)
        path = Path(source)
        if self._validate is None:
            return self._chunks(path)
        text = read_text(path, VALIDATED_SIZE_LIMIT_MB, "case file")
        try:
            data = to_bytes(in_form(text, self._validate))
        except InvalidInput as fault:
            raise FileError(path, fault.cause, fault.line) from None
        # A short text takes little memory, and each solution would read it again.
        self._source = data if len(data) <= _KEPT_BYTES else source
        return (data,)


def in_form(text: str, validate: Callable[[str], str] | None = None) -> str:
    """What reading a file does to a text."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if text and not text.endswith("\n"):
        text += "\n"
    return validate(text) if validate else text
