"""A journey's totals in words. The panel, the players' window, chat, the page and the command line all use these."""

from dataclasses import dataclass

from navigator.campaign.campaign import Campaign
from navigator.campaign.space.whereabouts import in_orbit, name_of, stop_name, title_of
from navigator.campaign.trips import Line
from navigator.figures import count, dotted, nearest, number, rough_duration
from navigator.travel.plan.endings.endings import Endings
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.words.risks import losses, risks
from navigator.travel.words.rolls import next_check, roll_words


@dataclass(frozen=True, kw_only=True)
class Totals:
    """`str()` gives the whole answer. The fields are its parts, for laying out; one with nothing to say is empty."""

    time: str  # "1 d 2 h": the likeliest time, or the planned one if no ship arrives
    fuel: str  # "52 fuel"
    roll: str  # "Piloting, 68 or under (69%)"
    risks: tuple[Line, ...] = ()  # the gravest first, each with the tone of a warning or a danger
    danger: str = ""  # "4% ship lost": only the risks to a ship itself, for the map
    at_latest: str = ""  # "9 times in 10 by 1 d 7 h"
    sampled: str = ""  # says so, if the chances are not exact

    @property
    def cost(self) -> str:
        """Such as "2 h 32 min · 18 fuel"."""
        return dotted(self.time, self.fuel)

    @property
    def lead(self) -> str:
        """Such as "2 h 32 min · 18 fuel · Piloting, 68 or under (69%)"."""
        return dotted(self.cost, self.roll)

    @property
    def risk(self) -> str:
        """Every risk on one line, such as "4% ship lost · about 80 damage". Most routes have none."""
        return dotted(*(line.text for line in self.risks))

    @property
    def brief(self) -> str:
        """For a row of a list: "1 d 2 h · 52 fuel · ⚠ 4% ship lost"."""
        return dotted(self.cost, self.risk and f"⚠ {self.risk}")

    def __str__(self) -> str:
        return sentences(self.lead, self.risk and f"⚠ {self.risk}", self.at_latest, self.sampled)


def totals(itinerary: Itinerary) -> Totals:
    """Works the endings out, if that has not been done."""
    if "totals" not in itinerary.kept:
        itinerary.kept["totals"] = _totals(itinerary)
    words: Totals = itinerary.kept["totals"]
    return words


def planned_totals(itinerary: Itinerary) -> Totals:
    """The figures if every roll just passes. They are quick to give, and say nothing of the risks."""
    return Totals(time=_time(itinerary, itinerary.hours), fuel=_planned_fuel(itinerary), roll=_roll(itinerary))


def _totals(itinerary: Itinerary) -> Totals:
    endings = itinerary.endings
    likely = endings.likely_hours
    return Totals(
        time=_time(itinerary, itinerary.hours if likely is None else likely),
        fuel=_fuel(itinerary, endings),
        roll=_roll(itinerary),
        risks=risks(itinerary),
        danger=", ".join(losses(itinerary)),
        at_latest=_at_latest(endings),
        sampled="" if endings.exact else "The chances are close, but not exact",
    )


def extent(itinerary: Itinerary) -> str:
    """Its jumps; or, where one jump or skip passes several systems, how many it passes."""
    hops = itinerary.hops
    departure = itinerary.departure
    by_points = departure and departure.rulebook.interstellar(departure.campaign).jump_points
    if by_points or all(len(stage.step.hops) == 1 for stage in itinerary.stages if stage.step.hops):
        return count(len(hops), "jump") if hops else ""
    return f"by way of {count(len(hops) - 1, 'system')}"


def stage_name(campaign: Campaign, itinerary: Itinerary, index: int) -> str:
    """Such as "Landing at Flint" or "Transit to the jump point for Oss"."""
    stage = itinerary.stages[index]
    onward = itinerary.stages[index + 1 : index + 2]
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


def _time(itinerary: Itinerary, hours: float) -> str:
    """A game that moves ships by turns counts a journey between the stars in those."""
    departure = itinerary.departure
    turn = departure.rulebook.interstellar(departure.campaign).turn_hours(departure.campaign) if departure else None
    if not (turn and itinerary.hops and (turns := nearest(hours / turn))):
        return rough_duration(hours)
    return f"{count(turns, 'turn')} ({rough_duration(hours)})"


def _in_its_unit(itinerary: Itinerary, fuel: float) -> str:
    """Such as "18 fuel", or "5 skips" in a game whose tank holds those."""
    unit = "fuel"
    burning = next((stage for stage in itinerary.stages if stage.plan.fuel > 0), None)
    if burning and (departure := itinerary.departure):
        ruleset = departure.rulebook[burning.step.ruleset].bound(departure.campaign.settings)
        tank = ruleset.tank(departure.campaign, departure.ship)
        unit = tank.unit if tank else unit
    return f"{number(fuel, 1)} {unit.removesuffix('s') if fuel == 1 else unit}"


def _roll(itinerary: Itinerary) -> str:
    ask = next_check(itinerary.stages)
    return roll_words(ask) if ask else ""


def _at_latest(endings: Endings) -> str:
    likely = endings.likely_hours
    late = endings.hours_by(0.9)
    if likely is None or late is None or late < likely or rough_duration(late) == rough_duration(likely):
        return ""
    return f"9 times in 10 by {rough_duration(late)}"


def _fuel(itinerary: Itinerary, endings: Endings) -> str:
    """The fuel as planned, or its average if the dice tend to make it more or less."""
    if endings.arrives and abs(endings.fuel - itinerary.fuel) >= 0.5:
        return f"about {_in_its_unit(itinerary, nearest(endings.fuel))}"
    return _planned_fuel(itinerary)


def _planned_fuel(itinerary: Itinerary) -> str:
    if itinerary.fuel:
        return _in_its_unit(itinerary, itinerary.fuel)
    taken = -sum(min(stage.plan.fuel, 0) for stage in itinerary.stages)
    return f"{number(taken, 1)} fuel taken on" if taken else ""
