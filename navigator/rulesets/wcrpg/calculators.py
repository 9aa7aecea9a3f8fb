"""The flags of `navigator calc`."""

import re
from typing import Annotated

from msgspec import Meta

from navigator.campaign.fields import ALL, about
from navigator.campaign.parts.locations import read_orbit, read_square
from navigator.campaign.records import Atmosphere, KnownTerrain
from navigator.campaign.typed import read_number
from navigator.errors import NavigatorError
from navigator.rulesets.wcrpg.check import Skill
from navigator.rulesets.wcrpg.damage import UNBREAKABLE, Defences
from navigator.rulesets.wcrpg.distance import Distance, between_planets, on_nav_map
from navigator.rulesets.wcrpg.fields import Count, Method, Options, Points, Vessel
from navigator.rulesets.wcrpg.orbit import World
from navigator.rulesets.wcrpg.surface import Landing, Launch
from navigator.rulesets.wcrpg.terrain import TABLE, Hazard
from navigator.rulesets.wcrpg.transit import Transit
from navigator.travel.passage import Flags, Passage

Layer = Annotated[int, Meta(ge=0, le=1_000_000)]
_SPEED = re.compile(r"(.*?)\s*(kps|kph|km/s|km/h)", re.IGNORECASE)
_FASTEST = 1e12


def read_speed(text: str) -> tuple[float, str]:
    if not (match := _SPEED.fullmatch(text.strip())) or not match[1]:
        raise NavigatorError(f"“{text}” is not a speed. Write it with its unit, as 100kps or 36000kph.")
    if not 0 < (speed := read_number(match[1])) <= _FASTEST:
        raise NavigatorError(f"The speed must be more than 0 and at most {_FASTEST:,.0f}, not {text.strip()}.")
    return speed, "kps" if match[2].lower().endswith("s") else "kph"


class Piloted(Flags, frozen=True, kw_only=True):
    skill: Annotated[Points, about("The pilot's whole DC", ALL)]
    engine_damage: Annotated[Points, about("Engine damage", ALL)] = 0
    shields: Annotated[Layer, about("Shields", ALL, "They count once --hull is given.")] = 0
    armor: Annotated[Layer, about("Armor", ALL, "It counts once --hull is given.")] = 0
    hull: Annotated[Layer | None, about("Hull", ALL, "Without it, damage is counted but nothing gives way.")] = None

    @property
    def pilot(self) -> Skill:
        return Skill(self.skill, engine_damage=self.engine_damage)

    def defences(self, *, nebula: bool = False) -> Defences:
        if self.hull is None and (self.shields or self.armor):
            raise NavigatorError("Give --hull along with --shields or --armor.")
        return UNBREAKABLE if self.hull is None else Defences(0 if nebula else self.shields, self.armor, self.hull)


class Trip(Piloted, frozen=True, kw_only=True):
    speed: Annotated[str, about("The speed flown", ALL, "Such as 100kps or 36000kph.")]
    impulse: Annotated[bool, about("That is an impulse speed", ALL, "Time does not lower the DC.")] = False
    terrain: Annotated[
        tuple[KnownTerrain, ...], about("Terrain", ALL, "It counts each time it is given.", max_length=50)
    ] = ()
    erupting: Annotated[bool, about("A nova or supernova is happening now", ALL, "Its shockwave strikes.")] = False
    proximity: Annotated[bool, about("Pass close to system-wide terrain", ALL, "Its class gets worse.")] = False
    stealth: Annotated[Points | None, about("The pilot's Stealth DC", ALL, "Without it, no Stealth Checks.")] = None
    saves_ten: Annotated[bool, about("A critical success saves at least ten minutes", ALL)] = False

    def transit(self, distance: Distance, options: Options) -> Transit:
        speed, unit = read_speed(self.speed)
        hazards = tuple(
            Hazard(
                kind,
                share=None if TABLE[kind].system_wide and not self.proximity else 1.0,
                erupting=self.erupting or kind == "hypernova",
            )
            for kind in self.terrain
        )
        return Transit(
            distance=distance,
            moves=any(distance.legs),
            speed=speed,
            speed_unit=unit,
            impulse=self.impulse,
            skill=self.pilot,
            options=options,
            hazards=hazards,
            untouched_at=1.0,  # with no map there is no place on the way, so even a lost ship's time is the Check's
            gravity_scale=distance.scale,
            stealth=self.stealth,
            defences=self.defences(nebula="nebula" in self.terrain),
        )


class NavFlags(Trip, frozen=True, kw_only=True):
    """WCRPG: a transit on a nav map."""

    from_: Annotated[str, about("The square to start from", ALL, "Such as 96x87.")]
    to: Annotated[str, about("The square to go to", ALL)]
    via: Annotated[tuple[str, ...], about("A waypoint", ALL, "Repeat it for more.", max_length=1000)] = ()
    count: Annotated[Count, about("How squares are counted", ALL)] = "real"
    square_km: Annotated[float, about("The width of a square in km", ALL, ge=0.001, le=1e9)] = 10_000.0
    round_squares: Annotated[bool, about("Keep the count's decimals", ALL)] = True

    def passage(self) -> Passage:
        options = Options(
            count=self.count, square_km=self.square_km, round_squares=self.round_squares, saves_ten=self.saves_ten
        )
        squares = [read_square(text) for text in (self.from_, *self.via, self.to)]
        return self.transit(on_nav_map(squares, options, Vessel()), options)


class OrbitFlags(Trip, frozen=True, kw_only=True):
    """WCRPG: a transit between orbits."""

    from_: Annotated[str, about("The quadrant and AU to start from", ALL, "Such as Q1:0.177.")]
    to: Annotated[str, about("The quadrant and AU to go to", ALL)]
    via: Annotated[tuple[str, ...], about("A waypoint", ALL, "Repeat it for more.", max_length=1000)] = ()
    method: Annotated[Method, about("How distance is measured", ALL)] = "realistic"
    whole_au: Annotated[bool, about("Round to whole AU, as the book's prose says", ALL)] = False

    def passage(self) -> Passage:
        options = Options(method=self.method, whole_au=self.whole_au, saves_ten=self.saves_ten)
        orbits = [read_orbit(text) for text in (self.from_, *self.via, self.to)]
        return self.transit(between_planets(orbits, options, Vessel()), options)


class Surface(Piloted, frozen=True, kw_only=True):
    gravity: Annotated[float, about("Gravity in g", ALL, ge=0, le=1000)]
    atmosphere: Annotated[Atmosphere, about("Atmosphere", ALL)]


class LandingFlags(Surface, frozen=True, kw_only=True):
    """WCRPG: a landing."""

    uncontrolled: Annotated[bool, about("An uncontrolled descent", ALL, "It halves the DC.")] = False

    def passage(self) -> Passage:
        return Landing(
            world=World(self.gravity, self.atmosphere),
            skill=self.pilot,
            options=Options(),
            defences=self.defences(),
            uncontrolled="By choice." if self.uncontrolled else "",
        )


class LaunchFlags(Surface, frozen=True, kw_only=True):
    """WCRPG: a launch into orbit."""

    def passage(self) -> Passage:
        world = World(self.gravity, self.atmosphere)
        return Launch(world=world, skill=self.pilot, options=Options(), defences=self.defences())
