"""The ruleset as the map sees it."""

import math
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import NAV_SQUARES, Location, Track
from navigator.campaign.records import Lane, Record, Settings, Ship, System
from navigator.campaign.space.whereabouts import edge_of, galaxy_point, orbit_of, square_of, title_of
from navigator.campaign.trips import Course, Goal, Hop, Line, Step
from navigator.figures import signed
from navigator.rulesets.moo3 import works
from navigator.rulesets.moo3.calculator import MoveFlags
from navigator.rulesets.moo3.costs import MoveCosts
from navigator.rulesets.moo3.fields import CLOSED, Drives, Interdictors, Options, Orders, StarLane, turn_hours
from navigator.rulesets.moo3.furnishing import furnish
from navigator.rulesets.moo3.hexes import hexes_between
from navigator.rulesets.moo3.move import Move
from navigator.rulesets.moo3.movement import HEX_PARSECS, PLANNED_WORMHOLE_RATE
from navigator.rulesets.moo3.terrain import crossing, interdiction
from navigator.rulesets.moo3.timetable import Leg
from navigator.travel.costs import Costs, Legs
from navigator.travel.ruleset import Badge, Interstellar, Offer, Stage
from navigator.travel.tracks import galaxy_track, shares_of


class StarLanes(Interstellar):
    id = "moo3"
    name = "Master of Orion III"
    fields = {Settings: Options, Ship: Drives, Lane: StarLane, System: Interdictors, Course: Orders}
    reads = frozenset[str]()
    drives = dict.fromkeys(("star", "system", "star_gates", "off_road", "nebula_native"), min)
    calculators = {"moo3": MoveFlags}
    version = 2
    spacing = 4 * HEX_PARSECS
    grid = ("hex", HEX_PARSECS)

    def in_hyperspace(self, campaign: Campaign, hop: Hop) -> bool:
        """Fleets on a lane or in deep space can be seen and met. Those in a wormhole cannot."""
        return hop.lane in campaign.lanes and campaign.lanes[hop.lane].kind == "wormhole"

    def off_lane(self, campaign: Campaign, ship: Ship) -> bool:
        return Drives.of(ship).system > 0

    def tank(self, campaign: Campaign, ship: Ship) -> None:
        """The game keeps no count of fuel."""

    def turn_hours(self, campaign: Campaign) -> float:
        return turn_hours(campaign.settings)

    def costs(self, campaign: Campaign, ship: Ship, course: Course, legs: Legs, goal: Goal) -> Costs:
        return MoveCosts(campaign, ship, Orders.of(course), legs, goal)

    def steps(
        self, campaign: Campaign, ship: Ship, course: Course, start: Location, end: Location, hops: Sequence[Hop]
    ) -> Sequence[Step]:
        """One move, since points carry over. Its waypoint is the spot that a wide exit comes out nearest to."""
        step = Step(
            ruleset=self.id, kind="move", start=start, end=end, via=(end,), hops=tuple(hops), rules=course.rules
        )
        move = self._move(campaign, ship, step, galaxy_track(campaign, step))
        return [replace(step, end=move.flown_at(PLANNED_WORMHOLE_RATE)[-1].arrival or end)]

    def stage(self, campaign: Campaign, ship: Ship, step: Step) -> Stage:
        if not step.hops:
            return works.stage(campaign, ship, step)
        track = galaxy_track(campaign, step)
        return Stage(step, "Interstellar move", self._move(campaign, ship, step, track), track)

    def _move(self, campaign: Campaign, ship: Ship, step: Step, track: Track) -> Move:
        drives, points, shares = Drives.of(ship), np.array(track.points), shares_of(track)[1:].tolist()
        nebulae = crossing(campaign, "nebula", points[:-1], points[1:]) & (not drives.nebula_native)
        dark = crossing(campaign, "dark-matter", points[:-1], points[1:])
        hexes = hexes_between(campaign.settings, points[:-1], points[1:]).tolist()
        legs = tuple(
            replace(
                _leg(campaign, ship, step, hop, hexes[index], *track.points[index : index + 2]),
                share=shares[index],
                nebula=bool(nebulae[index]),
                dark_matter=bool(dark[index]),
            )
            for index, hop in enumerate(step.hops)
        )
        return Move(
            legs=legs,
            drives=drives,
            orders=Orders.of(step),
            turn_hours=self.turn_hours(campaign),
            ends_in_nebula=_unshielded(campaign, ship, track.points[-1]),
        )

    def offers(self, campaign: Campaign, ship: Ship) -> Sequence[Offer]:
        return list(works.offers(campaign, ship))

    def condition(self, campaign: Campaign, ship: Ship) -> Sequence[Line]:
        if ship.location.system and _unshielded(campaign, ship, galaxy_point(campaign, ship.location)):
            return [Line("In a nebula", "no shields", "No regular shields in combat here.", tone="warning")]
        return ()

    def badge(self, campaign: Campaign, record: System | Lane) -> Badge | None:
        if self.id not in record.rules:
            return None
        if isinstance(record, System):
            system = Interdictors.of(record)
            level = max(system.level, system.secret_level)
            hostile = (ship := campaign.ship) and interdiction(campaign, ship, system)
            noun = "Secret interdictor" if level > system.level else "Interdictor"
            return Badge(f"{noun} {level}", "danger" if hostile else "plain") if level else None
        return None if record.kind == "wormhole" else _lane_badge(campaign, record)

    def migrate(self, table: str, data: dict[str, Any], version: int) -> dict[str, Any]:
        return {"straight_line": True} | data if table == "settings" else data

    def furnish(self, campaign: Campaign, random: Random) -> Iterable[Record]:
        return list(furnish(campaign, random))


def _leg(campaign: Campaign, ship: Ship, step: Step, hop: Hop, hexes: float, start: Point, end: Point) -> Leg:
    lane, target = campaign.lanes.get(hop.lane), campaign.systems.get(hop.target)
    if not target:
        return Leg(via="deep-space", hexes=hexes, narrow=Location(point=end))
    rim = edge_of(campaign, target.id, start)
    if not lane:
        return Leg(via="deep-space", hexes=hexes, name=title_of(target), narrow=rim)
    own, forward = StarLane.of(lane), lane.b == target.id
    mouth = campaign.places.get(lane.b_point if forward else lane.a_point)
    narrow = Location(system=target.id, place=mouth.id) if mouth else rim
    aim = next((stop for stop in step.via if stop.system == target.id), None)
    return Leg(
        via="wormhole" if lane.kind == "wormhole" else "lane",
        hexes=own.hexes or hexes,
        level=own.level,
        amplifier=own.amplifier_a if forward else own.amplifier_b,
        interdictor=interdiction(campaign, ship, Interdictors.of(target)),
        name=title_of(target),
        sources=(lane.id, target.id),
        narrow=narrow,
        wide=(aim and _rim_nearest(campaign, rim, aim)) or rim,
    )


def _rim_nearest(campaign: Campaign, rim: Location, aim: Location) -> Location | None:
    if rim.orbit and (orbit := orbit_of(campaign, aim)):
        return replace(rim, orbit=replace(rim.orbit, quadrant=orbit.quadrant))
    if rim.square and (square := square_of(campaign, aim)):
        (x, y), last = square, NAV_SQUARES - 1.0
        sides = ((0.0, y), (last, y), (x, 0.0), (x, last))
        return replace(rim, square=min(sides, key=lambda side: math.dist(side, (x, y))))
    return None


def _unshielded(campaign: Campaign, ship: Ship, point: Point) -> bool:
    return not Drives.of(ship).nebula_native and bool(crossing(campaign, "nebula", point, point)[0])


def _lane_badge(campaign: Campaign, lane: Lane) -> Badge | None:
    """Its level, and each amplifier's with an arrow the way that it throws."""
    own, a, b = StarLane.of(lane), campaign.systems[lane.a], campaign.systems[lane.b]
    if own.level == CLOSED:
        return Badge("closed", "danger")
    heading = round(math.atan2(b.y - a.y, b.x - a.x) / (math.pi / 2))
    amplifiers = ((own.amplifier_a, heading), (own.amplifier_b, heading + 2))
    parts = [signed(own.level)] if own.level else []
    parts += [f"A{level}{'→↓←↑'[way % 4]}" for level, way in amplifiers if level]
    return Badge(" ".join(parts), "warning" if own.level < 0 else "good") if parts else None
