"""Names for a crowded galaxy: one for each patch of the map, placed all at once with arrays."""

import math
from dataclasses import dataclass, field

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.indexes import KNOWN, LANE_KINDS, Galaxy, Interiors
from navigator.campaign.shapes import Bools, Floats, Ints
from navigator.render.camera import Box
from navigator.render.canvas import Canvas
from navigator.render.labels import Label, Memory, Placed
from navigator.render.lettering import Style, fitted, write_all
from navigator.render.stars import out_of_reach, radius_for, shuffled

_PATCH = (92.0, 52.0)  # pixels, at least
_MOST_PATCHES = 240
_DENSE = 30.0  # with fewer pixels than this between systems, names are sparser and lie over the stars
_SIDES = np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])
_GRAIN, _FEELERS = 4, np.linspace(0, 1, 10)


@dataclass
class Crowd:
    ids: list[str]
    texts: list[str]
    styles: list[Style]
    boxes: Floats
    shown: list[int] = field(default_factory=list)

    def paint(self, canvas: Canvas, others: list[Placed], signs: list[Box]) -> None:
        """All but those that another label or a sign needs the room of."""
        taken, named = np.array([other.box for other in others] + signs), {other.label.key for other in others}
        clear = np.flatnonzero(~_overlaps(self.boxes, taken.reshape(-1, 4)).any(axis=1)).tolist()
        self.shown = [at for at in clear if self.ids[at] not in named]
        lefts, middles = self.boxes[:, 0].tolist(), ((self.boxes[:, 1] + self.boxes[:, 3]) / 2).tolist()
        write_all(canvas, [(self.texts[at], self.styles[at], lefts[at], middles[at]) for at in self.shown])

    @property
    def placed(self) -> list[Placed]:
        boxes = self.boxes.tolist()
        return [Placed(Label(self.ids[at], self.texts[at], self.styles[at]), boxes[at], 0) for at in self.shown]


def name_crowd(canvas: Canvas, slots: Ints, room: float, reachable: Bools | None, inside: Box, memory: Memory) -> Crowd:
    """`slots` are the systems in view. A name is first put only wholly `inside`, and a pan never moves it."""
    campaign, camera, theme, galaxy = canvas.campaign, canvas.camera, canvas.theme, canvas.campaign.index(Galaxy)
    dense = room < _DENSE or len(slots) > 5_000
    named, kept = _candidates(canvas, slots, 1.5 if dense else 1, memory)
    shades = (theme.text, theme.muted, theme.secret)
    looks = [Style(13 if room > 60 else 12, shade, backing="halo" if dense else "") for shade in shades]
    look = np.where(galaxy.known.take(named) == KNOWN["charted"], out_of_reach(named, reachable), 2)
    ids, styles = [galaxy.ids[slot] for slot in named.tolist()], [looks[one] for one in look.tolist()]
    fits = [fitted(campaign.systems[id].name, style) for id, style in zip(ids, styles, strict=True)]

    halves = np.column_stack([[width / 2 for _, width in fits], np.full(len(ids), looks[0].height / 2)])
    pixels, radius = camera.pixels(galaxy.xy.take(named, 0)), radius_for(room)
    centres = pixels[:, None] + _SIDES * (halves + radius + np.where(look == 2, 7, 3.5)[:, None])[:, None]
    boxes = np.concatenate([centres - halves[:, None], centres + halves[:, None]], axis=2)
    free = (boxes[..., 0] >= inside[0]) & (boxes[..., 1] >= inside[1])
    free &= (boxes[..., 2] <= inside[2]) & (boxes[..., 3] <= inside[3])
    if not dense:
        free[~kept] &= _off_stars(canvas, boxes[~kept], camera.pixels(galaxy.xy.take(slots, 0)), radius)
    was = np.array([memory.choices.get(id, -1) for id in ids], np.intp)[:, None] == np.arange(len(_SIDES))
    free[kept] = was[kept]
    free[(halves[:, 0] == 0) | ((look == 2) & canvas.for_players)] = False

    sides = _settle(boxes, free, was)
    placed = np.flatnonzero(sides >= 0).tolist()
    memory.scale, memory.choices = camera.scale, {ids[at]: sides.item(at) for at in placed}
    return Crowd(
        list(memory.choices),
        [fits[at][0] for at in placed],
        [styles[at] for at in placed],
        boxes[placed, sides[placed]],
    )


def _candidates(canvas: Canvas, slots: Ints, spread: float, memory: Memory) -> tuple[Ints, Bools]:
    """The foremost system in each patch, after those named before a pan; and which are of the latter."""
    camera, galaxy, (rank, queue) = canvas.camera, canvas.campaign.index(Galaxy), ranks(canvas.campaign)
    # Among many, those far back in the queue would hardly ever win.
    slots = queue[: len(queue) * 1_500 // len(slots)] if len(slots) > 5_000 else slots
    before = np.array([galaxy.slot[id] for id in memory.choices if id in galaxy.slot], np.intp)
    # In a zoom, a name already shown yields only to one well ahead of it, so that names do not flicker.
    panned, slots = bool(memory.kept(camera)), np.concatenate([before, slots])
    places = rank.take(slots)
    places[: len(before)] = places[: len(before)] - len(rank) if panned else places[: len(before)] // 4
    slots = slots[places.argsort()]
    (x, y), (left, top, right, bottom) = galaxy.xy.take(slots, 0).T, camera.box(120)
    near = np.flatnonzero((x >= left) & (x <= right) & (y >= top) & (y <= bottom) & galaxy.alive.take(slots))
    # Patches are fixed to the map, and change size only at every twelfth of a doubling.
    spread *= max(math.sqrt(camera.width * camera.height / math.prod(_PATCH) / _MOST_PATCHES), 1)
    scale = 2 ** (math.floor(12 * math.log2(camera.scale)) / 12) / spread
    patches = np.floor(x[near] * scale / _PATCH[0]) * 4096 + np.floor(y[near] * scale / _PATCH[1]) % 4096
    first = near[np.sort(np.unique(patches, return_index=True)[1])]
    return slots[first], first < len(before) * panned


def _off_stars(canvas: Canvas, boxes: Floats, stars: Floats, radius: float) -> Bools:
    """Marks where a name's middle line may not run, then feels along each one."""
    grid = np.zeros((int(canvas.camera.height) // _GRAIN + 20, int(canvas.camera.width) // _GRAIN + 20), bool)
    width, flat, reach = grid.shape[1], grid.reshape(-1), round((radius + 4) / _GRAIN)

    def cells(x: Floats, y: Floats) -> Ints:
        return (y / _GRAIN + 10).astype(np.intp) * width + (x / _GRAIN + 10).astype(np.intp)

    around = (np.arange(-reach, reach + 1)[:, None] * width + np.arange(-1, 2)).ravel()
    flat.put(cells(*stars.T)[:, None] + around, True, mode="clip")
    along = boxes[..., :1] + 5 + (boxes[..., 2:3] - boxes[..., :1] - 10) * _FEELERS
    felt = flat.take(cells(along, (boxes[..., 1:2] + boxes[..., 3:]) / 2), mode="clip")
    return np.asarray(~felt.any(axis=2))


def _settle(boxes: Floats, free: Bools, preferred: Bools) -> Ints:
    """The side that each name gets, or −1. In each round all try their best free side, and the earlier ones win."""
    sides = np.full(len(boxes), -1)
    for _ in range(3):
        trying = np.flatnonzero(free.any(axis=1) & (sides < 0))
        tried = (free[trying] * (1 + preferred[trying])).argmax(axis=1)
        wanted = boxes[trying, tried]
        won = ~np.tril(_overlaps(wanted, wanted), -1).any(axis=1)
        sides[trying[won]] = tried[won]
        if won.all():
            break
        lost = trying[~won]
        free[lost] &= ~_overlaps(boxes[lost].reshape(-1, 4), wanted[won]).any(axis=1).reshape(-1, len(_SIDES))
    return sides


def _overlaps(these: Floats, those: Floats) -> Bools:
    """Each with each, counting a few pixels more at either end."""
    (left, top, right, bottom), other = these.T.astype(np.float32)[..., None], those.T.astype(np.float32, order="C")
    met: Bools = (left - 5 < other[2]) & (right + 5 > other[0]) & (top - 1 < other[3]) & (bottom + 1 > other[1])
    return met


def ranks(campaign: Campaign) -> tuple[Ints, Ints]:
    """Each slot's place in the queue for a name, and the slots in that order. Hubs and mapped systems come first."""
    galaxy = campaign.index(Galaxy)

    def rank() -> tuple[Ints, Ints]:
        count = len(galaxy.ids)
        weights = galaxy.lane_alive * (1.0 + 2 * (galaxy.lane_kind == LANE_KINDS["major"]))
        worth = np.zeros(count) + np.bincount(galaxy.ends.ravel(), weights.repeat(2), count)
        if len(inside := campaign.index(Interiors).inside) < 2_000:
            worth[[galaxy.slot[id] for id in list(inside) if id in galaxy.slot]] += 10
        # Sixteen bits, which numpy sorts without comparing.
        keys = (63 - worth.clip(0, 63).astype(np.intp) << 10 | shuffled(np.arange(count)) >> 6).astype(np.uint16)
        queue, places = np.argsort(keys, kind="stable"), np.empty(count, np.intp)
        places[queue] = np.arange(count)
        return places, queue

    return campaign.derived("name ranks", ["lanes", "places"], rank, len(galaxy.ids))
