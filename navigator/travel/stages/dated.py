"""Stages in a world that changes: each thing counts as it stands when the ship would be there."""

import dataclasses
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.dates import Dates
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Lane, Region, Ship, Terrain
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.time.calendar import date_of
from navigator.campaign.time.dated import dated, exists, is_open, spans_of, whole
from navigator.campaign.time.timeline import lane_title
from navigator.campaign.trips import Flight, Line, Step
from navigator.figures import duration
from navigator.travel.passage import Plan
from navigator.travel.ruleset import Ruleset, Stage
from navigator.travel.stages import own_hazards
from navigator.travel.tracks import crosses, first_share_in
from navigator.travel.world import dated_areas, world_at

_SYSTEM_WIDE = ("nova", "supernova", "neutron-star", "black-hole", "hypernova", "nebula")


class Shut(NamedTuple):
    """A lane that the ship would find shut, if the stage went to plan."""

    lane: str
    why: str
    delay: float | None  # setting out this much later finds it open; None if it never opens


@dataclass(frozen=True)
class DatedStage(Stage):
    """A stage that some date bears on. Its hours are on the campaign's clock."""

    shut: tuple[Shut, ...] = ()
    closed_at_once: str = ""  # why it cannot even begin
    warnings: tuple[Line, ...] = ()
    holds_until: float = math.inf  # a ship that sets out then, or later, may get another stage
    waits: tuple[float, ...] = ()  # setting out at one of these hours would let something in its way end first

    @cached_property
    def plan(self) -> Plan:
        plan = self.passage.plan()
        refusal = self.closed_at_once or plan.refusal
        return dataclasses.replace(plan, refusal=refusal, warnings=(*self.warnings, *plan.warnings))


def shut_in(stage: Stage) -> tuple[Shut, ...]:
    return stage.shut if isinstance(stage, DatedStage) else ()


def dated_stage(ruleset: Ruleset, campaign: Campaign, ship: Ship, step: Step, start: float) -> Stage:
    """The ruleset's stage, for one ship that sets out on it at that hour."""
    world = world_at(campaign, start)
    stage = own_hazards.stage_of(ruleset, world, ship, step)
    if not dated(campaign):
        return stage
    hops = stage.step.hops
    systems = {stage.step.start.system, stage.step.end.system, *(hop.target for hop in hops)}
    areas = [area for area in dated_areas(campaign) if isinstance(area, Region) or area.system in systems]
    lanes = [lane for hop in hops if (lane := campaign.lanes.get(hop.lane)) and spans_of(lane)]
    if not (areas or lanes):
        return stage

    windows = {area.id: _window(stage, area, start) for area in areas}
    absent = {area.id for area in dated_areas(campaign) if not exists(area, start)}
    met = (absent - windows.keys()) | {id for id, window in windows.items() if not window.cover(start)}
    if met != absent:
        stage = own_hazards.stage_of(ruleset, world_at(campaign, start, absent=frozenset(met)), ship, step)

    spans = [*windows.values(), *(area.dates for area in areas if area.dates)]
    spans += [span for lane in lanes if lane.id == hops[0].lane for span in spans_of(lane)]
    turns = (hour for span in spans for hour in (span.start, span.end) if hour is not None)
    reached = _hours_to_lanes(stage, lanes)
    shut = [_shut(campaign, lane, start + hours) for lane, hours in reached if not is_open(lane, start + hours)]
    at_once = bool(shut) and shut[0].lane == hops[0].lane
    warnings = [Line("The way is closed further on", why=one.why, tone="danger", sources=(one.lane,)) for one in shut]
    return DatedStage(
        stage.step,
        stage.title,
        stage.passage,
        stage.track,
        stage.ticks,
        shut=tuple(shut),
        closed_at_once=shut[0].why if at_once else "",
        warnings=(*([] if at_once else warnings[:1]), *_eruptions(campaign, stage, areas, start)),
        holds_until=min((hour for hour in turns if round(hour - start, 6) > 0), default=math.inf),
        waits=tuple(sorted(set(_waits(stage, areas, windows, reached)))),
    )


def lane_after(campaign: Campaign, step: Step, here: Location) -> Lane | None:
    """The lane that a ship takes next, once it has come to a system on its way."""
    hops = (hop for hop in step.hops[1:] if hop.origin == here.system)
    return next((campaign.lanes.get(hop.lane) for hop in hops), None)


def shut_ahead(campaign: Campaign, flight: Flight, here: Location, hour: float) -> str:
    """Why a ship that has come to a system on its way cannot take the next lane, if it cannot."""
    lane = lane_after(campaign, flight.step, here)
    return _why_shut(campaign, lane, hour) if lane and not flight.overruled and not is_open(lane, hour) else ""


def _hours_to_lanes(stage: Stage, lanes: Sequence[Lane]) -> list[tuple[Lane, float]]:
    """How far into the stage the ship would come to each lane, by the same halts at which a flight finds it shut."""
    if not lanes:
        return []
    hops = stage.step.hops
    reached = {hops[0].lane: 0.0}
    onward = {hop.origin: hop.lane for hop in reversed(hops[1:])}
    for event in stage.passage.planned().events if onward else ():
        if event.halt and event.halt.system in onward:
            reached.setdefault(onward[event.halt.system], event.hour)
    return [(lane, reached[lane.id]) for lane in lanes if lane.id in reached]


def _window(stage: Stage, area: Terrain | Region, start: float) -> Dates:
    """The hours of setting out for which the area is there as the ship passes it.

    A star that erupts during the stage strikes by the clock instead, so only the hour of setting out counts for it.
    """
    dates = area.dates
    hours = stage.plan.hours
    assert dates
    if (isinstance(area, Terrain) and area.erupting) or not hours:
        return dates
    enters = 0.0
    leaves = 1.0
    everywhere = isinstance(area, Terrain) and area.kind in _SYSTEM_WIDE and not area.hazard
    # Measuring where the track meets the area is slow, and matters only if it comes or goes during the stage.
    turns = any(hour is not None and 0 < round(hour - start, 6) <= hours for hour in (dates.start, dates.end))
    if turns and not everywhere and (track := stage.track) and crosses(track, area):
        shares = tuple(1 - share for share in reversed(track.shares))
        enters = first_share_in(track, area)
        leaves = max(1 - first_share_in(replace(track, points=track.points[::-1], shares=shares), area), enters)
    return Dates(
        start=None if dates.start is None else dates.start - leaves * hours,
        end=None if dates.end is None else dates.end - enters * hours,
    )


def _waits(
    stage: Stage, areas: Sequence[Terrain | Region], windows: Mapping[str, Dates], lanes: Sequence[tuple[Lane, float]]
) -> Iterator[float]:
    for area in areas:
        if (end := windows[area.id].end) is not None and _bears_on(stage, area):
            yield end
    for lane, hours in lanes:
        for opens in _openings(lane):
            yield opens - hours
            yield opens  # the dice cannot then bring the ship to it too early


def _bears_on(stage: Stage, area: Terrain | Region) -> bool:
    if isinstance(area, Terrain) and area.erupting:
        return True
    if isinstance(area, Terrain) and any(tick.id == area.id and tick.on for tick in stage.ticks):
        return True
    return bool(stage.track and crosses(stage.track, area)) or getattr(area, "kind", "") in _SYSTEM_WIDE


def _eruptions(campaign: Campaign, stage: Stage, areas: Sequence[Terrain | Region], start: float) -> Iterator[Line]:
    for star in areas:
        hour = star.dates and star.dates.start
        if isinstance(star, Terrain) and star.erupting and hour and start < hour <= start + stage.plan.hours:
            when = date_of(campaign.settings, hour)
            why = "It strikes every ship in the system."
            yield Line(f"{title_of(star)} erupts", when, why, tone="danger", sources=(star.id,))


def _shut(campaign: Campaign, lane: Lane, hour: float) -> Shut:
    why = _why_shut(campaign, lane, hour)
    if hour > whole(campaign).settings.clock:
        why += f" The ship would come to it at {date_of(campaign.settings, hour)}."
    if (reopens := _reopens(lane, hour)) is None:
        return Shut(lane.id, why, None)
    return Shut(lane.id, f"{why} Leaving {duration(reopens - hour)} later finds it open.", reopens - hour)


def _why_shut(campaign: Campaign, lane: Lane, hour: float) -> str:
    title = lane_title(campaign, lane)
    reopens = _reopens(lane, hour)
    until = f" until {date_of(campaign.settings, reopens)}" if reopens else ""
    if not exists(lane, hour):
        return f"{title} is not there{until}." if until else f"{title} is gone."
    return f"{title} is closed{until}{f' ({lane.closed.reason})' if lane.closed and lane.closed.reason else ''}."


def first_open(lane: Lane, hour: float) -> float:
    """The first hour from this one on at which the lane is open. It is infinite if there is none."""
    return hour if is_open(lane, hour) else _reopens(lane, hour) or math.inf


def _openings(lane: Lane) -> list[float]:
    ends = (lane.dates and lane.dates.start, lane.closed and lane.closed.end)
    return [end for end in ends if end and is_open(lane, end)]


def _reopens(lane: Lane, hour: float) -> float | None:
    return min((end for end in _openings(lane) if end > hour), default=None)
