"""Where inputs come from: the problem's catalogue, cases, generators, space and shrinking."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count, islice

from judge.api import Family, Rng
from judge.base.errors import FileError, InvalidInput, JudgeError, UserError
from judge.base.iteration import interleave
from judge.base.text import content_from, text_of, to_bytes
from judge.inputs import shrinking
from judge.inputs.space import InputSpace, NoInput, Pass, Scale, ScaledFamily
from judge.model import Case
from judge.session import Problem
from judge.workflows.stress.patience import Unanswered
from judge.workflows.stress.pool import LARGE_INPUT, key_of
from judge.workflows.stress.quick_roles import QuickRoles
from judge.workflows.stress.reference import Reference
from judge.workflows.stress.stored import StoredCases, StoredInput
from judge.workspace.cases import CaseFiles
from judge.workspace.layout import STRESS
from judge.workspace.solutions import Solution

Size = tuple[int, ...]
#: A text that has yet to be validated, or a way to get a valid one that takes some work.
Input = str | Callable[[], str | None]

#: Small inputs are far cheaper to make and to solve than a family's.
_SMALL_PER_DRAW = 40
#: How many of a space's small inputs come before all else, and between its first draws.
_SMALL_FIRST, _SMALL_IN_FIRST_LAP = 40, 3
#: The fewest draws that take turns with the stored cases.
_LEAST_LAP = 8
_NEEDS = {"reference": "a right solution", "generator": "a source of inputs"}
_OPTIONS = {"reference": "--against OTHER", "generator": "--like SAMPLE"}


class Drawn(str):
    """An input from a space. It is valid already."""

    scale: Scale | None = None


class Supply:
    """The inputs that a search may try, with their answers.

    With a `guessed` space, they are its `samples` and what it draws, and none of the problem's.
    """

    def __init__(
        self,
        problem: Problem,
        reference: Reference,
        guessed: InputSpace | None = None,
        samples: Sequence[str] = (),
        solution: Solution | None = None,
    ) -> None:
        self._roles = roles = problem.roles
        space = guessed or roles.space
        # A validator that can't be run backwards has no families, and serves as any other does.
        self.reference, self._space = reference, space if space and space.families else None
        # What is found must fail in the same way once it is saved.
        self._group = problem.workspace.config.group_of(STRESS)
        self.stored = StoredCases(problem, solution, is_wanted=not guessed)
        self.quick_roles = QuickRoles(problem, reference.budget, reference.against)
        self._families = guessed.families if guessed else roles.families
        self._own_small = None if guessed else roles.small_inputs
        self._own_shrink = None if guessed else roles.shrink
        if not (reference.against or roles.has_reference):
            raise _lack(problem, "reference")
        if not (guessed or (has_inputs(problem) and (self.stored or self._can_draw))):
            raise _lack(problem, "generator")
        self.size: Callable[[str], Size] = roles.size or shrinking.size
        self.can_shrink = bool(self._space or roles.shrink or roles.has_validator)
        self.why_not_shrunk = "With a `validator` in judge.yaml, it would be shrunk too."
        if problem.workspace.origin:
            self.why_not_shrunk = "It is not shrunk: the library has no validator for this problem."
        self.has_small_inputs = bool(self._own_small or self._space)
        #: A space may run a program or two for each of its small inputs.
        self.has_cheap_small_inputs = bool(self._own_small)
        self.has_own_moves, self.has_mistakes = bool(self._own_shrink), bool(roles.mistakes)
        examples = set(samples) if guessed else {mistake.example for mistake in roles.mistakes}
        self._examples = sorted(examples, key=lambda text: (self.size(text), text))
        #: The keys of the inputs that the reference gave no answer to.
        self.dropped: set[bytes] = set()
        #: The start of the shortest of them, and why.
        self.shortest_dropped: tuple[str, str] | None = None
        #: Why a family of the space gave no input, if one did not.
        self.why_not_drawn: str | None = None
        self._given = set(map(key_of, self._examples))
        self._stored_answers: set[bytes] = set()

    def origin_of(self, key: bytes) -> str | None:
        """The space that an input comes from, unless it is a stored or generated one."""
        return self._space.origin if self._space and key not in self._given else None

    def limits_beyond_samples(self, text: str) -> list[str]:
        """The limits of the space that an input reaches, and no sample does."""
        if not self._space:
            return []
        reached = self._space.limits_reached(text)
        reached = reached.difference(*map(self._space.limits_reached, self._examples))
        return [limit for limit in self._space.limits if limit in reached]

    @property
    def examples(self) -> int:
        """How many inputs were there before any was drawn."""
        return len(self._examples) + len(self.stored)

    @property
    def may_be_loose(self) -> bool:
        return bool(self._space and self._space.may_be_loose)

    def may_take_long(self, text: str) -> bool:
        """Whether even a right program may need far longer for it than for the small inputs."""
        if isinstance(text, StoredInput):
            return text.may_take_long
        scale = text.scale if isinstance(text, Drawn) else None
        return scale is not None and scale >= Scale.MEDIUM

    def valid(self, given: Input) -> str | None:
        """An input in canonical form, or None if the problem refuses it."""
        if isinstance(given, Drawn):
            return given
        try:
            with self.quick_roles.impatiently():
                text = given() if callable(given) else self._roles.validate(given)
        except (InvalidInput, Unanswered):
            return None
        if self._space and callable(given) and not (text is None or isinstance(text, Drawn)):
            self._given.add(key_of(text))
        return text

    def case(self, text: str) -> Case | None:
        """A valid input with its answer, or None if it is dropped."""
        if isinstance(text, StoredInput) and len(text) > LARGE_INPUT:
            return self._as_stored(text)
        is_drawn = isinstance(text, Drawn)
        scale = text.scale if isinstance(text, Drawn) else None
        try:
            answer = self.reference.answer(text, scale, is_drawn, is_drawn and self.may_be_loose)
        except Unanswered as cause:
            if isinstance(text, StoredInput) and not self.reference.against:
                return self._as_stored(text)
            self.dropped.add(key_of(text))
            if self.shortest_dropped is None or len(text) < len(self.shortest_dropped[0]):
                self.shortest_dropped = text[: 1 << 12], str(cause)
            return None
        return Case(STRESS, self._group, content_from(str(text)), content_from(to_bytes(answer)))

    def stands_afresh(self, case: Case) -> bool:
        """Whether fresh processes, too, accept a case's input and give its answer."""
        text = text_of(case.input)
        if key_of(text) in self._stored_answers:
            return True
        try:
            with self.quick_roles.afresh():
                self._roles.validate(text)
                return self.reference.answer_in_full_time(text) == text_of(case.answer)
        except (InvalidInput, JudgeError):
            return False

    def everything(self, rng: Rng, largest_first: bool) -> Iterator[Input]:
        """The inputs that are likeliest to fail come first, and then new ones without end."""
        small, draws = iter(self.small(rng)), self.draws(rng)
        yield from self._inputs_of(self.stored.first)
        yield from self._opening(small, draws, self.stored.large, largest_first)
        while batch := [*islice(small, _SMALL_PER_DRAW), *islice(draws, 1)]:
            yield from batch

    def opening(self, rng: Rng) -> Iterator[Input]:
        """The inputs that a search begins with, if no stored case comes first or is large."""
        return self._opening(iter(self.small(rng)), self.draws(rng), (), largest_first=False)

    def _opening(
        self,
        small: Iterator[str],
        draws: Iterator[Input],
        large: Sequence[CaseFiles],
        largest_first: bool,
    ) -> Iterator[Input]:
        order = -1 if largest_first else 1
        lap = islice(draws, max(len(self._families), len(large), _LEAST_LAP))
        turns = [self._inputs_of(self.stored.small[::order]), lap, self._inputs_of(large)]
        yield from self._examples[::order]
        between = _SMALL_IN_FIRST_LAP if self._space else 1
        if self._space and not largest_first:
            yield from islice(small, _SMALL_FIRST)
        for given in interleave(*turns[::order]):
            yield from (given, *islice(small, between))

    def small(self, rng: Rng) -> Iterable[str]:
        if self._own_small:
            return self._own_small(rng.fork("small"))
        return map(Drawn, self._space.small_inputs(rng.fork("small"))) if self._space else ()

    def draws(self, rng: Rng) -> Iterator[Input]:
        for lap in count() if self._families else ():
            for family in self._families:
                yield partial(self._draw, family, rng.fork(f"{family.name}/{lap}"))

    def passes(self, current: Callable[[], str], rng: Rng) -> Iterable[Pass]:
        """The ways to shrink an input: the plug-in's, the space's, or else the general ones."""
        if shrink := self._own_shrink:
            return [lambda text: shrink(text, rng.fork(text))]
        if self._space:
            return (partial(_drawn_by, cuts) for cuts in self._space.passes(current))
        return shrinking.general_passes(current) if self._roles.has_validator else ()

    @property
    def _can_draw(self) -> bool:
        return bool(self._own_small or self._families)

    def _as_stored(self, text: StoredInput) -> Case:
        self._stored_answers.add(key_of(text))
        return Case(STRESS, self._group, content_from(str(text)), text.answer)

    def _inputs_of(self, cases: Iterable[CaseFiles]) -> Iterator[Input]:
        return (partial(self.stored.input, files) for files in cases)

    def _draw(self, family: Family, rng: Rng) -> str | None:
        if not isinstance(family, ScaledFamily):
            return self._roles.draw(family, rng)
        if self.reference.is_too_slow_for(family.scale):
            return None
        try:
            text = Drawn(family.draw(rng))
        except NoInput as cause:
            self.why_not_drawn = self.why_not_drawn or str(cause)
            return None
        text.scale = family.scale
        return text


def has_inputs(problem: Problem) -> bool:
    """Whether a problem can make new inputs, or shrink those of its cases."""
    roles = problem.roles
    if roles.has_generator or roles.small_inputs:
        return True
    return bool((roles.shrink or roles.has_validator) and problem.workspace.case_files())


def _drawn_by(cuts: Pass, text: str) -> Iterator[str]:
    return map(Drawn, cuts(text))


def _lack(problem: Problem, role: str) -> UserError:
    needs, option = f"`stress` needs {_NEEDS[role]}", f"give {_OPTIONS[role]}"
    if origin := problem.workspace.origin:
        lack = f"{needs}, and the library has none for {origin.id}"
        return UserError(
            f"{lack}; {option}, or {problem.how_to_own()}, and add `{role}: FILE` there"
        )
    return FileError(problem.workspace.config.path, f"{needs}; add `{role}: FILE`, or {option}")
