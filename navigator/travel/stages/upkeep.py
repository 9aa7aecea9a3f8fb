"""Waiting, repairs and refuelling from a carrier, which are the same under every ruleset."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import asdict, replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import FAR, GM, RuleFields, about
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.time.dated import as_of
from navigator.campaign.trips import Effect, Event, Result, Status, Step
from navigator.figures import duration
from navigator.travel.fly.harm import LAYERS
from navigator.travel.passage import Asking, Passage, Plan
from navigator.travel.ruleset import Offer, Rulebook, Ruleset, Stage
from navigator.travel.stages.staging import stage_at


class Stay(RuleFields, frozen=True):
    ruleset = "upkeep"
    hours: Annotated[float, about("Time", GM, unit="h", ge=0, le=1e9)] = 8.0


class Layover(Passage, frozen=True, kw_only=True):
    hours: float
    status: Status
    mends: tuple[Effect, ...] = ()
    refusal: str = ""
    done: str = "Repaired"

    def plan(self) -> Plan:
        return Plan(hours=self.hours, refusal=self.refusal)

    def procedure(self) -> Asking[Result]:
        yield from ()
        text = "Repairs are complete." if self.done == "Repaired" else "The tank is full."
        events = (Event(hour=self.hours, text=text, told=text, effects=self.mends),) if self.mends else ()
        headline = self.done if self.mends else f"Waited {duration(self.hours)}"
        return Result(outcome="done", headline=headline, hours=self.hours, events=events, status=self.status)


class Upkeep(Ruleset):
    id = "upkeep"
    name = "Upkeep"

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook

    def offers(self, campaign: Campaign, ship: Ship) -> Sequence[Offer]:
        why = no_waiting(self._rulebook, campaign, ship)
        offers = [Offer("wait", "Wait", Stay(), why), Offer("repair", "Repair", Stay(), why)]
        if carrier := campaign.ships.get(ship.aboard):
            offers.insert(0, Offer("refuel", f"Refuel from {title_of(carrier)}", Stay(hours=0.5)))
        return offers

    def stage(self, campaign: Campaign, ship: Ship, step: Step) -> Stage:
        hours = Stay.of(step).hours
        why = no_waiting(self._rulebook, campaign, ship)
        if step.kind == "wait":
            return Stage(step, "Wait", Layover(hours=hours, status=ship.status, refusal=why))
        if step.kind == "refuel":
            why = "" if ship.aboard else "The ship is aboard no carrier."
            filling = Layover(
                hours=hours, status=ship.status, mends=self._filling(campaign, ship), refusal=why, done="Refuelled"
            )
            return Stage(step, "Refuel", filling)
        mends = [Effect(field=part, to=getattr(ship, f"full_{part}"), like=f"full_{part}") for part in LAYERS]
        mends += [effect for ruleset in self._rulebook.in_use(campaign) for effect in ruleset.repairs]
        status = "ready" if ship.status == "destroyed" else ship.status
        return Stage(step, "Repair", Layover(hours=hours, status=status, mends=tuple(mends), refusal=why))

    def _filling(self, campaign: Campaign, ship: Ship) -> tuple[Effect, ...]:
        """Of every tank that the rules keep."""
        full = ship
        for ruleset in self._rulebook.in_use(campaign):
            full = ruleset.burn(campaign, full, -FAR)
        effects = [Effect(field="fuel", to=full.fuel)]
        for ruleset in self._rulebook.in_use(campaign):
            if schema := ruleset.fields.get(Ship):
                before, after = asdict(schema.of(ship)), asdict(schema.of(full))
                effects += [
                    Effect(field=f"{schema.ruleset}.{name}", to=to) for name, to in after.items() if to != before[name]
                ]
        return tuple(effects)


def no_waiting(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> str:
    """Why the ship must act before any more time passes, if it must."""
    reasons = (ruleset.no_waiting(campaign, ship) for ruleset in rulebook.in_use(campaign))
    return "" if ship.aboard else next(filter(None, reasons), "")


def offered(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> list[tuple[Ruleset, Offer]]:
    """Everything that the ship can do besides travel."""
    rulesets = (*(() if ship.aboard else rulebook.in_use(campaign)), Upkeep(rulebook))
    present = as_of(campaign)
    return [(ruleset, offer) for ruleset in rulesets for offer in ruleset.offers(present, ship)]


def remedies(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> list[tuple[Ruleset, Offer]]:
    """For a ship in trouble: what the rules offer it and not a sound one, and a repair if it has need of one."""

    def open_to(ship: Ship) -> list[tuple[Ruleset, Offer]]:
        return [(ruleset, offer) for ruleset, offer in offered(rulebook, campaign, ship) if not offer.unavailable]

    usual = {offer.kind for _, offer in open_to(replace(ship, status="ready"))}
    lines = (line for ruleset in rulebook.in_use(campaign) for line in ruleset.condition(campaign, ship))
    if ship.status == "destroyed" or (ship.status == "stranded" and any(line.tone == "danger" for line in lines)):
        usual.discard("repair")
    return [(ruleset, offer) for ruleset, offer in open_to(ship) if offer.kind not in usual]


def action_stage(campaign: Campaign, ship: Ship, ruleset: Ruleset, offer: Offer) -> Stage:
    step = Step(ruleset=ruleset.id, kind=offer.kind, start=ship.location, end=ship.location)
    return stage_at(ruleset, campaign, ship, offer.form.on(step) if offer.form else step)
