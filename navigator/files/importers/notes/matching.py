"""Which thing on the map each note is about."""

from collections.abc import Iterator, Mapping

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.links import things_called, without_links
from navigator.campaign.records import Thing
from navigator.files.importers.notes.folder import Note
from navigator.files.importers.notes.parts import Front
from navigator.files.importers.notices import Notice, Where, quoted


def names_of(note: Note) -> list[str]:
    """The note's own name comes first."""
    return [*map(without_links, Front(note).values("name", "title")), note.stem]


class Matching:
    """A thing has one note. The surer ways of telling which are tried on every note before the less sure are."""

    def __init__(self, campaign: Campaign, notes: list[Note], before: Mapping[str, str]) -> None:
        """`before` has the id that each file was about when it was last read."""
        self.things: dict[str, Thing] = {}  # By the note's file.
        self.unmatched: list[Note] = []
        self.notices: list[Notice] = []
        self._campaign = campaign
        self._files: dict[str, str] = {}  # By the thing's id.
        left = [note for note in notes if not self._by_id(note, before.get(note.file, ""))]
        left = [note for note in left if not self._by_names(note, names_of(note))]
        self.unmatched = [note for note in left if not self._by_names(note, Front(note).aliases)]

    def _by_id(self, note: Note, last: str) -> bool:
        for id in (*Front(note).values("navigatorid"), last):
            if isinstance(thing := self._campaign.get(id), Thing) and id not in self._files:
                self._take(note, thing)
                return True
        if last and not self._campaign.holds(last) and not any(self._called(note, names_of(note))):
            self.notices.append(Notice(Where(note.file), "skipped, as what it is about was deleted from the map"))
            return True
        return False

    def _by_names(self, note: Note, names: list[str]) -> bool:
        if not (things := next(filter(None, self._called(note, names)), [])):
            return False
        if len(things) > 1:
            cause = "skipped, as several things have its name. Say which with “system:”, or by a folder of that name"
            self.notices.append(Notice(Where(note.file), cause, quoted(things[0].name)))
        elif other := self._files.get(things[0].id):
            self.notices.append(Notice(Where(note.file), "skipped, as another note is about the same thing", other))
        else:
            self._take(note, things[0])
        return True

    def _called(self, note: Note, names: list[str]) -> Iterator[list[Thing]]:
        within = [*map(without_links, Front(note).values("system")), *note.folders]
        return (things_called(self._campaign, name, within) for name in names)

    def _take(self, note: Note, thing: Thing) -> None:
        self.things[note.file] = thing
        self._files[thing.id] = note.file
