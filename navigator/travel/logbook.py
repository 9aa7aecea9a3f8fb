"""Writing the log: what happened, and beside it what the crew experienced."""

from collections.abc import Callable, Sequence
from itertools import islice

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import plain
from navigator.campaign.locations import Location
from navigator.campaign.records import LogEntry, Ship, new_id
from navigator.campaign.secret_names import STAND_IN, telltale_points
from navigator.campaign.trips import Account, Event, Line, Result, Tone
from navigator.campaign.whereabouts import body_of, name_of, stop_name
from navigator.figures import duration, worded
from navigator.travel.ruleset import Stage
from navigator.travel.run import Run

UNDER_WAY = "Under way"
STOPPED = "stopped short"
_RECENT = 50
_TONES: dict[str, Tone] = {"hazard": "danger", "encounter": "warning"}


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
    if system and system.known != "charted":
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

    def account(name: Callable[[Campaign, Location, Location], str]) -> Account:
        origin, destination = name(campaign, *ends), name(campaign, *ends[::-1])
        destination = destination if ends[0] != ends[1] else ""
        return Account(ship=ship.name, title=title, origin=origin, destination=destination, outcome=outcome)

    told = account(crews_name) if is_theirs(campaign, ship) and ship.known == "charted" else None
    return LogEntry(
        id=new_id(), when=when, ship=ship.id if ship.id in campaign.ships else "", truth=account(stop_name), told=told
    )


def opened(campaign: Campaign, ship: Ship, when: float, stage: Stage, run: Run, overruled: bool) -> LogEntry:
    """The entry of a stage just rolled. The crew sees its dice, but learns what came of them only by flying it."""
    assert run.result
    entry = written(campaign, ship, when, stage.title, (stage.step.start, stage.step.end), UNDER_WAY)
    shown = [(ask, throw) for ask, throw in run.throws if not ask.concealed]
    public = [(ask, throw) for ask, throw in shown if ask.told and not throw.forced]
    rolls = [
        Line(ask.label, throw.text, ", ".join(filter(None, [ask.dice.notation, ask.needs]))) for ask, throw in shown
    ]
    overruling = [Line("Overruled by the GM", why=stage.plan.refusal, tone="warning")] if overruled else []
    truth = replace(
        entry.account,
        # A check is a roll with outcomes; damage dice would only clutter the column.
        roll="; ".join(throw.text for ask, throw in shown if ask.outcomes) or " ".join(t.text for _, t in shown[:1]),
        outcome=worded(run.result.outcome) if shown else UNDER_WAY,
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


def closed(entry: LogEntry, result: Result, ending: str = "") -> LogEntry:
    """With its last word. An `ending` is the trouble that the ship is left in, or that it stopped short."""

    def close(account: Account) -> Account:
        came_out = account.outcome != UNDER_WAY or not ending or (account.roll and ending != STOPPED)
        outcome = worded(result.outcome) if came_out else ""
        if ending not in outcome.lower():
            outcome = f"{outcome}, {ending}" if outcome else worded(ending)
        tone = result.tone if not ending else "plain" if ending == STOPPED else "danger"
        return replace(account, outcome=outcome, tone=tone)

    return amended(entry, close)


def amended(entry: LogEntry, change: Callable[[Account], Account]) -> LogEntry:
    """The same change to both accounts."""
    return replace(entry, truth=entry.truth and change(entry.truth), told=entry.told and change(entry.told))


def with_events(entry: LogEntry, events: Sequence[Event]) -> LogEntry:
    def line(event: Event, text: str, sources: tuple[str, ...] = ()) -> Line:
        return Line(text, f"+{duration(event.hour)}", tone=_TONES.get(event.kind, "plain"), sources=sources)

    truth = [line(event, event.text, event.sources) for event in events if event.text]
    told = [line(event, event.told) for event in events if event.told]
    return replace(
        entry,
        truth=entry.truth and replace(entry.truth, lines=(*entry.truth.lines, *truth)),
        told=entry.told and replace(entry.told, lines=(*entry.told.lines, *told)),
    )
