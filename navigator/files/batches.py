"""Reading a file that is laid out as the program writes it, a few hundred records at a time.

Each batch can then be filed and checked while it is still in the processor's cache.
"""

import re
from collections.abc import Generator, Iterator
from functools import cache
from typing import Any

import msgspec

from navigator.campaign.campaign import RECORD_TYPES
from navigator.campaign.records import Record, Settings
from navigator.files.migrations import VERSION

Batch = tuple[type[Record], list[Any]]
_HEAD = re.compile(rb'\{"format":"starmap","version":%d,\n"settings":(.*)(?=[,}]\n)' % VERSION)
_TABLE = re.compile(rb',\n"(\w+)":\[\n')
_BYTES = 32_000


class OtherLayout(Exception):
    """The file may be sound all the same."""


def in_batches(data: bytes) -> tuple[Settings, Iterator[Batch]]:
    """Both this and the batches raise `OtherLayout`, or whatever msgspec does."""
    if not (head := _HEAD.match(data)):
        raise OtherLayout
    return msgspec.json.decode(head[1], type=Settings), _tables(data, head.end())


def _tables(data: bytes, at: int) -> Iterator[Batch]:
    unread = {kind.table.encode(): kind for kind in RECORD_TYPES}
    while (opening := _TABLE.match(data, at)) and (kind := unread.pop(opening[1], None)):
        at = yield from _table(data, opening.end(), kind)
    if data[at : at + 3] != b"}\n":  # and nothing after it
        raise OtherLayout


def _table(data: bytes, at: int, kind: type[Record]) -> Generator[Batch, None, int]:
    """Returns where the table ends. JSON has no line break inside a text, so none is cut in two."""
    while True:
        cut = data.find(b",\n", at + _BYTES)
        cut = len(data) if cut < 0 else cut
        try:
            batch = _records(data, at, cut, kind)
        except msgspec.DecodeError:  # it ran past the table's end, which would be slow to look for in every batch
            if (end := data.find(b"\n]", at, cut)) < 0:
                raise
            yield kind, _records(data, at, end, kind)
            return end + 2
        yield kind, batch
        at = cut + 2


def _records(data: bytes, start: int, end: int, kind: type[Record]) -> list[Any]:
    if not (batch := _decoder(kind).decode(b"".join((b"[", memoryview(data)[start:end], b"]")))):
        raise OtherLayout
    return batch


@cache
def _decoder(kind: type[Record]) -> msgspec.json.Decoder[list[Any]]:
    return msgspec.json.Decoder(list[kind])  # type: ignore[valid-type]
