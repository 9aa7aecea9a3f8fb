"""The systems' details as columns, each read when it is first wanted and then kept current."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from itertools import chain
from operator import itemgetter

import numpy as np

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.naming.search_text import plain, slips, sort_key
from navigator.campaign.parts.shapes import bounds, contains
from navigator.campaign.records import Region, System
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.space.notable import notable_systems
from navigator.campaign.style.traveller import WITHIN_PROFILE, read_profile
from navigator.errors import NavigatorError

FACTION = "Faction"  # unless the systems have a detail of this name, whoever holds the territory that each is in
Pairs = tuple[tuple[str, str], ...]
Column = Mapping[str, str]  # by system id, with no entry for one that lacks the detail

_WITHIN_PROFILE = {name.casefold(): read for name, read in WITHIN_PROFILE.items()}
_NUMBER = re.compile(r"[{(\[~≈<>c. ]*?([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?) ?([a-z%]*)[})\]+ ]*")
_GROUPING = re.compile(r"(?<=\d)[, '\u00a0\u202f](?=\d{3}(?!\d))")
_SCALES = {"": 1, "%": 1, "k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "b": 1e9, "bn": 1e9, "billion": 1e9}
_SCALES |= {"trillion": 1e12}
_ANSWERS = {"yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0}


def value_in(pairs: Pairs, detail: str) -> str:
    key = detail.casefold()
    for name, value in pairs:
        if name.casefold() == key:
            return value.strip()
    profile = read_profile(pairs) if key in _WITHIN_PROFILE else None
    return _WITHIN_PROFILE[key](profile) if profile else ""


def amount_in(value: str) -> float | None:
    """The number in a value as people write one: "1,200", "2.5 million", "{ -1 }". Yes is 1, and no is 0."""
    text = _GROUPING.sub("", value.casefold().replace("−", "-")).replace(",", ".")
    if not (match := _NUMBER.fullmatch(text)) or match[2] not in _SCALES:
        return _ANSWERS.get(text)
    amount = float(match[1]) * _SCALES[match[2]]
    return amount if math.isfinite(amount) else None


class Details:
    """Every detail of every system. `edition` changes when one of them does, and not when a system only moves."""

    def __init__(self, campaign: Campaign) -> None:
        self.edition = 0
        self._pairs = {one.id: self.read(one) for one in notable_systems(campaign) if one.shared or one.details}
        self._counts = Counter(map(itemgetter(0), chain.from_iterable(self._pairs.values())))
        self._columns: dict[str, dict[str, str]] = {}

    @staticmethod
    def read(system: System) -> Pairs:
        return system.shared + system.details

    @property
    def names(self) -> list[str]:
        """The details' names, in the order of the file that they came from."""
        names: dict[str, str] = {}
        for name in (name for name, count in self._counts.items() if count and name.strip()):
            names.setdefault(name.casefold(), name)
        if "uwp" in names:
            names |= {name.casefold(): name for name in WITHIN_PROFILE if name.casefold() not in names}
        return list(names.values())

    def has(self, detail: str) -> bool:
        return detail.casefold() in map(str.casefold, self.names)

    def column(self, detail: str) -> Column:
        if (key := detail.casefold()) not in self._columns:
            self._columns[key] = {id: value for id, pairs in self._pairs.items() if (value := value_in(pairs, key))}
        return self._columns[key]

    def update(self, edit: Edit) -> None:
        for change in edit.changes:
            if not isinstance(system := change.record, System):
                continue
            pairs = self.read(system) if change.after else ()
            if pairs == self._pairs.get(system.id, ()):
                continue
            self.edition += 1
            self._counts.subtract(name for name, _ in self._pairs.get(system.id, ()))
            self._counts.update(name for name, _ in pairs)
            self._pairs[system.id] = pairs
            for key, column in self._columns.items():
                if value := value_in(pairs, key):
                    column[system.id] = value
                else:
                    column.pop(system.id, None)


def held_territories(campaign: Campaign) -> list[Region]:
    regions = campaign.regions.values()
    return [one for one in regions if one.kind == "territory" and one.faction in campaign.factions]


def is_by_territory(campaign: Campaign, detail: str) -> bool:
    return detail.casefold() == FACTION.casefold() and not campaign.index(Details).has(FACTION)


def detail_names(campaign: Campaign) -> list[str]:
    """All that the map can be styled by."""
    by_territory = is_by_territory(campaign, FACTION) and held_territories(campaign)
    return ([FACTION] if by_territory else []) + campaign.index(Details).names


def detail_called(campaign: Campaign, text: str) -> str:
    """The detail that someone means, as the campaign spells it."""
    names = detail_names(campaign)
    found = [name for name in names if name.casefold() == text.strip().casefold()]
    found = found or [name for name in names if plain(name) == plain(text)]
    if not found and (near := slips(plain(text), [plain(name) for name in names])):
        found = [name for name in names if plain(name) in near[0]]
    if len(found) == 1:
        return found[0]
    listed = ", ".join(sorted(found or names, key=sort_key)[:40])
    choice = f" Choose from {listed}." if listed else ""
    raise NavigatorError(f"No system has a detail called “{text}”.{choice}")


def column_of(campaign: Campaign, detail: str) -> Column:
    if not is_by_territory(campaign, detail):
        return campaign.index(Details).column(detail)
    return campaign.derived("holders", ("systems", "regions", "factions"), lambda: _holders(campaign))


def edition_of(campaign: Campaign, detail: str) -> object:
    """Changes whenever an array made from the column might."""
    if detail and is_by_territory(campaign, detail):
        return campaign.derived("holders' edition", ("systems", "regions", "factions"), object)
    return campaign.index(Details).edition, len(campaign.index(Galaxy).ids), len(campaign.systems)


def systems_with(campaign: Campaign, detail: str, value: str) -> list[str]:
    """The ids of the systems that have that value, whatever its accents, case or punctuation."""
    column = column_of(campaign, detail_called(campaign, detail))
    values = set(column.values())
    meant = {value} & values or {one for one in values if plain(one) == plain(value)}
    if not meant:
        listed = ", ".join(sorted(values, key=sort_key)[:20])
        raise NavigatorError(f"No system's {detail} is “{value}”. Some are {listed}.")
    return [id for id, held in column.items() if held in meant]


def _holders(campaign: Campaign) -> dict[str, str]:
    """Where territories overlap, the smaller holds the system."""

    def area(region: Region) -> float:
        left, top, right, bottom = bounds(region.shape)
        return (right - left) * (bottom - top)

    galaxy = campaign.index(Galaxy)
    holders: dict[str, str] = {}
    for region in sorted(held_territories(campaign), key=area, reverse=True):
        if name := campaign.factions[region.faction].name.strip():
            inside = np.flatnonzero(contains(region.shape, galaxy.xy) & galaxy.alive)
            holders |= dict.fromkeys((galaxy.ids[slot] for slot in inside.tolist()), name)
    return holders
