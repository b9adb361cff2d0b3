"""Judging an output by a function that only says what is wrong with it."""

from collections.abc import Callable, Sequence

from judge.base.errors import JudgeError, UserError
from judge.base.parallel import Busy
from judge.base.text import Content, show_invisible, text_of
from judge.model import ACCEPTED, Case, Judgement, Verdict


class PluginChecker:
    """A plug-in's `check`, with the methods of a checker program."""

    label = "the plug-in's `check`"

    def __init__(self, check: Callable[[str, str, str], str | None]) -> None:
        self._check = check

    def check(self, case: Case, output: Content) -> Judgement:
        return judgement_of(self._check(*map(text_of, (case.input, output, case.answer))))

    def verdict_on_trial(self, case: Case, output: Content) -> Verdict:
        try:
            return self.check(case, output).verdict
        except (Busy, UserError):
            raise
        except JudgeError:
            return Verdict.JE

    def tells_apart(self, case: Case, outputs: Sequence[Content]) -> bool:
        return False

    def remedy(self, case: Case, garbage: Content) -> str:
        return "It gets (input, output, answer), and must return a message for a wrong output."


def judgement_of(complaint: str | None) -> Judgement:
    return ACCEPTED if complaint is None else Judgement(Verdict.WA, show_invisible(complaint))
