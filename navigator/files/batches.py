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
        bracket = data.find(b"]", at, cut)  # one byte is found many times as fast as two
        end = data.find(b"\n]", bracket - 1, cut) if bracket > at else -1
        if not (batch := _decoder(kind).decode(b"".join((b"[", memoryview(data)[at : max(end, 0) or cut], b"]")))):
            raise OtherLayout
        yield kind, batch
        if end > 0:
            return end + 2
        at = cut + 2


@cache
def _decoder(kind: type[Record]) -> msgspec.json.Decoder[list[Any]]:
    return msgspec.json.Decoder(list[kind])  # type: ignore[valid-type]
