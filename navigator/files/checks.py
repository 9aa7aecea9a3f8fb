"""What a campaign must satisfy beyond its fields' types: the same checks for a whole file and for one edit."""

import io
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, combinations
from operator import attrgetter
from typing import Any, Protocol

import msgspec
from msgspec import Struct, inspect

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.editing.references import references, referring_fields
from navigator.campaign.editing.removal import removal
from navigator.campaign.fields import Field
from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.records import Lane, Picture, Place, Record, Settings, Terrain, Thing
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.files import limits
from navigator.files.faults import Fault, complaint, path_of, quoted
from navigator.homebrew.mistakes import checked
from navigator.rulesets import rulebook

_RULES = attrgetter("local", "interstellar", "own_rule")
_HOME = attrgetter("system", "parent")


class Table(Protocol):
    def __contains__(self, id: str, /) -> bool: ...
    def __getitem__(self, id: str, /) -> Any: ...


Tables = Mapping[str, Table]


def checked_campaign(settings: Settings, records: Mapping[type[Record], Sequence[Record]]) -> Campaign:
    """Takes a file's records, which are of the right types. Raises `Fault` if they do not make a campaign."""
    limits.check_counts({kind.table: len(held) for kind, held in records.items()})
    _check_rulesets(settings)
    campaign = Campaign(settings)
    for kind, held in records.items():
        campaign.set_table(kind.table, {record.id: record for record in held})
    tables = campaign.tables
    twice_in_one = any(len(tables[kind.table]) < len(held) for kind, held in records.items())
    pairs = combinations([{settings.id: settings}, *tables.values()], 2)
    if twice_in_one or not all(one.keys().isdisjoint(other.keys()) for one, other in pairs):
        _check_ids([settings, *chain.from_iterable(records.values())])
    _check_records(Settings, [settings], tables)
    proven = ("a", "b") if _lanes_join_systems(campaign) else ()
    for kind, held in records.items():
        _check_records(kind, held, tables, proven if kind is Lane else ())
    return campaign


def _lanes_join_systems(campaign: Campaign) -> bool:
    """Looking up both ends of every lane is the slowest check, and the index that every map needs does just that."""
    try:
        campaign.index(Galaxy)
    except KeyError:
        return False
    return True


def check_edit(campaign: Campaign, edit: Edit) -> Edit:
    """The edit as it is safe to apply: from the records as they now are, to the records as a file would keep them.

    Raises `NavigatorError` if the campaign could not be saved and opened again afterwards.
    """
    _check_ids({(change.record.table, change.record.id): change.record for change in edit.changes}.values())
    final = {change.record.id: change for change in edit.changes}.values()
    put = [_as_kept(change.after) for change in final if change.after]
    edit = campaign.edit(edit.name, put, [change.record for change in final if not change.after])
    tables = {name: _Edited(table) for name, table in campaign.tables.items()}
    counts = Counter({name: len(table) for name, table in campaign.tables.items()})
    unsettled = []  # records that others may no longer be able to refer to
    for change in edit.changes:
        (before, after), record = change, change.record
        if isinstance(record, Settings):
            if not after or record.id != campaign.settings.id:
                raise Fault(record, "a campaign keeps its settings and its id.")
            if _RULES(record) != _RULES(campaign.settings):
                _check_rulesets(record)
            continue
        if not before and (other := campaign.get(record.id)):
            _check_ids([other, record])
        tables[record.table].changed[record.id] = after
        counts[record.table] += bool(after) - bool(before)
        moved = isinstance(after, Place) and before and _HOME(after) != _HOME(before)
        unsettled += [before] if before and (moved or not after) else []
    limits.check_counts(counts)
    if added := [after for before, after in edit.changes if isinstance(after, Picture) and not before]:
        limits.check_all_pictures(sum(len(picture.data) for picture in [*campaign.pictures.values(), *added]))

    touched = removal(campaign, "", unsettled, rulebook().schemas).changes if unsettled else ()
    suspects = {change.record.id: change.before for change in touched} | {c.record.id: c.after for c in edit.changes}
    by_kind = defaultdict(list)
    for suspect in filter(None, suspects.values()):
        by_kind[type(suspect)].append(suspect)
    for kind, records in by_kind.items():
        _check_records(kind, records, tables)
    return edit


class _Edited:
    """A table as an edit would leave it."""

    def __init__(self, table: Mapping[str, Record]) -> None:
        self.table = table
        self.changed: dict[str, Record | None] = {}

    def __getitem__(self, id: str) -> Record | None:
        return self.changed.get(id, self.table.get(id))

    def __contains__(self, id: str) -> bool:
        return self[id] is not None


def _as_kept(record: Record) -> Record:
    """Constructors check nothing, so send the record through a file's encoding and back."""
    try:
        data = msgspec.json.encode(record)
        if b"null" in data and (field := next(_not_finite(msgspec.to_builtins(record), ""), None)):
            raise Fault(record, f"{field.lstrip('.')} is not a finite number.")
        kept = msgspec.json.decode(data, type=type(record))
    except msgspec.ValidationError as error:
        raise Fault(record, complaint(error, path_of(error))) from error
    except (TypeError, ValueError, OverflowError) as error:
        raise Fault(record, f"it holds something that cannot be saved ({error}).") from error
    return record if kept == record and msgspec.json.encode(kept) == data else kept  # 1 is kept as 1.0


def _not_finite(value: object, path: str) -> Iterator[str]:
    if isinstance(value, float) and not math.isfinite(value):
        yield path
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _not_finite(item, f"{path}.{key}")
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _not_finite(item, path)


def _check_ids(records: Iterable[Record]) -> None:
    first: dict[str, Record] = {}
    for record in records:
        if (other := first.setdefault(record.id, record)) is not record:
            raise Fault(record, f"its id {quoted(record.id)} is also that of a record in {other.table}.")


def _check_rulesets(settings: Settings) -> None:
    try:
        if settings.own_rule:
            checked(settings.own_rule)
        rulebook().in_use(Campaign(settings))
    except NavigatorError as error:
        raise Fault(settings, str(error)) from error


def _check_records(kind: type[Record], records: Sequence[Any], tables: Tables, proven: Collection[str] = ()) -> None:
    """`proven` names the fields whose references are known to be sound."""
    columns, nested = _references_of(kind)
    for field in (field for field in columns if field.name not in proven):
        _check_column(field, records, tables[field.refers])
    for record in records if nested else ():
        _check_references(record, record, tables)
        for part in _parts(record):
            _check_part(record, part, tables)
    if issubclass(kind, Thing | Settings):
        ruled = [record for record in records if record.rules]
        _check_rules(kind, ruled, [record.rules for record in ruled], tables)
    if kind is Lane:
        for lane in [one for one in records if one.a_point or one.b_point or one.a == one.b]:
            _check_lane(lane, tables["places"])
    elif kind in (Place, Terrain):
        for satellite in [record for record in records if record.parent]:
            _check_satellite(satellite, tables["places"][satellite.parent])
    elif kind is Picture:
        for picture in records:
            limits.check_picture(len(picture.data), _pixels(picture))


def _pixels(picture: Picture) -> int:
    import imagesize  # type: ignore[import-untyped]

    width, height = imagesize.get(io.BytesIO(picture.data))
    return int(width * height)


@cache
def _references_of(kind: type[Record]) -> tuple[Collection[Field], bool]:
    """The fields that are simply an id, and whether there are others."""
    fields = referring_fields(kind)
    columns = [field for field in fields if isinstance(field.type, inspect.StrType) and field.refers != "any"]
    return columns, len(columns) < len(fields)


def _check_column(field: Field, records: Sequence[Record], table: Table) -> None:
    ids = map(attrgetter(field.name), records)
    required = field.default is msgspec.NODEFAULT
    if not all(map(table.__contains__, ids if required else filter(None, ids))):
        for record in records:
            if ((id := getattr(record, field.name)) or required) and id not in table:
                raise Fault(record, f"{field.name} refers to {quoted(id)}, which is not in {field.refers}.")


def _check_references(record: Record, value: Struct, tables: Tables) -> None:
    for table, id in references(value):
        if not (id in tables[table] if table in tables else any(id in one for one in tables.values())):
            where = table if table in tables else "the campaign"
            raise Fault(record, f"it refers to {quoted(id)}, which is not in {where}.")


def _parts(value: Struct) -> Iterator[Struct]:
    for field in referring_fields(type(value)):
        held = getattr(value, field.name)
        for item in held if isinstance(held, tuple) else [held]:
            if isinstance(item, Struct):
                yield item
                yield from _parts(item)


def _check_part(record: Record, part: Struct, tables: Tables) -> None:
    if isinstance(part, Location):
        for id in filter(None, (part.place, part.around)):
            if (place := tables["places"][id]).system != part.system:
                raise Fault(record, f"a location names {quoted(place.name or id)} but not the system that it is in.")
    elif isinstance(part, Track) and len(part.shares) not in (0, len(part.points)):
        raise Fault(record, "a track needs one share for each of its points.")
    elif isinstance(part, Course):
        _check_rules(Course, [record], [part.rules], tables)


def _check_rules(carrier: type, owners: Sequence[Record], held: Sequence[Mapping[str, object]], tables: Tables) -> None:
    """Data that no installed ruleset has a schema for is kept as it is."""
    for ruleset in set[str]().union(*held).intersection(rulebook().rulesets):
        if schema := rulebook()[ruleset].fields.get(carrier):
            try:
                own = msgspec.convert([rules.get(ruleset, {}) for rules in held], _list_of(schema))
            except msgspec.ValidationError as error:
                index, _, field = path_of(error)[1:].partition("]")
                raise Fault(owners[int(index)], complaint(error, f"rules.{ruleset}{field}")) from error
            for record, fields in zip(owners, own, strict=True) if referring_fields(schema) else ():
                _check_references(record, fields, tables)


def _list_of(kind: type) -> Any:
    return list[kind]  # type: ignore[valid-type]


def _check_lane(lane: Lane, places: Table) -> None:
    if lane.a == lane.b:
        raise Fault(lane, "the lane leads from a system to itself.")
    for point, system in ((lane.a_point, lane.a), (lane.b_point, lane.b)):
        if point and places[point].system != system:
            name = quoted(places[point].name or point)
            raise Fault(lane, f"the jump point {name} is not in the system at its end of the lane.")


def _check_satellite(satellite: Place | Terrain, parent: Place) -> None:
    if parent.system != satellite.system:
        raise Fault(satellite, f"it circles {quoted(parent.name or parent.id)}, which is in another system.")
    if parent.parent and isinstance(satellite, Place):
        raise Fault(satellite, f"it circles {quoted(parent.name or parent.id)}, which is itself a satellite.")
