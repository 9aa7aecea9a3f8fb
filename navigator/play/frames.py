"""The players' screen as plain values, which `msgspec.json.encode` can send. Their window shows the same ones."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from navigator.campaign.campaign import Campaign
from navigator.campaign.mission_records import ObjectiveState
from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.records import LogEntry, Ship
from navigator.campaign.space.whereabouts import name_of, title_of
from navigator.campaign.time.calendar import date_of
from navigator.campaign.trips import Account, Line, Status
from navigator.dice.throws import Face
from navigator.figures import dotted, number, rough_duration, shortened, worded
from navigator.geometry.markers import tokens_on_the_map
from navigator.play.gate import Heading, Shown
from navigator.play.moments import Moment
from navigator.play.players_camera import Ping, Vantage, sheet_of_ship
from navigator.players.cards import Card
from navigator.players.prompts import Prompt
from navigator.rulesets import rulebook
from navigator.travel.fly.fleet.intercepts import bound_for
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.tracks import part_of
from navigator.travel.words import ship_rows
from navigator.travel.words.entries import account_of
from navigator.travel.words.totals import totals

_A_MINUTE = 1 / 60
_THERE = "Already there"
_LONGEST_NAME = 40
_LOG_LINES = 3
_MOST_CAUTIONS = 3
_MOST_ROLLS = 2
_MOST_PARTS = 8
_MOST_FELT = 3
_MOST_STORES = 4
MOST_CHOICES = 4


class CrewRow(Struct, frozen=True, kw_only=True):
    """One of the players' ships."""

    id: str
    name: str
    pilot: str
    status: Status
    state: str  # such as "Under way" or "Aboard Tiger's Claw"; empty if there is nothing to say
    where: str
    gauges: tuple[ship_rows.Reading, ...]
    warnings: tuple[str, ...]
    stores: str


class RouteFrame(Struct, frozen=True, kw_only=True):
    title: str
    summary: str
    cautions: tuple[str, ...] = ()
    tracks: tuple[Track, ...] = ()  # of the way still to go
    end: Location | None = None
    chosen: bool = False  # among those on offer


class CardFrame(Struct, frozen=True, kw_only=True):
    title: str
    kind: str
    subject: str  # the id of the thing, if it is on the players' map
    description: str  # Markdown
    facts: tuple[tuple[str, str], ...]
    picture: bytes  # a PNG or JPEG file, which JSON holds as base64
    objectives: tuple[tuple[str, ObjectiveState], ...] = ()  # of a mission
    ships: tuple[Line, ...] = ()  # how each came out of a mission


class Frame(Struct, frozen=True, kw_only=True):
    """While it is `black`, it holds nothing else."""

    black: bool = False
    vantage: Vantage = Vantage()
    ping: Ping | None = None
    moment: Moment | None = None
    title: str = ""
    date: str = ""
    ship: str = ""  # the id of the players' ship that is in hand
    crew: tuple[CrewRow, ...] = ()
    prompt: Prompt | None = None
    route: RouteFrame | None = None
    choices: tuple[RouteFrame, ...] = ()
    news: Account | None = None
    faces: tuple[Face, ...] = ()
    details: tuple[str, ...] = ()  # of the news: whose each roll and hit was, and the latest that the crew felt
    card: CardFrame | None = None
    banner: str = ""  # what the crew has met
    scan: tuple[Line, ...] = ()  # and what they have made out of it
    log: tuple[str, ...] = ()  # the latest first


def frame_of(
    shown: Shown, vantage: Vantage | None = None, ping: Ping | None = None, moment: Moment | None = None
) -> Frame:
    players = shown.campaign
    ship = shown.ship
    assert players.settings.audience == "players"
    met = next(iter(tokens_on_the_map(players)), None)
    earlier = islice((one for one in reversed(players.log.values()) if one is not shown.entry), _LOG_LINES)
    return Frame(
        vantage=vantage or Vantage(sheet_of_ship(players, ship)),
        ping=ping,
        moment=moment,
        title=players.settings.name,
        date=date_of(players.settings, players.settings.clock),
        ship=ship.id if ship else "",
        crew=tuple(_row(players, one) for one in _crew(players, ship)),
        prompt=shown.prompt,
        route=_route(shown, shown.heading) if shown.heading else None,
        choices=tuple(_choice(shown, *one) for one in shown.choices[:MOST_CHOICES]) if shown.choices[1:] else (),
        news=shown.news,
        # A heap of dice would not say whose each is, so the details give each ship's roll by name instead.
        faces=() if shown.news and shown.news.each_rolled else shown.faces,
        details=tuple(_details(shown)),
        card=_card(shown.card) if shown.card else None,
        banner=met.name[:90] if met else "",
        scan=met.figures if met else (),
        log=tuple(_log_line(players, entry) for entry in earlier),
    )


def short(name: str) -> str:
    return shortened(name, _LONGEST_NAME)


def _log_line(players: Campaign, entry: LogEntry) -> str:
    """Such as "Transit, Nav 1 · Arrived on time". A bare square says nothing to the table, and is left out."""
    told = account_of(players, entry)
    spot = told.end or told.start
    place = "" if spot and spot.square and not spot.site else short(told.destination or told.origin)
    title = short(told.ship) if entry.kind == "event" and told.ship else told.title  # a hit says whose it is
    return dotted(", ".join(filter(None, [title, place])), short(told.outcome))


def _details(shown: Shown) -> Iterator[str]:
    news = shown.news
    entry = shown.entry
    if not (news and entry and news.lines):
        return
    # `account_of` puts each craft's part after the stored lines, and before the events and the GM's line.
    first_part = len(entry.account.lines)
    first_event = len(news.lines) - len(entry.account.events) - bool(entry.story)
    rest = (*news.lines[:first_part], *news.lines[first_event:])
    if all(face.symbols or not face.text for face in shown.faces):  # otherwise the dice show the number themselves
        yield from [f"{line.text}: {line.value}" for line in rest if line.why][-_MOST_ROLLS:]
    yield from (f"{line.text}: {line.value}" for line in news.lines[first_part:first_event][:_MOST_PARTS])
    yield from [line.text for line in rest if not line.why][-_MOST_FELT:]


def _crew(players: Campaign, in_hand: Ship | None) -> list[Ship]:
    """In an order that does not change with the ship in hand, so that each player's row stays where it is."""
    ships = [one for one in players.ships.values() if one.crewed and one.known == "charted"]
    ships.sort(key=lambda ship: (bool(ship.berths), ship.name.casefold(), ship.id))
    return ships or ([in_hand] if in_hand else [])


def _row(players: Campaign, ship: Ship) -> CrewRow:
    carrier = players.ships.get(ship.aboard)
    state = "" if ship.status == "ready" else worded(ship.status)
    wreck = ship.status == "destroyed"
    return CrewRow(
        id=ship.id,
        name=short(title_of(ship)),
        pilot=short(ship.pilot),
        status=ship.status,
        state=f"Aboard {short(title_of(carrier))}" if carrier and not wreck else state,
        where=name_of(players, ship.location)[:80],
        gauges=() if wreck else ship_rows.readings(rulebook(), players, ship),
        warnings=() if wreck else tuple(_troubles(players, ship)),
        stores=" · ".join(
            f"{'⚠ ' if store.left < 0 else ''}{short(store.name)} {number(store.left, 1)}"
            for store in ship.stores[: 0 if wreck else _MOST_STORES]
        ),
    )


def _troubles(players: Campaign, ship: Ship) -> Iterator[str]:
    if alarm := ship_rows.fuel_alarm(rulebook(), players, ship):
        yield alarm.text
    for ruleset in rulebook().in_use(players):
        lines = (line for line in ruleset.condition(players, ship) if line.tone == "danger")
        yield from (line.text + (f": {line.value}" if line.value else "") for line in lines)


def _route(shown: Shown, heading: Heading) -> RouteFrame:
    players = shown.campaign
    route = heading.route
    other = players.ships.get(heading.ship) if not shown.ship or shown.ship.id != heading.ship else None
    title = f"{f'{title_of(other)} to' if other else 'To'} {bound_for(players, route.course)}"
    leaves = route.departure.campaign.settings.clock if route.departure and heading.flown is None else 0.0
    if leaves > players.settings.clock + _A_MINUTE and not (shown.ship and shown.ship.status == "under-way"):
        title += f", leaving {date_of(players.settings, leaves)}"
    tracks = list(_tracks(route))
    if heading.share and route.stages[0].track:
        tracks[0] = part_of(tracks[0], heading.share, 1)
    if heading.flown is None:
        words = totals(route)
        summary = words.lead if route.stages else _THERE
        lines = (*words.risks, *(line for stage in route.stages for line in stage.plan.warnings))
        cautions = tuple(dict.fromkeys(line.text for line in lines))
    else:
        first, *later = (stage.plan.hours for stage in route.stages)
        late = heading.flown - first
        due = f"Due in {rough_duration(max(sum(later) - late, 0))}"
        summary = f"Overdue by {rough_duration(late)}" if late > _A_MINUTE / 2 else due
        cautions = ()
    return RouteFrame(
        title=title, summary=summary, cautions=cautions[:_MOST_CAUTIONS], tracks=tuple(tracks), end=route.course.end
    )


def _choice(shown: Shown, title: str, route: Itinerary) -> RouteFrame:
    words = totals(route)
    return RouteFrame(
        title=title,
        summary=words.cost if route.stages else _THERE,
        cautions=tuple(line.text for line in words.risks[:_MOST_CAUTIONS]),
        tracks=_tracks(route),
        end=route.course.end,
        chosen=bool(shown.route and route.steps == shown.route.steps),
    )


def _tracks(route: Itinerary) -> tuple[Track, ...]:
    return tuple(stage.track for stage in route.stages if stage.track)


def _card(card: Card) -> CardFrame:
    return CardFrame(
        title=card.title,
        kind=card.kind,
        subject=card.subject.id if card.subject else "",
        description=card.description,
        facts=card.facts,
        picture=card.picture,
        objectives=card.objectives,
        ships=card.ships,
    )
