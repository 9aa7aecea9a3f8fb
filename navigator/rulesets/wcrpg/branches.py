"""Damage as branches. Its dice can fall in far too many ways to run the procedure for each."""

from functools import cache, lru_cache

from navigator.campaign.trips import Beat, Event, Result, Status
from navigator.dice.distributions import sum_of_dice
from navigator.rulesets.wcrpg.check import ROLLS, Check, timings
from navigator.rulesets.wcrpg.figures import Figures, Flown
from navigator.rulesets.wcrpg.orbit import noted
from navigator.rulesets.wcrpg.terrain import Blow, Hazard
from navigator.travel.passage import Branch, Hit


def of_transit(transit: Figures) -> list[Branch]:
    if transit.doom:
        return [Branch(Result(outcome="critical-failure", hours=0.0, status="destroyed"), ((0.0, 1.0),))]
    ways = transit.extra_au()
    total = sum(ways.values()) * len(ROLLS)
    marks = _marks(transit.shocked, transit.waves)
    branches = []
    for extra_au, weight in ways.items():
        flown = transit.flown(extra_au)
        for outcome, times in _times(flown.check, flown.hours, weight, total).items():
            status, hits = _fate(transit, flown, outcome)
            hours = times[-1][0]
            pace = (Beat(hours, flown.reach, flown.fuel),) if flown.reach < 1 else ()
            result = Result(outcome=outcome, hours=hours, fuel=flown.fuel, status=status, events=marks, pace=pace)
            branches.append(Branch(result, times, hits, transit.shielded, shared=extra_au))
    return branches


def of_waves(waves: tuple[Hazard, ...], shocked: tuple[str, ...], *, shielded: bool) -> Branch:
    hits = tuple(Hit(0.0, _damage(blow)) for wave in waves for blow in wave.blows(failed=False))
    return Branch(Result(outcome="", hours=0.0, events=_marks(shocked, waves)), ((0.0, 1.0),), hits, shielded)


@lru_cache(maxsize=1024)
def _times(check: Check, hours: float, weight: int, total: int) -> dict[str, tuple[tuple[float, float], ...]]:
    return {
        outcome: tuple((taken, weight * rolls / total) for taken, rolls in spread)
        for outcome, spread in timings(check, hours).items()
    }


def _marks(shocked: tuple[str, ...], waves: tuple[Hazard, ...]) -> tuple[Event, ...]:
    """So that no later stage is struck by the same shockwave."""
    struck = [*shocked, *(wave.id for wave in waves)]
    return (Event(hour=0.0, text="", effects=noted(shocked=struck)),) if waves else ()


def _fate(transit: Figures, flown: Flown, outcome: str) -> tuple[Status, tuple[Hit, ...]]:
    """How the ship ends if its hull holds, and what strikes it until then."""
    hits: list[Hit] = []
    for share, hazard in transit.met(flown.reach):
        blows = hazard.blows(failed=outcome.endswith("failure"))
        hits += [Hit(share, _damage(blow), blow.when == "unshielded") for blow in blows]
        if outcome in hazard.fatal:
            return "destroyed", tuple(hits)
    return "stranded" if flown.reach < 1 else "ready", tuple(hits)


@cache
def _damage(blow: Blow) -> tuple[tuple[int, float], ...]:
    return tuple((total * blow.times, ways / 10**blow.dice) for total, ways in sum_of_dice(blow.dice, 10).items())
