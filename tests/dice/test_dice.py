from collections import Counter
from itertools import product
from random import Random

import pytest

from navigator.dice.distributions import sum_of_dice
from navigator.dice.throws import Percentile, Sum
from navigator.errors import NavigatorError


def test_sums_agree_with_brute_force():
    assert sum_of_dice(4, 6) == Counter(map(sum, product(range(1, 7), repeat=4)))


def test_many_dice_do_not_overflow():
    assert sum(sum_of_dice(30, 10).values()) == 10**30


def test_double_zero_is_0_or_100_by_the_game():
    assert (Percentile().read("00").value, Percentile(100).read("00").value, Percentile(100).read("100").value) == (
        0,
        100,
        100,
    )


@pytest.mark.parametrize("dice", [Sum(2, 4), Sum(1, 7, 3), Percentile(), Percentile(100)])
def test_throws_reach_every_value_and_read_back(dice):
    random = Random(1)
    throws = [dice.throw(random) for _ in range(1500)]
    assert {throw.value for throw in throws} == set(dice.weights())
    assert all(dice.read(throw.text).value == throw.value for throw in throws)


@pytest.mark.parametrize("text", ["2", "19", "ten", "", "9.5"])
def test_what_3d6_cannot_show_is_refused(text):
    with pytest.raises(NavigatorError, match="3 to 18"):
        Sum(3, 6).read(text)
