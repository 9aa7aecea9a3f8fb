"""What may go wrong on a journey, in words. Most journeys risk nothing, and then there is nothing to say."""

from collections.abc import Iterator

from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.time.calendar import date_of
from navigator.campaign.trips import Line
from navigator.figures import nearest, number, percent, rough_duration
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.passing import waypoint_hours
from navigator.travel.plan.safety import whole_points
from navigator.travel.plan.supplies import dangers

_NEGLIGIBLE = 1e-9  # what is left when one chance is taken from another that is the same
_MOST_NAMED = 2  # ships of a wing. Where more are at risk, the wing's chance is given.


def risks(itinerary: Itinerary) -> tuple[Line, ...]:
    """The gravest first. Each text stands by itself, and a reason says more where there is room."""
    endings = itinerary.endings
    found = [Line("Cannot be flown", why=itinerary.refusal, tone="danger")] if itinerary.refusal else []
    found += [Line(loss, tone="danger") for loss in losses(itinerary)]
    shortfalls = dangers(itinerary)
    found += [Line(", ".join(filter(None, [one.text, one.value])), why=one.why, tone="danger") for one in shortfalls]
    if endings.missed:
        found.append(Line(f"{_risk(endings.missed)} stopped by a closed lane", tone="danger"))
    found += _deadlines(itinerary)
    if (astray := endings.astray - endings.missed) > _NEGLIGIBLE:
        found.append(Line(f"{_risk(astray)} off course", tone="warning"))
    if endings.damage >= 0.5:
        found.append(Line(f"about {number(float(f'{nearest(endings.damage):.2g}'))} damage", tone="warning"))
    return tuple(found)


def losses(itinerary: Itinerary) -> list[str]:
    """Such as "4% ship lost", or for a wing in which only one is at risk, "89% Lark lost"."""
    endings = itinerary.endings
    company = {ship.id: ship for ship in itinerary.departure.company} if itinerary.departure else {}
    found = []
    for ending, fate in (("destroyed", "lost"), ("stranded", "stranded")):
        at_risk = [(company[one.ship], chance) for one in endings.ships if (chance := getattr(one, ending))]
        if len(company) > 1 and 0 < len(at_risk) <= min(_MOST_NAMED, len(company) - 1):
            found += [f"{_risk(chance)} {title_of(ship)} {fate}" for ship, chance in at_risk]
        elif chance := getattr(endings, ending):
            subject = "a ship " if len(company) > 1 else "ship " if ending == "destroyed" else ""
            found.append(f"{_risk(chance)} {subject}{fate}")
    return found


def chance_text(chance: float) -> str:
    """A chance in whole percentage points, but never 0% or 100% unless it is so."""
    points = whole_points(chance)
    return {0.5: "<1%", 99.5: ">99%"}.get(points, f"{number(points)}%")


def _risk(chance: float) -> str:
    return percent(chance) if chance < 0.0095 else chance_text(chance)


def _deadlines(itinerary: Itinerary) -> Iterator[Line]:
    """Of the jobs, begun or on offer, that this journey is for. One at a waypoint is judged by the planned time."""
    if not (departure := itinerary.departure) or departure.action:
        return
    campaign = departure.campaign
    course = itinerary.course
    for job in campaign.missions.values():
        is_open = job.state == "active" or (job.state == "ready" and job.known == "charted")
        if not (is_open and job.destination and job.deadline is not None):
            continue
        left = job.deadline - departure.now
        due = f"It is due at {date_of(campaign.settings, job.deadline)}."
        stops = zip(course.via, waypoint_hours(itinerary), strict=True)
        passing = next((hours for stop, hours in stops if job.destination in (stop.system, stop.place)), None)
        if passing is not None:
            if passing > left:
                yield Line(f"{rough_duration(passing - left)} late for {title_of(job)}", why=due, tone="danger")
        elif job.destination in (course.quarry, course.end.system, course.end.place):
            late = sum(chance for hours, chance in itinerary.endings.arrivals if hours > left + 1e-6)
            if late:
                yield Line(f"{_risk(late)} late for {title_of(job)}", why=due, tone="danger")
