"""Making the records, and the one edit that adds them, from a draft that has been filled."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from msgspec import ValidationError
from msgspec.structs import replace

from navigator.campaign.campaign import Edit
from navigator.campaign.editing.orbits import as_of_now
from navigator.campaign.editing.references import mended
from navigator.campaign.parts.own_rule import OWN_BETWEEN
from navigator.campaign.parts.shapes import Polygon, bounds
from navigator.campaign.records import Craft, Place, Record, Region, Settings, System, Thing, new_id
from navigator.campaign.style.choices import MapStyle
from navigator.campaign.style.proposal import proposed_style
from navigator.campaign.style.public import is_shared
from navigator.figures import count
from navigator.files.checks import check_edit
from navigator.files.importers.build.draft import Draft, Grid
from navigator.files.importers.build.joining import Joining
from navigator.files.importers.build.placing import Placing, check_near
from navigator.files.importers.build.sharing import details_of, shared
from navigator.files.importers.checks import doubts_about, nothing_found
from navigator.files.importers.choices import Choices
from navigator.files.importers.guess.decisions import Decision
from navigator.files.importers.notices import Where, quoted
from navigator.files.importers.read.cells import key_of
from navigator.files.importers.reading import part_of
from navigator.files.importers.result import Imported, Refused
from navigator.files.importers.sources import Sources
from navigator.files.limits import check_counts
from navigator.generate.interior import customs_of
from navigator.homebrew.adoption import adopting
from navigator.progress import Progress
from navigator.travel.ruleset import Rulebook

_MOST_CORNERS = 10_000
_MOST_HOLES = 1000


def assembled(
    rulebook: Rulebook,
    draft: Draft,
    sources: Sources,
    decisions: Sequence[Decision],
    choices: Choices,
    merging: bool,
    progress: Progress,
) -> Imported:
    campaign = draft.into
    local, ruleset = rulebook.in_use(campaign)
    progress(0.5, "Placing systems")
    placing = Placing(draft, ruleset, choices)
    joining = Joining(draft, placing, part_of(progress, 0.55, 0.75))
    links = [(link.a, link.b) for link in joining.links.values()]
    _drop_lost(draft, {star.id for pair in links for star in pair})
    placing.place_the_rest(links, part_of(progress, 0.75, 0.85))
    progress(0.85, "Charting")
    inside = [as_of_now(draft.into, one) if isinstance(one, Place) else one for one in draft.records]
    things: list[Thing] = [*_systems(draft), *joining.lanes(), *inside, *_regions(draft, placing)]
    new = [thing for thing in things if thing.id not in campaign.tables[thing.table]]
    old = [thing for thing in things if thing.id in campaign.tables[thing.table]]
    details = details_of(new)
    new = shared(draft, new, details, choices)
    things = old + ([replace(thing, known="hidden") for thing in new] if choices.hidden else new)
    doubts = doubts_about(draft, decisions)
    if not things:
        raise Refused(*nothing_found(draft, decisions, doubts))
    if has_rules := any(thing.rules for thing in things):
        things = _with_sound_rules(draft, things, rulebook)
    records: list[Record] = [*things, _settings(draft, placing.final_grid(draft.stars), sources, choices, merging)]
    if not merging:  # A new campaign gets its rules' stock craft, so that encounters have something to meet.
        records += [record for record in local.furnish(campaign, Random(0)) if isinstance(record, Craft)]
    was_empty = not campaign.systems
    edit = campaign.edit("Import", records)
    if has_rules:  # Rulesets' data is taken from the file as it stands, so it needs checking.
        check_edit(campaign, edit)
    campaign.apply(edit)
    check_counts({name: len(table) for name, table in campaign.tables.items()})
    if (rule := campaign.settings.own_rule) and campaign.settings.interstellar == OWN_BETWEEN:
        filling = campaign.edit("", adopting(campaign, rule))
        campaign.apply(filling)
        edit = edit.then(filling)
    if was_empty and details and campaign.settings.style == MapStyle():
        edit = _styled(draft, edit)
    scale, up, _ = next(iter(placing.transforms.values()), (None, False, None))
    counts = Counter(change.record.table for change in edit.changes)
    return Imported(
        campaign=campaign,
        edit=edit,
        counts=counts,
        decisions=decisions,
        doubts=doubts,
        guesses=draft.guesses,
        notices=draft.notices,
        details=details,
        scale=scale,
        up=up,
        plane=placing.plane,
        ruleset=choices.ruleset,
    )


def _styled(draft: Draft, edit: Edit) -> Edit:
    """The edit, which has been applied, with the map coloured by the obvious detail as well."""
    campaign = draft.into
    if (style := proposed_style(campaign)) == MapStyle():
        return edit
    if detail := style.colour_by:
        unseen = "" if is_shared(campaign, detail) else " Players see the colours once that is shared (--share)."
        draft.guess(f"Systems are coloured by {quoted(detail)}.{unseen}")
    campaign.apply(styling := campaign.edit("Import", [replace(campaign.settings, style=style)]))
    return edit.then(styling)


def _drop_lost(draft: Draft, linked: set[str]) -> None:
    """A row with no position in a table that has them is most likely no system, unless something leads to it."""
    needed = linked | {getattr(record, "system", "") for record in draft.records}
    for star in (lost := [star for star in draft.stars if star.lost and star.id not in needed]):
        draft.drop(star.where, "it has no position", quoted(star.name))
    if lost:
        draft.stars = [star for star in draft.stars if not star.lost or star.id in needed]


def _systems(draft: Draft) -> Iterator[System]:
    held = draft.into.systems
    usual: dict[str, Any] = {"model": customs_of(draft.into).model}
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
            yield System(id=star.id, x=x, y=y, **usual | star.fields)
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
    for where, frame, rings, fields in draft.areas:
        if len(set(rings[0])) < 3:
            draft.note(where, "skipped, as an outline needs three corners")
            continue
        rings = [ring[:-1] if len(ring) > 3 and ring[0] == ring[-1] else ring for ring in rings]
        kept = [
            ring[:: (len(ring) - 1) // _MOST_CORNERS + 1] for ring in rings[: _MOST_HOLES + 1] if len(set(ring)) >= 3
        ]
        outline, *holes = (tuple((x, y) for x, y in placing.to_parsecs(frame, ring, where).tolist()) for ring in kept)
        drawn = Polygon(outline, tuple(holes))
        # Our own GeoJSON draws a circle as a polygon. It is a circle again, unless another program has moved it.
        shape = fields.get("shape", drawn)
        shape = shape if all(map(partial(math.isclose, abs_tol=1e-6), bounds(shape), bounds(drawn))) else drawn
        yield Region(**{"id": new_id(), **fields, "shape": shape})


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
