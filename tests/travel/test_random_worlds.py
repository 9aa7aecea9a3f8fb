"""In random worlds that mix every feature, the odds are those of the flight, and the safest route is the safest."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from navigator.campaign.space.whereabouts import name_of
from navigator.errors import NavigatorError
from navigator.files.format import decode, encode
from navigator.play.autopilot import Autopilot
from navigator.play.flying import Flying
from navigator.progress import unwatched
from navigator.rulesets import rulebook
from navigator.travel.plan.journeys import Planner, plan_journey
from tests.travel.flown import assert_as_flown, setting_out
from tests.travel.worlds import RULESETS, random_world

WORLDS = [(ruleset, seed) for ruleset in RULESETS for seed in range(8 if ruleset == "wcrpg" else 3)]


def routes(campaign, course):
    try:
        return [
            route for route in Planner(rulebook(), campaign, campaign.ship, course).alternatives() if not route.refusal
        ]
    except NavigatorError:
        return []


def every_way(campaign, course):
    """Each path along the lanes, planned with every other lane avoided."""

    def paths(here, passed, lanes):
        if here == course.end.system:
            yield lanes
            return
        for lane in campaign.lanes.values():
            there = lane.b if lane.a == here else lane.a if lane.b == here else None
            if there and there not in passed:
                yield from paths(there, {*passed, there}, {*lanes, lane.id})

    start = campaign.ship.location.system
    for lanes in paths(start, {start}, set()):
        only = replace(course, goal="safety", lanes_only=True, avoid=tuple(sorted(campaign.lanes.keys() - lanes)))
        with suppress(NavigatorError):
            if not (route := plan_journey(rulebook(), campaign, campaign.ship, only)).refusal:
                yield route


def test_most_worlds_have_a_route_and_many_a_risk():
    found = [routes(*random_world(*world)) for world in WORLDS[::3]]
    assert sum(map(bool, found)) > len(found) * 0.6
    assert sum(bool(own) and own[0].endings.arrives < 1 for own in found) > len(found) * 0.3


@pytest.mark.parametrize(("ruleset", "seed"), WORLDS)
def test_the_odds_are_those_of_the_flight_for_every_ship(ruleset, seed, times=60):
    campaign, course = random_world(ruleset, seed)
    for route in routes(campaign, course)[:2]:
        assert_as_flown(campaign, route, times)


@pytest.mark.parametrize(("ruleset", "seed"), WORLDS)
def test_a_flight_that_is_split_and_saved_at_any_hour_ends_as_the_whole_one_does(ruleset, seed):
    campaign, course = random_world(ruleset, seed)
    for route in routes(campaign, course)[:1]:
        whole = setting_out(campaign, route, Random(seed))
        Autopilot(whole).fly()

        cuts = Random(seed)
        pieces = setting_out(campaign, route, Random(seed))
        for _ in range(4):
            Autopilot(pieces, hours=cuts.uniform(0, route.hours / 2)).fly()
            saved = decode(encode(pieces.campaign))
            pieces = Flying(rulebook(), saved, pieces.random, as_the_crew=False, progress=unwatched)
        Autopilot(pieces).fly()
        assert state_of(pieces.campaign) == pytest.approx(state_of(whole.campaign), abs=1e-5)


def state_of(campaign):
    figures = {"clock": campaign.settings.clock, "entries": len(campaign.log)}
    for ship in campaign.ships.values():
        figures |= {(ship.id, name): getattr(ship, name) for name in ("status", "leader", "fuel", "armor", "hull")}
        figures |= {(ship.id, "shields"): ship.shields, (ship.id, "at"): name_of(campaign, ship.location)}
        figures |= {(ship.id, store.name): store.left for store in ship.stores}
    return figures


@pytest.mark.parametrize(("ruleset", "seed"), WORLDS)
def test_the_safest_route_is_as_safe_as_any_that_can_be_tried(ruleset, seed):
    campaign, course = random_world(ruleset, seed)
    best = max((route.endings.arrives for route in every_way(campaign, course)), default=None)
    if best is not None:
        safest = plan_journey(rulebook(), campaign, campaign.ship, replace(course, goal="safety"))
        assert not safest.refusal
        assert safest.endings.arrives >= best - 0.0101  # half a point for a tie, and half for a sample
