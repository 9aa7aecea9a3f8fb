"""A journey's endings: every state that the ship may be in, flown through each stage in turn.

It goes as an unattended flight does: decisions take their defaults, the journey is planned again from wherever the dice
leave the ship, and it ends at a stage that is refused or that leaves the ship anything but ready.
"""

import dataclasses
import hashlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Floats
from navigator.campaign.records import Ship
from navigator.campaign.time.dated import as_of
from navigator.campaign.trips import Flight, Result, Step
from navigator.errors import NavigatorError
from navigator.progress import Progress, unwatched
from navigator.travel.fly.edit_builder import EditBuilder
from navigator.travel.fly.pace import burns, stays_put, whereabouts
from navigator.travel.plan.endings.branching import branching
from navigator.travel.plan.endings.endings import Condition, Endings, Losses
from navigator.travel.plan.endings.times import followed_by, reached_by, tidied
from navigator.travel.plan.endings.wear import CHANCE, LOST, Passed, Recharge, Wear, joined
from navigator.travel.ruleset import Rulebook, Stage
from navigator.travel.stages.staging import stage_at

MOST_STATES = 120  # of the ship between two stages, not counting what `Wear` keeps; more are thinned to a sample
_NEGLIGIBLE = 1e-9  # once so little is still on its way, the rest of the journey is not worked out
_MOST_ADDED = 200  # stages by planning again, for rules that never put a ship where it was bound
_AMPLE = 1e9  # fuel


@dataclass(frozen=True)
class Departure:
    """Who sets out, on what map and under which rules."""

    rulebook: Rulebook
    campaign: Campaign
    ship: Ship
    # The steps that take the place of those ahead, for a ship that is not where they begin.
    replan: Callable[[Campaign, Ship, Sequence[Step]], Sequence[Step]] | None = None


@dataclass
class _State:
    """One way for the ship to be between two stages."""

    ship: Ship
    steps: Sequence[Step]
    done: int  # of those steps
    rows: list[Floats] = field(default_factory=list)  # tables of its wear
    times: list[Floats] = field(default_factory=list)
    burnt: float = 0.0  # fuel, times the chance

    @property
    def chance(self) -> float:
        return float(sum(rows[:, CHANCE].sum() for rows in self.rows))


class _Midway(NamedTuple):
    """A forecast after some of its stages."""

    states: list[_State]
    ended: dict[str, float]
    damage: float
    exact: bool
    wear: Wear
    conditions: list[Condition]
    losses: list[Losses]


# For one ship's journeys on one map: those that begin alike are worked out only from where they part.
Beginnings = dict[bytes, _Midway]


def forecast(
    departure: Departure, stages: Sequence[Stage], progress: Progress = unwatched, known: Beginnings | None = None
) -> Endings:
    return _Forecast(departure, stages).run(progress, known)


class _Forecast:
    def __init__(self, departure: Departure, stages: Sequence[Stage]) -> None:
        self._departure = departure
        self._rulebook = departure.rulebook
        self._stages = stages
        self._steps = [stage.step for stage in stages]
        self._wear = Wear(
            Recharge(*self._rulebook.local(departure.campaign).recharge(departure.campaign, departure.ship))
        )
        self._ended: dict[str, float] = defaultdict(float)
        self._damage = 0.0
        self._exact = True
        self._strayed = False
        self._arrived: list[_State] = []
        self._replanned: dict[object, Sequence[Step]] = {}

    def run(self, progress: Progress, known: Beginnings | None) -> Endings:
        ship = replace(self._departure.ship, trip=None)
        states = [_State(ship, self._steps, 0, [self._wear.fresh(ship)], [np.array([[0.0, 1.0]])])]
        conditions: list[Condition] = []
        losses: list[Losses] = []
        keys = self._keys() if known is not None else []
        if known and (midway := next((known[key] for key in reversed(keys) if key in known), None)):
            states = [dataclasses.replace(state, steps=self._steps) for state in midway.states]
            conditions, losses, self._wear = [*midway.conditions], [*midway.losses], copy(midway.wear)
            self._ended.update(midway.ended)
            self._damage, self._exact = midway.damage, midway.exact
        while states:
            conditions.append(self._condition(states))
            self._arrived += [state for state in states if state.done == len(state.steps)]
            states = [state for state in states if state.done < len(state.steps)]
            going = sum(state.chance for state in states)
            if going < _NEGLIGIBLE or len(losses) > len(self._stages) + _MOST_ADDED:
                self._ended["astray"] += going
                break
            following: dict[object, _State] = {}
            before = Losses(self._ended["destroyed"], self._ended["stranded"])
            for state in states:
                progress(min(len(losses) / len(self._stages), 1.0), "Working out the odds")
                self._fly(state, following)
            losses.append(
                Losses(self._ended["destroyed"] - before.destroyed, self._ended["stranded"] - before.stranded)
            )
            states = self._thinned(list(following.values()))
            # A ship that planned again was bound for this journey's end, and tells nothing of another's.
            if known is not None and len(losses) <= len(keys) and not self._strayed:
                tally = dict(self._ended), self._damage, self._exact, copy(self._wear)
                known[keys[len(losses) - 1]] = _Midway(states, *tally, [*conditions], [*losses])
        return self._endings(tuple(conditions), tuple(losses))

    def _keys(self) -> list[bytes]:
        """For each stage but the last: all that the states after it depend on."""
        flown, keys = hashlib.sha256(msgspec.msgpack.encode(self._departure.ship)), []
        for step, following in pairwise(self._steps):
            flown.update(msgspec.msgpack.encode((step, following.start)))
            keys.append(flown.digest())
        return keys

    def _fly(self, state: _State, following: dict[object, _State]) -> None:
        """One stage on. Ships that it leaves alike become one state."""
        chance, rows, times = state.chance, joined(state.rows), tidied(np.concatenate(state.times))
        present = self._at(reached_by(times, 0.5))
        if isinstance(stage := self._stage(present, state), str):
            self._ended[stage] += chance
            return
        branches, exact = branching(stage.passage)
        self._exact &= exact
        spans: dict[object, list[Floats]] = defaultdict(list)
        for branch in branches:
            passed = self._wear.through(rows, state.ship, branch)
            survives, result = float(passed.rows[:, CHANCE].sum()), branch.result
            self._ended["destroyed"] += passed.destroyed
            self._damage += passed.damage
            if not survives:
                continue
            ship = self._after(state.ship, stage, result)
            self._damage += survives * max(_strength(state.ship) - _strength(ship), 0)
            if result.status != "ready":
                self._ended[result.status if result.status in ("destroyed", "stranded") else "astray"] += survives
            elif not (ahead := self._ahead(present, ship, state)):
                self._ended["astray"] += survives
            elif ahead[1] < len(ahead[0]) or (passed := self._on_arriving(present, ship, passed)).rows.size:
                survives = float(passed.rows[:, CHANCE].sum())
                key = msgspec.msgpack.encode(ship), id(ahead[0]), ahead[1]
                after = following.setdefault(key, _State(ship, *ahead))
                after.rows.append(passed.rows)
                after.burnt += survives * (state.burnt / chance + max(result.fuel, 0.0))
                spans[key].append(passed.times)
        for same, hours in spans.items():
            following[same].times.append(followed_by(times, tidied(np.concatenate(hours))))

    def _on_arriving(self, present: Campaign, ship: Ship, passed: Passed) -> Passed:
        """What strikes a ship as it comes in, such as a shockwave. On the way, the next stage reckons with that."""
        passage = self._rulebook.local(present).befalls(as_of(present), ship)
        for branch in branching(passage).branches[:1] if passage else ():
            before, struck = passed.rows[:, CHANCE].sum(), self._wear.through(passed.rows, ship, branch)
            rows = struck.rows[:0] if branch.result.status == "destroyed" else struck.rows
            if branch.hits or not rows.size:
                left = rows[:, CHANCE].sum()
                self._ended["destroyed"] += float(before - left) if struck.destroyed or not rows.size else 0.0
                self._damage += struck.damage
                passed = passed._replace(rows=rows, times=passed.times * (1, left / before))
        return passed

    def _at(self, hours: float) -> Campaign:
        """The same map, so many hours on."""
        present = copy(self._departure.campaign)
        present.settings = replace(present.settings, clock=present.settings.clock + hours)
        return present

    def _stage(self, present: Campaign, state: _State) -> Stage | str:
        """The next stage for the ship as it now is, or else the ending that it comes to by not flying it."""
        step = state.steps[state.done]
        planned = self._stages[state.done] if state.steps is self._steps else None
        try:
            stage = planned if planned and not state.done else self._built(present, state.ship, step)
            if not stage.plan.refusal:
                return stage
            if self._lacks_fuel(present, state.ship, stage):
                return "stranded"
        except NavigatorError:
            return "astray"
        # What the plan itself is refused for, the GM has been told of, and must overrule before it is flown at all.
        return stage if planned and planned.plan.refusal else "astray"

    def _built(self, present: Campaign, ship: Ship, step: Step) -> Stage:
        return stage_at(self._rulebook[step.ruleset], present, replace(ship, location=step.start), step)

    def _lacks_fuel(self, present: Campaign, ship: Ship, stage: Stage) -> bool:
        if any(mark.kind == "dry" for mark in stage.plan.marks):
            return True
        if not (ruleset := self._rulebook.rulesets.get(stage.step.ruleset)):
            return False
        full = ruleset.burn(present, replace(ship, tank=_AMPLE), -_AMPLE)
        return stage.plan.fuel >= 0 and not self._built(present, full, stage.step).plan.refusal

    def _after(self, ship: Ship, stage: Stage, result: Result) -> Ship:
        """As the clock would leave it at the stage's end."""
        campaign = self._departure.campaign
        flight = Flight(step=stage.step, track=stage.track, result=result, entry="")
        for fuel in burns(flight, result.hours):
            ship = self._rulebook[stage.step.ruleset].burn(campaign, ship, fuel)
        builder = EditBuilder(self._rulebook, campaign)
        builder.put(ship)
        for event in result.events:
            if event.effects:
                builder.suffer(ship.id, event)
        location = stage.step.end if stays_put(flight) and not result.end else whereabouts(flight, result.hours)
        return replace(builder.latest(ship), location=location, status=result.status)

    def _ahead(self, present: Campaign, ship: Ship, before: _State) -> tuple[Sequence[Step], int] | None:
        """The steps and how many are done, for a ship that has flown one more; None if it can go no farther."""
        steps, done = before.steps, before.done + 1
        if done == len(steps):
            return (steps, done) if is_at(ship.location, steps[-1].end) else None
        if ship.location in (steps[done].start, steps[done - 1].end) or not self._departure.replan:
            return steps, done
        self._strayed = True
        if (key := (msgspec.msgpack.encode(ship), id(steps), done)) not in self._replanned:
            try:
                self._replanned[key] = self._departure.replan(present, ship, steps[done:])
            except NavigatorError:
                return None
        return self._replanned[key], 0

    def _thinned(self, states: list[_State]) -> list[_State]:
        """Where there are too many, each stands in for the unlikely ones that are nearest to it in strength."""
        if len(states) <= MOST_STATES:
            return states
        self._exact = False
        states.sort(key=lambda state: (state.done, _strength(state.ship), state.ship.fuel))
        chances = np.array([state.chance for state in states])
        bands = ((np.cumsum(chances) - chances / 2) / chances.sum() * MOST_STATES).astype(np.intp)
        kept = []
        for band in np.unique(bands):
            alike = np.flatnonzero(bands == band)
            state = states[alike[chances[alike].argmax()]]
            scale = chances[alike].sum() / state.chance
            rows = [table * (scale, 1, 1, 1, 1) for table in state.rows]
            times = [table * (1, scale) for table in state.times]
            kept.append(_State(state.ship, state.steps, state.done, rows, times, state.burnt * scale))
        return kept

    def _condition(self, states: Sequence[_State]) -> Condition:
        campaign = self._departure.campaign
        rulesets = self._rulebook.in_use(campaign)
        whole = fuel = armor = hull = 0.0
        counted = False
        for state in states:
            ship, rows = state.ship, np.concatenate(state.rows)
            chances, lost = rows[:, CHANCE], rows[:, LOST]
            whole += chances.sum()
            armor += float(chances @ np.maximum(ship.armor - lost, 0))
            hull += float(chances @ np.clip(ship.armor + ship.hull - lost, 0, ship.hull))
            if tank := rulesets[1].tank(campaign, ship) or rulesets[0].tank(campaign, ship):
                fuel += chances.sum() * tank.level
                counted = True
        return Condition(float(fuel / whole) if counted else None, float(armor / whole), float(hull / whole))

    def _endings(self, conditions: tuple[Condition, ...], losses: tuple[Losses, ...]) -> Endings:
        arrives = sum(state.chance for state in self._arrived)
        whole = arrives + sum(self._ended.values())  # 1, but for rounding, which must not spoil a certainty
        tables = [table for state in self._arrived for table in state.times]
        times = tidied(np.concatenate(tables)).tolist() if tables else []
        return Endings(
            arrives=arrives / whole,
            destroyed=self._ended["destroyed"] / whole,
            stranded=self._ended["stranded"] / whole,
            astray=self._ended["astray"] / whole,
            exact=self._exact and self._wear.exact,
            damage=self._damage,
            fuel=sum(state.burnt for state in self._arrived) / arrives if arrives else 0.0,
            arrivals=tuple((hours, chance) for hours, chance in times),
            conditions=conditions,
            losses=losses,
        )


def _strength(ship: Ship) -> int:
    return ship.shields + ship.armor + ship.hull


def is_at(location: Location, end: Location) -> bool:
    """A jump that comes out wide has still arrived. A ship that is aloft has not landed."""
    if end.surface is not None or not end.system:
        return (location.place, location.point, location.surface is None) == (end.place, end.point, end.surface is None)
    return location.system == end.system
