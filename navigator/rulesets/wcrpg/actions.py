"""What a ship does without going anywhere: refuel, boost its orbit, recover from a stall, or see a star die."""

from navigator.campaign.parts.locations import Location
from navigator.campaign.records import TerrainKind
from navigator.campaign.trips import Effect, Event, Line, Result, Status
from navigator.figures import duration, number, worded
from navigator.rulesets.wcrpg.check import Check, Skill, Verdict
from navigator.rulesets.wcrpg.damage import annihilation
from navigator.rulesets.wcrpg.fields import Options, Vessel
from navigator.rulesets.wcrpg.orbit import Orbiting, noted
from navigator.rulesets.wcrpg.terrain import Hazard
from navigator.travel.passage import Asking, Chance, Odds, Passage, Plan

REMNANTS: dict[TerrainKind, tuple[str, ...]] = {
    "nova": ("white-dwarf",),
    "supernova": ("white-dwarf", "neutron-star", "black-hole"),
    "hypernova": ("black-hole",),
}


class Refuelling(Passage, frozen=True, kw_only=True):
    points: float
    vessel: Vessel
    scooping: float = 1.0  # times as fast
    orbit: Orbiting | None = None
    refusal: str = ""

    def plan(self) -> Plan:
        vessel = self.vessel
        hours = self.points / vessel.refuel_points * vessel.refuel_minutes / 60 / self.scooping
        rate = f"The ship takes on {number(vessel.refuel_points)} points in {duration(vessel.refuel_minutes / 60)}."
        scoops = Line("Ramscoops", f"× {number(self.scooping)}", "They are faster at a gas giant.", house=True)
        working = (
            Line("Fuel taken on", number(self.points), "To a full tank."),
            *([scoops] if self.scooping != 1 else []),
            Line("Time", duration(hours), rate),
        )
        refusal = self.refusal
        if self.orbit and self.orbit.hours_left < hours and not refusal:
            refusal = f"Refuelling takes {duration(hours)}, but the orbit decays in {duration(self.orbit.hours_left)}."
        return Plan(hours=hours, fuel=-self.points, working=working, refusal=refusal)

    def procedure(self) -> Asking[Result]:
        yield from ()
        plan = self.plan()
        headline = f"Took on {number(self.points, 1)} fuel"
        return Result(outcome="refuelled", headline=headline, hours=plan.hours, fuel=plan.fuel, stoppable=True)


class Attempt(Passage, frozen=True, kw_only=True):
    """One Piloting Check that takes no time."""

    skill: Skill
    options: Options
    refusal: str = ""

    @property
    def check(self) -> Check:
        return Check(self.skill.dc - self.skill.engine_damage, self.options)

    def _plan(self, stake: Line) -> Plan:
        figure = self.check.figure()
        working = (*self.skill.lines(), figure, stake)
        return Plan(hours=0.0, figures=(figure,), working=working, refusal=self.refusal, values={"dc": self.check.dc})

    def _odds(self, won: str, lost: str) -> Odds:
        chance = self.check.chance
        return Odds(success=chance, outcomes=(Chance(won, chance, "good"), Chance(lost, 1 - chance, "warning")))

    def _result(self, check: str, verdict: Verdict, headline: str, events: list[Event], status: Status) -> Result:
        return Result(
            outcome=verdict.outcome,
            headline=headline,
            check=verdict.told(check),
            hours=0.0,
            tone=verdict.tone,
            events=tuple(events),
            status=status,
        )


class Boost(Attempt, frozen=True, kw_only=True):
    orbit: Orbiting
    clock: float

    def plan(self) -> Plan:
        return self._plan(self.orbit.world.orbit_line(launched=self.orbit.launched))

    def odds(self) -> Odds:
        return self._odds("Orbit restored", "No change")

    def procedure(self) -> Asking[Result]:
        verdict = yield from self.check.make("Boost")
        told = "The thrusters fire" + (", to no effect." if verdict.failed else ".")
        events = [Event(hour=0.0, text=told, told=told, effects=noted(boosted=self.clock))]
        if not verdict.failed:
            events.append(self.orbit.world.entered(0.0, self.clock, launched=self.orbit.launched))
        headline = "The orbit is unchanged" if verdict.failed else "Orbit restored"
        return self._result("Boost Check", verdict, headline, events, "ready")


class Shortening(Passage, frozen=True, kw_only=True):
    """The GM's ruling that an orbit will not last as long as its world allows."""

    orbit: Orbiting
    lasts: float
    clock: float

    def plan(self) -> Plan:
        left = duration(self.orbit.hours_left)
        refusal = f"The orbit decays in {left} as it is." if self.lasts >= self.orbit.hours_left else ""
        return Plan(hours=0.0, working=(Line("Decays in", duration(self.lasts), f"Not in {left}."),), refusal=refusal)

    def procedure(self) -> Asking[Result]:
        yield from ()
        event = self.orbit.world.entered(0.0, self.clock, launched=self.orbit.launched, lasts=self.lasts)
        return Result(outcome="done", headline="The orbit is degrading", hours=0.0, tone="warning", events=(event,))


class Recovery(Attempt, frozen=True, kw_only=True):
    def plan(self) -> Plan:
        return self._plan(Line("Recovery", "one Check", "The rules for stalls are in another chapter.", house=True))

    def odds(self) -> Odds:
        return self._odds("Recovered", "Still stalled")

    def procedure(self) -> Asking[Result]:
        verdict = yield from self.check.make("Recovery")
        status: Status = "stalled" if verdict.failed else "ready"
        headline = "Still stalled" if verdict.failed else "Pulled out of the stall"
        return self._result("Recovery Check", verdict, headline, [], status)


class Collapse(Passage, frozen=True, kw_only=True):
    """An exploded star becomes its remnant."""

    star: Hazard
    system: str
    becomes: str
    status: Status  # the ship only lends its log, and stays as it is

    def plan(self) -> Plan:
        allowed = REMNANTS[self.star.kind]
        choices = " or a ".join(worded(one).lower() for one in allowed)
        rule = f"A {self.star.row.title.lower()} leaves a {choices}."
        line = Line(self.star.title, worded(self.becomes), rule, sources=self.star.sources)
        return Plan(hours=0.0, working=(line,), refusal="" if self.becomes in allowed else rule)

    def procedure(self) -> Asking[Result]:
        yield from ()
        # A white dwarf is no terrain, so what stays on the map is the shell that it threw off.
        kind = "diffuse-dust" if self.becomes == "white-dwarf" else self.becomes
        effects = (
            Effect(target=self.star.id, field="kind", to=kind),
            Effect(target=self.star.id, field="erupting", to=False),
            Effect(target=self.system, field="star", to=self.becomes),
        )
        text = f"{self.star.title} leaves a {worded(self.becomes).lower()}."
        event = Event(hour=0.0, text=text, effects=effects, sources=self.star.sources)
        return Result(outcome="done", headline="The star has settled", hours=0.0, events=(event,), status=self.status)


class Annihilation(Passage, frozen=True, kw_only=True):
    """Whatever a ship meant to do while a hypernova is happening."""

    hypernova: Hazard
    where: Location

    def plan(self) -> Plan:
        star = self.hypernova
        return Plan(hours=0.0, warnings=(Line(star.title, why=star.effects(), tone="danger", sources=star.sources),))

    def odds(self) -> Odds:
        return Odds(success=0.0, outcomes=(Chance("Destroyed", 1.0, "danger"),), destroyed=1.0)

    def procedure(self) -> Asking[Result]:
        yield from ()
        return annihilation(self.hypernova, self.where)
