"""Each record as the page is given it: positions and finished text, so that the page needs none of the rules.

Records refer to each other by key, and whatever is empty is left out.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any

from navigator.campaign import records as r
from navigator.campaign.campaign import Campaign
from navigator.campaign.mission_records import Mission
from navigator.campaign.parts.locations import Location, Orbit, orbit_name, square_name
from navigator.campaign.space.ephemeris import ellipse_of
from navigator.campaign.space.whereabouts import (
    anchored,
    body_of,
    galaxy_point,
    location_of,
    name_of,
    orbit_of,
    satellite_orbit,
    square_of,
    title_of,
)
from navigator.campaign.space.worlds import main_world
from navigator.campaign.time.calendar import date_of
from navigator.export.log import heading, line_text
from navigator.export.markdown import described
from navigator.export.page.facts import Facts, RuleFacts, readable, stated
from navigator.export.page.keys import key_of
from navigator.export.page.looks import Looks
from navigator.export.page.values import Data, lean, rounded, track_data
from navigator.figures import dotted, duration, fuel_used, number, worded
from navigator.geometry.projection import is_sketch
from navigator.geometry.scene import Sheet
from navigator.geometry.spread import spread_degrees
from navigator.players.cards import mission_card
from navigator.travel.fly.harm import LAYERS
from navigator.travel.ruleset import Rulebook
from navigator.travel.words.entries import account_of
from navigator.travel.words.ship_rows import tanks_in_play
from navigator.travel.words.visits import visits_text

_OBJECTIVE_STATES = {"met": "✓ Met", "failed": "✗ Failed"}
IsNew = Callable[[r.Thing], bool]
TABLES = (
    "systems",
    "lanes",
    "places",
    "terrain",
    "regions",
    "factions",
    "ships",
    "missions",
    "backdrops",
    "pins",
    "log",
)


def markup(campaign: Campaign, text: str) -> str:
    """A description as safe HTML, in which a link to something on the map is that thing's address in the page."""
    return described(text, campaign, lambda thing: f"#{key_of(thing.id)}" if thing.table in TABLES else "")


def spot_data(
    campaign: Campaign, location: Location, spread: Callable[[Sheet], dict[str, float]] | None = None
) -> Data:
    """Where a location is on each map that shows it."""
    if location.system not in campaign.systems:
        return {"point": galaxy_point(campaign, location)}
    drawn_at = spread or partial(spread_degrees, campaign)

    def polar(orbit: Orbit | None, around: str, place: str) -> tuple[float, ...] | None:
        """Degrees and radius as the rules count them, and then the degrees at which it is drawn, if it is aside."""
        if not orbit:
            return None
        aside = drawn_at(Sheet("orbits", location.system, around)).get(place)
        return (orbit.degrees, orbit.radius) if aside is None else (orbit.degrees, orbit.radius, aside)

    location = anchored(campaign, location)
    body = body_of(campaign, location)
    centre = (0.0, 0.0)
    orbit = polar(orbit_of(campaign, location), "", body.id if body else "")
    spot = {
        "system": key_of(location.system),
        "square": square_of(campaign, location),
        "orbit": orbit or (centre if body and body.kind == "star" else None),
        "around": body and key_of(body.id),
        "moonOrbit": body and (polar(satellite_orbit(campaign, location), body.id, location.place) or centre),
    }
    return lean(spot)


def _nature(place: r.Place) -> Facts:
    return [
        ("Diameter", f"{number(place.diameter, 0)} km" if place.diameter else ""),
        ("Gravity", f"{number(place.gravity)} g" if place.has_surface else ""),
        ("Atmosphere", worded(place.atmosphere) if place.has_surface else ""),
        ("Water", f"{place.water}%" if place.water else ""),
        ("Fuel", "Available" if place.has_fuel else ""),
    ]


def objective_facts(objectives: Iterable[tuple[str, str]]) -> Facts:
    return [(_OBJECTIVE_STATES.get(state, "Objective"), text) for text, state in objectives]


class Things:
    """Writes the records of a campaign as it now is. After an edit, make another."""

    def __init__(
        self, rulebook: Rulebook, campaign: Campaign, looks: Looks, is_new: IsNew, readers: defaultdict[str, set[str]]
    ) -> None:
        """For each id, `readers` is given the ids of the records whose data quotes that one's name or colour."""
        self._campaign = campaign
        self._rulebook = rulebook
        self._local, self._stellar = rulebook.in_use(campaign)
        self._for_gm = campaign.settings.audience == "gm"
        self._read = rulebook.fields_read(campaign)
        self._looks = looks
        self._is_new = is_new
        self._readers = readers
        self._writing = ""
        self._active = campaign.ship
        self._spread = cache(partial(spread_degrees, campaign))
        self.rule_facts = RuleFacts(campaign, (self._local, self._stellar), self._title)
        self._makers: dict[str, Callable[[Any], Data]] = {
            "systems": self._system,
            "lanes": self._lane,
            "places": self._place,
            "terrain": self._terrain,
            "regions": self._region,
            "factions": self._faction,
            "ships": self._ship,
            "backdrops": self._backdrop,
            "pins": self._pin,
            "log": self._entry,
            "missions": self._mission,
        }

    def data(self, record: r.Record) -> Data:
        self._writing = record.id
        return {"key": key_of(record.id)} | lean(self._makers[record.table](record))

    def _card(self, thing: r.Thing, facts: Facts | None = None) -> Data:
        """What a tap shows. A contact's fields are only defaults, which must not be shown as facts."""
        if self._looks.is_contact(thing):
            return {"new": self._is_new(thing), "known": thing.known}
        public, secret = self.rule_facts.of(thing)
        return {
            "new": self._is_new(thing),
            "name": thing.name,
            "aliases": getattr(thing, "aliases", ()),
            "html": markup(self._campaign, thing.description),
            "picture": key_of(getattr(thing, "portrait", "")),
            "notes": thing.notes,
            "known": None if thing.known == "charted" else thing.known,
            "facts": [
                *stated([*(facts or []), ("Visited", visits_text(self._campaign, thing.id))]),
                *readable(thing.shared),
                *public,
            ],
            "secrets": [*readable(thing.details), *secret],
        }

    def _title(self, id: str) -> str:
        if not id:
            return ""
        self._readers[id].add(self._writing)
        return title_of(record) if (record := self._campaign.get(id)) else ""

    def _kind(self, thing: r.Thing, kind: str) -> str:
        return "contact" if self._looks.is_contact(thing) else kind

    def _badge(self, record: r.System | r.Lane) -> tuple[str, str] | None:
        badge = None if self._looks.is_contact(record) else self._stellar.badge(self._campaign, record)
        return (badge.text, badge.tone) if badge else None

    def _spot(self, location: Location) -> Data:
        return spot_data(self._campaign, location, self._spread)

    def _system(self, system: r.System) -> Data:
        drawn = {"x": system.x, "y": system.y, "kind": self._kind(system, system.star), "badge": self._badge(system)}
        drawn |= {"portless": not system.port, "orbital": system.model == "orbits"}
        other_map = Sheet("nav" if system.model == "orbits" else "orbits", system.id)
        drawn["sketched"] = is_sketch(self._campaign, other_map)
        world = main_world(self._campaign, system.id)
        if not world or world.known != "charted" or self._looks.is_contact(system):
            return self._card(system) | drawn | self._looks.system(system)
        # A system that has a main world is known by that world.
        card = self._card(system, [("Main world", world.name if world.name != system.name else ""), *_nature(world)])
        card["html"] = card["html"] or markup(self._campaign, world.description)
        card["picture"] = card["picture"] or key_of(world.portrait)
        self._readers[world.id].add(system.id)
        return card | drawn | self._looks.system(system)

    def _lane(self, lane: r.Lane) -> Data:
        settings = self._campaign.settings
        ends = {"ends": (key_of(lane.a), key_of(lane.b)), "oneWay": lane.one_way}
        points = {"aPoint": key_of(lane.a_point), "bPoint": key_of(lane.b_point)}
        shut = lane.closed if lane.closed and lane.closed.cover(settings.clock) else None
        drawn = {"kind": self._kind(lane, lane.kind), "badge": ("Closed", "danger") if shut else self._badge(lane)}
        until = f" until {date_of(settings, shut.end)}" if shut and shut.end is not None else ""
        facts = [("Closed", f"{shut.reason or 'Yes'}{until}" if shut else "")]
        return self._card(lane, facts) | ends | points | drawn | self._looks.lane(lane)

    def _place(self, place: r.Place) -> Data:
        campaign = self._campaign
        location = location_of(place)
        square = square_of(campaign, location)
        orbit = satellite_orbit(campaign, location) if place.parent else orbit_of(campaign, location)
        facts = [
            ("Square", square_name(square) if square else ""),
            ("Satellite of", self._title(place.parent)),
            ("Orbit", orbit_name(orbit, of_planet=bool(place.parent)) if orbit and orbit.radius else ""),
            *_nature(place),
        ]
        drawn: Data = {"kind": self._kind(place, place.kind), "at": self._spot(location)}
        drawn["satellite"] = bool(place.parent)
        path = ellipse_of(campaign, place) if place.motion and place.motion.eccentricity else None
        drawn["ellipse"] = path and [rounded(point) for point in path.outline()]
        return self._card(place, facts) | drawn | self._looks.place(place)

    def _terrain(self, terrain: r.Terrain) -> Data:
        band = terrain.band
        unit = "km" if terrain.parent else "AU"
        facts = [
            ("Ring of", self._title(terrain.parent)),
            ("In orbit", f"{number(band.inner, 3)} to {number(band.outer, 3)} {unit}" if band else ""),
            ("Happening now", "Yes" if terrain.erupting else ""),
            ("Kind", terrain.hazard.name if terrain.hazard else ""),
        ]
        where = {"system": key_of(terrain.system), "around": key_of(terrain.parent)}
        drawn = {"kind": terrain.kind, "shape": terrain.shape, "band": band and (band.inner, band.outer)}
        return self._card(terrain, facts) | where | drawn | self._looks.area(terrain)

    def _region(self, region: r.Region) -> Data:
        drawn = {"kind": region.kind, "shape": region.shape, "faction": key_of(region.faction)}
        return self._card(region, [("Held by", self._title(region.faction))]) | drawn | self._looks.area(region)

    def _faction(self, faction: r.Faction) -> Data:
        facts = [("Hostile to", ", ".join(map(self._title, faction.hostile_to)))]
        return self._card(faction, facts) | self._looks.faction(faction)

    def _ship(self, ship: r.Ship) -> Data:
        campaign = self._campaign
        where = name_of(campaign, ship.location)
        bound_for = self._bound_for(ship)
        facts = [("At", where), ("Status", worded(ship.status))]
        facts += [("Bound for", bound_for), ("Faction", self._title(ship.faction))]
        facts += [("Aboard", self._title(ship.aboard)), ("Flies with", self._title(ship.leader))]
        facts += [("Last seen", date_of(campaign.settings, ship.last_seen.hour) if ship.last_seen else "")]
        facts += [("Top speed", f"{number(ship.speed)} {ship.speed_unit}" if "speed" in self._read else "")]
        facts += [(store.name, number(store.left, 1)) for store in ship.stores]
        tanks = tanks_in_play(self._rulebook, campaign, ship)
        gauges = [(worded(tank.unit), f"{number(tank.level, 1)} of {number(tank.capacity, 1)}") for tank in tanks]
        facts += gauges
        for part in (layer for layer in LAYERS if layer in self._read):
            facts.append((worded(part), f"{number(getattr(ship, part))} of {number(getattr(ship, f'full_{part}'))}"))
        ours = ship is self._active and (ship.crewed or self._for_gm)
        leader = campaign.ships.get(ship.leader)
        in_formation = leader and not ours and leader.faction == ship.faction and not leader.aboard
        drawn = {"kind": self._kind(ship, "ship"), "at": self._spot(ship.location), "ours": ours}
        drawn |= {"aboard": key_of(ship.aboard), "leader": key_of(ship.leader) if in_formation else ""}
        if ours or ship.crewed:
            place = f"To {bound_for}" if bound_for and ship.status == "under-way" else where
            if ship.aboard:
                where = self._title(ship.aboard)
                place = f"Aboard {where}"
            drawn |= {"crewed": ship.status != "destroyed", "from": where, "where": place, "gauges": gauges}
            drawn |= {"status": "" if ship.status in ("ready", "under-way") else worded(ship.status)}
        return self._card(ship, facts) | drawn | self._looks.ship(ship, ours)

    def _bound_for(self, ship: r.Ship) -> str:
        """The players' copy holds no trips, but its log says where the stage in flight ends."""
        if ship.trip and ship.trip.course:
            return name_of(self._campaign, ship.trip.course.end)
        entries = (entry for entry in reversed(self._campaign.log.values()) if entry.ship == ship.id)
        ends = filter(None, (account_of(self._campaign, entry).destination for entry in entries))
        return next(ends, "") if ship.status == "under-way" else ""

    def _mission(self, mission: Mission) -> Data:
        drawn = {"kind": "mission", "destination": key_of(mission.destination)} | self._looks.mission()
        if not (screen := mission_card(self._campaign, mission.id)):
            return self._card(mission) | drawn
        facts = [*objective_facts(screen.objectives), *screen.facts, *((one.text, one.value) for one in screen.ships)]
        told = {"html": markup(self._campaign, screen.description), "facts": facts, "status": screen.kind}
        return self._card(mission) | drawn | told | {"over": mission.state == "done"}

    def _backdrop(self, backdrop: r.Backdrop) -> Data:
        where = {"view": backdrop.view, "system": key_of(backdrop.system), "x": backdrop.x, "y": backdrop.y}
        return where | {"picture": key_of(backdrop.picture), "width": backdrop.width, "opacity": backdrop.opacity}

    def _pin(self, pin: r.Pin) -> Data:
        return {"name": pin.name, "notes": pin.notes, "kind": "pin", "at": self._spot(pin.location)} | self._looks.pin()

    def _entry(self, entry: r.LogEntry) -> Data:
        account = account_of(self._campaign, entry)
        figures = [duration(account.hours) if account.hours else "", fuel_used(account.fuel)]
        figures += [f"rolled {account.roll}" if account.roll else ""]
        return {
            "when": date_of(self._campaign.settings, entry.when),
            "ship": account.ship,
            "heading": heading(account),
            "outcome": account.outcome,
            "tone": account.tone,
            "figures": dotted(*figures),
            "lines": [(line_text(line), line.tone) for line in account.lines],
            "notes": entry.notes,
            "untold": not (entry.told or entry.story),
            "track": account.track and track_data(account.track),
        }
