"""What the files say, gathered in their own units and with lanes' ends still as the files name them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.records import Faction, Place, Terrain, new_id
from navigator.campaign.space.grids import cell_of
from navigator.files.importers.notices import Doubt, Notice, Where, quoted
from navigator.files.importers.read.cells import Cell, hex_in, key_of
from navigator.files.importers.read.roles import heads

_LONGEST_NAME = 500
_COLOUR = re.compile("#[0-9a-fA-F]{6}")
_COLOURS = ("#6fa8dc", "#e0a458", "#7cc494", "#d9707a", "#b08ee0", "#5cc2c7", "#d6c860", "#d98cc0")
# A record's fields, as its constructor takes them.
Fields = dict[str, Any]


class Grid(NamedTuple):
    kind: Literal["none", "square", "hex"]
    size: float
    origin: Point = (0.0, 0.0)


class Frame(NamedTuple):
    """How a file measures. Everything in one frame is brought to parsecs in the same way."""

    measure: Literal["plane", "squares", "hexes"] = "plane"
    parsecs: float | None = None  # to a unit, if the file says
    up: bool | None = None  # whether y points up, if the file says
    grid: Grid | None = None  # as our own tables give it
    plane: str = ""  # the two of its three axes that the format's own maps show


@dataclass(slots=True, eq=False)
class Star:
    """A system that the import will add, or one that the campaign already has."""

    where: Where
    fields: Fields
    frame: Frame | None = None  # None once `at` is in parsecs, or if there is none
    at: Point | None = None
    cell: Cell | None = None
    z: float | None = None
    lost: bool = False  # its table gives positions, but not its own
    id: str = field(default_factory=new_id)

    @property
    def name(self) -> str:
        return str(self.fields.get("name", ""))


class Vertex(NamedTuple):
    frame: Frame
    at: Point


class End(NamedTuple):
    """An end of a lane, given both by name and by id, as our own tables do."""

    name: str
    id: str


Stop = str | End | Cell | Star | Vertex


@dataclass(slots=True)
class LaneChain:
    """A lane between each stop and the next."""

    where: Where
    stops: list[Stop]
    fields: Fields
    both_listed: bool = False  # the format lists each lane from both of its ends


class Gate(NamedTuple):
    """A jump point, and where it leads."""

    where: Where
    star: Star
    place: str
    to: str


class Area(NamedTuple):
    where: Where
    frame: Frame
    rings: list[list[Point]]  # its outline, and then any holes
    fields: Fields


class Draft:
    def __init__(self, into: Campaign) -> None:
        self.into = into
        self.title = ""
        self.gm_notes: list[str] = []  # on the campaign as a whole
        self.stars: list[Star] = []
        self.chains: list[LaneChain] = []
        self.gates: list[Gate] = []
        self.areas: list[Area] = []
        self.records: list[Place | Terrain | Faction] = []
        self.notices: list[Notice] = []
        self.guesses: list[str] = []  # about the map as a whole
        self.doubts: list[Doubt] = []
        # By table, for judging the result.
        self.lost_rows = Counter[str]()
        self.misread_rows = Counter[str]()  # with a position that was not understood
        self.hops = Counter[str]()
        self.lost_hops = Counter[str]()
        self.free_column = 0  # the first hex column that no sector has taken yet
        self.own_ids: set[str] = set()
        self._new = _Index()
        self._factions = {key_of(faction.name): faction.id for faction in self.into.factions.values()}

    def note(self, where: Where, cause: str, detail: str = "") -> None:
        self.notices.append(Notice(where, cause, detail))

    def drop(self, where: Where, why: str, detail: str = "") -> None:
        self.lost_rows[where.source] += 1
        self.note(where, f"skipped, as {why}", detail)

    def guess(self, text: str) -> None:
        if text not in self.guesses:
            self.guesses.append(text)

    def name(self, where: Where, text: str) -> str:
        if len(text) > _LONGEST_NAME:
            self.note(where, f"the name was cut to {_LONGEST_NAME} letters", quoted(text))
        return text[:_LONGEST_NAME]

    def add(self, star: Star, ids: Iterable[str] = (), hex: Cell | None = None) -> Star:
        self.stars.append(star)
        self._new.add(star, ids, hex)
        return star

    def faction(self, name: str, colour: str = "") -> str:
        """The id of the faction of that name, which is made if there is none."""
        if (key := key_of(name)) not in self._factions:
            colour = colour if _COLOUR.fullmatch(colour) else _COLOURS[len(self._factions) % len(_COLOURS)]
            self.records.append(faction := Faction(id=new_id(), name=name, colour=colour))
            self._factions[key] = faction.id
        return self._factions[key]

    def find(self, stop: str | End | Cell) -> list[Star]:
        """The imported systems that go by this; failing those, the campaign's."""
        return self._new.find(stop) or self._old.find(stop)

    @cached_property
    def old_stars(self) -> list[Star]:
        systems = self.into.systems.values()
        return [Star(Where(""), {"name": one.name}, at=(one.x, one.y), id=one.id) for one in systems]

    @cached_property
    def _old(self) -> "_Index":
        index, settings = _Index(), self.into.settings
        for star, system in zip(self.old_stars, self.into.systems.values(), strict=True):
            details = system.details + system.shared
            ids = [system.id, *system.aliases, *(value for key, value in details if heads(key, "id"))]
            index.add(star, ids, Cell(*cell_of(settings, (system.x, system.y))) if settings.grid == "hex" else None)
        return index


class _Index:
    def __init__(self) -> None:
        self._names: dict[str, list[Star]] = defaultdict(list)
        self._ids: dict[str, list[Star]] = defaultdict(list)
        self._hexes: dict[Cell, list[Star]] = defaultdict(list)

    def add(self, star: Star, ids: Iterable[str], hex: Cell | None) -> None:
        if star.name:
            self._names[key_of(star.name)].append(star)
        for id in set(map(key_of, filter(None, ids))):
            self._ids[id].append(star)
        if hex:
            self._hexes[hex].append(star)

    def find(self, stop: str | End | Cell) -> list[Star]:
        if isinstance(stop, Cell):
            return self._hexes.get(stop, [])
        if isinstance(stop, End):
            named, numbered = self._names.get(key_of(stop.name), []), self._ids.get(key_of(stop.id), [])
            # Whoever retypes an end's name in a spreadsheet leaves its id as it was.
            agreed = [star for star in numbered if not named or key_of(star.name) == key_of(stop.name)]
            agreed = [star for star in agreed if star.id == stop.id] or agreed  # ours differ by letter case alone
            return agreed or named or (self.find(stop.id) if stop.id and not stop.name else [])
        if found := self._names.get(key := key_of(stop)) or self._ids.get(key):
            return found
        with suppress(ValueError):
            return self._hexes.get(hex_in(stop), [])
        return []
