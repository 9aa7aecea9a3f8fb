"""Ships and pins."""

import math

import numpy as np

from navigator.campaign.locations import Track
from navigator.campaign.records import Pin, Ship
from navigator.campaign.shapes import distance_to_lines
from navigator.geometry.markers import PIN_HEIGHT, Marker, pin_markers, ship_markers
from navigator.geometry.scene import Overlay
from navigator.render.draw import glyphs
from navigator.render.draw.canvas import Canvas, Glyph
from navigator.render.draw.pens import legible
from navigator.render.draw.text import Style
from navigator.render.labels.placement import Label, Layout, away_from
from navigator.render.layers.routes import line_of

_AT_REST = -45.0
_TROUBLE = {"stalled": "warning", "adrift": "warning", "lost": "danger", "stranded": "danger", "destroyed": "danger"}


def paint_ships(canvas: Canvas, layout: Layout, overlay: Overlay) -> list[Marker[Ship]]:
    campaign, theme = canvas.campaign, canvas.theme
    markers = ship_markers(campaign, canvas.sheet, canvas.camera, overlay.ships, overlay.active_ship)
    spots = [spot for spot in markers if canvas.camera.sees(spot.pixel, 60)]
    labels = list[Label]()
    flagship = campaign.ships.get(overlay.active_ship) or campaign.ship
    for spot in reversed(spots):
        ship, radius = spot.record, spot.radius
        secrecy, contact = canvas.secrecy(ship), canvas.is_contact(ship)
        active, faction = ship is flagship and not contact, campaign.factions.get(ship.faction)
        shade = theme.accent if active else legible(theme, faction.colour) if faction else theme.text
        status = "under-way" if ship.id in overlay.ships else ship.status
        glyph: Glyph = (glyphs.ship, shade, radius, _heading(canvas, spot, overlay, active), status, active)
        if contact:
            glyph = (glyphs.contact, 6.0)
        elif secrecy:
            glyph = (glyphs.veiled, glyph, secrecy, radius + 1)
        if spot.host:
            tether = np.add(spot.pixel, np.outer((0.3, 0.6), np.subtract(spot.host, spot.pixel)))
            canvas.lines(tether.reshape(1, 4), shade, 1, 0.6)
        if ship.id in overlay.ships:  # a stamp would step from pixel to pixel
            canvas.draw(glyph, spot.pixel)
        else:
            canvas.stamp(glyph, [spot.pixel], (24, 24))
        clearance = radius + (9 if secrecy else 2)
        layout.glyphs.add_disc(spot.pixel, clearance - 1)
        style = Style(13 if active else 12, theme.secret if secrecy else theme.muted if contact else shade, active)
        note = (status.upper(), Style(10, theme.tone(_TROUBLE[status]), True, 1.0)) if status in _TROUBLE else None
        name = "Unknown contact" if contact else ship.name or "Ship"
        label = Label(
            ship.id,
            name,
            style,
            spot.pixel,
            clearance,
            (),
            None if contact else note,
            away_from(spot.host, spot.pixel),
        )
        (layout.urgent if active else labels).append(label)
    layout.labels[:0] = labels
    return spots


def paint_pins(canvas: Canvas, layout: Layout) -> list[Marker[Pin]]:
    spots = [
        spot for spot in pin_markers(canvas.campaign, canvas.sheet, canvas.camera) if canvas.camera.sees(spot.pixel, 60)
    ]
    canvas.stamp((glyphs.pin, PIN_HEIGHT), [spot.pixel for spot in spots], (8, PIN_HEIGHT + 2))
    for spot in spots:
        layout.glyphs.add_disc(spot.pixel, spot.radius)
        layout.labels.append(Label(spot.record.id, spot.record.name, Style(12, canvas.theme.warning), spot.pixel, 7))
    return spots


def _heading(canvas: Canvas, spot: Marker[Ship], overlay: Overlay, active: bool) -> float:
    """Along the track that it is flying, or the planned route that it is on."""
    trip = spot.record.trip
    tracks: list[Track] = [trip.flight.track] if trip and trip.flight and trip.flight.track else []
    if active or spot.record.id in overlay.ships:
        tracks += [
            route.track for style in ("planned", "travelled") for route in overlay.routes if route.style == style
        ]
    for track in tracks:
        if (line := line_of(canvas, track)) is None:
            continue
        moving = (line[:-1] != line[1:]).any(axis=1)
        starts, ends = line[:-1][moving], line[1:][moving]
        if len(near := np.flatnonzero(distance_to_lines(spot.host or spot.anchor, starts, ends) < 4)):
            across, down = ends[near[-1]] - starts[near[-1]]
            return round(math.degrees(math.atan2(down, across)))
    return _AT_REST
