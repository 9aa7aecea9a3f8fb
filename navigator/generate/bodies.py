"""The stars, planets, moons, belts and bases of one system: those that its survey lists, and others to fill it."""

from random import Random
from typing import Any, Literal

from navigator.campaign.parts.locations import Orbit, orbit_at
from navigator.campaign.parts.motion import Motion
from navigator.campaign.records import Atmosphere, Band, Known, Place, StarClass, System, Terrain, TerrainKind, new_id
from navigator.campaign.space.ephemeris import star_mass
from navigator.generate.names import numeral
from navigator.generate.survey import Survey

Slot = Literal["main", "rock", "giant", "belt"]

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
# By warmth: what a rocky world may be like, with its air and the share of it that is water.
_WORLDS: dict[str, tuple[tuple[Atmosphere, int, str], ...]] = {
    "hot": (
        ("none", 0, "Bare rock, glazed by its sun."),
        ("very-thin", 0, "A cinder world with rivers of metal on its day side."),
        ("very-thick", 0, "A furnace under unbroken yellow cloud."),
    ),
    "mild": (
        ("moderate", 60, "Blue seas, green coasts and air fit to breathe."),
        ("moderate", 90, "One warm ocean, dotted with islands."),
        ("thin", 10, "Dry steppe and salt pans, with water at the poles."),
        ("thick", 50, "Steaming jungle under a heavy sky."),
    ),
    "cold": (
        ("none", 0, "Cratered rock under a dusting of frost."),
        ("very-thin", 0, "A frozen desert, swept by dust."),
        ("thin", 0, "Dry ice from pole to pole."),
        ("thick", 0, "Orange haze over lakes of methane."),
    ),
}
_GIANTS = ("Banded amber and cream.", "Deep blue, with white storms.", "Pale green and almost featureless.")
_PORTS = ("Station", "Highport", "Anchorage", "Depot", "Yards")
_EARTH_KM, _EARTH_ROCHE_KM = 12_742, 18_400
_SMALLEST_GIANT_KM = 40_000
_OUTERMOST = 30  # times the main world's distance, so that a crowded system is no wider than a sparse one


class Bodies:
    """Makes them all as it is created. `rim` is then the AU just beyond the outermost."""

    def __init__(self, system: System, survey: Survey, random: Random, ids: Random, *, on_nav_map: bool) -> None:
        self.system = system
        self.places: list[Place] = []
        self.terrain: list[Terrain] = []
        # What is inside bears the system's name, so it is no better known than the system.
        self.known: Known = "charted" if system.known == "charted" else "hidden"
        self.name = system.name[:400] or "Unnamed"
        self._survey = survey
        self._random = random
        self._ids = ids
        # Apart, so that building a changed system again never gives terrain an id that a place had.
        self.terrain_ids = Random(ids.getrandbits(128))
        mild, self._most, heart = _STARS[system.star]
        self._sunlit = heart == "corona"
        if survey.suns and survey.suns[0].colour == system.star:
            mild = survey.suns[0].mild_au or mild
        if survey.year_days:
            mild = max(((survey.year_days / 365.25) ** 2 * star_mass(system)) ** (1 / 3), 0.02)
        self._mild = mild

        self._place(survey.sun_name or f"{self.name} A", kind="star", orbit=Orbit(1, 0.0))
        self.add_terrain(heart.replace("-", " ").title(), kind=heart, band=Band(0.0, round(mild * 0.07, 3)))
        self.rim = self._fill_orbits()
        self._add_companions()
        self._add_bases(on_nav_map)

    def add_terrain(self, noun: str, owner: str = "", **fields: Any) -> None:
        name = f"{owner or self.name} {noun}"
        self.terrain.append(
            Terrain(id=new_id(self.terrain_ids), system=self.system.id, name=name, known=self.known, **fields)
        )

    def _slots(self) -> tuple[list[Slot], list[Slot]]:
        """What lies inside the main world's orbit, and what lies from there outwards."""
        survey = self._survey
        random = self._random
        planets = survey.planets or random.randint(max(self._most - 4, 2), self._most - 1)
        inside = survey.position - 1 if survey.position else random.randint(1, max(planets // 3, 1))
        if survey.planets:
            inside = min(inside, planets - 1)
        giants = survey.giants
        if giants is None:
            giants = sum(random.random() < 0.6 for _ in range(planets - inside - 2))
        rocks = max(planets - 1 - giants, 0)
        if not survey.position:
            inside = min(inside, rocks)
        # The main world may be one of the belts, or share an orbit with one of the giants.
        belts = int(random.random() < 0.8) if survey.belts is None else survey.belts - survey.in_belt
        small: list[Slot] = ["rock"] * (rocks - inside)
        small += ["belt"] * belts
        random.shuffle(small)
        beyond: list[Slot] = ["giant"] * (giants - survey.is_satellite)
        beyond += small[1:]
        random.shuffle(beyond)
        inner: list[Slot] = ["rock"] * inside
        return inner, ["main", *small[:1], *beyond]

    def _fill_orbits(self) -> float:
        inner, outer = self._slots()
        inwards = min(1.7, 4 ** (1 / max(len(inner), 1)))
        outwards = min(1.85, _OUTERMOST ** (1 / len(outer)))
        planets = belts = 0
        for step, slot in enumerate([*inner, *outer], -len(inner)):
            ratio = inwards if step < 0 else outwards
            radius = self._mild * ratio ** (step + (self._random.uniform(-0.2, 0.2) if step else 0))
            if slot == "belt" or (slot == "main" and self._survey.in_belt):
                belts += 1
                band = Band(round(radius / ratio**0.2, 4), round(radius * ratio**0.2, 4))
                self.add_terrain("Belt" if belts == 1 else f"Belt {belts}", kind="asteroid-belt", band=band)
            if slot == "belt":
                continue
            planets += 1
            name = f"{self.name} {numeral(planets)}"
            orbit = self._somewhere_on(round(radius, 3))
            if slot == "main":
                self._add_main_world(name, orbit)
            elif slot == "giant":
                self._add_moons(self._giant(name, orbit), self._random.randint(1, 3))
            else:
                rock = self._world(name, orbit, **self._nature("hot" if step < 0 and self._sunlit else "cold"))
                self._add_moons(rock, self._random.choice((0, 0, 1)))
        return round(self._mild * outwards ** len(outer), 3)

    def _add_main_world(self, numbered: str, orbit: Orbit) -> None:
        survey = self._survey
        fields = self._nature("mild" if self._sunlit else "cold")
        given = {name: getattr(survey, name) for name in ("atmosphere", "water", "gravity", "diameter")}
        given = {name: value for name, value in given.items() if value is not None}
        if given.keys() & {"atmosphere", "water"}:
            # An invented description could only contradict the map.
            fields |= {"description": "", "water": 0}
        fields |= given | {"main": True}
        motion = Motion(period=survey.year_days) if survey.year_days else None
        if survey.starport:
            fields["no_fuel"] = survey.starport not in "ABCD"
        if survey.is_satellite:
            make = self._giant if survey.giants != 0 else self._barren
            host = make(numbered, orbit)
            around = self._somewhere_on(host.roche_km * 6)
            self._main = self._world(self.name, around, kind="moon", parent=host.id, **fields)
            return
        if survey.starport is None and fields["diameter"] >= _SMALLEST_GIANT_KM:
            fields |= {"kind": "gas-giant", "atmosphere": "very-thick", "water": 0, "description": _GIANTS[1]}
        self._main = self._world(self.name, orbit, motion=motion, aliases=(numbered,), **fields)
        moons = self._random.choice((0, 0, 1)) * (not survey.in_belt) if survey.moons is None else survey.moons
        self._add_moons(self._main, moons, numbered)

    def _nature(self, warmth: str) -> dict[str, Any]:
        air, water, description = self._random.choice(_WORLDS[warmth])
        gravity = round(self._random.uniform(*((0.15, 0.6) if air in ("none", "very-thin") else (0.7, 1.5))), 2)
        diameter = round(_EARTH_KM * gravity**0.7, -2)
        return {"atmosphere": air, "water": water, "description": description, "gravity": gravity, "diameter": diameter}

    def _barren(self, name: str, orbit: Orbit) -> Place:
        """A large rocky planet for a main world to circle, in a system that has no gas giant."""
        return self._world(name, orbit, gravity=2.0, diameter=24_000.0, atmosphere="very-thick")

    def _giant(self, name: str, orbit: Orbit) -> Place:
        random = self._random
        giant = self._world(
            name,
            orbit,
            kind="gas-giant",
            gravity=round(random.uniform(0.9, 2.8), 2),
            diameter=random.randint(45, 145) * 1000.0,
            atmosphere="very-thick",
            description=random.choice(_GIANTS),
        )
        if random.random() < 0.6:
            kind, noun = random.choice((("dense-dust", "Rings"), ("radiation-belt", "Radiation Belt")))
            band = Band(giant.roche_km * 0.6, giant.roche_km)
            self.add_terrain(noun, name, kind=kind, band=band, parent=giant.id)
        return giant

    def _world(self, name: str, orbit: Orbit, **fields: Any) -> Place:
        mass = fields["gravity"] * (fields["diameter"] / _EARTH_KM) ** 2  # in Earths
        roche_km = max(round(_EARTH_ROCHE_KM * mass ** (1 / 3), -2), 100.0)
        return self._place(name, **{"kind": "planet", "orbit": orbit, "roche_km": roche_km} | fields)

    def _add_moons(self, planet: Place, moons: int, stem: str = "") -> None:
        random = self._random
        giant = planet.kind == "gas-giant"
        km = planet.roche_km * (1.5 if giant else 6)
        for index in range(moons):
            km *= random.uniform(1.6, 2.8) ** min(3 / moons, 1)
            gravity = max(round(min(planet.gravity, 1.2) * random.uniform(0.05, 0.18), 2), 0.01)
            self._place(
                (stem or planet.name) + (chr(ord("a") + index) if index < 26 else f"-{index + 1}"),
                kind="moon",
                parent=planet.id,
                orbit=self._somewhere_on(round(km, -2)),
                gravity=gravity,
                diameter=round(21_000 * gravity, -1),
                atmosphere=random.choice(("none", "none", "very-thin")) if giant else "none",
            )

    def _add_companions(self) -> None:
        """They circle the primary beyond its planets."""
        suns = self._survey.suns
        for index in range(1, min(self._survey.sun_count or 1, 8)):
            colour = suns[index].colour if index < len(suns) else self._random.choice(("red", "orange", "yellow"))
            orbit = self._somewhere_on(round(self.rim * 1.2, 3))
            self._place(f"{self.name} {chr(ord('A') + index)}", kind="star", star=colour, orbit=orbit)
            self.rim = round(self.rim * 1.5, 3)

    def _add_bases(self, on_nav_map: bool) -> None:
        world = self._main
        starport = self._survey.starport
        planet = next(place for place in self.places if place.id == (world.parent or world.id))
        assert planet.orbit

        def base(noun: str, height: float, **fields: Any) -> None:
            """One at no height is on the ground. A moon has no satellites, so its bases keep just ahead of it."""
            orbit = self._somewhere_on(round(planet.roche_km * height, -1)) if height else None
            if world.parent and world.orbit:
                orbit = orbit_at(world.orbit.degrees + 8 * max(height, 2), world.orbit.radius)
            where = {"parent": planet.id, "orbit": orbit}
            self._place(f"{self.name} {noun}", kind="base", gravity=0.0, **where | fields)

        if starport is None and self.system.port:
            # On a nav map a satellite has no square, so there the port goes a quarter of the orbit ahead.
            ahead = orbit_at(planet.orbit.degrees + 90, planet.orbit.radius)
            apart = {"parent": "", "orbit": ahead, "motion": planet.motion} if on_nav_map else {}
            base(self._random.choice(_PORTS), 2, **apart)
        elif starport and starport in "AB":
            base("Highport", 2, no_fuel=False)
        elif starport and starport != "X":
            base("Starport", 0, no_fuel=world.no_fuel)
        known = "hidden" if self._survey.bases_are_secret else self.known
        for index, noun in enumerate(self._survey.bases):
            base(noun, 3 + index, no_fuel=True, known=known)

    def _somewhere_on(self, radius: float) -> Orbit:
        return orbit_at(self._random.randrange(360) + 0.5, radius)

    def _place(self, name: str, **fields: Any) -> Place:
        if self._survey.starport:
            # In Traveller only a starport sells fuel, and any gas giant can be skimmed.
            dry = fields["kind"] not in ("star", "gas-giant")
        else:
            dry = not self.system.port and fields["kind"] != "star"
        fields = {"known": self.known, "no_fuel": dry} | fields
        self.places.append(Place(id=new_id(self._ids), system=self.system.id, name=name, **fields))
        return self.places[-1]
