"""What the log keeps of who and where. They are held by id, and get their names only when an entry is shown.

The players' campaign drops every reference to what it lacks, so their log cannot name a secret.
"""

from typing import Annotated, Literal

from navigator.campaign.fields import ALL, GM, Amount, Point, Value, Whole, about
from navigator.campaign.parts.locations import Orbit

EntryKind = Literal[
    "stage", "handover", "event", "moved", "dock", "launch", "contact", "encounter", "mission", "objective", "note"
]
Ending = Literal["", "under-way", "arrived", "stopped", "astray"]
Fate = Literal["", "destroyed", "ejected", "fled", "stalled", "adrift", "lost", "stranded"]


class Site(Value, frozen=True, kw_only=True):
    """A place, or a landing on it, or an orbit round it."""

    place: Annotated[str, about("Place", ALL, refers="places", vital=True)]
    surface: Annotated[str | None, about("Landed at", ALL)] = None
    orbit: Annotated[Orbit | None, about("Circling it at", ALL)] = None


class Spot(Value, frozen=True, kw_only=True):
    """Where something happened. Unlike a `Location`, it takes no coordinates from a place that is hidden."""

    system: Annotated[str, about("System", ALL, refers="systems")] = ""
    site: Annotated[Site | None, about("Place", ALL)] = None
    square: Annotated[Point | None, about("Square", ALL)] = None
    orbit: Annotated[Orbit | None, about("Orbit", ALL)] = None
    point: Annotated[Point | None, about("Position in deep space", ALL, unit="pc")] = None
    aboard: Annotated[str, about("The carrier that the ship was in", ALL, refers="ships")] = ""
    name: Annotated[str, about("Its name, once it has been deleted from the map", ALL)] = ""


class Part(Value, frozen=True, kw_only=True):
    """One craft's part in an entry: a ship of the wing, a carrier, a contact, or a craft on either side of a fight."""

    ship: Annotated[str, about("Ship", ALL, refers="ships", vital=True)] = ""
    name: Annotated[str, about("Its name, if it is not a ship on the map", ALL)] = ""
    opposing: Annotated[bool, about("It was met, as a foe or a carrier is", ALL)] = False
    roll: Annotated[str, about("Its own roll", ALL)] = ""
    verdict: Annotated[str, about("How that went", ALL, "Such as failure or critical-success.")] = ""
    late: Annotated[float, about("Hours that it was late by itself; negative if early", ALL)] = 0.0
    damage: Annotated[Whole, about("Damage taken", ALL)] = 0
    fuel: Annotated[Amount, about("Fuel burnt", ALL)] = 0.0
    fate: Annotated[Fate, about("Fate", ALL)] = ""


class Occurrence(Value, frozen=True, kw_only=True):
    """Something that happened on the way. One with no text is the ship's reaching its spot."""

    hour: Annotated[Amount, about("Hours after the entry began", ALL)] = 0.0
    text: Annotated[str, about("The rules' words for it", ALL)] = ""
    tone: Annotated[Literal["plain", "warning", "danger"], about("Tone", ALL)] = "plain"
    at: Annotated[Spot | None, about("The stop that the ship had come to", ALL)] = None
    damage: Annotated[Whole, about("Damage taken", ALL)] = 0
    # These ids are history, so they may outlive their records.
    sources: Annotated[tuple[str, ...], about("Sources", GM)] = ()
