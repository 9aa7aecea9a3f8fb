"""Craft to meet on a generated map."""

from collections.abc import Iterator
from random import Random

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Craft, new_id

_NAVY = {"light fighter": 90, "heavy fighter": 160, "patrol cutter": 280, "corvette": 430, "destroyer": 750}
_NEUTRAL = {"Courier": 70, "Raider": 130, "Prospector": 190, "Free trader": 310, "Bulk hauler": 480}


def stock_roster(campaign: Campaign, random: Random) -> Iterator[Craft]:
    """Civilians for neutral space and a navy for each faction, whose strengths differ a little."""
    for name, si in _NEUTRAL.items():
        yield Craft(id=new_id(random), name=name, si=si)
    for faction in campaign.factions.values():
        for role, si in _NAVY.items():
            name = f"{faction.name[:400]} {role}".strip()
            yield Craft(id=new_id(random), name=name, si=si + 5 * random.randint(-4, 4), faction=faction.id)
