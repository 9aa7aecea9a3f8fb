"""Routes side by side. A figure that is the same for every choice is not news, so each card has only the others."""

from collections.abc import Sequence
from typing import NamedTuple

from navigator.campaign.trips import Line
from navigator.figures import count, dotted, percent
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.supplies import outlook
from navigator.travel.words.totals import totals


class Traits(NamedTuple):
    """All that a table chooses a route by, as it is shown. Two routes with the same traits are one choice."""

    time: str
    fuel: str
    jumps: str
    rolls: str
    risks: tuple[Line, ...]


class RouteSummary(NamedTuple):
    figures: str  # "2 h 32 min · 18 fuel"
    risks: tuple[Line, ...] = ()  # such as "4% ship lost"
    detail: str = ""  # "rolls pass 58%"

    @property
    def risk(self) -> str:
        return dotted(*(line.text for line in self.risks))


def traits(itinerary: Itinerary) -> Traits:
    words = totals(itinerary)
    return Traits(
        time=words.time,
        fuel=words.fuel,
        jumps=count(len(itinerary.hops), "jump"),
        rolls=f"rolls pass {percent(itinerary.success)}" if itinerary.success < 1 else "no roll to fail",
        risks=words.risks,
    )


def route_cards(routes: Sequence[Itinerary]) -> list[RouteSummary]:
    """A summary of each of several routes to one place."""
    every = [traits(route) for route in routes]
    shared_risks = set.intersection(*(set(one.risks) for one in every)) if every else set()

    def if_it_varies(name: str, own: Traits) -> str:
        return str(getattr(own, name)) if len({getattr(one, name) for one in every}) > 1 else ""

    cards = []
    for route, own in zip(routes, every, strict=True):
        # The lesser traits are given where they are what a route is for, or all that sets it apart.
        has_a_twin = sum((one.time, one.fuel, one.risks) == (own.time, own.fuel, own.risks) for one in every) > 1
        equally_risky = len({one.risks for one in every}) == 1
        jumps = if_it_varies("jumps", own) if has_a_twin or route.goals == ("jumps",) else ""
        rolls = if_it_varies("rolls", own) if has_a_twin or equally_risky else ""
        figures = dotted(if_it_varies("time", own), if_it_varies("fuel", own), jumps)
        risks = tuple(risk for risk in own.risks if risk not in shared_risks)
        if figures:
            cards.append(RouteSummary(figures, risks, rolls))
        else:
            cards.append(RouteSummary(rolls or ("" if risks else "less risk" if own.risks else "no risk"), risks))
    return cards


def destination_card(route: Itinerary) -> RouteSummary:
    """A summary of one of several destinations: time, fuel, any risk, and the stores that would be left."""
    words = totals(route)
    left = (f"{line.text} {line.value}" for line in outlook(route).lines if line.tone == "plain")
    return RouteSummary(words.cost if route.stages else "Already there", words.risks, dotted(*left))
