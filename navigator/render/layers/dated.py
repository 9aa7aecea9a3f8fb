"""Lanes that are closed, or not there today."""

import math
from collections import defaultdict

import numpy as np

from navigator.campaign.fields import Point
from navigator.campaign.records import Lane
from navigator.campaign.time.calendar import date_of
from navigator.campaign.time.dated import dated, exists, is_open
from navigator.render.draw import glyphs
from navigator.render.draw.canvas import Canvas
from navigator.render.draw.text import Style
from navigator.render.labels.placement import Label, Layout

_SHORTEST = 24  # pixels
_REPEAT = 300  # pixels


def paint_shut_lanes(canvas: Canvas, layout: Layout) -> None:
    """Over the lane as it was drawn: a bar across a closed one, and gaps in one that is not there."""
    campaign = canvas.campaign
    theme = canvas.theme
    clock = campaign.settings.clock
    named: dict[str, list[Point]] = defaultdict(list)
    for lane in (one for one in dated(campaign) if isinstance(one, Lane) and not is_open(one, clock)):
        a, b = (
            np.array(canvas.camera.to_pixel((campaign.systems[end].x, campaign.systems[end].y)))
            for end in (lane.a, lane.b)
        )
        middle = (a + b) / 2
        length = float(np.hypot(*(b - a)))
        pixel = float(middle[0]), float(middle[1])
        if length < _SHORTEST or not canvas.camera.sees(pixel, 400):
            continue
        inset = (b - a) / length * 7
        line = np.array([[*(a + inset), *(b - inset)]])
        if not exists(lane, clock):
            canvas.lines(line, theme.space, 3.5, 0.9, (9, 3))
            continue
        assert lane.closed
        canvas.lines(line, theme.danger, 2, 0.75, (3, 4))
        canvas.stamp((glyphs.draw_mark, "dry"), [pixel], (12, 12))
        layout.glyphs.add_disc(pixel, 9)
        until = f" until {date_of(campaign.settings, lane.closed.end)}" if lane.closed.end is not None else ""
        words = f"{lane.closed.reason or 'Closed'}{until}"
        # A blockade may close dozens of lanes in a row, and need not be named at each.
        if all(math.dist(pixel, other) > _REPEAT * canvas.trim for other in named[words]):
            named[words].append(pixel)
            layout.labels.insert(0, Label(f"{lane.id} closed", words, Style(11, theme.danger), pixel, 11))
