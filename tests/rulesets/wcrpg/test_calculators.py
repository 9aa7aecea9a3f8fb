import json

import pytest

from navigator.cli import main

# The book's examples, then the rulings.
CASES = [
    (
        "wcrpg-nav --from 10x42 --to 59x37 --count simple --speed 100kps --skill 35",
        "plan.distance_km=540000 plan.hours=1.5 plan.dc=34 plan.fuel=11 odds.success=0.35",
    ),
    (
        "wcrpg-nav --from 10x42 --to 59x37 --count real --speed 100kps --skill 35",
        "plan.distance_km=490000 plan.hours=1.361111111 plan.dc=34 plan.fuel=10 odds.success=0.35",
    ),
    (
        "wcrpg-nav --from 96x87 --to 27x27 --count simple --speed 100kps --skill 35 --square-km 1000",
        "plan.distance_km=129000 plan.hours=0.3583333333 plan.dc=35 plan.fuel=26 odds.success=0.36",
    ),
    (
        "wcrpg-nav --from 96x87 --to 27x27 --count real --speed 100kps --skill 35 --square-km 1000 "
        "--no-round-squares --roll 04",
        "plan.distance_km=91438.50392 plan.hours=0.2539958442 plan.dc=35 plan.fuel=18 odds.success=0.36 "
        "result.outcome=success result.hours=0.2539958442",
    ),
    (
        "wcrpg-orbit --from Q1:0.177 --to Q2:0.504 --method realistic --speed 7000kps --impulse --skill 36",
        "plan.distance_au=0.5340962702 plan.hours=3.179144465 plan.dc=36 plan.fuel=2 odds.success=0.37",
    ),
    (
        "wcrpg-orbit --from Q1:0.177 --to Q3:1.009 --method realistic --speed 7000kps --impulse --skill 36",
        "plan.distance_au=1.1858209 plan.hours=7.058457741 plan.dc=36 plan.fuel=4 odds.success=0.37",
    ),
    (
        "wcrpg-orbit --from Q1:0.177 --to Q4:32.056 --method realistic --speed 7000kps --impulse --skill 36 --roll 38",
        "plan.distance_au=32.05164776 plan.hours=190.7836176 plan.dc=36 plan.fuel=107 odds.success=0.37 "
        "result.outcome=failure result.hours=190.816951",
    ),
    (
        "wcrpg-launch --gravity 1 --atmosphere moderate --skill 50",
        "plan.dc=34 odds.success=0.35 plan.fuel=4 plan.orbit_years=9",
    ),
    (
        "wcrpg-nav --from 96x87 --to 27x27 --count real --speed 100kps --skill 35 --roll 03",
        "plan.distance_km=910000 plan.hours=2.527777778 plan.dc=33 plan.fuel=18 odds.success=0.34 "
        "result.outcome=critical-success result.hours=2.027777778",
    ),
    (
        "wcrpg-nav --from 96x87 --to 27x27 --count simple --speed 100kps --skill 35 --roll 93",
        "plan.distance_km=1290000 plan.hours=3.583333333 plan.dc=32 plan.fuel=26 odds.success=0.33 "
        "result.outcome=critical-failure result.hours=7.166666667",
    ),
    (
        "wcrpg-nav --from 00x00 --via 10x10 --to 20x00 --count real --speed 36000kph --skill 60 --terrain "
        "asteroid-belt --terrain radiation-belt --engine-damage 10 --roll 37",
        "plan.distance_km=280000 plan.hours=7.777777778 plan.dc=36 plan.fuel=6 odds.success=0.37 "
        "result.outcome=failure result.hours=7.794444444",
    ),
    (
        "wcrpg-nav --from 50x50 --to 51x50 --count simple --speed 100kps --skill 80 --roll 00",
        "plan.distance_km=10000 plan.hours=0.02777777778 plan.dc=80 plan.fuel=1 odds.success=0.81 "
        "result.outcome=critical-success result.hours=0.02777777778",
    ),
    (
        "wcrpg-orbit --from Q1:0.177 --to Q1:0.504 --method simple --speed 7000kps --impulse --skill 36",
        "plan.distance_au=0.1635 plan.hours=0.9732142857 plan.dc=36 plan.fuel=1 odds.success=0.37",
    ),
    (
        "wcrpg-orbit --from Q2:1 --to Q4:5.2 --method simple --speed 7000kps --impulse --skill 36",
        "plan.distance_au=8.4 plan.hours=50 plan.dc=36 plan.fuel=28 odds.success=0.37",
    ),
    (
        "wcrpg-orbit --from Q1:1 --to Q2:1 --method simple --speed 100kps --skill 36",
        "plan.distance_au=1.414 plan.hours=589.1666667 plan.dc=-553 plan.fuel=5 odds.success=0",
    ),
    (
        "wcrpg-landing --gravity 2.5 --atmosphere thick --skill 60 --roll 50",
        "plan.dc=37 odds.success=0.38 plan.fuel=10 result.outcome=failure result.damage=39",
    ),
    (
        "wcrpg-landing --gravity 1.2 --atmosphere very-thick --skill 61 --uncontrolled --roll 95",
        "plan.dc=17 odds.success=0.18 result.outcome=critical-failure result.damage=624",
    ),
    (
        "wcrpg-launch --gravity 0.16 --atmosphere none --skill 40 --roll 41",
        "plan.dc=40 odds.success=0.41 plan.fuel=0 result.outcome=failure result.damage=1 plan.orbit_years=13.92",
    ),
]
NAV = "wcrpg-nav --from 00x00 --to 10x00 --count real --speed 100kps --skill 60"
LEVEL = "wcrpg-orbit --from Q1:1 --to Q2:4 --method simple"
CASES += [
    (f"{NAV} --terrain dense-dust --terrain dense-dust --roll 30 --roll 20 --roll 11", "plan.dc=56 result.damage=31"),
    (f"{NAV} --terrain corona --roll 30 --roll 11", "plan.dc=50 result.damage=110 result.destroyed=False"),
    (f"{NAV} --terrain corona --roll 30 --roll 110", "result.damage=110"),
    (f"{NAV} --terrain corona --shields 50 --hull 90 --roll 30 --roll 6 --roll 8", "result.destroyed=True"),
    (f"{NAV} --terrain nova --roll 99 --roll 5", "plan.dc=45 odds.destroyed=0 result.damage=50"),
    (f"{NAV} --terrain nova --erupting --roll 94 --roll 5 --roll 50", "odds.destroyed=0.06 result.damage=550"),
    (f"{NAV} --terrain supernova --erupting --roll 24", "odds.destroyed=0.76 result.destroyed=True"),
    # 1 + 3 AU at 2,500 kps is 66 h 40 min, at DC 60 − 50. The failure by 30 is fatal, and still adds its minutes.
    (
        "wcrpg-orbit --from Q1:1 --to Q2:2 --method simple --speed 2500kps --impulse --skill 60 --terrain black-hole "
        "--roll 3 --roll 40",
        "plan.dc=10 result.outcome=failure result.hours=67.16666667 result.destroyed=True",
    ),
    (f"{NAV} --terrain hypernova --seed 1", "odds.success=0 odds.destroyed=1 result.destroyed=True"),
    (
        f"{LEVEL} --speed 7000kps --skill 80 --terrain neutron-star --roll 2 --roll 33 --roll 30",
        # 3 AU is 17 h, 4 AU 23 h and 5 AU 29 h: the DCs are 45, 39 and 33.
        "plan.distance_au=3 plan.dc=45 plan.fuel=10 odds.success=0.37 odds.destroyed=0.63 "
        "result.outcome=success result.hours=29.76190476 result.damage=300 result.destroyed=False",
    ),
    ("wcrpg-orbit --from q1:0 --to Q2:0,45 --method SIMPLE --speed 1,5KPS --skill 9", "plan.fuel=2"),
    ("wcrpg-nav --from 05x05 --to 05x05 --count real --speed 1kph --skill 9", "plan.fuel=0 plan.hours=0"),
    ("wcrpg-landing --gravity 3 --atmosphere very-thick --skill 20 --uncontrolled", "plan.dc=-8 odds.success=0"),
    ("wcrpg-launch --gravity 4 --atmosphere very-thick --skill 90 --engine-damage 7", "plan.dc=54 plan.orbit_years=0"),
]


@pytest.mark.parametrize(("arguments", "expected"), CASES)
def test_worked_cases(arguments, expected, capsys):
    assert main(["calc", *arguments.split(), "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    for pair in expected.split():
        key, want = pair.split("=")
        section, field = key.split(".")
        if isinstance(got := answer[section][field], str | bool):
            assert str(got) == want, key
        else:
            assert got == pytest.approx(float(want), rel=1e-8), key


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("wcrpg-nav --from 100x00 --to 27x27 --count real --speed 100kps --skill 35", "off the nav map"),
        ("wcrpg-nav --from 00x00 --to 27x27 --count real --speed 0kps --skill 35", "more than 0"),
        ("wcrpg-orbit --from Q5:1 --to Q2:1 --method simple --speed 100kps --skill 36", "no quadrant 5"),
        (f"{LEVEL} --skill 36 --speed 100", "with its unit"),
        (f"{LEVEL} --skill 36 --speed nankps", "not a number"),
        (f"{LEVEL} --skill 36 --speed 36,000kph", "could mean"),
        (f"{LEVEL} --skill 36 --speed 1e-300kph", "would take more than"),
        (f"{NAV} --terrain black-hole --proximity", "Impossible"),
        (f"{NAV} --roll 100", "0 to 99"),
        (f"{NAV} --terrain corona --roll 30 --roll 210", "2 to 20"),
        (f"{NAV} --shields 10", "--hull"),
        ("wcrpg-launch --gravity -1 --atmosphere none --skill 40", "at least 0"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause, capsys):
    assert main(["calc", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err
