"""Names for a crowded galaxy: one for each patch of the map, placed all at once with arrays."""

import math
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.shapes import Bools, Floats, Ints
from navigator.campaign.space.importance import Same, ranks
from navigator.campaign.space.indexes import KNOWN, Galaxy
from navigator.campaign.style.marks import filtered_out
from navigator.geometry.camera import Box, Camera
from navigator.render.draw import symbols
from navigator.render.draw.canvas import Canvas
from navigator.render.draw.shapes import radius_for
from navigator.render.draw.text import PADDING, Style, fitted, write_all
from navigator.render.labels.placement import Label, Placed, Traces
from navigator.render.layers.prominence import name_styles, radii_of, tiers, tiers_of
from navigator.render.layers.stars import out_of_reach

_PATCH = (92.0, 52.0)  # pixels, at least
_MOST_PATCHES = 240
DENSE = 30.0  # with fewer pixels than this between systems, names are sparser and lie over the stars
_SHORT_PAN = 40  # pixels; the bare edge that it brings into view is too narrow for a name
_SIDES = np.array([(1, -1, 0, 0), (0, 0, 1, -1)])  # right, left, below and above
_APART = np.array([-5, -1, 5, 1])
_GRAIN, _FEELERS = 4, np.linspace(0, 1, 10).reshape(-1, 1, 1)
_VACANT = 1 << 62


@dataclass
class DenseLabels:
    """The names as they were chosen through one camera. They serve for a short pan from there."""

    galaxy: Galaxy
    camera: Camera
    slots: Ints
    sides: Ints
    names: list[tuple[str, Style]]
    boxes: Floats
    rings: float = 0.0  # the radius of one round each named star, if the names lie over others
    _shown: tuple[Ints, Floats] | None = None

    def serves(self, camera: Camera) -> bool:
        return camera.scale == self.camera.scale and max(map(abs, camera.shift_from(self.camera))) < _SHORT_PAN

    def paint(
        self, canvas: Canvas, others: list[Placed], signs: list[Box], routes: Traces, named: Ints | None = None
    ) -> None:
        """All but those `named` already, or whose room another label or a sign needs. One on a route gets a chip."""
        right, down = canvas.camera.shift_from(self.camera)
        boxes = self.boxes + np.array([right, down, right, down])
        taken = np.array([one.box for one in others] + signs)
        clear = np.asarray(~overlaps(taken.reshape(-1, 4), boxes).any(axis=0))
        for slot in {self.galaxy.slot.get(other.label.key) for other in others} - {None}:
            clear &= self.slots != slot
        if named is not None:
            clear &= ~np.isin(self.slots, named)
        if self.rings:
            rows = np.zeros((int(clear.sum()), 4))
            rows[:, 1], rows[:, 2:] = 1, canvas.camera.pixels(self.galaxy.xy.take(self.slots.compress(clear), 0))
            canvas.stamp_all(((symbols.owner, self.rings),), rows, self.rings + 2)
        self._shown = np.flatnonzero(clear), (boxes := boxes.compress(clear, 0))
        starts = np.column_stack([boxes[:, 0], (boxes[:, 1] + boxes[:, 3]) / 2]).tolist()
        names = list(compress(self.names, clear.tolist()))
        for row in routes.crossed(boxes) if names and not names[0][1].backing else ():
            names[row] = names[row][0], names[row][1]._replace(backing="chip")
            starts[row][0] -= PADDING["chip"] / 2
        write_all(canvas, zip(names, starts, strict=True))

    @property
    def placed(self) -> list[Placed]:
        """The names that the last painting showed."""
        shown = zip(*(part.tolist() for part in self._shown), strict=True) if self._shown else ()
        return [Placed(Label(self.galaxy.ids[self.slots[at]], *self.names[at]), box, 0) for at, box in shown]


class _Names:
    """Each system's name as it is shown in its tier's style, and half its width. Measured when first wanted."""

    def __init__(self, galaxy: Galaxy, styles: tuple[Style, ...]) -> None:
        self._ids = galaxy.ids
        self._styles = styles
        self._texts = np.empty(len(self._ids), object)
        self._halves = np.full(len(self._ids), np.nan)

    def of(self, campaign: Campaign, slots: Ints) -> tuple[NDArray[np.object_], Floats]:
        fresh = slots[np.isnan(self._halves.take(slots))]
        for slot, tier in zip(fresh.tolist(), tiers_of(campaign, fresh).tolist(), strict=True):
            self._texts[slot], width = fitted(campaign.systems[self._ids[slot]].name, self._styles[tier])
            self._halves[slot] = width / 2
        return self._texts.take(slots), self._halves.take(slots)


def name_crowd(
    canvas: Canvas, slots: Ints, room: float, reachable: Bools | None, inside: Box, before: DenseLabels | None
) -> DenseLabels:
    """`slots` are the systems in view. A name is first put only wholly `inside`, and a pan never moves it."""
    campaign = canvas.campaign
    camera = canvas.camera
    theme = canvas.theme
    galaxy = canvas.campaign.index(Galaxy)
    before = before if before and before.galaxy is galaxy else None
    if before and canvas.strips and before.serves(camera):
        return before
    dense = room < DENSE or len(slots) > 5_000
    named, side_was = _candidates(canvas, slots, 1.5 if dense else 1, before)
    kept = (side_was >= 0) & bool(before and before.camera.scale == camera.scale)
    styles = name_styles(canvas, room, "halo" if dense else "")
    tier = tiers_of(campaign, named)
    looks = [*styles, *(style._replace(shade=shade) for shade in (theme.muted, theme.secret) for style in styles)]
    secret = galaxy.known.take(named) != KNOWN["charted"]
    measured = campaign.derived(
        ("crowd names", *(style.size for style in styles)),
        ["systems"],
        lambda: _Names(galaxy, styles),
        Same(tiers(campaign)),
    )
    texts, halves = measured.of(campaign, named)

    x, y = camera.pixels(galaxy.xy.take(named, 0)).T[..., None]
    radius = radius_for(room)
    wide, high = halves[:, None], np.array([style.height / 2 for style in styles]).take(tier)[:, None]
    gap = (radii_of(campaign, named, room) + 3.5 + 3.5 * secret)[:, None]
    x, y = x + _SIDES[0] * (wide + gap), y + _SIDES[1] * (high + gap)
    boxes = np.array([x - wide, y - high, x + wide, y + high])  # by edge, name and side
    free = (boxes[0] >= inside[0]) & (boxes[1] >= inside[1]) & (boxes[2] <= inside[2]) & (boxes[3] <= inside[3])
    if not dense:
        free &= _off_stars(camera, boxes, camera.pixels(galaxy.xy.take(slots, 0)), radius)
    was = side_was[:, None] == np.arange(4)
    free = np.where(kept[:, None], was, free) & ((halves > 0) & ~(secret & canvas.for_players))[:, None]

    sides = _settle(boxes, free, was)
    placed = np.flatnonzero(sides >= 0)
    look = (np.where(secret, 2, out_of_reach(named, reachable)) * len(styles) + tier).take(placed).tolist()
    names = list(zip(texts.take(placed).tolist(), map(looks.__getitem__, look), strict=True))
    return DenseLabels(
        galaxy,
        camera,
        named[placed],
        sides[placed],
        names,
        boxes[:, placed, sides[placed]].T,
        radius + 1.5 if dense else 0,
    )


def _candidates(canvas: Canvas, slots: Ints, spread: float, before: DenseLabels | None) -> tuple[Ints, Ints]:
    """The foremost system in each patch, after those named before a pan; and the side that each name had, or −1."""
    camera = canvas.camera
    galaxy = canvas.campaign.index(Galaxy)
    rank, queue = ranks(canvas.campaign)
    # Among many, those far back in the queue would hardly ever win.
    slots = queue[: len(queue) * 1_500 // len(slots)] if len(slots) > 5_000 else slots
    places = rank.take(slots)
    sides = np.full(len(slots), -1)
    if before:
        # In a zoom, a name already shown yields only to one well ahead of it, so that names do not flicker.
        held = rank.take(before.slots)
        places = np.concatenate([held - len(rank) if before.camera.scale == camera.scale else held // 4, places])
        slots = np.concatenate([before.slots, slots])
        sides = np.concatenate([before.sides, sides])
    if canvas.campaign.settings.style.filtered:
        wanted = ~filtered_out(canvas.campaign).take(slots)
        slots = slots[wanted]
        sides = sides[wanted]
        places = places[wanted]
    x, y = galaxy.xy.take(slots, 0).T
    left, top, right, bottom = camera.box(120)
    near = np.flatnonzero((x >= left) & (x <= right) & (y >= top) & (y <= bottom) & galaxy.alive.take(slots))
    # Patches are fixed to the map, and change size only at every twelfth of a doubling.
    spread *= max(math.sqrt(camera.width * camera.height / math.prod(_PATCH) / _MOST_PATCHES), 1)
    scale = 2 ** (math.floor(12 * math.log2(camera.scale)) / 12) / spread
    across, down = scale / _PATCH[0], scale / _PATCH[1]
    columns, rows = (
        np.floor(x[near] * across) - math.floor(left * across),
        np.floor(y[near] * down) - math.floor(top * down),
    )
    width = math.floor(right * across) - math.floor(left * across) + 1
    # Each patch keeps the least of its systems' places in the queue, with the system's row in the low bits.
    foremost = np.full(width * (math.floor(bottom * down) - math.floor(top * down) + 1), _VACANT)
    np.minimum.at(foremost, (rows * width + columns).astype(np.intp), places[near] << 24 | near)
    first = np.sort(foremost[foremost < _VACANT]) & 0xFFFFFF
    return slots[first], sides[first]


def _off_stars(camera: Camera, boxes: Floats, stars: Floats, radius: float) -> Bools:
    """Marks where a name's middle line may not run, then feels along each one."""
    grid = np.zeros((int(camera.height) // _GRAIN + 20, int(camera.width) // _GRAIN + 20), bool)
    width = grid.shape[1]
    flat = grid.reshape(-1)
    reach = round((radius + 4) / _GRAIN)

    def cells(x: Floats, y: Floats) -> Ints:
        return (y / _GRAIN + 10).astype(np.intp) * width + (x / _GRAIN + 10).astype(np.intp)

    around = (np.arange(-reach, reach + 1)[:, None] * width + np.arange(-1, 2)).reshape(-1, 1)
    flat.put(cells(*stars.T) + around, True, mode="clip")
    along = boxes[0] + 5 + (boxes[2] - boxes[0] - 10) * _FEELERS
    return np.asarray(~flat.take(cells(along, (boxes[1] + boxes[3]) / 2), mode="clip").any(axis=0))


def _settle(boxes: Floats, free: Bools, preferred: Bools) -> Ints:
    """The side that each name gets, or −1. In each round all try their best free side, and the earlier ones win."""
    sides = np.full(len(free), -1)
    trying = np.arange(len(free))
    for _ in range(3):
        if not len(trying := trying[free[trying].any(axis=1)]):
            break
        tried = (free[trying] * (1 + preferred[trying])).argmax(axis=1)
        wanted = boxes[:, trying, tried].T
        won = overlaps(wanted, wanted).argmax(axis=1) == np.arange(len(trying))  # the first that it meets is itself
        sides[trying[won]] = tried[won]
        if not len(trying := trying[~won]):
            break
        free[trying] &= ~overlaps(boxes[:, trying].reshape(4, -1).T, wanted[won]).any(axis=1).reshape(-1, 4)
    return sides


def overlaps(these: Floats, those: Floats) -> Bools:
    """Whether each of these boxes overlaps each of those, counting a few pixels more at either end."""
    left, top, right, bottom = (these + _APART).T.astype(np.float32)[..., None]
    other = those.T.astype(np.float32, order="C")
    met: Bools = (left < other[2]) & (right > other[0]) & (top < other[3]) & (bottom > other[1])
    return met
