"""`[[Links]]` in prose, written as Obsidian and most wikis write them, and the things that they lead to."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.search import Spellings
from navigator.campaign.naming.search_text import plain
from navigator.campaign.records import Thing

# Inside a Markdown table the bar is written with a backslash. A leading "!" asks Obsidian to embed the note.
LINK = re.compile(r"(?<!\\)!?\[\[(?P<target>[^\[\]|\n]{1,500}?)(?:\\?\|(?P<shown>[^\[\]\n]{0,500}))?\]\]")
# Where a system and a place in it share a name, a link means the system.
_PRECEDENCE = ("systems", "places", "regions", "factions", "ships", "terrain", "missions")


class Link(NamedTuple):
    start: int
    end: int
    target: str  # The note's name, with any folders before it but without a heading after it.
    shown: str  # What a reader sees.

    @property
    def name(self) -> str:
        return self.target.rpartition("/")[2].strip()


def link_from(match: re.Match[str]) -> Link:
    target, _, heading = match["target"].partition("#")
    target = target.strip().removesuffix(".md")
    shown = (match["shown"] or "").strip() or target.rpartition("/")[2].strip() or heading.strip()
    return Link(match.start(), match.end(), target, shown)


def links_in(text: str) -> Iterator[Link]:
    return map(link_from, LINK.finditer(text))


def linked_thing(campaign: Campaign, link: Link) -> Thing | None:
    """What a link names, by a whole name or alias. A link that could mean several things leads nowhere.

    `[[Sol/Nav 1]]` tells namesakes apart by their system.
    """
    things = things_called(campaign, link.target) or things_called(campaign, link.name, link.target.split("/")[:-1])
    return things[0] if len(things) == 1 else None


def things_called(campaign: Campaign, name: str, within: Iterable[str] = ()) -> list[Thing]:
    """The things that a whole name or alias most likely means. Those in a system named in `within` come first."""
    wanted = plain(name)
    named = [*campaign.index(Spellings).things.get(wanted, {}).values()]
    named += [mission for mission in campaign.missions.values() if plain(mission.name) == wanted != ""]
    things = list({thing.id: thing for thing in named}.values())
    folders = set(map(plain, within))
    inside = [thing for thing in things if _system_name(campaign, thing) in folders]
    # A note in a folder of its own name, as "Bespin/Bespin", is as likely the system's.
    things = inside if inside and (wanted not in folders or "places" in folders) else things
    things = [thing for thing in things if plain(thing.name) == wanted] or things
    return next(filter(None, ([thing for thing in things if thing.table == table] for table in _PRECEDENCE)), [])


def without_links(text: str) -> str:
    """The text as it is read aloud, for wherever a link cannot be followed."""
    return LINK.sub(lambda match: link_from(match).shown, text)


def _system_name(campaign: Campaign, thing: Thing) -> str | None:
    system = campaign.systems.get(getattr(thing, "system", ""))
    return plain(system.name) if system else None
