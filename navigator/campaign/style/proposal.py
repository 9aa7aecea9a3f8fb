"""The obvious style for a map that has just been imported."""

from collections import Counter

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.search_text import plain
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.style.choices import MapStyle
from navigator.campaign.style.columns import Details
from navigator.campaign.style.key import MOST_CLASSES, amounts_of, key_for
from navigator.campaign.style.marks import standing

# The likeliest first.
_POLITICAL = ("allegiance", "faction", "owner", "polity", "empire", "affiliation", "region", "sector", "province")
_SIZING = ("population", "pop", "importance")
_PROBES = 200


def proposed_style(campaign: Campaign) -> MapStyle:
    """Coloured by a detail that divides the map into a few large parts, and sized by population if it gives one."""
    details = campaign.index(Details)
    dividing = [name for name in details.names if _divides(campaign, name)]
    named = [name for word in _POLITICAL for name in dividing if plain(name).removesuffix("name") == word]
    if not named and dividing:  # under any other heading, or none, such a detail is told by how it lies
        best = max(dividing, key=lambda name: _clustering(campaign, name))
        named = [best] if _clustering(campaign, best) > 0.5 else []
    sizing = [name for name in details.names if plain(name) in _SIZING and standing(campaign, name) is not None]
    return MapStyle(colour_by=next(iter(named), ""), size_by=next(iter(sizing), ""))


def _divides(campaign: Campaign, detail: str) -> bool:
    counts = Counter(campaign.index(Details).column(detail).values())
    coloured = sum(count for _, count in counts.most_common(MOST_CLASSES))
    return 1 < len(counts) < counts.total() and coloured >= len(campaign.systems) * 0.6 and not amounts_of(counts)


def _clustering(campaign: Campaign, detail: str) -> float:
    """How much likelier than by chance a system's nearest neighbour is in its class: 0 for no more, 1 for always."""
    key = key_for(campaign, detail)
    assert key
    galaxy = campaign.index(Galaxy)
    alive = np.flatnonzero(galaxy.alive)
    alive = alive[:: len(alive) // 5_000 + 1]
    points = galaxy.xy[alive].view(complex).ravel()
    codes = key.codes[alive]
    probes = np.arange(len(alive))[:: len(alive) // _PROBES + 1]
    apart = np.abs(points[probes, None] - points)
    apart[np.arange(len(probes)), probes] = np.inf
    alike = float((codes[apart.argmin(axis=1)] == codes[probes]).mean())
    chance = float(((np.bincount(codes) / len(codes)) ** 2).sum())
    return (alike - chance) / max(1 - chance, 1e-9)
