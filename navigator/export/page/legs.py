"""The legs between the places that matter, from which a file's page estimates "A to B via C".

The engine works out each leg, for the ship as it now is but with a full tank. The page only joins them and adds up.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Place, Ship, System
from navigator.campaign.space.whereabouts import galaxy_point, in_orbit, location_of, name_of, title_of
from navigator.campaign.time.calendar import day_hours
from navigator.campaign.trips import Course, Hop
from navigator.errors import NavigatorError
from navigator.export.page.crossing import Crosser, arrival_for, figures_of, filled_up
from navigator.export.page.keys import key_of
from navigator.export.page.things import spot_data
from navigator.export.page.values import Data, lean
from navigator.players.chat import inert
from navigator.progress import Progress
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.journeys import journeys_from
from navigator.travel.ruleset import Rulebook, Stage
from navigator.travel.stages import stores
from navigator.travel.stages.own_hazards import stage_of

SMALL_SYSTEMS = 40  # a map with no more of these, and of systems and places together, is covered whole
SMALL_DESTINATIONS = 160
MOST_THAT_MATTER = 20  # on a larger one
_MOST_JOINED = 1_000  # systems, past which even single jumps are not all worked out
_ASSUMED = (
    "An estimate: legs worked out one by one, and added up. Each is the fastest, for {ship} as it is now but with a"
    " full tank, leaving today, and with every roll just passed. It stops at each waypoint, and never waits there."
)


def is_small(campaign: Campaign) -> bool:
    return len(campaign.systems) <= SMALL_SYSTEMS and len(campaign.systems) + len(campaign.places) <= SMALL_DESTINATIONS


def places_that_matter(campaign: Campaign, ship: Ship) -> list[System | Place]:
    """All of a small map. Of a large one: the ship's place, missions' ends, landmarks, and the latest visited."""
    if is_small(campaign):
        return [*campaign.systems.values(), *campaign.places.values()]
    here = galaxy_point(campaign, ship.location)
    landmarks = [system for system in campaign.systems.values() if system.landmark]
    landmarks.sort(key=lambda system: math.dist(here, (system.x, system.y)))
    ids = [ship.location.place, ship.location.system, *(one.destination for one in campaign.missions.values())]
    visited = list(dict.fromkeys(_visited(campaign)))
    half = MOST_THAT_MATTER // 2
    ids += [*visited[:half], *(system.id for system in landmarks), *visited[half:]]
    records = [record for id in dict.fromkeys(ids) if isinstance(record := campaign.get(id), System | Place)]
    return records[:MOST_THAT_MATTER]


def _visited(campaign: Campaign) -> Iterator[str]:
    """The ids of where the log's stages began and ended, the latest first."""
    at_point = {(system.x, system.y): system.id for system in campaign.systems.values()} if campaign.log else {}
    for entry in reversed(campaign.log.values()):
        account = entry.account
        for spot in filter(None, (account.end, account.start)):
            yield from (spot.site.place if spot.site else "", spot.system)
        if track := account.track:  # an entry of an older format has only this
            yield from (track.system or at_point.get(end, "") for end in (track.points[-1], track.points[0]))


def legs_data(rulebook: Rulebook, campaign: Campaign, ship: Ship, progress: Progress) -> Data:
    return _Legs(rulebook, campaign, ship, progress).data()


class _Legs:
    def __init__(self, rulebook: Rulebook, campaign: Campaign, ship: Ship, progress: Progress) -> None:
        self._rulebook = rulebook
        self._campaign = campaign
        self._progress = progress
        self._actual = ship
        self._stellar = rulebook.interstellar(campaign)
        self._tank = self._stellar.tank(campaign, ship) or rulebook.local(campaign).tank(campaign, ship)
        self._ship = filled_up(rulebook, campaign, ship)
        self._crosser = Crosser(rulebook, campaign, ship)
        self._additive = self._stellar.jump_points and len(campaign.systems) <= _MOST_JOINED
        self._hubs = places_that_matter(campaign, ship)
        self._whole = len(self._hubs) == len(campaign.systems) + len(campaign.places)
        if self._additive:  # every system is then joined anyway
            self._hubs = list({one.id: one for one in (*self._hubs, *campaign.systems.values())}.values())
        # A stop is a location, and whether it stands for leaving the system from anywhere in it.
        self._stops: dict[tuple[Location, bool], int] = {}
        self._exits: set[Location] = set()
        self._systems: dict[str, int] = {}
        self._legs: dict[tuple[int, int], list[Any]] = {}
        # By system: where ships may be before they cross it, and where they may want to be after.
        self._sources = defaultdict[str, dict[Location, None]](dict)
        self._targets = defaultdict[str, dict[Location, None]](dict)

    def data(self) -> Data:
        campaign = self._campaign
        ship = self._actual
        starts = {hub.id: location_of(hub) for hub in self._hubs} | {ship.id: in_orbit(ship.location)}
        for start in starts.values():
            self._sources[start.system][start] = None
            if start.place:
                self._targets[start.system][start] = None
        if self._additive:
            self._add_jumps()
        else:
            self._add_runs()
        self._add_crossings()
        numbered = {key_of(id): self._stop(start) for id, start in starts.items()}
        named: list[System | Place | Ship] = [*self._hubs, ship]
        others = "every system" if self._additive else "landmarks"
        covered = f"Those are the ship's place, places visited, {others} and missions' ends."
        used = (store for store in stores.carried(campaign, ship) if store.per_day > 0)
        return {
            "ship": key_of(ship.id),
            "additive": self._additive,
            "starts": numbered,
            "stops": [self._stop_data(location) for location, _ in self._stops],
            "systems": [key_of(id) for id in self._systems],
            "legs": list(self._legs.values()),
            "said": {key_of(one.id): inert(title_of(one)) for one in named if inert(title_of(one)) != title_of(one)},
            "assumed": _ASSUMED.format(ship=title_of(ship)),
            "covered": "" if self._whole else covered,
            "stores": [
                (store.name, max(store.left, 0) / store.per_day * day_hours(campaign.settings)) for store in used
            ],
        } | ({"tank": self._tank.capacity, "aboard": self._tank.level} if self._tank else {})

    def _add_jumps(self) -> None:
        """Where every jump is made by itself, one leg for each way along each lane serves for all routes."""
        campaign = self._campaign
        for lane in campaign.lanes.values():
            if lane.closed and lane.closed.cover(campaign.settings.clock):
                continue
            for origin, target in [(lane.a, lane.b)] if lane.one_way else [(lane.a, lane.b), (lane.b, lane.a)]:
                self._progress(0.1, "Working out the legs")
                course = Course(end=Location(system=target))
                hops = [Hop(origin, target, lane.id)]
                with suppress(NavigatorError):
                    steps = self._stellar.steps(campaign, self._ship, course, Location(system=origin), course.end, hops)
                    jump = [stage_of(self._stellar, campaign, self._ship, step) for step in steps]
                    self._add_between(jump, steps[0].start, steps[-1].end)
        if not (here := self._actual.location).system:
            self._add_runs_from(here, list(campaign.systems))

    def _add_runs(self) -> None:
        """Other rules price a run as a whole, so each pair of systems needs a leg of its own."""
        systems = [id for id in self._sources if id]
        for done, origin in enumerate(list(self._sources)):
            self._progress(0.7 * done / len(self._sources), "Working out the legs")
            start = Location(system=origin) if origin else self._actual.location
            self._add_runs_from(start, [id for id in systems if id != origin])

    def _add_runs_from(self, start: Location, systems: list[str]) -> None:
        campaign = self._campaign
        for end, run in self._planned(start, [Location(system=system) for system in systems]):
            if not run.hops:
                continue
            # Flying to a jump point is a leg of its own, since it depends on where in the system the ship is.
            first = next(at for at, stage in enumerate(run.stages) if stage.step.kind != "transit")
            stages = run.stages[first:]
            leaves = stages[0].step.start
            self._add_between(stages, leaves, stages[-1].step.end)
            for place in [stop for stop in self._targets[end.system] if stop.place and not self._stellar.jump_points]:
                self._add_between(stages, leaves, arrival_for(self._rulebook, campaign, self._ship, run, place))

    def _add_between(self, stages: Sequence[Stage], start: Location, end: Location) -> None:
        anywhere = bool(start.system) and start == Location(system=start.system)
        if start.system:
            self._targets[start.system][start] = None
            self._exits.add(start)
        self._sources[end.system][end] = None
        self._add(self._stop(start, leaving=anywhere), self._stop(end), stages)

    def _add_crossings(self) -> None:
        for done, (system, targets) in enumerate(self._targets.items()):
            self._progress(0.7 + 0.3 * done / len(self._targets), "Working out the legs")
            for start in self._sources[system]:
                if (anywhere := Location(system=system)) in targets:
                    self._add(self._stop(start), self._stop(anywhere, leaving=True), ())
                for end in (end for end in targets if end not in (start, anywhere)):
                    if start == anywhere and end in self._exits:  # a what-if from a system sets out at its jump point
                        self._add(self._stop(start), self._stop(end), ())
                    elif (crossing := self._crosser.stages(start, end)) is not None:
                        self._add(self._stop(start), self._stop(end), crossing)

    def _planned(self, start: Location, ends: list[Location]) -> Iterator[tuple[Location, Itinerary]]:
        """The fastest way to each of the ends that has one."""
        planners = journeys_from(self._rulebook, self._campaign, replace(self._ship, location=start), ends)
        for end, planner in zip(ends, planners, strict=True):
            with suppress(NavigatorError):
                yield end, planner.best("time")

    def _add(self, start: int, end: int, stages: Sequence[Stage]) -> None:
        """Of two legs between the same stops, the quicker is kept."""
        if any(stage.plan.refusal for stage in stages):
            return
        figures = figures_of(stages)
        if (start, end) in self._legs and figures.hours >= self._legs[start, end][2]:
            return
        hops = [hop for stage in stages for hop in stage.step.hops]
        passed = [self._systems.setdefault(hop.target, len(self._systems)) for hop in hops[:-1] if hop.target]
        self._legs[start, end] = [start, end, *(round(figure, 4) for figure in figures), passed]

    def _stop(self, location: Location, *, leaving: bool = False) -> int:
        return self._stops.setdefault((location, leaving), len(self._stops))

    def _stop_data(self, location: Location) -> Data:
        where = {"system": key_of(location.system), "place": key_of(location.place)}
        return lean(where) | {"name": name_of(self._campaign, location), "at": spot_data(self._campaign, location)}
