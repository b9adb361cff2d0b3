"""What judge.yaml says of a group of cases, besides the checker's settings."""

from typing import Annotated, Any

from judge.base import strict_yaml as fields
from judge.base.frozen import frozen
from judge.model import Comparison


@frozen(kw_only=True)
class Group:
    """A case, or a folder of cases: what it is worth."""

    points: Annotated[float | None, fields.number(0, 1e6)] = None


def split_groups(
    written: dict[str, dict[str, Any]], own: Comparison
) -> tuple[dict[str, Group], dict[str, Comparison]]:
    """Each group, and the checker's settings for it. `own` are those of the whole problem."""
    group_keys = fields.schema_of(Group)
    groups, comparisons = dict[str, Group](), {"": own}
    # Outer groups first, since an inner one may take their settings.
    for name, keys in sorted(written.items(), key=lambda pair: pair[0].strip("/").count("/")):
        name = outer = name.strip("/")
        groups[name] = Group(**{key: keys[key] for key in keys if key in group_keys})
        settings = {key: keys[key] for key in keys if key not in group_keys}
        while outer not in comparisons:
            outer = outer.rpartition("/")[0]
        # Giving a group points must not take its tolerance away; `{}` does.
        comparisons[name] = comparisons[outer] if keys and not settings else Comparison(**settings)
    return {name.strip("/"): groups[name.strip("/")] for name in written}, comparisons
