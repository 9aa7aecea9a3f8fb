"""Small Psi-Wars maps, and flying on them."""

from random import Random

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Lane, Settings, Ship, System
from navigator.campaign.trips import Course, Step
from navigator.rulesets import rulebook
from navigator.rulesets.psiwars import RULESET
from navigator.rulesets.psiwars.fields import Choices, Crew, Current, Options
from navigator.travel.fly import clock, flights
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.stages.run import Run


def chain(xs, difficulties=(), *, ports="", crew=None, options=None, extra=()):
    """Systems a, b, c… in a row, joined by lanes ab, bc…, and a ship at a."""
    ids = "abcdefgh"[: len(xs)]
    systems = [
        System(id=id, name=id.upper(), x=float(x), y=0.0, port=id in ports) for id, x in zip(ids, xs, strict=True)
    ]
    lanes = [Current(hard).on(Lane(id=a + b, a=a, b=b)) for a, b, hard in zip(ids, ids[1:], difficulties, strict=False)]
    ship = (crew or Crew()).on(Ship(id="ship", name="Ship", crewed=True, location=Location(system="a")))
    settings = (options or Options()).on(Settings(id="settings", local="plain", interstellar="psiwars"))
    return Campaign(settings, [*systems, *lanes, ship, *extra])


def plan(campaign, end, goal="time", lanes_only=True, **choices):
    end = Location(system=end) if isinstance(end, str) else end
    course = Choices(**choices).on(Course(end=end, goal=goal, lanes_only=lanes_only))
    return plan_journey(rulebook(), campaign, campaign.ship, course)


def targets(journey):
    return [stage.plan.values["target"] for stage in journey.stages if stage.step.kind == "skip"]


def begin(campaign, step, *rolls, decision=None):
    stage = rulebook()[step.ruleset].stage(campaign, campaign.ship, step)
    run = Run(stage.passage, Random(1))
    for rolled in rolls:
        run.type(str(rolled))
    if decision:
        run.decide(decision)
    result = run.finish()
    campaign.apply(flights.begin(rulebook(), campaign, campaign.ship, stage, run))
    return result


def advance(campaign, hours):
    campaign.apply(clock.advance(rulebook(), campaign, "ship", hours, Random(1)).edit)


def fly(campaign, step, *rolls, decision=None):
    result = begin(campaign, step, *rolls, decision=decision)
    advance(campaign, result.hours)
    return result


def action(campaign, kind):
    return Step(ruleset="psiwars", kind=kind, start=campaign.ship.location, end=campaign.ship.location)


def unavailable(campaign):
    return {offer.kind: offer.unavailable for offer in RULESET.offers(campaign, campaign.ship)}
