"""The terminal's advice, as the boxes of a page."""

import re
from dataclasses import dataclass

from judge.reports.advice import advice
from judge.results.solutions import SolutionResult

_ENDS_IN_COMMAND = re.compile(r"(.*?:) (judge (?:-C|run|stress) .*[^.])")
#: Several of these in a row share a box.
_GATHERED = ("Hint", "Note")


@dataclass
class Note:
    """A label, the paragraphs under it, and perhaps a command to copy."""

    label: str
    paragraphs: list[str]
    command: str | None = None


def notes_of(result: SolutionResult, without: str | None = None) -> list[Note]:
    """All the advice on a result, but for a paragraph that the page shows elsewhere."""
    notes: list[Note] = []
    for label, text in advice(result):
        if not notes or (label and not (label in _GATHERED and label == notes[-1].label)):
            notes.append(Note(label, [text]))
        elif text != without:
            notes[-1].paragraphs.append(text)
    for note in notes:
        if found := _ENDS_IN_COMMAND.fullmatch(note.paragraphs[-1]):
            note.paragraphs[-1], note.command = found.groups()
    if result.stress_command not in (None, *(note.command for note in notes)):
        notes.append(Note("For the smallest failing input", [], result.stress_command))
    return notes
