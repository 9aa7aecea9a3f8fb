"""The stores that a journey may use up."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.names import folded
from navigator.campaign.parts.shapes import Floats
from navigator.campaign.records import Ship
from navigator.campaign.time.calendar import day_hours
from navigator.campaign.trips import Effect, Result
from navigator.travel.plan.endings.endings import Shortage
from navigator.travel.plan.endings.state import State
from navigator.travel.plan.endings.times import each_once, reached_by, tidied
from navigator.travel.plan.endings.ways import Way
from navigator.travel.plan.endings.wear import CHANCE, Wear
from navigator.travel.stages import stores
from navigator.travel.stages.staging import Company

_FEW = 2  # a store that a stage leaves in no more ways than this is kept on the ship, where the next stage can read it


class StoreColumns:
    """Which column of the forecast's tables counts what the dice take from each store."""

    def __init__(self, campaign: Campaign, company: Company) -> None:
        self._campaign = campaign
        names = ((ship.id, folded(store.name)) for ship in company for store in stores.carried(campaign, ship))
        self.columns = {key: column for column, key in enumerate(dict.fromkeys(names))}

    def left_to_dice(self, ships: Sequence[Ship], ways: Sequence[Way]) -> set[tuple[str, str]]:
        """The stores that a stage changes in so many ways that a record of the ship for each would be too many."""
        amounts: dict[tuple[str, str], set[float]] = defaultdict(set)
        for way in ways if self.columns else ():
            for ship, branch in zip(ships, way.branches, strict=True):
                for key, amount in _added(ship, branch.result).items():
                    amounts[key].add(amount)
        return {key for key, seen in amounts.items() if len(seen) > _FEW and key in self.columns}

    def counted(self, table: Floats, ship: Ship, result: Result, keys: set[tuple[str, str]]) -> Result:
        """Moves the changes to those stores from the result into the table."""
        if not keys:
            return result
        for key, amount in _added(ship, result).items():
            if key in keys:
                table[:, self.columns[key]] += amount

        def stays(effect: Effect) -> bool:
            return effect.add is None or (ship.id, folded(effect.store)) not in keys

        events = (replace(event, effects=tuple(filter(stays, event.effects))) for event in result.events)
        return replace(result, events=tuple(events))

    def shortages(self, arrived: Sequence[State], wear: Wear) -> tuple[Shortage, ...]:
        """Each store that some ship which arrives may be short of."""
        a_day = day_hours(self._campaign.settings)
        found: dict[tuple[str, str], Shortage] = {}
        for state in arrived if self.columns else ():
            rows = np.concatenate(state.rows)
            times = tidied(np.concatenate(state.times))
            for ship in state.company:
                for store in stores.carried(self._campaign, ship):
                    column = self.columns.get((ship.id, folded(store.name)))
                    changes = np.zeros(len(rows)) if column is None else wear.of_stores(rows)[:, column]
                    amounts = each_once(np.column_stack([store.left + changes, rows[:, CHANCE]]))
                    short = np.subtract.outer(amounts[:, 0], times[:, 0] * store.per_day / a_day).round(9) < 0
                    if chance := float(amounts[:, 1] @ short @ times[:, 1] / times[:, 1].sum()):
                        lasts = max(reached_by(amounts, 0.5), 0.0) * a_day / store.per_day if store.per_day else None
                        so_far = found.get((ship.id, store.name), Shortage(ship.id, store.name, 0.0, lasts))
                        found[ship.id, store.name] = so_far._replace(chance=min(so_far.chance + chance, 1.0))
        return tuple(found.values())


def _added(ship: Ship, result: Result) -> dict[tuple[str, str], float]:
    amounts: dict[tuple[str, str], float] = defaultdict(float)
    for event in result.events:
        for effect in event.effects:
            if effect.store and effect.add is not None:
                amounts[ship.id, folded(effect.store)] += effect.add
    return amounts
