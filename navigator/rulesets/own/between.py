"""The GM's rule between the stars: for each jump, any refuelling, any stage before it, and the jump."""

import math
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import Location, Track
from navigator.campaign.parts.own_rule import OWN_BETWEEN, Procedure, Refuelling, Rule, Scalar
from navigator.campaign.records import Record, Ship
from navigator.campaign.space.whereabouts import galaxy_point, is_placed, name_of, title_of
from navigator.campaign.trips import Course, Goal, Hop, Line, Result, Step
from navigator.errors import NavigatorError
from navigator.figures import number
from navigator.homebrew.formulas import names_in
from navigator.homebrew.values import schemas_of
from navigator.rulesets.own import calls, figures
from navigator.rulesets.own.base import OwnRuleset
from navigator.rulesets.own.calculators import CepheusFlags, PoolFlags, SwnFlags, lone_jump
from navigator.rulesets.own.calls import REFUEL, RUN_OUT
from navigator.rulesets.own.costs import JumpCosts
from navigator.rulesets.own.figures import jump_names, names_where, rule_of
from navigator.rulesets.own.furnish import furnished
from navigator.rulesets.own.legs import legs_within
from navigator.rulesets.own.passage import STRAY, OwnPassage
from navigator.rulesets.own.refuelling import fields_after, refuel_passage, sources_at
from navigator.rulesets.own.strays import stray
from navigator.travel.costs import Costs, Legs
from navigator.travel.passage import Passage
from navigator.travel.ruleset import Interstellar, Offer, Stage
from navigator.travel.stages.stores import RUN_IN

_BEARINGS = Procedure(name="Finding its bearings", hours="1 hour")


class OwnBetween(OwnRuleset, Interstellar):
    id = OWN_BETWEEN
    name = "A rule of your own"
    weighs_hazards = True
    calculators = {"cepheus": CepheusFlags, "swn": SwnFlags, "pool": PoolFlags}

    def traits(self, rule: Rule) -> dict[str, Any]:
        between, read = rule.between, figures.all_read(rule)
        reads = {"fuel", *([] if between.tank.strip() else ["tank"])} if figures.counts_fuel(rule) else set()
        reads |= {"speed", "speed_unit"} if "speed" in read else set()
        harmful = any(figures.is_harmful(part, rule.tables) for part in (between, rule.inside) if part)
        reads |= {"hull", "full_hull"} if harmful or "hull" in read else set()
        own = [field.name for field in rule.fields if field.on == "ship"]
        costs = names_in([between.range, between.hours, between.fuel, between.tank])
        rolls = [text for check in between.checks for text in (check.size, check.modifier, check.target, check.hit)]
        skills = names_in(rolls) - costs
        changed = {change.name.strip().lower() for source in between.refuel for change in source.changes}
        reach = min(_usual_range(rule), 1e4)
        grid = {"hexes": "hex", "squares": "square"}.get(between.unit)
        return {
            "name": rule.name or self.name,
            "fields": schemas_of(rule.fields),
            "reads": frozenset(reads),
            "skills": tuple(name for name in own if name in skills - changed),
            "drives": {name: min for name in own if name in names_in([between.range])},
            "grid": (grid, 1.0) if grid else ("none", 10.0),
            "spacing": 1.15 if grid else max(reach * 0.6, 0.01) if reach < 1e4 else 5.0,
        }

    def example(self, rule: Rule, given: Mapping[str, Scalar]) -> Passage | None:
        return lone_jump(rule, dict(given))

    def off_lane(self, campaign: Campaign, ship: Ship) -> bool:
        return rule_of(campaign.settings).between.ways != "lanes"

    def legs(self, campaign: Campaign, ship: Ship, course: Course, deep: Sequence[Point]) -> Legs | None:
        rule = rule_of(campaign.settings)
        names, between = figures.ship_names(rule, campaign.settings, ship, course), rule.between
        if between.ways == "lanes" or course.lanes_only or math.isinf(reach := figures.range_of(rule, names)):
            return None
        empty = figures.holds(between.empty_space, names, unset=False)
        return legs_within(campaign, rule, reach, deep, lanes=between.ways == "both", empty=empty)

    def costs(self, campaign: Campaign, ship: Ship, course: Course, legs: Legs, goal: Goal) -> Costs:
        return JumpCosts(campaign, rule_of(campaign.settings), ship, course, legs, goal)

    def steps(
        self, campaign: Campaign, ship: Ship, course: Course, start: Location, end: Location, hops: Sequence[Hop]
    ) -> Sequence[Step]:
        bearings = Step(ruleset=self.id, kind="bearings", start=start, end=start, rules=course.rules)
        steps = calls.Calls(campaign, rule_of(campaign.settings), ship, course).steps(start, end, hops)
        return [bearings, *steps] if ship.status == "lost" and not course.start else list(steps)

    def furnish(self, campaign: Campaign, random: Random) -> Iterable[Record]:
        return furnished(campaign, rule_of(campaign.settings))

    def stage(self, campaign: Campaign, ship: Ship, step: Step) -> Stage:
        return self.hindered(campaign, ship, step, 0)

    def hindered(self, campaign: Campaign, ship: Ship, step: Step, modifier: int) -> Stage:
        rule = rule_of(campaign.settings)
        tank, before = self.tank(campaign, ship), rule.between.preparation
        aboard = tank.level if tank else None
        apart = figures.each_rolls(campaign, ship)
        if step.kind == "bearings":
            return Stage(step, "Bearings", OwnPassage(rule=_BEARINGS, moves=False, done="Found its bearings"))
        if step.kind.startswith(REFUEL):
            return self._refuelling(campaign, rule, ship, step)
        if step.kind.startswith((RUN_IN, RUN_OUT)):
            return _run(campaign, rule, ship, step, aboard)
        if step.kind == "prepare" and before and step.via:
            names = jump_names(campaign, rule, ship, replace(step, end=step.via[0]))
            passage = figures.passage_of(
                rule, before, names, moves=False, aboard=aboard, each_rolls=apart, done="Ready"
            )
            return Stage(step, before.name or "Preparing", passage)
        if step.kind != "jump" or len(step.hops) != 1:
            raise NavigatorError("The rule has changed since this was plotted. Plot it again.")
        passage = figures.jump_passage(
            rule, jump_names(campaign, rule, ship, step), aboard=aboard, each_rolls=apart, hazards=modifier
        )
        ends = tuple(galaxy_point(campaign, end) for end in (step.start, step.end))
        return Stage(step, rule.between.name or "Jump", passage, Track(view="galaxy", points=ends))

    def leaves(self, campaign: Campaign, ship: Ship, stage: Stage) -> Ship:
        rule, ship = rule_of(campaign.settings), self.burn(campaign, ship, stage.plan.fuel)
        schema = schemas_of(rule.fields).get(Ship)
        if not (schema and (source := _source(rule, stage.step))):
            return ship
        changed = fields_after(source, figures.ship_names(rule, campaign.settings, ship, stage.step))
        return replace(schema.of(ship), **{name: to for name, to in changed.items() if name in schema.declared}).on(
            ship
        )

    def placed(self, campaign: Campaign, step: Step, result: Result, random: Random) -> Result:
        if STRAY not in result.values:
            return result
        return replace(result, end=stray(campaign, rule_of(campaign.settings), step, *result.values[STRAY]))

    def offers(self, campaign: Campaign, ship: Ship) -> Sequence[Offer]:
        rule, tank = rule_of(campaign.settings), self.tank(campaign, ship)
        offers = [Offer("bearings", "Find its bearings")] if ship.status == "lost" else []
        for index, source in enumerate(rule.between.refuel if tank else ()):
            why = _why_not_here(campaign, rule, ship, source, None)
            why = why or ("The tank is full." if tank and tank.level >= tank.capacity else "")
            offers.append(Offer(f"{REFUEL}{index}", source.name, unavailable=why))
        return offers

    def _refuelling(self, campaign: Campaign, rule: Rule, ship: Ship, step: Step) -> Stage:
        if not ((source := _source(rule, step)) and (tank := self.tank(campaign, ship))):
            raise NavigatorError("The rule has changed since this was plotted. Plot it again.")
        names = names_where(campaign, rule, ship, step.start.system, step)
        if not figures.holds(source.where, names) and (others := sources_at(rule, names)):
            # The route was planned by a crew that could only guess what fuel there is here.
            source = rule.between.refuel[others[0]]
            step = replace(step, kind=f"{REFUEL}{others[0]}")
        refusal = _why_not_here(campaign, rule, replace(ship, location=step.start), source, step)
        return Stage(
            step,
            source.name,
            refuel_passage(rule, source, names, round(max(tank.capacity - tank.level, 0), 9), refusal),
        )


def _source(rule: Rule, step: Step) -> Refuelling | None:
    return next((one for index, one in enumerate(rule.between.refuel) if step.kind == f"{REFUEL}{index}"), None)


def _why_not_here(campaign: Campaign, rule: Rule, ship: Ship, source: Refuelling, step: Step | None) -> str:
    here = ship.location
    if not (here.system and figures.holds(source.where, names_where(campaign, rule, ship, here.system, step))):
        return f"{source.name} is not possible at {name_of(campaign, here)}."
    sites = calls.sites_of(campaign, here.system, source)
    # A route that was planned before the system's places were known runs in to wherever the fuel is.
    run_in = step is not None and not is_placed(here)
    if sites and not run_in and not any(calls.is_at(campaign, here, site) for site in sites):
        return f"Fly to {' or '.join(map(title_of, sites[:3]))} first."
    return ""


def _run(campaign: Campaign, rule: Rule, ship: Ship, step: Step, aboard: float | None) -> Stage:
    """Out to where the ship may jump, or in from there, in a system that has no places to fly between."""
    leaving = step.kind.startswith(RUN_OUT)
    names = names_where(campaign, rule, ship, step.start.system, step)
    km = calls.standoff_km(rule, names, leaving=leaving, giant=step.kind.endswith(calls.AT_A_GIANT))
    passage = figures.passage_of(
        rule,
        *calls.run_of(rule, names, km),
        figures=(Line("Distance", f"{number(km, 0)} km"),),
        moves=False,
        aboard=aboard,
        done="Far enough out to jump" if leaving else "Reached orbit",
    )
    return Stage(step, "Outbound run" if leaving else "Inbound run", passage)


def _usual_range(rule: Rule) -> float:
    """That of a ship with every field at its default, for which the formula may not work out."""
    try:
        return figures.range_of(rule, figures.ship_names(rule, None, Ship(id="", location=Location()), None))
    except NavigatorError:
        return math.inf
