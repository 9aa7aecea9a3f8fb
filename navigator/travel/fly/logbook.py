"""Writing the log: what happened, and beside it what the crew experienced."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import plain
from navigator.campaign.fleet import believed_at
from navigator.campaign.naming.secret_names import STAND_IN, telltale_points
from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.records import LogEntry, Settings, Ship, new_id
from navigator.campaign.space.whereabouts import body_of, deep_space_name, galaxy_point, name_of, stop_name
from navigator.campaign.time.calendar import date_of
from navigator.campaign.trips import Account, Event, Flight, Line, Result, Tone
from navigator.dice.throws import Throw
from navigator.figures import worded
from navigator.travel.fly.pace import beat_at, fuel_by
from navigator.travel.ruleset import Stage
from navigator.travel.stages.run import Run
from navigator.travel.tracks import part_of
from navigator.travel.words.headlines import headline_of

UNDER_WAY = "Under way"
STOPPED = "stopped short"
_RECENT = 50
_TONES: dict[str, Tone] = {"hazard": "danger", "encounter": "warning", "incident": "danger"}


def is_theirs(campaign: Campaign, ship: Ship) -> bool:
    """Whether the players are aboard. If no ship is marked as theirs, any that they have charted may be."""
    return ship.crewed or (ship.known == "charted" and not any(other.crewed for other in campaign.ships.values()))


def latest(campaign: Campaign, ship: str = "") -> LogEntry | None:
    """The entry that was last added to: a trip that goes on after an encounter comes before it in the log."""
    entries = (entry for entry in reversed(campaign.log.values()) if not ship or entry.ship in (ship, ""))
    recent = list(islice(entries, _RECENT))
    ends = {entry.id: round(entry.when + entry.account.hours, 5) for entry in recent}
    past = [entry for entry in recent if ends[entry.id] <= campaign.settings.clock + 1e-5]
    return max(past or recent[:1], key=lambda entry: ends[entry.id], default=None)


def crews_name(campaign: Campaign, location: Location, other_end: Location) -> str:
    """One end of a stage, as the players could name it today."""
    system = campaign.systems.get(location.system)
    if not system:
        return deep_space_name(campaign, galaxy_point(campaign, location), charted_only=True)
    if system.known != "charted":
        return "Unknown contact" if system.known == "detected" else "Uncharted space"
    things = (campaign.places.get(location.place), body_of(campaign, location))
    states = {thing.known for thing in things if thing}
    if "hidden" in states:
        return name_of(campaign, Location(system=location.system))
    if "detected" in states:
        return "Unknown contact"
    if location.system == other_end.system and location.place in telltale_points(campaign):
        return STAND_IN
    return stop_name(campaign, location, other_end)


def written(
    campaign: Campaign, ship: Ship, when: float, title: str, ends: tuple[Location, Location], outcome: str
) -> LogEntry:
    """A bare entry. Only the players' own ship has a public account."""

    def account(name: Callable[[Campaign, Location, Location], str], ends: tuple[Location, Location]) -> Account:
        origin, destination = name(campaign, *ends), name(campaign, *ends[::-1])
        destination = destination if ends[0] != ends[1] else ""
        return Account(ship=ship.name, title=title, origin=origin, destination=destination, outcome=outcome)

    theirs = ends
    if believed := believed_at(campaign, ship):
        elsewhere = ends[1].system != ends[0].system
        theirs = believed, ends[1] if elsewhere else believed
    told = account(crews_name, theirs) if is_theirs(campaign, ship) and ship.known == "charted" else None
    return LogEntry(
        id=new_id(),
        when=when,
        ship=ship.id if ship.id in campaign.ships else "",
        truth=account(stop_name, ends),
        told=told,
    )


def happened(campaign: Campaign, ship: Ship, when: float, there: Location, events: Sequence[Event]) -> LogEntry:
    """The entry for what befell a ship unasked. The last event is its headline."""
    entry = written(campaign, ship, when, "Event", (ship.location, there), "")
    lines = tuple(Line(event.text, sources=event.sources) for event in events)
    truth = replace(entry.account, outcome=events[-1].text, tone="danger", lines=lines)
    felt = [event.told for event in events if event.told]
    if not (entry.told and felt):
        return replace(entry, truth=truth, told=None)
    told = replace(entry.told, outcome=felt[-1], tone="danger", lines=tuple(map(Line, felt[:-1])))
    return replace(entry, truth=truth, told=told)


def opened(campaign: Campaign, ship: Ship, when: float, stage: Stage, run: Run, overruled: bool) -> LogEntry:
    """The entry of a stage just rolled. The crew sees its dice, but learns what came of them only by flying it."""
    assert run.result
    entry = written(campaign, ship, when, stage.title, (stage.step.start, stage.step.end), UNDER_WAY)
    shown = [(ask, throw) for ask, throw in run.throws if not ask.concealed]
    public = [(ask, throw) for ask, throw in shown if ask.told]
    rolls = [
        Line(ask.label, _as_rolled(throw), ", ".join(filter(None, [ask.dice.notation, ask.needs])))
        for ask, throw in shown
    ]
    overruling = [Line("Overruled by the GM", why=stage.plan.refusal, tone="warning")] if overruled else []
    # A check is a roll with outcomes; damage dice would only clutter the column.
    checks = [throw for ask, throw in shown if ask.outcomes] or [throw for _, throw in shown[:1]]
    truth = replace(
        entry.account,
        roll="; ".join(map(_as_rolled, checks)),
        check=run.result.check,
        tone=run.result.tone,
        lines=(*overruling, *stage.plan.working, *rolls, *run.result.lines),
    )
    told = entry.told and replace(
        entry.told,
        roll="; ".join(throw.text for ask, throw in public if ask.outcomes),
        lines=tuple(Line(ask.told, throw.text, ask.dice.notation) for ask, throw in public),
    )
    result = run.result
    felt = result.hours or result.fuel or public or stage.step.start != stage.step.end or result.status != "ready"
    # What takes no time and touches nobody, such as a change to the map, is not the crew's experience.
    told = told if felt or any(event.told for event in result.events) else None
    return replace(entry, truth=truth, told=told, inputs=plain(stage.passage))


def _as_rolled(throw: Throw[Any]) -> str:
    return f"GM's call, shown as {throw.text}" if throw.forced else throw.text


def flown(campaign: Campaign, entry: LogEntry, flight: Flight, hour: float, *, lost: bool = False) -> LogEntry:
    """With the time, fuel and track up to that hour of the flight. A crew that is `lost` cannot draw its track."""
    result, share = flight.result, beat_at(flight.result, hour).share
    track = part_of(flight.track, 0, share) if flight.track and share else None
    entry = amended(entry, lambda account: replace(account, hours=hour, fuel=fuel_by(flight, hour), track=track))
    if lost:
        return replace(entry, told=entry.told and replace(entry.told, track=None))
    if not (track and track.view == "galaxy" and result.status == "lost" and result.end and hour >= result.hours):
        return entry
    # The GM's track bends to where the ship came out. The crew's gives out on the way, since they do not know.
    known = part_of(track, 0, 0.5)
    true = Track(view="galaxy", points=(*known.points, galaxy_point(campaign, result.end)))
    return replace(
        entry,
        truth=entry.truth and replace(entry.truth, track=true),
        told=entry.told and replace(entry.told, track=known),
    )


def closed(entry: LogEntry, result: Result) -> LogEntry:
    """With its last word, for a stage flown to its end."""

    def close(account: Account) -> Account:
        moved = bool(account.destination)
        tone = "danger" if moved and result.status != "ready" else result.tone
        return replace(account, outcome=headline_of(result, moved=moved), check=result.check, tone=tone)

    return amended(entry, close)


def cut_short(entry: LogEntry, ending: str) -> LogEntry:
    """For a stage that was `STOPPED`, or that the ship did not outlive. The crew never learns how the roll went."""
    tone: Tone = "plain" if ending == STOPPED else "danger"
    return amended(entry, lambda account: replace(account, outcome=worded(ending), tone=tone))


def amended(entry: LogEntry, change: Callable[[Account], Account]) -> LogEntry:
    """The same change to both accounts."""
    return replace(entry, truth=entry.truth and change(entry.truth), told=entry.told and change(entry.told))


def with_events(entry: LogEntry, events: Sequence[Event], settings: Settings) -> LogEntry:
    def line(event: Event, text: str, sources: tuple[str, ...] = ()) -> Line:
        return Line(
            text, date_of(settings, entry.when + event.hour), tone=_TONES.get(event.kind, "plain"), sources=sources
        )

    truth = [line(event, event.text, event.sources) for event in events if event.text]
    told = [line(event, event.told) for event in events if event.told]
    return replace(
        entry,
        truth=entry.truth and replace(entry.truth, lines=(*entry.truth.lines, *truth)),
        told=entry.told and replace(entry.told, lines=(*entry.told.lines, *told)),
    )
