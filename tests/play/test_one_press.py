"""One press of Roll flies a jump with its runs out and in, and passes nothing that the GM should be asked about."""

import re

import pytest
from msgspec.structs import replace

from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_rule import Outcome
from navigator.campaign.records import Encounter
from tests.play.table import Table
from tests.play.twins.test_built_systems import GOOD, sector


@pytest.fixture
def table():
    table = Table(sector())
    table.plot_to("Tamsin")
    return table


def test_one_press_is_the_whole_trip_and_one_step_to_undo(table):
    before = table.campaign.copy()
    table.roll(*GOOD)
    assert (table.ship.location.system, table.ship.trip, len(table.campaign.log)) == ("tamsin", None, 4)
    assert table.ship.last_roll.flown == (entries := tuple(table.campaign.log))
    assert table.ship.last_roll.entry == entries[2]  # the jump's result stays on show
    table.session.document.undo()
    assert table.campaign == before and table.plotter.drafting


def test_nothing_changes_until_the_last_die_is_typed(table):
    before = table.campaign.copy()
    table.runner.go("type")
    while "Engineering" not in table.runner.run.ask.label:
        table.runner.run.roll()
        table.runner.answered()
    table.runner.cancel()
    assert table.campaign == before


def test_the_table_is_told_each_rolls_target_for_the_ship_as_it_will_then_be():
    campaign = sector(UWP="C860949-C", PBG="700")
    ship = replace(campaign.ship, location=Location(system="tamsin"), fuel=0.0, rules={"own": {"purifier": False}})
    campaign.apply(campaign.edit("", [ship]))
    table = Table(campaign)
    table.plot_to("Far")
    table.runner.go("type")
    prompts = []
    for typed in ("12", "6", "6", "12"):
        prompts.append(table.on_air.frame().prompt.text)
        table.runner.run.type(typed)
        table.runner.answered()
    # Navigation 1 + 4 - 2 hexes; engineering 2; and 2 off the jump for the unrefined fuel that it has just bought.
    assert [re.findall(r"(\d+) or more", text) for text in prompts] == [["5"], [], ["6"], ["10"]]


def test_it_stops_in_port_on_the_way(table):
    table.plot_to("Far")
    table.roll(*GOOD)
    assert (table.ship.location.system, table.ship.fuel) == ("tamsin", 0)


def test_playing_it_out_still_takes_one_stage(table):
    table.runner.set_play_out(True)
    table.runner.go("roll")
    assert (len(table.campaign.log), table.campaign.settings.clock) == (1, 0)


def test_an_encounter_at_the_jumps_end_halts_it_before_the_run_in(table):
    table.session.put("Plan", Encounter(id="trap", name="Customs", system="tamsin"))
    table.roll(*GOOD)
    assert table.runner.unanswered and table.ship.trip


def test_the_risk_of_the_jump_is_asked_about_before_the_run_out(table):
    rule = table.campaign.settings.own_rule
    engineering, jump = rule.between.checks
    fatal = replace(engineering, results=(Outcome(on="failure", damage="100000"),))
    rule = replace(rule, between=replace(rule.between, checks=(fatal, jump)))
    table.session.put("Edit", replace(table.campaign.settings, own_rule=rule))
    table.runner.go("roll")
    assert table.runner.confirming and table.ship.location == Location(system="home") and not table.campaign.log
    assert table.runner.risk("roll") == pytest.approx(10 / 36)  # 2d6 + 2 comes to less than 8
