"""Stages in a world that changes: each thing counts as it stands when the ship would be there."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.dates import Dates
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Lane, Region, Ship, Terrain
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.time.calendar import date_of
from navigator.campaign.time.dated import dated, exists, is_open, whole, without
from navigator.campaign.time.timeline import lane_title
from navigator.campaign.trips import Flight, Line, Step
from navigator.errors import NavigatorError
from navigator.figures import duration
from navigator.travel.fly.pace import hour_at
from navigator.travel.passage import Plan
from navigator.travel.ruleset import Ruleset, Stage
from navigator.travel.stages import own_hazards
from navigator.travel.stages.run import Run
from navigator.travel.tracks import crosses, part_of, shares_of

_SYSTEM_WIDE = ("nova", "supernova", "neutron-star", "black-hole", "hypernova", "nebula")


@dataclass(frozen=True)
class DatedStage(Stage):
    """A stage that the dates have something to say about."""

    shut: tuple[tuple[str, str], ...] = ()  # each lane that the ship would find shut, and why
    warnings: tuple[Line, ...] = ()

    @cached_property
    def plan(self) -> Plan:
        plan = self.passage.plan()
        refusal = self.shut[0][1] if self.shut else plan.refusal
        return dataclasses.replace(plan, refusal=refusal, warnings=(*self.warnings, *plan.warnings))


def dated_stage(ruleset: Ruleset, campaign: Campaign, ship: Ship, step: Step, hours_ahead: float = 0.0) -> Stage:
    """The ruleset's stage, for a ship that sets out on it so many hours from now."""
    if not (things := dated(campaign)):
        return own_hazards.stage_of(ruleset, campaign, ship, step)
    start = campaign.settings.clock + hours_ahead
    areas = [thing for thing in things if not isinstance(thing, Lane)]
    absent = frozenset(area.id for area in areas if not exists(area, start))
    stage = own_hazards.stage_of(ruleset, present := without(campaign, absent), ship, step)
    if (later := frozenset(area.id for area in areas if not _meets(stage, area, start))) != absent:
        stage = own_hazards.stage_of(ruleset, present := without(campaign, later), ship, step)
    lanes = {thing.id: thing for thing in things if isinstance(thing, Lane)}
    shut = []
    for index, hop in enumerate(stage.step.hops):
        if hop.lane in lanes:
            hour = start + _hours_to(ruleset, present, ship, stage, index)
            if not is_open(lanes[hop.lane], hour):
                shut.append((hop.lane, _refusal(campaign, lanes[hop.lane], hour)))
    warnings = tuple(_eruptions(campaign, stage, areas, start))
    if not (shut or warnings):
        return stage
    return DatedStage(stage.step, stage.title, stage.passage, stage.track, stage.ticks, tuple(shut), warnings)


def shut_ahead(campaign: Campaign, flight: Flight, here: Location, hour: float) -> str:
    """Why a ship that has come to a system on its way cannot take the next lane, if it cannot."""
    hops = (hop for hop in flight.step.hops[1:] if hop.origin == here.system)
    lane = next((campaign.lanes.get(hop.lane) for hop in hops), None)
    return _shut(campaign, lane, hour) if lane and not flight.overruled and not is_open(lane, hour) else ""


def _hours_to(ruleset: Ruleset, campaign: Campaign, ship: Ship, stage: Stage, hop: int) -> float:
    """Into the stage, when the ship would begin that hop if all went to plan."""
    if not hop:
        return 0.0
    step, track = stage.step, stage.track
    share = float(shares_of(track)[hop]) if track and len(track.points) > hop else hop / len(step.hops)
    if (result := Run(stage.passage, Random(0)).result) and (hour := hour_at(result, share)) is not None:
        return hour
    try:
        so_far = replace(step, hops=step.hops[:hop], end=Location(system=step.hops[hop].origin), via=())
        return min(ruleset.stage(campaign, ship, so_far).plan.hours, stage.plan.hours)
    except NavigatorError:
        return share * stage.plan.hours


def overlap_of(dates: Dates, start: float, end: float) -> tuple[float, float] | None:
    first = start if dates.start is None else max(dates.start, start)
    last = end if dates.end is None else min(dates.end, end)
    return (first, last) if first < last or dates.cover(start) else None


def _meets(stage: Stage, area: Terrain | Region, start: float) -> bool:
    """Whether it is there while the ship passes it. A star that erupts later strikes by the clock instead."""
    if not area.dates or (isinstance(area, Terrain) and area.erupting) or not (hours := stage.plan.hours):
        return exists(area, start)
    if not (overlap := overlap_of(area.dates, start, start + hours)):
        return False
    everywhere = isinstance(area, Terrain) and area.kind in _SYSTEM_WIDE
    if not stage.track or everywhere or not crosses(stage.track, area):
        return True
    return crosses(part_of(stage.track, (overlap[0] - start) / hours, (overlap[1] - start) / hours), area)


def _eruptions(campaign: Campaign, stage: Stage, areas: list[Terrain | Region], start: float) -> Iterator[Line]:
    for star in areas:
        here = isinstance(star, Terrain) and star.erupting and star.system == stage.step.end.system
        if here and star.dates and (hour := star.dates.start) and start < hour <= start + stage.plan.hours:
            why = "It strikes every ship in the system, and this stage's odds leave that out."
            when = date_of(campaign.settings, hour)
            yield Line(f"{title_of(star)} erupts", when, why, tone="danger", sources=(star.id,))


def _shut(campaign: Campaign, lane: Lane, hour: float) -> str:
    title, reopens = lane_title(whole(campaign), lane), _reopens(lane, hour)
    until = f" until {date_of(campaign.settings, reopens)}" if reopens else ""
    if not exists(lane, hour):
        return f"{title} is not there{until}." if until else f"{title} is gone."
    return f"{title} is closed{until}{f' ({lane.closed.reason})' if lane.closed and lane.closed.reason else ''}."


def _refusal(campaign: Campaign, lane: Lane, hour: float) -> str:
    why = _shut(campaign, lane, hour)
    if hour > campaign.settings.clock:
        why += f" The ship would come to it at {date_of(campaign.settings, hour)}."
    if reopens := _reopens(lane, hour):
        why += f" Leaving {duration(reopens - hour)} later finds it open."
    return why


def _reopens(lane: Lane, hour: float) -> float | None:
    ends = (lane.dates and lane.dates.start, lane.closed and lane.closed.end)
    return min((end for end in ends if end and end > hour and is_open(lane, end)), default=None)
