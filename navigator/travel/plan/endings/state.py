"""One way for a company to be between two stages of a forecast."""

import dataclasses
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field

import msgspec
import numpy as np

from navigator.campaign.parts.shapes import Floats
from navigator.campaign.trips import Step
from navigator.travel.stages.staging import Company
from navigator.travel.voyage import Ending

MOST_STATES = 120  # between two stages, not counting what `Wear` keeps; more are thinned to a sample


@dataclass
class State:
    company: Company
    steps: Sequence[Step]
    done: int  # of those steps
    fallen: Ending = "arrives"  # the worst that has come to a ship that is no longer in the company
    # Which harmful ways it has come by. It keeps damage and lateness together, where a date makes lateness matter.
    history: tuple[int, ...] = ()
    chance: float = 0.0
    rows: list[Floats] = field(default_factory=list)  # tables of its wear
    times: list[Floats] = field(default_factory=list)
    burnt: float = 0.0  # the leader's fuel, times the chance

    @property
    def key(self) -> Hashable:
        """States with the same key have the same future, and can be one."""
        return msgspec.msgpack.encode(self.company), id(self.steps), self.done, self.fallen, self.history


def pooled(states: Iterable[State]) -> list[State]:
    pools: dict[Hashable, State] = {}
    for state in states:
        if pool := pools.get(key := state.key):
            rows, times = pool.rows + state.rows, pool.times + state.times
            chance, burnt = pool.chance + state.chance, pool.burnt + state.burnt
            pools[key] = dataclasses.replace(pool, chance=chance, rows=rows, times=times, burnt=burnt)
        else:
            pools[key] = state
    return list(pools.values())


def thinned(states: list[State]) -> list[State]:
    """Each state that is kept stands in for the unlikely ones that are nearest to it in strength and fuel."""
    kinds: dict[Hashable, list[State]] = defaultdict(list)
    for state in states:
        kinds[state.fallen, tuple(ship.id for ship in state.company), id(state.steps), state.done].append(state)
    kept = []
    for alike in kinds.values():
        alike.sort(key=lambda state: [(ship.hull, ship.fuel) for ship in state.company])
        chances = np.array([state.chance for state in alike])
        most = max(MOST_STATES * len(alike) // len(states), 1)
        bands = ((np.cumsum(chances) - chances / 2) / chances.sum() * most).astype(np.intp)
        for band in np.unique(bands):
            members = np.flatnonzero(bands == band)
            company = alike[members[chances[members].argmax()]].company
            kept += pooled(dataclasses.replace(alike[member], company=company, history=()) for member in members)
    return kept
