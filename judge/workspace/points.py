"""Refusing points in judge.yaml that would not add up as they seem to."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

from judge.base.strict_yaml import did_you_mean
from judge.base.yaml_nodes import NodeError, quoted
from judge.workspace.layout import SAMPLE

_Keys = Mapping[str, Any]


def check_points(written: Mapping[str, _Keys], written_on: Mapping[str, int]) -> None:
    """Raises `NodeError`, with the line of the group at fault."""
    groups, lines = dict[str, _Keys](), dict[str, int]()
    for spelling, keys in written.items():
        if (name := spelling.strip("/")) in groups:
            twice = f"the group {quoted(name)} is also on line {lines[name]}"
            raise NodeError(written_on[spelling], twice)
        groups[name], lines[name] = keys, written_on[spelling]
    scored = {name: keys for name, keys in groups.items() if "points" in keys}
    for name, keys in groups.items():
        if cause := _fault(name, keys, scored):
            raise NodeError(lines[name], f"the group {quoted(name)} {cause}")
    if not any(keys["points"] for keys in scored.values()):
        raise NodeError(lines[next(iter(scored))], "every group has 0 points; give one some more")
    try:
        TopologicalSorter({n: keys.get("depends_on", ()) for n, keys in scored.items()}).prepare()
    except CycleError as error:
        circle = error.args[1][::-1]
        cause = f"depends_on goes round in a circle: {' needs '.join(map(quoted, circle))}"
        raise NodeError(lines[circle[0]], cause) from None


def _fault(name: str, keys: _Keys, scored: Mapping[str, _Keys]) -> str | None:
    if name not in scored:
        rule = next((key for key in keys if key in ("scoring", "depends_on")), None)
        return rule and f"has `{rule}`, so it needs `points`"
    if not name:
        return "has points, so it must be a case or a folder under cases/, such as `hidden`"
    outer = name
    while outer := outer.rpartition("/")[0]:
        if outer in scored:
            return f"is inside {quoted(outer)}; give points to only one of them"
    for needed in keys.get("depends_on", ()):
        if needed not in scored and needed != SAMPLE:
            advice = did_you_mean(needed, (n for n in {**scored, SAMPLE: {}} if n != name))
            return f"depends on {quoted(needed)}, which is no group with points; {advice}"
    return None
