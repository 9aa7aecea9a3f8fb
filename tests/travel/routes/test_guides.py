"""Floors only guide the search by jump points: none is above the real cost, and the routes are those found without."""

from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Terrain
from navigator.campaign.space.whereabouts import location_of
from navigator.campaign.trips import Course
from navigator.generate.galaxy import generate_galaxy
from navigator.rulesets import rulebook
from navigator.rulesets.wcrpg import Wcrpg
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.plan.routes import labels
from navigator.travel.plan.routes.crossing_floors import crossing_floors
from navigator.travel.plan.routes.crossings import Crossings
from navigator.travel.plan.routes.network import Network
from tests.travel.sectors import at, changed, lane, passed, place, plan, row, sector


def varied(seed, systems):
    """A generated map under options and with a ship that are not the usual ones, and a course to a planet."""
    random = Random(seed)
    campaign = generate_galaxy(rulebook(), systems, seed, "wcrpg", interiors=True)
    options = {
        "count": random.choice(["simple", "real"]),
        "round_squares": random.random() < 0.5,
        "fuel_factors": random.choice([{}, {"easy": 0.5, "difficult": 2.0}]),
    }
    vessel = {"ramscoops": random.random() < 0.5, "piloting": random.choice([25, 70]), "engine_damage": seed % 3}
    campaign.apply(campaign.edit("", [replace(campaign.settings, rules={"wcrpg": options})]))
    changed(campaign, campaign.ship.id, rules={"wcrpg": vessel}, fuel=random.choice([30.0, 60.0]), tank=70.0)
    worlds = [one for one in campaign.places.values() if one.kind == "planet"]
    *via, end = map(location_of, random.sample(worlds, random.choice([1, 1, 2, 3])))
    via = tuple(stop if random.random() < 0.5 else Location(system=stop.system) for stop in via)
    return campaign, Course(end=end, via=via, rules={"wcrpg": {"impulse": random.choice(["auto", "auto", "on"])}})


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("goal", ["time", "safety"])
def test_no_crossing_costs_less_than_its_floor(seed, goal):
    campaign, course = varied(seed, 4)
    course = replace(course, goal=goal, via=())
    local, between = rulebook().in_use(campaign)
    crossings = Crossings(local, campaign, campaign.ship, course)
    floors = crossing_floors(Network(between, campaign, campaign.ship, course), crossings)
    edges = zip(floors.graph.origin, floors.graph.target, strict=True)
    real = [crossings.between(floors.arriving[origin], (), floors.leaving[target]) for origin, target in edges]
    hours, fuel, risk = np.array([(one.hours, one.fuel, one.risk) for one in real]).T
    assert (floors.hours <= hours + 1e-9).all() and (floors.fuel <= fuel).all()
    if goal == "safety":
        assert (floors.risk <= risk + 1e-12).all()
    else:
        assert np.isclose(floors.hours, hours).mean() > 0.8  # most crossings are flown straight


@pytest.mark.parametrize("seed", range(8))
def test_the_guided_search_finds_what_the_plain_one_does(seed, monkeypatch):
    def figures():
        campaign, course = varied(seed, 9)
        fastest, thriftiest, fewest = (
            plan_journey(rulebook(), campaign, campaign.ship, replace(course, goal=goal))
            for goal in ("time", "fuel", "jumps")
        )
        assert not any(note.text == "Search bounded" for note in (*fastest.notes, *thriftiest.notes, *fewest.notes))
        return fastest.hours, thriftiest.fuel, thriftiest.hours, len(fewest.hops), fewest.hours

    guided = figures()
    monkeypatch.setattr(Wcrpg, "floors", lambda *_: None)
    monkeypatch.setattr(labels, "MOST_EXACT", 10**7)
    assert guided == pytest.approx(figures())


def test_a_long_way_with_many_stops_is_searched_in_full():
    campaign = generate_galaxy(rulebook(), 200, 2, "wcrpg", interiors=True)
    home = campaign.systems[campaign.ship.location.system]
    far = max(campaign.systems.values(), key=lambda one: abs(one.x - home.x) + abs(one.y - home.y))
    for goal in ("time", "fuel", "safety"):
        journey = plan(campaign, location_of(far), goal=goal)
        assert sum(step.kind == "refuel" for step in journey.steps) >= 2
        assert not journey.refusal and not journey.notes


def test_the_safest_route_refuels_clear_of_a_hazard_though_the_nearest_ports_lie_in_it():
    near = [place(f"B-near{n}", 35, 50 + n, "base") for n in range(3)]
    gates = [place("A-out", 0, 0), place("B-in", 10, 50), place("B-out", 60, 50), place("C-in", 0, 0)]
    dust = Terrain(id="dust", system="B", kind="dense-dust", shape=Circle((35.0, 51.0), 4.0))
    lanes = [lane("AB", a_point="A-out", b_point="B-in"), lane("BC", a_point="B-out", b_point="C-in")]
    # With more than 15 systems, stops are fitted to the route, and only the likeliest ports are tried.
    others = {f"far{n}": (50.0, float(n)) for n in range(15)}
    records = *near, place("B-clear", 35, 70, "base"), *gates, dust, *lanes
    journey = plan(sector(row("ABC") | others, *records, location=at("A-out"), fuel=15), "C", goal="safety")
    assert passed(journey) == "BC" and journey.endings.damage == 0
    assert [step.start for step in journey.steps if step.kind == "refuel"] == [at("B-clear")]


def test_a_search_that_gives_up_still_finds_a_way_across_the_systems(monkeypatch):
    campaign, course = varied(1, 30)
    first = labels.Search.run

    def giving_up_once(search, **given):
        monkeypatch.setattr(labels.Search, "run", first)
        search.gave_up = True

    monkeypatch.setattr(labels.Search, "run", giving_up_once)
    journey = plan_journey(rulebook(), campaign, replace(campaign.ship, fuel=1e6), course)
    assert journey.steps[-1].end == course.end and [note.text for note in journey.notes] == ["Search bounded"]
