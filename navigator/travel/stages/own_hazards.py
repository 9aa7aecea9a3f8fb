"""Hazards of the GM's own, under any ruleset: a modifier to the check, damage, and what the crew feels."""

import dataclasses
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.own_parts import Hazard
from navigator.campaign.records import Ship
from navigator.campaign.space.own_hazards import own_hazards_in
from navigator.campaign.trips import Effect, Event, Line, Result, Step
from navigator.dice.notation import read_dice
from navigator.figures import number
from navigator.travel.fly.pace import hour_at
from navigator.travel.passage import Asking, Branch, Hit, Mark, Odds, Plan, Wrapped, roll
from navigator.travel.plan.endings.branching import branching
from navigator.travel.ruleset import Ruleset, Stage, Tick
from navigator.travel.tracks import crosses, first_share_in

Spread = tuple[tuple[int, float], ...]


class Crossed(Struct, frozen=True):
    id: str
    title: str
    hazard: Hazard
    share: float

    def damage(self, failing: float) -> Spread:
        """Each amount and its chance, where the check fails so often."""
        ways, struck = _ways(self.hazard.damage), 1.0 if self.hazard.always else failing
        whole = sum(ways.values())
        chances = [(0, 1 - struck), *((max(amount, 0), struck * many / whole) for amount, many in ways.items())]
        return tuple(pair for pair in chances if pair[1])


class Hazardous(Wrapped, frozen=True, kw_only=True):
    crossed: tuple[Crossed, ...]
    strength: int  # shields, armor and hull together

    @property
    def sets_the_endings(self) -> bool:
        return any(one.hazard.damage for one in self.crossed)

    def plan(self) -> Plan:
        plan, lines = self.inner.plan(), tuple(map(_line, self.crossed))
        marks = tuple(Mark(one.share, one.title, "hazard") for one in self.crossed)
        return dataclasses.replace(plan, warnings=(*lines, *plan.warnings), marks=(*plan.marks, *marks))

    def odds(self) -> Odds:
        odds, damage, lost = self.inner.odds(), 0.0, 0.0
        for failing, chance in ((1.0, 1 - odds.success), (0.0, odds.success)):
            totals = {0: 1.0}
            for one in self.crossed:
                totals = _added(totals, one.damage(failing))
            damage += chance * sum(total * likely for total, likely in totals.items())
            lost += chance * sum(likely for total, likely in totals.items() if total and total >= self.strength)
        return dataclasses.replace(
            odds, damage=odds.damage + damage, destroyed=odds.destroyed + (1 - odds.destroyed) * lost
        )

    def branches(self) -> Sequence[Branch]:
        return [self.with_hits(branch) for branch in branching(self.inner, closely=True).branches]

    def with_hits(self, branch: Branch) -> Branch:
        """A branch of the inner passage, with the damage of each hazard that the ship gets as far as."""
        result = branch.result
        hits = list(branch.hits)
        for one in self.crossed:
            if one.hazard.damage and (one.hazard.always or _failed(result)):
                hour = hour_at(result, one.share)
                if hour is not None:
                    hits.append(Hit(hour / result.hours if result.hours else one.share, one.damage(failing=1.0)))
        ordered = tuple(sorted(hits, key=lambda hit: hit.share))
        return dataclasses.replace(branch, hits=ordered, shielded=self.inner.shielded)

    def procedure(self) -> Asking[Result]:
        result = yield from self.inner.procedure()
        events = list(result.events)
        for one in self.crossed:
            if (hour := hour_at(result, one.share)) is None:
                continue
            text, damage = one.hazard.damage, 0
            if text and (one.hazard.always or _failed(result)):
                asked = roll(
                    f"{one.title}: damage",
                    read_dice("d1" if text.isdecimal() else text),
                    sources=(one.id,),
                    damage=True,
                )
                damage = int(text) if text.isdecimal() else max((yield from asked).value, 0)
            harm = f"{number(damage)} damage." if damage else ""
            told = " ".join(filter(None, [one.hazard.feels, harm]))
            effects = (Effect(field="shields" if self.inner.shielded else "armor", add=-damage),) if damage else ()
            kind: Literal["hazard", "note"] = "hazard" if told else "note"
            said = f"{one.title}. {told or 'No harm done.'}"
            events.append(Event(hour=hour, text=said, told=told, kind=kind, effects=effects, sources=(one.id,)))
        return replace(result, events=tuple(sorted(events, key=lambda event: event.hour)))


def stage_of(ruleset: Ruleset, campaign: Campaign, ship: Ship, step: Step) -> Stage:
    """The ruleset's stage, with the GM's own hazards that it crosses."""
    stage = ruleset.stage(campaign, ship, step)
    if not ((track := stage.track) and (here := own_hazards_in(campaign, track.system))):
        return stage
    crossed, ticks = [], []
    for area in here:
        assert area.hazard
        title, touched = area.name or area.hazard.name or "Hazard", crosses(track, area)
        counts = step.ticks.get(area.id, touched)
        ticks += [Tick(area.id, title, counts)] if track.system or touched else []
        crossed += (
            [Crossed(area.id, title, area.hazard, first_share_in(track, area) if touched else 0.5)] if counts else []
        )
    if modifier := sum(one.hazard.modifier for one in crossed):
        stage = ruleset.hindered(campaign, ship, step, modifier)
    passage, strength = stage.passage, ship.shields + ship.armor + ship.hull
    if crossed:
        passage = Hazardous(inner=passage, crossed=tuple(sorted(crossed, key=lambda one: one.share)), strength=strength)
    return dataclasses.replace(stage, passage=passage, ticks=(*stage.ticks, *ticks))


def menace(hazard: Hazard) -> float:
    """How much it is worth steering round; nothing if it does no harm."""
    harm = max(-hazard.modifier, 0) + max(0, *_ways(hazard.damage)) / 10
    return 1 + harm if harm else 0.0


def regions_met(campaign: Campaign, stages: Sequence[Stage]) -> list[str]:
    """The harmful regions of the GM's own that the stages cross, the worst first.

    One does no harm to a stage that cannot fail and takes no damage, such as a jump with no roll.
    """
    crossing = (stage for stage in stages if any(tick.on and tick.id in campaign.regions for tick in stage.ticks))
    stages = [stage for stage in crossing if stage.odds.success < 1 or stage.odds.damage or stage.plan.refusal]
    met = {tick.id: campaign.regions.get(tick.id) for stage in stages for tick in stage.ticks if tick.on}
    harms = {id: menace(region.hazard) for id, region in met.items() if region and region.hazard}
    return sorted(filter(harms.__getitem__, harms), key=harms.__getitem__, reverse=True)


def _ways(damage: str) -> Mapping[int, int]:
    """Each amount, and in how many ways it can be rolled."""
    return {int(damage or 0): 1} if not damage or damage.isdecimal() else read_dice(damage).weights()


def _failed(result: Result) -> bool:
    return result.outcome in ("failure", "critical-failure") or result.status in ("adrift", "lost")


def _added(totals: dict[int, float], spread: Spread) -> dict[int, float]:
    sums: dict[int, float] = defaultdict(float)
    for total, chance in totals.items():
        for amount, likely in spread:
            sums[total + amount] += chance * likely
    return sums


def _line(one: Crossed) -> Line:
    hazard = one.hazard
    harm = f"{hazard.damage} damage{'' if hazard.always else ' on a failure'}" if hazard.damage else ""
    harder = f"{abs(hazard.modifier)} {'harder' if hazard.modifier < 0 else 'easier'}" if hazard.modifier else ""
    value = ", ".join(filter(None, [harder, harm]))
    return Line(one.title, value, tone="warning", sources=(one.id,))
