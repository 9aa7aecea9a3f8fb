"""Psi-Wars' part in a generated galaxy."""

from collections.abc import Iterator
from random import Random

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Record
from navigator.rulesets.psiwars.fields import Approach, Crew, Current, Storm

# Most connections are easy, so that the hard ones make choke points.
_MINOR_LANES = (0, 0, 0, 1, 1, 2, 2, 3, 4, 5)
_APPROACHES = (2, 3, 8, 9, 10)


def furnished(campaign: Campaign, random: Random) -> Iterator[Record]:
    for lane in campaign.lanes.values():
        if lane.kind != "major" and (difficulty := random.choice(_MINOR_LANES) + 4 * (lane.kind == "wormhole")):
            yield Current(difficulty, chart=int(difficulty > 1 and random.random() < 0.3)).on(lane)
    for system in campaign.systems.values():
        if random.random() < 0.04:
            yield Approach(random.choice(_APPROACHES)).on(system)
    for region in campaign.regions.values():
        if region.kind == "storm":
            yield Storm(random.randint(1, 4)).on(region)
    for ship in campaign.ships.values():
        yield Crew(navigation=15, rating=3, mechanic=13, cartography=12, area_knowledge=12).on(ship)
