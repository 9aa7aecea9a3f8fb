"""What a ship keeps of its dealings with others: its timetable, its sensors, and where it was last seen."""

from typing import Annotated, Any

from navigator.campaign.fields import ALL, GM, Amount, Value, Whole, about
from navigator.campaign.parts.locations import Location
from navigator.campaign.trips import Status

MOST_CALLS = 100


class Call(Value, frozen=True, kw_only=True):
    """One stop of a timetable."""

    at: Annotated[Location, about("At", GM)]
    wait: Annotated[Amount, about("Waits", GM, "Such as 2 h or 3 d.", unit="h")] = 0.0


class Timetable(Value, frozen=True, kw_only=True):
    departs: Annotated[
        Amount | None,
        about("Leaves", GM, "A date, or a time such as 14 d. Empty for at once.", unit="h", editor="date"),
    ] = None
    calls: Annotated[tuple[Call, ...], about("Stops", GM, max_length=MOST_CALLS)] = ()
    loop: Annotated[bool, about("Loop", GM, "After the last stop it goes on to the first.")] = False
    dice: Annotated[
        bool, about("Roll for it", GM, "Otherwise it keeps to the planned times, unharmed and on its own fuel.")
    ] = False
    announced: Annotated[bool, about("Players know it", GM, "Their crew can then plan to meet it.")] = False
    passed: Annotated[int, about("Stops made", GM, editor="none", ge=0)] = 0

    @property
    def due_at(self) -> Call | None:
        """The stop that it makes next, if it has one left."""
        if not self.calls or (self.passed >= len(self.calls) and not self.loop):
            return None
        return self.calls[self.passed % len(self.calls)]


class Sensors(Value, frozen=True, kw_only=True):
    """A range of 0 is off."""

    nav: Annotated[Amount, about("On a nav map", ALL, unit="squares")] = 12.0
    orbits: Annotated[Amount, about("Among the orbits", ALL, unit="AU")] = 0.5
    galaxy: Annotated[Amount, about("Between the stars", ALL, unit="pc")] = 0.0


class Sighting(Value, frozen=True, kw_only=True):
    """A ship as it was when it left the range of the players' sensors."""

    hour: Annotated[Amount, about("When", ALL, unit="h")]
    at: Annotated[Location, about("Where", ALL)]
    status: Annotated[Status, about("Status", GM)] = "ready"
    fuel: Annotated[Amount, about("Fuel", GM)] = 0.0
    layers: Annotated[tuple[Whole, Whole, Whole], about("Shields, armor and hull", GM)] = (0, 0, 0)
    whole: Annotated[dict[str, Any] | None, about("The rest of what could be seen of it", GM)] = None


class Fix(Value, frozen=True):
    """Where a ship is at an hour, in normal space. It moves evenly from one fix to the next."""

    hour: Annotated[Amount, about("When", ALL, unit="h")]
    at: Annotated[Location, about("Where", ALL)]
    jumped: Annotated[bool, about("It came here through hyperspace", ALL)] = False
