"""What the GM has written on the sheet of an encounter that is still going on."""

from typing import Annotated, Literal

from navigator.campaign.fields import GM, Amount, Value, Whole, about

CombatFate = Literal["", "destroyed", "fled", "ejected"]


class Combatant(Value, frozen=True, kw_only=True):
    """One row of the sheet. It is a ship on the map, or else one craft of the group that was met."""

    ship: Annotated[str, about("Ship", GM, refers="ships", vital=True)] = ""
    craft: Annotated[str, about("Craft", GM, refers="roster", vital=True)] = ""
    opposing: Annotated[bool, about("It is on the side that was met", GM)] = False
    damage: Annotated[Whole, about("Damage taken", GM)] = 0
    fuel: Annotated[Amount, about("Fuel burnt", GM)] = 0.0
    fate: Annotated[CombatFate, about("Fate", GM)] = ""
    keep: Annotated[bool, about("Keep it as a ship", GM)] = False


class Fight(Value, frozen=True, kw_only=True):
    """No ship is changed by what is written here until the encounter ends."""

    entry: Annotated[str, about("Its log entry", GM)] = ""
    rows: Annotated[tuple[Combatant, ...], about("Craft on both sides", GM)] = ()
    hours: Annotated[Amount, about("Time taken", GM, "Such as 10 min.", unit="h")] = 0.0
    line: Annotated[str, about("A line for the players", GM, max_length=2000)] = ""
    scan_roll: Annotated[int | None, about("The roll made to size up the other side", GM)] = None
    scanned: Annotated[bool, about("That roll succeeded", GM)] = False
