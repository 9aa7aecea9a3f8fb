"""Ships to start from: the program's for each game, those of the campaign's rule, and those that the GM has saved."""

import tomllib
from typing import Any

import msgspec

from navigator.bundled import bundled
from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import plain
from navigator.campaign.own_records import ShipTemplate
from navigator.campaign.parts.own_rule import OWN_BETWEEN, Design
from navigator.campaign.records import Ship, new_id
from navigator.campaign.space.whereabouts import title_of
from navigator.errors import NavigatorError
from navigator.travel.ruleset import OPTIONAL, Rulebook

# What a template sets. A ship keeps its name, its place, its side and its journey.
_BUILD = frozenset({*OPTIONAL, "rules", "stores", "silhouette", "berths", "sensors"}) - {"hazard"}
_CAPACITIES = {"fuel": "tank", "shields": "full_shields", "armor": "full_armor", "hull": "full_hull"}


def templates_for(rulebook: Rulebook, campaign: Campaign) -> list[ShipTemplate]:
    settings = campaign.settings
    stock = tomllib.loads(bundled("resources", "ships.toml").read_text("utf-8"))
    found = [
        ShipTemplate(id="", name=name, values=values)
        for ruleset in rulebook.in_use(campaign)
        for name, values in stock.get(ruleset.id, {}).items()
    ]
    designs = settings.own_rule.ships if settings.own_rule and settings.interstellar == OWN_BETWEEN else ()
    return [*sorted(campaign.templates.values(), key=title_of), *map(_of_design, designs), *found]


def template_of(ship: Ship) -> ShipTemplate:
    return ShipTemplate(
        id=new_id(), name=title_of(ship)[:200], values={k: v for k, v in plain(ship).items() if k in _BUILD}
    )


def built(ship: Ship, template: ShipTemplate) -> Ship:
    values: dict[str, Any] = {name: value for name, value in template.values.items() if name in _BUILD}
    # Where a template gives only a capacity, the ship is full.
    values = {part: values[full] for part, full in _CAPACITIES.items() if full in values} | values
    kept = {name: value for name, value in plain(ship).items() if name not in _BUILD or name == "sensors"}
    try:
        return msgspec.convert(kept | values, Ship)
    except msgspec.ValidationError as error:
        raise NavigatorError(f"The template {template.name} does not describe a ship: {error}.") from error


def _of_design(design: Design) -> ShipTemplate:
    own = {name: value for name, value in design.values.items() if name not in _BUILD or name == "tank"}
    common = {name: value for name, value in design.values.items() if name in _BUILD}
    return ShipTemplate(id="", name=design.name, values=common | {"rules": {OWN_BETWEEN: own}})
