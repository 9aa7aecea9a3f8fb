"""The odds against every way that the procedure's dice can fall."""

from collections import defaultdict
from random import Random

import pytest

from navigator.campaign.parts.shapes import Circle
from navigator.dice.throws import Throw
from tests.rulesets.wcrpg.world import at, place, square, stage, terrain, world


def every_result(passage, answers=(), chance=1.0):
    procedure = passage.procedure()
    try:
        ask = next(procedure)
        for answer in answers:
            ask = procedure.send(answer)
    except StopIteration as done:
        yield chance, done.value
        return
    if ask.concealed:
        yield from every_result(passage, (*answers, ask.dice.throw(Random(0))), chance)
        return
    weights = ask.dice.weights()
    for value, ways in weights.items():
        yield from every_result(passage, (*answers, Throw(value, "")), chance * ways / sum(weights.values()))


def met(kind, x, **fields):
    return terrain(kind, f"{kind}{x}", shape=Circle((x, 50), 1), **fields)


FRAIL = {"shields": 10, "armor": 10, "hull": 10}
TRANSITS = {
    "open space": world(),
    "dust on a failure only": world(met("diffuse-dust", 9), shields=3, armor=3, hull=2),
    "dust that may wreck": world(met("dense-dust", 9), **FRAIL),
    "extra heat": world(met("corona", 9), shields=200, armor=30, hull=70),
    "no shields in a nebula": world(terrain("nebula"), met("dense-dust", 9), **FRAIL),
    "gravity and the tank": world(terrain("neutron-star"), vessel={"piloting": 60}, fuel=14.0, shields=600),
    "dry before the second": world(met("diffuse-dust", 9), met("dense-dust", 50), fuel=5.0, **FRAIL),
    "hypernova": world(terrain("hypernova", erupting=True)),
}


def assert_exact(planned, arrived):
    results, odds = list(every_result(planned.passage)), planned.odds

    def chance(test):
        return pytest.approx(sum(share for share, result in results if test(result)), abs=1e-9)

    assert odds.success == chance(lambda result: result.outcome.endswith("success"))
    assert odds.destroyed == chance(lambda result: result.status == "destroyed")
    assert odds.damage == pytest.approx(sum(share * result.values["damage"] for share, result in results))
    assert sum(outcome.chance for outcome in odds.outcomes) == pytest.approx(1)
    assert odds.outcomes[-1].chance == chance(lambda result: result.outcome == "critical-failure")
    arrivals = defaultdict(float)
    for share, result in results:
        if arrived(result):
            arrivals[round(result.hours, 9)] += share
    assert {round(hours, 9): share for hours, share in odds.arrivals} == pytest.approx(arrivals)
    for _, result in results:
        hours = [event.hour for event in result.events]
        assert hours == sorted(hours) and all(hour <= result.hours for hour in hours)


@pytest.mark.parametrize("name", TRANSITS)
def test_transit_odds_are_exact(name):
    assert_exact(stage(TRANSITS[name], square(60, 50)), lambda result: result.status == "ready")


@pytest.mark.parametrize("fuel", [140.0, 1.0])
@pytest.mark.parametrize(("kind", "start", "end"), [("launch", "", None), ("landing", None, "")])
def test_launch_and_landing_odds_are_exact(kind, start, end, fuel):
    campaign = world(place("home", atmosphere="thick"), start=at("home", start), fuel=fuel, shields=0, armor=0)
    assert_exact(stage(campaign, at("home", end), kind), lambda result: result.status == "ready")


def test_a_long_chain_of_damage_agrees_with_icepool():
    from icepool import d10

    campaign = world(met("asteroid-belt", 9), met("photosphere", 20), shields=300, armor=250, hull=350)

    def lost(rocks):
        heated = rocks + 10 * (5 @ d10)
        return heated.map(lambda taken: taken + 10 * (10 @ d10) if taken >= 300 else taken).probability(">=", 900)

    odds = stage(campaign, square(30, 50)).odds  # DC 21
    assert odds.destroyed == pytest.approx(0.22 * lost(5 @ d10) + 0.78 * lost(13 @ d10))


def test_a_safe_trip_has_no_risk_at_all_and_a_hopeless_one_no_hope():
    assert stage(world(met("asteroid-belt", 9)), square(30, 50)).odds.destroyed == 0
    assert stage(world(met("photosphere", 9), **FRAIL), square(30, 50)).odds.destroyed == 1
