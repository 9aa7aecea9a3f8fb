"""The log cut into evenings. One ends where the GM wrote a note to the evening, or where a mission ended."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.mission_records import Mission
from navigator.campaign.records import LogEntry
from navigator.campaign.time.calendar import day_of
from navigator.players.recap import recap_markdown

_SLACK = 1e-6  # hours


class Evening(NamedTuple):
    title: str
    story: str  # as Markdown
    things: list[str]  # The ids of its missions, and of the systems and places that were come to.


def evenings_of(campaign: Campaign) -> list[Evening]:
    parts = list(_cut(campaign))
    width = max(len(str(len(parts))), 2)
    evenings = []
    for number, entries in enumerate(parts, 1):
        then = _as_of(campaign, entries, is_last=number == len(parts))
        spots = [spot for entry in entries for spot in (entry.account.start, entry.account.end) if spot]
        places = [id for spot in spots for id in (spot.system, spot.site.place if spot.site else "") if id]
        title = f"Evening {number:0{width}}, {day_of(campaign.settings, entries[0].when)}"
        story = recap_markdown(then, entries[0].when).strip()
        evenings.append(Evening(title, story, list(dict.fromkeys([*sorted(then.missions), *places]))))
    return evenings


def _cut(campaign: Campaign) -> Iterator[list[LogEntry]]:
    ends = {mission.ended for mission in campaign.missions.values()}
    evening: list[LogEntry] = []
    is_over = False
    for entry in sorted(campaign.log.values(), key=lambda entry: entry.when):
        # A note that follows a debrief belongs to the same evening.
        if is_over and entry.kind != "note":
            yield evening
            evening = []
            is_over = False
        has_story = any(one.kind != "note" for one in evening[-2:])
        evening.append(entry)
        is_over |= has_story and (entry.kind == "note" or (entry.kind == "mission" and entry.when in ends))
    if evening:
        yield evening


def _as_of(campaign: Campaign, entries: list[LogEntry], *, is_last: bool) -> Campaign:
    """The campaign with only that evening's log and missions, and with its clock at the evening's end."""
    began, ended = entries[0].when, max(entry.when + entry.account.hours for entry in entries)

    def was_flown(mission: Mission) -> bool:
        if mission.began is None or mission.began > ended + _SLACK:
            return False
        if mission.ended is not None and mission.ended <= began + _SLACK < ended:
            return False
        return is_last or mission.began < ended - _SLACK or mission.ended == mission.began

    then = Campaign(replace(campaign.settings, clock=min(ended, campaign.settings.clock)))
    for name, table in campaign.tables.items():
        then.set_table(name, table)
    then.set_table("log", {entry.id: entry for entry in entries})
    then.set_table("missions", {id: one for id, one in campaign.missions.items() if was_flown(one)})
    if not is_last:  # A ship that was lost since then was not lost that evening, unless that evening's log says so.
        ships = campaign.ships.items()
        then.set_table(
            "ships", {id: replace(one, status="ready") if one.status == "destroyed" else one for id, one in ships}
        )
    return then
