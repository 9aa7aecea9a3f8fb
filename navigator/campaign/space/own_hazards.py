"""The terrain and regions that are hazards of the GM's own."""

from navigator.campaign.campaign import Campaign, reading
from navigator.campaign.records import Region, Terrain


def own_hazards(campaign: Campaign) -> list[Terrain | Region]:
    def among(table: str) -> list[Terrain | Region]:
        records = campaign.tables[table]
        ids = campaign.derived(
            ("own hazards", table), reading(table, "hazard"), lambda: [id for id, one in records.items() if one.hazard]
        )
        return [records[id] for id in ids]

    return among("terrain") + among("regions")
