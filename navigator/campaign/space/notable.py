"""The few systems and lanes that say more than where they are. One pass over a galaxy serves all who want them."""

from collections.abc import Iterable

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Lane, System


def notable_among(systems: Iterable[System]) -> list[System]:
    return [one for one in systems if one.details or one.shared or one.notes or one.description or one.landmark]


def notable_lanes_among(lanes: Iterable[Lane]) -> list[Lane]:
    return [one for one in lanes if one.name or one.dates or one.closed]


def notable_systems(campaign: Campaign, found: list[System] | None = None) -> list[System]:
    """`found` are they, if the caller has just seen every system."""
    systems = campaign.systems.values()
    return campaign.derived("notable systems", ["systems"], lambda: notable_among(systems) if found is None else found)


def notable_lanes(campaign: Campaign, found: list[Lane] | None = None) -> list[Lane]:
    lanes = campaign.lanes.values()
    return campaign.derived("notable lanes", ["lanes"], lambda: notable_lanes_among(lanes) if found is None else found)
