"""The keys under which JSON lists the ships of a wing."""

from collections.abc import Sequence

from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import title_of


def distinct_names(ships: Sequence[Ship]) -> list[str]:
    """Each ship's name, with its id as well where two share one."""
    names = [title_of(ship) for ship in ships]
    return [
        name if names.count(name) == 1 else f"{name} [id {ship.id}]" for name, ship in zip(names, ships, strict=True)
    ]
