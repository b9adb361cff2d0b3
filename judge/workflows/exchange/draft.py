"""A workspace that is not yet written."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from judge.base.text import Content, to_bytes
from judge.base.yaml_writing import one_line, yaml_text
from judge.invocation import Invocation
from judge.workspace.layout import CASES, CONFIG_FILE


@dataclass
class Draft:
    """The files and the settings of a workspace, with what the import has to say."""

    #: What it was made from, such as "a folder of cases".
    origin: str
    #: The keys of judge.yaml.
    settings: dict[str, Any]
    #: Comment lines for the top of judge.yaml.
    credits: list[str] = field(default_factory=list)
    #: A comment line to go above each of these keys.
    comments: dict[str, str] = field(default_factory=dict)
    files: dict[str, Content] = field(default_factory=dict)
    #: For each part of the source that could not be carried over, the reason.
    left_out: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    #: A last step on the written files. It also takes their folder, and if it may run programs.
    finish: Callable[[Invocation, Path, bool], None] | None = None

    def add_case(self, name: str, input: Content, answer: Content) -> None:
        self.files |= {f"{CASES}/{name}.in": input, f"{CASES}/{name}.out": answer}

    def write_config(self, folder: Path) -> None:
        text = "".join(f"# {one_line(line)}\n" for line in self.credits)
        settings = {**self.settings, "name": one_line(self.settings["name"]) or "Problem"}
        for key, value in settings.items():
            text += f"# {self.comments[key]}\n" if key in self.comments else ""
            text += yaml_text({key: value})
        (folder / CONFIG_FILE).write_bytes(to_bytes(text))
