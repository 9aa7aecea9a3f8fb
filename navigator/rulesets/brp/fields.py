"""What BRP keeps on a campaign's records."""

from typing import Annotated, Literal

from msgspec import Meta

from navigator.campaign.fields import ALL, CHARTED, GM, RuleFields, about

MOST_STEPS = 1_000_000
Tenth = Literal["failure", "success"]


class Fields(RuleFields, frozen=True):
    ruleset = "brp"


class Options(Fields, frozen=True):
    always_roll: Annotated[
        bool, about("Always roll", ALL, "Otherwise a jump shorter than the Navigation value needs no roll.")
    ] = False
    tenth_of: Annotated[
        Tenth, about("Drift 2 is a tenth of", ALL, "The text's example takes the chance of failure, its prose success.")
    ] = "failure"
    step: Annotated[
        float,
        about(
            "Step length", ALL, "Map distance over this, rounded up, is a jump's distance.", unit="pc", ge=1e-3, le=1e9
        ),
    ] = 5.0
    off_lane: Annotated[bool, about("Jumps off the lanes", ALL, "Untick to keep every ship to the lanes.")] = True
    jump_hours: Annotated[
        float, about("A jump takes", ALL, "Whatever its distance.", unit="h", house=True, gt=0, le=1e6)
    ] = 24.0
    drift_1_hours: Annotated[
        float,
        about("Drift 1 costs", ALL, "To limp in to orbit, for each step jumped.", unit="h", house=True, ge=0, le=1e6),
    ] = 24.0
    drift_2_hours: Annotated[
        float,
        about("Drift 2 costs", ALL, "To find its bearings, for each step jumped.", unit="h", house=True, ge=0, le=1e6),
    ] = 72.0
    flat_drifts: Annotated[
        bool, about("Drifts cost a flat time", ALL, "The times above, however long the jump was.", house=True)
    ] = False

    def recovery_hours(self, drift: int, steps: int) -> float:
        return (self.drift_1_hours if drift == 1 else self.drift_2_hours) * (1 if self.flat_drifts else steps)


class Crew(Fields, frozen=True):
    """On a ship."""

    navigation: Annotated[
        int, about("Navigation", CHARTED, "The characteristic, before the × 4: 5 is the best.", quick=True, ge=0, le=20)
    ] = 2
    sabotage: Annotated[
        int,
        about(
            "Sabotage",
            GM,
            "Taken off the active value until a repair. The crew's odds leave it out.",
            house=True,
            quick=True,
            ge=0,
            le=100,
        ),
    ] = 0
    bound_for: Annotated[str, about("Bound for, while adrift", CHARTED, refers="places", editor="none")] = ""
    drifted: Annotated[int, about("Steps of the jump that drifted", CHARTED, editor="none", ge=1)] = 1


class Span(Fields, frozen=True):
    """On a lane."""

    distance: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_STEPS)] | None,
        about("Distance", CHARTED, "Leave it empty to measure the map.", unit="steps"),
    ] = None
