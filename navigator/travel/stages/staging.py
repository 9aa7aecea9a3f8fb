"""The one way from a step to a stage: the ruleset's own, then whatever holds under every ruleset."""

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Ship
from navigator.campaign.trips import Step
from navigator.travel.fly.fleet.formation import in_formation
from navigator.travel.plan.dated import dated_stage
from navigator.travel.ruleset import Ruleset, Stage


def stage_at(ruleset: Ruleset, campaign: Campaign, ship: Ship, step: Step, hours_ahead: float = 0.0) -> Stage:
    """For a ship, with its wing, that sets out on it so many hours from now."""
    return in_formation(ruleset, campaign, ship, lambda one: own_stage(ruleset, campaign, one, step, hours_ahead))


def own_stage(ruleset: Ruleset, campaign: Campaign, ship: Ship, step: Step, hours_ahead: float = 0.0) -> Stage:
    """For that ship alone."""
    return dated_stage(ruleset, campaign, ship, step, hours_ahead)
