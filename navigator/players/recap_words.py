"""The small words of a recap: places as a story calls them, lists, and users' text made safe to post."""

import textwrap

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.links import without_links
from navigator.campaign.naming.spots import is_coordinates, place_near, spot_name
from navigator.campaign.parts.facts import Spot
from navigator.campaign.records import LogEntry
from navigator.campaign.space.whereabouts import title_of
from navigator.players.chat import inert

_PIECE = 280  # characters, which is less than `inert` cuts off


def sentence(text: str) -> str:
    text = inert(text)
    return text if not text or text.endswith((".", "!", "?", "…")) else f"{text}."


def quoted(text: str) -> list[str]:
    """Each line of the GM's own words, whole and in italics."""
    lines = (
        " ".join(map(inert, textwrap.wrap(line, _PIECE, break_on_hyphens=False)))
        for line in without_links(text).splitlines()
    )
    return [f"*{line}*" for line in lines if line]


def ship_name(players: Campaign, entry: LogEntry) -> str:
    ship = players.ships.get(entry.ship)
    return inert(entry.account.ship or (title_of(ship) if ship else "The crew"))


def place_name(players: Campaign, spot: Spot | None) -> str:
    """The name of a place, a system or a carrier. It is empty for open space, and a jump point goes by its system."""
    if not spot:
        return ""
    if (carrier := players.ships.get(spot.aboard)) and not spot.site:
        return inert(title_of(carrier))
    if spot.name:
        return inert(spot.name)
    if is_coordinates(spot) or spot.system not in players.systems:
        return ""
    place = players.places.get(spot.site.place) if spot.site else None
    return inert(title_of(place if place and not is_jump_point(players, spot) else players.systems[spot.system]))


def is_jump_point(players: Campaign, spot: Spot) -> bool:
    place = players.places.get(spot.site.place) if spot.site else None
    return bool(place and place.kind == "jump-point")


def where(players: Campaign, spot: Spot | None) -> str:
    """Such as "at Harrow", "near Nav 3" or "in deep space near Oss"."""
    if not spot:
        return ""
    spot = replace(spot, aboard="")
    if is_jump_point(players, spot) and not spot.name:
        return f"at a jump point in {place_name(players, spot)}"
    if name := place_name(players, spot):
        return f"at {name}"
    if near := place_near(players, spot):
        return f"{'at' if near.square and near.square == spot.square else 'near'} {inert(near.name)}"
    if system := players.systems.get(spot.system):
        return f"in {inert(title_of(system))}"
    name = spot_name(players, spot)
    return f"in {inert(name[0].lower() + name[1:])}"
