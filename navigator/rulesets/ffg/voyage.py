"""What a jump comes to, given its throws and how their symbols are spent."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

import numpy as np

from navigator.campaign.parts.locations import Location
from navigator.campaign.trips import Beat, Effect, Event, Line, Result, Status
from navigator.figures import count, duration, number, signed
from navigator.rulesets.ffg.approach import accuracy_words
from navigator.rulesets.ffg.dice import Net
from navigator.rulesets.ffg.fields import Part
from navigator.rulesets.ffg.plot import Plot
from navigator.rulesets.ffg.routes import HOURS_A_SQUARE, ROUTES
from navigator.rulesets.ffg.spending import (
    FLIGHT_ON_TIME,
    PLOT_ON_TIME,
    FlightSpend,
    PlotSpend,
    Terms,
    flown,
    plotted,
    plotting_share,
    timed,
)
from navigator.travel.words.headlines import arrival, checked

_BARE_SUCCESS = Net(successes=1)


@dataclass(frozen=True)
class Voyage:
    """By default, the plan: one success and nothing to spend."""

    plot: Plot
    astrogation: Net = _BARE_SUCCESS
    spend: PlotSpend = PLOT_ON_TIME
    piloting: Net | None = None
    flight: FlightSpend = FLIGHT_ON_TIME

    @cached_property
    def route(self) -> Plot:
        return self.plot.bettered(self.spend.better) if self.spend.better else self.plot

    @cached_property
    def terms(self) -> tuple[Terms, Terms]:
        return plotted(self.astrogation, self.spend), flown(self.piloting or _BARE_SUCCESS, self.flight)

    @cached_property
    def base_hours(self) -> float:
        terms = self.terms[0]
        return float(timed(self.route.route_hours, terms.hours, terms.percent, self.plot.squares))

    @cached_property
    def final_hours(self) -> float:
        terms, rating = self.terms[1], self.plot.drive.hyperdrive_class
        return float(timed(self.base_hours * rating, terms.hours, terms.percent, self.plot.squares))

    @property
    def plotting_minutes(self) -> float:
        return self.plot.options.plotting_minutes * plotting_share(self.astrogation, self.spend.closer)

    @property
    def delay(self) -> float:
        """Hours on the clock before the ship leaves."""
        return self.plotting_minutes / 60 if self.plot.options.plotting_counts else 0.0

    @property
    def part_flown(self) -> float:
        return self.flight.drop_at / 100 if self.flight.drop_out else 1.0

    @property
    def hours(self) -> float:
        return self._hour(self.part_flown)

    @property
    def fuel(self) -> float:
        """And supplies: one unit for each square."""
        first, second = (max(100 + terms.cost, 0) for terms in self.terms)
        return self.plot.squares * first * second / 10_000 * self.part_flown

    @property
    def cost(self) -> float:
        return round(self.fuel * self.plot.options.square_cost, 9)

    @property
    def accuracy(self) -> int:
        return sum(terms.accuracy for terms in self.terms)

    def summary(self) -> str:
        """For the GM to watch while choosing."""
        pending = " before Piloting" if self.plot.choices.piloted and self.piloting is None else ""
        lines = [f"{duration(self.hours)}{pending} · {number(self.cost)} cr", self._ending().capitalize()]
        if self.piloting is None:
            lines.append(f"Plotted in {duration(self.plotting_minutes / 60)}")
        asides = [
            (self.spend.better, f"The route becomes {ROUTES[self.route.worst]}"),
            (self.spend.stopovers, count(self.spend.stopovers, "stopover")),
            (self.spend.denied, f"{count(self.spend.denied, 'stop')} denied"),
            *((True, event.text) for event in self._mishaps()),
        ]
        return "\n".join(lines + [text for shown, text in asides if shown])

    def result(self) -> Result:
        approach, clean = self.plot.approach, self.astrogation.passed
        events = [*self._revelations(), *self._stops(), *self._troubles(), *self._mishaps()]
        status: Status = "adrift" if self.flight.drop_out else "ready"
        end = approach.arrival(self.accuracy, self.plot.options.accuracy_steps) if approach else None
        values = {
            "base_hours": self.base_hours,
            "cost": self.cost,
            "accuracy": self.accuracy,
            "plotting_minutes": self.plotting_minutes,
            "jumped": True,
        }
        piloting = {"piloting": "success" if self.piloting.passed else "failure"} if self.piloting else {}
        despaired = self.astrogation.despairs or (self.piloting and self.piloting.despairs)
        return Result(
            outcome="success" if clean else "failure",
            headline=self._headline(),
            check=self.check(),
            hours=self.hours,
            fuel=self.fuel,
            tone="danger" if despaired or self.flight.drop_out else "good" if clean else "warning",
            lines=tuple(self._lines()),
            events=tuple(sorted((event for event in events if event.hour <= self.hours), key=lambda event: event.hour)),
            pace=self._pace(),
            status=status,
            end=None if self.flight.drop_out else end,
            stoppable=True,
            values=values | piloting,
        )

    def check(self) -> str:
        checks = [("Astrogation", self.astrogation), *([("Piloting", self.piloting)] if self.piloting else [])]
        return "; ".join(checked(skill, "success" if net.passed else "failure") for skill, net in checks)

    def _headline(self) -> str:
        if self.flight.drop_out:
            return f"Dropped out of hyperspace, {self.flight.drop_at}% of the way"
        return arrival(self.hours, Voyage(self.plot).hours) + ("" if self.astrogation.passed else ", after an incident")

    def _ending(self) -> str:
        if self.flight.drop_out:
            return f"drops out {self.flight.drop_at}% of the way"
        return f"arrives {accuracy_words(self.accuracy, self.plot.options.accuracy_steps)}"

    def _lines(self) -> Iterator[Line]:
        first, second = self.terms
        yield Line("Base time", f"{number(self.base_hours)} h", self._sum(f"{self.route.route_hours:,} h", first))
        if self.piloting:
            why = "a Triumph here is the GM's to reward" if self.piloting.triumphs else ""
            yield Line("The pilot", "succeeds" if second.passed else "fails", why)
        start = f"{number(self.base_hours)} h × class {number(self.plot.drive.hyperdrive_class, 4)}"
        yield Line("Final time", f"{number(self.final_hours)} h", self._sum(start, second))
        yield Line("Plotting", duration(self.plotting_minutes / 60), house=True)
        why = ", then ".join(f"{signed(terms.cost)}%" for terms in self.terms if terms.cost)
        yield Line("Fuel and supplies", f"{number(self.cost)} cr", why, house=True)
        yield Line("Accuracy", number(self.accuracy), self._ending(), house=bool(self.accuracy))

    def _sum(self, start: str, terms: Terms) -> str:
        steps = [f"{signed(amount)}{unit}" for amount, unit in ((terms.hours, " h"), (terms.percent, "%")) if amount]
        return ", ".join([start, *steps])

    def _hour(self, part: float) -> float:
        return self.delay + self.final_hours * part

    @cached_property
    def _marks(self) -> tuple[list[float], list[float]]:
        """At the start and at each leg's end: the part of the time gone, and the share of the way."""
        shares = [0.0, *(leg.share for leg in self.route.legs)]
        run = np.cumsum([0.0, *np.diff(shares) * [HOURS_A_SQUARE[leg.route] for leg in self.route.legs]])
        return (run / run[-1]).tolist(), shares

    def _pace(self) -> tuple[Beat, ...]:
        parts, shares = self._marks
        passed = [part for part in parts if part < self.part_flown] + [self.part_flown]
        rate = self.fuel / self.part_flown
        beats = tuple(Beat(self._hour(part), float(np.interp(part, parts, shares)), rate * part) for part in passed)
        return (Beat(0.0, 0.0), *beats) if self.delay else beats

    def _revelations(self) -> Iterator[Event]:
        for leg, better in zip(self.plot.legs, self.route.legs, strict=True):
            if better.route == leg.route or not (leg.origin and leg.target):
                continue
            kind = ROUTES[better.route]
            yield Event(
                hour=self.delay,
                text=f"The way to {leg.name} is now a {kind} route",
                told=f"The astrogator finds a {kind} route.",
                effects=(Effect(target=leg.lane, field="kind", to=kind),) if leg.lane else (),
                opens=None if leg.lane else (leg.origin, leg.target, kind),
            )

    def _stops(self) -> Iterator[Event]:
        """The systems on the way. Stopovers go to those with no port first, then to worlds beside the route."""
        parts, spend = self._marks[0], self.spend
        passed = list(zip(self.route.legs[:-1], parts[1:], strict=False))
        worlds = list(self.plot.worlds)
        stopovers = [leg.target for leg, _ in passed if not leg.port][: spend.stopovers]
        # With too few worlds beside the route, the ports on it serve.
        wanting = max(spend.stopovers - len(stopovers) - len(worlds), 0)
        stopovers += [leg.target for leg, _ in passed if leg.port][:wanting]
        denial, offer = "A stop on the way is denied.", "The ship passes a point where it can resupply."
        for index, (leg, part) in enumerate(passed):
            hour, here = self._hour(part), Location(system=leg.target)
            if index < spend.denied:
                yield Event(hour=hour, text=f"No stop is to be had at {leg.name}", told=denial)
            elif leg.target in stopovers:
                told = f"Stopover: supplies at {leg.name}." if leg.charted else offer
                yield Event(hour=hour, text=f"Stopover: supplies at {leg.name}", told=told, halt=here)
            else:
                yield Event(hour=hour, text=f"Passes {leg.name}", halt=here)
        if (beyond := spend.denied - len(passed)) > 0:
            yield Event(hour=self._hour(0.5), text=f"{count(beyond, 'stop')} denied on the way", told=denial)
        spare = spend.stopovers - len(stopovers)
        for part in np.linspace(0, 1, spare + 2)[1:-1].tolist():
            if worlds:
                world = min(worlds, key=lambda one: abs(one.share - part))
                worlds.remove(world)
                hour = self._hour(float(np.interp(world.share, self._marks[1], parts)))
                text = f"Stopover: supplies at {world.name}"
                yield Event(hour=hour, text=text, told=f"{text}.", halt=Location(system=world.id))
                continue
            point = [float(np.interp(part, parts, axis)) for axis in zip(*self.plot.points, strict=True)]
            halt = Location(point=(point[0], point[1])) if point else None
            yield Event(hour=self._hour(part), text="Stopover: supplies in deep space", told=offer, halt=halt)

    def _troubles(self) -> Iterator[Event]:
        hour, undecided = self._hour(self.part_flown / 2), "the GM decides what goes wrong"
        if not self.astrogation.passed:
            text = f"Incident: {self.spend.incident.strip() or undecided}"
            yield Event(
                hour=hour,
                text=text,
                told="The jump does not go without incident.",
                kind="incident",
                table=None if self.spend.incident.strip() else "incident",
            )
        checks = (("Astrogation", self.astrogation, self.spend), ("Piloting", self.piloting, self.flight))
        for skill, net, spend in checks:
            if net and net.despairs:
                text = f"Despair on {skill}: {spend.despair.strip() or undecided}"
                yield Event(
                    hour=hour,
                    text=text,
                    told="Something goes badly wrong.",
                    kind="incident",
                    table=None if spend.despair.strip() else "despair",
                )

    def _mishaps(self) -> Iterator[Event]:
        """Parts give way as the flight ends, so a drive destroyed by strain still gets the ship there."""
        flight, parts, states = self.flight, self.plot.drive.parts, get_args(Part)
        blows = [(flight.component, flight.overtaxed, "Overtaxed"), (flight.breaks, flight.drop_out, "Dropped out")]
        for part, steps, cause in blows:
            if steps and part in parts:
                parts[part] = states[min(states.index(parts[part]) + steps, len(states) - 1)]
                text, effect = f"{cause}: the {part} is {parts[part]}", Effect(field=f"ffg.{part}", to=parts[part])
                yield Event(hour=self.hours, text=text, told=f"{text}.", kind="hazard", effects=(effect,))
            elif steps:
                text = f"{cause}: another component is damaged {count(steps, 'step')}"
                yield Event(hour=self.hours, text=text, told=f"{text}.", kind="hazard")
