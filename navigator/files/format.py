"""The `.starmap` file: JSON, one record a line."""

import msgspec

from navigator.campaign.campaign import RECORD_TYPES, Campaign
from navigator.campaign.records import Settings
from navigator.errors import NavigatorError

VERSION = 1
File = msgspec.defstruct(
    "File",
    [("format", str), ("version", int), ("settings", Settings), *((k.table, list[k], []) for k in RECORD_TYPES)],
)


def encode(campaign: Campaign) -> bytes:
    line = msgspec.json.encode
    parts = [b'{"format":"starmap","version":%d' % VERSION, b'"settings":' + line(campaign.settings)]
    for name, table in campaign.tables.items():
        if table:
            parts.append(b'"%b":[\n%b\n]' % (name.encode(), b",\n".join(map(line, table.values()))))
    return b",\n".join(parts) + b"}\n"


def decode(data: bytes) -> Campaign:
    try:
        file = msgspec.json.decode(data, type=File)
    except msgspec.DecodeError as error:
        raise NavigatorError(str(error)) from error
    return Campaign(file.settings, (record for kind in RECORD_TYPES for record in getattr(file, kind.table)))
