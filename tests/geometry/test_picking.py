import math
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from navigator.campaign.parts.locations import Location, Orbit
from navigator.campaign.records import Backdrop, Picture, Place
from navigator.geometry.camera import Camera
from navigator.geometry.markers import pin_markers, place_markers, ship_markers
from navigator.geometry.picking import pick, within
from navigator.geometry.projection import framing, location_at, orbit_point
from tests.render.charts import GALAXY, NAV, ORBITS, SHEETS, crowd, picture, sector

CROWD = crowd(400)


def picked(campaign, sheet, point):
    camera = Camera.fitting(framing(campaign, sheet), 900, 700)
    return [record.id for record in pick(campaign, sheet, camera, camera.to_pixel(point))]


def test_the_topmost_comes_first():
    campaign = sector()
    assert picked(campaign, GALAXY, (50, 10))[0] == "pell"
    assert set(picked(campaign, GALAXY, (50, 10))[1:3]) == {"ixion-pell", "maw-pell"}
    assert picked(campaign, GALAXY, (19.5, 14)) == ["veyra-oss", "home"]
    assert picked(campaign, GALAXY, (46, 27)) == ["squall", "marches"]
    assert picked(campaign, NAV, (50, 50)) == ["sun", "corona"]
    assert picked(campaign, NAV, (50, 31)) == ["the scree"]
    assert picked(campaign, NAV, (50, 40)) == []
    assert picked(campaign, ORBITS, orbit_point(ORBITS, 90, 2.5)) == ["the scree"]


@pytest.mark.parametrize("sheet", SHEETS[:4])
@pytest.mark.parametrize("text_scale", [1, 1.5])
def test_whatever_shares_a_position_can_be_picked_where_it_is_drawn(sheet, text_scale):
    campaign = sector()
    camera = Camera.fitting(framing(campaign, sheet), 1200, 1000)
    drawn = camera.magnified(text_scale)
    for spot in [*place_markers(campaign, sheet, drawn), *ship_markers(campaign, sheet, drawn)]:
        pixel = (spot.pixel[0] * text_scale, spot.pixel[1] * text_scale)
        assert pick(campaign, sheet, camera, pixel, text_scale)[0] is spot.record


def test_pins_and_gliding_ships_are_where_their_locations_say():
    campaign, camera = sector(), Camera((50, 50), 7, 900, 700)
    assert pin_markers(campaign, NAV, camera)[0].anchor == camera.to_pixel((58, 90))
    spot = ship_markers(campaign, NAV, camera, {"kestrel": Location(system="veyra", square=(5, 6))})[0]
    assert (spot.record.id, spot.pixel) == ("kestrel", camera.to_pixel((5, 6)))


@given(st.floats(0, 19), st.floats(0, 19))
def test_the_nearest_system_is_picked(x, y):
    camera = Camera((10, 10), 8, 900, 700)
    nearest = min(CROWD.systems.values(), key=lambda system: math.dist((x, y), (system.x, system.y)))
    assert pick(CROWD, GALAXY, camera, camera.to_pixel((x, y)))[0] is nearest


def test_what_is_deleted_is_not_picked():
    campaign = sector()
    assert "lantern" in picked(campaign, GALAXY, (12, 40))
    campaign.apply(campaign.edit("Delete", drop=[campaign.lanes["calder-lantern"], campaign.systems["lantern"]]))
    assert picked(campaign, GALAXY, (12, 40)) == []


def test_a_box_takes_what_lies_wholly_inside():
    campaign = sector()
    assert {one.id for one in within(campaign, GALAXY, (55, 28, 37, 9))} == {
        *("ixion", "pell", "sarn", "ixion-pell", "ixion-sarn", "raider")
    }
    assert {one.id for one in within(campaign, NAV, (20, 20, 30, 30))} == {"harrow", "tithe", "kestrel"}


def test_a_backdrop_keeps_its_picture_s_proportions(qapp):
    campaign = sector()
    backdrop = Backdrop(id="back", picture="p", x=100, y=100, width=40)
    campaign.apply(campaign.edit("Add", [Picture(id="p", data=picture(20, 10)), backdrop]))
    assert [picked(campaign, GALAXY, (139, y)) for y in (119, 121)] == [["back"], []]


def test_bodies_on_close_orbits_stand_apart_on_their_own_lanes_and_in_their_quadrant():
    campaign, camera = sector(), Camera((0, 0), 5, 700, 600)
    close = [Place(id=f"p{n}", system="veyra", kind="planet", orbit=Orbit(2, 4 + n / 10)) for n in range(5)]
    campaign.apply(campaign.edit("Add", close))
    spots = [spot for spot in place_markers(campaign, ORBITS, camera) if spot.record in close]
    assert all(math.dist(a.pixel, b.pixel) > a.radius + b.radius for a, b in combinations(spots, 2))
    for spot in spots:
        assert location_at(campaign, ORBITS, camera.to_world(spot.pixel)).orbit == spot.record.orbit
