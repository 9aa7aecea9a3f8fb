import math
from random import Random
from statistics import fmean

import pytest

from navigator.travel.stages.run import Run
from tests.rulesets.wcrpg.world import rolled, square, stage, terrain, world


def trip(hours, *records, stealth=25, **options):
    """At a Stealth DC of 35, 64% of Checks fail. Under impulse the Piloting DC stays at 35."""
    options = options if "encounter_cap" in options else {"uncapped": True} | options
    vessel = {"stealth": stealth, "impulse_factor": 1}
    campaign = world(*records, options=options, vessel=vessel, speed=100_000 / hours, speed_unit="kph")
    return stage(campaign, square(10, 50), rules={"impulse": "on"})


def encounters(result):
    return [event for event in result.events if event.kind == "encounter"]


@pytest.mark.parametrize(
    ("planned", "expected"),
    [
        (trip(0.9), 0),
        (trip(190.8), 190 * 0.64),
        (trip(190.8, stealth_hours=24), 7 * 0.64),
        (trip(10, terrain("nebula")), 10 * 0.39),
        (trip(2, encounter_cap=1), 1 - 0.36**2),
        (trip(5, encounter_cap=3), sum(min(k, 3) * math.comb(5, k) * 0.64**k * 0.36 ** (5 - k) for k in range(6))),
        (trip(100_000, encounter_cap=3), 3),
        (trip(50, encounter_cap=0), 0),
        (trip(100_000, uncapped=False), 3),
    ],
)
def test_the_expected_number_is_known_before_the_roll(planned, expected):
    assert planned.plan.values["encounters"] == pytest.approx(expected)
    met = [rolled(planned.passage, 20, seed=seed).values["encounters"] for seed in range(200)]
    assert fmean(met) == pytest.approx(expected, rel=0.1)


def test_the_checks_are_concealed_and_fall_on_the_full_hours_really_flown():
    run = Run(trip(2.6, stealth=0).passage, Random(4))
    run.type("65")  # half an hour late
    assert run.result and [(ask.concealed, ask.told) for ask, _ in run.throws] == [
        (False, "Piloting Check"),
        (True, ""),
    ]
    rolls = [int(text) for text in run.throws[1][1].text.split()]
    assert len(rolls) == 3
    assert [event.hour for event in encounters(run.result)] == [at + 1 for at, roll in enumerate(rolls) if roll > 10]
    assert not any(event.told for event in encounters(run.result))


@pytest.mark.parametrize("hours", [190, 100_000, 900_000_000])
def test_many_encounters_are_grouped(hours):
    result = rolled(trip(hours, encounter_groups=4).passage, 20)
    assert result.values["encounters"] == pytest.approx(hours * 0.64, rel=0.2)
    sizes = [int(event.text.split()[2].replace(",", "")) for event in encounters(result)]
    assert (len(sizes), sum(sizes)) == (4, result.values["encounters"])
