"""Fits a generated galaxy and its ship to the GM's rule, so that the ship can reach every system and come back."""

from collections.abc import Iterator
from itertools import takewhile

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.own_rule import OWN_BETWEEN, OwnField, Rule, Scalar
from navigator.campaign.records import Record, Ship
from navigator.errors import NavigatorError
from navigator.figures import up
from navigator.homebrew.adoption import fitted_to
from navigator.homebrew.formulas import formula
from navigator.homebrew.mistakes import fits
from navigator.rulesets.own import figures
from navigator.rulesets.own.refuelling import sources_at, tank_of

_NEIGHBOURS = 12  # of each system, among which the gaps that matter are looked for first


def furnished(campaign: Campaign, rule: Rule) -> Iterator[Record]:
    """The ship gets the drive that the widest gap needs, and whatever lets it refuel. Failing that, ports are added."""
    if not (ship := campaign.ship) or len(campaign.systems) < 2:
        return
    rule = fitted_to(campaign, rule)
    try:
        if rule.between.ways == "range":
            ship = _with_range(campaign, rule, ship, _widest_gap(campaign, rule))
        if tank := tank_of(rule, campaign.settings, ship):
            ship = _with_scoops(campaign, rule, replace(ship, fuel=tank.capacity))
            if not _refuels_without_a_port(campaign, rule, ship):
                yield from (replace(system, port=True) for system in campaign.systems.values() if not system.port)
    except NavigatorError:  # a formula that fails for the default ship is explained when a route is asked for
        return
    yield ship


def _widest_gap(campaign: Campaign, rule: Rule) -> float:
    """The longest jump that is needed to join every system to every other, in the rule's unit."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import minimum_spanning_tree
    from scipy.spatial import KDTree

    slots = {id: slot for slot, id in enumerate(campaign.systems)}
    xy = np.array([(system.x, system.y) for system in campaign.systems.values()])
    near = np.asarray(KDTree(xy).query(xy, min(_NEIGHBOURS + 1, len(xy)))[1])[:, 1:]
    pairs = np.column_stack([np.repeat(np.arange(len(xy)), near.shape[1]), near.ravel()])
    # The lanes join the clusters that near neighbours alone would leave apart.
    lanes = np.array([(slots[lane.a], slots[lane.b]) for lane in campaign.lanes.values()], np.intp).reshape(-1, 2)
    pairs = np.unique(np.concatenate([pairs, lanes]), axis=0)
    apart = figures.distances(rule, campaign.settings, xy[pairs[:, 0]], xy[pairs[:, 1]])
    joins = coo_array((np.maximum(apart, 1e-9), (pairs[:, 0], pairs[:, 1])), shape=(len(xy), len(xy)))
    return float(minimum_spanning_tree(joins).max())


def _with_range(campaign: Campaign, rule: Rule, ship: Ship, gap: float) -> Ship:
    """Raises one of the fields that the range depends on, by as little as will do."""

    def reaches(one: Ship) -> bool:
        return figures.range_of(rule, figures.ship_names(rule, campaign.settings, one, None)) >= gap

    for field in () if reaches(ship) else _fields_in(rule, rule.between.range):
        first = up(field.usual) if isinstance(field.usual, int | float) and field.kind != "yes-no" else 0
        values = takewhile(lambda value, field=field: fits(field, value), range(first, first + 1000))  # type: ignore[misc]
        if better := next(filter(reaches, (_with(ship, field, value) for value in values)), None):
            return better
    return ship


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
