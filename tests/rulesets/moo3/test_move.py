import json
from collections import Counter
from itertools import product
from random import Random

import pytest

from navigator.cli import main
from navigator.rulesets.moo3.fields import Drives, Orders
from navigator.rulesets.moo3.move import Move
from navigator.rulesets.moo3.timetable import Leg
from navigator.travel.stages.run import Run


def move(*legs, drive="fastest", **drives):
    """A leg is a lane's hexes, or a `Leg`'s fields."""
    legs = [leg if isinstance(leg, dict) else {"hexes": leg} for leg in legs]
    legs = [Leg(**{"via": "lane", "share": n / len(legs), **leg}) for n, leg in enumerate(legs, 1)]
    return Move(legs=tuple(legs), drives=Drives(**drives), orders=Orders(drive), turn_hours=1.0)


@pytest.mark.parametrize(
    ("flags", "points", "turns", "exit"),
    [
        ("5 --star-drive 3", 500, 2, "narrow"),
        ("5 --star-drive 3 --level 1", 425, 2, "narrow"),
        ("5 --star-drive 3 --level 1 --amplifier 4", 255, 1, "wide"),
        ("62 --star-drive 3 --via wormhole", 434, 2, None),
        ("62 --star-drive 3 --via wormhole --amplifier 5 --nebula --interdictor 9", 434, 2, None),
        ("4 --system-drive 6 --via deep-space", 1200, 8, None),
        ("5 --star-drive 2 --level 1 --amplifier 3 --dark-matter", 361.25, 2, "wide"),
        ("3.5 --star-drive 1 --level 2 --nebula --interdictor 3 --amplifier 2", 420, 5, "narrow"),
        ("1 --star-drive 1 --interdictor 2 --amplifier 2", 120, 2, "wide"),
        ("4 --system-drive 4 --star-gates --level -3 --off-road 4", 480, 5, "narrow"),
        ("4 --system-drive 4 --star-gates --amplifier 5", 400, 4, "narrow"),
        ("4 --star-drive 1 --nebula --nebula-native", 400, 4, "narrow"),
        ("1.1 --star-drive 1 --level 4 --amplifier 5", 22, 1, "wide"),
        *(
            (f"1 --star-drive 2 --level {n}", cost, 1, "narrow")
            for n, cost in enumerate((175, 150, 125, 100, 85, 70, 55, 40), -3)
        ),
        *(
            (f"1 --system-drive 12 --via deep-space --off-road {n}", cost, 1, None)
            for n, cost in enumerate((300, 255, 210, 165, 120))
        ),
    ],
)
def test_calc(capsys, flags, points, turns, exit):
    assert main(["calc", "moo3", "--json", "--hexes", *flags.split()]) == 0
    plan = json.loads(capsys.readouterr().out)["plan"]
    assert (plan["points"], plan["turns"], plan.get("exit")) == (points, turns, exit)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--star-drive 3 --level -3 --nebula", "closed"),
        ("--system-drive 3 --star-gates --level -4 --off-road 4", "closed"),
        ("--star-drive 3 --via deep-space", "System Drive"),
        ("--system-drive 3 --star-gates --via wormhole", "Star Drive"),
        ("--system-drive 3", "Star Gates"),
        ("", "--star-drive"),
        ("--star-drive 3 --via wormhole --roll 3", "4 to 10"),
    ],
)
def test_refusals(capsys, flags, cause):
    assert main(["calc", "moo3", "--hexes", "4", *flags.split()]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("legs", "drives", "points", "turns"),
    [
        ((1, 1), {"star": 3}, 300, 1),  # the change is paid, with nothing to spare
        ((2.5, 3), {"star": 3}, 550, 2),  # 50 points cannot pay: they are lost, and the next turn starts free
        ((3, 3), {"star": 3}, 600, 2),
        ((2, 3), {"star": 3}, 600, 2),
        ((0.5, 0.5, 0.5), {"star": 1}, 150, 3),
        ((0.5, 0.25), {"star": 0, "system": 4, "star_gates": True}, 100, 1),
        ((1 / 3, 2 / 3), {"star": 2}, 200, 1),
        ((11 / 2.2 + 1e-15,), {"star": 5}, 500, 1),
    ],
)
def test_changing_lanes(legs, drives, points, turns):
    values = move(*legs, **drives).plan().values
    assert (values["points"], values["turns"]) == (points, turns)


def test_the_rest_of_a_turn_carries_over_to_the_other_drive_with_no_change_to_pay():
    # Half a turn on the lane, then 150 points at 100 a turn.
    assert move(1.5, {"via": "deep-space", "hexes": 0.5}, star=3, system=4).plan().values["turns"] == 2


@pytest.mark.parametrize(("drive", "turns"), [("fastest", 3), ("star", 6), ("system", 3)])
def test_star_gates_give_a_choice_of_drive(drive, turns):
    assert move(6, drive=drive, star=1, system=8, star_gates=True).plan().values["turns"] == turns


def test_wormhole_odds_are_what_every_roll_gives():
    passage = move({"via": "wormhole", "hexes": 62}, 2, {"via": "wormhole", "hexes": 35}, star=3)
    rolled = Counter(Run(passage, Random(0)).finish(map(str, pair)).hours for pair in product(range(4, 11), repeat=2))
    assert dict(passage.odds().arrivals) == pytest.approx({hours: ways / 49 for hours, ways in rolled.items()})
    values = passage.plan().values
    assert (values["fewest_turns"], values["most_turns"]) == (min(rolled), max(rolled))


def test_a_long_chain_of_wormholes_still_has_odds():
    passage = move(*({"via": "wormhole", "hexes": 10 + n**0.5} for n in range(9)), star=40)
    assert sum(chance for _, chance in passage.odds().arrivals) == pytest.approx(1)


def test_turn_marks_stand_where_each_turn_ends():
    marks = move(2.5, 4, star=3).plan().marks
    assert [(mark.label, mark.share) for mark in marks] == [("T1", 0.5), ("T2", 0.875)]


def test_a_very_long_move_thins_its_marks_and_events():
    passage = move(1e9, star=1)
    assert 0 < len(passage.plan().marks) <= 24
    assert 0 < len(Run(passage, Random(0)).finish().events) <= 200
