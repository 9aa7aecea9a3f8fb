"""The line that a player posts to propose a route, and reading it back once the GM has pasted it.

Its words are for people. The program reads only the code at its end, whose keys name the goal, the ship, the
destination, the route as a whole and a few systems along it; and after a hyphen, the stops that were asked for.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Place, Record, Ship, System
from navigator.campaign.space.whereabouts import location_of, name_of, title_of
from navigator.campaign.trips import Course, Goal
from navigator.errors import NavigatorError
from navigator.export.page.keys import KEY_LENGTH, key_of
from navigator.play.gate import Plot
from navigator.players.chat import inert
from navigator.progress import Progress, unwatched
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.ruleset import Rulebook
from navigator.travel.words.totals import totals

R = TypeVar("R", bound=Record)

MOST_CHARACTERS = 20_000  # of pasted text
_MOST_STOPS = 4
_MOST_ASKED = 20
_SHORT = 4  # the length of the keys that only have a few records to tell apart, or can be done without
_GOALS: dict[str, Goal] = {"f": "time", "s": "safety", "u": "fuel", "j": "jumps"}
_ANY_ROUTE = "aaaa"  # in place of a route's key, from a page that has only an estimate
_LETTERS = {goal: letter for letter, goal in _GOALS.items()}
_MENTION = re.compile(r"\broute-[fsuj][a-z2-7]{6}", re.IGNORECASE | re.ASCII)
_CODE = re.compile(
    rf"\broute-([fsuj])([a-z2-7]{{{_SHORT}}})([a-z2-7]{{{KEY_LENGTH}}})([a-z2-7]{{{_SHORT}}})"
    rf"((?:[a-z2-7]{{{_SHORT}}}){{0,{_MOST_STOPS}}})(?:-((?:[a-z2-7]{{{KEY_LENGTH}}}){{1,{_MOST_ASKED}}}))?(?![\w-])",
    re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True)
class Proposal:
    ship: str
    course: Course
    note: str = ""  # for the GM, if the course no longer gives the very route that was proposed


def proposal_line(players: Campaign, ship: Ship, journey: Itinerary, goal: Goal, figures: str) -> str:
    """`journey` is the best by `goal` on the players' campaign, and ends at a system or a place."""
    end = journey.course.end
    asked = [stop for stop in journey.course.via if has_a_key(stop)]
    stops = [] if asked else [hop.target for hop in journey.hops[:-1] if hop.target]
    if len(stops) > _MOST_STOPS:
        stops = [stops[len(stops) * part // (_MOST_STOPS + 1)] for part in range(1, _MOST_STOPS + 1)]
    words = f"Let's take {inert(title_of(ship))} to {inert(name_of(players, end))}"
    if end.place and end.system != ship.location.system:
        words += f" in {inert(title_of(players.systems[end.system]))}"
    if named := asked or [Location(system=stop) for stop in stops]:
        words += f" by way of {', '.join(inert(name_of(players, stop)) for stop in named)}"
    keys = [key_of(ship.id, _SHORT), key_of(end.place or end.system), _route_key(ship, journey)]
    keys += [key_of(stop, _SHORT) for stop in stops]
    keys += ["-", *(key_of(stop.place or stop.system) for stop in asked)] if asked else []
    return f"{words}: {inert(figures)}. (route-{_LETTERS[goal]}{''.join(keys)})"


def estimate_line(players: Campaign, ship: Ship, end: Location, goal: Goal, figures: str) -> str:
    """For a place whose route the page has only estimated, so that the GM's program finds the route itself."""
    words = f"{inert(name_of(players, end))} in {inert(title_of(players.systems[end.system]))}"
    code = f"{_LETTERS[goal]}{key_of(ship.id, _SHORT)}{key_of(end.place)}{_ANY_ROUTE}"
    return f"Let's take {inert(title_of(ship))} to {words}: {inert(figures)}. (route-{code})"


def line_for_plot(players: Campaign, plot: Plot | None) -> str:
    """The line for a route plotted in a players' file. It is empty for one that no line can name, such as a what-if."""
    if not (plot and plot.option and plot.ship.crewed) or plot.course.start or plot.course.quarry:
        return ""
    journey = plot.option.truth
    if not (journey.stages and all(map(has_a_key, (*plot.course.via, plot.course.end)))):
        return ""
    return proposal_line(players, plot.ship, journey, plot.course.goal, totals(journey).brief)


def has_a_key(stop: Location) -> bool:
    return bool(stop.place) or stop == Location(system=stop.system)


def is_proposal(text: str) -> bool:
    """Whether pasted text is meant as one, even if it has been cut short."""
    return bool(_MENTION.search(text[:MOST_CHARACTERS]))


def read_proposal(rulebook: Rulebook, players: Campaign, text: str, progress: Progress = unwatched) -> Proposal:
    """`players` is the players' campaign as it now is, so no line can name or confirm a secret."""
    letter, ship_key, end_key, route_key, stop_keys, asked_keys = _code_in(text)
    if not (ship := _keyed((ship for ship in players.ships.values() if ship.crewed), ship_key)):
        raise NavigatorError("That route is for a ship that the players do not have. Is it from another campaign?")
    ends: list[System | Place] = [*players.systems.values(), *players.places.values()]
    if not (end := _keyed(ends, end_key)):
        raise NavigatorError("That route ends at a place that is not on the players' map.")
    asked = [_keyed(ends, key) for key in re.findall("." * KEY_LENGTH, asked_keys)]
    if not all(asked):
        raise NavigatorError("That route goes by way of a place that is not on the players' map.")
    via = tuple(location_of(stop) for stop in asked if stop)
    direct = Course(end=location_of(end), via=via, goal=_GOALS[letter])
    if route_key == _ANY_ROUTE:
        return Proposal(ship.id, direct)
    stops = (_keyed(players.systems.values(), key) for key in re.findall("." * _SHORT, stop_keys))
    guided = replace(direct, via=tuple(Location(system=stop.id) for stop in stops if stop))
    for course in (direct, guided) if guided.via else (direct,):
        try:
            if _route_key(ship, plan_journey(rulebook, players, ship, course, progress)) == route_key:
                return Proposal(ship.id, course)
        except NavigatorError:
            continue
    note = f"The ship or the map has changed since this was proposed. This is the way to {title_of(end)} now."
    return Proposal(ship.id, direct, note)


def _code_in(text: str) -> tuple[str, ...]:
    if len(text) > MOST_CHARACTERS:
        raise NavigatorError("That is too much text for a proposed route. Copy only the player's line.")
    # A name may look like a code, so on each line it is the last that counts.
    found = (_CODE.findall(line) for line in text.lower().splitlines())
    codes = list(dict.fromkeys(tuple(on_line[-1]) for on_line in found if on_line))
    if not codes:
        raise NavigatorError("That line has no whole route code. Copy it to its end, with the part in brackets.")
    if len(codes) > 1:
        raise NavigatorError(f"That text holds {len(codes)} proposed routes. Paste one at a time.")
    return codes[0]


def _route_key(ship: Ship, journey: Itinerary) -> str:
    hops = (f"{hop.lane}>{hop.target}" for hop in journey.hops)
    return key_of(" ".join([ship.location.system, ship.location.place, *hops]), _SHORT)


def _keyed(records: Iterable[R], key: str) -> R | None:
    """None if several have the key."""
    found = [record for record in records if key_of(record.id, len(key)) == key]
    return found[0] if len(found) == 1 else None
