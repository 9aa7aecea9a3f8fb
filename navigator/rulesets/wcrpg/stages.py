"""From a step on today's map to the plain figures that the rules work on."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Orbit, Track, orbit_at
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import satellite_orbit
from navigator.campaign.trips import Step
from navigator.errors import NavigatorError
from navigator.figures import duration
from navigator.rulesets.wcrpg import distance
from navigator.rulesets.wcrpg.actions import REMNANTS, Boost, Collapse, Recovery, Refuelling, Shortening
from navigator.rulesets.wcrpg.check import Skill
from navigator.rulesets.wcrpg.crossing import features_of, hazard_of, hazards_on
from navigator.rulesets.wcrpg.damage import Defences
from navigator.rulesets.wcrpg.fields import Choices, Descent, Drag, Options, Remnant, Vessel, chosen
from navigator.rulesets.wcrpg.orbit import BODIES, BOOST_HOURS, World, orbit_now
from navigator.rulesets.wcrpg.shockwave import owed
from navigator.rulesets.wcrpg.surface import Landing, Launch
from navigator.rulesets.wcrpg.terrain import Hazard
from navigator.rulesets.wcrpg.transit import Transit
from navigator.travel.ruleset import Stage, Tick
from navigator.travel.stages.inside import (
    Way,
    flight_hours,
    ground_at,
    km_an_hour,
    led_to_arrival,
    no_fuel,
    no_surface,
    way_of,
)

DECAYED = "The orbit has decayed: all that is left is an uncontrolled descent."
_PLOTTED_FROM = ("settings", "systems", "places", "terrain", "regions")
_MOST_KEPT = 5_000


class _Plotted(NamedTuple):
    way: Way
    measured: distance.Distance
    track: Track | None
    hazards: tuple[Hazard, ...]
    ticks: tuple[Tick, ...]


def transit(campaign: Campaign, ship: Ship, step: Step) -> Stage:
    options, vessel = Options.of(campaign.settings), Vessel.of(ship)
    way, measured, track, hazards, ticks = _plotted(campaign, ship, step, vessel)
    choice = chosen(Choices, step).impulse
    impulse = choice == "on" or (choice == "auto" and way.model == "orbits" and vessel.has_impulse)
    grounded = _unfit(ship) or (DECAYED if _falling(campaign, ship, step) else "")
    by_squares = way.model == "nav" or (way.model == "moons" and campaign.systems[way.system].model == "nav")
    end = campaign.places.get(step.end.place)
    passage = Transit(
        distance=measured,
        moves=any(measured.legs) or (way.model == "moons" and len(set(way.stops)) > 1),
        speed=ship.speed * (vessel.impulse_factor if impulse else 1),
        speed_unit=ship.speed_unit,
        impulse=impulse,
        skill=_skill(vessel),
        options=options,
        hazards=hazards,
        gravity_scale=distance.squares_scale(options, vessel) if by_squares else distance.au_scale(vessel),
        stealth=vessel.stealth_dc,
        tank=ship.fuel,
        defences=Defences.of(campaign, ship, nebula=any(hazard.kind == "nebula" for hazard in hazards)),
        grounded=grounded or ("The ship has no impulse engine." if impulse and not vessel.has_impulse else ""),
        start=step.start,
        world=World.of(end) if end and end.kind in BODIES else None,
        clock=campaign.settings.clock,
        waves=tuple(wave for wave in owed(campaign, ship, way.system) if step.ticks.get(wave.id, True)),
        shocked=vessel.shocked,
        from_moon=_last_moon(campaign, way),
    )
    hours = passage.flown().hours  # it raises if the ship cannot cover the distance at all
    return Stage(step, "Transit", passage, led_to_arrival(campaign, way, track, hours), ticks)


def _plotted(campaign: Campaign, ship: Ship, step: Step, vessel: Vessel) -> _Plotted:
    """A way over a nav map is kept, since route search asks for it and then each ship of a wing does."""
    kept: dict[object, _Plotted] = campaign.derived("wcrpg.plotted", _PLOTTED_FROM, dict)
    key = step.start, step.via, step.end, vessel.squares_a_point, tuple(step.ticks.items())
    if plotted := kept.get(key):
        return plotted
    way = way_of(campaign, step)
    measured = _moon_hop(campaign, ship, way) or _measure(way, Options.of(campaign.settings), vessel)
    track = way.paced(measured.legs)
    plotted = _Plotted(way, measured, track, *hazards_on(campaign, way.system, track, step.ticks))
    if way.model == "nav":
        if len(kept) > _MOST_KEPT:
            kept.clear()
        kept[key] = plotted
    return plotted


def _last_moon(campaign: Campaign, way: Way) -> Orbit | None:
    """The orbit that a ship leaves, if it ends at the planet that the orbit circles."""
    if way.model != "moons" or satellite_orbit(campaign, way.stops[-1]):
        return None
    return next(filter(None, (satellite_orbit(campaign, stop) for stop in reversed(way.stops))), None)


def _moon_hop(campaign: Campaign, ship: Ship, way: Way) -> distance.Distance | None:
    """A ship that has only just come in from one moon is measured from there to the next, as if in one transit."""
    vessel, options = Vessel.of(ship), Options.of(campaign.settings)
    if not (vessel.from_moon and way.model == "moons" and way.track) or way.stops[0].place != vessel.orbiting:
        return None
    if (orbits := _orbits(way))[0].radius:
        return None
    whole = distance.among_moons([vessel.from_moon, *orbits], options, vessel)
    if not 0 <= round(campaign.settings.clock - vessel.left_moon, 6) < flight_hours(whole.km, km_an_hour(ship)):
        return None
    return replace(whole, legs=(whole.legs[0] + whole.legs[1], *whole.legs[2:]))


def _orbits(way: Way) -> list[Orbit]:
    """Wherever a body is drawn, the rules count it at the middle of the quadrant that it is in now."""
    assert way.track
    return [Orbit(orbit_at(degrees, radius).quadrant, radius) for degrees, radius in way.track.points]


def _measure(way: Way, options: Options, vessel: Vessel) -> distance.Distance:
    if not way.track or way.model == "nav":
        return distance.on_nav_map(way.track.points if way.track else [(0, 0)] * 2, options, vessel)
    return (distance.among_moons if way.model == "moons" else distance.between_planets)(_orbits(way), options, vessel)


def launch(campaign: Campaign, ship: Ship, step: Step) -> Stage:
    passage = Launch(
        world=World.of(ground_at(campaign, step.start)),
        skill=_skill(Vessel.of(ship)),
        options=Options.of(campaign.settings),
        tank=ship.fuel,
        defences=_defences(campaign, ship, step),
        grounded=_unfit(ship),
        ground=replace(step.start, surface=step.start.surface or ""),
        clock=campaign.settings.clock,
    )
    return Stage(step, "Launch", passage)


def landing(campaign: Campaign, ship: Ship, step: Step) -> Stage:
    place, descent = ground_at(campaign, step.end), chosen(Descent, step)
    by_choice = "By choice." if descent.uncontrolled else ""
    passage = Landing(
        world=World.of(place),
        skill=_skill(Vessel.of(ship)),
        options=Options.of(campaign.settings),
        tank=ship.fuel,
        defences=_defences(campaign, ship, step, shields_up=descent.shields_up),
        shields_up=descent.shields_up,
        grounded=_unfit(ship) or no_surface(place),
        ground=replace(step.end, surface=descent.coordinates.strip() or step.end.surface or ""),
        uncontrolled="The orbit has decayed." if _falling(campaign, ship, step) else by_choice,
    )
    return Stage(step, "Landing", passage)


def refuel(campaign: Campaign, ship: Ship, step: Step) -> Stage:
    vessel, place = Vessel.of(ship), campaign.places.get(step.start.place)
    scooping = vessel.ramscoops and place and place.kind == "gas-giant"
    passage = Refuelling(
        points=max(ship.tank - ship.fuel, 0.0),
        vessel=vessel,
        scooping=Options.of(campaign.settings).ramscoop_factor if scooping else 1.0,
        orbit=orbit_now(campaign, ship) if ship.location == step.start else None,
        refusal=_unfit(ship) or no_fuel(campaign, step.start),
    )
    return Stage(step, "Refuel", passage)


def boost(campaign: Campaign, ship: Ship, step: Step) -> Stage:
    if not (orbit := orbit_now(campaign, ship)):
        raise NavigatorError("The ship is in no orbit to boost.")
    passage = Boost(
        skill=_skill(Vessel.of(ship))._replace(engine_damage=0),  # the thrusters are not the engine
        options=Options.of(campaign.settings),
        refusal=no_boost(campaign, ship),
        orbit=orbit,
        clock=campaign.settings.clock,
    )
    return Stage(step, "Orbital boost", passage)


def shorten(campaign: Campaign, ship: Ship, step: Step) -> Stage:
    if not (orbit := orbit_now(campaign, ship)):
        raise NavigatorError("The ship is in no orbit to shorten.")
    passage = Shortening(orbit=orbit, lasts=chosen(Drag, step).lasts, clock=campaign.settings.clock)
    return Stage(step, "Orbital drag", passage)


def no_boost(campaign: Campaign, ship: Ship) -> str:
    if (orbit := orbit_now(campaign, ship)) and orbit.falling:
        return DECAYED
    last = Vessel.of(ship).boosted
    wait = 0 if last is None else round(last + BOOST_HOURS - campaign.settings.clock, 6)
    return f"One boost in {BOOST_HOURS} hours: the next is in {duration(wait)}." if 0 < wait <= BOOST_HOURS else ""


def recover(campaign: Campaign, ship: Ship, step: Step) -> Stage:
    refusal = "" if is_stalled(ship) else "The ship is not stalled."
    passage = Recovery(skill=_skill(Vessel.of(ship)), options=Options.of(campaign.settings), refusal=refusal)
    return Stage(step, "Stall recovery", passage)


def remnant(campaign: Campaign, ship: Ship, step: Step) -> Stage:
    form = chosen(Remnant, step)
    if not (star := campaign.terrain.get(form.star)) or star.kind not in REMNANTS:
        raise NavigatorError("Only a nova, a supernova or a hypernova leaves a remnant.")
    status = "ready" if ship.status == "under-way" else ship.status
    return Stage(
        step, "Survey", Collapse(star=hazard_of(star), system=star.system, becomes=form.becomes, status=status)
    )


STAGES: dict[str, Callable[[Campaign, Ship, Step], Stage]] = {
    stage.__name__: stage for stage in (transit, launch, landing, refuel, boost, shorten, recover, remnant)
}


def _defences(campaign: Campaign, ship: Ship, step: Step, *, shields_up: bool = True) -> Defences:
    features = features_of(campaign, step.start.system)
    nebula = any(one.kind == "nebula" and step.ticks.get(one.id, True) for one in features)
    return Defences.of(campaign, ship, nebula=nebula or not shields_up)


def _skill(vessel: Vessel) -> Skill:
    why = f"{vessel.piloting} points of Piloting, and {vessel.navigation // 10} for Navigation {vessel.navigation}."
    return Skill(vessel.piloting_dc, why, vessel.engine_damage)


def is_stalled(ship: Ship) -> bool:
    """After a launch. A ship that is stalled in space has only failed to jump, under the rules between the stars."""
    return ship.status == "stalled" and ship.location.surface is not None


def _unfit(ship: Ship) -> str:
    if ship.status == "destroyed":
        return "The ship has been destroyed."
    return "The ship must first recover from its stall." if is_stalled(ship) else ""


def _falling(campaign: Campaign, ship: Ship, step: Step) -> bool:
    return bool(step.start.place == ship.location.place and (orbit := orbit_now(campaign, ship)) and orbit.falling)
