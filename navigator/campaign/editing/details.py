"""Sharing some details of the whole map with the players, or taking them back."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.records import Lane, System

T = TypeVar("T", System, Lane)


def sharing(campaign: Campaign, details: Sequence[str], *, shared: bool) -> Edit:
    """The edit that does so for the details of these names, on every system and lane."""
    names = {name.casefold() for name in details}

    def moved(thing: T) -> T:
        chosen = tuple(pair for pair in (*thing.shared, *thing.details) if pair[0].casefold() in names)
        public = tuple(pair for pair in thing.shared if pair not in chosen)
        private = tuple(pair for pair in thing.details if pair not in chosen)
        if shared:
            return replace(thing, shared=public + chosen, details=private)
        return replace(thing, shared=public, details=private + chosen)

    things = [*map(moved, campaign.systems.values()), *map(moved, campaign.lanes.values())]
    return campaign.edit(f"{'Share' if shared else 'Stop sharing'} {', '.join(details)}", things)
