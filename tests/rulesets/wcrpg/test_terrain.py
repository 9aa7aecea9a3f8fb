from random import Random
from typing import get_args

import pytest

from navigator.campaign.parts.locations import Orbit
from navigator.campaign.parts.shapes import Belt, Circle, Polygon
from navigator.campaign.records import Band, Region, TerrainKind
from navigator.travel.stages.run import Run
from tests.rulesets.wcrpg.world import at, fly, orbit, place, rolled, square, stage, terrain, wait, world

ON_THE_WAY = Circle((10, 50), 2)
END = square(20, 50)
PASS, FAIL, FUMBLE = 20, 89, 99


def through(kind, erupting=False, **ship):
    """The pilot's DC is 85, and the ship can take anything unless told otherwise."""
    feature = terrain(kind, shape=ON_THE_WAY, erupting=erupting)
    campaign = world(feature, vessel={"piloting": 75}, **{"shields": 9000} | ship)
    return campaign, stage(campaign, END)


def dice_asked(passage, check):
    run = Run(passage, Random(1))
    while run.ask:
        run.type(str(check if run.ask.outcomes else run.ask.dice.count))
    return " ".join(ask.dice.notation for ask, _ in run.throws if not ask.concealed), run.result


# Kind, erupting, modifier; then the dice, all showing ones, and their damage on a success and on a failure.
@pytest.mark.parametrize(
    ("kind", "erupting", "modifier", "passed", "failed"),
    [
        ("diffuse-dust", False, 0, ("d%", 0), ("d% 1d10", 1)),
        ("dense-dust", False, 2, ("d% 5d10", 5), ("d% 5d10", 5)),
        ("asteroid-belt", False, 2, ("d% 5d10", 5), ("d% 5d10 8d10", 13)),
        ("radiation-belt", False, 5, ("d%", 0), ("d%", 0)),
        ("corona", False, 10, ("d% 2d10", 20), ("d% 2d10", 20)),
        ("photosphere", False, 12, ("d% 5d10", 50), ("d% 5d10", 50)),
        ("nova", False, 15, ("d% 2d10", 20), ("d% 2d10", 20)),
        ("nova", True, 15, ("d% 10d10 2d10", 120), ("d% 10d10 2d10", 120)),
        ("supernova", False, 37, ("d% 2d10", 20), ("d% 2d10", 20)),
        ("supernova", True, 37, ("d% 20d10 2d10", 220), ("d% 20d10 2d10", 220)),
        ("neutron-star", False, 18, ("1d2 d% 5d10", 50), ("1d2 d% 5d10", 50)),
        ("black-hole", False, 50, ("1d10 d% 5d10", 50), ("1d10 d% 5d10", 50)),
        ("hypernova", False, 0, ("d%", 0), ("d%", 0)),
        ("nebula", False, 0, ("d%", 0), ("d%", 0)),
        ("unknown", False, 0, ("d%", 0), ("d%", 0)),
    ],
)
def test_each_row_of_the_table(kind, erupting, modifier, passed, failed):
    planned = through(kind, erupting)[1]
    assert planned.plan.values["dc"] == 85 - modifier
    for check, expected in ((PASS, passed), (FAIL, failed)):
        dice, result = dice_asked(planned.passage, check)
        assert (dice, result.values["damage"]) == expected


@pytest.mark.parametrize(
    ("kind", "erupting", "fatal"),
    [
        ("nova", False, []),
        ("nova", True, [FUMBLE]),
        ("supernova", False, []),
        ("supernova", True, [FAIL, FUMBLE]),
        ("neutron-star", False, [FAIL, FUMBLE]),
        ("black-hole", False, [FAIL, FUMBLE]),
        ("hypernova", True, [PASS, FAIL, FUMBLE]),
        ("photosphere", False, []),
    ],
)
def test_which_checks_destroy_the_ship(kind, erupting, fatal):
    passage = through(kind, erupting)[1].passage
    assert [check for check in (PASS, FAIL, FUMBLE) if dice_asked(passage, check)[1].status == "destroyed"] == fatal


def test_damage_takes_shields_then_armor_then_hull():
    campaign, planned = through("dense-dust", shields=10, armor=15, hull=40)
    ship = fly(campaign, planned, PASS, 30)
    assert (ship.shields, ship.armor, ship.hull, ship.status) == (0, 0, 35, "ready")


@pytest.mark.parametrize(("shields", "damage"), [(101, 100), (100, 130), (0, 130)])
def test_more_heat_follows_once_the_shields_are_down(shields, damage):
    assert rolled(through("corona", shields=shields)[1].passage, PASS, 10, 3).values["damage"] == damage


@pytest.mark.parametrize(
    ("kind", "armor", "rolls", "says"),
    [
        ("radiation-belt", 1, [], "keeps it out"),
        ("radiation-belt", 0, [], "Fortitude saves."),
        ("corona", 41, [2, 2], "keeps it out"),
        ("corona", 40, [2, 2], "Fortitude saves, with effects × 2"),
        ("photosphere", 0, [5, 10], "Fortitude saves, with effects × 4"),
    ],
)
def test_radiation_calls_for_saves_with_neither_shields_nor_armor(kind, armor, rolls, says):
    assert says in rolled(through(kind, shields=0, armor=armor)[1].passage, PASS, *rolls).events[-1].told


def test_a_nebula_turns_the_shields_off_without_draining_them():
    campaign = world(terrain("nebula"), terrain("dense-dust", shape=ON_THE_WAY))
    ship = fly(campaign, stage(campaign, END), PASS, 30)
    assert (ship.shields, ship.armor) == (200, 170)


@pytest.mark.parametrize(("centre", "shields", "armor"), [((3, 0), 200, 170), ((9, 0), 170, 200)])
def test_a_nebula_on_the_galaxy_map_counts_in_the_systems_inside_it(centre, shields, armor):
    veil = Region(id="veil", name="Veil", kind="nebula", shape=Circle(centre, 5))
    campaign = world(veil, terrain("dense-dust", shape=ON_THE_WAY))
    ship = fly(campaign, stage(campaign, END), PASS, 30)
    assert (ship.shields, ship.armor) == (shields, armor)


def test_the_galaxys_nebula_can_be_ticked_off():
    campaign = world(Region(id="veil", name="Veil", kind="nebula", shape=Circle((0, 0), 5)))
    assert [(tick.id, tick.on) for tick in stage(campaign, END).ticks] == [("veil", True)]
    assert not stage(campaign, END, ticks={"veil": False}).passage.hazards


def test_a_systems_own_nebula_stands_in_for_the_galaxys():
    campaign = world(Region(id="veil", name="Veil", kind="nebula", shape=Circle((0, 0), 5)), terrain("nebula"))
    assert [hazard.id for hazard in stage(campaign, END).passage.hazards] == ["nebula"]
    assert not stage(campaign, END, ticks={"nebula": False}).passage.hazards


def test_a_black_hole_is_refused_only_in_proximity():
    campaign, planned = through("black-hole")
    assert "Impossible" in planned.plan.refusal
    assert not stage(campaign, square(0, 70)).plan.refusal
    assert stage(campaign, square(0, 70)).plan.values["dc"] == 35


def test_proximity_to_a_neutron_star_changes_only_its_class():
    factors = {"fuel_factors": {"difficult": 2, "extremely_difficult": 5}}
    campaign = world(terrain("neutron-star", shape=ON_THE_WAY), options=factors)
    plans = [stage(campaign, end).plan for end in (square(0, 70), END)]
    assert [(plan.fuel, plan.values["dc"]) for plan in plans] == [(8, 17), (20, 17)]


@pytest.mark.parametrize(
    ("shape", "share"),
    [
        (Circle((10, 52), 2), 0.5),  # grazed
        (Circle((10, 53), 2), None),
        (Circle((0, 50), 1), 0),
        (Belt((10, 50), 4, 5), 0.25),  # crossed twice, counted once
        (Belt((10, 50), 11, 12), None),
        (Polygon(((15, 40), (15.1, 40), (15.1, 60), (15, 60))), 0.75),
    ],
)
@pytest.mark.parametrize("count", ["simple", "real"])
def test_terrain_counts_once_where_the_drawn_path_touches_it(shape, share, count):
    plan = stage(world(terrain("dense-dust", shape=shape), options={"count": count}), END).plan
    assert [mark.share for mark in plan.marks] == ([] if share is None else [pytest.approx(share, abs=0.002)])
    assert plan.values["dc"] == (35 if share is None else 33)


@pytest.mark.parametrize(
    ("kind", "band", "start", "end", "counts"),
    [
        ("asteroid-belt", (2, 3), orbit(1, 1), orbit(1, 4), True),
        ("asteroid-belt", (2, 3), orbit(1, 4), orbit(2, 3), True),
        ("asteroid-belt", (2, 3), orbit(1, 1), orbit(3, 2), True),
        ("asteroid-belt", (2, 3), orbit(1, 4), orbit(3, 5), False),
        ("corona", (0.01, 0.1), orbit(1, 0.177), orbit(3, 1.009), False),
        ("corona", (0.01, 0.1), orbit(1, 0.177), orbit(3, 0.1), True),
    ],
)
def test_bands_count_between_the_orbits_and_courses_skirt_the_primary(kind, band, start, end, counts):
    campaign = world(terrain(kind, band=Band(*band)), model="orbits", start=start)
    assert stage(campaign, end).ticks[0].on is counts


def test_rings_count_only_among_their_planets_moons():
    bodies = [place("giant", orbit=Orbit(1, 1.0)), place("other", orbit=Orbit(1, 900.0))]
    bodies += [
        place(id, "moon", parent="giant", orbit=Orbit(1, km)) for id, km in {"a": 50.0, "b": 500.0, "c": 900.0}.items()
    ]
    campaign = world(*bodies, terrain("dense-dust", parent="giant", band=Band(100, 200)), start=at("b"))
    crossed = [end for end in ("a", "c", "giant", "other") if stage(campaign, at(end)).ticks[0].on]
    assert crossed == ["a", "giant"]


def test_the_gm_ticks_terrain_on_and_off():
    campaign = world(terrain("corona", shape=ON_THE_WAY), terrain("radiation-belt"), terrain("nova"))
    assert stage(campaign, END).plan.values["dc"] == 35 - 10 - 15
    ticked = stage(campaign, END, ticks={"corona": False, "radiation-belt": True, "nova": False})
    assert ticked.plan.values["dc"] == 30
    assert [tick.id for tick in ticked.ticks if tick.on] == ["radiation-belt"]


def test_a_hypernova_destroys_ships_that_do_not_travel_too():
    campaign = world(place("home"), terrain("hypernova", erupting=True), start=at("home", ""))
    assert stage(campaign, at("home"), "launch").odds.destroyed == 1
    assert wait(campaign, 1).status == "destroyed"


@pytest.mark.parametrize("kind", get_args(TerrainKind))
@pytest.mark.parametrize("check", [PASS, FUMBLE])
def test_nothing_public_names_the_feature(kind, check):
    planned = through(kind, erupting=True, shields=0, armor=0)[1]
    result = dice_asked(planned.passage, check)[1]
    public = " ".join([planned.title, *(event.told for event in result.events)]).lower()
    assert "secret" not in public and kind.replace("-", " ") not in public
    assert all(event.sources == (kind,) for event in result.events if "Secret" in event.text)
