"""What the way crosses, for a rule whose formulas ask: `crosses('nebula')`."""

from collections.abc import Sequence

import numpy as np

from navigator.campaign.campaign import Campaign, reading
from navigator.campaign.parts.locations import Track
from navigator.campaign.parts.own_rule import Scalar
from navigator.campaign.parts.shapes import Bools, Floats, touches
from navigator.campaign.records import Region
from navigator.campaign.space.indexes import terrain_in
from navigator.campaign.space.whereabouts import galaxy_point
from navigator.campaign.trips import Step
from navigator.homebrew.way import called
from navigator.travel.tracks import crosses

REGIONS = (
    *reading("regions", "name", "kind", "hazard", "shape", "faction"),
    *reading("factions", "name", "hostile_to"),
)


def crossed_by(campaign: Campaign, words: Sequence[str], faction: str, starts: Floats, ends: Floats) -> Bools:
    """For each straight line across the galaxy, a row that says which of the words it crosses."""
    crossed = np.zeros((len(starts), len(words)), bool)
    for column, word in enumerate(words):
        for region in called(word, campaign.regions.values(), campaign, faction):
            assert isinstance(region, Region)
            crossed[:, column] |= touches(region.shape, starts, ends)
    return crossed


def way_names(words: Sequence[str], crossed: Sequence[bool]) -> dict[str, Scalar]:
    return {f"crosses:{word}": bool(is_crossed) for word, is_crossed in zip(words, crossed, strict=True)}


def of_jump(campaign: Campaign, words: Sequence[str], faction: str, step: Step) -> dict[str, Scalar]:
    if not words:
        return {}
    start, end = (np.array([galaxy_point(campaign, one)]) for one in (step.start, step.end))
    return way_names(words, crossed_by(campaign, words, faction, start, end)[0].tolist())


def of_transit(
    campaign: Campaign, words: Sequence[str], faction: str, step: Step, track: Track | None
) -> dict[str, Scalar]:
    """A transit crosses the terrain on its track, and the regions that its system lies in."""
    names = of_jump(campaign, words, faction, step)
    for word in words if track else ():
        areas = called(word, terrain_in(campaign, step.start.system), campaign, faction)
        if any(track and crosses(track, area) for area in areas):
            names[f"crosses:{word}"] = True
    return names
