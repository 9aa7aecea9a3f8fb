"""How long an orbit lasts, and how a ship's is kept track of."""

from typing import NamedTuple

from msgspec import Struct

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Atmosphere, Place, Ship
from navigator.campaign.trips import Effect, Event, Line
from navigator.figures import count, duration, number, worded
from navigator.rulesets.wcrpg.fields import ID, Vessel

HOURS_A_YEAR = 365 * 24
BOOST_HOURS = 24
BODIES = ("star", "planet", "gas-giant", "moon")


class Air(NamedTuple):
    modifier: int
    damage: int  # times the degree of failure
    drag: int  # years off an orbit


AIR: dict[Atmosphere, Air] = {
    "none": Air(0, 1, 0),
    "very-thin": Air(5, 1, 1),
    "thin": Air(10, 1, 4),
    "moderate": Air(15, 2, 9),
    "thick": Air(20, 3, 16),
    "very-thick": Air(25, 4, 25),
}


class World(Struct, frozen=True):
    gravity: float
    atmosphere: Atmosphere
    id: str = ""

    @classmethod
    def of(cls, place: Place) -> "World":
        return cls(place.gravity, place.atmosphere, place.id)

    @property
    def air(self) -> Air:
        return AIR[self.atmosphere]

    @property
    def sources(self) -> tuple[str, ...]:
        return (self.id,) if self.id else ()

    def orbit_years(self, *, launched: bool) -> float:
        return max(28 - self.gravity - self.air.drag, 0) / (2 if launched else 1)

    def orbit_hours(self, *, launched: bool) -> float:
        """An orbit of no life still leaves a minute in which to fly on."""
        return self.orbit_years(launched=launched) * HOURS_A_YEAR or 1 / 60

    def orbit_line(self, *, launched: bool) -> Line:
        why = f"28 − {number(self.gravity)} g − {self.air.drag} for the atmosphere ({worded(self.atmosphere).lower()})"
        years = count(self.orbit_years(launched=launched), "year")
        return Line(
            "Stable orbit", years, why + (", halved after a launch." if launched else "."), sources=self.sources
        )

    def entered(self, hour: float, clock: float, *, launched: bool, lasts: float | None = None) -> Event:
        """The ship takes up an orbit, `hour` into a stage begun at `clock`. It `lasts` its full life unless told."""
        lasts = lasts or self.orbit_hours(launched=launched)
        told = f"In orbit, which will decay in {duration(lasts)}."
        effects = noted(orbiting=self.id, orbit_ends=clock + hour + lasts, launched=launched, falling=False)
        return Event(hour=hour, text=told, told=told, effects=effects, sources=self.sources)


def noted(**values: object) -> tuple[Effect, ...]:
    """Changes to the ship's own fields."""
    return tuple(Effect(field=f"{ID}.{name}", to=value) for name, value in values.items())


class Orbiting(NamedTuple):
    world: World
    hours_left: float
    launched: bool = False
    falling: bool = False


def orbit_now(campaign: Campaign, ship: Ship) -> Orbiting | None:
    """None unless the ship is above a body. One that was put there, not flown there, has a full orbit."""
    place = campaign.places.get(ship.location.place)
    if not place or place.kind not in BODIES or ship.location.surface is not None or ship.status == "destroyed":
        return None
    world, vessel = World.of(place), Vessel.of(ship)
    left = vessel.orbit_ends - campaign.settings.clock
    if vessel.orbiting == place.id and (vessel.falling or round(left, 6) >= 0):
        return Orbiting(world, max(left, 0.0), vessel.launched, vessel.falling)
    return Orbiting(world, world.orbit_hours(launched=False))
