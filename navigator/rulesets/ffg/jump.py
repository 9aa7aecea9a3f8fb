"""One jump through hyperspace, however many legs it has: its plan, its odds and its two checks."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np
from msgspec import structs

from navigator.campaign.parts.shapes import Floats
from navigator.campaign.trips import Beat, Line, Result
from navigator.dice.throws import Throw
from navigator.figures import count, duration, number, percent
from navigator.rulesets.ffg.dice import Net, Pool
from navigator.rulesets.ffg.fields import Choices
from navigator.rulesets.ffg.odds import chances, despair, success
from navigator.rulesets.ffg.plot import Plot
from navigator.rulesets.ffg.routes import HOURS_A_SQUARE, ROUTES
from navigator.rulesets.ffg.spending import (
    FlightSpend,
    PlotSpend,
    Terms,
    flight_limits,
    flown,
    plot_limits,
    plotted,
    plotting_share,
    timed,
)
from navigator.rulesets.ffg.voyage import Voyage
from navigator.travel.passage import Asking, Branch, Chance, Odds, Passage, Plan, decide, roll

_DIFFICULTIES = ("Trivial", "Easy", "Average")
_ARRIVAL_BINS = 48


class Jump(Passage, frozen=True, kw_only=True):
    plot: Plot

    def plan(self) -> Plan:
        plot, voyage = self.plot, Voyage(self.plot)
        worst = sum(leg.route == plot.worst for leg in plot.legs)
        figures = [
            Line("Distance", count(plot.squares, "square")),
            Line(
                "Route",
                ROUTES[plot.worst] + (f" on {worst} of {len(plot.legs)} legs" if worst < len(plot.legs) else ""),
            ),
            Line("Astrogation", plot.astrogation.notation),
            *([Line("Piloting", plot.piloting.notation)] if plot.choices.piloted else []),
            Line("Cost", f"{number(voyage.cost)} cr", house=True),
        ]
        warnings = [
            Line(f"The {part} is damaged", why="It upgrades the difficulty of each check.", tone="warning")
            for part, state in plot.drive.parts.items()
            if state == "damaged"
        ]
        values = {
            "base_hours": voyage.base_hours,
            "squares": plot.squares,
            "route": ROUTES[plot.worst],
            "cost": voyage.cost,
            "plotting_minutes": voyage.plotting_minutes,
        }
        return Plan(
            hours=voyage.hours,
            fuel=voyage.fuel,
            figures=tuple(figures),
            working=tuple(self._working(voyage)),
            warnings=tuple(warnings),
            refusal=plot.refusal,
            values=values,
        )

    def _working(self, voyage: Voyage) -> Iterator[Line]:
        plot = self.plot
        for route, squares in sorted(plot.billed.items()):
            rate = HOURS_A_SQUARE[route]
            lanes = tuple(leg.lane for leg in plot.legs if leg.lane and leg.route == route)
            why = f"{count(squares, 'square')} × {rate} h"
            yield Line(f"{ROUTES[route].capitalize()} route", f"{squares * rate:,} h", why, sources=lanes)
        rating = plot.drive.hyperdrive_class
        why = f"{number(voyage.base_hours)} h × {number(rating, 4)}"
        yield Line(f"Class {number(rating, 4)} hyperdrive", f"{number(voyage.base_hours * rating)} h", why)
        if voyage.base_hours * rating < plot.squares:
            yield Line("Least time", f"{plot.squares:,} h", "an hour a square", house=True)
        why = f"{ROUTES[plot.worst]} route" + (", the worst on the way" if len(plot.legs) > 1 else "")
        yield Line("Base difficulty", f"{_DIFFICULTIES[plot.worst]} ({plot.worst})", why)
        if plot.squares == 1:
            yield Line("Within one square", "+1 boost", "on Astrogation")
        else:
            why = "on Astrogation" + (", and a setback die on Piloting" if plot.choices.piloted else "")
            yield Line("More than one square", f"+{plot.difficulty - plot.worst} difficulty", why)
        if plot.upgrades:
            yield Line("Damaged parts", count(plot.upgrades, "upgrade"), "on each check")
        yield from _added(plot.choices)
        yield Line("Astrogation passes", percent(success(plot.astrogation)), plot.astrogation.notation)
        if plot.choices.piloted:
            yield Line("Piloting passes", percent(success(plot.piloting)), plot.piloting.notation)
        else:
            yield Line("Autopilot", "no check", "neither early nor late")
        why = "counted in the time" if plot.options.plotting_counts else "not counted in the time"
        yield Line("Plotting", duration(voyage.plotting_minutes / 60), why, house=True)
        why = f"{count(plot.squares, 'square')} × {number(plot.options.square_cost)} cr"
        yield Line("Fuel and supplies", f"{number(voyage.cost)} cr", why, house=True)

    def odds(self) -> Odds:
        plot = self.plot
        passes = float(success(plot.astrogation))
        labels = ("Jumps", "No jump") if plot.options.failure_stops else ("Without incident", "With an incident")
        hours, weights = self._arrivals()
        values = {"despair": float(despair(plot.astrogation))}
        if plot.choices.piloted:
            values["piloting"] = float(success(plot.piloting))
        if weights.size:
            values["mean_hours"] = float(np.average(hours, weights=weights))
        outcomes = (Chance(labels[0], passes, "good"), Chance(labels[1], 1 - passes, "warning"))
        return Odds(success=passes, outcomes=outcomes, arrivals=_grouped(hours, weights), values=values)

    def _arrivals(self, *, passed: bool | None = None) -> tuple[Floats, Floats]:
        """Every time that the two checks can give with all symbols spent on time, and its chance.

        With `passed`, only the times after an Astrogation check that went so.
        """
        plot = self.plot
        plottings = _plottings(plot.astrogation, plot.options.failure_stops or passed, Voyage(plot).delay)
        shift, per_cent, delay, first = plottings.T[:, :, None]
        base = timed(plot.route_hours, shift, per_cent, plot.squares)
        shift, per_cent, second = _flights(plot.piloting if plot.choices.piloted else Pool()).T
        hours = timed(base * plot.drive.hyperdrive_class, shift, per_cent, plot.squares) + delay
        return hours.ravel(), (first * second).ravel()

    def planned(self) -> Result:
        return Voyage(self.plot).result()

    def branches(self) -> list[Branch]:
        """With every symbol spent on time, the dice change only the time, and whether there is a jump."""
        plot = self.plot
        planned = self.planned()
        passes = Branch(planned, _each_once(*self._arrivals(passed=True)), shared=())
        if plot.options.failure_stops:
            no_jump = _no_jump(Voyage(plot, Net()))
            fails = Branch(no_jump, ((no_jump.hours, float(1 - success(plot.astrogation))),), shared=())
        else:
            incident = structs.replace(planned, outcome="failure")
            fails = Branch(incident, _each_once(*self._arrivals(passed=False)), shared=())
        return [branch for branch in (passes, fails) if any(chance for _, chance in branch.times)]

    def procedure(self) -> Asking[Result]:
        plot = self.plot
        net = yield from _check("Astrogation", plot.astrogation)
        if plot.options.failure_stops and not net.passed:
            return _no_jump(Voyage(plot, net))
        voyage = Voyage(plot, net)
        if _offers(limits := plot_limits(net, plot.worst), PlotSpend):
            spend = yield from decide(
                f"Astrogation: {net}", PlotSpend(), lambda spend: Voyage(plot, net, spend).summary(), limits
            )
            voyage = Voyage(plot, net, spend)
        if not plot.choices.piloted:
            return voyage.result()
        flying = yield from _check("Piloting", voyage.route.piloting)
        piloted = replace(voyage, piloting=flying)
        if _offers(limits := flight_limits(flying), FlightSpend):
            choice = yield from decide(
                f"Piloting: {flying}", FlightSpend(), lambda spend: replace(piloted, flight=spend).summary(), limits
            )
            return replace(piloted, flight=choice).result()
        return piloted.result()


def _added(choices: Choices) -> Iterator[Line]:
    """What the table has put in each pool."""
    nouns = ("boost die", "boost dice"), ("setback die", "setback dice"), ("skill upgrade",), ("difficulty upgrade",)
    added = {"Astrogation": (choices.boost, choices.setback, choices.skill_upgrades, choices.upgrades)}
    if choices.piloted:
        added["Piloting"] = (
            choices.pilot_boost,
            choices.pilot_setback,
            choices.pilot_skill_upgrades,
            choices.pilot_upgrades,
        )
    for skill, amounts in added.items():
        if parts := [count(amount, *noun) for amount, noun in zip(amounts, nouns, strict=True) if amount]:
            yield Line(f"Added to {skill}", ", ".join(parts), "by the table")


def _check(skill: str, pool: Pool) -> Asking[Net]:
    throw: Throw[Net] = yield from roll(
        skill,
        pool,
        "more successes than failures",
        told=skill,
        outcomes=("success", "failure"),
        chance=lambda: float(success(pool)),
    )
    return Net(successes=int(throw.forced == "success")) if throw.forced else throw.value


def _offers(limits: dict[str, int], form: type[PlotSpend | FlightSpend]) -> bool:
    return any(limits.get(field, 1) for field in form.__struct_fields__)


def _no_jump(voyage: Voyage) -> Result:
    hours = voyage.delay
    lines = [Line("Astrogation", str(voyage.astrogation), "no route is found, so there is no jump", tone="warning")]
    if voyage.astrogation.despairs:
        lines.append(Line("Despair", why="The GM decides what goes wrong.", tone="danger"))
    return Result(
        outcome="failure",
        headline="No route found, so no jump",
        check=voyage.check(),
        hours=hours,
        tone="warning",
        lines=tuple(lines),
        pace=(Beat(0.0, 0.0), Beat(hours, 0.0)),
        status="stalled",
        end=voyage.plot.start,
        values={"base_hours": 0.0, "jumped": False},
    )


@lru_cache(64)
def _plottings(pool: Pool, passed: bool | None, plotting_hours: float) -> Floats:
    """Rows of the hours and per cent on the base time, the hours spent plotting, and their chance."""
    rows: defaultdict[tuple[float, ...], float] = defaultdict(float)
    for (terms, share), chance in chances(pool, _plotting).items():
        if passed is None or bool(terms.passed) == passed:
            rows[terms.hours, terms.percent, share * plotting_hours] += chance
    return np.array([(*row, chance) for row, chance in rows.items()], float).reshape(-1, 4)


def _plotting(net: Net) -> tuple[Terms, float]:
    return plotted(net), plotting_share(net)


@lru_cache(64)
def _flights(pool: Pool) -> Floats:
    return np.array([(terms.hours, terms.percent, chance) for terms, chance in chances(pool, flown).items()], float)


def _each_once(hours: Floats, weights: Floats) -> tuple[tuple[float, float], ...]:
    times, group = np.unique(hours.round(9), return_inverse=True)
    return tuple(zip(times.tolist(), np.bincount(group, weights).tolist(), strict=True))


def _grouped(hours: Floats, weights: Floats) -> tuple[tuple[float, float], ...]:
    """Each time by itself where there are few; otherwise equal spans, each at its own mean."""
    times, group = np.unique(hours.round(9), return_inverse=True)
    if len(times) > _ARRIVAL_BINS:
        group = ((hours - times[0]) / (times[-1] - times[0]) * (_ARRIVAL_BINS - 1)).round().astype(np.intp)
    totals, sums = np.bincount(group, weights).tolist(), np.bincount(group, weights * hours).tolist()
    return tuple((round(sum / total, 9), total) for sum, total in zip(sums, totals, strict=True) if total)
