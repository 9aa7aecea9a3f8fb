"""What a rule takes from unshared details, and what the GM wrote in one, reaches the players only by right."""

import msgspec
import pytest

from navigator.campaign.campaign import Campaign
from navigator.campaign.editing.details import sharing
from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_rule import OWN_BETWEEN, Between, Check, Outcome, Rule
from navigator.campaign.parts.own_rule import Table as RollTable
from navigator.campaign.records import Settings, Ship, System
from navigator.files.format import encode
from navigator.homebrew.adoption import adopting
from navigator.homebrew.files import preset
from navigator.players.mentions import deciding, undecided
from tests.play.table import Table
from tests.play.twins import outlets
from tests.play.twins.test_built_systems import GOOD, given, sector


def theirs(table):
    return table.on_air.shown().campaign


@pytest.mark.parametrize("other", [{"UWP": "X867949-C"}, {"UWP": "A860949-C"}, {"PBG": "710"}, {"Zone": "R"}])
def test_an_unshared_starport_sea_giant_or_zone_changes_no_byte(other, tmp_path):
    assert outlets.differences(given(sector(), tmp_path), given(sector(**other), tmp_path)) == {}


def test_a_crew_learns_them_by_going_there_or_by_being_given_the_details():
    table = Table(sector(Zone="A"))
    facts = {"starport": "A", "gas_giants": 2, "water": True, "size": 8, "zone": "amber"}
    assert not theirs(table).systems["tamsin"].rules
    table.session.apply(sharing(table.campaign, ["zone"], shared=True))
    assert theirs(table).systems["tamsin"].rules == {OWN_BETWEEN: {"zone": "amber"}}
    table.plot_to("Far")
    table.roll(*GOOD)
    table.roll(*GOOD)
    assert table.ship.location.system == "far" and theirs(table).systems["tamsin"].rules == {OWN_BETWEEN: facts}
    for _ in range(2):
        table.session.document.undo()
    assert theirs(table).systems["tamsin"].rules == {OWN_BETWEEN: {"zone": "amber"}}


def test_the_route_offered_first_keeps_out_of_a_red_zone_that_the_crew_has_not_been_told_of():
    campaign = sector(Zone="R")
    ways_round = [System(id=f"s{y}", name=f"Stop {y}", x=0.0, y=y, details=(("UWP", "A555555-9"),)) for y in (1.0, 3.0)]
    campaign.apply(campaign.edit("", ways_round))
    campaign.apply(campaign.edit("", adopting(campaign, preset("cepheus"))))
    table = Table(campaign)
    table.plot_to("Far")
    assert table.plotter.option.secret and "tamsin" not in [hop.target for hop in table.plotter.option.truth.hops]
    table.session.apply(sharing(table.campaign, ["UWP", "PBG", "Zone"], shared=True))
    assert not any(option.secret for option in table.plotter.options)


def under(rule, secret):
    records = [
        System(id="home", name="Home", x=0.0, y=0.0),
        System(id="far", name="Far", x=0.0, y=1.0),
        System(id="secret", name=secret, x=9.0, y=9.0, known="hidden"),
        Ship(id="ship", name="Marigold", location=Location(system="home"), crewed=True),
    ]
    campaign = Campaign(Settings(id="twins", active_ship="ship"), records)
    campaign.apply(campaign.edit("", adopting(campaign, rule)))
    return Table(campaign)


def test_the_words_of_a_gms_rule_that_name_a_secret_are_kept_back_and_it_plays_the_same():
    row = Outcome(on="1-6", name="Nyx calls", text="A voice from Nyx.", hours="5")
    check = Check(name="Slip past Nyx", target="8", results=(Outcome(table="Whispers of Nyx"),))
    rule = Rule(
        description="All roads lead to Nyx.",
        between=Between(hours="10", checks=(check,)),
        tables=(RollTable(name="Whispers of Nyx", secret=False, rows=(row,)),),
    )
    table = under(rule, "Nyx")
    table.on_air.watch(table, True)
    assert [one.secret for one in undecided(table.campaign)] == ["Nyx"]
    table.plot_to("Far")
    assert table.plotter.option.believed.endings.likely_hours == table.plotter.option.truth.endings.likely_hours
    table.runner.go("type", confirmed=True)
    assert "Nyx" not in str(outlets.on_air(table))
    table.runner.cancel()
    table.roll("2", "1")
    assert table.campaign.settings.clock == 15
    assert b"Nyx" not in encode(theirs(table)) and "Nyx" not in str(outlets.on_air(table))
    table.session.apply(deciding(table.campaign, [(undecided(table.campaign)[0], True)]))
    assert theirs(table).settings.own_rule.description == rule.description
    assert b"A voice from Nyx" in msgspec.json.encode(list(theirs(table).log.values()))


def test_a_presets_own_words_name_nothing():
    assert undecided(under(preset("cepheus"), "Navigator").campaign) == []
