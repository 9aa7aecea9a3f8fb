"""A journey's totals in words. Everything that shows or prints them takes them from here."""

from dataclasses import dataclass

from navigator.campaign.campaign import Campaign
from navigator.campaign.space.whereabouts import in_orbit, name_of, stop_name, title_of
from navigator.figures import count, duration, nearest, number, percent
from navigator.travel.plan.endings.endings import Endings
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.safety import whole_points

_MISHAPS = {"destroyed": "lost with the ship", "stranded": "stranded", "astray": "astray"}
_BRIEFLY = {**_MISHAPS, "destroyed": "ship lost"}


@dataclass(frozen=True, kw_only=True)
class Totals:
    """`str()` gives the whole answer. The fields are its parts, for laying out; one with nothing to say is empty."""

    chance: str  # 96%
    verdict: str  # Arrives 96%
    time: str  # 1 d 2 h: the likeliest, or the planned if no ship arrives
    planned: str  # 1 d 1 h: if every roll just passes
    timing: str  # most likely in 1 d 2 h, 9 times in 10 by 1 d 7 h
    at_latest: str  # 9 times in 10 by 1 d 7 h
    fuel: str  # 52 fuel
    fuel_figure: str  # 52
    damage: str  # about 80 damage
    mishaps: tuple[str, ...]  # 4% lost with the ship
    danger: str  # 4% ship lost: for a card or the map, where the ship itself is at risk
    sampled: str  # says so, if the chances are not exact

    @property
    def arrival(self) -> str:
        return _listed(self.verdict, self.timing)

    @property
    def cost(self) -> str:
        return _listed(self.fuel, self.damage)

    @property
    def brief(self) -> str:
        """For a row of a list: "Arrives 96% · 1 d 2 h · 52 fuel · 4% ship lost"."""
        return " · ".join(filter(None, [self.verdict, self.time, self.fuel, self.danger]))

    def __str__(self) -> str:
        return sentences(self.arrival, self.cost, _listed(*self.mishaps), self.sampled)


def totals(itinerary: Itinerary) -> Totals:
    """Works the endings out, if that has not been done."""
    endings = itinerary.endings
    chance, likely = chance_text(endings.arrives), endings.likely_hours
    verdict = f"Arrives {chance}" if endings.arrives else "Never arrives"
    if itinerary.refusal and endings.arrives:
        verdict = f"Refused; if overruled, arrives {chance}"
    mishaps = {ending: _risk_text(getattr(endings, ending)) for ending in _MISHAPS if getattr(endings, ending)}
    fuel = _fuel(itinerary, endings)
    return Totals(
        chance=chance,
        verdict=verdict,
        time=duration(itinerary.hours if likely is None else likely),
        planned=duration(itinerary.hours),
        timing=_listed(_likely(endings), _at_latest(endings)),
        at_latest=_at_latest(endings),
        fuel=f"{fuel} fuel" if fuel else "",
        fuel_figure=fuel,
        damage=f"about {number(_roughly(endings.damage))} damage" if endings.damage >= 0.5 else "",
        mishaps=tuple(f"{risk} {_MISHAPS[ending]}" for ending, risk in mishaps.items()),
        danger=", ".join(f"{risk} {_BRIEFLY[ending]}" for ending, risk in mishaps.items() if ending != "astray"),
        sampled="" if endings.exact else "Sampled, to within half a point",
    )


def extent(itinerary: Itinerary) -> str:
    """Its jumps; or, where one jump or skip passes several systems, how many it passes."""
    hops, departure = itinerary.hops, itinerary.departure
    by_points = departure and departure.rulebook.interstellar(departure.campaign).jump_points
    if by_points or all(len(stage.step.hops) == 1 for stage in itinerary.stages if stage.step.hops):
        return count(len(hops), "jump") if hops else ""
    return f"by way of {count(len(hops) - 1, 'system')}"


def stage_name(campaign: Campaign, itinerary: Itinerary, index: int) -> str:
    """Such as "Landing at Flint" or "Transit to the jump point for Oss"."""
    stage, onward = itinerary.stages[index], itinerary.stages[index + 1 : index + 2]
    start, end = stage.step.start, stage.step.end
    if in_orbit(start) == in_orbit(end) and not stage.track:
        return f"{stage.title} {'from' if stage.step.kind == 'launch' else 'at'} {name_of(campaign, in_orbit(end))}"
    place = campaign.places.get(end.place)
    if stage.step.hops or not place or place.kind != "jump-point":
        return f"{stage.title} to {stop_name(campaign, end, start)}"
    beyond = campaign.systems.get(onward[0].step.hops[0].target) if onward and onward[0].step.hops else None
    return f"{stage.title} to the jump point " + (f"for {title_of(beyond)}" if beyond else f"“{title_of(place)}”")


def sentences(*parts: str) -> str:
    """Each part that is not empty, with a capital and a full stop."""
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts if part)


def chance_text(chance: float) -> str:
    """In whole points, but never 0% or 100% unless it is so."""
    points = whole_points(chance)
    return {0.5: "<1%", 99.5: ">99%"}.get(points, f"{number(points)}%")


def _risk_text(chance: float) -> str:
    return percent(chance) if chance < 0.0095 else chance_text(chance)


def _likely(endings: Endings) -> str:
    if (likely := endings.likely_hours) is None:
        return ""
    return f"{'in' if len(endings.arrivals) == 1 else 'most likely in'} {duration(likely)}"


def _at_latest(endings: Endings) -> str:
    likely, late = endings.likely_hours, endings.hours_by(0.9)
    if likely is None or late is None or late < likely or duration(late) == duration(likely):
        return ""
    return f"9 times in 10 by {duration(late)}"


def _fuel(itinerary: Itinerary, endings: Endings) -> str:
    """As planned, unless the dice tend to make it more or less."""
    if endings.arrives and abs(endings.fuel - itinerary.fuel) >= 0.5:
        return f"about {number(endings.fuel, 0)}"
    return number(itinerary.fuel, 1) if itinerary.fuel else ""


def _roughly(amount: float) -> float:
    return float(f"{nearest(amount):.2g}")


def _listed(*parts: str) -> str:
    return ", ".join(filter(None, parts))
