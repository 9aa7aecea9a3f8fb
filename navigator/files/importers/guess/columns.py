"""One table's columns: each known by its header where it has a telling one, and otherwise by what is in it."""

import re
from collections.abc import Callable
from contextlib import suppress

from navigator.campaign.locations import NAV_SQUARES
from navigator.files.importers.read import cells
from navigator.files.importers.read.roles import (
    ENDS,
    NAMES_OF,
    POSITIONS,
    REPEATED,
    ROLES,
    ROLES_OF,
    Kind,
    Roles,
    axis,
    header_word,
    heads,
    kind_of,
)
from navigator.files.importers.read.tables import Table

_Test = Callable[[str], object]
_OTHER_AXES = re.compile(
    r"(?i)\b(lon|lng|long|longitude|lat|latitude|col|column|row|east|north|ns|ew|across|down|horizontal|vertical"
    r"|coreward|rimward|spinward|trailing|[xy]\d?)\b"
)
_UPRIGHT = re.compile("(hex|grid|map)?(lat|row|north|ns|down|vertical|coreward|rimward|y|.*y$)")
_FOUR_DIGITS = re.compile(r"\d{4}").fullmatch
_ENOUGH_FOR_A_PLANE = 20  # rows
_HEIGHT = re.compile(axis("z").headers.replace(" ", "|"))
_NUMBERED_STOP = re.compile(r"(system|star|world|planet|node)\d+")
_ON_NAV_MAP = {"x": "square-x", "y": "square-y"}


def is_name(cell: str) -> bool:
    return len(cell) < 48 and "://" not in cell and not cells.is_number(cell) and (len(cell) < 24 or " " in cell)


def _is_orbit(cell: str) -> bool:
    return cell[0] in "qQ" and bool(ROLES["orbit"].fits(cell))


def _has_both_ends(roles: Roles) -> bool:
    return all(end in roles or f"{end}-id" in roles for end in ("from", "to"))


class Columns:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.words = [header_word(header) for header in table.header]
        sampled = table.rows[:: len(table.rows) // 300 + 1]
        self.height = len(sampled)
        self.samples = [[row[column] for row in sampled if row[column]] for column in range(len(self.words))]
        self.roles = self._by_headers()

    @property
    def kind(self) -> Kind:
        return kind_of(self.roles)

    def has(self, *roles: str) -> bool:
        return any(role in self.roles for role in roles)

    def keys(self) -> set[str]:
        columns = [column for column, role in enumerate(self.roles) if role in ("name", "id", "hex", "record")]
        return {cells.key_of(row[column]) for row in self.table.rows for column in columns}

    def share(self, column: int, fits: _Test) -> float:
        passed = 0
        for cell in self.samples[column]:
            with suppress(ValueError):
                passed += bool(fits(cell))
        return passed / (len(self.samples[column]) or 1)

    def free(self) -> list[int]:
        """Columns mostly filled that have no role yet, and are not declared to be details."""
        return [
            column
            for column, header in enumerate(self.table.header)
            if not self.roles[column] and len(self.samples[column]) * 2 >= self.height > 0
            if self.words[column] or not header.strip("#")
        ]

    def take(self, role: str, fits: _Test | None = None) -> bool:
        """Give the role to the first free column whose cells suit it."""
        found = [column for column in self.free() if self.share(column, fits or ROLES[role].fits) >= 0.7]
        if found and not self.has(role):
            self.roles[found[0]] = role
        return self.has(role)

    def headed_as(self, kind: Kind, given: dict[int, str] | None = None) -> Roles:
        """The roles that the headers would give in a table of this kind."""
        roles = [(given or self.table.given).get(column, "") for column in range(len(self.words))]
        for role in ROLES_OF[kind]:
            patterns = (NAMES_OF.get(kind) if role == "name" else "") or ROLES[role].headers
            found = [
                column
                for pattern in patterns.split()
                for column, word in enumerate(self.words)
                if not roles[column] and re.fullmatch(pattern, word) and self._suits(column, role)
            ]
            if role == "name" and found and self.words[found[0]] != "name":
                found.sort(key=lambda column: len(self.samples[column]) * 2 < self.height)
            if role not in roles:
                for column in found if role in REPEATED else found[:1]:
                    roles[column] = role
        return roles

    def _suits(self, column: int, role: str) -> bool:
        if not self.samples[column]:  # or filled so seldom that the sample missed it
            return role not in POSITIONS and (
                ROLES[role].fits is bool or role in ("hidden", "one-way", "major", "links")
            )
        if role == "links" and self.share(column, str.isdigit) == 1:  # a count of them, unless the header says "to"
            return self.words[column].endswith("to") or self.words[column].startswith("link")
        if role in ("x", "y", "hex", "hidden") and self.words[column] == role:
            return True
        return self.share(column, ROLES[role].fits) >= (0.3 if role in ("star", *POSITIONS) else 0.5)

    def _by_headers(self) -> Roles:
        if self.table.given:
            roles = self.headed_as(kind_of(self.table.given.values()))
            # A line gives its own stops, and its "source" is likelier a book.
            return ["" if "line" in roles and role in (*ENDS, "stops") else role for role in roles]
        systems, lanes, places = (self.headed_as(kind) for kind in ("systems", "lanes", "places"))
        lettered = "a" in self.words and any(role in systems for role in POSITIONS)  # A and B may be mere codes
        if _has_both_ends(lanes) and "x" not in systems and not lettered:
            stops = {column: "stops" for column, word in enumerate(self.words) if _NUMBERED_STOP.fullmatch(word)}
            return self.headed_as("lanes", stops) if len(stops) > 2 else lanes
        if any(role in systems for role in ("x", "y", "grid", "hex")) and "square" not in places:
            return systems
        if "square" in places or "square-x" in places or ("orbit" in places and self._says_orbit(places)):
            return places
        return lanes if "stops" in lanes and "xy" not in systems and "links" not in systems else systems

    def _says_orbit(self, places: Roles) -> bool:
        """A distance or a radius alone might be anything."""
        column = places.index("orbit")
        said = re.search(r"orbit|\bau\b|au$", self.table.header[column].casefold())
        return bool(
            said or "quadrant" in places or self.share(column, lambda c: _is_orbit(c) or cells.unit_in(c) == "au")
        )

    def by_content(self) -> None:
        if self.kind == "systems" and not self.has(*POSITIONS):
            if self.take("square") or self.take("orbit", _is_orbit):
                found = {column: role for column, role in enumerate(self.roles) if role in ("square", "orbit")}
                self.roles = self.headed_as("places", found)
                self.take("kind", lambda cell: " " not in cell.replace(" point", "") and cells.PLACE_KIND.read(cell))
            else:
                self._find_position()
        if self.kind in ("systems", "places"):
            self._find_name()
        if self.kind == "systems":
            self._find_id()
        if self.has("x") and self.has("y"):
            if not any(self.words):
                self.take("grid")
            self._choose_plane()

    def _find_position(self) -> None:
        free = self.free()
        for column in free:
            said = heads(self.table.header[column], "xy")
            if self.share(column, _FOUR_DIGITS) >= 0.7 and (said or self.share(column, lambda cell: cell < "1")):
                self.roles[column] = "hex"
                return
        numeric = [column for column in free if self.share(column, cells.is_number) >= 0.7]
        if any(self.words):  # figures under other headers, such as population and size, are no position
            numeric += [column for column in free if self.share(column, cells.is_column_letter) == 1]
            numeric = [column for column in numeric if _OTHER_AXES.search(self.table.header[column].replace("_", " "))]
        if pairs := [(column, column + 1) for column in sorted(numeric) if column + 1 in numeric]:
            # Whole numbers are the likelier to be ids, and above all in the first column.
            x, y = min(pairs, key=lambda pair: (sum(self.share(c, str.isdigit) == 1 for c in pair), pair[0] == 0))
            x, y = (y, x) if _UPRIGHT.match(self.words[x]) else (x, y)
            self.roles[x], self.roles[y] = "x", "y"
        elif not all(
            re.search("(?<!gr)id$", self.words[column]) for column in free if self.share(column, cells.square_in)
        ):
            self.take("grid")

    def _find_name(self) -> None:
        def merit(column: int) -> tuple[int, bool]:
            names = set(filter(is_name, self.samples[column]))
            return round(len(names) / self.height * 4), any(name != name.lower() for name in names)

        wordy = [column for column in self.free() if self.share(column, is_name) >= 0.5]
        wordy = [column for column in wordy if self.share(column, cells.square_in) < 0.7]
        named_by_id = self.has("id") and self.share(self.roles.index("id"), is_name) >= 0.5
        if wordy and not self.has("name") and not named_by_id and not self.table.from_json:
            best = max(wordy, key=merit)
            # Under a header that is no word for a name, only values that differ from row to row can be names.
            self.roles[best] = "name" if merit(best)[0] >= (3 if any(self.words) else 1) else ""

    def _find_id(self) -> None:
        for column in self.free():
            counts = column == 0 and not self.words[0] and self.share(0, str.isdigit) == 1
            unique = len(set(self.samples[column])) == self.height
            if (counts or self.words[column].endswith("id")) and unique and not self.has("id"):
                self.roles[column] = "id"

    def _choose_plane(self) -> None:
        """A galaxy is flat. Where y is its thickness, as in EVE, the map is x and z."""
        x, y = self.roles.index("x"), self.roles.index("y")
        z = next((column for column in self.free() if _HEIGHT.fullmatch(self.words[column])), None)
        if z is None or self.table.given or self.height < _ENOUGH_FOR_A_PLANE:
            return
        if min(self._spread(x), self._spread(z)) > 3 * self._spread(y):
            self.roles[y], self.roles[z] = "", "y"

    def _spread(self, column: int) -> float:
        values = []
        for cell in self.samples[column]:
            with suppress(ValueError):
                values.append(cells.number_in(cell, self.table.mark or "."))
        return max(values, default=0) - min(values, default=0)

    def try_as_nav_points(self) -> None:
        def on_nav_map(cell: str) -> bool:
            return cell.isdecimal() and len(cell) < 9 and int(cell) < NAV_SQUARES

        axes = {column: _ON_NAV_MAP[role] for column, role in enumerate(self.roles) if role in _ON_NAV_MAP}
        if len(axes) == 2 and all(self.share(column, on_nav_map) >= 0.7 for column in axes):
            self.roles = self.headed_as("places", axes)
            self._find_name()
