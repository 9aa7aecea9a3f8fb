"""The names of a mission's things while they are off the map. They are as secret there as they were on it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec.structs import replace

from navigator.campaign.campaign import RECORD_TYPES, Campaign
from navigator.campaign.mission_records import Mission
from navigator.campaign.records import Record, Settings, Thing

_THINGS = {kind.table: kind for kind in RECORD_TYPES if issubclass(kind, Thing)}


class PutAway(NamedTuple):
    id: str
    record_type: type[Thing]
    kind: str
    names: tuple[str, ...]  # its name and aliases, as the GM wrote them


def put_away(mission: Mission) -> list[PutAway]:
    """It is empty while the mission's things are on the map."""
    records = mission.stowed.records if mission.stowed and mission.state in ("ready", "done") else ()
    return [
        PutAway(str(values.get("id")), _THINGS[table], str(values.get("kind", "")), _names_in(values))
        for table, values in records
        if table in _THINGS
    ]


def _names_in(values: dict[str, Any]) -> tuple[str, ...]:
    aliases = values.get("aliases")
    return tuple(map(str, (values.get("name", ""), *(aliases if isinstance(aliases, list | tuple) else ()))))


def was_told(truth: Campaign, mission: Mission, thing: PutAway) -> bool:
    """Whether the players have its name, from the briefing or from having charted it on the mission."""
    found = truth.settings.mentions.get(_key(mission, thing.id), False)
    return mission.known == "charted" and (thing.id in mission.briefed or found)


def remembering_finds(settings: Settings, mission: Mission, things: Iterable[Record]) -> Settings:
    """The settings as a mission ends. Whatever the crew charted on it may be named to them from then on."""
    charted = (one.id for one in things if isinstance(one, Thing) and one.known == "charted")
    found = {_key(mission, id): True for id in charted if id not in mission.briefed}
    return replace(settings, mentions=settings.mentions | found) if found else settings


def _key(mission: Mission, thing: str) -> str:
    return f"{mission.id} #{thing}"
