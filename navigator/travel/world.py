"""The one view of the campaign at an hour. Plans, odds and flights all read the world through it."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, X
from navigator.campaign.records import Lane, Region, Ship, Terrain
from navigator.campaign.space.indexes import Interiors
from navigator.campaign.time.dated import View, dated, exists, whole

T = TypeVar("T")
_AREAS = ("terrain", "regions")


def world_at(
    campaign: Campaign,
    hour: float | None = None,
    *,
    ships: dict[str, Ship] | None = None,
    absent: frozenset[str] | None = None,
) -> Campaign:
    """The campaign as the rules should read it at that hour, or by default now. It must not be edited.

    Its clock reads that hour, which places the planets, and it lacks the hazards and regions that are not there then.
    `ships` take the place of the campaign's. `absent` names the dated areas to leave out, whatever their dates say.
    """
    hour = campaign.settings.clock if hour is None else hour
    if absent is None:
        absent = frozenset(area.id for area in dated_areas(campaign) if not exists(area, hour))
    if ships is None and hour == campaign.settings.clock and absent == absent_from(campaign):
        return campaign
    return _World(campaign, hour, absent, campaign.ships if ships is None else ships)


def absent_from(world: Campaign) -> frozenset[str]:
    """The dated areas that a view leaves out."""
    return world.absent if isinstance(world, _World) else frozenset()


def dated_areas(campaign: Campaign) -> list[Terrain | Region]:
    """The hazards and regions that come or go, whether or not they are there now."""
    base = whole(campaign)
    return base.derived("dated areas", _AREAS, lambda: [one for one in dated(base) if not isinstance(one, Lane)])


class _World(View):
    """It shares the whole campaign's tables, indexes and caches wherever the absent areas make no difference."""

    def __init__(self, campaign: Campaign, hour: float, absent: frozenset[str], ships: dict[str, Ship]) -> None:
        base = whole(campaign)
        vars(self).update(vars(base))
        self.whole = base
        self.absent = absent
        self.settings = replace(campaign.settings, clock=hour)
        self.tables = dict(base.tables)
        self.set_table("ships", ships)
        if absent:
            kept: dict[frozenset[str], list[dict[str, Any]]] = base.derived("areas present", _AREAS, dict)
            if absent not in kept:
                tables = (base.tables[name] for name in _AREAS)
                kept[absent] = [{id: one for id, one in table.items() if id not in absent} for table in tables]
            for name, table in zip(_AREAS, kept[absent], strict=True):
                self.set_table(name, table)

    def index(self, kind: type[X]) -> X:
        index = self.whole.index(kind)
        if not (self.absent and isinstance(index, Interiors)):
            return index
        return cast(X, self.derived("interiors present", ["places", "terrain"], lambda: self._interiors(index)))

    def derived(self, name: Hashable, tables: Iterable[str], build: Callable[[], T], given: object = None) -> T:
        tables = tuple(tables)
        if self.absent and any(table.startswith(_AREAS) for table in tables):
            name = (name, self.absent)
        return self.whole.derived(name, tables, build, given)

    def _interiors(self, index: Interiors) -> Interiors:
        index = index.copy()
        for system in {self.whole.terrain[id].system for id in self.absent if id in self.whole.terrain}:
            index.inside[system] = {id: one for id, one in index.inside[system].items() if id not in self.absent}
        return index
