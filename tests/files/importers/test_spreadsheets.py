"""Tables as GMs keep them for their own use."""

import io

import openpyxl
import pytest

from navigator.errors import NavigatorError
from navigator.files.importers.guess.titles import title_for
from tests.files.importers.maps import cells, imported, lanes, named, positions, warnings, written

SYSTEMS = "Name,X,Y\nAlder,0,0\nBirch,3,1\nCedar,5,4\nNew Elm,1,6\n"
NAMES = {"Alder", "Birch", "Cedar", "New Elm"}
CHAIN = {"Alder-Birch", "Birch-Cedar", "Cedar-New Elm"}


def linked(header, *links):
    rows = [f"{row},{link}" for row, link in zip(SYSTEMS.splitlines(), [header, *links], strict=True)]
    return "\n".join(rows)


@pytest.mark.parametrize(
    "parts",
    [
        [SYSTEMS, "Route,From,Via,To\nRun,Alder,Birch,Cedar\nSpur,Cedar,,New Elm"],
        [SYSTEMS, "From,To,Via\nAlder,Birch,gate\nBirch,Cedar,gate\nCedar,New Elm,slow boat"],
        [SYSTEMS, "Lane,Notes\nAlder <-> Birch,busy\nBirch <-> Cedar,\nCedar <-> New Elm,pirates"],
        [SYSTEMS, "Route,Stops\nRun,Alder-Birch-Cedar\nSpur,Cedar to New Elm"],
        [SYSTEMS, 'From,To\nBirch,"Alder, Cedar"\nCedar,New Elm'],
        [SYSTEMS, ",Alder,Birch,Cedar,New Elm\nAlder,,x,,\nBirch,x,,x,\nCedar,,x,,x\nNew Elm,,,x,"],
        ["From/To,Alder,Birch,Cedar,New Elm\nAlder,-,4,0,\nBirch,4,-,2,\nCedar,,2,-,7\nNew Elm,,,7,-"],
        ["Lane id,Endpoint 1,Endpoint 2\nL1,Alder,Birch\nL2,Birch,Cedar\nL3,Cedar,New Elm"],
        ["Alder -> Birch\nBirch -> Cedar\nCedar -> New Elm"],
        ["Departure,Arrival,Days\nAlder,Birch,1\nBirch,Cedar,2\nCedar,New Elm,3\nTotal,,6"],
        ["System,Connects to\nBirch,Alder\nBirch,Cedar\nCedar,New Elm"],
        ["System,Jump 1,Jump 2\nAlder,Birch,-\nBirch,Cedar,n/a\nCedar,New Elm,\nNew Elm,none,"],
        [linked("Jump routes", "Birch", '"Alder, Cedar"', "Birch and New Elm", "Cedar (2 days)")],
        [linked("Wormholes to", "", "Alder/Cedar", "Birch/New Elm", "")],
        [linked("neighbors", "['Birch']", "\"['Alder', 'Cedar']\"", "['New Elm']", "[]")],
        [linked("No.,Connections", "1,2", "2,1 3", '3,"2,4"', "4,")],
        [linked("Abbr", "AL", "BI", "CE", "NE"), "From,To\nAL,BI\nBI,CE\nCE,NE"],
        [linked("System id", 1, 2, 3, 4), "gate_id,system_id,destination_system_id\n51,1,2\n52,2,3\n53,3,4"],
        [linked(",From,To", ",Alder,Birch", ",Birch,Cedar", ",Cedar,New Elm", ",,")],
        ["SYSTEMS\n" + SYSTEMS + "\nLANES\nFrom,To\nAlder,Birch\nBirch,Cedar\nCedar,New Elm"],
    ],
    ids=lambda parts: repr(parts[-1][:32]),
)
def test_ways_to_write_the_same_lanes(parts):
    result = imported(*parts)
    assert (set(positions(result)), set(lanes(result))) == (NAMES, CHAIN)
    assert "not on the map" not in warnings(result)


@pytest.mark.parametrize(
    "text",
    [
        SYSTEMS + "\nTotal,9,11\nAverage,2.25,2.75\n",
        SYSTEMS + "Total (4 systems),9,11\nLast changed in May,,\n",
        SYSTEMS.replace("Cedar", "Subtotal,3,1\nCedar"),
        SYSTEMS.replace("Name,X,Y", "System,Position,\n,X,Y"),
        SYSTEMS.replace(",", "   "),
        SYSTEMS.replace("X,Y", "Spinward,Rimward"),
        SYSTEMS.replace("X,Y", "Xg,Yg"),
        "Name,Position\nAlder,0 / 0 / 3\nBirch,3 / 1 / 2\nCedar,5/4/0\nNew Elm,1/6/1",
    ],
    ids=lambda text: repr(text[:16] + text[-16:]),
)
def test_ways_to_write_the_same_systems(text):
    assert positions(imported(text)) == {"Alder": (0, 0), "Birch": (3, 1), "Cedar": (5, 4), "New Elm": (1, 6)}


def test_a_system_may_be_named_like_a_total():
    assert set(positions(imported(SYSTEMS.replace("Cedar", "Total") + "Total Eclipse,2,2"))) > {
        "Total",
        "Total Eclipse",
    }


@pytest.mark.parametrize(
    "parts",
    [
        [linked("Trade routes", "Amber Road", "Amber Road", "Salt Run", "")],
        [linked("link", *(f"https://wiki.example/{at}" for at in range(4)))],
        [linked("Gates", "yes", "no", "yes", "")],
        [linked("Capital", "Birch", "Birch", "Birch", "Birch")],
        [SYSTEMS, ",Alder,Birch,Cedar,New Elm\nAlder,0,3,6,6\nBirch,,0,4,5\nCedar,,,0,4\nNew Elm,,,,0"],
    ],
    ids=["names of routes", "web pages", "flags", "capitals", "distances"],
)
def test_what_only_looks_like_lanes(parts):
    result = imported(*parts)
    assert (set(positions(result)), lanes(result)) == (NAMES, {})
    assert "not on the map" not in warnings(result)


def test_lanes_under_unusual_headers_are_owned_up_to():
    result = imported(SYSTEMS, "Leaves,Reaches,Toll\nAlder,Birch,4\nBirch,Cedar,2")
    assert "lanes from “Leaves” to “Reaches”" in " ".join(result.guesses)


def test_hexes_in_two_columns():
    assert cells(imported("World,Hex row,Hex col\nAlder,1,2\nBirch,10,3")) == {"Alder": "0201", "Birch": "0310"}


def test_hexes_written_otherwise():
    assert cells(imported("Hex,Name\nB1,Alder\n03.10,Birch")) == {"Alder": "0201", "Birch": "0310"}


def test_a_sheet_of_planets_goes_into_the_systems_that_it_names():
    planets = "Planet,System,Hex\nAsh,Alder,0101\nOak,Alder,0101"
    result = imported("Name,Hex\nAlder,0101\nBirch,0203", planets, "Name,System\nCaptain Vex,Birch")
    ash, oak = result.campaign.places.values()
    assert set(positions(result)) == {"Alder", "Birch"} and ash.system == oak.system == named(result, "Alder").id
    assert 0 < ash.orbit.radius < oak.orbit.radius


def test_jump_points_in_a_table_are_linked_to_their_lanes():
    points = (
        "System,Name,Square,Leads to\nAlder,Nav 1,27x27,Birch\nBirch,Jump to Alder,08x90,\nBirch,Jump to Cedar,1x1,"
    )
    result = imported(SYSTEMS, points)
    [lane] = lanes(result).values()
    assert [result.campaign.places[point].name for point in (lane.a_point, lane.b_point)] == ["Nav 1", "Jump to Alder"]
    assert "row 4: no lane on the map leaves by this jump point" in warnings(result)


def test_a_belt_among_bodies_is_terrain():
    result = imported("Name,Type,AU,Quadrant\nAsh,Planet,1,2\nThe Scree,Asteroid belt,3,")
    band = named(result, "The Scree", "terrain").band
    assert band.inner < 3 < band.outer and len(result.campaign.places) == 1 and not result.notices


def test_places_belong_to_the_system_above_them_or_to_their_sheet(tmp_path):
    book, data = openpyxl.Workbook(), io.BytesIO()
    sheets = {
        "Planets": [
            ["System", "Planet", "From the sun", "Orbit"],
            ["Alder", "Ash", "", "1 AU"],
            [None, "Oak", "", "2 AU"],
        ],
        "Birch": [["Nav", "Location"], [1, "27x27"]],
    }
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data)
    campaign = imported(SYSTEMS, written(tmp_path, "reach.xlsx", data.getvalue())).campaign
    homes = {place.name: campaign.systems[place.system].name for place in campaign.places.values()}
    assert homes == {"Ash": "Alder", "Oak": "Alder", "Nav 1": "Birch"}


@pytest.mark.parametrize(
    ("ruleset", "header", "cells", "expected"),
    [
        ("jumps", "Hours,Fuel", "12,3", {"hours": 12, "fuel": 3}),
        ("jumps", "Travel time (days),Jump fuel", '"1,5",', {"hours": 36}),
        ("jumps", "Jump time,Difficulty", "2 days,3", {"hours": 48}),
        ("jumps", "Time,Fuel (tons)", "2,3", None),
        ("psiwars", "Hours,Difficulty", "12,3", {"difficulty": 3}),
        ("brp", "Distance,Length", "2,9", {"distance": 2}),
        ("brp", "Distance (ly),Length", "2,9", None),
        ("moo3", "Level,Length (hexes)", "2,9", {"level": 2, "hexes": 9}),
    ],
)
def test_a_column_may_be_a_figure_of_the_chosen_rules(ruleset, header, cells, expected):
    result = imported(SYSTEMS, f"From,To,{header}\nAlder,Birch,{cells}", ruleset=ruleset)
    lane = lanes(result)["Alder-Birch"]
    assert lane.rules == ({ruleset: expected} if expected else {})
    assert lane.details[0][0] == header.partition(",")[0]


def test_a_figure_that_the_rules_refuse_is_reported():
    result = imported(SYSTEMS, "From,To,Hours\nAlder,Birch,-4\nBirch,Cedar,2")
    assert [lane.rules for lane in lanes(result).values()] == [{}, {"jumps": {"hours": 2}}]
    assert "row 2: “Hours” was not understood" in warnings(result)


def test_a_quotation_mark_between_tabs_is_part_of_a_name():
    assert set(positions(imported('Name\tX\tY\n"Hope\t1\t2\n"Big" Rock\t3\t4'))) == {'"Hope', '"Big" Rock'}
    assert set(positions(imported('Name\tX\tY\n"Two\nlines"\t1\t2\n"A ""B"""\t3\t4'))) == {"Two\nlines", 'A "B"'}


def test_an_older_traveller_sector():
    result = imported(
        "Far Shore\n#Name     Hex\n"
        "New Elm   0701 B658452-C  N Ni Ri      A  917 Im  K9V M0V\n"
        "0203 Birch     X987000-0    Ba            700 --  M2 V\n"
    )
    assert cells(result) == {"New Elm": "0701", "Birch": "0203"}
    assert [(one.star, one.port) for one in result.campaign.systems.values()] == [("orange", True), ("red", False)]


def test_the_patterns_in_a_vega_strike_universe_are_not_systems():
    result = imported(
        '<galaxy><systems><sector name="unknown_sector"><system name="maxlimit"/></sector>'
        '<sector name="Reach"><system name="max"/></sector></systems></galaxy>'
    )
    assert set(positions(result)) == {"max"}
    assert "maxlimit: skipped" in warnings(result)


def test_a_line_may_cite_its_source():
    line = '{"properties": {"source": "Atlas"}, "geometry": {"type": "LineString", "coordinates": [[0, 0], [3, 1]]}}'
    result = imported(SYSTEMS, line)
    assert lanes(result)["Alder-Birch"].details == (("source", "Atlas"),)


def test_an_empty_file_and_a_picture_are_no_tables(tmp_path):
    with pytest.raises(NavigatorError, match="is empty"):
        imported(written(tmp_path, "map.csv", b""))
    with pytest.raises(NavigatorError, match="not a workbook, or text"):
        imported(written(tmp_path, "map.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)) * 8))


def test_only_a_new_campaign_is_given_craft_to_meet():
    first = imported(SYSTEMS)
    assert first.campaign.roster
    first.campaign.roster.clear()
    assert named(merged := imported("Name,X,Y\nFir,9,9", into=first.campaign), "Fir") and not merged.campaign.roster


@pytest.mark.parametrize(
    ("names", "title"),
    [
        (["New Eden/mapSolarSystemJumps.csv", "New Eden/mapSolarSystems.csv"], "New Eden"),
        (["lanes.csv", "Thorn_Reach_systems.csv"], "Thorn Reach"),
        (["Thorn Reach lanes (GM's copy).csv"], "Thorn Reach"),
        (["Sword Worlds.tab"], "Sword Worlds"),
        (["Downloads/planets.csv"], "Imported map"),
    ],
)
def test_a_campaign_is_named_after_what_is_particular(tmp_path, names, title):
    assert title_for([tmp_path / name for name in names]) == title
