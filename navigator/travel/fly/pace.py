"""Where a ship in flight is at a given hour, and where it could stop."""

from bisect import bisect_right
from itertools import pairwise
from operator import attrgetter

from navigator.campaign.parts.locations import Location
from navigator.campaign.trips import Beat, Event, Flight, Result
from navigator.travel.tracks import location_at

# Hours closer than this are the same moment.
INSTANT = 1e-7
_HOUR = attrgetter("hour")


def _beats(result: Result) -> tuple[Beat, ...]:
    return (Beat(0, 0), *(result.pace or [Beat(result.hours, 1, result.fuel)]))


def beat_at(result: Result, hour: float) -> Beat:
    beats = _beats(result)
    if hour >= result.hours:
        return Beat(hour, beats[-1].share, result.fuel)
    passed = bisect_right(beats, hour, key=_HOUR)
    if passed in (0, len(beats)):
        nearest = beats[passed and -1]
        return Beat(hour, float(nearest.share), float(nearest.fuel))
    before, after = beats[passed - 1 : passed + 1]
    length = after.hour - before.hour
    since = hour - before.hour
    share = (after.share - before.share) / length * since + before.share
    return Beat(hour, share, (after.fuel - before.fuel) / length * since + before.fuel)


def fuel_by(flight: Flight, hour: float) -> float:
    """Burnt so far. A job in port, such as refuelling, counts only once it is done."""
    result = flight.result
    if hour < result.hours and (not hour or (stays_put(flight) and not result.pace)):
        return 0.0
    return round(beat_at(result, hour).fuel, 9)


def burns(flight: Flight, hour: float) -> list[float]:
    """The fuel from here to that hour, beat by beat, since a tank stops at empty and at full."""
    between = [
        beat.fuel
        for beat in flight.result.pace
        if flight.flown < beat.hour <= hour or beat.hour == flight.flown == 0 < hour
    ]
    totals = [fuel_by(flight, flight.flown) if flight.flown else 0.0, *between, fuel_by(flight, hour)]
    return [fuel for before, after in pairwise(totals) if (fuel := round(after, 9) - round(before, 9))]


def hour_at(result: Result, share: float) -> float | None:
    """When the ship first comes so far; None if it never does."""
    for before, after in pairwise(_beats(result)):
        if after.share >= share - 1e-12:
            gained = after.share - before.share
            return before.hour + (after.hour - before.hour) * (min((share - before.share) / gained, 1) if gained else 0)
    return None


def stays_put(flight: Flight) -> bool:
    return flight.step.start == flight.step.end and not flight.track


def halt_at(flight: Flight, hour: float) -> Location | None:
    """The named stop that the ship is still at: its start, or a system on the way."""
    share = beat_at(flight.result, hour).share
    for event in reversed(flight.result.events):
        if event.halt and event.hour <= hour + INSTANT:
            return event.halt if beat_at(flight.result, event.hour).share >= share - 1e-12 else None
    return flight.step.start if share == 0 else None


def whereabouts(flight: Flight, hour: float) -> Location:
    result = flight.result
    share = beat_at(flight.result, hour).share
    if hour >= result.hours and (result.end or share == 1):
        return result.end or flight.step.end
    return halt_at(flight, hour) or (location_at(flight.track, share) if flight.track else flight.step.start)


def soonest_stop(flight: Flight) -> float:
    """The first hour, from now on, at which the rules let the ship stop."""
    if flight.result.stoppable or stays_put(flight) or halt_at(flight, flight.flown):
        return flight.flown
    halts = (event.hour for event in flight.result.events[flight.passed :] if event.halt)
    return next(halts, flight.result.hours)


def last_stop(flight: Flight) -> Location:
    """The last place on its way at which the ship could have stopped."""
    halts = (event.halt for event in reversed(flight.result.events[: flight.passed]) if event.halt)
    return next(halts, flight.step.start)


def next_event(flight: Flight) -> float:
    """The hour of whatever happens next, or of the stage's end.

    Merely passing a system is no event for a ship that could stop anywhere. A long jump passes dozens.
    """
    result = flight.result

    def happens(event: Event) -> bool:
        in_passing = result.stoppable and event.halt and event.kind == "note" and not event.told
        return bool(event.text) and not in_passing and event.hour > flight.flown + INSTANT

    return next((event.hour for event in result.events[flight.passed :] if happens(event)), result.hours)
