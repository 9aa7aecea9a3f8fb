"""Finding systems and places by name. Names are not keys: several may match."""

from collections import defaultdict
from contextlib import suppress
from difflib import get_close_matches
from itertools import chain

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.naming.search import Spellings, guesses, holding
from navigator.campaign.naming.search_text import plain, slips
from navigator.campaign.parts.locations import Location, is_coordinates, read_orbit, read_square
from navigator.campaign.records import Place, Ship, System
from navigator.campaign.space.grids import cell_name
from navigator.campaign.space.whereabouts import location_of, title_of
from navigator.errors import NavigatorError
from navigator.figures import number


def folded(name: str) -> str:
    """Letter case, `_` for a space and stray spaces make no difference."""
    return " ".join(name.replace("_", " ").replace("’", "'").casefold().split())


class Names:
    def __init__(self, campaign: Campaign) -> None:
        self.named: dict[str, dict[str, System | Place]] = defaultdict(dict)
        records: list[System | Place] = [*campaign.systems.values(), *campaign.places.values()]
        for record in records:
            self.named[folded(record.name)][record.id] = record

    def update(self, edit: Edit) -> None:
        for before, after in edit.changes:
            if isinstance(before, System | Place):
                del self.named[folded(before.name)][before.id]
            if isinstance(after, System | Place):
                self.named[folded(after.name)][after.id] = after


def matching(campaign: Campaign, text: str, most: int = 50) -> list[System | Place]:
    """Names and aliases that hold the text, those that start with it first; failing any, those a slip away."""
    if not (wanted := plain(text)):
        return []
    things = campaign.index(Spellings).things
    spellings = holding(wanted, things) or list(chain(*slips(wanted, things)))
    return _spelt(campaign, spellings[: most * 2])[:most]


def _spelt(campaign: Campaign, spellings: list[str]) -> list[System | Place]:
    things = campaign.index(Spellings).things
    found = (thing for spelling in spellings for thing in things[spelling].values())
    return list({thing.id: thing for thing in found if isinstance(thing, System | Place)}.values())


def _meant(campaign: Campaign, text: str) -> list[System | Place]:
    """For a name that nothing has to the letter. A ship's or a region's own name is no slip for a system's."""
    group = next(filter(None, guesses(text, campaign.index(Spellings).things)), [])
    return _spelt(campaign, group)


def qualified(campaign: Campaign, record: System | Place) -> str:
    """The name with enough beside it to tell namesakes apart."""
    if isinstance(record, Place):
        return f"{title_of(campaign.systems[record.system])}/{title_of(record)}"
    where = cell_name(campaign.settings, (record.x, record.y)) or f"{number(record.x, 1)}; {number(record.y, 1)}"
    return f"{title_of(record)} ({where})"


def ship_called(campaign: Campaign, text: str, within: str = "") -> Ship | None:
    """The ship that a destination names. A system or place of that very name comes first, and a slip for one last."""
    wanted = folded(text)
    if text.strip() in campaign.ships:
        return campaign.ships[text.strip()]
    if not wanted or campaign.index(Names).named.get(wanted):
        return None
    ships = [ship for ship in campaign.ships.values() if folded(ship.name) == wanted]
    if len(ships) > 1:
        raise NavigatorError(
            f"“{text}” could be any of {len(ships)} ships: {', '.join(f'id {one.id}' for one in ships)}."
        )
    if not ships:
        with suppress(NavigatorError):
            find(campaign, text, within)
            return None
        spellings = next(filter(None, guesses(text, things := campaign.index(Spellings).things)), [])
        ships = [one for spelling in spellings for one in things[spelling].values() if isinstance(one, Ship)]
    return campaign.ships[ships[0].id] if len({ship.id for ship in ships}) == 1 else None


def find(campaign: Campaign, text: str, within: str = "") -> Location:
    """A location from a name, `System/Place`, an id, or coordinates in the system `within` or before a slash.

    A place in the system `within` comes first, then systems, then places elsewhere. An alias, the start of a name
    or a slip will do where it has one answer.
    """
    if isinstance(record := campaign.get(text.strip()), System | Place):
        return location_of(record)
    wanted = folded(text)
    named = campaign.index(Names).named
    if not wanted:
        raise NavigatorError("Give the name of a system or a place.")
    found = list(named.get(wanted, {}).values())
    if not found and "(" in wanted:
        namesakes = named.get(wanted.rpartition("(")[0].strip(), {}).values()
        found = [one for one in namesakes if folded(qualified(campaign, one)) == wanted]
    if not found and within and is_coordinates(text):
        if wanted.startswith("q"):
            return Location(system=within, orbit=read_orbit(text))
        return Location(system=within, square=read_square(text))
    if not found and "/" in text:
        system, _, rest = text.partition("/")
        within = find(campaign, system).system
        if (location := find(campaign, rest, within)).system != within:
            raise NavigatorError(f"There is no “{rest.strip()}” in {system.strip()}.")
        return location
    found = found or _meant(campaign, text)
    local: list[System | Place] = [one for one in found if isinstance(one, Place) and one.system == within]
    candidates = local or [one for one in found if isinstance(one, System)] or found
    if len(candidates) == 1:
        return location_of(candidates[0])
    if candidates:
        listed = ", ".join(f"{qualified(campaign, one)} [id {one.id}]" for one in candidates[:20])
        raise NavigatorError(f"“{text}” could be any of {len(candidates)}: {listed}.")
    alike = get_close_matches(wanted, [name for name in named if name[:1] == wanted[:1] and named[name]], 3, 0.75)
    hint = " or ".join(next(iter(named[name].values())).name for name in alike)
    raise NavigatorError(f"No system or place is called “{text}”." + (f" Did you mean {hint}?" if hint else ""))
