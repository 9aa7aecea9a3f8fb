"""`[[Links]]` in prose, written as Obsidian and most wikis write them, and the things that they lead to."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.search import Spellings
from navigator.campaign.naming.search_text import plain
from navigator.campaign.records import Thing

# Inside a Markdown table the bar is written with a backslash. A leading "!" asks Obsidian to embed the note.
LINK = re.compile(r"(?<!\\)!?\[\[(?P<target>[^\[\]|\n]{1,500}?)(?:\\?\|(?P<shown>[^\[\]\n]{0,500}))?\]\]")
# Where a system and a place in it share a name, a link means the system.
_PRECEDENCE = ("systems", "places", "regions", "factions", "ships", "terrain")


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
    spelled = campaign.index(Spellings).things
    named = spelled.get(plain(link.target)) or spelled.get(plain(link.name), {})
    things = [thing for thing in named.values() if thing.table in _PRECEDENCE]
    folders = {plain(folder) for folder in link.target.split("/")[:-1]}
    inside = [thing for thing in things if _system_name(campaign, thing) in folders]
    things = inside or things
    things = [thing for thing in things if plain(thing.name) == plain(link.name)] or things
    for table in _PRECEDENCE:
        if found := [thing for thing in things if thing.table == table]:
            return found[0] if len(found) == 1 else None
    return None


def without_links(text: str) -> str:
    """The text as it is read aloud, for wherever a link cannot be followed."""
    return LINK.sub(lambda match: link_from(match).shown, text)


def without_dead_links(campaign: Campaign, text: str) -> str:
    """The text with only the links that lead somewhere in this campaign. The others keep just their shown words."""

    def kept(match: re.Match[str]) -> str:
        link = link_from(match)
        return match[0] if linked_thing(campaign, link) else link.shown

    return LINK.sub(kept, text)


def _system_name(campaign: Campaign, thing: Thing) -> str | None:
    system = campaign.systems.get(getattr(thing, "system", ""))
    return plain(system.name) if system else None
