"""What follows from the GM's edit of a ship. It counts from that moment, and the rolls already made stand."""

from collections.abc import Sequence
from typing import Literal

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.editing.draft import Draft
from navigator.campaign.fleet import carried, hull_of, wingmen
from navigator.campaign.records import Record, Ship
from navigator.campaign.space.whereabouts import name_of, title_of
from navigator.travel.fly import logbook
from navigator.travel.fly.edit_builder import EditBuilder
from navigator.travel.fly.fleet.settling import settle
from navigator.travel.fly.flights import cut_short, flight_of
from navigator.travel.fly.losses import hand_over, has_no_hull, out_of_action
from navigator.travel.fly.pace import soonest_stop, stays_put, whereabouts
from navigator.travel.ruleset import Rulebook


def with_consequences(rulebook: Rulebook, campaign: Campaign, edit: Edit) -> tuple[Edit, list[str]]:
    """The edit with all that follows from it, and the news of that for the GM."""
    changes = [(old, new) for old, new in edit.changes if isinstance(old, Ship) and _bears_on_play(old, new)]
    if not changes:
        return edit, []
    draft = Draft(campaign)
    draft.apply(edit)
    builder = EditBuilder(rulebook, draft)
    edited = {change.record.id for change in edit.changes}
    news = []
    for old, new in changes:
        wing = [draft.ships[one.id] for one in wingmen(campaign, old) if one.id in draft.ships]
        if not isinstance(new, Ship):
            news += _after_deleting(builder, campaign, old, wing)
        elif fate := _fate(builder, old, new):
            # A form may have taken the ship's trip away already, but its entry in the log is still open.
            ship = builder.put(new, trip=old.trip)
            if flight_of(old) or old.crewed:
                out_of_action(builder, ship, fate, logged="log" in edit.tables)
            builder.put(ship, trip=None, status=fate)
            news += _leading_on(builder, old, wing)
        elif old.location != new.location:
            _bring_along(builder, old, new, [one for one in wing if one.id not in edited], edited)
    settle(builder)
    return edit.then(builder.edit("")), news


def _bears_on_play(old: Ship, new: Record | None) -> bool:
    return not isinstance(new, Ship) or (old.location, old.status, old.hull) != (new.location, new.status, new.hull)


def _fate(builder: EditBuilder, old: Ship, new: Ship) -> Literal["destroyed", "stranded"] | None:
    flying = bool(flight_of(old))
    if old.status == "destroyed":
        return None
    if new.status == "destroyed" or (flying and has_no_hull(builder.rulebook, builder.campaign, new)):
        return "destroyed"
    return "stranded" if flying and new.status == "stranded" != old.status else None


def _leading_on(builder: EditBuilder, leader: Ship, wing: Sequence[Ship]) -> list[str]:
    heir = None if leader.leader else hand_over(builder, leader, leader.trip, wing)
    return [f"{title_of(heir)} now leads the wing."] if heir else []


def _after_deleting(builder: EditBuilder, before: Campaign, gone: Ship, wing: Sequence[Ship]) -> list[str]:
    """Its hangar cannot be left in the middle of a jump, so it comes out at the first place where a ship could stop."""
    news = _leading_on(builder, gone, wing)
    flight = flight_of(hull_of(before, gone))
    hangar = [builder.ships[one.id] for one in carried(before, gone) if one.id in builder.ships]
    if flight and not gone.aboard:
        cut_short(builder, flight, logbook.STOPPED)
    if hangar:
        there = whereabouts(flight, soonest_stop(flight)) if flight and not stays_put(flight) else gone.location
        for ship in hangar:
            builder.put(ship, location=there)
        names = ", ".join(map(title_of, hangar))
        news.append(f"{title_of(gone)} is gone, and its hangar is now at {name_of(before, there)}: {names}.")
    return news


def _bring_along(builder: EditBuilder, old: Ship, new: Ship, wing: Sequence[Ship], edited: set[str]) -> None:
    """A ship that is moved takes its wing with it, and leaves the carrier that it was aboard."""
    for one in wing:
        builder.put(one, location=new.location, trip=None, status="ready", aboard="")
    if new.aboard and new.aboard == old.aboard and new.aboard not in edited:
        builder.put(new, aboard="")
