from random import Random

import pytest

from navigator.campaign.records import Faction
from navigator.rulesets import rulebook
from navigator.rulesets.wcrpg import RULESET
from navigator.rulesets.wcrpg.fields import Vessel
from navigator.travel.stages.upkeep import action_stage, offered
from tests.rulesets.wcrpg.world import at, fly, offers, place, stage, terrain, world


@pytest.mark.parametrize(
    ("kind", "ramscoops", "hours"),
    [("base", False, 3.3), ("planet", True, 3.3), ("gas-giant", False, 3.3), ("gas-giant", True, 1.65)],
)
def test_refuelling_107_points(kind, ramscoops, hours):
    campaign = world(place("port", kind), start=at("port"), fuel=33.0, vessel={"ramscoops": ramscoops})
    assert fly(campaign, stage(campaign, kind="refuel")).fuel == 140
    assert campaign.settings.clock == pytest.approx(hours)
    assert "full" in offers(campaign)["refuel"].unavailable


@pytest.mark.parametrize("dry", [place("port", no_fuel=True), place("port", "nav-point")])
def test_not_every_place_has_fuel(dry):
    campaign = world(dry, start=at("port"), fuel=33.0)
    assert offers(campaign)["refuel"].unavailable == "There is no fuel at Port."
    assert stage(campaign, kind="refuel").plan.refusal


@pytest.mark.parametrize(
    ("kind", "becomes", "left"),
    [
        ("nova", "white-dwarf", "diffuse-dust"),
        ("supernova", "neutron-star", "neutron-star"),
        ("supernova", "black-hole", "black-hole"),
        ("hypernova", "black-hole", "black-hole"),
    ],
)
def test_an_exploded_star_becomes_its_remnant(kind, becomes, left):
    campaign = world(terrain(kind, "star", erupting=True), status="destroyed")
    assert not action_stage(campaign, campaign.ship, RULESET, offers(campaign)["remnant"]).plan.refusal
    assert fly(campaign, stage(campaign, kind="remnant", rules={"star": "star", "becomes": becomes})).status != "ready"
    star = campaign.terrain["star"]
    assert (star.kind, star.erupting, campaign.systems["sol"].star) == (left, False, becomes)
    assert "remnant" not in offers(campaign)


def test_a_hypernova_leaves_only_a_black_hole():
    planned = stage(world(terrain("hypernova")), kind="remnant", rules={"star": "hypernova", "becomes": "white-dwarf"})
    assert planned.plan.refusal == "A hypernova leaves a black hole."


def test_a_repair_mends_the_engine():
    campaign = world(vessel={"engine_damage": 9})
    repair = next(pair for pair in offered(rulebook(), campaign, campaign.ship) if pair[1].kind == "repair")
    assert Vessel.of(fly(campaign, action_stage(campaign, campaign.ship, *repair))).engine_damage == 0


def test_a_map_with_no_roster_is_furnished_for_each_faction_and_for_neutral_space():
    campaign = world(Faction(id="navy", name="Navy"))
    roster = list(RULESET.furnish(campaign, Random(1)))
    assert {craft.faction for craft in roster} == {"", "navy"}
    assert not list(RULESET.furnish(world(roster[0]), Random(1)))
