from random import Random

import pytest
from msgspec.structs import replace

from navigator.campaign.parts.shapes import Belt, Circle, Polygon
from navigator.rulesets.wcrpg import RULESET
from tests.rulesets.wcrpg.world import square, stage, step, terrain, world

END = square(60, 50)


def safest(campaign, end=END, **fields):
    via = RULESET.safest(campaign, campaign.ship, step(campaign, end, **fields))
    return via, stage(campaign, end, **fields | {"via": via})


def crossed(planned):
    return {tick.id for tick in planned.ticks if tick.on}


def test_one_waypoint_steers_round_one_hazard():
    via, planned = safest(world(terrain("asteroid-belt", shape=Circle((30, 50), 8))))
    assert (len(via), crossed(planned)) == (1, set())
    assert planned.plan.values["distance_km"] <= 640_000  # the tangents alone come to 62.3 squares


def test_it_finds_the_gap_in_a_wall():
    walls = [Polygon(((30, top), (30.2, top), (30.2, low), (30, low))) for top, low in ((-1, 61), (65, 100))]
    _, planned = safest(world(*(terrain("corona", f"wall{at}", shape=wall) for at, wall in enumerate(walls))))
    assert crossed(planned) == set()


def test_what_cannot_be_avoided_is_crossed_and_the_rest_is_not():
    ring, rock = terrain("dense-dust", shape=Belt((60, 50), 5, 7)), terrain("corona", shape=Circle((25, 50), 5))
    assert crossed(safest(world(ring, rock))[1]) == {"dense-dust"}


def test_it_keeps_clear_of_a_black_hole():
    campaign = world(terrain("black-hole", shape=Circle((30, 50), 20)))
    assert stage(campaign, END).plan.refusal and not safest(campaign)[1].plan.refusal


def test_the_gms_waypoints_and_ticks_stand():
    campaign = world(terrain("corona", shape=Circle((15, 50), 4)))
    via, planned = safest(campaign, via=(square(40, 50),))
    assert via[-1] == square(40, 50) and not crossed(planned)
    assert safest(campaign, ticks={"corona": False})[0] == ()


def test_a_detour_that_the_tank_cannot_cover_is_not_taken():
    assert safest(world(terrain("dense-dust", shape=Circle((30, 50), 20)), fuel=12.0))[0] == ()


@pytest.mark.parametrize("seed", range(10))
def test_it_is_never_worse_than_the_direct_line(seed):
    random = Random(seed)
    kinds = ["diffuse-dust", "dense-dust", "asteroid-belt", "radiation-belt", "corona", "unknown"]
    shapes = [Circle((random.uniform(0, 99), random.uniform(20, 80)), random.uniform(3, 16)) for _ in kinds]
    features = [terrain(kind, shape=shape) for kind, shape in zip(kinds, shapes, strict=True)]
    campaign, end = world(*features, speed=random.choice([5.0, 100.0])), square(99, random.randrange(100))
    direct, (via, planned) = stage(campaign, end).odds, safest(campaign, end)
    assert (planned.odds.destroyed, -planned.odds.success) <= (direct.destroyed, -direct.success)
    assert len(via) <= 6


def test_it_threads_a_narrow_gap_between_two_clouds():
    clouds = [Circle((30, 20), 38.6), Circle((30, 100), 38.6)]  # only rows 59 to 61 are clear where they are nearest
    campaign = world(*(terrain("dense-dust", f"cloud{at}", shape=cloud) for at, cloud in enumerate(clouds)))
    campaign.apply(campaign.edit("", [replace(campaign.ship, location=square(2, 52))]))
    assert crossed(safest(campaign, square(62, 50))[1]) == set()


def test_it_goes_round_a_belt_that_nearly_fills_the_map():
    campaign = world(terrain("asteroid-belt", shape=Belt((50, 50), 44, 47)))
    via, planned = safest(campaign, square(99, 50))
    assert crossed(planned) == set() and all(0 <= axis <= 99 for turn in via for axis in turn.square)


def test_it_finds_the_way_out_of_a_bay():
    bay = Polygon(((-1, 40), (20, 40), (20, 70), (5, 70), (5, 66), (16, 66), (16, 44), (-1, 44)))
    assert crossed(safest(world(terrain("corona", shape=bay)))[1]) == set()


@pytest.mark.parametrize("seed", range(5))
def test_it_crosses_a_field_of_many_small_clouds_untouched(seed):
    random = Random(seed)
    clouds = [Circle((random.uniform(10, 90), random.uniform(0, 99)), random.uniform(2, 4)) for _ in range(50)]
    campaign = world(*(terrain("dense-dust", f"cloud{at}", shape=cloud) for at, cloud in enumerate(clouds)))
    via, planned = safest(campaign, square(99, 50))
    assert crossed(planned) == set() and planned.plan.values["distance_km"] < 1_200_000
    assert all(axis.is_integer() for turn in via for axis in turn.square)
