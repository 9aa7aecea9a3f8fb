"""Turning a location into a spot for the log, and naming a spot from whichever campaign the reader has."""

import math

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.facts import Site, Spot
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Place
from navigator.campaign.space.indexes import places_in
from navigator.campaign.space.whereabouts import name_of, stop_name, title_of

UNCHARTED = "Uncharted space"
_NEAR = 15.0  # squares, within which a spot is called after a place
_NEAR_ORBIT = 0.25  # the same, as a share of the radius of the spot's orbit


def spot_at(location: Location, aboard: str = "") -> Spot:
    if location.place:
        return Spot(system=location.system, site=Site(place=location.place, surface=location.surface), aboard=aboard)
    if location.around:
        return Spot(system=location.system, site=Site(place=location.around, orbit=location.orbit), aboard=aboard)
    if location.system:
        return Spot(system=location.system, square=location.square, orbit=location.orbit, aboard=aboard)
    return Spot(point=location.point, aboard=aboard)


def location_at(spot: Spot) -> Location:
    if site := spot.site:
        if site.orbit:
            return Location(system=spot.system, around=site.place, orbit=site.orbit)
        return Location(system=spot.system, place=site.place, surface=site.surface)
    return Location(system=spot.system, square=spot.square, orbit=spot.orbit, point=spot.point)


def spot_name(campaign: Campaign, spot: Spot, other_end: Spot | None = None) -> str:
    """The name for a table of the log, which gives coordinates where there is no place."""
    if spot.name:
        return spot.name
    system = campaign.systems.get(spot.system)
    if not system:
        return name_of(campaign, Location(point=spot.point)) if spot.point else UNCHARTED
    if not system.name and system.known == "detected":
        return title_of(system)
    return stop_name(campaign, location_at(spot), location_at(other_end or spot))


def is_coordinates(spot: Spot) -> bool:
    """Whether a spot inside a system has nothing but figures to be called by."""
    return bool(spot.square or spot.orbit) and not spot.name


def place_near(campaign: Campaign, spot: Spot, within: float = _NEAR) -> Place | None:
    """The named place that a story would call these coordinates after, if one is `within` so many squares."""
    gaps = []
    for place in places_in(campaign, spot.system) if spot.system in campaign.systems else ():
        if not place.name or place.parent:
            continue
        if spot.square and place.square:
            gaps.append((math.dist(spot.square, place.square) / within, place.id))
        elif spot.orbit and place.orbit and place.orbit.quadrant == spot.orbit.quadrant and spot.orbit.radius:
            gaps.append((abs(place.orbit.radius / spot.orbit.radius - 1) / _NEAR_ORBIT, place.id))
    gap, id = min(gaps, default=(math.inf, ""))
    return campaign.places[id] if gap <= 1 else None
