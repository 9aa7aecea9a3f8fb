"""Encounters on the map: for the GM those that lie in wait, and for all the craft of one that has been used."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtGui import QPainter

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.records import Encounter
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.trips import Tokens
from navigator.geometry.camera import Camera
from navigator.geometry.markers import Marker, encounter_markers, tokens_on_the_map
from navigator.geometry.projection import position
from navigator.geometry.scene import Sheet
from navigator.render.draw import glyphs, signs
from navigator.render.draw.canvas import Canvas
from navigator.render.draw.pieces import toward
from navigator.render.draw.text import Style
from navigator.render.draw.theme import Theme
from navigator.render.labels.placement import Label, Layout, away_from

_TOKEN_REACH = 11  # pixels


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


class Swarm(NamedTuple):
    """The craft of one encounter as they are drawn, closing on where the ship is."""

    met: Tokens
    centre: Point
    bearing: float
    craft: list[tuple[Point, float]]  # each one's pixel, and its bearing from the centre


def swarms(campaign: Campaign, sheet: Sheet, camera: Camera) -> Iterator[Swarm]:
    for index, met in enumerate(tokens_on_the_map(campaign)):
        if not (point := position(campaign, sheet, met.at)):
            continue
        centre = camera.to_pixel(point)
        # They come from the side that has the most room.
        to_the_middle = math.degrees(math.atan2(camera.height / 2 - centre[1], camera.width / 2 - centre[0]))
        bearing = to_the_middle + 40 + 110 * index
        craft = []
        for place in range(len(met.craft)):
            rank, file = divmod(place, 3)
            turn = bearing + (0, -27, 27)[file] * (1 - rank / 4)
            craft.append((toward(turn, 50 + 20 * rank, centre), turn))
        yield Swarm(met, centre, bearing, craft)


def token_at(campaign: Campaign, sheet: Sheet, camera: Camera, pixel: Point) -> int | None:
    """Which of the craft still fighting in an open encounter is drawn there, counting from 0."""
    spots = (pair for swarm in swarms(campaign, sheet, camera) if swarm.met.open for pair in enumerate(swarm.craft))
    return next((place for place, (at, _) in spots if math.dist(at, pixel) <= _TOKEN_REACH), None)


def paint_tokens(canvas: Canvas, layout: Layout) -> None:
    theme = canvas.theme
    for index, (met, centre, bearing, craft) in enumerate(swarms(canvas.campaign, canvas.sheet, canvas.camera)):
        canvas.stamp((_alarm,), [centre], (60, 60))
        for outline, (pixel, turn) in zip(met.craft, craft, strict=True):
            glyph = (glyphs.ship, theme.danger, 8.0, round(turn + 180), "under-way", True, outline)
            canvas.stamp(glyph, [pixel], (24, 24))
            layout.glyphs.add_disc(pixel, 9)
        if craft:
            at = toward(bearing, 50 + 20 * ((len(craft) - 1) // 3), centre)
            style = Style(13, theme.danger, True)
            layout.urgent.append(Label(f"met {index}", met.name, style, at, 16, (), None, away_from(centre, at)))


def _alarm(painter: QPainter, theme: Theme) -> None:
    glyphs.glow(painter, 56, theme.danger, 0.22)
    glyphs.ring(painter, 30, theme.danger, 1.4, 0.8, 14)
