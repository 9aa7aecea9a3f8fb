from random import Random

import pytest

from navigator.rulesets.wcrpg.check import TONES, Check
from navigator.rulesets.wcrpg.fields import Options, Vessel
from navigator.travel.stages.run import Run
from tests.rulesets.wcrpg.world import square, stage, world


@pytest.mark.parametrize(
    ("dc", "roll", "outcome", "degree"),
    [
        (35, 3, "critical-success", 32),
        (35, 4, "success", 31),
        (35, 35, "success", 0),
        (35, 36, "failure", 1),
        (35, 92, "failure", 57),
        (35, 93, "critical-failure", 58),
        (0, 0, "critical-success", 0),
        (-5, 0, "failure", 5),
        (-50, 89, "failure", 139),
        (-50, 90, "critical-failure", 140),
        (99, 99, "success", 0),
    ],
)
def test_rolls_are_judged_on_the_final_dc(dc, roll, outcome, degree):
    assert Check(dc, Options()).judge(roll) == (outcome, degree)


def test_the_critical_ranges_are_house_values():
    check = Check(40, Options(critical_step=5, critical_from=80))
    outcomes = [check.judge(roll).outcome for roll in (8, 9, 87, 88)]
    assert outcomes == ["critical-success", "success", "failure", "critical-failure"]


def test_a_tenth_of_navigation_rounds_down():
    assert Vessel().piloting_dc == 35
    assert Vessel(piloting=20, stealth=7, navigation=79).piloting_dc == 27
    assert Vessel(piloting=20, stealth=7, navigation=79).stealth_dc == 14


@pytest.mark.parametrize(("outcome", "minutes"), [*zip(TONES, [120 - 30, 120, 121, 240], strict=True)])
def test_a_forced_outcome_has_its_mildest_degree(outcome, minutes):
    run = Run(stage(world(), square(72, 50)).passage, Random(0))  # two hours, so DC 33
    run.force(outcome)
    assert (run.result.outcome, run.result.hours * 60) == (outcome, pytest.approx(minutes))
