"""What the players last saw of another ship. Until they see it again, nothing about it changes for them."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.editing.references import Schemas
from navigator.campaign.fields import GM, fields_of, plain
from navigator.campaign.fleet import hull_of, is_friend, leader_of
from navigator.campaign.parts.fleet_state import Sighting
from navigator.campaign.records import Ship
from navigator.travel.fly.fleet.paths import distance_between

# A sighting has these in fields of its own, or they are the GM's word and not something that is seen.
_APART = {"id", "known", "crewed", "location", "status", "fuel", "shields", "armor", "hull", "last_seen", "foreseen"}
_SEEN = {field.name for field in fields_of(Ship) if field.seen not in (GM, None)} - _APART
# These say which ship it is and what it was built as, and do not change in play.
_LASTING = (
    *("name", "description", "shared", "faction", "silhouette", "portrait"),
    *("speed", "speed_unit", "tank", "full_shields", "full_armor", "full_hull", "berths"),
)


def sighted(ship: Ship, hour: float) -> Sighting:
    visible = replace(ship, trip=None, last_seen=None, last_roll=None)
    whole = {name: value for name, value in plain(visible).items() if name in _SEEN}
    layers = ship.shields, ship.armor, ship.hull
    return Sighting(hour=hour, at=ship.location, status=ship.status, fuel=ship.fuel, layers=layers, whole=whole)


def as_last_seen(campaign: Campaign, ship: Ship, schemas: Schemas) -> Ship | None:
    """None if the players can see the ship now."""
    if ship.last_seen:
        return None if is_friend(campaign, ship) else _recalled(ship, ship.last_seen, schemas)
    host = unseen_host(campaign, ship)
    if not (host and host.last_seen):
        return None
    # It has no sighting of its own, so for all that they know it is still with the ship that they lost sight of.
    layers = ship.full_shields, ship.full_armor, ship.full_hull
    seen = Sighting(hour=host.last_seen.hour, at=host.last_seen.at, fuel=ship.tank, layers=layers)
    in_wing = leader_of(campaign, ship).id == host.id
    return replace(_recalled(ship, seen, schemas), **{"leader" if in_wing else "aboard": host.id})


def unseen_host(campaign: Campaign, ship: Ship) -> Ship | None:
    """The ship out of sight that this one rides in, flies with, or has launched from unobserved."""
    if not (ship.aboard or ship.leader or ship.home):
        return None
    hosts = [hull_of(campaign, ship), leader_of(campaign, ship)]
    if (home := campaign.ships.get(ship.home)) and home.last_seen and not _is_in_range(campaign, ship):
        hosts.append(home)
    host = next((one for one in hosts if one.id != ship.id and one.last_seen and not is_friend(campaign, one)), None)
    return host if host and not is_friend(campaign, ship) else None


def _is_in_range(campaign: Campaign, ship: Ship) -> bool:
    for ours in campaign.ships.values():
        if ours.crewed and (sensors := ours.sensors or hull_of(campaign, ours).sensors):
            distance, scale = distance_between(campaign, ours.location, ship.location)
            if distance <= getattr(sensors, scale) or (scale != "galaxy" and sensors.galaxy):
                return True
    return False


def _recalled(ship: Ship, seen: Sighting, schemas: Schemas) -> Ship:
    shields, armor, hull = seen.layers
    return replace(
        _as_recorded(ship, seen, schemas),
        known=ship.known,
        last_seen=seen,
        status=seen.status,
        fuel=seen.fuel,
        shields=shields,
        armor=armor,
        hull=hull,
    )


def _as_recorded(ship: Ship, seen: Sighting, schemas: Schemas) -> Ship:
    """An older sighting kept only a few figures. Of the rest, the players then get only what cannot have changed."""
    if seen.whole is not None:
        kept = {name: value for name, value in seen.whole.items() if name in _SEEN}
        with suppress(msgspec.ValidationError):
            then = msgspec.convert({**kept, "id": ship.id, "location": plain(seen.at)}, Ship)
            for ruleset, data in then.rules.items():
                if schema := schemas.get(ruleset, {}).get(Ship):
                    schema.declared_in(data)  # the rules may have changed since
            return then
    return Ship(id=ship.id, location=seen.at, **{name: getattr(ship, name) for name in _LASTING})
