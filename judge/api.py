"""What a problem plug-in may use.

A plug-in is a module, named by `plugin:` in judge.yaml, that defines any of the functions of
`Roles`. Inputs, answers and outputs pass as text.
"""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.base.errors import InvalidInput
from judge.base.frozen import frozen
from judge.base.rng import Rng

__all__ = ["Behaviour", "Explanation", "Family", "Mistake", "Replay", "Roles", "Span"]
__all__ += ["Edition", "Fit", "InvalidInput", "Observation", "Rng", "Score"]


class Score(NamedTuple):
    """What `check` returns to give an output part of its case's points."""

    #: From 0 to 1. Only 1 is AC.
    share: float
    #: What is wrong.
    message: str = ""


@frozen(enforced=True)
class Family:
    """A named kind of input. `draw` takes all its randomness from the stream that it is given."""

    name: str
    draw: Callable[[Rng], str]


@frozen(enforced=True)
class Behaviour:
    """Something that a set of cases should make a solution do."""

    name: str
    description: str


@frozen(enforced=True)
class Mistake:
    """A way in which people get the problem wrong."""

    name: str
    explanation: str
    #: What a program with this mistake prints, or None where it would crash or never end.
    solve: Callable[[str], str | None]
    #: The smallest known input on which it fails.
    example: str
    #: For a mistake that costs only time: two inputs that take a right program equally long, of
    #: which the second takes this mistake many times as long, though under a second or two.
    contrast: tuple[str, str] | None = None


@frozen(enforced=True)
class Observation:
    """What a program did with one input. A run that timed out gives none."""

    input: str
    #: None where it crashed or printed nothing. Where it passed, the stored answer.
    output: str | None
    failed: bool


@frozen(enforced=True)
class Fit:
    """A mistake, or several at once, with parameters chosen to suit a program's outputs."""

    #: `divergence` and `replay` are called with it, so it must tell the parameters.
    name: str
    explanation: str
    #: As for a `Mistake`.
    solve: Callable[[str], str | None]
    #: Fits of one family are reported as one, with each one's `setting`, such as "a base of 8".
    family: str = ""
    setting: str = ""
    #: `solve` with each mistake left out in turn. For one mistake, the reference will do.
    simpler: Sequence[Callable[[str], str | None]] = ()
    #: A few inputs that would narrow the parameters or refute them, such as both sides of a limit.
    probes: Callable[[], Iterable[str]] = tuple


@frozen(enforced=True)
class Span:
    """A piece of text for a terminal. `colour` is an ANSI colour's name, such as "cyan"."""

    text: str
    colour: str | None = None
    bold: bool = False
    dim: bool = False


@frozen(enforced=True)
class Explanation:
    """How the answer to one input comes about: a picture, a table of steps and a last word."""

    picture: Sequence[Sequence[Span]]
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    summary: str


@frozen(enforced=True)
class Replay:
    """Part of a web page. `style` and `script` go in once, however many replays a page has."""

    html: str
    style: str
    script: str


@frozen(enforced=True)
class Edition:
    """A newer way to generate cases. Its fields replace the roles of those names."""

    families: Sequence[Family]
    behaviours: Sequence[Behaviour]
    exercised: Callable[[str], Iterable[str]]


@frozen(enforced=True)
class Roles:
    """The functions that a plug-in may define, each under the name of its field."""

    #: Input to its canonical form. Raises `InvalidInput`.
    validate: Callable[[str], str] | None = None
    #: Stored answer to its canonical form. Raises `InvalidInput`.
    validate_answer: Callable[[str], str] | None = None
    #: Input to answer: the reference.
    solve: Callable[[str], str] | None = None
    #: (input, output, answer) to None when the output is right, what is wrong, or a `Score`.
    check: Callable[[str, str, str], str | Score | None] | None = None
    #: The kinds of input to generate.
    families: Callable[[], Sequence[Family]] | None = None
    #: Everything that `exercised` can name.
    behaviours: Callable[[], Sequence[Behaviour]] | None = None
    #: Input to the names of the behaviours that it exercises.
    exercised: Callable[[str], Iterable[str]] | None = None
    #: The catalogue of mistakes.
    mistakes: Callable[[], Sequence[Mistake]] | None = None
    #: Input to a key that sorts smaller inputs first.
    size: Callable[[str], tuple[int, ...]] | None = None
    #: An endless stream of inputs for `stress`, small ones first.
    small_inputs: Callable[[Rng], Iterable[str]] | None = None
    #: Input to inputs that are like it and no larger, the boldest cut first.
    shrink: Callable[[str, Rng], Iterable[str]] | None = None
    #: Input to the steps that lead to its answer.
    explain: Callable[[str], Explanation] | None = None
    #: (input, a mistake's name) to a sentence on where that mistake leaves the right path.
    divergence: Callable[[str, str], str | None] | None = None
    #: (input, a mistake's name or None) to a replay of the right run, beside the mistaken one.
    replay: Callable[[str, str | None], Replay] | None = None
    #: The folder of a ready-made workspace for this problem.
    workspace: Callable[[], Path] | None = None
    #: For `export`: the statement, as a LaTeX, Markdown or PDF file. `show` runs no plug-in.
    statement: Callable[[], Path] | None = None
    #: For `export`: a program that does the work of `validate` without the plug-in.
    validator_program: Callable[[], Path] | None = None
    #: For `export`: likewise for `validate_answer`. It exits with 42 for a valid answer.
    answer_validator_program: Callable[[], Path] | None = None
    #: Edition 2 and any later ones, for `edition:` in judge.yaml to choose from.
    editions: Callable[[], Sequence[Edition]] | None = None
    #: (observations, whether there is time to go on) to the fits that print the same on them all,
    #: the likeliest first; or else to those that come nearest. The judge tests each one itself.
    fit_mistakes: Callable[[Sequence[Observation], Callable[[], bool]], Sequence[Fit]] | None = None
