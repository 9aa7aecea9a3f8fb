"""The concealed Stealth Checks of a transit, and the encounters that they bring."""

import math
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from navigator.campaign.trips import Event, Line
from navigator.dice.throws import Dice, Throw
from navigator.errors import NavigatorError
from navigator.figures import count, down, duration, number
from navigator.rulesets.wcrpg.check import ROLLS, Check
from navigator.rulesets.wcrpg.fields import Options
from navigator.travel.passage import Asking, roll

_ONE_BY_ONE = 1000  # more Checks than this are drawn as one binomial
_LISTED = 24


class Failures(NamedTuple):
    total: int
    picked: tuple[int, ...]  # which Checks, counted from 0, interrupt the trip


@dataclass(frozen=True)
class Checks(Dice[Failures]):
    """All of a transit's Stealth Checks as one throw, which costs the same however long the trip."""

    checks: int
    check: Check
    pick: int
    only_encounters = True  # so the forecast need not try its throws

    @property
    def notation(self) -> str:
        return f"{number(self.checks)} × d%"

    def throw(self, random: Random) -> Throw[Failures]:
        if self.checks > _ONE_BY_ONE:
            total = int(np.random.default_rng(random.getrandbits(64)).binomial(self.checks, 1 - self.check.chance))
            picked, rolls = random.sample(range(self.checks), min(total, self.pick)), []
        else:
            rolls = random.choices(ROLLS, k=self.checks)
            failed = [at for at, rolled in enumerate(rolls) if self.check.judge(rolled).failed]
            picked, total = random.sample(failed, min(len(failed), self.pick)), len(failed)
        text = " ".join(f"{rolled:02}" for rolled in rolls) if self.checks <= _LISTED else f"{number(total)} failed"
        return Throw(Failures(total, tuple(sorted(picked))), text)

    def read(self, text: str) -> Throw[Failures]:
        raise NavigatorError("Stealth Checks are concealed, so the program rolls them.")


class Watch(NamedTuple):
    """The Checks due in so many hours of flight."""

    check: Check
    hours: float

    @property
    def options(self) -> Options:
        return self.check.options

    @property
    def checks(self) -> int:
        return 0 if self.options.cap == 0 else down(self.hours / self.options.stealth_hours)

    def expected(self) -> float:
        checks, risk, cap = self.checks, 1 - self.check.chance, self.options.cap
        if cap is None or cap >= checks or risk in (0, 1):
            return min(checks * risk, checks if cap is None else cap)
        shortfall, log_chance = 0.0, checks * math.log1p(-risk)
        for failed in range(cap):
            shortfall += (cap - failed) * math.exp(log_chance)
            log_chance += math.log((checks - failed) / (failed + 1) * risk / (1 - risk))
        return cap - shortfall

    def line(self) -> Line:
        cap = self.options.cap
        why = (
            f"{count(self.checks, 'concealed Stealth Check')} at DC {number(self.check.dc)}, one for each full "
            f"{duration(self.options.stealth_hours)}. Each failure is an encounter"
            + (f", up to {number(cap)}." if cap else ".")
        )
        return Line("Encounters", f"{number(self.expected(), 1)} expected", why, house=bool(cap))

    def keep(self) -> Asking[tuple[list[Event], list[Line], int]]:
        """The encounters as events, the working, and how many there were before grouping."""
        if not self.checks:
            return [], [], 0
        cap = self.options.cap or self.checks
        dice = Checks(self.checks, self.check, min(cap, self.options.encounter_groups))
        throw = yield from roll("Stealth Checks", dice, f"{number(self.check.dc)} or less", concealed=True)
        failures = throw.value
        met, groups = min(failures.total, cap), len(failures.picked)
        events = []
        for group, at in enumerate(failures.picked):
            size = met // groups + (group < met % groups)
            text = "Random encounter: " + (
                f"{size:,} Stealth Checks failed." if size > 1 else "a Stealth Check failed."
            )
            hour = min((at + 1) * self.options.stealth_hours, self.hours)
            events.append(Event(hour=hour, text=text, kind="encounter"))
        why = f"Rolled {throw.text} against DC {number(self.check.dc)}: " if self.checks <= _LISTED else ""
        why += count(met, "encounter") + (f", in {count(groups, 'group')}." if groups < met else ".")
        line = Line("Stealth Checks", f"{number(failures.total)} of {number(self.checks)} failed", why)
        return events, [line], met
