"""From the campaign to what the rule's formulas read, and from that to a passage."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import HasRules, Point
from navigator.campaign.fleet import wingmen
from navigator.campaign.parts.own_rule import Between, Procedure, Rule, Scalar, Table
from navigator.campaign.parts.shapes import Floats
from navigator.campaign.records import Lane, Settings, Ship, System
from navigator.campaign.space.grids import cells_between
from navigator.campaign.space.whereabouts import galaxy_point
from navigator.campaign.trips import Course, Line, Step
from navigator.campaign.units import KM_A_PARSEC, KM_AN_AU
from navigator.figures import count
from navigator.homebrew.files import PLAIN, preset
from navigator.homebrew.formulas import A_KM, formula, looked_up, word_for
from navigator.homebrew.measures import measured
from navigator.homebrew.supplies import stocked
from navigator.homebrew.tables import tables_used
from navigator.homebrew.values import details_of, values_on, vessel_names
from navigator.homebrew.vocabulary import names_read, sites
from navigator.rulesets.own import crossing
from navigator.rulesets.own.choices import names_of_store
from navigator.rulesets.own.passage import DIRECTIONS, OwnPassage

Given = dict[str, Scalar]
IN_KM: Given = {A_KM: 1.0}
_UNITS = {"hexes": ("hex", "hexes"), "squares": ("square", "squares"), "parsecs": ("pc", "pc")}


def rule_of(settings: Settings) -> Rule:
    return measured(settings.own_rule or preset(PLAIN))


@lru_cache(64)
def read_by(*parts: Any) -> frozenset[str]:
    """The names in their formulas, and those that say how much their choices have to spend."""
    stages = [one for part in parts for one in (part, getattr(part, "preparation", None)) if isinstance(one, Procedure)]
    costs = [cost for stage in stages for check in stage.checks for choice in check.choices for cost in choice.costs]
    return names_read(*filter(None, parts)).union(*(names_of_store(cost.store) for cost in costs))


def all_read(rule: Rule) -> frozenset[str]:
    return read_by(rule.between, rule.inside, *rule.tables)


@lru_cache(256)
def asked_of(function: str, names: frozenset[str]) -> tuple[str, ...]:
    return looked_up(function, names)


def ship_names(rule: Rule, settings: Settings | None, ship: Ship, trip: HasRules | None) -> Given:
    names = vessel_names(rule, settings, ship) | values_on(rule, Course, trip)
    if stores := asked_of("store", all_read(rule)):
        left = {word_for(store.name): store.left for store in stocked(rule, settings, ship).stores}
        names |= {f"store:{store}": left.get(store, 0.0) for store in stores}
    names[A_KM] = 1 / (KM_A_PARSEC * (unit_parsecs(rule, settings) if settings else 1.0))
    return names


def names_where(campaign: Campaign, rule: Rule, ship: Ship, system: str, trip: HasRules | None) -> Given:
    return ship_names(rule, campaign.settings, ship, trip) | system_names(rule, campaign.systems.get(system))


def jump_names(campaign: Campaign, rule: Rule, ship: Ship, step: Step) -> Given:
    start, end = (galaxy_point(campaign, one) for one in (step.start, step.end))
    names = names_where(campaign, rule, ship, step.start.system, step)
    names |= system_names(rule, campaign.systems.get(step.end.system), "to_")
    names |= lane_names(rule, campaign.lanes.get(step.hops[0].lane) if step.hops else None)
    names |= crossing.of_jump(campaign, asked_of("crosses", all_read(rule)), ship.faction, step)
    return names | {"distance": distance(rule, campaign.settings, start, end)}


def transit_names(rule: Rule, km: float, *, same_body: bool) -> Given:
    inside = rule.inside
    a_unit = {"km": 1, "au": KM_AN_AU, "squares": inside.square_km}[inside.unit] if inside else 1
    return {"distance": round(km / a_unit, 9), "same_body": same_body, A_KM: 1 / a_unit}


def system_names(rule: Rule, system: System | None, prefix: str = "") -> Given:
    """Deep space has the defaults, and no port."""
    own = {
        "port": bool(system and system.port),
        "star": system.star if system else "",
        **values_on(rule, System, system),
    }
    return {prefix + name: value for name, value in own.items()} | details_of(system, all_read(rule), f"{prefix}detail")


def lane_names(rule: Rule, lane: Lane | None) -> Given:
    kind: Given = {"on_lane": bool(lane), "lane_kind": lane.kind if lane else ""}
    return kind | values_on(rule, Lane, lane) | details_of(lane, all_read(rule), "lane_detail")


def distances(rule: Rule, settings: Settings, starts: Floats, ends: Floats) -> Floats:
    """In the rule's unit. On a map without its grid, a hex or a square is a parsec, and a part of one counts whole."""
    return _measured(rule.between.unit, settings, starts, ends)


def _measured(unit: str, settings: Settings, starts: Floats, ends: Floats) -> Floats:
    if settings.grid == {"hexes": "hex", "squares": "square"}.get(unit):
        return np.maximum(cells_between(settings, starts, ends), 1.0)
    parsecs: Floats = np.hypot(*(ends - starts).T).round(9)
    return parsecs if unit == "parsecs" else np.maximum(np.ceil(parsecs.round(4)), 1.0)


def distance(rule: Rule, settings: Settings, start: Point, end: Point) -> float:
    return _distance(rule.between.unit, settings.grid, settings.grid_size, settings.grid_origin, start, end)


@lru_cache(1024)
def _distance(unit: Any, grid: Any, size: float, origin: Point, start: Point, end: Point) -> float:
    """Each jump is measured for its steps, for its preparation and for itself."""
    settings = Settings(id="", grid=grid, grid_size=size, grid_origin=origin)
    return _measured(unit, settings, np.array([start]), np.array([end])).item()


def unit_parsecs(rule: Rule, settings: Settings) -> float:
    return settings.grid_size if settings.grid == {"hexes": "hex", "squares": "square"}.get(rule.between.unit) else 1.0


def distance_text(rule: Rule, distance: float) -> str:
    return count(round(distance, 2), *_UNITS[rule.between.unit])


def range_of(rule: Rule, names: Given) -> float:
    return formula(rule.between.range).number(names) if rule.between.range.strip() else math.inf


def holds(test: str, names: Given, *, unset: bool = True) -> bool:
    return bool(formula(test).value(names)) if test.strip() else unset


def counts_fuel(rule: Rule) -> bool:
    return _burns(rule.between, rule.inside, *rule.tables)


@lru_cache(64)
def _burns(*parts: Any) -> bool:
    return any(site.path[-1] == "fuel" for part in filter(None, parts) for site in sites(part))


def each_rolls(campaign: Campaign, ship: Ship) -> bool:
    """Whether the ship flies in a wing whose ships each make their own checks."""
    leader = campaign.ships.get(ship.leader, ship)
    return leader.each_rolls and bool(wingmen(campaign, leader))


def passage_of(rule: Rule, procedure: Procedure, names: Given, **more: Any) -> OwnPassage:
    """It holds only what it reads, so that stages which are alike share their odds."""
    tables = _tables_of(procedure, rule.tables)
    wanted = read_by(procedure, *tables) | ({"hull"} if is_harmful(procedure, tables) else set())
    given = tuple(sorted((name, value) for name, value in names.items() if name in wanted))
    own = tuple(field.name for field in rule.fields if field.on == "ship")
    return OwnPassage(
        rule=procedure, tables=tables, given=given, own_fields=own, reads_hull="hull" in all_read(rule), **more
    )


def jump_passage(rule: Rule, names: Given, **more: Any) -> OwnPassage:
    between, distance = rule.between, float(names["distance"])
    refusal, far = "", distance_text(rule, distance)
    if between.ways == "lanes" and not names["on_lane"]:
        refusal = "By this rule, ships keep to the lanes."
    elif not (names["on_lane"] and between.ways != "range") and distance > (reach := range_of(rule, names)) + 1e-9:
        refusal = f"That is {far}, and the ship's range is {distance_text(rule, reach)}."
    elif not holds(between.allowed, names):
        refusal = f"The rule allows it only if {between.allowed.strip()}."
    return passage_of(
        rule,
        _jump_of(between),
        names,
        figures=(Line("Distance", far),),
        refusal=refusal,
        directions=DIRECTIONS[between.unit],
        **more,
    )


@lru_cache(256)
def is_harmful(procedure: Procedure, tables: tuple[Table, ...]) -> bool:
    return any(site.path[-1] == "damage" for part in (procedure, *tables) for site in sites(part))


@lru_cache(256)
def _tables_of(procedure: Procedure, tables: tuple[Table, ...]) -> tuple[Table, ...]:
    return tables_used(procedure, tables)


@lru_cache(64)
def _jump_of(between: Between) -> Procedure:
    return Procedure(
        name=between.name or "Jump", hours=between.hours, fuel=between.fuel, costs=between.costs, checks=between.checks
    )
