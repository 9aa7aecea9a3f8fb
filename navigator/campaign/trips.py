"""What is stored of travel: the course asked for, the stage being flown, and the account of it."""

from typing import Annotated, Any, Literal

from navigator.campaign.fields import ALL, GM, Amount, Point, RulesData, Value, about
from navigator.campaign.parts.facts import Ending, Fate, Occurrence, Part, Spot
from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.style.choices import Silhouette

Goal = Literal["time", "safety", "fuel", "jumps"]
Status = Literal["ready", "under-way", "stalled", "adrift", "lost", "stranded", "destroyed"]
Tone = Literal["plain", "good", "warning", "danger"]


class Order(Value, frozen=True, kw_only=True):
    """What is to happen at one stop of a course."""

    at: Annotated[Location, about("At", GM, editor="none")]
    halt: Annotated[bool, about("Halt here", GM, "The clock stops, even in a trip flown at once.")] = False
    note: Annotated[str, about("Note", GM, "You read it when the ship gets there.", max_length=2000)] = ""


class Course(Value, frozen=True, kw_only=True):
    """Where someone wants to go, and how."""

    end: Annotated[Location, about("To", GM)]
    start: Annotated[Location | None, about("From", GM, "The ship, unless this is a what-if.")] = None
    via: Annotated[tuple[Location, ...], about("Waypoints", GM)] = ()
    orders: Annotated[tuple[Order, ...], about("Orders for its stops", GM)] = ()
    quarry: Annotated[str, about("The ship to meet", GM, "`end` is then where they meet.", refers="ships")] = ""
    goal: Annotated[Goal, about("Best by", GM)] = "time"
    lanes_only: Annotated[bool, about("Lanes only", GM)] = False
    avoid: Annotated[tuple[str, ...], about("Avoid", GM, "Ids of systems, lanes and regions.", refers="any")] = ()
    ticks: Annotated[dict[str, bool], about("Terrain ticked on or off", GM, refers="any")] = {}
    rules: RulesData = {}


class Hop(Value, frozen=True):
    """One leg between the stars. An empty origin is deep space, and an empty lane is off the lanes."""

    origin: Annotated[str, about("From", GM, refers="systems")]
    target: Annotated[str, about("To", GM, refers="systems")]
    lane: Annotated[str, about("Lane", GM, refers="lanes", vital=True)] = ""
    act: Annotated[str, about("Act", GM, "The ruleset's word for what the ship does first, such as refuel.")] = ""
    point: Annotated[Point | None, about("Where it ends, if in deep space on the way", GM)] = None


class Step(Value, frozen=True, kw_only=True):
    """One stage of a journey, or an action, as intended. Its figures are worked out when the ship gets to it."""

    ruleset: Annotated[str, about("Ruleset", GM)]
    kind: Annotated[str, about("Kind", GM)]
    start: Annotated[Location, about("From", GM)]
    end: Annotated[Location, about("To", GM)]
    via: Annotated[tuple[Location, ...], about("Waypoints", GM)] = ()
    hops: Annotated[tuple[Hop, ...], about("Hops", GM, vital=True)] = ()
    ticks: Annotated[dict[str, bool], about("Terrain ticked on or off", GM, refers="any")] = {}
    rules: RulesData = {}


class Line(Value, frozen=True):
    """One line of working: what, how much, and why."""

    text: Annotated[str, about("Text", ALL)]
    value: Annotated[str, about("Value", ALL)] = ""
    why: Annotated[str, about("Reason", ALL)] = ""
    house: Annotated[bool, about("House value", ALL)] = False
    tone: Annotated[Tone, about("Tone", ALL)] = "plain"
    # Ids of the records behind it. They are history, so they may outlive those records.
    sources: Annotated[tuple[str, ...], about("Sources", GM)] = ()


class Effect(Value, frozen=True, kw_only=True):
    """A change to one field, such as `hull` or, for a ruleset's own, `wcrpg.engine_damage`."""

    field: Annotated[str, about("Field", GM)]
    to: Annotated[Any, about("New value", GM)] = None
    add: Annotated[float | None, about("Added instead, to no less than 0", GM)] = None
    target: Annotated[str, about("Id of the record, if not the ship", GM)] = ""
    store: Annotated[str, about("Which of the ship's stores, if the field is stores", GM)] = ""
    # `to` is then only what that field held when the stage was rolled.
    like: Annotated[str, about("The ship's field to copy, as it is by then", GM)] = ""


class Event(Value, frozen=True, kw_only=True):
    """Something that happens during a stage."""

    hour: Annotated[Amount, about("Hours into the stage", GM)]
    text: Annotated[str, about("What happened", GM)]
    # What the crew can tell, with no name from the map: it may be a secret. Empty if they notice nothing.
    told: Annotated[str, about("What the crew experienced", GM)] = ""
    # An incident, or a stop with that order, halts the clock for the GM, even in a trip flown at once.
    kind: Annotated[Literal["note", "hazard", "encounter", "turn", "incident", "stop"], about("Kind", GM)] = "note"
    effects: Annotated[tuple[Effect, ...], about("Effects", GM)] = ()
    sources: Annotated[tuple[str, ...], about("Sources", GM)] = ()
    halt: Annotated[Location | None, about("Where the ship is, if it could stop here", GM)] = None
    reaches: Annotated[Location | None, about("The stop of its course that the ship comes to", GM)] = None
    table: Annotated[Literal["incident", "despair"] | None, about("The GM's table to roll on for it", GM)] = None
    # A lane that the map keeps from now on: its two systems and its kind.
    opens: Annotated[tuple[str, str, str] | None, about("New lane", GM)] = None


class Beat(Value, frozen=True):
    """By this hour the ship has come this share of the track and burnt this much. It moves evenly between beats."""

    hour: Annotated[Amount, about("Hour", GM)]
    share: Annotated[float, about("Share", GM, ge=0, le=1)]
    fuel: Annotated[float, about("Fuel", GM)] = 0.0


class Result(Value, frozen=True, kw_only=True):
    """How a stage goes, once every die is cast."""

    outcome: Annotated[str, about("Outcome", GM, "Such as critical-failure or drift-1.")]
    hours: Annotated[Amount, about("Hours", GM)]
    fuel: Annotated[float, about("Fuel burnt; negative if taken on", GM)] = 0.0
    tone: Annotated[Tone, about("Tone", GM)] = "plain"
    lines: Annotated[tuple[Line, ...], about("Working", GM)] = ()
    events: Annotated[tuple[Event, ...], about("Events, in order", GM)] = ()
    pace: Annotated[tuple[Beat, ...], about("Pace; steady from end to end if empty", GM)] = ()
    status: Annotated[Status, about("The ship afterwards; anything but ready stops the journey", GM)] = "ready"
    end: Annotated[Location | None, about("Where it ends; otherwise where the pace leaves it", GM)] = None
    stoppable: Annotated[bool, about("The ship may stop anywhere, not only at an event's halt", GM)] = False
    values: Annotated[dict[str, Any], about("Further figures, for scripts", GM)] = {}
    # The crew reads both once the stage is over, so they name nothing on the map.
    headline: Annotated[str, about("What happened", GM, "Such as Arrived 12 minutes late.")] = ""
    check: Annotated[str, about("How the roll went", GM, "Such as Piloting Check failed by 12.")] = ""
    alone: Annotated[Amount | None, about("Its hours by itself, if it waited for its wing", GM)] = None
    wing: Annotated[dict[str, Any], about("The result of each ship that flies with it, until it sets out", GM)] = {}


class Flight(Value, frozen=True, kw_only=True):
    """The stage that a ship is flying."""

    step: Annotated[Step, about("Step", GM)]
    track: Annotated[Track | None, about("Track", GM, vital=True)] = None
    result: Annotated[Result, about("Result", GM)]
    entry: Annotated[str, about("Its log entry", GM)]
    flown: Annotated[Amount, about("Hours flown", GM)] = 0.0
    passed: Annotated[int, about("Events passed", GM, ge=0)] = 0
    overruled: Annotated[bool, about("The GM overruled its refusal", GM)] = False


class Trip(Value, frozen=True, kw_only=True):
    """A journey begun: the stage in flight, if any, and those still to roll."""

    course: Annotated[Course | None, about("Course", GM)] = None
    flight: Annotated[Flight | None, about("Flight", GM, vital=True)] = None
    ahead: Annotated[tuple[Step, ...], about("Stages ahead", GM, vital=True)] = ()
    scheduled: Annotated[bool, about("It is a leg of the ship's timetable", GM)] = False


class Tokens(Value, frozen=True, kw_only=True):
    """The craft of an encounter, for the map."""

    at: Annotated[Location, about("Where", ALL)]
    name: Annotated[str, about("Name", ALL)] = ""
    craft: Annotated[tuple[Silhouette, ...], about("Craft", ALL)] = ()
    open: Annotated[bool, about("The encounter is still going on", ALL)] = False
    figures: Annotated[tuple[Line, ...], about("What the crew has made out of them", ALL)] = ()


class Account(Value, frozen=True, kw_only=True):
    """One telling of a log entry. `travel.words.entries.account_of` words it for a reader."""

    # Who and where are facts. The names in words are stored only by formats 1 and 2, and for a ship that is deleted.

    ship: Annotated[str, about("Ship", ALL)] = ""
    title: Annotated[str, about("Stage", ALL)] = ""
    origin: Annotated[str, about("From", ALL)] = ""
    destination: Annotated[str, about("To", ALL)] = ""
    roll: Annotated[str, about("Roll", ALL)] = ""
    outcome: Annotated[str, about("Outcome", ALL)] = ""
    check: Annotated[str, about("How the roll went", ALL)] = ""
    tone: Annotated[Tone, about("Tone", ALL)] = "plain"
    hours: Annotated[Amount, about("Time", ALL)] = 0.0
    fuel: Annotated[float, about("Fuel", ALL)] = 0.0
    lines: Annotated[tuple[Line, ...], about("Lines", ALL)] = ()
    track: Annotated[Track | None, about("Track flown", ALL)] = None
    met: Annotated[Tokens | None, about("The craft met", ALL)] = None
    start: Annotated[Spot | None, about("Where it began", ALL)] = None
    end: Annotated[Spot | None, about("Where the ship was bound", ALL)] = None
    ending: Annotated[Ending, about("Whether it got there", ALL)] = ""
    fate: Annotated[Fate, about("What became of the ship", ALL)] = ""
    damage: Annotated[int, about("Damage that it took", ALL, ge=0)] = 0
    parts: Annotated[tuple[Part, ...], about("Each craft's part in it", ALL)] = ()
    events: Annotated[tuple[Occurrence, ...], about("What happened on the way", ALL)] = ()

    @property
    def each_rolled(self) -> bool:
        """Whether several ships of a wing made rolls of their own."""
        return sum(bool(part.roll) for part in self.parts) > 1
