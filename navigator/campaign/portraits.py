"""Which records have which picture."""

from collections.abc import Sequence
from functools import partial

from navigator.campaign.campaign import Campaign, reading
from navigator.campaign.records import Backdrop, Picture, Record

PORTRAYED = ("systems", "places", "ships", "factions", "roster")


def portrayed(campaign: Campaign, picture: str) -> list[Record]:
    def by_picture(table: str) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for record in campaign.tables[table].values():
            if record.portrait:
                found.setdefault(record.portrait, []).append(record.id)
        return found

    kept = (
        (table, campaign.derived(("portraits", table), reading(table, "portrait"), partial(by_picture, table)))
        for table in PORTRAYED
    )
    return [campaign.tables[table][id] for table, found in kept for id in found.get(picture, ())]


def unused_pictures(campaign: Campaign, leaving: Sequence[Record]) -> list[Picture]:
    """The pictures that nothing will show once these records are gone."""
    ids = {record.id for record in leaving}
    pictures = {one.picture if isinstance(one, Backdrop) else getattr(one, "portrait", "") for one in leaving}
    pictures -= {backdrop.picture for backdrop in campaign.backdrops.values() if backdrop.id not in ids}
    held = (campaign.pictures[id] for id in sorted(pictures) if id in campaign.pictures)
    return [picture for picture in held if all(one.id in ids for one in portrayed(campaign, picture.id))]
