"""The log's entries for missions, and what a debrief reads back from its fights."""

from collections.abc import Iterator

from navigator.campaign.campaign import Campaign
from navigator.campaign.mission_records import Mission, Objective
from navigator.campaign.naming.secret_names import STRANGERS
from navigator.campaign.parts.facts import EntryKind, Part
from navigator.campaign.records import LogEntry, new_id
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.trips import Account


def mission_began(campaign: Campaign, mission: Mission) -> LogEntry:
    return _entry(campaign, mission, "mission", Account(title="Briefing", outcome=title_of(mission)))


def objective_decided(campaign: Campaign, mission: Mission, objective: Objective) -> LogEntry:
    met = objective.state == "met"
    title = "Objective met" if met else "Objective failed"
    account = Account(title=title, outcome=objective.text, tone="good" if met else "warning")
    return _entry(campaign, mission, "objective", account)


def mission_ended(campaign: Campaign, mission: Mission) -> LogEntry:
    met = sum(one.state == "met" for one in mission.objectives)
    score = f": {met} of {len(mission.objectives)} objectives met" if mission.objectives else ""
    return _entry(campaign, mission, "mission", Account(title="Debrief", outcome=title_of(mission) + score))


def kills_between(campaign: Campaign, start: float, end: float) -> Iterator[str]:
    """The name of each craft of the other side that was destroyed."""
    for part in _parts_in_fights(campaign, start, end):
        if part.opposing and part.fate in ("destroyed", "ejected"):
            yield title_of(campaign.ships[part.ship]) if part.ship else part.name or STRANGERS


def ejected_since(campaign: Campaign, start: float) -> set[str]:
    """The ids of the ships whose pilots got out."""
    return {part.ship for part in _parts_in_fights(campaign, start, campaign.settings.clock) if part.fate == "ejected"}


def _parts_in_fights(campaign: Campaign, start: float, end: float) -> Iterator[Part]:
    for entry in campaign.log.values():
        if entry.kind == "encounter" and start <= entry.when <= end:
            yield from entry.account.parts


def _entry(campaign: Campaign, mission: Mission, kind: EntryKind, account: Account) -> LogEntry:
    told = account if mission.known == "charted" else None
    return LogEntry(id=new_id(), when=campaign.settings.clock, kind=kind, truth=account, told=told)
