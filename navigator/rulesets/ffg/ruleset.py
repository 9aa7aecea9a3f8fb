"""The ruleset as the map sees it."""

import dataclasses
from collections.abc import Iterable, Sequence
from random import Random

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import held_within
from navigator.campaign.parts.dates import Reckoning
from navigator.campaign.parts.game_calendar import GameCalendar
from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.records import Record, Settings, Ship
from navigator.campaign.space.indexes import KNOWN, Galaxy
from navigator.campaign.space.whereabouts import edge_of, galaxy_point, in_orbit, is_placed, title_of
from navigator.campaign.trips import Course, Effect, Goal, Hop, Line, Step
from navigator.errors import NavigatorError
from navigator.rulesets.ffg.approach import Approach
from navigator.rulesets.ffg.calculator import JumpFlags
from navigator.rulesets.ffg.costs import JumpCosts
from navigator.rulesets.ffg.fields import Choices, Drive, Options
from navigator.rulesets.ffg.jump import Jump
from navigator.rulesets.ffg.plot import Leg, Plot, World
from navigator.rulesets.ffg.routes import OF_LANE, SQUARE_PARSECS, UNMAPPED, Grid
from navigator.travel.costs import Costs, Legs
from navigator.travel.ruleset import Interstellar, Stage
from navigator.travel.tracks import galaxy_track, shares_of

_MOST_WORLDS = 3000  # any world near the route will do for a stopover, so more are only sampled


def _damaged_if_any_is(own: str, wing: Sequence[str]) -> str:
    """A part that is destroyed keeps only its own ship from jumping."""
    return "damaged" if own == "working" and "damaged" in wing else own


class Hyperspace(Interstellar):
    id = "ffg"
    name = "Star Wars FFG hyperspace"
    fields = {Settings: Options, Ship: Drive, Course: Choices}
    reads = frozenset[str]()
    calendar = GameCalendar(
        calendar="stardate", start_year=0, reckoning=Reckoning(era="ABY", era_before="BBY", year_days=368)
    )
    skills = ("intellect", "astrogation", "agility", "piloting")
    drives = {"hyperdrive_class": max}
    faults = {"hyperdrive": _damaged_if_any_is, "navicomputer": _damaged_if_any_is}
    calculators = {"ffg": JumpFlags}
    repairs = (Effect(field="ffg.hyperdrive", to="working"), Effect(field="ffg.navicomputer", to="working"))
    spacing = 700.0
    grid = ("square", SQUARE_PARSECS)

    def off_lane(self, campaign: Campaign, ship: Ship) -> bool:
        return True

    def hindered(self, campaign: Campaign, ship: Ship, step: Step, modifier: int) -> Stage:
        """Each point is a setback die on Astrogation, or a boost die."""
        choices, die = Choices.of(step), "boost" if modifier > 0 else "setback"
        added = replace(choices, **{die: held_within(Choices, die, getattr(choices, die) + abs(modifier))})
        return dataclasses.replace(self.stage(campaign, ship, added.on(step)), step=step)

    def tank(self, campaign: Campaign, ship: Ship) -> None:
        """Fuel and supplies are paid for in credits, and never run out."""

    def burn(self, campaign: Campaign, ship: Ship, fuel: float) -> Ship:
        return ship

    def costs(self, campaign: Campaign, ship: Ship, course: Course, legs: Legs, goal: Goal) -> Costs:
        return JumpCosts(campaign, Drive.of(ship), Choices.of(course), legs, goal)

    def steps(
        self, campaign: Campaign, ship: Ship, course: Course, start: Location, end: Location, hops: Sequence[Hop]
    ) -> Sequence[Step]:
        """One jump to the system's edge. Its waypoint is the spot inside that accuracy brings it toward."""
        last = hops[-1]
        behind = galaxy_point(campaign, Location(system=last.origin) if last.origin else start)
        edge = edge_of(campaign, last.target, behind) if last.target else end
        aim = (in_orbit(end),) if is_placed(end) else ()
        return [
            Step(ruleset=self.id, kind="jump", start=start, end=edge, via=aim, hops=tuple(hops), rules=course.rules)
        ]

    def stage(self, campaign: Campaign, ship: Ship, step: Step) -> Stage:
        if not step.hops:
            raise NavigatorError("A hyperspace jump needs somewhere to go.")
        track = galaxy_track(campaign, step)
        plot = Plot(
            legs=_legs(campaign, step, track),
            drive=Drive.of(ship),
            choices=Choices.of(step),
            options=Options.of(campaign.settings),
            start=step.start,
            points=track.points,
            approach=Approach.of(campaign, step.end, (*step.via, Location())[0]),
            worlds=_worlds(campaign, step, track),
        )
        return Stage(step, "Hyperspace jump", Jump(plot=plot), track)

    def condition(self, campaign: Campaign, ship: Ship) -> Sequence[Line]:
        harm = {"damaged": "Upgrades each check.", "destroyed": "No jump is possible."}
        return [
            Line(part.capitalize(), state, harm[state], tone="warning" if state == "damaged" else "danger")
            for part, state in Drive.of(ship).parts.items()
            if state in harm
        ]

    def furnish(self, campaign: Campaign, random: Random) -> Iterable[Record]:
        """The game has no wormholes, so they become major routes."""
        lanes = [replace(lane, kind="major") for lane in campaign.lanes.values() if lane.kind == "wormhole"]
        ships = [
            Drive(random.choice((1.0, 2.0)), astrogation=random.randint(1, 2), piloting=random.randint(1, 3)).on(ship)
            for ship in campaign.ships.values()
        ]
        return [*lanes, *ships]


def _legs(campaign: Campaign, step: Step, track: Track) -> tuple[Leg, ...]:
    origins = np.arange(len(step.hops))
    crossings = Grid.of(campaign.settings).crossings(np.array(track.points), origins, origins + 1).tolist()
    legs = []
    for hop, crossed, share in zip(step.hops, crossings, shares_of(track)[1:].tolist(), strict=True):
        lane, target = campaign.lanes.get(hop.lane), campaign.systems.get(hop.target)
        name, port = (title_of(target), target.port) if target else ("deep space", False)
        route, id = (OF_LANE[lane.kind], lane.id) if lane else (UNMAPPED, "")
        charted = bool(target and target.known == "charted")
        legs.append(Leg(route, crossed, share, hop.origin, hop.target, id, name, port, charted))
    return tuple(legs)


def _worlds(campaign: Campaign, step: Step, track: Track) -> tuple[World, ...]:
    """The nearest to each tenth of the way, within half a square. Those on the route are its legs' own."""
    galaxy, shares, points = campaign.index(Galaxy), np.linspace(0.1, 0.9, 9), np.array(track.points)
    reach = (campaign.settings.grid_size if campaign.settings.grid == "square" else SQUARE_PARSECS) / 2
    along = np.column_stack([np.interp(shares, shares_of(track), axis) for axis in points.T])
    free = galaxy.alive & (galaxy.known == KNOWN["charted"])
    free[[galaxy.slot[id] for hop in step.hops for id in (hop.origin, hop.target) if id in galaxy.slot]] = False
    for axis, low, high in zip(galaxy.xy.T, along.min(axis=0) - reach, along.max(axis=0) + reach, strict=True):
        free &= (axis >= low) & (axis <= high)
    slots = np.flatnonzero(free)
    slots = slots[:: len(slots) // _MOST_WORLDS + 1]
    worlds: dict[str, World] = {}
    for share, point in zip(shares.tolist(), along, strict=True) if len(slots) else ():
        gaps = np.hypot(*(galaxy.xy[slots] - point).T)
        if gaps.min() <= reach:
            system = campaign.systems[galaxy.ids[slots[gaps.argmin()]]]
            worlds.setdefault(system.id, World(share, system.id, title_of(system)))
    return tuple(worlds.values())
