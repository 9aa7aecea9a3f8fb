"""One transit: its plan, its exact odds and its procedure, all from `flown` and `hours_after`."""

from collections import defaultdict
from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple

from navigator.campaign.locations import Location
from navigator.campaign.trips import Beat, Event, Line, Result, Status
from navigator.dice.distributions import convolve, sum_of_dice
from navigator.dice.throws import Sum
from navigator.figures import down, duration, nearest, number
from navigator.rulesets.wcrpg import working
from navigator.rulesets.wcrpg.branches import of_transit
from navigator.rulesets.wcrpg.check import ROLLS, TONES, Check, Skill, Verdict
from navigator.rulesets.wcrpg.damage import UNBREAKABLE, Defences, pass_through, risk, wrecked
from navigator.rulesets.wcrpg.distance import Distance, Scale
from navigator.rulesets.wcrpg.fields import Options
from navigator.rulesets.wcrpg.orbit import World
from navigator.rulesets.wcrpg.stealth import Watch
from navigator.rulesets.wcrpg.terrain import NEBULA_STEALTH, Hazard, fuel_factor, worst_ground
from navigator.travel.inside import flight_hours
from navigator.travel.passage import Asking, Branch, Chance, Odds, Passage, Plan, roll

_TEN_MINUTES = 10 / 60
_WORDS = {"critical-success": "Early", "success": "On time", "failure": "Late", "critical-failure": "Lost"}


class Flown(NamedTuple):
    """The figures once gravity has had its say."""

    hours: float
    check: Check
    fuel: int
    reach: float  # the share of the way that the tank lasts


class Transit(Passage, frozen=True, kw_only=True):
    distance: Distance
    moves: bool  # a move costs fuel even where it takes no time
    speed: float
    speed_unit: str
    impulse: bool
    skill: Skill
    options: Options
    hazards: tuple[Hazard, ...] = ()
    untouched_at: float = 0.5  # the share of the way at which terrain strikes that counts without being touched
    gravity_scale: Scale  # in which gravity's extra AU are flown
    stealth: int | None = None
    tank: float | None = None  # the fuel aboard, if it is counted
    defences: Defences = UNBREAKABLE
    grounded: str = ""  # why the ship cannot set out at all
    start: Location | None = None
    world: World | None = None  # that it will orbit at the end
    clock: float = 0.0

    @property
    def ground(self) -> str:
        return worst_ground(self.hazards)

    @property
    def fuel_factor(self) -> float:
        return fuel_factor(self.ground, self.options)

    @property
    def massive(self) -> tuple[str, ...]:
        """The ids of the terrain whose gravity lengthens the trip."""
        return tuple(id for hazard in self.hazards if hazard.row.gravity for id in hazard.sources)

    @property
    def doom(self) -> Hazard | None:
        return next((hazard for hazard in self.hazards if hazard.annihilates), None)

    def stretch(self, extra_au: int) -> float:
        """Gravity's extra AU in the units of `gravity_scale`."""
        return extra_au * (self.options.gravity_squares if self.gravity_scale.unit == "squares" else 1)

    def flown(self, extra_au: int = 0) -> Flown:
        stretch, scale = self.stretch(extra_au), self.gravity_scale
        kph = self.speed * (3600 if self.speed_unit == "kps" else 1)
        hours = flight_hours(self.distance.km + stretch * scale.km, kph)
        penalty = (0 if self.impulse else down(hours)) + sum(hazard.row.modifier for hazard in self.hazards)
        points = self.distance.amount / self.distance.scale.per_point + stretch / scale.per_point
        fuel = max(nearest(points * self.fuel_factor), int(self.moves or extra_au > 0))
        reach = 1.0 if self.tank is None or fuel <= self.tank else self.tank / fuel
        return Flown(hours, Check(self.skill.dc - penalty - self.skill.engine_damage, self.options), fuel, reach)

    def hours_after(self, hours: float, verdict: Verdict) -> float:
        minutes = verdict.degree / 60
        if verdict.outcome == "critical-success":
            if self.options.saves_ten:
                return max(hours - max(minutes, _TEN_MINUTES), 0.0)
            return max(hours - minutes, min(hours, _TEN_MINUTES))
        return {"success": hours, "failure": hours + minutes, "critical-failure": hours * 2}[verdict.outcome]

    def met(self, reach: float) -> list[tuple[float, Hazard]]:
        """What a ship that gets so far runs into, and where, in order."""
        met = [
            (reach * self.untouched_at if hazard.share is None or hazard.share > reach else hazard.share, hazard)
            for hazard in self.hazards
            if hazard.share is None or hazard.share <= reach or hazard.row.system_wide
        ]
        return sorted(met, key=lambda pair: pair[0])

    def watch(self, hours: float) -> Watch | None:
        if self.stealth is None:
            return None
        nebula = any(hazard.kind == "nebula" for hazard in self.hazards)
        return Watch(Check(self.stealth + NEBULA_STEALTH * nebula, self.options), hours)

    def extra_au(self) -> Mapping[int, int]:
        """The ways that gravity's dice can fall."""
        dice = (sum_of_dice(1, hazard.row.gravity) for hazard in self.hazards if hazard.row.gravity)
        return reduce(convolve, dice, sum_of_dice(0, 1))

    def plan(self) -> Plan:
        return working.plan_of(self)

    def odds(self) -> Odds:
        if self.doom:
            outcomes = (Chance("Destroyed", 1.0, "danger"),)
            return Odds(success=0.0, outcomes=outcomes, destroyed=1.0, values={"destroyed": 1.0, "damage": 0.0})
        # Whole numbers of ways, so that a certainty comes out as exactly 1.
        cases: dict[tuple[str, float], int] = defaultdict(int)
        timings: dict[tuple[str, float], int] = defaultdict(int)
        for extra_au, ways in self.extra_au().items():
            flown = self.flown(extra_au)
            for verdict, rolls in flown.check.verdicts().items():
                cases[verdict.outcome, flown.reach] += ways * rolls
                if flown.reach == 1:
                    timings[verdict.outcome, self.hours_after(flown.hours, verdict)] += ways * rolls
        total = sum(self.extra_au().values()) * len(ROLLS)
        risks = {case: risk([hazard for _, hazard in self.met(case[1])], case[0], self.defences) for case in cases}
        arrivals: dict[float, float] = defaultdict(float)
        for (outcome, hours), ways in timings.items():
            if survives := 1 - risks[outcome, 1.0].destroyed:
                arrivals[round(hours, 9)] += ways * survives / total

        def chance(*outcomes: str) -> float:
            return sum(ways for (outcome, _), ways in cases.items() if outcome in outcomes) / total

        damage = sum(ways * risks[case].damage for case, ways in cases.items()) / total
        lost = sum(ways * risks[case].destroyed for case, ways in cases.items()) / total
        fatal = chance(*(outcome for hazard in self.hazards for outcome in hazard.fatal))
        return Odds(
            success=chance("critical-success", "success"),
            outcomes=tuple(Chance(_WORDS[outcome], chance(outcome), tone) for outcome, tone in TONES.items()),
            destroyed=lost,
            damage=damage,
            arrivals=tuple(sorted(arrivals.items())),
            values={"destroyed": fatal, "ship_lost": lost, "damage": damage},
        )

    def branches(self) -> list[Branch]:
        return of_transit(self)

    def procedure(self) -> Asking[Result]:
        if self.doom:
            return annihilation(self.doom, self.start)
        extra_au = 0
        for hazard in self.hazards:
            if hazard.row.gravity:
                extra_au += (yield from roll(f"{hazard.title}: extra AU", Sum(1, hazard.row.gravity))).value
        flown = self.flown(extra_au)
        verdict = yield from flown.check.make("Piloting Check")
        whole = self.hours_after(flown.hours, verdict)
        lines = [*working.gravity_lines(self, extra_au), flown.check.account(verdict), _timing(verdict, whole)]
        events: list[Event] = []
        reach, taken, destroyed = flown.reach, 0, False
        for share, hazard in self.met(flown.reach):
            struck, taken, destroyed = yield from pass_through(
                hazard, verdict.outcome, self.defences, taken, share * whole
            )
            events += struck
            if destroyed:
                reach = share
                break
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
            text = "The navigator is lost, which brings an encounter that Stealth cannot avoid."
            events.append(Event(hour=hours / 2, text=text, kind="encounter"))
            met += 1
        status: Status = "destroyed" if destroyed else "stranded" if reach < 1 else "ready"
        if status == "stranded":
            events.append(Event(hour=hours, text="The tank runs dry.", told="The tank runs dry.", kind="hazard"))
        elif status == "ready" and self.world:
            events.append(self.world.entered(hours, self.clock, launched=False))
        fuel = round(flown.fuel * reach, 9)
        return Result(
            outcome=verdict.outcome,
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


def annihilation(hypernova: Hazard, where: Location | None) -> Result:
    return Result(
        outcome="critical-failure",
        hours=0.0,
        tone="danger",
        events=(wrecked(0.0, f"{hypernova.title} leaves nothing in the system.", hypernova.sources),),
        status="destroyed",
        end=where,
        values={"damage": 0, "destroyed": True},
    )


def _timing(verdict: Verdict, hours: float) -> Line:
    why = {
        "critical-success": f"The degree of success takes up to {number(verdict.degree)} min off.",
        "success": "As planned.",
        "failure": f"The degree of failure adds {number(verdict.degree)} min.",
        "critical-failure": "Lost: the trip takes twice as long.",
    }
    return Line("Time for the whole trip", duration(hours), why[verdict.outcome])
