"""Transits between bodies that move, at a speed, under thrust and by WCRPG's quadrants."""

import math
from random import Random

import pytest
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.fleet_state import Fix
from navigator.campaign.parts.locations import Location, Orbit, orbit_at
from navigator.campaign.parts.motion import Motion
from navigator.campaign.records import Band, Place, Settings, Ship, System, Terrain
from navigator.campaign.space.ephemeris import xy_of
from navigator.campaign.space.whereabouts import orbit_of
from navigator.campaign.trips import Step
from navigator.errors import NavigatorError
from navigator.geometry.projection import track_points
from navigator.geometry.scene import Sheet
from navigator.rulesets import rulebook
from navigator.travel.fly.fleet.paths import gaps
from navigator.travel.fly.pace import beat_at
from navigator.travel.plan.launch_windows import launch_windows
from navigator.travel.stages.aiming import first_meeting
from navigator.travel.stages.run import Run
from navigator.travel.tracks import calls_at, crosses, location_at

AU = 150e6
G = 9.80665


def at(id):
    return Location(system="s", place=id)


def world(local, *, moving=True, clock=0.0, far=None, **ship):
    """Home goes round at 1 AU in 100 days. Far is a quarter of a turn ahead, at 2 AU, and takes 300."""
    records = [
        System(id="s", x=0.0, y=0.0, model="orbits"),
        Place(id="home", system="s", kind="planet", orbit=orbit_at(0, 1.0), motion=Motion(period=100)),
        Place(id="far", system="s", kind="planet", orbit=orbit_at(90, 2.0), motion=far or Motion(period=300)),
        Ship(id="ship", location=at("home"), **ship),
    ]
    rules = {"plain": {"cruise": 1.0}}
    return Campaign(Settings(id="c", local=local, planets_move=moving, clock=clock, rules=rules), records)


def transit(campaign, end="far", via=()):
    step = Step(ruleset=campaign.settings.local, kind="transit", start=at("home"), end=at(end), via=via)
    return rulebook().local(campaign).stage(campaign, campaign.ship, step)


def gap_km(campaign, hours):
    start = xy_of(orbit_of(campaign, at("home")))
    return math.dist(start, xy_of(orbit_of(campaign, at("far"), campaign.settings.clock + hours))) * AU


@pytest.mark.parametrize("seed", range(12))
def test_a_ship_of_any_speed_meets_a_planet_at_its_first_chance(seed):
    random = Random(seed)
    kps = 10 ** random.uniform(-0.5, 3.5)
    far = Motion(period=300, eccentricity=random.choice((0, 0.4)), retrograde=random.random() < 0.3)
    campaign = world("plain", clock=random.uniform(0, 9000), far=far, speed=kps)
    stage = transit(campaign)
    hours = stage.plan.hours
    assert hours * 3600 * kps == pytest.approx(gap_km(campaign, hours), rel=1e-6)
    sooner = (hours * share / 2000 for share in range(1980))
    assert all(tried * 3600 * kps < gap_km(campaign, tried) * 1.001 for tried in sooner)
    there = orbit_of(campaign, at("far"), campaign.settings.clock + hours)
    assert xy_of(orbit_at(*stage.track.points[-1])) == pytest.approx(xy_of(there), abs=1e-5)


def test_a_waypoint_is_passed_where_it_will_be_and_the_way_home_aims_again():
    campaign = world("plain", speed=100.0)
    out = transit(campaign).plan.hours
    stage = transit(campaign, "home", via=(at("far"),))
    turn, end = (xy_of(orbit_at(*point)) for point in stage.track.points[1:])
    assert turn == pytest.approx(xy_of(orbit_of(campaign, at("far"), out)), abs=1e-5)
    assert end == pytest.approx(xy_of(orbit_of(campaign, at("home"), stage.plan.hours)), abs=1e-5)


def test_constant_thrust_takes_twice_the_root_of_distance_over_acceleration_and_turns_over_half_way():
    stage = transit(world("thrust", moving=False, rules={"thrust": {"thrust": 0.5}}))
    hours = 2 * math.sqrt(math.sqrt(5) * AU * 1000 / (0.5 * G)) / 3600
    assert stage.plan.hours == pytest.approx(hours)
    assert [mark.share for mark in stage.plan.marks] == [pytest.approx(0.5)]
    result = Run(stage.passage, Random(0)).finish()
    assert [event.hour for event in result.events] == [pytest.approx(hours / 2)]
    shares = [beat_at(result, hours * time).share for time in (0.25, 0.5, 0.75, 1.001)]
    assert shares == pytest.approx([1 / 8, 1 / 2, 7 / 8, 1])


def test_thrust_aims_ahead_comes_to_rest_at_each_stop_and_needs_a_drive():
    campaign = world("thrust", rules={"thrust": {"thrust": 0.001}})
    hours = transit(campaign).plan.hours
    assert 0.001 * G * (hours * 3600 / 2) ** 2 == pytest.approx(gap_km(campaign, hours) * 1000, rel=1e-6)
    still = world("thrust", moving=False)
    there_and_back = transit(still, "home", via=(at("far"),))
    assert there_and_back.plan.hours == pytest.approx(2 * transit(still).plan.hours)
    assert [mark.share for mark in there_and_back.plan.marks] == pytest.approx([0.25, 0.75])
    with pytest.raises(NavigatorError, match="no thrust"):
        transit(world("thrust", rules={"thrust": {"thrust": 0}}))


@pytest.mark.parametrize(("day", "home", "far"), [(1, 1, 2), (30, 2, 2), (80, 4, 3), (110, 1, 3)])
def test_wcrpg_counts_the_middle_of_the_quadrant_that_each_body_is_in_as_the_transit_begins(day, home, far):
    campaign, still = world("wcrpg", clock=day * 24.0), world("wcrpg", moving=False)
    placed = [
        replace(still.places["home"], orbit=Orbit(home, 1.0)),
        replace(still.places["far"], orbit=Orbit(far, 2.0)),
    ]
    still.apply(still.edit("", placed))
    stage = transit(campaign)
    assert (stage.plan.hours, stage.plan.fuel) == (transit(still).plan.hours, transit(still).plan.fuel)
    there = orbit_of(campaign, at("far"), day * 24 + stage.plan.hours)
    assert xy_of(orbit_at(*stage.track.points[-1])) == pytest.approx(xy_of(there))


def test_the_best_window_for_a_fast_ship_is_when_the_planets_line_up():
    campaign = world("plain", speed=100_000.0)
    windows = launch_windows(rulebook(), campaign, campaign.ship, [transit(campaign).step])
    # Home gains 2.4 degrees a day on a lead of 90.
    assert windows.leaving[windows.best] / 24 == pytest.approx(37.5, abs=0.3)
    assert windows.taking[windows.best] * 3600 * 100_000 == pytest.approx(AU, rel=1e-3)
    assert max(windows.taking) * 3600 * 100_000 == pytest.approx(3 * AU, rel=1e-3)
    still = world("plain", moving=False)
    assert launch_windows(rulebook(), still, still.ship, [transit(still).step]) is None


def test_ships_at_rest_at_two_planets_come_into_range_as_the_planets_do():
    campaign = world("plain")
    ours, theirs = [Fix(0.0, at("home"))], [Fix(0.0, at("far"))]
    # By the cosine rule they are 1.5 AU apart at this angle.
    first = (90 - math.degrees(math.acos((1 + 4 - 1.5**2) / 4))) / 2.4
    spans = [span for gap in gaps(campaign, ours, theirs, 0.0, 200 * 24.0) if (span := gap.within(1.5))]
    assert spans[0][0] / 24 == pytest.approx(first, abs=0.02)
    again = next(start for start, _ in spans if start > 100 * 24)
    assert again / 24 == pytest.approx(first + 150, abs=0.02)
    assert [gap.nearest()[0] for gap in gaps(campaign, ours, ours, 0.0)] == [0] * len(
        list(gaps(campaign, ours, ours, 0.0))
    )


def test_a_track_calls_at_a_planet_only_if_the_planet_was_there_meanwhile():
    campaign = world("thrust")
    stage, far = transit(campaign, "home", via=(at("far"),)), campaign.places["far"]
    assert calls_at(campaign, stage.track, far, 0, stage.plan.hours)
    assert not calls_at(campaign, stage.track, far, 1000, 1000 + stage.plan.hours)
    still = world("thrust", moving=False)
    assert calls_at(still, transit(still).track, far, 0, 0)


def test_a_rule_whose_time_goes_up_in_steps_still_meets_the_body():
    assert first_meeting(lambda hours: 10 + hours / 100, lambda gap: 48.0, 1000.0) == pytest.approx(48)
    assert first_meeting(lambda hours: 10 - hours / 10, lambda gap: 90.0 if gap > 7 else 5.0, 1e5) == pytest.approx(30)


@pytest.mark.parametrize("local", ["plain", "thrust"])
def test_the_ship_flies_the_straight_line_that_is_measured_and_crosses_what_lies_on_it(local):
    campaign = world(local, clock=100 * 24.0, speed=1000.0)  # the planets are far apart, round the star
    track = transit(campaign).track
    start, end = (complex(*xy_of(orbit_at(*point))) for point in track.points)
    for share in (0.2, 0.5, 0.9):
        assert complex(*xy_of(location_at(track, share).orbit)) == pytest.approx(start + (end - start) * share)
    drawn = track_points(Sheet("orbits", "s", true_scale=True), track)
    aside = [((complex(x, -y) - start) / (end - start)).imag for x, y in drawn]
    assert max(map(abs, aside)) < 0.002
    nearest = abs((start / (end - start)).imag * (end - start))
    assert nearest < 0.5
    for outer, crossed in ((nearest * 1.01, True), (nearest * 0.99, False)):
        assert crosses(track, Terrain(id="t", system="s", band=Band(0.0, outer))) == crossed
