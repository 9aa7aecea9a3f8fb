"""What the players might learn by having come somewhere."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign, Edit, reading
from navigator.campaign.fields import GM, RuleFields, fields_of
from navigator.campaign.parts.own_rule import OWN_BETWEEN
from navigator.campaign.parts.shapes import contains
from navigator.campaign.records import Known, Record, Settings, Ship, Thing
from navigator.campaign.space.indexes import KNOWN, Galaxy, places_in, terrain_in
from navigator.campaign.space.whereabouts import body_of, galaxy_point, title_of
from navigator.travel.fly.sightings import sighted, unseen_host
from navigator.travel.ruleset import Rulebook

VERBS: dict[Known, str] = {"hidden": "Hide", "detected": "Detect", "charted": "Chart"}


def has_secrets(campaign: Campaign, rulebook: Rulebook) -> bool:
    """Whether the players know less than the GM of anything that could bear on a route."""
    galaxy, charted = campaign.index(Galaxy), KNOWN["charted"]
    if (galaxy.known[galaxy.alive] != charted).any() or (galaxy.lane_known[galaxy.lane_alive] != charted).any():
        return True
    rule = campaign.settings.own_rule
    if rule and campaign.settings.interstellar == OWN_BETWEEN and any(table.secret for table in rule.tables):
        return True
    return any(_any_uncharted(campaign, table) for table in ("places", "terrain", "regions", "factions")) or any(
        _any_secret_field(campaign, kind, schema)
        for ruleset in rulebook.in_use(campaign)
        for kind, schema in ruleset.fields.items()
        if issubclass(kind, Record)
    )


def _any_uncharted(campaign: Campaign, table: str) -> bool:
    things = campaign.tables[table].values()
    return campaign.derived(
        ("uncharted", table), reading(table, "known"), lambda: any(one.known != "charted" for one in things)
    )


def _any_secret_field(campaign: Campaign, kind: type[Record], schema: type[RuleFields]) -> bool:
    """Such as sabotage."""
    secret = {field.name for field in fields_of(schema) if field.seen in (GM, None)}
    records = [campaign.settings] if kind is Settings else campaign.tables[kind.table].values()

    def any_set() -> bool:
        return any(not secret.isdisjoint(one.rules.get(schema.ruleset, ())) for one in records)

    return bool(secret) and campaign.derived(("secret fields", schema), reading(kind.table, "rules"), any_set)


def on_arrival(campaign: Campaign, ship: Ship, met: Iterable[str] = ()) -> list[tuple[Thing, bool]]:
    """Uncharted things here, each with whether the crew can hardly have missed it.

    `met` is the ids of what the ship flew along or was struck by.
    """
    here, point = ship.location, galaxy_point(campaign, ship.location)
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
    if not isinstance(thing, Ship):
        return replace(thing, known=known)
    # With no sighting of its own, it would be shown with the ship out of sight that it came from.
    seen = sighted(thing, campaign.settings.clock) if known != "hidden" and unseen_host(campaign, thing) else None
    return replace(thing, known=known, last_seen=seen)
