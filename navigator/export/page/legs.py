"""The legs between the places that matter, from which a file's page estimates "A to B via C".

The engine works out each leg, for the ship as it now is but with a full tank. The page only joins them and adds up.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Place, Ship, System
from navigator.campaign.space.whereabouts import galaxy_point, in_orbit, location_of, name_of, title_of
from navigator.campaign.time.calendar import day_hours
from navigator.campaign.trips import Course, Hop
from navigator.errors import NavigatorError
from navigator.export.page.keys import key_of
from navigator.export.page.things import spot_data
from navigator.export.page.values import Data, lean
from navigator.players.chat import inert
from navigator.progress import Progress
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.journeys import itinerary_of, journeys_from
from navigator.travel.ruleset import Rulebook
from navigator.travel.stages import stores

SMALL_SYSTEMS = 40  # a map with no more of these, and of systems and places together, is covered whole
SMALL_DESTINATIONS = 160
MOST_THAT_MATTER = 24  # on a larger one
_MOST_JOINED = 60  # systems, past which even single jumps are not all worked out
_ASSUMED = (
    "An estimate: legs worked out one by one, and added up. Each is the fastest, for {ship} as it is now but with a"
    " full tank, leaving today, and with every roll just passed. It stops at each waypoint, and never waits there."
)


def places_that_matter(campaign: Campaign, ship: Ship) -> list[System | Place]:
    """All of a small map. Of a large one: the ship's place, missions' ends, landmarks, and the latest visited."""
    if len(campaign.systems) <= SMALL_SYSTEMS and len(campaign.systems) + len(campaign.places) <= SMALL_DESTINATIONS:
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
        self._ship = replace(ship, status="ready", aboard="")
        for ruleset in rulebook.in_use(campaign):
            if tank := ruleset.tank(campaign, self._ship):
                self._ship = ruleset.burn(campaign, self._ship, tank.level - tank.capacity)
        self._hubs = places_that_matter(campaign, ship)
        self._additive = self._stellar.jump_points and len(campaign.systems) <= _MOST_JOINED
        # A stop is a location, and whether it stands for leaving the system from anywhere in it.
        self._stops: dict[tuple[Location, bool], int] = {}
        self._systems: dict[str, int] = {}
        self._legs: dict[tuple[int, int], list[object]] = {}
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
        whole = len(self._hubs) == len(campaign.systems) + len(campaign.places)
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
            "covered": "" if whole else "Those are the ship's place, places visited, landmarks and missions' ends.",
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
                    jump = itinerary_of(self._rulebook, campaign, self._ship, course, steps)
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
            if first:
                run = itinerary_of(self._rulebook, campaign, self._ship, run.course, run.steps[first:])
            leaves = run.steps[0].start
            self._add_between(run, leaves, run.steps[-1].end)
            for place in [stop for stop in self._targets[end.system] if stop.place and not self._stellar.jump_points]:
                # Some rules arrive at the very place that the ship is bound for.
                steps = self._stellar.steps(campaign, self._ship, run.course, start, place, run.hops[-1:])
                self._add_between(run, leaves, steps[-1].end)

    def _add_between(self, journey: Itinerary, start: Location, end: Location) -> None:
        anywhere = bool(start.system) and start == Location(system=start.system)
        if anywhere or start.system:
            self._targets[start.system][start] = None
        self._sources[end.system][end] = None
        self._add(self._stop(start, leaving=anywhere), self._stop(end), journey)

    def _add_crossings(self) -> None:
        for done, (system, targets) in enumerate(self._targets.items()):
            self._progress(0.7 + 0.3 * done / len(self._targets), "Working out the legs")
            for start in self._sources[system]:
                if (anywhere := Location(system=system)) in targets:
                    self._add(self._stop(start), self._stop(anywhere, leaving=True), None)
                for end, crossing in self._planned(start, [end for end in targets if end not in (start, anywhere)]):
                    self._add(self._stop(start), self._stop(end), crossing)

    def _planned(self, start: Location, ends: list[Location]) -> Iterator[tuple[Location, Itinerary]]:
        """The fastest way to each of the ends that has one."""
        planners = journeys_from(self._rulebook, self._campaign, replace(self._ship, location=start), ends)
        for end, planner in zip(ends, planners, strict=True):
            with suppress(NavigatorError):
                yield end, planner.best("time")

    def _add(self, start: int, end: int, journey: Itinerary | None) -> None:
        if journey is None:
            self._legs[start, end] = [start, end, 0, 0, 1]
            return
        known = self._legs.get((start, end))
        if journey.refusal or (known and journey.hours >= known[2]):  # type: ignore[operator]
            return
        passed = [self._systems.setdefault(hop.target, len(self._systems)) for hop in journey.hops[:-1] if hop.target]
        endings = journey.endings
        figures = [round(journey.hours, 4), round(journey.fuel, 2), round(endings.arrives, 4)]
        self._legs[start, end] = [start, end, *figures, passed, round(endings.damage)]

    def _stop(self, location: Location, *, leaving: bool = False) -> int:
        return self._stops.setdefault((location, leaving), len(self._stops))

    def _stop_data(self, location: Location) -> Data:
        where = {"system": key_of(location.system), "place": key_of(location.place)}
        return lean(where) | {"name": name_of(self._campaign, location), "at": spot_data(self._campaign, location)}
