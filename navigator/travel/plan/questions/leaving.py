"""The what-if of setting out later."""

import re
from random import Random

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.fleet import hull_of, leader_of, wing_of
from navigator.campaign.records import Settings, Ship
from navigator.campaign.time.calendar import date_of, read_date
from navigator.errors import NavigatorError
from navigator.progress import Progress, unwatched
from navigator.travel.fly import clock
from navigator.travel.ruleset import Rulebook
from navigator.travel.stages import stores


def read_departure(settings: Settings, text: str) -> float:
    """The hour on the clock for a date, or for a wait such as "3 d", "next week" or a bare number of hours."""
    is_hours = re.fullmatch(r"\s*\d{1,9}\s*", text)
    return settings.clock + int(text) if is_hours else read_date(settings, text)


def leaving_at(
    rulebook: Rulebook, campaign: Campaign, ship: Ship, hour: float, quarry: str = "", progress: Progress = unwatched
) -> tuple[Campaign, Ship]:
    """A copy of the campaign after `waiting_until` that hour, and the ship in it."""
    later = campaign.copy()
    later.apply(waiting_until(rulebook, campaign, ship, hour, quarry, progress))
    return later, stores.used(campaign, ship, hours=hour - campaign.settings.clock)


def waiting_until(
    rulebook: Rulebook, campaign: Campaign, ship: Ship, hour: float, quarry: str = "", progress: Progress = unwatched
) -> Edit:
    """Sets the clock, with no dice and no log.

    The ship and its wing have waited where they are, living on their stores. The ship to meet, if there is one,
    has gone on with its journey or its timetable.
    """
    now = campaign.settings.clock
    if hour < now:
        raise NavigatorError(f"The ship cannot leave in the past. It is now {date_of(campaign.settings, now)}.")
    company = (one for one in wing_of(campaign, ship) if one.id in campaign.ships)
    waited = [replace(stores.used(campaign, one, hours=hour - now), trip=None) for one in company]
    waited = [replace(one, status="ready") if one.status == "under-way" else one for one in waited]
    moved = _flown_on(rulebook, campaign, campaign.ships[quarry], hour, progress) if quarry in campaign.ships else []
    ships = {one.id: one for one in (*moved, *waited)}
    return campaign.edit("Wait", [replace(campaign.settings, clock=hour), *ships.values()])


def _flown_on(rulebook: Rulebook, campaign: Campaign, quarry: Ship, hour: float, progress: Progress) -> list[Ship]:
    """The quarry and those that it flies with, at that hour. They are flown alone, so that nothing halts the clock."""
    if campaign.settings.audience == "players":
        return []  # what the crew knows of its course is already given by the hour
    leader = leader_of(campaign, hull_of(campaign, quarry))
    company = {one.id: one for one in (quarry, hull_of(campaign, quarry), *wing_of(campaign, leader))}
    alone = campaign.copy()
    alone.set_table("ships", company)
    alone.set_table("encounters", {})
    random = Random(0)
    while (left := hour - alone.settings.clock) > 0:
        progress(0, "Waiting until then")
        passing = clock.advance(rulebook, alone, "", left, random, halting=False)
        alone.apply(passing.edit)
        if not passing.hours:
            break
    return list(alone.ships.values())
