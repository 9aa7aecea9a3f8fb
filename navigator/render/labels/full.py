"""Every name that a crowded galaxy has room for: in a picture, and on the screen once the map is at rest."""

from dataclasses import dataclass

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
from navigator.render.draw.text import Style, fitted
from navigator.render.labels.dense import DENSE, DenseLabels, overlaps
from navigator.render.labels.placement import Label, Placed, paint_labels
from navigator.render.labels.seating import Seat, Seating
from navigator.render.layers.lanes import segments_of
from navigator.render.layers.prominence import MAJOR, name_styles, radii_of, tiers_of
from navigator.render.layers.stars import out_of_reach

MOST_ON_SCREEN = 6_000  # systems in view, past which there is no room to find
CAPTION_ROOM = 70.0  # pixels between neighbours
_MOST_TRIED = {False: 800, True: 15_000}  # on the screen, and in a picture
_MOST_LANES = 20_000
_SHORT_LEADERS, _LONG_LEADERS = (11.0, 22.0), ((34.0, 48.0), (64.0, 82.0), (102.0, 124.0))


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
    campaign, camera, galaxy = canvas.campaign, canvas.camera, canvas.campaign.index(Galaxy)
    culled = Culled(campaign, camera.box(20))
    slots = culled.systems()
    slots = slots[~filtered_out(campaign).take(slots)]
    slots = slots[np.argsort(ranks(campaign)[0].take(slots))]
    stars, radii = camera.pixels(galaxy.xy.take(slots, 0)), radii_of(campaign, slots, room)
    systems = [campaign.systems[galaxy.ids[slot]] for slot in slots[: _MOST_TRIED[canvas.poster]].tolist()]
    if not canvas.for_players:
        radii[: len(systems)] += [0 if system.known == "charted" else 3.5 for system in systems]
    lanes = segments_of(canvas, culled.lanes()[: _MOST_LANES if canvas.shows("lanes") else 0])
    seating = Seating(stars, radii, lanes, inside, [one.box for one in others] + signs)

    tier, looks = tiers_of(campaign, slots), name_styles(canvas, room, "halo")
    dimmed = out_of_reach(slots, reachable)
    named, styles = {one.label.key for one in others}, dict[int, Style]()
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

    def seat(rows: list[int], leaders: tuple[float, ...] = (), beside: bool = True, over_stars: bool = False) -> None:
        rows = [row for row in rows if row not in seating.seats]
        sizes = np.array([(fitted(systems[row].name, styles[row])[1], styles[row].height) for row in rows])
        at = np.array(rows, np.intp)
        seating.seat(at, sizes, leaders, beside=beside, over_stars=over_stars, sides=side_was[slots[at]])

    seat([row for row in styles if foremost[row]], _SHORT_LEADERS[: 1 + (room >= DENSE)], over_stars=True)
    seat(list(styles))
    rest = [row for row in styles if row not in seating.seats]
    for row in rest:
        styles[row] = styles[row]._replace(size=9 if canvas.poster else 11, bold=False)
    seat(rest)
    if room >= DENSE:
        seat(rest if canvas.poster else rest[:100], _SHORT_LEADERS, beside=False)
    # Long lines are for the few tight clusters on a map that otherwise has room.
    for lengths in _LONG_LEADERS[: int(room / 20) - 1] if canvas.poster and room >= DENSE else ():
        seat(rest[:2_000], lengths, beside=False)

    rows = sorted(seating.seats)
    seated = [_placed(canvas, seating, row, systems[row], styles[row], stars[row], room) for row in rows]
    rings = np.column_stack([stars[rows], [(radii[row] + 1.5) * seating.seats[row].over_stars for row in rows]])
    sides = np.array([seating.seats[row].side for row in rows], np.intp)
    return FullLabels(camera, inside, [systems[row] for row in rows], slots[rows], sides, seated, rings)


def _placed(
    canvas: Canvas, seating: Seating, row: int, system: System, style: Style, star: Floats, room: float
) -> Placed:
    """With its caption, if there is still room once every name has its seat."""
    seat, label = seating.seats[row], Label(system.id, system.name, style, (star[0], star[1]))
    align = 0.0 if seat.box[0] >= star[0] else 1.0 if seat.box[2] <= star[0] else 0.5
    if room >= CAPTION_ROOM and (caption := caption_of(canvas.campaign, system)):
        small = Style(9 if canvas.poster else 10, canvas.theme.muted)
        if seating.grow(row, _with_line(seat, fitted(caption, small)[1], small.height, align, star[1])):
            label = label._replace(note=(caption, small))
    return Placed(label, seating.seats[row].box, align, seat.leader)


def _with_line(seat: Seat, width: float, height: float, align: float, star_level: float) -> Box:
    left, top, right, bottom = seat.box
    wider = max(width - (right - left), 0)
    top, bottom = (top - height, bottom) if bottom <= star_level else (top, bottom + height)
    return left - wider * align, top, right + wider * (1 - align), bottom
