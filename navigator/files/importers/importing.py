"""An import from end to end: opened sources and the user's choices in, one edit out."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from msgspec import ValidationError
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.records import Craft, Record, Region, Settings, System, Thing, new_id
from navigator.campaign.references import mended
from navigator.campaign.shapes import Polygon
from navigator.collector import collector_paused
from navigator.errors import NavigatorError
from navigator.figures import count
from navigator.files.checks import check_edit
from navigator.files.importers.build.draft import Draft, End, Grid
from navigator.files.importers.build.joining import Joining
from navigator.files.importers.build.placing import Placing, check_near
from navigator.files.importers.choices import Choices
from navigator.files.importers.formats.galaxy_tables import read_regions, read_systems
from navigator.files.importers.formats.lane_tables import read_lanes
from navigator.files.importers.formats.place_tables import read_places
from navigator.files.importers.formats.rows import Rows
from navigator.files.importers.formats.swn import read_swn
from navigator.files.importers.formats.traveller import is_sector, read_sectors
from navigator.files.importers.formats.vega_strike import read_vega_strike
from navigator.files.importers.guess.tables import guess_roles
from navigator.files.importers.notices import Notice, Where, quoted
from navigator.files.importers.read.cells import key_of
from navigator.files.importers.read.roles import POSITIONS, kind_of
from navigator.files.importers.sources import Sources
from navigator.files.limits import check_counts
from navigator.progress import Progress, unwatched
from navigator.travel.ruleset import Rulebook

_MOST_CORNERS = 10_000


@dataclass(frozen=True)
class Imported:
    campaign: Campaign  # a new one, or a copy of the one merged into, with the edit applied
    edit: Edit
    counts: Counter[str]  # of the records added or changed, by table
    notices: Sequence[Notice]
    guesses: Sequence[str]  # about the map as a whole, each with the flag that corrects it
    scale: float | None  # parsecs to one of the file's units, squares or hexes
    up: bool


@collector_paused()
def import_map(
    rulebook: Rulebook, sources: Sources, choices: Choices, into: Campaign | None = None, progress: Progress = unwatched
) -> Imported:
    """`into` is left as it is."""
    local, ruleset = rulebook.in_use(into) if into else rulebook.pair(choices.ruleset)
    campaign = into.copy() if into else Campaign(Settings(id=new_id(), local=local.id, interstellar=ruleset.id))
    draft = Draft(campaign)
    draft.notices += sources.notices
    _read(draft, sources, choices, _part(progress, 0, 0.5))
    progress(0.5, "Placing systems")
    placing = Placing(draft, ruleset, choices)
    joining = Joining(draft, placing, _part(progress, 0.55, 0.75))
    links = [(link.a, link.b) for link in joining.links.values()]
    _drop_lost(draft, {star.id for pair in links for star in pair})
    placing.place_the_rest(links, _part(progress, 0.75, 0.85))
    progress(0.85, "Charting")
    things: list[Thing] = [*_systems(draft), *joining.lanes(), *draft.records, *_regions(draft, placing)]
    if not things:
        causes = "".join(f"\n{notice}" for notice in draft.notices[:5])
        raise NavigatorError("Found nothing to import." + causes)
    if choices.hidden:
        things = [
            thing if thing.id in campaign.tables[thing.table] else replace(thing, known="hidden") for thing in things
        ]
    if has_rules := any(thing.rules for thing in things):
        things = _with_sound_rules(draft, things, rulebook)
    records: list[Record] = [*things, _settings(draft, placing.final_grid(draft.stars), sources, choices, bool(into))]
    if not into:  # encounters need something to meet
        records += [record for record in local.furnish(campaign, Random(0)) if isinstance(record, Craft)]
    edit = campaign.edit("Import", records)
    if has_rules:  # the one thing that is taken from a file as it stands
        check_edit(campaign, edit)
    campaign.apply(edit)
    check_counts({name: len(table) for name, table in campaign.tables.items()})
    scale, up, _ = next(iter(placing.transforms.values()), (None, False, None))
    counts = Counter(change.record.table for change in edit.changes)
    return Imported(campaign, edit, counts, draft.notices, draft.guesses, scale, up)


def _part(progress: Progress, start: float, end: float) -> Progress:
    return lambda done, doing: progress(start + done * (end - start), doing)


def _read(draft: Draft, sources: Sources, choices: Choices, progress: Progress) -> None:
    """Systems first, since everything else names them."""
    tables, share = sources.tables, 1 / max(len(sources.tables), 1)
    roles = choices.roles or guess_roles(tables, draft.into)
    sorts: dict[str, list[Rows]] = defaultdict(list)
    for at, (table, own) in enumerate(zip(tables, roles, strict=True)):
        sort: str = kind_of(own)
        if is_sector(table, own):
            sort = "sectors"
        elif sort == "systems" and not any(role in own for role in POSITIONS):
            sort = "links" if "links" in own else "names"
        sorts[sort].append(Rows(draft, table, own, choices.decimal, _part(progress, at * share, (at + 1) * share)))
    for rows in sorts["systems"]:
        read_systems(rows)
    read_sectors(draft, sorts["sectors"], sources.xml["sector"])
    for name, export in sources.swn:
        read_swn(draft, name, export)
    read_vega_strike(draft, sources.xml["galaxy"], sources.xml["system"])
    for rows in sorts["links"]:
        read_systems(rows)
    for rows in sorts["lanes"]:
        read_lanes(rows)
    for rows in sorts["names"]:
        _read_names(rows, alone=len(tables) == 1 and not draft.stars and not draft.chains)
    for rows in sorts["places"]:
        read_places(rows, choices.system)
    for rows in sorts["regions"]:
        read_regions(rows)


def _read_names(rows: Rows, *, alone: bool) -> None:
    """A table with no positions is of systems only if the lanes lead to them. Otherwise it is notes or credits."""
    draft, table = rows.draft, rows.table
    stops = (stop for route in draft.chains for stop in route.stops)
    named = {text for stop in stops for text in (stop if isinstance(stop, End) else [stop]) if isinstance(text, str)}
    wanted = {key_of(text) for text in named if text and not draft.find(text)}
    if any(key_of(rows[role]) in wanted for _ in rows.again() for role in ("name", "id")):
        read_systems(rows)
    elif not table.rows:
        draft.note(Where(table.name), "has no rows below its header")
    elif alone:
        columns = ", ".join(map(quoted, filter(None, table.header[:20]))) or count(len(table.header), "column")
        raise NavigatorError(
            f"No positions or links were found in {table.name}, which has {columns}. "
            "Say which columns hold them (--map x=2 --map y=3)."
        )
    else:
        draft.note(
            Where(table.name), "skipped, as no positions or links were found in it", count(len(table.rows), "row")
        )


def _drop_lost(draft: Draft, linked: set[str]) -> None:
    """A row with no position in a table that has them is most likely no system, unless something leads to it."""
    needed = linked | {getattr(record, "system", "") for record in draft.records}
    for star in (lost := [star for star in draft.stars if star.lost and star.id not in needed]):
        draft.note(star.where, "skipped, as it has no position", quoted(star.name))
    if lost:
        draft.stars = [star for star in draft.stars if not star.lost or star.id in needed]


def _systems(draft: Draft) -> Iterator[System]:
    held = draft.into.systems
    names = {key_of(system.name) for system in held.values()} - {""}
    for star in draft.stars:
        assert star.at
        if names and star.id not in held and key_of(star.name) in names:
            draft.note(
                star.where, "the campaign has a system of this name already, and both were kept", quoted(star.name)
            )
        x, y = star.at
        check_near(max(abs(x), abs(y)), star.where)
        if star.id in held:  # from our own table: whatever that leaves out stays as it is
            yield replace(held[star.id], x=x, y=y, **star.fields)
        else:
            yield System(id=star.id, x=x, y=y, **star.fields)
    for star in draft.old_stars:
        if len(star.fields) > 1:  # it has been given an interior
            yield replace(held[star.id], **star.fields)


def _with_sound_rules(draft: Draft, things: list[Thing], rulebook: Rulebook) -> list[Thing]:
    """Our own tables carry rulesets' data, but not the factions and places that it may name."""
    ids = {thing.id for thing in things}.union(*draft.into.tables.values())
    sound = list(things)
    for at, thing in enumerate(things):
        with suppress(ValidationError):  # checking the edit names the field
            sound[at] = mended(draft.into, thing, ids.__contains__, rulebook.schemas) or thing
    if changed := sum(new != old for new, old in zip(sound, things, strict=True)):
        draft.note(Where(""), "rules data that names things not on the map was cleared", count(changed, "record"))
    return sound


def _regions(draft: Draft, placing: Placing) -> Iterator[Region]:
    for where, frame, corners, fields in draft.areas:
        if len(set(corners)) < 3:
            draft.note(where, "skipped, as an outline needs three corners")
            continue
        points = placing.to_parsecs(frame, corners[:: len(corners) // _MOST_CORNERS + 1], where).tolist()
        yield Region(id=new_id(), shape=Polygon(tuple((x, y) for x, y in points)), **fields)


def _settings(draft: Draft, grid: Grid, sources: Sources, choices: Choices, merging: bool) -> Settings:
    settings = draft.into.settings
    if notes := "\n\n".join(filter(None, [settings.notes, *draft.gm_notes])):
        settings = replace(settings, notes=notes)
    if not merging:
        settings = replace(settings, name=draft.name(Where(""), draft.title or sources.title or settings.name))
    if not draft.into.systems or choices.grid or choices.grid_size:
        check_near(max(grid.size, *map(abs, grid.origin)), Where("The grid"))
        settings = replace(settings, grid=grid.kind, grid_size=grid.size, grid_origin=grid.origin)
    return settings
