"""Carries the pins, notes and routes that a player made from one copy of a campaign into another."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.editing.references import mended
from navigator.campaign.records import Journey, Record, new_id
from navigator.errors import NavigatorError
from navigator.rulesets import rulebook

R = TypeVar("R", bound=Record)


def keeping_notes(old: Campaign, new: Campaign) -> Campaign:
    """A newer hand-out, with the pins, saved journeys and notes that the player made in an older one."""
    _check_same(old, new)
    if "gm" in (old.settings.audience, new.settings.audience):
        raise NavigatorError("Notes carry over only from one players' file to another, and this is a GM's copy.")
    kept = new.copy()
    own: list[Record] = [*old.pins.values(), *old.journeys.values()]
    own = list(_moved(own, old, new))
    for record in (old.settings, *old):
        if (notes := getattr(record, "notes", "")) and type(twin := new.get(record.id)) is type(record) and twin:
            own.append(replace(twin, notes=notes))
    kept.apply(kept.edit("Keep notes", own))
    return kept


def proposals(campaign: Campaign, players_file: Campaign) -> list[Journey]:
    """A player's saved routes, fit to add to the GM's campaign as it now is."""
    _check_same(campaign, players_file)
    journeys = _moved(players_file.journeys.values(), players_file, campaign)
    # A route that comes back changed must not overwrite the GM's own record of it.
    return [replace(one, id=new_id()) if campaign.get(one.id) not in (None, one) else one for one in journeys]


def _check_same(ours: Campaign, theirs: Campaign) -> None:
    if ours.settings.id != theirs.settings.id:
        raise NavigatorError(f"That file is from another campaign, “{theirs.settings.name}”.")


def _moved(records: Iterable[R], source: Campaign, target: Campaign) -> Iterator[R]:
    """Records from one copy of a campaign, at bare coordinates wherever the other lacks what they name."""

    def present(id: str) -> bool:
        here, there = source.get(id), target.get(id)
        return here is not None and type(here) is type(there) and _system(here) == _system(there)

    schemas = rulebook().schemas
    return (kept for record in records if (kept := mended(source, record, present, schemas)))


def _system(record: Record | None) -> str:
    return getattr(record, "system", "")
