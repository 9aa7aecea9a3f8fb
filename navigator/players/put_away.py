"""The names of a mission's things while they are off the map. They are as secret there as they were on it."""

from typing import Any, NamedTuple

import msgspec

from navigator.campaign.campaign import RECORD_TYPES, Campaign
from navigator.campaign.mission_records import Mission
from navigator.campaign.records import Thing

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
    """Whether the players have its name, from the briefing or from their own log of the mission."""
    if mission.known != "charted":
        return False
    if thing.id in mission.briefed:
        return True
    if mission.began is None or mission.ended is None:
        return False
    told = msgspec.json.encode([one.told for one in truth.log.values() if mission.began <= one.when <= mission.ended])
    return msgspec.json.encode(thing.names[0]) in told
