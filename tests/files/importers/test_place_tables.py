from navigator.campaign.parts.locations import Orbit
from tests.files.importers.maps import MAPS, imported, named, warnings


def test_nav_points_go_into_the_system_named():
    result = imported(MAPS / "tables/nav-points.csv", MAPS / "tables/systems.csv", system="tarn")
    harrow = named(result, "Harrow", "places")
    assert (harrow.square, harrow.kind, harrow.gravity, harrow.atmosphere) == ((27, 27), "planet", 1.1, "thin")
    assert named(result, "Far Gate", "places").kind == "jump-point"
    assert {place.system for place in result.campaign.places.values()} == {named(result, "Tarn").id}


def test_bodies_merge_into_a_system_which_then_goes_by_orbits():
    campaign = imported(MAPS / "tables/systems.csv").campaign
    result = imported(MAPS / "tables/bodies.csv", into=campaign, system="Veyra")
    harrow, tithe = (named(result, name, "places") for name in ("Harrow", "Tithe"))
    assert (harrow.orbit, tithe.orbit, tithe.parent) == (Orbit(3, 1.009), Orbit(2, 384_000), harrow.id)
    assert named(result, "Veyra").model == "orbits"
    assert len(result.campaign.systems) == 5


def test_a_column_may_name_the_systems():
    result = imported("System;Planet;AU;Quadrant;Parent\nAra;Ash;0,5;II;Ara\nBel;Birch;2;Q4;\n")
    ash = named(result, "Ash", "places")
    assert (ash.system, ash.orbit, ash.kind, ash.parent) == (named(result, "Ara").id, Orbit(2, 0.5), "planet", "")
    assert named(result, "Birch", "places").system == named(result, "Bel").id


def test_without_headers_or_with_x_and_y():
    assert named(imported("Nav 1\t27x27\nNav 2\t5 X 90\n"), "Nav 2", "places").square == (5, 90)
    assert named(imported("Ash,Q3:1.009\nBirch,q1 4\n"), "Birch", "places").orbit == Orbit(1, 4)
    assert named(imported("Nav point,X,Y\nRelay,27,31\n"), "Relay", "places").square == (27, 31)


def test_what_cannot_be_placed_is_reported():
    result = imported("name,square,gravity,parent\nAsh,10x10,-2,\nOff,100x3,,\nPip,,,Nowhere\nDot,,,ash\n")
    assert {place.name for place in result.campaign.places.values()} == {"Ash", "Dot"}
    assert {notice.where.at for notice in result.notices} == {2, 3, 4}
    assert "off the nav map" in warnings(result)
