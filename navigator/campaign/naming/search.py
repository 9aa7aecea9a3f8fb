"""One search for everything: names, aliases, named routes and details."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.naming.search_text import plain, slips
from navigator.campaign.records import Record, Thing
from navigator.campaign.space.named_routes import named_routes

T = TypeVar("T", bound=Thing)

_SEARCHED = ("systems", "places", "ships", "regions", "terrain", "factions")
_LONGEST_DETAIL = 200  # characters; a longer one is prose, in which any short word would be found


class Hit(NamedTuple):
    id: str  # of a named route, its first lane's
    why: str = ""  # the alias or the detail that matched, if its name did not
    is_route: bool = False


class Spellings:
    """Things by the plain spelling of their names and aliases."""

    def __init__(self, campaign: Campaign) -> None:
        self.things: dict[str, dict[str, Thing]] = defaultdict(dict)
        for table in _SEARCHED:
            for thing in campaign.tables[table].values():
                self._add(thing)

    @staticmethod
    def spell(thing: Thing) -> Iterable[str]:
        return {plain(name) for name in (thing.name, *getattr(thing, "aliases", ()))} - {""}

    def update(self, edit: Edit) -> None:
        for before, after in edit.changes:
            if isinstance(before, Thing) and before.table in _SEARCHED:
                for spelling in self.spell(before):
                    del self.things[spelling][before.id]
                    if not self.things[spelling]:
                        del self.things[spelling]
            if isinstance(after, Thing) and after.table in _SEARCHED:
                self._add(after)

    def _add(self, thing: Thing) -> None:
        for spelling in self.spell(thing):
            self.things[spelling][thing.id] = thing


class _Values(Spellings):
    """Things by the plain spelling of their details' values."""

    @staticmethod
    def spell(thing: Thing) -> Iterable[str]:
        return {_value_spelling(value) for _, value in thing.shared + thing.details} - {""}


@lru_cache(maxsize=4096)
def _value_spelling(value: str) -> str:
    return "" if len(value) > _LONGEST_DETAIL or value.startswith(("http:", "https:")) else plain(value)


def holding(wanted: str, spellings: Collection[str]) -> list[str]:
    """Those that hold the plain text: those that start with it first, and the shorter first."""
    found = [spelling for spelling in spellings if wanted in spelling]
    starting = sorted([spelling for spelling in found if spelling.startswith(wanted)], key=len)
    return starting + [spelling for spelling in found if not spelling.startswith(wanted)]


def search(campaign: Campaign, text: str, most: int = 200) -> list[Hit]:
    """Names first, then details. Slips are forgiven when no name holds the text."""
    if not (wanted := plain(text)):
        return []
    things = campaign.index(Spellings).things
    routes = campaign.derived("route spellings", ["lanes"], lambda: _route_spellings(campaign))

    def by_name(spellings: Iterable[str]) -> Iterator[Hit]:
        for spelling in spellings:
            yield from (Hit(thing.id, _alias(thing, spelling)) for thing in things.get(spelling, {}).values())
            yield from (Hit(lane, is_route=True) for lane in routes.get(spelling, ()))

    def by_detail(loosely: bool) -> Iterator[Hit]:
        values = campaign.index(_Values).things
        for spelling in chain(*slips(wanted, values)) if loosely else holding(wanted, values):
            yield from (Hit(thing.id, _detail(thing, spelling)) for thing in values[spelling].values())

    def first(hits: Iterable[Hit]) -> list[Hit]:
        distinct: dict[str, Hit] = {}
        return list(islice((hit for hit in hits if distinct.setdefault(hit.id, hit) is hit), most))

    names = [*things, *routes] if routes else things
    held = holding(wanted, names)
    if not held and wanted.startswith("the") and len(wanted) > 5:
        held = holding(wanted[3:], names)
    if held:
        return first(chain(by_name(held), by_detail(False)))
    # A route is often called by its first word alone.
    words = {plain(name.split()[0]): plain(name) for name in named_routes(campaign)}
    near = [*chain(*slips(wanted, names)), *(words[word] for word in chain(*slips(wanted, words)))]
    return first(chain(by_detail(False), by_name(near))) or first(by_detail(True))


def guesses(text: str, spellings: Collection[str]) -> Iterator[list[str]]:
    """The spellings that someone may mean by a whole name, in groups, the surest first."""
    wanted = plain(text)
    yield [wanted] if wanted in spellings else []
    # "Nav 1" is not the start of "Nav 12".
    if len(wanted) >= 3 and not wanted[-1].isdigit():
        starting = [spelling for spelling in spellings if spelling.startswith(wanted)]
    else:
        starting = []
    near = slips(wanted, spellings)
    yield list(dict.fromkeys(starting + (near[0] if near else [])))


def called(things: Iterable[T], text: str) -> list[T]:
    """Those of a few things that go by a name, matched as freely as a system's. Several means that it is unclear."""
    spelled = defaultdict[str, list[T]](list)
    for thing in things:
        for spelling in Spellings.spell(thing):
            spelled[spelling].append(thing)
    group = next(filter(None, guesses(text, spelled)), [])
    return list({thing.id: thing for spelling in group for thing in spelled[spelling]}.values())


def _route_spellings(campaign: Campaign) -> dict[str, list[str]]:
    spelled = defaultdict[str, list[str]](list)
    for name, route in named_routes(campaign).items():
        spelled[plain(name)].append(route.lanes[0])
    return dict(spelled)


def _alias(record: Record, spelling: str) -> str:
    aliases = getattr(record, "aliases", ())
    return next((f"also called {alias}" for alias in aliases if plain(alias) == spelling), "")


def _detail(thing: Thing, spelling: str) -> str:
    pairs = thing.shared + thing.details
    return next(f"{name}: {value}" for name, value in pairs if _value_spelling(value) == spelling)
