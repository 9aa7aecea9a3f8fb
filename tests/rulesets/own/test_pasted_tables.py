"""Roll tables as people paste them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from navigator.errors import NavigatorError
from navigator.homebrew.tables import read_rows, written

ROWS = [("1-2", "Raiders, angry"), ("3", "A drifting hulk"), ("4-5", "Static"), ("6", "Calm")]
SIX = [("1", "Raiders"), ("2", "Hulk"), ("3", "Patrol"), ("4", "Static"), ("5", "Comet"), ("6", "Calm")]


@pytest.mark.parametrize(
    "text",
    [
        '"d6"\t"Event"\n"1-2"\t"Raiders, angry"\n"3"\t"A drifting hulk"\n"4-5"\t"Static"\n"6"\t"Calm"\n',
        '\ufeffRoll,Event\r\n1-2,"Raiders, angry"\r\n3,"A drifting\nhulk"\r\n,\r\n4-5,Static\r\n6,Calm',
        "sep=;\nEvents;\n1–2;Raiders, angry\n3.0;A drifting hulk\n4–5;Static\n6.0;Calm",
        "1-2,Raiders, angry\n3,A drifting hulk\n4-5,Static\n6,Calm",
        "| d6 | Event |\n|---|---|\n| 1-2 | Raiders, angry |\n| 3 | A drifting hulk |\n| 4-5 | Static |\n| 6 | Calm |",
        "Event\tRoll\nRaiders, angry\t1-2\nA drifting hulk\t3\nStatic\t4-5\nCalm\t6",
        "4 things in the dark\n1 to 2: Raiders, angry\n3. A drifting\nhulk\n4-5) Static\n6 - Calm",
        "1-2 Raiders, angry 4-5 Static\n3 A drifting hulk 6 Calm",
        "1-2\nRaiders, angry\n3\nA drifting hulk\n4-5\nStatic\n6\nCalm",
    ],
)
def test_one_table_in_many_shapes(text):
    assert read_rows(text) == (ROWS, "d6")


@pytest.mark.parametrize(
    "text",
    [
        "1 Raiders 4 Static\n2 Hulk 5 Comet\n3 Patrol 6 Calm",
        "d6\tEvent\td6\tEvent\n1\tRaiders\t4\tStatic\n2\tHulk\t5\tComet\n3\tPatrol\t6\tCalm",
        "1 Raiders 3 Patrol 5 Comet\n2 Hulk 4 Static 6 Calm",
        "1 Raiders 2 Hulk\n3 Patrol 4 Static\n5 Comet 6 Calm",
        "- Raiders\n- Hulk\n- Patrol\n- Static\n- Comet\n- Calm",
    ],
)
def test_columns_side_by_side_are_one_table(text):
    assert read_rows(text) == (SIX, "d6")


def test_a_d66_in_two_columns():
    rolls = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
    text = "\n".join(f"{left} Left {right} Right" for left, right in zip(rolls[:18], rolls[18:], strict=True))
    assert read_rows(text) == ([(str(roll), "Left" if roll < 40 else "Right") for roll in rolls], "d66")
    assert read_rows("11-36 Low\n41-66 High")[1] == "d66"


def test_numbers_in_a_rows_text_do_not_make_columns():
    rows, dice = read_rows("1 Lose 4 fuel\n2 Lose 5 fuel\n3 Lose 6 fuel")
    assert (rows[0], dice) == (("1", "Lose 4 fuel"), "d3")


def test_open_ends_take_the_headings_dice():
    assert read_rows("d12\n6- Bad\n7-9 Fair\n10+ Good") == ([("1-6", "Bad"), ("7-9", "Fair"), ("10-12", "Good")], "d12")
    assert read_rows("6- Bad\n7-9 Fair\n10+ Good")[1] == "2d6"


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("1 lose 4 fuel\n2 lose 5 fuel\n3 lose 6 fuel", "one row or two"),
        ("d6\n1 A\n2 B\n3 C\n4 D\n5 E", "heading says d6. No row covers a roll of 6"),
        ("02-Jan\tRaiders\n3\tHulk\n4-6\tCalm", "is a date"),
    ],
)
def test_a_doubt_is_named(text, doubt):
    with pytest.raises(NavigatorError, match=doubt):
        read_rows(text)


def test_rows_read_back_as_they_were_written():
    rows = [("1-3", '"Halt!" they say; then fire'), ("4-6", "Lose 2, or 3")]
    assert read_rows(written(rows))[0] == rows


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*'123609 \t\n\n,;|"-+.\r\0', "d6", "Ab", "c", "10", "<=", " to ", "00"]), max_size=30))
def test_any_paste_is_read_or_refused_in_words(parts):
    try:
        rows, dice = read_rows("".join(parts))
    except NavigatorError as error:
        assert str(error)
    else:
        assert dice and all(span for span, _ in rows)
