"""Trying each way of settling a doubt, so that only advice that works is given and no choice is made in silence."""

import re
import shlex
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.errors import NavigatorError
from navigator.figures import count
from navigator.files.importers.choices import Choices
from navigator.files.importers.guess.corrections import Correction
from navigator.files.importers.notices import Doubt, Mend
from navigator.files.importers.read.tables import Table
from navigator.files.importers.result import Imported, Reading

MOST_READINGS = 6
_FEWEST_TRIALS = 6
_MOST_TRIALS = 24
_MOST_CELLS = 1_000_000  # read in all the trials together
_SAFE_IN_QUOTES = re.compile(r"[\w .,:=()'&+-]*")

Attempt = Callable[[Choices], Imported]


@dataclass
class Trials:
    """Imports the same files again with other choices. Each try costs a whole import, so there is a limit."""

    attempt: Attempt
    choices: Choices
    tables: Sequence[Table]
    signs: int  # How many signs of a misreading the first attempt had. A reading may not add to them.
    left: int = field(init=False)

    def __post_init__(self) -> None:
        cells = sum(len(table.rows) * len(table.header) for table in self.tables)
        self.left = min(max(_MOST_CELLS // (cells or 1), _FEWEST_TRIALS), _MOST_TRIALS)

    def readings(self, doubt: Doubt) -> list[Reading]:
        """The different maps that its mends lead to and that pass the checks, each with every flag that it needs."""
        distinct: dict[Hashable, Reading] = {}
        by_mend = [self._settled(mend, doubt) for mend in doubt.mends]
        # There may be too many to show, so each mend has one turn, and then the likeliest has all of its own.
        for reading in chain(*(own[:1] for own in by_mend), *by_mend):
            distinct.setdefault(_likeness(reading.imported.campaign), reading)
        fewest = min((signs_in(one.imported.doubts) for one in distinct.values()), default=0)
        return [one for one in distinct.values() if signs_in(one.imported.doubts) == fewest][:MOST_READINGS]

    def after(self, mend: Mend) -> "Trials":
        return replace(self, choices=amended(self.choices, mend))

    def _settled(self, mend: Mend, doubt: Doubt) -> list[Reading]:
        if not self.left:
            return []
        self.left -= 1
        try:
            imported = self.attempt(amended(self.choices, mend))
        except NavigatorError:
            return []
        if any(other.text == doubt.text for other in imported.doubts):
            return []
        if question := next((other for other in imported.doubts if other.asks), None):
            return [reading for more in question.mends for reading in self._settled(mend.then(more), question)]
        if any(other.grave for other in imported.doubts) or signs_in(imported.doubts) > self.signs:
            return []
        return [Reading(mend, self._flags(mend), imported)]

    def _flags(self, mend: Mend) -> str:
        tables = {table.name: table for table in self.tables}
        flags = []
        for name, role, column in mend.columns:
            header = tables[name].header[column]
            by_header = re.fullmatch(r"[^\W\d]\w*", header) and tables[name].header.count(header) == 1
            within = f"{name}:" if len(tables) > 1 else ""
            flags += ["--map", f"{within}{role or 'detail'}={header if by_header else column + 1}"]
        for flag, names in (("--skip", mend.skip), ("--use", mend.use)):
            flags += [word for name in names for word in (flag, name)]
        return " ".join(map(_as_typed, flags))


def signs_in(doubts: Sequence[Doubt]) -> int:
    return sum(doubt.telling for doubt in doubts)


def corrections_of(mend: Mend) -> list[Correction]:
    return [Correction(table, role, str(column + 1)) for table, role, column in mend.columns]


def amended(choices: Choices, mend: Mend) -> Choices:
    return replace(
        choices,
        columns=[*choices.columns, *corrections_of(mend)],
        skip=[*choices.skip, *mend.skip],
        use=[*choices.use, *mend.use],
    )


def tally(reading: Reading) -> str:
    counts = reading.imported.counts
    return ", ".join(count(counts[table], table[:-1]) for table in ("systems", "lanes", "places") if counts[table])


def with_readings(question: str, readings: Sequence[Reading]) -> str:
    """As the command line puts it."""
    lead = (
        "Run it again with the flags for the right reading:"
        if len(readings) > 1
        else "If this is right, add its flags:"
    )
    lines = (f"  {one.mend.title} ({tally(one)}): {one.flags}" for one in readings)
    return "\n".join([f"{question} {lead}", *lines])


def _as_typed(word: str) -> str:
    """Double quotes work in every shell, but a few signs are still live inside them."""
    if (quoted := shlex.quote(word)) == word:
        return word
    return f'"{word}"' if _SAFE_IN_QUOTES.fullmatch(word) else quoted


def _likeness(campaign: Campaign) -> Hashable:
    """Equal for two readings that give the same map, whatever its scale."""
    systems = campaign.systems
    points = np.array([(one.x, one.y) for one in systems.values()]).reshape(-1, 2)
    if len(points):
        points = ((points - points.min(axis=0)) / (np.ptp(points, axis=0).max() or 1)).round(4)
    spots = {
        id: (systems[id].name, systems[id].known, *point) for id, point in zip(systems, points.tolist(), strict=True)
    }
    lanes = frozenset((frozenset((spots[one.a], spots[one.b])), one.known) for one in campaign.lanes.values())
    return tuple(sorted(spots.values())), lanes, len(campaign.places)
