"""The presets on maps: a Traveller trader's calls, misjumps, the newer edition, and generated galaxies."""

import math
import re
from pathlib import Path

import pytest
from msgspec import inspect
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import fields_of
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_rule import Rule
from navigator.campaign.records import Ship, System
from navigator.campaign.space.grids import cell_of, hex_centre
from navigator.campaign.space.whereabouts import location_of
from navigator.campaign.space.worlds import gas_giants, main_world
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.files.saving import load
from navigator.generate.galaxy import generate_galaxy
from navigator.generate.replacement import replace_interior
from navigator.homebrew.adoption import adopting, declining, newer_preset
from navigator.homebrew.files import preset
from navigator.homebrew.formulas import FUNCTIONS
from navigator.homebrew.vocabulary import MEANINGS
from navigator.rulesets import rulebook
from navigator.travel.plan.journeys import plan_journey
from tests.play.table import Table
from tests.rulesets.own.games import journey, put
from tests.travel.sectors import at

ROOT = Path(__file__).parents[3]
PORT, DRY, WET = "A800000-A", "X400000-0", "X403000-0"


def traveller(*worlds, **ship):
    """Each world is its profile, its PBG and its zone. They lie down one column, two hexes apart, named from A."""
    systems = []
    for name, row, (uwp, pbg, zone) in zip("ABCDE", range(1, 11, 2), worlds, strict=False):
        x, y = hex_centre(1, row)
        systems.append(System(id=name, name=name, x=x, y=y, shared=(("UWP", uwp), ("PBG", pbg), ("Zone", zone))))
    settings = replace(rulebook().settings_for("cepheus", "s"), grid="hex", grid_size=1.0, planets_move=False)
    campaign = Campaign(settings, [*systems, Ship(id="ship", location=at("A"), crewed=True, rules={"own": ship})])
    campaign.apply(campaign.edit("", adopting(campaign, preset("cepheus"))))
    return campaign


def by_way_of(uwp, pbg="000", zone="", **ship):
    return traveller((PORT, "000", ""), (uwp, pbg, zone), (PORT, "000", ""), **ship)


def built(campaign, *systems):
    for system in systems:
        campaign.apply(replace_interior(campaign, system, "", rulebook().schemas))
    return campaign


def run_hours(diameter_km):
    return 2 * math.sqrt(100 * diameter_km * 1000 / 10) / 3600


def titles(route):
    return [stage.title for stage in route.stages]


def test_a_ship_runs_out_to_100_diameters_and_in_again():
    route = journey(by_way_of(DRY), "B")
    assert titles(route) == ["Outbound run", "Plotting", "Jump", "Inbound run"]
    assert route.hours == pytest.approx(run_hours(8 * 1600) + 3500 / 3600 + 169 + run_hours(4 * 1600))
    assert titles(journey(by_way_of(DRY), "B", rules={"own": {"too_close": True}})) == [
        "Plotting",
        "Jump",
        "Inbound run",
    ]


def test_a_ship_with_the_fuel_jumps_on_without_running_in():
    assert titles(journey(by_way_of(DRY, tank=80), "C")) == ["Outbound run", *["Plotting", "Jump"] * 2, "Inbound run"]


@pytest.mark.parametrize(
    ("uwp", "pbg", "source", "diameter"),
    [
        (WET, "000", "Draw water", 6400),
        (DRY, "001", "Skim a gas giant", 100_000),
        ("C400000-5", "000", "Buy unrefined fuel", 6400),
    ],
)
def test_the_default_ship_refuels_wherever_it_can_and_refines_it(uwp, pbg, source, diameter):
    route = journey(by_way_of(uwp, pbg), "C")
    assert titles(route)[3:6] == ["Inbound run", source, "Outbound run"]
    assert route.stages[3].plan.hours == route.stages[5].plan.hours == pytest.approx(run_hours(diameter))
    # Two 2d6 that come to 6 or less between them are a misjump; on unrefined fuel, 8 or less.
    assert route.endings.arrives == pytest.approx((1 - 15 / 1296) ** 2)
    assert journey(by_way_of(uwp, pbg, purifier=False), "C").endings.arrives == pytest.approx(
        (1 - 15 / 1296) * (1 - 70 / 1296)
    )


@pytest.mark.parametrize(("uwp", "pbg", "ship"), [(WET, "001", {"scoops": False}), ("XXXXXXX-X", "XXX", {})])
def test_there_is_no_fuel_without_scoops_or_where_nobody_has_surveyed(uwp, pbg, ship):
    assert "Not enough fuel" in journey(by_way_of(uwp, pbg, **ship), "C").refusal


def test_a_route_stops_in_a_red_zone_only_if_it_is_asked_or_allowed_to():
    campaign = by_way_of(WET, zone="R")
    with pytest.raises(
        NavigatorError, match=r"no stop at B, whose travel zone is “red”[.] Tick “Allow stops in red zones”"
    ):
        journey(campaign, "C")
    for asked in (journey(campaign, "C", via=(at("B"),)), journey(campaign, "C", rules={"own": {"allow_red": True}})):
        assert [hop.target for hop in asked.hops] == ["B", "C"]
    assert not journey(campaign, "B").refusal


def test_in_a_system_with_places_the_ship_skims_at_a_giant_and_ends_at_the_main_world():
    campaign = built(by_way_of(DRY, "002"), "A", "B", "C")
    route = journey(campaign, "C")
    skim = next(stage.step for stage in route.stages if stage.title == "Skim a gas giant")
    assert skim.start in map(location_of, gas_giants(campaign, "B"))
    assert route.stages[0].plan.hours == pytest.approx(run_hours(8 * 1600))
    assert all(first.end == second.start for first, second in zip(route.steps, route.steps[1:], strict=False))
    table = Table(campaign)
    table.plotter.aim(at("C"))
    jump = ("12", "1", "12", "12")  # the plot, its time, the engineer and the jump
    for dice in (jump, (), jump):
        table.roll(*dice)
        table.reopen()
    assert (table.ship.location, table.ship.status) == (location_of(main_world(campaign, "C")), "ready")


def test_a_ship_at_the_main_world_flies_to_the_giant_to_skim():
    campaign = built(by_way_of(DRY, "001"), "B")
    put(campaign, campaign.ship, location=location_of(main_world(campaign, "B")), fuel=0.0)
    [giant] = gas_giants(campaign, "B")
    offers = {one.label: one.unavailable for one in rulebook().interstellar(campaign).offers(campaign, campaign.ship)}
    assert offers["Skim a gas giant"] == f"Fly to {giant.name} first."
    route = journey(campaign, "C")
    assert titles(route)[:2] == ["Transit", "Skim a gas giant"] and route.steps[0].end == location_of(giant)
    assert not route.refusal


@pytest.mark.parametrize(("direction", "cell"), [("1", (1, -1)), ("2", (5, 1)), ("4", (1, 7)), ("5", (-3, 5))])
def test_a_misjumps_direction_is_a_roll_like_any_other(direction, cell):
    table = Table(put(campaign := by_way_of(PORT), campaign.ship, location=at("B")))
    table.plotter.aim(at("C"))
    table.roll("12", "1", "2", "2", "2", "2", "21", direction)
    assert table.ship.status == "adrift" and cell_of(table.campaign.settings, table.ship.location.point) == cell


def test_a_campaign_with_the_older_preset_is_offered_the_new_one():
    campaign = load(ROOT / "tests" / "fixtures" / "released-2" / "mid-flight-cepheus.starmap")
    older, newer = campaign.settings.own_rule, newer_preset(campaign.settings)
    assert newer == preset("cepheus") and not older.between.standoff
    assert newer_preset(kept := declining(campaign.settings, newer)) is None and kept.own_rule.between == older.between
    campaign.apply(campaign.edit("", adopting(campaign, newer)))
    assert newer_preset(campaign.settings) is None and campaign.settings.shelved_rules == (older,)


@pytest.mark.parametrize("id", ["swn", "cepheus", "pool"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_generated_galaxy_lets_its_own_ship_get_everywhere_and_back(id, seed):
    campaign = generate_galaxy(rulebook(), 30, seed, id)
    ship = campaign.ship
    for system in campaign.systems.keys() - {ship.location.system}:
        course = Course(via=(Location(system=system),), end=ship.location, goal="jumps")
        assert not plan_journey(rulebook(), campaign, ship, course).refusal


def test_the_manual_has_all_that_a_rule_can_hold():
    def keys(schema):
        for field in (field for field in fields_of(schema) if field.name not in ("unknown", "calendar")):
            yield from (field.name, *field.choices)
            kind = getattr(field.type, "item_type", field.type)
            yield from keys(kind.cls) if isinstance(kind, inspect.StructType) else ()

    manual = (ROOT / "docs" / "rule-files.md").read_text(encoding="utf-8")
    named = {word for code in re.findall(r"`([^`\n]+)`", manual) for word in re.findall(r"[\w-]+", code)}
    assert {*keys(Rule), *FUNCTIONS, *(name.rstrip(":") for name in MEANINGS)} <= named
