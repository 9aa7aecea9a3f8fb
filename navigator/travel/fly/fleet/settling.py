"""What must stay true of ships together: a hangar goes where its carrier does, and a wing is in one place."""

import math
from collections import defaultdict

from navigator.campaign.fleet import hull_of
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.trips import Trip
from navigator.travel.fly.edit_builder import EditBuilder
from navigator.travel.fly.pace import stays_put

_ROUNDING = 1e-8  # as a share of the largest coordinate


def settle(builder: EditBuilder) -> list[str]:
    """Gives the news of any ship that has left its wing."""
    present = builder.present
    news = []
    for ship in [builder.ships[id] for id in builder.attached if builder.ships[id].aboard]:
        hull = hull_of(present, ship)
        if (ship.location, ship.believed) != (hull.location, hull.believed):
            builder.put(ship, location=hull.location, believed=hull.believed)
        if hull.status == "destroyed" != ship.status:
            builder.put(ship, status="destroyed", trip=None, hull=0)
    parted: dict[object, list[Ship]] = defaultdict(list)
    for ship in [builder.ships[id] for id in builder.attached if builder.ships[id].leader]:
        leader = builder.ships.get(ship.leader)
        if leader and ship.location != leader.location and _is_same_spot(ship.location, leader.location):
            builder.put(ship, location=leader.location)
            ship = builder.latest(ship)
        if leader and _state(ship) != _state(leader):
            parted[leader.id, _state(ship)].append(ship)
    for first, *rest in parted.values():
        news.append(f"{title_of(first)} is no longer with {title_of(builder.ships[first.leader])}.")
        builder.put(first, leader="", shadowing=False)
        for ship in rest:
            builder.put(ship, leader=first.id, shadowing=False)
    return news


def _is_same_spot(one: Location, other: Location) -> bool:
    """Each ship works out its own position on a shared track, so two may differ in their last digits."""
    ours = _figures(one)
    theirs = _figures(other)
    alike = (one.system, one.place, one.around, len(ours)) == (other.system, other.place, other.around, len(theirs))
    return alike and bool(ours) and math.dist(ours, theirs) < _ROUNDING * max(1, *map(abs, ours))


def _figures(location: Location) -> tuple[float, ...]:
    orbit = location.orbit
    return location.square or location.point or ((orbit.degrees, orbit.radius, orbit.epoch) if orbit else ())


def _state(ship: Ship) -> object:
    flight = (ship.trip or Trip()).flight
    if flight and not stays_put(flight):
        return flight.step.start, flight.step.end
    return ship.location, ship.aboard, "ready" if ship.status == "under-way" else ship.status
