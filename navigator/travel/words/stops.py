"""A journey as a short list: the stops that were asked for, and the few others that matter."""

from typing import NamedTuple

from navigator.campaign.campaign import Campaign
from navigator.campaign.space.whereabouts import name_of, title_of
from navigator.figures import rough_duration
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.passing import places_passed, stage_starts, waypoint_hours
from navigator.travel.stages.upkeep import waits_until
from navigator.travel.words.totals import stage_name

_MOST_REFUELLINGS = 4  # More than this are counted on one line.


class Stop(NamedTuple):
    name: str  # "Nav 2", or "Refuel at Harrow"
    hours: float | None  # after setting out, if all goes to plan
    waypoint: int | None = None  # its place among the course's waypoints, if it was asked for


def stops_that_matter(campaign: Campaign, itinerary: Itinerary) -> list[Stop]:
    """In order, without the start and the destination: waypoints, and stops to refuel or to wait."""
    timed: list[tuple[float, Stop]] = []
    latest = 0.0
    for index, hours in enumerate(waypoint_hours(itinerary)):
        latest = latest if hours is None else hours
        timed.append((latest, Stop(name_of(campaign, itinerary.course.via[index]), hours, index)))
    refuellings, waits = _unasked(campaign, itinerary)
    if len(refuellings) > _MOST_REFUELLINGS:
        refuellings = [
            Stop(f"{refuellings[0].name}, the first of {len(refuellings):,} stops for fuel", refuellings[0].hours)
        ]
    timed += [(stop.hours or 0.0, stop) for stop in (*refuellings, *waits)]
    return [stop for _, stop in sorted(timed, key=lambda pair: round(pair[0], 6))]


def _unasked(campaign: Campaign, itinerary: Itinerary) -> tuple[list[Stop], list[Stop]]:
    """The stops for fuel, and the waits."""
    refuellings: list[Stop] = []
    waits: list[Stop] = []
    for index, (stage, began) in enumerate(zip(itinerary.stages, stage_starts(itinerary), strict=True)):
        step = stage.step
        if step.kind.startswith("refuel"):
            refuellings.append(Stop(stage_name(campaign, itinerary, index), began))
        elif waits_until(step) is not None and stage.plan.hours:
            waits.append(Stop(f"{stage_name(campaign, itinerary, index)}, {rough_duration(stage.plan.hours)}", began))
        for hop, (_, hours) in zip(step.hops, places_passed(stage, began), strict=False):
            if hop.act == "refuel" and (system := campaign.systems.get(hop.origin)):
                refuellings.append(Stop(f"Refuel at {title_of(system)}", hours))
    return refuellings, waits
