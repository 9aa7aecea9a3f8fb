"""The stops of a course as events of the stage that passes them: each is named in the log, and may halt the trip."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.space.whereabouts import in_orbit, is_placed, name_of
from navigator.campaign.trips import Course, Event, Result
from navigator.travel.fly.pace import hour_at
from navigator.travel.ruleset import Stage
from navigator.travel.tracks import shares_of


def with_stops(campaign: Campaign, course: Course | None, stage: Stage, result: Result) -> Result:
    if not course or not (course.via or course.orders):
        return result
    orders, events = {in_orbit(order.at): order for order in course.orders}, []
    for stop, share in _passed(course, stage):
        hour, order = hour_at(result, share), orders.get(stop)
        last = share == 1
        if hour is None or (last and result.status != "ready"):
            continue
        # A bare square is only steering, and the end of a stage is in the log already.
        if order or (not last and (stop.place or not is_placed(stop))):
            text = f"Reaches {name_of(campaign, stop)}." + (f" {order.note}" if order and order.note else "")
            named = stop.place or not is_placed(stop)
            reaches = stop if named and not last else None
            kind: Literal["stop", "note"] = "stop" if order and order.halt else "note"
            events.append(Event(hour=result.hours if last else hour, text=text, reaches=reaches, kind=kind))
    return replace(result, events=tuple(sorted([*result.events, *events], key=lambda event: event.hour)))


def _passed(course: Course, stage: Stage) -> Iterator[tuple[Location, float]]:
    """Each with how far along the stage it is."""
    step, wanted = stage.step, {in_orbit(stop) for stop in (*course.via, course.end)}
    if not stage.track:
        return
    points = [Location(system=hop.target) for hop in step.hops[:-1]] if step.hops else list(map(in_orbit, step.via))
    shares = shares_of(stage.track).tolist()
    if len(shares) == len(points) + 2:
        yield from ((stop, share) for stop, share in zip(points, shares[1:-1], strict=True) if stop in wanted)
    ends = [in_orbit(step.end), *([Location(system=step.end.system)] if step.hops else [])]
    yield from [(end, 1.0) for end in ends if end in wanted][:1]
