"""How large each system and its name are drawn: the style's sizes, and three tiers of importance."""

import numpy as np
from numpy.typing import NDArray

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.shapes import Floats, Ints
from navigator.campaign.space.importance import LANDMARK, Same, ranks, worths
from navigator.campaign.style.marks import is_sized, sizes
from navigator.render.draw.canvas import Canvas
from navigator.render.draw.shapes import radius_for
from navigator.render.draw.text import Style
from navigator.render.draw.theme import mix

MINOR, USUAL, MAJOR = range(3)
_TIERED = range(150, 20_001)  # systems; on other maps only landmarks stand out
_GROWTH = np.array([1.0, 1.15, 1.6])
_STANDS_OUT = 5  # worth above the median


def tiers(campaign: Campaign) -> NDArray[np.int8] | None:
    """The tier of the system in each `Galaxy` slot, or None if all are `USUAL`."""
    worth = worths(campaign)

    def sort() -> NDArray[np.int8] | None:
        tier = np.full(len(worth), USUAL, np.int8)
        if len(campaign.systems) in _TIERED:
            place = ranks(campaign)[0]
            notable = worth >= np.median(worth) + _STANDS_OUT
            if notable.sum() >= len(worth) / 20:
                tier[~notable] = MINOR
                tier[notable & (place < 1.3 * len(worth) ** 0.5)] = MAJOR
        tier[worth >= LANDMARK] = MAJOR
        return tier if (tier != USUAL).any() else None

    return campaign.derived("tiers", (), sort, Same(worth))


def tiers_of(campaign: Campaign, slots: Ints) -> Ints:
    tier = tiers(campaign)
    return np.full(len(slots), USUAL) if tier is None else tier.take(slots).astype(np.intp)


def radii_of(campaign: Campaign, slots: Ints, room: float) -> Floats:
    """The systems' radii, rounded to half a pixel so that there are few pictures to keep."""
    radius = radius_for(room)
    if is_sized(campaign):
        growth = sizes(campaign).take(slots)
    elif (tier := tiers(campaign)) is not None:
        growth = (_GROWTH if len(campaign.systems) in _TIERED else np.array([1, 1, 1.25])).take(tier.take(slots))
    else:
        return np.full(len(slots), radius)
    radii: Floats = np.rint(2 * radius * growth) / 2
    return radii


def radius_of(campaign: Campaign, slot: int, room: float) -> float:
    if tiers(campaign) is None and not campaign.settings.style.size_by:
        return radius_for(room)
    return float(radii_of(campaign, np.array([slot]), room)[0])


def name_styles(canvas: Canvas, room: float, backing: str) -> tuple[Style, Style, Style]:
    """The style of each tier's names on a crowded map."""
    theme = canvas.theme
    size = 13 if room > 60 else 12
    major = size + 1 + round(2 * min(canvas.trim - 1, 2))
    return (
        Style(size - 1 - canvas.poster, mix(theme.text, theme.space, 0.24), backing=backing),
        Style(size, theme.text, backing=backing),
        Style(major, theme.text, True, backing=backing),
    )
