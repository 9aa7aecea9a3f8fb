"""Bringing notes onto the map. What changed on one side is taken, and where both changed the GM is asked."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.naming.links import LINK, link_from, linked_thing, links_in, things_called, without_links
from navigator.campaign.naming.search_text import plain
from navigator.campaign.note_records import NoteFolder, NoteRead, PartRead
from navigator.campaign.parts.own_rule import OWN_BETWEEN
from navigator.campaign.records import Lane, Record, System, Thing, new_id
from navigator.campaign.space.whereabouts import title_of
from navigator.errors import NavigatorError
from navigator.files.importers.notes import parts
from navigator.files.importers.notes.folder import Folder, Note
from navigator.files.importers.notes.matching import Matching, names_of
from navigator.files.importers.notes.parts import DESCRIPTION, DETAIL, KNOWN, NOTES, POSITION, PROSE, Front
from navigator.files.importers.notes.sections import as_written, sections_of
from navigator.files.importers.notices import Notice, Where, grouped, in_one_line, quoted
from navigator.files.importers.read import cells
from navigator.files.limits import check_counts
from navigator.generate.interior import customs_of
from navigator.homebrew.adoption import adopting
from navigator.progress import Progress, unwatched

Side = Literal["notes", "campaign", "both"]
_LANE = "lane:"  # The id of the system at its far end follows.
_SECRET_FOLDER = re.compile(r"(?i)\b(gm|dm|referee|secrets?|hidden|spoilers?)\b")


class Clash(NamedTuple):
    """A part that the note and the campaign have both changed."""

    file: str
    part: str
    about: str  # Such as "Harrow: Description".
    in_note: str
    in_campaign: str

    @property
    def key(self) -> tuple[str, str]:
        return self.file, self.part

    @property
    def can_keep_both(self) -> bool:
        return self.part not in (KNOWN, POSITION)

    def __str__(self) -> str:
        return f"{self.about} is {quoted(self.in_note)} in {self.file}, and {quoted(self.in_campaign)} in the campaign"


@dataclass(frozen=True)
class Wishes:
    answers: Mapping[tuple[str, str], Side] = field(default_factory=dict)  # By the clash's key.
    otherwise: Side | None = None
    hidden: bool = False  # New systems start hidden.
    share: Collection[str] = ()
    share_all: bool = False


@dataclass
class Merged:
    edit: Edit = field(default_factory=lambda: Edit("", ()))
    clashes: list[Clash] = field(default_factory=list)  # Any that is not answered is left as it is, to be asked again.
    changes: list[str] = field(default_factory=list)  # A line for each thing, such as "Harrow: Description".
    notices: list[Notice] = field(default_factory=list)
    details: Counter[str] = field(default_factory=Counter)
    matched: int = 0
    added: int = 0
    unmatched: list[str] = field(default_factory=list)

    def why_nothing(self) -> str:
        """Empty if any note could be used."""
        if self.matched or self.added:
            return ""
        told = "No note is about anything on the map. Name each after its place, or give it “x:” and “y:” or a “hex:”."
        return "\n".join([told, *map(in_one_line, grouped(self.notices)[:5])])


def merge_notes(campaign: Campaign, folder: Folder, wishes: Wishes, progress: Progress = unwatched) -> Merged:
    """`campaign` is left as it is."""
    return _Merging(campaign, folder, wishes).merged(progress)


def remembered(campaign: Campaign, folder: Folder) -> NoteFolder | None:
    """The folder as it was last read, even if it has since been moved or is on another computer."""
    known = list(campaign.note_folders.values())
    files = {note.file for note in folder.notes}
    moved = (one for one in known if sum(read.file in files for read in one.read) * 2 > len(one.read))
    return next((one for one in known if Path(one.path) == folder.path), None) or next(moved, None)


class _Merging:
    def __init__(self, campaign: Campaign, folder: Folder, wishes: Wishes) -> None:
        self._before = campaign
        self._campaign = campaign.copy()
        self._folder = folder
        self._wishes = wishes
        self._last = remembered(campaign, folder) or NoteFolder(id=new_id())
        self._read = {read.thing: read for read in self._last.read}
        self._result = Merged(notices=list(folder.notices))
        self._by_name: dict[str, Thing] = {}  # By each name that a link to its note may use.
        self._lanes: dict[frozenset[str], Lane] = {frozenset((one.a, one.b)): one for one in campaign.lanes.values()}

    def merged(self, progress: Progress) -> Merged:
        campaign, result = self._campaign, self._result
        matching = Matching(campaign, self._folder.notes, {read.file: read.thing for read in self._last.read})
        result.notices += matching.notices
        added = self._new_systems(matching.unmatched)
        edit = campaign.edit("Read notes", added.values())
        campaign.apply(edit)
        things = matching.things | added
        notes = [note for note in self._folder.notes if note.file in things]
        for note in notes:
            self._by_name |= dict.fromkeys(map(plain, [*Front(note).aliases, note.stem]), things[note.file])
        records: list[Record] = []
        for done, note in enumerate(notes):
            progress(done / len(notes), f"Reading {note.file}")
            records.append(self._merge(note, things[note.file]))
        records += [lane for lane in self._lanes.values() if lane.id not in campaign.lanes]
        records.append(replace(self._last, path=str(self._folder.path), read=tuple(self._read.values())))
        campaign.apply(merging := campaign.edit("Read notes", records))
        check_counts({"systems": len(campaign.systems), "lanes": len(campaign.lanes)})
        result.edit = edit.then(merging)
        if added and (rule := campaign.settings.own_rule) and campaign.settings.interstellar == OWN_BETWEEN:
            result.edit = result.edit.then(campaign.edit("", adopting(campaign, rule)))
        result.matched = len(matching.things)
        result.added = len(added)
        return result

    def _new_systems(self, notes: list[Note]) -> dict[str, Thing]:
        added: dict[str, Thing] = {}
        for note in notes:
            front = Front(note)
            # A note that names its system is about something inside that, whatever coordinates it has.
            if front.values("system") or not (point := self._position(note)):
                self._result.unmatched.append(note.file)
                continue
            hidden = self._wishes.hidden or any(map(_SECRET_FOLDER.search, note.folders))
            system = System(id=new_id(), name=names_of(note)[0][:500], x=point[0], y=point[1])
            system = replace(system, model=customs_of(self._campaign).model)
            system = replace(system, known="hidden" if hidden else front.known() or "charted")
            for name, read in (("star", cells.STAR.read), ("port", cells.PORT.read)):
                with suppress(ValueError, IndexError):
                    system = replace(system, **{name: read(front.values(name)[0])})
            added[note.file] = system
        return added

    def _position(self, note: Note) -> tuple[float, float] | None:
        try:
            return Front(note).position(self._campaign.settings)
        except NavigatorError as error:
            self._result.notices.append(Notice(Where(note.file), "its position was not used", str(error)))
            return None

    def _given(self, note: Note, thing: Thing, last: Mapping[str, PartRead]) -> dict[str, str]:
        """What the note says of each part. One that it used to give and no longer does is empty."""
        front = Front(note)
        names = {plain(name) for name in (*names_of(note), *front.aliases, thing.name)}
        sections = sections_of(note.body, names, public=front.says_yes("players", "forplayers", "public"))
        if sections.unclear:
            cause = "its text stays the GM's. If it is for the players, head it “For players”"
            self._result.notices.append(Notice(Where(note.file, quoted(sections.unclear)), cause))
        given = {part: "" for part in last if part.startswith(DETAIL)}
        details = front.details()
        if DETAIL + parts.ALIASES not in last and set(front.aliases) <= set(getattr(thing, "aliases", ())):
            details.pop(parts.ALIASES, None)
        for key, value in details.items():
            same = (part for part in given if cells.key_of(part) == cells.key_of(DETAIL + key))
            given[next(same, DETAIL + key)] = value
        self._result.details.update(details.keys())
        for part, text in ((DESCRIPTION, sections.players), (NOTES, sections.gm)):
            text = as_written(text) if front.values("navigatorid") else text
            given[part] = LINK.sub(self._to_the_map, text)
        if known := front.known():
            given[KNOWN] = known
        if isinstance(thing, System) and (point := self._position(note)):
            there = parts.is_at(self._campaign, thing, point, by_cell=front.names_a_cell())
            moved = POSITION in last and last[POSITION].in_note != parts.position_text(point)
            given[POSITION] = parts.held(thing, POSITION) if there and moved else parts.position_text(point)
            if not there and POSITION not in last:
                self._result.notices.append(Notice(Where(note.file), "the map has it elsewhere, and it was not moved"))
        return given

    def _to_the_map(self, match: re.Match[str]) -> str:
        """A link to a note goes to that note's thing, even if the map has another name for it."""
        link = link_from(match)
        thing = self._by_name.get(plain(link.name))
        if not thing or linked_thing(self._campaign, link) or re.search(r"[\[\]|#]", thing.name):
            return match[0]
        return f"[[{thing.name}|{link.shown}]]" if thing.name else match[0]

    def _merge(self, note: Note, thing: Thing) -> Thing:
        read = self._read.get(thing.id)
        last = {one.part: one for one in read.parts} if read else {}
        is_new = not self._before.holds(thing.id)
        changed = []
        for part, theirs in self._given(note, thing, last).items():
            ours = parts.held(thing, part)
            if is_new and part == KNOWN:
                value: str | None = ours
            elif (value := _settled(part, theirs, ours, last.get(part), Front(note))) is None:
                value = self._answered(Clash(note.file, part, _about(thing, part), theirs, ours))
            if value is None or (part in last and last[part].in_note == theirs):
                continue
            if value != ours:
                thing = parts.with_part(thing, part, value)
                changed.append(parts.title_of_part(part))
            last[part] = PartRead(part, theirs, None if value == theirs else value)
        shared = self._shared(note, thing, last)
        changed += ["what the players read"] if shared != thing else []
        changed += self._join(note, thing, last)
        kept = tuple(one for one in last.values() if one.in_note)
        self._read[thing.id] = NoteRead(note.file, thing.id, kept)
        if is_new or changed:
            self._result.changes.append(f"{title_of(thing)}: {'a new system' if is_new else ', '.join(changed)}")
        return shared

    def _answered(self, clash: Clash) -> str | None:
        self._result.clashes.append(clash)
        side = self._wishes.answers.get(clash.key, self._wishes.otherwise)
        if side == "both" and clash.can_keep_both:
            return ("\n\n" if clash.part in PROSE else "; ").join(filter(None, [clash.in_campaign, clash.in_note]))
        return None if side is None else clash.in_note if side == "notes" else clash.in_campaign

    def _shared(self, note: Note, thing: Thing, last: dict[str, PartRead]) -> Thing:
        """What `share:` names is shared once, so that the GM can take it back in either place."""
        front = Front(note)
        listed = set(map(cells.key_of, front.listed("share")))
        before = set(last["share"].in_note.split("\n")) if "share" in last else set()
        last["share"] = PartRead("share", "\n".join(sorted(listed)))
        own = set(map(cells.key_of, front.details()))
        wanted = (listed - before) | (
            own if self._wishes.share_all else own & set(map(cells.key_of, self._wishes.share))
        )
        if not wanted and not before - listed:
            return thing
        kept = [pair for pair in thing.shared if cells.key_of(pair[0]) not in before - listed]
        shared = (*kept, *(pair for pair in thing.details if cells.key_of(pair[0]) in wanted))
        details = tuple(pair for pair in thing.details + thing.shared if pair not in shared)
        if hasattr(thing, "aliases") and cells.key_of(parts.ALIASES) in wanted:
            thing = replace(thing, aliases=tuple(dict.fromkeys([*thing.aliases, *front.aliases])))
        return replace(thing, shared=shared, details=details)

    def _join(self, note: Note, thing: Thing, last: dict[str, PartRead]) -> list[str]:
        """Each lane is made once, so that one which the GM deletes stays deleted."""
        made = []
        for typed in Front(note).listed("lanes") if isinstance(thing, System) else ():
            name = next((link.name for link in links_in(typed)), typed)
            ends = things_called(self._campaign, name) or list(filter(None, [self._by_name.get(plain(name))]))
            if len(ends) != 1 or not isinstance(end := ends[0], System) or end.id == thing.id:
                self._result.notices.append(
                    Notice(Where(note.file), "skipped a lane that leads to no one system", name)
                )
            elif _LANE + end.id not in last:
                last[_LANE + end.id] = PartRead(_LANE + end.id, name)
                if (pair := frozenset((thing.id, end.id))) not in self._lanes:
                    self._lanes[pair] = Lane(id=new_id(), a=thing.id, b=end.id)
                    made.append(f"a lane to {title_of(end)}")
        return made


def _about(thing: Thing, part: str) -> str:
    return f"{title_of(thing)}: {parts.title_of_part(part)}"


def _settled(part: str, theirs: str, ours: str, last: PartRead | None, front: Front) -> str | None:
    """What the part should now be, or None if only the GM can say."""
    if theirs == ours or theirs == (last.in_note if last else ""):
        return ours
    if last:
        if ours == last.in_note:
            return theirs
        if (
            ours == last.in_campaign and part in PROSE and last.in_note in ours
        ):  # It is the GM's own text and the note's.
            return ours.replace(last.in_note, theirs).strip()
        return None
    if not ours:
        return theirs
    if part == POSITION or _words(theirs) == _words(ours) or (part in PROSE and _words(theirs) in _words(ours)):
        return ours
    if part not in PROSE:
        return None
    if _words(ours) in _words(theirs):
        return theirs
    # A note that was exported from this campaign is another version of its text. Any other is more to say.
    return None if front.values("navigatorid") else f"{ours}\n\n{theirs}"


def _words(text: str) -> str:
    return f" {' '.join(without_links(text).split())} "
