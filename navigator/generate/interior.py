"""The inside of one system: in orbits, and on a nav map too where the game uses one."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import Literal, NamedTuple

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.names import folded
from navigator.campaign.parts.locations import orbit_at
from navigator.campaign.parts.motion import Motion
from navigator.campaign.parts.shapes import Circle, contains
from navigator.campaign.records import Band, Lane, Place, Record, Region, System, Terrain, new_id
from navigator.campaign.space.indexes import Galaxy
from navigator.generate.bodies import Bodies
from navigator.generate.nav_map import MIDDLE, laid_out, square_at
from navigator.generate.survey import Survey, survey_of
from navigator.rulesets import rulebook

_STAYS_PUT = Motion(fixed=True)


class Customs(NamedTuple):
    """What the campaign's rules expect a system to have."""

    nav_map: bool
    jump_points: bool

    @property
    def model(self) -> Literal["nav", "orbits"]:
        """What a new system travels by."""
        return "nav" if self.nav_map else "orbits"


def customs_of(campaign: Campaign) -> Customs:
    local, interstellar = rulebook().in_use(campaign)
    return Customs(local.uses_nav_map(campaign.settings), interstellar.jump_points)


def generate_interior(campaign: Campaign, system: str, seed: int | str = "") -> list[Record]:
    """New places and terrain, with the system itself and its lanes where those change too.

    The bodies depend on the system's name and details and on the seed, so a sector imported twice has the same worlds.
    """
    lanes = [campaign.lanes[id] for id in sorted(campaign.index(Galaxy).lanes_at(system))]
    here = campaign.systems[system]
    [nebula] = nebulae_around(campaign, [here])
    seed = folded(str(seed))
    random = Random(ascii((folded(here.name) or (here.x, here.y), seed)))
    return fill(campaign, here, lanes, nebula, customs_of(campaign), random, Random(ascii((system, here.name, seed))))


def nebulae_around(campaign: Campaign, systems: Sequence[System]) -> list[Region | None]:
    """For each system, the nebula that it lies in."""
    around: list[Region | None] = [None] * len(systems)
    points = np.array([(system.x, system.y) for system in systems])
    for region in campaign.regions.values():
        for inside in np.flatnonzero(contains(region.shape, points)) if region.kind == "nebula" else ():
            around[inside] = region
    return around


def fill(
    campaign: Campaign,
    system: System,
    lanes: Sequence[Lane],
    nebula: Region | None,
    customs: Customs,
    random: Random,
    ids: Random,
) -> list[Record]:
    """Ids are drawn apart from all else, since two systems of one name must not share any."""
    survey = survey_of(system)
    fitted = _fitted(system, survey, customs)
    bodies = Bodies(fitted, survey, random, ids, on_nav_map=customs.nav_map)
    if customs.nav_map and random.random() < 0.6:
        kind, noun = random.choice((("diffuse-dust", "Haze"), ("dense-dust", "Shoal")))
        cloud = Circle(square_at(random.uniform(0, 360), random.uniform(26, 38)), float(random.randint(5, 9)))
        bodies.add_terrain(noun, kind=kind, shape=cloud)
    terrain = [*bodies.terrain, *([_shroud(bodies, nebula, customs)] if nebula else [])]
    inside: dict[str, Record] = {one.id: one for one in (*bodies.places, *terrain)}
    # Traveller's lanes are mail routes, which a ship enters at no particular point.
    entered = lanes if customs.jump_points or not survey.starport else ()
    jumps = list(_jump_points(campaign, bodies, entered, customs, ids))
    if customs.nav_map:
        # With the jump points among them, the planets leave room at the rim.
        inside |= {one.id: one for one in laid_out([*bodies.places, *(point for point, _ in jumps)], terrain)}
    return [*inside.values(), *(record for pair in jumps for record in pair), *([fitted] if fitted != system else [])]


def _fitted(system: System, survey: Survey, customs: Customs) -> System:
    """The system with its star's mass, travelling by a map that it is about to have."""
    if survey.suns and survey.suns[0].colour == system.star:
        system = replace(system, mass=system.mass or survey.suns[0].mass)
    return system if customs.nav_map else replace(system, model="orbits")


def _shroud(bodies: Bodies, nebula: Region, customs: Customs) -> Terrain:
    """The galaxy's nebula again as terrain, so that the system's own maps show it."""
    return Terrain(
        id=new_id(bodies.terrain_ids),
        system=bodies.system.id,
        name=nebula.name,
        kind="nebula",
        known=bodies.known if nebula.known == "charted" else "hidden",
        shape=Circle(MIDDLE, 49.0) if customs.nav_map else None,
        band=Band(0.0, round(bodies.rim * 1.2, 3)),
    )


def _jump_points(
    campaign: Campaign, bodies: Bodies, lanes: Sequence[Lane], customs: Customs, ids: Random
) -> Iterator[tuple[Place, Lane]]:
    """Each stays at the rim, toward where its lane leads."""
    system = bodies.system
    taken = set()
    names = set()
    for number, lane in enumerate(lanes, 1):
        other = campaign.systems[lane.b if lane.a == system.id else lane.a]
        degrees = math.degrees(math.atan2(system.y - other.y, other.x - system.x))
        tries = (square_at(degrees + turn, 46) for turn in range(0, 360, 5))
        taken.add(square := next((one for one in tries if one not in taken), square_at(degrees, 46)))
        way = "from" if lane.one_way and lane.b == system.id else "to"
        name = f"Jump {way} {other.name[:400]}"
        named = other.known == lane.known == "charted" and bool(other.name) and name not in names
        if not named:
            name = f"Jump point {number}"
        names.add(name)
        point = Place(
            id=new_id(ids),
            system=system.id,
            name=name,
            kind="jump-point",
            signpost=way == "to" and (named or not lane.known == other.known == "charted"),
            known=lane.known if bodies.known == "charted" else "hidden",
            square=square if customs.nav_map else None,
            orbit=orbit_at(round(degrees, 1), round(bodies.rim * (1 + (number - 1) / 50), 3)),
            motion=_STAYS_PUT,
        )
        yield point, replace(lane, **{"a_point" if lane.a == system.id else "b_point": point.id})
