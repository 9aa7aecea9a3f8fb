"""The part of the galaxy's legend that explains its style: colours, sizes, landmarks and Traveller's symbols."""

from typing import Any

from PySide6.QtGui import QPainter

from navigator.campaign.campaign import Campaign
from navigator.campaign.space.importance import LANDMARK, worths
from navigator.campaign.style.columns import Details
from navigator.campaign.style.key import Swatch, colour_key
from navigator.campaign.style.marks import is_sized
from navigator.campaign.style.traveller import profile_of
from navigator.render.draw import glyphs, symbols
from navigator.render.draw.canvas import Glyph
from navigator.render.draw.theme import Theme
from navigator.render.layers import hexes
from navigator.render.layers.stars import DIMMED

Entry = tuple[tuple[Any, ...], str]  # a glyph and its words


def style_entries(campaign: Campaign, stars: list[Entry]) -> list[Entry]:
    """`stars` are the classes of star, which a colour key takes the place of."""
    style = campaign.settings.style
    key = colour_key(campaign)
    listed = list(stars)
    if key:
        filtered = {value for name, value in style.filtered if name.casefold() == style.colour_by.casefold()}
        listed = [((heading,), key.title)]
        for one in key.classes:
            swatch: Glyph = (_swatch, one.shape, one.dark, one.light, _is_out(one, filtered))
            listed.append((swatch, one.label))
    if is_sized(campaign):
        listed.append(((_sizes,), f"Size: {style.size_by}"))
    if (worths(campaign) >= LANDMARK).any():
        listed.append(((symbols.landmark, 4.5), "Landmark"))
    return listed


def hex_entries(campaign: Campaign) -> list[Entry]:
    """The symbols that the worlds have from close by."""

    def gather() -> list[Entry]:
        profiles = {profile for system in campaign.systems.values() if (profile := profile_of(system))}
        bases = {hexes.BASES.get(letter, "Other base") for profile in profiles for letter in profile.bases}
        kinds = {profile.world for profile in profiles}
        zones = {profile.zone for profile in profiles}
        listed: list[Entry] = [((hexes.world, kind, 5.0), name) for kind, name in hexes.WORLDS.items() if kind in kinds]
        listed += [((hexes.gas_giant, 4.0), "Gas giant")] if any(profile.gas_giant for profile in profiles) else []
        listed += [((hexes.base, name, 4.5), name) for name in sorted(bases)]
        return listed + [((_zone, kind), f"{kind.capitalize()} zone") for kind in sorted(zones) if kind]

    return campaign.derived("hex legend", (), gather, campaign.index(Details).edition)


def heading(painter: QPainter, theme: Theme) -> None:
    """Stands in for the symbol of an entry that is only words."""


def _is_out(swatch: Swatch, filtered: set[str]) -> bool:
    return filtered.issuperset(swatch.values)


def _swatch(painter: QPainter, theme: Theme, shape: str, dark: str, light: str, out: bool) -> None:
    painter.setOpacity(painter.opacity() * (DIMMED if out else 1))
    symbols.classed(painter, theme, shape, dark if theme.dark else light, 4.2)


def _sizes(painter: QPainter, theme: Theme) -> None:
    for step, radius in ((-7, 1.5), (5, 2.8), (8, 4.5)):
        painter.translate(step, 0)
        glyphs.disc(painter, radius, theme.muted)


def _zone(painter: QPainter, theme: Theme, kind: str) -> None:
    painter.translate(0, 3)
    hexes.zone(painter, theme, kind, 8.0)
