"""Whether each group has cases, and whether they reach its own limits."""

from collections.abc import Iterator, Mapping, Sequence

from judge.base.text import counted, listed
from judge.grading.mutation.strength import limits_reached
from judge.model import Case
from judge.results.commands import Audit, Fault
from judge.session import Problem
from judge.workspace.cases import CaseFiles
from judge.workspace.config import Config
from judge.workspace.groups import groups_around
from judge.workspace.layout import HIDDEN

_MOST_NAMES = 10


def narrowed_problems(problem: Problem) -> dict[str, Problem]:
    """The problem under "", and as it is within each group that has inputs of its own.

    Raises `UserError` for a group's constraints that can't be read, or can't be met.
    """
    groups = problem.workspace.config.groups
    found = {name: problem.within(name) for name, group in groups.items() if group.has_own_inputs}
    for each in found.values():
        _ = each.roles.space
    return {"": problem, **found}


def audit_groups(
    problems: Mapping[str, Problem], stored: Sequence[CaseFiles], valid: Sequence[Case]
) -> Iterator[Audit]:
    """None for a problem whose groups only choose the checker's settings."""
    problem = problems[""]
    config = problem.workspace.config
    names = [name for name, group in config.groups.items() if group.needs_cases]
    names += (needed for group in config.groups.values() for needed in group.depends_on)
    if not (names := [*dict.fromkeys(names)]):
        return
    filled = {name for case in stored for name in groups_around(case.name)}
    faults = [_empty(problem, name) for name in names if name not in filled]
    warnings = [*_unreached(problems, valid), *_worth_nothing(config, stored)]
    summary = f"{len(names) - len(faults)} of {len(names)} have cases"
    yield Audit("groups", summary, faults, warnings=warnings)


def _empty(problem: Problem, name: str) -> Fault:
    advice = "add some"
    is_filled = (
        groups_around(name)[-1] == HIDDEN and problem.workspace.config.groups[name].count != 0
    )
    if is_filled and problem.roles.has_generator and problem.roles.has_reference:
        advice = f"`{problem.command('gen')}` makes some"
    return Fault(f"{name} has no cases; {advice}")


def _unreached(problems: Mapping[str, Problem], cases: Sequence[Case]) -> Iterator[str]:
    for name, problem in problems.items():
        if own := [case for case in cases if name in groups_around(case.name)]:
            limits = limits_reached(problem, own)
            if unreached := [limit for limit, is_reached in limits.items() if not is_reached]:
                yield f"{name}: no case reaches {listed(unreached, _MOST_NAMES)}"


def _worth_nothing(config: Config, stored: Sequence[CaseFiles]) -> Iterator[str]:
    scored = config.scored_groups.keys()
    hidden = (case.name for case in stored if case.name.startswith(f"{HIDDEN}/"))
    if scored and (outside := [name for name in hidden if scored.isdisjoint(groups_around(name))]):
        yield f"no group with points has {counted(len(outside), 'hidden case')}: {listed(outside)}"
