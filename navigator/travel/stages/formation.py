"""One stage flown by a wing: at the slowest ship's pace, on the leader's dice, each with its own fuel and hull."""

import dataclasses
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Ship
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.trips import Line, Result, Step
from navigator.errors import NavigatorError
from navigator.figures import worded
from navigator.travel.fly.pace import INSTANT, stays_put
from navigator.travel.passage import Asking, Decision, Odds, Passage, Plan, Wrapped
from navigator.travel.ruleset import Ruleset, Stage
from navigator.travel.stages.inside import km_an_hour

Build = Callable[[Ship], Stage]
AMPLE = 1e9  # fuel, which is enough for any stage


class Wingman(Struct, frozen=True):
    id: str
    name: str
    passage: Passage
    hidden: bool = False  # the players do not know that it is there
    waited_for: bool = True  # a wing that the players watch does not wait for a ship that they do not know is there


class LeftBehind(Struct, frozen=True):
    """A ship that cannot come on a stage."""

    id: str
    line: Line
    stranded: bool  # it is for lack of fuel


class Formation(Wrapped, frozen=True, kw_only=True):
    wingmen: tuple[Wingman, ...]
    left: tuple[LeftBehind, ...] = ()
    warnings: tuple[Line, ...] = ()
    each_rolls: bool = False

    def plan(self) -> Plan:
        plan = self.inner.plan()
        hours = max([plan.hours, *(one.passage.plan().hours for one in self.wingmen if one.waited_for)])
        warnings = (*(one.line for one in self.left), *self.warnings, *plan.warnings)
        return dataclasses.replace(plan, hours=hours, warnings=warnings)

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
        waited_for = (lead, *(results[one.id] for one in self.wingmen if one.waited_for))
        hours = max((one.hours for one in waited_for if one.status == "ready"), default=lead.hours)
        lead, *others = (_waiting_for_the_wing(one, hours) for one in (lead, *results.values()))
        return replace(lead, wing=dict(zip(results, others, strict=True)))

    def _followed(self, wingman: Wingman, shared: dict[str, deque[Any]]) -> Asking[Result]:
        """Decisions and rolls are the leader's. Damage is the ship's own, and the program rolls it."""
        procedure, answer = wingman.passage.procedure(), None
        try:
            while True:
                ask = procedure.send(answer)
                if isinstance(ask, Decision) and ask.part_of_check and self.each_rolls:
                    own = dataclasses.replace(ask, label=f"{wingman.name}, {ask.label}")
                    answer = ask.default if wingman.hidden else (yield own)
                    continue
                if isinstance(ask, Decision):
                    answer = _decided(ask, shared.get(ask.label))
                    continue
                is_check = bool(ask.outcomes) or ask.part_of_check
                if shared.get(ask.label) and not (ask.damage or (is_check and self.each_rolls)):
                    answer = shared[ask.label].popleft()
                else:
                    concealed = ask.concealed or wingman.hidden or not is_check
                    told = "" if wingman.hidden else ask.told
                    answer = yield dataclasses.replace(ask, ship=wingman.id, told=told, concealed=concealed)
        except StopIteration as done:
            result: Result = done.value
            return result


def wingmen_in(stage: Stage) -> tuple[Wingman, ...]:
    return stage.passage.wingmen if isinstance(stage.passage, Formation) else ()


def left_behind(stage: Stage) -> tuple[LeftBehind, ...]:
    return stage.passage.left if isinstance(stage.passage, Formation) else ()


def in_formation(ruleset: Ruleset, campaign: Campaign, company: Sequence[Ship], step: Step, build: Build) -> Stage:
    """The stage that `build` gives one ship, for a leader and all that fly with it."""
    if len(company) == 1:
        return build(company[0])
    # In port each ship has its own drive and tank: the slowest sets the pace only on the way somewhere.
    leader, *others = in_station(ruleset, campaign, company, paced=step.start != step.end or bool(step.via))
    stage = build(leader)
    coming = []
    left = []
    for ship, stationed in zip(company[1:], others, strict=True):
        stranded = False
        try:
            own = build(stationed)
            why = "" if stage.plan.refusal else own.plan.refusal
            stranded = bool(why) and lacks_fuel(ruleset, campaign, stationed, own, build)
            alone = replace(ship, location=leader.location)
            if ship.shadowing and stage.track and build(alone).plan.hours > stage.plan.hours + INSTANT:
                why = "It is too slow to follow."
        except NavigatorError as error:
            why = str(error)
        if not why:
            waited_for = ship.known != "hidden" or leader.known == "hidden"
            coming.append(Wingman(ship.id, title_of(ship), own.passage, ship.known != "charted", waited_for))
        elif stage.step.start != stage.step.end:
            left.append(LeftBehind(ship.id, Line(f"{title_of(ship)} stays behind", why=why, tone="danger"), stranded))
    passage = Formation(
        inner=stage.passage,
        wingmen=tuple(coming),
        left=tuple(left),
        warnings=tuple(_broken_off(campaign, company)),
        each_rolls=leader.each_rolls,
    )
    return dataclasses.replace(stage, passage=passage)


def in_station(ruleset: Ruleset, campaign: Campaign, company: Sequence[Ship], *, paced: bool = True) -> list[Ship]:
    """Each ship as it flies in the wing: where the leader is, and at the pace of the slowest that the leader waits for.

    Unless each ship rolls, they also share the leader's skills and the wing's worst faults.
    """
    leader = company[0]
    waited_for = [leader, *(one for one in company[1:] if not one.shadowing)]
    slowest = min(waited_for, key=km_an_hour)
    pace: dict[str, Any] = {"speed": slowest.speed, "speed_unit": slowest.speed_unit} if paced else {}
    ships = [replace(one, location=leader.location, **pace) for one in company]
    ruleset = ruleset.bound(campaign.settings)
    if not (schema := ruleset.fields.get(Ship)):
        return ships

    def across_the_wing(name: str) -> list[Any]:
        return [getattr(schema.of(one), name) for one in waited_for]

    shared = {name: worst(across_the_wing(name)) for name, worst in ruleset.drives.items() if paced}
    faults = {} if leader.each_rolls else ruleset.faults
    if not leader.each_rolls:
        shared |= {name: getattr(schema.of(leader), name) for name in ruleset.skills}
    stationed = []
    for ship in ships:
        own = schema.of(ship)
        worst = {name: counted(getattr(own, name), across_the_wing(name)) for name, counted in faults.items()}
        changed = replace(own, **shared, **worst).on(ship)
        # A smaller drive may mean a smaller tank, but what is aboard is still aboard.
        tank = ruleset.tank(campaign, ship) if ruleset.drives else None
        stationed.append(with_fuel(ruleset, campaign, changed, tank.level) if tank else changed)
    return stationed


def with_fuel(ruleset: Ruleset, campaign: Campaign, ship: Ship, level: float) -> Ship:
    """The ship with that much in the tank that the ruleset draws on, or with as much as fits."""
    tank = ruleset.tank(campaign, ship)
    return ruleset.burn(campaign, ship, tank.level - level) if tank and tank.level != level else ship


def lacks_fuel(ruleset: Ruleset, campaign: Campaign, ship: Ship, stage: Stage, build: Build) -> bool:
    """Whether fuel is why the ship's stage is refused."""
    if any(mark.kind == "dry" for mark in stage.plan.marks):
        return True
    filled = ruleset.burn(campaign, replace(ship, tank=AMPLE), -AMPLE)
    return stage.plan.fuel >= 0 and not build(filled).plan.refusal


def _broken_off(campaign: Campaign, company: Sequence[Ship]) -> Iterator[Line]:
    """A warning for each wingman that is busy with a job of its own, such as a repair."""
    for ship in company[1:]:
        flight = ship.trip and ship.trip.flight
        if flight and stays_put(flight) and flight.entry in campaign.log:
            why = "It is not finished, and leaving with the wing gives it up."
            yield Line(f"{title_of(ship)} breaks off its {worded(flight.step.kind).lower()}", why=why, tone="warning")


def _waiting_for_the_wing(result: Result, hours: float) -> Result:
    if result.status != "ready" or result.hours == hours:
        return result
    return replace(stretched(result, hours), alone=result.hours)


def stretched(result: Result, hours: float) -> Result:
    """The same stage, taking so many hours."""
    if hours == result.hours:
        return result
    scale = hours / result.hours if result.hours else 0.0
    events = tuple(replace(event, hour=min(event.hour * scale, hours)) for event in result.events)
    pace = tuple(replace(beat, hour=min(beat.hour * scale, hours)) for beat in result.pace)
    return replace(result, hours=hours, events=events, pace=pace)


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
