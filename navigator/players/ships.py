"""Ships as the players know them: where a lost one thinks it is, where one was last seen, and where one is bound."""

import math
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fleet import believed_at, hull_of, is_friend, leader_of
from navigator.campaign.parts.fleet_state import Fix
from navigator.campaign.parts.locations import NAV_SQUARES, Location, orbit_at
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import galaxy_point
from navigator.campaign.trips import Flight
from navigator.travel.fly.fleet.company import is_unseen
from navigator.travel.fly.fleet.paths import fixes_of
from navigator.travel.fly.fleet.self_steering import keeps_time
from navigator.travel.fly.fleet.timetables import way_ahead
from navigator.travel.fly.flights import flight_of
from navigator.travel.fly.pace import beat_at
from navigator.travel.ruleset import Rulebook
from navigator.travel.tracks import point_at, shares_of

_MOST_STAGES = 24  # of a timetable
_AHEAD = 48.0  # hours for which a heading among the orbits is taken to hold


def as_known(rulebook: Rulebook, truth: Campaign, ship: Ship) -> Ship:
    """Before its fields are redacted."""
    hull = hull_of(truth, ship)
    if believed := believed_at(truth, hull):
        return replace(ship, location=believed, last_seen=None, foreseen=())
    if (seen := hull.last_seen) and not is_friend(truth, ship):
        ship = replace(ship, location=seen.at, last_seen=seen, foreseen=())
        if ship.id != hull.id:
            return ship
        shields, armor, whole = seen.layers
        return replace(ship, status=seen.status, fuel=seen.fuel, shields=shields, armor=armor, hull=whole)
    foreseen = (
        () if ship.aboard or not (ship.trip or ship.timetable or ship.leader) else _foreseen(rulebook, truth, ship)
    )
    return (
        ship if not (ship.last_seen or ship.foreseen or foreseen) else replace(ship, last_seen=None, foreseen=foreseen)
    )


def may_change_unedited(ship: Ship) -> bool:
    """Whether what the players know of it hangs on the clock, the map or another ship."""
    return bool(ship.trip or ship.timetable or ship.aboard or ship.leader or ship.last_seen or ship.status == "lost")


def _foreseen(rulebook: Rulebook, truth: Campaign, ship: Ship) -> tuple[Fix, ...]:
    leader = leader_of(truth, ship)
    table, trip = leader.timetable, leader.trip
    public = table and leader.known == "charted" and (table.announced or is_friend(truth, leader))
    if public and (not trip or keeps_time(leader)):
        return tuple(_by_timetable(rulebook, truth, leader))
    return tuple(_by_heading(rulebook, truth, ship, flight)) if (flight := flight_of(ship)) and flight.flown else ()


def _by_timetable(rulebook: Rulebook, truth: Campaign, ship: Ship) -> Iterator[Fix]:
    """As far as it keeps to what is charted."""
    for began, flight, _ in islice(way_ahead(rulebook, truth, ship), _MOST_STAGES):
        step = flight.step
        ids = [id for stop in (step.start, step.end) for id in (stop.system, stop.place)]
        if not all(
            _is_charted(truth, id) for id in (*ids, *(id for hop in step.hops for id in (hop.lane, hop.target)))
        ):
            return
        yield from (replace(fix, hour=round(fix.hour, 9)) for fix in fixes_of(rulebook, truth, flight, began))


def _by_heading(rulebook: Rulebook, truth: Campaign, ship: Ship, flight: Flight) -> Iterator[Fix]:
    """Straight on at the speed that it is seen to have, which says nothing of where it will stop or turn."""
    now, track = truth.settings.clock, flight.track
    if not track or is_unseen(rulebook, truth, ship):
        return
    before, share = (beat_at(flight.result, hour).share for hour in (flight.flown * (1 - 1e-4), flight.flown))
    (x0, y0), (x, y) = point_at(track, before), point_at(track, share)
    dx, dy = (x - x0) / (flight.flown * 1e-4), (y - y0) / (flight.flown * 1e-4)
    if not (speed := math.hypot(dx, dy)) or track.around:
        return
    if track.view == "nav":
        hours = min(
            (NAV_SQUARES - 1 - at if step > 0 else -at) / step for at, step in ((x, dx), (y, dy)) if abs(step) > 1e-9
        )
        edge = tuple(round(min(max(at + step * hours, 0), NAV_SQUARES - 1), 3) for at, step in ((x, dx), (y, dy)))
        ahead = [(hours, Location(system=track.system, square=(edge[0], edge[1])))]
    elif track.view == "orbits":
        times = (_AHEAD * part / 8 for part in range(1, 9))
        orbits = ((hours, orbit_at(round(x + dx * hours, 3), round(max(y + dy * hours, 0), 5))) for hours in times)
        ahead = [(hours, Location(system=track.system, orbit=orbit)) for hours, orbit in orbits]
    elif not flight.step.hops:
        return
    else:
        hop = flight.step.hops[min(int((shares_of(track)[1:] <= share).sum()), len(flight.step.hops) - 1)]
        if not (hop.lane and _is_charted(truth, hop.lane) and _is_charted(truth, hop.target)):
            return
        end = Location(system=hop.target)
        ahead = [(math.dist((x, y), galaxy_point(truth, end)) / speed, end)]
    yield Fix(now, ship.location)
    yield from (Fix(round(now + max(hours, 0), 4), there) for hours, there in ahead)


def _is_charted(truth: Campaign, id: str) -> bool:
    return not id or getattr(truth.get(id), "known", "") == "charted"
