"""A map as a PNG or an SVG. No display is needed."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QBuffer, QIODevice, QRect, QRectF, QSize
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from navigator.campaign.campaign import Campaign
from navigator.campaign.space.indexes import spacing
from navigator.campaign.space.whereabouts import title_of
from navigator.errors import NavigatorError
from navigator.figures import dotted
from navigator.geometry.camera import Box, Camera
from navigator.geometry.projection import framing, strays_of
from navigator.geometry.scene import Overlay, Sheet
from navigator.render.draw.canvas import SMOOTH
from navigator.render.draw.pens import colour
from navigator.render.draw.text import Style, one_line, screen_dpi, write
from navigator.render.draw.theme import Theme
from navigator.render.draw.theme import theme as theme_called
from navigator.render.layers.galaxy import ALL_NAMED
from navigator.render.layers.hexes import WHOLE, is_traveller
from navigator.render.paint import NOTHING, Painting, canvas_for, margins, paint
from navigator.render.print.insets import insets_for, paint_inset

MIN_SIDE, MAX_SIDE = 64, 8192
GM_COPY = "GM’s copy"
_GALAXY, _SIZE = Sheet(), (1920, 1440)
_HEADING = 44.0
_SCALE_BAR = 20.0
_ROOM = 70.0  # pixels between neighbours, past which a poster's lettering grows too


def png(
    campaign: Campaign,
    sheet: Sheet = _GALAXY,
    size: tuple[int, int] = _SIZE,
    theme: Theme | None = None,
    *,
    furniture: bool = True,
    overlay: Overlay = NOTHING,
    box: Box | None = None,
) -> bytes:
    """Without `furniture` there is no heading, legend, ruler or scale bar, and a nav map fills a square exactly."""
    return _painted(
        campaign, sheet, size, lambda painter: _compose(painter, campaign, sheet, size, theme, overlay, furniture, box)
    )


def png_through(campaign: Campaign, sheet: Sheet, camera: Camera, theme: Theme, overlay: Overlay = NOTHING) -> bytes:
    """Exactly what the camera sees, with no furniture, for a picture that must lie on another program's grid."""
    size = round(camera.width), round(camera.height)

    def compose(painter: QPainter) -> None:
        _compose(painter, campaign, sheet, size, theme, overlay, furniture=False, through=camera)

    return _painted(campaign, sheet, size, compose)


def _painted(campaign: Campaign, sheet: Sheet, size: tuple[int, int], compose: Callable[[QPainter], None]) -> bytes:
    _check(campaign, sheet, size)
    start_qt()
    image = QImage(*size, QImage.Format.Format_RGB32)
    buffer = _buffer()
    if image.isNull():
        raise NavigatorError(f"There is not enough memory for a picture of {size[0]} × {size[1]} pixels.")
    with QPainter(image) as painter:
        compose(painter)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def svg(
    campaign: Campaign,
    sheet: Sheet = _GALAXY,
    size: tuple[int, int] = _SIZE,
    theme: Theme | None = None,
    *,
    furniture: bool = True,
    overlay: Overlay = NOTHING,
) -> bytes:
    """Text stays text. Only textures, backdrops and the dust of a very large galaxy are pictures."""
    _check(campaign, sheet, size)
    start_qt()
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    buffer = _buffer()
    generator.setOutputDevice(buffer)
    generator.setResolution(screen_dpi())
    generator.setSize(QSize(*size))
    generator.setViewBox(QRect(0, 0, *size))
    generator.setTitle(one_line(dotted(*heading(campaign, sheet))))
    generator.setDescription(GM_COPY if campaign.settings.audience == "gm" else "")
    with QPainter(generator) as painter:
        _compose(painter, campaign, sheet, size, theme, overlay, furniture)
    return bytes(buffer.data().data()).replace(b'font-family="Inter"', b'font-family="Inter, Arial, sans-serif"')


def natural_size(campaign: Campaign, sheet: Sheet = _GALAXY, longest: int = 1920) -> tuple[int, int]:
    """A size for the picture in the map's own proportions, within reason."""
    start_qt()
    left, top, right, bottom = framing(campaign, sheet)
    shape = min(max((bottom - top) / (right - left), 9 / 16), 4 / 3)
    return (longest, round(longest * shape)) if shape < 1 else (round(longest / shape), longest)


def heading(campaign: Campaign, sheet: Sheet) -> tuple[str, str]:
    if sheet.view == "galaxy":
        return campaign.settings.name, ""
    system = title_of(campaign.systems[sheet.system])
    if planet := campaign.places.get(sheet.around):
        return title_of(planet), f"Moons and rings, in {system}"
    return system, "Nav map" if sheet.view == "nav" else "Orbits"


def paint_fitted(
    painter: QPainter,
    campaign: Campaign,
    sheet: Sheet,
    size: tuple[float, float],
    theme: Theme,
    overlay: Overlay = NOTHING,
    box: Box | None = None,
    trim: float = 1.0,
    *,
    insets: bool = False,
) -> Painting:
    """The whole sheet, or a box of it, with its furniture."""
    box = box or framing(campaign, sheet)
    camera = Camera.fitting(box, *size, margins(campaign, sheet, size[0], trim, Camera.fitting(box, *size).scale))
    frame = paint(painter, campaign, sheet, camera, theme, overlay, trim=trim)
    if insets and sheet.view == "galaxy":
        left, top, right, bottom = margins(campaign, sheet, size[0], trim, camera.scale)
        # The scale bar stands just above the legend.
        inside = left, top, size[0] - right, size[1] - bottom - _SCALE_BAR * trim
        for inset in insets_for(campaign, camera, frame.labels, inside):
            frame.in_insets += paint_inset(painter, campaign, camera, theme, overlay, inset)
    return frame


def start_qt() -> None:
    """Fonts need an application. Qt keeps hold of this one.

    Only on Linux can it find the system's fonts off screen; Windows and macOS always have a screen to ask.
    """
    if not QGuiApplication.instance():
        QGuiApplication(
            ["navigator", "-platform", {"win32": "windows", "darwin": "cocoa"}.get(sys.platform, "offscreen")]
        )


def _check(campaign: Campaign, sheet: Sheet, size: tuple[int, int]) -> None:
    if not all(isinstance(side, int) and MIN_SIDE <= side <= MAX_SIDE for side in size):
        limits = f"{MIN_SIDE} to {MAX_SIDE:,} pixels"
        raise NavigatorError(f"A picture cannot be {size[0]} × {size[1]}: each side is {limits}.")
    if sheet.view != "galaxy" and sheet.system not in campaign.systems:
        raise NavigatorError("That system is not on this map.")


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return buffer


def _compose(
    painter: QPainter,
    campaign: Campaign,
    sheet: Sheet,
    size: tuple[int, int],
    theme: Theme | None,
    overlay: Overlay,
    furniture: bool,
    box: Box | None = None,
    through: Camera | None = None,
) -> None:
    theme = theme or theme_called("dark")
    scale, trim = _scales(campaign, sheet, size)
    width = size[0] / scale
    height = size[1] / scale
    band = _HEADING * trim
    painter.setRenderHints(SMOOTH)
    painter.fillRect(0, 0, *size, colour(theme.space))
    painter.scale(scale, scale)
    camera = through.magnified(scale) if through else Camera.fitting(framing(campaign, sheet), width, height)
    if furniture:
        painter.translate(0, band)
        paint_fitted(painter, campaign, sheet, (width, height - band), theme, overlay, box, trim, insets=True)
        painter.translate(0, -band)
    else:
        paint(painter, campaign, sheet, camera, theme, overlay, furniture=False, trim=trim)
    canvas = canvas_for(painter, campaign, sheet, camera, theme, trim, 1.0)
    width = canvas.camera.width
    middle = _HEADING / 2 + 1
    if furniture:
        painter.fillRect(QRectF(0, 0, width + 1, _HEADING), colour(theme.space))
        title, subtitle = heading(campaign, sheet)
        taken = write(canvas, title, Style(20, theme.text, True, backing=""), (16, middle), longest=width * 0.5)
        subtitle = subtitle or _left_out(campaign)
        write(canvas, subtitle, Style(13, theme.muted, backing=""), (taken + 28, middle + 2), longest=width * 0.3)
    if campaign.settings.audience == "gm":
        write(canvas, GM_COPY, Style(13, theme.secret, True, backing="plate"), (width - 14, _HEADING / 2), 1)


def _scales(campaign: Campaign, sheet: Sheet, size: tuple[int, int]) -> tuple[float, float]:
    """How many of the picture's pixels make one of the map's, and how much larger than that its furniture is.

    A larger picture of a roomy map is a sharper one. A crowded galaxy spends most of the room on more names.
    """
    least = min(1, min(size) / 560)
    side = (size[0] * size[1]) ** 0.5
    sharpest = max(side / 1000, least)
    if sheet.view != "galaxy" or len(campaign.systems) <= ALL_NAMED:
        return sharpest, 1.0
    per_parsec = Camera.fitting(framing(campaign, sheet), *size).scale * 0.9  # furniture takes the rest
    if is_traveller(campaign):
        wanted = campaign.settings.grid_size * per_parsec / WHOLE
    else:
        wanted = (spacing(campaign) * per_parsec / _ROOM) ** 0.6
    scale = min(max(wanted, least), sharpest)
    return scale, max(side / 1400 / scale, 1)


def _left_out(campaign: Campaign) -> str:
    strays = strays_of(campaign)
    return f"Far off the map: {', '.join(map(title_of, strays[:3]))}{'…' if strays[3:] else ''}" if strays else ""
