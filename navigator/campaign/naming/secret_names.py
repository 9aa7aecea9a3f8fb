"""Names that the program made from other names, such as a jump point's or a territory's. They are as secret."""

import re
from collections import defaultdict

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import LANE_ENDS, Campaign, reading
from navigator.campaign.records import Place, Region, Ship, System, Terrain, Thing
from navigator.campaign.space.indexes import KNOWN, Galaxy
from navigator.figures import worded

STAND_IN = "Jump point"
STRANGERS = "Unidentified craft"
_PREFIXES = ("jump to ", "jump from ")
_READS = (
    *reading("systems", "name", "known"),
    *LANE_ENDS,
    *reading("lanes", "known", "a_point", "b_point"),
    *reading("places", "name", "kind"),
)
_OTHER_READS = (
    *reading("places", "known", "parent"),
    *reading("terrain", "name", "kind", "parent"),
    *reading("regions", "name", "kind", "known", "faction"),
    *reading("factions", "name", "known"),
    *reading("ships", "name", "faction", "crewed", "last_seen"),
    *reading("backdrops"),
)


def borrowed_names(campaign: Campaign) -> dict[str, str]:
    """The plain name that the players get, by id, for each thing that is named after something still secret."""
    return campaign.derived("borrowed names", (*_READS, *_OTHER_READS), lambda: _borrowed(campaign))


def _borrowed(campaign: Campaign) -> dict[str, str]:
    plain = dict.fromkeys(telltale_points(campaign), STAND_IN)
    plain |= dict.fromkeys(campaign.backdrops, "Backdrop")  # it is named for its file
    held: list[Region | Ship] = [
        *campaign.regions.values(),
        *(_as_last_named(one) for one in campaign.ships.values() if not one.crewed),
    ]
    for thing in held:
        faction = campaign.factions.get(thing.faction)
        # A faction's craft bear only the first word of its name.
        if faction and faction.known != "charted" and _bears(thing, faction.name, _first_word(faction.name)):
            plain[thing.id] = STRANGERS if isinstance(thing, Ship) else worded(thing.kind)
    clouds = {region.name for region in campaign.regions.values() if region.known != "charted" and region.name}
    inside: list[Place | Terrain] = [*campaign.places.values(), *campaign.terrain.values()]
    for part in inside:
        planet = campaign.places.get(part.parent) if part.parent else None
        moon = planet and planet.known != "charted" and planet.name and part.name.startswith(planet.name)
        if moon or (part.kind == "nebula" and part.name in clouds):
            plain[part.id] = worded(part.kind)
    return plain


def _as_last_named(ship: Ship) -> Ship:
    whole = ship.last_seen.whole if ship.last_seen else None
    if whole is None:
        return ship
    return replace(ship, name=str(whole.get("name", "")), faction=str(whole.get("faction", "")))


def _bears(thing: Thing, *names: str) -> bool:
    return any(name and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", thing.name, re.IGNORECASE) for name in names)


def _first_word(name: str) -> str:
    return next((word for word in name.split() if word.casefold() != "the"), "")


def telltale_points(campaign: Campaign) -> frozenset[str]:
    """The jump points that are named for a system which the players have not charted, or for a hidden lane's end."""
    return campaign.derived("telltale points", _READS, lambda: _telltale(campaign))


def _telltale(campaign: Campaign) -> frozenset[str]:
    if not campaign.places:
        return frozenset()
    galaxy = campaign.index(Galaxy)
    found = set[str]()
    uncharted = galaxy.alive & (galaxy.known != KNOWN["charted"])
    hidden = galaxy.lane_known == KNOWN["hidden"]
    for near, far, field in ((0, 1, "a_point"), (1, 0, "b_point")):
        secret = galaxy.lane_alive & ~uncharted[galaxy.ends[:, near]] & (hidden | uncharted[galaxy.ends[:, far]])
        for slot in np.flatnonzero(secret):
            point = campaign.places.get(getattr(campaign.lanes[galaxy.lane_ids[slot]], field))
            beyond = campaign.systems[galaxy.ids[galaxy.ends[slot, far]]].name.casefold()
            if point and point.kind == "jump-point" and beyond and beyond in point.name.casefold():
                found.add(point.id)
    if uncharted.any():  # a point keeps its name when its lane is deleted
        named = campaign.derived("points by far end", reading("places", "name", "kind"), lambda: _by_far_end(campaign))
        for slot in np.flatnonzero(uncharted) if named else ():
            found.update(named.get(campaign.systems[galaxy.ids[slot]].name.casefold(), ()))
    return frozenset(found)


def _by_far_end(campaign: Campaign) -> dict[str, list[str]]:
    points = defaultdict(list)
    for place in campaign.places.values():
        if place.kind == "jump-point" and (name := place.name.casefold()).startswith(_PREFIXES):
            points[name.split(" ", 2)[2]].append(place.id)
    return points


def signposted(point: Place, beyond: System) -> Place:
    """The jump point named for the system that it leads to. It is renamed along with that system."""
    return replace(point, name=f"Jump to {beyond.name}"[:500], signpost=True)
