"""A player's own notes, kept aside so that a newer hand-out takes them on even if it replaced the older file."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import LogEntry, Thing
from navigator.document.document import Document
from navigator.document.home import home
from navigator.document.journal import digest
from navigator.errors import NavigatorError
from navigator.files import saving
from navigator.players.own_notes import keeping_notes


def keep(campaign: Campaign) -> None:
    """Called once the player's own file is saved, so a failure here loses nothing."""
    if campaign.settings.audience == "players":
        with suppress(OSError, NavigatorError):
            _page(campaign).parent.mkdir(parents=True, exist_ok=True)
            _set_aside(campaign, _last_saved(campaign))
            saving.save(campaign, _page(campaign))


def carry_into(document: Document, annotated: Campaign | None = None) -> bool:
    """Add the notes from `annotated`, or else from the last hand-out saved, as one edit. True if there were any."""
    campaign = document.campaign
    if campaign.settings.audience != "players":
        return False
    if not (earlier := annotated or _last_saved(campaign)):
        return False
    with suppress(NavigatorError):
        kept = keeping_notes(earlier, campaign)
        # What one hand-out leaves out may be back in the next.
        aside = _notes_set_aside(campaign)
        back = (record for record in map(kept.get, aside) if record and getattr(record, "notes", None) == "")
        kept.apply(kept.edit("", [replace(record, notes=aside[record.id]) for record in back]))
        with suppress(OSError, NavigatorError):
            _set_aside(campaign, earlier, keep_present=True)
        # A file that already has notes on something is the player's own, and knows best.
        fresh = (one for one in (kept.settings, *kept) if not getattr(campaign.get(one.id), "notes", ""))
        edit = campaign.edit("Keep my notes", fresh)
        document.apply(edit)
        return bool(edit.changes)
    return False


def _last_saved(campaign: Campaign) -> Campaign | None:
    with suppress(NavigatorError):
        return saving.load(_page(campaign))
    return None


def _set_aside(campaign: Campaign, earlier: Campaign | None, *, keep_present: bool = False) -> None:
    """Keep the notes on whatever this hand-out lacks. Those on what it has are dropped only once it is saved."""
    notes = {
        record.id: text for record in earlier or () if isinstance(record, Thing | LogEntry) and (text := record.notes)
    }
    aside = {id: text for id, text in _notes_set_aside(campaign).items() if keep_present or not campaign.holds(id)}
    aside |= {id: text for id, text in notes.items() if not campaign.holds(id)}
    if aside != _notes_set_aside(campaign):
        saving.store(_page(campaign).with_suffix(".json"), aside)


def _notes_set_aside(campaign: Campaign) -> dict[str, str]:
    return saving.stored(_page(campaign).with_suffix(".json"), dict[str, str]) or {}


def _page(campaign: Campaign) -> Path:
    return home() / "notes" / f"{digest(campaign.settings.id.encode())[:16]}.starmap"
