"""Writing YAML as people would."""

from typing import Any

import yaml

_AS_IS: dict[str, Any] = {"sort_keys": False, "width": 1000, "allow_unicode": True}


class _Dumper(yaml.SafeDumper):
    """It writes whole lines of text under `|`."""

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if value.endswith("\n") else style)


def yaml_text(document: dict[str, Any]) -> str:
    """YAML with one key a line at the top, and each innermost list or mapping on one line."""
    text = ""
    for key, value in document.items():
        style = None if isinstance(value, dict | list) else False
        text += yaml.dump({key: value}, Dumper=_Dumper, default_flow_style=style, **_AS_IS)
    return text


def one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def plain_number(value: float) -> float:
    """A number as people write it: 2, not 2.0."""
    return int(value) if value == int(value) else round(value, 6)
