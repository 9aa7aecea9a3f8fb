import math

import pytest
from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.editing.orbits import kept_in_step, moved_to, setting_in_motion
from navigator.campaign.parts.locations import Location, Orbit, orbit_at
from navigator.campaign.parts.motion import Motion
from navigator.campaign.records import Place, Settings, System
from navigator.campaign.space.ephemeris import depends_on_hour, ellipse_of, position_of, xy_of
from navigator.campaign.space.whereabouts import orbit_of, satellite_orbit
from navigator.geometry.scene import Sheet
from navigator.geometry.spread import spread_degrees
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook

DAY = 24.0
YEAR = 365.25636 * DAY


def system(*places, moving=True, clock=0.0, **fields):
    star = System(id="s", name="Sun", x=0.0, y=0.0, model="orbits", **fields)
    return Campaign(Settings(id="c", planets_move=moving, clock=clock), [star, *places])


def body(id="p", orbit=None, **fields):
    return Place(id=id, system="s", name=id, orbit=orbit or orbit_at(0, 1.0), **{"kind": "planet"} | fields)


def wait(campaign, hours):
    campaign.apply(campaign.edit("", [replace(campaign.settings, clock=campaign.settings.clock + hours)]))


def xy(campaign, id="p", hour=None):
    return xy_of(position_of(campaign, campaign.places[id], hour))


@pytest.mark.parametrize(("au", "mass", "years"), [(1, 1, 1), (4, 1, 8), (1, 4, 0.5), (9, 0.25, 54)])
def test_a_period_follows_keplers_third_law(au, mass, years):
    campaign = system(body(orbit=orbit_at(0, au)), mass=mass)
    assert xy(campaign, hour=years * YEAR / 4) == pytest.approx((0, au), abs=1e-9)


def test_a_typed_period_comes_first_and_a_body_may_go_clockwise_or_stay_put():
    campaign = system(
        body(motion=Motion(period=8)),
        body("back", motion=Motion(period=8, retrograde=True)),
        body("buoy", motion=Motion(fixed=True)),
        clock=2 * DAY,
    )
    found = [axis for id in ("p", "back", "buoy") for axis in xy(campaign, id)]
    assert found == pytest.approx([0, 1, 0, -1, 1, 0], abs=1e-9)


@pytest.mark.parametrize("eccentricity", [0.1, 0.6, 0.99])
def test_an_ellipse_sweeps_equal_areas_in_equal_times(eccentricity):
    campaign = system(body(orbit=orbit_at(90, 2.0), motion=Motion(period=100, eccentricity=eccentricity, periapsis=90)))
    assert xy(campaign, hour=0) == pytest.approx((0, 2 * (1 - eccentricity)), abs=1e-9)
    assert xy(campaign, hour=50 * DAY) == pytest.approx((0, -2 * (1 + eccentricity)), abs=1e-9)
    a_day = math.pi * 2 * 2 * math.sqrt(1 - eccentricity**2) / 100
    for day in (7, 31, 50, 88):
        (x, y), (u, v) = xy(campaign, hour=day * DAY), xy(campaign, hour=(day + 0.001) * DAY)
        assert (x * v - y * u) / 2 == pytest.approx(a_day / 1000, rel=1e-4)


def test_moons_bases_and_ships_in_orbit_go_with_their_planet():
    moon = body("moon", orbit_at(0, 384_400.0), kind="moon", parent="p")
    campaign = system(body(roche_km=18_400.0), moon, clock=YEAR / 2)
    circling = Location(system="s", around="p", orbit=Orbit(1, 9000.0))
    for location in (Location(system="s", place="moon"), Location(system="s", place="p", surface=""), circling):
        assert xy_of(orbit_of(campaign, location)) == pytest.approx((-1, 0), abs=1e-9)
    assert satellite_orbit(campaign, circling) == circling.orbit
    assert ellipse_of(campaign, moon).period / DAY == pytest.approx(27.3, abs=0.1)  # as the Moon does
    adrift = Location(system="s", orbit=Orbit(1, 1.0))
    assert orbit_of(campaign, adrift) == adrift.orbit


def test_starting_and_stopping_the_planets_moves_nothing_at_that_hour():
    campaign = system(body(orbit=Orbit(2, 1.0)), body("next", Orbit(2, 1.2)), moving=False, clock=5000.0)
    sheet = Sheet("orbits", "s")
    drawn = spread_degrees(campaign, sheet)
    assert not depends_on_hour(campaign) and position_of(campaign, campaign.places["p"], 9e9) == Orbit(2, 1.0)
    campaign.apply(setting_in_motion(campaign, True))
    assert depends_on_hour(campaign, "s") and position_of(campaign, campaign.places["p"]) == Orbit(2, 1.0)
    assert spread_degrees(campaign, sheet) == drawn
    wait(campaign, 1)
    assert spread_degrees(campaign, sheet) == pytest.approx(drawn, abs=0.1)
    wait(campaign, YEAR / 4 - 1)
    assert position_of(campaign, campaign.places["p"]).degrees == pytest.approx(225)
    assert not spread_degrees(campaign, sheet)
    campaign.apply(setting_in_motion(campaign, False))
    wait(campaign, 1234)
    assert position_of(campaign, campaign.places["p"]).degrees == pytest.approx(225)


def test_a_body_goes_where_it_is_put_and_no_edit_makes_another_jump():
    campaign = system(body(motion=Motion(eccentricity=0.5)), body("other", orbit_at(10, 3.0)), clock=3000.0)

    def edit(record, **changes):
        campaign.apply(campaign.edit("", kept_in_step(campaign, record, replace(record, **changes))))

    def directions():
        return [position_of(campaign, place).degrees for place in campaign.places.values()]

    campaign.apply(campaign.edit("", [moved_to(campaign, campaign.places["p"], orbit_at(180, 3.0))]))
    assert xy(campaign) == pytest.approx((-3, 0)) and campaign.places["p"].orbit.radius == 2
    wait(campaign, 700)
    before = directions()
    edit(campaign.systems["s"], mass=9.0)
    wait(campaign, 0)
    assert directions() == pytest.approx(before)
    wait(campaign, 700)
    before, other = directions(), campaign.places["other"]
    edit(other, orbit=replace(other.orbit, radius=7.0))
    assert directions() == pytest.approx(before)
    other = campaign.places["other"]
    edit(other, orbit=replace(other.orbit, quadrant=4))
    assert directions()[1] == 315


def test_the_players_see_a_contact_where_it_really_is():
    giant = body(kind="gas-giant", known="detected", gravity=3.0, motion=Motion(eccentricity=0.3))
    moon = body("moon", Orbit(1, 5e5), kind="moon", parent="p", known="detected")
    campaign = system(giant, moon, clock=4321.0, star="red", mass=0.2)
    players = players_campaign(rulebook(), campaign)
    assert [xy(players, id) for id in ("p", "moon")] == [xy(campaign, id) for id in ("p", "moon")]
