"""What the ruleset keeps on the campaign, a ship, a lane, a system and a course."""

from typing import Annotated, Literal

from msgspec import Meta

from navigator.campaign.fields import ALL, CHARTED, GM, Positive, RuleFields, Value, about
from navigator.campaign.records import Settings

CLOSED, BEST = -4, 4
MOST_AMPLIFIER, MOST_OFF_ROAD, MOST_DRIVE, MOST_INTERDICTOR, MOST_HEXES = 5, 4, 99, 20, 1e9


def _price(level: str) -> Meta:
    return about(f"To level {level}", ALL, "From the next level.", unit="AU", house=True, ge=0, le=1_000_000_000)


class Improving(Value, frozen=True):
    to_minus_3: Annotated[int, _price("−3")] = 200
    to_minus_2: Annotated[int, _price("−2")] = 300
    to_minus_1: Annotated[int, _price("−1")] = 400
    to_0: Annotated[int, _price("0")] = 500
    to_1: Annotated[int, _price("1")] = 600
    to_2: Annotated[int, _price("2")] = 800
    to_3: Annotated[int, _price("3")] = 1000
    to_4: Annotated[int, _price("4")] = 1250


class Downgrading(Value, frozen=True):
    to_minus_4: Annotated[int, _price("−4")] = 400
    to_minus_3: Annotated[int, _price("−3")] = 350
    to_minus_2: Annotated[int, _price("−2")] = 300
    to_minus_1: Annotated[int, _price("−1")] = 300
    to_0: Annotated[int, _price("0")] = 300
    to_1: Annotated[int, _price("1")] = 300
    to_2: Annotated[int, _price("2")] = 250
    to_3: Annotated[int, _price("3")] = 250


class Options(RuleFields, frozen=True):
    ruleset = "moo3"
    turn_hours: Annotated[
        float,
        about(
            "Length of a turn",
            ALL,
            "On the campaign clock, unless the calendar counts turns of its own.",
            unit="h",
            house=True,
            ge=0.01,
            le=1e6,
        ),
    ] = 168.0
    improving: Annotated[Improving, about("Improving a lane", ALL, "The price of each level gained.", house=True)] = (
        Improving()
    )
    downgrading: Annotated[
        Downgrading, about("Downgrading a lane", ALL, "The price of each level lost.", house=True)
    ] = Downgrading()
    straight_line: Annotated[
        bool, about("Measure straight lines", ALL, "At 2.2 pc a hex, even on a hex grid. Otherwise hexes are counted.")
    ] = False

    def price(self, level: int, to: int) -> int:
        """Of one level up or down."""
        table = self.improving if to > level else self.downgrading
        return int(getattr(table, f"to_{to}".replace("-", "minus_")))


def turn_hours(settings: Settings) -> float:
    """A calendar that numbers turns has the last word, so that its numbers are the game's."""
    return settings.reckoning.turn_hours or Options.of(settings).turn_hours


class Drives(RuleFields, frozen=True):
    ruleset = "moo3"
    star: Annotated[
        int,
        about(
            "Star Drive",
            CHARTED,
            "100 points a level, by lane or wormhole. 0 is none.",
            quick=True,
            ge=0,
            le=MOST_DRIVE,
        ),
    ] = 3
    system: Annotated[
        int,
        about("System Drive", CHARTED, "25 points a level, in deep space. 0 is none.", quick=True, ge=0, le=MOST_DRIVE),
    ] = 4
    star_gates: Annotated[bool, about("Star Gates", CHARTED, "Lets System Drives use the lanes.")] = False
    off_road: Annotated[
        int, about("Off-road level", CHARTED, "Each takes 45 off deep space's 300 a hex.", ge=0, le=MOST_OFF_ROAD)
    ] = 0
    nebula_native: Annotated[bool, about("Native to a nebula", CHARTED, "Nebulae do it no harm.")] = False


class StarLane(RuleFields, frozen=True):
    ruleset = "moo3"
    level: Annotated[
        int, about("Lane level", CHARTED, "−4 is closed, 0 natural and 4 the best.", ge=CLOSED, le=BEST)
    ] = 0
    amplifier_a: Annotated[
        int, about("Amplifier at From", CHARTED, "Speeds ships that enter at that end.", ge=0, le=MOST_AMPLIFIER)
    ] = 0
    amplifier_b: Annotated[
        int, about("Amplifier at To", CHARTED, "Speeds ships that enter at that end.", ge=0, le=MOST_AMPLIFIER)
    ] = 0
    hexes: Annotated[Positive | None, about("Length", CHARTED, "If not the map's own distance.", unit="hexes")] = None


_WHOM = "It slows the ships of factions hostile to this one. With no owner it slows everyone."


class Interdictors(RuleFields, frozen=True):
    """A system's."""

    ruleset = "moo3"
    level: Annotated[
        int, about("Interdictor", CHARTED, "Levels off every lane coming in. 0 is none.", ge=0, le=MOST_INTERDICTOR)
    ] = 0
    owner: Annotated[str, about("Interdictor's owner", CHARTED, _WHOM, refers="factions")] = ""
    secret_level: Annotated[
        int, about("Secret interdictor", GM, "One that the players do not know of.", ge=0, le=MOST_INTERDICTOR)
    ] = 0
    secret_owner: Annotated[str, about("Secret interdictor's owner", GM, _WHOM, refers="factions")] = ""


class Orders(RuleFields, frozen=True):
    """Chosen trip by trip."""

    ruleset = "moo3"
    drive: Annotated[
        Literal["fastest", "star", "system"],
        about("Drive on lanes", ALL, "For a ship whose Star Gates give it the choice."),
    ] = "fastest"
