import csv
import math
from itertools import combinations
from random import Random

import pytest

from navigator.campaign.space.grids import HEX_COLUMN, column_letters
from navigator.errors import Cancelled, NavigatorError
from navigator.files.importers.choices import Choices
from navigator.files.importers.importing import import_map
from navigator.files.importers.sources import open_sources
from navigator.rulesets import rulebook
from tests.files.importers.maps import MAPS, cells, imported, lanes, positions, warnings

WORLDS = MAPS / "marches/worlds.csv"


def test_squares_lie_where_the_file_puts_them_at_the_rulesets_size():
    result = imported(WORLDS, ruleset="ffg")
    assert cells(result) == {row["Name"]: row["Grid"] for row in csv.DictReader(WORLDS.read_text().splitlines())}
    assert (result.campaign.settings.grid_size, result.scale, result.up) == (1500, 15, True)
    assert positions(result)["Aurelia"] == (750, -600)


@pytest.mark.parametrize("seed", range(12))
def test_any_grid_is_found(seed):
    random = Random(seed)
    size, sign = random.choice([1, 7, 64, 250, 3.5e6]), random.choice([1, -1])
    left, top = (size * random.uniform(-20, 20) for _ in "xy")
    spots = [(random.uniform(0, 9), random.uniform(0, 9)) for _ in range(random.choice([12, 200]))]
    squares = {f"World {n}": f"{column_letters(int(x) + 1)}-{int(y) + 1}" for n, (x, y) in enumerate(spots)}
    rows = [
        f"{n},{squares[n]},{left + x * size},{sign * (top + y * size)}"
        for n, (x, y) in zip(squares, spots, strict=True)
    ]
    assert cells(imported("\n".join(["name,grid,x,y", *rows]), ruleset="ffg")) == squares


def test_rows_on_a_line_off_their_square_or_with_only_a_square():
    result = imported(WORLDS.read_text() + "Edge,B-2,0,0\nAstray,A-1,250,-150\nVague,D-1,,\n", ruleset="ffg")
    assert [cells(result)[name] for name in ("Edge", "Astray", "Vague")] == ["B-2", "E-4", "D-1"]
    assert [notice.where.at for notice in result.notices] == [17, 18]


def test_systems_known_only_by_square_stay_apart_inside_it():
    result = imported("name,grid\nAra,K-9\nBel,k9\nCor,k 9\nDun,AA-1\n", ruleset="ffg")
    assert cells(result) == {"Ara": "K-9", "Bel": "K-9", "Cor": "K-9", "Dun": "AA-1"}
    assert len(set(positions(result).values())) == 4


@pytest.mark.parametrize("text", ["Name,Column,Row\nAra,K,9\n", "name,x,y\nAra,k,9\n", "Planet,Location\nAra,K9\n"])
def test_other_ways_to_give_a_square(text):
    assert cells(imported(text)) == {"Ara": "K-9"}


def test_even_hex_columns_sit_half_a_hex_lower():
    result = imported("hex,name\n0101,Ara\n0201,Bel\n302,Cor\n", "from,to\n0101,201\n", scale=2)
    assert positions(result)["Bel"] == pytest.approx((2 * HEX_COLUMN, 1))
    assert cells(result) == {"Ara": "0101", "Bel": "0201", "Cor": "0302"}
    assert set(lanes(result)) == {"Ara-Bel"}


def test_a_merged_map_lines_up_with_the_campaigns_grid():
    campaign = imported("name,grid\nAra,A-1\nBel,B-2\n", ruleset="ffg").campaign
    result = imported(WORLDS, into=campaign)
    assert result.campaign.settings == campaign.settings
    assert cells(result)["Frostholm"] == "E-4"


@pytest.mark.parametrize("text", ["name,X (ly),Y (ly)\nA,0,0\nB,32.61563777,0\n", "name,x,y\nA,0,0\nB,0.01 kpc,0\n"])
def test_units_that_the_file_states(text):
    assert positions(imported(text, ruleset="ffg"))["B"] == pytest.approx((10, 0))


@pytest.mark.parametrize("ruleset", ["jumps", "psiwars", "ffg"])
def test_metres_on_a_plane_of_x_and_z_are_scaled_to_suit(ruleset):
    rows = [f"S{x}{z},{x}e16,{(x + z) % 2}e14,{-z}e16" for x in range(5) for z in range(5)]
    result = imported("\n".join(["name,x,y,z", *rows]), ruleset=ruleset)
    x, y = positions(result)["S11"]
    assert x == y
    assert 0.6 < x / rulebook()[ruleset].spacing < 1.6
    assert any("--scale" in guess for guess in result.guesses)


def test_guesses_can_be_corrected():
    result = imported("name,x,y\nA,1,2\nB,3,-4\n", scale=0.1, up=False, grid="hex", grid_size=0.5)
    assert positions(result) == {"A": (0.1, 0.2), "B": (0.3, -0.4)}
    assert (result.campaign.settings.grid, result.campaign.settings.grid_size, result.guesses) == ("hex", 0.5, [])


@pytest.mark.parametrize("scale", [0, -1, math.nan, math.inf])
def test_a_scale_must_be_a_distance(scale):
    with pytest.raises(NavigatorError, match="scale must be"):
        Choices(scale=scale)


@pytest.mark.parametrize("side", [4, 22])
def test_links_alone_are_laid_out_with_neighbours_near(side):
    steps = [((x, y), (x + dx, y + 1 - dx)) for x in range(side) for y in range(side) for dx in (0, 1)]
    rows = [f"Star {a[0]} {a[1]},Star {b[0]} {b[1]}" for a, b in steps]
    result = imported("\n".join([*rows, "Far,Off"]))
    at, spacing = positions(result), rulebook()["jumps"].spacing
    assert len(lanes(result)) == len(rows) + 1
    assert min(math.dist(a, b) for a, b in combinations(at.values(), 2)) > 0.3 * spacing
    assert max(math.dist(*(at[name] for name in ends.split("-"))) for ends in lanes(result)) < 2.5 * spacing


def test_a_list_of_names_is_laid_out_by_a_list_of_lanes():
    result = imported("id,name,owner\n1,Ara,us\n2,Bel,us\n3,Cor,them\n", "from,to\n1,2\n")
    assert len(set(positions(result).values())) == 3
    assert set(lanes(result)) == {"Ara-Bel"}


def test_a_linked_system_without_a_position_goes_beside_its_links():
    result = imported("name,x,y,links\nAra,0,0,\nBel,5,0,\nCor,50,0,\nDun,,,Cor\n")
    assert math.dist(positions(result)["Dun"], (50, 0)) < 5
    assert "row 5: has no position" in warnings(result)


def test_progress_is_reported_and_can_cancel():
    def progress(done, doing):
        if done > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        import_map(rulebook(), open_sources([MAPS / "marches"]), Choices(), None, progress)
