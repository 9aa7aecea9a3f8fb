"""Look-ups that follow each edit at the cost of that edit."""

import math
from collections import defaultdict
from copy import copy
from functools import cached_property
from typing import Self, get_args

import numpy as np
from numpy.typing import NDArray

from navigator.campaign.campaign import LANE_ENDS, POSITIONS, Campaign, Edit, SharedIndex, reading
from navigator.campaign.parts.shapes import Bools, Floats, Ints
from navigator.campaign.records import Known, Lane, LaneKind, Place, StarClass, System, Terrain

# The codes in the arrays below.
KNOWN = {name: code for code, name in enumerate(get_args(Known))}
STARS = {name: code for code, name in enumerate(get_args(StarClass))}
LANE_KINDS = {name: code for code, name in enumerate(get_args(LaneKind))}

Codes = NDArray[np.int8]


class Galaxy(SharedIndex):
    """Systems and lanes as arrays. A record keeps its slot for good; a deleted one stays behind, not `alive`."""

    reads = frozenset(
        (*POSITIONS, *reading("systems", "known", "star", "port"), *LANE_ENDS, *reading("lanes", "known", "kind"))
    )

    def __init__(self, campaign: Campaign) -> None:
        systems = list(campaign.systems.values())
        lanes = list(campaign.lanes.values())
        self.ids = list(campaign.systems)
        self.lane_ids = list(campaign.lanes)
        self.slot = slot = {id: index for index, id in enumerate(self.ids)}
        self.numbering = object()  # shared with its copies, whose records have the same slots
        self.xy: Floats = np.column_stack([[one.x for one in systems], [one.y for one in systems]])
        self.alive: Bools = np.ones(len(systems), bool)
        self.known: Codes = _codes([KNOWN[one.known] for one in systems])
        self.star: Codes = _codes([STARS[one.star] for one in systems])
        self.port: Bools = _codes([one.port for one in systems]).astype(bool)
        self.lane_alive: Bools = np.ones(len(lanes), bool)
        self.lane_known: Codes = _codes([KNOWN[one.known] for one in lanes])
        self.lane_kind: Codes = _codes([LANE_KINDS[one.kind] for one in lanes])
        self.one_way: Bools = _codes([one.one_way for one in lanes]).astype(bool)
        ends = [[one.a for one in lanes], [one.b for one in lanes]]
        self.ends: Ints = np.column_stack([np.fromiter(map(slot.__getitem__, ids), np.intp, len(ids)) for ids in ends])

    @cached_property
    def lane_slot(self) -> dict[str, int]:
        """Made late, as the first frame does not need it."""
        return {id: index for index, id in enumerate(self.lane_ids)}

    def copy(self) -> Self:
        twin = copy(self)
        vars(twin).update({name: part.copy() for name, part in vars(twin).items() if part is not self.numbering})
        return twin

    def by_slot(self, figures: dict[str, float]) -> Floats:
        """Takes them by system id. A system without one gets 0."""
        found = np.zeros(len(self.ids) + 1)  # the last takes those that have no slot
        found[[self.slot.get(id, -1) for id in figures]] = list(figures.values())
        return found[:-1]

    def lanes_at(self, system: str) -> list[str]:
        slot = self.slot.get(system, -1)
        joined = ((self.ends[:, 0] == slot) | (self.ends[:, 1] == slot)) & self.lane_alive
        return [self.lane_ids[lane] for lane in np.flatnonzero(joined)]

    def update(self, edit: Edit) -> None:
        systems = [(record, bool(c.after)) for c in edit.changes if isinstance(record := c.record, System)]
        lanes = [(record, bool(c.after)) for c in edit.changes if isinstance(record := c.record, Lane)]
        self._make_room([s.id for s, _ in systems], self.ids, self.slot, ("xy", "alive", "known", "star", "port"))
        lane_arrays = ("ends", "lane_alive", "lane_known", "lane_kind", "one_way")
        self._make_room([lane.id for lane, _ in lanes], self.lane_ids, self.lane_slot, lane_arrays)
        for system, alive in systems:
            slot = self.slot[system.id]
            self.xy[slot], self.alive[slot], self.port[slot] = (system.x, system.y), alive, system.port
            self.known[slot], self.star[slot] = KNOWN[system.known], STARS[system.star]
        for lane, alive in lanes:
            slot = self.lane_slot[lane.id]
            self.ends[slot], self.lane_alive[slot] = (self.slot[lane.a], self.slot[lane.b]), alive
            self.lane_known[slot], self.lane_kind[slot] = KNOWN[lane.known], LANE_KINDS[lane.kind]
            self.one_way[slot] = lane.one_way

    def _make_room(self, changed: list[str], ids: list[str], slots: dict[str, int], arrays: tuple[str, ...]) -> None:
        if not (fresh := [id for id in changed if id not in slots]):
            return
        slots.update({id: slot for slot, id in enumerate(fresh, len(ids))})
        ids += fresh
        for name in arrays:
            held = getattr(self, name)
            setattr(self, name, np.concatenate([held, np.zeros((len(fresh), *held.shape[1:]), held.dtype)]))


def _codes(values: list[int]) -> Codes:
    """A list of small numbers becomes an array several times faster by way of bytes."""
    return np.frombuffer(bytearray(values), np.int8)


def spacing(campaign: Campaign) -> float:
    """Parsecs between neighbours, where most systems are."""

    def estimate() -> float:
        galaxy = campaign.index(Galaxy)
        alive = np.flatnonzero(galaxy.alive)
        if len(alive) < 2:
            return 10.0
        x, y = galaxy.xy.take(alive[:: len(alive) // 1200 + 1], 0).T
        probes = slice(None, None, len(x) // 40 + 1)
        nth = min(4, len(x) - 1)
        squares = (x[probes, None] - x) ** 2 + (y[probes, None] - y) ** 2
        reach = float(np.median(np.partition(squares, nth)[:, nth]))
        return max(math.sqrt(reach * math.pi / nth * len(x) / len(alive)), 1e-3)

    return campaign.derived("galaxy spacing", POSITIONS, estimate)


class Interiors(SharedIndex):
    """What is inside each system."""

    reads = frozenset({"places", "terrain"})

    def __init__(self, campaign: Campaign) -> None:
        self.inside: dict[str, dict[str, Place | Terrain]] = defaultdict(dict)
        records: list[Place | Terrain] = [*campaign.places.values(), *campaign.terrain.values()]
        for record in records:
            self.inside[record.system][record.id] = record

    def copy(self) -> Self:
        twin = copy(self)
        twin.inside = self.inside.copy()
        return twin

    def update(self, edit: Edit) -> None:
        """A system's contents are replaced, never changed in place, since a copy shares them."""
        changed = {one.system for change in edit.changes for one in change if isinstance(one, Place | Terrain)}
        self.inside.update({system: dict(self.inside.get(system, {})) for system in changed})
        for before, after in edit.changes:
            if isinstance(before, Place | Terrain) and getattr(after, "system", None) != before.system:
                del self.inside[before.system][before.id]
            if isinstance(after, Place | Terrain):
                self.inside[after.system][after.id] = after
        for system in changed:
            if not self.inside[system]:
                del self.inside[system]


def places_in(campaign: Campaign, system: str) -> list[Place]:
    return [one for one in campaign.index(Interiors).inside.get(system, {}).values() if isinstance(one, Place)]


def terrain_in(campaign: Campaign, system: str) -> list[Terrain]:
    return [one for one in campaign.index(Interiors).inside.get(system, {}).values() if isinstance(one, Terrain)]


def has_interior(campaign: Campaign, system: str) -> bool:
    """A system without one is simply a point."""
    return system in campaign.index(Interiors).inside
