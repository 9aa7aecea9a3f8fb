"""Rules written in a few lines, and small maps that play by them."""

import tomllib

from msgspec.structs import replace

from navigator.campaign.trips import Course
from navigator.homebrew.adoption import adopting
from navigator.homebrew.files import read_rule
from navigator.rulesets import rulebook
from navigator.travel.plan.journeys import plan_journey
from tests.travel.sectors import at, row, sector


def rule(text):
    return read_rule(tomllib.loads(text))


def playing(own, systems=None, *records, **ship):
    campaign = sector(systems or row("ABCD", 2.0), *records, local="plain", crewed=True, **ship)
    campaign.apply(campaign.edit("", adopting(campaign, own)))
    return campaign


def put(campaign, record, **fields):
    campaign.apply(campaign.edit("", [replace(record, **fields)]))
    return campaign


def journey(campaign, to, **course):
    return plan_journey(rulebook(), campaign, campaign.ship, Course(end=at(to), **course))
