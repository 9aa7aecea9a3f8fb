"""What the plans for one trip have worked out so far. Those on the crew's map and on the GM's can share it.

Most of any map holds no secret, so the GM's search and forecast mostly repeat the crew's.
"""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Ship
from navigator.campaign.time.dated import whole
from navigator.errors import NavigatorError
from navigator.travel.passage import Passage
from navigator.travel.plan.routes.found import FoundRoute

_BETWEEN_THE_STARS = ("regions", "factions", "lanes", "systems")  # the tables that a ruleset's `costs` may read
_SETTINGS = ("interstellar", "rules", "own_rule", "clock", "grid", "grid_size", "grid_origin")
_MOST_COMPARED = 5_000  # systems. On a larger map a search is bounded, and quicker than comparing two maps.


class Memory:
    def __init__(self) -> None:
        # These two are for `endings.beginnings`: forecasts part-way, and each passage that has been met, by its step.
        self.forecasts: dict[bytes, Any] = {}
        self.passages: dict[bytes, list[Passage]] = {}
        self._routes: dict[bytes, list[tuple[Campaign, FoundRoute | str]]] = {}  # a route, or why there is none
        self._alike: dict[tuple[int, int], bool] = {}

    def route(
        self, campaign: Campaign, question: object, search: Callable[[], FoundRoute], *, reads_interiors: bool
    ) -> FoundRoute:
        """What `search` finds, unless the same question has been answered on a map that is the same to it."""
        campaign = whole(campaign)
        answers = self._routes.setdefault(msgspec.msgpack.encode(question, order="deterministic"), [])
        same = (
            found for other, found in answers if other is campaign or self._serves(other, campaign, reads_interiors)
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

    def _serves(self, one: Campaign, other: Campaign, reads_interiors: bool) -> bool:
        if reads_interiors:
            return False
        if (key := (id(one), id(other))) not in self._alike:
            self._alike[key] = (
                len(one.systems) <= _MOST_COMPARED
                and all(getattr(one.settings, name) == getattr(other.settings, name) for name in _SETTINGS)
                and all(_same_but_for_notes(one.tables[name], other.tables[name]) for name in _BETWEEN_THE_STARS)
            )
        return self._alike[key]


def as_it_flies(ship: Ship) -> Ship:
    """Without what the GM's record of it may have and the crew's may lack, and no flight reads."""
    return replace(
        ship, notes="", course_seen="unshown", interrupted=None, last_roll=None, discoveries=None, last_seen=None
    )


def _same_but_for_notes(table: dict[str, Any], other: dict[str, Any]) -> bool:
    return table.keys() == other.keys() and all(
        record is other[id] or replace(record, notes="") == replace(other[id], notes="") for id, record in table.items()
    )
