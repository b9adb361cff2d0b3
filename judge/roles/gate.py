"""The one way into a plug-in's code.

Contest code keeps state in globals, so only one thread at a time gets in. Whatever goes wrong
inside, or comes out in a wrong form, is a `JudgeError` that names the role.
"""

import threading
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from judge.api import Edition, Family, Fit, Mistake, Replay, Roles, Score
from judge.base.errors import InvalidInput, JudgeError
from judge.base.frozen import replace
from judge.base.parallel import MAY_WAIT, Busy

# One for all plug-ins: two problems may name the same module.
_LOCK = threading.RLock()
_POLL_SECONDS = 0.05
_VALIDATORS = ("validate", "validate_answer")


class _WrongResult(Exception):
    pass


def gated_roles(name: str, plugin: ModuleType) -> Roles:
    """A plug-in's functions, and all that they give back to be called, behind the gate."""
    roles = {}
    for role in Roles.__annotations__:
        if callable(function := getattr(plugin, role, None)):
            take = _TAKERS.get(role, lambda value: value)
            roles[role] = _gated(f"{name}: {role}", function, take, role in _VALIDATORS)
    return Roles(**roles)


def _gated(
    label: str, function: Callable[..., Any], take: Callable[[Any], Any], may_refuse: bool = False
) -> Callable[..., Any]:
    def call(*arguments: object) -> Any:
        while not _LOCK.acquire(timeout=_POLL_SECONDS if MAY_WAIT.get()() else 0):
            if not MAY_WAIT.get()():
                raise Busy("time ran out while one of the plug-in's functions was still running")
        try:
            return take(function(*arguments))
        except InvalidInput as fault:
            if may_refuse:
                raise
            raise JudgeError(f"{label} met invalid text: {fault}") from None
        except _WrongResult as fault:
            raise JudgeError(f"{label} {fault}") from None
        except (JudgeError, MemoryError):
            raise
        except (Exception, SystemExit) as error:
            raise JudgeError(f"{label} crashed: {type(error).__name__}: {error}") from error
        finally:
            _LOCK.release()

    return call


def _expect(kind: Any, wanted: str, value: object) -> object:
    if not isinstance(value, kind):
        raise _WrongResult(f"must return {wanted}, not {value!r:.40}")
    return value


_text = partial(_expect, str, "text")
_text_or_none = partial(_expect, str | None, "text or None")


def _judgement(value: object) -> object:
    if not isinstance(value, Score):
        return _expect(str | None, "text or None, or a Score", value)
    share, message = value
    if isinstance(share, bool | str) or not 0 <= share <= 1:
        raise _WrongResult(f"must return a Score from 0 to 1, not {share!r:.40}")
    return Score(float(share), str(message))


def _size(value: Any) -> tuple[Any, ...]:
    return (value,) if isinstance(value, int | float | str) else tuple(value)


def _family(family: Family) -> Family:
    return Family(family.name, _gated(f"the generator ({family.name})", family.draw, _text))


def _mistake(mistake: Mistake) -> Mistake:
    solve = _gated(f"the mistake {mistake.name!r}", mistake.solve, _text_or_none)
    contrast = getattr(mistake, "contrast", None)
    return Mistake(mistake.name, mistake.explanation, solve, mistake.example, contrast)


def _fit(fit: Fit) -> Fit:
    _expect(Fit, "a list of Fit", fit)
    label = f"the fit {fit.name!r}"
    solve, *simpler = (_gated(label, each, _text_or_none) for each in (fit.solve, *fit.simpler))
    probes = _gated(label, fit.probes, partial(_stream, "fit_mistakes"))
    return replace(fit, solve=solve, simpler=simpler, probes=probes)


def _edition(edition: Edition) -> Edition:
    _expect(Edition, "a list of Edition", edition)
    exercised = _gated("an edition's `exercised`", edition.exercised, frozenset)
    return Edition(tuple(map(_family, edition.families)), edition.behaviours, exercised)


def _stream(role: str, texts: Iterable[str]) -> Iterator[str]:
    """A generator function runs, and so may crash, only as its results are taken."""
    step = _gated(f"the plug-in's `{role}`", partial(next, iter(texts), None), _text_or_none)
    return iter(step, None)


#: For each role, what checks its result and brings it out.
_TAKERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys((*_VALIDATORS, "solve"), _text),
    "check": _judgement,
    "divergence": _text_or_none,
    **dict.fromkeys(("statement", "validator_program", "answer_validator_program"), Path),
    **{role: partial(_stream, role) for role in ("small_inputs", "shrink")},
    "families": lambda families: tuple(map(_family, families)),
    "mistakes": lambda mistakes: tuple(map(_mistake, mistakes)),
    "fit_mistakes": lambda fits: tuple(map(_fit, fits)),
    "behaviours": tuple,
    "editions": lambda editions: tuple(map(_edition, editions)),
    "exercised": frozenset,
    "size": _size,
    "replay": partial(_expect, Replay | None, "a Replay"),
}
