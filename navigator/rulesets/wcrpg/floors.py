"""The least that transits on a nav map can cost, whatever is in their way. Route search is guided by these."""

import numpy as np
from msgspec.structs import astuple

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.shapes import Floats
from navigator.campaign.records import Ship, Terrain
from navigator.campaign.trips import Course
from navigator.rulesets.wcrpg.check import ROLLS
from navigator.rulesets.wcrpg.fields import Choices, Options, Vessel, chosen
from navigator.rulesets.wcrpg.terrain import TABLE
from navigator.travel.costs import TransitFloors
from navigator.travel.stages.inside import km_an_hour

# The blows that fall whatever is rolled, at 5.5 for each d10.
_SURE_DAMAGE = {
    kind: sum(blow.dice * blow.times * 5.5 for blow in row.blows if blow.when == "always")
    for kind, row in TABLE.items()
}


def transit_floors(campaign: Campaign, ship: Ship, course: Course, offsets: Floats) -> TransitFloors:
    """Each is a straight transit through empty space, at the cheapest terrain's rate of fuel."""
    options, vessel = Options.of(campaign.settings), Vessel.of(ship)
    impulse = chosen(Choices, course).impulse == "on"
    squares = np.abs(offsets).sum(axis=1) if options.count == "simple" else np.hypot(*offsets.T)
    moves = squares > 0
    if options.round_squares:
        squares = _nearest(squares)
    kph = km_an_hour(ship) * (vessel.impulse_factor if impulse else 1)
    hours = squares * options.square_km / (kph or np.inf)
    fuel = np.maximum(_nearest(squares / vessel.squares_a_point * min(astuple(options.fuel_factors))), moves)
    dc = vessel.piloting_dc - vessel.engine_damage - (0 if impulse else np.floor(hours.round(9)))
    success = np.where(moves, np.clip((dc + 1) / len(ROLLS), 0, 1), 1.0)
    scooping = max(options.ramscoop_factor, 1.0) if vessel.ramscoops else 1.0
    return TransitFloors(hours, fuel, success, vessel.refuel_minutes / 60 / vessel.refuel_points / scooping)


def sure_damage(terrain: Terrain) -> float:
    return _SURE_DAMAGE[terrain.kind]


def _nearest(values: Floats) -> Floats:
    return np.floor(values.round(9) + 0.5)
