import pytest

from navigator.campaign.parts.locations import Location, Orbit
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Band
from navigator.errors import NavigatorError
from tests.rulesets.wcrpg.world import at, change_ship, fly, orbit, place, rolled, square, stage, terrain, world

MOONS = (
    place("giant", "gas-giant", orbit=Orbit(3, 1.009), square=(50.0, 50.0)),
    place("near", "moon", parent="giant", orbit=Orbit(1, 1.3), in_roche=True),
    place("far", "moon", parent="giant", orbit=Orbit(3, 430_200.0)),
    place("home", orbit=Orbit(1, 0.177), square=(0.0, 50.0)),
)


def test_waypoints_add_up_and_round_once():
    plan = stage(world(start=square(0, 0)), square(3, 3), via=(square(1, 1), square(2, 2))).plan
    assert plan.values["distance_km"] == 40_000  # 4.24 squares, where each leg alone would round to 1


@pytest.mark.parametrize(
    ("method", "whole", "end", "au"),
    [
        ("simple", False, orbit(1, 4.2), 1.6),
        ("simple", True, orbit(1, 3.2), 2),
        ("simple", True, orbit(2, 4.2), 3.2),
        ("simple", False, orbit(4, 4.2), 3.2),
        ("simple", False, orbit(3, 4.2), 6.4),
        ("simple", False, orbit(3, 1.0), 2 * 0.707 * 2**0.5),
        ("realistic", False, orbit(2, 1.0), 1.414),
        ("realistic", True, orbit(2, 1.0), 1),
    ],
)
def test_orbit_methods(method, whole, end, au):
    campaign = world(model="orbits", start=orbit(1, 1.0), options={"method": method, "whole_au": whole})
    assert stage(campaign, end).plan.values["distance_au"] == pytest.approx(au)


def test_the_simple_method_says_when_it_falls_back():
    campaign = world(model="orbits", start=orbit(1, 1.0), options={"method": "simple"})
    assert "realistic distance" in stage(campaign, orbit(2, 1.0)).plan.working[0].why


def test_a_moon_shares_its_planets_position():
    campaign = world(*MOONS, model="orbits", start=at("home"))
    assert stage(campaign, at("far")).plan.hours == pytest.approx(7.058457741)


def test_a_planet_to_its_own_moon_takes_no_time_and_one_fuel():
    plan = stage(world(*MOONS, start=at("giant")), at("far")).plan
    assert (plan.hours, plan.fuel, plan.values["dc"]) == (0, 1, 35)


def test_moon_to_moon_is_measured_round_the_planet():
    campaign = world(*MOONS, start=at("near"), options={"method": "simple"})
    plan = stage(campaign, at("far")).plan
    assert (plan.values["distance_km"], plan.hours) == pytest.approx((2 * (430_200 - 70_200), 2))


@pytest.mark.parametrize(
    ("model", "choice", "impulse"),
    [("nav", "auto", False), ("nav", "on", True), ("orbits", "auto", True), ("orbits", "off", False)],
)
def test_impulse_is_seventy_times_top_speed_and_ignores_time(model, choice, impulse):
    plan = stage(world(*MOONS, model=model, start=at("home")), at("giant"), rules={"impulse": choice}).plan
    assert plan.hours == pytest.approx(plan.values["distance_km"] / 3600 / (7000 if impulse else 100))
    assert plan.values["dc"] == (35 if impulse else 35 - int(plan.hours))


def test_a_ship_without_an_impulse_engine_goes_at_top_speed():
    campaign = world(*MOONS, model="orbits", start=at("home"), vessel={"has_impulse": False})
    assert stage(campaign, at("giant")).plan.hours == pytest.approx(7.058457741 * 70)
    assert "no impulse" in stage(campaign, at("giant"), rules={"impulse": "on"}).plan.refusal


def test_kph_and_engine_damage():
    plan = stage(world(speed=50_000.0, speed_unit="kph", vessel={"engine_damage": 6}), square(22, 50)).plan
    assert (plan.hours, plan.values["dc"]) == (4.4, 35 - 4 - 6)


def test_a_ship_with_no_speed_is_refused():
    with pytest.raises(NavigatorError, match="speed of 0"):
        stage(world(speed=0.0), square(9, 9))


@pytest.mark.parametrize(
    ("squares", "options", "vessel", "minutes"),
    [
        (12, {}, {}, 10),
        (3, {}, {}, 5),
        (36, {}, {}, 60 - 34),
        (36, {"saves_ten": True}, {"piloting": 0, "navigation": 50}, 50),
        (3, {"saves_ten": True}, {}, 0),
    ],
)
def test_a_critical_success_and_the_ten_minutes(squares, options, vessel, minutes):
    result = rolled(stage(world(options=options, vessel=vessel), square(squares, 50)).passage, 0)
    assert result.hours * 60 == pytest.approx(minutes)


def test_a_critical_failure_doubles_the_time_and_forces_an_encounter_but_burns_no_more():
    result = rolled(stage(world(options={"encounter_cap": 0}), square(6, 50)).passage, 99)
    assert (result.hours * 60, result.fuel) == pytest.approx((20, 1))
    assert [event.kind for event in result.events] == ["encounter"]


def test_the_worst_terrain_class_multiplies_fuel():
    features = terrain("nebula"), terrain("asteroid-belt", shape=Circle((20, 50), 2))
    campaign = world(*features, options={"fuel_factors": {"moderate": 2, "difficult": 3}})
    assert [stage(campaign, square(x, 50)).plan.fuel for x in (10, 50)] == [4, 30]


def test_a_ship_short_of_fuel_is_refused_and_if_overruled_is_stranded_where_it_runs_dry():
    campaign = world(terrain("dense-dust", shape=Circle((70, 50), 2)), fuel=4.0)
    planned = stage(campaign, square(80, 50))
    assert "16 fuel" in planned.plan.refusal
    assert [mark.share for mark in planned.plan.marks if mark.kind == "dry"] == [0.25]
    assert (planned.odds.damage, planned.odds.arrivals) == (0, ())
    ship = fly(campaign, planned, 20)
    assert (ship.location, ship.status, ship.fuel, ship.shields) == (square(20, 50), "stranded", 0, 200)


def test_an_empty_tank_leaves_the_ship_where_it_can_still_refuel():
    campaign = world(*MOONS, start=at("home"), fuel=0.0)
    assert fly(campaign, stage(campaign, at("giant")), 20).location == at("home")


def test_gravity_counts_toward_time_fuel_and_dc_and_may_empty_the_tank():
    campaign = world(terrain("black-hole"), vessel={"piloting": 100}, shields=5000)
    planned = stage(campaign, square(20, 50))
    assert (planned.plan.values["dc"], planned.plan.fuel) == (60, 4)
    result = rolled(planned.passage, 7, 58, 5)  # 70 more squares
    assert (result.outcome, result.hours, result.fuel, result.values["dc"]) == ("success", 2.5, 18, 58)
    change_ship(campaign, fuel=18.0)
    assert [line.value for line in stage(campaign, square(20, 50)).plan.warnings if "dry" in line.text] == ["30%"]


def test_a_hazard_strikes_where_and_when_the_path_meets_it_and_a_wreck_stops_there():
    campaign = world(terrain("dense-dust", shape=Circle((45, 50), 9)), shields=5, full_shields=5, armor=5, hull=10)
    planned = stage(campaign, square(72, 50))
    assert rolled(planned.passage, 20, 19).events[0].hour == pytest.approx(1, abs=0.01)
    ship = fly(campaign, planned, 20, 20)
    assert (ship.status, ship.hull) == ("destroyed", 0)
    assert (*ship.location.square, ship.fuel) == pytest.approx((36, 50, 133), abs=0.1)


@pytest.mark.parametrize("start", [Location(system="sol"), Location(point=(-9.0, 0.0))])
def test_a_ship_with_no_position_in_the_system_starts_from_its_rim(start):
    assert stage(world(*MOONS, start=start), at("giant")).plan.values["distance_km"] == 500_000


def test_every_line_of_working_gives_its_reason_and_terrain_names_its_source():
    campaign = world(*MOONS, terrain("asteroid-belt", band=Band(0.5, 0.6)), model="orbits", start=at("home"))
    working = stage(campaign, at("giant")).plan.working
    assert all(line.why for line in working)
    assert [(line.value, line.sources) for line in working if line.sources] == [("−2", ("asteroid-belt",))]
