"""Ships under way: beginning a stage, and stopping short. `clock` moves them."""

from collections.abc import Sequence

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.fleet import believed_at, wing_of
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import LogEntry, Ship, new_id
from navigator.campaign.trips import Course, Flight, Step, Trip
from navigator.travel.fly import logbook
from navigator.travel.fly.edit_builder import EditBuilder
from navigator.travel.fly.fleet.settling import settle
from navigator.travel.fly.pace import last_stop, soonest_stop, stays_put, whereabouts
from navigator.travel.fly.roll_tables import with_tables
from navigator.travel.ruleset import Rulebook, Stage
from navigator.travel.stages.formation import left_behind
from navigator.travel.stages.run import Run
from navigator.travel.stages.stops import with_stops
from navigator.travel.voyage import burnt


def flight_of(ship: Ship | None) -> Flight | None:
    return ship.trip.flight if ship and ship.trip else None


def begin(
    rulebook: Rulebook,
    campaign: Campaign,
    ship: Ship,
    stage: Stage,
    run: Run,
    course: Course | None = None,
    ahead: Sequence[Step] = (),
) -> Edit:
    """Set out on a stage whose dice are cast. No time passes until the clock advances."""
    builder = EditBuilder(rulebook, campaign)
    scheduled = bool(ship.trip and ship.trip.scheduled and course == ship.trip.course)
    set_out(builder, ship, stage, run, Trip(course=course, ahead=tuple(ahead), scheduled=scheduled))
    return builder.edit(stage.title)


def stop(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> Edit:
    """End the journey where the ship is, having paid for the part flown. Cutting a wait short leaves the rest."""
    builder = EditBuilder(rulebook, campaign)
    halt(builder, ship)
    settle(builder)
    return builder.edit("Stop")


def halt(builder: EditBuilder, leader: Ship) -> None:
    """Ends the flight of a ship and its wing. One that is cut off in mid-jump goes back to its last stop."""
    for ship in wing_of(builder.present, builder.latest(leader)):
        trip = None
        if ship.trip and (flight := ship.trip.flight):
            cut_short(builder, flight, logbook.STOPPED)
            if flight.step.hops and soonest_stop(flight) > flight.flown:
                builder.put(ship, location=last_stop(flight))
            trip = replace(ship.trip, flight=None) if stays_put(flight) and ship.trip.ahead else None
        status = ship.status if ship.status != "under-way" else "lost" if ship.believed else "ready"
        builder.put(ship, trip=trip, status=status)


def at_next_stop(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> Ship:
    """The ship as it will be when it can first change course."""
    flight = flight_of(ship)
    return after(rulebook, campaign, ship, soonest_stop(flight)) if flight else ship


def after(rulebook: Rulebook, campaign: Campaign, ship: Ship, hour: float) -> Ship:
    """The ship at that hour of its flight, for planning on from there."""
    flight = flight_of(ship)
    assert flight
    ship = burnt(rulebook, campaign, ship, flight, hour)
    location = ship.location if stays_put(flight) else whereabouts(flight, hour)
    return replace(ship, location=location, trip=None, status="ready" if ship.status == "under-way" else ship.status)


def still_to_go(course: Course, here: Location, ahead: Sequence[Step]) -> Course:
    """The course from here on, without the waypoints already passed."""
    stops = [stop for step in ahead for stop in (*step.via, step.end)]
    systems = {stop.system for stop in stops} | {hop.target for step in ahead for hop in step.hops}
    left = (stop for stop in course.via if stop in stops or stop.system in systems - {here.system})
    return replace(course, start=None, via=tuple(left))


def placed(rulebook: Rulebook, campaign: Campaign, ship: Ship, location: Location) -> Edit:
    """The GM's word puts the ship there, with its wing, whatever the rules say."""
    builder = EditBuilder(rulebook, campaign)
    halt(builder, ship)
    for one in wing_of(campaign, ship):
        builder.put(one, location=location, trip=None, status="ready", aboard="", believed=None)
    settle(builder)
    builder.put(logbook.moved(campaign, ship, location))
    return builder.edit("Move ship")


def set_out(builder: EditBuilder, ship: Ship, stage: Stage, run: Run, trip: Trip, *, logged: bool = True) -> Ship:
    """The ship and its wing. Only the leader has an entry in the log, until something befalls another."""
    assert run.result
    campaign = builder.present
    refused = bool(stage.plan.refusal)
    ruleset = builder.rulebook.rulesets.get(stage.step.ruleset)
    result = replace(run.result, wing={})
    result = ruleset.placed(campaign, stage.step, result, run.random) if ruleset else result
    result = with_tables(campaign, stage, result, run.random) if logged else result
    entry = builder.put(logbook.opened(campaign, ship, builder.clock, stage, run, refused)).id if logged else new_id()
    flight = Flight(
        step=stage.step,
        track=stage.track,
        result=with_stops(campaign, trip.course, stage, result),
        entry=entry,
        overruled=refused,
    )
    for left in left_behind(stage):
        if left.stranded and left.id in builder.ships:
            stranded = builder.put(builder.ships[left.id], status="stranded")
            builder.put(logbook.befell(campaign, stranded, builder.clock, "stranded", left.line.why))
    for id, own in run.result.wing.items():
        if busy := flight_of(builder.ships[id]):
            cut_short(builder, busy, logbook.STOPPED)
        alike = (own.outcome, own.status) == (run.result.outcome, run.result.status)
        if ruleset:
            own = replace(own, end=result.end) if alike else ruleset.placed(campaign, stage.step, own, run.random)
        _under_way(builder, builder.ships[id], Trip(flight=replace(flight, result=own, entry=new_id())))
    _under_way(builder, ship, replace(trip, flight=flight))
    settle(builder)
    return builder.latest(ship)


def _under_way(builder: EditBuilder, ship: Ship, trip: Trip) -> None:
    assert trip.flight
    ship = builder.put(ship, trip=trip, believed=believed_at(builder.campaign, ship))
    if not stays_put(trip.flight):
        builder.put(ship, status="under-way")


def cut_short(builder: EditBuilder, flight: Flight, ending: str) -> None:
    if isinstance(entry := builder.get(flight.entry), LogEntry):
        builder.put(logbook.cut_short(entry, ending))
