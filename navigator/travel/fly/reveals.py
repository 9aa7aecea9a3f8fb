"""What the players might learn by having come somewhere."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.parts.shapes import contains
from navigator.campaign.records import Known, Place, Ship, Terrain, Thing
from navigator.campaign.space.indexes import Galaxy, places_in, terrain_in
from navigator.campaign.space.whereabouts import body_of, galaxy_point, title_of
from navigator.travel.fly.sightings import sighted, unseen_host

VERBS: dict[Known, str] = {"hidden": "Hide", "detected": "Detect", "charted": "Chart"}


def on_arrival(campaign: Campaign, ship: Ship, met: Iterable[str] = ()) -> list[tuple[Thing, bool]]:
    """Uncharted things here, each with whether the crew can hardly have missed it.

    `met` is the ids of what the ship flew along or was struck by.
    """
    here = ship.location
    point = galaxy_point(campaign, ship.location)
    body = body_of(campaign, here)
    lanes = [campaign.lanes[id] for id in campaign.index(Galaxy).lanes_at(here.system)]
    plain = {here.system, here.place, body.id if body else "", *met} - {""}
    plain |= {lane.id for lane in lanes if here.place and here.place in (lane.a_point, lane.b_point)}
    near = [
        *map(campaign.get, sorted(plain)),
        *places_in(campaign, here.system),
        *terrain_in(campaign, here.system),
        *lanes,
        *(
            other
            for other in campaign.ships.values()
            if here.system and other.location.system == here.system and not other.aboard
        ),
        *(region for region in campaign.regions.values() if contains(region.shape, point)[0]),
    ]
    things = {one.id: one for one in near if isinstance(one, Thing) and one.known != "charted" and one.id != ship.id}
    return sorted(((thing, id in plain) for id, thing in things.items()), key=lambda found: not found[1])


def revealing(campaign: Campaign, things: Sequence[Thing], known: Known) -> Edit:
    name = f"{VERBS[known]} {title_of(things[0]) if len(things) == 1 else f'{len(things)} things'}"
    return campaign.edit(name, [_known_as(campaign, thing, known) for thing in things])


def _known_as(campaign: Campaign, thing: Thing, known: Known) -> Thing:
    """A ship that is revealed is shown where it is now."""
    if isinstance(thing, Place | Terrain):
        return replace(thing, known=known, unsurveyed=False)
    if not isinstance(thing, Ship):
        return replace(thing, known=known)
    # With no sighting of its own, it would be shown with the ship out of sight that it came from.
    seen = sighted(thing, campaign.settings.clock) if known != "hidden" and unseen_host(campaign, thing) else None
    return replace(thing, known=known, last_seen=seen)
