"""`navigator calc` for the presets."""

from typing import Annotated, Literal

from msgspec.structs import asdict

from navigator.campaign.fields import ALL, about
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_rule import Rule
from navigator.campaign.records import Lane, Ship, System
from navigator.homebrew.files import preset
from navigator.homebrew.measures import measured
from navigator.rulesets.own import figures
from navigator.rulesets.own.figures import Given
from navigator.travel.passage import Flags, Passage

Hexes = Annotated[int, about("Distance, in hexes", ALL, ge=1, le=1000)]


def lone_jump(rule: Rule, given: Given) -> Passage:
    """Between two ordinary systems, with whatever is not given at its default."""
    rule = measured(rule)
    port = System(id="", x=0.0, y=0.0)
    names = figures.ship_names(rule, None, Ship(id="", location=Location(), crewed=True), None)
    names |= {name: False for name in figures.all_read(rule) if name.startswith("crosses:")}
    names |= figures.system_names(rule, port) | figures.system_names(rule, port, "to_")
    names |= figures.lane_names(rule, Lane(id="", a="", b="") if rule.between.ways == "lanes" else None)
    return figures.jump_passage(rule, names | given)


class CepheusFlags(Flags, frozen=True, kw_only=True):
    """One Cepheus Engine jump, on a good plot."""

    distance: Hexes
    jump: Annotated[int, about("The drive's rating", ALL, ge=0, le=36)]
    tons: Annotated[float, about("The hull's tons", ALL, ge=1, le=1e9)]
    navigation: Annotated[int, about("The navigator's whole modifier", ALL, ge=-10, le=20)]
    engineering: Annotated[int, about("The engineer's whole modifier", ALL, ge=-10, le=20)]
    unrefined: Annotated[bool, about("The fuel is unrefined", ALL)] = False
    drive_hits: Annotated[int, about("Hits on the drive", ALL, ge=0, le=10)] = 0

    def passage(self) -> Passage:
        return lone_jump(preset("cepheus"), asdict(self))


class SwnFlags(Flags, frozen=True, kw_only=True):
    """One Stars Without Number spike drill."""

    distance: Hexes
    drive: Annotated[int, about("The spike drive's rating", ALL, ge=1, le=20)]
    pilot: Annotated[int, about("The pilot's whole modifier", ALL, ge=-10, le=20)]
    rutter: Annotated[Literal["month", "year", "old", "ancient", "none"], about("The age of the rutter", ALL)]
    trim: Annotated[bool, about("Trim the course", ALL)] = False
    rushed: Annotated[bool, about("Rush the drill", ALL)] = False

    def passage(self) -> Passage:
        return lone_jump(preset("swn"), asdict(self))


class PoolFlags(Flags, frozen=True, kw_only=True):
    """One trip under the preset with a pool of dice that can be pushed."""

    distance: Annotated[float, about("Distance, in parsecs", ALL, gt=0, le=1e6)]
    rating: Annotated[int, about("The drive's rating", ALL, ge=1, le=20)]
    dice: Annotated[int, about("Dice in the pilot's pool", ALL, ge=0, le=30)]
    push: Annotated[bool, about("Push whenever the first roll has no success", ALL)] = False
    nebula: Annotated[bool, about("The way crosses a nebula", ALL)] = False

    def passage(self) -> Passage:
        given: Given = {"distance": self.distance, "rating": self.rating, "pilot": self.dice, "push": self.push}
        return lone_jump(preset("pool"), given | {"crosses:nebula": self.nebula})
