"""One stage flown by a wing: at the slowest ship's pace, on the leader's dice, each with its own fuel and hull."""

import dataclasses
from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fleet import wingmen
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.trips import Line, Result
from navigator.errors import NavigatorError
from navigator.travel.fly.pace import INSTANT
from navigator.travel.passage import Asking, Decision, Odds, Passage, Plan, Wrapped
from navigator.travel.ruleset import Ruleset, Stage
from navigator.travel.stages.inside import km_an_hour


class Wingman(Struct, frozen=True):
    id: str
    name: str
    passage: Passage


class Formation(Wrapped, frozen=True, kw_only=True):
    wingmen: tuple[Wingman, ...]
    left: tuple[Line, ...] = ()  # why each ship that cannot come must stay behind
    each_rolls: bool = False

    def plan(self) -> Plan:
        plan = self.inner.plan()
        hours = max([plan.hours, *(one.passage.plan().hours for one in self.wingmen)])
        return dataclasses.replace(plan, hours=hours, warnings=(*self.left, *plan.warnings))

    def odds(self) -> Odds:
        odds = self.inner.odds()
        worst = max([odds.destroyed, *(one.passage.odds().destroyed for one in self.wingmen)])
        return dataclasses.replace(odds, destroyed=worst)

    def procedure(self) -> Asking[Result]:
        answers: dict[str, list[Any]] = defaultdict(list)
        lead = yield from _recorded(self.inner.procedure(), answers)
        results = {}
        for one in self.wingmen:
            shared = {label: deque(given) for label, given in answers.items()}
            results[one.id] = in_company((yield from self._followed(one, shared)))
        # Those that get there do so together.
        hours = max((one.hours for one in (lead, *results.values()) if one.status == "ready"), default=0.0)
        lead, *others = (stretched(one, hours) if one.status == "ready" else one for one in (lead, *results.values()))
        return replace(lead, wing=dict(zip(results, others, strict=True)))

    def _followed(self, wingman: Wingman, shared: dict[str, deque[Any]]) -> Asking[Result]:
        """Decisions and rolls are the leader's. Damage is the ship's own, and the program rolls it."""
        procedure, answer = wingman.passage.procedure(), None
        try:
            while True:
                ask = procedure.send(answer)
                if isinstance(ask, Decision):
                    answer = _decided(ask, shared.get(ask.label))
                elif shared.get(ask.label) and not (ask.damage or (ask.outcomes and self.each_rolls)):
                    answer = shared[ask.label].popleft()
                else:
                    label, told = (text and f"{wingman.name}: {text}" for text in (ask.label, ask.told))
                    concealed = ask.concealed or not ask.outcomes
                    answer = yield dataclasses.replace(ask, label=label, told=told, concealed=concealed)
        except StopIteration as done:
            result: Result = done.value
            return result


def at_wings_pace(ruleset: Ruleset, campaign: Campaign, leader: Ship) -> Ship:
    """The leader, no faster than the slowest ship that it waits for."""
    if not (company := [one for one in wingmen(campaign, leader) if not one.shadowing]):
        return leader
    slowest = min([leader, *company], key=km_an_hour)
    paced = replace(leader, speed=slowest.speed, speed_unit=slowest.speed_unit)
    ruleset = ruleset.bound(campaign.settings)
    if not (schema := ruleset.fields.get(Ship)):
        return paced
    values = [schema.of(one) for one in (leader, *company)]
    drives = {name: worst(getattr(one, name) for one in values) for name, worst in ruleset.drives.items()}
    return replace(values[0], **drives).on(paced)


def keeping_station(ruleset: Ruleset, campaign: Campaign, ship: Ship, leader: Ship) -> Ship:
    """A ship with the leader's place, pace and, unless each rolls, skills."""
    ship = replace(ship, speed=leader.speed, speed_unit=leader.speed_unit, location=leader.location)
    ruleset = ruleset.bound(campaign.settings)
    if not (schema := ruleset.fields.get(Ship)):
        return ship
    names = [*ruleset.drives, *(() if leader.each_rolls else ruleset.skills)]
    return replace(schema.of(ship), **{name: getattr(schema.of(leader), name) for name in names}).on(ship)


def in_formation(ruleset: Ruleset, campaign: Campaign, ship: Ship, build: Callable[[Ship], Stage]) -> Stage:
    """The stage that `build` gives a ship, for it and all that fly with it."""
    if not (company := wingmen(campaign, ship)):
        return build(ship)
    stage = build(leader := at_wings_pace(ruleset, campaign, ship))
    coming, left = [], []
    for one in company:
        try:
            own = build(keeping_station(ruleset, campaign, one, leader))
            why = "" if stage.plan.refusal else own.plan.refusal
            if one.shadowing and stage.track and build(_alone(one, leader)).plan.hours > stage.plan.hours + INSTANT:
                why = "It is too slow to follow."
        except NavigatorError as error:
            why = str(error)
        if not why:
            coming.append(Wingman(one.id, title_of(one), own.passage))
        elif stage.step.start != stage.step.end:
            left.append(Line(f"{title_of(one)} stays behind", why=why, tone="danger"))
    passage = Formation(inner=stage.passage, wingmen=tuple(coming), left=tuple(left), each_rolls=ship.each_rolls)
    return dataclasses.replace(stage, passage=passage)


def stretched(result: Result, hours: float) -> Result:
    """The same stage, taking so many hours."""
    if hours == result.hours:
        return result
    scale = hours / result.hours if result.hours else 0.0
    events = tuple(replace(event, hour=min(event.hour * scale, hours)) for event in result.events)
    pace = tuple(replace(beat, hour=min(beat.hour * scale, hours)) for beat in result.pace)
    return replace(result, hours=hours, events=events, pace=pace)


def _alone(ship: Ship, leader: Ship) -> Ship:
    return replace(ship, location=leader.location)


def in_company(result: Result) -> Result:
    """Encounters are drawn, and the map is changed, once for the whole wing."""
    events = (event for event in result.events if event.kind != "encounter")
    own = (
        replace(event, opens=None, effects=tuple(effect for effect in event.effects if not effect.target))
        for event in events
    )
    return replace(result, events=tuple(replace(one, kind="note") if one.kind == "incident" else one for one in own))


def _recorded(procedure: Asking[Result], answers: dict[str, list[Any]]) -> Asking[Result]:
    answer = None
    try:
        while True:
            ask = procedure.send(answer)
            answers[ask.label].append(answer := (yield ask))
    except StopIteration as done:
        result: Result = done.value
        return result


def _decided(ask: Decision[Any], leaders: deque[Any] | None) -> Any:
    """As the leader decided, where that is open to this ship too."""
    values = leaders.popleft() if leaders else ask.default
    try:
        ask.preview(values)
    except NavigatorError:
        return ask.default
    return values
