"""Changing orbits that are in motion, so that a body goes where the GM puts it and no other body jumps."""

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.parts.locations import Orbit, orbit_at
from navigator.campaign.records import Place, Record, System
from navigator.campaign.space.ephemeris import ellipse_of, goes_round, orbit_time, position_of, with_motion
from navigator.campaign.space.indexes import places_in


def setting_in_motion(campaign: Campaign, moving: bool) -> Edit:
    name = "Set the planets moving" if moving else "Stop the planets"
    return campaign.edit(name, [with_motion(campaign.settings, moving)])


def moved_to(campaign: Campaign, place: Place, spot: Orbit) -> Place:
    """The place on an orbit of the same shape that has it at that spot now. The spot is in AU, or in km for a moon."""
    unit = ellipse_of(campaign, replace(place, orbit=Orbit(1, 1.0)))
    assert unit
    radius = round(spot.radius / unit.distance_at(spot.degrees), 3)
    return replace(place, orbit=replace(spot, radius=radius, epoch=orbit_time(campaign.settings)))


def as_of_now(campaign: Campaign, place: Place) -> Place:
    """A new place whose orbit says where it is at this hour, however long the planets have been moving."""
    return replace(place, orbit=replace(place.orbit, epoch=orbit_time(campaign.settings))) if place.orbit else place


def kept_in_step(campaign: Campaign, before: Place | System, after: Place | System) -> list[Record]:
    """The edited record, and the bodies whose pace it sets.

    A quadrant or a phase that was typed is where the body is now. After any other change each body goes on from the
    direction that it is in, at its new pace.
    """
    if isinstance(after, System):
        planets = [place for place in places_in(campaign, after.id) if not place.parent]
        return [after, *(_going_on(campaign, planet, planet) for planet in planets if after != before)]
    assert isinstance(before, Place)
    if after.roche_km != before.roche_km:
        moons = [place for place in places_in(campaign, after.system) if place.parent == after.id]
        return [after, *(_going_on(campaign, moon, moon) for moon in moons)]
    old, new = before.orbit, after.orbit
    if not new or after == before:
        return [after]
    now = orbit_time(campaign.settings)
    if new.bearing is not None and (not old or new.bearing != old.bearing):
        return [replace(after, orbit=replace(orbit_at(new.bearing, new.radius), epoch=now))]
    if not old or (new.quadrant, new.bearing) != (old.quadrant, old.bearing):
        return [replace(after, orbit=Orbit(new.quadrant, new.radius, epoch=now))]
    return [_going_on(campaign, before, after)]


def _going_on(campaign: Campaign, before: Place, after: Place) -> Place:
    now = orbit_time(campaign.settings)
    position = position_of(campaign, before)
    if not (position and after.orbit) or after.orbit.epoch == now:
        return after
    if not goes_round(before):
        return replace(after, orbit=replace(after.orbit, epoch=now)) if goes_round(after) else after
    return replace(after, orbit=replace(orbit_at(position.degrees, after.orbit.radius), epoch=now))
