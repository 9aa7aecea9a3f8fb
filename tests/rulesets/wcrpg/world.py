"""A one-system campaign to fly in."""

from random import Random

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location, Orbit
from navigator.campaign.records import Place, Settings, Ship, System, Terrain
from navigator.campaign.trips import Step
from navigator.rulesets import rulebook
from navigator.rulesets.wcrpg import RULESET
from navigator.travel.fly import clock, flights
from navigator.travel.stages.run import Run
from navigator.travel.stages.staging import stage_at


def square(x, y):
    return Location(system="sol", square=(float(x), float(y)))


def orbit(quadrant, radius):
    return Location(system="sol", orbit=Orbit(quadrant, radius))


def at(place, surface=None):
    return Location(system="sol", place=place, surface=surface)


def place(id, kind="planet", **fields):
    return Place(id=id, name=id.title(), system="sol", kind=kind, **fields)


def terrain(kind, id="", **fields):
    return Terrain(id=id or kind, name=f"Secret {id or kind}", system="sol", kind=kind, **fields)


def world(*records, model="nav", options=None, vessel=None, start=None, **ship):
    """The pilot's DC is 35 unless `vessel` says otherwise. Stealth never fails, so that no encounter intrudes."""
    rules = {"wcrpg": {"stealth": 100} | (vessel or {})}
    own = Ship(id="ship", name="Kite", location=start or square(0, 50), crewed=True, rules=rules, **ship)
    settings = Settings(id="settings", rules={"wcrpg": options} if options else {})
    return Campaign(settings, [System(id="sol", name="Sol", x=0.0, y=0.0, model=model), own, *records])


def step(campaign, end=None, kind="transit", rules=None, **fields):
    start = campaign.ship.location
    rules = {"wcrpg": rules} if rules else {}
    return Step(ruleset="wcrpg", kind=kind, start=start, end=end or start, rules=rules, **fields)


def stage(campaign, end=None, kind="transit", **fields):
    return stage_at(RULESET, campaign, campaign.ship, step(campaign, end, kind, **fields))


def rolled(passage, *typed, seed=0):
    return Run(passage, Random(seed)).finish(map(str, typed))


def fly(campaign, planned, *typed):
    """Plays the stage to its end, and gives the ship as that leaves it."""
    run = Run(planned.passage, Random(0))
    result = run.finish(map(str, typed))
    campaign.apply(flights.begin(rulebook(), campaign, campaign.ship, planned, run))
    return wait(campaign, result.hours)


def wait(campaign, hours):
    campaign.apply(clock.advance(rulebook(), campaign, "ship", hours, Random(0), halting=False).edit)
    return campaign.ship


def change_ship(campaign, **fields):
    campaign.apply(campaign.edit("", [replace(campaign.ship, **fields)]))


def offers(campaign):
    return {offer.kind: offer for offer in RULESET.offers(campaign, campaign.ship)}
