"""Jump points: a lane joins a place in one system to a place in another, for a set time and fuel."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import chain
from random import Random
from typing import Self

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit, SharedIndex, reading
from navigator.campaign.parts.game_calendar import GameCalendar
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Floats, Ints
from navigator.campaign.records import Lane, Record, Settings, Ship, System
from navigator.campaign.space.indexes import Galaxy, Interiors
from navigator.campaign.space.whereabouts import anchored, is_placed, title_of
from navigator.campaign.trips import Course, Goal, Hop, Step
from navigator.errors import NavigatorError
from navigator.figures import duration, number
from navigator.rulesets.jumps.fields import LaneFields, Options
from navigator.rulesets.jumps.passage import Jump, Jumps
from navigator.travel.costs import Costs, Legs
from navigator.travel.plan.routes.crossings import jump_point
from navigator.travel.ruleset import Badge, Interstellar, Offer, Stage
from navigator.travel.tracks import galaxy_track

_OFFERED = "jump:"  # followed by the lane's id


@dataclass
class JumpCosts(Costs):
    each: Floats
    hours: Floats | None
    additive = True

    def floor(self) -> Floats:
        return self.each

    def ties(self) -> Floats | None:
        return self.hours


class _OwnFigures(SharedIndex):
    """The hours and fuel of each lane that has either of its own, with NaN for the campaign's."""

    reads = frozenset(reading("lanes", "rules"))

    def __init__(self, campaign: Campaign) -> None:
        self.by_lane: dict[str, tuple[float, float]] = {}
        self.edition = object()
        self._add(campaign.lanes.values())

    def copy(self) -> Self:
        twin = copy(self)
        twin.by_lane = self.by_lane.copy()
        return twin

    def update(self, edit: Edit) -> None:
        for before, after in edit.changes:
            if isinstance(before, Lane) and before.id in self.by_lane:
                del self.by_lane[before.id]
                self.edition = object()
            if isinstance(after, Lane):
                self._add([after])

    def by_slot(self, galaxy: Galaxy) -> tuple[Ints, Floats]:
        """The lanes' slots; and a row of their hours and one of their fuel."""
        slots = np.fromiter(map(galaxy.lane_slot.__getitem__, self.by_lane), np.intp)
        return slots, np.fromiter(chain.from_iterable(self.by_lane.values()), float).reshape(-1, 2).T

    def _add(self, lanes: Iterable[Lane]) -> None:
        for lane in lanes:
            if LaneFields.ruleset in lane.rules:
                own = LaneFields.of(lane)
                self.edition = object()
                self.by_lane[lane.id] = (
                    np.nan if own.hours is None else own.hours,
                    np.nan if own.fuel is None else own.fuel,
                )


class JumpPoints(Interstellar):
    id = "jumps"
    name = "Jump points"
    local = "wcrpg"
    jump_points = True
    reads = frozenset({"fuel", "tank"})
    calendar = GameCalendar(calendar="stardate", start_year=2669)
    fields = {Settings: Options, Lane: LaneFields}

    def costs(self, campaign: Campaign, ship: Ship, course: Course, legs: Legs, goal: Goal) -> Costs:
        options = Options.of(campaign.settings)

        def measure() -> dict[Goal, Floats]:
            galaxy, own = campaign.index(Galaxy), campaign.index(_OwnFigures)
            given = own.edition, galaxy.numbering
            slots, figures = campaign.derived("own jump figures", (), lambda: own.by_slot(galaxy), given)
            usual = np.array([[options.hours], [options.fuel]], float)
            by_lane = usual.repeat(len(galaxy.lane_ids), axis=1)
            by_lane[:, slots] = np.where(np.isnan(figures), usual, figures)
            hours, fuel = (row.take(legs.lane) for row in by_lane)
            return {"time": hours, "fuel": fuel, "safety": np.zeros(len(hours))}

        floors = campaign.derived("jump costs", reading("lanes", "rules"), measure, (legs, options))
        if goal == "jumps" and goal not in floors:
            floors[goal] = np.ones(len(legs.lane))
        return JumpCosts(floors[goal], None if goal == "time" else floors["time"])

    def steps(
        self, campaign: Campaign, ship: Ship, course: Course, start: Location, end: Location, hops: Sequence[Hop]
    ) -> Sequence[Step]:
        first, last = _lanes(campaign, (hops[0], hops[-1]))
        leaving, arriving = jump_point(campaign, first, hops[0].origin), jump_point(campaign, last, hops[-1].target)
        return [Step(ruleset=self.id, kind="jump", start=leaving, end=arriving, hops=tuple(hops), rules=course.rules)]

    def stage(self, campaign: Campaign, ship: Ship, step: Step) -> Stage:
        if not step.hops:
            step = self._offered(campaign, ship, step)
        options, jumps, barred = Options.of(campaign.settings), [], ""
        interiors = campaign.index(Interiors).inside
        # On a large map each lookup waits on memory, and those made in one run share the wait.
        lanes = _lanes(campaign, step.hops)
        systems = [campaign.systems[hop.target] for hop in step.hops]
        names = [system.name or title_of(system) for system in systems]
        for hop, lane, name in zip(step.hops, lanes, names, strict=True):
            arrival = jump_point(campaign, lane, hop.target) if hop.target in interiors else Location(system=hop.target)
            jumps.append(Jump(hop.lane, name, arrival, *_figures(lane, options)))
            if lane.one_way and hop.origin != lane.a:
                barred = barred or f"The lane to {name} runs only the other way."
        passage = Jumps(jumps=tuple(jumps), aboard=ship.fuel, barred=barred)
        track = galaxy_track(campaign, step, [1.0] * len(jumps))
        return Stage(step, "Jump" if len(jumps) == 1 else "Jumps", passage, track)

    def offers(self, campaign: Campaign, ship: Ship) -> Sequence[Offer]:
        """A jump along each lane that leaves from where the ship is."""
        here, offers = anchored(campaign, ship.location), []
        for id in campaign.index(Galaxy).lanes_at(here.system) if here.system else ():
            lane = campaign.lanes[id]
            point = jump_point(campaign, lane, here.system)
            if (point == here or not is_placed(point)) and (lane.a == here.system or not lane.one_way):
                beyond = campaign.systems[lane.b if lane.a == here.system else lane.a]
                offers.append(Offer(_OFFERED + id, f"Jump to {title_of(beyond)}"))
        return offers

    def badge(self, campaign: Campaign, record: System | Lane) -> Badge | None:
        if not isinstance(record, Lane) or self.id not in record.rules:
            return None
        own = LaneFields.of(record)
        parts = [duration(own.hours)] if own.hours is not None else []
        parts += [f"{number(own.fuel)} fuel"] if own.fuel is not None else []
        return Badge(", ".join(parts)) if parts else None

    def furnish(self, campaign: Campaign, random: Random) -> Iterator[Record]:
        """Some minor lanes are slow or thirsty, so that the best route is worth asking for."""
        for lane in campaign.lanes.values():
            if lane.kind == "minor" and (draw := random.random()) < 0.2:
                own = LaneFields(hours=float(random.randint(2, 6))) if draw < 0.14 else LaneFields(fuel=15.0)
                yield own.on(lane)

    def _offered(self, campaign: Campaign, ship: Ship, step: Step) -> Step:
        lane, here = campaign.lanes.get(step.kind.removeprefix(_OFFERED)), step.start
        if not lane or here.system not in (lane.a, lane.b):
            raise NavigatorError("No such lane leaves this system.")
        hop = Hop(here.system, lane.b if lane.a == here.system else lane.a, lane.id)
        return replace(self.steps(campaign, ship, Course(end=here), here, here, [hop])[0], rules=step.rules)


def _lanes(campaign: Campaign, hops: Sequence[Hop]) -> list[Lane]:
    found = list(map(campaign.lanes.get, [hop.lane for hop in hops]))
    lanes = [
        lane
        for hop, lane in zip(hops, found, strict=True)
        if lane and ((hop.origin == lane.a and hop.target == lane.b) or (hop.origin == lane.b and hop.target == lane.a))
    ]
    if len(lanes) < len(hops):
        raise NavigatorError("A jump needs a lane, and one on this route is no longer there. Plot it again.")
    return lanes


def _figures(lane: Lane, options: Options) -> tuple[float, float]:
    """Hours and fuel."""
    if LaneFields.ruleset not in lane.rules:
        return options.hours, options.fuel
    own = LaneFields.of(lane)
    return options.hours if own.hours is None else own.hours, options.fuel if own.fuel is None else own.fuel
