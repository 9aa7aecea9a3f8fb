"""Offering the GM the secrets that a crew has come across."""

from collections.abc import Iterable

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.fleet import wing_of
from navigator.campaign.parts.ship_state import Discoveries
from navigator.campaign.records import Known, Ship, Thing
from navigator.campaign.trips import Flight
from navigator.travel.fly import encounters
from navigator.travel.fly.flights import flight_of
from navigator.travel.fly.logbook import is_theirs
from navigator.travel.fly.reveals import on_arrival, revealing

_MOST = 30
_NONE = Discoveries()


def after_flying(campaign: Campaign, ship: Ship, flight: Flight) -> Ship:
    """The ship, remembering the secrets that it has flown along or been struck by. `flight` is as it was before."""
    now = flight_of(ship)
    passed = flight.result.events[: now.passed if now and now.entry == flight.entry else None]
    # What the crew did not notice, such as a post that saw them pass, is not theirs to chart.
    ids = [id for event in passed if event.told for id in event.sources]
    if not (now and now.entry == flight.entry) and flight.result.status == "ready":
        ids += (id for hop in flight.step.hops for id in (hop.lane, hop.target))
    known = ship.discoveries or _NONE
    secrets = (id for id in ids if is_theirs(campaign, ship) and _is_secret(campaign.get(id)))
    return _with(ship, replace(known, met=tuple(dict.fromkeys([*known.met, *secrets]))))


def after_moving(campaign: Campaign, ship: Ship, *, entered: bool) -> Ship:
    """The ship with new secrets on offer: all of a system's when it enters, and later only those it came upon."""
    known = ship.discoveries or _NONE
    found = (
        on_arrival(campaign, ship, known.met)
        if is_theirs(campaign, ship) and not (ship.believed or ship.leader or ship.aboard)
        else []
    )
    if entered and (ship.location.system or not ship.trip):
        known = replace(known, declined=())
    else:
        wanted = (one for one, plain in found if plain)
        found = [(one, True) for one in wanted if one.id not in known.declined or one.id == ship.location.place]
    contacts = (campaign.ships[one.other] for one in encounters.waiting(campaign) if found and one.other)
    asked = {one.id for other in contacts for one in wing_of(campaign, other)}  # on a card of their own
    offered = dict([(thing.id, plain) for thing, plain in found if thing.id not in asked][:_MOST])
    met = known.met if ship.trip else ()
    return _with(ship, replace(known, met=met, offered=offered, at=ship.location if offered else None))


def on_offer(campaign: Campaign, ship: Ship | None) -> list[tuple[Thing, bool]]:
    """The secrets on offer to the GM, each with whether the crew can hardly have missed it."""
    if not (ship and ship.discoveries and ship.discoveries.at == ship.location):
        return []
    things = ((campaign.get(id), plain) for id, plain in ship.discoveries.offered.items())
    return [(thing, plain) for thing, plain in things if isinstance(thing, Thing) and _is_secret(thing)]


def answered(campaign: Campaign, ship: Ship, ticked: Iterable[str], known: Known | None) -> Edit:
    """Reveal what is ticked, or with None leave it for now. Either way it is not offered again in this system."""
    things = [thing for thing, _ in on_offer(campaign, ship) if thing.id in set(ticked)]
    edit = revealing(campaign, things, known) if known and things else Edit("Reveal nothing yet", ())
    before = ship.discoveries or _NONE
    declined = tuple(dict.fromkeys([*before.declined, *(thing.id for thing in things)]))
    return edit.then(campaign.edit("", [_with(ship, replace(before, offered={}, at=None, declined=declined))]))


def _is_secret(record: object) -> bool:
    return isinstance(record, Thing) and record.known != "charted"


def _with(ship: Ship, discoveries: Discoveries) -> Ship:
    return replace(ship, discoveries=None if discoveries == _NONE else discoveries)
