"""Choices after a roll, results that count faces, what the way crosses, and stores used by formula."""

from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from navigator.campaign.parts.own_parts import Hazard, Store
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Faction, Region, Ship, Terrain
from navigator.errors import NavigatorError
from navigator.files.format import encode
from navigator.homebrew.files import preset, rule_text
from navigator.homebrew.mistakes import ACCEPT
from navigator.homebrew.secrets import players_rule
from navigator.rulesets.own.calculators import PoolFlags, lone_jump
from navigator.travel.passage import Decision
from navigator.travel.stages import stores
from navigator.travel.stages.run import Run
from tests.play.table import Table
from tests.rulesets.own.games import journey, playing, put, rule
from tests.travel.sectors import at, place, row

POOL = preset("pool")
LUCK = """
[between]
range = 2
hours = "1 day"
[[between.checks]]
target = 8
choices = [{ name = "Spend luck", costs = [{ store = "Luck", amount = 1 }], times = 3 }]
results = [{ on = "failure", arrive = "start" }]
"""


def check(text, **given):
    return lone_jump(rule(f"[between]\nhours = 10\n[[between.checks]]\n{text}"), {"distance": 1, **given})


@pytest.mark.parametrize(("dice", "push"), [(5, False), (5, True), (2, True), (0, True)])
def test_the_pool_presets_odds(dice, push):
    odds, none = PoolFlags(distance=3, rating=2, dice=dice, push=push).passage().odds(), (5 / 6) ** dice
    assert odds.success == pytest.approx(1 - none ** (1 + push))
    assert odds.values["damage"] == pytest.approx(push * none * dice / 6)


@pytest.mark.parametrize(
    ("typed", "hours", "hull"),
    [
        (["1"], 168, 200),
        (["6 6 6 1 2"], 168 * 0.8, 200),
        (["0", "2", "3"], 168 * 0.9, 197),  # only totals are typed, so the 1s are asked for where they matter
        (["11234", "11125", "66"], 168 * 1.5, 197),
    ],
)
def test_a_pool_trip_is_flown_as_its_dice_say(typed, hours, hull):
    table = Table(playing(POOL))
    table.plotter.aim(at("B"))
    table.roll(*typed)
    assert (table.campaign.settings.clock, table.ship.hull) == (pytest.approx(hours), hull)
    assert table.ship.stores[0].left == pytest.approx(365 * 4 - 4 * hours / 24)


def test_the_1s_are_not_asked_for_where_they_do_nothing():
    run = Run(PoolFlags(distance=1, rating=1, dice=5, push=True).passage(), Random(1))
    run.type("1")
    assert run.result.outcome == "success"


def test_the_gm_can_rule_on_a_push_too():
    run = Run(PoolFlags(distance=1, rating=1, dice=1, push=True).passage(), Random(1))
    run.force("failure")
    run.roll()
    run.force("success")
    assert (run.finish().outcome, run.result.hours) == ("success", 168)


def test_where_each_ship_rolls_each_chooses_whether_to_push_and_counts_its_own_1s():
    lark = Ship(id="lark", name="Lark", location=at("A"), leader="ship", crewed=True)
    run = Run(journey(playing(POOL, None, lark, each_rolls=True), "B").stages[0].passage, Random(1))
    for typed in ("0", None, "1", "2", "0"):
        run.type(typed) if typed else run.roll()
    assert run.ask.label == "Lark, Pilot: after the roll"
    result = run.finish(["1", "4"])
    damage = [one.events[-1].effects[0].add for one in (result, result.wing["lark"])]
    assert damage == [-2, -4]


def test_the_default_is_stated_and_the_roll_can_be_accepted_instead():
    passage = PoolFlags(distance=1, rating=1, dice=3, push=True).passage()
    assert [line.text for line in passage.plan().warnings] == ["The odds assume “Push” on a failure"]
    run = Run(passage, Random(1))
    run.type("1 1 2")
    assert isinstance(run.ask, Decision) and run.ask.default.choice == "Push"
    assert run.ask.preview(run.ask.default) == "Roll 3d6 again. The ship takes 1 damage for each 1."
    run.decide(replace(run.ask.default, choice=ACCEPT))
    result = run.finish()
    assert result.hours == 252 and not any(event.effects for event in result.events)


def test_a_push_that_keeps_sixes_and_ones_against_every_throw():
    choice = '{ on = "any", keeps = "successes-and-ones", damage = "1 for each 1", usually = "successes < 2" }'
    odds = check(f'kind = "pool"\ndice = "d6"\nsize = 3\nhit = 6\ntarget = 2\nchoices = [{choice}]').odds()
    passes = damage = 0
    for throw in product(range(1, 7), repeat=6):
        first, second = throw[:3], throw[3:]
        pushed = first.count(6) < 2
        final = [new if pushed and old not in (1, 6) else old for old, new in zip(first, second, strict=True)]
        passes += final.count(6) >= 2
        damage += pushed * final.count(1)
    assert (odds.success, odds.damage) == pytest.approx((passes / 6**6, damage / 6**6))


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        ('dice = "d20"\ntarget = 11\nchoices = [{ on = "any", keeps = "better" }]', 0.75),
        ('dice = "d20"\ntarget = 11\nchoices = [{ on = "any" }]', 0.5),
        ('dice = "d20"\ntarget = 11\nchoices = [{ keeps = "everything", modifier = 2, times = 2 }]', 0.7),
        ('kind = "percentile"\ntarget = 40\nchoices = [{ modifier = -10 }]', 0.4 + 0.6 * 0.3),
        ('kind = "pool"\ndice = "d20"\nsize = 2\nhit = 12\nhit_under = true\ntarget = 1', 1 - 0.4**2),
        ('dice = "d6kh1"\nsize = 3\ntarget = 4', 7 / 8),
        ('dice = "4dF"\ntarget = 2', 15 / 81),
        ('dice = "d6!"\ntarget = 8', 1 / 6 * 5 / 6),
        ('target = 2\nresults = [{ on = "any", when = "faces(6) = 1", fails = true }]', 26 / 36),
    ],
)
def test_other_games_checks_have_their_odds_and_roll_so(text, chance):
    passage, random = check(text), Random(2)
    assert passage.odds().success == pytest.approx(chance)
    passed = sum(Run(passage, random).finish().outcome == "success" for _ in range(800))
    assert passed / 800 == pytest.approx(chance, abs=0.06)


@pytest.mark.parametrize(("luck", "rolls"), [(0, 1), (1, 2), (2.5, 3), (9, 4)])
def test_a_store_buys_as_many_rolls_as_it_holds(luck, rolls):
    campaign = playing(rule(LUCK), stores=(Store(name="luck", left=luck),))
    assert journey(campaign, "B").endings.arrives == pytest.approx(1 - (21 / 36) ** rolls)


def test_luck_spent_on_one_jump_is_gone_for_the_next():
    table = Table(playing(rule(LUCK), stores=(Store(name="Luck", left=1.0),)))
    table.plotter.aim(at("C"))
    passes, fails = 15 / 36, 21 / 36
    arrives = passes * (1 - fails**2) + fails * passes * passes
    assert table.plotter.option.truth.endings.arrives == pytest.approx(arrives)
    table.roll("3", "9")
    table.reopen()
    assert (table.ship.location, table.ship.stores[0].left) == (at("B"), 0)


def cloud(**fields):
    return Region(**{"id": "cloud", "kind": "nebula", "shape": Circle((3.0, 0.0), 0.5), **fields})


def test_a_nebula_on_the_way_takes_two_dice_and_the_safest_route_goes_round():
    systems = {"A": (0.0, 0.0), "B": (6.0, 0.0), "C": (3.0, 2.0)}
    campaign = playing(POOL, systems, cloud(), rules={"own": {"pilot": 3}})
    assert journey(campaign, "B").success == pytest.approx(1 - (5 / 6) ** 2)
    risky = rule(rule_text(POOL).replace('name = "Mishap"', 'arrive = "lost"'))
    campaign = playing(risky, systems, cloud(), rules={"own": {"pilot": 3}})
    assert [hop.target for hop in journey(campaign, "B", goal="safety").hops] == ["C", "B"]
    put(campaign, campaign.regions["cloud"], kind="storm")
    assert [hop.target for hop in journey(campaign, "B", goal="safety").hops] == ["B"]


def test_routes_go_round_what_the_rule_does_not_allow():
    own = rule("[between]\nrange = 6\nhours = 10\nallowed = 'not in a nebula'")
    campaign = playing(own, {"A": (0.0, 0.0), "B": (6.0, 0.0), "C": (3.0, 2.0)}, cloud())
    assert [hop.target for hop in journey(campaign, "B").hops] == ["C", "B"]


@pytest.mark.parametrize("word", ["The Veil", "territory", "hostile", "vargr", "hazard", "Mine-field"])
def test_a_region_is_known_by_its_name_kind_hazard_or_holder(word):
    own = rule(f"[between]\nrange = 6\nhours = \"10 + 5 * crosses('{word}')\"")
    land = cloud(name="the veil", kind="territory", faction="them", hazard=Hazard(name="Mine field"))
    sides = Faction(id="them", name="Vargr"), Faction(id="us", hostile_to=("them",))
    campaign = playing(own, None, land, *sides, faction="us")
    assert (journey(campaign, "B").hours, journey(campaign, "D").hours) == (10, 15)


def test_a_transit_crosses_terrain():
    own = rule("[between]\n[inside]\nunit = 'squares'\nhours = \"distance + 7 * crosses('asteroid belt')\"")
    belt = Terrain(id="belt", system="A", kind="asteroid-belt", shape=Circle((20.0, 0.0), 3.0))
    start = replace(at("A"), square=(0.0, 0.0))
    campaign = playing(own, row("A"), place("A-near", 10, 0), place("A-far", 30, 0), belt, location=start)
    assert (journey(campaign, "A-near").hours, journey(campaign, "A-far").hours) == (10, 37)


def test_the_players_rule_names_no_region_that_they_lack():
    own = rule("[between]\nrange = 6\nhours = \"10 + 5 * crosses('Xanadu') + 2 in a nebula\"")
    table = Table(playing(own, None, cloud(name="Xanadu", known="hidden")))
    table.plotter.aim(at("D"))
    assert (table.plotter.option.truth.hours, table.plotter.option.believed.hours) == (17, 10)
    assert b"anadu" not in encode(table.on_air.shown().campaign)
    assert "xanadu" in players_rule(own, [cloud(name="Xanadu")]).between.hours.lower()


def test_a_secret_table_is_left_out_of_the_crews_odds_which_say_so():
    secret = rule_text(POOL).replace("secret = false", "").replace("halt = true", 'arrive = "lost"', 1)
    table = Table(playing(rule(secret)))
    table.plotter.aim(at("B"))
    truth, believed = table.plotter.option.truth, table.plotter.option.believed
    assert truth.endings.astray == pytest.approx((5 / 6) ** 10 * 4 / 36)
    assert (believed.endings.arrives, believed.success) == pytest.approx((1, truth.success))
    said = [[line.text for line in one.stages[0].plan.warnings] for one in (believed, truth)]
    assert said[0] == [*said[1], "A mishap has unknown effects"]


def test_air_is_used_for_each_of_the_crew_on_top_of_the_ships_own_rate():
    campaign = playing(POOL, rules={"own": {"crew": 7}}, stores=(Store(name="air", left=100.0, per_day=1.0),))
    assert stores.used(campaign, campaign.ship, hours=48).stores == (Store(name="air", left=84.0, per_day=1.0),)
    newcomer = replace(campaign.ship, stores=())
    assert stores.used(campaign, newcomer, hours=24).stores == (Store(name="Air", left=364.0 * 7),)
    assert not stores.used(campaign, replace(newcomer, crewed=False), hours=24).stores


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('target = 8\nchoices = [{ keeps = "successes" }]', "Only a pool"),
        ('target = 8\nchoices = [{ costs = [{ store = "fuel", amount = 1 }] }]', "Extra fuel"),
        ('dice = "d66"\ntarget = 8\nresults = [{ damage = "ones" }]', "cannot be counted"),
        ('target = 8\nmodifier = "-2 * nebula"', r"crosses\('nebula'\)"),
        ('target = 8\nmodifier = "ones"', "not known here"),
    ],
)
def test_a_mistake_in_a_choice_or_a_count_is_named(text, complaint):
    with pytest.raises(NavigatorError, match=complaint):
        check(text)


def test_a_field_keeps_a_name_that_formulas_now_have_too():
    fields = "".join(f'[[fields]]\nname = "{name}"\ndefault = 3\n' for name in ("ones", "extra", "store", "g", "au"))
    results = 'results = [{ on = "any", hours = "ones + extra + store + 2 * g / au" }]'
    own = rule(f'{fields}[between]\n[[between.checks]]\ndice = "d66"\ntarget = 2\n{results}')
    assert lone_jump(own, {"distance": 1}).odds().arrivals == ((11, 1),)
