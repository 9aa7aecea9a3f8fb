"""Fits a generated galaxy and its ship to the GM's rule, so that the ship can reach every system and come back."""

from collections.abc import Iterator

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.own_rule import OWN_BETWEEN, OwnField, Rule, Scalar
from navigator.campaign.records import Record, Ship, System
from navigator.errors import NavigatorError
from navigator.figures import down
from navigator.homebrew.adoption import fitted_to
from navigator.homebrew.formulas import formula
from navigator.homebrew.mistakes import fits
from navigator.rulesets.own import figures
from navigator.rulesets.own.gaps import Gaps
from navigator.rulesets.own.refuelling import sources_at, tank_of

_MOST = 0.75  # of the stars are left where they are, if a better drive can see to that
_BEST_DRIVE = 12  # steps above the default that are tried


def furnished(campaign: Campaign, rule: Rule) -> list[Record]:
    """The ship gets a drive that reaches most stars, and the rest are moved within its range.

    It also gets whatever lets it refuel anywhere. Failing that, every system gets a port.
    """
    if not (ship := campaign.ship) or len(campaign.systems) < 2:
        return []
    rule = fitted_to(campaign, rule)
    changed: dict[str, System] = {}
    try:
        if rule.between.ways == "range" and rule.between.range.strip():
            gaps = Gaps(campaign, rule)
            drives = list(_drives(rule, ship))
            ship = next((one for one in drives if gaps.joined(_range(campaign, rule, one)).mean() >= _MOST), ship)
            changed = {system.id: system for system in gaps.closed(_range(campaign, rule, ship))}
        if tank := tank_of(rule, campaign.settings, ship):
            ship = _with_scoops(campaign, rule, replace(ship, fuel=tank.capacity))
            if not _refuels_without_a_port(campaign, rule, ship):
                systems = (campaign.systems | changed).values()
                changed |= {system.id: replace(system, port=True) for system in systems if not system.port}
    except NavigatorError:  # a formula that fails for the default ship is explained when a route is asked for
        return []
    return [ship, *changed.values()]


def _range(campaign: Campaign, rule: Rule, ship: Ship) -> float:
    return figures.range_of(rule, figures.ship_names(rule, campaign.settings, ship, None))


def _drives(rule: Rule, ship: Ship) -> Iterator[Ship]:
    """The ship as it is, and then with each field that its range depends on raised a step at a time."""
    yield ship
    for field in _fields_in(rule, rule.between.range):
        if isinstance(field.usual, int | float) and field.kind != "yes-no":
            values = range(down(field.usual) + 1, down(field.usual) + _BEST_DRIVE)
            yield from (_with(ship, field, value) for value in values if fits(field, value))


def _with_scoops(campaign: Campaign, rule: Rule, ship: Ship) -> Ship:
    """Turns on a field of the ship's that lets it refuel anywhere, if the rule has one."""
    switches = [one for source in rule.between.refuel for one in _fields_in(rule, source.where) if one.kind == "yes-no"]
    ships = [ship, *(_with(ship, field, True) for field in switches)]
    return next((one for one in ships if _refuels_without_a_port(campaign, rule, one)), ship)


def _refuels_without_a_port(campaign: Campaign, rule: Rule, ship: Ship) -> bool:
    names = figures.ship_names(rule, campaign.settings, ship, None) | figures.system_names(rule, None)
    return bool(sources_at(rule, names))


def _fields_in(rule: Rule, text: str) -> list[OwnField]:
    return [field for field in rule.fields if field.on == "ship" and field.name in formula(text).names]


def _with(ship: Ship, field: OwnField, value: Scalar) -> Ship:
    return replace(ship, rules=ship.rules | {OWN_BETWEEN: ship.rules.get(OWN_BETWEEN, {}) | {field.name: value}})
