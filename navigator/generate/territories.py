"""Territories from a column: each of its values becomes a faction that holds the space round its systems."""

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Faction, Known, Record, Region, new_id
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.style.key import key_for
from navigator.campaign.style.provinces import lands, sampled_systems
from navigator.campaign.style.public import is_shared
from navigator.errors import NavigatorError

_MOST_PIECES = 12  # of one territory


def territories_from(campaign: Campaign, detail: str) -> list[Record]:
    """They start hidden unless the players know the detail."""
    key = key_for(campaign, detail)
    survey = key and sampled_systems(campaign.index(Galaxy), key)
    if not (key and survey) or len(survey[0]) < 3 or not any(swatch.named for swatch in key.classes):
        raise NavigatorError(f"{detail} does not name any holders. Choose a detail such as Allegiance or Region.")
    known: Known = "charted" if is_shared(campaign, detail) else "hidden"
    factions = {faction.name: faction for faction in campaign.factions.values()}
    made: list[Record] = []
    for code, pieces in lands(*survey).items():
        swatch = key.classes[code]
        if not (swatch.named and swatch.values[0]):
            continue
        name = swatch.label[:500]
        faction = factions.get(name) or Faction(id=new_id(), name=name, colour=swatch.dark, known=known)
        made.append(faction)
        made += [
            Region(id=new_id(), name=name, kind="territory", shape=shape, faction=faction.id, known=known)
            for shape in pieces[:_MOST_PIECES]
        ]
    return made
