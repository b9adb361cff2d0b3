"""Where inputs come from: the problem's catalogue, cases, generators and shrinking."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count, islice

from judge.api import Rng
from judge.base.errors import FileError, InvalidInput, UserError
from judge.base.iteration import interleave
from judge.base.text import MB
from judge.inputs import shrinking
from judge.inputs.space import Pass
from judge.model import Case
from judge.session import Problem
from judge.workspace.cases import case_size
from judge.workspace.layout import STRESS

Size = tuple[int, ...]
#: A text that has yet to be validated, or a way to get a valid one that takes some work.
Input = str | Callable[[], str]

_LARGEST_CASE = 8 * MB
#: Small inputs are far cheaper to make and to solve than a family's.
_SMALL_PER_DRAW = 40
_NEEDS = {"reference": "a right solution", "generator": "a source of inputs"}


class Supply:
    """The inputs that a search may try."""

    def __init__(self, problem: Problem) -> None:
        self._roles = roles = problem.roles
        config, stored = problem.workspace.config, problem.workspace.case_files()
        for files in stored:
            problem.case(files)
        # What is found must fail in the same way once it is saved.
        self._group = config.group_of(STRESS)
        usual = config.comparisons[self._group], config.comparisons[""]
        # A group with a looser comparison would fail right programs under this one.
        alike = (each for each in stored if config.comparisons[config.group_of(each.name)] in usual)
        sizes = {files: case_size(files.input) for files in alike}
        usable = (files for files in sizes if sizes[files] <= _LARGEST_CASE)
        self._stored = sorted(usable, key=sizes.__getitem__)
        has_inputs = self._stored or roles.small_inputs or roles.families
        if role := problem.missing_for_stress() or (None if has_inputs else "generator"):
            if origin := problem.workspace.origin:
                lack = f"`stress` needs {_NEEDS[role]}, and the library has none for {origin.id}"
                raise UserError(f"{lack}; {problem.how_to_own()}, and add `{role}: FILE` there")
            raise FileError(config.path, f"`stress` needs {_NEEDS[role]}; add `{role}: FILE`")
        self.size: Callable[[str], Size] = roles.size or shrinking.size
        self.can_shrink = bool(roles.shrink or roles.has_validator)
        self.why_not_shrunk = "With a `validator` in judge.yaml, it would be shrunk too."
        if problem.workspace.origin:
            self.why_not_shrunk = "It is not shrunk: the library has no validator for this problem."
        self.has_small_inputs, self.has_own_moves = bool(roles.small_inputs), bool(roles.shrink)
        examples = {mistake.example for mistake in roles.mistakes}
        self._examples = sorted(examples, key=lambda text: (self.size(text), text))

    def valid(self, given: Input) -> str | None:
        """An input in canonical form, or None if the problem refuses it."""
        try:
            return given() if callable(given) else self._roles.validate(given)
        except InvalidInput:
            return None

    def case(self, text: str) -> Case:
        return self._roles.new_case(STRESS, self._group, text).solved()

    def everything(self, rng: Rng, largest_first: bool) -> Iterator[Input]:
        """The inputs that are likeliest to fail come first, and then new ones without end."""
        order = -1 if largest_first else 1
        small, draws = iter(self.small(rng)), self.draws(rng)
        stored = (partial(self._roles.valid_input, files) for files in self._stored[::order])
        lap = list(islice(draws, max(len(self._roles.families), len(self._stored))))
        yield from self._examples[::order]
        for large in interleave(stored, lap):
            yield from (large, *islice(small, 1))
        while batch := [*islice(small, _SMALL_PER_DRAW), *islice(draws, 1)]:
            yield from batch

    def small(self, rng: Rng) -> Iterable[str]:
        return self._roles.small_inputs(rng.fork("small")) if self._roles.small_inputs else ()

    def draws(self, rng: Rng) -> Iterator[Input]:
        for lap in count() if self._roles.families else ():
            for family in self._roles.families:
                yield partial(self._roles.draw, family, rng.fork(f"{family.name}/{lap}"))

    def passes(self, current: Callable[[], str], rng: Rng) -> Iterable[Pass]:
        """The ways to shrink an input: the problem's own, or else the general ones."""
        if shrink := self._roles.shrink:
            return [lambda text: shrink(text, rng.fork(text))]
        return shrinking.general_passes(current) if self._roles.has_validator else ()
