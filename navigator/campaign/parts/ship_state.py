"""What is kept on a ship between one act of the GM's and the next: its last dice, and what its crew came across."""

from typing import Annotated, Literal

from navigator.campaign.fields import GM, Point, Value, about
from navigator.campaign.parts.locations import Location
from navigator.campaign.trips import Account

# Whether the players' screen has the ship's journey. They would not have known to plot a `gm-only` one.
CourseSeen = Literal["unshown", "shown", "gm-only"]


class KeptSymbol(Value, frozen=True):
    key: Annotated[str, about("Key", GM)]
    name: Annotated[str, about("Name", GM)]
    outline: Annotated[tuple[tuple[Point, ...], ...], about("Outline", GM)]


class KeptDie(Value, frozen=True):
    """A `Face`, as a file holds it."""

    sides: Annotated[int, about("Sides", GM)]
    text: Annotated[str, about("Text", GM)] = ""
    symbols: Annotated[tuple[KeptSymbol, ...], about("Symbols", GM)] = ()
    colour: Annotated[str, about("Colour", GM)] = ""
    name: Annotated[str, about("Name", GM)] = ""


class LastRoll(Value, frozen=True, kw_only=True):
    """The dice of a ship's last stage, which the log keeps only as text."""

    entry: Annotated[str, about("Its log entry", GM)]
    dice: Annotated[tuple[KeptDie, ...], about("The dice of its checks", GM)] = ()
    open_dice: Annotated[tuple[int, ...], about("Which of them the players saw", GM)] = ()
    warnings: Annotated[tuple[str, ...], about("Doubts about typed dice", GM)] = ()
    # The entry's lines between these say what the dice did. The working comes before, and the events after.
    first_line: Annotated[int, about("First line of the result", GM, ge=0)] = 0
    last_line: Annotated[int, about("Line after the result", GM, ge=0)] = 0
    flown: Annotated[tuple[str, ...], about("The log entries of stages flown all at once", GM)] = ()
    summary: Annotated[Account | None, about("One account of those", GM)] = None


class Discoveries(Value, frozen=True, kw_only=True):
    """Secrets that a crew has come across, until the GM reveals them or lets them lie."""

    met: Annotated[tuple[str, ...], about("Flown along or struck by on this journey", GM, refers="any")] = ()
    offered: Annotated[dict[str, bool], about("On offer, and whether plain to see", GM, refers="any")] = {}
    at: Annotated[Location | None, about("Where the ship was at that offer", GM)] = None
    declined: Annotated[tuple[str, ...], about("Not to be offered again in this system", GM, refers="any")] = ()
