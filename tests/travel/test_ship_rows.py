"""Each ship's figures, and the alarm for one that can only just get home."""

import pytest

from navigator.campaign.records import Ship
from navigator.rulesets import rulebook
from navigator.travel.words.ship_rows import ship_row
from tests.travel.sectors import at, changed, place, row, sector


def patrol(fuel, **fighter):
    """The carrier is 50 squares off, which at 5 squares a point is 10 fuel. A base is 100 squares off."""
    carrier = Ship(id="carrier", name="Ark", location=at("A0"), berths=4)
    places = [place("A0", 0, 0), place("A1", 50, 0), place("Abase", 50, 99, "base")]
    campaign = sector(row("A"), carrier, *places, location=at("A1"), fuel=fuel, tank=100, **fighter)
    return changed(campaign, "settings", active_ship="ship")


@pytest.mark.parametrize(
    ("fuel", "alarm"),
    [(21, None), (13, "Only just reaches Ark: 3 fuel to spare"), (6, "Cannot reach Ark: 4 fuel short")],
)
def test_the_alarm_is_for_the_way_back_to_the_carrier(fuel, alarm):
    campaign = patrol(fuel, home="carrier")
    found = ship_row(rulebook(), campaign, campaign.ship).alarm
    assert (found and found.text) == alarm


def test_a_ship_with_no_carrier_must_reach_fuel():
    campaign = patrol(21)
    assert ship_row(rulebook(), campaign, campaign.ship).alarm.text == "Only just reaches Abase: 1 fuel to spare"


def test_a_game_has_only_its_own_gauges():
    def gauges(**rules):
        campaign = sector(row("A"), **rules)
        return [reading.name for reading in ship_row(rulebook(), campaign, campaign.ship).readings]

    assert gauges() == ["fuel", "shields", "armor", "hull"]
    assert gauges(ruleset="ffg", local="plain") == []
    assert gauges(ruleset="ffg", local="plain", hull=5) == ["hull"]
