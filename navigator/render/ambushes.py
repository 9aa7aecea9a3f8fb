"""Planned encounters, marked on the GM's map where they lie in wait. The players' campaign holds none."""

from navigator.campaign.records import Encounter
from navigator.campaign.whereabouts import title_of
from navigator.render import signs
from navigator.render.canvas import Canvas
from navigator.render.labels import Label, Layout, away_from
from navigator.render.lettering import Style
from navigator.render.spots import Spot, encounter_spots


def paint_encounters(canvas: Canvas, layout: Layout) -> list[Spot[Encounter]]:
    spots = [
        s for s in encounter_spots(canvas.campaign, canvas.sheet, canvas.camera) if canvas.camera.sees(s.pixel, 60)
    ]
    canvas.stamp((signs.swords,), [spot.pixel for spot in spots], (9, 9))
    style = Style(11, canvas.theme.secret)
    for spot in spots:
        layout.glyphs.add_disc(spot.pixel, spot.radius)
        if canvas.sheet.view != "galaxy":  # there, the names of systems need the room
            side = away_from(spot.host, spot.pixel)
            layout.labels.append(Label(spot.record.id, title_of(spot.record), style, spot.pixel, 9, (), None, side))
    return spots
