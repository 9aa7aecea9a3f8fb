"""What a crew does between skips: refuel, find its bearings, draw a chart, study one."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import GM, Value, about, plain
from navigator.campaign.records import Lane, Ship, Thing
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.trips import Beat, Effect, Event, Line, Result, Status, Step
from navigator.errors import NavigatorError
from navigator.figures import count, duration, number, signed
from navigator.rulesets.psiwars.fields import Chart, Choices, Crew, Current, Options, SystemPair
from navigator.rulesets.psiwars.rolls import LEAST_TARGET, SUCCESSES, TONES, degrees, success_roll
from navigator.rulesets.psiwars.skills import Skills
from navigator.rulesets.psiwars.skips import BEARINGS, REFUEL
from navigator.rulesets.psiwars.stages import no_port
from navigator.rulesets.psiwars.ways import Ways, regions_touching
from navigator.travel.passage import Asking, Chance, Odds, Passage, Plan, decide
from navigator.travel.ruleset import Offer, Stage
from navigator.travel.words.headlines import checked

TITLES = {
    REFUEL: "Refuel the hyperdrive",
    "chart": "Chart the last trip",
    "study": "Study the star charts",
    BEARINGS: "Find bearings",
}


class Refuel(Passage, frozen=True, kw_only=True):
    hours: float
    skips: int  # taken on
    refusal: str = ""

    def plan(self) -> Plan:
        line = Line("Refuelling", duration(self.hours), f"fuel for {count(self.skips, 'skip')}")
        return Plan(hours=self.hours, fuel=-self.skips, working=(line,), refusal=self.refusal)

    def procedure(self) -> Asking[Result]:
        yield from ()
        pace = (Beat(0.0, 0.0), Beat(self.hours, 0.0), Beat(self.hours, 1.0, -self.skips))
        headline = f"Took on fuel for {count(self.skips, 'skip')}"
        return Result(outcome="refuelled", headline=headline, hours=self.hours, fuel=-self.skips, pace=pace)


class Bearings(Passage, frozen=True, kw_only=True):
    """A lost crew works out where it is. It can try again."""

    skill: int
    hours: float

    def plan(self) -> Plan:
        working = (
            Line("Navigation (Hyperspace)", number(self.skill), "to tell where the ship is", house=True),
            Line("Time", duration(self.hours), house=True),
        )
        return Plan(hours=self.hours, figures=(Line("Target", number(self.skill)),), working=working)

    def odds(self) -> Odds:
        found = sum(degrees(self.skill)[outcome] for outcome in SUCCESSES)
        outcomes = (Chance("Finds its bearings", found, "good"), Chance("Still lost", 1 - found, "warning"))
        return Odds(success=found, outcomes=outcomes)

    def procedure(self) -> Asking[Result]:
        outcome = yield from success_roll("Navigation", self.skill)
        found = outcome in SUCCESSES
        return Result(
            outcome=outcome,
            headline="Found its bearings" if found else "Still lost",
            check=checked("Navigation roll", outcome),
            hours=self.hours,
            tone=TONES[outcome],
            status="ready" if found else "lost",
        )


class Gain(Value, frozen=True):
    bonus: Annotated[int, about("The chart gains", GM, "At least +1, or more as the GM sees fit.", ge=1, le=5)] = 1


class Draft(Struct, frozen=True):
    """A route flown whose chart could be better."""

    route: SystemPair
    name: str
    bonus: int
    best: int

    def improved(self, gain: int) -> int:
        return min(self.bonus + gain, self.best)


class Cartography(Passage, frozen=True, kw_only=True):
    skill: int
    hours: float
    refusal: str = ""
    status: Status = "ready"  # a lost ship stays lost

    def plan(self) -> Plan:
        working = (
            Line("Cartography", number(self.skill)),
            *self.lines(),
            Line("Time", duration(self.hours), house=True),
        )
        return Plan(
            hours=self.hours, figures=(Line("Target", number(self.skill)),), working=working, refusal=self.refusal
        )

    def lines(self) -> Iterator[Line]:
        yield from ()

    def odds(self) -> Odds:
        success = sum(degrees(self.skill)[outcome] for outcome in SUCCESSES)
        return Odds(
            success=success, outcomes=(Chance("Success", success, "good"), Chance("Failure", 1 - success, "warning"))
        )

    def _result(self, outcome: str, text: str, told: str, *effects: Effect) -> Result:
        event = Event(hour=self.hours, text=text, told=told, effects=effects)
        return Result(
            outcome=outcome,
            headline=told.removesuffix("."),
            check=checked("Cartography roll", outcome),
            hours=self.hours,
            tone=TONES[outcome],
            events=(event,),
            status=self.status,
        )


class Charting(Cartography, frozen=True, kw_only=True):
    """One roll for the whole of the last trip, and one try: to try again, fly it again."""

    drafts: tuple[Draft, ...]
    charts: tuple[Chart, ...]

    def lines(self) -> Iterator[Line]:
        for draft in self.drafts:
            now = f"chart {signed(draft.bonus)}" if draft.bonus else "no chart"
            yield Line(draft.name, now, f"{signed(draft.best)} at best", sources=(draft.route.a, draft.route.b))

    def procedure(self) -> Asking[Result]:
        outcome = yield from success_roll("Cartography", self.skill)
        spent = Effect(field="psiwars.flown", to=[])
        if outcome not in SUCCESSES or not self.drafts:
            news = "The notes from the trip make no better chart."
            return self._result(outcome, news, news, spent)
        gain, most = Gain(), max(draft.best - draft.bonus for draft in self.drafts)
        if most > 1:
            gain = yield from decide("What the chart is worth", gain, self._preview, {"bonus": most})
        redrawn = {draft.route.ends for draft in self.drafts}
        charts = [chart for chart in self.charts if chart.ends not in redrawn]
        charts += [Chart(draft.route.a, draft.route.b, draft.improved(gain.bonus)) for draft in self.drafts]
        drawn = Effect(field="psiwars.charts", to=plain(charts))
        return self._result(outcome, f"Charted: {self._preview(gain)}.", "The route is better charted.", spent, drawn)

    def _preview(self, gain: Gain) -> str:
        if gain.bonus < 1:
            raise NavigatorError("A success is worth at least +1.")
        return "; ".join(f"{draft.name} {signed(draft.improved(gain.bonus))}" for draft in self.drafts)


class Study(Cartography, frozen=True, kw_only=True):
    """Gleaning what is not obvious from a chart. What the crew learns is for the GM to reveal."""

    secrets: tuple[str, ...]

    def procedure(self) -> Asking[Result]:
        outcome = yield from success_roll("Cartography", self.skill)
        if outcome not in SUCCESSES:
            return self._result(outcome, "The charts give up nothing new.", "The charts give up nothing new.")
        found = f"You could reveal {', '.join(self.secrets)}." if self.secrets else "The map hides nothing around here."
        return self._result(outcome, f"The charts are read closely. {found}", "The charts are read closely.")


def _lanes_at(campaign: Campaign, system: str) -> list[Lane]:
    return [campaign.lanes[id] for id in campaign.index(Galaxy).lanes_at(system)]


def _drafts(campaign: Campaign, crew: Crew) -> tuple[Draft, ...]:
    ways, drafts = Ways(campaign, crew), {}
    for route in crew.flown:
        if route.ends <= campaign.systems.keys():
            lane = campaign.lanes.get(route.lane)
            bonus = max(crew.chart_of(route), Current.of(lane).chart if lane else 0)
            if bonus < (best := ways.difficulty(route, lane)[0] // 2):
                name = " to ".join(title_of(campaign.systems[id]) for id in (route.a, route.b))
                drafts[route.ends] = Draft(route, name, bonus, best)
    return tuple(drafts.values())


def _secrets(campaign: Campaign, system: str) -> Iterator[str]:
    """What the crew has not charted of the lanes from a system, of their ends and of the storms on them."""
    found: dict[str, tuple[Thing, str]] = {}
    for lane in _lanes_at(campaign, system):
        here, there = (campaign.systems[id] for id in ((lane.a, lane.b) if lane.a == system else (lane.b, lane.a)))
        storms = regions_touching(campaign, "storm", (here.x, here.y), (there.x, there.y))
        found[lane.id] = lane, f"the lane to {title_of(there)}"
        found |= {thing.id: (thing, title_of(thing)) for thing in (there, *storms)}
    return (name for thing, name in found.values() if thing.known != "charted")


def _unavailable(campaign: Campaign, ship: Ship, kind: str) -> str:
    crew = Crew.of(ship)
    if kind == REFUEL:
        return no_port(campaign, ship.location) or ("" if crew.burnt else "The tank is full.")
    if kind == BEARINGS:
        return "" if ship.status == "lost" else "The ship is not lost."
    if crew.cartography < LEAST_TARGET:
        return "Nobody aboard has Cartography."
    if kind == "chart" and not _drafts(campaign, crew):
        return "No chart could ease the last trip further." if crew.flown else "Fly a route first."
    return ""


def offers(campaign: Campaign, ship: Ship) -> list[Offer]:
    kinds = [kind for kind in TITLES if kind != REFUEL or not Options.of(campaign.settings).ignore_fuel]
    kinds = [kind for kind in kinds if kind != BEARINGS or ship.status == "lost"]
    return [Offer(kind, TITLES[kind], unavailable=_unavailable(campaign, ship, kind)) for kind in kinds]


def action_stage(campaign: Campaign, ship: Ship, step: Step) -> Stage:
    crew, options = Crew.of(ship), Options.of(campaign.settings)
    if step.kind == REFUEL:
        refuel = Refuel(
            hours=options.refuel_hours, skips=crew.rating - crew.fuel, refusal=no_port(campaign, step.start)
        )
        return Stage(step, "Refuel", refuel)
    if step.kind == BEARINGS:
        bearings = Bearings(skill=Skills.of(crew, Choices()).skill, hours=options.bearings_hours)
        return Stage(step, TITLES[BEARINGS], bearings)
    status: Status = "lost" if ship.status == "lost" else "ready"
    skill, hours, refusal = crew.cartography, options.chart_hours, _unavailable(campaign, ship, step.kind)
    if step.kind == "chart":
        charting = Charting(
            skill=skill, hours=hours, refusal=refusal, status=status, drafts=_drafts(campaign, crew), charts=crew.charts
        )
        return Stage(step, "Cartography", charting)
    secrets = tuple(_secrets(campaign, step.start.system))
    return Stage(step, "Cartography", Study(skill=skill, hours=hours, refusal=refusal, status=status, secrets=secrets))
