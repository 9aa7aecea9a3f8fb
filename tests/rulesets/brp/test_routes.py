from random import Random

import pytest
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Lane, Place, Settings, Ship, System
from navigator.campaign.trips import Course, Step
from navigator.errors import NavigatorError
from navigator.generate.galaxy import generate_galaxy
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook
from navigator.rulesets.brp import RULESET
from navigator.rulesets.brp.fields import Crew, Options, Span
from navigator.travel.fly import clock, flights
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.stages.run import Run
from tests.travel.exhaustive import compare

WORLD = Location(system="c", place="world")


def row(*extra, crew=None, options=None):
    """Three systems a step apart, with a world in the last."""
    systems = [System(id=id, name=id.upper(), x=5.0 * n, y=0.0) for n, id in enumerate("abc")]
    places = [
        Place(id=id, name=id, system="c", kind="planet", square=(x, 40.0))
        for id, x in [("other", 9.0), ("world", 40.0)]
    ]
    ship = (crew or Crew()).on(Ship(id="ship", crewed=True, location=Location(system="a")))
    settings = (options or Options()).on(Settings(id="settings", local="plain", interstellar="brp"))
    return Campaign(settings, [*systems, *places, ship, *extra])


def plan(campaign, end=WORLD, goal="time", **course):
    return plan_journey(rulebook(), campaign, campaign.ship, Course(end=end, goal=goal, **course))


def fly(campaign, stage, *rolls):
    run = Run(stage.passage, Random(0))
    result = run.finish(rolls)
    campaign.apply(flights.begin(rulebook(), campaign, campaign.ship, stage, run))
    campaign.apply(clock.advance(rulebook(), campaign, "ship", result.hours, Random(0)).edit)


def recover(campaign):
    (offer,) = [offer for offer in RULESET.offers(campaign, campaign.ship) if not offer.unavailable]
    step = Step(ruleset="brp", kind=offer.kind, start=campaign.ship.location, end=campaign.ship.location)
    fly(campaign, RULESET.stage(campaign, campaign.ship, step))


def test_short_jumps_are_safer_and_one_long_jump_is_faster():
    fastest, safest = plan(row()), plan(row(), goal="safety")
    assert (len(fastest.stages), fastest.hours, fastest.success) == (1, 24, 0.6)
    assert (len(safest.stages), safest.hours, safest.success) == (2, 48, 1)


def test_one_long_jump_can_be_the_safer():
    safest = plan(row(options=Options(always_roll=True)), goal="safety")
    assert (len(safest.stages), safest.success) == (1, 0.6)  # two short ones are 0.75 × 0.75


@pytest.mark.parametrize(("step", "distance"), [(5, 2), (4.9, 3), (10 / 3, 3), (100, 1)])
def test_distance_is_rounded_up_to_whole_steps(step, distance):
    assert plan(row(options=Options(step=step))).stages[0].plan.values["distance"] == distance


def test_a_lane_can_have_its_own_distance():
    lane = Span(4).on(Lane(id="lane", a="a", b="c"))
    campaign = row(lane)
    assert plan(campaign, lanes_only=True).success == 0.3
    assert RULESET.badge(campaign, lane).text == "4"


def test_ships_can_be_kept_to_the_lanes():
    with pytest.raises(NavigatorError, match="No route"):
        plan(row(options=Options(off_lane=False)))


def test_a_jump_that_cannot_succeed_is_allowed_with_a_warning():
    (stage,) = plan(row(options=Options(step=0.1)), goal="safety").stages
    assert (stage.odds.success, stage.plan.refusal, len(stage.plan.warnings)) == (0, "", 1)


def test_sabotage_is_the_gms_secret():
    campaign = row(crew=Crew(sabotage=4))
    assert (plan(campaign).success, plan(players_campaign(rulebook(), campaign)).success) == (0.4, 0.6)


def test_success_is_orbit():
    campaign = row()
    fly(campaign, plan(campaign).stages[0], "60")
    assert (campaign.ship.location, campaign.ship.status) == (WORLD, "ready")


def test_drift_1_is_adrift_in_the_system_until_the_ship_limps_to_where_it_was_bound():
    campaign = row()
    fly(campaign, plan(campaign).stages[0], "61")
    assert (campaign.ship.status, campaign.ship.location.system, campaign.ship.location.place) == ("adrift", "c", "")
    recover(campaign)
    assert (campaign.ship.status, campaign.ship.location, campaign.settings.clock) == ("ready", WORLD, 24 + 2 * 24)


def test_a_drift_can_cost_a_flat_time_however_long_the_jump():
    campaign = row(options=Options(flat_drifts=True))
    fly(campaign, plan(campaign).stages[0], "61")
    recover(campaign)
    assert campaign.settings.clock == 24 + 24


def test_drift_2_is_lost_where_the_map_marked_it_and_a_new_route_first_finds_bearings():
    campaign = row()
    (stage,) = plan(campaign).stages
    assert [mark.label for mark in stage.plan.marks] == ["Drift 1 · 36%", "Drift 2 · 4%"]
    fly(campaign, stage, "97")
    assert (campaign.ship.status, campaign.ship.location) == ("lost", Location(point=stage.plan.marks[1].point))
    assert [(stage.title, stage.plan.hours) for stage in plan(campaign).stages] == [
        ("Find bearings", 2 * 72),
        ("Jump", 24),
    ]
    recover(campaign)
    assert [stage.title for stage in plan(campaign).stages] == ["Jump"]


def test_a_what_if_from_elsewhere_needs_no_recovery():
    campaign = row()
    campaign.apply(campaign.edit("Lose", [replace(campaign.ship, status="lost", location=Location(point=(3.0, 3.0)))]))
    assert [stage.title for stage in plan(campaign, start=Location(system="b")).stages] == ["Jump"]


def dress(campaign, random):
    for lane in campaign.lanes.values():
        yield Span(random.choice([None, None, 1, 4])).on(lane)
    yield Crew(random.randint(0, 4), random.choice([0, 0, 3])).on(campaign.ship)
    options = Options(random.random() < 0.4, step=random.choice([1.5, 3.0, 5.0]), off_lane=random.random() < 0.8)
    yield options.on(campaign.settings)


@pytest.mark.parametrize("seeds", [range(start, start + 10) for start in range(0, 40, 10)])
def test_search_equals_exhaustive_search(seeds):
    assert sum(compare("brp", seed, dress, most_hops=3) for seed in seeds)


def test_a_generated_galaxy_can_be_crossed_by_jumps_that_can_succeed():
    campaign = generate_galaxy(rulebook(), 300, 1, "brp")
    farthest = max(campaign.systems.values(), key=lambda system: system.x)
    assert plan(campaign, Location(system=farthest.id), "safety").success > 0
