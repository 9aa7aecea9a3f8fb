"""What an import comes to: a map, or a refusal with the readings to choose between."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from navigator.campaign.campaign import Campaign, Edit
from navigator.errors import NavigatorError
from navigator.files.importers.guess.decisions import Decision
from navigator.files.importers.notices import Doubt, Mend, Notice


@dataclass(frozen=True)
class Imported:
    campaign: Campaign  # a new one, or a copy of the one merged into, with the edit applied
    edit: Edit
    counts: Counter[str]  # of the records added or changed, by table
    decisions: Sequence[Decision]  # for each table
    doubts: Sequence[Doubt]  # to be said before anything else
    guesses: Sequence[str]  # about the map as a whole, each with the flag that corrects it
    notices: Sequence[Notice]
    details: Sequence[str]  # the names of those that can be shared
    scale: float | None  # parsecs to one of the file's units, squares or hexes
    up: bool
    plane: str  # "" unless the map has three dimensions
    ruleset: str  # The rules that were asked for, or else those that suit the files.


class Reading(NamedTuple):
    """One way to read the files, which has been tried and passes the checks."""

    mend: Mend
    flags: str
    imported: Imported


class Refused(NavigatorError):
    """With what had been decided about the tables, which may be what to correct."""

    def __init__(self, message: str, decisions: Sequence[Decision], doubts: Sequence[Doubt] = ()) -> None:
        super().__init__(message)
        self.decisions = decisions
        self.doubts = doubts


class Question(Refused):
    """The files can be read in more than one way, and only the GM knows which is meant."""

    def __init__(self, message: str, decisions: Sequence[Decision], asked: str, readings: Sequence[Reading]) -> None:
        super().__init__(message, decisions)
        self.asked = asked
        self.readings = readings
