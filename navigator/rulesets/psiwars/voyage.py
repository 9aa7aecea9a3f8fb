"""One or more skips through hyperspace: their plan, their odds and their rolls."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from typing import cast

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from navigator.campaign.fields import plain
from navigator.campaign.trips import Effect, Line, Result, Tone
from navigator.dice.throws import Throw
from navigator.figures import count, duration, number, signed
from navigator.rulesets.psiwars.fields import Flown, Options
from navigator.rulesets.psiwars.rolls import SUCCESSES
from navigator.rulesets.psiwars.skills import CHARGING_HOURS, NO_COURSE, Skills
from navigator.rulesets.psiwars.skips import Leg, Skip
from navigator.rulesets.psiwars.story import Story
from navigator.travel.passage import Asking, Branch, Chance, Mark, Odds, Passage, Plan
from navigator.travel.plan.endings.branching import passed_or_stopped, passing_every_roll
from navigator.travel.words.headlines import checked

DISABLED = "drive-disabled"
_SURE_TO_PASS = Throw(3, "3")
_MISHAPS: dict[str, tuple[str, Tone]] = {
    NO_COURSE: ("No course found", "warning"),
    "failure": ("Lost", "warning"),
    DISABLED: ("Drive disabled", "danger"),
    "critical-failure": ("Badly lost", "danger"),
}


class Check(Struct, frozen=True):
    """What one Navigation roll is up against."""

    hardest: Leg
    stormiest: Leg
    precision: int

    @classmethod
    def over(cls, skips: Sequence[Skip], precision: int) -> "Check":
        legs = [leg for skip in skips for leg in skip.legs]
        return cls(max(legs, key=lambda leg: leg.penalty), max(legs, key=lambda leg: leg.weather), precision)

    @property
    def penalty(self) -> int:
        return self.hardest.penalty + self.stormiest.weather + self.precision

    def lines(self) -> Iterator[Line]:
        leg, storm = self.hardest, self.stormiest
        why = ": ".join(filter(None, (leg.name, leg.why)))
        yield Line("Difficulty", number(-leg.difficulty), why, leg.house, sources=leg.sources)
        if leg.chart and leg.difficulty:
            yield Line(
                "Star chart", signed(leg.relief), "half the difficulty at most" if leg.relief < leg.chart else ""
            )
        if storm.weather:
            yield Line("Weather", signed(-storm.weather), storm.storm, tone="warning", sources=storm.storm_sources)
        if self.precision:
            yield Line("Precision", signed(-self.precision), "on the last skip")


class Voyage(Passage, frozen=True, kw_only=True):
    skills: Skills
    skips: tuple[Skip, ...]
    fuel: int  # in the tank at the start
    options: Options = Options()
    precision: int = 0
    plotted: bool = False
    later: bool = False  # it follows other skips of the same trip
    obstacle: str = ""  # what forbids it, beyond its own figures
    notes: tuple[Line, ...] = ()
    flown: tuple[Flown, ...] | None = None  # what Cartography can chart afterwards
    rough_branches = True

    def plan(self) -> Plan:
        skills, options, skips = self.skills, self.options, len(self.skips)
        worst = max(self._checks().values(), key=lambda check: check.penalty)
        target, parsecs = skills.target(worst.penalty), sum(skip.parsecs for skip in self.skips)
        refuels, flight = sum(skip.refuel for skip in self.skips), parsecs / skills.speed
        readying = sum(self._readying(index) for index in range(skips))
        plotting = (
            "plotted beforehand" if self.plotted and skips == 1 else f"plotting {duration(skills.plotting_hours)}"
        )
        scope = "one roll for the journey" if options.one_roll else "the worst skip; each is rolled"
        working = [
            *skills.skill_lines(),
            *worst.lines(),
            Line("Target", number(target), scope if skips > 1 else "on 3d6"),
            *skills.roll_lines(),
            Line(
                "Plot and charge",
                duration(readying),
                f"{plotting}, charging {duration(skills.charging_hours)} meanwhile",
            ),
            Line(
                "In hyperspace",
                duration(flight),
                f"{number(parsecs)} pc at {skills.speed} pc an hour, in {count(skips, 'skip')}",
            ),
        ]
        if refuels:
            working.append(Line("Refuelling", duration(refuels * options.refuel_hours), count(refuels, "stop")))
        sightings = [line for skip in self.skips for line in (skip.leaving, skip.arriving) if line]
        warnings = [*self.notes, *skills.warnings(self.plotted), *(line for line in sightings if line.tone != "plain")]
        if worst.stormiest.weather and skills.smooth:
            warnings.append(Line("A hyperstorm is seldom a milk run: untick it to roll.", tone="warning"))
        return Plan(
            hours=readying + flight + refuels * options.refuel_hours,
            fuel=0 if options.ignore_fuel else skips,
            figures=(
                Line("Distance", f"{number(parsecs, 1)} pc"),
                Line("Target", "No roll" if skills.smooth else number(target)),
            ),
            working=(*working, *(line for line in sightings if line.tone == "plain")),
            warnings=tuple(warnings),
            marks=tuple(self._marks()),
            refusal=self._refusal(worst),
            values={"target": target, "skips": skips, "refuels": refuels, "flight_hours": flight, "parsecs": parsecs},
        )

    def odds(self) -> Odds:
        checks, charge = self._checks(), self.skills.charge_odds()
        broken, slow = charge["critical-failure"], charge["failure"]
        mishaps: dict[str, float] = defaultdict(float)
        going, course = 1.0, {"success": 1.0}  # the chance of still being under way, and of each course if so
        for index in range(len(self.skips)):
            if index in checks:
                course = dict(self.skills.navigation_odds(checks[index].penalty))
                mishaps[NO_COURSE] += going * course.pop(NO_COURSE, 0.0)
            mishaps[DISABLED] += going * sum(course.values()) * broken
            going *= 1 - broken
            if self._shows_at(index):
                for outcome in ("failure", "critical-failure"):
                    mishaps[outcome] += going * course.get(outcome, 0.0)
                going *= sum(course.get(outcome, 0.0) for outcome in SUCCESSES)
                course = {"success": 1.0}
        delays = np.array([going])  # by how many charges have to be made again
        for _ in self.skips if slow else ():
            delays = np.convolve(delays, [1 - slow / (1 - broken), slow / (1 - broken)])
        hours = self.plan().hours if slow else 0.0
        outcomes = [Chance("Late: charged again", float(delays[1:].sum()), "plain")]
        outcomes += [Chance(label, mishaps[outcome], tone) for outcome, (label, tone) in _MISHAPS.items()]
        return Odds(
            success=going,
            outcomes=(Chance("On time", delays.item(0), "good"), *(one for one in outcomes if one.chance)),
            arrivals=tuple((hours + n * CHARGING_HOURS, p) for n, p in enumerate(delays.tolist()) if p) if slow else (),
            values={"lost": mishaps["failure"] + mishaps["critical-failure"], "drive_disabled": mishaps[DISABLED]},
        )

    def branches(self) -> list[Branch]:
        odds = self.odds()
        disabled = cast(float, odds.values["drive_disabled"])
        astray = max(round(1 - odds.success - disabled, 12), 0.0)
        return passed_or_stopped(self, _SURE_TO_PASS, {"stranded": disabled, "lost": astray})

    def planned(self) -> Result:
        return passing_every_roll(self, _SURE_TO_PASS)

    def procedure(self) -> Asking[Result]:
        skills, checks, shares, story = self.skills, self._checks(), self._shares(), Story()
        outcome = "success"
        for index, skip in enumerate(self.skips):
            if skip.refuel:
                story.refuel(self.options.refuel_hours, skills.rating - self.fuel)
            story.wait(self._readying(index))
            if index in checks:
                outcome, bonus = yield from skills.navigate(checks[index].penalty)
                target = skills.target(checks[index].penalty) + bonus
                if outcome == NO_COURSE:
                    story.check = "Area Knowledge left no target to roll against"
                elif not skills.smooth:
                    story.check = checked("Navigation roll", outcome)
                if bonus:
                    story.lines.append(Line("Area Knowledge", signed(bonus), f"the target is {number(target)}"))
            if outcome == NO_COURSE:
                story.tell("The navigator can find no course, and the ship does not jump.")
                return replace(story.result(outcome, "warning", "No course found"), status="stalled", end=skip.start)
            charge = yield from skills.charge()
            if charge == "critical-failure":
                story.tell("The rushed charge disables the hyperdrive.", Effect(field="psiwars.disabled", to=True))
                story.check = checked("Mechanic roll", charge)
                return replace(
                    story.result(DISABLED, "danger", "The hyperdrive is disabled"), status="stranded", end=skip.start
                )
            if charge == "failure":
                story.tell("The ship does not jump: the drive needs another 5 minutes to charge.")
                story.wait(CHARGING_HOURS)
            on_course = outcome in SUCCESSES or not self._shows_at(index)
            story.skip(skip, skills.speed, shares[index], 0 if self.options.ignore_fuel else 1, on_course)
            if not on_course:
                return (yield from story.lost(skip, outcome))
        if self.flown is not None:
            story.tell(
                "The ship drops out of hyperspace, on course.", Effect(field="psiwars.flown", to=plain(self.flown))
            )
        return replace(story.result(outcome, "good", "Came out on course"), stoppable=True)

    def _checks(self) -> dict[int, Check]:
        """By the skip before which each is rolled."""
        if self.options.one_roll:
            return {0: Check.over(self.skips, self.precision)}
        last = len(self.skips) - 1
        return {n: Check.over([skip], self.precision if n == last else 0) for n, skip in enumerate(self.skips)}

    def _shows_at(self, index: int) -> bool:
        """Whether a failed roll tells as this skip ends. One roll for a journey is for how it arrives."""
        return not self.options.one_roll or index == len(self.skips) - 1

    def _readying(self, index: int) -> float:
        return self.skills.readying_hours(self.plotted and index == 0)

    def _shares(self) -> list[float]:
        """Of the whole way, as each skip ends."""
        ends = list(accumulate(skip.parsecs for skip in self.skips))
        return [end / ends[-1] if ends[-1] else 1.0 for end in ends]

    def _dry(self) -> int | None:
        """The first skip that there is no fuel for."""
        fuel = self.fuel
        for index, skip in enumerate(() if self.options.ignore_fuel else self.skips):
            if (fuel := (self.skills.rating if skip.refuel else fuel) - 1) < 0:
                return index
        return None

    def _marks(self) -> Iterator[Mark]:
        dry, refuelled = self._dry(), self.later and self.fuel == self.skills.rating and not self.options.ignore_fuel
        for index, (skip, share) in enumerate(zip(self.skips, chain([0.0], self._shares()), strict=False)):
            if index == dry:
                yield Mark(share, "No fuel", "dry")
            elif skip.refuel or (refuelled and not index):
                yield Mark(share, "Refuel")
            elif index or self.later:
                yield Mark(share, "New skip", "turn")

    def _refusal(self, worst: Check) -> str:
        skills = self.skills
        if self.obstacle:
            return self.obstacle
        if not skills.can_plot(worst.penalty):
            target = number(skills.target(worst.penalty))
            remedy = "Extra time, a chart or an easier route would raise it."
            return f"The Navigation target is {target}, and below 3 no jump can be tried. {remedy}"
        if not skills.can_charge:
            return f"The Mechanic target is {number(skills.charge_target)}, and below 3 the charge cannot be rushed so."
        if self._dry() is not None:
            return "The hyperdrive is out of fuel, and can only refuel at a port."
        return ""
