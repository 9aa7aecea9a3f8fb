"""What the plans for one trip have worked out so far. Those on the crew's map and on the GM's can share it.

Most of any map holds no secret, so the GM's search and forecast mostly repeat the crew's.
"""

from collections.abc import Callable
from functools import cached_property
from operator import attrgetter
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.shapes import contains
from navigator.campaign.records import Place, Region, Ship, Thing
from navigator.campaign.space.indexes import places_in, terrain_in
from navigator.campaign.time.dated import whole
from navigator.errors import NavigatorError
from navigator.travel.passage import Passage
from navigator.travel.plan.routes.found import FoundRoute
from navigator.travel.world import absent_from

T = TypeVar("T")
_BETWEEN_THE_STARS = ("regions", "factions", "lanes", "systems")  # the tables that a ruleset's `costs` may read
_RULES = attrgetter("local", "interstellar", "rules", "own_rule", "grid", "grid_size", "grid_origin")
_TIME = attrgetter("clock", "planets_move", "orbit_offset")
_MOST_COMPARED = 5_000  # systems. On a larger map a search is bounded, and quicker than comparing two maps.


class Memory:
    def __init__(self) -> None:
        # These two are for `endings.beginnings`: forecasts part-way, and each passage that has been met, by its step.
        self.forecasts: dict[bytes, Any] = {}
        self.passages: dict[bytes, list[Passage]] = {}
        self._routes: dict[bytes, list[tuple[Campaign, FoundRoute | str]]] = {}  # a route, or why there is none
        self._crossings: dict[bytes, dict[int, tuple[Campaign, dict[Any, Any]]]] = {}
        self._likenesses: dict[tuple[int, int], _Likeness] = {}

    def route(
        self, campaign: Campaign, question: object, search: Callable[[], FoundRoute], *, reads_interiors: bool
    ) -> FoundRoute:
        """What `search` finds, unless the same question has been answered on a map that is the same to it."""
        campaign = whole(campaign)
        answers = self._routes.setdefault(_encoded(question), [])
        same = (
            found
            for other, found in answers
            if other is campaign or (not reads_interiors and self._likeness(campaign, other).between_the_stars)
        )
        if (found := next(same, None)) is None:
            try:
                found = search()
            except NavigatorError as error:
                found = str(error)
            answers.append((campaign, found))
        if isinstance(found, str):
            raise NavigatorError(found)
        return found

    def crossings(self, world: Campaign, question: object, known: dict[Any, T]) -> Callable[[str, Any], T | None]:
        """Lends what is `known` of crossings on one map, and gives a way to look one up among those of the other."""
        campaign = whole(world)
        maps = self._crossings.setdefault(_encoded((question, absent_from(world), world.settings.clock)), {})
        maps[id(campaign)] = campaign, known
        others = [(self._likeness(campaign, other), theirs) for other, theirs in maps.values() if other is not campaign]

        def recalled(system: str, key: object) -> T | None:
            return next((theirs[key] for like, theirs in others if key in theirs and like.inside(system)), None)

        return recalled

    def _likeness(self, one: Campaign, other: Campaign) -> "_Likeness":
        return self._likenesses.setdefault((id(one), id(other)), _Likeness(one, other))


class _Likeness:
    """Where two maps are the same to the rules."""

    def __init__(self, one: Campaign, other: Campaign) -> None:
        self._one = one
        self._other = other
        self._same_rules = all(read(one.settings) == read(other.settings) for read in (_RULES, _TIME))
        self._inside: dict[str, bool] = {}

    @cached_property
    def between_the_stars(self) -> bool:
        is_small = len(self._one.systems) <= _MOST_COMPARED
        return self._same_rules and is_small and not any(map(self._differing, _BETWEEN_THE_STARS))

    def inside(self, system: str) -> bool:
        """For a transit between two places that both maps have. A place that only one has plays no part in it."""
        if system not in self._inside:
            one, other = self._one, self._other
            here = one.systems[system]
            terrain = {area.id for campaign in (one, other) for area in terrain_in(campaign, system)}
            self._inside[system] = (
                self._same_rules
                and _same(here, other.systems[system])
                and all(_same(one.terrain.get(id), other.terrain.get(id)) for id in terrain)
                and all(_same(place, other.places.get(place.id, place)) for place in places_in(one, system))
                and not any(contains(region.shape, (here.x, here.y))[0] for region in self._differing_regions)
            )
        return self._inside[system]

    @cached_property
    def _differing_regions(self) -> list[Region]:
        """A rule of the GM's own can ask whose territory a system is in, so a region differs if any faction does."""
        if self._one.settings.own_rule and self._differing("factions"):
            return [*self._one.regions.values(), *self._other.regions.values()]
        return self._differing("regions")

    def _differing(self, name: str) -> list[Any]:
        ours, theirs = self._one.tables[name], self._other.tables[name]
        pairs = ((ours.get(id), theirs.get(id)) for id in ours.keys() | theirs.keys())
        return [record for pair in pairs if not _same(*pair) for record in pair if record]


def as_it_flies(ship: Ship) -> Ship:
    """Without what the GM's record of it may have and the crew's may lack, and no flight reads."""
    return replace(
        ship, notes="", course_seen="unshown", interrupted=None, last_roll=None, discoveries=None, last_seen=None
    )


def _same(one: Thing | None, other: Thing | None) -> bool:
    """But for what the gate leaves out and no rule reads."""
    if one is other or not (one and other):
        return one is other
    unread = {"notes": "", "signpost": False} if isinstance(one, Place) else {"notes": ""}
    return replace(one, **unread) == replace(other, **unread)


def _encoded(question: object) -> bytes:
    return msgspec.msgpack.encode(question, order="deterministic")
