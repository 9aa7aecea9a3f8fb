"""Rules to start from in the editor: one for each common way of rolling, and the presets."""

from typing import NamedTuple

from msgspec.structs import replace

from navigator.campaign.parts.own_rule import Between, Check, Outcome, OwnField, Refuelling, Rule, Table, Unit
from navigator.campaign.records import Settings
from navigator.homebrew.files import PLAIN, preset

_MISHAP = (Outcome(on="failure", table="Mishaps"),)
_BANDS = (
    Outcome(on="6-", name="Miss", table="Mishaps"),
    Outcome(on="7-9", name="Late", hours="50%"),
    Outcome(on="10+", name="On time"),
)


class Starter(NamedTuple):
    title: str
    example: str
    rule: Rule


def starters(settings: Settings) -> list[Starter]:
    """Those that are not presets measure distance as the campaign's map does."""

    def rolling(skill: int, check: Check) -> Rule:
        blank = blank_rule(settings)
        on_a_grid = blank.between.unit != "parsecs"
        jump = OwnField(name="jump", kind="number", default=2, least=0, fill="" if on_a_grid else "gap")
        between = replace(blank.between, range="jump", hours="1 day", checks=(check,), refuel=(Refuelling(),))
        return Rule(
            fields=(jump, OwnField(name="pilot", default=skill)), between=between, tables=(new_table("Mishaps"),)
        )

    return [
        Starter(
            "Dice and a skill, against a target",
            "2d6 + Pilot for 8 or more, or d20 + a bonus",
            rolling(1, Check(name="Pilot", modifier="pilot", target="8", results=_MISHAP)),
        ),
        Starter("A pool of dice", "Count the sixes, and push a bad roll", preset("pool")),
        Starter(
            "Roll under a skill",
            "3d6 or d20, at or under Pilot",
            rolling(12, Check(name="Pilot", kind="under", dice="3d6", target="pilot", results=_MISHAP)),
        ),
        Starter(
            "Percentile",
            "d100, at or under Pilot",
            rolling(60, Check(name="Pilot", kind="percentile", target="pilot", results=_MISHAP)),
        ),
        Starter(
            "A hit, a partial hit or a miss",
            "2d6 + a stat: 10 or more, 7 to 9, or 6 and under",
            rolling(1, Check(name="Pilot", kind="bands", modifier="pilot", results=_BANDS)),
        ),
        Starter("No roll at all", "Any jump within the ship's range", preset(PLAIN)),
        Starter("Traveller or Cepheus Engine", "Jump ratings, starports, gas giants and misjumps", preset("cepheus")),
        Starter("Stars Without Number", "Spike drills, rutters and mishaps", preset("swn")),
    ]


def blank_rule(settings: Settings) -> Rule:
    unit: Unit = "hexes" if settings.grid == "hex" else "squares" if settings.grid == "square" else "parsecs"
    return Rule(between=Between(name="Jump", unit=unit, hours=""))


def new_table(name: str) -> Table:
    return Table(name=name, rows=(Outcome(on="1-6", text="Something goes wrong.", halt=True),))


def new_field(name: str) -> OwnField:
    """It starts at 1 and takes fractions, since a formula may well divide by it."""
    return OwnField(name=name, kind="number", default=1)
