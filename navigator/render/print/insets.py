"""A poster's insets: clusters too dense to letter are shown again, enlarged, where the map has nothing."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.shapes import Bools, Floats
from navigator.campaign.space.importance import ranks
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.style.marks import filtered_out
from navigator.geometry.camera import Box, Camera
from navigator.geometry.scene import Overlay, Sheet
from navigator.render.draw.pens import colour, pen
from navigator.render.draw.text import Style, write
from navigator.render.draw.theme import Theme
from navigator.render.labels.placement import Placed
from navigator.render.paint import canvas_for, paint

_MOST = 3
_LEAST_UNNAMED = 10  # systems that an inset must give a chance of a name
_LEAST_DENSITY = 2.0  # times that of the unnamed elsewhere. An evenly crowded map has no one place to enlarge.
_LEAST_ZOOM = 5.0
_SHARES = (0.24, 0.2, 0.16)  # of the map's shorter side, that an inset's side may be
_LEAST_SIDE = 220.0  # pixels
_MOST_ROOM = 34.0  # pixels between neighbours. With more, stars and names would grow, and fewer names fit.
_CELL = 12  # pixels, of the grid that says where the map is empty
_TITLE = 22.0  # pixels


@dataclass(frozen=True)
class Inset:
    letter: str
    title: str
    systems: int
    source: Box  # the pixels of the map that it enlarges
    box: Box  # and the pixels that it takes


def insets_for(campaign: Campaign, camera: Camera, labels: list[Placed], inside: Box) -> list[Inset]:
    """For a galaxy that was painted through that camera with those labels. They cover no system and no name."""
    galaxy = campaign.index(Galaxy)
    slots = np.flatnonzero(galaxy.alive & ~filtered_out(campaign))
    # A line into a knot of stars hardly says which of them it names.
    named = {placed.label.key for placed in labels if not placed.leader}
    systems = (campaign.systems[galaxy.ids[slot]] for slot in slots.tolist())
    unnamed = slots[np.array([bool(system.name) and system.id not in named for system in systems], bool)]
    if len(unnamed) < _LEAST_UNNAMED or "names" in campaign.settings.style.layers_off:
        return []
    taken = _taken(camera.pixels(galaxy.xy[galaxy.alive]), [placed.box for placed in labels], inside)
    sides = [share * min(camera.width, camera.height) for share in _SHARES]
    sides = [side for side in sides if side >= _LEAST_SIDE]
    insets: list[Inset] = []
    for source in _clusters(camera.pixels(galaxy.xy[unnamed]), sides[0] / _LEAST_ZOOM) if sides else ():
        middle = np.array([source[0] + source[2], source[1] + source[3]]) / 2
        if not (box := next(filter(None, (_free_square(taken, side, middle) for side in sides)), None)):
            break
        _cells(taken, box, _CELL)[:] = True
        pixels = camera.pixels(galaxy.xy[slots])
        within = slots[((pixels >= source[:2]) & (pixels <= source[2:])).all(axis=1)].tolist()
        with_a_name = (slot for slot in within if campaign.systems[galaxy.ids[slot]].name)
        foremost = min(with_a_name, key=ranks(campaign)[0].__getitem__)
        title = f"Around {campaign.systems[galaxy.ids[foremost]].name}"
        insets.append(Inset(ascii_uppercase[len(insets)], title, len(within), source, box))
    return insets


def paint_inset(
    painter: QPainter, campaign: Campaign, camera: Camera, theme: Theme, overlay: Overlay, inset: Inset
) -> list[Placed]:
    """Marks what it enlarges, too. Returns its labels."""
    left, top, right, bottom = inset.box
    world = (*camera.to_world(inset.source[:2]), *camera.to_world(inset.source[2:]))
    close = Camera.fitting(world, right - left, bottom - top - _TITLE, (0, 0, 0, 0))
    room = min(close.width / math.sqrt(inset.systems), _MOST_ROOM)
    painter.save()
    painter.translate(left, top + _TITLE)
    painter.setClipRect(QRectF(0, 0, close.width, close.height))
    frame = paint(painter, campaign, Sheet(), close, theme, overlay, furniture=False, trim=1.0, room=room)
    painter.restore()
    painter.save()
    canvas = canvas_for(painter, campaign, Sheet(), camera, theme, 1.0, 1.0)
    painter.fillRect(QRectF(left, top, right - left, _TITLE), colour(theme.raised))
    painter.setPen(pen(theme.text, 1.2, 0.8))
    painter.setBrush(colour(theme.space, 0))
    for x1, y1, x2, y2 in (inset.box, inset.source):
        painter.drawRect(QRectF(x1, y1, x2 - x1, y2 - y1))
    heading = Style(13, theme.text, True, backing="")
    write(canvas, f"{inset.letter}  ·  {inset.title}", heading, (left + 8, top + _TITLE / 2), longest=right - left - 16)
    write(canvas, inset.letter, heading._replace(backing="plate"), inset.source[:2], 0.5)
    painter.restore()
    return frame.labels


def _clusters(stars: Floats, widest: float) -> Iterator[Box]:
    """A square round each of the thickest knots of those stars, no wider than so many pixels."""
    from scipy.spatial import KDTree

    left = np.ones(len(stars), bool)
    counts = np.asarray(KDTree(stars).query_ball_point(stars, widest / 3, p=np.inf, return_length=True))
    usual = float(np.median(counts))
    for _ in range(_MOST):
        best = int(np.where(left, counts, 0).argmax())
        is_the_only_crowd = counts[best] >= left.sum() / 2
        if not left[best] or counts[best] < max(_LEAST_UNNAMED, 0 if is_the_only_crowd else usual * _LEAST_DENSITY):
            return
        middle = np.median(stars[np.abs(stars - stars[best]).max(axis=1) <= widest / 3], axis=0)
        away = np.abs(stars - middle).max(axis=1)
        rows = np.flatnonzero(left & (away <= widest / 2))
        # A stray or two at the edge must not cost the rest their enlargement.
        knot = stars[rows[away[rows] <= np.quantile(away[rows], 0.9) * 1.4]]
        middle = (knot.min(axis=0) + knot.max(axis=0)) / 2
        half = min(max(float(np.ptp(knot, axis=0).max()) * 0.65, 1.0), widest / 2)
        left &= away > widest
        yield middle[0] - half, middle[1] - half, middle[0] + half, middle[1] + half


def _taken(stars: Floats, boxes: list[Box], inside: Box) -> Bools:
    taken = np.ones((int(inside[3]) // _CELL + 2, int(inside[2]) // _CELL + 2), bool)
    _cells(taken, inside, -2 * _CELL)[:] = False
    for box in (*boxes, *np.hstack([stars, stars]).tolist()):
        _cells(taken, box, _CELL / 2)[:] = True
    return taken


def _cells(grid: Bools, box: Box, wider: float) -> Bools:
    left, top = (max(int((edge - wider) // _CELL), 0) for edge in box[:2])
    right, bottom = (max(int((edge + wider) // _CELL) + 1, 0) for edge in box[2:])
    return grid[top:bottom, left:right]


def _free_square(taken: Bools, side: float, near: Floats) -> Box | None:
    """The empty square of that size that is nearest to a pixel."""
    cells = int(side // _CELL)
    sums = np.pad(taken.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    within = sums[cells:, cells:] - sums[:-cells, cells:] - sums[cells:, :-cells] + sums[:-cells, :-cells]
    corners = np.argwhere(within == 0)[:, ::-1] * _CELL
    if not len(corners):
        return None
    left, top = corners[np.hypot(*(corners + side / 2 - near).T).argmin()].tolist()
    return left, top, left + cells * _CELL, top + cells * _CELL
