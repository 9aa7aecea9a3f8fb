"""Route search plans for one ship, so a wing is searched for as one ship that has all its weaknesses."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Ship
from navigator.errors import NavigatorError
from navigator.travel.fly.harm import LAYERS
from navigator.travel.plan.departure import Departure
from navigator.travel.ruleset import Rulebook, Ruleset, Stage
from navigator.travel.stages.formation import AMPLE, in_station, with_fuel
from navigator.travel.stages.staging import Company
from navigator.travel.world import world_at

# For each ship of a wing, by id, the fuel that it burns for each unit that the leader does.
Thirst = Mapping[str, float]


def stand_in(rulebook: Rulebook, campaign: Campaign, company: Company, thirst: Thirst | None = None) -> Ship:
    """It is as slow as the slowest and as frail as the frailest. With `thirst`, it runs dry when any would."""
    if len(company) == 1:
        return company[0]
    ships = list(company)
    for ruleset in rulebook.in_use(campaign):
        ships = in_station(ruleset, campaign, ships)
    ships = [ships[0], *(ship for ship in ships[1:] if not ship.shadowing)]
    frailest = min(ships, key=lambda ship: ship.shields + ship.armor + ship.hull)
    defences = {name: getattr(frailest, name) for layer in LAYERS for name in (layer, f"full_{layer}")}
    ship = _shortest_of_fuel(rulebook.interstellar(campaign), campaign, ships, thirst) if thirst else ships[0]
    return replace(ship, id=company[0].id, faction=company[0].faction, status=company[0].status, **defences)


def thirsts(departure: Departure, stages: Sequence[Stage]) -> list[Thirst]:
    """Two measures of thirst on these stages: over them all, and on the stage where each ship is thirstiest."""
    burnt: dict[str, list[float]] = defaultdict(list)
    for stage in stages:
        ruleset = departure.rulebook[stage.step.ruleset]
        for ship in in_station(ruleset, departure.campaign, departure.company) if stage.plan.fuel > 0 else ():
            filled = ruleset.burn(departure.campaign, replace(ship, tank=AMPLE, location=stage.step.start), -AMPLE)
            with suppress(NavigatorError):
                burnt[ship.id].append(ruleset.stage(world_at(departure.campaign), filled, stage.step).plan.fuel)
    leaders = burnt[departure.ship.id]
    overall = {id: sum(own) / (sum(leaders) or 1) for id, own in burnt.items()}
    worst = {id: max((a / b for a, b in zip(own, leaders, strict=False) if b), default=1) for id, own in burnt.items()}
    return [overall] if worst == overall else [overall, worst]


def _shortest_of_fuel(ruleset: Ruleset, campaign: Campaign, ships: Sequence[Ship], thirst: Thirst) -> Ship:
    """The ship whose full tank goes least far, with only as much aboard as takes the emptiest ship."""
    tanks = [(ship, tank, thirst.get(ship.id) or 1.0) for ship in ships if (tank := ruleset.tank(campaign, ship))]
    if not tanks:
        return ships[0]
    ship, _, rate = min(tanks, key=lambda one: one[1].capacity / one[2])
    return with_fuel(ruleset, campaign, ship, rate * min(tank.level / own for _, tank, own in tanks))
