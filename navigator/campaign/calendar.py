"""The campaign clock as a date."""

from datetime import date, timedelta

from navigator.campaign.records import Settings
from navigator.figures import nearest

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_DAYS_IN_400_YEARS = 146_097


def date_of(settings: Settings, clock: float) -> str:
    days, minutes = divmod(nearest(clock * 60), 24 * 60)
    days += settings.start_day - 1
    time = f"{minutes // 60:02}:{minutes % 60:02}"
    if settings.calendar == "day-count":
        return f"Day {days + 1} {time}"
    if settings.calendar == "stardate":
        return f"{settings.start_year + days // 365}.{days % 365 + 1:03} {time}"
    # The calendar repeats every 400 years, which lets campaigns run past datetime's year 9999.
    cycles, days = divmod(days, _DAYS_IN_400_YEARS)
    stand_in = 2000 + settings.start_year % 400
    day = date(stand_in, 1, 1) + timedelta(days)
    return f"{day.day} {_MONTHS[day.month - 1]} {settings.start_year + cycles * 400 + day.year - stand_in} {time}"
