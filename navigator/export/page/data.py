"""What the web page is given: positions and finished text, so that it needs none of the rules.

Records refer to each other by their place in a list, and whatever is empty is left out.
"""

import base64
from collections.abc import Callable, Collection
from functools import cache, partial
from typing import Any

from navigator.campaign import records as r
from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location, Orbit, orbit_name, square_name
from navigator.campaign.space.whereabouts import (
    anchored,
    body_of,
    galaxy_point,
    location_of,
    name_of,
    orbit_of,
    satellite_orbit,
    square_of,
)
from navigator.campaign.time.calendar import date_of
from navigator.export.log import heading, line_text
from navigator.export.markdown import described
from navigator.export.page.facts import Facts, RuleFacts, named, stated
from navigator.export.page.keys import key_of
from navigator.export.page.looks import Looks
from navigator.export.page.trips import Trips
from navigator.export.page.values import Data, fuel_text, lean, track_data
from navigator.figures import duration, number, worded
from navigator.geometry.scene import Sheet
from navigator.geometry.spread import spread_degrees
from navigator.progress import Progress
from navigator.render.draw.theme import Theme
from navigator.travel.fly.harm import LAYERS
from navigator.travel.ruleset import Rulebook
from navigator.travel.words.entries import account_of

_KM_AN_AU = 149_597_870.7
_WRITING = 0.1  # of the work; the trips are the rest


class PageData:
    def __init__(self, rulebook: Rulebook, campaign: Campaign, theme: Theme, new: Collection[str] = ()) -> None:
        self._campaign = campaign
        self._local, self._stellar = rulebook.in_use(campaign)
        self._for_gm = campaign.settings.audience == "gm"
        self._new, self._read = new, rulebook.fields_read(campaign)
        listed = (campaign.systems, campaign.places, campaign.factions, campaign.pictures, campaign.ships)
        self._position = {id: position for table in listed for position, id in enumerate(table)}
        self._looks = Looks(campaign, theme)
        self._rule_facts = RuleFacts(campaign, (self._local, self._stellar))
        self._trips = Trips(rulebook, campaign, self._position)
        self._spread = cache(partial(spread_degrees, campaign))

    def build(self, progress: Progress) -> Data:
        campaign, settings = self._campaign, self._campaign.settings
        grid = {"kind": settings.grid, "size": settings.grid_size, "origin": settings.grid_origin}
        data: Data = {
            "key": key_of(settings.id),
            "name": settings.name,
            "html": described(settings.description),
            "notes": settings.notes,
            "gm": self._for_gm,
            "date": date_of(settings, settings.clock),
            "grid": grid | {"off": "grid" in settings.style.layers_off},
            "kilometres": {"squares": self._rule_facts.option(self._local, "square_km"), "AU": _KM_AN_AU},
            "pictures": [f"data:;base64,{base64.b64encode(one.data).decode()}" for one in campaign.pictures.values()],
        }
        makers: dict[str, Callable[[Any], Data]] = {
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
        }
        done, total = 0, sum(len(campaign.tables[table]) for table in makers)
        for table, make in makers.items():
            data[table] = []
            for record in campaign.tables[table].values():
                if not done % 5000:
                    progress(_WRITING * done / total, f"Writing the {table}")
                done += 1
                data[table].append(lean(make(record)))
        trips = self._trips.build(lambda done, doing: progress(_WRITING + (1 - _WRITING) * done, doing))
        return data | trips | self._looks.tables()

    def _card(self, thing: r.Thing, facts: Facts | None = None) -> Data:
        """What a tap shows. A contact's fields are only defaults, which must not be shown as facts."""
        card = {"key": key_of(thing.id), "new": thing.id in self._new}
        if self._looks.is_contact(thing):
            return card | {"known": thing.known}
        public, secret = self._rule_facts.of(thing)
        return card | {
            "name": thing.name,
            "aliases": getattr(thing, "aliases", ()),
            "html": described(thing.description),
            "picture": self._position.get(getattr(thing, "portrait", "")),
            "notes": thing.notes,
            "known": None if thing.known == "charted" else thing.known,
            "facts": [*stated(facts or []), *thing.shared, *public],
            "secrets": [*thing.details, *secret],
        }

    def _title(self, id: str) -> str:
        return named(self._campaign, id)

    def _kind(self, thing: r.Thing, kind: str) -> str:
        return "contact" if self._looks.is_contact(thing) else kind

    def _badge(self, record: r.System | r.Lane) -> tuple[str, str] | None:
        badge = None if self._looks.is_contact(record) else self._stellar.badge(self._campaign, record)
        return (badge.text, badge.tone) if badge else None

    def _system(self, system: r.System) -> Data:
        drawn = {"x": system.x, "y": system.y, "kind": self._kind(system, system.star), "badge": self._badge(system)}
        drawn |= {"portless": not system.port, "orbital": system.model == "orbits"}
        return self._card(system) | drawn | self._looks.system(system)

    def _lane(self, lane: r.Lane) -> Data:
        ends = {"a": self._position[lane.a], "b": self._position[lane.b], "oneWay": lane.one_way}
        points = {"aPoint": self._position.get(lane.a_point), "bPoint": self._position.get(lane.b_point)}
        drawn = {"kind": self._kind(lane, lane.kind), "badge": self._badge(lane)}
        shut = lane.closed if lane.closed and lane.closed.cover(self._campaign.settings.clock) else None
        until = f" until {date_of(self._campaign.settings, shut.end)}" if shut and shut.end is not None else ""
        return (
            self._card(lane, [("Closed", f"{shut.reason or 'Yes'}{until}" if shut else "")])
            | ends
            | points
            | drawn
            | self._looks.lane(lane)
        )

    def _place(self, place: r.Place) -> Data:
        campaign, location = self._campaign, location_of(place)
        square, orbit = square_of(campaign, location), satellite_orbit(campaign, location) or place.orbit
        facts = [
            ("Square", square_name(square) if square else ""),
            ("Satellite of", self._title(place.parent)),
            ("Orbit", orbit_name(orbit, of_planet=bool(place.parent)) if orbit and orbit.radius else ""),
            ("Gravity", f"{number(place.gravity)} g" if place.has_surface else ""),
            ("Atmosphere", worded(place.atmosphere) if place.has_surface else ""),
            ("Fuel", "Available" if place.has_fuel else ""),
        ]
        drawn = {"kind": self._kind(place, place.kind), "at": self._spot(location), "satellite": bool(place.parent)}
        return self._card(place, facts) | drawn | self._looks.place(place)

    def _terrain(self, terrain: r.Terrain) -> Data:
        band, unit = terrain.band, "km" if terrain.parent else "AU"
        facts = [
            ("Ring of", self._title(terrain.parent)),
            ("In orbit", f"{number(band.inner, 3)} to {number(band.outer, 3)} {unit}" if band else ""),
            ("Happening now", "Yes" if terrain.erupting else ""),
            ("Kind", terrain.hazard.name if terrain.hazard else ""),
        ]
        where = {"system": self._position[terrain.system], "around": self._position.get(terrain.parent)}
        drawn = {"kind": terrain.kind, "shape": terrain.shape, "band": band and (band.inner, band.outer)}
        return self._card(terrain, facts) | where | drawn | self._looks.area(terrain)

    def _region(self, region: r.Region) -> Data:
        drawn = {"kind": region.kind, "shape": region.shape, "faction": self._position.get(region.faction)}
        return self._card(region, [("Held by", self._title(region.faction))]) | drawn | self._looks.area(region)

    def _faction(self, faction: r.Faction) -> Data:
        facts = [("Hostile to", ", ".join(map(self._title, faction.hostile_to)))]
        return self._card(faction, facts) | self._looks.faction(faction)

    def _ship(self, ship: r.Ship) -> Data:
        campaign = self._campaign
        facts = [("At", name_of(campaign, ship.location)), ("Status", worded(ship.status))]
        facts += [("Bound for", self._bound_for(ship)), ("Faction", self._title(ship.faction))]
        facts += [("Aboard", self._title(ship.aboard)), ("Flies with", self._title(ship.leader))]
        facts += [("Last seen", date_of(campaign.settings, ship.last_seen.hour) if ship.last_seen else "")]
        facts += [("Top speed", f"{number(ship.speed)} {ship.speed_unit}" if "speed" in self._read else "")]
        facts += [(store.name, number(store.left, 1)) for store in ship.stores]
        for tank in dict.fromkeys(ruleset.tank(campaign, ship) for ruleset in (self._local, self._stellar)):
            if tank:
                facts.append((worded(tank.unit), f"{number(tank.level)} of {number(tank.capacity)}"))
        for part in (layer for layer in LAYERS if layer in self._read):
            facts.append((worded(part), f"{number(getattr(ship, part))} of {number(getattr(ship, f'full_{part}'))}"))
        drawn = {"kind": self._kind(ship, "ship"), "at": self._spot(ship.location)}
        ours = ship is campaign.ship and (ship.crewed or self._for_gm)
        return self._card(ship, facts) | drawn | {"ours": ours} | self._looks.ship(ship, ours)

    def _bound_for(self, ship: r.Ship) -> str:
        """The players' copy holds no trips, but its log says where the stage in flight ends."""
        if ship.trip and ship.trip.course:
            return name_of(self._campaign, ship.trip.course.end)
        entries = (entry for entry in reversed(self._campaign.log.values()) if entry.ship == ship.id)
        ends = filter(None, (account_of(self._campaign, entry).destination for entry in entries))
        return next(ends, "") if ship.status == "under-way" else ""

    def _backdrop(self, backdrop: r.Backdrop) -> Data:
        where = {"view": backdrop.view, "system": self._position.get(backdrop.system), "x": backdrop.x, "y": backdrop.y}
        return where | {
            "picture": self._position[backdrop.picture],
            "width": backdrop.width,
            "opacity": backdrop.opacity,
        }

    def _pin(self, pin: r.Pin) -> Data:
        card = {"key": key_of(pin.id), "name": pin.name, "notes": pin.notes}
        return card | {"kind": "pin", "at": self._spot(pin.location)} | self._looks.pin()

    def _entry(self, entry: r.LogEntry) -> Data:
        account = account_of(self._campaign, entry)
        figures = [duration(account.hours) if account.hours else "", fuel_text(account.fuel)]
        figures += [f"rolled {account.roll}" if account.roll else ""]
        return {
            "when": date_of(self._campaign.settings, entry.when),
            "ship": account.ship,
            "heading": heading(account),
            "outcome": account.outcome,
            "tone": account.tone,
            "figures": " · ".join(filter(None, figures)),
            "lines": [(line_text(line), line.tone) for line in account.lines],
            "notes": entry.notes,
            "untold": not (entry.told or entry.story),
            "track": account.track and track_data(account.track, self._position),
        }

    def _spot(self, location: Location) -> Data:
        """Where it is on each map that shows it."""
        campaign = self._campaign
        if location.system not in campaign.systems:
            return {"point": galaxy_point(campaign, location)}
        location = anchored(campaign, location)
        body, centre = body_of(campaign, location), (0.0, 0.0)
        orbit = self._polar(orbit_of(campaign, location), Sheet("orbits", location.system), body.id if body else "")
        moons = Sheet("orbits", location.system, body.id if body else "")
        spot = {
            "system": self._position[location.system],
            "square": square_of(campaign, location),
            "orbit": orbit or (centre if body and body.kind == "star" else None),
            "around": body and self._position[body.id],
            "moonOrbit": body and (self._polar(satellite_orbit(campaign, location), moons, location.place) or centre),
        }
        return lean(spot)

    def _polar(self, orbit: Orbit | None, sheet: Sheet, place: str) -> tuple[float, ...] | None:
        """Degrees and radius as the rules count them, and then the degrees at which it is drawn."""
        if not orbit:
            return None
        return orbit.degrees, orbit.radius, self._spread(sheet).get(place, orbit.degrees)
