"""A ship's stores as they are used: by the day, the jump and the port."""

from collections.abc import Sequence

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.own_parts import Store
from navigator.campaign.records import Ship
from navigator.campaign.time.calendar import day_hours
from navigator.campaign.trips import Step
from navigator.homebrew.supplies import rule_with_stores, stocked, with_rates
from navigator.travel.stages.inside import no_fuel

RUN_IN = "run-in"  # the kind of a step that brings a ship in from its jump, in a system that has no places


def carried(campaign: Campaign, ship: Ship) -> tuple[Store, ...]:
    """The ship's stores with the rates at which they are really used. Read rates here, and not from the ship."""
    if not (rule := rule_with_stores(campaign.settings)):
        return ship.stores
    return with_rates(rule, campaign.settings, stocked(rule, campaign.settings, ship))


def used(campaign: Campaign, ship: Ship, *, hours: float = 0.0, jumps: int = 0, ports: int = 0) -> Ship:
    if ship.status == "destroyed" or not (rated := carried(campaign, ship)):
        return ship
    days = hours / day_hours(campaign.settings)
    # The ship keeps only its own rates. A store that the rule has just added has none.
    own = (*ship.stores, *(Store(name=store.name) for store in rated[len(ship.stores) :]))
    stores = (
        replace(kept, left=round(one.left - one.per_day * days - one.per_jump * jumps - one.per_port * ports, 9))
        for kept, one in zip(own, rated, strict=True)
    )
    return replace(ship, stores=tuple(stores))


def jumps_in(step: Step, *, jump_points: bool) -> int:
    """A run of jump points is several. Any other stage between the stars is one."""
    return len(step.hops) if jump_points else min(len(step.hops), 1)


def ports_in(campaign: Campaign, step: Step, ahead: Sequence[Step], *, journey: bool) -> int:
    """A port is called at on refuelling, and on ending a journey where fuel is sold."""
    arrives = step.start != step.end or step.kind.startswith(RUN_IN)
    ends = journey and not ahead and arrives and not no_fuel(campaign, step.end)
    return step.kind.startswith("refuel") + sum(hop.act == "refuel" for hop in step.hops) + ends


def run_out(before: Ship, after: Ship) -> list[str]:
    """The names of those that have just done so."""
    had = {store.name: store.left for store in before.stores}
    return [store.name for store in after.stores if store.left < 0 <= had.get(store.name, 0)]
