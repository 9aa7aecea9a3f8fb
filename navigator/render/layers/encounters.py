"""Planned encounters, marked on the GM's map where they lie in wait. The players' campaign holds none."""

from navigator.campaign.records import Encounter
from navigator.campaign.whereabouts import title_of
from navigator.geometry.markers import Marker, encounter_markers
from navigator.render.draw import signs
from navigator.render.draw.canvas import Canvas
from navigator.render.draw.text import Style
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
