"""Waiting and repairs, which are the same under every ruleset."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import GM, RuleFields, about
from navigator.campaign.records import Ship
from navigator.campaign.trips import Effect, Event, Result, Status, Step
from navigator.travel.passage import Asking, Passage, Plan
from navigator.travel.ruleset import Offer, Rulebook, Ruleset, Stage


class Stay(RuleFields, frozen=True):
    ruleset = "upkeep"
    hours: Annotated[float, about("Time", GM, unit="h", ge=0, le=1e9)] = 8.0


class Layover(Passage, frozen=True, kw_only=True):
    hours: float
    status: Status
    mends: tuple[Effect, ...] = ()

    def plan(self) -> Plan:
        return Plan(hours=self.hours)

    def procedure(self) -> Asking[Result]:
        yield from ()
        text = "Repairs are complete."
        events = (Event(hour=self.hours, text=text, told=text, effects=self.mends),) if self.mends else ()
        return Result(outcome="done", hours=self.hours, events=events, status=self.status)


class Upkeep(Ruleset):
    id = "upkeep"
    name = "Upkeep"

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook

    def offers(self, campaign: Campaign, ship: Ship) -> Sequence[Offer]:
        return Offer("wait", "Wait", Stay()), Offer("repair", "Repair", Stay())

    def stage(self, campaign: Campaign, ship: Ship, step: Step) -> Stage:
        hours = Stay.of(step).hours
        if step.kind == "wait":
            return Stage(step, "Wait", Layover(hours=hours, status=ship.status))
        mends = [Effect(field=part, to=getattr(ship, f"full_{part}")) for part in ("shields", "armor", "hull")]
        mends += [effect for ruleset in self._rulebook.in_use(campaign) for effect in ruleset.repairs]
        status = "ready" if ship.status == "destroyed" else ship.status
        return Stage(step, "Repair", Layover(hours=hours, status=status, mends=tuple(mends)))


def offered(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> list[tuple[Ruleset, Offer]]:
    """Everything that the ship can do besides travel."""
    rulesets = (*rulebook.in_use(campaign), Upkeep(rulebook))
    return [(ruleset, offer) for ruleset in rulesets for offer in ruleset.offers(campaign, ship)]


def remedies(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> list[tuple[Ruleset, Offer]]:
    """For a ship in trouble: what the rules offer it and not a sound one, and a repair if it has need of one."""

    def open_to(ship: Ship) -> list[tuple[Ruleset, Offer]]:
        return [(ruleset, offer) for ruleset, offer in offered(rulebook, campaign, ship) if not offer.unavailable]

    usual = {offer.kind for _, offer in open_to(replace(ship, status="ready"))}
    lines = (line for ruleset in rulebook.in_use(campaign) for line in ruleset.condition(campaign, ship))
    if ship.status == "destroyed" or (ship.status == "stranded" and any(line.tone == "danger" for line in lines)):
        usual.remove("repair")
    return [(ruleset, offer) for ruleset, offer in open_to(ship) if offer.kind not in usual]


def action_stage(campaign: Campaign, ship: Ship, ruleset: Ruleset, offer: Offer) -> Stage:
    step = Step(ruleset=ruleset.id, kind=offer.kind, start=ship.location, end=ship.location)
    return ruleset.stage(campaign, ship, offer.form.on(step) if offer.form else step)
