import pytest

from navigator.figures import down, duration, nearest, percent, rough_duration, up, with_arrows


def test_floating_point_does_not_tip_a_rounding():
    assert (nearest(0.45 / 0.3), nearest(2.5), nearest(2.4999)) == (2, 3, 2)
    assert (down(0.3 / 0.1), up((0.1 + 0.2) * 10)) == (3, 3)


@pytest.mark.parametrize(
    ("hours", "text"),
    [(190.816, "7 d 22 h 49 min"), (0, "0 min"), (1 / 360, "10 s"), (23.9999, "1 d"), (9 * 8760 + 48, "9 y 2 d")],
)
def test_durations(hours, text):
    assert duration(hours) == text


def test_a_day_and_some_minutes_cannot_be_misread_as_hours():
    assert duration(24.35) == "1 d 0 h 21 min"


@pytest.mark.parametrize(
    ("hours", "text"),
    [(2.533, "2 h 32 min"), (24.35, "1 d"), (190.816, "7 d 23 h"), (124 * 24 + 5.3, "124 d"), (12.4 * 8760, "12 y")],
)
def test_forecasts_are_rounded_as_people_say_them(hours, text):
    assert rough_duration(hours) == text


def test_a_chance_is_never_rounded_to_a_certainty():
    assert [percent(chance) for chance in (0, 1e-6, 0.036, 0.34, 0.996, 1 - 1e-6, 1)] == [
        "0%",
        "<0.1%",
        "3.6%",
        "34%",
        "99.6%",
        ">99.9%",
        "100%",
    ]


def test_arrows_keep_a_round_trip_and_point_onward_between_names_that_run_right_to_left():
    assert with_arrows(["Oss", "Tarn", "Oss"]) == "Oss → Tarn → Oss"
    assert with_arrows(["אור", "נגה"]) == "\u200eאור\u200e → \u200eנגה"
