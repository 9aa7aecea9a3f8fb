"""The words by which `crosses('…')` knows a region or a hazard."""

from collections.abc import Iterable, Mapping
from typing import get_args

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.own_rule import Rule
from navigator.campaign.records import Faction, Region, RegionKind, Terrain, TerrainKind
from navigator.homebrew.formulas import looked_up, word_for
from navigator.homebrew.vocabulary import names_read

HOSTILE = "hostile"  # territory whose holder is hostile to the ship's faction
# These name nothing on any one map, so the players may always read them.
KINDS = frozenset(map(word_for, (*get_args(RegionKind), *get_args(TerrainKind), "hazard", HOSTILE))) - {"unknown"}


def words_for(area: Region | Terrain, factions: Mapping[str, Faction]) -> set[str]:
    """Its kind, its name, its hazard's name and the name of the faction that holds it."""
    words = [area.kind, area.name]
    if area.hazard:
        words += ["hazard", area.hazard.name]
    if isinstance(area, Region) and (holder := factions.get(area.faction)):
        words.append(holder.name)
    return set(map(word_for, words))


def called(word: str, areas: Iterable[Region | Terrain], campaign: Campaign, faction: str) -> list[Region | Terrain]:
    """Those of the areas that the word stands for, to a ship of that faction."""
    if word == HOSTILE:
        return [one for one in areas if isinstance(one, Region) and campaign.hostile(faction, one.faction)]
    return [one for one in areas if word in words_for(one, campaign.factions)]


def names_crossed(rule: Rule) -> frozenset[str]:
    """The words in the rule that name particular things, and not kinds."""
    return frozenset(looked_up("crosses", names_read(rule))) - KINDS


def unmatched(rule: Rule, campaign: Campaign) -> list[str]:
    """Those of them that name nothing on the map, and so may be mistyped."""
    areas: list[Region | Terrain] = [*campaign.regions.values(), *campaign.terrain.values()]
    return sorted(word for word in names_crossed(rule) if not called(word, areas, campaign, ""))
