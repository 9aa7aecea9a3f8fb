"""A ship that drops out of its flight, for lack of hull or fuel or by the GM's word, and the wing that it leaves."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import FAR
from navigator.campaign.records import LogEntry, Ship
from navigator.campaign.trips import Beat, Flight, Trip
from navigator.travel.fly import logbook
from navigator.travel.fly.edit_builder import EditBuilder
from navigator.travel.fly.flights import cut_short, flight_of
from navigator.travel.fly.pace import INSTANT, fuel_by, halt_at, stays_put
from navigator.travel.ruleset import UPKEEP, Rulebook
from navigator.travel.voyage import still_ahead

_SLACK = 1e-6  # of fuel


def has_no_hull(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> bool:
    """Whether it should be a wreck and is not yet. A repair is the one thing that a wreck can be busy with."""
    flight = flight_of(ship)
    mending = bool(flight and flight.step.ruleset == UPKEEP)
    return not (ship.hull or mending) and bool(ship.full_hull) and "hull" in rulebook.fields_read(campaign)


def runs_dry_at(rulebook: Rulebook, campaign: Campaign, ship: Ship, flight: Flight) -> float:
    """The hour of its flight at which the ship is stranded, if it has lost fuel since the roll. Otherwise `FAR`.

    Where the rules do not let a ship stop just anywhere, it gets as far as its next halt.
    """
    result = flight.result
    if result.fuel <= 0 or flight.overruled or stays_put(flight):
        return FAR
    if not (tank := rulebook[flight.step.ruleset].tank(campaign, ship)):
        return FAR
    lasts_to = fuel_by(flight, flight.flown) + tank.level
    beats = [beat for beat in (*result.pace, Beat(result.hours, 1, result.fuel)) if beat.hour > flight.flown]
    for before, after in pairwise([Beat(flight.flown, 0, lasts_to - tank.level), *beats]):
        if after.fuel > lasts_to + _SLACK:
            hour = before.hour + (after.hour - before.hour) * (lasts_to - before.fuel) / (after.fuel - before.fuel)
            if not (result.stoppable or halt_at(flight, hour)):
                hour = next((one.hour for one in result.events if one.halt and one.hour >= hour), result.hours)
            return round(hour, 9) if hour < result.hours - INSTANT else FAR
    return FAR


def out_of_action(builder: EditBuilder, ship: Ship, fate: Literal["destroyed", "stranded"], *, logged: bool) -> Ship:
    """Ends the ship's flight where it is. Unless the log has that already, it is written there."""
    flight = flight_of(ship)
    own_entry = flight and isinstance(builder.get(flight.entry), LogEntry)
    if flight:
        cut_short(builder, flight, fate)
    ship = builder.put(ship, trip=None, status=fate)
    if not (logged or own_entry):
        builder.put(logbook.befell(builder.campaign, ship, builder.clock, fate))
    return ship


def hand_over(builder: EditBuilder, leader: Ship, trip: Trip | None, wing: Sequence[Ship]) -> Ship | None:
    """The first ship of the wing that is still sound takes the lead and the journey. None if there is no such ship."""
    sound = [one for one in map(builder.latest, wing) if one.status in ("ready", "under-way")]
    if not (heir := next((one for one in sound if not one.shadowing), None)):
        return None
    for one in sound:
        if one.leader in (leader.id, ""):
            builder.put(one, leader=heir.id)
    flight = flight_of(heir)
    if flight and trip and trip.flight and not builder.get(flight.entry):
        flight = _with_stops_of(trip.flight, flight)
    ahead = (trip.ahead if flight else still_ahead(trip.ahead, builder.clock)) if trip else ()
    journey = Trip(course=trip.course if trip else None, flight=flight, ahead=ahead) if flight or ahead else None
    if flight and not builder.get(flight.entry):
        builder.put(logbook.took_over(builder.present, heir, sound, flight))
    settings = builder.latest(builder.campaign.settings)
    # The lead may pass twice at one moment, so the latest choice counts. With none made, the map has a default ship.
    default = None if settings.active_ship else builder.campaign.ship
    if settings.active_ship == leader.id or (default and default.id in (leader.id, heir.id)):
        builder.put(settings, active_ship=heir.id)
    return builder.put(
        heir, leader="", shadowing=False, trip=journey, each_rolls=leader.each_rolls, course_seen=leader.course_seen
    )


def _with_stops_of(leaders: Flight, own: Flight) -> Flight:
    """Only a leader's flight has the course's stops among its events, so an heir takes over those still ahead."""
    ahead = (one for one in leaders.result.events if own.flown < one.hour <= own.result.hours)
    stops = [one for one in ahead if one.reaches or one.kind == "stop"]
    events = own.result.events
    coming = sorted([*events[own.passed :], *stops], key=lambda one: one.hour)
    return replace(own, result=replace(own.result, events=(*events[: own.passed], *coming)))
