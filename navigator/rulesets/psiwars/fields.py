"""What Psi-Wars keeps on a campaign's records."""

from typing import Annotated, Literal

from msgspec import Meta

from navigator.campaign.fields import ALL, CHARTED, GM, Point, RuleFields, Value, about
from navigator.campaign.trips import Hop

Skill = Annotated[int, Meta(ge=0, le=100)]
Penalty = Annotated[int, Meta(ge=0, le=10)]
Rating = Annotated[int, Meta(ge=1, le=100)]
LightJumper = Literal["no", "plotting", "charging"]
PERK_SKILL = 16  # Smooth Jump and Smuggler Lane each need a skill this high


class Fields(RuleFields, frozen=True):
    ruleset = "psiwars"


class Options(Fields, frozen=True):
    ignore_fuel: Annotated[bool, about("Ignore fuel", ALL, "Ships skip on without refuelling.")] = False
    one_roll: Annotated[
        bool, about("One roll a journey", ALL, "One Navigation roll at the journey's worst, not one for each skip.")
    ] = False
    off_lane: Annotated[
        Penalty,
        about(
            "Difficulty off the lanes", ALL, "It is never less than that of a lane between the same two.", house=True
        ),
    ] = 6
    refuel_hours: Annotated[
        float, about("Refuelling takes", ALL, "About a day, at any port.", unit="h", ge=0, le=1e6)
    ] = 24.0
    chart_hours: Annotated[
        float, about("Cartography takes", ALL, "To draw or study a chart.", unit="h", house=True, ge=0, le=1e6)
    ] = 1.0
    bearings_hours: Annotated[
        float,
        about(
            "Finding bearings takes", ALL, "Each Navigation roll of a lost ship.", unit="h", house=True, ge=0, le=1e6
        ),
    ] = 1.0


class SystemPair(Value, frozen=True):
    """The direct way between two systems, in either direction, on a lane or off."""

    a: Annotated[str, about("Between", CHARTED, refers="systems", vital=True)] = ""
    b: Annotated[str, about("And", CHARTED, refers="systems", vital=True)] = ""

    @property
    def ends(self) -> frozenset[str]:
        return frozenset((self.a, self.b))


class Chart(SystemPair, frozen=True):
    bonus: Annotated[int, about("Bonus", CHARTED, "It removes at most half the difficulty.", ge=1, le=5)] = 1


class Flown(SystemPair, frozen=True):
    lane: Annotated[str, about("By lane", CHARTED, refers="lanes")] = ""


class Crew(Fields, frozen=True):
    """On a ship: its hyperdrive, and the best of its crew."""

    navigation: Annotated[Skill, about("Navigation", CHARTED, "Navigation (Hyperspace).", quick=True)] = 12
    rating: Annotated[
        Rating, about("Drive rating", CHARTED, "Each is 10 pc an hour, and fuel for one skip.", quick=True)
    ] = 2
    burnt: Annotated[int, about("Skips since refuel", CHARTED, "0 is a full tank.", quick=True, ge=0, le=100)] = 0
    disabled: Annotated[bool, about("Hyperdrive disabled", CHARTED, "It cannot jump until it is repaired.")] = False
    spatial_sense: Annotated[
        bool, about("3D Spatial Sense", CHARTED, "+2 to Navigation. Tick it only if the skill leaves that out.")
    ] = False
    mechanic: Annotated[Skill, about("Mechanic", CHARTED, "Mechanic (Starship), to rush the charge.")] = 12
    cartography: Annotated[Skill, about("Cartography", CHARTED, "To chart a route after flying it.")] = 10
    area_knowledge: Annotated[Skill, about("Area Knowledge", CHARTED, "The complementary roll for Navigation.")] = 10
    region: Annotated[
        str, about("Region known", CHARTED, "What the Area Knowledge is of. With none, anywhere.", refers="regions")
    ] = ""
    light_jumper: Annotated[
        LightJumper, about("Light-Jumper", CHARTED, "Perk: ignores up to −2 for haste on one of the two rolls.")
    ] = "no"
    smooth_jump: Annotated[
        bool, about("Smooth Jump", CHARTED, "Perk: no Navigation roll on a milk run. Needs Navigation 16.")
    ] = False
    smuggler_lanes: Annotated[
        tuple[SystemPair, ...],
        about("Smuggler Lanes", CHARTED, "Perk: difficulty 0 on a route in the region known. Needs Area Knowledge 16."),
    ] = ()
    charts: Annotated[tuple[Chart, ...], about("Star charts", CHARTED, "Each eases one route for this ship.")] = ()
    flown: Annotated[tuple[Flown, ...], about("Last trip, for Cartography", GM, editor="none")] = ()

    @property
    def fuel(self) -> int:
        return max(self.rating - self.burnt, 0)

    def chart_of(self, route: SystemPair) -> int:
        return max((chart.bonus for chart in self.charts if chart.ends == route.ends), default=0)


class Choices(Fields, frozen=True):
    """Made trip by trip."""

    time_taken: Annotated[
        int,
        about(
            "Time taken",
            GM,
            "Haste: −1 for each 10% off the plotting. +1 to +5: 2, 4, 8, 15 or 30 times as long.",
            ge=-9,
            le=5,
        ),
    ] = 0
    rush: Annotated[
        int, about("Rush the charge", GM, "A Mechanic roll at −1 for each 10% saved: 8 is one minute.", ge=0, le=8)
    ] = 0
    precision: Annotated[
        Penalty, about("Precision", GM, "The penalty for coming out just where bound, such as past a blockade.")
    ] = 0
    weather: Annotated[
        int, about("Weather", GM, "A penalty for the whole trip. A worse storm on the map counts instead.", ge=0, le=4)
    ] = 0
    complementary: Annotated[
        bool, about("Roll Area Knowledge", GM, "A complementary roll: +2, +1, −1 or −2 to Navigation.")
    ] = False
    plotted: Annotated[
        bool, about("Plotted beforehand", GM, "The first skip waits only for the charge, as in a planned escape.")
    ] = False
    milk_run: Annotated[bool, about("Milk run", GM, "No part of the adventure: Smooth Jump needs no roll.")] = False


class Orders(Choices, frozen=True):
    """On a step: the trip's choices, and how this skip stands in the trip."""

    later: Annotated[bool, about("Not the trip's first skip", GM, editor="none")] = False
    # A hop belongs to the step that finishes it, so that a journey lists each once.
    onward: Annotated[Hop | None, about("The hop that the skip ends along", GM, vital=True, editor="none")] = None
    setting_out: Annotated[Point | None, about("Where a hop from deep space began", GM, editor="none")] = None
    bound_for: Annotated[Point | None, about("Where a hop to deep space ends", GM, editor="none")] = None


class Current(Fields, frozen=True):
    """On a lane."""

    difficulty: Annotated[
        Penalty, about("Difficulty", CHARTED, "0 for a standard hyperlane, 1 to 10 for a trickier connection.")
    ] = 0
    chart: Annotated[
        int, about("Published chart", CHARTED, "A bonus that every ship has, to half the difficulty.", ge=0, le=5)
    ] = 0


class Approach(Fields, frozen=True):
    """On a system."""

    difficulty: Annotated[
        Penalty | None,
        about("Off-lane difficulty", CHARTED, "To reach it off the lanes: high for a shoal, low for a safe harbor."),
    ] = None


class Storm(Fields, frozen=True):
    """On a region."""

    weather: Annotated[
        int,
        about("Hyperspace weather", CHARTED, "If it is a storm, the penalty on each leg that touches it.", ge=1, le=4),
    ] = 2
