"""The few systems and lanes that say more than where they are. One pass over a galaxy serves all who want them."""

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Lane, System


def notable_systems(campaign: Campaign) -> list[System]:
    def find() -> list[System]:
        systems = campaign.systems.values()
        return [one for one in systems if one.details or one.shared or one.notes or one.description or one.landmark]

    return campaign.derived("notable systems", ["systems"], find)


def notable_lanes(campaign: Campaign) -> list[Lane]:
    def find() -> list[Lane]:
        return [one for one in campaign.lanes.values() if one.name or one.dates or one.closed]

    return campaign.derived("notable lanes", ["lanes"], find)
