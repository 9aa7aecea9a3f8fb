"""A campaign as a folder of linked Markdown notes: one for each place, mission and evening.

The GM's copy can be edited and read in again.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from navigator.campaign.campaign import Campaign
from navigator.campaign.mission_records import Mission
from navigator.campaign.naming.links import LINK, link_from, linked_thing, without_links
from navigator.campaign.naming.search_text import sort_key
from navigator.campaign.records import Place, Region, Ship, System, Terrain, Thing
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.time.calendar import date_of
from navigator.errors import NavigatorError
from navigator.export.evenings import evenings_of
from navigator.export.log import escaped
from navigator.files.csv_cells import GM_COPY
from navigator.files.importers.notes.folder import MOST_NOTES
from navigator.files.importers.notes.parts import DETAIL_MARK, is_plain_detail
from navigator.files.importers.notes.sections import MADE_FROM_THE_MAP, harmless
from navigator.progress import Progress, unwatched

_FOLDERS = {"systems": "Systems", "places": "Places", "terrain": "Places", "regions": "Regions"}
_FOLDERS |= {"factions": "Factions", "ships": "Ships", "missions": "Missions"}
# Neither Obsidian nor Windows takes these in a name.
_FORBIDDEN = re.compile(r'[\x00-\x1f#|^:\[\]<>"/\\?*%]')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")
_LONGEST_NAME = 100  # bytes
_MOST_LISTED = 500
_TICKS = {"open": " ", "met": "x", "failed": "-"}


def notes_of(campaign: Campaign, progress: Progress = unwatched) -> dict[str, bytes]:
    """Each note by its path inside the folder. The first lists the others."""
    return {f"{path}.md": text.encode() for path, text in _Notes(campaign).written(progress)}


def file_stem(name: str) -> str:
    stem = " ".join(_FORBIDDEN.sub(" ", name).split()).encode()[:_LONGEST_NAME].decode(errors="ignore").strip(". ")
    return f"_{stem}" if _DEVICE.fullmatch(stem) else stem or "Unnamed"


class _Notes:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._for_gm = campaign.settings.audience == "gm"
        things = [thing for table in _FOLDERS for thing in campaign.tables[table].values()]
        if len(things) > MOST_NOTES:
            raise NavigatorError(
                f"That would be {len(things):,} notes, and the limit is {MOST_NOTES:,}. Export a table."
            )
        # An unnamed hazard or a mere contact has nothing to say, and is listed in its system's note.
        self._things = [one for one in things if one.name or one.description or one.notes or isinstance(one, System)]
        self._things.sort(key=lambda thing: (not isinstance(thing, System), sort_key(thing.name), thing.id))
        self._paths: dict[str, str] = {}  # By id.
        self._taken: Counter[str] = Counter()
        for thing in self._things:
            home = self._paths.get(getattr(thing, "system", ""), "").rpartition("/")[2]
            self._paths[thing.id] = self._free(
                "/".join(filter(None, [_FOLDERS[thing.table], home, file_stem(title_of(thing))]))
            )
        self._evenings = evenings_of(campaign)
        for evening in self._evenings:
            self._paths[evening.title] = self._free(f"Evenings/{file_stem(evening.title)}")
        self._stems = Counter(path.rpartition("/")[2].casefold() for path in self._paths.values())
        self._listed: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))  # By id and heading.
        self._gather()

    def written(self, progress: Progress) -> Iterator[tuple[str, str]]:
        yield self._index()
        for done, thing in enumerate(self._things):
            progress(done / len(self._things), "Writing notes")
            yield self._paths[thing.id], self._note(thing)
        for evening in self._evenings:
            places = [f"- {self._link(self._campaign.get(id))}" for id in evening.things if id in self._paths]
            yield self._paths[evening.title], _joined(evening.story, *_section("Places and missions", places))

    def _free(self, path: str) -> str:
        """Letter case does not tell two files apart on every computer."""
        self._taken[path.casefold()] += 1
        return path if (met := self._taken[path.casefold()]) == 1 else self._free(f"{path} ({met})")

    def _link(self, thing: Any, shown: str = "") -> str:
        shown = shown or title_of(thing)
        return self._link_to(thing.id, shown) if thing.id in self._paths else escaped(shown)

    def _link_to(self, key: str, shown: str) -> str:
        path = self._paths[key]
        stem = path.rpartition("/")[2]
        target = stem if self._stems[stem.casefold()] == 1 else path
        shown = " ".join(re.sub(r"[\[\]|<>`%]", " ", shown).split())
        return f"[[{target}]]" if shown in (target, "") else f"[[{target}|{shown}]]"

    def _gather(self) -> None:
        campaign = self._campaign
        listed = self._listed
        for lane in campaign.lanes.values():
            told = [lane.name, "one way" if lane.one_way else "", "" if lane.known == "charted" else lane.known]
            about = f" ({escaped(words)})" if (words := ", ".join(filter(None, told))) else ""
            for near, far in ((lane.a, lane.b), (lane.b, lane.a))[: 1 if lane.one_way else 2]:
                listed[near]["Lanes"].append(f"- {self._link(campaign.systems[far])}{about}")
        for heading, table in (("Places", campaign.places), ("Hazards", campaign.terrain)):
            for inside in table.values():
                kind = "" if inside.name or inside.known != "charted" else inside.kind.replace("-", " ").capitalize()
                listed[inside.parent or inside.system][heading].append(f"- {self._link(inside, kind)}")
        for region in campaign.regions.values():
            listed[region.faction]["Territory"].append(f"- {self._link(region)}")
        for lines in (lines for headings in listed.values() for lines in headings.values()):
            lines.sort(key=lambda line: (sort_key(without_links(line)), line))
        for evening in self._evenings:
            for id in evening.things:
                listed[id]["Evenings"].append(f"- {self._link_to(evening.title, evening.title)}")

    def _index(self) -> tuple[str, str]:
        settings = self._campaign.settings
        parts = [f"# {escaped(settings.name)}", f"**{GM_COPY}.** It holds every secret." if self._for_gm else ""]
        parts += [self._prose(settings.description), self._prose(settings.notes)]
        parts += _section("Evenings", [f"- {self._link_to(one.title, one.title)}" for one in self._evenings])
        for table in ("missions", "ships", "factions", "regions", "systems"):
            own = [thing for thing in self._things if thing.table == table]
            more = [f"- and {len(own) - _MOST_LISTED:,} more"] if len(own) > _MOST_LISTED else []
            parts += _section(_FOLDERS[table], [*(f"- {self._link(thing)}" for thing in own[:_MOST_LISTED]), *more])
        return f"{file_stem(settings.name)} ({GM_COPY if self._for_gm else 'players'})", _joined(*parts)

    def _note(self, thing: Thing) -> str:
        import frontmatter

        description = self._prose(thing.description)
        if self._for_gm and description:
            description = "\n".join(f"> {line}".rstrip() for line in ["[!players]", *description.split("\n")])
        made = [" · ".join(self._facts(thing)), *self._of_mission(thing)]
        made += [part for heading, lines in self._listed[thing.id].items() for part in _section(heading, lines)]
        body = _joined(description, self._prose(thing.notes), MADE_FROM_THE_MAP if self._for_gm else "", *made)
        post = frontmatter.Post(body)
        post.metadata = self._front(thing)
        return frontmatter.dumps(post, sort_keys=False, width=10**6) + "\n" if post.metadata else body

    def _front(self, thing: Thing) -> dict[str, Any]:
        front: dict[str, Any] = {"aliases": list(aliases)} if (aliases := getattr(thing, "aliases", ())) else {}
        if self._for_gm:
            front |= {"known": thing.known, "navigator-id": thing.id}
        if isinstance(thing, System):
            front |= {"x": thing.x, "y": thing.y}
        for key, value in thing.shared + thing.details:
            # A detail whose name means something else in a note is marked, so that it is not taken for that.
            front.setdefault(key if is_plain_detail(key) else DETAIL_MARK + key, value)
        return front

    def _prose(self, text: str) -> str:
        def to_note(match: re.Match[str]) -> str:
            link = link_from(match)
            thing = linked_thing(self._campaign, link)
            return self._link(thing, link.shown) if thing else match[0] if self._for_gm else link.shown

        return LINK.sub(to_note, harmless(text))

    def _facts(self, thing: Thing) -> Iterator[str]:
        campaign = self._campaign
        if thing.known != "charted" and not self._for_gm:
            yield "Only detected"
        elif isinstance(thing, System):
            yield f"Star: {thing.star.replace('-', ' ')}"
            yield "Has a port" if thing.port else "No port"
        if isinstance(thing, Place | Terrain):
            yield thing.kind.replace("-", " ").capitalize()
            yield f"In {self._link(campaign.systems[thing.system])}"
            yield from (f"Circles {self._link(campaign.places[id])}" for id in [thing.parent] if id)
        if isinstance(thing, Region | Ship) and thing.faction in campaign.factions:
            yield f"Of {self._link(campaign.factions[thing.faction])}"
        if isinstance(thing, Mission):
            yield thing.state.capitalize()
            yield from (f"To {self._link(end)}" for end in [campaign.get(thing.destination)] if end)
            if thing.deadline is not None:
                yield f"By {escaped(date_of(campaign.settings, thing.deadline))}"

    def _of_mission(self, thing: Thing) -> list[str]:
        if not isinstance(thing, Mission):
            return []
        objectives = [f"- [{_TICKS[one.state]}] {escaped(one.text)}" for one in thing.objectives]
        debrief = self._prose(thing.debrief or thing.told)
        return [*_section("Objectives", objectives), *_section("Debrief", [debrief] if debrief else [])]


def _section(heading: str, lines: Iterable[str]) -> list[str]:
    return [f"## {heading}", text] if (text := "\n".join(lines)) else []


def _joined(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs)) + "\n"
