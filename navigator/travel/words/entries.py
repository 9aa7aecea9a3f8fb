"""A log entry in words. Every name comes from the reader's own campaign, so the players' log cannot name a secret."""

from collections.abc import Iterator

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.secret_names import STRANGERS
from navigator.campaign.naming.spots import UNCHARTED, spot_name
from navigator.campaign.parts.facts import Fate, Occurrence, Part
from navigator.campaign.records import LogEntry
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.time.calendar import date_of
from navigator.campaign.trips import Account, Line, Tone
from navigator.figures import number, spaced
from navigator.travel.words.headlines import arrival, is_failure, lateness, verdict_words

_A_MINUTE = 1 / 60
_FATES: dict[Fate, str] = {"ejected": "lost, pilot ejected", "lost": "lost its way"}


def account_of(campaign: Campaign, entry: LogEntry, *, with_story: bool = True) -> Account:
    """What happened if the campaign is the GM's, and what the crew experienced if it is the players'.

    Its lines are the stored ones, then each craft's part, then the events, and last the GM's line for the players.
    """
    account = entry.truth or entry.told
    if not account:
        return Account(title="Note", outcome=entry.story)
    ship = campaign.ships.get(entry.ship)
    start = account.start
    end = account.end
    story = [Line(entry.story)] if entry.story and with_story else []
    worded = replace(
        account,
        ship=account.ship or (title_of(ship) if ship else ""),
        origin=account.origin or (spot_name(campaign, start, end) if start else ""),
        destination=account.destination or (spot_name(campaign, end, start) if end else ""),
        outcome=account.outcome or _outcome(campaign, entry, account),
        lines=(
            *account.lines,
            *_part_lines(campaign, account),
            *(_event_line(campaign, entry, event) for event in account.events),
            *story,
        ),
    )
    return _with_each_roll(campaign, entry, worded) if account.each_rolled else worded


def part_name(campaign: Campaign, part: Part) -> str:
    ship = campaign.ships.get(part.ship)
    return title_of(ship) if ship else part.name or STRANGERS


def fate_words(fate: Fate) -> str:
    """Such as "destroyed", to follow a ship's name."""
    return _FATES.get(fate, fate)


def event_text(campaign: Campaign, event: Occurrence) -> str:
    if event.text or not event.at:
        return event.text
    name = spot_name(campaign, event.at)
    return f"Reaches {name.lower() if name == UNCHARTED else name}."


def carrier_name(campaign: Campaign, account: Account) -> str:
    """The carrier of a docking or a launch."""
    return _known_name(campaign, account) or "a carrier"


def _known_name(campaign: Campaign, account: Account) -> str:
    """The name of the ship that was met, if the reader knows it."""
    for part in account.parts:
        if part.opposing:
            ship = campaign.ships.get(part.ship)
            return ship.name if ship else part.name
    return ""


def _outcome(campaign: Campaign, entry: LogEntry, account: Account) -> str:
    """The last word of an entry that is about another ship."""
    if entry.kind == "dock":
        return f"Aboard {carrier_name(campaign, account)}"
    if entry.kind == "launch":
        return f"Away from {carrier_name(campaign, account)}"
    if entry.kind in ("contact", "encounter"):
        return _known_name(campaign, account) or STRANGERS
    return ""


def _with_each_roll(campaign: Campaign, entry: LogEntry, account: Account) -> Account:
    """A wing arrives with its latest ship, so that ship's roll is the news."""
    parts = [part for part in account.parts if part.roll]
    judged = [part for part in parts if part.verdict]
    account = replace(
        account,
        roll=", ".join(f"{part_name(campaign, part)} {part.roll}" for part in parts),
        check=", ".join(f"{part_name(campaign, part)} {verdict_words(part.verdict)}" for part in judged),
    )
    last = max(judged, key=lambda part: part.late, default=None)
    if not last or account.ending != "arrived" or account.tone == "danger":
        return account
    if is_failure(last.verdict):
        return replace(account, outcome=_roll_text(campaign, last), tone="warning")
    return account if last.ship == entry.ship else replace(account, outcome=arrival(last.late, 0))


def _roll_text(campaign: Campaign, part: Part) -> str:
    """Such as "Hunter failed, 31 minutes late"."""
    said = spaced(part_name(campaign, part), verdict_words(part.verdict))
    return f"{said}, {lateness(part.late)}" if abs(part.late) >= _A_MINUTE / 2 else said


def _part_lines(campaign: Campaign, account: Account) -> Iterator[Line]:
    for part in account.parts:
        if part.roll and account.each_rolled:
            yield Line(_roll_text(campaign, part), part.roll, tone="warning" if is_failure(part.verdict) else "plain")
        costs = [
            f"{number(part.damage)} damage" if part.damage else "",
            f"{number(part.fuel, 1)} fuel" if part.fuel else "",
            fate_words(part.fate),
        ]
        if any(costs):
            tone: Tone = "danger" if part.fate in ("destroyed", "ejected") and not part.opposing else "plain"
            yield Line(part_name(campaign, part), ", ".join(filter(None, costs)), tone=tone)


def _event_line(campaign: Campaign, entry: LogEntry, event: Occurrence) -> Line:
    date = date_of(campaign.settings, entry.when + event.hour)
    return Line(event_text(campaign, event), date, tone=event.tone, sources=event.sources)
