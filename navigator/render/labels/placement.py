"""Finds each label a place where it covers no other, and keeps it there while the map is panned."""

import math
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from navigator.campaign.fields import Point
from navigator.campaign.parts.shapes import Bools, Floats
from navigator.geometry.camera import Box, Camera, holds
from navigator.render.draw.canvas import Canvas
from navigator.render.draw.text import LONGEST, Style, fitted, write_all

_CELL, _BORDER = 3, 200  # pixels: the grain of the collision test, and how far beyond the view it reaches
# Right, left, below, above, then the corners.
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (1, 1), (-1, -1), (-1, 1))
_MOST_MISSES = 12  # labels with no room even on a leader line, after which the view counts as full
_LEADERS = (16, 34, 54)  # pixels farther out, for one that has no room beside its glyph
_PAST = 8
_NOTELESS = 100  # added to a remembered choice


class Label(NamedTuple):
    key: str
    text: str
    style: Style
    pixel: Point = (0, 0)
    clearance: float = 0.0  # the radius of the glyph that it stands beside
    centres: Sequence[Point] = ()  # if any, it is centred on one of these instead
    note: tuple[str, Style] | None = None  # a second line
    lean: int = 0  # the side to try first
    follows: str = ""  # the key of a label without which this one would seem to name the wrong glyph
    beyond: float = 0.0  # how much further out it may stand, past its own satellites

    @property
    def choices(self) -> int:
        """Its places beside its glyph. Those on leader lines are numbered on from them."""
        return len(self.centres) or len(_SIDES) * (2 if self.beyond else 1)

    @property
    def all_choices(self) -> int:
        return len(self.centres) or self.choices + len(_SIDES) * len(_LEADERS)


class Placed(NamedTuple):
    label: Label
    box: Box
    align: float
    leader: Box | None = None  # a line from its glyph, if it stands apart

    def moved(self, right: float, down: float) -> "Placed":
        def shifted(box: Box) -> Box:
            return box[0] + right, box[1] + down, box[2] + right, box[3] + down

        return Placed(self.label, shifted(self.box), self.align, self.leader and shifted(self.leader))


@dataclass
class Memory:
    """Which of its places each label had in the last frame."""

    scale: float = 0.0
    choices: dict[str, int] = field(default_factory=dict)

    def kept(self, camera: Camera) -> dict[str, int]:
        """The places of the labels that must not move, because the map has at most been panned."""
        return self.choices if self.scale == camera.scale else {}


class Clutter:
    """Which parts of the view are taken."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        # The cells move with the map, so that a pan changes no answer.
        self._left, self._top = (axis % _CELL - _BORDER + 1e-4 for axis in camera.to_pixel((0, 0)))
        self.boxes: list[Box] = []
        self._taken = np.zeros([int(side + 2 * _BORDER) // _CELL for side in (camera.height, camera.width)], bool)

    def copy(self) -> "Clutter":
        twin = copy(self)
        twin._taken, twin.boxes = self._taken.copy(), self.boxes.copy()
        return twin

    def is_free(self, box: Box) -> bool:
        return 1 not in self._cells(box).tobytes()  # several times as quick as `any`

    def is_taken(self, x: float, y: float) -> bool:
        row, column = int((y - self._top) / _CELL), int((x - self._left) / _CELL)
        rows, columns = self._taken.shape
        return 0 <= row < rows and 0 <= column < columns and bool(self._taken.item(row, column))

    def add(self, box: Box) -> None:
        self.boxes.append(box)
        self._cells(box).fill(True)

    def add_disc(self, pixel: Point, radius: float) -> None:
        if self.camera.sees(pixel, _BORDER):
            self.add((pixel[0] - radius, pixel[1] - radius, pixel[0] + radius, pixel[1] + radius))

    def _cells(self, box: Box) -> Bools:
        left, right = int((box[0] - self._left) / _CELL), int((box[2] - self._left) / _CELL)
        top, bottom = int((box[1] - self._top) / _CELL), int((box[3] - self._top) / _CELL)
        if left < 0 or top < 0:
            left, top, right, bottom = max(left, 0), max(top, 0), max(right, 0), max(bottom, 0)
        return self._taken[top : bottom + 1, left : right + 1]


class Traces:
    """The lines on the map. Few labels look for a new place in any one frame, so they are traced only when asked."""

    def __init__(self, segments: tuple[Floats, ...] = ()) -> None:
        self._segments = segments

    def and_also(self, segments: Floats) -> "Traces":
        return Traces((*self._segments, segments))

    def cross(self, box: Box) -> bool:
        """Counting a pixel or two round the box."""
        left, top, right, bottom = box[0] - 2, box[1] - 1, box[2] + 2, box[3] + 1
        segments, bounds = self._traced
        for x1, y1, x2, y2 in segments[(bounds < (right, bottom, -left, -top)).all(axis=1)].tolist():
            aside = (x2 - x1) * (top + bottom - 2 * y1) - (y2 - y1) * (left + right - 2 * x1)
            if abs(aside) <= abs(x2 - x1) * (bottom - top) + abs(y2 - y1) * (right - left):
                return True
        return False

    def crossed(self, boxes: Floats) -> list[int]:
        """The rows of those that `cross` is true of."""
        if not self._segments or not len(boxes):
            return []
        limits = boxes[:, (2, 3, 0, 1)] * (1, 1, -1, -1) + 2
        bounds = self._traced[1]
        bounds = bounds[(bounds < limits.max(axis=0)).all(axis=1)]
        near = (bounds.T[:, :, None] < limits.T[:, None]).all(axis=0).any(axis=0)
        return [row for row in np.flatnonzero(near).tolist() if self.cross(boxes[row].tolist())]

    @cached_property
    def _traced(self) -> tuple[Floats, Floats]:
        """The segments; and the left, top, −right and −bottom of each."""
        segments = np.concatenate([np.zeros((0, 4)), *self._segments])
        starts, ends = segments[:, :2], segments[:, 2:]
        return segments, np.concatenate([np.minimum(starts, ends), -np.maximum(starts, ends)], axis=1)


class Layout:
    """What wants a label, and what labels must keep off (`glyphs`) or would rather keep off (`lines`)."""

    def __init__(self, camera: Camera) -> None:
        self.glyphs = Clutter(camera)
        self.lines = Traces()
        self.fixed: list[Placed] = []  # these have places of their own
        self.urgent: list[Label] = []
        self.labels: list[Label] = []  # the more important first
        # Among crowded glyphs, this says whether a label in that box could be taken for another's.
        self.is_unclear: Callable[[Label, Box], bool] = lambda label, box: False

    def copy(self) -> "Layout":
        twin = copy(self)
        twin.glyphs, twin.urgent, twin.labels = self.glyphs.copy(), self.urgent.copy(), self.labels.copy()
        return twin

    def place(self, inside: Box, memory: Memory, most_misses: int = _MOST_MISSES) -> list[Placed]:
        """A label is first put only wholly `inside`. One that finds no room gives up its note; after that,
        it stands off on a leader line, and an urgent one covers a glyph rather than be left out.

        Leader lines are given up once they have failed `most_misses` labels.
        """
        camera = self.glyphs.camera
        taken = self.glyphs.copy()
        kept = memory.kept(camera)
        choices = dict[str, int]()
        placed = self.fixed.copy()
        for one in placed:
            taken.add(one.box)
        settled = {one.label.key for one in placed}
        urgent = {label.key for label in self.urgent}
        misses = 0
        for label in [*self.urgent, *sorted(self.labels, key=lambda label: label.key not in kept)]:
            if label.key in choices or not label.text or not (label.centres or camera.sees(label.pixel, LONGEST)):
                continue
            if label.key in settled:
                continue
            if label.follows and label.follows not in choices and label.key not in urgent:
                continue
            if kept.get(label.key, 0) >= _NOTELESS:
                label = label._replace(note=None)
            found = self._as_before(label, inside, taken, memory) or self._best(label, inside, taken)
            noteless = kept.get(label.key, 0) >= _NOTELESS or bool(not found and label.note)
            if not found and label.note:
                found = self._best(label := label._replace(note=None), inside, taken)
            if not found and (misses < most_misses or label.key in urgent):
                found = self._led(label, inside, taken)
                misses += not found
            if not found and label.key in urgent:
                names = Clutter(camera)
                for other in placed:
                    names.add(other.box)
                found = self._as_before(label, inside, names, memory) or self._best(label, inside, names)
            if found:
                choice, box = found
                choices[label.key] = choice + _NOTELESS * noteless
                taken.add((box[0] - 3, box[1], box[2] + 3, box[3]))
                align = 0.5 if label.centres else (1 - _SIDES[choice % len(_SIDES)][0]) / 2
                placed.append(Placed(label, box, align, _leader(label, box) if choice >= label.choices else None))
        memory.scale = camera.scale
        memory.choices = choices
        return placed

    def _as_before(self, label: Label, inside: Box, taken: Clutter, memory: Memory) -> tuple[int, Box] | None:
        if label.key not in memory.choices:
            return None
        choice = memory.choices[label.key] % _NOTELESS
        if choice >= (label.all_choices if memory.scale == taken.camera.scale else label.choices):
            return None
        box = _box(label, choice, _size(label.text, label.style, label.note))
        camera = taken.camera
        stays = camera.sees(box[:2], LONGEST) if memory.scale == camera.scale else holds(inside, box)
        return (choice, box) if stays and taken.is_free(box) else None

    def _best(self, label: Label, inside: Box, taken: Clutter) -> tuple[int, Box] | None:
        if not label.centres and not holds(inside, (*label.pixel, *label.pixel)):
            return None
        choices: Iterable[int]
        if label.centres:  # a large area has many, and from close by most are out of view
            left, top, right, bottom = inside
            choices = (n for n, (x, y) in enumerate(label.centres) if left < x < right and top < y < bottom)
        else:
            choices = _open_sides(label, taken)
            if not choices:
                return None
        size = _size(label.text, label.style, label.note)
        fallbacks = []
        for choice in choices:
            box = _box(label, choice, size)
            if holds(inside, box) and taken.is_free(box) and not self.is_unclear(label, box):
                faults = self.lines.cross(box) + 2 * (not label.centres and self._misleads(label, choice, box))
                if not faults:
                    return choice, box
                fallbacks.append((faults, (choice, box)))
        return min(fallbacks, key=lambda fallback: fallback[0])[1] if fallbacks else None

    def _misleads(self, label: Label, choice: int, box: Box) -> bool:
        """Whether another glyph is just past its far end, where it would seem to be the one named."""
        across, down = _SIDES[choice % len(_SIDES)]
        left, top, right, bottom = box
        if across:
            past = (right, top, right + _PAST, bottom) if across > 0 else (left - _PAST, top, left, bottom)
        else:
            past = (left, bottom, right, bottom + _PAST / 2) if down > 0 else (left, top - _PAST / 2, right, top)
        return not self.glyphs.is_free(past)

    def _led(self, label: Label, inside: Box, taken: Clutter) -> tuple[int, Box] | None:
        if label.centres or not holds(inside, (*label.pixel, *label.pixel)):
            return None
        size = _size(label.text, label.style, label.note)
        boxes = ((choice, _box(label, choice, size)) for choice in range(label.choices, label.all_choices))
        return next((found for found in boxes if holds(inside, found[1]) and taken.is_free(found[1])), None)


def _open_sides(label: Label, taken: Clutter) -> list[int]:
    """Its choices, but for those whose box would begin on something. In a crowd that is all of them."""
    x, y = label.pixel
    gap = label.clearance + _CELL + 1
    right, left = taken.is_taken(x + gap, y), taken.is_taken(x - gap, y)
    shut = right, left, taken.is_taken(x, y + gap), taken.is_taken(x, y - gap), right, right, left, left
    choices = (label.lean, *range(label.choices)) if label.lean else range(label.choices)
    return [choice for choice in choices if choice >= len(_SIDES) or not shut[choice]]


def away_from(host: Point | None, pixel: Point) -> int:
    """The side for the label of a glyph that stands beside another."""
    if not host:
        return 0
    across, down = pixel[0] - host[0], pixel[1] - host[1]
    if abs(across) <= abs(down) / 2:
        return _SIDES.index((0, 1 if down > 0 else -1))
    return _SIDES.index((1, int(down > 0)) if across > 0 else (-1, 0))


def paint_labels(canvas: Canvas, placed: list[Placed]) -> None:
    lines = []
    if leaders := [one.leader for one in placed if one.leader]:
        canvas.lines(np.array(leaders), canvas.theme.muted, 0.7, 0.75)
    for label, (left, top, right, _), align, _ in placed:
        for text, style in ((label.text, label.style), label.note) if label.note else ((label.text, label.style),):
            text, width = _fitted(text, style)
            lines.append(((text, style), (left + (right - left - width) * align, top + style.height / 2)))
            top += style.height
    write_all(canvas, lines)


def _leader(label: Label, box: Box) -> Box:
    x, y = label.pixel
    end = min(max(x, box[0] - 1), box[2] + 1), min(max(y, box[1] + 2), box[3] - 2)
    share = label.clearance / max(math.dist(label.pixel, end), 1)
    return x + (end[0] - x) * share, y + (end[1] - y) * share, *end


def _fitted(text: str, style: Style) -> tuple[str, float]:
    return fitted(text, style, LONGEST * 1.35 * max(style.size / 14, 1) if style.spacing else LONGEST)


@lru_cache(maxsize=2_000)
def _size(text: str, style: Style, note: tuple[str, Style] | None) -> Point:
    width, height = _fitted(text, style)[1], style.height
    return (max(width, _fitted(*note)[1]), height + note[1].height) if note else (width, height)


def _box(label: Label, choice: int, size: Point) -> Box:
    width, height = size
    if label.centres:
        x, y = label.centres[choice]
    else:
        across, down = _SIDES[choice % len(_SIDES)]
        gap = label.clearance + _CELL + 0.5 + label.beyond * (choice >= len(_SIDES))
        out = _LEADERS[(choice - label.choices) // len(_SIDES)] if choice >= label.choices else 0
        lift = height / 2 + (out if across else gap + out)
        gap += out
        x, y = label.pixel[0] + across * (gap + width / 2), label.pixel[1] + down * lift
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2
