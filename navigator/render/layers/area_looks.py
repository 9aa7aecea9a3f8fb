"""What an area is drawn as, and how it is named. None of it depends on the camera."""

from typing import NamedTuple

from navigator.campaign.records import Region, Terrain
from navigator.campaign.style.choices import Layer
from navigator.campaign.style.key import colour_key
from navigator.figures import dotted
from navigator.render.draw.canvas import Canvas
from navigator.render.draw.symbols import shade_of
from navigator.render.draw.text import Style
from navigator.render.draw.theme import hue, kind_name, legible, mix

Area = Terrain | Region
OWN_LOOKS = {"dots": "dense-dust", "crosses": "dark-matter", "hatching": "corona", "haze": "nebula"}


class Look(NamedTuple):
    kind: str  # that it is drawn as
    shade: str
    secrecy: str
    name: str
    ink: str  # of its name
    note: tuple[str, Style] | None


def layer_of(area: Area) -> Layer:
    return "territories" if area.kind == "territory" else "hazards"


def look_of(canvas: Canvas, area: Area) -> Look:
    if not (look := canvas.kept.get(key := ("area", area.id))):
        kind, shade = _drawn_as(canvas, area)
        name, note = caption(canvas, area)
        theme = canvas.theme
        secrecy = canvas.secrecy(area)
        held = kind == "territory"
        ink = theme.secret if secrecy else mix(shade, theme.text, 0.15 if held else 0.4)
        second = (note, Style(11, mix(ink, theme.space, 0.1))) if note else None
        look = canvas.kept[key] = Look(kind, shade, secrecy, name.upper() if held else name, ink, second)
    return look


def caption(canvas: Canvas, area: Area) -> tuple[str, str]:
    """Its name, and what else there is to say."""
    if canvas.is_contact(area):
        return "Unknown contact", ""
    faction = canvas.campaign.factions.get(area.faction) if isinstance(area, Region) else None
    if area.hazard and area.kind == "unknown":
        note = dotted(area.hazard.name if area.name else "", canvas.secrecy(area))
        return area.name or area.hazard.name or "Hazard", note
    what = (faction.name if faction else "") if area.kind == "territory" else kind_name(area.kind)
    name = area.name or what
    erupting = "erupting" if isinstance(area, Terrain) and area.erupting else ""
    kind = "" if what.casefold() in name.casefold() else what
    return name, dotted(kind, area.hazard.name if area.hazard else "", erupting, canvas.secrecy(area))


def _drawn_as(canvas: Canvas, area: Area) -> tuple[str, str]:
    if area.hazard and area.kind == "unknown" and not canvas.is_contact(area):
        return OWN_LOOKS[area.hazard.look], legible(canvas.theme, area.hazard.colour)
    kind = "unknown" if canvas.is_contact(area) else area.kind
    faction = canvas.campaign.factions.get(area.faction) if isinstance(area, Region) and kind == "territory" else None
    if not faction:
        return kind, hue(canvas.theme, kind)
    # While systems are coloured by who holds them, a territory has its holder's colour in the legend.
    key = colour_key(canvas.campaign)
    swatch = key.swatch_of(faction.name) if key else None
    return kind, legible(canvas.theme, shade_of(canvas.theme, swatch) if swatch else faction.colour)
