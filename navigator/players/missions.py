"""The facts of a mission's briefing and debrief, in words."""

from collections import Counter

from navigator.campaign.campaign import Campaign
from navigator.campaign.mission_records import Mission, Return
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.time.calendar import date_of
from navigator.campaign.trips import Line
from navigator.figures import duration
from navigator.travel.fly import sortie_log
from navigator.travel.words.visits import visits_to

_FATES = {"safe": "Home", "out": "Still out", "ejected": "Ejected", "destroyed": "Lost"}


def return_line(back: Return) -> Line:
    name = f"{back.pilot} ({back.ship})" if back.pilot and back.pilot != back.ship else back.ship
    state = _FATES[back.fate] + (f", {back.damage:,} damage" if back.damage else "")
    return Line(name, state, tone="good" if back.fate == "safe" else "warning" if back.fate == "out" else "danger")


def results(campaign: Campaign, mission: Mission) -> tuple[tuple[str, str], ...]:
    """What a finished mission came to."""
    began, ended = mission.began or 0, mission.ended or 0
    met = sum(one.state == "met" for one in mission.objectives)
    kills = Counter(sortie_log.kills_between(campaign, began, ended))
    late = hours_late(campaign, mission)
    facts = {
        "Objectives": f"{met} of {len(mission.objectives)}" if mission.objectives else "",
        "Time out": duration(ended - began) if ended > began else "",
        "Deadline": "" if late is None else f"Missed by {duration(late)}" if late > 0 else "Kept",
        "Destroyed": ", ".join(name if many == 1 else f"{many} × {name}" for name, many in kills.most_common()),
    }
    return tuple((name, value) for name, value in facts.items() if value)


def hours_late(campaign: Campaign, mission: Mission) -> float | None:
    """It counts to the arrival at its destination, or else to its end. None if it has neither yet, or no deadline."""
    if mission.deadline is None or mission.began is None:
        return None
    arrivals = (visit.hour for visit in visits_to(campaign, mission.destination) if visit.hour > mission.began)
    hours = [hour for hour in (next(arrivals, None), mission.ended) if hour is not None]
    return min(hours) - mission.deadline if hours else None


def terms(players: Campaign, mission: Mission) -> tuple[tuple[str, str], ...]:
    """What a briefing lists under its text."""
    facts = []
    if destination := players.get(mission.destination):
        facts.append(("Destination", title_of(destination)))
    if mission.deadline is not None:
        left = mission.deadline - players.settings.clock
        when = f"in {duration(left)}" if left > 0 else "passed"
        facts.append(("Deadline", f"{date_of(players.settings, mission.deadline)} ({when})"))
    return (*facts, *mission.shared)
