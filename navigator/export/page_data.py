"""What the web page is given: positions and finished text, so that it needs none of the rules.

Records refer to each other by their place in a list, and whatever is empty is left out.
"""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct

from navigator.campaign import records as r
from navigator.campaign.calendar import date_of
from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import GM, Field, fields_of
from navigator.campaign.locations import Location, Orbit, Track, orbit_name, square_name
from navigator.campaign.whereabouts import (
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
from navigator.export.log import heading, line_text
from navigator.figures import duration, number, worded
from navigator.progress import Progress
from navigator.travel.ruleset import Rulebook

Data = dict[str, Any]
Facts = list[tuple[str, str]]


class PageData:
    def __init__(self, rulebook: Rulebook, campaign: Campaign) -> None:
        self._campaign = campaign
        self._local, self._stellar = rulebook.in_use(campaign)
        self._for_gm = campaign.settings.audience == "gm"
        listed = (campaign.systems, campaign.places, campaign.factions, campaign.pictures)
        self._position = {id: position for table in listed for position, id in enumerate(table)}

    def build(self, progress: Progress) -> Data:
        campaign, settings = self._campaign, self._campaign.settings
        data: Data = {
            "name": settings.name,
            "description": settings.description,
            "notes": settings.notes,
            "gm": self._for_gm,
            "date": date_of(settings, settings.clock),
            "grid": {"kind": settings.grid, "size": settings.grid_size, "origin": settings.grid_origin},
            "pictures": [picture.data for picture in campaign.pictures.values()],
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
                    progress(done / total, f"Writing the {table}")
                done += 1
                data[table].append(_lean(make(record)))
        return data

    def _card(self, thing: r.Thing, facts: Facts | None = None) -> Data:
        """What a tap shows. A contact's fields are only defaults, which must not be shown as facts."""
        if self._contact(thing):
            return {"known": thing.known}
        facts, secrets = [*(facts or ()), *thing.shared], list(thing.details)
        for ruleset in (self._local, self._stellar) if thing.rules else ():
            if ruleset.id in thing.rules and (schema := ruleset.fields.get(type(thing))):
                for field, value in self._declared(schema.of(thing)):
                    title = f"{field.title} (house rule)" if field.house else field.title
                    (secrets if field.seen is GM else facts).append((title, value))
        known = None if thing.known == "charted" else thing.known
        text = {"name": thing.name, "description": thing.description, "notes": thing.notes}
        return text | {"known": known, "facts": facts, "secrets": secrets}

    def _contact(self, thing: r.Thing) -> bool:
        return thing.known == "detected" and not self._for_gm

    def _declared(self, values: Struct) -> Iterator[tuple[Field, str]]:
        """Those of a ruleset's fields that have been set, in words."""
        for field in fields_of(type(values)):
            value = getattr(values, field.name)
            if value != field.default and value is not None and field.editor != "none":
                yield field, f"{self._words(value, field)} {field.unit}".strip()

    def _words(self, value: Any, field: Field) -> str:
        if isinstance(value, Struct):
            return ", ".join(f"{inner.title}: {text}" for inner, text in self._declared(value))
        if isinstance(value, tuple | dict):
            return "; ".join(self._words(item, field) for item in value)
        if isinstance(value, bool):
            return "Yes" if value else "No"
        if isinstance(value, int | float):
            return number(value)
        if field.refers:
            return self._title(value)
        return worded(str(value)) if hasattr(field.type, "values") else str(value)

    def _title(self, id: str) -> str:
        return title_of(record) if id and (record := self._campaign.get(id)) else ""

    def _kind(self, thing: r.Thing, kind: str) -> str:
        return "contact" if self._contact(thing) else kind

    def _badge(self, record: r.System | r.Lane) -> tuple[str, str] | None:
        badge = None if self._contact(record) else self._stellar.badge(self._campaign, record)
        return (badge.text, badge.tone) if badge else None

    def _system(self, system: r.System) -> Data:
        drawn = {"x": system.x, "y": system.y, "kind": self._kind(system, system.star), "badge": self._badge(system)}
        return self._card(system) | drawn | {"portless": not system.port, "orbital": system.model == "orbits"}

    def _lane(self, lane: r.Lane) -> Data:
        ends = {"a": self._position[lane.a], "b": self._position[lane.b], "oneWay": lane.one_way}
        points = [self._position.get(point) for point in (lane.a_point, lane.b_point)]
        drawn = {"kind": self._kind(lane, lane.kind), "badge": self._badge(lane)}
        return self._card(lane) | ends | drawn | {"aPoint": points[0], "bPoint": points[1]}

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
        return self._card(place, _stated(facts)) | drawn

    def _terrain(self, terrain: r.Terrain) -> Data:
        band, unit = terrain.band, "km" if terrain.parent else "AU"
        facts = [
            ("Ring of", self._title(terrain.parent)),
            ("In orbit", f"{number(band.inner, 3)} to {number(band.outer, 3)} {unit}" if band else ""),
            ("Happening now", "Yes" if terrain.erupting else ""),
        ]
        where = {"system": self._position[terrain.system], "around": self._position.get(terrain.parent)}
        drawn = {"kind": terrain.kind, "shape": terrain.shape, "band": band and (band.inner, band.outer)}
        return self._card(terrain, _stated(facts)) | where | drawn

    def _region(self, region: r.Region) -> Data:
        drawn = {"kind": region.kind, "shape": region.shape, "faction": self._position.get(region.faction)}
        return self._card(region, _stated([("Held by", self._title(region.faction))])) | drawn

    def _faction(self, faction: r.Faction) -> Data:
        facts = _stated([("Hostile to", ", ".join(map(self._title, faction.hostile_to)))])
        return self._card(faction, facts) | {"colour": faction.colour}

    def _ship(self, ship: r.Ship) -> Data:
        campaign = self._campaign
        facts = [("At", name_of(campaign, ship.location)), ("Status", worded(ship.status))]
        facts += [("Faction", self._title(ship.faction)), ("Top speed", f"{number(ship.speed)} {ship.speed_unit}")]
        for tank in dict.fromkeys(ruleset.tank(campaign, ship) for ruleset in (self._local, self._stellar)):
            if tank:
                facts.append((worded(tank.unit), f"{number(tank.level)} of {number(tank.capacity)}"))
        for part in ("shields", "armor", "hull"):
            facts.append((worded(part), f"{number(getattr(ship, part))} of {number(getattr(ship, f'full_{part}'))}"))
        drawn = {"kind": self._kind(ship, "ship"), "at": self._spot(ship.location)}
        ours = ship is campaign.ship and (ship.crewed or self._for_gm)
        return self._card(ship, _stated(facts)) | drawn | {"ours": ours, "faction": self._position.get(ship.faction)}

    def _backdrop(self, backdrop: r.Backdrop) -> Data:
        where = {"view": backdrop.view, "system": self._position.get(backdrop.system), "x": backdrop.x, "y": backdrop.y}
        return where | {
            "picture": self._position[backdrop.picture],
            "width": backdrop.width,
            "opacity": backdrop.opacity,
        }

    def _pin(self, pin: r.Pin) -> Data:
        return {"name": pin.name, "notes": pin.notes, "kind": "pin", "at": self._spot(pin.location)}

    def _entry(self, entry: r.LogEntry) -> Data:
        account = entry.account
        fuel = f"{number(abs(account.fuel))} fuel{' taken on' if account.fuel < 0 else ''}" if account.fuel else ""
        figures = [account.roll, duration(account.hours) if account.hours else "", fuel]
        return {
            "when": date_of(self._campaign.settings, entry.when),
            "ship": account.ship,
            "heading": heading(account),
            "outcome": account.outcome,
            "tone": account.tone,
            "figures": " · ".join(filter(None, figures)),
            "lines": [(line_text(line), line.tone) for line in account.lines],
            "notes": entry.notes,
            "untold": entry.told is None,
            "track": account.track and self._track(account.track),
        }

    def _track(self, track: Track) -> Data:
        where = {"system": self._position.get(track.system), "around": self._position.get(track.around)}
        return _lean(where | {"view": track.view, "points": track.points})

    def _spot(self, location: Location) -> Data:
        """Where it is on each map that shows it."""
        campaign = self._campaign
        if location.system not in campaign.systems:
            return {"point": galaxy_point(campaign, location)}
        location = anchored(campaign, location)
        body, orbit = body_of(campaign, location), orbit_of(campaign, location)
        centre = (0.0, 0.0)
        spot = {
            "system": self._position[location.system],
            "square": square_of(campaign, location),
            "orbit": _polar(orbit) or (centre if body and body.kind == "star" else None),
            "around": body and self._position[body.id],
            "moonOrbit": body and (_polar(satellite_orbit(campaign, location)) or centre),
        }
        return _lean(spot)


def _polar(orbit: Orbit | None) -> tuple[float, float] | None:
    return (orbit.degrees, orbit.radius) if orbit else None


def _stated(facts: Facts) -> Facts:
    return [fact for fact in facts if fact[1]]


def _lean(data: Data) -> Data:
    return {key: value for key, value in data.items() if value or type(value) in (int, float)}
