import pytest
from hypothesis import given
from hypothesis import strategies as st

from navigator.campaign.space.grids import column_letters
from navigator.files.importers.read import cells


@pytest.mark.parametrize(
    ("text", "mark", "value"),
    [
        ("1,5", ".", 1.5),
        ("1,234", ".", 1234),
        ("1,234", ",", 1.234),
        ("1.234", ",", 1234),
        ("1.234,5", ".", 1234.5),
        ("1,234,567.5", ",", 1234567.5),
        ("1 234,5", ",", 1234.5),
        ("−3.5", ".", -3.5),
        ("(3.5)", ".", -3.5),
        ("3.5-", ".", -3.5),
        ("１２", ",", 12),
        ("1,5E+3", ",", 1500),
    ],
)
def test_numbers_as_people_write_them(text, mark, value):
    assert cells.number_in(text, mark) == value


@pytest.mark.parametrize("text", ["nan", "inf", "1e400", "n/a", "#DIV/0!", "about 3", "1_000", "3 ly", "1,2,3", "-"])
def test_what_is_no_number(text):
    with pytest.raises(ValueError):
        cells.number_in(text)


def test_the_other_cells_settle_the_decimal_mark():
    assert cells.decimal_mark(["1,234", "0,5"], "") == ","
    assert cells.decimal_mark(["1,234", "0.5"], ",") == "."
    assert cells.decimal_mark(["1,234", "7"], ",") == ","
    with pytest.raises(ValueError, match="1,234"):
        cells.decimal_mark(["1,234", "7"], "")


@pytest.mark.parametrize("text", ["K-9", "k9", " K 9", "(K-9)", "K–09"])
def test_squares(text):
    assert cells.square_in(text) == (11, 9)


@given(st.integers(-600, 600), st.integers(-99, 999))
def test_any_square_reads_as_it_is_written(column, row):
    assert cells.square_in(f"{column_letters(column)}-{row}") == (column, row)


@pytest.mark.parametrize(("text", "hex"), [("0101", (1, 1)), ("101", (1, 1)), ("3240.0", (32, 40)), ("7,10", (7, 10))])
def test_hexes(text, hex):
    assert cells.hex_in(text) == hex


@pytest.mark.parametrize(
    ("text", "star"),
    [("G2 V M1 V", "yellow"), ("m", "red"), ("D", "white-dwarf"), ("Blue giant", "blue"), ("BH", "black-hole")],
)
def test_star_classes(text, star):
    assert cells.STAR.read(text) == star
