"""A ship's calls between its jumps: where in each system it refuels, and its runs in from and out to the jump."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location, Orbit
from navigator.campaign.parts.own_rule import OWN_BETWEEN, Procedure, Refuelling, Rule
from navigator.campaign.records import Place, Ship
from navigator.campaign.space import worlds
from navigator.campaign.space.whereabouts import anchored, body_of, in_orbit, is_placed, location_of
from navigator.campaign.trips import Course, Hop, Step
from navigator.errors import NavigatorError
from navigator.homebrew.formulas import formula
from navigator.rulesets.own import figures
from navigator.rulesets.own.figures import Given
from navigator.rulesets.own.refuelling import fields_after, sources_at, tank_of
from navigator.travel.stages.inside import way_km, way_of
from navigator.travel.stages.stores import RUN_IN

REFUEL = "refuel:"  # followed by which of the rule's ways
# In a system with no places, these two are stages that take time and go nowhere. Each may end in AT_A_GIANT.
RUN_OUT = "run-out"
AT_A_GIANT = ":gas-giant"
_FARTHEST = 1e12  # km
_AT_TOP_SPEED = Procedure(hours="distance / speed")


def sites_of(campaign: Campaign, system: str, source: Refuelling) -> list[Place]:
    """Where in the system it is done, the likeliest first. With none, it is done wherever the ship is."""
    if source.at == "gas-giant":
        return worlds.gas_giants(campaign, system)
    if source.at == "water":
        return sorted(worlds.water_worlds(campaign, system), key=lambda place: not place.main)
    port = source.at == "starport" and (worlds.starport(campaign, system) or worlds.main_world(campaign, system))
    return [port] if port else []


def is_at(campaign: Campaign, location: Location, site: Place) -> bool:
    """At the place itself, or at a base that circles it."""
    place = campaign.places.get(anchored(campaign, location).place)
    return bool(place and (place.id == site.id or (place.kind == "base" and place.parent == site.id)))


def standoff_km(rule: Rule, names: Given, *, leaving: bool, giant: bool, diameter: float = 0.0) -> float:
    world: Given = {"diameter": diameter, "gas_giant": giant, "leaving": leaving}
    return min(max(formula(rule.between.standoff).number(world | names | figures.IN_KM), 0.0), _FARTHEST)


def run_of(rule: Rule, names: Given, km: float, *, same_body: bool = True) -> tuple[Procedure, Given]:
    """The rule's transit over so many kilometres, and the names for it."""
    way: Given = {name: False for name in figures.all_read(rule) if name.startswith("crosses:")}
    return rule.inside or _AT_TOP_SPEED, names | way | figures.transit_names(rule, km, same_body=same_body)


def run_hours(rule: Rule, names: Given, km: float, *, same_body: bool = True) -> float:
    procedure, given = run_of(rule, names, km, same_body=same_body)
    return max(formula(procedure.hours).mean(given), 0.0) if km else 0.0


def runs_hours(rule: Rule, names: Given, source: Refuelling, diameter: float = 0.0) -> float:
    """What a stop to refuel adds in running in and out again."""
    giant = source.at == "gas-giant"
    both = (standoff_km(rule, names, leaving=leaving, giant=giant, diameter=diameter) for leaving in (False, True))
    return sum(run_hours(rule, names, km) for km in both) if rule.between.standoff.strip() else 0.0


class Calls:
    """Turns the hops that search has found into steps."""

    def __init__(self, campaign: Campaign, rule: Rule, ship: Ship, course: Course) -> None:
        self._campaign = campaign
        self._rule = rule
        self._ship = ship
        self._names = figures.ship_names(rule, campaign.settings, ship, course)
        self._step = partial(Step, ruleset=OWN_BETWEEN, ticks=course.ticks, rules=course.rules)
        self._runs = bool(rule.between.standoff.strip())
        tank = tank_of(rule, campaign.settings, ship)
        self._wanted = tank.capacity - tank.level if tank else 0.0  # to fill the tank

    def steps(self, start: Location, end: Location, hops: Sequence[Hop]) -> Iterator[Step]:
        """The ship runs in at the end, and wherever it refuels. Elsewhere it jumps on from where it came out."""
        here = start
        source, site = self._refuelling(hops[0], here) if hops else (None, None)
        if site and not is_at(self._campaign, here, site):
            yield self._transit(here, here := location_of(site))
        is_in = True
        for index, hop in enumerate(hops):
            giant = source is not None and self._rule.between.refuel[source].at == "gas-giant"
            if source is not None:
                yield self._step(kind=f"{REFUEL}{source}", start=here, end=here)
                self._wanted = 0.0
            if is_in:
                limit = self._limit(here, leaving=True)
                yield from self._run(here, limit, RUN_OUT, giant=giant)
                here = limit
            last = index == len(hops) - 1
            bound_for = in_orbit(end) if last else Location(system=hop.target, point=hop.point)
            jump = self._step(kind="jump", start=here, end=bound_for, hops=(replace(hop, act=""),))
            names = self._jump_names(jump)
            source, site = (None, None) if last else self._refuelling(hops[index + 1], None)
            bound_for = location_of(site) if site else self._main_world_of(bound_for)
            arrival = self._limit(bound_for, leaving=False)
            if (before := self._rule.between.preparation) and figures.holds(before.when, names):
                # It goes nowhere, so the place that it prepares for is its one waypoint.
                yield self._step(kind="prepare", start=here, end=here, via=(arrival,))
            yield replace(jump, end=arrival)
            is_in = last or source is not None
            if is_in:
                giant = source is not None and self._rule.between.refuel[source].at == "gas-giant"
                yield from self._run(arrival, bound_for, RUN_IN, giant=giant)
            here = bound_for if is_in else arrival

    def _jump_names(self, jump: Step) -> Given:
        """It also counts the fuel that the jump burns, which a later stop must take on."""
        names = figures.jump_names(self._campaign, self._rule, self._ship, jump)
        if self._runs:
            self._wanted += figures.passage_of(self._rule, self._rule.between, names).mean_fuel
        return names

    def _refuelling(self, hop: Hop, here: Location | None) -> tuple[int | None, Place | None]:
        """Which of the rule's ways the ship refuels by before the hop, and where. `here` is None if it jumps in.

        Search knows nothing of a system's places, so of the ways that leave the ship alike, the quickest is taken.
        """
        if not hop.act:
            return None, None
        sources, names = self._rule.between.refuel, self._names_in(hop.origin)
        after = fields_after(sources[int(hop.act)], names)
        alike = [index for index in sources_at(self._rule, names) if fields_after(sources[index], names) == after]
        sites = {index: sites_of(self._campaign, hop.origin, sources[index]) for index in alike}
        if not any(sites.values()) and not (here and self._runs):
            return int(hop.act), None
        ways: list[tuple[int, Place | None]] = [(index, site) for index in alike for site in sites[index]]
        ways += [(index, None) for index in alike if not sites[index]]
        return min(ways, key=lambda way: self._stop_hours(sources[way[0]], way[1], here, names))

    def _stop_hours(self, source: Refuelling, site: Place | None, here: Location | None, names: Given) -> float:
        hours = formula(source.hours).mean(names | {"amount": round(max(self._wanted, 0.0), 9)})
        body = site and self._campaign.places.get(site.parent, site)
        runs = runs_hours(self._rule, names, source, worlds.diameter_of(body) if body else 0.0)
        if not here:
            return hours + runs
        if not site or is_at(self._campaign, here, site):
            return hours + runs / 2
        try:
            way = way_of(self._campaign, self._transit(here, location_of(site)))
        except NavigatorError:  # the two are not on one map
            return math.inf
        km = way_km(way, self._rule.inside.square_km if self._rule.inside else 10_000.0)
        return hours + runs / 2 + run_hours(self._rule, names, km, same_body=way.model == "moons")

    def _main_world_of(self, location: Location) -> Location:
        """Under a rule with a run in, a ship bound for a system is bound for its main world."""
        bare = self._runs and location.system and not is_placed(location)
        world = worlds.main_world(self._campaign, location.system) if bare else None
        return location_of(world) if world else location

    def _limit(self, location: Location, *, leaving: bool) -> Location:
        """Where a ship there must be to jump. That is the location itself, unless it is near a body on the map."""
        if not (self._runs and (body := body_of(self._campaign, self._main_world_of(location)))):
            return location
        names, giant = self._names_in(location.system), body.kind == "gas-giant"
        diameter = worlds.diameter_of(body)
        km = standoff_km(self._rule, names, leaving=leaving, giant=giant, diameter=diameter) if diameter else 0.0
        if not km or (location.around and location.orbit and location.orbit.radius >= km):
            return location
        return Location(system=location.system, around=body.id, orbit=Orbit(1, km))

    def _run(self, start: Location, end: Location, kind: str, *, giant: bool) -> Iterator[Step]:
        bare = self._runs and start.system and not is_placed(start)
        if start != end:
            yield self._transit(start, end)
        elif bare and standoff_km(self._rule, self._names_in(start.system), leaving=kind == RUN_OUT, giant=giant):
            yield self._step(kind=kind + AT_A_GIANT * giant, start=start, end=end)

    def _transit(self, start: Location, end: Location) -> Step:
        return self._step(ruleset=self._campaign.settings.local, kind="transit", start=start, end=end)

    def _names_in(self, system: str) -> Given:
        return self._names | figures.system_names(self._rule, self._campaign.systems.get(system))
