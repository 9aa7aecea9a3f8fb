"""The d% Check: 00 to 99, at or under the DC."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from navigator.campaign.trips import Line, Tone
from navigator.dice.throws import Percentile
from navigator.figures import number
from navigator.rulesets.wcrpg.fields import Options
from navigator.travel.passage import Asking, roll
from navigator.travel.words.headlines import checked

TONES: dict[str, Tone] = {
    "critical-success": "good",
    "success": "good",
    "failure": "warning",
    "critical-failure": "danger",
}
ROLLS = range(100)
_TEN_MINUTES = 10 / 60
Spread = tuple[tuple[float, int], ...]  # hours, the shortest first, and how many of the hundred rolls give them


class Verdict(NamedTuple):
    outcome: str
    degree: int

    @property
    def failed(self) -> bool:
        return self.outcome in ("failure", "critical-failure")

    @property
    def tone(self) -> Tone:
        return TONES[self.outcome]

    def told(self, check: str) -> str:
        """Such as "Piloting Check failed by 12". A plain success has no degree that the rules use."""
        return checked(check, self.outcome) + ("" if self.outcome == "success" else f" by {number(self.degree)}")


class Check(NamedTuple):
    dc: int
    options: Options

    @property
    def critical_success(self) -> int:
        """The highest roll that is one."""
        return self.dc // self.options.critical_step

    @property
    def critical_failure(self) -> int:
        """The lowest roll that is one."""
        return max(self.options.critical_from + max(self.dc, 0) // self.options.critical_step, self.dc + 1)

    @property
    def chance(self) -> float:
        return min(max(self.dc + 1, 0), len(ROLLS)) / len(ROLLS)

    def judge(self, rolled: int) -> Verdict:
        if rolled <= self.dc:
            return Verdict("critical-success" if rolled <= self.critical_success else "success", self.dc - rolled)
        return Verdict("critical-failure" if rolled >= self.critical_failure else "failure", rolled - self.dc)

    def verdicts(self) -> Mapping[Verdict, int]:
        """How many of the hundred rolls give each."""
        return _verdicts(self)

    def hours_after(self, hours: float, verdict: Verdict) -> float:
        """What a transit that was planned to take so long really takes."""
        minutes = verdict.degree / 60
        if verdict.outcome == "critical-success":
            if self.options.saves_ten:
                return max(hours - max(minutes, _TEN_MINUTES), 0.0)
            return max(hours - minutes, min(hours, _TEN_MINUTES))
        return {"success": hours, "failure": hours + minutes, "critical-failure": hours * 2}[verdict.outcome]

    def mildest(self, outcome: str) -> Verdict:
        """An outcome that the GM forces, with the least degree that it could have."""
        degrees = {
            "critical-success": max(self.dc - self.critical_success, 0),
            "success": 0,
            "failure": max(1, -self.dc),
            "critical-failure": self.critical_failure - self.dc,
        }
        return Verdict(outcome, degrees[outcome])

    def make(self, skill: str) -> Asking[Verdict]:
        label = f"{skill} Check"
        needs = f"{number(self.dc)} or under"
        throw = yield from roll(
            label, Percentile(), needs, told=label, outcomes=tuple(TONES), skill=skill, chance=lambda: self.chance
        )
        return self.mildest(throw.forced) if throw.forced else self.judge(throw.value)

    def figure(self) -> Line:
        return Line("DC", number(self.dc), "Roll this or less on d%, which reads 00 to 99.")

    def criticals(self) -> Line:
        low, high = min(self.critical_success, ROLLS[-1]), self.critical_failure
        ranges = [f"success {_span(0, low)}"] if low >= 0 else []
        ranges += [f"failure {_span(high, ROLLS[-1])}"] if high in ROLLS else []
        return Line("Criticals", ", ".join(ranges), "Both ranges follow from the final DC.", house=True)


@lru_cache(maxsize=512)
def _verdicts(check: Check) -> Mapping[Verdict, int]:
    return Counter(map(check.judge, ROLLS))


@lru_cache(maxsize=1024)
def timings(check: Check, hours: float) -> Mapping[str, Spread]:
    """By outcome, the times that a transit may take."""
    found: dict[str, Counter[float]] = defaultdict(Counter)
    for verdict, rolls in check.verdicts().items():
        found[verdict.outcome][round(check.hours_after(hours, verdict), 9)] += rolls
    return {outcome: tuple(sorted(spread.items())) for outcome, spread in found.items()}


def _span(low: int, high: int) -> str:
    return f"{low:02}" if low == high else f"{low:02}–{high:02}"


class Skill(NamedTuple):
    """A pilot's whole DC, and where it comes from."""

    dc: int
    why: str = ""
    engine_damage: int = 0

    def lines(self) -> list[Line]:
        damage = Line("Engine damage", number(-self.engine_damage), "It comes off the DC point for point.")
        return [Line("Pilot's DC", number(self.dc), self.why), *([damage] if self.engine_damage else [])]
