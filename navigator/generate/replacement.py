"""Giving a system a new interior without stranding what was in the old one."""

from collections import Counter

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Change, Edit
from navigator.campaign.editing.references import Schemas
from navigator.campaign.editing.removal import removal
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Place, Record, Ship
from navigator.campaign.space.indexes import places_in, terrain_in
from navigator.campaign.space.whereabouts import location_of, title_of
from navigator.figures import count, worded
from navigator.generate.charting import withheld
from navigator.generate.interior import generate_interior


def replace_interior(campaign: Campaign, system: str, seed: int | str, schemas: Schemas) -> Edit:
    """One edit. Ships, pins and journeys that were at an old place keep its coordinates."""
    name = f"Generate {title_of(campaign.systems[system])}"
    old: list[Record] = [*places_in(campaign, system), *terrain_in(campaign, system)]
    built = withheld(campaign, campaign.systems[system], generate_interior(campaign, system, seed))
    fresh = {record.id: record for record in built}
    world = next(one for one in fresh.values() if isinstance(one, Place) and one.main)
    fresh |= {ship.id: replace(ship, location=location_of(world)) for ship in _resting_in(campaign, system)}
    cleared = removal(campaign, name, [record for record in old if record.id not in fresh], schemas)
    return cleared.then(Edit(name, tuple(Change(campaign.get(id), record) for id, record in fresh.items())))


def contents_of(campaign: Campaign, system: str) -> str:
    """Such as "1 star, 7 planets, 2 gas giants, 6 moons, 2 belts"."""
    kinds = Counter(worded(place.kind).lower() for place in places_in(campaign, system))
    kinds["belt"] = sum(one.kind == "asteroid-belt" for one in terrain_in(campaign, system))
    listed = ("star", "planet", "gas giant", "moon", "belt", "base", "jump point")
    return ", ".join(count(kinds[kind], kind) for kind in listed if kinds[kind])


def _resting_in(campaign: Campaign, system: str) -> list[Ship]:
    """The ships that are nowhere in particular in a system that has been only a point. They are at its main world."""
    if places_in(campaign, system):
        return []
    return [ship for ship in campaign.ships.values() if ship.location == Location(system=system) and not ship.trip]
