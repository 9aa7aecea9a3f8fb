"""The terrain and regions that are hazards of the GM's own."""

from navigator.campaign.campaign import Campaign, reading
from navigator.campaign.parts.shapes import Shape
from navigator.campaign.records import Region, Terrain


def modifying_regions(campaign: Campaign) -> list[tuple[Shape, int]]:
    """Those that change the check of a stage which crosses them, each with its modifier."""
    regions = (one for one in own_hazards(campaign) if isinstance(one, Region))
    return [(one.shape, one.hazard.modifier) for one in regions if one.hazard and one.hazard.modifier]


def own_hazards(campaign: Campaign) -> list[Terrain | Region]:
    def among(table: str) -> list[Terrain | Region]:
        records = campaign.tables[table]
        ids = campaign.derived(
            ("own hazards", table), reading(table, "hazard"), lambda: [id for id, one in records.items() if one.hazard]
        )
        return [records[id] for id in ids]

    return among("terrain") + among("regions")
