"""The terrain and regions that are hazards of the GM's own."""

from collections.abc import Sequence

from navigator.campaign.campaign import Campaign, reading
from navigator.campaign.parts.shapes import Shape
from navigator.campaign.records import Region, Terrain
from navigator.campaign.space.indexes import terrain_in


def modifying_regions(campaign: Campaign) -> list[tuple[Shape, int]]:
    """Those that change the check of a stage which crosses them, each with its modifier."""
    regions = (one for one in _among(campaign, "regions") if isinstance(one, Region))
    return [(one.shape, one.hazard.modifier) for one in regions if one.hazard and one.hazard.modifier]


def own_hazards(campaign: Campaign) -> list[Terrain | Region]:
    return _among(campaign, "terrain") + _among(campaign, "regions")


def own_hazards_in(campaign: Campaign, system: str) -> Sequence[Terrain | Region]:
    """Those inside that system, or with none named, those between the stars."""
    return [one for one in terrain_in(campaign, system) if one.hazard] if system else _among(campaign, "regions")


def _among(campaign: Campaign, table: str) -> list[Terrain | Region]:
    records = campaign.tables[table]
    ids = campaign.derived(
        ("own hazards", table), reading(table, "hazard"), lambda: [id for id, one in records.items() if one.hazard]
    )
    return [records[id] for id in ids]
