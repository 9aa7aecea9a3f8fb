"""A large file's records by id, usable before they have been put in a dict.

Filling one takes about a quarter as long as reading the file, and the first frame looks up only a few ids.
"""

from collections import UserDict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar, cast

from navigator.campaign.id_keys import IdSearch

V = TypeVar("V")
LARGE = 20_000  # records; fewer go into a dict at once
_MOST_SEARCHES = 5_000  # after which the dict will soon have paid for itself


def table_of(ids: list[str], values: Sequence[V], search: IdSearch | None) -> dict[str, V]:
    """With a `search`, the ids are known to differ."""
    if search and len(ids) >= LARGE:
        return cast(dict[str, V], _LateTable(ids, values, search))
    return _filled(ids, values)


def get_all(table: Mapping[str, V], ids: list[str], default: V) -> list[V]:
    return table.get_all(ids, default) if isinstance(table, _LateTable) else [table.get(id, default) for id in ids]


def fill_now(table: Mapping[str, Any]) -> None:
    """For a thread with time to spare, so that no frame waits for it."""
    getattr(table, "data", None)


def _filled(ids: list[str], values: Sequence[V]) -> dict[str, V]:
    # A dict that has held a key other than a string keeps its keys' hashes, and so grows without fetching each again.
    table: dict[Any, Any] = {None: None}
    for id, value in zip(ids, values, strict=True):  # other threads would get no turn during `dict(zip())`
        table[id] = value
    del table[None]
    return table


class _LateTable(UserDict[str, V]):
    def __init__(self, ids: list[str], values: Sequence[V], search: IdSearch) -> None:
        self._ids, self._values, self._search, self._searches = ids, values, search, 0
        self._made: list[dict[str, V]] = []  # the first, if two threads make one

    @property
    def data(self) -> dict[str, V]:  # type: ignore[override]
        if not self._made:
            self._made.append(_filled(self._ids, self._values))
        return self._made[0]

    def __len__(self) -> int:
        return len(self.data if self._made else self._ids)

    def __iter__(self) -> Iterator[str]:
        return iter(self.data if self._made else self._ids)

    def __reversed__(self) -> Iterator[str]:
        return reversed(self.data if self._made else self._ids)

    def values(self) -> Any:
        return self.data.values() if self._made else self._values

    def items(self) -> Any:
        return self.data.items()

    def get(self, id: Any, default: Any = None) -> Any:
        if self._made:
            return self._made[0].get(id, default)
        if self._searches >= _MOST_SEARCHES or not isinstance(id, str):
            return self.data.get(id, default)
        self._searches += 1
        place = self._search.place_of(id)
        return self._values[place] if self._ids[place] == id else default

    def get_all(self, ids: list[str], default: V) -> list[V]:
        if self._made:
            return get_all(self.data, ids, default)
        found = zip(ids, self._search.places_of(ids), strict=True)
        return [self._values[place] if self._ids[place] == id else default for id, place in found]

    def __getitem__(self, id: str) -> V:
        if self._made:
            return self._made[0][id]
        if (value := self.get(id, self)) is self:
            raise KeyError(id)
        return cast(V, value)

    def __contains__(self, id: object) -> bool:
        return id in self._made[0] if self._made else self.get(id, self) is not self

    def copy(self) -> Any:
        return self.data.copy()

    __copy__ = copy

    def __or__(self, other: Any) -> Any:
        return self.data | dict(other)

    def __ror__(self, other: Any) -> Any:
        return dict(other) | self.data
