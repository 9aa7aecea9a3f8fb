"""The earliest arrival, exactly, by spreading out from the start a whole front of systems at a time.

Leaving later never arrives sooner, so each system needs only two times: the earliest through deep space, and the
earliest by lane, after which a change of lanes is still to pay. A state is twice the node, plus one if by lane.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from navigator.campaign.parts.shapes import Bools, Floats, Ints
from navigator.travel.costs import Legs

SLACK = 1e-9  # of a turn
_FRONT_LEGS = 3  # how deep the front is, in typical legs. It affects only speed.


class Sweep:
    def __init__(self, legs: Legs, usable: Bools, turns: Floats, changes: Sequence[float]) -> None:
        """`turns` has a column, and `changes` a price in turns, for each drive."""
        slots = np.flatnonzero(usable)
        self._slots = slots = slots[np.argsort(legs.origin[slots], kind="stable")]
        self._degree = np.bincount(legs.origin[slots], minlength=len(legs.xy))
        self._first = self._degree.cumsum() - self._degree
        self._on_lane = (legs.lane[slots] >= 0).astype(np.intp)
        self._state = 2 * legs.target[slots] + self._on_lane
        self._drives = [(turns[:, drive][slots], change) for drive, change in enumerate(changes)]
        quickest = np.minimum(*(turns for turns, _ in self._drives))[:: len(slots) // 500 + 1]
        self._depth = _FRONT_LEGS * (np.quantile(quickest, 0.1) + min(changes)) if len(slots) else 0.0

    def through(self, stops: Sequence[int], pause: Callable[[], None]) -> list[int] | None:
        """The legs of the earliest route; None if there is none."""
        clocks, trails = np.array([0.0, np.inf]), []
        for start, end in pairwise(stops):
            clocks, before, by = self._spread(start, clocks, end, pause)
            if np.isinf(clocks).all():
                return None
            trails.append((before, by))
        state, route = 2 * stops[-1] + int(clocks.argmin()), []
        for before, by in reversed(trails):
            while by[state] >= 0:
                route.append(self._slots.item(by[state]))
                state = before.item(state)
        return route[::-1]

    def _spread(self, start: int, leaving: Floats, end: int, pause: Callable[[], None]) -> tuple[Floats, Ints, Ints]:
        """The two clocks at the end; and for each state, the state before it and the leg from there."""
        clock = np.full(2 * len(self._degree), np.inf)
        before, by = np.full((2, len(clock)), -1)
        clock[2 * start : 2 * start + 2], arrivals = leaving, clock[2 * end : 2 * end + 2]
        waiting = 2 * start + np.flatnonzero(np.isfinite(leaving))
        is_waiting = np.isfinite(clock)
        while len(waiting):
            pause()
            clocks = clock[waiting]
            # A turn's change of lanes is the most that a later arrival through deep space could make up.
            if (soonest := clocks.min()) > min(arrivals[0], arrivals[1] + 1):
                break
            due = clocks <= soonest + self._depth
            front, waiting = waiting[due], waiting[~due]
            is_waiting[front] = False
            origin, leg, arrival = self._fly(front, clocks[due])
            sooner = np.flatnonzero(arrival < clock[self._state[leg]] - SLACK)
            origin, leg, arrival = origin[sooner], leg[sooner], arrival[sooner]
            np.minimum.at(clock, state := self._state[leg], arrival)
            best = arrival == clock[state]
            by[state[best]], before[state[best]] = leg[best], origin[best]
            fresh = np.sort(state[(by[state] == leg) & (before[state] == origin) & ~is_waiting[state]])
            is_waiting[fresh] = True
            waiting = np.concatenate([waiting, fresh])
        return arrivals, before, by

    def _fly(self, front: Ints, clocks: Floats) -> tuple[Ints, Ints, Floats]:
        """Every leg out of these states: the state that it leaves, the leg, and when it arrives."""
        degree = self._degree[front >> 1]
        which = np.repeat(np.arange(len(front)), degree)
        leg = (self._first[front >> 1] - degree.cumsum() + degree)[which] + np.arange(len(which))
        left = ((np.ceil(clocks - SLACK) - clocks) * (front & 1))[which] * self._on_lane[leg]
        star, system = (turns[leg] + np.minimum(left, change) for turns, change in self._drives)
        return front[which], leg, clocks[which] + np.minimum(star, system)
