"""One transit: its plan, its exact odds and its procedure, all from the same figures."""

from bisect import bisect_left
from collections import defaultdict
from functools import lru_cache

from msgspec.structs import replace

from navigator.campaign.fields import plain
from navigator.campaign.trips import Beat, Event, Line, Result, Status
from navigator.dice.throws import Sum
from navigator.figures import duration, number, percent
from navigator.rulesets.wcrpg import working
from navigator.rulesets.wcrpg.branches import of_transit
from navigator.rulesets.wcrpg.check import ROLLS, TONES, Spread, Verdict, timings
from navigator.rulesets.wcrpg.damage import Risk, annihilation, endure, risk
from navigator.rulesets.wcrpg.figures import Figures
from navigator.rulesets.wcrpg.orbit import noted
from navigator.rulesets.wcrpg.terrain import Hazard
from navigator.travel.passage import Asking, Branch, Chance, Odds, Plan, roll
from navigator.travel.words.headlines import arrival

_WORDS = {"critical-success": "Early", "success": "On time", "failure": "Late", "critical-failure": "Twice as long"}


class Transit(Figures, frozen=True, kw_only=True):
    def plan(self) -> Plan:
        # The ships of a wing differ mostly in what they can take, which plays no part in the plan.
        defences = replace(self.defences, shields=0, armor=0, hull=0)
        return _remembered_plan(replace(self, clock=0.0, defences=defences))

    def odds(self) -> Odds:
        # Route search asks again for the same crossing, and so do the crew's plan and the GM's.
        return _remembered_odds(replace(self, clock=0.0))

    def worked_out_odds(self) -> Odds:
        if self.doom:
            outcomes = (Chance("Destroyed", 1.0, "danger"),)
            return Odds(success=0.0, outcomes=outcomes, destroyed=1.0, values={"destroyed": 1.0, "damage": 0.0})
        # Whole numbers of ways, so that a certainty comes out as exactly 1.
        total = sum(self.extra_au().values()) * len(ROLLS)
        by_outcome: dict[str, int] = defaultdict(int)
        arriving: list[tuple[Spread, float]] = []
        damage = lost = 0.0
        for extra_au, weight in self.extra_au().items():
            flown = self.flown(extra_au)
            for outcome, spread in timings(flown.check, flown.hours).items():
                for fate, alike in self._risks(outcome, spread, flown.reach):
                    ways = weight * sum(rolls for _, rolls in alike)
                    by_outcome[outcome] += ways
                    damage += ways * fate.damage
                    lost += ways * fate.destroyed
                    if flown.reach == 1 and fate.destroyed < 1:
                        arriving.append((alike, weight * (1 - fate.destroyed)))

        def chance(*outcomes: str) -> float:
            return sum(by_outcome[outcome] for outcome in set(outcomes)) / total

        damage /= total
        lost /= total
        fatal = chance(*(outcome for hazard in self.hazards for outcome in hazard.fatal))
        return Odds(
            success=chance("critical-success", "success"),
            outcomes=tuple(Chance(_WORDS[outcome], chance(outcome), tone) for outcome, tone in TONES.items()),
            destroyed=lost,
            damage=damage,
            arrivals=_arrivals(tuple(arriving), total),
            values={"destroyed": fatal, "ship_lost": lost, "damage": damage},
        )

    def _risks(self, outcome: str, spread: Spread, reach: float) -> list[tuple[Risk, Spread]]:
        """The times of one outcome, in runs that share a risk. They differ only by where the shields recharge."""
        if not any(hazard.row.blows for hazard in (*self.hazards, *self.waves)):
            return [(Risk(0.0, 0.0), spread)]

        def strikes(timing: tuple[float, int]) -> tuple[tuple[Hazard, bool], ...]:
            return tuple(strike[1:] for strike in self.strikes(outcome, timing[0], reach))

        runs = []
        while spread:
            first = strikes(spread[0])
            varies = spread[1:] and strikes(spread[-1]) != first
            alike = bisect_left(spread, True, key=lambda timing: strikes(timing) != first) if varies else len(spread)
            runs.append((risk(first, outcome, self.defences), spread[:alike]))
            spread = spread[alike:]
        return runs

    def branches(self) -> list[Branch]:
        return of_transit(self)

    def procedure(self) -> Asking[Result]:
        if self.doom:
            return annihilation(self.doom, self.start)
        extra_au = 0
        for hazard in self.hazards:
            if hazard.row.gravity:
                pull = Sum(1, hazard.row.gravity)
                extra_au += (yield from roll(f"{hazard.title}: extra AU", pull, sources=hazard.sources)).value
        flown = self.flown(extra_au)
        verdict = yield from flown.check.make("Piloting")
        whole = flown.check.hours_after(flown.hours, verdict)
        lines = [*working.gravity_lines(self, extra_au), _timing(verdict, whole)]
        strikes = self.strikes(verdict.outcome, whole, flown.reach)
        events, taken, lost_at = yield from endure(strikes, verdict.outcome, self.defences, self.shocked)
        destroyed = lost_at is not None
        reach = flown.reach if lost_at is None else self.met(flown.reach)[lost_at][0]
        hours, met = reach * whole, 0
        if extra_au:
            told = "Something massive drags the ship off its line."
            events.insert(0, Event(hour=0.0, text=f"Gravity adds {extra_au} AU.", told=told, sources=self.massive))
        if watch := self.watch(hours):
            encounters, stealth_lines, met = yield from watch.keep()
            # At the very hour of its loss, a ship meets nobody.
            events += [event for event in encounters if not destroyed or event.hour < hours]
            lines += stealth_lines
        if verdict.outcome == "critical-failure" and (hours or not destroyed):
            text = "The navigator loses the way, which brings an encounter that Stealth cannot avoid."
            events.append(Event(hour=hours / 2, text=text, kind="encounter"))
            met += 1
        status: Status = "destroyed" if destroyed else "stranded" if reach < 1 else "ready"
        if status == "stranded":
            events.append(Event(hour=hours, text="The tank runs dry.", told="The tank runs dry.", kind="hazard"))
        elif status == "ready" and self.world:
            events.append(self.world.entered(hours, self.clock, launched=False))
            if self.from_moon:
                left = noted(from_moon=plain(self.from_moon), left_moon=self.clock + hours)
                events.append(Event(hour=hours, text="", effects=left))
        fuel = round(flown.fuel * reach, 9)
        return Result(
            outcome=verdict.outcome,
            headline=self._headline(status, hours, reach),
            check=verdict.told("Piloting Check"),
            hours=hours,
            fuel=fuel,
            tone=verdict.tone,
            lines=tuple(lines),
            events=tuple(sorted(events, key=lambda event: event.hour)),
            pace=(Beat(0.0, 0.0), Beat(hours, reach, fuel)) if reach < 1 else (),
            status=status,
            end=None if reach else self.start,
            stoppable=True,
            values={"damage": taken, "destroyed": destroyed, "extra_au": extra_au, "dc": flown.check.dc}
            | {"fuel": fuel, "encounters": met},
        )

    def _headline(self, status: Status, hours: float, reach: float) -> str:
        if status == "ready":
            return arrival(hours, self.flown().hours)
        return "Destroyed" if status == "destroyed" else f"Out of fuel, {percent(reach)} of the way there"


_remembered_plan = lru_cache(maxsize=2048)(working.plan_of)
_remembered_odds = lru_cache(maxsize=2048)(Transit.worked_out_odds)


@lru_cache(maxsize=1024)
def _arrivals(arriving: tuple[tuple[Spread, float], ...], total: int) -> tuple[tuple[float, float], ...]:
    """Each run of times comes with how many of the `total` ways one of its rolls stands for."""
    arrivals: dict[float, float] = defaultdict(float)
    for spread, weight in arriving:
        for hours, rolls in spread:
            arrivals[hours] += weight * rolls / total
    return tuple(sorted(arrivals.items()))


def _timing(verdict: Verdict, hours: float) -> Line:
    why = {
        "critical-success": f"The degree of success takes up to {number(verdict.degree)} min off.",
        "success": "As planned.",
        "failure": f"The degree of failure adds {number(verdict.degree)} min.",
        "critical-failure": "The navigator loses the way, and the trip takes twice as long.",
    }
    return Line("Time for the whole trip", duration(hours), why[verdict.outcome])
