"""The GM's plan takes work from the crew's only where no secret bears on it, so it is what it would be alone."""

from random import Random

import pytest
from msgspec.structs import replace

from navigator.campaign.parts.own_parts import Hazard
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Region, Terrain
from navigator.campaign.space.whereabouts import location_of
from navigator.campaign.trips import Course
from navigator.generate.galaxy import generate_galaxy
from navigator.players.advice import options
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook
from navigator.travel.plan.endings import forecast
from navigator.travel.plan.journeys import itinerary_of, plan_journey
from tests.travel.sectors import at, changed, three_systems


def with_a_secret(ruleset, secret, seed):
    """The secret lies on the crew's fastest way."""
    campaign = generate_galaxy(rulebook(), 12, seed, ruleset, interiors=True)
    changed(campaign, campaign.ship.id, notes="They are followed.", armor=20, hull=60)
    home = campaign.systems[campaign.ship.location.system]
    far = max(campaign.systems.values(), key=lambda one: abs(one.x - home.x) + abs(one.y - home.y))
    course = Course(end=location_of(far))
    route = plan_journey(rulebook(), campaign, campaign.ship, course)
    system = campaign.systems[route.hops[len(route.hops) // 2].origin]
    around = Circle((system.x, system.y), rulebook().interstellar(campaign).spacing / 4)
    records = {
        "none": [],
        "mines": [Region(id="x", known="hidden", shape=around, hazard=Hazard(modifier=-3, damage="4d6", always=True))],
        "nebula": [Region(id="x", known="hidden", shape=around, kind="nebula")],
        "dust": [Terrain(id="x", known="hidden", system=system.id, kind="dense-dust", shape=Circle((50, 50), 70))],
        "port": [replace(system, port=not system.port, known="detected")],
        "lane": [
            replace(
                Random(seed).choice(list(campaign.lanes.values())),
                id="x",
                known="hidden",
                a=home.id,
                b=far.id,
                a_point="",
                b_point="",
            )
        ],
    }
    campaign.apply(campaign.edit("", records[secret]))
    return campaign, course


@pytest.mark.parametrize("secret", ["none", "mines", "nebula", "dust", "port", "lane"])
@pytest.mark.parametrize(("ruleset", "seed"), [("wcrpg", 2), ("wcrpg", 5), ("psiwars", 3), ("swn", 3)])
def test_each_side_gets_the_odds_and_the_best_routes_of_its_own_map(ruleset, seed, secret):
    campaign, course = with_a_secret(ruleset, secret, seed)
    players = players_campaign(rulebook(), campaign)
    offered = options(rulebook(), campaign, players, campaign.ship, course)
    for option in offered:
        for route, map in ((option.truth, campaign.copy()), (option.believed, players.copy())):
            if route:
                assert route.endings == itinerary_of(rulebook(), map, map.ship, route.course, route.steps).endings

    def alone(goal):
        return plan_journey(rulebook(), campaign.copy(), campaign.ship, replace(course, goal=goal))

    flyable = [option.truth for option in offered if not option.truth.refusal]
    assert min(route.hours for route in flyable) == pytest.approx(alone("time").hours, rel=0.02)
    assert max(route.endings.arrives for route in flyable) >= alone("safety").endings.arrives - 1e-9


def test_a_route_that_no_secret_touches_is_flown_through_once_for_both(monkeypatch):
    campaign = three_systems(crewed=True, notes="The GM's own.")
    flown = []
    first = forecast._Forecast._flown
    monkeypatch.setattr(forecast._Forecast, "_flown", lambda *given: flown.append(given) or first(*given))
    course = Course(end=at("C-world"))
    [option] = options(rulebook(), campaign, players_campaign(rulebook(), campaign), campaign.ship, course)
    assert option.truth.endings == option.believed.endings and len(flown) == len(option.truth.stages)
