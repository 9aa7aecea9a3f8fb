"""Hyperspace for Basic Roleplaying in Freedom in the Galaxy: the farther the jump, the more dangerous."""

import dataclasses
import math
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.records import Lane, Record, Settings, Ship, System
from navigator.campaign.space.indexes import spacing
from navigator.campaign.space.whereabouts import edge_of, galaxy_point, in_orbit
from navigator.campaign.trips import Course, Effect, Goal, Hop, Line, Step
from navigator.errors import NavigatorError
from navigator.figures import count, duration, number, signed, up
from navigator.rulesets.brp.costs import JumpCosts
from navigator.rulesets.brp.drift import RECOVERIES, TITLES, haven, lost_between, recovery_stage
from navigator.rulesets.brp.fields import Crew, Options, Span
from navigator.rulesets.brp.jump import Jump, JumpFlags
from navigator.travel.costs import Costs, Legs
from navigator.travel.ruleset import Badge, Interstellar, Offer, Stage, Tank


def _distance(campaign: Campaign, lane: Lane | None, parsecs: float) -> tuple[int, str]:
    """In steps, and how it was arrived at."""
    if lane and (figure := Span.of(lane).distance):
        return figure, "the lane's own figure"
    step = Options.of(campaign.settings).step
    return max(up(parsecs / step), 1), f"{number(parsecs)} pc at {number(step, 3)} pc a step, rounded up"


def _length(campaign: Campaign, lane: Lane) -> float:
    a, b = campaign.systems[lane.a], campaign.systems[lane.b]
    return math.hypot(a.x - b.x, a.y - b.y)


class Brp(Interstellar):
    id = "brp"
    name = "BRP: Freedom in the Galaxy"
    fields = {Settings: Options, Ship: Crew, Lane: Span}
    reads = frozenset[str]()
    skills = ("navigation",)
    calculators = {"brp": JumpFlags}
    version = 2
    repairs = (Effect(field="brp.sabotage", to=0),)
    spacing = 6.0

    def off_lane(self, campaign: Campaign, ship: Ship) -> bool:
        return Options.of(campaign.settings).off_lane

    def costs(self, campaign: Campaign, ship: Ship, course: Course, legs: Legs, goal: Goal) -> Costs:
        return JumpCosts(campaign, ship, legs, goal)

    def recovery(self, campaign: Campaign, ship: Ship) -> Step | None:
        if ship.status not in RECOVERIES:
            return None
        end = haven(campaign, ship) if ship.status == "adrift" else ship.location
        return Step(ruleset=self.id, kind=RECOVERIES[ship.status], start=ship.location, end=end)

    def steps(
        self, campaign: Campaign, ship: Ship, course: Course, start: Location, end: Location, hops: Sequence[Hop]
    ) -> Sequence[Step]:
        steps = []
        for index, hop in enumerate(hops, 1):
            arrival = in_orbit(end) if index == len(hops) else Location(system=hop.target)
            steps.append(Step(ruleset=self.id, kind="jump", start=start, end=arrival, hops=(hop,)))
            start = arrival
        return steps

    def stage(self, campaign: Campaign, ship: Ship, step: Step) -> Stage:
        if step.kind in TITLES:
            return recovery_stage(campaign, ship, step)
        if len(step.hops) != 1:
            raise NavigatorError("A jump goes from one place to one other.")
        hop, crew = step.hops[0], Crew.of(ship)
        start, end = galaxy_point(campaign, step.start), galaxy_point(campaign, step.end)
        distance, measured = _distance(campaign, campaign.lanes.get(hop.lane), math.dist(start, end))
        jump = Jump(
            navigation=crew.navigation,
            distance=distance,
            sabotage=crew.sabotage,
            options=Options.of(campaign.settings),
            measured=measured,
            adrift=edge_of(campaign, step.end.system, start) if step.end.system else step.end,
            lost=lost_between(start, end),
            bound_for=step.end.place,
        )
        return Stage(step, "Jump", jump, Track(view="galaxy", points=(start, end)))

    def hindered(self, campaign: Campaign, ship: Ship, step: Step, modifier: int) -> Stage:
        """It is added to the active value, as sabotage is taken off it."""
        stage = self.stage(campaign, ship, step)
        if not isinstance(jump := stage.passage, Jump):
            return stage
        return dataclasses.replace(stage, passage=replace(jump, hazards=modifier))

    def offers(self, campaign: Campaign, ship: Ship) -> Sequence[Offer]:
        reasons = {"adrift": "The ship is not adrift.", "lost": "The ship is not lost."}
        return [
            Offer(kind, TITLES[kind], unavailable="" if ship.status == status else reasons[status])
            for status, kind in RECOVERIES.items()
        ]

    def tank(self, campaign: Campaign, ship: Ship) -> Tank | None:
        return None

    def condition(self, campaign: Campaign, ship: Ship) -> Sequence[Line]:
        options, crew, lines = Options.of(campaign.settings), Crew.of(ship), []
        if ship.status == "adrift":
            lines.append(
                Line("Drift 1", duration(options.recovery_hours(1, crew.drifted)), "to limp to orbit", True, "warning")
            )
        if ship.status == "lost":
            lines.append(
                Line("Drift 2", duration(options.recovery_hours(2, crew.drifted)), "to find bearings", True, "danger")
            )
        if crew.sabotage:
            lines.append(Line("Sabotaged", signed(-crew.sabotage), "off the active value", True, "danger"))
        if crew.navigation > 1 and not options.always_roll:
            lines.append(Line("No roll within", count(crew.navigation - 1, "step")))
        return lines

    def badge(self, campaign: Campaign, record: System | Lane) -> Badge | None:
        if not isinstance(record, Lane):
            return None
        return Badge(number(_distance(campaign, record, _length(campaign, record))[0]))

    def fitted(self, campaign: Campaign) -> Settings:
        """On a map drawn for another game, neighbours would be so many steps apart that no jump could succeed."""
        apart = spacing(campaign)
        if self.id in campaign.settings.rules or apart <= 2 * Options().step:
            return campaign.settings
        return Options(step=min(float(f"{apart:.1g}"), 1e9)).on(campaign.settings)

    def migrate(self, table: str, data: dict[str, Any], version: int) -> dict[str, Any]:
        return {"flat_drifts": True} | data if table == "settings" else data

    def furnish(self, campaign: Campaign, random: Random) -> Iterable[Record]:
        """A major lane is a step shorter than the map makes it, which gives ships a reason to follow one."""
        for lane in campaign.lanes.values():
            if lane.kind != "minor":
                steps, _ = _distance(campaign, None, _length(campaign, lane))
                yield Span(distance=1 if lane.kind == "wormhole" else max(steps - 1, 1)).on(lane)
        for ship in campaign.ships.values():
            yield Crew(navigation=3).on(ship)


RULESET = Brp()
