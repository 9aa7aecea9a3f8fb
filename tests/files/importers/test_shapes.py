"""Each file is read right, or refused with a question. None is misread in silence."""

import json
import math
import shlex
from collections import Counter

import pytest

from navigator.campaign.style.columns import value_in
from navigator.campaign.style.traveller import profile_of, read_profile
from navigator.cli import main
from navigator.errors import NavigatorError
from navigator.files.importers.result import Question
from navigator.files.saving import load
from tests.files.importers.maps import MAPS, cells, imported, lanes, named, positions, warnings, written
from tests.files.importers.shapes import Shape, is_right

SHAPES = MAPS / "shapes"


def question(*parts):
    with pytest.raises(Question) as refusal:
        imported(*parts)
    return refusal.value


def test_one_map_in_many_shapes_is_read_right_or_refused(tmp_path):
    outcomes = Counter()
    for seed in range(120):
        shape = Shape(seed)
        try:
            assert is_right(imported(shape.write(tmp_path / str(seed)))), f"{seed}: {shape}"
            outcomes["right"] += 1
        except Question as asked:
            outcomes["offered" if any(is_right(one.imported) for one in asked.readings) else "refused"] += 1
        except NavigatorError:
            outcomes["refused"] += 1
    # Refusing everything would pass too, without these.
    assert outcomes["right"] >= 50 and outcomes["refused"] <= 5, outcomes


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(5092, id="links that differ from row to row are no ids"),
        pytest.param(5069, id="nor are nested ones"),
        pytest.param(5282, id="flags beside links with no header"),
        pytest.param(5297, id="a rating beside links by id"),
        pytest.param(5550, id="a list of figures beside a list of names"),
        pytest.param(5300, id="a copy with no header and no sure position"),
        pytest.param(5558, id="more readings than can be shown"),
        pytest.param(5565, id="a list whose mark could divide the columns"),
        pytest.param(7533, id="more rows of lanes than of systems"),
        pytest.param(12364, id="a list with more figures than the columns have"),
        pytest.param(12567, id="a small table of figures beside the systems"),
        pytest.param(12211, id="a position in brackets among other figures"),
    ],
)
def test_an_awkward_shape_is_read_right_or_the_right_reading_is_offered(seed, tmp_path):
    try:
        results = [imported(Shape(seed).write(tmp_path / "map"))]
    except Question as asked:
        results = [one.imported for one in asked.readings]
    assert any(map(is_right, results))


@pytest.mark.parametrize(
    ("file", "systems", "joined"),
    [
        ("pairs-of-ids", 5, "Alder-Birch Birch-Cedar Cedar-Damson Birch-Elm Damson-Elm"),
        (
            "links-with-self.csv",
            6,
            "Arlow-Brine Arlow-Fallow Brine-Corvel Brine-Eskar Corvel-Dunmere Dunmere-Eskar Eskar-Fallow",
        ),
        ("nested-passages.json", 4, "Arlow-Brine Brine-Corvel Corvel-Dunmere"),
        ("route-points.json", 5, "Arlow-Brine Brine-Corvel Dunmere-Eskar"),
        ("q-r", 5, "Arlow-Brine Brine-Corvel Corvel-Dunmere Dunmere-Eskar"),
        ("swapped-axes", 5, "Arlow-Brine Brine-Corvel Corvel-Dunmere Dunmere-Eskar"),
        ("clusters-of-systems.json", 8, ""),
    ],
)
def test_lanes_are_those_of_the_file(file, systems, joined):
    result = imported(SHAPES / file)
    assert (len(positions(result)), set(lanes(result)), result.doubts) == (systems, set(joined.split()), [])


def test_routes_with_no_header_go_by_a_column_of_keys():
    found = lanes(imported(SHAPES / "stops-no-header"))
    assert (len(found), found["Corvel Deep-Gannet"].name) == (7, "Spur")


def test_systems_lie_nearest_their_own_cluster():
    centres = {"Amber Shoal": (20, 30), "Slate Drift": (70, 25), "Ember Fold": (45, 80)}
    for system in imported(SHAPES / "clusters-of-systems.json", scale=1).campaign.systems.values():
        nearest = min(centres, key=lambda name: math.dist(centres[name], (system.x, system.y)))
        assert ("Group", nearest) in system.details


def test_pixels_outrank_fractions_of_the_picture():
    at = positions(imported(SHAPES / "fractions-and-pixels.json"))
    assert math.dist(at["Arlow"], at["Brine"]) == math.dist(at["Brine"], at["Corvel"])


def test_axial_hexes_keep_their_distances():
    at = positions(imported(SHAPES / "q-r", scale=1))
    axial = {"Arlow": (0, 0), "Brine": (0, 2), "Corvel": (1, 1), "Dunmere": (3, 0), "Eskar": (3, 3)}
    for name, (q, r) in axial.items():
        assert math.dist(at[name], at["Arlow"]) == pytest.approx(math.sqrt(q * q + q * r + r * r))


def test_a_list_of_three_figures_is_a_position_in_its_own_unit():
    assert positions(imported(SHAPES / "xyz-list.json"))["Brine"] == (3.1, 2.2)


def test_planets_go_to_their_own_stars():
    campaign = imported(SHAPES / "planets-of-many-stars.csv").campaign
    planets = Counter(campaign.systems[place.system].name for place in campaign.places.values())
    assert planets == {"Arlow": 1, "Brine": 2, "Corvel": 1, "Dunmere": 2}


def test_a_system_of_only_hidden_planets_is_hidden():
    table = "System,Planet,X,Y,Orbit (AU),Hidden\nAsh,Ember,0,0,1,no\nAsh,Soot,0,0,2,yes\nDen,Lair,5,5,1,yes\n"
    result = imported(table)
    assert [named(result, name).known for name in ("Ash", "Den")] == ["charted", "hidden"]
    assert [named(result, name, "places").known for name in ("Ember", "Soot")] == ["charted", "hidden"]


def test_the_oldest_sector_lists_end_in_a_zone_and_a_gas_giant():
    profiles = {one.name: profile_of(one) for one in imported(SHAPES / "zone-and-giant.txt").campaign.systems.values()}
    told = {name: (profile.zone, profile.gas_giant) for name, profile in profiles.items()}
    assert told == {"Arlow": ("", True), "Brine": ("red", True), "Corvel": ("amber", False), "Dunmere": ("amber", True)}


def test_a_sector_may_name_its_worlds_last():
    assert cells(imported(SHAPES / "name-last.sector")) == {"Arlow": "0102", "Brine": "0304", "Corvel Deep": "0503"}


def test_nothing_is_known_of_an_unsurveyed_world():
    blank = named(imported(SHAPES / "unsurveyed.tab", ruleset="cepheus"), "Blank")
    assert not (blank.port or profile_of(blank).gas_giant or value_in(blank.details, "Population"))
    assert not any(own.get("gas_giants") for own in blank.rules.values())
    assert read_profile((("UWP", "XXXXXXX-X"),)).world != "water"


def test_a_merged_cell_holds_for_each_of_its_rows():
    systems = imported(SHAPES / "merged-cells.xlsx").campaign.systems.values()
    assert [dict(one.details)["Faction"] for one in systems] == ["Crown"] * 3 + ["League"] * 2


def test_one_odd_cell_does_not_change_a_columns_unit():
    odd = imported(SHAPES / "ra-one-odd-cell.csv")
    assert positions(odd) == positions(imported((SHAPES / "ra-one-odd-cell.csv").read_text().replace(" .50", " 00.5")))
    assert "in hours" in " ".join(odd.guesses) and "“22 01 .50”" in warnings(odd)


def test_an_orbits_unit_may_come_first_in_its_header():
    result = imported(SHAPES / "unit-first-orbit.csv")
    assert (len(positions(result)), named(result, "Hearth", "places").orbit.radius) == (1, 1.003)
    assert named(result, "Daystar", "places").kind == "star"


def test_flags_are_no_position_and_null_is_no_value():
    result = imported(SHAPES / "null-no-header.csv", scale=1)
    assert result.decisions[0].roles[3:5] == ["x", "y"] and "NULL" not in warnings(result)


def test_flags_are_not_links_to_a_system_whose_name_a_spreadsheet_turned_into_zero():
    rows = "".join(f"S{at},{at * at},{at % 3},{int(at == 2)}\n" for at in range(1, 9))
    assert not lanes(imported(f"Name,X,Y,Fringe\n0.00E+00,50,2,0\n{rows}"))


def test_links_that_run_both_ways_are_links_though_some_lead_off_the_map():
    result = imported("Name,X,Y,Threads\nAsh,0,0,Birch|Far\nBirch,5,1,Ash|Cedar\nCedar,9,4,Birch|Yonder\n")
    assert set(lanes(result)) == {"Ash-Birch", "Birch-Cedar"} and "“Far”" in warnings(result)


def test_lists_are_never_taken_for_names():
    assert set(positions(imported("X,Y,Threads\n0,0,Birch|Far\n5,1,Ash|Cedar\n9,4,Birch|Yonder\n"))) == {""}


@pytest.mark.parametrize(
    "data",
    [
        {
            "Ash": {"pos": [0, 0], "ways": {"Birch": 3}},
            "Birch": {"pos": [5, 1], "ways": {"Ash": 3}},
            "Cedar": {"pos": [9, 4]},
        },
        {"names": ["Ash", "Birch", "Cedar"], "x": [0, 5, 9], "y": [0, 1, 4], "edges": [[0, 1]]},
        [
            {"id": 0, "name": "Ash", "x": 0, "y": 0, "planet": [2], "hyperlane": [{"to": 1, "length": 2}]},
            {"id": 1, "name": "Birch", "x": 5, "y": 1, "planet": [7, 8], "hyperlane": [{"to": 0, "length": 2}]},
            {"id": 2, "name": "Cedar", "x": 9, "y": 4, "planet": [9]},
        ],
    ],
)
def test_more_ways_to_nest_a_map(data):
    result = imported(json.dumps(data))
    assert (len(positions(result)), set(lanes(result))) == (3, {"Ash-Birch"})


def test_a_list_of_files_is_no_map():
    with pytest.raises(NavigatorError, match="nothing in it joins two systems"):
        imported(SHAPES / "not-a-map.tab")


@pytest.mark.parametrize(("file", "counts"), [("working-sheet.xlsx", (8, 0)), ("hub-advice", (8, 6))])
def test_the_command_line_refuses_and_prints_flags_that_work(file, counts, tmp_path, capsys):
    command = ["import", str(SHAPES / file), "--out", str(out := tmp_path / "map.starmap"), "--force"]
    assert main(command) == 2 and not out.exists()
    _, *offers = capsys.readouterr().err.strip().splitlines()
    assert len(offers) > 1
    for offer in reversed(offers):
        assert main([*command, *shlex.split(offer[offer.index(": --") + 2 :])]) == 0
    assert (len(load(out).systems), len(load(out).lanes)) == counts


def test_a_hub_is_offered_beside_a_route():
    hub, route, neither = (set(lanes(one.imported)) for one in question(SHAPES / "hub-advice").readings)
    assert {"Arlow-Brine", "Arlow-Corvel", "Arlow-Dunmere"} < hub and "Brine-Corvel" in route and not neither


def test_groups_of_systems_are_not_taken_for_routes():
    groups = json.dumps([{"name": "Core", "systems": ["Ash", "Birch"]}, {"name": "Rim", "systems": ["Cedar", "Elm"]}])
    asked = question("Name,X,Y\nAsh,0,0\nBirch,5,1\nCedar,9,4\nElm,2,7\n", groups)
    assert [len(lanes(one.imported)) for one in asked.readings] == [2, 0]


def test_a_measure_is_never_offered_as_a_position():
    with pytest.raises(NavigatorError) as refusal:
        imported("Name,Diameter,Mass\nAsh,51,3\nBirch,12,40\nCedar,48,21\nElm,9,17\n")
    assert "--map" not in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        "Name,X,Y,Links,Secret tunnels\nAsh,0,0,Birch,Cedar\nBirch,5,1,,\nCedar,9,4,,\n",
        json.dumps(
            [
                {"name": "Ash", "x": 0, "y": 0, "links": [{"to": "Birch"}, {"to": "Cedar", "hidden": True}]},
                {"name": "Birch", "x": 5, "y": 1},
                {"name": "Cedar", "x": 9, "y": 4},
            ]
        ),
    ],
)
def test_links_that_are_marked_secret_are_hidden_lanes(text):
    known = {ends: lane.known for ends, lane in lanes(imported(text)).items()}
    assert known == {"Ash-Birch": "charted", "Ash-Cedar": "hidden"}


def test_a_header_stays_text_in_the_flags_that_are_printed(tmp_path):
    table = "Name,$(P),`Q`\nAsh,1,2\nBirch,3,4\n"
    asked = question(written(tmp_path, "a $HOME.csv", table), "Item,Colour\nOre,red\n")
    assert asked.readings[0].flags == "--map 'a $HOME.csv:x=2' --map 'a $HOME.csv:y=3'"


@pytest.mark.parametrize(
    ("file", "ruleset"), [("unsurveyed.tab", "cepheus"), ("xyz-list.json", "range"), ("q-r", "jumps")]
)
def test_without_a_ruleset_an_import_takes_the_one_that_suits(file, ruleset, tmp_path, capsys):
    assert main(["import", str(SHAPES / file), "--out", str(tmp_path / "map.starmap"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["ruleset"] == ruleset
