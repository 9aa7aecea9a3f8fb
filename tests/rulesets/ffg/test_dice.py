from fractions import Fraction
from random import Random

import pytest

from navigator.errors import NavigatorError
from navigator.rulesets.ffg.dice import SYMBOLS, Net, Pool
from navigator.rulesets.ffg.odds import despair, joint, success
from tests.rulesets.ffg.oracle import icepool_joint


@pytest.mark.parametrize(
    "pool", [Pool(), Pool(3, 2, 1, 2, 2, 1), *(Pool(*Random(n).choices(range(3), k=6)) for n in range(8))]
)
def test_joint_odds_equal_icepools(pool):
    expected = icepool_joint(pool)
    assert dict(joint(pool)) == {tuple(net): ways for net, ways in expected.items()}
    assert success(pool) == expected.marginals[0].probability(">=", 1)
    assert despair(pool) == expected.marginals[3].probability(">=", 1)


def test_a_pool_with_more_ways_than_64_bits_hold_stays_exact():
    # Half of an ability die's faces show no success.
    assert success(Pool(ability=22)) == 1 - Fraction(1, 2**22)


@pytest.mark.parametrize(
    ("ranks", "difficulty", "upgrades", "expected"),
    [
        ((3, 2), 2, 0, Pool(proficiency=2, ability=1, difficulty=2)),
        ((1, 4), 2, 1, Pool(proficiency=1, ability=3, challenge=1, difficulty=1)),
        ((2, 0), 0, 1, Pool(ability=2, difficulty=1)),
        ((2, 0), 0, 2, Pool(ability=2, challenge=1)),
        ((2, 2), 1, 2, Pool(proficiency=2, challenge=1, difficulty=1)),
    ],
)
def test_pools_and_upgrades(ranks, difficulty, upgrades, expected):
    assert Pool.for_check(ranks, difficulty, upgrades, 0, 0) == expected


@pytest.mark.parametrize(
    ("text", "net"),
    [("ssaht", Net(3, 0, 1, 0)), (" S, s  F ", Net(1)), ("0", Net()), ("td", Net(0, 0, 1, 1)), ("2s 3h", Net(2, -3))],
)
def test_typed_symbols_cancel(text, net):
    assert Pool(2, 2, 0, 2, 2).read(text).value == net


@pytest.mark.parametrize("text", ["", "7", "lucky", "s-a", "0s", "s" * 500])
def test_other_text_is_refused(text):
    with pytest.raises(NavigatorError, match="symbols"):
        Pool(ability=2).read(text)


@pytest.mark.parametrize(
    ("text", "warns"), [("ssaa", False), ("ssssa", True), ("t", True), ("fh", False), ("ffh", True)]
)
def test_symbols_that_the_pool_cannot_show_only_warn(text, warns):
    assert bool(Pool(ability=2, difficulty=1).read(text).warning) == warns


def test_symbols_can_be_typed_by_name():
    pool = Pool(2, 2, 0, 2, 2)
    assert pool.read("2 Successes, 3 advantage, threat").value == Net(2, 2)
    throw = pool.read("2 successes 1 triumph")
    assert throw.value == Net(3, 0, 1) and "3 successes" in throw.warning


def test_a_throw_shows_each_die_and_reads_back_the_same():
    pool, random = Pool(1, 1, 1, 1, 1, 1), Random(1)
    for _ in range(50):
        throw = pool.throw(random)
        assert [face.sides for face in throw.faces] == [12, 8, 6, 12, 8, 6]
        assert len({face.colour for face in throw.faces}) == 6
        tapped = pool.read("".join(symbol.key for face in throw.faces for symbol in face.symbols) or "0")
        assert (tapped.value, tapped.warning) == (throw.value, "")


def test_symbols_are_distinct_and_within_their_box():
    outlines = {symbol.outline for symbol in SYMBOLS.values()}
    assert len(outlines) == 6
    assert all(abs(axis) <= 1 for outline in outlines for polygon in outline for point in polygon for axis in point)
