"""Moving planets together with contacts, intercepts, wings, secrets, saving and missions."""

import math

import pytest
from msgspec.structs import replace

from navigator.campaign.parts.fleet_state import Sensors
from navigator.campaign.records import Ship
from navigator.campaign.space.ephemeris import xy_of
from navigator.campaign.space.whereabouts import location_of, orbit_of
from navigator.export.page.data import PageData
from navigator.export.page.keys import key_of
from navigator.files.samples import load_sample
from navigator.play.mission_control import MissionControl
from navigator.players.campaign import players_campaign
from navigator.render.draw.theme import theme
from navigator.travel.plan.launch_windows import launch_windows
from tests.play.table import Table
from tests.travel.voyages import RULES

DAY = 24.0


def sol(**settings):
    """Without the encounter that waits at Mars."""
    campaign = load_sample("sol")
    campaign.apply(campaign.edit("", [replace(campaign.settings, **settings)], drop=campaign.encounters.values()))
    return Table(campaign)


def apart(campaign, first, second):
    return math.dist(*(xy_of(orbit_of(campaign, location)) for location in (first, second)))


def fly(table):
    table.roll()
    for _ in range(20):
        if table.ship.trip:
            table.runner.advance("arrival")
    assert not table.ship.trip


@pytest.mark.parametrize(("start", "steps"), [(0, 1), (0, 7), (600, 1)])
def test_a_long_wait_halts_when_a_planet_brings_a_ship_into_range(start, steps):
    table = sol(clock=start * DAY)
    picket = Ship(id="picket", name="Picket", known="hidden", location=table.at("Mars"))
    table.session.apply(table.campaign.edit("", drop=[table.named("Tin Ox")]))
    table.session.put("", picket, replace(table.ship, sensors=Sensors(orbits=1.0)))
    for step in range(1, steps + 1):
        if not table.campaign.encounters:
            table.runner.advance_to((start + 700 * step / steps) * DAY)
    assert [one.contact for one in table.campaign.encounters.values()] == ["sees"]
    assert apart(table.campaign, table.ship.location, picket.location) == pytest.approx(1, abs=0.002)
    opposition = 1165 if start else 400  # the days of those in March 2153 and February 2151
    assert 0 < opposition - table.campaign.settings.clock / DAY < 100


@pytest.mark.parametrize("thrust", [0.02, 1.0])
def test_a_ship_meets_one_that_is_flying_between_moving_bodies(thrust):
    table = sol()
    table.session.put("", replace(table.ship, rules={"thrust": {"thrust": thrust}}))
    table.runner.advance_to(15 * DAY)
    table.plotter.chase(table.named("Tin Ox"))
    fly(table)
    assert apart(table.campaign, table.ship.location, table.named("Tin Ox").location) < 0.005


def test_a_wing_keeps_to_its_weakest_drive_and_a_saved_flight_ends_as_planned():
    table, alone = sol(), sol()
    tug = Ship(id="tug", location=table.ship.location, leader=table.ship.id, rules={"thrust": {"thrust": 0.005}})
    table.session.put("", tug)
    alone.session.put("", replace(alone.ship, rules=tug.rules))
    for one in (table, alone):
        one.plot_to("Mars")
    hours = table.plotter.option.truth.hours
    assert hours == pytest.approx(alone.plotter.option.truth.hours)
    table.runner.set_play_out(True)
    table.roll()
    table.runner.advance_to(hours / 3)
    table.reopen()
    while table.ship.trip:
        table.runner.advance("arrival")
    assert table.campaign.settings.clock == pytest.approx(hours)
    assert table.campaign.ships["tug"].location == table.ship.location == table.at("Mars")


def test_a_ship_at_a_hidden_planet_moves_on_the_players_map_too():
    table = sol()
    table.session.put("", replace(table.named("Earth"), known="hidden"))
    table.session.players()
    table.runner.advance_to(90 * DAY)
    for players in (table.session.players(), players_campaign(RULES, table.campaign)):
        assert not players.ship.location.place
        assert xy_of(orbit_of(players, players.ship.location)) == pytest.approx(
            xy_of(orbit_of(table.campaign, table.ship.location))
        )


def test_each_later_stage_is_planned_for_its_own_hour():
    table = sol()
    table.runner.place(replace(table.at("Earth"), surface=""))
    table.session.put("", replace(table.campaign.settings, rules={"thrust": {"launch_minutes": 200 * DAY * 60}}))
    table.plot_to("Mars")
    planned = table.plotter.option.truth
    later = sol(clock=200 * DAY)
    later.plot_to("Mars")
    assert planned.stages[1].plan.hours == pytest.approx(later.plotter.option.truth.hours)
    table.roll()
    while table.ship.trip:
        table.roll() if table.runner.can_go else table.runner.advance("arrival")
    assert table.campaign.settings.clock == pytest.approx(planned.hours)


@pytest.mark.parametrize("between", ["psiwars", "ffg", "moo3", "brp"])
def test_constant_thrust_goes_with_any_game(between):
    table = sol(interstellar=between)
    table.plot_to("Titan")
    hours = table.plotter.option.truth.hours
    fly(table)
    assert (table.ship.location, table.campaign.settings.clock) == (table.at("Titan"), pytest.approx(hours))


def test_the_samples_mission_can_be_won_only_in_the_window():
    table = sol()
    [mission] = table.campaign.missions.values()
    control = MissionControl(table.on_air)
    control.begin(mission)
    route = table.plotter.option.truth
    windows = launch_windows(RULES, table.campaign, table.ship, route.steps)
    leaves, takes = windows.leaving[windows.best], windows.taking[windows.best]
    assert takes < 20 * DAY < route.hours and leaves + takes < mission.deadline
    table.runner.advance_to(leaves)
    fly(table)
    control.finish(table.campaign.missions[mission.id])
    assert table.campaign.missions[mission.id].objectives[1].state == "met"


def test_the_live_page_has_the_planets_where_the_clock_has_brought_them():
    campaign = sol().campaign
    page = PageData(RULES, campaign, theme("dark"), lambda record: False)
    campaign.apply(edit := campaign.edit("", [replace(campaign.settings, clock=100 * DAY)]))
    page.update(edit, watched=campaign.systems)
    for place in campaign.places.values():
        shown, orbit = page.tables["places"][key_of(place.id)], orbit_of(campaign, location_of(place))
        assert (
            tuple(shown["at"]["orbit"][:2]) == pytest.approx((orbit.degrees, orbit.radius), abs=1e-3)
            or not orbit.radius
        )
