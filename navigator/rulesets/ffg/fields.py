"""What the ruleset keeps on the campaign, a ship and a course."""

from typing import Annotated, Literal

from msgspec import Meta

from navigator.campaign.fields import ALL, CHARTED, RuleFields, about

Part = Literal["working", "damaged", "destroyed"]
MOST_RANKS = 10
MOST_EXTRA_DICE = 5
_IF_PILOTED = "They count only if the pilot flies."


class Options(RuleFields, frozen=True):
    ruleset = "ffg"
    each_square: Annotated[
        bool,
        about(
            "Harder with every square",
            ALL,
            "Astrogation takes a difficulty die for each square after the first, to five dice in all, not just one.",
        ),
    ] = False
    failure_stops: Annotated[
        bool,
        about("No jump on a failure", ALL, "Failed Astrogation leaves the ship where it is, instead of an incident."),
    ] = False
    square_cost: Annotated[
        float,
        about("Cost of a square", ALL, "Fuel and supplies for each square.", unit="cr", house=True, ge=0, le=1e9),
    ] = 50.0
    plotting_minutes: Annotated[
        float,
        about("Plotting time", ALL, "An extra success halves it.", unit="min", house=True, ge=0, le=1e6),
    ] = 10.0
    plotting_counts: Annotated[
        bool, about("Plotting moves the clock", ALL, "Adds the plotting time to each jump's hours.", house=True)
    ] = False
    accuracy_steps: Annotated[
        int,
        about(
            "Accuracy to arrive exactly",
            ALL,
            "So many successes bring a ship from the system's edge all the way to its destination.",
            house=True,
            ge=1,
            le=20,
        ),
    ] = 3


class Drive(RuleFields, frozen=True):
    """A ship's parts, and the crew who work them."""

    ruleset = "ffg"
    hyperdrive_class: Annotated[
        float, about("Hyperdrive class", CHARTED, "Multiplies the hours: lower is faster.", quick=True, ge=0.1, le=1000)
    ] = 2.0
    hyperdrive: Annotated[
        Part, about("Hyperdrive", CHARTED, "Damaged, it upgrades both checks; destroyed, no jump.", quick=True)
    ] = "working"
    navicomputer: Annotated[
        Part, about("Navicomputer", CHARTED, "Or its substitute. It counts as the hyperdrive does.", quick=True)
    ] = "working"
    intellect: Annotated[
        int, about("Astrogator's characteristic", CHARTED, "Usually Intellect.", ge=1, le=MOST_RANKS)
    ] = 3
    astrogation: Annotated[int, about("Astrogation ranks", CHARTED, "The astrogator's skill.", ge=0, le=MOST_RANKS)] = 1
    agility: Annotated[int, about("Pilot's characteristic", CHARTED, "Usually Agility.", ge=1, le=MOST_RANKS)] = 3
    piloting: Annotated[int, about("Piloting ranks", CHARTED, "The pilot's skill.", ge=0, le=MOST_RANKS)] = 1

    @property
    def parts(self) -> dict[str, Part]:
        return {"hyperdrive": self.hyperdrive, "navicomputer": self.navicomputer}


def _extra(title: str, help: str) -> Meta:
    return about(title, ALL, help, ge=0, le=MOST_EXTRA_DICE)


class Choices(RuleFields, frozen=True):
    """Chosen trip by trip."""

    ruleset = "ffg"
    piloted: Annotated[
        bool, about("Pilot flies", ALL, "A Piloting check can gain or lose time. The autopilot does neither.")
    ] = False
    boost: Annotated[
        int, about("Boost dice", ALL, "Added to Astrogation for help or good charts.", ge=0, le=MOST_EXTRA_DICE)
    ] = 0
    setback: Annotated[
        int, about("Setback dice", ALL, "Added to Astrogation for haste or poor charts.", ge=0, le=MOST_EXTRA_DICE)
    ] = 0
    skill_upgrades: Annotated[int, _extra("Skill upgrades", "Of Astrogation, as by the players' Destiny Point.")] = 0
    upgrades: Annotated[int, _extra("Difficulty upgrades", "Of Astrogation, as by the GM's Destiny Point.")] = 0
    pilot_boost: Annotated[int, _extra("Piloting: boost dice", _IF_PILOTED)] = 0
    pilot_setback: Annotated[int, _extra("Piloting: setback dice", _IF_PILOTED)] = 0
    pilot_skill_upgrades: Annotated[int, _extra("Piloting: skill upgrades", _IF_PILOTED)] = 0
    pilot_upgrades: Annotated[int, _extra("Piloting: difficulty upgrades", _IF_PILOTED)] = 0
