"""From a seed to the files."""

import os
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from judge.base.errors import FileError, display_path
from judge.grading.mutation.strength import Gauge
from judge.inputs.space import NoInput
from judge.model import Case
from judge.results.commands import Generated
from judge.session import Invocation, Problem, open_problem
from judge.workflows.gen.candidates import Candidate, Drawing, Seed, candidates
from judge.workflows.gen.goals import goals_of, is_ranked
from judge.workflows.gen.ranking import Ranking
from judge.workflows.gen.selection import Aim, Goal, Selection
from judge.workflows.gen.spool import open_spool, read_back
from judge.workflows.gen.store import check_folder, write_set
from judge.workspace.layout import HIDDEN
from judge.workspace.workspace import Workspace

DEFAULT_COUNT = 80


def generate(
    invocation: Invocation, seed: Seed, count: int, out: Path | None, on_start: Callable[[], None]
) -> Generated:
    """Writes a set of cases, to `out` if it is given. The last set stays until all are ready."""
    with open_problem(invocation) as problem:
        if out is None:
            problem.check_writable("give --out DIR, or ")
        folder = out.absolute() if out else problem.workspace.cases_folder / HIDDEN
        problem.session.runner.hide([folder])
        on_start()
        _check_roles(problem)
        check_folder(folder)
        group = _group(problem.workspace, folder)
        with open_spool(folder) as spool:
            problem.session.runner.hide([spool.folder])
            drawing = Drawing(problem, group, seed, spool)
            if is_ranked(problem):
                return _generate_by_evidence(drawing, count, folder)
            cases, goals = _chosen(drawing, candidates(drawing, problem.roles.families), count)
            return _written(drawing, cases, goals, folder)


def _generate_by_evidence(drawing: Drawing, count: int, folder: Path) -> Generated:
    with closing(Gauge(drawing.problem)) as gauge:
        ranking = Ranking(drawing, gauge, count)
        cases, goals = _chosen(drawing, ranking.candidates(), count)
        strength = gauge.strength(cases)
    for failure in (each for each in drawing.setbacks if not isinstance(each, NoInput)):
        cause = str(failure).partition("\n")[0]
        drawing.problem.monitor.warn(f"some inputs were dropped, since {cause}")
    made = _written(drawing, cases, goals, folder)
    return replace(made, strength=strength, candidates=ranking.seen)


def _chosen(
    drawing: Drawing, stream: Generator[Candidate, None, None], count: int
) -> tuple[list[Case], dict[Goal[Candidate], bool]]:
    """The cases in their order, and whether they meet each goal."""
    problem, progress = drawing.problem, drawing.problem.monitor.progress
    goals = list(goals_of(problem))
    selection = Selection(stream, goals, count)
    steps = len(goals) + 2 * count
    for tries, seeking in enumerate(selection.survey(), start=1):
        progress(f"candidate {tries} for {seeking[0].name}", len(goals) - len(seeking), steps)
    chosen: list[Candidate] = []
    for candidate in selection.choose():
        # A broken reference should show at once, and not after all the drawing.
        if not chosen:
            candidate.solved_case()
        chosen.append(candidate)
        progress(f"drawing {len(chosen):,}/{count:,}", len(goals) + len(chosen), steps)
    # Its threads end, and so leave their memory to those that solve.
    stream.close()
    if not chosen:
        raise drawing.setbacks[0]
    cases: list[Case] = []
    for case in problem.map(Candidate.solved_case, chosen):
        cases.append(case)
        progress(f"solving {len(cases):,}/{count:,}", steps - count + len(cases), steps)
    unmet = selection.unmet()
    # The first failure that a submitter meets is then a small one.
    size = problem.roles.size or (lambda text: (len(text),))
    cases.sort(key=lambda case: size(read_back(case.input)))
    return cases, {goal: goal not in unmet for goal in goals}


def _written(
    drawing: Drawing, cases: list[Case], goals: dict[Goal[Candidate], bool], folder: Path
) -> Generated:
    newer = drawing.problem.roles.edition.newer
    kept = write_set(folder, cases, drawing.seed.public)
    met = {aim: {goal.name: goals[goal] for goal in goals if goal.aim is aim} for aim in Aim}
    made = Generated(display_path(folder), len(cases), met[Aim.CATCH], met[Aim.EXERCISE], kept)
    return replace(made, newer_edition=newer)


def _group(workspace: Workspace, folder: Path) -> str:
    """The group that the cases will be judged in. A set made outside stands for the hidden one."""
    place = Path(os.path.relpath(folder.resolve(), workspace.cases_folder.resolve()))
    name = HIDDEN if ".." in place.parts else place.as_posix()
    workspace.check_groups([name])
    return workspace.config.group_of(name)


def _check_roles(problem: Problem) -> None:
    if (space := problem.roles.space) and not problem.roles.families:
        cause = f"no input could be drawn from {space.origin}; add `generator: FILE`"
        raise FileError(problem.workspace.config.path, cause)
    needed = {"generator": bool(problem.roles.families), "reference": problem.roles.has_reference}
    if missing := [role for role, is_there in needed.items() if not is_there]:
        keys = " and ".join(f"`{role}: FILE`" for role in missing)
        cause = f"generating cases needs a {' and a '.join(missing)}; add {keys}"
        raise FileError(problem.workspace.config.path, cause)
