"""Ships and pins."""

import math

import numpy as np

from navigator.campaign.fleet import believed_at, carried, hull_of, on_the_map, wing_name
from navigator.campaign.parts.locations import Track
from navigator.campaign.parts.shapes import distance_to_lines
from navigator.campaign.records import Pin, Ship
from navigator.campaign.space.whereabouts import title_of
from navigator.figures import duration
from navigator.geometry.markers import PIN_HEIGHT, WINGMAN, Marker, pin_markers, ship_markers
from navigator.geometry.projection import position
from navigator.geometry.scene import Overlay
from navigator.render.draw import glyphs
from navigator.render.draw.canvas import Canvas, Glyph
from navigator.render.draw.text import Style
from navigator.render.draw.theme import legible
from navigator.render.labels.placement import Label, Layout, away_from
from navigator.render.layers.routes import line_of

_AT_REST = -45.0
_TROUBLE = {"stalled": "warning", "adrift": "warning", "lost": "danger", "stranded": "danger", "destroyed": "danger"}


def paint_ships(canvas: Canvas, layout: Layout, overlay: Overlay) -> list[Marker[Ship]]:
    campaign = canvas.campaign
    theme = canvas.theme
    markers = ship_markers(campaign, canvas.sheet, canvas.camera, overlay.ships, overlay.active_ship)
    spots = [spot for spot in markers if canvas.camera.sees(spot.pixel, 60)]
    labels = list[Label]()
    by_id = {spot.record.id: spot for spot in markers}
    flagship = campaign.ships.get(overlay.active_ship) or campaign.ship
    flagship = flagship and hull_of(campaign, flagship)
    leaders = {ship.leader for ship in campaign.ships.values()}
    _paint_beliefs(canvas, layout, markers)
    for spot in reversed(spots):
        ship = spot.record
        radius = spot.radius
        secrecy = canvas.secrecy(ship)
        contact = canvas.is_contact(ship)
        lead = by_id[ship.leader] if radius == WINGMAN else spot
        active = lead.record is flagship and not contact
        faction = campaign.factions.get(ship.faction)
        shade = theme.accent if active else legible(theme, faction.colour) if faction else theme.text
        stale = ship.last_seen if campaign.settings.audience == "players" else None
        shade = theme.muted if stale else shade
        status = "under-way" if lead.record.id in overlay.ships else ship.status
        heading = _heading(canvas, lead, overlay, active)
        glyph: Glyph = (glyphs.ship, shade, radius, heading, status, active and lead is spot, ship.silhouette)
        if contact:
            glyph = (glyphs.contact, 6.0 if lead is spot else 3.5)
        elif secrecy and lead is spot:
            glyph = (glyphs.veiled, glyph, secrecy, radius + 1)
        if spot.host:
            tether = np.add(spot.pixel, np.outer((0.3, 0.6), np.subtract(spot.host, spot.pixel)))
            canvas.lines(tether.reshape(1, 4), shade, 1, 0.6)
        if lead.record.id in overlay.ships:  # a stamp would step from pixel to pixel
            canvas.draw(glyph, spot.pixel)
        else:
            canvas.stamp(glyph, [spot.pixel], (24, 24))
        clearance = radius + (9 if secrecy and lead is spot else 2)
        layout.glyphs.add_disc(spot.pixel, clearance - 1)
        if lead is not spot:
            continue
        style = Style(13 if active else 12, theme.secret if secrecy else theme.muted if contact else shade, active)
        name = (wing_name(campaign, ship) if ship.id in leaders else ship.name) if ship.name else "Ship"
        name = "Unknown contact" if contact else name
        name += f" and {spot.more} more" if spot.more else ""
        note = _note(canvas, ship, status, contact=contact)
        label = Label(ship.id, name, style, spot.pixel, clearance, (), note, away_from(spot.host, spot.pixel))
        (layout.urgent if active else labels).append(label)
    layout.labels[:0] = labels
    return spots


def _note(canvas: Canvas, ship: Ship, status: str, *, contact: bool) -> tuple[str, Style] | None:
    """The small line under a ship's name."""
    campaign = canvas.campaign
    theme = canvas.theme
    if ship.last_seen and campaign.settings.audience == "players":
        age = max(campaign.settings.clock - ship.last_seen.hour, 0)
        return f"last seen {duration(age)} ago" if age >= 1 / 60 else "just lost", Style(10, theme.muted)
    if status in _TROUBLE and not contact:
        return status.upper(), Style(10, theme.tone(_TROUBLE[status]), True, 1.0)
    aboard = len(carried(campaign, ship)) if ship.berths else 0
    return (f"{aboard} aboard", Style(10, theme.muted)) if aboard else None


def _paint_beliefs(canvas: Canvas, layout: Layout, spots: list[Marker[Ship]]) -> None:
    """For the GM: where the players take a lost ship, or one that they have lost sight of, to be."""
    campaign = canvas.campaign
    theme = canvas.theme
    truly = {spot.record.id: spot.pixel for spot in spots}
    if "mistaken" not in canvas.kept:
        ships = [one for one in on_the_map(campaign) if not one.leader] if campaign.settings.audience == "gm" else []
        beliefs = [(one, believed_at(campaign, one) or (one.last_seen and one.last_seen.at)) for one in ships]
        canvas.kept["mistaken"] = [(ship, there) for ship, there in beliefs if there and there != ship.location]
    for ship, there in canvas.kept["mistaken"]:
        if not (point := position(campaign, canvas.sheet, there)):
            continue
        pixel = canvas.camera.to_pixel(point)
        if ship.id in truly:
            canvas.lines(np.array([[*pixel, *truly[ship.id]]]), theme.secret, 1, 0.35)
        canvas.stamp((glyphs.ship, theme.secret, 6.0, _AT_REST, "ready", False, ship.silhouette), [pixel], (24, 24))
        layout.glyphs.add_disc(pixel, 7)
        words = f"{title_of(ship)}, {'last seen' if ship.last_seen else 'as its crew reckons'}"
        layout.labels.append(Label(f"{ship.id} believed", words, Style(11, theme.secret), pixel, 8))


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
    ahead = next((fix.at for fix in spot.record.foreseen if fix.hour > canvas.campaign.settings.clock), None)
    if (
        ahead
        and spot.record.status == "under-way"
        and spot.record.id not in overlay.ships
        and (point := position(canvas.campaign, canvas.sheet, ahead))
    ):
        across, down = np.subtract(canvas.camera.to_pixel(point), spot.anchor)
        return round(math.degrees(math.atan2(down, across)))
    if active or spot.record.id in overlay.ships:
        tracks += [
            route.track
            for style in ("trail", "planned", "travelled")
            for route in overlay.routes
            if route.style == style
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
