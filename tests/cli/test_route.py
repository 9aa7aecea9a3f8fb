import json

import pytest
from msgspec.structs import replace

from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Faction, Region
from navigator.cli import main
from navigator.files.saving import save
from tests.travel.sectors import chain, lane, row, sector, three_systems


@pytest.fixture
def route(tmp_path, capsys):
    def run(campaign, *arguments):
        save(campaign, tmp_path / "map.starmap")
        status = main(["route", str(tmp_path / "map.starmap"), *arguments, "--json"])
        printed = capsys.readouterr()
        return (status, printed.err) if status else json.loads(printed.out)

    return run


def two_ways():
    """From A to D by B and C in three hours, or straight in nine."""
    land = Region(id="land", name="The March", kind="territory", shape=Circle((5.0, 0.0), 1.0), faction="guild")
    return sector(row("ABCDE"), *chain("ABCD"), lane("AD", hours=9), Faction(id="guild", name="Iron Guild"), land)


def test_the_fixed_keys(route):
    found = route(two_ways(), "--from", "a", "--to", "d")
    assert (found["stops"], found["jumps"], found["odds"]["success"]) == (list("ABCD"), 3, 1)
    assert (found["plan"]["hours"], found["plan"]["fuel"]) == (3, 15)
    assert route(two_ways(), "--from", "A", "--to", "D", "--by", "Jumps", "--lanes-only")["stops"] == ["A", "D"]


@pytest.mark.parametrize("avoid", ["b", "the_march", "iron guild", "C--B"])
def test_avoid(route, avoid):
    assert route(two_ways(), "--to", "D", "--avoid", avoid)["stops"] == ["A", "D"]


def test_via(route):
    assert route(two_ways(), "--to", "B", "--via", "D")["stops"] == list("ABCDCB")


def test_to_the_same_place(route):
    found = route(two_ways(), "--from", "B", "--to", "b")
    assert (found["stops"], found["jumps"], found["plan"]["hours"], found["odds"]["success"]) == (["B"], 0, 0, 1)


def test_places_surfaces_and_squares(route):
    found = route(three_systems(), "--from", "A-world", "--to", "C/C-world", "--launch", "--land")
    assert found["stops"] == ["A-world (surface)", "B", "C-world (surface)"] and len(found["stages"]) == 7
    inside = route(three_systems(), "--from", "B-in", "--to", "60x50")
    assert (inside["stops"], inside["plan"]["distance_km"]) == (["B-in", "B 60x50"], 500_000)


def test_a_campaign_without_a_ship_gets_a_standard_one(route):
    campaign = two_ways()
    campaign.apply(campaign.edit("Scrap", drop=[campaign.ship]))
    assert route(campaign, "--from", "A", "--to", "D")["jumps"] == 3
    assert "Give --from" in route(campaign, "--to", "D")[1]


def test_another_ship(route):
    campaign = sector(row("AB"), lane("AB"), dry="AB")
    campaign.apply(campaign.edit("Add", [replace(campaign.ship, id="tug", name="Old Tug", fuel=1.0)]))
    status, message = route(campaign, "--to", "B", "--ship", "old_tug")
    assert status == 2 and "Not enough fuel" in message and "larger tank" in message


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--to", "E"], "E is on no lane"),
        (["--to", "Oz"], "No system or place is called “Oz”"),
        (["--to", "D", "--avoid", "A--C"], "no lane “A--C”"),
        (["--to", "D", "--ship", "Wren"], "Kestrel"),
        (["--to", "D", "--land"], "D has no surface"),
        (["--to", "D", "--by", "luck"], "invalid choice"),
    ],
)
def test_refusals_name_their_cause(route, arguments, cause):
    status, message = route(two_ways(), *arguments)
    assert status == 2 and cause in message


def test_as_text(tmp_path, capsys):
    save(two_ways(), tmp_path / "map.starmap")
    assert main(["route", str(tmp_path / "map.starmap"), "--to", "D"]) == 0
    assert capsys.readouterr().out.splitlines()[:3] == [
        "A → B → C → D",
        "3 h · 15 fuel.",
        "3 jumps, planned at 3 h:",
    ]
