from random import Random

import pytest
from msgspec.structs import replace

from navigator.campaign.parts.locations import Location, Orbit
from navigator.campaign.records import Place
from navigator.campaign.trips import Course
from navigator.generate.galaxy import generate_galaxy
from navigator.rulesets import rulebook
from navigator.rulesets.psiwars import costs
from navigator.rulesets.psiwars.fields import Crew
from navigator.travel.plan.journeys import GOALS, plan_journey
from tests.rulesets.psiwars.maps import chain, plan


@pytest.mark.parametrize("seed", range(3))
def test_port_by_port_is_as_fast_as_full_search(seed, monkeypatch):
    campaign, random = generate_galaxy(rulebook(), 200, seed, "psiwars"), Random(seed)
    solved, by_ports = [], costs.by_ports
    monkeypatch.setattr(costs, "by_ports", lambda *given: solved.append(by_ports(*given)) or solved[-1])
    for _ in range(6):
        start, end, avoided = random.sample(list(campaign.systems), 3)
        course = Course(start=Location(system=start), end=Location(system=end), avoid=(avoided,))
        course = replace(course, lanes_only=random.random() < 0.3)
        ship = Crew(navigation=16, rating=random.randint(2, 3), burnt=random.randint(0, 1)).on(campaign.ship)
        journeys = []
        for searched in (1000, 0):
            monkeypatch.setattr(costs, "SEARCHED", searched)
            journeys.append(plan_journey(rulebook(), campaign, ship, course))
        assert journeys[1].refusal == journeys[0].refusal
        assert journeys[1].hours == pytest.approx(journeys[0].hours, rel=0.01)
        assert journeys[1].notes or journeys[1].hours == pytest.approx(journeys[0].hours)
    assert any(solved)


@pytest.mark.parametrize("goal", GOALS)
def test_a_target_beyond_every_port_is_known_without_a_search(goal, monkeypatch):
    monkeypatch.delattr(costs.SkipCosts, "_fly")
    # A tank lasts 160 pc, and the last port is 200 pc from the end.
    journey = plan(chain([0, 100, 200, 300], [0, 0, 0], ports="ab"), "d", goal)
    assert journey.refusal and [note.text for note in journey.notes] == ["No route within the tank"]


@pytest.mark.parametrize(("burnt", "first"), [(0, 160), (1, 80)])
def test_a_stretch_of_exactly_the_fuel_aboard_is_in_range(burnt, first):
    journey = plan(chain([0, first, first + 160], [0, 0], ports="b", crew=Crew(burnt=burnt)), "c")
    assert not journey.refusal and not journey.notes


def test_a_furnished_map_can_be_flown_from_end_to_end():
    # The lane of 500 pc takes a rating of 4, whose tank lasts 640 pc: too little for 300 + 500, or 500 + 200.
    campaign = chain([0, 300, 800, 1000], [0, 0, 0], ports="a")
    campaign.apply(campaign.edit("Furnish", list(rulebook()["psiwars"].furnish(campaign, Random(1)))))
    assert Crew.of(campaign.ship).rating == 4
    assert [system.id for system in campaign.systems.values() if system.port] == ["a", "b", "c"]
    assert not plan(campaign, "d").refusal


@pytest.mark.parametrize("quadrant", [1, 4])
def test_a_ship_bound_for_a_moon_comes_out_on_its_side(quadrant):
    world = Place(id="world", system="b", kind="planet", orbit=Orbit(1, 1.0))
    moon = Place(id="moon", system="b", kind="moon", parent="world", orbit=Orbit(quadrant, 300_000.0))
    journey = plan(chain([0, 40], [0], extra=[world, moon]), Location(system="b", place="moon"))
    assert journey.stages[0].step.end == Location(system="b", around="world", orbit=Orbit(quadrant, 384_400.0))
