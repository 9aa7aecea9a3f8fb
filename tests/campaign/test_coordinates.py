"""Shapes, grids, the calendar and names."""

from random import Random

import numpy as np
import pytest

from navigator.campaign.campaign import Campaign
from navigator.campaign.naming.names import find
from navigator.campaign.parts.locations import Location, Orbit
from navigator.campaign.parts.shapes import Belt, Circle, Polygon, first_touch, touches
from navigator.campaign.records import Place, Settings, System
from navigator.campaign.space.grids import cell_name, hex_centre
from navigator.campaign.space.whereabouts import orbit_of, satellite_orbit
from navigator.campaign.time.calendar import date_of
from navigator.errors import NavigatorError

SQUARE = Polygon(((0, 0), (10, 0), (10, 10), (0, 10)))


@pytest.mark.parametrize(
    ("shape", "start", "end", "touched"),
    [
        (Circle((0, 0), 5), (-9, 5), (9, 5), True),  # a tangent
        (Circle((0, 0), 5), (-9, 5.1), (9, 5.1), False),
        (Belt((0, 0), 4, 5), (-2, 0), (2, 0), False),  # inside its hole
        (Belt((0, 0), 4, 5), (0, 0), (9, 0), True),
        (SQUARE, (-5, 5), (15, 5), True),
        (SQUARE, (-5, 5), (5, -5), True),  # through a corner
        (SQUARE, (-5, 4), (4, -5), False),
        (SQUARE, (2, 2), (2, 2), True),
    ],
)
def test_what_a_line_touches(shape, start, end, touched):
    assert touches(shape, start, end).tolist() == [touched]


def test_grid_names():
    squares, hexes = (Settings(id="s", grid=grid, grid_size=1.0) for grid in ("square", "hex"))
    assert [cell_name(squares, point) for point in ((0, 0), (10.5, 8.5), (26.5, 0))] == ["A-1", "K-9", "AA-1"]
    assert hex_centre(2, 1)[1] == 0.5
    assert all(cell_name(hexes, hex_centre(c, r)) == f"{c:02}{r:02}" for c in (1, 2, 19, 32) for r in (1, 10, 40))


@pytest.mark.parametrize(
    ("calendar", "year", "hours", "date"),
    [
        ("stardate", 2669, 111 * 24 + 14.09, "2669.112 14:05"),
        ("stardate", 2669, 365 * 24, "2670.001 00:00"),
        ("day-count", 2669, 24, "Day 2 00:00"),
        ("gregorian", 2024, 59 * 24, "29 Feb 2024 00:00"),
        ("gregorian", 40_100, 59 * 24, "1 Mar 40100 00:00"),
    ],
)
def test_dates(calendar, year, hours, date):
    assert date_of(Settings(id="s", calendar=calendar, start_year=year), hours) == date


@pytest.fixture
def campaign():
    systems = [System(id=f"s{x}", name=name, x=x, y=0) for x, name in enumerate(["New Kent", "Twin", "Twin"])]
    planet = Place(id="planet", name="Nav 1", system="s0", kind="planet", orbit=Orbit(3, 1.009))
    moon = Place(id="moon", system="s0", parent="planet", orbit=Orbit(1, 1.3), in_roche=True)
    return Campaign(records=[*systems, planet, moon, Place(id="other", name="Nav 1", system="s1")])


def test_a_moon_shares_its_planets_orbit_and_has_its_own_in_km(campaign):
    moon = Location(system="s0", place="moon")
    assert orbit_of(campaign, moon) == Orbit(3, 1.009)
    assert satellite_orbit(campaign, moon).radius == pytest.approx(70_200)


def test_names_match_however_they_are_typed(campaign):
    assert find(campaign, " new_KENT ") == Location(system="s0")
    assert find(campaign, "nav 1", within="s1").place == "other"
    assert find(campaign, "New Kent/Nav 1").place == "planet"
    assert find(campaign, "New Kent/27x27").square == (27, 27)


def test_an_ambiguous_name_lists_candidates_that_can_be_typed(campaign):
    with pytest.raises(NavigatorError, match=r"Twin \(1; 0\).*Twin \(2; 0\)"):
        find(campaign, "twin")
    assert find(campaign, "Twin (2; 0)").system == "s2"


@pytest.mark.parametrize(
    "shape", [Circle((50, 50), 20), Belt((50, 50), 15, 25), Polygon(((30, 30), (70, 35), (50, 50), (65, 70), (35, 65)))]
)
def test_a_line_touches_a_shape_just_after_its_first_touch_and_not_before(shape):
    random = Random(1)
    for _ in range(300):
        start, end = np.array([[random.uniform(10, 90) for _ in "xy"] for _ in "ab"])
        share = first_touch(shape, tuple(start), tuple(end))
        assert (share is not None) == touches(shape, start, end)[0]
        if share is not None:
            assert touches(shape, start, start + (end - start) * (share + 1e-6))[0]
            assert not share or not touches(shape, start, start + (end - start) * (share - 1e-6))[0]
