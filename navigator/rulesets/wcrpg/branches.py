"""Transits, launches and landings as branches. Their dice can fall in far too many ways to run each procedure."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from navigator.campaign.trips import Result, Status
from navigator.dice.distributions import sum_of_dice
from navigator.rulesets.wcrpg.check import ROLLS
from navigator.rulesets.wcrpg.terrain import Blow
from navigator.travel.passage import Branch, Hit

if TYPE_CHECKING:
    from navigator.rulesets.wcrpg.surface import Manoeuvre
    from navigator.rulesets.wcrpg.transit import Flown, Transit


def of_transit(transit: "Transit") -> list[Branch]:
    if transit.doom:
        return [Branch(Result(outcome="critical-failure", hours=0.0, status="destroyed"), ((0.0, 1.0),))]
    ways = transit.extra_au()
    total = sum(ways.values()) * len(ROLLS)
    shielded = not any(hazard.kind == "nebula" for hazard in transit.hazards)
    times: dict[tuple[Status, int, tuple[Hit, ...]], dict[float, float]] = defaultdict(lambda: defaultdict(float))
    for extra_au, weight in ways.items():
        flown = transit.flown(extra_au)
        by_outcome: dict[str, dict[float, float]] = {}
        for verdict, rolls in flown.check.verdicts().items():
            if verdict.outcome not in by_outcome:
                status, hits = _fate(transit, flown, verdict.outcome)
                by_outcome[verdict.outcome] = times[status, flown.fuel, hits]
            by_outcome[verdict.outcome][transit.hours_after(flown.hours, verdict)] += weight * rolls / total
    return [
        Branch(Result(outcome="", hours=max(hours), fuel=fuel, status=status), tuple(hours.items()), hits, shielded)
        for (status, fuel, hits), hours in times.items()
    ]


def _fate(transit: "Transit", flown: "Flown", outcome: str) -> tuple[Status, tuple[Hit, ...]]:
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


def of_manoeuvre(manoeuvre: "Manoeuvre", *, launch: bool) -> Iterator[Branch]:
    """A critical failure leaves a launch stalled on the ground, and a landing still aloft."""
    verdicts = [manoeuvre.ruled(manoeuvre.check.judge(rolled)) for rolled in ROLLS]
    ground = manoeuvre.ground
    for botched in (False, True):
        damages = Counter(manoeuvre.damage(one) for one in verdicts if (one.outcome == "critical-failure") == botched)
        if not (rolls := damages.total()):
            continue
        result = Result(
            outcome="",
            hours=manoeuvre.hours,
            fuel=manoeuvre.fuel,
            status="stalled" if launch and botched else "ready",
            end=ground if launch == botched or not ground else replace(ground, surface=None),
        )
        hit = Hit(1.0, tuple((damage, ways / rolls) for damage, ways in damages.items()))
        yield Branch(result, ((manoeuvre.hours, rolls / len(ROLLS)),), (hit,), manoeuvre.defences.shields > 0)
