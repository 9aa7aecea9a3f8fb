"""What must stay true of ships together: a hangar goes where its carrier does, and a wing is in one place."""

from collections import defaultdict

from navigator.campaign.fleet import hull_of
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.trips import Trip
from navigator.travel.fly.edit_builder import EditBuilder
from navigator.travel.fly.pace import stays_put


def settle(builder: EditBuilder) -> list[str]:
    """Gives the news of any ship that has left its wing."""
    present, news = builder.present, []
    for ship in [builder.ships[id] for id in builder.attached if builder.ships[id].aboard]:
        hull = hull_of(present, ship)
        if (ship.location, ship.believed) != (hull.location, hull.believed):
            builder.put(ship, location=hull.location, believed=hull.believed)
        if hull.status == "destroyed" != ship.status:
            builder.put(ship, status="destroyed", trip=None, hull=0)
    parted: dict[object, list[Ship]] = defaultdict(list)
    for ship in [builder.ships[id] for id in builder.attached if builder.ships[id].leader]:
        if (leader := builder.ships.get(ship.leader)) and _state(ship) != _state(leader):
            parted[leader.id, _state(ship)].append(ship)
    for first, *rest in parted.values():
        news.append(f"{title_of(first)} is no longer with {title_of(builder.ships[first.leader])}.")
        builder.put(first, leader="", shadowing=False)
        for ship in rest:
            builder.put(ship, leader=first.id, shadowing=False)
    return news


def _state(ship: Ship) -> object:
    flight = (ship.trip or Trip()).flight
    if flight and not stays_put(flight):
        return flight.step.start, flight.step.end
    return ship.location, ship.aboard, "ready" if ship.status == "under-way" else ship.status
