"""The calendar that a game's new campaigns begin with."""

from typing import Annotated, Literal

from navigator.campaign.fields import ALL, Value, about
from navigator.campaign.parts.dates import Reckoning


class GameCalendar(Value, frozen=True, kw_only=True):
    """Its fields are those of the same names in a campaign's settings. By default it only counts days."""

    calendar: Annotated[Literal["stardate", "day-count", "gregorian"], about("Calendar", ALL)] = "day-count"
    start_year: Annotated[int, about("Start year", ALL, ge=-999_999, le=999_999)] = 1
    reckoning: Annotated[Reckoning, about("Eras and lengths", ALL)] = Reckoning()
