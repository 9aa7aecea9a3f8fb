"""Where a ship of the GM's rule can refuel, and what that takes."""

from navigator.campaign.parts.own_rule import Procedure, Refuelling, Rule, Scalar
from navigator.campaign.records import Settings, Ship
from navigator.figures import number
from navigator.homebrew.formulas import formula
from navigator.rulesets.own.figures import Given, counts_fuel, holds, passage_of, ship_names
from navigator.rulesets.own.passage import OwnPassage
from navigator.travel.ruleset import Tank


def tank_of(rule: Rule, settings: Settings | None, ship: Ship) -> Tank | None:
    if not counts_fuel(rule):
        return None
    text = rule.between.tank.strip()
    capacity = max(formula(text).number(ship_names(rule, settings, ship, None)), 0.0) if text else ship.tank
    return Tank(min(ship.fuel, capacity) if text else ship.fuel, capacity)


def sources_at(rule: Rule, names: Given) -> list[int]:
    """Which of the rule's ways to refuel a system has."""
    return [index for index, source in enumerate(rule.between.refuel) if holds(source.where, names)]


def fields_after(source: Refuelling, names: Given) -> dict[str, Scalar]:
    """Of those that it sets, such as whether the fuel is refined."""
    changes = ((one.name.strip().lower(), formula(one.to)) for one in source.changes if one.to.strip())
    return {name: read.value(names) for name, read in changes if name in names and not read.has_dice}


def refuel_passage(rule: Rule, source: Refuelling, names: Given, amount: float, refusal: str = "") -> OwnPassage:
    names = {**names, "amount": amount}
    always = tuple((one.name.strip(), bool(one.add), formula(one.add or one.to).value(names)) for one in source.changes)
    procedure = Procedure(name=source.name, hours=source.hours, costs=source.costs)
    done = f"Took on {number(amount, 1)} fuel"
    return passage_of(rule, procedure, names, moves=False, taken_on=amount, always=always, refusal=refusal, done=done)
