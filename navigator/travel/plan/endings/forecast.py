"""A journey's endings: every state that the company may be in, flown through each stage by the engine.

It goes as an unattended flight does. Decisions take their defaults, and the journey is planned again from wherever the
dice leave the ships. A ship's journey ends at a stage that is refused, or that leaves it anything but ready.
"""

import dataclasses
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import compress
from typing import Any, NamedTuple, get_args

import msgspec
import numpy as np
from msgspec.structs import replace

from navigator.campaign.parts.shapes import Floats
from navigator.campaign.records import Ship
from navigator.campaign.trips import Course, Flight, Result, Step, Trip
from navigator.errors import NavigatorError
from navigator.progress import Progress, unwatched
from navigator.travel.plan.departure import Departure
from navigator.travel.plan.endings.beginnings import keys_of
from navigator.travel.plan.endings.endings import Condition, Endings, Losses, ShipEndings
from navigator.travel.plan.endings.interruptions import Case, Spans, cases, may_be_interrupted
from navigator.travel.plan.endings.shortages import StoreColumns
from navigator.travel.plan.endings.spells import spells
from navigator.travel.plan.endings.state import MOST_STATES, State, pooled, thinned
from navigator.travel.plan.endings.tally import Tally, counts_in_the_wing
from navigator.travel.plan.endings.times import MOST_TIMES, added, mean_of, tidied
from navigator.travel.plan.endings.volley import Beating
from navigator.travel.plan.endings.ways import Way, ways_of
from navigator.travel.plan.endings.wear import ARMOR, CHANCE, HULL, Recharge, Rows, Wear, scaled
from navigator.travel.ruleset import Stage
from navigator.travel.stages.dated import DatedStage, shut_in
from navigator.travel.stages.formation import left_behind, wingmen_in
from navigator.travel.stages.staging import Company
from navigator.travel.stages.upkeep import waits_until
from navigator.travel.voyage import (
    Ending,
    at_stages_end,
    ending_if_refused,
    ending_of,
    flown_to,
    going_on,
    is_at,
    is_off_course,
)
from navigator.travel.world import world_at

# Small tables are enough to show that no ship can be lost. Where one may be, the fewer the hits, the larger the sample.
_FEW_ROWS = Rows(exact=1_200, sample=512)
_EXACT_ROWS = 32_768
_SAMPLES = (32_768, 16_384, 8_192, 4_096, 2_048)
_ROWS_BY_HITS = 400_000
_TOO_SMALL_TO_SHOW = 0.001
_A_TRACE = 1e-10  # the chance given to a loss that is possible, and too unlikely for a sample to hold
_FADED = 2e-5  # in a sample, survivors are followed no further once they are this unlikely
_MOST_HISTORIES = 24
_TIMES_AGAINST_DATES = 3_000  # where a date can tell times apart, more of them are kept apart
_NEGLIGIBLE = 1e-9  # once so little is still on its way, the rest of the journey is not worked out
_MOST_ADDED = 200  # stages by planning again, for rules that never put a ship where it was bound


class _Midway(NamedTuple):
    """A forecast after some of its stages."""

    states: list[State]
    tally: Tally
    wear: Wear


class _Flying(NamedTuple):
    """What all the ways of a stage start from."""

    stage: Stage
    ships: Sequence[Ship]  # those that fly it, in the order of each way's branches
    rows: Floats
    diced: set[tuple[str, str]]  # the stores whose changes go into the rows


# Gives a new table of the hours at which a stage ends, from the times that it takes. Unless it is asked to do that
# closely, one average hour will do.
_Ends = Callable[[Floats, bool], Floats]


def forecast(departure: Departure, stages: Sequence[Stage], progress: Progress = unwatched) -> Endings:
    beatings = _beatings(departure, stages)
    hits = sum(beating.hits for beating in beatings.values())
    sample = next((rows for rows in _SAMPLES if rows * hits <= _ROWS_BY_HITS), _SAMPLES[-1])
    if not any(beatings[ship.id].may_destroy(ship.armor, ship.hull) for ship in departure.company):
        rough = _Forecast(departure, stages, _FEW_ROWS)
        endings = rough.run(progress)
        # A star that erupts, or a route planned again, can still bring more damage than the plan does.
        if rough.wear.lost_in_samples < _TOO_SMALL_TO_SHOW:
            return endings
    return _Forecast(departure, stages, Rows(_EXACT_ROWS, sample)).run(progress)


def _beatings(departure: Departure, stages: Sequence[Stage]) -> dict[str, Beating]:
    beatings = {ship.id: Beating() for ship in departure.company}
    for stage in stages:
        ways = ways_of(stage.passage, closely=may_be_interrupted(departure.campaign, stage.step)).ways
        for member, id in enumerate([departure.ship.id, *(one.id for one in wingmen_in(stage))]):
            if choices := [hits for way in ways if (hits := way.branches[member].hits)]:
                beatings[id] = beatings[id].then(choices)
    return beatings


class _Forecast:
    def __init__(self, departure: Departure, stages: Sequence[Stage], most_rows: Rows) -> None:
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
        self._keys = keys_of(departure, stages, (most_rows, self._dated))
        self._kept: dict[bytes, _Midway] = departure.memory.forecasts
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
            at_risk = self.wear.at_risk
            for state in states:
                progress(min(len(tally.losses) / len(self._steps), 1.0), "Working out the odds")
                following += self._flown(state)
            for ship in self.wear.at_risk - at_risk:
                tally.end("arrives", [(self._departure.company[ship], "destroyed")], _A_TRACE)
            states = self._few_enough(pooled(following))
            # A ship that planned again was bound for this journey's end, and tells nothing of another's.
            if len(tally.losses) <= len(self._keys) and not self._replanned:
                self._kept[self._keys[len(tally.losses) - 1]] = _Midway(states, tally.copy(), self.wear.copy())
        return self._endings()

    def _beginning(self) -> list[State]:
        if midway := next((self._kept[key] for key in reversed(self._keys) if key in self._kept), None):
            self._tally = midway.tally.copy()
            self.wear = midway.wear.copy()
            return [dataclasses.replace(state, steps=self._steps) for state in midway.states]
        leader, *wingmen = self._departure.company
        # Whoever it was following, the ship that sets out on a journey of its own is one of the wing.
        company = replace(leader, shadowing=False), *wingmen
        return [State(company, self._steps, 0, chance=1.0, rows=[self.wear.fresh()], times=[np.array([[0.0, 1.0]])])]

    def _flown(self, state: State) -> Iterator[State]:
        """The states that one more stage may leave the company in."""
        rows = self.wear.joined(state.rows)
        times = tidied(np.concatenate(state.times), self._most_times) if state.times[1:] else state.times[0]
        found = list(spells(self._departure, state.company, state.steps[state.done], times))
        self._tally.exact &= len(found) == 1 or len(times) < self._most_times // 2
        for upcoming, starts, same_figures, same_hours in found:
            self._tally.exact &= same_figures and (same_hours or not self._dated)
            share = float(starts[:, 1].sum() / times[:, 1].sum()) if found[1:] else 1.0
            hour = self._departure.now + starts.item(0, 0)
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
        ways, alike, exact = ways_of(stage.passage, closely=interrupted)
        self._tally.exact &= exact
        flying = _Flying(stage, ships, rows, self._stores.left_to_dice(ships, ways))
        if not (self._dated or interrupted or waits_until(stage.step) is not None):
            for same in alike:
                yield from self._after(state, flying, same, partial(self._ends_after, starts))
            return
        for number, way in enumerate(ways):
            whole_way = Case(way.branches, self._spans(stage.step, starts, way.times))
            parts = cases(self._departure, stage, ships, whole_way) if interrupted else [whole_way]
            # A halt is placed by its share of the time, and a shockwave among other blows by its average hour.
            rough = len(way.times) > 1 and (stage.step.hops[1:] or any(branch.hits for branch in way.branches))
            self._tally.exact &= not (len(parts) > 1 and (rough or len(starts) >= self._most_times // 2))
            for case in parts:
                harmful = self._dated and len(ways) > 1 and any(branch.hits for branch in case.branches)
                before = dataclasses.replace(state, history=(*state.history, number)) if harmful else state
                same = [Way(case.branches, np.column_stack([case.spans.taken, case.spans.chances]))]
                ends = partial(self._ends_of, case.spans)
                yield from self._after(before, flying, same, ends, turned_back=case.turned_back)

    def _ends_after(self, starts: Floats, taken: Floats, closely: bool) -> Floats:
        if closely:
            return added(starts, taken, self._most_times)
        return np.array([[mean_of(starts) + mean_of(taken), 1.0]])

    def _ends_of(self, spans: Spans, taken: Floats, closely: bool) -> Floats:
        return tidied(np.column_stack([spans.at(1.0) - self._departure.now, taken[:, 1]]), self._most_times)

    def _spans(self, step: Step, starts: Floats, times: Floats) -> Spans:
        hours = self._departure.now + starts[:, 0]
        shares = starts[:, 1] / starts[:, 1].sum()
        if (until := waits_until(step)) is not None:
            return Spans(hours, np.maximum(until - hours, 0.0), shares)
        return Spans(hours.repeat(len(times)), np.tile(times[:, 0], len(hours)), np.outer(shares, times[:, 1]).ravel())

    def _after(
        self, state: State, flying: _Flying, ways: Sequence[Way], ends: _Ends, *, turned_back: bool = False
    ) -> Iterator[State]:
        """The states after ways that leave the ships alike: one for each set of ships that their damage may destroy."""
        stage, ships, rows, diced = flying
        rows = rows.copy(order="F") if diced else rows
        unharmed = {ship.id: ship for ship in state.company}
        for ship, branch in zip(ships, ways[0].branches, strict=True):
            result = self._stores.counted(self.wear.of_stores(rows), ship, branch.result, diced)
            unharmed[ship.id] = self._ship_after(state, ship, stage, result, turned_back=turned_back)
        for left in left_behind(stage):
            unharmed[left.id] = replace(unharmed[left.id], status="stranded" if left.stranded else "adrift")
        taken = np.concatenate([way.times for way in ways]) if ways[1:] else ways[0].times
        burnt = state.burnt / state.chance + max(ways[0].branches[0].result.fuel, 0.0)

        for passed in self.wear.through(rows, ways, [self._place[ship.id] for ship in ships]):
            if not (chance := float(passed.rows[:, CHANCE].sum())):
                continue
            self._tally.missed += chance * turned_back
            after = [
                replace(ship, status="destroyed") if self._place[id] in passed.destroyed else ship
                for id, ship in unharmed.items()
            ]
            ahead = None
            if company := going_on(after):
                # Only a whole wing's times are shown. Those of survivors matter little once the odds are a sample.
                is_whole = state.fallen == "arrives" and not passed.destroyed
                likely = (
                    taken if passed.by_time is None else np.column_stack([taken[:, 0], taken[:, 1] * passed.by_time])
                )
                times = ends(likely, is_whole or not self.wear.lost_in_samples)
                ahead = self._ahead(state, company, stage, times)
            staying = {ship.id for ship in company} if ahead else set()
            dropped = [(ship, self._ending(ship, state)) for ship in after if ship.id not in staying]
            if not ahead:
                self._tally.end(state.fallen, dropped, chance)
                continue
            times[:, 1] *= chance / times[:, 1].sum()
            yield State(
                company,
                *ahead,
                fallen=self._tally.drop(state.fallen, dropped, chance) if dropped else state.fallen,
                history=state.history,
                chance=chance,
                rows=[self.wear.without(passed.rows, [self._place[ship.id] for ship, _ in dropped])],
                times=[times],
                burnt=chance * burnt,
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

    def _ahead(self, before: State, company: Company, stage: Stage, times: Floats) -> tuple[Sequence[Step], int] | None:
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
            world = world_at(self._campaign, departure.now + mean_of(times))
            self._replanned[key] = None
            with suppress(NavigatorError):
                self._replanned[key] = departure.replan(Departure(self._rulebook, world, company), steps[done:])
        replanned = self._replanned[key]
        return None if replanned is None else (replanned, 0)

    def _few_enough(self, states: list[State]) -> list[State]:
        if self.wear.lost_in_samples:
            faded = [state.fallen == "destroyed" and state.chance < _FADED for state in states]
            self._tally.wing["destroyed"] += sum(state.chance for state in compress(states, faded))
            states = [state for state, is_faded in zip(states, faded, strict=True) if not is_faded]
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
                state = dataclasses.replace(
                    state, chance=state.chance * share, rows=rows, times=[times[:in_time]], burnt=state.burnt * share
                )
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
            exact=bool(tally.exact and not self.wear.at_risk),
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
