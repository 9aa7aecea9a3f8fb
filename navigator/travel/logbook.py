"""Writing the log: what happened, and beside it what the crew experienced."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import plain
from navigator.campaign.locations import Location
from navigator.campaign.records import LogEntry, Ship, new_id
from navigator.campaign.trips import Account, Event, Line, Tone
from navigator.campaign.whereabouts import body_of, name_of
from navigator.figures import duration, worded
from navigator.travel.ruleset import Stage
from navigator.travel.run import Run

UNDER_WAY = "Under way"
_TONES: dict[str, Tone] = {"hazard": "danger", "encounter": "warning"}


def crews_name(campaign: Campaign, location: Location) -> str:
    """A location as the players could name it today."""
    system = campaign.systems.get(location.system)
    if system and system.known != "charted":
        return "Unknown contact" if system.known == "detected" else "Uncharted space"
    things = (campaign.places.get(location.place), body_of(campaign, location))
    states = {thing.known for thing in things if thing}
    if "hidden" in states:
        return name_of(campaign, Location(system=location.system))
    return "Unknown contact" if "detected" in states else name_of(campaign, location)


def written(
    campaign: Campaign, ship: Ship, when: float, title: str, ends: tuple[Location, Location], outcome: str
) -> LogEntry:
    """A bare entry. Only the players' own ship has a public account, or any charted one if they have none."""

    def account(name: Callable[[Campaign, Location], str]) -> Account:
        origin, destination = (name(campaign, end) for end in ends)
        destination = destination if ends[0] != ends[1] else ""
        return Account(ship=ship.name, title=title, origin=origin, destination=destination, outcome=outcome)

    theirs = ship.crewed or not any(other.crewed for other in campaign.ships.values())
    told = account(crews_name) if theirs and ship.known == "charted" else None
    return LogEntry(id=new_id(), when=when, truth=account(name_of), told=told)


def opened(campaign: Campaign, ship: Ship, when: float, stage: Stage, run: Run, overruled: bool) -> LogEntry:
    """The entry of a stage just rolled."""
    assert run.result
    entry = written(campaign, ship, when, stage.title, (stage.step.start, stage.step.end), UNDER_WAY)
    shown = [(ask, throw) for ask, throw in run.throws if not ask.concealed]
    public = [(ask, throw) for ask, throw in shown if ask.told]
    rolls = [
        Line(ask.label, throw.text, ", ".join(filter(None, [ask.dice.notation, ask.needs]))) for ask, throw in shown
    ]
    overruling = [Line("Overruled by the GM", why=stage.plan.refusal, tone="warning")] if overruled else []
    outcome, tone = worded(run.result.outcome), run.result.tone
    truth = replace(
        entry.account,
        # A check is a roll with outcomes; damage dice would only clutter the column.
        roll=" ".join(throw.text for ask, throw in shown if ask.outcomes) or " ".join(t.text for _, t in shown[:1]),
        outcome=outcome if shown else UNDER_WAY,
        tone=tone,
        lines=(*overruling, *stage.plan.working, *rolls, *run.result.lines),
    )
    told = entry.told and replace(
        entry.told,
        roll=" ".join(throw.text for ask, throw in public if ask.outcomes),
        outcome=outcome if public else UNDER_WAY,
        tone=tone if public else "plain",
        lines=tuple(Line(ask.told, throw.text, ask.dice.notation) for ask, throw in public),
    )
    return replace(entry, truth=truth, told=told, inputs=plain(stage.passage))


def amended(entry: LogEntry, change: Callable[[Account], Account]) -> LogEntry:
    """The same change to both accounts."""
    return replace(entry, truth=entry.truth and change(entry.truth), told=entry.told and change(entry.told))


def with_events(entry: LogEntry, events: Sequence[Event]) -> LogEntry:
    def line(event: Event, text: str, sources: tuple[str, ...] = ()) -> Line:
        return Line(text, f"+{duration(event.hour)}", tone=_TONES.get(event.kind, "plain"), sources=sources)

    truth = [line(event, event.text, event.sources) for event in events]
    told = [line(event, event.told) for event in events if event.told]
    return replace(
        entry,
        truth=entry.truth and replace(entry.truth, lines=(*entry.truth.lines, *truth)),
        told=entry.told and replace(entry.told, lines=(*entry.told.lines, *told)),
    )
