import json
import math

import pytest

from navigator.cli import main

# Distances from Earth in AU, by ERFA's plan94.
DISTANCES = {
    "2150-01-01": (0.379, 2.424, 6.237),
    "2151-02-10": (1.259, 0.733, 6.059),
    "2158-05-20": (1.381, 2.505, 5.213),
}


@pytest.fixture
def ask(tmp_path, capsys):
    path = str(tmp_path / "sol.starmap")
    assert main(["sample", "sol", "--out", path]) == 0
    capsys.readouterr()

    def run(command, *flags):
        code = main([command, path, *flags, "--json"])
        said = capsys.readouterr()
        return said.err if code else json.loads(said.out)

    return run


def where(ask, name, *flags):
    found = ask("info", "--place", name, *flags)
    return found["x_au"], found["y_au"]


@pytest.mark.parametrize("date", DISTANCES)
def test_the_planets_are_where_they_will_be(ask, date):
    earth = where(ask, "earth", "--at", date)
    found = [math.dist(earth, where(ask, name, "--at", date)) for name in ("Venus", "Mars", "Jupiter")]
    assert found == pytest.approx(DISTANCES[date], abs=0.01)


def test_a_moon_is_beside_its_planet_and_the_star_is_at_the_centre(ask):
    assert where(ask, "Sun") == (0, 0) and where(ask, "Sol") == where(ask, "Earth")
    assert math.dist(where(ask, "Moon", "--at", "9 d"), where(ask, "Earth", "--at", "9 d")) == pytest.approx(
        384_400 / 150e6
    )
    assert 2.5 < math.hypot(*where(ask, "Ceres")) < 3


def test_a_question_that_has_no_answer_says_why(ask):
    assert "--place" in ask("info", "--at", "2151-01-01")
    assert "is not a date" in ask("info", "--place", "Mars", "--at", "spring")
    assert "No system or place" in ask("info", "--place", "Vulcan")
    assert "is not a body" in ask("info", "--place", "Q1:3")


def test_the_flight_to_mars_takes_as_long_as_its_plan_and_ends_where_mars_then_is(ask):
    hours = ask("route", "--to", "Mars")["plan"]["hours"]
    flown = ask("fly", "--to", "Mars")
    assert flown["arrived"] and flown["hours"] == pytest.approx(hours)
    metres = math.dist(where(ask, "Earth"), where(ask, "Mars", "--at", f"{hours:.6f} h")) * 150e9
    assert hours * 3600 == pytest.approx(2 * math.sqrt(metres / (0.02 * 9.80665)), rel=1e-5)
