import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from navigator.campaign.parts.locations import Location, Orbit, Track
from navigator.geometry.camera import Camera, holds
from navigator.geometry.projection import (
    describe,
    framing,
    location_at,
    orbit_point,
    polar,
    position,
    sheet_of,
    strays_of,
    track_points,
)
from navigator.geometry.scene import Sheet
from tests.render.charts import GALAXY, MOONS, NAV, ORBITS, SHEETS, sector


def at(place):
    return Location(system="veyra", place=place)


@given(st.floats(-1e3, 1e3), st.floats(-1e3, 1e3), st.floats(0.01, 100))
def test_a_camera_maps_both_ways_and_zooms_about_a_pixel(x, y, scale):
    camera = Camera((3, -4), scale, 800, 600)
    assert camera.to_world(camera.to_pixel((x, y))) == pytest.approx((x, y), abs=1e-6)
    assert camera.zoomed(7, (x, y)).to_world((x, y)) == pytest.approx(camera.to_world((x, y)), abs=1e-6)


@given(st.sampled_from([ORBITS, MOONS, SHEETS[-1]]), st.floats(0.5, 359.5), st.floats(1e-3, 1e9))
def test_orbits_are_invertible(sheet, degrees, radius):
    assert polar(sheet, orbit_point(sheet, degrees, radius)) == pytest.approx((degrees, radius))


@pytest.mark.parametrize(("quadrant", "right", "up"), [(1, 1, 1), (2, -1, 1), (3, -1, -1), (4, 1, -1)])
def test_quadrants_run_counterclockwise_from_the_upper_right_with_bodies_in_the_middle(quadrant, right, up):
    location = Location(system="veyra", orbit=Orbit(quadrant, 1.009))
    x, y = position(sector(), ORBITS, location)
    assert x * right > 0 and x * right == pytest.approx(-y * up)
    assert location_at(sector(), ORBITS, (x, y)) == location
    campaign = sector()
    assert describe(campaign, ORBITS, (x, y)) == f"Q{quadrant}"  # its nav map measures trips
    campaign.apply(campaign.edit("", [replace(campaign.systems[ORBITS.system], model="orbits")]))
    assert describe(campaign, ORBITS, (x, y)) == f"Q{quadrant} 1.009 AU"


def test_near_and_far_orbits_both_read_in_a_small_view():
    campaign = sector()
    camera = Camera.fitting(framing(campaign, ORBITS), 500, 500)
    assert math.hypot(*position(campaign, ORBITS, at("cinder"))) * camera.scale > 30
    assert camera.sees(camera.to_pixel(position(campaign, ORBITS, at("brume"))))


def test_moving_one_body_moves_no_other():
    campaign = sector()
    before = position(campaign, ORBITS, at("cinder"))
    campaign.apply(campaign.edit("Move", [replace(campaign.places["brume"], orbit=Orbit(1, 900))]))
    assert position(campaign, ORBITS, at("cinder")) == before


def test_satellites_share_their_planet_except_on_its_own_sheet():
    campaign = sector()
    assert position(campaign, NAV, at("rime")) == (78, 70)
    assert position(campaign, ORBITS, at("rime")) == position(campaign, ORBITS, at("brume"))
    assert position(campaign, MOONS, at("brume")) == (0, 0)
    assert polar(MOONS, position(campaign, MOONS, at("skimmer"))) == pytest.approx((135, 4 * 54_000))
    assert position(campaign, MOONS, at("tithe")) is None
    assert position(campaign, GALAXY, at("rime")) == (14, 16)
    assert position(campaign, Sheet("nav", "oss"), at("rime")) is None


def test_squares_are_whole_and_stay_on_the_map():
    campaign = sector()
    assert location_at(campaign, NAV, (26.6, 27.4)).square == (27, 27)
    assert location_at(campaign, NAV, (-9, 140)).square == (0, 99)
    assert [describe(campaign, NAV, point) for point in ((-0.4, 7), (-0.6, 7))] == ["00x07", ""]
    assert describe(sector(grid="square"), GALAXY, (105, 85)) == "K-9"


def test_the_sheet_of_a_location_is_one_that_shows_it():
    campaign = sector()
    assert sheet_of(campaign, at("harrow")) == NAV
    assert sheet_of(campaign, Location(system="veyra", orbit=Orbit(1, 2))) == ORBITS
    assert sheet_of(campaign, Location(system="veyra", around="brume", orbit=Orbit(1, 9e5))) == MOONS
    assert sheet_of(campaign, Location(system="oss")) == sheet_of(campaign, Location(point=(1, 2))) == GALAXY


def test_an_orbit_track_curves_round_the_primary_and_keeps_to_its_sheet():
    track = Track(view="orbits", system="veyra", points=((45, 2), (225, 2)))
    radii = np.hypot(*track_points(ORBITS, track).T)
    assert len(radii) > 20 and radii == pytest.approx(radii[0])
    assert all(track_points(sheet, track) is None for sheet in (GALAXY, NAV, MOONS))


def test_the_galaxy_is_framed_round_its_systems_and_follows_edits():
    campaign = sector()
    assert all(holds(framing(campaign, GALAXY), (one.x, one.y) * 2) for one in campaign.systems.values())
    campaign.apply(campaign.edit("Move", [replace(campaign.systems["oss"], x=90.0)]))
    assert framing(campaign, GALAXY)[2] > 90


def test_one_system_far_from_the_rest_does_not_shrink_them_to_a_dot():
    campaign = sector()
    campaign.apply(campaign.edit("Move", [replace(campaign.systems["oss"], x=5000.0)]))
    assert framing(campaign, GALAXY)[2] < 100
    assert [system.id for system in strays_of(campaign)] == ["oss"]
