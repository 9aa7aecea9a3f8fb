"""A journey's endings: every state that the company may be in, flown through each stage by the engine.

It goes as an unattended flight does. Decisions take their defaults, and the journey is planned again from wherever the
dice leave the ships. A ship's journey ends at a stage that is refused, or that leaves it anything but ready.
"""

import dataclasses
import hashlib
import math
from bisect import bisect_left
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple, get_args

import msgspec
import numpy as np
from msgspec.structs import replace

from navigator.campaign.parts.shapes import Floats
from navigator.campaign.records import Ship
from navigator.campaign.trips import Course, Flight, Result, Step, Trip
from navigator.errors import NavigatorError
from navigator.progress import Progress, unwatched
from navigator.travel.passage import Branch
from navigator.travel.plan.departure import Departure
from navigator.travel.plan.endings.endings import Condition, Endings, Losses, ShipEndings
from navigator.travel.plan.endings.interruptions import Case, Spans, cases, may_be_interrupted
from navigator.travel.plan.endings.shortages import StoreColumns
from navigator.travel.plan.endings.state import MOST_STATES, State, pooled, thinned
from navigator.travel.plan.endings.tally import Tally, counts_in_the_wing
from navigator.travel.plan.endings.times import MOST_TIMES, reached_by, tidied
from navigator.travel.plan.endings.ways import ways_of
from navigator.travel.plan.endings.wear import ARMOR, CHANCE, HULL, Recharge, Wear, merged, scaled
from navigator.travel.ruleset import Stage
from navigator.travel.stages.dated import DatedStage, shut_in
from navigator.travel.stages.formation import left_behind, wingmen_in
from navigator.travel.stages.staging import Company
from navigator.travel.stages.upkeep import waits_until
from navigator.travel.voyage import (
    Ending,
    Upcoming,
    at_stages_end,
    ending_if_refused,
    ending_of,
    flown_to,
    going_on,
    is_at,
    is_off_course,
)
from navigator.travel.world import world_at

# Damage is first worked out in small tables, which is enough to show that no ship can be lost. If one can, and the
# tables were samples, it is worked out again in large ones.
_FEW_ROWS = 1_200
_SOME_ROWS = 6_000
_MANY_ROWS = 30_000
_TOO_SMALL_TO_SHOW = 0.001
_SLIGHT = 0.03
_MOST_HISTORIES = 24
_TIMES_AGAINST_DATES = 3_000  # where a date can tell times apart, more of them are kept apart
_MOST_HALVINGS = 3  # of the hours of setting out, where planets move meanwhile
_NEGLIGIBLE = 1e-9  # once so little is still on its way, the rest of the journey is not worked out
_MOST_ADDED = 200  # stages by planning again, for rules that never put a ship where it was bound


class _Midway(NamedTuple):
    """A forecast after some of its stages. Journeys that begin alike are worked out only from where they part."""

    states: list[State]
    tally: Tally
    wear: Wear


def forecast(departure: Departure, stages: Sequence[Stage], progress: Progress = unwatched) -> Endings:
    rough = _Forecast(departure, stages, _FEW_ROWS)
    endings = rough.run(progress)
    # A sample errs least where a loss is very unlikely or all but certain.
    unsure = max(min(one.destroyed, 1 - one.destroyed) for one in endings.ships)
    doubt = min(unsure, rough.wear.lost_in_samples)
    if doubt < _TOO_SMALL_TO_SHOW:
        return endings
    return _Forecast(departure, stages, _SOME_ROWS if doubt < _SLIGHT else _MANY_ROWS).run(progress)


class _Forecast:
    def __init__(self, departure: Departure, stages: Sequence[Stage], most_rows: int) -> None:
        self._departure = departure
        self._rulebook = departure.rulebook
        self._campaign = departure.campaign
        self._stages = stages
        self._steps = [stage.step for stage in stages]
        company = departure.company
        self._place = {ship.id: place for place, ship in enumerate(company)}
        self._stores = StoreColumns(self._campaign, company)
        local = self._rulebook.local(self._campaign)
        recharges = [Recharge(*local.recharge(self._campaign, ship)) for ship in company]
        self.wear = Wear(company, recharges, len(self._stores.columns), most_rows)
        self._dated = any(isinstance(stage, DatedStage) for stage in stages) or departure.meets is not None
        self._most_times = _TIMES_AGAINST_DATES if self._dated else MOST_TIMES
        self._keys = self._keys_of_beginnings(most_rows)
        self._tally = Tally()
        self._arrived: list[State] = []
        self._replanned: dict[Hashable, Sequence[Step] | None] = {}

    def run(self, progress: Progress) -> Endings:
        states = self._beginning()
        while states:
            tally = self._tally
            tally.conditions += self._condition(states)
            tally.going.append(sum(state.chance for state in states if state.fallen == "arrives"))
            for state in states:
                if state.done == len(state.steps):
                    self._arrive(state)
            states = [state for state in states if state.done < len(state.steps)]
            if (
                sum(state.chance for state in states) < _NEGLIGIBLE
                or len(tally.losses) > len(self._steps) + _MOST_ADDED
            ):
                for state in states:
                    tally.end(state.fallen, [(ship, "astray") for ship in state.company], state.chance)
                break
            tally.losses.append(Losses(0.0, 0.0))
            following: list[State] = []
            for state in states:
                progress(min(len(tally.losses) / len(self._steps), 1.0), "Working out the odds")
                following += self._flown(state)
            states = self._few_enough(pooled(following))
            # A ship that planned again was bound for this journey's end, and tells nothing of another's.
            if len(tally.losses) <= len(self._keys) and not self._replanned:
                midway = _Midway(states, tally.copy(), self.wear.copy())
                self._departure.forecasts[self._keys[len(tally.losses) - 1]] = midway
        return self._endings()

    def _keys_of_beginnings(self, most_rows: int) -> list[bytes]:
        """For each stage but the last: all that the states after it depend on."""
        flown = hashlib.sha256(msgspec.msgpack.encode((most_rows, self._dated)))
        keys = []
        for step, following in pairwise(self._steps):
            flown.update(msgspec.msgpack.encode((step, following.start)))
            keys.append(flown.digest())
        return keys

    def _beginning(self) -> list[State]:
        known = self._departure.forecasts
        if midway := next((known[key] for key in reversed(self._keys) if key in known), None):
            self._tally = midway.tally.copy()
            self.wear = midway.wear.copy()
            return [dataclasses.replace(state, steps=self._steps) for state in midway.states]
        leader, *wingmen = self._departure.company
        # Whoever it was following, the ship that sets out on a journey of its own is one of the wing.
        company = replace(leader, shadowing=False), *wingmen
        return [State(company, self._steps, 0, rows=[self.wear.fresh()], times=[np.array([[0.0, 1.0]])])]

    def _flown(self, state: State) -> Iterator[State]:
        """The states that one more stage may leave the company in."""
        rows = merged(np.concatenate(state.rows))
        times = tidied(np.concatenate(state.times), self._most_times)
        spells = list(self._spells(state, times))
        self._tally.exact &= len(spells) == 1 or len(times) < self._most_times // 2
        for upcoming, starts in spells:
            share = float(starts[:, 1].sum() / times[:, 1].sum())
            hour = self._departure.now + starts[0, 0]
            if upcoming.stage and self._sets_out(state, upcoming.stage, hour):
                yield from self._through(state, upcoming.stage, scaled(rows, share), starts)
                continue
            shut = bool(upcoming.stage and shut_in(upcoming.stage))
            leader, *others = state.company
            ending = ending_if_refused(self._rulebook, self._campaign, leader, upcoming, hour)
            self._tally.missed += state.chance * share * shut
            self._tally.end(
                state.fallen, [(leader, ending), *((one, "astray") for one in others)], state.chance * share
            )

    def _spells(self, state: State, times: Floats) -> Iterator[tuple[Upcoming, Floats]]:
        """The hours at which the company may set out on its next stage, in runs that get the same stage."""
        departure = self._departure
        step = state.steps[state.done]

        def upcoming_at(hours: float) -> Upcoming:
            return departure.next_stage(state.company, step, departure.now + hours)

        def as_planets_move(run: Floats, halvings: int) -> Iterator[tuple[Upcoming, Floats]]:
            first, last = (upcoming_at(hours) for hours in run[[0, -1], 0].tolist())
            if _same_figures(first, last):
                hours = {one.stage.plan.hours for one in (first, last) if one.stage}
                self._tally.exact &= len(hours) < 2 or not self._dated
                yield first, run
            elif halvings:
                yield from as_planets_move(run[: len(run) // 2], halvings - 1)
                yield from as_planets_move(run[len(run) // 2 :], halvings - 1)
            else:
                self._tally.exact = False
                yield upcoming_at(reached_by(run, 0.5)), run

        while len(times):
            upcoming = upcoming_at(times.item(0, 0))
            until = upcoming.stage.holds_until if isinstance(upcoming.stage, DatedStage) else math.inf
            count = max(int(np.searchsorted((departure.now + times[:, 0]).round(6), round(until, 6))), 1)
            run, times = times[:count], times[count:]
            moving = departure.aims_at_moving_places(step) and step.start != step.end
            yield from as_planets_move(run, _MOST_HALVINGS) if moving else [(upcoming, run)]

    def _sets_out(self, state: State, stage: Stage, hour: float) -> bool:
        if waits_until(stage.step) is not None:
            # A wait is cut short by trouble that will not wait, such as an orbit that decays.
            world = world_at(self._campaign, hour)
            idle = self._rulebook.local(world).idle(world, state.company[0], stage.plan.hours)
            return not (stage.plan.refusal or any(event.kind == "hazard" for event in idle))
        if not stage.plan.refusal:
            return True
        # The GM has been told why the plan itself is refused, and must overrule that before it is flown at all.
        planned = self._stages[state.done] if state.steps is self._steps else None
        return bool(planned and planned.plan.refusal and not shut_in(stage))

    def _through(self, state: State, stage: Stage, rows: Floats, starts: Floats) -> Iterator[State]:
        by_id = {ship.id: ship for ship in state.company}
        ships = [state.company[0], *(by_id[one.id] for one in wingmen_in(stage))]
        interrupted = may_be_interrupted(self._campaign, stage.step)
        ways, exact = ways_of(stage.passage, closely=interrupted)
        self._tally.exact &= exact
        diced = self._stores.left_to_dice(ships, ways)
        for number, way in enumerate(ways):
            whole_way = Case(way.branches, self._spans(stage.step, starts, way.times))
            parts = cases(self._departure, stage, ships, whole_way) if interrupted else [whole_way]
            # A halt is placed by its share of the time, and a shockwave among other blows by its average hour.
            rough = len(way.times) > 1 and (stage.step.hops[1:] or any(branch.hits for branch in way.branches))
            self._tally.exact &= not (len(parts) > 1 and (rough or len(starts) >= self._most_times // 2))
            for case in parts:
                harmful = self._dated and len(ways) > 1 and any(branch.hits for branch in case.branches)
                before = dataclasses.replace(state, history=(*state.history, number)) if harmful else state
                yield from self._after(before, stage, ships, case, rows, diced)

    def _spans(self, step: Step, starts: Floats, times: Floats) -> Spans:
        hours = self._departure.now + starts[:, 0]
        shares = starts[:, 1] / starts[:, 1].sum()
        if (until := waits_until(step)) is not None:
            return Spans(hours, np.maximum(until - hours, 0.0), shares)
        return Spans(hours.repeat(len(times)), np.tile(times[:, 0], len(hours)), np.outer(shares, times[:, 1]).ravel())

    def _after(
        self, state: State, stage: Stage, ships: Sequence[Ship], case: Case, rows: Floats, diced: set[tuple[str, str]]
    ) -> Iterator[State]:
        """The states after one case of a stage: one for each set of ships that its damage may destroy."""
        spans = case.spans
        resting = Branch(case.branches[0].result, ())
        branches = {self._place[ship.id]: resting for ship in state.company}
        branches |= {self._place[ship.id]: branch for ship, branch in zip(ships, case.branches, strict=True)}
        for passed in self.wear.through(rows, branches, spans.taken, spans.chances):
            if not (chance := float(passed.rows[:, CHANCE].sum())):
                continue
            after = {ship.id: ship for ship in state.company}
            for ship, branch in zip(ships, case.branches, strict=True):
                result = self._stores.counted(self.wear.of_stores(passed.rows), ship, branch.result, diced)
                after[ship.id] = self._ship_after(state, ship, stage, result, turned_back=case.turned_back)
                if self._place[ship.id] in passed.destroyed:
                    after[ship.id] = replace(after[ship.id], status="destroyed")
            for left in left_behind(stage):
                after[left.id] = replace(after[left.id], status="stranded" if left.stranded else "adrift")
            self._tally.missed += chance * case.turned_back

            company = going_on(list(after.values()))
            ahead = self._ahead(state, company, stage, spans) if company else None
            staying = {ship.id for ship in company} if ahead else set()
            dropped = [(ship, self._ending(ship, state)) for ship in after.values() if ship.id not in staying]
            if not ahead:
                self._tally.end(state.fallen, dropped, chance)
                continue
            for ship, _ in dropped:
                self.wear.forget(passed.rows, self._place[ship.id])
            chances = spans.chances if passed.by_time is None else spans.chances * passed.by_time
            times = np.column_stack([spans.at(1.0) - self._departure.now, chances * (chance / chances.sum())])
            yield State(
                company,
                *ahead,
                fallen=self._tally.drop(state.fallen, dropped, chance),
                history=state.history,
                rows=[passed.rows],
                times=[tidied(times, self._most_times)],
                burnt=chance * (state.burnt / state.chance + max(case.branches[0].result.fuel, 0.0)),
            )

    def _ship_after(self, state: State, ship: Ship, stage: Stage, result: Result, *, turned_back: bool) -> Ship:
        if turned_back:
            return replace(ship, status="adrift")
        flight = Flight(step=stage.step, track=stage.track, result=result, entry="")
        flown = flown_to(self._rulebook, self._campaign, ship, flight, result.hours, result.events)
        if flown.status == "destroyed" != ship.status:
            return flown
        course = None if self._departure.action else Course(end=stage.step.end)
        journey = Trip(course=course, ahead=tuple(state.steps[state.done + 1 : state.done + 2]))
        flown = at_stages_end(self._rulebook, self._campaign, flown, flight, journey)
        return replace(flown, status="ready") if self._departure.action and flown.status != "destroyed" else flown

    def _ending(self, ship: Ship, state: State) -> Ending:
        """For a ship that parts from the company. On the last stage it may have arrived all the same."""
        last = state.done == len(state.steps) - 1
        return (
            "arrives"
            if last and ship.status == "ready" and is_at(ship.location, state.steps[-1].end)
            else ending_of(ship)
        )

    def _ahead(self, before: State, company: Company, stage: Stage, spans: Spans) -> tuple[Sequence[Step], int] | None:
        """The steps and how many are done, for a company that has flown one more; None if it can go no farther."""
        departure = self._departure
        steps = before.steps
        done = before.done + 1
        here = company[0].location
        if done == len(steps):
            return (steps, done) if departure.action or is_at(here, steps[-1].end) else None
        if not (departure.replan and is_off_course(here, stage.step, steps[done])):
            return steps, done
        if (key := (msgspec.msgpack.encode(company), id(steps), done)) not in self._replanned:
            world = world_at(self._campaign, float(np.average(spans.at(1.0), weights=spans.chances)))
            self._replanned[key] = None
            with suppress(NavigatorError):
                self._replanned[key] = departure.replan(Departure(self._rulebook, world, company), steps[done:])
        replanned = self._replanned[key]
        return None if replanned is None else (replanned, 0)

    def _few_enough(self, states: list[State]) -> list[State]:
        if len(states) > _MOST_HISTORIES and any(state.history for state in states):
            self._tally.exact = False
            states = pooled(dataclasses.replace(state, history=()) for state in states)
        if len(states) > MOST_STATES:
            self._tally.exact = False
            states = thinned(states)
        return states

    def _arrive(self, state: State) -> None:
        if meets := self._departure.meets:
            # A ship that is early waits for its quarry, so only the late ones can miss it.
            times = tidied(np.concatenate(state.times), self._most_times)
            hours = times[:, 0].tolist()
            in_time = len(hours)
            if not meets(state.company[0], hours[-1]):
                in_time = bisect_left(hours, True, key=lambda taken: not meets(state.company[0], taken))
                share = float(times[:in_time, 1].sum() / times[:, 1].sum())
                self._tally.exact = False
                self._tally.end(state.fallen, [(ship, "astray") for ship in state.company], state.chance * (1 - share))
                if not in_time:
                    return
                rows = [scaled(table, share) for table in state.rows]
                state = dataclasses.replace(state, rows=rows, times=[times[:in_time]], burnt=state.burnt * share)
        self._tally.end(state.fallen, [(ship, "arrives") for ship in state.company], state.chance)
        self._arrived.append(state)

    def _condition(self, states: Sequence[State]) -> list[Condition]:
        """What to expect of the ship that set out in the lead; nothing once it is surely gone."""
        local, between = self._rulebook.in_use(self._campaign)
        whole = fuel = armor = hull = 0.0
        tank = None
        for state in states:
            if (ship := state.company[0]).id == self._departure.ship.id:
                tank = between.tank(self._campaign, ship) or local.tank(self._campaign, ship)
                for rows in state.rows:
                    own = rows[:, CHANCE] @ self.wear.of_ship(rows, 0)
                    armor += own[ARMOR]
                    hull += own[HULL]
                whole += state.chance
                fuel += state.chance * tank.level if tank else 0.0
        return [Condition(fuel / whole if tank else None, float(armor / whole), float(hull / whole))] if whole else []

    def _endings(self) -> Endings:
        tally = self._tally
        all_there = [state for state in self._arrived if state.fallen == "arrives"]
        tables = [table for state in all_there for table in state.times]
        times = tidied(np.concatenate(tables)).tolist() if tables else []
        ships = tuple(
            ShipEndings(
                ship.id,
                **_shares({ending: tally.ships[ship.id, ending] for ending in get_args(Ending)}),
                damage=self.wear.damage.item(place),
            )
            for place, ship in enumerate(self._departure.company)
            if place == 0 or counts_in_the_wing(ship)
        )
        arrived = sum(state.chance for state in all_there)
        return Endings(
            **_shares({ending: tally.wing[ending] for ending in get_args(Ending)}),
            exact=bool(tally.exact and not self.wear.lost_in_samples),
            damage=sum(ship.damage for ship in ships),
            fuel=sum(state.burnt for state in all_there) / arrived if arrived else 0.0,
            arrivals=tuple((hours, chance) for hours, chance in times),
            conditions=tuple(tally.conditions),
            losses=tuple(tally.losses),
            going=tuple(tally.going),
            ships=ships,
            missed=min(tally.missed, 1.0),
            shortages=self._stores.shortages(self._arrived, self.wear),
        )


def _shares(chances: Mapping[str, float]) -> dict[str, Any]:
    """They add up to 1 but for rounding, which must not spoil a certainty."""
    whole = sum(chances.values())
    return {ending: float(chance / whole) for ending, chance in chances.items()}


def _same_figures(first: Upcoming, second: Upcoming) -> bool:
    """Whether two stages differ in nothing but a hundredth of their time."""
    if not (first.stage and second.stage):
        return not (first.stage or second.stage)
    one, other = first.stage, second.stage
    alike = (
        one.plan.fuel == other.plan.fuel and one.ticks == other.ticks and bool(first.refusal) == bool(second.refusal)
    )
    if not (alike and math.isclose(one.plan.hours, other.plan.hours, rel_tol=0.01)):
        return False
    # The odds are slow to work out, and can differ only through the time.
    return one.plan.hours == other.plan.hours or one.odds.success == other.odds.success
