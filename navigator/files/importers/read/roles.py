"""What a column can be for, and the headers that people give it."""

import re
import unicodedata
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Literal, NamedTuple

from navigator.campaign.parts.locations import is_coordinates
from navigator.files.galaxy_csv import DETAIL, SHARED
from navigator.files.importers.read import cells
from navigator.files.importers.read.rule_fields import field_headers

Kind = Literal["systems", "lanes", "places", "regions"]
# Each column's role; "" for one that becomes a detail.
Roles = list[str]


class Role(NamedTuple):
    title: str
    # Patterns for a header's letters and digits, likeliest first, with spaces between them.
    headers: str
    # Says whether a cell can be of this role, or raises ValueError if not.
    fits: Callable[[str], object] = bool


_UNIT = "(pc|parsecs?|kpc|ly|lightyears?|m|km|px|au)?"


def _reads(read: Callable[[str], object]) -> Callable[[str], bool]:
    return lambda cell: read(cell) is not None


def axis(letter: str) -> Role:
    word = "(coord|coordinates?|pos|position|map|galactic|gal|loc|location|center|centre)"
    return Role(letter.upper(), f"{letter}{_UNIT} ({word}{letter}|{letter}({word}|g|0)){_UNIT}", cells.is_number)


def _end(title: str, words: str, side: str, suffix: str) -> Role:
    thing = "(solarsystem|starsystem|system|star|world|planet|node|hex|endpoint|end|terminus)"
    first = f"({words}){thing}{suffix} ({words}){suffix}"  # beside "entry system id", "entry id" is a gate's
    return Role(title, f"{first} {thing}({words}|{side}){suffix} {thing}?{suffix}({words}|{side})")


_OF_STAR = "(system|star|host)?"
_ANGLE = _reads(cells.angle_in)
_SYSTEM = "(solar|star)?system"
_FROM = "from|source|src|start|origin|departure|departs|entry"
_TO = "to|target|destination|dest|dst|end|arrival|arrives|exit"
_PLAYERS = "(the)?(players?|pcs?|party|crew)"
_SEEN = "known|visible|charted|discovered|revealed|public|shown?"
_UNSEEN = "hidden|hide|secret|private|spoiler|invisible|un(charted|discovered|revealed)|geheim|versteckt|caché|oculto"
ROLES = {
    "name": Role(
        "Name",
        f"names? {_SYSTEM}name {_SYSTEM}s? proper (world|planet|star)(name)? label title nom .+name",
        lambda cell: "\n" not in cell,
    ),
    "x": axis("x"),
    "y": axis("y"),
    "z": axis("z"),
    "xy": Role("X and y", f"(xyz?|coord(inate)?s?|position|pos|location){_UNIT}", cells.axes_in),
    "ra": Role(
        "Right ascension", f"{_OF_STAR}(ra|rightascension)(j?2000)?(deg|h|hours|hms)? glon galacticlongitude", _ANGLE
    ),
    "dec": Role("Declination", f"{_OF_STAR}(dec|decl|declination)(j?2000)?(deg|dms)? glat galacticlatitude", _ANGLE),
    "distance": Role(
        "Distance",
        f"(sy|{_OF_STAR})dist(ance)?(from(sol|sun|earth))?(pc|ly|parsecs|lightyears)? parallax plx",
        cells.is_number,
    ),
    "grid-x": Role("Grid column", "(grid|square)(x|col(umn)?|letter) xgrid col(umn)?", cells.is_column_letter),
    "grid-y": Role("Grid row", "(grid|square)(y|row|number) ygrid row", cells.is_number),
    "grid": Role("Grid square", "grid(square|ref|reference|coord(inate)?s?)? square", _reads(cells.square_in)),
    "hex": Role("Hex", "hex(no|number|id|code|location)?", _reads(cells.hex_in)),
    "q": Role("Axial hex q", "(hex|axial|coords?)?q", cells.is_whole),
    "r": Role("Axial hex r", "(hex|axial|coords?)?r", cells.is_whole),
    "links": Role(
        "Links to",
        r"(links?|linked|connections?|connects|connected|adjacent|neighbou?rs?|jumps?|exits|lanes|gates)(to|with)?\d*",
        lambda cell: "://" not in cell and cell.casefold() not in ("y", "n", "yes", "no", "true", "false"),
    ),
    "id": Role("Id", f"({_SYSTEM}|star|world|planet|node)id id key code"),
    "star": Role(
        "Star class",
        "stars? stellar (spectral|star|stellar|sun)(class|type|colou?r) spect(rum|ral)? (object)?class type colou?r",
        cells.STAR.read,
    ),
    "aliases": Role("Other names", "alias(es)? aka alsoknownas (other|alt|alternate|alternative|former)names?"),
    "landmark": Role("Landmark", "(is)?(landmark|capital)", _reads(cells.FLAG.read)),
    "port": Role("Port", "(has)?(star|space)?port", _reads(cells.PORT.read)),
    "model": Role("Travel by", "travelby", cells.MODEL.read),
    "from": _end("From", _FROM, "a|1", "(name)?"),
    "to": _end("To", _TO, "b|2", "(name)?"),
    "from-id": _end("From (id)", _FROM, "a|1", "id"),
    "to-id": _end("To (id)", _TO, "b|2", "id"),
    "stops": Role("Stops", r"(stops?|waypoints?|nodes)\d* path systems"),
    "order": Role("Order of stops", "(stop)?(order|sequence|seq|step|number|no|index) stop", cells.is_number),
    "kind": Role("Kind", "(lane|route|body|place|object)?(kind|type|class|category)"),
    "major": Role("Major lane", "(is)?major", cells.MAJOR.read),
    "one-way": Role("One way", "(is)?oneway directed direction", _reads(cells.ONE_WAY.read)),
    "two-way": Role("Two-way", "twoway bidirectional", _reads(cells.TWO_WAY.read)),
    "system": Role("In system", f"(in)?{_SYSTEM}(name|id)?"),
    "square": Role(
        "Nav square",
        "(nav|grid)?(square|coord(inate)?s?|position|location) grid",
        lambda cell: is_coordinates(cell) and bool(re.search("[x×X]", cell)),
    ),
    "square-x": Role("Nav square x", "(nav|square)x", cells.is_number),
    "square-y": Role("Nav square y", "(nav|square)y", cells.is_number),
    "orbit": Role(
        "Orbit",
        "au orbit(al)?(radius|distance)?(au)? (semimajoraxis|plorbsmax|distance(from(star|sun|primary))?)(au)?"
        " .*(km|au|distance)from(the)?(star|sun|primary).* radius(au)?",
        lambda cell: cells.is_number(cell) or is_coordinates(cell),
    ),
    "quadrant": Role("Quadrant", "quadrant quad q", cells.QUADRANT.read),
    "parent": Role("Satellite of", "parent(body|planet)? (satellite|moon)of orbits|orbiting|around"),
    "leads": Role("Jump point to", "(leads|jumps?|links?|connects|goes)?to destination(system)?"),
    "gravity": Role("Gravity", "(surface)?gravity(g)? g", cells.is_number),
    "atmosphere": Role("Atmosphere", "atmosphere atmo", cells.ATMOSPHERE.read),
    "known": Role(
        "Players know",
        f"{_PLAYERS}(knows?|(can)?sees?|{_SEEN}) (is)?({_SEEN})((to|by|for){_PLAYERS})? visibility",
        cells.KNOWN.read,
    ),
    "hidden": Role(
        "Hidden",
        f"(is)?({_UNSEEN})(system|world|planet|lane|route|flag)?(from{_PLAYERS})? (gm|dm|referee)s?(eyes)?only",
        cells.HIDDEN.read,
    ),
    "status": Role("Hides if it says so", "status state access tags?", cells.SAYS_SECRET.fullmatch),
    "description": Role("Description for players", "descriptionforplayers (players?|public)description"),
    "notes": Role("GM notes", "gmnotes?"),
    "field": Role("Ruleset's field", " ".join(field_headers()), lambda cell: any(map(str.isdigit, cell))),
    "rules": Role("Rules data", "rulesdata"),
    "rest": Role("Navigator data", "navigatordata"),
    "faction": Role("Held by", "heldby"),
    "colour": Role("Holder's colour", "colou?r", re.compile("#[0-9a-fA-F]{6}").fullmatch),
    "record": Role("Navigator id", "navigatorid"),
    "line": Role("Line", ""),
    "outline": Role("Outline", ""),
}
# Of the roles that any record has, the name comes last: nearly any header might be it.
_ANY = ("record", "rest", "rules", "known", "hidden", "status", "description", "notes")
ROLES_OF: dict[Kind, tuple[str, ...]] = {
    "systems": (
        *_ANY,
        *("x", "y", "z", "xy", "grid", "grid-x", "grid-y", "hex", "q", "r", "ra", "dec", "distance"),
        *("id", "star", "port", "model", "landmark", "aliases", "links", "field", "name"),
    ),
    "lanes": (
        *_ANY,
        *("from-id", "to-id", "from", "to", "order", "stops", "kind", "major", "one-way", "two-way", "field"),
        "name",
    ),
    "places": (
        *(role for role in _ANY if role != "rest"),
        *("square", "square-x", "square-y", "quadrant", "orbit", "system", "parent", "kind", "gravity", "atmosphere"),
        *("leads", "aliases", "name"),
    ),
    "regions": (*_ANY, "faction", "colour", "name"),
}
NAMES_OF: dict[Kind, str] = {
    "lanes": "names? (hyper)?(route|lane)(name|id)? label title",
    "places": "names? (nav|navpoint|point|place|body|planet|world|object|location)(name)? label title .+name",
}
SECRECY = ("known", "hidden", "status")
REPEATED = ("links", "stops", "field", "aliases", *SECRECY)
ENDS = ("from", "to", "from-id", "to-id")
POSITIONS = ("x", "y", "xy", "grid", "grid-x", "hex", "q", "ra")
# In a header or a title.
SAYS_LANES = re.compile(
    r"(?i)route|(?<!p)lane|link|jump|gate|wormhole|connect|adjacen|neighbo|tunnel|warp|hyper|portal|corridor|conduit|edges"
    r"|path|roads?\b|exits|destination|^(leads|goes)?to$"
)
# In a header's letters. It says what its figures are, so they are neither a position nor a system's id.
SAYS_MEASURE = re.compile(
    r"index|offset|count|pop|size|diameter|radius|mass|gravity|temp|price|cost|toll|level|tech|rating|year|wealth"
    r"|length|dist|time|hours|days|wait|weight|colou?r|rgb"
)
SAYS_SECRET = re.compile(rf"(?i){_UNSEEN}|(gm|dm|referee)\b")


def kind_of(roles: Collection[str]) -> Kind:
    """What a table lists, which follows from what its columns are for."""
    if any(role in roles for role in (*ENDS, "stops", "line")):
        return "lanes"
    if any(role in roles for role in ("square", "square-x", "square-y", "orbit", "system")):
        return "places"
    return "regions" if "outline" in roles else "systems"


@lru_cache(maxsize=5000)
def header_word(header: str) -> str:
    """Only its letters and digits, less anything in brackets."""
    if header.casefold().startswith((DETAIL.casefold(), SHARED.casefold())):
        return ""
    plain = unicodedata.normalize("NFKC", header[:200]).casefold()
    return re.sub(r"\(.*?\)|\[.*?]|[\W_]", "", plain) or re.sub(r"[\W_]", "", plain)


_TELLING = [
    own.headers for role, own in ROLES.items() if role not in ("status", "landmark", "q", "r", "colour")
]  # also values
_ANY_HEADER = re.compile("|".join(" ".join([*_TELLING, *NAMES_OF.values()]).split()))


def is_header(cell: str) -> bool:
    word = header_word(cell)
    return bool(word and not word.isdigit() and _ANY_HEADER.fullmatch(word))


@lru_cache(maxsize=5000)
def heads(header: str, role: str) -> bool:
    """Whether it is one of the role's usual headers."""
    return bool(re.fullmatch(ROLES[role].headers.replace(" ", "|"), header_word(header)))
