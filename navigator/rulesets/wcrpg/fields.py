"""The options, and the fields that these rules add to ships, terrain and courses."""

from typing import Annotated, Literal, TypeVar

import msgspec

from navigator.campaign.fields import ALL, CHARTED, GM, Amount, RuleFields, Value, about
from navigator.campaign.parts.locations import Orbit
from navigator.campaign.trips import Course, Step

ID = "wcrpg"
Count = Literal["simple", "real"]
Method = Literal["simple", "realistic"]
Points = Annotated[int, msgspec.Meta(ge=0, le=1000)]
Factor = Annotated[float, msgspec.Meta(ge=0.001, le=1_000_000)]
Minutes = Annotated[float, msgspec.Meta(ge=0, le=1_000_000)]


class Fields(RuleFields, frozen=True):
    ruleset = ID


def _fuel_in(ground: str) -> msgspec.Meta:
    return about(ground, ALL, f"Multiplies fuel where the worst terrain is {ground.lower()}.", unit="×", house=True)


class FuelFactors(Value, frozen=True):
    extremely_easy: Annotated[Factor, _fuel_in("Extremely easy")] = 1.0
    easy: Annotated[Factor, _fuel_in("Easy")] = 1.0
    moderate: Annotated[Factor, _fuel_in("Moderate")] = 1.0
    difficult: Annotated[Factor, _fuel_in("Difficult")] = 1.0
    very_difficult: Annotated[Factor, _fuel_in("Very difficult")] = 1.0
    extremely_difficult: Annotated[Factor, _fuel_in("Extremely difficult")] = 1.0


class Options(Fields, frozen=True):
    count: Annotated[
        Count,
        about(
            "Count",
            ALL,
            "On a nav map: simple adds the two axes, real takes the straight line.",
            quick=True,
            only="nav",
        ),
    ] = "real"
    method: Annotated[
        Method,
        about(
            "Orbit method",
            ALL,
            "Simple compares the two orbits, realistic takes the straight line.",
            quick=True,
            only="orbits",
        ),
    ] = "realistic"
    square_km: Annotated[
        float, about("Nav-map square", ALL, "The book's transit example uses 1,000 km.", unit="km", ge=0.001, le=1e9)
    ] = 10_000.0
    round_squares: Annotated[
        bool, about("Whole squares", ALL, "Round the count to nearest. The book's transit example does not.")
    ] = True
    whole_au: Annotated[
        bool, about("Whole AU", ALL, "Round as the book's prose says. Its examples keep their decimals.")
    ] = False
    saves_ten: Annotated[
        bool,
        about("Criticals save ten minutes", ALL, "At least ten minutes come off, instead of at least ten remaining."),
    ] = False
    critical_step: Annotated[
        int, about("Critical step", ALL, "A success is critical up to the DC over this.", house=True, ge=1, le=1000)
    ] = 10
    critical_from: Annotated[
        Points,
        about("Critical failure from", ALL, "A failure is critical from this plus the DC over the step.", house=True),
    ] = 90
    gravity_squares: Annotated[
        Factor,
        about("Squares an extra AU", ALL, "What each AU added by gravity comes to on a nav map.", house=True),
    ] = 10.0
    fuel_factors: Annotated[
        FuelFactors, about("Fuel by terrain", ALL, "The worst terrain class on the way multiplies fuel.", house=True)
    ] = FuelFactors()
    ramscoop_factor: Annotated[
        Factor, about("Ramscoops", ALL, "How much faster they refuel at a gas giant.", unit="×", house=True)
    ] = 2.0
    stealth_hours: Annotated[
        float, about("Stealth Check every", ALL, "The book makes one each full hour.", unit="h", ge=0.1, le=1e6)
    ] = 1.0
    encounter_cap: Annotated[
        Points | None, about("Most random encounters", ALL, "In one transit; 0 makes no Checks.", house=True)
    ] = 3
    uncapped: Annotated[
        bool, about("Encounters as written", ALL, "Every failed Stealth Check is one, however long the transit.")
    ] = False
    encounter_groups: Annotated[
        int,
        about("Group encounters into", ALL, "The most that interrupt one transit.", house=True, ge=1, le=1000),
    ] = 6
    surface_minutes: Annotated[
        Minutes, about("Launch or landing takes", ALL, "The book gives no time.", unit="min", house=True)
    ] = 10.0
    recharge_hours: Annotated[
        Annotated[float, msgspec.Meta(ge=0.001, le=1e6)] | None,
        about(
            "Shields recharge in",
            ALL,
            "They are full after this long without damage. Empty means only by repair.",
            unit="h",
            house=True,
        ),
    ] = 1.0

    @property
    def cap(self) -> int | None:
        return None if self.uncapped else self.encounter_cap


class Vessel(Fields, frozen=True):
    piloting: Annotated[
        Points,
        about("Piloting", CHARTED, "Points in Starship Piloting, or Vehicle Piloting for small craft.", quick=True),
    ] = 25
    stealth: Annotated[Points, about("Stealth", CHARTED, "Points in the pilot's Stealth skill.")] = 25
    navigation: Annotated[Points, about("Navigation", CHARTED, "A tenth of this score adds to both skills.")] = 100
    technology: Annotated[
        Points, about("Technology DC", CHARTED, "For the Check that tells the crew what they face.", house=True)
    ] = 50
    engine_damage: Annotated[
        Points, about("Engine damage", CHARTED, "Comes off the DC of transits, launches and landings.", quick=True)
    ] = 0
    has_impulse: Annotated[bool, about("Impulse engine", CHARTED, "Under impulse, time does not lower the DC.")] = True
    impulse_factor: Annotated[Factor, about("Impulse speed", CHARTED, "Times the top speed.", unit="×")] = 70.0
    squares_a_point: Annotated[Factor, about("Squares a fuel point", CHARTED, "Fuel efficiency on a nav map.")] = 5.0
    au_a_point: Annotated[Factor, about("AU a fuel point", CHARTED, "Fuel efficiency between orbits.")] = 0.3
    refuel_points: Annotated[Factor, about("Takes on", CHARTED, "When refuelling, in the time below.", unit="fuel")] = (
        107.0
    )
    refuel_minutes: Annotated[
        Minutes, about("Takes that on in", CHARTED, "The time for that much fuel.", unit="min")
    ] = 198.0
    ramscoops: Annotated[bool, about("Ramscoops", CHARTED, "They refuel faster at a gas giant.")] = False
    # The orbit last entered. It counts only while the ship is still above that place.
    orbiting: Annotated[str, about("Orbiting", CHARTED, refers="places", editor="none")] = ""
    orbit_ends: Annotated[Amount, about("Orbit decays at", CHARTED, unit="h", editor="none")] = 0.0
    launched: Annotated[bool, about("Launched into this orbit", CHARTED, editor="none")] = False
    falling: Annotated[bool, about("The orbit has decayed", CHARTED, editor="none")] = False
    boosted: Annotated[Amount | None, about("Last boost", CHARTED, unit="h", editor="none")] = None
    recharged_at: Annotated[Amount | None, about("Shields are full at", CHARTED, unit="h", editor="none")] = None
    shocked: Annotated[tuple[str, ...], about("Shockwaves that have struck it", GM, editor="none")] = ()
    # A ship that has just come in to a planet from one of its moons.
    from_moon: Annotated[Orbit | None, about("The moon's orbit, in km", GM, editor="none")] = None
    left_moon: Annotated[Amount, about("Left the moon at", GM, unit="h", editor="none")] = 0.0

    @property
    def piloting_dc(self) -> int:
        return self.piloting + self.navigation // 10

    @property
    def stealth_dc(self) -> int:
        return self.stealth + self.navigation // 10


class Exposure(Fields, frozen=True):
    level: Annotated[
        str, about("Radiation level", GM, "Quoted to the GM when the crew must make Fortitude saves.", max_length=200)
    ] = ""


ShieldsUp = Annotated[
    bool, about("Shields up to land", ALL, "Lowered, they take none of a rough descent's damage.", only="landing")
]


class Choices(Fields, frozen=True):
    impulse: Annotated[
        Literal["auto", "on", "off"],
        about("Impulse", ALL, "Auto engages it between planets, but not on a nav map or among moons."),
    ] = "auto"
    shields_up: ShieldsUp = True


class Descent(Fields, frozen=True):
    coordinates: Annotated[str, about("Coordinates", ALL, "Where on the surface to set down.", max_length=200)] = ""
    uncontrolled: Annotated[bool, about("Uncontrolled", ALL, "An uncontrolled descent halves the DC.")] = False
    shields_up: ShieldsUp = True


class Drag(Fields, frozen=True):
    lasts: Annotated[
        float,
        about("It now decays in", GM, "As when rings lie in its path. A boost resets it.", unit="h", gt=0, le=1e9),
    ] = 24.0


class Remnant(Fields, frozen=True):
    star: Annotated[str, about("Star", GM, refers="terrain", editor="none")] = ""
    becomes: Annotated[
        Literal["white-dwarf", "neutron-star", "black-hole"],
        about(
            "Becomes", GM, "A nova leaves a white dwarf, a hypernova a black hole, and a supernova any of the three."
        ),
    ] = "white-dwarf"


F = TypeVar("F", bound=Fields)


def chosen(form: type[F], step: Step | Course) -> F:
    """A step carries either its course's choices or an offer's form, so each reads only its own fields."""
    given = step.rules.get(ID, {})
    return msgspec.convert({name: given[name] for name in form.__struct_fields__ if name in given}, form)
