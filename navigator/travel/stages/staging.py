"""The one way from a step to a stage: the ruleset's own, then whatever holds under every ruleset."""

from collections.abc import Callable

from navigator.campaign.campaign import Campaign
from navigator.campaign.fleet import wingmen
from navigator.campaign.records import Ship
from navigator.campaign.trips import Step
from navigator.travel.ruleset import Ruleset, Stage
from navigator.travel.stages.dated import dated_stage
from navigator.travel.stages.formation import in_formation

# The ships that fly together, with their leader first. A lone ship is a company of one.
Company = tuple[Ship, ...]
# Gives one ship's stage. A planner puts its own in place of `dated_stage`, to remember what that has given.
Alone = Callable[[Ruleset, Campaign, Ship, Step, float], Stage]


def company_of(campaign: Campaign, leader: Ship) -> Company:
    return (leader, *(one for one in wingmen(campaign, leader) if one.status != "destroyed"))


def stage_for(
    ruleset: Ruleset, campaign: Campaign, company: Company, step: Step, hour: float, alone: Alone = dated_stage
) -> Stage:
    """For a company that sets out on the step at that hour."""
    return in_formation(ruleset, campaign, company, step, lambda one: alone(ruleset, campaign, one, step, hour))


def stage_at(ruleset: Ruleset, campaign: Campaign, ship: Ship, step: Step) -> Stage:
    """For a ship, with its wing, that sets out on the step now."""
    return stage_for(ruleset, campaign, company_of(campaign, ship), step, campaign.settings.clock)
