"""Rules written as data: their odds against brute force and against flights, their routes, and their secrets."""

import itertools
import tomllib
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from navigator.campaign.own_records import RollTable
from navigator.campaign.parts.own_parts import Hazard, Store
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Lane, Region, Terrain
from navigator.dice.notation import read_dice
from navigator.errors import NavigatorError
from navigator.files.format import encode
from navigator.generate.galaxy import generate_galaxy
from navigator.homebrew.files import preset, preset_ids, read_rule, rule_text
from navigator.homebrew.formulas import formula
from navigator.homebrew.tables import read_rows
from navigator.rulesets import rulebook
from navigator.rulesets.own.calculators import lone_jump
from navigator.travel.fly import encounters
from navigator.travel.plan.supplies import outlook
from navigator.travel.stages.run import Run
from tests.play.table import Table
from tests.rulesets.own.games import journey, playing
from tests.travel.sectors import at, place, row, sector

HOUSE = """
[[fields]]
name = "pilot"
default = 1
[between]
range = 2
hours = "a day a parsec"
fuel = "10 fuel a jump"
costs = [{ store = "Credits", amount = "100 * distance" }]
refuel = [{ hours = "3 hours" }]
[[between.checks]]
name = "Pilot"
modifier = "Pilot"
target = 8
results = [{ on = "failure", table = "Misses" }]
[[tables]]
name = "Misses"
rows = [
    { on = "1-3", text = "Space whales", hours = "time" },
    { on = "4-5", text = "A rock", damage = "2d6" },
    { on = "6", text = "Far away", arrive = "star-near-start" },
]
"""
PASSES = 21 / 36  # 7 or more on 2d6


def rule(text=HOUSE):
    return read_rule(tomllib.loads(text))


def one_check(check, given=""):
    return lone_jump(rule(f"[between]\n[[between.checks]]\n{check}\n{given}"), {"distance": 1})


def test_a_house_rule_gives_its_time_fuel_and_endings():
    route = journey(playing(rule()), "D")
    assert (route.hours, route.fuel, route.success) == (144, 30, pytest.approx(PASSES**3))
    assert route.endings.arrives == pytest.approx((1 - (1 - PASSES) / 6) ** 3) and route.endings.exact


@pytest.mark.parametrize(
    ("check", "chance"),
    [
        ('kind = "under"\ndice = "3d6"\ntarget = 10', 108 / 216),
        ('kind = "percentile"\ntarget = 40\nmodifier = 15', 0.55),
        ('kind = "pool"\ndice = "d6"\nmodifier = 3\nhit = 5\ntarget = 2', 7 / 27),
        (
            'kind = "bands"\nmodifier = 1\nresults = [{ on = "6-", fails = true }, { on = "7-9" }, { on = "10+" }]',
            26 / 36,
        ),
        ('dice = "d20"\ntarget = 2\nmodifier = 5\nresults = [{ on = "natural 1", fails = true }]', 0.95),
    ],
)
def test_each_kind_of_check(check, chance):
    assert one_check(check).odds().success == pytest.approx(chance)


def test_the_cepheus_jump_against_every_throw():
    totals = [a + b for a, b in itertools.product(range(1, 7), repeat=2)]
    rolls = [jump + engineering + 2 - 8 - 2 for engineering, jump in itertools.product(totals, repeat=2)]
    odds = lone_jump(preset("cepheus"), {"distance": 1, "engineering": 2, "unrefined": True}).odds()
    assert odds.success == pytest.approx(sum(total >= 8 for total in rolls) / 1296)
    assert odds.values["misjump"] == pytest.approx(sum(total <= 0 for total in rolls) / 1296)


@pytest.mark.parametrize(("own", "given"), [(preset("swn"), {"rutter": "none", "pilot": 3}), (rule(), {"hull": 7})])
def test_odds_are_what_rolling_gives(own, given):
    passage, random = lone_jump(own, {"distance": 1, **given}), Random(1)
    results = [Run(passage, random).finish() for _ in range(3000)]
    arrived, odds = [one.hours for one in results if one.status == "ready"], passage.odds()
    assert len(arrived) / 3000 == pytest.approx(sum(chance for _, chance in odds.arrivals), abs=0.025)
    assert sum(arrived) / 3000 == pytest.approx(sum(hours * chance for hours, chance in odds.arrivals), rel=0.06)
    assert sum(one.status == "destroyed" for one in results) / 3000 == pytest.approx(odds.destroyed, abs=0.02)


def test_a_route_stops_for_fuel_where_it_must():
    campaign = playing(rule(), fuel=20.0, tank=20.0, dry="C")
    assert [(step.kind[:6], step.start.system) for step in journey(campaign, "D").steps] == [
        ("jump", "A"),
        ("refuel", "B"),
        ("jump", "B"),
        ("jump", "C"),
    ]


def test_a_gap_wider_than_the_range_is_crossed_only_by_empty_hexes():
    campaign = playing(preset("cepheus"), {"A": (0.0, 0.0), "B": (0.0, 4.0)}, rules={"own": {"tank": 80}})
    campaign.apply(campaign.edit("", [replace(campaign.settings, grid="hex", grid_size=1.0)]))
    with pytest.raises(NavigatorError, match="No route"):
        journey(campaign, "B")
    campaign.apply(campaign.edit("", [replace(campaign.settings, rules={"own": {"empty_hexes": True}})]))
    assert [step.end.point for step in journey(campaign, "B").steps if step.hops] == [(0, 2), None]


def test_a_miss_is_flown_paid_for_and_kept_from_the_players():
    table = Table(
        playing(rule(), stores=(Store(name="credits", left=500.0), Store(name="Food", left=3.0, per_day=1.0)))
    )
    table.plotter.aim(at("B"))
    lines = [(line.text, line.value) for line in outlook(table.plotter.option.truth).lines]
    # The food lasts three days, and a trip whose roll is missed takes longer than that.
    assert [text for text, _ in lines] == ["credits left on arrival", "Food may run out"] and lines[0][1] == "300"
    table.roll("6", "2")
    assert (table.campaign.settings.clock, table.ship.fuel) == (96, 130)
    assert [store.left for store in table.ship.stores] == [300, -1] and "Kestrel has run out of Food." in table.said
    assert b"whales" in encode(table.campaign) and b"whales" not in encode(table.on_air.shown().campaign)


def test_a_ship_thrown_off_course_is_astray_and_can_go_on():
    table = Table(playing(rule()))
    table.plotter.aim(at("B"))
    table.roll("2", "6")
    table.reopen()
    assert (table.ship.status, table.ship.location) == ("adrift", at("C"))
    table.roll("12")
    assert (table.ship.status, table.ship.location) == ("ready", at("B"))


def test_a_secret_field_stays_with_the_gm():
    own = rule(HOUSE.replace("default = 1", "default = 1\nsecret = true"))
    table = Table(playing(own, rules={"own": {"pilot": -77}}))
    table.plotter.aim(at("B"))
    assert (table.plotter.option.truth.success, table.plotter.option.believed.success) == (0, pytest.approx(PASSES))
    assert b"-77" not in encode(table.on_air.shown().campaign)


@pytest.mark.parametrize("id", preset_ids())
def test_a_rule_reads_back_as_it_was_saved(id):
    assert rule(rule_text(preset(id))) == preset(id)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('modifier = "Pilot"', 'modifier = "pilto"', r"Modifier.*Did you mean “pilot”"),
        ("range = 2", "rnage = 2", "Did you mean “range”"),
        ('"2d6"', '"900d900"', "at most 40 dice"),
        ('"a day a parsec"', repr("__import__('os').system('x')"), "A formula has only|no function"),
        ('"a day a parsec"', '"' + "-" * 200 + '1"', "nested at most"),
        ('on = "4-5"', 'on = "4"', "No row covers a roll of 5"),
    ],
)
def test_a_mistake_is_named(old, new, complaint):
    with pytest.raises(NavigatorError, match=complaint):
        rule(HOUSE.replace(old, new))


@settings(max_examples=300)
@given(st.text("0123456789dD%+-*/^()=<>,.' xaijmnpy\n\t|", max_size=24))
def test_any_text_is_read_or_refused_in_words(text):
    for read in (
        lambda: formula(text).spread(dict.fromkeys(formula(text).names, 2)),
        lambda: read_rows(text),
        lambda: read_dice(text),
    ):
        try:
            assert read() is not None
        except NavigatorError as error:
            assert str(error)


def mines(**hazard):
    own = Hazard(name="Minefield", modifier=-20, damage="2d6", feels="Something clangs on the hull.", **hazard)
    field = Terrain(id="mines", system="A", hazard=own, known="hidden", shape=Circle((20.0, 0.0), 3.0))
    start = replace(at("A"), square=(0.0, 0.0))
    return sector(
        row("A"), place("A-far", 35, 0), field, location=start, crewed=True, shields=0, full_shields=0, armor=0, hull=8
    )


def test_a_hazard_of_the_gms_own_hinders_harms_and_is_felt():
    table = Table(mines())
    table.plot_to("A-far")
    option = table.plotter.option
    assert (option.believed.success, option.truth.success) == pytest.approx((0.36, 0.16))
    assert option.truth.endings.destroyed == pytest.approx(0.84 * 15 / 36)
    table.roll("50")
    told = str(table.on_air.shown().campaign.log)
    assert table.ship.hull < 8 and "clangs" in told and "Minefield" not in told


@pytest.mark.parametrize("ruleset", ["psiwars", "ffg", "brp"])
def test_a_hazard_between_the_stars_makes_each_games_check_harder(ruleset):
    storm = Region(id="storm", hazard=Hazard(modifier=-2), shape=Circle((6.0, 0.0), 2.0))
    clear, rough = (
        sector(row("AB", 12.0), Lane(id="AB", a="A", b="B"), *extra, ruleset=ruleset, local="plain")
        for extra in ([], [storm])
    )
    assert 0 < journey(rough, "B").success < journey(clear, "B").success


def test_tables_name_an_ffg_incident_and_bring_encounters_in_a_territory():
    rows = (("1-6", "Mynocks"),)
    land = Region(id="land", kind="territory", shape=Circle((0.0, 0.0), 900.0))
    tables = [
        RollTable(id="a", name="Incidents", rows=rows, use="incident"),
        RollTable(id="b", name="Patrols", rows=rows, use="encounter", where="land", chance=100),
    ]
    table = Table(sector(row("AB", 700.0), land, *tables, ruleset="ffg", local="plain", crewed=True))
    table.plotter.aim(at("B"))
    table.roll("ff")
    table.runner.pass_by()
    table.runner.advance("arrival")
    assert any("Incidents, " in said and "Mynocks" in said for said in table.said)
    assert [one.name[:7] for one in encounters.waiting(table.campaign)] == ["Patrols"]
    assert b"Mynocks" not in encode(table.on_air.shown().campaign)


def test_a_generated_galaxy_does_not_repeat_itself_and_has_hooks_aims_and_secrets():
    campaign = generate_galaxy(rulebook(), 200, 5, "wcrpg", interiors=True)
    things = [*campaign.systems.values(), *campaign.places.values()]
    assert max(Counter(thing.description for thing in things if thing.description).values()) <= 3
    assert all(one.notes.startswith("Hook: ") and dict(one.shared)["Population"] for one in campaign.systems.values())
    assert all(one.notes.startswith("Aim: ") for one in campaign.factions.values())
    assert any(place.known == "hidden" for place in campaign.places.values())
