import json
from collections import Counter
from random import Random

import pytest

from navigator.cli import main
from navigator.errors import NavigatorError
from navigator.rulesets.psiwars.calc import VoyageFlags
from navigator.rulesets.psiwars.rolls import degree
from navigator.travel.stages.run import Run

WAYS = Counter(a + b + c for a in range(1, 7) for b in range(1, 7) for c in range(1, 7))


def voyage(parsecs=10, rating=1, skill=12, **flags):
    return VoyageFlags(parsecs=parsecs, rating=rating, skill=skill, **flags).passage()


def rolled(passage, *rolls):
    run = Run(passage, Random(0))
    for total in rolls:
        run.type(str(total))
    return run.result


@pytest.mark.parametrize(
    ("flags", "figures", "success"),
    [
        ("--parsecs 40 --rating 1 --skill 12", (12, 1, 0, 4, 4.5), 160 / 216),
        ("--parsecs 360 --rating 3 --skill 14", (14, 3, 0, 12, 13.5), (196 / 216) ** 3),
        (
            "--parsecs 200 --rating 2 --skill 15 --difficulty 5 --chart 4 --weather 1",
            (11, 3, 1, 10, 35.5),
            (135 / 216) ** 3,
        ),
        ("--parsecs 10 --rating 1 --skill 16", (16, 1, 0, 1, 1.5), 212 / 216),
        ("--parsecs 10 --rating 1 --skill 12 --difficulty 6", (6, 1, 0, 1, 1.5), 20 / 216),
        ("--parsecs 80 --rating 1 --skill 12 --precision 2", (10, 2, 1, 8, 33), 160 / 216 * 108 / 216),
        ("--parsecs 80 --rating 1 --skill 12 --precision 2 --one-roll --ignore-fuel", (10, 2, 0, 8, 9), 108 / 216),
        ("--parsecs 40.001 --rating 1 --skill 10 --spatial-sense", (12, 2, 1, 4.0001, 29.0001), (160 / 216) ** 2),
    ],
)
def test_calc(capsys, flags, figures, success):
    assert main(["calc", "psiwars", *flags.split(), "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    keys = ("target", "skips", "refuels", "flight_hours", "hours")
    assert [answer["plan"][key] for key in keys] == pytest.approx(figures)
    assert answer["odds"]["success"] == pytest.approx(success)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--skill 10 --difficulty 8", "target is 2"),
        ("--skill 12 --haste 2 --extra-time 1", "not both"),
        ("--skill 12 --rush 2", "--mechanic"),
        ("--skill 12 --rush 8 --mechanic 10", "Mechanic target is 2"),
        ("--skill 15 --smooth-jump", "Navigation 16"),
        ("--skill 12 --smuggler-lane --area-knowledge 15", "16"),
        ("--skill 12 --weather 5", "weather"),
        ("--skill 12 --difficulty -1", "difficulty"),
        ("--skill 12 --roll 19", "3d6"),
    ],
)
def test_calc_refuses(capsys, flags, cause):
    assert main(["calc", "psiwars", "--parsecs", "10", "--rating", "1", *flags.split()]) == 2
    assert cause in capsys.readouterr().err


def test_an_absurd_distance_is_refused():
    with pytest.raises(NavigatorError, match="5,000 skips"):
        voyage(parsecs=1e9)


@pytest.mark.parametrize(
    ("total", "target", "outcome"),
    [
        (4, 3, "critical-success"),
        (5, 14, "success"),
        (5, 15, "critical-success"),
        (6, 15, "success"),
        (6, 16, "critical-success"),
        (7, 25, "success"),
        (16, 16, "success"),
        (17, 20, "failure"),
        (17, 16, "failure"),
        (17, 15, "critical-failure"),
        (18, 25, "critical-failure"),
        (15, 6, "failure"),
        (16, 6, "critical-failure"),
        (13, 3, "critical-failure"),
    ],
)
def test_degrees(total, target, outcome):
    assert degree(total, target) == outcome


@pytest.mark.parametrize(
    ("flags", "target", "minutes"),
    [
        ({"haste": 5}, 7, 15),
        ({"haste": 9}, 3, 5),  # the charge is now the longer
        ({"haste": 9, "rush": 8, "mechanic": 14}, 3, 3),
        ({"plotted": True, "rush": 8, "mechanic": 14}, 12, 1),
        ({"haste": 3, "light_jumper": "plotting"}, 11, 21),
        ({"haste": 1, "light_jumper": "plotting"}, 12, 27),
        ({"haste": 3, "light_jumper": "charging"}, 9, 21),
        *(({"extra_time": n}, 12 + n, 30 * times) for n, times in enumerate((2, 4, 8, 15, 30), 1)),
        ({"difficulty": 10, "chart": 10}, 7, 30),
        ({"difficulty": 1, "chart": 1}, 11, 30),
        ({"difficulty": 7, "weather": 2, "smuggler_lane": True, "area_knowledge": 16}, 10, 30),
    ],
)
def test_modifiers_and_time(flags, target, minutes):
    plan = voyage(**flags).plan()
    assert (plan.values["target"], plan.hours) == (target, pytest.approx(1 + minutes / 60))


def test_a_failed_skip_ends_the_trip():
    result = rolled(voyage(parsecs=360, rating=3), 10, 13)
    assert (result.outcome, result.hours, result.fuel, result.status) == ("failure", 9, 2, "lost")


@pytest.mark.parametrize(("area", "bonus"), [(3, 2), (10, 1), (13, -1), (18, -2)])
def test_the_complementary_roll_moves_the_target(area, bonus):
    passage = voyage(area_knowledge=12)
    assert rolled(passage, area, 12 + bonus).outcome == "success"
    assert rolled(passage, area, 13 + bonus).outcome == "failure"


def test_the_complementary_roll_can_put_a_jump_out_of_reach_or_within_it():
    passage = voyage(skill=2, area_knowledge=12)
    assert not passage.plan().refusal
    assert rolled(passage, 10, 4).outcome == "critical-success"
    result = rolled(passage, 13)
    assert (result.outcome, result.hours, result.fuel) == ("no-course", 0.5, 0)
    assert voyage(skill=0, area_knowledge=12).plan().refusal


def test_a_rushed_charge():
    passage = voyage(plotted=True, rush=8, mechanic=16, light_jumper="charging")
    assert rolled(passage, 10, 10).hours == pytest.approx(1 + 1 / 60)
    assert rolled(passage, 10, 11).hours == pytest.approx(1 + 6 / 60)
    broken = rolled(passage, 10, 18)
    assert (broken.outcome, broken.fuel, broken.hours) == ("drive-disabled", 0, pytest.approx(1 / 60))


def test_smooth_jump_needs_no_roll():
    passage = voyage(skill=14, spatial_sense=True, smooth_jump=True, difficulty=10, weather=4)
    assert (passage.odds().success, passage.plan().refusal, rolled(passage).outcome) == (1, "", "success")


def test_the_gm_can_force_an_outcome():
    run = Run(voyage(), Random(0))
    run.force("critical-failure")
    assert (run.result.outcome, run.result.status) == ("critical-failure", "lost")


def every_result(passage, rolls=(), chance=1.0):
    """Totals that do the same for the roll in hand are flown as one, to keep this quick."""
    run = Run(passage, Random(0))
    for total in rolls:
        run.type(str(total))
    if run.result:
        yield run.result, chance
        return
    target, alike = int(run.ask.needs.split()[0].replace("−", "-")), {}
    for total in WAYS:
        alike.setdefault(degree(total, target), []).append(total)
    for totals in alike.values():
        yield from every_result(passage, (*rolls, totals[0]), chance * sum(map(WAYS.get, totals)) / 216)


@pytest.mark.parametrize("one_roll", [False, True])
@pytest.mark.parametrize(
    "flags",
    [
        {"parsecs": 130, "difficulty": 3, "precision": 2},
        {"parsecs": 60, "skill": 7, "difficulty": 4, "area_knowledge": 11, "precision": 1},
        {"parsecs": 60, "skill": 18, "haste": 9, "rush": 4, "mechanic": 11, "area_knowledge": 16},
        {"parsecs": 50, "skill": 4, "rush": 1, "mechanic": 5, "area_knowledge": 9},
        {"parsecs": 100, "skill": 16, "smooth_jump": True, "rush": 3, "mechanic": 12},
    ],
)
def test_odds_equal_brute_force(flags, one_roll):
    passage = voyage(one_roll=one_roll, **flags)
    labels = {"failure": "Lost", "critical-failure": "Badly lost", "no-course": "No course found"}
    expected, arrivals, planned = Counter(), Counter(), passage.plan().hours
    for result, chance in every_result(passage):
        if result.status == "ready":
            expected["On time" if result.hours == pytest.approx(planned) else "Late: charged again"] += chance
            arrivals[round(result.hours, 6)] += chance
        else:
            expected[labels.get(result.outcome, "Drive disabled")] += chance
    odds = passage.odds()
    assert {outcome.label: outcome.chance for outcome in odds.outcomes} == pytest.approx(dict(expected))
    assert odds.success == pytest.approx(sum(arrivals.values()))
    if "rush" in flags:
        assert {round(hours, 6): chance for hours, chance in odds.arrivals} == pytest.approx(dict(arrivals))
