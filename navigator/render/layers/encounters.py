"""Encounters on the map: for the GM those that lie in wait, and for all the craft of one that has been used."""

import math

from PySide6.QtGui import QPainter

from navigator.campaign.records import Encounter
from navigator.campaign.space.whereabouts import title_of
from navigator.geometry.markers import Marker, encounter_markers, tokens_on_the_map
from navigator.geometry.projection import position
from navigator.render.draw import glyphs, signs
from navigator.render.draw.canvas import Canvas
from navigator.render.draw.pieces import toward
from navigator.render.draw.text import Style
from navigator.render.draw.theme import Theme
from navigator.render.labels.placement import Label, Layout, away_from


def paint_encounters(canvas: Canvas, layout: Layout) -> list[Marker[Encounter]]:
    spots = [
        s for s in encounter_markers(canvas.campaign, canvas.sheet, canvas.camera) if canvas.camera.sees(s.pixel, 60)
    ]
    canvas.stamp((signs.swords,), [spot.pixel for spot in spots], (9, 9))
    style = Style(11, canvas.theme.secret)
    for spot in spots:
        layout.glyphs.add_disc(spot.pixel, spot.radius)
        if canvas.sheet.view != "galaxy":  # there, the names of systems need the room
            side = away_from(spot.host, spot.pixel)
            layout.labels.append(Label(spot.record.id, title_of(spot.record), style, spot.pixel, 9, (), None, side))
    return spots


def paint_tokens(canvas: Canvas, layout: Layout) -> None:
    """The craft met, closing on where the ship is."""
    camera, theme = canvas.camera, canvas.theme
    for index, met in enumerate(tokens_on_the_map(canvas.campaign)):
        if not (point := position(canvas.campaign, canvas.sheet, met.at)):
            continue
        centre = camera.to_pixel(point)
        # They come from the side that has the most room.
        bearing = (
            math.degrees(math.atan2(camera.height / 2 - centre[1], camera.width / 2 - centre[0])) + 40 + 110 * index
        )
        canvas.stamp((_alarm,), [centre], (60, 60))
        for place, outline in enumerate(met.craft):
            rank, file = divmod(place, 3)
            turn = bearing + (0, -27, 27)[file] * (1 - rank / 4)
            pixel = toward(turn, 50 + 20 * rank, centre)
            canvas.stamp(
                (glyphs.ship, theme.danger, 8.0, round(turn + 180), "under-way", True, outline), [pixel], (24, 24)
            )
            layout.glyphs.add_disc(pixel, 9)
        at = toward(bearing, 50 + 20 * ((len(met.craft) - 1) // 3), centre)
        layout.urgent.append(
            Label(f"met {index}", met.name, Style(13, theme.danger, True), at, 16, (), None, away_from(centre, at))
        )


def _alarm(painter: QPainter, theme: Theme) -> None:
    glyphs.glow(painter, 56, theme.danger, 0.22)
    glyphs.ring(painter, 30, theme.danger, 1.4, 0.8, 14)
