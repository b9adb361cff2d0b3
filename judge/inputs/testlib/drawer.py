"""Drawing one input to a plan, within a fixed amount of work."""

from collections.abc import Sequence
from dataclasses import replace

from judge.api import Rng
from judge.inputs.shapes.numbers import PICKS
from judge.inputs.shapes.shaper import Shaper
from judge.inputs.shapes.styles import Style
from judge.inputs.testlib.patterns import parsed
from judge.inputs.testlib.plan import TapePlan
from judge.inputs.testlib.player import Key, Play, Program, Site, Tape, play
from judge.inputs.testlib.tapes import Filler

#: The sites as they were met, for the sizes that have been tried.
Layouts = dict[tuple[object, ...], Sequence[Site]]

#: What a run costs, in values, beside those that it reads; and one that has to be stopped.
_RUN_COST, _STUCK_COST = 20_000, 500_000
_MOST_FITTINGS, _MOST_PATTERNS = 3, 24
_MOST_RETRIES, _IDLE_RETRIES = 40, 2
#: A value drawn anew would break the order of these.
_ORDERED = ("rising", "falling", "consecutive", "sorted-words")


class TapeDrawer:
    """Work is counted in values and not in time, so that one seed gives one input."""

    def __init__(
        self, program: Program, style: Style, rng: Rng, work: int, layouts: Layouts | None = None
    ) -> None:
        self._program, self.style, self.rng, self.work = program, style, rng, work
        self.layouts = dict(layouts or {})
        self._latest = next(iter(self.layouts.values()), ())
        self._tapes: dict[Key, Tape] = {}
        self._seed = rng.fork("tapes")
        #: Runs stop at the first failed check, since the validator has hung after one.
        self.is_strict = False

    def reseed(self) -> None:
        self._seed = self._seed.fork("again")

    def measure(self, plan: TapePlan, room: int) -> Play:
        """A run in which only the sizes and the words are drawn. Other numbers are small."""
        sites = self._latest
        for _ in range(_MOST_PATTERNS):
            tapes = Filler(plan, sites, self.style, self._seed, room).tapes()
            for key, tape in tapes.items():
                if not (tape.is_clamped or tape.words):
                    tapes[key] = Tape(rounds=tape.rounds, closing=tape.closing)
            played = self._play(tapes, room, is_strict=False)
            sites = _merged(played, sites)
            if played.ending != "untaped":
                break
        self._latest = [site._replace(reads=min(site.reads, 20)) for site in sites]
        return played

    def draw(self, plan: TapePlan, room: int) -> Play:
        """Tapes need each site's count and range, so a run with new sizes is made twice."""
        sizes = tuple(plan.sizes.items())
        if self.is_strict and sizes not in self.layouts:
            self.layouts[sizes] = _merged(self.measure(plan, room), self._latest)
        is_fitted = sizes in self.layouts
        sites = self.layouts.get(sizes, self._latest)
        fittings = patterns = 0
        while True:
            self._tapes = Filler(plan, sites, self.style, self._seed, room).tapes()
            played = self._play(self._tapes, room, self.is_strict)
            if played.ending == "stuck" and played.failures and not self.is_strict:
                self.is_strict = True
                return self.draw(plan, room)
            met, assumed = _merged(played, sites), sites
            if played.ending == "untaped" and patterns < _MOST_PATTERNS:
                sites, patterns = met, patterns + 1
                continue
            if played.ending == "full" or not played.sites:
                return played
            self.layouts[sizes] = sites = met
            if played.size < _RUN_COST and played.ending == "ended":
                self._latest = met
            is_new = not {site.key for site in met} <= {site.key for site in assumed}
            is_same = list(map(_shape, met)) == list(map(_shape, assumed))
            is_done = is_fitted and played.passed and not is_new
            if is_same or is_done or (fittings := fittings + 1) == _MOST_FITTINGS:
                return played
            is_fitted = True

    def retried(self, plan: TapePlan, played: Play, room: int) -> Play:
        """After `draw`: draws anew what was read just before each failure, while that helps."""
        fewest, idle, tapes, rng = _failures(played), 0, self._tapes, self._seed.fork("retries")
        patience = _IDLE_RETRIES + (_RUN_COST // 2 // (played.size + 500))
        shaper, first = Shaper(replace(self.style, runs=("random",)), rng), played
        for _ in range(_MOST_RETRIES):
            if played.passed or played.ending != "ended" or idle >= patience or self.work <= 0:
                break
            is_changed = False
            for place, at in played.spots:
                site = played.sites[place]
                if (tape := tapes.get(site.key)) and not tape.is_clamped:
                    is_changed |= _redraw(tape, site, at, plan, shaper)
            if not is_changed:
                break
            played = self._play(tapes, room, is_strict=False)
            is_better = _failures(played) < 0.9 * fewest
            fewest, idle = (_failures(played), 0) if is_better else (fewest, idle + 1)
        return played if played.passed else first

    def _play(self, tapes: dict[Key, Tape], room: int, is_strict: bool) -> Play:
        played = play(self._program, tapes, room, is_strict)
        self.work -= _RUN_COST + played.size
        if played.ending == "stuck":
            self.work -= _STUCK_COST + 3 * room
        return played


def _redraw(tape: Tape, site: Site, at: int, plan: TapePlan, shaper: Shaper) -> bool:
    habit, rng = plan.habit(site.key), shaper.rng
    if habit.rare or habit.words or habit.way in _ORDERED or not (tape.words or tape.values):
        return False
    if tape.words:
        tape.words *= at // len(tape.words) + 1
        lengths = [len(tape.words[at])]
        tape.words[at] = parsed(site.pattern).words(shaper, lengths, habit.letters)[0]
    else:
        tape.values *= at // len(tape.values) + 1
        pick = rng.choice(("any", "any", "any", "any", "magnitude", "end"))
        tape.values[at] = PICKS[pick](rng, tape.low, tape.high)
    return True


def _failures(played: Play) -> int:
    return sum(failure.times for failure in played.failures)


def _shape(site: Site) -> tuple[object, ...]:
    return site.key, site.reads, site.low, site.high, site.pattern


def _merged(played: Play, earlier: Sequence[Site]) -> list[Site]:
    """The sites of a run, and those that it did not get to."""
    met = {site.key: site for site in played.sites}
    if played.ending != "ended":
        counts = {site.key: site.reads for site in earlier}
        met = {
            key: site._replace(reads=max(site.reads, counts.get(key, 1)))
            for key, site in met.items()
        }
    return [*met.values(), *(site for site in earlier if site.key not in met)]
