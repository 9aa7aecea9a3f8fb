"""Deleting the selection, and saying what went with it."""

from collections import Counter

from navigator.campaign.editing.removal import removal
from navigator.campaign.mission_records import Mission
from navigator.campaign.records import Ship, Thing
from navigator.figures import count
from navigator.play.fights import called_off
from navigator.play.mission_things import staying
from navigator.play.session import Session
from navigator.ui.forms.naming import subject
from navigator.ui.tools.drags import halt

_NOUNS = {"places": "place", "terrain": "hazard", "lanes": "lane", "backdrops": "picture", "journeys": "journey"}


def delete_selection(session: Session) -> None:
    campaign = session.campaign
    schemas = session.rulebook.schemas
    step = object()
    if not (records := [one for one in session.selected if not (session.is_players_file and isinstance(one, Thing))]):
        return
    what = subject(campaign, records)
    chosen = set(session.selection)
    for mission in [one for one in records if isinstance(one, Mission)]:
        things = list(filter(None, map(campaign.get, mission.things)))
        records += [one for one in things if one not in staying(campaign, things)]
    edit = removal(campaign, f"Delete {what}", records, schemas)
    halted = [
        before for before, after in edit.changes if isinstance(before, Ship) and _flies(before) and not _flies(after)
    ]
    with session.at_once():
        for ship in halted:
            halt(session, ship, edit.name, step)
        deletion = removal(campaign, edit.name, records, schemas) if halted else edit
        if not session.apply(called_off(campaign, deletion), step):
            return
    gone = Counter(
        change.record.table for change in edit.changes if not change.after and change.record.id not in chosen
    )
    others = [count(gone[table], noun) for table, noun in _NOUNS.items() if gone[table]]
    stopped = "".join(f" {ship.name or 'A ship'} has stopped." for ship in halted if ship.id not in chosen)
    if others or stopped:  # none of which may be in view
        session.said.emit(
            f"Deleted {what}{(', with ' if others else '')}{', '.join(others)}.{stopped} Undo brings it all back."
        )


def _flies(ship: object) -> bool:
    return isinstance(ship, Ship) and bool(ship.trip and ship.trip.flight)
