"""Ships as the players know them: where a lost one thinks it is, where one was last seen, and where one is bound."""

import math
from collections.abc import Iterator
from copy import copy
from itertools import islice, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, reading
from navigator.campaign.editing.references import Schemas
from navigator.campaign.fleet import believed_at, hull_of, leader_of, wingmen
from navigator.campaign.parts.fleet_state import Call, Fix, Timetable
from navigator.campaign.parts.locations import NAV_SQUARES, Location, orbit_at
from navigator.campaign.records import Settings, Ship
from navigator.campaign.space.indexes import places_in, terrain_in
from navigator.campaign.space.whereabouts import galaxy_point, loosened
from navigator.campaign.trips import Flight
from navigator.players.standing import stands
from navigator.travel.fly.fleet.company import is_unseen
from navigator.travel.fly.fleet.paths import fixes_of
from navigator.travel.fly.fleet.timetables import MAP, way_ahead
from navigator.travel.fly.flights import flight_of
from navigator.travel.fly.pace import beat_at
from navigator.travel.fly.sightings import as_last_seen
from navigator.travel.ruleset import Rulebook
from navigator.travel.tracks import point_at, shares_of

_MOST_STAGES = 24  # of a timetable
_MAP = (
    *MAP,
    *reading("settings", *(name for name in Settings.__struct_fields__ if name != "clock")),
)
_GALAXY = tuple(read for read in _MAP if not read.startswith(("places", "terrain")))
_AHEAD = 48.0  # hours for which a heading among the orbits is taken to hold


class _Foreseen(NamedTuple):
    """A timetable's way, the systems that it passes, and what the players knew to be in those at the time."""

    way: tuple[Fix, ...]
    systems: set[str]
    interiors: list[object]


def as_known(rulebook: Rulebook, truth: Campaign, ship: Ship, schemas: Schemas) -> Ship:
    """The ship where the players believe it is. Its secret fields have yet to be removed."""
    if seen := as_last_seen(truth, ship, schemas):
        return seen
    hull = hull_of(truth, ship)
    if believed := believed_at(truth, hull) or believed_at(truth, leader_of(truth, hull)):
        return replace(ship, location=believed, last_seen=None, foreseen=())
    flight = None if ship.aboard else flight_of(ship)
    foreseen = tuple(_by_heading(rulebook, truth, ship, flight)) if flight and flight.flown else ()
    return (
        ship if not (ship.last_seen or ship.foreseen or foreseen) else replace(ship, last_seen=None, foreseen=foreseen)
    )


def may_change_unedited(ship: Ship) -> bool:
    """Whether what the players know of it hangs on the clock, the map or another ship."""
    tied = ship.aboard or ship.leader or ship.home
    return bool(ship.trip or ship.timetable or tied or ship.last_seen or ship.status == "lost")


def with_timetable(rulebook: Rulebook, truth: Campaign, players: Campaign, theirs: Ship) -> Ship | None:
    """The players' version of a ship, with the way that its timetable takes on their map. None if they know of none.

    The true way may bend round a secret, and its dice may already be cast.
    """
    leader = leader_of(truth, truth.ships[theirs.id])
    table = leader.timetable
    trip = leader.trip
    told = players.ships.get(leader.id)
    if not (table and table.announced and told and told.known == "charted") or (trip and not trip.scheduled):
        return None
    if theirs.aboard or theirs.last_seen or told.last_seen or leader.status not in ("ready", "under-way"):
        return None
    start = told.location
    hour = truth.settings.clock
    if flight := flight_of(leader):
        start = loosened(truth, flight.step.start, players.holds)
        hour = round(max(hour - flight.flown, 0), 7)
    table = _as_far_as_charted(truth, replace(table, departs=hour) if trip else table)
    hour = max(hour, table.departs or 0)
    setting_out = replace(_apart_from_progress(told), location=start, timetable=table)
    # The way changes only when the ship begins another stage, so it is kept while the clock runs.
    given = setting_out, hour, [_apart_from_progress(one) for one in wingmen(players, told)]
    # Only where ships cross systems from one jump point to the next can a place elsewhere change the way.
    reads = _MAP if rulebook.interstellar(players).jump_points else _GALAXY
    kept: dict[str, _Foreseen] = players.derived(("timetable's way", leader.id), reads, dict, given)
    last = kept.get("last")
    if not last or last.interiors != _interiors(players, last.systems):
        way = _way(rulebook, players, setting_out, hour)
        systems = {one.system for one in (start, *(call.at for call in table.calls), *(fix.at for fix in way))}
        last = kept["last"] = _Foreseen(way, systems, _interiors(players, systems))
    return replace(theirs, foreseen=last.way) if last.way else None


def _interiors(players: Campaign, systems: set[str]) -> list[object]:
    return [(places_in(players, id), terrain_in(players, id)) for id in systems]


def _apart_from_progress(ship: Ship) -> Ship:
    return replace(ship, location=Location(), status="ready", fuel=ship.tank, stores=(), foreseen=())


def _way(rulebook: Rulebook, players: Campaign, ship: Ship, hour: float) -> tuple[Fix, ...]:
    then = copy(players)
    then.settings = replace(players.settings, clock=hour)
    stages = list(islice(way_ahead(rulebook, then, ship), _MOST_STAGES))
    # A loop flies the same few stages again and again.
    flights = {id(planned.flight): planned.flight for planned in stages}
    fixes = {key: fixes_of(rulebook, players, flight, 0.0) for key, flight in flights.items()}
    return tuple(
        replace(fix, hour=round(planned.began + fix.hour, 9)) for planned in stages for fix in fixes[id(planned.flight)]
    )


def _as_far_as_charted(truth: Campaign, table: Timetable) -> Timetable:
    def is_known(call: Call) -> bool:
        things = (truth.get(id) for id in (call.at.system, call.at.place, call.at.around) if id)
        return all(one and _is_charted(truth, one.id) and stands(truth, one) for one in things)

    if all(map(is_known, table.calls)):
        return table
    ahead = (*table.calls[table.passed :], *(table.calls[: table.passed] if table.loop else ()))
    return replace(table, calls=tuple(takewhile(is_known, ahead)), passed=0, loop=False)


def _by_heading(rulebook: Rulebook, truth: Campaign, ship: Ship, flight: Flight) -> Iterator[Fix]:
    """Straight on at the speed that it is seen to have, which says nothing of where it will stop or turn."""
    now = truth.settings.clock
    track = flight.track
    if not track or is_unseen(rulebook, truth, ship):
        return
    before, share = (beat_at(flight.result, hour).share for hour in (flight.flown * (1 - 1e-4), flight.flown))
    x0, y0 = point_at(track, before)
    x, y = point_at(track, share)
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
