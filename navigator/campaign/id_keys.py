"""Matching a galaxy's ids as sorted numbers, since looking each one up would wait on memory most of the time."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navigator.campaign.parts.shapes import Ints
from navigator.campaign.records import Lane, Record, System

Keys = NDArray[np.uint64]
_ROW = np.dtype([("head", "<u8"), ("tail", "<u4"), ("end", "u1")])  # an id as `new_id` makes it, and a line's end
_MIXER = np.uint64(hash("ids") % 2**64 | 1)  # another in each run, so that no file can be made for two keys to meet


class GalaxyIds:
    """It sees every batch of records, and is then asked. It can answer only if all ids are like the program's own."""

    def __init__(self) -> None:
        self._systems, self._lanes, self._starts, self._ends = _Column(), _Column(), _Column(), _Column()

    def see(self, kind: type[Record], batch: Sequence[Any], ids: list[str]) -> None:
        if kind is System:
            self._systems.add(ids)
        elif kind is Lane:
            self._lanes.add(ids)
            self._starts.add([one.a for one in batch])
            self._ends.add([one.b for one in batch])

    def search(self, kind: type[Record]) -> "IdSearch | None":
        keys = self._systems.keys if kind is System else self._lanes.keys if kind is Lane else None
        return None if keys is None else IdSearch(keys)

    def are_sound(self) -> bool:
        """True only if each lane joins two of the systems, and no two ids are the same. False proves nothing."""
        systems, lanes, starts, ends = self._systems.keys, self._lanes.keys, self._starts.keys, self._ends.keys
        if systems is None or lanes is None or starts is None or ends is None or (starts == ends).any():
            return False
        unique = _distinct(systems, lanes) == len(systems) + len(lanes)
        return unique and _distinct(systems, starts, ends) == len(systems)

    def lane_ends(self) -> Ints | None:
        """Which two of the systems each lane joins, in a sound campaign."""
        systems, starts, ends = self._systems.keys, self._starts.keys, self._ends.keys
        if systems is None or starts is None or ends is None:
            return None
        kept, found = np.argsort(systems), np.empty((len(starts), 2), np.intp)
        held = systems.take(kept)
        for side, wanted in enumerate((starts, ends)):
            asked = np.argsort(wanted)
            found[asked, side] = kept.take(held.searchsorted(wanted.take(asked)))
        return found


class _Column:
    def __init__(self) -> None:
        self._text, self._count = bytearray(), 0

    def add(self, ids: list[str]) -> None:
        self._count += len(ids)
        self._text += "\n".join(ids).encode(errors="surrogatepass")
        self._text += b"\n"

    @cached_property
    def keys(self) -> Keys | None:
        text, end = self._text, ord("\n")
        self._text = bytearray()  # so that its memory serves for the next
        lines = int(np.count_nonzero(np.frombuffer(text, np.uint8) == end))
        if lines != self._count or len(text) != lines * _ROW.itemsize:
            return None
        rows = np.frombuffer(text, _ROW)
        keys: Keys = rows["head"] * _MIXER
        keys += rows["tail"]
        return keys if (rows["end"] == end).all() else None


class IdSearch:
    """For an id, the one place in a table where it could be."""

    def __init__(self, keys: Keys) -> None:
        self._keys = keys

    @cached_property
    def _order(self) -> Ints:
        return np.argsort(self._keys)

    def place_of(self, id: str) -> int:
        text = id.encode(errors="surrogatepass")
        key = int.from_bytes(text[:8], "little") * int(_MIXER) + int.from_bytes(text[8:12], "little")
        return self._order.item(self._keys.searchsorted(np.uint64(key % 2**64), sorter=self._order) % len(self._keys))

    def places_of(self, ids: list[str]) -> list[int]:
        (column := _Column()).add(ids)
        if column.keys is None:
            return list(map(self.place_of, ids))
        ranks = self._keys.searchsorted(column.keys, sorter=self._order)
        return list(self._order.take(ranks, mode="wrap").tolist())


def _distinct(*keys: Keys) -> int:
    ordered = np.concatenate(keys)
    ordered.sort()
    return int(np.count_nonzero(ordered[1:] != ordered[:-1])) + bool(len(ordered))
