"""One system as it will be at a later hour, to look at. The clock and the campaign are left as they are."""

from collections.abc import Iterator
from statistics import median_high

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.fleet_state import Fix
from navigator.campaign.records import Ship
from navigator.campaign.space.ephemeris import ellipse_of, goes_round
from navigator.campaign.space.indexes import places_in, terrain_in
from navigator.campaign.space.worlds import main_world
from navigator.geometry.scene import Sheet
from navigator.travel.fly.fleet.paths import location_on, stretches_of
from navigator.travel.fly.fleet.timetables import path_ahead
from navigator.travel.ruleset import Rulebook
from navigator.travel.world import world_at

_MOST_FIXES = 600  # of one ship's way ahead; a shuttle that is further along than that is left off the map
_TURNS = 2  # of a typical body, which the slider spans
_OF_THE_WHOLE_MAP = ("systems", "lanes", "places", "terrain", "ships", "log")


class LookAhead:
    """It knows only the campaign that it is given, so on a players' copy it shows what they could work out."""

    def __init__(self, rulebook: Rulebook, campaign: Campaign, system: str) -> None:
        self._campaign = campaign
        self._system = campaign.systems[system]
        self._ships = [ship for ship in campaign.ships.values() if _may_be_in(campaign, ship, system)]
        self._coming: dict[str, Iterator[Fix]] = {ship.id: path_ahead(rulebook, campaign, ship) for ship in self._ships}
        self._paths: dict[str, list[Fix]] = {ship.id: [] for ship in self._ships}

    def at(self, hour: float) -> Campaign:
        """The engine's view of that hour, cut down to this system so that drawing it costs the same in any galaxy."""
        world = world_at(self._campaign, hour)
        system = self._system
        ships = filter(None, (self._ship_at(ship, hour) for ship in self._ships))
        later = Campaign(world.settings, [system, *places_in(world, system.id), *terrain_in(world, system.id), *ships])
        for name, table in world.tables.items():
            if name not in _OF_THE_WHOLE_MAP:
                later.set_table(name, table)
        return later

    def _ship_at(self, ship: Ship, hour: float) -> Ship | None:
        path = self._paths[ship.id]
        while not path or path[-1].hour <= hour:
            if len(path) >= _MOST_FIXES:
                return None
            if (fix := next(self._coming[ship.id], None)) is None:
                break
            path.append(fix)
        stretch = next(stretches_of(path, hour)) if path else None
        if not stretch or stretch.start.hour > hour:  # it is in hyperspace
            return None
        location = location_on(self._campaign, stretch, hour)
        if location.system != self._system.id:
            return None
        arrived = ship.status == "under-way" and hour >= path[-1].hour
        return replace(ship, location=location, trip=None, status="ready" if arrived else ship.status)


def _may_be_in(campaign: Campaign, ship: Ship, system: str) -> bool:
    leader = campaign.ships.get(ship.leader, ship)
    stops = [ship.location, *(fix.at for fix in leader.foreseen)]
    if trip := leader.trip:
        stops += [step.end for step in (*([trip.flight.step] if trip.flight else ()), *trip.ahead)]
    if leader.timetable:
        stops += [call.at for call in leader.timetable.calls]
    return not ship.aboard and any(stop.system == system for stop in stops)


def span_of(campaign: Campaign, sheet: Sheet) -> float:
    """The hours ahead that are worth looking at on a sheet. It is 0 where nothing moves."""
    if sheet.view != "orbits" or not campaign.settings.planets_move:
        return 0.0
    bodies = [one for one in places_in(campaign, sheet.system) if one.parent == sheet.around and goes_round(one)]
    if (world := main_world(campaign, sheet.system)) in bodies:
        bodies = [world]
    periods = [path.period for body in bodies if (path := ellipse_of(campaign, body))]
    return min(_TURNS * median_high(periods), 1e7) if periods else 0.0
