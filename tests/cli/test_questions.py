"""`--to DETAIL=VALUE`, `--any-order` and `--depart`."""

import json

import pytest

from navigator.campaign.parts.dates import Closure
from navigator.cli import main
from navigator.files.saving import save
from tests.travel.sectors import chain, changed, lane, row, sector


@pytest.fixture
def run(tmp_path, capsys):
    def command(name, campaign, *arguments):
        save(campaign, tmp_path / "map.starmap")
        status = main([name, str(tmp_path / "map.starmap"), *arguments, "--json"])
        printed = capsys.readouterr()
        return (status, printed.err) if status else json.loads(printed.out)

    return command


def two_yards():
    """D is three jumps and three hours from A, and E is one jump and nine hours."""
    campaign = sector(row("ABCDE"), *chain("ABCD"), lane("AE", hours=9), crewed=True)
    changed(campaign, "D", details=(("Starport", "A"),))
    return changed(campaign, "E", shared=(("Starport", "A"),))


@pytest.mark.parametrize(
    ("flags", "end"),
    [((), "D"), (("--by", "jumps"), "E"), (("--avoid", "D"), "E"), (("--avoid", "C"), "E"), (("--players",), "E")],
)
def test_the_nearest_with_a_detail_is_by_the_goal_and_by_what_is_known(run, flags, end):
    assert run("route", two_yards(), "--to", "starport=a", *flags)["stops"][-1] == end


def test_a_value_that_no_system_has_is_refused_with_those_that_some_have(run):
    status, message = run("route", two_yards(), "--to", "Starport=X")
    assert status == 2 and "Some are A" in message


def test_a_ship_is_flown_to_the_nearest(run):
    flown = run("fly", two_yards(), "--to", "Starport=A")
    assert (flown["arrived"], flown["at"], flown["hours"]) == (True, "D", 3)


def test_any_order_keeps_the_end(run):
    asked = ("--via", "D", "--via", "B", "--via", "E", "--to", "C")
    line = sector(row("ABCDE"), *chain("ABCDE"))
    assert run("route", line, *asked)["jumps"] == 10
    assert run("route", line, *asked, "--any-order")["stops"] == list("ABCDEDC")


def blockaded(**closure):
    """The hour's way to B is shut from the 48th hour, and the other takes ten."""
    short = lane("AB", hours=1, closed=Closure(start=48, **closure))
    return sector(row("ABC"), short, *chain("ACB", hours=5), crewed=True)


@pytest.mark.parametrize(("when", "hours"), [("1 d", 1), ("next week", 10), ("2669.003 01:00", 10), ("49", 10)])
def test_depart(run, when, hours):
    assert run("route", blockaded(), "--to", "B", "--depart", when)["plan"]["hours"] == hours


@pytest.mark.parametrize(("announced", "hours"), [(False, 1), (True, 10)])
def test_the_crew_foresees_only_what_was_announced(run, announced, hours):
    found = run("route", blockaded(announced=announced), "--to", "B", "--depart", "7 d", "--players")
    assert found["plan"]["hours"] == hours


def test_a_departure_that_is_no_date_is_refused(run):
    status, message = run("route", blockaded(), "--to", "B", "--depart", "soonish")
    assert status == 2 and "“soonish” is not a date" in message
