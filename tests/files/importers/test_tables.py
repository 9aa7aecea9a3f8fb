"""Files as people really save them give the same map as a clean one."""

import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from navigator.errors import NavigatorError
from navigator.files import limits
from navigator.files.importers.read.roles import ROLES
from navigator.files.importers.sources import open_sources
from tests.files.importers.maps import imported, lanes, named, positions, warnings, written

CLEAN = "Name,X,Y\nVeyra,1.5,2\nÆgir’s Café,4,6.25\n6E-578,9,1\n"
MAP = {"Veyra": (1.5, 2), "Ægir’s Café": (4, 6.25), "6E-578": (9, 1)}
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        EUROPEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("é", "e\u0301"),
        "sep=;\n" + EUROPEAN,
        "My galaxy, second draft\n,,\n" + CLEAN,
        '# exported "today\n' * 300 + CLEAN,
        CLEAN.replace("Name,X,Y", " NAME , x , y ,").replace("\n", "\n\n ,,\n"),
        CLEAN + "Total,14.5,9.25\n",
        CLEAN.partition("\n")[2],
        EUROPEAN.partition("\n")[2],
        "```csv\n" + CLEAN + "```\n",
        "| Name | X | Y |\n|---|---|---|\n| Veyra | 1.5 | 2 |\n| Ægir’s Café | 4 | 6.25 |\n| 6E-578 | 9 | 1 |\n",
        'System Name,Coordinates\nVeyra,"(1.5, 2)"\nÆgir’s Café,4 6.25\n6E-578,9;1\n',
        "Stern,X-Koordinate,Y-Koordinate\n" + CLEAN.partition("\n")[2],
        "Stern,Lat,Lon\nVeyra,2,1.5\nÆgir’s Café,6.25,4\n6E-578,1,9\n",
    ],
    ids=lambda content: repr(content[:20]),
)
def test_the_same_map(tmp_path, content):
    assert positions(imported(written(tmp_path, "map.CSV", content))) == MAP


def test_unicode_is_never_taken_for_a_code_page(tmp_path):
    path = written(tmp_path, "map.csv", "name,x_pc,y (down)\nA,−1,−2\nB,−3,−4\n")
    assert positions(imported(path)) == {"A": (-1, -2), "B": (-3, -4)}


def test_another_code_page_can_be_named(tmp_path):
    path = written(tmp_path, "map.csv", "name,x,y\nСириус,1,2\n".encode("cp1251"))
    assert "Western" in warnings(imported(path))
    assert open_sources([path], encoding="cp1251").tables[0].rows == [["Сириус", "1", "2"]]


def test_no_row_vanishes_without_a_warning():
    result = imported(
        "Atlas\nname,x,y,owner\nA,1,2,\n,3,4,\nB,n/a,5,\n,,,us\nname,x,y,owner\nC,nan,1,\nD,2,2,us,more\n"
    )
    assert set(positions(result)) == {"A", "", "D"}
    assert {notice.where.at for notice in result.notices} == {1, 4, 5, 6, 7, 8, 9}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('name,x,y\nA,"1,234",2\n', "row 2: 1,234 could mean 1234 or 1.234"),
        ("name,x,y\nA,1,5,2,5\n", "row 2 has more cells than the header"),
        ('name,x,y\n"A,1,2\nB,3,4\n', "row 2: a quotation mark is opened"),
        ("name,owner\nA,us\nB,them\n", "No positions or links"),
        ("name,x\nA,1\n", "none for y"),
        ("name,x,y\n", "Found nothing"),
        ("name,x (pc),y\nA,1,1\nB,1e20,1\n", "row 3 lies more than"),
        ("{" + '"a": [1,]}', "not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ('<!DOCTYPE a [<!ENTITY e "x">]><Sector>&e;</Sector>', "entities"),
        ("<Sector><Routes></Sector>", "not well-formed"),
    ],
    ids=lambda value: value[:25],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(NavigatorError, match=cause):
        imported(text)


def test_the_decimal_mark_can_be_given():
    assert positions(imported('name,x (pc),y\nA,"1,234",2\n', decimal=","))["A"] == (1.234, 2)


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_of_notes_systems_and_lanes(tmp_path):
    systems = [["Title"], [], [None, "Id", "Name", "Hex"], [None, 1, "6E-578", 101], [None, 2, 1138, "0203"]]
    path = workbook(tmp_path / "a.xlsx", Notes=[["Read me"], ["first"]], Lanes=[["From", "To"], [1, 2]], Stars=systems)
    result = imported(path)
    assert set(lanes(result)) == {"1138-6E-578"}
    assert positions(result)["6E-578"] == (0, 0)
    assert "a.xlsx (Notes): skipped" in warnings(result)


def test_limits_hold_for_what_a_workbook_unpacks_to(tmp_path, monkeypatch):
    path = workbook(tmp_path / "a.xlsx", Stars=[["name", "x", "y"], ["A", 1, 2]])
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", b" " * 200_000)
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 100_000)
    with pytest.raises(NavigatorError, match=r"Unpacked, a\.xlsx"):
        imported(path)


def test_a_stray_cell_far_off_is_refused_before_the_sheet_is_read(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1000000"] = "name", "oops"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(NavigatorError, match="1,000,000 rows of 16,384 columns"):
        imported(tmp_path / "a.xlsx")


def test_too_many_systems(monkeypatch):
    monkeypatch.setitem(limits._MOST, "systems", 2)
    with pytest.raises(NavigatorError, match="at most 2 systems"):
        imported(CLEAN)


def test_a_folder_passes_over_what_is_no_map(tmp_path):
    written(tmp_path, "deep/map.csv", CLEAN)
    written(tmp_path, "licence.txt", "Free to use.\nShare alike, with credit.\n")
    written(tmp_path, "credits.json", '[{"name": "A cartographer", "url": "none"}]')
    broken = written(tmp_path, "broken.xlsx", b"PK\x03\x04 and no more")
    result = imported(tmp_path)
    assert positions(result) == MAP
    assert {notice.where.source for notice in result.notices} == {"licence.txt", "credits.json", "broken.xlsx"}
    with pytest.raises(NavigatorError, match="cannot be read as a workbook"):
        imported(broken)


def test_unused_columns_are_the_gms_alone():
    system = named(imported("name,x,y,Description,Faction\nA,1,2,A trap,Raiders\n"), "A")
    assert system.details == (("Description", "A trap"), ("Faction", "Raiders"))
    assert (system.description, system.shared, system.known) == ("", (), "charted")


def test_what_the_file_hides_stays_hidden_even_in_doubt():
    text = "name,x,y,hidden\nA,1,2,TRUE\nB,2,3,no\nC,3,4,\nD,4,5,until act 2\n"
    assert [one.known for one in imported(text).campaign.systems.values()] == ["hidden", "charted", "charted", "hidden"]
    campaign = imported(text, "from,to\nB,C", hidden=True).campaign
    assert {one.known for one in (*campaign.systems.values(), *campaign.lanes.values())} == {"hidden"}


HEADERS = [*ROLES, "z", "au", ""]
VALUES = ["", "A", "B", "1", "2,5", "-3", "1e29", "1e-320", "K-9", "0101", "27x27", "Q1:2", "A;B", "moon", '"', "²"]


@given(
    st.lists(st.sampled_from(HEADERS), max_size=5), st.lists(st.lists(st.sampled_from(VALUES), max_size=5), max_size=6)
)
def test_any_table_gives_a_sound_campaign_or_a_message(header, rows):
    try:
        assert any(imported("\n".join("\t".join(row) for row in [header, *rows])).campaign)
    except NavigatorError as error:
        assert "damaged" not in str(error)
