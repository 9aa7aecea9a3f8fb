"""Search by jump points against every walk, with every choice of where to refuel."""

from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Place, Terrain
from navigator.campaign.space.indexes import places_in
from navigator.campaign.space.whereabouts import in_orbit, location_of
from navigator.campaign.trips import Step
from navigator.rulesets import rulebook
from navigator.rulesets.jumps.fields import LaneFields
from navigator.travel.plan.itinerary import Itinerary
from navigator.travel.plan.journeys import stages_for
from navigator.travel.plan.routes import jump_finder
from tests.travel.exhaustive import assert_best, compare, random_course, small_map, walks
from tests.travel.sectors import at, chain, changed, kinds, lane, passed, place, plan, row, sector, three_systems


def priced(campaign, random):
    for one in campaign.lanes.values():
        yield LaneFields(random.choice([None, 0.0, 0.5, 3.0]), random.choice([None, 0.0, 2.0, 12.0])).on(one)


def furnished(random):
    """Half the systems have a planet and a jump point for each lane."""
    campaign = small_map(rulebook()["jumps"], random, 4)
    campaign.apply(campaign.edit("Price", list(priced(campaign, random))))

    def spot(system, id, kind):
        square = (float(random.randrange(60)), float(random.randrange(60)))
        return Place(id=id, system=system, kind=kind, square=square, no_fuel=random.random() < 0.3)

    for system in [system for system in campaign.systems if random.random() < 0.5]:
        records = [spot(system, f"{system} world", "planet")]
        for one in campaign.lanes.values():
            if end := {one.a: "a_point", one.b: "b_point"}.get(system):
                records += [
                    spot(system, f"{system} {one.id}", "jump-point"),
                    replace(one, **{end: f"{system} {one.id}"}),
                ]
        campaign.apply(campaign.edit("Furnish", records))
    tank = random.choice([18.0, 25.0, 140.0])
    return changed(campaign, "ship", location=ground(campaign, "s0"), tank=tank, fuel=random.choice([tank, 9.0]))


def ground(campaign, system):
    world = f"{system} world"
    return Location(system=system, place=world, surface="") if world in campaign.places else Location(system=system)


def local(kind, start, end):
    return Step(ruleset="wcrpg", kind=kind, start=start, end=end)


def flown(start, end):
    if start == end or not end.place:
        return []
    steps = [local("launch", start, in_orbit(start))] * (start.surface is not None)
    steps += [local("transit", in_orbit(start), in_orbit(end))] * (start.place != end.place)
    return steps + [local("landing", in_orbit(end), end)] * (end.surface is not None)


def crossings(campaign, start, end):
    yield flown(start, end)
    places = places_in(campaign, start.system)
    ports = [location_of(one) for one in places if one.has_fuel]
    for port in ports if places else [start] * campaign.systems[start.system].port:
        port = start if port.place == start.place else port
        yield [*flown(start, port), local("refuel", port, port), *flown(port, end)]


def every_journey(campaign, course):
    def point(hop, system):
        one = campaign.lanes[hop.lane]
        return Location(system=system, place=one.a_point if system == one.a else one.b_point)

    for walk in walks(campaign, campaign.ship.location, course, False, 3):
        jumps = [
            Step(ruleset="jumps", kind="jump", start=point(hop, hop.origin), end=point(hop, hop.target), hops=(hop,))
            for hop in walk
        ]
        starts, ends = (
            [campaign.ship.location, *(one.end for one in jumps)],
            [*(one.start for one in jumps), course.end],
        )
        for first, *rest in product(*(crossings(campaign, *pair) for pair in zip(starts, ends, strict=True))):
            steps = [*first, *(step for jump, after in zip(jumps, rest, strict=True) for step in (jump, *after))]
            journey = Itinerary(course, stages_for(rulebook(), campaign, campaign.ship, steps))
            if not journey.refusal and lands_with_fuel(journey):
                yield journey


def lands_with_fuel(journey):
    """The rules allow a landing without its 4 points, but that is no plan."""
    return all(stage.plan.fuel == 4 for stage in journey.stages if stage.step.kind == "landing")


def test_between_points_with_fuel_to_spare():
    assert sum(compare("jumps", seed, priced, systems=6) for seed in range(40)) > 15


def test_with_crossings_and_refuelling():
    compared = 0
    for seed in range(60):
        campaign = furnished(random := Random(seed))
        course = replace(random_course(campaign, random, deep_space=False), end=ground(campaign, "s3"))
        compared += assert_best(rulebook(), campaign, course, list(every_journey(campaign, course)))
    assert compared > 20


@pytest.mark.parametrize("local", ["wcrpg", "plain"])
@pytest.mark.parametrize("seed", range(15))
def test_stops_fitted_to_a_route_are_as_good_as_those_searched_for(seed, local, monkeypatch):
    random, names = Random(seed), "ABCDEFGHIJKLMN"
    lanes = [lane(one.id, fuel=random.randint(1, 9), one_way=True) for one in chain(names)]
    campaign = sector(row(names), *lanes, local=local, dry=random.sample(names, 4), fuel=15, tank=25)
    searched = plan(campaign, "N")
    monkeypatch.setattr(jump_finder, "REFUELLING_SEARCHED", 0)
    fitted = plan(campaign, "N")
    assert (fitted.hours, fitted.refusal) == (pytest.approx(searched.hours), searched.refusal)
    assert fitted.refusal or "fitted" in fitted.notes[0].text


def test_a_crossing_steers_round_what_the_rules_forbid():
    campaign = three_systems()
    campaign.apply(
        campaign.edit("Hole", [Terrain(id="hole", system="B", kind="black-hole", shape=Circle((35, 50), 3))])
    )
    journey = plan(campaign, "C")
    assert not journey.refusal and journey.stages[3].step.via


def test_a_forbidden_crossing_is_the_last_resort():
    campaign = three_systems()
    campaign.apply(
        campaign.edit("Hole", [Terrain(id="hole", system="B", kind="black-hole", shape=Circle((60, 50), 3))])
    )
    journey = plan(campaign, "C")
    assert passed(journey) == "BC" and journey.refusal and not journey.notes
    campaign.apply(campaign.edit("Bypass", [lane("AC", hours=500)]))
    assert passed(plan(campaign, "C")) == "C"


def test_a_lane_without_a_jump_point_meets_the_rim_that_faces_it():
    journey = plan(sector(row("ABC"), *chain("ABC"), place("B-buoy", 1, 1)), "C")
    assert kinds(journey) == ["jump", "transit", "jump"]
    assert (journey.stages[1].step.start.square[0], journey.stages[1].step.end.square[0]) == (0, 99)


def test_one_port_that_refuses_does_not_stand_for_all_of_its_kind():
    # An orbit of a world of 30 g decays at once, so there is no time to refuel there.
    worlds = [place("A-heavy", 10, 11, "planet", gravity=30.0), place("A-light", 10, 14, "planet")]
    campaign = sector(
        row("AB"), lane("AB", a_point="A-out"), place("A-out", 10, 10), *worlds, location=at("A-out"), fuel=3
    )
    journey = plan(campaign, "B")
    assert not journey.refusal and journey.stages[1].step.start == at("A-light")
