"""A program's runs, and how far a mistake's outputs agree with them."""

from collections.abc import Iterator, Sequence

from judge.api import Fit, Observation
from judge.base.errors import noting
from judge.base.iteration import sample_evenly
from judge.base.text import text_of, to_bytes
from judge.compare.streams import digest_of_tokens
from judge.grading.verdicts import RUNAWAY, CaseRun
from judge.model import Verdict
from judge.roles.role_set import RoleSet

#: Of many runs, at most this many failures and this many passes are compared.
_MOST_COMPARED = 200


class Observed:
    """Runs by their inputs. A role that fails adds to `notes`.

    A time-out hides what the program would have printed, so it is unknown. Only where the
    time-outs are all the failures must a mistake account for each of them.
    """

    def __init__(self, roles: RoleSet, notes: list[str]) -> None:
        self._roles, self._notes = roles, notes
        #: In the order in which they came.
        self.runs: dict[str, CaseRun] = {}
        self.passes, self.wrong, self.timed_out = list[str](), list[str](), list[str]()
        self._agreed: dict[tuple[str, str], bool] = {}

    def add(self, runs: Sequence[CaseRun]) -> None:
        """Keeps these runs, or a sample of many."""
        failed = sample_evenly([run for run in runs if run.failed], _MOST_COMPARED)
        passed = sample_evenly([run for run in runs if not run.failed], _MOST_COMPARED)
        for run in (*failed, *passed):
            text = text_of(run.case.input)
            if text not in self.runs and run.verdict is not Verdict.JE:
                self.runs[text] = run
                failures = self.timed_out if run.verdict in RUNAWAY else self.wrong
                (failures if run.failed else self.passes).append(text)

    def observations(self) -> Iterator[Observation]:
        """For a plug-in, which is given no output that was too long to keep."""
        for text in self.passes:
            yield Observation(text, text_of(self.runs[text].case.answer), False)
        for text in self.wrong:
            run = self.runs[text]
            if run.verdict is not Verdict.WA:
                yield Observation(text, None, True)
            elif run.output and not run.is_long:
                printed = text_of(run.output)
                yield Observation(text, printed if printed.strip() else None, True)

    def agrees(self, mistake: Fit, text: str) -> bool:
        if (key := (mistake.name, text)) not in self._agreed:
            self._agreed[key] = False
            with noting(self._notes):
                self._agreed[key] = self._is_outcome(mistake.solve(text), self.runs[text])
        return self._agreed[key]

    def bears_out(self, mistake: Fit) -> bool:
        """Whether no run rules the mistake out."""
        texts = *(self.wrong or self.timed_out), *self.passes
        return all(self.agrees(mistake, text) for text in texts)

    def unknown(self, mistake: Fit) -> int:
        """How many time-outs say nothing of a mistake: all, unless it accounts for each."""
        return 0 if all(self.agrees(mistake, t) for t in self.timed_out) else len(self.timed_out)

    def _is_outcome(self, predicted: str | None, run: CaseRun) -> bool:
        if not run.failed:
            return self._roles.accepts(run.case, predicted)
        printed = run.digest if run.verdict is Verdict.WA else digest_of_tokens([])
        return printed == digest_of_tokens([to_bytes(predicted or "")])
