"""What a GM adds to any game: hazards of their own, and a ship's stores."""

from typing import Annotated, Literal

from navigator.campaign.fields import CHARTED, FAR, Amount, Value, about
from navigator.dice.notation import read_dice
from navigator.errors import NavigatorError

Look = Literal["dots", "crosses", "hatching", "haze"]


class Hazard(Value, frozen=True, kw_only=True):
    """It adds to whatever the kind of its terrain or region does. Its look is used only by one of no known kind."""

    name: Annotated[str, about("Kind", CHARTED, "Such as Minefield.", max_length=200)] = ""
    look: Annotated[Look, about("Look", CHARTED)] = "crosses"
    colour: Annotated[str, about("Colour", CHARTED, editor="colour", pattern=r"^#[0-9a-fA-F]{6}\Z")] = "#e8705f"
    # Forms ask how much harder it makes the check, which is this with its sign turned.
    modifier: Annotated[
        int, about("Modifier", CHARTED, "To the check. Negative is harder.", editor="harder", ge=-100, le=100)
    ] = 0
    damage: Annotated[
        str, about("Damage", CHARTED, "Dice or a number, such as 2d6, taken when that check fails.", max_length=40)
    ] = ""
    always: Annotated[bool, about("Always strikes", CHARTED, "The damage is taken even on a success.")] = False
    feels: Annotated[
        str, about("The crew feels", CHARTED, "Players read this, even while the hazard is hidden.", max_length=500)
    ] = ""

    def __post_init__(self) -> None:
        if self.damage and not (self.damage.isdecimal() and len(self.damage) < 10):
            try:
                read_dice(self.damage)
            except NavigatorError as error:
                raise ValueError(str(error)) from error


class Store(Value, frozen=True, kw_only=True):
    """A named counter aboard a ship, such as food or credits."""

    name: Annotated[str, about("Name", CHARTED, "Such as Food, Air or Credits.", max_length=80)]
    left: Annotated[float, about("Aboard", CHARTED, "Below 0, the ship is that much short.", ge=-FAR, le=FAR)] = 0.0
    per_day: Annotated[Amount, about("Used a day", CHARTED)] = 0.0
    per_jump: Annotated[Amount, about("Used a jump", CHARTED)] = 0.0
    per_port: Annotated[Amount, about("Used a port", CHARTED, "On refuelling, or on ending a journey at one.")] = 0.0
