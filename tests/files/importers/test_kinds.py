"""One small file for each way in which a real map has been misread."""

import json
import math

import pytest

from navigator.campaign.parts.shapes import contains
from tests.files.importers.maps import MAPS, cells, imported, lanes, named, positions, warnings, written

KINDS = MAPS / "kinds"


def hidden(result):
    return {system.name for system in result.campaign.systems.values() if system.known == "hidden"}


@pytest.mark.parametrize(
    ("file", "systems", "joined"),
    [
        ("neighbours-across.csv", 5, "Alder-Birch Alder-Cedar Alder-Damson Birch-Cedar Cedar-Elm Damson-Elm"),
        ("bracketed-links.csv", 4, "Alder-Birch Alder-Cedar Alder-Damson Birch-Cedar Cedar-Damson"),
        ("links-by-index.json", 4, "Alder-Birch Alder-Cedar Cedar-Damson"),
        ("wrapped.json", 4, "Alder-Birch Birch-Cedar Cedar-Damson"),
        ("grouped-routes.json", 3, "Alder-Birch Birch-Cedar"),
        ("faction-sheet.xlsx", 4, ""),
    ],
)
def test_lanes_are_those_of_the_file(file, systems, joined):
    result = imported(KINDS / file)
    assert set(positions(result)) == set(["Alder", "Birch", "Cedar", "Damson", "Elm"][:systems])
    assert (set(lanes(result)), result.doubts) == (set(joined.split()), [])


def test_a_sheet_of_something_else_is_skipped_by_name():
    assert "faction-sheet.xlsx (Factions): skipped" in warnings(imported(KINDS / "faction-sheet.xlsx"))


@pytest.mark.parametrize(
    ("file", "hexes"),
    [
        ("digits-in-name.sec", {"Averne": "0101", "QZ-7714": "0203", "Survey 2210": "0304", "Wexmoor": "0405"}),
        ("long-preamble.sec", {"Averne": "0101", "Brumal": "0203", "Wexmoor": "0405"}),
        ("dash-tech-level.sec", {"Averne": "0101", "Brumal": "0203", "Wexmoor": "0405", "Corrow": "0506"}),
        ("sector-places", {"Averne": "0101", "Averne II": "0202", "Brumal": "0141", "Brumal II": "0242"}),
    ],
)
def test_worlds_lie_in_their_hexes(file, hexes):
    assert cells(imported(KINDS / file)) == hexes


def test_placeholders_are_not_names():
    result = imported(KINDS / "placeholder-names.sec")
    assert [system.name for system in result.campaign.systems.values()] == ["Ashfall", "", ""]
    assert {("Bases", "N"), ("Remarks", "Ag Ni"), ("Zone", "A")} <= set(named(result, "Ashfall").details)


def test_metadata_goes_to_the_sector_that_it_names():
    result = imported(KINDS / "pairing")
    assert set(lanes(result)) == {"west A-west B"}
    veil = named(result, "Veil Nebula", "regions")
    assert contains(veil.shape, [positions(result)[name] for name in ("east A", "west A")]).tolist() == [True, False]


def test_a_hidden_sheet_is_hidden_from_the_players():
    assert hidden(imported(KINDS / "hidden-sheet.xlsx")) == {"Pirate base", "Lost colony"}


def test_an_error_in_the_hidden_column_hides_the_row():
    result = imported(KINDS / "error-cell.xlsx")
    assert hidden(result) == {"Birch", "Cedar"}
    assert "row 3: hidden from the players" in warnings(result)


def test_durations_are_hours():
    found = lanes(imported(KINDS / "durations.xlsx"))
    assert [found[ends].rules["jumps"]["hours"] for ends in ("Ash-Birch", "Birch-Cedar")] == [30, 6.5]


def test_a_deep_map_is_drawn_in_its_widest_plane_unless_another_is_chosen():
    result = imported(KINDS / "edge-on.json", scale=1, up=False)
    assert (positions(result)["Damson"], named(result, "Damson").details) == ((42, 32), (("Y", "-7"),))
    assert "drawn from x and z" in " ".join(result.guesses)
    chosen = imported(KINDS / "edge-on.json", scale=1, up=False, plane="xy")
    assert (positions(chosen)["Damson"], named(chosen, "Damson").details) == ((42, -7), (("Z", "32"),))


def test_coordinates_with_a_colon():
    assert positions(imported(KINDS / "colon-coordinates.tsv", up=False))["Alder"] == (-12.5, 7.25)


def test_stars_are_placed_by_direction_and_distance():
    result = imported(KINDS / "ra-dec.csv", plane="xy")
    at = {one.name: (one.x, one.y, float(dict(one.details)["Z"])) for one in result.campaign.systems.values()}
    assert [math.hypot(*point) for point in at.values()] == pytest.approx([4, 6, 5], abs=1e-3)
    # Alder and Birch are a right angle apart, and Alder and Cedar 135°.
    assert math.dist(at["Alder"], at["Birch"]) == pytest.approx(math.hypot(4, 6), abs=1e-3)
    assert math.dist(at["Alder"], at["Cedar"]) == pytest.approx(math.sqrt(41 + 40 * math.sqrt(0.5)), abs=1e-3)
    assert "The map was drawn from" in " ".join(imported(KINDS / "ra-dec.csv").guesses)


@pytest.mark.parametrize("two", ["2", "2.0", "2E+00"])
def test_a_grid_square_in_two_columns(two):
    text = (KINDS / "split-grid.csv").read_text().replace(",2,", f",{two},")
    assert cells(imported(text)) == {"Alder": "A-1", "Birch": "B-1", "Cedar": "B-2", "Damson": "A-2"}


@pytest.mark.parametrize("orbit", ["150", "150 km", "150000000 km"])
def test_units_in_headers_are_converted(orbit):
    text = (KINDS / "orbits-million-km.csv").read_text().replace("150", orbit)
    hearth = named(imported(text, system="Home"), "Hearth", "places")
    assert (round(hearth.orbit.radius, 3), hearth.gravity) == (1.003, 1.0)


def test_a_polygon_keeps_its_hole():
    result = imported(KINDS / "hole.geojson")
    x, y = positions(result)["Eye"]
    ring = named(result, "Ring Nebula", "regions")
    assert contains(ring.shape, [(x, y), (x + 4, y), positions(result)["Out"]]).tolist() == [False, True, False]


def test_xml_is_read_in_the_encoding_that_it_declares(tmp_path):
    xml = '<?xml version="1.0" encoding="windows-1251"?><Sector><Name>Заря</Name></Sector>'
    result = imported(KINDS / "digits-in-name.sec", written(tmp_path, "dawn.xml", xml.encode("cp1251")))
    assert result.campaign.settings.name == "Заря"


def test_a_bare_multipoint_is_unnamed_systems():
    result = imported('{"type": "MultiPoint", "coordinates": [[1, 2], [7, 4], [5, 9]]}')
    assert [(one.name, one.x, -one.y) for one in result.campaign.systems.values()] == [
        ("", 1, 2),
        ("", 7, 4),
        ("", 5, 9),
    ]


@pytest.mark.parametrize("air", ["Atembare Mischung", "Mélange respirable", "Mezcla respirable"])
def test_a_translated_export_keeps_its_air(air):
    export = {
        "sector": {"s": {"name": "Far"}},
        "system": {"a": {"name": "Sun", "parent": "s", "x": 1, "y": 1}},
        "planet": {"p": {"name": "Marl", "parent": "a", "attributes": {"atmosphere": air}}},
    }
    assert named(imported(json.dumps(export)), "Marl", "places").atmosphere == "moderate"


def test_a_stock_polity_is_one_faction_across_sectors(tmp_path):
    for x, (name, code, hexes) in enumerate([("West", "DaCf", "3201 3202 3201"), ("East", "Da", "0101 0102 0101")]):
        written(tmp_path, f"{name}.tab", f"Hex\tName\tUWP\tAllegiance\n{hexes[:4]}\t{name}\tB564500-B\t{code}\n")
        border = f'<Borders><Border Allegiance="{code}" Color="Teal">{hexes}</Border></Borders>'
        written(tmp_path, f"{name}.xml", f"<Sector><Name>{name}</Name><X>{x}</X><Y>0</Y>{border}</Sector>")
    campaign = imported(tmp_path).campaign
    [faction], [territory] = campaign.factions.values(), campaign.regions.values()
    assert (faction.name, faction.colour, territory.faction) == ("Darrian Confederation", "#008080", faction.id)
    assert {dict(one.details)["Allegiance"] for one in campaign.systems.values()} == {faction.name}


def test_a_milieu_index_places_its_sectors(tmp_path):
    for name in ("one", "two"):
        written(tmp_path, f"{name}.tab", f"Hex\tName\tUWP\n0101\t{name}\tB564500-B\n3240\t{name} end\tB564500-B\n")
    assert "Add the milieu's index" in imported(tmp_path).doubts[0].text
    entry = "<Sector><X>-4</X><Y>{}</Y><Name>{}</Name><DataFile>{}.tab</DataFile></Sector>".format
    written(tmp_path, "M1105.xml", f"<Sectors>{entry(0, 'Deep', 'one')}{entry(-1, 'High', 'two')}</Sectors>")
    result = imported(tmp_path)
    assert (cells(result)["two"], cells(result)["one"], result.doubts) == ("0101", "0141", [])


@pytest.mark.parametrize(
    ("line", "name", "expected"),
    [
        ("Longestnameyet2610 B564500-B    Fl                 404 As M3 V", "Longestnameyet", {"Hex": "2610"}),
        ("Run           0909 B564500-B  N Ag Ni           R456Im M0 V", "Run", {"Zone": "R", "PBG": "456"}),
        ("Bare          0207 C6568AB-5                   R 100 J- F2 V", "Bare", {"Zone": "R", "Allegiance": "J-"}),
        ("Both+         0101 A788899-C  A Ri               703 Im F7 V", "Both", {"Bases": "NS", "Remarks": "Ri"}),
        ("0133 B564500-B N Ag Ni          Im A G", "", {"Hex": "0133", "Zone": "A", "Allegiance code": "Im"}),
    ],
)
def test_the_older_traveller_formats(tmp_path, line, name, expected):
    result = imported(written(tmp_path, "old.sec", f"@SUBSECTOR\n$1 0101 0102\n{line}\n"))
    assert expected.items() <= dict(named(result, name).details).items()
