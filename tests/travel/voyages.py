"""Flies the samples' ships with no window."""

import json
import re
from random import Random

import msgspec
from msgspec.structs import replace

from navigator.campaign.naming.names import find
from navigator.campaign.trips import Course
from navigator.files.checks import check_edit
from navigator.files.samples import load_sample
from navigator.players.advice import steps_of
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook
from navigator.travel.fly import clock, encounters, flights
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.stages.run import Run
from navigator.travel.stages.upkeep import Stay, action_stage, offered

RULES = rulebook()


def quiet(campaign):
    """With no ship that flies by itself."""
    campaign.apply(campaign.edit("", [replace(ship, timetable=None) for ship in campaign.ships.values()]))
    return campaign


class Game:
    def __init__(self, campaign="wcrpg", seed=1):
        self.campaign = quiet(load_sample(campaign)) if isinstance(campaign, str) else campaign
        self.random = Random(seed)

    @property
    def ship(self):
        return self.campaign.ship

    @property
    def flight(self):
        return flights.flight_of(self.ship)

    @property
    def clock(self):
        return self.campaign.settings.clock

    @property
    def entry(self):
        return list(self.campaign.log.values())[-1]

    @property
    def players(self):
        return players_campaign(RULES, self.campaign)

    @property
    def waiting(self):
        return encounters.waiting(self.campaign)

    def named(self, name):
        return next(record for record in self.campaign if getattr(record, "name", "") == name)

    def at(self, name, ship=None):
        return find(self.campaign, name, (ship or self.ship).location.system)

    def apply(self, edit):
        self.campaign.apply(check_edit(self.campaign, edit))

    def put(self, record, **changes):
        self.apply(self.campaign.edit("Change", [replace(record, **changes)]))

    def set_out(self, to, *typed, ship=None, **course):
        """On the first stage of the way there, with these dice and the program's for any others."""
        ship = ship or self.ship
        course = Course(end=self.at(to, ship) if isinstance(to, str) else to, **course)
        route = plan_journey(RULES, self.campaign, ship, course)
        self.begin(ship, route.stages[0], typed, course, steps_of(route)[1:])

    def act(self, kind, hours=None):
        ruleset, offer = next(pair for pair in offered(RULES, self.campaign, self.ship) if pair[1].kind == kind)
        offer = offer if hours is None else type(offer)(kind, offer.label, Stay(hours=hours))
        self.begin(self.ship, action_stage(self.campaign, self.ship, ruleset, offer))

    def begin(self, ship, stage, typed=(), course=None, ahead=()):
        run = Run(stage.passage, self.random)
        run.finish(typed)
        self.apply(flights.begin(RULES, self.campaign, ship, stage, run, course, ahead))

    def advance(self, hours=1e7, halting=True):
        passing = clock.advance(RULES, self.campaign, self.ship.id, hours, self.random, halting=halting)
        self.apply(passing.edit)
        return passing

    def finish(self):
        while self.flight:
            self.advance(halting=False)

    def stop(self):
        self.apply(flights.stop(RULES, self.campaign, self.ship))


def without_new_ids(campaign, before):
    """As plain data, with the ids made since `before` numbered in order, since those are random."""
    records = [campaign.settings, *campaign]
    new = {record.id: f"new {n}" for n, record in enumerate(one for one in records if not before.get(one.id))}
    lines = (msgspec.json.encode(record).decode() for record in records)
    data = (json.loads(re.sub(r"[\w-]{12}", lambda found: new.get(found[0], found[0]), line)) for line in lines)
    return {record["id"]: record for record in data}
