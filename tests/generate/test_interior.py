import math
from typing import get_args

import pytest
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location, Orbit, orbit_at
from navigator.campaign.parts.shapes import Circle, contains
from navigator.campaign.records import Band, Place, Region, StarClass, System, Terrain
from navigator.campaign.space.indexes import places_in
from navigator.files.checks import check_edit
from navigator.generate.interior import generate_interior
from navigator.generate.nav_map import derive_nav_map
from navigator.generate.replacement import replace_interior
from navigator.rulesets import rulebook
from tests.files.everything import everything


def lone(*records, **fields):
    return Campaign(None, [System(id="s", name="Sol", x=0.0, y=0.0, **fields), *records])


@pytest.mark.parametrize("star", get_args(StarClass))
def test_a_system_is_valid_and_on_both_maps(star):
    for seed in range(20):
        campaign = lone(star=star, port=seed % 2 == 0)
        records = generate_interior(campaign, "s", seed)
        assert records == generate_interior(campaign, "s", seed)
        campaign.apply(check_edit(campaign, campaign.edit("Fill", records)))
        places = list(campaign.places.values())
        bodies = [place for place in places if not place.parent]
        assert len({record.name for record in records}) == len(records)
        assert all(place.orbit for place in places) and len({body.square for body in bodies} - {None}) == len(bodies)
        assert {"planet", "gas-giant"} & {body.kind for body in bodies}
        assert any(place.has_fuel for place in places) == any(p.kind == "base" for p in places) == (seed % 2 == 0)
        heart = next(one for one in campaign.terrain.values() if one.band and not one.band.inner)
        assert [body.kind for body in bodies if contains(heart.shape, body.square)[0]] == ["star"]


def test_a_jump_point_faces_its_lane_and_does_not_name_a_secret():
    campaign = everything()  # Oss is only detected, to the right of Veyra and a little above
    records = {record.id: record for record in generate_interior(campaign, "veyra", 1)}
    point = records[records["run"].a_point]
    assert (point.orbit.quadrant, point.name, records["run"].b_point) == (1, "Jump point 1", "door")
    assert point.square[0] > 85 and point.square[1] < 50
    assert {one.known for one in generate_interior(campaign, "oss", 1) if one.id != "run"} == {"hidden"}
    campaign.apply(campaign.edit("Chart", [replace(campaign.systems["oss"], known="charted")]))
    assert "Jump to Oss" in [record.name for record in generate_interior(campaign, "veyra", 1)]


@pytest.mark.parametrize(("centre", "expected"), [(1.0, [("Veil", "hidden")]), (9.0, [])])
def test_a_system_inside_a_nebula_has_it_as_terrain(centre, expected):
    campaign = lone(Region(id="r", name="Veil", kind="nebula", known="hidden", shape=Circle((centre, 0.0), 2.0)))
    assert [(one.name, one.known) for one in generate_interior(campaign, "s", 1) if one.kind == "nebula"] == expected


def test_replacing_an_interior_leaves_ships_where_they_were_and_can_be_repeated():
    campaign = everything()
    campaign.apply(check_edit(campaign, replace_interior(campaign, "veyra", 3, rulebook().schemas)))
    assert "harrow" not in campaign.places and len(places_in(campaign, "veyra")) > 3
    assert campaign.ships["tender"].location == Location(system="veyra", square=(27.0, 27.0))
    assert campaign.ships["kestrel"].trip.flight.step.end == Location(system="veyra", square=(90.0, 40.0))
    assert campaign.places[campaign.lanes["run"].a_point].kind == "jump-point"
    assert not replace_interior(campaign, "veyra", 3, rulebook().schemas).changes


def test_a_derived_nav_map_keeps_quadrants_order_and_what_was_already_placed():
    orbits = {"a": Orbit(1, 0.177), "b": Orbit(3, 1.009), "twin": Orbit(3, 1.009), "c": Orbit(2, 5), "d": Orbit(4, 32)}
    campaign = lone(
        *(Place(id=id, system="s", orbit=orbit) for id, orbit in orbits.items()),
        Place(id="placed", system="s", orbit=Orbit(1, 2), square=(1.0, 1.0)),
        Place(id="moon", system="s", parent="b", orbit=Orbit(1, 4e5)),
        Terrain(id="belt", system="s", band=Band(2.2, 3.2)),
    )
    derived = {record.id: record for record in derive_nav_map(campaign, "s")}
    assert derived.keys() == {*orbits, "belt"}
    offsets = {id: (derived[id].square[0] - 50, 50 - derived[id].square[1]) for id in orbits}
    assert len(set(offsets.values())) == 5
    assert all(
        orbit_at(math.degrees(math.atan2(y, x)), 1).quadrant == orbits[id].quadrant for id, (x, y) in offsets.items()
    )
    a, b, _, c, d = (math.hypot(*offset) for offset in offsets.values())
    assert 0 < a < b < derived["belt"].shape.inner < derived["belt"].shape.outer < c < d < 50
    campaign.apply(campaign.edit("Derive", derived.values()))
    assert derive_nav_map(campaign, "s") == []
