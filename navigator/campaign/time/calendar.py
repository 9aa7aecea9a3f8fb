"""The campaign clock as a date, and a typed date as an hour on that clock."""

import re
from datetime import date, timedelta

from navigator.campaign.fields import FAR
from navigator.campaign.records import Settings
from navigator.campaign.typed import is_duration, read_duration
from navigator.errors import NavigatorError
from navigator.figures import down, nearest

_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
# The Gregorian calendar repeats every 400 years, which lets campaigns run outside datetime's years 1 to 9999.
_DAYS_IN_400_YEARS = 146_097
_TIME = re.compile(r"(?:(?<=[\s,])|(?<=\d)t|^)(?:at\s+)?(\d{1,4}):(\d\d)(?::00)?\s*([ap]m)?")
_TURN = re.compile(r"(?:turn|t)\s*(\d{1,9})")
_DAY = re.compile(r"day\s*(\d{1,12})")
_YEAR = r"(-?\d{1,9})"
_STARDATE = re.compile(rf"{_YEAR}(?:\s*[.,/:-]\s*(?:day\s*)?|\s+(?:day\s*)?)(\d{{1,6}})")
_ISO = re.compile(rf"{_YEAR}[-/.](\d\d?)[-/.](\d\d?)")
_NUMERIC = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{3,9})")
_WORDED = (
    re.compile(rf"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[\s-]*(?:of )?(?P<month>[a-z]{{3,9}})\.?(?:(?:,?\s+|-){_YEAR})?"),
    re.compile(rf"(?P<month>[a-z]{{3,9}})\.?\s*(?P<day>\d\d?)(?:st|nd|rd|th)?(?:,?\s+{_YEAR})?"),
)


def day_hours(settings: Settings) -> float:
    return 24.0 if settings.calendar == "gregorian" else settings.reckoning.day_hours


def date_of(settings: Settings, clock: float) -> str:
    days, minutes = divmod(nearest(clock * 60), nearest(day_hours(settings) * 60))
    text = f"{_day_name(settings, days + settings.start_day - 1)} {minutes // 60:02}:{minutes % 60:02}"
    if turn := settings.reckoning.turn_hours:
        return f"Turn {down(clock / turn) + settings.reckoning.first_turn}, {text}"
    return text


def day_of(settings: Settings, clock: float) -> str:
    """The date without its time of day."""
    days = nearest(clock * 60) // nearest(day_hours(settings) * 60)
    return _day_name(settings, days + settings.start_day - 1)


def _day_name(settings: Settings, days: int) -> str:
    """So many days after the first of the start year."""
    if settings.calendar == "day-count":
        return f"Day {days + 1}"
    if settings.calendar == "stardate":
        years, day = divmod(days, length := settings.reckoning.year_days)
        year, era = _year_name(settings, settings.start_year + years)
        return f"{year}.{day + 1:0{len(str(length))}}{era}"
    civil_year, civil = _civil(settings, days)
    return f"{civil.day} {_MONTHS[civil.month - 1][:3]} {''.join(_year_name(settings, civil_year))}"


def _year_name(settings: Settings, year: int) -> tuple[str, str]:
    """Its number, and its era after a space. There is a year 0."""
    reckoning = settings.reckoning
    if year < 0 and reckoning.era_before.strip():
        return str(-year), f" {reckoning.era_before.strip()}"
    return str(year).replace("-", "−"), f" {reckoning.era.strip()}".rstrip()


def _civil(settings: Settings, days: int) -> tuple[int, date]:
    """The year, and a date of the same day and month."""
    cycles, days = divmod(days, _DAYS_IN_400_YEARS)
    stand_in = 2000 + settings.start_year % 400
    day = date(stand_in, 1, 1) + timedelta(days)
    return settings.start_year + cycles * 400 + day.year - stand_in, day


def read_date(settings: Settings, text: str, after: float | None = None) -> float:
    """A date as the calendar writes it, a turn, or a time such as "14 d" counted from `after`, by default from now."""
    typed = " ".join(text.lower().replace("−", "-").split())
    since = settings.clock if after is None else after
    if typed in ("now", "today", "tomorrow"):
        hour = settings.clock + (day_hours(settings) if typed == "tomorrow" else 0)
    elif is_duration(span := re.sub(r"^(?:\+|in |for |after )\s*| later$", "", re.sub("^next ", "1 ", typed))):
        hour = since + read_duration(span, _units(settings))
    elif (found := _absolute(settings, typed, since)) is not None:
        hour = found
    else:
        example = date_of(settings, settings.clock)
        raise NavigatorError(f"“{text}” is not a date. Write one as {example}, or a time such as 14 d.")
    if hour < 0:
        raise NavigatorError(f"“{text}” is before the campaign's calendar starts, at {date_of(settings, 0)}.")
    if hour > FAR:
        raise NavigatorError(f"“{text}” is further off than the campaign clock goes.")
    return hour


def _units(settings: Settings) -> dict[str, float]:
    day = day_hours(settings)
    year = 365 if settings.calendar == "gregorian" else settings.reckoning.year_days
    turn = settings.reckoning.turn_hours
    return {"day": day, "week": 7 * day, "year": year * day} | ({"turn": turn} if turn else {})


def _absolute(settings: Settings, typed: str, since: float) -> float | None:
    reckoning = settings.reckoning
    length = nearest(day_hours(settings) * 60)
    if turn := _TURN.match(typed):
        if not reckoning.turn_hours:
            raise NavigatorError("This calendar does not count turns. Give it a turn's length in the settings.")
        if not (typed := typed[turn.end() :].strip(" ,")):
            return (int(turn[1]) - reckoning.first_turn) * reckoning.turn_hours
    minutes = 0
    if time := _TIME.search(typed):
        hours = int(time[1]) % 12 + 12 * (time[3] == "pm") if time[3] else int(time[1])
        if (minutes := hours * 60 + int(time[2])) >= length or int(time[2]) > 59:
            raise NavigatorError(f"There is no {time[0].strip()} in a day of {length / 60:g} hours.")
        if not (typed := (typed[: time.start()] + typed[time.end() :]).strip(" ,")):
            today = nearest(since * 60) // length * length + minutes
            return (today if today >= nearest(since * 60) else today + length) / 60
    days = _days(settings, typed, since)
    return None if days is None else ((days - settings.start_day + 1) * length + minutes) / 60


def _days(settings: Settings, typed: str, since: float) -> int | None:
    """After the first of the start year. A date without a year is the next such day."""
    reckoning = settings.reckoning
    sign = 1
    eras = [(reckoning.era.strip().lower(), 1), (reckoning.era_before.strip().lower(), -1)]
    for era, era_sign in sorted(eras, key=lambda pair: -len(pair[0])):
        if era and (rest := re.sub(rf"(?<![a-z]){re.escape(era)}(?![a-z])", " ", typed)) != typed:
            typed = " ".join(rest.split())
            sign = era_sign
            break
    today = down(since / day_hours(settings)) + settings.start_day - 1
    if settings.calendar == "gregorian":
        return _civil_days(settings, typed, sign, today)
    day = _DAY.fullmatch(typed)
    if settings.calendar == "day-count":
        return int(day[1]) - 1 if day else None
    stardate = _STARDATE.fullmatch(typed)
    if not (match := stardate or day):
        return None
    number = int(match.groups()[-1])
    if not 1 <= number <= reckoning.year_days:
        raise NavigatorError(f"There is no day {number}: a year has {reckoning.year_days}.")
    if stardate:
        return (sign * int(stardate[1]) - settings.start_year) * reckoning.year_days + number - 1
    return today + (number - 1 - today) % reckoning.year_days


def _civil_days(settings: Settings, typed: str, sign: int, today: int) -> int | None:
    year: int | None
    if numeric := _NUMERIC.fullmatch(typed):
        day = int(numeric[1])
        month = int(numeric[3])
        year = int(numeric[4])
        if day != month and max(day, month) <= 12 and min(day, month) and numeric[2] != ".":
            choices = f"{day} {_MONTHS[month - 1]} or {month} {_MONTHS[day - 1]}"
            raise NavigatorError(f"“{typed}” could mean {choices}. Write the month's name.")
        if month > 12:
            day, month = month, day
    elif iso := _ISO.fullmatch(typed):
        year, month, day = map(int, iso.groups())
    elif worded := _WORDED[0].fullmatch(typed) or _WORDED[1].fullmatch(typed):
        months = (number for number, name in enumerate(_MONTHS, 1) if name.lower().startswith(worded["month"]))
        if not (month := next(months, 0)):
            return None
        day = int(worded["day"])
        year = int(worded[3]) if worded[3] else None
    else:
        return None
    if year is not None:
        return _days_to(settings, sign * year, month, day)
    year, now = _civil(settings, today)
    return _days_to(settings, year + ((month, day) < (now.month, now.day)), month, day)


def _days_to(settings: Settings, year: int, month: int, day: int) -> int:
    try:
        within = date(2000 + year % 400, month, day) - date(2000 + settings.start_year % 400, 1, 1)
    except ValueError:
        raise NavigatorError(f"There is no day {day} in month {month} of {year}.") from None
    return within.days + (year // 400 - settings.start_year // 400) * _DAYS_IN_400_YEARS
