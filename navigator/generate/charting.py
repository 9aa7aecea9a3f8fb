"""Keeping a built system off the players' map for as long as the details that it was built from are the GM's alone."""

from collections.abc import Iterable, Iterator
from dataclasses import replace as amended

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.editing.draft import Draft
from navigator.campaign.records import Place, Record, Ship, System, Terrain
from navigator.campaign.space.indexes import places_in, terrain_in
from navigator.generate.survey import Survey, survey_of
from navigator.travel.words.visits import visits_to

_OF_THE_MAIN_WORLD = ("diameter", "gravity", "atmosphere", "water", "moons", "year_days", "in_belt", "is_satellite")


def withheld(campaign: Campaign, system: System, built: list[Record]) -> list[Record]:
    """What has just been built, with all that would give a detail away hidden, unless a crew has been there."""
    if system.id in crews_systems(campaign) or visits_to(campaign, system.id):
        return built
    inside = [one for one in built if isinstance(one, Place | Terrain) and one.known == "charted"]
    # Jump points come from the lanes, and the crew needs them to find its way.
    secret = {one.id for one in inside if one.kind != "jump-point"} - _told_by_shared_details(system, inside)
    return [replace(one, known="hidden", unsurveyed=True) if one.id in secret else one for one in built]


def surveyed(campaign: Campaign, systems: Iterable[str]) -> Iterator[Place | Terrain]:
    """What was withheld in these systems and is now charted, since a crew is there or the details are shared."""
    for id in systems:
        inside: list[Place | Terrain] = [*places_in(campaign, id), *terrain_in(campaign, id)]
        if waiting := [one for one in inside if one.unsurveyed]:
            told = _told_by_shared_details(campaign.systems[id], inside)
            seen = id in crews_systems(campaign)
            yield from (replace(one, known="charted", unsurveyed=False) for one in waiting if seen or one.id in told)


def with_surveys(campaign: Campaign, edit: Edit) -> Edit:
    """An edit of the GM's, with what it charts by sharing a system's details or by putting a crew there."""
    changed = [after for before, after in edit.changes if isinstance(after, Ship) or (before and after)]
    systems = {one.id for one in changed if isinstance(one, System)}
    systems |= {one.location.system for one in changed if isinstance(one, Ship) and one.crewed}
    if not (waiting := [id for id in sorted(systems) if any(one.unsurveyed for one in places_in(campaign, id))]):
        return edit
    after = Draft(campaign)
    after.apply(edit)
    return edit.then(after.edit("", surveyed(after, waiting)))


def crews_systems(campaign: Campaign) -> list[str]:
    """Where the players' ships are. A crew that is lost does not know what it is looking at."""
    here = {ship.location.system for ship in campaign.ships.values() if ship.crewed and not ship.believed}
    return sorted(here - {""})


def _told_by_shared_details(system: System, inside: list[Place | Terrain]) -> set[str]:
    """The ids of everything, of the main world with its star and its satellites, or of nothing."""
    whole = _without_bases(system)
    public = _without_bases(replace(system, details=()))
    if whole == public:
        return {one.id for one in inside}
    world = next((one for one in inside if isinstance(one, Place) and one.main), None)
    if not world or any(getattr(whole, name) != getattr(public, name) for name in (*_OF_THE_MAIN_WORLD, "starport")):
        return set()
    planet = world.parent or world.id
    places = (one for one in inside if isinstance(one, Place))
    return {one.id for one in places if planet in (one.id, one.parent) or _is_primary(one)}


def _is_primary(place: Place) -> bool:
    return place.kind == "star" and not (place.orbit and place.orbit.radius)


def _without_bases(system: System) -> Survey:
    """Secret bases are hidden one by one, and stay so when a crew arrives."""
    return amended(survey_of(system), bases=())
