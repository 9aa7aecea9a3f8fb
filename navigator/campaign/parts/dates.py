"""What is stored of a world that changes: dates from and until, a lane's closure, and the setting's own calendar."""

from typing import Annotated

from msgspec import Meta

from navigator.campaign.fields import ALL, Amount, Value, about

_TYPING = "A date, or a time such as 14 d."


class Dates(Value, frozen=True, kw_only=True):
    """Hours on the campaign clock. The start is inside the span and the end is not."""

    start: Annotated[
        Amount | None, about("From", ALL, f"{_TYPING} Empty means that it has begun.", unit="h", editor="date")
    ] = None
    end: Annotated[Amount | None, about("Until", ALL, f"{_TYPING} Empty means for good.", unit="h", editor="until")] = (
        None
    )
    announced: Annotated[
        bool, about("Players know the dates", ALL, "Otherwise they see only how things stand today.")
    ] = False

    def __post_init__(self) -> None:
        if self.start is not None and self.end is not None and self.end <= self.start:
            raise ValueError("Until must be later than From")

    def cover(self, hour: float) -> bool:
        hour = round(hour, 6)
        return (self.start is None or round(self.start, 6) <= hour) and (self.end is None or hour < round(self.end, 6))


class Closure(Dates, frozen=True, kw_only=True):
    reason: Annotated[str, about("Reason", ALL, "Such as Blockade. Players read this.", max_length=200)] = ""
    secret: Annotated[bool, about("Secret", ALL, "The players' map shows the lane open all the while.")] = False


class Reckoning(Value, frozen=True, kw_only=True):
    """How the setting counts its years, days and turns."""

    era: Annotated[str, about("Era", ALL, "Written after the year, such as ABY.", max_length=20)] = ""
    era_before: Annotated[
        str, about("Era before zero", ALL, "Such as BBY. Without it those years have a minus sign.", max_length=20)
    ] = ""
    day_hours: Annotated[
        float, about("Hours in a day", ALL, "The Gregorian calendar keeps its 24.", ge=1, le=10_000)
    ] = 24.0
    year_days: Annotated[
        int, about("Days in a year", ALL, "The Gregorian calendar keeps its own.", ge=1, le=100_000)
    ] = 365
    turn_hours: Annotated[
        Annotated[float, Meta(ge=0.01, le=1e6)] | None,
        about("Count turns of", ALL, "Dates then give the turn's number too.", unit="h"),
    ] = None
    first_turn: Annotated[int, about("First turn", ALL, "Its number when the clock reads 0.", ge=0, le=1_000_000)] = 1
