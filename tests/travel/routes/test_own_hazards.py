"""The safest route steers round hazards of the GM's own."""

import pytest
from msgspec.structs import replace

from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_parts import Hazard
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Region, Terrain
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.space.whereabouts import location_of
from navigator.campaign.trips import Course
from navigator.generate.galaxy import generate_galaxy
from navigator.rulesets import rulebook
from navigator.travel.plan.journeys import Planner
from navigator.travel.plan.reach import reachable
from tests.play.table import Table
from tests.travel.sectors import at, chain, passed, place, plan, row, sector, three_systems

DEADLY = Hazard(name="Minefield", damage="9000", always=True)
TWO_WAYS = {"A": (0.0, 0.0), "B": (2.0, 0.0), "C": (4.0, 0.0), "D": (1.0, 2.0), "E": (3.0, 2.0)}


def mined(local, hazard=DEADLY, **fields):
    field = Terrain(id="mines", system="A", hazard=hazard, shape=Circle((30.0, 50.0), 5.0), **fields)
    start = replace(at("A"), square=(10.0, 50.0))
    return sector(row("A"), place("A-far", 50, 50), field, local=local, location=start, crewed=True)


def stormy(ruleset, hazard, *regions):
    regions += (Region(id="storm", hazard=hazard, shape=Circle((1.0, 0.0), 0.3)),)
    return sector(TWO_WAYS, *chain("ABC"), *chain("ADEC"), *regions, ruleset=ruleset, local="plain")


@pytest.mark.parametrize("local", ["wcrpg", "plain"])
def test_inside_a_system(local):
    fastest, safest = (plan(mined(local), "A-far", goal=goal) for goal in ("time", "safety"))
    assert fastest.endings.destroyed == pytest.approx(1)
    assert safest.endings.arrives == pytest.approx(1)
    assert fastest.hours < safest.hours < fastest.hours * 1.2


def test_a_modifier_alone_is_worth_a_detour():
    campaign = mined("wcrpg", Hazard(modifier=-20))
    fastest, safest = (plan(campaign, "A-far", goal=goal) for goal in ("time", "safety"))
    assert safest.success == pytest.approx(fastest.success + 0.2)


def test_what_does_no_harm_is_flown_through():
    assert not plan(mined("wcrpg", Hazard(feels="Pretty.")), "A-far", goal="safety").steps[0].via


def test_between_two_jump_points():
    campaign = three_systems(location=at("A-out"))
    campaign.apply(campaign.edit("", [Terrain(id="mines", system="B", hazard=DEADLY, shape=Circle((35.0, 50.0), 5.0))]))
    assert plan(campaign, "C").endings.destroyed == pytest.approx(1)
    assert plan(campaign, "C", goal="safety").endings.destroyed == 0


@pytest.mark.parametrize("ruleset", ["jumps", "psiwars", "ffg", "moo3", "brp"])
def test_between_the_stars(ruleset):
    campaign = stormy(ruleset, DEADLY)
    course = Course(end=at("C"), lanes_only=True)
    assert plan(campaign, "C", lanes_only=True).endings.arrives == 0
    safest = plan(campaign, "C", goal="safety", lanes_only=True)
    assert passed(safest) == "DEC" and safest.endings.arrives > 0 and not safest.course.avoid
    assert "DEC" in map(passed, Planner(rulebook(), campaign, campaign.ship, course).alternatives())


def test_one_that_cannot_be_avoided_does_not_hide_a_way_round_another():
    wall = Region(id="wall", hazard=Hazard(damage="30", always=True), shape=Circle((3.2, 0.5), 0.7))
    campaign = stormy("jumps", Hazard(damage="20", always=True), wall)
    assert plan(campaign, "C").endings.damage == pytest.approx(50)
    assert plan(campaign, "C", goal="safety").endings.damage == pytest.approx(30)


@pytest.mark.parametrize("local", ["wcrpg", "plain"])
def test_a_way_round_hidden_mines_is_the_gms_alone(local):
    table = Table(mined(local, known="hidden"))
    table.plot_to("A-far")
    assert [option.secret for option in table.plotter.options] == [False, True]
    assert table.plotter.option is table.plotter.options[0]


@pytest.mark.parametrize("ruleset", ["psiwars", "cepheus"])
def test_a_hazard_round_the_destination_leaves_no_doubt_about_the_safest_route(ruleset):
    campaign = generate_galaxy(rulebook(), 40, 2, ruleset)
    home = campaign.systems[campaign.ship.location.system]
    reach = reachable(rulebook(), campaign, campaign.ship, Course(end=Location()), 1e6)
    ends = (campaign.systems[id] for id, is_in in zip(campaign.index(Galaxy).ids, reach, strict=True) if is_in)
    far = max(ends, key=lambda one: abs(one.x - home.x) + abs(one.y - home.y))
    clear = plan(campaign, location_of(far), goal="safety")
    mines = Region(id="mines", hazard=Hazard(modifier=-2), shape=Circle((far.x, far.y), 0.01))
    campaign.apply(campaign.edit("", [mines]))
    mined = plan(campaign, location_of(far), goal="safety")
    assert mined.endings.arrives < clear.endings.arrives and not mined.notes
