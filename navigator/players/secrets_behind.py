"""Tells the GM which secrets set a route apart from the crew's, and why the players still cannot see something."""

from collections.abc import Sequence

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Seen, fields_of
from navigator.campaign.records import Lane, Region, Ship, Terrain, Thing
from navigator.campaign.space.whereabouts import title_of
from navigator.figures import worded
from navigator.players.chart_details import unshared_on
from navigator.players.standing import stands
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.stages.dated import shut_in
from navigator.travel.words.notices import listed


def secrets_behind(campaign: Campaign, itinerary: Itinerary, believed: Itinerary | None = None) -> list[str]:
    """The uncharted things that bear on a route, each such as "the hidden radiation belt (The Lash)"."""
    lines = [line for stage in itinerary.stages for line in (*stage.plan.working, *stage.plan.warnings)]
    ids = [id for line in lines for id in line.sources] + [
        id for hop in itinerary.hops for id in (hop.lane, hop.target)
    ]
    things = map(campaign.get, dict.fromkeys(ids))
    names = [_secret_name(thing) for thing in things if isinstance(thing, Thing) and thing.known != "charted"]
    # Unshared details are named only for a route that is not the crew's. On their own they are no news.
    if not believed and (details := unshared_on(campaign, itinerary)):
        names.append(f"the unshared {listed(details)}")
    if names or not believed:
        return names
    closed = [id for stage in itinerary.stages for id in (one.lane for one in shut_in(stage))]
    ships = itinerary.departure.company if itinerary.departure else ()
    theirs = {ship.id: ship for ship in believed.departure.company} if believed.departure else {}
    schemas = itinerary.departure.rulebook.schemas_of(campaign) if itinerary.departure else {}
    # Or it is something that only the GM sees of a charted thing, such as a closure or sabotage.
    names = ["a closed lane"] if closed and not believed.refusal else []
    for ship in (one for one in ships if one.id in theirs):
        for schema in (fields[Ship] for fields in schemas.values() if Ship in fields):
            true, told = schema.of(ship), schema.of(theirs[ship.id])
            secret = (field for field in fields_of(schema) if field.seen is Seen.GM and field.editor != "none")
            names += [one.title.lower() for one in secret if getattr(true, one.name) != getattr(told, one.name)]
    return list(dict.fromkeys(names))


def still_unseen(campaign: Campaign, things: Sequence[Thing]) -> str:
    """Why revealing something showed the players nothing; empty if they do see it all."""
    now = (campaign.get(thing.id) for thing in things)
    unseen = [one for one in now if isinstance(one, Thing) and one.known != "hidden" and not stands(campaign, one)]
    if not unseen:
        return ""
    if isinstance(unseen[0], Lane):
        return "The players will not see a lane while a system at its end is hidden."
    return f"The players will not see {title_of(unseen[0])} until they have charted what it lies in or circles."


def _secret_name(thing: Thing) -> str:
    kind = "lane" if isinstance(thing, Lane) else getattr(thing, "kind", type(thing).__name__)
    if isinstance(thing, Terrain | Region) and thing.hazard and thing.kind == "unknown":
        kind = thing.hazard.name or "hazard"
    state = "hidden" if thing.known == "hidden" else "unidentified"
    return f"the {state} {worded(kind).lower()}" + (f" ({thing.name})" if thing.name else "")
