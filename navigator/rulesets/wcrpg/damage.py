"""Damage through shields, armor and hull: as it is rolled, and its exact odds."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from navigator.campaign.records import Ship
from navigator.campaign.shapes import Floats
from navigator.campaign.trips import Effect, Event
from navigator.dice.distributions import sum_of_dice
from navigator.dice.throws import Sum, Throw
from navigator.errors import NavigatorError
from navigator.figures import number
from navigator.rulesets.wcrpg.terrain import Blow, Hazard
from navigator.travel.passage import Asking, roll

_LAYERS = ("shields", "armor", "hull")


class Defences(Struct, frozen=True):
    """The three layers take damage in order, so the damage taken so far tells the whole state of the ship."""

    shields: int
    armor: int
    hull: int

    @classmethod
    def of(cls, ship: Ship, *, nebula: bool) -> "Defences":
        return cls(0 if nebula else ship.shields, ship.armor, ship.hull)

    @property
    def breaking_point(self) -> int:
        """The least damage that destroys the ship."""
        return max(self.shields + self.armor + self.hull, 1)

    def spares(self, blow: Blow) -> int:
        """The blow falls only on a ship that has taken at least this much."""
        return self.shields if blow.when == "unshielded" else 0

    def exposed(self, taken: int) -> bool:
        return taken >= self.shields + self.armor

    def losses(self, before: int, after: int) -> dict[str, int]:
        """What each layer loses as the damage taken goes from one figure to the other."""
        losses, floor = {}, 0
        for layer in _LAYERS:
            ceiling = floor + getattr(self, layer)
            losses[layer], floor = min(after, ceiling) - max(before, floor), ceiling
        return {layer: lost for layer, lost in losses.items() if lost > 0}

    def struck(self, hour: float, cause: str, before: int, damage: int, hazard: Hazard | None = None) -> Event:
        losses = self.losses(before, before + damage)
        spread = ", ".join(f"{layer} −{number(lost)}" for layer, lost in losses.items())
        told = f"{cause}: {number(damage)} damage" + (f" ({spread})." if losses and self != UNBREAKABLE else ".")
        return Event(
            hour=hour,
            text=f"{hazard.title}. {told}" if hazard else told,
            told=told,
            kind="hazard",
            effects=tuple(Effect(field=layer, add=-lost) for layer, lost in losses.items()),
            sources=hazard.sources if hazard else (),
        )


# Stands in where no ship is given: damage is counted, but nothing gives way.
UNBREAKABLE = Defences(10**12, 0, 0)


def wrecked(hour: float, why: str, sources: tuple[str, ...] = ()) -> Event:
    effects = tuple(Effect(field=layer, to=0) for layer in _LAYERS)
    told = "The ship is destroyed."
    return Event(hour=hour, text=f"{why} {told}", told=told, kind="hazard", effects=effects, sources=sources)


@dataclass(frozen=True)
class Tens(Sum):
    """Dice whose sum the rules multiply by ten. A total too large to be the sum is taken as already multiplied."""

    def read(self, text: str) -> Throw[int]:
        try:
            return super().read(text)
        except NavigatorError:
            tens = text.strip().removesuffix("0")
            if tens.isdecimal() and tens != text.strip() and len(tens) < 9 and int(tens) in self.weights():
                return super().read(tens)
            raise


class Toll(NamedTuple):
    events: list[Event]
    taken: int
    destroyed: bool


def pass_through(hazard: Hazard, outcome: str, defences: Defences, taken: int, hour: float) -> Asking[Toll]:
    """Everything that one feature does to a ship which has `taken` so much already."""
    events = []
    for blow in hazard.blows(failed=outcome.endswith("failure")):
        if taken < defences.spares(blow):
            continue
        dice, needs = (Tens(blow.dice, 10), "the sum, before × 10") if blow.times > 1 else (Sum(blow.dice, 10), "")
        throw = yield from roll(f"{hazard.title}: damage from {blow.cause.lower()}", dice, needs)
        events.append(defences.struck(hour, blow.cause, taken, throw.value * blow.times, hazard))
        taken += throw.value * blow.times
        if taken >= defences.breaking_point:
            return Toll([*events, wrecked(hour, "The hull gives way.", hazard.sources)], taken, True)
    if outcome in hazard.fatal:
        why = f"{hazard.title}: a {outcome.replace('-', ' ')} here is fatal."
        return Toll([*events, wrecked(hour, why, hazard.sources)], taken, True)
    if hazard.row.radiation:
        events.append(_radiation(hazard, defences.exposed(taken), hour))
    elif not hazard.row.system_wide and not events:
        events.append(Event(hour=hour, text=f"{hazard.title}. No harm done.", sources=hazard.sources))
    return Toll(events, taken, False)


def _radiation(hazard: Hazard, exposed: bool, hour: float) -> Event:
    told = "Radiation climbs outside, but the shielding keeps it out."
    if exposed:
        strength = f", with effects × {hazard.row.radiation}" if hazard.row.radiation > 1 else ""
        told = f"Radiation floods the ship: the crew must all make Fortitude saves{strength}."
    level = f" Exposure: {hazard.exposure}" if exposed and hazard.exposure else ""
    return Event(hour=hour, text=f"{hazard.title}. {told}{level}", told=told, kind="hazard", sources=hazard.sources)


class Risk(NamedTuple):
    damage: float  # expected
    destroyed: float


def risk(hazards: Iterable[Hazard], outcome: str, defences: Defences) -> Risk:
    """`pass_through` each in turn, over every roll of the dice at once."""
    afloat: Floats = np.ones(1)  # the chance of being whole, by damage taken
    damage = destroyed = 0.0
    for hazard in hazards:
        for blow in hazard.blows(failed=outcome.endswith("failure")):
            floor = defences.spares(blow)
            spared, hit = afloat[:floor], afloat[floor:]
            if not len(hit):
                continue
            damage += float(hit.sum()) * blow.dice * blow.times * 5.5
            afloat = np.concatenate([spared, np.convolve(hit, _chances(blow.dice, blow.times))])
            destroyed += float(afloat[defences.breaking_point :].sum())
            afloat = afloat[: defences.breaking_point]
        if outcome in hazard.fatal or not afloat.any():
            return Risk(damage, 1.0)
    return Risk(damage, min(destroyed, math.nextafter(1, 0)))


@cache
def _chances(dice: int, times: int) -> Floats:
    chances = np.zeros(dice * 10 * times + 1)
    for total, ways in sum_of_dice(dice, 10).items():
        chances[total * times] = ways / 10**dice
    return chances
