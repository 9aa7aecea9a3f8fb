"""From the page's names for maps and stops back to the players' campaign. A secret is never found, being absent."""

import math

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Place, Ship, System
from navigator.campaign.space.whereabouts import in_orbit, location_of, name_of, title_of
from navigator.campaign.trips import Course, Goal
from navigator.errors import NavigatorError
from navigator.export.page.keys import key_of
from navigator.geometry.projection import location_at, position, sheet_of
from navigator.geometry.scene import Sheet

_GONE = "That is not on the players' map."


def keyed(players: Campaign, key: str) -> System | Place | Ship | None:
    for table in ("ships", "systems", "places"):
        records = players.tables[table]
        ids = players.derived(("keys", table), [f"{table}.id"], lambda: {key_of(id): id for id in records})  # noqa: B023
        if key in ids:
            found: System | Place | Ship = records[ids[key]]
            return found
    return None


def crews_ship(players: Campaign, key: str) -> Ship:
    ship = keyed(players, key)
    if not (isinstance(ship, Ship) and ship.crewed and ship.status != "destroyed"):
        raise NavigatorError("That is not one of the players' ships.")
    return ship


def map_name(sheet: Sheet) -> str:
    return "-".join(filter(None, [sheet.view, key_of(sheet.system), key_of(sheet.around)]))


def sheet_named(players: Campaign, name: str) -> Sheet:
    view, *keys = name.split("-")
    match view, [keyed(players, key) for key in keys]:
        case "galaxy", []:
            return Sheet()
        case "nav", [System() as system]:
            return Sheet("nav", system.id)
        case "orbits", [System() as system]:
            return Sheet("orbits", system.id)
        case "orbits", [System() as system, Place() as planet] if planet.system == system.id:
            return Sheet("orbits", system.id, planet.id)
    raise NavigatorError(_GONE)


def location_named(players: Campaign, stop: str) -> Location:
    if "@" in stop:
        name, _, point = stop.partition("@")
        try:
            x, y = map(float, point.split(","))
        except ValueError:
            raise NavigatorError(_GONE) from None
        if not math.hypot(x, y) < 1e12:
            raise NavigatorError(_GONE)
        return location_at(players, sheet_named(players, name), (x, y))
    if not (record := keyed(players, stop)):
        raise NavigatorError(_GONE)
    return in_orbit(record.location) if isinstance(record, Ship) else location_of(record)


def stop_for(players: Campaign, location: Location) -> str:
    """The page's name for a location."""
    if location.place or location == Location(system=location.system):
        return key_of(location.place or location.system)
    sheet = sheet_of(players, location)
    x, y = position(players, sheet, location) or (0.0, 0.0)
    return f"{map_name(sheet)}@{x},{y}"


def course_named(players: Campaign, to: str, via: tuple[str, ...], start: str = "", goal: Goal = "time") -> Course:
    """A course that ends at a ship meets it where it will be."""
    quarry = keyed(players, to)
    return Course(
        end=location_named(players, to),
        start=location_named(players, start) if start else None,
        via=tuple(location_named(players, stop) for stop in via),
        quarry=quarry.id if isinstance(quarry, Ship) else "",
        goal=goal,
    )


def course_words(players: Campaign, course: Course) -> str:
    end = title_of(players.ships[course.quarry]) if course.quarry else name_of(players, course.end)
    return f"To {end}" + (f" via {', '.join(name_of(players, stop) for stop in course.via)}" if course.via else "")
