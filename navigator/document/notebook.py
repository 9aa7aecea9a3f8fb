"""A player's own notes, kept aside so that a newer hand-out takes them on even if it replaced the older file."""

from contextlib import suppress
from pathlib import Path

from navigator.campaign.campaign import Campaign
from navigator.document.document import Document
from navigator.document.home import home
from navigator.document.journal import digest
from navigator.errors import NavigatorError
from navigator.files import saving
from navigator.players.handouts import keeping_notes


def keep(campaign: Campaign) -> None:
    """Called once the player's own file is saved, so a failure here loses nothing."""
    if campaign.settings.audience == "players":
        with suppress(OSError, NavigatorError):
            _page(campaign).parent.mkdir(parents=True, exist_ok=True)
            saving.save(campaign, _page(campaign))


def carry_into(document: Document, annotated: Campaign | None = None) -> bool:
    """Add the notes from `annotated`, or else from the last hand-out saved, as one edit. True if there were any."""
    campaign = document.campaign
    if campaign.settings.audience != "players":
        return False
    with suppress(NavigatorError):
        kept = keeping_notes(annotated or saving.load(_page(campaign)), campaign)
        # A file that already has notes on something is the player's own, and knows best.
        fresh = (one for one in (kept.settings, *kept) if not getattr(campaign.get(one.id), "notes", ""))
        edit = campaign.edit("Keep my notes", fresh)
        document.apply(edit)
        return bool(edit.changes)
    return False


def _page(campaign: Campaign) -> Path:
    return home() / "notes" / f"{digest(campaign.settings.id.encode())[:16]}.starmap"
