"""A system that is built from details that the players lack tells them nothing until they have a right to know."""

import pytest
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Settings, Ship, System
from navigator.campaign.space.indexes import places_in
from navigator.campaign.space.whereabouts import location_of
from navigator.campaign.space.worlds import main_world
from navigator.export.page import page
from navigator.generate.replacement import replace_interior
from navigator.homebrew.adoption import adopting
from navigator.homebrew.files import preset
from navigator.rulesets import rulebook
from navigator.travel.fly.reveals import revealing
from tests.play.table import Table
from tests.play.twins import outlets

TAMSIN = {"UWP": "A867949-C", "PBG": "712", "Stars": "G2 V", "Worlds": "9", "Bases": "N"}
GOOD = ("12", "6", "12", "12")  # the plot, its time, the engineer and the jump


def sector(**details):
    """Tamsin is built. It is two hexes from the ship and two from Far, so the ship must refuel there."""
    ends = (("UWP", "A555555-9"), ("PBG", "100"))
    records = [
        System(id="home", name="Home", x=0.0, y=0.0, details=ends),
        System(id="tamsin", name="Tamsin", x=0.0, y=2.0, details=tuple((TAMSIN | details).items())),
        System(id="far", name="Far", x=0.0, y=4.0, details=ends),
        Ship(id="ship", name="Marigold", location=Location(system="home"), crewed=True, fuel=40.0),
    ]
    campaign = Campaign(Settings(id="twins", active_ship="ship"), records)
    campaign.apply(campaign.edit("", adopting(campaign, preset("cepheus"))))
    campaign.apply(replace_interior(campaign, "tamsin", "", rulebook().schemas))
    return campaign


def given(campaign, folder):
    table = Table(campaign.copy())
    table.on_air.watch(table, True)
    table.plot_to("Far")
    table.on_air.offer_choices(True)
    route = outlets.command_line(campaign, folder, ("route", "--to", "Tamsin", "--json"))
    return outlets.hand_outs(campaign) | outlets.cards(campaign) | outlets.on_air(table) | route


def seen(table):
    return {place.name for place in places_in(table.on_air.shown().campaign, "tamsin")}


@pytest.mark.parametrize("other", [{"UWP": "A3A1949-C"}, {"PBG": "732", "Worlds": "14"}, {"Stars": "G8 V M2 V"}])
def test_an_unshared_detail_changes_no_byte(other, tmp_path):
    first, second = sector(), sector(**other)
    assert first.places != second.places
    assert outlets.differences(given(first, tmp_path), given(second, tmp_path)) == {}


def test_a_card_gives_no_size_until_the_uwp_is_shared():
    table = Table(sector())
    assert b"main world's size" not in page(rulebook(), table.on_air.shown().campaign)
    system = table.campaign.systems["tamsin"]
    table.session.put("Share", replace(system, shared=system.details, details=()))
    assert b"""main world's size","8""" in page(rulebook(), table.on_air.shown().campaign)


def test_a_worlds_size_is_not_told_where_the_rules_do_not_ask_for_it(tmp_path):
    def built(diameter):
        system = System(id="tamsin", name="Tamsin", x=0.0, y=0.0, details=(("Diameter", diameter),))
        campaign = Campaign(Settings(id="twins"), [system])
        campaign.apply(replace_interior(campaign, "tamsin", "", rulebook().schemas))
        return outlets.hand_outs(campaign) | outlets.cards(campaign)

    assert outlets.differences(built("4000"), built("15000")) == {}


def test_sharing_a_detail_charts_what_it_gave_and_undo_takes_that_back():
    table = Table(sector())
    system = table.campaign.systems["tamsin"]
    table.session.put("Share", replace(system, shared=system.details[:1], details=system.details[1:]))
    assert main_world(table.on_air.shown().campaign, "tamsin").water == 70
    assert "Tamsin Highport" in seen(table)
    assert not [one for one in table.on_air.shown().campaign.places.values() if one.kind == "gas-giant"]

    table.session.put("Share", replace(system, shared=system.details[:4], details=system.details[4:]))
    assert {place.name for place in table.campaign.places.values()} - seen(table) == {"Tamsin Naval Base"}
    table.session.document.undo()
    table.session.document.undo()
    assert not seen(table) and table.on_air.shown().campaign.systems["tamsin"].mass is None


def test_the_gm_may_reveal_a_world_or_keep_it_back_from_a_crew_that_arrives():
    table = Table(sector())
    world = main_world(table.campaign, "tamsin")
    giant = next(place for place in table.campaign.places.values() if place.kind == "gas-giant")
    table.session.apply(revealing(table.campaign, [world], "charted"))
    assert "Tamsin" in seen(table) and giant.name not in seen(table)
    table.session.apply(revealing(table.campaign, [giant], "hidden"))
    table.runner.place(Location(system="tamsin"))
    assert "Tamsin Highport" in seen(table) and giant.name not in seen(table)


@pytest.mark.parametrize(
    ("uwp", "how"), [("A860949-C", "Buy refined fuel"), ("X860000-0", "Skim a gas giant"), ("X867000-0", "Draw water")]
)
def test_a_crew_refuels_there_on_its_own_route_and_charts_it(uwp, how):
    table = Table(sector(UWP=uwp, PBG="712" if "giant" in how else "710"))
    table.plot_to("Far")
    assert not table.plotter.option.secret and not table.plotter.option.truth.refusal
    table.roll(*GOOD)
    assert table.ship.location.system == "tamsin" and "Tamsin" in seen(table)
    assert "Tamsin Naval Base" not in seen(table)
    assert table.runner.stage.title == how
    if how != "Buy refined fuel":
        table.roll()  # the time that it takes
    table.roll(*GOOD)
    assert (table.ship.location.system, table.ship.trip) == ("far", None)


def test_a_crew_plots_to_the_main_world_and_a_system_built_round_it_is_charted_at_once():
    table = Table(sector())
    table.plotter.aim(location_of(main_world(table.campaign, "tamsin")))
    assert not table.plotter.option.secret
    table.roll(*GOOD)
    assert main_world(table.on_air.shown().campaign, "tamsin").diameter == 8 * 1600
    table.session.apply(replace_interior(table.campaign, "home", "", rulebook().schemas))
    assert main_world(table.on_air.shown().campaign, "home")
