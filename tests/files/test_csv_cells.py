import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from navigator.files.csv_cells import csv_bytes, guarded, unguarded


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-2+3", "@SUM(A1)", " =1", "\t1", "\r1", "＝1"])
def test_what_a_spreadsheet_would_run_is_guarded(cell):
    assert rows_of(csv_bytes([cell], [[cell]])) == [["'" + cell]] * 2


def test_other_text_and_numbers_are_written_as_they_are():
    data = csv_bytes(["Name", "X"], [['Å, "b"\nc', -1.5], ["'Oumuamua", None]])
    assert data.startswith(b"\xef\xbb\xbfName,X\r\n")
    assert rows_of(data)[1:] == [['Å, "b"\nc', "-1.5"], ["'Oumuamua", ""]]


@given(st.text("'=+-@ \t\n;\"a1", max_size=7))
def test_guarding_can_always_be_undone(cell):
    assert unguarded(guarded(cell)) == cell


@pytest.mark.parametrize("cell", ["Oss;=1+1;", "Oss; @SUM(A1)", 'Oss;"=1+1', "Oss\t=1+1", "Oss\n=1+1"])
@pytest.mark.parametrize("delimiter", ";\t")
def test_no_formula_appears_where_a_spreadsheet_splits_at_another_mark(cell, delimiter):
    text = csv_bytes(["Id", "Name"], [[1, cell]]).decode("utf-8-sig")
    pieces = [piece for row in csv.reader(text.splitlines(), delimiter=delimiter) for piece in row]
    assert not [piece for piece in pieces if piece.lstrip('" ').startswith(("=", "@"))]
