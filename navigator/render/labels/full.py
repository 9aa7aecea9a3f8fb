"""Every name that a crowded galaxy has room for: in a picture, and on the screen once the map is at rest."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.shapes import Bools, Floats, Ints
from navigator.campaign.records import System
from navigator.campaign.space.importance import ranks
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.style.marks import caption_of, filtered_out
from navigator.geometry.camera import Box, Camera
from navigator.geometry.culling import Culled
from navigator.render.draw import symbols
from navigator.render.draw.canvas import Canvas
from navigator.render.draw.text import Style
from navigator.render.labels.dense import DENSE, DenseLabels, overlaps
from navigator.render.labels.placement import Label, Layout, Memory, Placed, paint_labels
from navigator.render.layers.lanes import segments_of
from navigator.render.layers.prominence import MAJOR, name_styles, radii_of, tiers_of
from navigator.render.layers.stars import out_of_reach

MOST_ON_SCREEN = 6_000  # systems in view, past which there is no room to find
CAPTION_ROOM = 70.0  # pixels between neighbours
_MOST_TRIED = {False: 800, True: 15_000}  # on the screen, and in a picture
_MOST_MISSES = {False: 100, True: 2_000}  # names that find no room even on a leader line
_MOST_LANES = 3_000  # that names keep off
_PATCH = 40  # pixels


@dataclass
class FullLabels:
    """The names as they were seated through one camera. They hold for any pan from there."""

    camera: Camera
    covered: Box
    systems: list[System]
    slots: Ints
    sides: Ints
    seated: list[Placed]
    rings: Floats  # x, y and radius; the radius is 0 unless the name lies over other stars

    def without_changed(self, campaign: Campaign) -> None:
        """After an edit the names of untouched systems stay, so that the map does not blink."""
        same = [row for row, system in enumerate(self.systems) if campaign.systems.get(system.id) is system]
        self.systems, self.seated = [self.systems[row] for row in same], [self.seated[row] for row in same]
        self.slots, self.sides, self.rings = self.slots[same], self.sides[same], self.rings[same]

    def area(self, camera: Camera) -> Box:
        """The part of a view that it has named."""
        right, down = camera.shift_from(self.camera)
        left, top, far, bottom = self.covered
        return left + right, top + down, far + right, bottom + down

    def paint(self, canvas: Canvas, others: list[Placed], signs: list[Box]) -> list[Placed]:
        """All but those that another label or a sign needs the room of. Returns them."""
        right, down = canvas.camera.shift_from(self.camera)
        boxes = np.array([one.box for one in self.seated]).reshape(-1, 4) + np.array([right, down, right, down])
        clear = (boxes[:, 2:] > 0).all(1) & (boxes[:, :2] < (canvas.camera.width, canvas.camera.height)).all(1)
        if not canvas.poster:
            taken = np.array([one.box for one in others] + signs).reshape(-1, 4)
            clear &= ~overlaps(taken + np.array([5, 1.5, -5, -1.5]), boxes).any(axis=0)
        keys = {one.label.key for one in others}
        rows = [row for row in np.flatnonzero(clear).tolist() if self.seated[row].label.key not in keys]
        placed = [self.seated[row] for row in rows]
        if right or down:
            placed = [one.moved(right, down) for one in placed]
        rings = self.rings[rows] + np.array([right, down, 0])
        for radius in set(rings[:, 2].tolist()) - {0}:
            canvas.stamp((symbols.owner, radius), rings[rings[:, 2] == radius, :2].tolist(), (radius + 2, radius + 2))
        paint_labels(canvas, placed)
        return placed


def name_all(
    canvas: Canvas,
    room: float,
    reachable: Bools | None,
    inside: Box,
    others: list[Placed],
    signs: list[Box],
    before: DenseLabels | FullLabels,
) -> FullLabels:
    """The names in `before` keep their sides if they can. `others` and `signs` are already on the map."""
    campaign = canvas.campaign
    camera = canvas.camera
    galaxy = canvas.campaign.index(Galaxy)
    culled = Culled(campaign, camera.box(20))
    slots = culled.systems()
    slots = slots[~filtered_out(campaign).take(slots)]
    slots = slots[np.argsort(ranks(campaign)[0].take(slots))]
    stars = camera.pixels(galaxy.xy.take(slots, 0))
    radii = radii_of(campaign, slots, room)
    systems = [campaign.systems[galaxy.ids[slot]] for slot in slots[: _MOST_TRIED[canvas.poster]].tolist()]
    if not canvas.for_players:
        radii[: len(systems)] += [0 if system.known == "charted" else 3.5 for system in systems]
    over_stars = Layout(camera)
    for box in (*(one.box for one in others), *signs):
        over_stars.glyphs.add(box)
    if canvas.shows("lanes") and len(lanes := culled.lanes()) <= _MOST_LANES:
        over_stars.lines = over_stars.lines.and_also(segments_of(canvas, lanes))
    among_stars = over_stars.copy()
    among_stars.is_unclear = _Neighbours(stars, radii).is_nearer_another
    for star, radius in zip(stars.tolist(), radii.tolist(), strict=True):
        among_stars.glyphs.add_disc(star, radius + 0.5)

    tier = tiers_of(campaign, slots)
    looks = name_styles(canvas, room, "halo")
    dimmed = out_of_reach(slots, reachable)
    named = {one.label.key for one in others}
    styles = dict[int, Style]()
    for row, system in enumerate(systems):
        if system.name.strip() and system.id not in named and not canvas.is_contact(system):
            shade = canvas.theme.secret if canvas.secrecy(system) else canvas.theme.muted if dimmed[row] else ""
            styles[row] = looks[tier[row]]._replace(shade=shade) if shade else looks[tier[row]]
    side_was = np.full(len(galaxy.ids), 2 if campaign.settings.grid == "hex" else -1)
    if not canvas.poster:
        side_was[before.slots] = before.sides
    # Where stars are too thick for any name, the few that stand for their patch of the map lie over them.
    foremost = (tier == MAJOR) | (np.isin(slots, before.slots) & (room < DENSE) & isinstance(before, DenseLabels))
    if isinstance(before, FullLabels):
        foremost |= np.isin(slots, before.slots[before.rings[:, 2] > 0])

    seated: dict[str, Placed] = {}
    sides: dict[str, int] = {}

    def seat(layout: Layout, rows: Iterable[int], most_misses: int = 0) -> None:
        layout.fixed = list(seated.values())
        layout.labels = [
            _label(canvas, systems[row], styles[row], stars[row], radii[row], side_was[slots[row]], room)
            for row in rows
            if systems[row].id not in seated
        ]
        memory = Memory()
        seated.update({one.label.key: one for one in layout.place(inside, memory, most_misses)})
        sides.update(memory.choices)

    first = [row for row in styles if foremost[row]]
    seat(among_stars, first)
    ringed = {row for row in first if systems[row].id not in seated}
    seat(over_stars, first)
    seat(among_stars, styles)
    # Those that are left get smaller type, and on a map that otherwise has room, a leader line.
    styles |= {row: style._replace(size=9 if canvas.poster else 11, bold=False) for row, style in styles.items()}
    seat(among_stars, styles)
    if room >= DENSE:
        seat(among_stars, styles, _MOST_MISSES[canvas.poster])

    rows = [row for row in styles if systems[row].id in seated]
    named_systems = [systems[row] for row in rows]
    rings = np.column_stack([stars[rows], [(radii[row] + 1.5) * (row in ringed) for row in rows]])
    chosen = np.array([sides[system.id] for system in named_systems], np.intp)
    placed = [seated[system.id] for system in named_systems]
    return FullLabels(camera, inside, named_systems, slots[rows], np.where(chosen < 8, chosen, -1), placed, rings)


def _label(canvas: Canvas, system: System, style: Style, star: Floats, radius: float, side: int, room: float) -> Label:
    caption = caption_of(canvas.campaign, system) if room >= CAPTION_ROOM else ""
    note = (caption, Style(9 if canvas.poster else 10, canvas.theme.muted)) if caption else None
    pixel = float(star[0]), float(star[1])
    return Label(system.id, system.name, style, pixel, float(radius) + 0.5, note=note, lean=max(int(side), 0))


class _Neighbours:
    """The stars in view, by the patch that each is in."""

    def __init__(self, stars: Floats, radii: Floats) -> None:
        self._patches: dict[tuple[int, int], list[tuple[float, float, float]]] = defaultdict(list)
        for (x, y), radius in zip(stars.tolist(), radii.tolist(), strict=True):
            self._patches[int(x // _PATCH), int(y // _PATCH)].append((x, y, radius))

    def is_nearer_another(self, label: Label, box: Box) -> bool:
        """Whether a name in that box is as near to some other star as to its own."""
        left, top, right, bottom = box

        def gap(x: float, y: float, radius: float) -> float:
            return math.hypot(max(left - x, x - right, 0), max(top - y, y - bottom, 0)) - radius

        own = gap(*label.pixel, label.clearance - 0.5)
        reach = own + 2 * label.clearance
        columns = range(int((left - reach) // _PATCH), int((right + reach) // _PATCH) + 1)
        rows = range(int((top - reach) // _PATCH), int((bottom + reach) // _PATCH) + 1)
        near = (star for patch in product(columns, rows) for star in self._patches.get(patch, ()))
        return any(star[:2] != label.pixel and gap(*star) <= own for star in near)
