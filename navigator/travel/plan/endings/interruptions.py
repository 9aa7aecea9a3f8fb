"""What the clock may do to a stage once it is rolled: a lane closes ahead of the ships, or a star erupts on them."""

import dataclasses
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.dates import Dates
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Bools, Floats
from navigator.campaign.records import Lane, Ship, Terrain
from navigator.campaign.space.whereabouts import is_placed
from navigator.campaign.time.dated import spans_of, whole
from navigator.campaign.trips import Flight, Result, Step, Trip
from navigator.travel.fly.pace import INSTANT
from navigator.travel.passage import Branch
from navigator.travel.plan.departure import Departure
from navigator.travel.plan.endings.branching import branching
from navigator.travel.ruleset import Rulebook, Stage
from navigator.travel.stages.dated import lane_after
from navigator.travel.voyage import flown_to
from navigator.travel.world import world_at


class Spans(NamedTuple):
    """Each pairing of an hour at which a stage may begin with a time that it may take."""

    starts: Floats  # on the campaign's clock
    taken: Floats
    chances: Floats

    def where(self, wanted: Bools) -> "Spans":
        return Spans(self.starts[wanted], self.taken[wanted], self.chances[wanted])

    def at(self, share: float) -> Floats:
        return self.starts + self.taken * share


class Case(NamedTuple):
    """One way of a stage, for those of its spans that the clock treats alike."""

    branches: tuple[Branch, ...]
    spans: Spans
    turned_back: bool = False


class _Visit(NamedTuple):
    """A part of a stage, in shares of its time, that the ships spend where a star can reach them."""

    location: Location
    enters: float
    leaves: float
    in_flight: bool = True


def may_be_interrupted(campaign: Campaign, step: Step) -> bool:
    if not (step.hops[1:] or _erupting(whole(campaign))):
        return False
    lanes = (campaign.lanes.get(hop.lane) for hop in step.hops[1:])
    systems = {step.start.system, step.end.system, *(hop.target for hop in step.hops)}
    return any(lane and spans_of(lane) for lane in lanes) or any(_stars(campaign, system) for system in systems)


def cases(departure: Departure, stage: Stage, ships: Sequence[Ship], whole_way: Case) -> list[Case]:
    """The way, split by what the clock does to it. `ships` are those that fly it, in the order of its branches."""
    flying = (branch.result for branch in whole_way.branches if branch.result.status == "ready")
    result = next(flying, whole_way.branches[0].result)
    found = [whole_way]
    turned_back = []
    for visit in _visits(stage.step, result):
        for star in _stars(departure.campaign, visit.location.system):
            found = [part for case in found for part in _by_eruption(departure, stage, ships, case, visit, star)]
        lane = lane_after(departure.campaign, stage.step, visit.location) if visit.in_flight else None
        if lane and spans_of(lane) and visit.enters:
            parts = [part for case in found for part in _by_closure(case, visit, lane)]
            turned_back += [part for part in parts if part.turned_back]
            found = [part for part in parts if not part.turned_back]
    return found + turned_back


def _stars(campaign: Campaign, system: str) -> list[Terrain]:
    """Those that erupt there at any date."""
    return [one for one in _erupting(whole(campaign)) if one.system == system]


def _erupting(campaign: Campaign) -> list[Terrain]:
    return campaign.derived("erupting", ["terrain"], lambda: [one for one in campaign.terrain.values() if one.erupting])


def _visits(step: Step, result: Result) -> Iterator[_Visit]:
    if not step.hops:
        yield _Visit(step.start, 0.0, 1.0)
    elif is_placed(step.start):
        yield _Visit(step.start, 0.0, 0.0)
    for event in result.events if step.hops and result.hours else ():
        if event.halt:
            share = event.hour / result.hours
            yield _Visit(event.halt, share, share)
    if result.status == "ready":
        yield _Visit(result.end or step.end, 1.0, 1.0, in_flight=False)


def _by_closure(case: Case, visit: _Visit, lane: Lane) -> Iterator[Case]:
    hours = case.spans.at(visit.enters)
    passes = _overlaps(lane.dates, hours, hours)
    if lane.closed:
        passes &= ~_overlaps(lane.closed, hours, hours)
    if passes.any():
        yield case._replace(spans=case.spans.where(passes))
    if not passes.all():
        yield Case(tuple(_up_to(branch, visit.enters) for branch in case.branches), case.spans.where(~passes), True)


def _up_to(branch: Branch, share: float) -> Branch:
    return dataclasses.replace(branch, hits=tuple(hit for hit in branch.hits if hit.share <= share))


def _by_eruption(
    departure: Departure, stage: Stage, ships: Sequence[Ship], case: Case, visit: _Visit, star: Terrain
) -> Iterator[Case]:
    spans = case.spans
    # Between the stars nothing reaches a ship, unless it has come out at some spot in the system.
    exposed = is_placed(visit.location) or not (visit.in_flight and stage.step.hops)
    caught = _overlaps(star.dates, spans.at(visit.enters), spans.at(visit.leaves)) & exposed
    if not caught.all():
        yield case._replace(spans=spans.where(~caught))
    if caught.any():
        spans = spans.where(caught)
        hours = np.maximum(spans.at(visit.enters), (star.dates and star.dates.start) or 0.0)
        share = float(np.average((hours - spans.starts) / np.maximum(spans.taken, INSTANT), weights=spans.chances))
        world = world_at(departure.campaign, float(hours.min()))
        pairs = zip(ships, case.branches, strict=True)
        struck = (_struck(departure.rulebook, world, stage, ship, branch, visit, share) for ship, branch in pairs)
        yield Case(tuple(struck), spans)


def _struck(
    rulebook: Rulebook, world: Campaign, stage: Stage, ship: Ship, branch: Branch, visit: _Visit, share: float
) -> Branch:
    """The branch with whatever the rules do to the ship at the world's hour, as the clock would ask them."""
    result = branch.result
    if result.status == "destroyed":
        return branch
    flight = Flight(step=stage.step, track=stage.track, result=result, entry="")
    there = flown_to(rulebook, world, ship, flight, result.hours, result.events)
    there = replace(there, location=visit.location, trip=Trip(flight=flight) if visit.in_flight else None)
    for ruleset in rulebook.in_use(world):
        if passage := ruleset.befalls(world, there):
            blast = branching(passage).branches[0]
            if blast.result.status == "destroyed":
                return dataclasses.replace(branch, result=replace(result, status="destroyed"))
            if blast.hits:
                hits = [*branch.hits, *(dataclasses.replace(hit, share=min(share, 1.0)) for hit in blast.hits)]
                result = replace(result, events=(*result.events, *blast.result.events))
                ordered = tuple(sorted(hits, key=lambda hit: hit.share))
                branch = dataclasses.replace(branch, result=result, hits=ordered, shielded=blast.shielded)
    return branch


def _overlaps(dates: Dates | None, first: Floats, last: Floats) -> Bools:
    """For each span of hours, whether the dates cover any of it. It rounds as `Dates.cover` does."""
    covered = np.ones(len(first), bool)
    if dates and dates.start is not None:
        covered &= last.round(6) >= round(dates.start, 6)
    if dates and dates.end is not None:
        covered &= first.round(6) < round(dates.end, 6)
    return covered
