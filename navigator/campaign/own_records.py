"""The GM's roll tables, which the players never get."""

from typing import Annotated, Literal

from navigator.campaign.fields import GM, about
from navigator.campaign.parts.own_rule import MOST_ROWS
from navigator.campaign.records import Record

Use = Literal["by-hand", "mishap", "incident", "despair", "encounter"]


class RollTable(Record, frozen=True, kw_only=True):
    table = "roll_tables"
    name: Annotated[str, about("Name", GM, max_length=200)] = ""
    dice: Annotated[str, about("Dice", GM, max_length=40)] = "d6"
    rows: Annotated[
        tuple[tuple[str, str], ...],
        about("Rows", GM, "Type or paste them, one to a line: 1-2 Pirates.", editor="rows", max_length=MOST_ROWS),
    ] = ()
    use: Annotated[Use, about("Used for", GM)] = "by-hand"
    where: Annotated[
        str, about("Only in", GM, "A territory, faction, region or hazard.", refers="any", editor="area")
    ] = ""
    chance: Annotated[
        int, about("Chance of an encounter", GM, "On each stage flown there.", unit="%", ge=0, le=100)
    ] = 0
