"""The courses of ships other than the one in hand, as thin lines."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.space.whereabouts import galaxy_point
from navigator.campaign.trips import Step
from navigator.geometry.scene import DrawnRoute, Sheet
from navigator.travel.fly.pace import beat_at
from navigator.travel.tracks import galaxy_track, local_track, part_of
from navigator.ui.map.drawn_routes import track_on


def traffic(campaign: Campaign, sheet: Sheet, selected: Collection[str]) -> Iterator[DrawnRoute]:
    """All that is under way, and the whole timetable of a ship that is selected."""
    for ship in campaign.ships.values():
        trip = ship.trip
        table = ship.timetable
        if trip and not ship.leader and ship is not campaign.ship:
            flight = trip.flight
            if flight and (track := track_on(campaign, sheet, flight.step, flight.track)):
                yield DrawnRoute(part_of(track, beat_at(flight.result, flight.flown).share, 1), "traffic")
            for step in trip.ahead:
                yield from _of_step(campaign, sheet, step)
        if table and table.due_at and (ship.id in selected or ship is campaign.ship or not trip):
            stops = [call.at for call in table.calls]
            stops = [*stops[table.passed :], *(stops[: table.passed + 1] if table.loop else [])]
            whole = ship.id in selected or ship is campaign.ship
            yield from _between(campaign, sheet, [*([] if trip else [ship.location]), *stops[: None if whole else 1]])


def foreseen_traffic(players: Campaign, sheet: Sheet) -> Iterator[DrawnRoute]:
    """For the players: only as far as the next turn of each course that they know."""
    for ship in players.ships.values():
        ahead = [fix.at for fix in ship.foreseen if fix.hour > players.settings.clock and fix.at != ship.location]
        if ship.status == "under-way" and not (ship.crewed or ship.leader):
            yield from _between(players, sheet, [ship.location, *ahead[:1]])


def _of_step(campaign: Campaign, sheet: Sheet, step: Step) -> Iterator[DrawnRoute]:
    if not step.hops:
        yield from _between(campaign, sheet, [step.start, *step.via, step.end])
    elif sheet.view == "galaxy":
        yield DrawnRoute(galaxy_track(campaign, step), "traffic")


def _between(campaign: Campaign, sheet: Sheet, stops: Sequence[Location]) -> Iterator[DrawnRoute]:
    for ends in pairwise(stops):
        track = None
        if sheet.view == "galaxy":
            track = Track(view="galaxy", points=tuple(galaxy_point(campaign, end) for end in ends))
        elif not sheet.around and all(end.system == sheet.system for end in ends):
            track = local_track(campaign, ends, sheet.view)
        if track and len(set(track.points)) > 1:
            yield DrawnRoute(track, "traffic")
