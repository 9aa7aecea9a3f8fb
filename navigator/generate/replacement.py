"""Giving a system a new interior without stranding what was in the old one."""

from navigator.campaign.campaign import Campaign, Change, Edit
from navigator.campaign.editing.references import Schemas
from navigator.campaign.editing.removal import removal
from navigator.campaign.records import Record
from navigator.campaign.space.indexes import places_in, terrain_in
from navigator.campaign.space.whereabouts import title_of
from navigator.generate.interior import generate_interior


def replace_interior(campaign: Campaign, system: str, seed: int | str, schemas: Schemas) -> Edit:
    """One edit. Ships, pins and journeys that were at an old place keep its coordinates."""
    name = f"Generate {title_of(campaign.systems[system])}"
    old: list[Record] = [*places_in(campaign, system), *terrain_in(campaign, system)]
    fresh = {record.id: record for record in generate_interior(campaign, system, seed)}
    cleared = removal(campaign, name, [record for record in old if record.id not in fresh], schemas)
    return cleared.then(Edit(name, tuple(Change(campaign.get(id), record) for id, record in fresh.items())))
