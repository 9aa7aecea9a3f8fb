"""Joining and leaving a wing, docking and launching, and keeping ships that are together so."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.fleet import carried, free_berths, hull_of, leader_of, on_the_map, wing_of, wingmen
from navigator.campaign.records import Ship, new_id
from navigator.campaign.space.whereabouts import in_orbit, name_of, satellite_orbit, title_of
from navigator.campaign.trips import Flight, Trip
from navigator.errors import NavigatorError
from navigator.figures import count
from navigator.travel.fly import logbook
from navigator.travel.fly.edit_builder import EditBuilder
from navigator.travel.fly.fleet.paths import are_together, distance_between, distance_text, fixes_of, stretches_of
from navigator.travel.fly.fleet.settling import settle
from navigator.travel.fly.flights import flight_of, halt, still_to_go
from navigator.travel.fly.pace import INSTANT, soonest_stop, stays_put
from navigator.travel.ruleset import Rulebook
from navigator.travel.stages.dated import dated_stage
from navigator.travel.stages.formation import in_company


def apart(rulebook: Rulebook, campaign: Campaign, ship: Ship, other: Ship, *, to_dock: bool = True) -> str:
    """Why the two cannot join up or dock, if they cannot. Without `to_dock`, it is enough that they have met."""
    if hull_of(campaign, ship).id == hull_of(campaign, other).id:
        return ""
    for one in (ship, other):
        if one.status == "destroyed":
            return f"{title_of(one)} has been destroyed."
        if is_unseen(rulebook, campaign, one):
            return f"{title_of(one)} is in hyperspace."
    if are_together(campaign, ship.location, other.location):
        return _not_alongside(campaign, ship, other) if to_dock else ""
    far = distance_text(*distance_between(campaign, ship.location, other.location))
    return f"{title_of(ship)} is {far} from {title_of(other)}. Plot to it first, or move it there."


def _not_alongside(campaign: Campaign, ship: Ship, other: Ship) -> str:
    """A world's surface and its moons share its spot on the map, but there is still a flight from one to another."""
    here, there = ship.location, other.location
    if (here.place, here.surface is None) == (there.place, there.surface is None) and here.place:
        return ""
    for one in (ship, other):
        if one.location.surface is not None:
            return (
                f"{title_of(one)} is on the ground at {name_of(campaign, in_orbit(one.location))}. Fly to meet first."
            )
    if satellite_orbit(campaign, here) != satellite_orbit(campaign, there):
        return f"{title_of(ship)} is at {name_of(campaign, here)}, and not beside {title_of(other)}. Plot to it first."
    return ""


def is_unseen(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> bool:
    """Whether it is in hyperspace."""
    flight = flight_of(hull_of(campaign, ship))
    if not (flight and flight.step.hops):
        return False
    stretches = stretches_of(fixes_of(rulebook, campaign, flight, 0.0), flight.flown)
    return not any(one.start.hour - INSTANT <= flight.flown for one in stretches)


def beside(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> list[Ship]:
    """The ships that it could join or dock with now."""
    own = {one.id for one in (*wing_of(campaign, leader_of(campaign, ship)), *carried(campaign, ship))}
    others = (one for one in on_the_map(campaign) if one.id not in own and not one.leader and one.id != ship.aboard)
    near = (one for one in others if are_together(campaign, ship.location, one.location))  # far quicker to ask
    return [one for one in near if not apart(rulebook, campaign, ship, one)]


def joined(
    rulebook: Rulebook, campaign: Campaign, leader: Ship, ships: Sequence[Ship], *, shadowing: bool = False
) -> Edit:
    """Each flies with the leader from now on, and brings its own wing."""
    builder = EditBuilder(rulebook, campaign)
    for ship in ships:
        if why := apart(rulebook, campaign, ship, leader):
            raise NavigatorError(why)
        if leader.aboard and ship.aboard != leader.aboard:
            raise NavigatorError(
                f"{title_of(leader)} is aboard {title_of(campaign.ships[leader.aboard])}. Launch it first."
            )
    for ship in ships:
        if leader.id in (one.id for one in wingmen(builder.present, ship)):
            builder.put(leader, leader=ship.leader, shadowing=ship.shadowing)
        halt(builder, builder.latest(ship))
        for one in wing_of(builder.present, ship):
            builder.put(
                one, aboard=leader.aboard, home=one.aboard or one.home, location=leader.location, interrupted=None
            )
        builder.put(ship, leader=leader.id, shadowing=shadowing)
    if (flight := flight_of(leader)) and not stays_put(flight):
        _fall_in(builder, builder.latest(leader), flight)
    verb = "Follow" if shadowing else "Fly with"
    return builder.edit(f"{verb} {title_of(leader)}")


def split(rulebook: Rulebook, campaign: Campaign, ships: Sequence[Ship]) -> Edit:
    """Each leaves its wing, or a leader dismisses its own. One under way keeps to the journey, by itself."""
    builder = EditBuilder(rulebook, campaign)
    for ship in (one for chosen in ships for one in ([chosen] if chosen.leader else wingmen(campaign, chosen))):
        theirs = leader_of(campaign, ship).trip
        flight = flight_of(ship)
        trip = replace(theirs, flight=flight, scheduled=False) if theirs and (flight or theirs.ahead) else ship.trip
        builder.put(ship, leader="", shadowing=False, trip=trip)
    return builder.edit("Split the wing")


def no_berth(campaign: Campaign, ship: Ship, carrier: Ship) -> str:
    coming = [one for one in wing_of(campaign, ship) if one.aboard != carrier.id and one.id != carrier.id]
    free = free_berths(campaign, carrier)
    if hull_of(campaign, carrier).id == ship.id:
        return f"{title_of(carrier)} is aboard {title_of(ship)}."
    if len(coming) <= free:
        return ""
    return f"{title_of(carrier)} has {count(free, 'free berth')}, for {count(len(coming), 'ship')}."


def docked(rulebook: Rulebook, campaign: Campaign, ship: Ship, carrier: Ship, *, anywhere: bool = False) -> Edit:
    """Docks the ship with its wing. With `anywhere` it need not be alongside, for getting a game ready."""
    if why := ("" if anywhere else apart(rulebook, campaign, ship, carrier)) or no_berth(campaign, ship, carrier):
        raise NavigatorError(why)
    builder = EditBuilder(rulebook, campaign)
    halt(builder, ship)
    builder.put(ship, leader="", shadowing=False)
    for one in wing_of(builder.present, ship):
        changes = {"aboard": carrier.id, "home": carrier.id, "status": "ready", "interrupted": None}
        builder.put(one, **({"leader": ""} if one.id == carrier.id else changes))
    settle(builder)
    if not anywhere:
        _note(builder, ship, carrier, "dock")
    return builder.edit(f"Dock with {title_of(carrier)}")


def launched(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> Edit:
    """Launches the ship, with those of its wing that are aboard."""
    carrier = campaign.ships[ship.aboard]
    builder = EditBuilder(rulebook, campaign)
    if why := no_launch(rulebook, campaign, ship):
        raise NavigatorError(why)
    for one in wing_of(campaign, ship):
        if one.aboard == carrier.id:
            halt(builder, one)
            builder.put(one, aboard="", home=carrier.id)
    builder.put(ship, leader="", shadowing=False)
    _note(builder, ship, carrier, "launch")
    return builder.edit(f"Launch from {title_of(carrier)}")


def no_launch(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> str:
    unseen = ship.aboard and is_unseen(rulebook, campaign, ship)
    return f"{title_of(campaign.ships[ship.aboard])} is in hyperspace, so nothing can launch." if unseen else ""


def _fall_in(builder: EditBuilder, leader: Ship, flight: Flight) -> None:
    """Newcomers share the rest of the leader's stage as it was rolled. If one is too slow, the wing plots afresh."""
    ruleset = builder.rulebook[flight.step.ruleset]
    present = builder.present
    began = builder.clock - flight.flown
    setting_out = replace(leader, location=flight.step.start)
    own = dated_stage(ruleset, present, setting_out, flight.step, began).plan
    newcomers = [one for one in wingmen(present, leader) if not flight_of(one)]
    plans = [
        dated_stage(ruleset, present, replace(one, location=flight.step.start), flight.step, began).plan
        for one in newcomers
    ]
    for one, plan in zip(newcomers, plans, strict=True):
        if plan.hours <= max(own.hours, flight.result.hours) + INSTANT:
            continue
        if one.shadowing or soonest_stop(flight) > flight.flown:
            raise NavigatorError(f"{title_of(one)} is too slow to keep up with {title_of(leader)}.")
        trip = leader.trip or Trip()
        halt(builder, leader)
        course = trip.course and still_to_go(trip.course, leader.location, [flight.step, *trip.ahead])
        builder.put(leader, interrupted=None if trip.scheduled else course)
        return
    for one, plan in zip(newcomers, plans, strict=True):
        scale = plan.fuel / own.fuel if own.fuel and flight.result.fuel else 0.0
        result = in_company(flight.result)
        pace = tuple(replace(beat, fuel=beat.fuel * scale) for beat in result.pace)
        fuel = result.fuel * scale if result.fuel else plan.fuel if one.crewed and not pace else 0.0
        passed = sum(event.hour <= flight.flown for event in result.events)
        theirs = replace(flight, result=replace(result, fuel=fuel, pace=pace), entry=new_id(), passed=passed)
        builder.put(one, trip=Trip(flight=theirs), status="under-way")


def _note(builder: EditBuilder, ship: Ship, carrier: Ship, kind: Literal["dock", "launch"]) -> None:
    builder.put(logbook.berthed(builder.present, builder.latest(ship), builder.clock, carrier, kind))
