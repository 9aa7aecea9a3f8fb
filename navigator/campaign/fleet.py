"""Who flies with whom, who is aboard what, and whose side a ship is on."""

from operator import attrgetter

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import title_of


def wingmen(campaign: Campaign, leader: Ship) -> list[Ship]:
    """All that fly with it: its own wing, its escorts, and theirs."""
    return _under(campaign, leader, "leader")


def carried(campaign: Campaign, carrier: Ship) -> list[Ship]:
    return _under(campaign, carrier, "aboard")


def wing_of(campaign: Campaign, ship: Ship) -> list[Ship]:
    """The ship first."""
    return [ship, *wingmen(campaign, ship)]


def leader_of(campaign: Campaign, ship: Ship) -> Ship:
    """The ship that the whole formation keeps to: itself, if it flies alone."""
    return _top(campaign, ship, "leader")


def hull_of(campaign: Campaign, ship: Ship) -> Ship:
    """The ship that it rides in, or itself."""
    return _top(campaign, ship, "aboard")


def wing_name(campaign: Campaign, ship: Ship) -> str:
    title = title_of(ship)
    own = [one for one in wingmen(campaign, ship) if not one.shadowing and one.faction == ship.faction]
    return f"{title}'s wing" if own else title


def on_the_map(campaign: Campaign) -> list[Ship]:
    return [ship for ship in campaign.ships.values() if not ship.aboard]


def is_friend(campaign: Campaign, ship: Ship) -> bool:
    """The players always know where it is and where it is bound: it is theirs, or charted and of their faction."""
    if ship.crewed or ship.known != "charted":
        return ship.crewed
    crews = (one for one in campaign.ships.values() if one.crewed)
    return any(ship.id in (one.aboard, one.home) or (one.faction and one.faction == ship.faction) for one in crews)


def believed_at(campaign: Campaign, ship: Ship) -> Location | None:
    """Where a lost crew thinks it is. None if it knows."""
    if ship.believed or ship.status != "lost":
        return ship.believed
    # It was lost before beliefs were stored, or by the GM's word.
    accounts = (entry.told for entry in reversed(campaign.log.values()) if entry.ship == ship.id)
    track = next((told.track for told in accounts if told and told.track), None)
    return Location(point=track.points[-1]) if track and track.view == "galaxy" else None


def _under(campaign: Campaign, ship: Ship, field: str) -> list[Ship]:
    below = sorted(filter(attrgetter(field), campaign.ships.values()), key=attrgetter("name", "id"))
    found = {ship.id: ship}
    for id in (waiting := [ship.id]):
        for one in below:
            if getattr(one, field) == id and one.id not in found:
                found[one.id] = one
                waiting.append(one.id)
    return list(found.values())[1:]


def _top(campaign: Campaign, ship: Ship, field: str) -> Ship:
    passed = {ship.id}
    while (above := campaign.ships.get(getattr(ship, field))) and above.id not in passed:
        ship = above
        passed.add(ship.id)
    return ship


def free_berths(campaign: Campaign, carrier: Ship) -> int:
    return max(carrier.berths - sum(ship.aboard == carrier.id for ship in campaign.ships.values()), 0)
