"""The one gate. All that players get, in their window, a hand-out, chat or the command line, comes from here."""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fleet import believed_at, wing_of
from navigator.campaign.records import Handout, LogEntry, Ship
from navigator.campaign.trips import Account, Course, Step
from navigator.dice.throws import Face, Throw
from navigator.errors import NavigatorError
from navigator.play.last_roll import faces_of
from navigator.players.advice import Option, as_believed, crews_course, crews_step, expected
from navigator.players.campaign import players_campaign
from navigator.players.cards import Card, card_of
from navigator.players.handouts import last_handout, newly_revealed
from navigator.players.mentions import Reader
from navigator.players.novelty import Novelty
from navigator.players.prompts import Prompt, is_public, prompt_for
from navigator.progress import Progress, unwatched
from navigator.travel.fly import logbook, pace
from navigator.travel.fly.fleet.intercepts import bound_for, journey_for
from navigator.travel.fly.flights import at_next_stop, flight_of
from navigator.travel.passage import Roll
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.ruleset import Rulebook
from navigator.travel.words.entries import account_of


@dataclass(frozen=True)
class Plot:
    """A course as it was asked for, for a ship as it will set out, and the route that the GM chose if they have."""

    ship: Ship
    course: Course
    option: Option | None = None


@dataclass(frozen=True)
class Showing:
    """What the GM chose to show. It may name secrets: the gate takes them out."""

    ship: str = ""  # whose panel it is; otherwise the active ship's, if it is theirs
    plot: Plot | None = None  # otherwise the route is that of a journey which the GM has shown
    dice: tuple[tuple[Roll, Throw[Any]], ...] = ()  # cast so far, for the active ship's stage
    offered: tuple[Option, ...] = ()  # the plot's routes, for the crew to choose among
    destinations: bool = False  # those are routes to several places, and not several routes to one
    card: str = ""  # the id of a thing to show large
    hand_out: bool = False  # say what is new since the last one
    asking: tuple[Sequence[Step], Roll] | None = None  # the active ship's steps up to a roll, and that roll
    news_of: str = ""  # the ship whose latest entry is the headline; otherwise that of the panel's ship


@dataclass(frozen=True)
class Heading:
    """A route as the crew would plan it."""

    ship: str
    route: Itinerary
    flown: float | None = None  # hours of its first stage, once that has begun
    share: float = 0.0  # and how much of that stage's way


@dataclass(frozen=True)
class Shown:
    """It holds no secret."""

    campaign: Campaign
    ship: Ship | None = None
    heading: Heading | None = None
    no_route: str = ""  # why a plot has no heading
    entry: LogEntry | None = None  # the latest that the ship has been through
    news: Account | None = None  # that, or the symbols that the crew has yet to spend
    faces: tuple[Face, ...] = ()
    new: frozenset[str] = frozenset()  # ids revealed since the last hand-out
    since: float = 0.0  # and its hour
    choices: tuple[tuple[str, Itinerary], ...] = ()  # each with its label
    card: Card | None = None
    prompt: Prompt | None = None  # the roll that the table is asked for
    changed: frozenset[str] = frozenset()  # ids renamed, rewritten or closed since the last hand-out
    handout: Handout | None = None  # the last one, which lists only what they were given

    @property
    def route(self) -> Itinerary | None:
        return self.heading.route if self.heading else None


def for_players(
    rulebook: Rulebook,
    campaign: Campaign,
    showing: Showing | None = None,
    players: Campaign | None = None,
    progress: Progress = unwatched,
) -> Shown:
    """`players` saves making their campaign again: it is that of an earlier answer, or `Session.players()`."""
    showing = showing or Showing()
    players = players or players_campaign(rulebook, campaign)
    assert players.settings.audience == "players"
    ship = _crews_ship(campaign, players, showing.ship)
    heading = None
    no_route = ""
    try:
        if showing.plot:
            heading = Heading(showing.plot.ship.id, _crews_route(rulebook, campaign, players, showing.plot, progress))
        else:
            heading = _journey_shown(rulebook, campaign, players, ship)
    except NavigatorError as error:
        no_route = str(error)
    entry = _headline(campaign, players, showing.news_of or (ship.id if ship else ""))
    news, faces = _news(campaign, players, entry, showing)
    last = last_handout(campaign) if showing.hand_out else None
    new = frozenset(thing.id for thing in newly_revealed(campaign)) if last else frozenset()
    choices = tuple(_choices(rulebook, campaign, players, showing)) if heading else ()
    card = card_of(campaign, players, showing.card) if showing.card else None
    since = last.when if last else 0.0
    prompt = _prompt(rulebook, campaign, players, showing)
    changed = Novelty(last).changed(players) if last else frozenset()
    handout = last_handout(campaign)
    return Shown(
        players, ship, heading, no_route, entry, news, faces, new, since, choices, card, prompt, changed, handout
    )


def rest_of_journey(rulebook: Rulebook, campaign: Campaign, ship: Ship | None) -> Plot | None:
    """A journey begun, as a plot from where the ship can next change course."""
    if not (ship and ship.trip and ship.trip.course):
        return None
    # A GM-only route's waypoints are what steers it round the secret.
    course = replace(ship.trip.course, start=None, via=() if ship.course_seen == "gm-only" else ship.trip.course.via)
    return Plot(at_next_stop(rulebook, campaign, ship), course)


def _crews_ship(campaign: Campaign, players: Campaign, wanted: str) -> Ship | None:
    ships = (players.ships.get(id) for id in (campaign.settings.active_ship, wanted))
    ship = next((one for one in ships if one and one.crewed), players.ship)
    return ship if ship and ship.known == "charted" else None


def _crews_route(
    rulebook: Rulebook, campaign: Campaign, players: Campaign, plot: Plot, progress: Progress
) -> Itinerary:
    option = plot.option
    flight = flight_of(campaign.ships.get(plot.ship.id))
    if flight and flight.result.status != "ready" and pace.soonest_stop(flight) > flight.flown:
        # It would start where the dice have sent the ship, before the crew finds that out.
        raise NavigatorError("The crew does not know yet where this stage will leave them.")
    if believed := believed_at(campaign, plot.ship):
        plot = Plot(replace(plot.ship, location=believed), plot.course)
        option = None
    if option and not option.secret:
        route = option.believed or as_believed(rulebook, campaign, players, plot.ship, option.truth)
        if route:
            return route
    if plot.ship.id in campaign.ships and getattr(players.ships.get(plot.ship.id), "known", "") != "charted":
        raise NavigatorError("The players do not know this ship, so they cannot plan its route.")
    # Which goal the GM chose for a secret route says something of the secret.
    course = replace(plot.course, goal="time") if option else plot.course
    if not (theirs := crews_course(rulebook, campaign, players, plot.ship, course)):
        raise NavigatorError("The route goes by a place that the players do not know. Reveal it first.")
    return journey_for(rulebook, players, *theirs, progress)


def _choices(
    rulebook: Rulebook, campaign: Campaign, players: Campaign, showing: Showing
) -> Iterator[tuple[str, Itinerary]]:
    plot = showing.plot
    if not plot or believed_at(campaign, plot.ship):
        return
    for option in (one for one in showing.offered if not one.secret):
        course = option.truth.course if showing.destinations else plot.course
        try:
            route = _crews_route(rulebook, campaign, players, Plot(plot.ship, course, option), unwatched)
        except NavigatorError:
            continue  # it goes somewhere that they do not know
        yield bound_for(players, route.course) if showing.destinations else option.short_label, route


def _journey_shown(rulebook: Rulebook, campaign: Campaign, players: Campaign, theirs: Ship | None) -> Heading | None:
    shown = [ship for ship in campaign.ships.values() if ship.course_seen == "shown" and ship.trip]
    for ship in sorted(shown, key=lambda ship: not (theirs and ship.id == theirs.id)):
        if route := expected(rulebook, campaign, players, ship):
            if flight := flight_of(ship):
                return Heading(ship.id, route, flight.flown, pace.beat_at(flight.result, flight.flown).share)
            return Heading(ship.id, route)
    return None


def _rolling(campaign: Campaign, players: Campaign) -> Ship | None:
    """The players' version of the active ship, if its dice are theirs to see."""
    theirs = players.ships.get(campaign.ship.id) if campaign.ship else None
    crewed = theirs and any(one.crewed for one in wing_of(players, theirs))
    return theirs if theirs and crewed and theirs.known == "charted" else None


def _prompt(rulebook: Rulebook, campaign: Campaign, players: Campaign, showing: Showing) -> Prompt | None:
    if not (showing.asking and (leader := _rolling(campaign, players))):
        return None
    steps, ask = showing.asking
    if any(text.strip() in ask.told for text in Reader(campaign).barred_prose()):
        ask = dataclasses.replace(ask, told="Check")
    known = [step for one in steps if (step := crews_step(rulebook, campaign, players, one))]
    # A lost crew's stage starts from where it really is, so no figure of it can be given.
    theirs = [] if believed_at(campaign, campaign.ships[leader.id]) or len(known) < len(steps) else known
    return prompt_for(rulebook, players, leader, theirs, ask, showing.dice)


def _headline(campaign: Campaign, players: Campaign, ship: str) -> LogEntry | None:
    """The ship's latest entry. After a jump that was flown with its run in, it is the jump, which had the dice."""
    entry = logbook.latest(players, ship)
    truth = campaign.ships.get(entry.ship) if entry else None
    roll = truth.last_roll if truth else None
    return players.log.get(roll.entry, entry) if roll and entry and entry.id in roll.flown else entry


def _news(
    campaign: Campaign, players: Campaign, entry: LogEntry | None, showing: Showing
) -> tuple[Account | None, tuple[Face, ...]]:
    leader = _rolling(campaign, players)
    for ask, throw in reversed(showing.dice):
        if leader and ask.dice.symbols and is_public(players, ask, leader.id):
            return Account(title=ask.told, outcome=throw.text), throw.faces
    truth = campaign.ships.get(entry.ship) if entry else None
    roll = truth.last_roll if truth else None
    faces = faces_of(roll, public=True) if roll and entry and roll.entry == entry.id else ()
    return account_of(players, entry) if entry else None, faces
