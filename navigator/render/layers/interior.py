"""What a nav map and an orbit view have in common: terrain and places."""

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.shapes import bounds
from navigator.campaign.records import Place, Terrain
from navigator.campaign.space.indexes import terrain_in
from navigator.geometry.culling import area
from navigator.geometry.markers import Marker, growth, place_markers
from navigator.geometry.projection import outline_of
from navigator.render.draw import glyphs
from navigator.render.draw.canvas import Canvas, Glyph
from navigator.render.draw.text import Style
from navigator.render.draw.theme import kind_name
from navigator.render.draw.worlds import surface_of
from navigator.render.labels.placement import Label, Layout, away_from
from navigator.render.layers.areas import paint_area

_MOST_MOONS_NAMED = 10
_FELT_EVERYWHERE = ("nova", "supernova", "neutron-star", "black-hole", "hypernova", "nebula")


def system_wide(campaign: Campaign, system: str) -> list[Terrain]:
    """With those that have no outline on any map, which would otherwise be seen nowhere."""
    return [one for one in terrain_in(campaign, system) if one.kind in _FELT_EVERYWHERE or not (one.shape or one.band)]


def paint_terrain(canvas: Canvas) -> list[Label]:
    terrain = terrain_in(canvas.campaign, canvas.sheet.system) if canvas.shows("hazards") else []
    shapes = [(one, shape) for one in terrain if (shape := outline_of(canvas.sheet, one))]
    shapes.sort(key=lambda pair: -area(bounds(pair[1])))
    return [label for one, shape in shapes if (label := paint_area(canvas, one, shape))]


def glyph_of(canvas: Canvas, place: Place, radius: float) -> Glyph:
    if canvas.is_contact(place):
        return glyphs.contact, min(radius, 7.0)
    if place.kind == "star":
        return glyphs.star, place.star or canvas.campaign.systems[place.system].star, radius * 0.85
    return glyphs.place, place.kind, radius, *surface_of(place)


def paint_places(canvas: Canvas, layout: Layout) -> list[Marker[Place]]:
    spots = place_markers(canvas.campaign, canvas.sheet, canvas.camera)
    theme = canvas.theme
    labels = []
    size = 14 if growth(canvas.sheet, canvas.camera) > 0.9 else 13
    hosts = {spot.anchor: spot.record.id for spot in spots if not spot.host}
    with_moons = {spot.host for spot in spots}
    stamps = []
    # Among the orbits, many moons' names would bury the planets'. They are named from closer by.
    moons = sum(bool(spot.host) and canvas.camera.sees(spot.pixel) for spot in spots)
    crowded = canvas.sheet.view == "orbits" and not canvas.sheet.around and moons > _MOST_MOONS_NAMED
    for spot in sorted(spots, key=lambda spot: bool(spot.host)):
        place = spot.record
        radius = round(spot.radius * 2) / 2
        if not canvas.camera.sees(spot.pixel, 200):
            continue
        glyph = glyph_of(canvas, place, radius)
        secrecy = canvas.secrecy(place)
        contact = canvas.is_contact(place)
        if secrecy:
            glyph = (glyphs.veiled, glyph, secrecy, radius)
        stamps.append((glyph, spot.pixel, radius * 3 + 8))
        clearance = radius + (8 if secrecy else 2)
        layout.glyphs.add_disc(spot.pixel, clearance - 1)
        beyond = 13.0 if not spot.host and spot.pixel in with_moons else 0.0
        minor = (bool(spot.host) and not place.main) or contact
        if crowded and spot.host and minor and not canvas.poster:
            continue
        style = Style(
            12 if minor else size, theme.secret if secrecy else theme.muted if minor else theme.text, not minor
        )
        name = "Unknown contact" if contact else place.name or kind_name(place.kind)
        lean = away_from(spot.host, spot.pixel)
        host = hosts[spot.anchor] if spot.host else ""
        labels.append(Label(place.id, name, style, spot.pixel, clearance, lean=lean, follows=host, beyond=beyond))
    canvas.stamp_each(stamps)
    layout.labels += labels if canvas.shows("names") else []
    return spots
