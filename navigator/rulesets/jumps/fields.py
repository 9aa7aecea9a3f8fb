"""The figures of a jump. All are house values: the game has no rules for travel between the stars."""

from typing import Annotated

from navigator.campaign.fields import ALL, CHARTED, Amount, RuleFields, about


class Options(RuleFields, frozen=True):
    ruleset = "jumps"
    hours: Annotated[Amount, about("Jump time", ALL, "Unless the lane has its own.", unit="h", house=True)] = 1.0
    fuel: Annotated[Amount, about("Jump fuel", ALL, "Unless the lane has its own.", house=True)] = 5.0


class LaneFields(RuleFields, frozen=True):
    ruleset = "jumps"
    hours: Annotated[
        Amount | None, about("Jump time", CHARTED, "Leave empty for the campaign's.", unit="h", house=True)
    ] = None
    fuel: Annotated[Amount | None, about("Jump fuel", CHARTED, "Leave empty for the campaign's.", house=True)] = None
