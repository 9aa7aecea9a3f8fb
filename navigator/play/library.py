"""The library of craft: the kinds of ship that a campaign knows, and making ships of them."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count, islice
from typing import Any

import msgspec
from msgspec.structs import replace

from navigator.bundled import bundled
from navigator.campaign.campaign import Campaign, Edit
from navigator.campaign.fields import held_within, plain
from navigator.campaign.fleet import free_berths
from navigator.campaign.naming.names import folded
from navigator.campaign.parts.fleet_state import Sensors
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_rule import OWN_BETWEEN, Design
from navigator.campaign.records import Craft, Ship, new_id
from navigator.campaign.space.whereabouts import title_of
from navigator.errors import NavigatorError
from navigator.figures import count as counted
from navigator.travel.ruleset import OPTIONAL, Rulebook

MOST_AT_ONCE = 50
# A craft holds these of a ship's fields in its `values`. It has fields of its own for the strength and the silhouette.
FIGURES = frozenset({*OPTIONAL, "rules", "stores", "berths", "sensors"}) - {"hazard", "si"}
# Where a craft gives only a capacity, a ship of its kind starts full.
CAPACITIES = {"fuel": "tank", "shields": "full_shields", "armor": "full_armor", "hull": "full_hull"}


@dataclass(frozen=True)
class Commission:
    """So many ships of one kind, which fly as a wing."""

    craft: Craft
    location: Location
    how_many: int = 1
    carrier: str = ""  # the id of a ship to put them aboard, in place of the location
    crewed: bool = False
    pilots: Sequence[str] = ()


def on_offer(rulebook: Rulebook, campaign: Campaign) -> list[Craft]:
    """The campaign's own craft, then those of its rule and of its game that it has not replaced. These have no id."""
    settings = campaign.settings
    own = sorted(campaign.roster.values(), key=lambda craft: folded(craft.name))
    designs = settings.own_rule.ships if settings.own_rule and settings.interstellar == OWN_BETWEEN else ()
    stock = [_of_design(design) for design in designs]
    for ruleset in rulebook.in_use(campaign):
        stock += (_of_values(name, values) for name, values in _stock().get(ruleset.id, {}).items())
    names = {folded(craft.name) for craft in own}
    return [*own, *(craft for craft in stock if folded(craft.name) not in names)]


def model_of(craft: Craft) -> Ship:
    """A new ship of this kind, which is nowhere yet."""
    blank = Ship(id=craft.id or "model", name=craft.name, location=Location(), faction=craft.faction)
    return built(replace(blank, portrait=craft.portrait), craft)


def built(ship: Ship, craft: Craft) -> Ship:
    """The ship with the figures of this craft. It keeps its name, its place, its side and its journey."""
    values = {name: value for name, value in craft.values.items() if name in FIGURES}
    full = {part: values[capacity] for part, capacity in CAPACITIES.items() if capacity in values}
    kept = {name: value for name, value in plain(ship).items() if name not in FIGURES or name == "sensors"}
    try:
        return msgspec.convert(kept | full | values | {"si": craft.si, "silhouette": craft.silhouette}, Ship)
    except msgspec.ValidationError as error:
        raise NavigatorError(f"The figures of {title_of(craft)} do not describe a ship: {error}.") from error


def craft_of(ship: Ship) -> Craft:
    """A craft for the library with this ship's figures, as they are when it is full and undamaged."""
    values = {name: value for name, value in plain(ship).items() if name in FIGURES and name not in CAPACITIES}
    values["full_hull"] = ship.full_hull
    craft = _of_values(ship.name, values | {"si": ship.si, "silhouette": ship.silhouette})
    return replace(craft, id=new_id(), faction=ship.faction, portrait=ship.portrait)


def with_figure(craft: Craft, name: str, value: object) -> Craft:
    """The craft with one of a ship's fields set. Whatever that field is the capacity of starts full again."""
    parts = {part for part, capacity in CAPACITIES.items() if capacity == name}
    values = {key: held for key, held in craft.values.items() if key not in parts}
    return replace(craft, values=values | {name: plain(value)})


def commissioned(campaign: Campaign, order: Commission) -> Edit:
    """The new ships come first in the edit, with their leader at the head."""
    how_many = max(order.how_many, len(order.pilots))
    craft = order.craft
    if not 1 <= how_many <= MOST_AT_ONCE:
        raise NavigatorError(f"Make from 1 to {MOST_AT_ONCE} ships at a time.")
    model = replace(model_of(craft), location=order.location, crewed=order.crewed)
    if carrier := campaign.ships.get(order.carrier):
        if (free := free_berths(campaign, carrier)) < how_many:
            berths = counted(free, "free berth")
            raise NavigatorError(f"{title_of(carrier)} has {berths}, for {counted(how_many, 'ship')}.")
        faction = model.faction or carrier.faction
        model = replace(model, location=carrier.location, aboard=carrier.id, home=carrier.id, faction=faction)
    if order.crewed:
        model = replace(model, sensors=model.sensors or Sensors())
    pilots = [*order.pilots, *[""] * how_many]
    leader = new_id()
    ships = [
        replace(model, id=new_id() if index else leader, name=name, pilot=pilots[index], leader=leader if index else "")
        for index, name in enumerate(free_names(campaign, craft, how_many))
    ]
    active = leader if order.crewed or not campaign.ship else campaign.ship.id
    name = f"Add {how_many} × {title_of(craft)}" if how_many > 1 else f"Add {ships[0].name}"
    home = [replace(carrier, known="charted")] if carrier and order.crewed else []  # they know what they are aboard
    return campaign.edit(name, [*ships, *home, replace(campaign.settings, active_ship=active)])


def free_names(campaign: Campaign, craft: Craft, how_many: int) -> list[str]:
    """Names such as Rapier 1 and Rapier 2 that no ship has yet."""
    stem = title_of(craft)[:480]
    taken = {ship.name for ship in campaign.ships.values()}
    names = (f"{stem[0].upper()}{stem[1:]} {number}" for number in count(1))
    return list(islice((name for name in names if name not in taken), how_many))


@cache
def _stock() -> dict[str, dict[str, Any]]:
    return tomllib.loads(bundled("resources", "ships.toml").read_text("utf-8"))


def _of_values(name: str, values: dict[str, Any]) -> Craft:
    ordinary = Ship(id="model", location=Location())
    return Craft(
        id="",
        name=name,
        si=held_within(Craft, "si", int(values.get("si", ordinary.si))),
        silhouette=values.get("silhouette", ordinary.silhouette),
        roams=False,
        values={name: value for name, value in values.items() if name in FIGURES},
    )


def _of_design(design: Design) -> Craft:
    common = {name: value for name, value in design.values.items() if name in {*FIGURES, "si", "silhouette"}}
    own = {name: value for name, value in design.values.items() if name not in common or name == "tank"}
    return _of_values(design.name, common | {"rules": {OWN_BETWEEN: own}})
