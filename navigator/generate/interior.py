"""The inside of one system, on its nav map and in orbits."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.names import folded
from navigator.campaign.parts.locations import Orbit, orbit_at
from navigator.campaign.parts.shapes import Circle, contains
from navigator.campaign.records import (
    Atmosphere,
    Band,
    Known,
    Lane,
    Place,
    Record,
    Region,
    StarClass,
    System,
    Terrain,
    TerrainKind,
    new_id,
)
from navigator.campaign.space.indexes import Galaxy
from navigator.generate.names import numeral
from navigator.generate.nav_map import MIDDLE, laid_out, square_at

# For each class of star: the AU at which water is liquid, the most orbits it has, and the hazard at its heart.
_STARS: dict[StarClass, tuple[float, int, TerrainKind]] = {
    "blue": (6.0, 6, "corona"),
    "white": (2.2, 7, "corona"),
    "yellow": (1.0, 8, "corona"),
    "orange": (0.6, 7, "corona"),
    "red": (0.25, 6, "corona"),
    "white-dwarf": (0.15, 4, "corona"),
    "neutron-star": (0.4, 3, "neutron-star"),
    "black-hole": (0.8, 3, "black-hole"),
}
# By warmth: what a rocky world may be like, with its air.
_WORLDS: dict[str, tuple[tuple[Atmosphere, str], ...]] = {
    "hot": (
        ("none", "Bare rock, glazed by its sun."),
        ("very-thin", "A cinder world with rivers of metal on its day side."),
        ("very-thick", "A furnace under unbroken yellow cloud."),
    ),
    "mild": (
        ("moderate", "Blue seas, green coasts and air fit to breathe."),
        ("moderate", "One warm ocean, dotted with islands."),
        ("thin", "Dry steppe and salt pans, with water at the poles."),
        ("thick", "Steaming jungle under a heavy sky."),
    ),
    "cold": (
        ("none", "Cratered ice over a buried sea."),
        ("very-thin", "A frozen desert, swept by dust."),
        ("thin", "Glaciers from pole to pole."),
        ("thick", "Orange haze over lakes of methane."),
    ),
}
_GIANTS = ("Banded amber and cream.", "Deep blue, with white storms.", "Pale green and almost featureless.")
_BASES = ("Station", "Highport", "Anchorage", "Depot", "Yards")
_FROST_LINE = 2.7  # times the distance of liquid water


def generate_interior(campaign: Campaign, system: str, seed: int | str) -> list[Record]:
    """New places and terrain, and the system's lanes joined to their new jump points."""
    lanes = [campaign.lanes[id] for id in sorted(campaign.index(Galaxy).lanes_at(system))]
    here = campaign.systems[system]
    [nebula] = nebulae_around(campaign, [here])
    return fill(campaign, here, lanes, nebula, Random(f"{system} {folded(str(seed))}"))


def nebulae_around(campaign: Campaign, systems: Sequence[System]) -> list[Region | None]:
    """For each system, the nebula that it lies in."""
    around: list[Region | None] = [None] * len(systems)
    points = np.array([(system.x, system.y) for system in systems])
    for region in campaign.regions.values():
        for inside in np.flatnonzero(contains(region.shape, points)) if region.kind == "nebula" else ():
            around[inside] = region
    return around


def fill(
    campaign: Campaign, system: System, lanes: Sequence[Lane], nebula: Region | None, random: Random
) -> list[Record]:
    maker = _Maker(system, random)
    rim = maker.orbits()
    if nebula:
        maker.shroud(nebula, rim)
    inside: dict[str, Record] = {one.id: one for one in (*maker.places, *maker.terrain)}
    jumps = list(maker.jump_points(campaign, lanes, rim))
    # With the jump points among them, the planets leave room at the rim.
    inside |= {one.id: one for one in laid_out([*maker.places, *(point for point, _ in jumps)], maker.terrain)}
    return [*inside.values(), *(record for pair in jumps for record in pair)]


class _Maker:
    def __init__(self, system: System, random: Random) -> None:
        self.system, self.random = system, random
        self.name = system.name[:400] or "Unnamed"
        # What is inside bears the system's name, so it is no better known than the system.
        self.known: Known = "charted" if system.known == "charted" else "hidden"
        self.places: list[Place] = []
        self.terrain: list[Terrain] = []

    def orbits(self) -> float:
        """Makes the star and all that circles it, and gives the AU at which the jump points lie."""
        random, (mild, most, heart) = self.random, _STARS[self.system.star]
        self._place(f"{self.name} A", kind="star", orbit=Orbit(1, 0.0))
        what = heart.replace("-", " ").title()
        self._terrain(f"{self.name} {what}", kind=heart, band=Band(0.0, round(mild * 0.07, 3)))
        count, quadrant = random.randint(max(most - 3, 2), most), random.randint(1, 4)
        belt = random.randrange(2, count) if count > 2 and random.random() < 0.8 else None
        radius = mild * random.uniform(0.28, 0.48)
        planets: list[Place] = []
        for slot in range(count):
            if slot == belt:
                band = Band(round(radius * 0.88, 3), round(radius * 1.14, 3))
                self._terrain(f"{self.name} Belt", kind="asteroid-belt", band=band)
            else:
                quadrant = (quadrant + random.randrange(3)) % 4 + 1
                name = f"{self.name} {numeral(len(planets) + 1)}"
                planets.append(self._planet(name, Orbit(quadrant, round(radius, 3)), radius / mild, heart == "corona"))
            radius *= random.uniform(1.55, 2.0)
        if self.system.port:
            host = min(planets, key=lambda planet: abs(math.log(planet.orbit.radius / mild)) if planet.orbit else 0)
            assert host.orbit
            orbit = Orbit(host.orbit.quadrant % 4 + 1, host.orbit.radius)
            self._place(f"{self.name} {random.choice(_BASES)}", kind="base", orbit=orbit, gravity=0.0)
        if random.random() < 0.6:
            kind, noun = random.choice((("diffuse-dust", "Haze"), ("dense-dust", "Shoal")))
            cloud = Circle(square_at(random.uniform(0, 360), random.uniform(26, 38)), float(random.randint(5, 9)))
            self._terrain(f"{self.name} {noun}", kind=kind, shape=cloud)
        return round(radius, 3)

    def shroud(self, nebula: Region, rim: float) -> None:
        """The galaxy's nebula again as terrain, so that the system's own maps show it."""
        self._terrain(nebula.name, kind="nebula", shape=Circle(MIDDLE, 49.0), band=Band(0.0, round(rim * 1.2, 3)))
        if nebula.known != "charted":
            self.terrain[-1] = replace(self.terrain[-1], known="hidden")

    def jump_points(self, campaign: Campaign, lanes: Sequence[Lane], rim: float) -> Iterator[tuple[Place, Lane]]:
        """Each lies at the rim, toward where its lane leads."""
        system, taken, names = self.system, set(), set()
        for number, lane in enumerate(lanes, 1):
            other = campaign.systems[lane.b if lane.a == system.id else lane.a]
            degrees = math.degrees(math.atan2(system.y - other.y, other.x - system.x))
            tries = (square_at(degrees + turn, 46) for turn in range(0, 360, 5))
            taken.add(square := next((one for one in tries if one not in taken), square_at(degrees, 46)))
            way = "from" if lane.one_way and lane.b == system.id else "to"
            name = f"Jump {way} {other.name[:400]}"
            if other.known != "charted" or lane.known != "charted" or not other.name or name in names:
                name = f"Jump point {number}"
            names.add(name)
            point = Place(
                id=new_id(self.random),
                system=system.id,
                name=name,
                kind="jump-point",
                known=lane.known if self.known == "charted" else "hidden",
                square=square,
                orbit=Orbit(orbit_at(degrees, rim).quadrant, round(rim * (1 + (number - 1) / 50), 3)),
            )
            yield point, replace(lane, **{"a_point" if lane.a == system.id else "b_point": point.id})

    def _planet(self, name: str, orbit: Orbit, remoteness: float, sunlit: bool) -> Place:
        random = self.random
        if giant := remoteness > _FROST_LINE and random.random() < 0.7:
            planet = self._place(
                name,
                kind="gas-giant",
                orbit=orbit,
                gravity=round(random.uniform(0.9, 2.8), 2),
                atmosphere="very-thick",
                description=random.choice(_GIANTS),
                roche_km=random.randint(60, 170) * 1000.0,
            )
            if random.random() < 0.6:
                kind, noun = random.choice((("dense-dust", "Rings"), ("radiation-belt", "Radiation Belt")))
                band = Band(planet.roche_km * 0.5, planet.roche_km)
                self._terrain(f"{name} {noun}", kind=kind, band=band, parent=planet.id)
        else:
            warmth = "cold" if remoteness > 1.6 or not sunlit else "hot" if remoteness < 0.7 else "mild"
            air, description = random.choice(_WORLDS[warmth])
            gravity = round(random.uniform(0.15, 0.6) if air in ("none", "very-thin") else random.uniform(0.7, 1.5), 2)
            roche = round(18 * gravity + 4) * 1000.0
            planet = self._place(
                name,
                kind="planet",
                orbit=orbit,
                gravity=gravity,
                atmosphere=air,
                description=description,
                roche_km=roche,
            )
        km = planet.roche_km * (1 if giant else 6)
        for letter in "abc"[: random.randint(1, 3) if giant else random.choice((0, 0, 1))]:
            km *= random.uniform(1.6, 2.8)
            self._place(
                name + letter,
                kind="moon",
                parent=planet.id,
                orbit=Orbit(random.randint(1, 4), round(km, -3)),
                gravity=round(planet.gravity * random.uniform(0.05, 0.18), 2),
                atmosphere=random.choice(("none", "none", "very-thin")) if giant else "none",
            )
        return planet

    def _place(self, name: str, **fields: Any) -> Place:
        dry = not self.system.port and fields["kind"] != "star"
        system = self.system.id
        self.places.append(
            Place(id=new_id(self.random), system=system, name=name, known=self.known, no_fuel=dry, **fields)
        )
        return self.places[-1]

    def _terrain(self, name: str, **fields: Any) -> None:
        self.terrain.append(
            Terrain(id=new_id(self.random), system=self.system.id, name=name, known=self.known, **fields)
        )
