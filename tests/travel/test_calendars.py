"""Each game begins on its own calendar."""

import pytest
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import System
from navigator.campaign.time.calendar import date_of
from navigator.files.samples import load_sample
from navigator.rulesets import rulebook
from navigator.travel.calendars import following_the_game
from tests.travel.sectors import place


@pytest.mark.parametrize(
    ("game", "first_day"),
    [
        ("wcrpg", "2669.001 00:00"),
        ("ffg", "0.001 ABY 00:00"),
        ("cepheus", "1105.001 00:00"),
        ("swn", "1 Jan 3200 00:00"),
        ("psiwars", "Day 1 00:00"),
        ("brp", "Day 1 00:00"),
    ],
)
def test_a_new_campaign_has_its_games_calendar(game, first_day):
    assert date_of(rulebook().settings_for(game, "id"), 0) == first_day


@pytest.mark.parametrize(("chosen", "year"), [({}, 0), ({"start_year": 2654}, 2654), ({"clock": 5}, 2669)])
def test_a_change_of_game_changes_only_a_calendar_that_nobody_has_chosen_or_used(chosen, year):
    campaign = Campaign(replace(rulebook().settings_for("wcrpg", "id"), **chosen))
    switched = following_the_game(rulebook(), campaign, replace(campaign.settings, interstellar="ffg"))
    assert (switched.interstellar, switched.start_year) == ("ffg", year)


@pytest.mark.parametrize(("built", "local"), [([], "plain"), ([System(id="A", x=0, y=0), place("A1", 1, 1)], "wcrpg")])
def test_a_change_of_game_takes_the_old_games_gauges_from_a_campaign_with_nothing_built(built, local):
    campaign = Campaign(rulebook().settings_for("wcrpg", "id"), built)
    assert following_the_game(rulebook(), campaign, replace(campaign.settings, interstellar="ffg")).local == local


def test_the_ffg_sample_has_its_games_year_under_an_era_of_its_own():
    settings = load_sample("ffg").settings
    assert [date_of(settings, 24 * days) for days in (0, 368)] == ["19.001 YR 00:00", "20.001 YR 00:00"]
