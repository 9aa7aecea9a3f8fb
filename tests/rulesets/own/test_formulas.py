"""Formulas and dice as people write them, and values with units."""

import math
import tomllib
from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from navigator.campaign.parts.locations import Orbit
from navigator.campaign.records import Place
from navigator.campaign.units import read_measure
from navigator.dice.notation import Pool, read_dice
from navigator.errors import NavigatorError
from navigator.homebrew.files import preset, preset_ids, read_rule, rule_text
from navigator.homebrew.formulas import formula
from navigator.homebrew.secrets import players_rule
from navigator.homebrew.sentences import read_back
from navigator.homebrew.spelling import strict
from navigator.homebrew.vocabulary import sites
from navigator.rulesets.own.calculators import lone_jump
from navigator.travel.stages.run import Run
from tests.rulesets.own.games import journey, playing, rule
from tests.travel.sectors import at, row

NAMES = {"distance": 3, "time": 48, "crew": 4, "ones": 2, "extra": 3, "faces:6": 5, "crosses:nebula": True}
WORDS = [*"0126d%+-*/^(),=<'xagc", "10", ".5", "2d", "d6", "2D", "d66", "4dF", "2d20kh1", "d6!", "AU", "km", "m/s²"]
WORDS += ["day", "days", "per", "for each", "of", "the", "in a nebula", "parsec", "if", "else", "and", "success"]
WORDS += ["distance", "time", "pilot", "thrust", "ones", "faces(6)", "store(air)", "sqrt(", "dice(", "crosses("]
SPACED = st.tuples(st.sampled_from(WORDS), st.sampled_from(["", " ", " "])).map("".join)
FORMULAS = st.lists(SPACED, max_size=7).map("".join)


@pytest.mark.parametrize("dice", ["d66", "2D", "1D", "3d6+1", "d%", "D100", "2W6", "4dF", "2d20kl1", "3d6k2", "d4!"])
def test_a_formula_reads_dice_as_a_dice_box_does(dice):
    ways = read_dice(dice).weights()
    assert dict(formula(dice).spread({})) == pytest.approx(
        {one: many / sum(ways.values()) for one, many in ways.items()}
    )


def test_unusual_dice_against_every_throw():
    throws = list(product(range(1, 7), repeat=4))
    assert read_dice("4d6kh3").weights() == Counter(sum(sorted(one)[1:]) for one in throws)
    assert read_dice("4d6kl1+2").weights() == Counter(min(one) + 2 for one in throws)
    assert read_dice("4dF").weights() == Counter(map(sum, product((-1, 0, 1), repeat=4)))
    assert read_dice("d66").weights().keys() == {tens * 10 + units for tens, units, _, _ in throws}
    with pytest.raises(NavigatorError, match="cannot show 6"):
        read_dice("d6!").read("6")


@pytest.mark.parametrize(("typed", "successes"), [("2", 2), ("6 1 6", 2), ("6,2,3", 1), ("111", 0)])
def test_a_pool_is_typed_as_its_successes_or_its_faces(typed, successes):
    assert Pool(3, 6, 6).read(typed).value == successes


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("1D days", 84),
        ("2d6x10", 70),
        ("2 d", 48),
        ("7 days a parsec ÷ 2", 252),
        ("a week for every 2 hexes", 252),
        ("half the time", 24),
        ("50%", 24),
        ("-10% for each success after the first", -14.4),
        ("25% of crew", 1),
        ("10 % 4", 2),
        ("1 damage for each 1", 2),
        ("2 for each 6", 10),
        ("1 a day for each of the crew", 8),
        ("crew - 2 in a nebula", 2),
        ("5 if in a nebula else 1", 5),
    ],
)
def test_a_formula_as_it_is_said(text, mean):
    assert formula(text).mean(NAMES) == pytest.approx(mean)
    assert strict(strict(text)) == strict(text)


def transit_hours(hours, unit, fields=""):
    """Over 1 AU."""
    worlds = [Place(id=f"A-{far}", system="A", kind="planet", orbit=Orbit(1, float(far))) for far in (1, 2)]
    own = rule(f'{fields}[between]\n[inside]\nunit = "{unit}"\nhours = "{hours}"')
    return journey(playing(own, row("A"), *worlds, location=at("A-1")), "A-2").hours


@pytest.mark.parametrize("unit", ["km", "au", "squares"])
def test_units_are_converted_whatever_the_rule_measures_in(unit):
    at_one_g = 2 * math.sqrt(1.5e11 / 9.80665) / 3600
    thrust = '[[fields]]\nname = "thrust"\ndefault = "0.25 G"\n'
    assert transit_hours("2 * sqrt(distance / 1g)", unit) == pytest.approx(at_one_g)
    assert transit_hours("2 * sqrt(distance / thrust)", unit, thrust) == pytest.approx(2 * at_one_g)
    assert transit_hours("1 day / (thrust / 1 g)", unit, thrust + "secret = true\n") == pytest.approx(96)
    assert transit_hours("distance / 0.1 c", unit) == pytest.approx(1.5e8 / 29979.2458 / 3600)
    assert transit_hours("3 days per AU + (5 if distance > 2 AU else 1)", unit) == pytest.approx(73)


def test_a_range_in_light_years():
    own = rule('[between]\nrange = "10 light years"\nhours = "1 hour per ly"')
    assert lone_jump(own, {"distance": 3}).plan().hours == pytest.approx(3 * 3.26156, rel=1e-5)
    assert "range is 3.07 pc" in lone_jump(own, {"distance": 3.1}).plan().refusal


def test_a_value_is_typed_in_any_unit_of_its_kind():
    assert (read_measure("1 g", "m/s²"), read_measure("300000000 km", "AU"), read_measure("40 tons", "tons")) == (
        9.80665,
        2,
        40,
    )
    with pytest.raises(NavigatorError, match="is a distance, and this is an acceleration"):
        read_measure("2 AU", "m/s²")


@pytest.mark.parametrize(
    ("hours", "complaint"),
    [
        ("3d", "days or dice"),
        ("30 m", "a distance, where a time is needed"),
        ("2 * sqrt(distance * 1000 / thrust) seconds", "Units are converted for you"),
        ("5 if thrust > 2 else 9", "different kinds"),
        ("5 if on_lane", "needs an “else”"),
    ],
)
def test_a_formula_that_would_mislead_is_refused(hours, complaint):
    with pytest.raises(NavigatorError, match=complaint):
        rule(f'[[fields]]\nname = "thrust"\ndefault = "1 g"\n[between]\nhours = "{hours}"')


def test_the_pool_preset_is_read_back_in_sentences():
    said = " ".join(read_back(preset("pool")))
    for sentence in (
        "A ship goes up to 6 parsecs at a time",
        "On a failure, they may choose “Push”: roll again. The ship takes 1 damage for each 1.",
        "it saves 10% of the time for each extra success",
        "Each day uses 1 Air for each of the crew.",
    ):
        assert sentence in said


@settings(max_examples=400)
@given(FORMULAS)
def test_any_formula_is_worked_out_or_refused_in_words(text):
    try:
        read = formula(text)
        read.spread(dict.fromkeys(read.names, 2))
    except NavigatorError as error:
        assert str(error)
    else:
        assert formula(strict(text)).names == read.names


@settings(max_examples=250)
@given(st.sampled_from(preset_ids()), st.randoms(use_true_random=False), FORMULAS | st.sampled_from(WORDS))
def test_a_preset_with_any_formula_changed_plays_or_is_refused_in_words(id, random, text):
    data = holder = tomllib.loads(rule_text(preset(id)))
    *path, name = random.choice(list(sites(preset(id)))).path
    for part in path:
        holder = holder.setdefault(part, {}) if isinstance(part, str) else holder[part]
    holder[name] = text
    data["fields"].append({"name": "thrust", "default": "2 g", "secret": True})
    try:
        own = read_rule(data)
        passage = lone_jump(own, {"distance": 1})
        passage.plan()
        total = sum(outcome.chance for outcome in passage.odds().outcomes)
        Run(passage, Random(1)).finish()
    except NavigatorError as error:
        assert str(error)
    else:
        assert total == pytest.approx(1) and read_back(own)
        assert read_rule(tomllib.loads(rule_text(players_rule(own))))


@settings(max_examples=300)
@given(
    st.sampled_from(preset_ids()),
    st.randoms(use_true_random=False),
    st.sampled_from([-1, 0, 1e300, math.nan, True, "", "1 g", "2 AU", "d6!", "pool", "measure", [], [1], [{}], {}]),
)
def test_a_rule_file_with_any_value_changed_is_read_or_refused_in_words(id, random, value):
    data = holder = tomllib.loads(rule_text(preset(id)))
    while True:
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (holder[key] and isinstance(holder[key], dict | list) and random.random() < 0.9):
            break
        holder = holder[key]
    holder[key] = value
    try:
        own = read_rule(data)
        lone_jump(own, {"distance": 1}).odds()
    except NavigatorError as error:
        assert str(error)
    else:
        assert read_back(own)
