"""Route costs under the GM's rule. Legs that its formulas cannot tell apart are worked out once."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from navigator.campaign.campaign import Campaign, reading
from navigator.campaign.parts.own_rule import Rule
from navigator.campaign.parts.shapes import Bools, Floats, touches
from navigator.campaign.records import Ship
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.space.own_hazards import modifying_regions
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.trips import Course, Goal
from navigator.homebrew.formulas import formula
from navigator.rulesets.own import crossing, figures
from navigator.rulesets.own.calls import runs_hours
from navigator.rulesets.own.figures import Given
from navigator.rulesets.own.fuel_graph import FuelGraph, Jumps, Refuelling, levels_of
from navigator.rulesets.own.kinds import LANES, SYSTEMS, coarser, jump_reads, lane_kinds, system_kinds
from navigator.rulesets.own.refuelling import fields_after, sources_at, tank_of
from navigator.rulesets.own.working import shown
from navigator.travel.costs import Costs, Label, Legs, Solved
from navigator.travel.plan.routes.graph import Graph

HOPELESS = 1e6  # the risk of a jump that never arrives: the last resort, and not out of bounds
_HAZARDS = reading("regions", "hazard", "shape")
_KNOTS = 48  # with more distances than this, the figures of those between are interpolated


class _Table(NamedTuple):
    """For each leg. An infinite time is a jump that the rule forbids."""

    hours: Floats
    fuel: Floats
    risk: Floats


class JumpCosts(Costs):
    """A label's state is the fuel aboard, and which way of refuelling last changed the ship."""

    def __init__(self, campaign: Campaign, rule: Rule, ship: Ship, course: Course, legs: Legs, goal: Goal) -> None:
        self._campaign, self._rule, self._legs, self._goal = campaign, rule, legs, goal
        self._names = names = figures.ship_names(rule, campaign.settings, ship, course)
        self._faction = ship.faction
        self._words = figures.asked_of("crosses", jump_reads(rule))
        self._reads = (*SYSTEMS, *LANES, *_HAZARDS, *(crossing.REGIONS if self._words else ()))
        self._systems = system_kinds(campaign, rule, len(legs.xy))
        self._tank = tank = tank_of(rule, campaign.settings, ship)
        changed = [{}, *(fields_after(source, names) for source in rule.between.refuel if tank)]
        variants = [names | fields for fields in changed]
        self._variant_after = [variants.index(one) for one in variants][1:]
        tables = {index: self._table(one) for index, one in enumerate(variants) if variants.index(one) == index}
        self._sources, self._shunned, self._refuelling = campaign.derived(
            "own.stops", SYSTEMS, self._stops, (rule, names, bool(tank), len(self._systems.names))
        )
        self._barred = self._avoided(course)
        hours, fuel, risk = (
            np.where(self._barred, np.inf, np.min(column, axis=0)) for column in zip(*tables.values(), strict=True)
        )
        self._tables, self.additive = tables, not (tank and np.any(fuel[np.isfinite(fuel)] > 0))
        # Each unit burnt is refuelled at some time, but for what is aboard. A search for what is in reach has no end.
        self._rate = 0.0 if self.additive or course.end == ship.location else self._least_refuelling()
        timed = hours + self._rate * np.where(np.isfinite(fuel), fuel, 0)
        by_goal = {
            "time": timed,
            "safety": risk,
            "fuel": hours if self.additive else fuel,
            "jumps": np.where(np.isfinite(hours), 1.0, np.inf),
        }
        self._floor, self._ties = by_goal[goal], np.where(np.isfinite(hours), risk if goal == "time" else hours, 0)
        self._fuel, self._out_of_reach = fuel, False

    def floor(self) -> Floats:
        return self._floor

    def ties(self) -> Floats:
        return self._ties

    def solve(self, graph: Graph, usable: Bools, stops: Sequence[int]) -> Solved | None:
        if len(stops) != 2 or stops[0] == stops[1] or self._legs.parts or (usable != np.isfinite(self._floor)).any():
            return None
        assert self._tank
        given = self._rule, self._names, self._tank, self._legs, self._faction, self._campaign.settings.grid_size
        found = self._campaign.derived(("own.fuel", self._goal), self._reads, self._fuel_graph, given)
        shunned = np.flatnonzero(self._shunned[self._systems.of])
        solved = found.route(stops[0], self._tank.level, stops[1], shunned) if found else None
        self._out_of_reach = bool(found and not solved)
        return solved

    def _fuel_graph(self) -> FuelGraph | None:
        assert self._tank
        goal, full, jumps = self._goal, self._tank.capacity, {}
        for variant, (hours, fuel, risk) in self._tables.items():
            cost = {"time": hours, "safety": risk, "fuel": fuel, "jumps": np.ones(len(hours))}[goal]
            jumps[variant] = Jumps(np.where(np.isfinite(hours), cost, np.inf), risk if goal == "time" else hours, fuel)

        def refuelling(level: float) -> Iterator[Refuelling]:
            for source, variant in enumerate(self._variant_after):
                waits = [
                    self._refuelling_hours(source, kind, round(full - level, 9)) if source in sources else np.inf
                    for kind, sources in enumerate(self._sources)
                ]
                nodes = np.flatnonzero(np.isfinite(hours := np.array(waits)[self._systems.of]))
                costs = hours[nodes], np.zeros(len(nodes))
                yield Refuelling(source, variant, nodes, *(costs if goal == "time" else costs[::-1]))

        levels = levels_of([full, self._tank.level], jumps.values())
        if not levels or not FuelGraph.fits(self._legs, len(jumps), len(levels)):
            return None
        return FuelGraph(self._legs, jumps, levels, refuelling)

    def in_range(self, graph: Graph, usable: Bools, stops: Sequence[int]) -> Bools:
        assert self._tank
        most = -math.inf if self._out_of_reach else max(self._tank.capacity, self._tank.level)
        return usable & (self._fuel <= most + 1e-9)

    def depart(self, node: int) -> Label:
        return Label(0.0, 0.0, (self._tank.level if self._tank else math.inf, 0))

    def extend(self, label: Label, leg: int) -> Iterator[Label]:
        (aboard, variant), kind = label.state, self._systems.of.item(self._legs.origin.item(leg))
        full = self._tank.capacity if self._tank else math.inf
        choices = [(aboard, variant, 0.0, "")]
        if aboard < full:
            for index in self._sources[kind]:
                wait = self._refuelling_hours(index, kind, round(full - aboard, 9))
                choices.append((full, self._variant_after[index], wait, str(index)))
        for fuel, variant, wait, act in choices:
            table = self._tables[variant]
            hours, burnt, risk = table.hours.item(leg) + wait, table.fuel.item(leg), table.risk.item(leg)
            if burnt <= fuel + 1e-9 and hours < math.inf:
                cost = {"time": hours, "safety": risk, "fuel": burnt, "jumps": 1.0}[self._goal]
                tie = risk if self._goal == "time" else hours
                yield Label(label.cost + cost, label.tie + tie, (round(fuel - burnt, 9), variant), act)

    def estimate(self, label: Label, rest: float) -> float:
        return float(
            label.cost + (max(rest - self._rate * label.state[0], 0.0) if self._goal == "time" and self._rate else rest)
        )

    def dominates(self, first: Label, second: Label) -> bool:
        return bool(first.state[1] == second.state[1] and first.state[0] >= second.state[0] and first[:2] <= second[:2])

    def obstacle(self, leg: int) -> str:
        legs = self._legs
        if self._barred[leg]:
            return self._why_avoided(legs.target.item(leg))
        distance = figures.distances(
            self._rule, self._campaign.settings, legs.xy[[legs.origin[leg]]], legs.xy[[legs.target[leg]]]
        )
        names = self._leg_names(self._names, legs, leg)
        why = figures.jump_passage(self._rule, names | {"distance": distance.item()}).refusal
        return f"{why[0].lower()}{why[1:].rstrip('.')}" if why else "the rule forbids it"

    def _why_avoided(self, node: int) -> str:
        """Names what it is about the system that routes keep out of, and the tick box that would let them in."""
        rule, ids = self._rule, self._campaign.index(Galaxy).ids
        names = self._names | self._systems.names[self._systems.of[node]]
        read = [field for field in rule.fields if field.name in formula(rule.between.avoid).names]
        facts = [
            f"whose {field.label.lower()} is {shown(names[field.name])}"
            for field in read
            if field.on == "system" and names[field.name] != field.usual
        ]
        cures = [
            f". {'Untick' if names[field.name] else 'Tick'} “{field.label}” to go that way"
            for field in read
            if field.kind == "yes-no" and field.on in ("trip", "campaign")
            if not figures.holds(rule.between.avoid, names | {field.name: not names[field.name]})
        ]
        system = title_of(self._campaign.systems[ids[node]]) if node < len(ids) else "deep space"
        return ", ".join([f"routes make no stop at {system}", *facts]) + "".join(cures[:1])

    def _stops(self) -> tuple[list[list[int]], Bools, dict[tuple[int, int, float], float]]:
        """For each kind of system, its ways of refuelling and whether it is avoided; and room for their hours."""
        rule, each = self._rule, [{**self._names, **one} for one in self._systems.names]
        shunned = np.array([figures.holds(rule.between.avoid, names, unset=False) for names in each])
        return [sources_at(rule, names) if self._tank else [] for names in each], shunned, {}

    def _avoided(self, course: Course) -> Bools:
        nodes, slots = self._shunned[self._systems.of], self._campaign.index(Galaxy).slot
        nodes[[slots[stop.system] for stop in (*course.via, course.end) if stop.system]] = False
        barred: Bools = nodes[self._legs.target]
        return barred

    def _refuelling_hours(self, source: int, kind: int, amount: float) -> float:
        if (key := (source, kind, amount)) not in self._refuelling:
            names = self._names | self._systems.names[kind] | {"amount": amount}
            way = self._rule.between.refuel[source]
            self._refuelling[key] = max(formula(way.hours).mean(names), 0.0) + runs_hours(self._rule, names, way)
        return self._refuelling[key]

    def _least_refuelling(self) -> float:
        """Hours for a unit of fuel."""
        if not (self._tank and (full := self._tank.capacity)):
            return 0.0
        ways = [(source, kind) for kind, sources in enumerate(self._sources) for source in sources][:200]
        amounts = (full, full / 2, full / 10)
        return min((self._refuelling_hours(*way, amount) / amount for way in ways for amount in amounts), default=0.0)

    def _table(self, names: Given) -> _Table:
        rule, settings = self._rule, self._campaign.settings
        read = {name: value for name, value in names.items() if name in jump_reads(rule)}
        given = rule, sorted(read.items()), self._faction, settings.grid, settings.grid_size, settings.grid_origin
        kept: dict[str, Floats] = self._campaign.derived(
            "own.costs", self._reads, dict, (self._legs.parts or (self._legs,))[0]
        )
        lasting, *added = self._legs.parts or (self._legs,)
        if (key := repr(given)) not in kept:
            kept[key] = self._measured(names, lasting)
        return _Table(*np.concatenate([kept[key], *(self._measured(names, part) for part in added)]).T.copy())

    def _measured(self, names: Given, legs: Legs) -> Floats:
        rule, lanes, read = self._rule, lane_kinds(self._campaign, self._rule), jump_reads(self._rule)
        distance = figures.distances(rule, self._campaign.settings, legs.xy[legs.origin], legs.xy[legs.target])
        leaving, coming = (coarser(self._systems, lambda name, to=to: (to + name) in read) for to in ("", "to_"))  # type: ignore[misc]
        codes = (leaving[legs.origin] * len(self._systems.names) + coming[legs.target]) * len(lanes.names) + lanes.of[
            legs.lane
        ]
        hazards = np.zeros(len(codes), np.intp)
        for shape, modifier in modifying_regions(self._campaign):
            hazards += modifier * touches(shape, legs.xy[legs.origin], legs.xy[legs.target])
        if len(codes) and (self._words or hazards.any()):
            rows = np.column_stack([codes, hazards, self._crossed(legs, slice(None))])
            codes = np.unique(rows, axis=0, return_inverse=True)[1].ravel()
        found, order = np.empty((len(codes), 3)), np.argsort(codes, kind="stable")
        for group in np.split(order, np.flatnonzero(np.diff(codes[order])) + 1) if len(codes) else ():
            leg = group[0]
            given = self._leg_names(names, legs, leg)
            ranged = not (given["on_lane"] and rule.between.ways != "range")
            reach = figures.range_of(rule, names) + 1e-9 if ranged else math.inf
            found[group] = np.inf
            if len(group := group[distance[group] <= reach]):
                knots = np.unique(distance[group])
                knots = knots if len(knots) <= _KNOTS else np.quantile(knots, np.linspace(0, 1, _KNOTS))
                rows = np.array(
                    [self._figures(given | {"distance": knot}, hazards.item(leg)) for knot in knots.tolist()]
                )
                barred = np.interp(distance[group], knots, np.isinf(rows[:, 0])) > 0
                for column in range(3):
                    found[group, column] = np.where(
                        barred, np.inf, np.interp(distance[group], knots, np.nan_to_num(rows[:, column], posinf=0))
                    )
        return found

    def _leg_names(self, names: Given, legs: Legs, leg: int) -> Given:
        origin, target = self._systems.of[[legs.origin[leg], legs.target[leg]]]
        lanes = lane_kinds(self._campaign, self._rule)
        lane = lanes.names[lanes.of[legs.lane[leg]]]
        arriving = {f"to_{name}": value for name, value in self._systems.names[target].items()}
        way = crossing.way_names(self._words, self._crossed(legs, slice(leg, leg + 1))[0].tolist())
        return {**names, **self._systems.names[origin], **arriving, **lane, **way}

    def _crossed(self, legs: Legs, some: slice) -> Bools:
        starts, ends = legs.xy[legs.origin[some]], legs.xy[legs.target[some]]
        return crossing.crossed_by(self._campaign, self._words, self._faction, starts, ends)

    def _figures(self, names: Given, hazards: int) -> tuple[float, float, float]:
        rule, before = self._rule, self._rule.between.preparation
        stages = [figures.jump_passage(rule, names, hazards=hazards)]
        if stages[0].refusal:
            return math.inf, math.inf, math.inf
        stages += [figures.passage_of(rule, before, names)] if before and figures.holds(before.when, names) else []
        arrives = math.prod(sum(chance for _, chance in stage.odds().arrivals) for stage in stages)
        plans = [stage.plan() for stage in stages]
        risk = max(round(-math.log(arrives), 9), 0.0) if arrives > 1e-12 else HOPELESS
        # Among jumps that all arrive, the safest is the one whose rolls pass.
        risk += 1e-4 * (1 - stages[0].odds().success)
        return sum(plan.hours for plan in plans), max(sum(plan.fuel for plan in plans), 0.0), risk
