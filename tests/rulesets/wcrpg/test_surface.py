import pytest

from navigator.campaign.parts.locations import Orbit
from navigator.rulesets.wcrpg import RULESET
from tests.rulesets.wcrpg.world import at, fly, offers, place, rolled, square, stage, terrain, wait, world

YEAR = 365 * 24
EARTH = place("earth", atmosphere="moderate", square=(9.0, 50.0), orbit=Orbit(1, 1.0))


def earth(surface=None, *records, **ship):
    """Launching and landing are at DC 34."""
    return world(EARTH, *records, start=at("earth", surface), vessel={"piloting": 40}, **ship)


def condition(campaign):
    return [(line.text, line.value) for line in RULESET.condition(campaign, campaign.ship)]


@pytest.mark.parametrize(
    ("atmosphere", "modifier", "times", "drag"),
    [
        ("none", 0, 1, 0),
        ("very-thin", 5, 1, 1),
        ("thin", 10, 1, 4),
        ("moderate", 15, 2, 9),
        ("thick", 20, 3, 16),
        ("very-thick", 25, 4, 25),
    ],
)
def test_each_atmosphere(atmosphere, modifier, times, drag):
    campaign = world(place("rock", gravity=1.5, atmosphere=atmosphere), start=at("rock", ""))
    launch, dc = stage(campaign, at("rock"), "launch"), 35 - modifier - 2
    assert (launch.plan.values["dc"], launch.plan.fuel) == (dc, 6)
    assert launch.plan.values["orbit_years"] == (26.5 - drag) / 2
    assert [rolled(launch.passage, roll).values["damage"] for roll in (dc, dc + 7, 99)] == [
        0,
        7 * times,
        (99 - dc) * times * 2,
    ]


@pytest.mark.parametrize(("roll", "shields"), [(0, 200), (34, 200), (44, 180)])
def test_a_landing_sets_down_at_the_given_coordinates(roll, shields):
    campaign = earth()
    ship = fly(campaign, stage(campaign, kind="landing", rules={"coordinates": " 12N 40E "}), roll)
    assert (ship.location, ship.shields, ship.fuel, ship.status) == (at("earth", "12N 40E"), shields, 136, "ready")
    assert set(offers(campaign)) == {"launch", "refuel"}


def test_a_critical_failure_to_land_leaves_the_ship_aloft():
    campaign = earth()
    ship = fly(campaign, stage(campaign, at("earth", "Port"), "landing"), 94)
    assert (ship.location, ship.shields, ship.armor) == (at("earth"), 0, 160)
    assert ship.status == "ready" and "landing" in offers(campaign)


def test_a_jump_that_never_began_is_no_stall_to_recover_from():
    campaign = earth(status="stalled")
    assert "recover" not in offers(campaign)
    assert not stage(campaign, kind="landing").plan.refusal


def test_a_landing_is_uncontrolled_by_choice_or_for_want_of_fuel():
    assert stage(earth(), kind="landing", rules={"uncontrolled": True}).plan.values["dc"] == 17
    plan = stage(earth(fuel=3.0), kind="landing").plan
    assert (plan.values["dc"], plan.fuel, plan.refusal) == (17, 3, "")


def test_there_is_no_landing_on_a_gas_giant():
    assert "no surface" in stage(world(place("giant", "gas-giant"), start=at("giant")), kind="landing").plan.refusal


def test_shields_do_not_soften_a_landing_in_a_nebula():
    campaign = earth(None, terrain("nebula"))
    ship = fly(campaign, stage(campaign, kind="landing"), 44)
    assert (ship.shields, ship.armor) == (200, 180)


def test_an_orbit_lasts_half_as_long_after_a_launch_as_after_a_transit():
    campaign = earth("")
    assert fly(campaign, stage(campaign, kind="launch"), 20).location == at("earth")
    assert condition(campaign) == [("Orbit decays in", "9 y")]
    fly(campaign, stage(campaign, square(0, 0)), 20)
    assert condition(campaign) == []
    fly(campaign, stage(campaign, at("earth")), 20)
    wait(campaign, YEAR)
    assert condition(campaign) == [("Orbit decays in", "17 y")]


def test_a_failed_launch_decays_in_an_hour_to_an_uncontrolled_descent():
    campaign = earth("", fuel=100.0)
    fly(campaign, stage(campaign, kind="launch"), 40)
    assert "decays in 1 h" in stage(campaign, kind="refuel").plan.refusal
    wait(campaign, 0.75)
    assert condition(campaign) == [("Orbit decays in", "15 min")]
    wait(campaign, 0.25)
    assert "decayed" in stage(campaign, square(0, 0)).plan.refusal
    assert offers(campaign)["boost"].unavailable
    landing = stage(campaign, kind="landing")
    assert landing.plan.values["dc"] == 17
    assert fly(campaign, landing, 10).location == at("earth", "")
    assert condition(campaign) == []


@pytest.mark.parametrize(("roll", "left"), [(50, "9 y"), (51, "1 h")])
def test_a_boost_resets_the_orbit_or_does_nothing(roll, left):
    campaign = earth("")
    fly(campaign, stage(campaign, kind="launch"), 40)
    fly(campaign, stage(campaign, kind="boost"), roll)
    assert condition(campaign) == [("Orbit decays in", left)]


def test_one_boost_in_24_hours():
    campaign = earth()
    fly(campaign, stage(campaign, kind="boost"), 99)
    wait(campaign, 23)
    assert "in 1 h" in offers(campaign)["boost"].unavailable
    assert stage(campaign, kind="boost").plan.refusal
    wait(campaign, 1)
    assert not offers(campaign)["boost"].unavailable


def test_an_orbit_that_the_gm_put_the_ship_in_runs_down_too():
    campaign = earth()
    wait(campaign, 10 * YEAR)
    assert condition(campaign) == [("Orbit decays in", "8 y")]
    wait(campaign, 10 * YEAR)
    assert condition(campaign) == [("Re-entering", "")]


def test_a_ship_can_call_at_a_world_where_no_orbit_holds_but_not_stay():
    heavy = place("heavy", "gas-giant", gravity=4.0, atmosphere="very-thick", square=(9.0, 50.0))
    campaign = world(heavy)
    planned = stage(campaign, at("heavy"))
    assert planned.plan.warnings and not RULESET.refuels_at(campaign.ship, heavy)
    fly(campaign, planned, 20)
    assert not stage(campaign, square(0, 0)).plan.refusal
    wait(campaign, 1)
    assert stage(campaign, square(0, 0)).plan.refusal


def test_a_stalled_ship_must_recover_before_it_launches_again():
    campaign = earth("Port")
    ship = fly(campaign, stage(campaign, kind="launch"), 93)
    assert (ship.status, ship.location, list(offers(campaign))) == ("stalled", at("earth", "Port"), ["recover"])
    assert "stall" in stage(campaign, kind="launch").plan.refusal
    assert fly(campaign, stage(campaign, kind="recover"), 51).status == "stalled"
    assert fly(campaign, stage(campaign, kind="recover"), 50).status == "ready"
    assert not stage(campaign, kind="launch").plan.refusal


@pytest.mark.parametrize(("roll", "damage"), [(0, 4), (34, 4), (44, 40)])
def test_a_launch_without_the_fuel_fails_critically_whatever_is_rolled(roll, damage):
    planned = stage(earth("", fuel=3.0), kind="launch")
    result = rolled(planned.passage, roll)
    assert planned.plan.refusal and planned.odds.success == 0
    assert (result.outcome, result.values["damage"], result.fuel) == ("critical-failure", damage, 3)
