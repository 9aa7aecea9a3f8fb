import json
from collections import Counter
from random import Random

import pytest

from navigator.cli import main
from navigator.rulesets.brp.jump import JumpFlags
from navigator.travel.stages.run import Run


@pytest.mark.parametrize(
    ("flags", "odds", "outcome"),
    [
        ("--navigation 2 --distance 1 --seed 1", (1, 0, 0), "arrived"),
        ("--navigation 2 --distance 1 --always-roll --roll 76", (0.75, 0.22, 0.03), "drift-1"),
        ("--navigation 2 --distance 2 --roll 60", (0.6, 0.36, 0.04), "arrived"),
        ("--navigation 2 --distance 2 --roll 96", (0.6, 0.36, 0.04), "drift-1"),
        ("--navigation 2 --distance 2 --roll 97", (0.6, 0.36, 0.04), "drift-2"),
        ("--navigation 2 --distance 2 --tenth-of success --roll 95", (0.6, 0.34, 0.06), "drift-2"),
        ("--navigation 2 --distance 2 --sabotage 3 --roll 46", (0.45, 0.49, 0.06), "drift-1"),
        ("--navigation 3 --distance 3 --roll 00", (0.65, 0.31, 0.04), "drift-2"),
        ("--navigation 1 --distance 7 --roll 01", (0, 0.9, 0.1), "drift-1"),
        ("--navigation 1 --distance 7 --tenth-of success --roll 00", (0, 0.99, 0.01), "drift-2"),
        ("--navigation 3 --distance 1 --always-roll --tenth-of success --roll 96", (0.95, 0, 0.05), "drift-2"),
        ("--navigation 5 --distance 1 --always-roll --roll 00", (1, 0, 0), "arrived"),
    ],
)
def test_calc(capsys, flags, odds, outcome):
    assert main(["calc", "brp", *flags.split(), "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert [answer["odds"][key] for key in ("success", "drift_1", "drift_2")] == pytest.approx(odds)
    assert answer["result"]["outcome"] == outcome


@pytest.mark.parametrize("distance", ["0", "-1", "1.5", "nan", "1e30"])
def test_distance_is_a_whole_number_of_steps(capsys, distance):
    assert main(["calc", "brp", "--navigation", "2", f"--distance={distance}"]) == 2
    assert "distance" in capsys.readouterr().err


@pytest.mark.parametrize("tenth_of", ["failure", "success"])
@pytest.mark.parametrize("navigation", range(6))
def test_odds_equal_brute_force(navigation, tenth_of):
    for distance in range(1, 12):
        jump = JumpFlags(navigation=navigation, distance=distance, tenth_of=tenth_of).passage()
        seen = Counter(Run(jump, Random(0)).finish([f"{shown:02}"]).outcome for shown in range(100))
        expected = [seen[outcome] / 100 for outcome in ("arrived", "drift-1", "drift-2")]
        assert [outcome.chance for outcome in jump.odds().outcomes] == pytest.approx(expected)


def test_the_gm_can_force_a_drift():
    run = Run(JumpFlags(navigation=2, distance=2).passage(), Random(0))
    run.force("drift-2")
    assert run.result.status == "lost"
