"""Filling the draft: the games' formats by their own rules, and each table as it was decided."""

from collections import defaultdict
from collections.abc import Sequence

from navigator.figures import count
from navigator.files.importers.build.draft import Draft
from navigator.files.importers.choices import Choices
from navigator.files.importers.formats.galaxy_tables import read_regions, read_systems
from navigator.files.importers.formats.lane_tables import read_lanes
from navigator.files.importers.formats.place_tables import read_places
from navigator.files.importers.formats.rows import Rows
from navigator.files.importers.formats.swn import read_swn
from navigator.files.importers.formats.traveller.worlds import read_sectors
from navigator.files.importers.formats.vega_strike import read_interiors, read_universes
from navigator.files.importers.guess.decisions import Decision
from navigator.files.importers.notices import Where
from navigator.files.importers.sources import Sources
from navigator.progress import Progress


def read_games(draft: Draft, sources: Sources, choices: Choices) -> None:
    """These need no guessing, so tables can be measured against their systems."""
    for name, export in sources.swn:
        read_swn(draft, name, export)
    read_universes(draft, sources.xml["galaxy"], choices.plane)


def read_tables(
    draft: Draft, sources: Sources, decisions: Sequence[Decision], choices: Choices, progress: Progress
) -> None:
    """Systems first, since everything else names them."""
    sorts: dict[str, list[Rows]] = defaultdict(list)
    for at, decision in enumerate(decisions):
        table = decision.table
        if decision.skipped:
            draft.note(Where(table.name), f"skipped, as {decision.skipped}", count(len(table.rows), "row"))
            continue
        sort: str = "sectors" if decision.is_sector else decision.kind
        if sort == "systems" and not decision.placed:
            sort = "lists"
        own = part_of(progress, at / len(decisions), (at + 1) / len(decisions))
        sorts[sort].append(Rows(draft, decision, choices.decimal, own))
    for rows in sorts["systems"]:
        read_systems(rows)
    read_sectors(draft, sorts["sectors"], sources.xml["sector"], sources.xml["sectors"])
    read_interiors(draft, sources.xml["galaxy"], sources.xml["system"])
    for rows in sorts["lists"]:
        read_systems(rows)
    for rows in sorts["lanes"]:
        read_lanes(rows)
    for rows in sorts["places"]:
        read_places(rows, choices.system)
    for rows in sorts["regions"]:
        read_regions(rows)


def part_of(progress: Progress, start: float, end: float) -> Progress:
    return lambda done, doing: progress(start + done * (end - start), doing)
