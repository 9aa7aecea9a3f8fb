"""Where each ship is, what it is doing and when it is due, for the fleet list and the timeline."""

from functools import partial
from itertools import islice
from typing import NamedTuple

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.names import folded
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import name_of, title_of
from navigator.campaign.time.timeline import Happening, coming
from navigator.figures import worded
from navigator.travel.fly.fleet.intercepts import bound_for
from navigator.travel.fly.fleet.timetables import way_ahead
from navigator.travel.ruleset import Rulebook

_MOST_STAGES = 40  # of one leg


class Posting(NamedTuple):
    """One row of the fleet list."""

    ship: str
    name: str
    where: str
    doing: str
    due: float | None = None


def has_a_fleet(campaign: Campaign) -> bool:
    ships = campaign.ships.values()
    return len(ships) > 1 or any(ship.timetable for ship in ships)


def postings(rulebook: Rulebook, campaign: Campaign) -> list[Posting]:
    """The players' ships first."""
    ships = sorted(campaign.ships.values(), key=lambda ship: (not ship.crewed, folded(ship.name), ship.id))
    return [_posting(rulebook, campaign, ship) for ship in ships]


def timeline(rulebook: Rulebook, campaign: Campaign) -> list[Happening]:
    """What is coming: on the map, and for each ship."""
    due = (one for one in postings(rulebook, campaign) if one.due is not None)
    ships = (Happening(one.due or 0, f"{one.name}: {one.doing[0].lower()}{one.doing[1:]}", one.ship) for one in due)
    return sorted([*coming(campaign), *ships])


def _posting(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> Posting:
    row = partial(Posting, ship.id, title_of(ship), name_of(campaign, ship.location))
    if carrier := campaign.ships.get(ship.aboard):
        return row(f"Aboard {title_of(carrier)}")
    if leader := campaign.ships.get(ship.leader):
        return row(f"{'Follows' if ship.shadowing else 'Flies with'} {title_of(leader)}")
    trip = ship.trip
    clock = campaign.settings.clock
    if ship.status not in ("ready", "under-way"):
        return row(worded(ship.status))
    if quarry := campaign.ships.get(ship.hunts):
        return row(f"Hunts {title_of(quarry)}")
    if trip:
        ends = (
            began + flight.result.hours
            for began, flight, last in islice(way_ahead(rulebook, campaign, ship), _MOST_STAGES)
            if last
        )
        doing = f"Due at {bound_for(campaign, trip.course)}" if trip.course else "Busy until"
        return row(doing, due) if (due := next(ends, None)) is not None else row(f"{doing}, after its next roll")
    if ship.timetable and (call := ship.timetable.due_at):
        return row(f"Leaves for {name_of(campaign, call.at)}", max(ship.timetable.departs or 0, clock))
    return row("At rest")
