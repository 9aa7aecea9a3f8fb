"""Which entries of the log the players get."""

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fleet import believed_at, hull_of
from navigator.campaign.records import LogEntry


def for_the_crew(truth: Campaign, entry: LogEntry) -> LogEntry | None:
    """The entry before its fields are redacted. Of one that the crew had no part in, they get only the GM's line."""
    if entry.told and not _is_withheld(truth, entry):
        return entry
    if not entry.story.strip():
        return None
    return replace(entry, kind="note", ship="", told=None)


def _is_withheld(truth: Campaign, entry: LogEntry) -> bool:
    ship = truth.ships.get(entry.ship) if entry.until_found else None
    if not ship:
        return False
    return any(one.status == "lost" or believed_at(truth, one) for one in (ship, hull_of(truth, ship)))
