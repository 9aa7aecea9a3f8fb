"""A destination that is described and not named: fuel, a kind of place, or whatever has some detail."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import get_args

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.search_text import plain
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Place, PlaceKind, Ship, System
from navigator.campaign.space.whereabouts import location_of
from navigator.campaign.style.columns import (
    Details,
    amount_in,
    column_of,
    detail_called,
    detail_names,
    systems_with,
    value_in,
)
from navigator.campaign.style.traveller import Profile, profile_of
from navigator.errors import NavigatorError
from navigator.travel.ruleset import Rulebook

_FUEL = ("fuel", "port", "refuel", "refuelling", "refueling")
_KINDS = {plain(kind): kind for kind in get_args(PlaceKind)} | {"station": "base", "world": "planet"}
# A Traveller world says these in code. Starports of class A and B build ships.
_IN_A_PROFILE: dict[str, Callable[[Profile], bool]] = {
    "shipyard": lambda world: world.starport in "AB",
    "naval base": lambda world: not set(world.bases).isdisjoint("NK"),
    "scout base": lambda world: not set(world.bases).isdisjoint("SV"),
    "base": lambda world: bool(world.bases),
    "gas giant": lambda world: world.gas_giant,
}
_ABSENT = ("", "no", "n", "none", "false", "na", "unknown")
_WORD = re.compile(r"\w+")
_LONGEST_VALUE = 200  # characters. A longer one is prose, in which any short word would be found.


@dataclass(frozen=True)
class Sought:
    name: str  # as it was asked for, such as "shipyard" or "Starport=A"
    places: tuple[Location, ...]


def is_a_kind(text: str) -> bool:
    """Whether it is one of the words that mean the same on every map, such as "fuel" or "gas giant"."""
    return plain(text) in _FUEL or plain(text) in _KINDS


def kinds_on(campaign: Campaign) -> list[str]:
    """Those worth offering on this map, each as `sought` takes it."""
    present = {place.kind for place in campaign.places.values()}
    kinds = [kind.replace("-", " ") for kind in ("base", "planet", "gas-giant", "jump-point") if kind in present]
    return list(dict.fromkeys(["fuel", *kinds, *(_IN_A_PROFILE if campaign.index(Details).has("UWP") else ())]))


def sought(rulebook: Rulebook, campaign: Campaign, ship: Ship, text: str) -> Sought:
    """Everywhere that fits "fuel", "gas giant", "Starport=A", "starport A" or "shipyard".

    Raises `NavigatorError` if nowhere does.
    """
    name = " ".join(text.split())
    if "=" in name:
        found = _with_detail(campaign, *(part.strip() for part in name.split("=", 1)))
    elif plain(name) in _FUEL:
        found = _with_fuel(rulebook, campaign, ship)
    else:
        found = _of_kind(campaign, name) or _described_as(campaign, name) or _called(campaign, name)
    if not found:
        details = ", ".join(detail_names(campaign)[:12])
        hint = f"Try fuel, a kind of place such as base, or DETAIL=VALUE{f' with one of {details}' if details else ''}."
        raise NavigatorError(f"Nowhere on the map is or has “{name}”. {hint}")
    return Sought(name, tuple(dict.fromkeys(map(location_of, found))))


def _with_detail(campaign: Campaign, detail: str, value: str) -> list[System | Place]:
    places = [one for one in campaign.places.values() if value_in(one.shared + one.details, detail)]
    try:
        column = column_of(campaign, detail_called(campaign, detail))
        alike = [id for id, held in column.items() if held.casefold() == value.casefold()]
        return [campaign.systems[id] for id in alike or systems_with(campaign, detail, value)]
    except NavigatorError:
        if not places:
            raise
    return [one for one in places if plain(value_in(one.shared + one.details, detail)) == plain(value)]


def _with_fuel(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> list[System | Place]:
    """Where the rules burn fuel inside a system, the ship must get to the very place that sells it."""
    local = rulebook.local(campaign)
    places = list(campaign.places.values()) if local.tank(campaign, ship) else []
    mapped = {place.system for place in places}
    ports = [system for system in campaign.systems.values() if system.port and system.id not in mapped]
    return [*(place for place in places if local.refuels_at(ship, place)), *ports]


def _of_kind(campaign: Campaign, name: str) -> list[System | Place]:
    kind = _KINDS.get(plain(name))
    places = [place for place in campaign.places.values() if place.kind == kind]
    fits = next((test for what, test in _IN_A_PROFILE.items() if plain(what) == plain(name)), None)
    if not fits or not campaign.index(Details).has("UWP"):
        return [*places]
    mapped = {place.system for place in places}
    worlds = (one for one in campaign.systems.values() if one.id not in mapped)
    return [*places, *(one for one in worlds if (world := profile_of(one)) and fits(world))]


def _described_as(campaign: Campaign, name: str) -> list[System | Place]:
    """By the surest reading that fits: a detail with its value, a detail that is there, or words in a value."""
    wanted = plain(name)
    columns = {plain(detail): column_of(campaign, detail) for detail in detail_names(campaign)}
    pairs: list[tuple[System | Place, str, str]] = [
        (campaign.systems[id], detail, value) for detail, column in columns.items() for id, value in column.items()
    ]
    pairs += [(one, plain(key), value) for one in campaign.places.values() for key, value in one.shared + one.details]
    # Most values come many times over, so each is judged once.
    distinct = {(detail, value) for _, detail, value in pairs if len(value) <= _LONGEST_VALUE}
    readings = (
        {(detail, value) for detail, value in distinct if wanted in (detail + plain(value), plain(value) + detail)},
        {(detail, value) for detail, value in distinct if detail == wanted and _is_there(value)},
        {(detail, value) for detail, value in distinct if has_words(value, name)},
    )
    meant = next(filter(None, readings), set())
    return [record for record, detail, value in pairs if (detail, value) in meant]


def _called(campaign: Campaign, name: str) -> list[System | Place]:
    """A base called "Oss Shipyard" is a shipyard, though no detail says so."""
    records: list[System | Place] = [*campaign.places.values(), *campaign.systems.values()]
    word = name.casefold()
    return [one for one in records if word in one.name.casefold() and has_words(one.name, name)]


def _is_there(value: str) -> bool:
    return any(letter.isalnum() for letter in value) and plain(value) not in _ABSENT and amount_in(value) != 0


def has_words(text: str, words: str) -> bool:
    """Whether they come in it as whole words, with or without a plural's s, and not after a "no"."""

    def spelt(some: str) -> str:
        stems = (plain(word).removesuffix("s") if len(word) > 3 else plain(word) for word in _WORD.findall(some))
        return f" {' '.join(stems)} "

    whole = spelt(text)
    part = spelt(words)
    return bool(part.strip()) and part in whole and f" no{part}" not in whole
