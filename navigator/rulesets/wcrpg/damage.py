"""Damage through shields, armor and hull: as it is rolled, and its exact odds."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Floats
from navigator.campaign.records import Ship
from navigator.campaign.trips import Effect, Event, Result
from navigator.dice.distributions import sum_of_dice
from navigator.dice.throws import Sum, Throw
from navigator.errors import NavigatorError
from navigator.figures import number
from navigator.rulesets.wcrpg.fields import Options, Vessel
from navigator.rulesets.wcrpg.orbit import noted
from navigator.rulesets.wcrpg.terrain import Blow, Hazard
from navigator.travel.fly.harm import LAYERS
from navigator.travel.passage import Asking, roll


class Strike(NamedTuple):
    hour: float
    hazard: Hazard
    recharged: bool  # the shields are full again by then


class Defences(Struct, frozen=True):
    """The three layers take damage in order, so the damage taken so far tells the whole state of the ship."""

    shields: int
    armor: int
    hull: int
    full: int = 0  # what the shields recharge to; 0 where they do not work
    recharge: float | None = None  # the hours without damage that it takes
    due: float = math.inf  # hours into the stage at which they are full, unless it is struck first

    @classmethod
    def of(cls, campaign: Campaign, ship: Ship, *, nebula: bool) -> "Defences":
        """As in a nebula, too, with its shields lowered."""
        clock, recharge = campaign.settings.clock, Options.of(campaign.settings).recharge_hours
        shields, full = (0, 0) if nebula else (ship.shields, ship.full_shields)
        due = math.inf
        if recharge and shields < full:
            ends = Vessel.of(ship).recharged_at
            due = recharge if ends is None else min(round(ends - clock, 9), recharge)
        if due <= 0:
            shields, due = full, math.inf
        return cls(shields, ship.armor, ship.hull, full, recharge, due)

    def schedule(self, met: Iterable[tuple[float, Hazard]], outcome: str) -> list[Strike]:
        """Each hazard at its hour. Any that deals a blow starts the recharge afresh."""
        strikes, due = [], self.due
        for hour, hazard in met:
            strikes.append(Strike(hour, hazard, recharged := round(hour - due, 9) >= 0))
            due = math.inf if recharged else due
            if self.recharge and self.full and hazard.blows(failed=outcome.endswith("failure")):
                due = hour + self.recharge
        return strikes

    def recharged(self, taken: int) -> "Defences":
        """With full shields, and what is left of the rest."""
        losses = self.losses(0, taken)
        armor, hull = self.armor - losses.get("armor", 0), self.hull - losses.get("hull", 0)
        return replace(self, shields=self.full, armor=armor, hull=hull, due=math.inf)

    @property
    def shielded(self) -> bool:
        """Whether its shields work here, however little is left of them."""
        return bool(self.full or self.shields)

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
        for layer in LAYERS:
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
    effects = tuple(Effect(field=layer, to=0) for layer in LAYERS)
    told = "The ship is destroyed."
    return Event(hour=hour, text=f"{why} {told}", told=told, kind="hazard", effects=effects, sources=sources)


def annihilation(hypernova: Hazard, where: Location | None) -> Result:
    wreck = wrecked(0.0, f"{hypernova.title} leaves nothing in the system.", hypernova.sources)
    return Result(
        outcome="critical-failure",
        headline="Destroyed",
        hours=0.0,
        tone="danger",
        events=(wreck,),
        status="destroyed",
        end=where,
        values={"damage": 0, "destroyed": True},
    )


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


def endure(
    strikes: Sequence[Strike], outcome: str, defences: Defences, shocked: tuple[str, ...]
) -> Asking[tuple[list[Event], int, int | None]]:
    """Rolls each strike of a stage. Gives the events, all the damage, and which strike destroyed the ship."""
    events: list[Event] = []
    taken = earlier = 0
    for index, (hour, hazard, recharged) in enumerate(strikes):
        if recharged:
            defences, earlier = defences.recharged(taken), earlier + taken
            taken = 0
        if hazard.wave:
            shocked = (*shocked, hazard.id)
            events.append(Event(hour=hour, text="", effects=noted(shocked=list(shocked))))
        struck, taken, destroyed = yield from pass_through(hazard, outcome, defences, taken, hour)
        events += struck
        if destroyed:
            return events, earlier + taken, index
    return events, earlier + taken, None


def pass_through(hazard: Hazard, outcome: str, defences: Defences, taken: int, hour: float) -> Asking[Toll]:
    """Everything that one feature does to a ship which has `taken` so much already."""
    events = []
    for blow in hazard.blows(failed=outcome.endswith("failure")):
        if taken < defences.spares(blow):
            continue
        dice, needs = (Tens(blow.dice, 10), "the sum, before × 10") if blow.times > 1 else (Sum(blow.dice, 10), "")
        label = f"{hazard.title}: damage from {blow.cause.lower()}"
        throw = yield from roll(label, dice, needs, sources=hazard.sources, damage=True)
        events.append(defences.struck(hour, blow.cause, taken, throw.value * blow.times, hazard))
        taken += throw.value * blow.times
        if taken >= defences.breaking_point:
            return Toll([*events, wrecked(hour, "The hull gives way.", hazard.sources)], taken, True)
    if outcome in hazard.fatal:
        why = f"{hazard.title}: a {outcome.replace('-', ' ')} here is fatal."
        return Toll([*events, wrecked(hour, why, hazard.sources)], taken, True)
    if hazard.row.radiation and not hazard.wave:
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


def risk(strikes: Iterable[tuple[Hazard, bool]], outcome: str, defences: Defences) -> Risk:
    """`endure`, over every roll of the dice at once. With each hazard comes whether the shields have recharged."""
    failed = outcome.endswith("failure")
    met = tuple((tuple(hazard.blows(failed)), outcome in hazard.fatal, recharged) for hazard, recharged in strikes)
    return _risk(met, defences)


@lru_cache(maxsize=4096)
def _risk(met: tuple[tuple[tuple[Blow, ...], bool, bool], ...], defences: Defences) -> Risk:
    # Two chances that are independent: of what armor and hull had lost at the last recharge, and of the damage since.
    before: Floats = np.ones(1)
    since: Floats = np.ones(1)
    damage = 0.0

    def afloat() -> Floats:
        """By the damage since."""
        most = np.minimum(defences.breaking_point - 1 - np.arange(len(since)), len(before) - 1)
        chances: Floats = since * np.cumsum(before)[most]
        return chances

    destroyed = 0.0
    for blows, is_fatal, recharged in met:
        if recharged:
            through = np.concatenate([[since[: defences.shields + 1].sum()], since[defences.shields + 1 :]])
            before = np.convolve(before, through)[: max(defences.armor + defences.hull, 1)]
            since, defences = np.ones(1), replace(defences, shields=defences.full)
        for blow in blows:
            floor = defences.spares(blow)
            if len(since) <= floor:
                continue
            damage += float(afloat()[floor:].sum()) * blow.dice * blow.times * 5.5
            since = np.concatenate([since[:floor], np.convolve(since[floor:], _chances(blow.dice, blow.times))])
            fatal = len(since) + len(before) - 1 > defences.breaking_point
            since = since[: defences.breaking_point]
            if fatal:
                destroyed = max(1 - float(afloat().sum()), math.ulp(1))
        if is_fatal or not afloat().any():
            return Risk(damage, 1.0)
    return Risk(damage, min(destroyed, math.nextafter(1, 0)))


@cache
def _chances(dice: int, times: int) -> Floats:
    chances = np.zeros(dice * 10 * times + 1)
    for total, ways in sum_of_dice(dice, 10).items():
        chances[total * times] = ways / 10**dice
    return chances
