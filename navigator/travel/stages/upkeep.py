"""Waiting, repairs and refuelling from a carrier, which are the same under every ruleset."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import asdict, replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import ALL, FAR, GM, RuleFields, about
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.trips import Effect, Event, Result, Status, Step
from navigator.figures import duration
from navigator.travel.fly.harm import LAYERS
from navigator.travel.passage import Asking, Passage, Plan
from navigator.travel.ruleset import UPKEEP, Offer, Rulebook, Ruleset, Stage
from navigator.travel.stages.staging import stage_at
from navigator.travel.world import world_at


class Stay(RuleFields, frozen=True):
    ruleset = UPKEEP
    hours: Annotated[float, about("Time", GM, unit="h", ge=0, le=1e9)] = 8.0


class Until(RuleFields, frozen=True):
    """A wait on a route. It ends at an hour of the clock, however early or late the dice have brought the ship."""

    ruleset = UPKEEP
    until: Annotated[float | None, about("Until", ALL, unit="h", editor="none")] = None


def wait_until(location: Location, hour: float) -> Step:
    return Until(until=round(hour, 9)).on(Step(ruleset=UPKEEP, kind="wait-until", start=location, end=location))


def waits_until(step: Step) -> float | None:
    """The hour at which the step ends, if it is a wait on a route."""
    return Until.of(step).until if step.kind == "wait-until" and step.ruleset == UPKEEP else None


class Layover(Passage, frozen=True, kw_only=True):
    hours: float
    status: Status
    mends: tuple[Effect, ...] = ()
    refusal: str = ""
    done: str = "Repaired"
    news: str = "Repairs are complete."

    def plan(self) -> Plan:
        return Plan(hours=self.hours, refusal=self.refusal)

    def procedure(self) -> Asking[Result]:
        yield from ()
        events = (Event(hour=self.hours, text=self.news, told=self.news, effects=self.mends),) if self.mends else ()
        headline = self.done if self.mends else f"Waited {duration(self.hours)}"
        return Result(outcome="done", headline=headline, hours=self.hours, events=events, status=self.status)


class Upkeep(Ruleset):
    id = UPKEEP
    name = "Upkeep"

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook

    def offers(self, campaign: Campaign, ship: Ship) -> Sequence[Offer]:
        why = no_waiting(self._rulebook, campaign, ship)
        offers = [Offer("wait", "Wait", Stay(), why), Offer("repair", "Repair", Stay(), why)]
        if carrier := campaign.ships.get(ship.aboard):
            offers.insert(0, Offer("refuel", f"Refuel from {title_of(carrier)}", Stay(hours=0.5)))
        return offers

    def tank(self, campaign: Campaign, ship: Ship) -> None:
        """Its stages burn nothing."""

    def stage(self, campaign: Campaign, ship: Ship, step: Step) -> Stage:
        why = no_waiting(self._rulebook, campaign, ship)
        # A ship that breaks off a flight to do this is at rest afterwards.
        status = ("lost" if ship.believed else "ready") if ship.status == "under-way" else ship.status
        if (until := waits_until(step)) is not None:
            hours = max(round(until - campaign.settings.clock, 9), 0.0)
            return Stage(step, "Wait", Layover(hours=hours, status=status, refusal=why))
        hours = Stay.of(step).hours
        if step.kind == "wait":
            return Stage(step, "Wait", Layover(hours=hours, status=status, refusal=why))
        if step.kind == "refuel":
            filling = Layover(
                hours=hours,
                status=status,
                mends=self.filling(campaign, ship),
                refusal="" if ship.aboard else "The ship is aboard no carrier.",
                done="Refuelled",
                news="The tank is full.",
            )
            return Stage(step, "Refuel", filling)
        status = "ready" if status == "destroyed" else status
        mends = self.mending(campaign, ship)
        return Stage(step, "Repair", Layover(hours=hours, status=status, mends=mends, refusal=why))

    def mending(self, campaign: Campaign, ship: Ship) -> tuple[Effect, ...]:
        """Of all damage, including that which only the rules keep."""
        layers = (Effect(field=part, to=getattr(ship, f"full_{part}"), like=f"full_{part}") for part in LAYERS)
        return (*layers, *(effect for ruleset in self._rulebook.in_use(campaign) for effect in ruleset.repairs))

    def filling(self, campaign: Campaign, ship: Ship) -> tuple[Effect, ...]:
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
    present = world_at(campaign)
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
