"""Interplanetary travel from the Wing Commander Role-Playing Game."""

import dataclasses
import math
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.parts.shapes import Floats
from navigator.campaign.records import Place, Record, Settings, Ship, Terrain
from navigator.campaign.trips import Course, Event, Line, Step, Tone
from navigator.errors import NavigatorError
from navigator.figures import duration, signed
from navigator.rulesets.wcrpg import shockwave, stages
from navigator.rulesets.wcrpg.actions import REMNANTS, Annihilation
from navigator.rulesets.wcrpg.calculators import LandingFlags, LaunchFlags, NavFlags, OrbitFlags
from navigator.rulesets.wcrpg.crossing import hazard_of
from navigator.rulesets.wcrpg.damage import Defences
from navigator.rulesets.wcrpg.fields import ID, Choices, Descent, Drag, Exposure, Options, Remnant, Vessel
from navigator.rulesets.wcrpg.floors import sure_damage, transit_floors
from navigator.rulesets.wcrpg.orbit import BODIES, BOOST_HOURS, World, noted, orbit_now
from navigator.rulesets.wcrpg.reach import fuel_range
from navigator.rulesets.wcrpg.roster import stock_roster
from navigator.rulesets.wcrpg.terrain import severity
from navigator.rulesets.wcrpg.transit import Transit
from navigator.travel.costs import TransitFloors
from navigator.travel.fly.harm import LAYERS
from navigator.travel.passage import Passage
from navigator.travel.plan.hazard_waypoints import safest_via
from navigator.travel.ruleset import Local, Offer, Scan, Stage
from navigator.travel.stages.inside import km_an_hour, no_fuel


class Wcrpg(Local):
    id = ID
    name = "Wing Commander RPG"
    fields = {Settings: Options, Ship: Vessel, Terrain: Exposure, Course: Choices}
    calculators = {
        "wcrpg-nav": NavFlags,
        "wcrpg-orbit": OrbitFlags,
        "wcrpg-landing": LandingFlags,
        "wcrpg-launch": LaunchFlags,
    }
    version = 2
    reads = frozenset(
        {"speed", "speed_unit", "fuel", "tank", "si", "hazard", *LAYERS, *(f"full_{layer}" for layer in LAYERS)}
    )
    skills = ("piloting", "stealth", "navigation")
    faults = {"engine_damage": lambda _, wing: max(wing)}
    drives = {"has_impulse": min, "impulse_factor": min}
    repairs = noted(engine_damage=0)

    def uses_nav_map(self, settings: Settings) -> bool:
        return True

    def stage(self, campaign: Campaign, ship: Ship, step: Step) -> Stage:
        if step.kind not in stages.STAGES:
            raise NavigatorError(f"{self.name} has no stage called “{step.kind}”.")
        stage = stages.STAGES[step.kind](campaign, ship, step)
        # A transit reckons with a hypernova itself, since the GM can tick it off there.
        hypernova = None if step.kind in ("transit", "remnant") else shockwave.hypernova_in(campaign, step.start.system)
        if hypernova and step.ticks.get(hypernova.id, True):
            return Stage(step, stage.title, Annihilation(hypernova=hypernova, where=step.start))
        return stage

    def hindered(self, campaign: Campaign, ship: Ship, step: Step, modifier: int) -> Stage:
        stage = self.stage(campaign, ship, step)
        if not isinstance(transit := stage.passage, Transit):
            return stage
        skill = transit.skill._replace(
            dc=transit.skill.dc + modifier, why=f"{transit.skill.why} {signed(modifier)} for hazards."
        )
        return dataclasses.replace(stage, passage=replace(transit, skill=skill))

    def offers(self, campaign: Campaign, ship: Ship) -> Sequence[Offer]:
        remnants = [
            Offer("remnant", f"Turn {hazard_of(star).title} into its remnant", _remnant_form(star))
            for star in campaign.derived("novae", ["terrain"], lambda: _novae(campaign))
            if star.erupting or star.system == ship.location.system
        ]
        if ship.status == "destroyed":
            return remnants
        if stages.is_stalled(ship):
            return [Offer("recover", "Recover from the stall"), *remnants]
        place, orbit = campaign.places.get(ship.location.place), orbit_now(campaign, ship)
        offers = [Offer("refuel", "Refuel", unavailable=_no_refuelling(campaign, ship))]
        if ship.location.surface is not None:
            offers.append(Offer("launch", "Launch"))
        elif place and place.has_surface:
            offers.append(Offer("landing", "Land", Descent(uncontrolled=bool(orbit and orbit.falling))))
        if orbit:
            offers.append(Offer("boost", "Boost the orbit", unavailable=stages.no_boost(campaign, ship)))
        if orbit and not orbit.falling:
            offers.append(Offer("shorten", "Shorten the orbit's life", Drag()))
        return [*offers, *remnants]

    def condition(self, campaign: Campaign, ship: Ship) -> Sequence[Line]:
        lines = []
        if stages.is_stalled(ship):
            lines.append(Line("Stalled", why="It must recover before it launches again.", tone="danger"))
        if (orbit := orbit_now(campaign, ship)) and ship.status != "under-way":
            tone: Tone = "danger" if orbit.hours_left < BOOST_HOURS else "plain"
            left = Line("Orbit decays in", duration(orbit.hours_left), "A boost resets it.", tone=tone)
            lines.append(Line("Re-entering", why=stages.DECAYED, tone="danger") if orbit.falling else left)
        if shockwave.in_nebula(campaign, ship.location.system):
            lines.append(Line("Shields", "down", "They do not work in a nebula.", tone="warning"))
        return lines

    def befalls(self, campaign: Campaign, ship: Ship) -> Passage | None:
        return shockwave.blast(campaign, ship)

    def recharge(self, campaign: Campaign, ship: Ship) -> tuple[float, float]:
        defences = Defences.of(campaign, ship, nebula=False)
        return defences.recharge or math.inf, 0.0 if defences.shields > ship.shields else defences.due

    def struck(self, campaign: Campaign, ship: Ship) -> Ship:
        return shockwave.about_to_be_struck(campaign, ship)

    def no_waiting(self, campaign: Campaign, ship: Ship) -> str:
        if stages.is_stalled(ship):
            return "A stall cannot be waited out: the pilot must recover from it first."
        orbit = orbit_now(campaign, ship)
        return "Re-entry cannot be waited out: the ship must make its descent." if orbit and orbit.falling else ""

    def migrate(self, table: str, data: dict[str, Any], version: int) -> dict[str, Any]:
        return {"encounter_cap": None, "recharge_hours": None} | data if table == "settings" else data

    def idle(self, campaign: Campaign, ship: Ship, hours: float) -> Sequence[Event]:
        orbit = orbit_now(campaign, ship)
        if not orbit or orbit.falling:
            return ()
        world, ends = orbit.world, campaign.settings.clock + orbit.hours_left
        effects = noted(orbiting=world.id, orbit_ends=ends, launched=orbit.launched, falling=False)
        if round(hours - orbit.hours_left, 9) >= 0:
            told = "The orbit decays, and the ship begins to re-enter."
            effects = (*effects[:-1], *noted(falling=True))
            return [Event(hour=min(orbit.hours_left, hours), text=told, told=told, kind="hazard", effects=effects)]
        # An orbit that the ship was simply put in starts to run down now.
        vessel = Vessel.of(ship)
        counted = vessel.orbiting == world.id and abs(vessel.orbit_ends - ends) < 1e-3
        return () if counted else [Event(hour=0.0, text="", effects=effects)]

    def safest(self, campaign: Campaign, ship: Ship, step: Step) -> tuple[Location, ...]:
        if not km_an_hour(ship):
            return step.via
        return safest_via(self, campaign, ship, step, lambda one: severity(one.kind, step.ticks.get(one.id)))

    def floors(self, campaign: Campaign, ship: Ship, course: Course, offsets: Floats) -> TransitFloors:
        return transit_floors(campaign, ship, course, offsets)

    def least_damage(self, terrain: Terrain) -> float:
        return sure_damage(terrain)

    def reach(self, campaign: Campaign, ship: Ship, start: Location) -> Track | None:
        return fuel_range(campaign, ship, start)

    def refuels_at(self, ship: Ship, place: Place) -> bool:
        return place.has_fuel and (place.kind not in BODIES or World.of(place).orbit_years(launched=False) > 0)

    def scan(self, campaign: Campaign, ship: Ship) -> Scan:
        return Scan("Technology Check", Vessel.of(ship).technology)

    def furnish(self, campaign: Campaign, random: Random) -> Iterable[Record]:
        return () if campaign.roster else list(stock_roster(campaign, random))


def _novae(campaign: Campaign) -> list[Terrain]:
    return [terrain for terrain in campaign.terrain.values() if terrain.kind in REMNANTS]


def _remnant_form(star: Terrain) -> Remnant:
    return Remnant(star.id, "black-hole" if star.kind == "hypernova" else "white-dwarf")


def _no_refuelling(campaign: Campaign, ship: Ship) -> str:
    return "The tank is full." if ship.fuel >= ship.tank else no_fuel(campaign, ship.location)


RULESET = Wcrpg()
