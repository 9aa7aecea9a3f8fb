"""How a stage of the GM's rule stands after some of its rolls, and what one result does to that."""

from typing import NamedTuple

from navigator.campaign.parts.own_rule import Arrival, Outcome, Scalar
from navigator.campaign.trips import Status
from navigator.figures import nearest

MOST_TRIES = 200  # at one check; after them the ship gives up where it started
STATUSES: dict[Arrival, Status] = {
    "as-planned": "ready",
    "scattered": "adrift",
    "star-near-goal": "adrift",
    "star-near-start": "adrift",
    "start": "stalled",
    "lost": "lost",
    "destroyed": "destroyed",
}
Changed = tuple[str, bool, Scalar]  # a store or field, whether the value is added, and the value


class Standing(NamedTuple):
    """All but the time, which the odds keep apart."""

    effect: float = 0.0
    failed: bool = False
    name: str = ""  # of the last result that has one
    arrive: Arrival = "as-planned"
    fuel: float = 0.0
    damage: float = 0.0
    changes: tuple[Changed, ...] = ()
    again: bool = False
    unknown: bool = False  # it has effects that only the GM knows

    @property
    def over(self) -> bool:
        return self.arrive != "as-planned"

    def after(
        self, outcome: Outcome, fuel: float, damage: float, changes: tuple[Changed, ...], hull: float
    ) -> "Standing":
        damage = self.damage + max(nearest(damage), 0)
        arrive = "destroyed" if damage and damage >= hull else self.arrive if self.over else outcome.arrive
        return self._replace(
            failed=self.failed or bool(outcome.fails),
            name=outcome.name or self.name,
            arrive=arrive,
            fuel=round(self.fuel + fuel, 9),
            damage=min(damage, hull),
            changes=_merged((*self.changes, *changes)),
            again=(self.again or outcome.again) and arrive == "as-planned",
            unknown=self.unknown or outcome.unknown,
        )

    def spending(self, changes: tuple[Changed, ...]) -> "Standing":
        return self._replace(changes=_merged((*self.changes, *changes)))


def _merged(changes: tuple[Changed, ...]) -> tuple[Changed, ...]:
    """One for each name, so that standings which come to the same are the same."""
    last: dict[str, tuple[bool, Scalar]] = {}
    for name, added, value in changes:
        was_added, was = last.get(name, (True, 0))
        numbers = added and not isinstance(was, str) and not isinstance(value, str)
        last[name] = (was_added, round(float(was) + float(value), 9)) if numbers else (added, value)
    return tuple((name, *change) for name, change in sorted(last.items()))
