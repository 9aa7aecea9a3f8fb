"""The parts of a thing that a note can give. Each is a text, so that the two sides can be compared and shown."""

import math
import re
from contextlib import suppress

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import FAR, Point
from navigator.campaign.naming.links import without_links
from navigator.campaign.records import Settings, System, Thing
from navigator.campaign.space.grids import cell_centre, cell_of
from navigator.errors import NavigatorError
from navigator.files.importers.notes.folder import Note
from navigator.files.importers.notices import quoted
from navigator.files.importers.read import cells
from navigator.files.importers.read.roles import header_word, heads

DESCRIPTION, NOTES, KNOWN, POSITION = "description", "notes", "known", "position"
PROSE = (DESCRIPTION, NOTES)
DETAIL = "detail:"  # Its name follows, in the note's own spelling.
ALIASES = "Aliases"
DETAIL_MARK = "Detail: "
_TITLES = {DESCRIPTION: "Description", NOTES: "GM notes", KNOWN: "Players know", POSITION: "Position"}
# These keys speak to the note-taking program, or to this one, and tell nothing of the place.
_NOT_DETAILS = re.compile(
    r"name|title|navigatorid|share|lanes|(for)?players|public|cssclass(es)?|(dg)?publish|permalink|banner.*"
    r"|(date)?(created|modified|updated)|(position|coordinates|coords)?[xy]|position|coord(inate)?s|xy"
)


class Front:
    """A note's front matter, by what its keys mean."""

    def __init__(self, note: Note) -> None:
        self._given = note.front
        self._by_word = {header_word(key): values for key, values in note.front.items()}

    def values(self, *words: str) -> list[str]:
        return [value for word in words for value in self._by_word.get(word, ())]

    def listed(self, *words: str) -> list[str]:
        """A list may also be typed on one line, with commas."""
        values = self.values(*words)
        parts = re.split(r",(?![^\[]*\]\])", values[0]) if len(values) == 1 else values
        return [part.strip() for part in parts if part.strip()]

    def says_yes(self, *words: str) -> bool:
        with suppress(ValueError):
            return any(map(cells.FLAG.read, self.values(*words)))
        return False

    @property
    def aliases(self) -> list[str]:
        return [without_links(name) for name in self.listed("aliases", "alias", "aka")]

    def details(self) -> dict[str, str]:
        details = {
            key.removeprefix(DETAIL_MARK): ", ".join(
                values if self.values("navigatorid") else map(without_links, values)
            )
            for key, values in self._given.items()
            if values and not _NOT_DETAILS.fullmatch(header_word(key)) and not self._is_secrecy(key)
            if header_word(key) not in ("aliases", "alias", "aka")
        }
        return details | ({ALIASES: ", ".join(self.aliases)} if self.aliases else {})

    def known(self) -> str:
        """The most secret of all that is said, or "" if nothing is. A value that is not understood hides it."""
        said = set()
        for key, values in self._given.items():
            for value in values if self._is_secrecy(key) else ():
                try:
                    said.add((cells.KNOWN if heads(key, "known") else cells.HIDDEN).read(value))
                except ValueError:
                    said.add("hidden")
        if any(cells.SAYS_SECRET.fullmatch(tag.lstrip("#")) for tag in self.listed("tags", "tag", "status")):
            said.add("hidden")
        return next((one for one in ("hidden", "detected", "charted") if one in said), "")

    def _is_secrecy(self, key: str) -> bool:
        """Under "secret", a sentence is one of the GM's details and not an answer."""
        is_sentence = " " in " ".join(self._given[key]) and header_word(key) != "hidden"
        return (heads(key, "known") and header_word(key) != "public") or (heads(key, "hidden") and not is_sentence)

    def position(self, settings: Settings) -> Point | None:
        """In parsecs as the map counts them. Raises `NavigatorError` for one that cannot be read."""
        pair = self.values("position", "coordinates", "coords", "xy")
        axes = [self.values(axis, f"position{axis}", f"coordinates{axis}", f"coords{axis}") for axis in "xy"]
        typed = "; ".join(pair or [*axes[0], *axes[1]])
        try:
            if typed:
                x, y, *_ = cells.axes_in(typed)
                if max(abs(x), abs(y)) > FAR:
                    raise ValueError(typed)
                return x, y
            for kind, words, read in (("hex", ["hex"], cells.hex_in), ("square", ["grid", "square"], cells.square_in)):
                if typed := " ".join(self.values(*words)):
                    if settings.grid != kind:
                        raise NavigatorError(f"the map has no grid of that kind for {quoted(typed)}")
                    return cell_centre(settings, *read(typed))
        except ValueError:
            raise NavigatorError(f"{quoted(typed)} is not a position") from None
        return None

    def names_a_cell(self) -> bool:
        return bool(self.values("hex", "grid", "square")) and not self.values("x", "position", "coordinates", "coords")


def is_plain_detail(key: str) -> bool:
    """Whether a key of this name would be read as a detail and as nothing else."""
    word = header_word(key)
    special = _NOT_DETAILS.fullmatch(word) or word in ("aliases", "alias", "aka", "tags", "tag", "status", "system")
    return not (special or heads(key, "known") or heads(key, "hidden") or key.startswith(DETAIL_MARK))


def title_of_part(part: str) -> str:
    return _TITLES.get(part) or part.removeprefix(DETAIL)


def position_text(point: Point) -> str:
    return f"{point[0]:.12g}; {point[1]:.12g}"


def is_at(campaign: Campaign, system: System, point: Point, *, by_cell: bool) -> bool:
    if by_cell:
        return cell_of(campaign.settings, point) == cell_of(campaign.settings, (system.x, system.y))
    return math.isclose(system.x, point[0], rel_tol=1e-11) and math.isclose(system.y, point[1], rel_tol=1e-11)


def held(thing: Thing, part: str) -> str:
    """What the campaign says."""
    if part == POSITION:
        return position_text((thing.x, thing.y)) if isinstance(thing, System) else ""
    if part in _TITLES:
        return str(getattr(thing, part))
    return next((value for key, value in thing.shared + thing.details if _is_detail(key, part)), "")


def with_part(thing: Thing, part: str, value: str) -> Thing:
    """A detail that the players already read stays theirs, so that its changes reach them."""
    if part == POSITION:
        x, y = cells.axes_in(value)
        return replace(thing, x=x, y=y)
    if part in _TITLES:
        return replace(thing, **{part: value})
    side = "shared" if any(_is_detail(key, part) for key, _ in thing.shared) else "details"
    pairs = list(getattr(thing, side))
    at = next((at for at, (key, _) in enumerate(pairs) if _is_detail(key, part)), len(pairs))
    name = pairs[at][0] if pairs[at:] else part.removeprefix(DETAIL)
    pairs[at : at + 1] = [(name, value)] if value else []
    return replace(thing, **{side: tuple(pairs)})


def _is_detail(key: str, part: str) -> bool:
    return cells.key_of(key) == cells.key_of(part.removeprefix(DETAIL))
