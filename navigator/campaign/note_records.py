"""What was last read from a folder of notes, so that reading it again can tell which side has changed."""

from typing import Annotated

from navigator.campaign.fields import GM, Value, about
from navigator.campaign.records import Record


class PartRead(Value, frozen=True):
    """One field or detail of a thing, as it stood on both sides when the folder was last read."""

    part: Annotated[str, about("Field or detail", GM)]
    in_note: Annotated[str, about("What the note said", GM)]
    in_campaign: Annotated[str | None, about("What the campaign said, if that was different", GM)] = None


class NoteRead(Value, frozen=True):
    file: Annotated[str, about("The note's path inside the folder", GM)]
    # This is no reference, because it has to outlast its thing: a system that the GM deleted must not come back.
    thing: Annotated[str, about("The id of what the note is about", GM)]
    parts: Annotated[tuple[PartRead, ...], about("What it gave", GM)] = ()


class NoteFolder(Record, frozen=True, kw_only=True):
    table = "note_folders"
    path: Annotated[str, about("Folder", GM, editor="none")] = ""
    read: Annotated[tuple[NoteRead, ...], about("The notes that were read", GM, editor="none")] = ()
