"""On a poster, the regions that the systems' colours imply are outlined and named."""

from navigator.campaign.style.provinces import provinces
from navigator.render.draw.canvas import Canvas
from navigator.render.draw.pens import colour, pen
from navigator.render.draw.symbols import shade_of
from navigator.render.draw.text import Style
from navigator.render.draw.theme import legible, mix
from navigator.render.labels.placement import Label
from navigator.render.layers.areas import Figure, fill

_SECOND_NAME = 0.25  # A further piece of a region is named too if it has this share of the systems of the largest.


def paint_provinces(canvas: Canvas) -> list[Label]:
    if not (canvas.poster and canvas.shows("territories")):
        return []
    labels = []
    largest: dict[str, int] = {}
    for number, province in enumerate(provinces(canvas.campaign)):
        figure = Figure(province.shape)
        path = canvas.to_pixels.map(figure.path)
        shade = legible(canvas.theme, shade_of(canvas.theme, province.swatch))
        fill(canvas.painter, path, colour(shade, 0.05))
        canvas.painter.strokePath(path, pen(shade, 1.2, 0.6))
        name = province.swatch.label
        if province.systems >= _SECOND_NAME * largest.setdefault(name, province.systems):
            size = (16 if figure.size * canvas.camera.scale > 300 * canvas.trim else 12) * canvas.trim**0.4
            style = Style(round(size), mix(shade, canvas.theme.text, 0.15), True, 2.0)
            seats = [canvas.camera.to_pixel(seat) for seat in figure.seats]
            labels.append(Label(f"province {number}", name.upper(), style, centres=seats))
    return labels
