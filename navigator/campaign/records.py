"""The records of a campaign. Every field says who may see it."""

import base64
import secrets
from random import Random
from typing import Annotated, Any, ClassVar, Literal

from navigator.campaign.fields import (
    ALL,
    CHARTED,
    GM,
    Amount,
    Coordinate,
    Point,
    Positive,
    RulesData,
    Value,
    Whole,
    about,
)
from navigator.campaign.parts.dates import Closure, Dates, Reckoning
from navigator.campaign.parts.facts import EntryKind
from navigator.campaign.parts.fights import Fight
from navigator.campaign.parts.fleet_state import Fix, Sensors, Sighting, Timetable
from navigator.campaign.parts.locations import NAV_SQUARES, Location, Orbit
from navigator.campaign.parts.motion import Motion
from navigator.campaign.parts.own_parts import Hazard, Store
from navigator.campaign.parts.own_rule import Rule
from navigator.campaign.parts.shapes import Shape
from navigator.campaign.parts.ship_state import CourseSeen, Discoveries, LastRoll
from navigator.campaign.style.choices import MapStyle, Silhouette
from navigator.campaign.trips import Account, Course, Status, Trip

Known = Literal["hidden", "detected", "charted"]
StarClass = Literal["blue", "white", "yellow", "orange", "red", "white-dwarf", "neutron-star", "black-hole"]
LaneKind = Literal["major", "minor", "wormhole"]
PlaceKind = Literal["nav-point", "star", "planet", "gas-giant", "moon", "base", "jump-point"]
Atmosphere = Literal["none", "very-thin", "thin", "moderate", "thick", "very-thick"]
RegionKind = Literal["territory", "nebula", "dark-matter", "storm", "unknown"]
KnownTerrain = Literal[
    "diffuse-dust",
    "dense-dust",
    "asteroid-belt",
    "radiation-belt",
    "corona",
    "photosphere",
    "nova",
    "supernova",
    "neutron-star",
    "black-hole",
    "hypernova",
    "nebula",
]
ContactKind = Literal["sees", "is-seen", "meets"]
TerrainKind = Literal[KnownTerrain, "unknown"]
Name = Annotated[str, about("Name", CHARTED, max_length=500)]
Description = Annotated[
    str, about("Description", CHARTED, "Players read this once it is charted. It takes Markdown.", editor="prose")
]
Notes = Annotated[str, about("GM notes", GM, "Never shown to players.", editor="prose")]
Aliases = Annotated[tuple[str, ...], about("Also called", CHARTED, "Other names that a search finds it by.")]
Lifetime = Annotated[Dates | None, about("Dates", GM, "It is on the map only between them.")]
Unsurveyed = Annotated[
    bool, about("Hidden only until a crew arrives, or the details that it was built from are shared", GM, editor="none")
]
Portrait = Annotated[str, about("Picture", CHARTED, "Drop or paste one here.", refers="pictures", editor="picture")]
OwnHazard = Annotated[Hazard | None, about("A hazard of your own", CHARTED)]


def new_id(random: Random | None = None) -> str:
    """Random, so that ids say nothing of what was made in between. Pass `random` for a repeatable map."""
    return base64.urlsafe_b64encode(random.randbytes(9) if random else secrets.token_bytes(9)).decode()


class Record(Value, frozen=True, kw_only=True):
    table: ClassVar[str]
    id: Annotated[str, about("Id", ALL, editor="none", min_length=1)]


class Thing(Record, frozen=True, kw_only=True):
    """A record that the players can come to know."""

    name: Name = ""
    known: Annotated[Known, about("Players know", ALL, "Detected things show as unnamed contacts.")] = "charted"
    description: Description = ""
    notes: Notes = ""
    details: Annotated[tuple[tuple[str, str], ...], about("Details", GM, "The GM's alone until shared.")] = ()
    shared: Annotated[tuple[tuple[str, str], ...], about("Shared details", CHARTED)] = ()
    rules: RulesData = {}


class System(Thing, frozen=True, kw_only=True):
    table = "systems"
    x: Annotated[Coordinate, about("X", ALL, unit="pc")]
    y: Annotated[Coordinate, about("Y", ALL, "Grows down the map.", unit="pc")]
    star: Annotated[StarClass, about("Star", CHARTED)] = "yellow"
    mass: Annotated[
        Positive | None,
        about("Star's mass", CHARTED, "It sets the planets' periods. Empty is usual.", unit="suns"),
    ] = None
    model: Annotated[
        Literal["nav", "orbits"], about("Travel by", CHARTED, "Which map governs travel inside the system.")
    ] = "nav"
    port: Annotated[bool, about("Port", CHARTED, "Ships can refuel somewhere in this system.")] = True
    landmark: Annotated[bool, about("Landmark", CHARTED, "Its name comes first on the map.")] = False
    portrait: Portrait = ""
    aliases: Aliases = ()


class Lane(Thing, frozen=True, kw_only=True):
    table = "lanes"
    a: Annotated[str, about("From", ALL, refers="systems")]
    b: Annotated[str, about("To", ALL, refers="systems")]
    kind: Annotated[LaneKind, about("Kind", CHARTED)] = "minor"
    one_way: Annotated[bool, about("One way", CHARTED)] = False
    a_point: Annotated[str, about("From jump point", CHARTED, refers="places")] = ""
    b_point: Annotated[str, about("To jump point", CHARTED, refers="places")] = ""
    dates: Lifetime = None
    closed: Annotated[Closure | None, about("Closed", GM, "No route takes it meanwhile.")] = None


class Place(Thing, frozen=True, kw_only=True):
    table = "places"
    system: Annotated[str, about("System", ALL, refers="systems", editor="none")]
    kind: Annotated[PlaceKind, about("Kind", CHARTED)] = "nav-point"
    square: Annotated[Point | None, about("Square", ALL, "A satellite shares its planet's.")] = None
    orbit: Annotated[Orbit | None, about("Orbit", ALL, "In AU, or in km around its planet.")] = None
    motion: Annotated[Motion | None, about("Period and ellipse", ALL, "Otherwise it keeps to a circle.")] = None
    parent: Annotated[str, about("Satellite of", ALL, refers="places", vital=True)] = ""
    in_roche: Annotated[bool, about("Orbit in Roche limits", ALL, "Multiples of its planet's limit, not km.")] = False
    roche_km: Annotated[Positive, about("Roche limit", ALL, unit="km")] = 54_000.0
    gravity: Annotated[float, about("Gravity", CHARTED, unit="g", ge=0, le=1000)] = 1.0
    atmosphere: Annotated[Atmosphere, about("Atmosphere", CHARTED)] = "none"
    star: Annotated[StarClass | None, about("Star", CHARTED, "For a companion unlike the system's own.")] = None
    diameter: Annotated[Positive | None, about("Diameter", CHARTED, unit="km")] = None
    water: Annotated[int, about("Water", CHARTED, "How much of it seas or ice cover.", unit="%", ge=0, le=100)] = 0
    main: Annotated[bool, about("Main world", CHARTED, "The system's card shows it, and ships make for it.")] = False
    no_fuel: Annotated[bool, about("No fuel here", CHARTED, "Planets and bases sell fuel.", house=True)] = False
    portrait: Portrait = ""
    aliases: Aliases = ()
    signpost: Annotated[bool, about("It is named for the system that it leads to", GM, editor="none")] = False
    unsurveyed: Unsurveyed = False

    def __post_init__(self) -> None:
        if self.square and not all(0 <= axis <= NAV_SQUARES - 1 for axis in self.square):
            raise ValueError("the square is off the nav map, which runs from 00x00 to 99x99")

    @property
    def has_surface(self) -> bool:
        return self.kind in ("planet", "moon")

    @property
    def has_fuel(self) -> bool:
        return self.kind in ("planet", "gas-giant", "moon", "base") and not self.no_fuel


class Band(Value, frozen=True):
    inner: Annotated[Amount, about("Inner radius", ALL)]
    outer: Annotated[Amount, about("Outer radius", ALL)]

    def __post_init__(self) -> None:
        if self.inner > self.outer:
            raise ValueError("a band's inner radius is larger than its outer")


class Terrain(Thing, frozen=True, kw_only=True):
    """A hazard inside a system. The outline of a system-wide one is where it is "in proximity"."""

    table = "terrain"
    system: Annotated[str, about("System", ALL, refers="systems", editor="none")]
    kind: Annotated[TerrainKind, about("Kind", CHARTED)] = "unknown"
    hazard: OwnHazard = None
    shape: Annotated[Shape | None, about("On the nav map", ALL, unit="squares")] = None
    band: Annotated[Band | None, about("In orbit", ALL, "In AU, or in km around its planet.")] = None
    parent: Annotated[str, about("Ring of", ALL, refers="places", vital=True)] = ""
    erupting: Annotated[bool, about("Happening now", CHARTED, "A nova's shockwave strikes each ship here once.")] = (
        False
    )
    dates: Lifetime = None
    unsurveyed: Unsurveyed = False


class Region(Thing, frozen=True, kw_only=True):
    """An area of the galaxy."""

    table = "regions"
    kind: Annotated[RegionKind, about("Kind", CHARTED)] = "unknown"
    hazard: OwnHazard = None
    shape: Annotated[Shape, about("Outline", ALL, unit="pc")]
    faction: Annotated[str, about("Held by", CHARTED, refers="factions")] = ""
    dates: Lifetime = None


class Faction(Thing, frozen=True, kw_only=True):
    table = "factions"
    colour: Annotated[str, about("Colour", CHARTED, editor="colour", pattern=r"^#[0-9a-fA-F]{6}\Z")] = "#7f9cc9"
    hostile_to: Annotated[tuple[str, ...], about("Hostile to", CHARTED, "It runs both ways.", refers="factions")] = ()
    portrait: Portrait = ""


class Ship(Thing, frozen=True, kw_only=True):
    table = "ships"
    location: Annotated[Location, about("Location", ALL, editor="none")]
    pilot: Annotated[str, about("Pilot", CHARTED, "Who flies it. Its rolls are asked of them.", max_length=200)] = ""
    crewed: Annotated[bool, about("Players' ship", CHARTED, "The ship that players plot from.")] = False
    faction: Annotated[str, about("Faction", CHARTED, refers="factions")] = ""
    status: Annotated[Status, about("Status", CHARTED)] = "ready"
    speed: Annotated[Amount, about("Top speed", CHARTED, quick=True)] = 100.0
    speed_unit: Annotated[Literal["kps", "kph"], about("Speed in", CHARTED, quick=True)] = "kps"
    fuel: Annotated[Amount, about("Fuel", CHARTED, quick=True)] = 140.0
    tank: Annotated[Amount, about("Tank", CHARTED)] = 140.0
    shields: Annotated[Whole, about("Shields", CHARTED, quick=True)] = 200
    armor: Annotated[Whole, about("Armor", CHARTED, quick=True)] = 200
    hull: Annotated[Whole, about("Hull", CHARTED, quick=True)] = 200
    full_shields: Annotated[Whole, about("Full shields", CHARTED)] = 200
    full_armor: Annotated[Whole, about("Full armor", CHARTED)] = 200
    full_hull: Annotated[Whole, about("Full hull", CHARTED)] = 200
    si: Annotated[Whole, about("SI", CHARTED, "Strength Index, which encounters are matched to.")] = 400
    stores: Annotated[tuple[Store, ...], about("Stores", CHARTED, "Counters such as food, air and credits.")] = ()
    silhouette: Annotated[Silhouette, about("Silhouette", CHARTED)] = "arrow"
    portrait: Portrait = ""
    berths: Annotated[int, about("Berths", CHARTED, "For other ships, if it is a carrier.", ge=0, le=1000)] = 0
    sensors: Annotated[Sensors | None, about("Sensors", CHARTED, "The clock halts at what comes in range.")] = None
    timetable: Annotated[Timetable | None, about("Timetable", GM, "It flies this by itself.")] = None
    hunts: Annotated[
        str, about("Hunts", GM, "It goes after this ship, wherever that is known to go.", refers="ships")
    ] = ""
    aboard: Annotated[str, about("Aboard", CHARTED, refers="ships", editor="none")] = ""
    home: Annotated[str, about("The carrier that it left", CHARTED, refers="ships", editor="none")] = ""
    leader: Annotated[str, about("Flies with", CHARTED, refers="ships", editor="none")] = ""
    shadowing: Annotated[bool, about("It follows, and the leader does not wait for it", CHARTED, editor="none")] = False
    each_rolls: Annotated[bool, about("Each ship of its wing rolls", CHARTED, editor="none")] = False
    # The gate fills in the players' side of these three: see `players.ships`.
    believed: Annotated[Location | None, about("Where a lost crew thinks it is", GM, editor="none")] = None
    last_seen: Annotated[Sighting | None, about("Last seen", ALL, editor="none")] = None
    foreseen: Annotated[tuple[Fix, ...], about("Its course, as players know it", ALL, editor="none")] = ()
    trip: Annotated[Trip | None, about("Trip", GM, editor="none")] = None
    course_seen: Annotated[CourseSeen, about("Its course on the players' screen", GM, editor="none")] = "unshown"
    interrupted: Annotated[Course | None, about("The course that a mishap cut short", GM, editor="none")] = None
    last_roll: Annotated[LastRoll | None, about("Last roll", GM, editor="none")] = None
    discoveries: Annotated[Discoveries | None, about("Discoveries", GM, editor="none")] = None


class Craft(Record, frozen=True, kw_only=True):
    """One kind of craft in the library. Ships are made from these, and so are the groups met in encounters."""

    table = "roster"
    name: Annotated[str, about("Name", GM, max_length=500)] = ""
    si: Annotated[int, about("SI", GM, "Strength Index.", ge=1, le=1_000_000)] = 100
    faction: Annotated[str, about("Faction", GM, "With none, it is met in neutral space.", refers="factions")] = ""
    silhouette: Annotated[Silhouette, about("Silhouette", GM)] = "fighter"
    portrait: Annotated[str, about("Picture", GM, "Drop or paste one here.", refers="pictures", editor="picture")] = ""
    roams: Annotated[bool, about("Met at random", GM, "Random encounters may draw on it.")] = True
    values: Annotated[dict[str, Any], about("Its other figures, as a file holds a ship's", GM, editor="none")] = {}
    notes: Notes = ""


class Encounter(Record, frozen=True, kw_only=True):
    """It is planned, or met and waiting for the GM to use it, or open while the table plays it out, or over."""

    table = "encounters"
    name: Annotated[str, about("Name", GM, "Your own label. Players never read it.", max_length=500)] = ""
    shown_as: Annotated[str, about("Shown as", GM, "Players read this if it is used.", max_length=500)] = ""
    notes: Notes = ""
    system: Annotated[str, about("In system", GM, refers="systems")] = ""
    place: Annotated[str, about("At place", GM, "Fires when a ship comes to it or passes by.", refers="places")] = ""
    hour: Annotated[
        Amount | None,
        about("From", GM, "A date, or a time such as 14 d. With no place, it fires then.", unit="h", editor="date"),
    ] = None
    until: Annotated[
        Amount | None, about("Until", GM, "After this it no longer lies in wait.", unit="h", editor="until")
    ] = None
    state: Annotated[Literal["planned", "met", "open", "over"], about("State", GM, editor="none")] = "planned"
    ship: Annotated[str, about("Met by", GM, refers="ships", editor="none")] = ""
    group: Annotated[tuple[str, ...], about("Craft", GM, refers="roster", editor="group")] = ()
    random: Annotated[bool, about("Random", GM, editor="none")] = False
    other: Annotated[str, about("The ship contacted", GM, refers="ships", vital=True, editor="none")] = ""
    at: Annotated[Location | None, about("Where it was met", GM, editor="none")] = None
    met_hour: Annotated[Amount | None, about("When a planned one was met", GM, unit="h", editor="none")] = None
    contact: Annotated[ContactKind | None, about("Contact", GM, editor="none")] = None
    fight: Annotated[Fight | None, about("Its sheet", GM, editor="none")] = None


class Journey(Record, frozen=True, kw_only=True):
    """A course kept for later."""

    table = "journeys"
    name: Annotated[str, about("Name", GM, max_length=500)] = ""
    course: Annotated[Course, about("Course", GM, editor="none")]
    ship: Annotated[str, about("Ship", GM, "Otherwise the active one.", refers="ships")] = ""
    notes: Notes = ""


class LogEntry(Record, frozen=True, kw_only=True):
    """What happened, and beside it what the crew experienced. Players get only that, and the GM's line for them."""

    table = "log"
    when: Annotated[Amount, about("When", ALL, unit="h")]
    ship: Annotated[str, about("Ship", ALL, refers="ships", editor="none")] = ""
    kind: Annotated[EntryKind, about("Kind", ALL, editor="none")] = "stage"
    story: Annotated[
        str,
        about("For the players", ALL, "They read this in their log and the recap.", editor="prose", max_length=4000),
    ] = ""
    until_found: Annotated[bool, about("It is withheld while its ship is lost", GM, editor="none")] = False
    truth: Annotated[Account | None, about("What happened", GM)] = None
    told: Annotated[Account | None, about("What the crew experienced", ALL)] = None
    inputs: Annotated[dict[str, Any], about("What the rules were given", GM)] = {}
    notes: Notes = ""

    @property
    def account(self) -> Account:
        return self.truth or self.told or Account()


class Picture(Record, frozen=True, kw_only=True):
    """An image file's bytes. The id is their hash, so that each is stored once."""

    table = "pictures"
    data: Annotated[bytes, about("Data", ALL, editor="none")]


class Backdrop(Thing, frozen=True, kw_only=True):
    """A picture behind the galaxy map, or behind a system's nav map. Players see it only once it is charted."""

    table = "backdrops"
    picture: Annotated[str, about("Picture", ALL, refers="pictures", editor="none")]
    system: Annotated[str, about("System", ALL, refers="systems", vital=True, editor="none")] = ""
    view: Annotated[Literal["galaxy", "nav", "orbits"], about("View", ALL, editor="none")] = "galaxy"
    x: Annotated[Coordinate, about("Left", ALL)] = 0.0
    y: Annotated[Coordinate, about("Top", ALL)] = 0.0
    width: Annotated[Positive, about("Width", ALL)] = 100.0
    opacity: Annotated[float, about("Opacity", ALL, ge=0, le=1)] = 0.6


class Pin(Record, frozen=True, kw_only=True):
    """A note on the map by whoever holds the file. It is never handed out."""

    table = "pins"
    name: Annotated[str, about("Name", GM, max_length=500)] = ""
    notes: Annotated[str, about("Notes", GM, editor="prose")] = ""
    location: Annotated[Location, about("Location", GM, editor="none")]


class Handout(Record, frozen=True, kw_only=True):
    """What the players knew when they last got a map, so that the next can say what is new."""

    table = "handouts"
    when: Annotated[Amount, about("When", GM)] = 0.0
    detected: Annotated[tuple[str, ...], about("Detected", GM)] = ()
    charted: Annotated[tuple[str, ...], about("Charted", GM)] = ()
    digests: Annotated[dict[str, str], about("A digest of what they read of each charted thing", GM)] = {}


class Settings(Record, frozen=True, kw_only=True):
    """The campaign as a whole. Its id is shared by every hand-out made from it; `rules` holds the options."""

    table = "settings"
    name: Annotated[str, about("Name", ALL, max_length=500)] = "Untitled campaign"
    description: Annotated[str, about("Description", ALL, "Players read this.", editor="prose")] = ""
    notes: Notes = ""
    audience: Annotated[Literal["gm", "players"], about("Copy for", ALL, editor="none")] = "gm"
    local: Annotated[str, about("Inside systems", ALL, editor="none")] = "wcrpg"
    interstellar: Annotated[str, about("Between the stars", ALL, editor="none")] = "jumps"
    own_rule: Annotated[Rule | None, about("The campaign's own travel rule", ALL, editor="none")] = None
    shelved_rules: Annotated[tuple[Rule, ...], about("The GM's rules that are not in use", GM, editor="none")] = ()
    active_ship: Annotated[str, about("Active ship", GM, refers="ships", editor="none")] = ""
    clock: Annotated[Amount, about("Clock", ALL, "Hours since the calendar's start.", unit="h", editor="date")] = 0.0
    # `campaign.space.ephemeris.with_motion` changes these two together, so that nothing jumps.
    planets_move: Annotated[bool, about("Planets move with the clock", ALL, editor="none")] = False
    orbit_offset: Annotated[Coordinate, about("Planets' time less the clock's", ALL, unit="h", editor="none")] = 0.0
    calendar: Annotated[
        Literal["stardate", "day-count", "gregorian"],
        about("Calendar", ALL, "2669.112 14:05, or Day 112 14:05, or 22 Apr 2669 14:05."),
    ] = "stardate"
    start_year: Annotated[
        int,
        about("Start year", ALL, "The year when the clock reads 0. It may be before zero.", ge=-999_999, le=999_999),
    ] = 2669
    start_day: Annotated[int, about("Start day", ALL, "The day of that year.", ge=1, le=100_000)] = 1
    reckoning: Annotated[Reckoning, about("The setting's own calendar", ALL)] = Reckoning()
    traders: Annotated[
        int, about("Traders met", GM, "Of random encounters: craft of no faction.", unit="%", house=True, ge=0, le=100)
    ] = 25
    raiders: Annotated[
        int, about("Raiders met", GM, "Of random encounters: hostile craft.", unit="%", house=True, ge=0, le=100)
    ] = 15
    grid: Annotated[Literal["none", "square", "hex"], about("Galaxy grid", ALL, "Drawn over the galaxy.")] = "none"
    grid_size: Annotated[Positive, about("Grid size", ALL, "Across a square or a hex.", unit="pc")] = 10.0
    grid_origin: Annotated[
        Point, about("Grid origin", ALL, "The top left of square A-1, or the centre of hex 0101.", unit="pc")
    ] = (0.0, 0.0)
    style: Annotated[MapStyle, about("Map style", GM, editor="none")] = MapStyle()
    mentions: Annotated[
        dict[str, bool], about("Texts that name a secret, and whether the players may read them", GM, editor="none")
    ] = {}
    rules: RulesData = {}
    rule_versions: Annotated[dict[str, int], about("Each ruleset's data version, if past 1", ALL, editor="none")] = {}
