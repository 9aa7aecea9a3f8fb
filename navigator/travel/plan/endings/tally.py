"""Adding up what a forecast has found: how each ship ends, and how the wing does."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field

from navigator.campaign.records import Ship
from navigator.travel.plan.endings.endings import Condition, Losses
from navigator.travel.voyage import Ending, worst_ending


@dataclass
class Tally:
    wing: dict[Ending, float] = field(default_factory=lambda: defaultdict(float))
    ships: dict[tuple[str, Ending], float] = field(default_factory=lambda: defaultdict(float))
    missed: float = 0.0
    exact: bool = True
    conditions: list[Condition] = field(default_factory=list)
    losses: list[Losses] = field(default_factory=list)
    going: list[float] = field(default_factory=list)

    def copy(self) -> "Tally":
        return Tally(*(copy(value) for value in vars(self).values()))

    def drop(self, fallen: Ending, ships: Sequence[tuple[Ship, Ending]], chance: float) -> Ending:
        """The journey ends so for these ships. Gives the worst that has now come to any ship of the wing."""
        for ship, ending in ships:
            self.ships[ship.id, ending] += chance
        worst = worst_ending([fallen, *(ending for ship, ending in ships if counts_in_the_wing(ship))])
        if worst != fallen and self.losses:
            destroyed, stranded = self.losses[-1]
            self.losses[-1] = Losses(
                destroyed + chance * (worst == "destroyed"), stranded + chance * (worst == "stranded")
            )
        return worst

    def end(self, fallen: Ending, ships: Sequence[tuple[Ship, Ending]], chance: float) -> Ending:
        """As `drop`, for the last ships of the company."""
        ending = self.drop(fallen, ships, chance)
        self.wing[ending] += chance
        return ending


def counts_in_the_wing(ship: Ship) -> bool:
    """A ship that only follows the wing is not one of it."""
    return not ship.shadowing
