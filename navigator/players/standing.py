"""Which of the GM's records the players get at all."""

from navigator.campaign.campaign import RECORD_TYPES, Campaign
from navigator.campaign.fields import GM, fields_of
from navigator.campaign.fleet import hull_of, is_friend
from navigator.campaign.portraits import portrayed
from navigator.campaign.records import Backdrop, Lane, LogEntry, Picture, Place, Record, Ship, Terrain, Thing
from navigator.campaign.time.dated import is_on_players_map
from navigator.players.log import for_the_crew

# Records with nothing to show but an id.
PRIVATE = frozenset(
    kind for kind in RECORD_TYPES if all(field.seen in (GM, None) for field in fields_of(kind) if field.name != "id")
)


def stands(truth: Campaign, record: Record) -> bool:
    """Whether the players get it at all: it is not hidden, and nor is anything that it cannot stand without."""
    if not isinstance(record, Thing):
        if isinstance(record, Picture):
            return _is_shown(truth, record.id)
        return bool(for_the_crew(truth, record)) if isinstance(record, LogEntry) else type(record) not in PRIVATE
    if record.known == "hidden" or not is_on_players_map(record, truth.settings.clock):
        return False
    if isinstance(record, Ship):
        # One that is out of sight stays where it was last seen, whatever it has gone aboard since.
        out_of_sight = record.last_seen is not None and not is_friend(truth, record)
        return out_of_sight or hull_of(truth, record).known != "hidden" or record.crewed
    if isinstance(record, Lane):
        return truth.systems[record.a].known != "hidden" and truth.systems[record.b].known != "hidden"
    if isinstance(record, (Place, Terrain)):
        parent = truth.places.get(record.parent)
        return truth.systems[record.system].known == "charted" and (not parent or stands(truth, parent))
    if isinstance(record, Backdrop):
        return record.known == "charted" and (not record.system or truth.systems[record.system].known == "charted")
    return True


def _is_shown(truth: Campaign, picture: str) -> bool:
    showing: list[Record] = [one for one in truth.backdrops.values() if one.picture == picture]
    showing += (one for one in portrayed(truth, picture) if not isinstance(one, Ship))
    showing += (ship for ship in truth.ships.values() if _portrait_as_seen(truth, ship) == picture)
    return any(getattr(one, "known", "") == "charted" and stands(truth, one) for one in showing)


def _portrait_as_seen(truth: Campaign, ship: Ship) -> object:
    whole = ship.last_seen.whole if ship.last_seen else None
    return ship.portrait if whole is None or is_friend(truth, ship) else whole.get("portrait")
