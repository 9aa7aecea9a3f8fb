"""A mission: what a GM prepares for one evening, or a job with a destination and a deadline."""

from typing import Annotated, Any, Literal

from navigator.campaign.fields import ALL, CHARTED, GM, Amount, Value, about
from navigator.campaign.records import Thing
from navigator.campaign.trips import Course

MissionState = Literal["preparing", "ready", "active", "done"]
ObjectiveState = Literal["open", "met", "failed"]
MOST_OBJECTIVES = 50


class Objective(Value, frozen=True, kw_only=True):
    text: Annotated[str, about("Objective", CHARTED, max_length=500)] = ""
    state: Annotated[ObjectiveState, about("Progress", CHARTED)] = "open"
    # This is not declared as a reference, because it must outlast the putting away of what it names.
    target: Annotated[str, about("The id of a place or system to reach, or of an encounter or ship to beat", GM)] = ""


class Stowed(Value, frozen=True, kw_only=True):
    """A mission's own things while they are off the map. Each is held as a file would hold it."""

    records: Annotated[tuple[tuple[str, dict[str, Any]], ...], about("Each record, after its table", GM)] = ()
    course: Annotated[dict[str, Any] | None, about("The mission's course through them", GM)] = None
    pictures: Annotated[tuple[str, ...], about("The pictures that they show", GM, refers="pictures")] = ()


class Return(Value, frozen=True, kw_only=True):
    """How one of the players' ships came out of a mission."""

    ship: Annotated[str, about("Ship", ALL)] = ""
    pilot: Annotated[str, about("Pilot", ALL)] = ""
    fate: Annotated[Literal["safe", "out", "ejected", "destroyed"], about("Fate", ALL)] = "safe"
    damage: Annotated[int, about("Damage carried", ALL, ge=0)] = 0


class Mission(Thing, frozen=True, kw_only=True):
    """Its description is the briefing. Charting one that has not begun offers it to the players as a job."""

    table = "missions"
    state: Annotated[MissionState, about("State", CHARTED, editor="none")] = "ready"
    objectives: Annotated[
        tuple[Objective, ...], about("Objectives", CHARTED, editor="none", max_length=MOST_OBJECTIVES)
    ] = ()
    destination: Annotated[str, about("Destination", CHARTED, refers="any", editor="none")] = ""
    deadline: Annotated[
        Amount | None, about("Deadline", CHARTED, "A date, or a time such as 14 d.", unit="h", editor="date")
    ] = None
    course: Annotated[Course | None, about("Course", GM, editor="none")] = None
    ship: Annotated[str, about("Flown by", GM, "Otherwise the active ship.", refers="ships", editor="none")] = ""
    things: Annotated[tuple[str, ...], about("Its own things, while on the map", GM, refers="any", editor="none")] = ()
    briefed: Annotated[tuple[str, ...], about("The ids of those charted when it begins", GM, editor="none")] = ()
    stowed: Annotated[Stowed | None, about("Its own things as they were prepared", GM, editor="none")] = None
    began: Annotated[Amount | None, about("Began", CHARTED, unit="h", editor="none")] = None
    ended: Annotated[Amount | None, about("Ended", CHARTED, unit="h", editor="none")] = None
    flown_by: Annotated[tuple[str, ...], about("The ships that set out", GM, refers="ships", editor="none")] = ()
    returns: Annotated[tuple[Return, ...], about("How each ship came out of it", CHARTED, editor="none")] = ()
    debrief: Annotated[
        str, about("Debrief", GM, "Players read this once the mission is done. It takes Markdown.", editor="prose")
    ] = ""
    told: Annotated[str, about("The debrief, once it has been given", CHARTED, editor="none")] = ""
