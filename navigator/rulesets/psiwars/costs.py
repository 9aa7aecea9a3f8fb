"""Route costs. A skip is rolled at its worst leg and refuelling needs a port, so they do not add up leg by leg."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import held_within
from navigator.campaign.parts.shapes import Bools, Floats
from navigator.campaign.records import Ship
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.space.whereabouts import galaxy_point
from navigator.campaign.trips import Course, Goal
from navigator.figures import count, number
from navigator.rulesets.psiwars.fields import Choices, Crew, Options
from navigator.rulesets.psiwars.hazards import EVERY_HAZARD, Hazards, Met
from navigator.rulesets.psiwars.ports import between_ports, by_ports
from navigator.rulesets.psiwars.skills import SKIP_HOURS, Skills
from navigator.rulesets.psiwars.skips import REFUEL, SLACK, STOP
from navigator.rulesets.psiwars.ways import Ways
from navigator.travel.costs import Costs, Label, Legs, Solved
from navigator.travel.plan.routes.graph import Graph

_WORST = 10 + 4 + 10  # difficulty, weather and precision
_SAME = 1e-9
SEARCHED = 500  # on maps of more systems, the fastest route and the least fuel are found port by port


class Passing(NamedTuple):
    """A ship at a system, still in hyperspace."""

    left: float  # parsecs, of this skip
    fuel: float  # skips, after this one
    difficulty: int  # the worst that this skip's roll covers so far
    weather: int
    risk: float  # −log of the chance of every roll but this skip's Navigation
    hours: float
    spent: int  # skips for the least fuel, or legs for the fewest jumps
    crossed: int = 0  # the GM's own hazards that this skip has met, as `Hazards` numbers them
    roll: float = 0.0  # the risk of this skip's Navigation, by all that it has met so far
    at_port: bool = False


class SkipCosts(Costs):
    def __init__(self, campaign: Campaign, ship: Ship, course: Course, legs: Legs, goal: Goal) -> None:
        options, choices = Options.of(campaign.settings), Choices.of(course)
        self._crew = crew = Crew.of(ship)
        self._skills = skills = Skills.of(crew, choices)
        self._legs, self._one_roll, self._precision = legs, options.one_roll, choices.precision
        self._goal = "time" if goal == "fuel" and options.ignore_fuel else goal
        self._speed, self._range, self._readying = skills.speed, skills.range, skills.readying_hours()
        self._head_start = self._readying - skills.readying_hours(choices.plotted)
        self._tank: float = math.inf if options.ignore_fuel else crew.rating
        self._refuelling = options.refuel_hours
        self._ports = np.zeros(len(legs.xy), bool)
        if not options.ignore_fuel:
            ports = campaign.index(Galaxy).port
            self._ports[: len(ports)] = ports
        self._hazards = Hazards(campaign, legs)
        self._known_risks: dict[int, list[float]] = {}
        self._risks = self._risks_through(0)
        # The last skip cannot miss a hazard that holds the destination.
        self._at_the_end = self._hazards.holding(galaxy_point(campaign, course.end))
        dearer = zip(self._risks, self._risks_through(self._at_the_end), strict=True)
        self._toll = min((harder - risk for risk, harder in dearer if harder < math.inf), default=0.0)
        self._charging = _risk(1 - skills.charge_odds()["critical-failure"])
        self._difficulty, self._weather = Ways(campaign, crew, choices.weather).penalties(legs)
        self._leg_risks = np.array(self._risks)[self._difficulty + self._weather]
        self._open = np.isfinite(self._leg_risks) & (legs.length <= self._tank * (self._range + SLACK))
        self._open &= skills.can_charge and not crew.disabled
        # Whether legs that are each possible can add up to a roll that is not.
        worst = sum(int(side[self._open].max(initial=0)) for side in (self._difficulty, self._weather))
        self._tight = math.isinf(self._risks_through(EVERY_HAZARD)[worst + self._precision])
        self._heeds_risk = self._tight or self._goal in ("time", "safety")

    def floor(self) -> Floats:
        length = self._legs.length
        if self._goal == "safety":
            floor = self._risk_floor()
        elif self._goal == "jumps":
            floor = np.ones(len(length))
        else:
            floor = length / (self._speed if self._goal == "time" else self._range + SLACK)
        return np.where(self._open, floor, np.inf)

    def ties(self) -> Floats | None:
        if self._goal == "time":
            return None
        return self._legs.length / self._speed

    def solve(self, graph: Graph, usable: Bools, stops: Sequence[int]) -> Solved | None:
        refuels_rule = math.isfinite(self._tank) and self._refuelling >= self._tank * SKIP_HOURS
        if graph.size <= SEARCHED or len(stops) != 2 or self._goal not in ("time", "fuel") or not refuels_rule:
            return None
        a_skip = self._readying if self._goal == "time" else 1e6

        def price(parsecs: Floats) -> Floats:
            return parsecs / self._speed + np.ceil((parsecs - SLACK) / self._range) * a_skip

        lengths = np.where(usable, self._legs.length, np.inf)
        if not (nodes := by_ports(graph, lengths, self._ports, (stops[0], stops[1]), self._ranges(), price)):
            return None
        route = []
        for origin, target in pairwise(nodes):
            joining = (leaving := graph.leaving(origin))[graph.target[leaving] == target]
            route.append(min(joining[usable[joining]].tolist(), key=self._leg_risks.item))
        cost, acts = self._best_acts(route)
        if not (refuels := acts.count(REFUEL)):
            return Solved(route, acts) if acts else None
        # No route refuels less often, and none is shorter than the straight line.
        straight = math.dist(*self._legs.xy[stops])
        skips = max(math.ceil((straight - SLACK) / self._range), self._crew.fuel + (refuels - 1) * self._tank + 1)
        hours = straight / self._speed + skips * self._readying - self._head_start + refuels * self._refuelling
        return Solved(route, acts, cost, hours if self._goal == "time" else skips)

    def in_range(self, graph: Graph, usable: Bools, stops: Sequence[int]) -> Bools:
        if math.isinf(self._tank):
            return usable
        lengths = np.where(usable, self._legs.length, np.inf)
        return between_ports(graph, lengths, self._ports, (stops[0], stops[-1]), self._ranges())

    def depart(self, node: int) -> Label:
        fuel = self._tank if math.isinf(self._tank) else self._crew.fuel
        return self._label(Passing(-math.inf, fuel, 0, 0, 0.0, -self._head_start, 0), "")

    def extend(self, label: Label, leg: int) -> Iterator[Label]:
        now: Passing = label.state
        length, difficulty, weather = self._legs.length.item(leg), self._difficulty.item(leg), self._weather.item(leg)
        acts = [""]
        # Dropping out early only pays to keep a harder leg, or the precision jump, out of this skip's roll.
        met = self._hazards.on(leg)
        harder = difficulty > now.difficulty or weather > now.weather or self._precision or met
        if harder and self._heeds_risk and now.left > SLACK and not self._one_roll:
            acts.append(STOP)
        if now.fuel < self._tank and self._ports.item(self._legs.origin.item(leg)):
            acts.append(REFUEL)
        at_port = self._ports.item(self._legs.target.item(leg))
        for act in acts:
            if after := self._fly(now, act, length, difficulty, weather, met, at_port):
                yield self._label(after, act)

    def estimate(self, label: Label, rest: float) -> float:
        now: Passing = label.state
        left = max(now.left, 0.0)
        if self._goal == "time":
            return label.cost + self._least_hours(now, rest * self._speed)
        if self._goal == "fuel":
            return label.cost + max(math.ceil(rest - left / self._range - 1e-6), 0)
        if self._goal == "safety":
            rolled = 0.0 if self._one_roll else self._risks[now.difficulty + now.weather]
            toll = 0.0 if now.crossed & self._at_the_end else self._toll
            return label.cost + toll + max(rest - (rolled + self._charging) * left / self._range, 0.0)
        return label.cost + rest

    def estimate_tie(self, label: Label, rest: float) -> float:
        """`ties` are only the hours in hyperspace. Skips and stops take time as well."""
        if self._goal == "time":
            return label.tie + rest
        now: Passing = label.state
        return now.hours + self._least_hours(now, rest * self._speed)

    def arrive(self, label: Label, node: int) -> Label:
        now: Passing = label.state
        risk = now.risk + self._risks_through(now.crossed)[now.difficulty + now.weather + self._precision]
        if math.isinf(risk):
            return Label(math.inf)
        return Label(*self._ranked(now, risk, now.hours), now, label.act)

    def dominates(self, first: Label, second: Label) -> bool:
        a: Passing = first.state
        b: Passing = second.state
        if first.cost > second.cost + _SAME or (a.fuel < b.fuel and not a.at_port):
            return False
        easier = a.difficulty <= b.difficulty and a.weather <= b.weather and not a.crossed & ~b.crossed
        # The first may be able to fly on exactly as the second does.
        follows = a.fuel >= b.fuel and a.left >= b.left - _SAME and (easier or not self._tight)
        if follows and self._no_worse(b, a.hours, a.risk if easier else math.inf, a.spent):
            return True
        refuels = a.fuel - 1 < b.fuel
        if (refuels and not (a.at_port and b.fuel < self._tank)) or self._precision or self._one_roll:
            return False
        # Or it can drop out here, refuel if it must, and plot a fresh skip.
        risk = a.risk + a.roll + self._charging
        hours = a.hours + self._readying + refuels * self._refuelling
        return self._no_worse(b, hours, risk, a.spent + (self._goal == "fuel"))

    def obstacle(self, leg: int) -> str:
        if self._crew.disabled:
            return "the hyperdrive is disabled until it is repaired"
        if not self._skills.can_charge:
            return "the Mechanic target is below 3; rush the charge less"
        if math.isinf(self._leg_risks[leg]):
            target = number(self._skills.target(self._difficulty.item(leg) + self._weather.item(leg)))
            return f"the Navigation target is {target}, below the 3 that a jump needs; take extra time or find a chart"
        tank = f"{count(self._tank, 'skip')} ({number(self._tank * self._range)} pc)"
        return f"it is longer than the {tank} that the tank holds; raise the drive rating, or ignore fuel"

    def _risks_through(self, crossed: int) -> list[float]:
        """Of Navigation at each penalty, for a skip through those hazards. They come off the navigator's skill."""
        if crossed not in self._known_risks:
            navigation = held_within(Crew, "navigation", self._crew.navigation - self._hazards.penalty(crossed))
            skills = replace(self._skills, navigation=navigation)
            risks = [_risk(skills.on_course(n)) if skills.can_plot(n) else math.inf for n in range(_WORST + 1)]
            self._known_risks[crossed] = risks
        return self._known_risks[crossed]

    def _least_hours(self, now: Passing, parsecs: float) -> float:
        skips = max(math.ceil((parsecs - max(now.left, 0.0)) / self._range - 1e-6), 0)
        refuels = math.ceil((skips - now.fuel) / self._tank) if skips > now.fuel else 0
        return parsecs / self._speed + skips * self._readying + refuels * self._refuelling

    def _ranges(self) -> tuple[float, float]:
        """On the fuel aboard, and on a full tank."""
        return self._crew.fuel * (self._range + SLACK), self._tank * (self._range + SLACK)

    def _best_acts(self, route: Sequence[int]) -> tuple[float, tuple[str, ...]]:
        """A route's cost, and where to drop out and to refuel along it; nowhere if it cannot be flown."""
        ways: list[tuple[Label, tuple[str, ...]]] = [(self.depart(0), ())]
        for leg in route:
            onward = [(after, (*acts, after.act)) for label, acts in ways for after in self.extend(label, leg)]
            ways = []
            for label, acts in sorted(onward, key=lambda way: way[0][:2]):
                if not any(self.dominates(other, label) for other, _ in ways):
                    ways.append((label, acts))
        total, acts = min(((self.arrive(label, 0)[:2], acts) for label, acts in ways), default=((math.inf,), ()))
        return total[0], acts if math.isfinite(total[0]) else ()

    def _fly(
        self, now: Passing, act: str, length: float, difficulty: int, weather: int, met: Met, at_port: bool
    ) -> Passing | None:
        """As `skips.cut` would cut it."""
        left, fuel, worst, stormiest, risk, hours, spent, crossed, _, _ = now
        if act == REFUEL:
            fuel, hours = self._tank, hours + self._refuelling
        begun = left > -1
        if act or not begun or (left <= SLACK and length > left + SLACK):
            left, skips = 0.0, max(math.ceil((length - SLACK) / self._range), 1)
            joined = self._one_roll
        else:
            skips, joined = max(math.ceil((length - left - SLACK) / self._range), 0), True
        if skips > fuel:
            return None
        if joined:
            worst, stormiest = max(worst, difficulty), max(stormiest, weather)
        hazards = self._hazards
        if joined and met:
            crossed |= hazards.within(met, 0.0, math.inf if self._one_roll else left)
        if math.isinf(roll := self._risks_through(crossed)[worst + stormiest]):
            return None
        if skips and not self._one_roll:
            risk += roll if begun else 0.0
            worst, stormiest, crossed = difficulty, weather, 0
            roll = self._risks[difficulty + weather]
            if not met:
                risk += (skips - 1) * roll
            for skip in range(skips) if met else ():
                risk += roll if skip else 0.0
                crossed = hazards.within(met, left + skip * self._range, left + (skip + 1) * self._range)
                roll = self._risks_through(crossed)[difficulty + weather]
        if math.isinf(risk + roll):
            return None
        return Passing(
            left + skips * self._range - length,
            fuel - skips,
            worst,
            stormiest,
            risk + skips * self._charging,
            hours + length / self._speed + skips * self._readying,
            spent + (skips if self._goal == "fuel" else 1),
            crossed,
            roll,
            at_port,
        )

    def _label(self, now: Passing, act: str) -> Label:
        return Label(*self._ranked(now, now.risk + now.roll, now.hours), now, act)

    def _ranked(self, now: Passing, risk: float, hours: float) -> tuple[float, float]:
        if self._goal == "time":
            return now.hours, risk
        return risk if self._goal == "safety" else now.spent, hours

    def _no_worse(self, b: Passing, hours: float, risk: float, spent: int) -> bool:
        """Whether a ship with these figures, and as well placed as `b`, ends no worse on any way on."""
        if self._goal == "time":
            return hours < b.hours - _SAME or (hours <= b.hours + _SAME and risk <= b.risk + _SAME)
        if self._goal == "safety":
            return risk < b.risk - _SAME or (risk <= b.risk + _SAME and hours <= b.hours + _SAME)
        return spent < b.spent or (spent == b.spent and hours <= b.hours + _SAME)

    def _risk_floor(self) -> Floats:
        """A skip is at least as risky as each leg in it, and covers no more than its range."""
        risks = self._charging + (0.0 if self._one_roll else np.where(self._open, self._leg_risks, 0.0))
        return risks * self._legs.length / (self._range + SLACK)


def _risk(chance: float) -> float:
    return -math.log(chance) if chance else math.inf
