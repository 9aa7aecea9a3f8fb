"""The one measure of whether a column leads anywhere: how many of its values name systems."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property

from navigator.files.importers.guess.columns import MOST, Columns
from navigator.files.importers.read import cells
from navigator.files.importers.read.name_lists import names_in

Finder = Callable[[str], object]


class Known:
    """The systems of some tables, and through `elsewhere` those of the games' formats and of the campaign."""

    def __init__(self, tables: Sequence[Columns], elsewhere: Finder | None = None) -> None:
        self.tables = list(tables)
        self.elsewhere = elsewhere

    def __bool__(self) -> bool:
        return bool(self.tables or self.elsewhere)

    def finds(self, name: str) -> bool:
        if cells.key_of(name) in self._keys or (self.elsewhere and self.elsewhere(name)):
            return True
        with suppress(ValueError):
            return bool(self._hexes) and cells.hex_in(name) in self._hexes
        return False

    def listed(self, guess: Columns, *columns: int) -> list[list[str]]:
        """What each sampled cell lists."""
        return [names_in(cell, self.finds) for column in columns for cell in guess.samples[column]]

    def share(self, guess: Columns, *columns: int) -> float:
        names = [name for names in self.listed(guess, *columns) for name in names]
        return sum(map(self.finds, names)) / (len(names) or 1)

    def has_lists(self, guess: Columns, column: int, share: float = MOST) -> bool:
        lists = self.listed(guess, column)
        return sum(sum(map(self.finds, names)) > 1 for names in lists) > share * len(lists)

    def by_chance(self, guess: Columns, column: int) -> bool:
        """Whether its values are small whole numbers, which would match the systems' ids whatever they meant."""
        names = [name for names in self.listed(guess, column) for name in names]
        return sum(map(cells.is_number, names)) > MOST * len(names) and any(self.finds(str(id)) for id in range(10))

    @cached_property
    def _keys(self) -> set[str]:
        keys = set()
        for guess in self.tables:
            for column in guess.of("name", "id", "record", "aliases"):
                keys |= keys_in(guess, column)
            if guess.counted_from is not None:
                keys |= row_numbers(guess, guess.counted_from)
        return keys

    @cached_property
    def _hexes(self) -> set[cells.Cell]:
        hexes = set()
        for text in {row[column] for guess in self.tables for column in guess.of("hex") for row in guess.table.rows}:
            with suppress(ValueError):
                hexes.add(cells.hex_in(text))
        return hexes


def keys_in(guess: Columns, column: int) -> set[str]:
    return {cells.key_of(row[column]) for row in guess.table.rows} - {""}


def row_numbers(guess: Columns, first: int) -> set[str]:
    return set(map(str, range(first, first + len(guess.table.rows))))


def mutual_share_of(guess: Columns, columns: list[int], counted_from: int | None) -> float:
    """How many of the links in a table's own columns are also listed from their other end."""
    rows, keyed = guess.table.rows, guess.of("name", "id")
    slots = {cells.key_of(row[column]): slot for column in keyed for slot, row in enumerate(rows) if columns}
    if counted_from is not None:
        slots |= {str(slot + counted_from): slot for slot in range(len(rows))}

    def listed_by(slot: int) -> set[int]:
        lists = (names_in(rows[slot][column], lambda name: cells.key_of(name) in slots) for column in columns)
        return {slots.get(cells.key_of(name), slot) for names in lists for name in names} - {slot}

    sample = range(0, len(rows), len(rows) // 100 + 1)
    both_ways = [slot in listed_by(other) for slot in sample for other in listed_by(slot)]
    return sum(both_ways) / (len(both_ways) or 1)


def mutual_share(pairs: set[tuple[str, str]]) -> float:
    """Neighbours list each other, and none lists itself."""
    return sum(a != b and (b, a) in pairs for a, b in pairs) / (len(pairs) or 1)
