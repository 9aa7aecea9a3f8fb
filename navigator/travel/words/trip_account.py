"""One account of several stages, told from their log entries."""

from collections.abc import Sequence

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import LogEntry, Ship
from navigator.campaign.trips import Account, Line, Tone
from navigator.figures import count, duration, number
from navigator.travel.fly.flights import flight_of
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.voyage import is_at
from navigator.travel.words.entries import account_of

_MOST_MISHAPS = 4
_A_MINUTE = 1 / 60


def summed_up(campaign: Campaign, before: Ship, planned: Itinerary, entries: Sequence[LogEntry]) -> Account | None:
    """Sums up the entries that a ship has flown since `before`. None for one stage, or while it is in flight."""
    ship = campaign.ships.get(before.id)
    accounts = [account_of(campaign, entry) for entry in entries]
    if len(accounts) < 2 or not ship or flight_of(ship):
        return None
    hours = sum(account.hours for account in accounts)
    outcome, tone = _ending(ship, planned, accounts[-1], hours)
    return Account(
        ship=ship.name,
        title=count(len(accounts), "stage"),
        origin=accounts[0].origin,
        destination=accounts[-1].destination or accounts[-1].origin,
        outcome=outcome,
        tone=tone,
        hours=hours,
        fuel=sum(max(account.fuel, 0.0) for account in accounts),
        lines=(*_mishaps(accounts), *_losses(before, ship)),
    )


def _ending(ship: Ship, planned: Itinerary, last: Account, hours: float) -> tuple[str, Tone]:
    if ship.status != "ready":
        return last.outcome, "danger"
    if ship.trip:
        return f"Stopped with {count(len(ship.trip.ahead), 'stage')} to go", "warning"
    if not is_at(ship.location, planned.stages[-1].step.end):
        return "Did not arrive", "warning"
    if abs(late := hours - planned.hours) < _A_MINUTE:
        return "Arrived on time", "good"
    return f"Arrived {duration(abs(late))} {'late' if late > 0 else 'early'}", "good"


def _mishaps(accounts: Sequence[Account]) -> list[Line]:
    """The stages that did not go to plan. Where there are many, the worst and latest."""
    troubled = [(at, account) for at, account in enumerate(accounts, 1) if account.tone in ("warning", "danger")]
    worst = sorted(troubled, key=lambda pair: (pair[1].tone == "danger", pair[0]))[-_MOST_MISHAPS:]
    lines = [
        Line(f"{at}. {account.title}: {account.outcome}", tone="danger" if account.tone == "danger" else "plain")
        for at, account in sorted(worst, key=lambda pair: pair[0])
    ]
    return lines + ([Line(f"And {len(troubled) - len(worst):,} more in the log")] if troubled[_MOST_MISHAPS:] else [])


def _losses(before: Ship, after: Ship) -> list[Line]:
    parts = ((name, getattr(before, name), getattr(after, name)) for name in ("shields", "armor", "hull"))
    return [
        Line(name.capitalize(), f"{number(was)} → {number(now)}", tone="plain" if name == "shields" else "warning")
        for name, was, now in parts
        if now < was and after.status != "destroyed"
    ]
