"""The evidence about one table: a sample of each column, and the roles that headers propose and cells bear out."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress

from navigator.files.importers.notices import Doubt, Mend, quoted
from navigator.files.importers.read import cells
from navigator.files.importers.read.roles import (
    ENDS,
    NAMES_OF,
    POSITIONS,
    REPEATED,
    ROLES,
    ROLES_OF,
    SECRECY,
    Kind,
    Roles,
    header_word,
    kind_of,
)
from navigator.files.importers.read.tables import Table

Test = Callable[[str], object]
MOST = 0.5  # more than this share of a column's cells is evidence
CHOSEN = "Chosen by you"
NAMES_SYSTEMS = "Most of it names systems"
_UNTELLING = cells.NO_VALUE | {"N/A", "n/a", "#N/A"}
_NUMBERED_STOP = re.compile(r"(system|star|world|planet|node)\d+")
_SAYS_ORBIT = re.compile(r"orbit|axis|\bau\b|au$|(sun|star|primary).*km|km.*(sun|star|primary)")
# A role that means nothing without another.
_NEEDS = {"ra": "dec", "dec": "ra", "distance": "ra", "grid-x": "grid-y", "grid-y": "grid-x", "q": "r", "r": "q"}
# What a role that the user has chosen rules out.
_RIVALS = {"from": ("from-id",), "to": ("to-id",), "xy": ("x", "y", "ra"), "x": ("xy", "ra"), "y": ("xy", "ra")}
_RIVALS |= {"ra": ("x", "y", "xy"), "dec": ("x", "y", "xy")}


def passes(test: Test, cell: str) -> bool:
    with suppress(ValueError):
        return bool(test(cell))
    return False


def is_name(cell: str) -> bool:
    if any(mark in cell for mark in ("://", "\n", "|", ";")):
        return False
    return len(cell) < 48 and not cells.is_number(cell) and (len(cell) < 24 or " " in cell)


def is_orbit(cell: str) -> bool:
    return cell[0] in "qQ" and bool(ROLES["orbit"].fits(cell))


class Columns:
    """Each role comes with its reason. `chosen` are the user's, by column, and nothing changes them."""

    def __init__(self, table: Table, chosen: Mapping[int, str]) -> None:
        self.table = table
        self.chosen = chosen
        self.words = [header_word(header) for header in table.header]
        self.sampled = table.rows[:: len(table.rows) // 300 + 1]
        self.height = len(self.sampled)
        self.samples = [
            [row[column] for row in self.sampled if row[column] not in _UNTELLING] for column in range(len(self.words))
        ]
        self.roles: Roles = []
        self.reasons: list[str] = []
        self.skipped = ""  # why the table is not read
        self.insisted = any(chosen.values())  # the user wants it read
        self.counted_from: int | None = None  # the first row's number, if lanes name systems by their rows
        self.by_figures = False  # Nothing but the look of its cells says that they are positions.
        self.joined = False  # its rows tell more of systems that another table places
        self.doubts: list[Doubt] = []
        kind = self._kind_by_headers()
        if not self._admits(kind):
            kind = next((kind for kind in ROLES_OF if self._admits(kind)), kind)
        numbered = {column: "stops" for column, word in enumerate(self.words) if _NUMBERED_STOP.fullmatch(word)}
        self._cast(kind, numbered if kind == "lanes" and len(numbered) > 2 else {}, "By its header")

    @property
    def kind(self) -> Kind:
        return kind_of(self.roles)

    @property
    def placed(self) -> bool:
        return self.has(*POSITIONS)

    def has(self, *roles: str) -> bool:
        return any(role in self.roles for role in roles)

    def of(self, *roles: str) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in roles]

    def share(self, column: int, test: Test) -> float:
        return sum(passes(test, cell) for cell in self.samples[column]) / (len(self.samples[column]) or 1)

    def is_unique(self, column: int) -> bool:
        return len(set(self.samples[column])) == len(self.samples[column]) > 0

    def unused(self) -> list[int]:
        """Columns with something in them that have no role yet, and are not declared to be details."""
        return [
            column
            for column, header in enumerate(self.table.header)
            if not self.roles[column] and column not in self.chosen and self.samples[column]
            if self.words[column] or not header.strip("#")
        ]

    def free(self) -> list[int]:
        """Of those, the ones that are mostly filled."""
        return [column for column in self.unused() if len(self.samples[column]) * 2 >= self.height]

    def give(self, column: int, role: str, reason: str) -> None:
        holders = self.of(role) if role and role not in REPEATED else []
        if not self.chosen.keys() & {column, *holders}:
            for holder in holders:
                self.roles[holder] = self.reasons[holder] = ""
            self.roles[column] = role
            self.reasons[column] = reason

    def take(self, role: str, reason: str, test: Test | None = None) -> bool:
        """Give the role to the first free column whose cells suit it."""
        found = [column for column in self.free() if self.share(column, test or ROLES[role].fits) >= 0.7]
        if found and not self.has(role):
            self.give(found[0], role, reason)
        return self.has(role)

    def recast(self, kind: Kind, found: Mapping[int, str], reason: str) -> None:
        """Read it as another kind of table, with those roles and whatever the headers then give."""
        if self._admits(kind):
            self._cast(kind, found, reason)
            self.doubts.clear()  # They were about the reading that this replaces.

    def skip(self, why: str) -> None:
        if not self.insisted:
            self.skipped = why

    def mend(self, title: str, **roles: int | list[int]) -> Mend:
        """Choices that give those roles to those columns. The role `detail` takes any other away."""
        columns = [
            (self.table.name, "" if role == "detail" else role.removesuffix("_"), column)
            for role, given in roles.items()
            for column in (given if isinstance(given, list) else [given])
        ]
        return Mend(title, tuple(columns))

    def left_out(self, title: str) -> Mend:
        return Mend(title, skip=(self.table.name,))

    def ask(self, question: str, *readings: Mend) -> None:
        self.doubts.append(Doubt(question, mends=readings, asks=True))

    def named(self, column: int) -> str:
        return quoted(self.table.heading(column))

    def headed_as(self, kind: Kind, found: Mapping[int, str] | None = None) -> Roles:
        """The roles that the headers would give in a table of this kind."""
        taken = set(self.chosen.values()) - set(REPEATED)
        fixed = {column: role for column, role in {**self.table.given, **(found or {})}.items() if role not in taken}
        fixed |= self.chosen
        roles = [fixed.get(column, "") for column in range(len(self.words))]
        barred = {rival for role in taken for rival in _RIVALS.get(role, ())}
        if taken & {"x", "y"} or "x" in self.table.given.values():  # the plane is settled
            barred.add("z")
        if "line" in roles:  # it gives its own stops, and its "source" is likelier a book
            barred |= {*ENDS, "stops"}
        for role in ROLES_OF[kind]:
            if role in barred or (role in roles and role not in SECRECY):
                continue
            patterns = (NAMES_OF.get(kind) if role == "name" else "") or ROLES[role].headers
            columns = [
                column
                for pattern in patterns.split()
                for column, word in enumerate(self.words)
                if not roles[column] and column not in fixed
                if re.fullmatch(pattern, word) and self._suits(column, role)
            ]
            if role == "name" and columns and self.words[columns[0]] != "name":
                columns.sort(key=lambda column: len(self.samples[column]) * 2 < self.height)
            for column in columns if role in REPEATED else columns[:1]:
                roles[column] = role
        return [role if column in fixed or self._stands(role, roles) else "" for column, role in enumerate(roles)]

    def _stands(self, role: str, roles: Roles) -> bool:
        if role in ("ra", "dec", "distance", "q", "r") and ("x" in roles or "xy" in roles):
            return False
        if role == "distance" and "dec" not in roles:
            return False
        return ("x" in roles or role != "z") and (role not in _NEEDS or _NEEDS[role] in roles)

    def _admits(self, kind: Kind) -> bool:
        return all(role in ROLES_OF[kind] for role in self.chosen.values() if role)

    def _cast(self, kind: Kind, found: Mapping[int, str], reason: str) -> None:
        self.roles = self.headed_as(kind, found)
        reasons = dict.fromkeys(self.table.given, "By the file's format")
        reasons |= dict.fromkeys(found, reason) | dict.fromkeys(self.chosen, CHOSEN)
        self.reasons = [reasons.get(column, "By its header" if role else "") for column, role in enumerate(self.roles)]

    def _suits(self, column: int, role: str) -> bool:
        fits, word = ROLES[role].fits, self.words[column]
        if role in SECRECY:  # one row is enough, and the sample might miss it
            values = {row[column] for row in self.table.rows} - {""}
            # Under "Secret", sentences are the GM's notes, and anything shorter may be meant to hide the row.
            terse = role == "hidden" and 0 < len(values) <= 3 and not any(" " in value for value in values)
            return word == "hidden" or terse or any(passes(fits, value) for value in values) or values == {"#N/A"}
        if not self.samples[column]:  # or filled so seldom that the sample missed it
            return role not in POSITIONS and (fits is bool or role in ("one-way", "major", "links", "landmark"))
        if role == "links" and self.share(column, str.isdigit) == 1:  # a count of them, unless the header says "to"
            return word.endswith("to") or word[-1].isdigit()
        if role in ("x", "y", "hex") and word == role:
            return True
        return self.share(column, fits) >= (0.3 if role in ("star", *POSITIONS) else MOST)

    def _kind_by_headers(self) -> Kind:
        if self.table.given:
            return kind_of(self.table.given.values())
        systems, lanes, places = (self.headed_as(kind) for kind in ("systems", "lanes", "places"))
        lettered = "a" in self.words and any(role in systems for role in POSITIONS)  # A and B may be mere codes
        both_ends = all(end in lanes or f"{end}-id" in lanes for end in ("from", "to"))
        if both_ends and "x" not in systems and not lettered:
            return "lanes"
        if any(role in systems for role in POSITIONS if role != "xy") and "square" not in places:
            return "systems"
        if "square" in places or "square-x" in places or ("orbit" in places and self._says_orbit(places)):
            return "places"
        return "lanes" if "stops" in lanes and "xy" not in systems and "links" not in systems else "systems"

    def _says_orbit(self, places: Roles) -> bool:
        """A distance or a radius alone might be anything."""
        column = places.index("orbit")
        said = _SAYS_ORBIT.search(self.table.header[column].casefold())
        said = said or (re.search("sun|star|primary", self.words[column]) if "gravity" in places else None)
        return bool(
            said or "quadrant" in places or self.share(column, lambda c: is_orbit(c) or cells.unit_in(c) == "au")
        )
