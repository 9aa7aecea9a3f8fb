"""The `.starmap` file: JSON, one record a line."""

import codecs
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Annotated, Any, Literal

import msgspec
from msgspec.structs import replace

from navigator.campaign.campaign import RECORD_TYPES, Campaign
from navigator.campaign.records import Settings
from navigator.collector import collector_paused
from navigator.errors import NavigatorError
from navigator.files import migrations
from navigator.files.checks import checked_campaign
from navigator.files.faults import Fault, Unreadable, complaint, path_of, whereabouts
from navigator.files.limits import check_file_size
from navigator.rulesets import rulebook

_FIELDS: list[Any] = [
    ("format", Literal["starmap"]),
    ("version", Annotated[int, msgspec.Meta(ge=1, le=migrations.VERSION)]),
    ("settings", Settings),
    *((kind.table, list[kind], []) for kind in RECORD_TYPES),  # type: ignore[valid-type]
]
File = msgspec.defstruct("File", _FIELDS, forbid_unknown_fields=True)
# Records encoded in one call. Other threads, such as the window's, get their turn between calls.
_BATCH = 100


def encode(campaign: Campaign, pause: Callable[[], object] = lambda: None) -> bytes:
    """`pause` is called after each batch of records."""
    return b"".join(_pieces(campaign, pause))


def decode(data: bytes) -> Campaign:
    """Raises `Unreadable`, naming the place and the cause."""
    check_file_size(len(data))
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        with collector_paused():
            return _campaign(_current(data))
    except Fault as fault:
        record = fault.record
        where = whereabouts(record.table, getattr(record, "name", ""), record.id) + _line_of(data, record.id)
        raise Unreadable(f"cannot be opened because of a fault in {where}: {fault.cause}") from fault
    except Unreadable:
        raise
    except NavigatorError as error:
        raise Unreadable(f"is too large. {error}") from error
    except RecursionError as error:
        raise Unreadable("is damaged: its values are nested too deeply.") from error


def _pieces(campaign: Campaign, pause: Callable[[], object]) -> Iterator[bytes]:
    encoder = msgspec.json.Encoder()
    settings = replace(campaign.settings, rule_versions=migrations.rule_versions(campaign.settings))
    yield b'{"format":"starmap","version":%d,\n"settings":%b' % (migrations.VERSION, encoder.encode(settings))
    for name, table in campaign.tables.items():
        records, opening = iter(table.values()), b',\n"%b":[\n' % name.encode()
        while batch := list(islice(records, _BATCH)):
            yield opening + encoder.encode_lines(batch)[:-1].replace(b"\n", b",\n")
            opening = b",\n"
            pause()
        yield b"\n]" if table else b""
    yield b"}\n"


def _campaign(file: Any) -> Campaign:
    absent = {id: version for id, version in file.settings.rule_versions.items() if id not in rulebook().rulesets}
    records = {kind: getattr(file, kind.table) for kind in RECORD_TYPES}
    return checked_campaign(replace(file.settings, rule_versions=absent), records)


def _current(data: bytes) -> Any:
    """A sound file of this version is read in one pass. Any other is read again, to update it or to say why not."""
    with suppress(msgspec.DecodeError, UnicodeDecodeError):
        file: Any = msgspec.json.decode(data, type=File)
        if (file.version, file.settings.rule_versions) == (migrations.VERSION, migrations.rule_versions(file.settings)):
            return file
    plain = _plain(data)
    migrations.migrate(plain)
    _typed(plain, data)
    migrations.migrate_rules(plain)
    return _typed(plain, data)


def _plain(data: bytes) -> migrations.Json:
    if not data.strip():
        raise Unreadable("is empty.")
    if not data.lstrip().startswith(b"{"):
        raise Unreadable("is not a Star-Map Navigator campaign, which is JSON in UTF-8. A map is imported instead.")
    try:
        plain: migrations.Json = msgspec.json.decode(data.decode())
    except UnicodeDecodeError as error:
        raise Unreadable(f"is damaged at line {_line_at(data, error.start)}: it is not UTF-8 text.") from error
    except msgspec.DecodeError as error:
        cause, _, byte = str(error).removesuffix(")").partition(" (byte ")
        if "truncated" in cause:
            byte, cause = str(len(data.rstrip())), "it ends too soon"
        raise Unreadable(f"is damaged{f' at line {_line_at(data, int(byte))}' if byte else ''}: {cause}.") from error
    if plain.get("format") != "starmap":
        raise Unreadable('is not a Star-Map Navigator campaign: it lacks "format": "starmap".')
    if type(version := plain.get("version")) is not int or version < 1:
        raise Unreadable("is damaged: its version must be a whole number, from 1.")
    if version > migrations.VERSION:
        versions = f"its format version is {version}, and this one reads up to {migrations.VERSION}"
        raise Unreadable(f"is from a newer version of the program: {versions}. {migrations.NEWER}")
    return plain


def _typed(plain: migrations.Json, data: bytes) -> Any:
    try:
        return msgspec.convert(plain, File)
    except msgspec.ValidationError as error:
        if not (path := re.fullmatch(r"\.(\w+)(?:\[(\d+)\])?(.*)", path_of(error))):
            raise Unreadable(f"is damaged: {complaint(error, 'its outline')}") from error
        table, index, field = path.groups()
        record = plain[table][int(index)] if index else plain[table]
        name, id = (record.get("name"), record.get("id")) if isinstance(record, dict) else (None, None)
        where = whereabouts(table, name, id) + (_line_of(data, id) or (f" (record {int(index) + 1})" if index else ""))
        raise Unreadable(f"is damaged in {where}: {complaint(error, field or 'it')}") from error


def _line_of(data: bytes, id: object) -> str:
    found = id and re.search(rb'"id"\s*:\s*' + re.escape(msgspec.json.encode(id)), data)
    return f" (line {_line_at(data, found.start())})" if isinstance(found, re.Match) else ""


def _line_at(data: bytes, byte: int) -> int:
    return data.count(b"\n", 0, byte) + 1
