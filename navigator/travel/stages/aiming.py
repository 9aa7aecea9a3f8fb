"""When a ship meets a body that is moving."""

from collections.abc import Callable
from functools import cache

_LOOKS_A_TURN = 64  # a chance to meet a body that is shorter than this share of its period may be passed over
_MOST_GUESSES = 60
_EXACT = 1e-10  # as a share of the trip's time


def first_meeting(gap_at: Callable[[float], float], hours_for: Callable[[float], float], period: float) -> float:
    """The fewest hours after which the ship can be where the body then is.

    `gap_at` gives the body's distance after so many hours, and repeats with the `period`. `hours_for` gives the
    hours that the ship takes over a distance.
    """

    @cache
    def late_by(hours: float) -> float:
        return hours_for(gap_at(hours)) - hours

    if not (as_it_stands := late_by(0.0)):
        return 0.0
    stride = period / _LOOKS_A_TURN
    if as_it_stands * 2 < stride and late_by(as_it_stands * 2) <= 0:
        return _narrowed(late_by, 0.0, as_it_stands * 2)
    # A slow ship lets the body go round many times. It cannot meet it sooner than it can reach the nearest point
    # of the orbit, and the body comes by that point within one more turn.
    nearest = min(gap_at(look * stride) for look in range(_LOOKS_A_TURN))
    first = max(int(hours_for(nearest) / stride) - 1, 0)
    looks = range(first + 1, first + _LOOKS_A_TURN + 3)
    met = next((look for look in looks if late_by(look * stride) <= 0), looks[-1])
    return _narrowed(late_by, (met - 1) * stride, met * stride)


def _narrowed(late_by: Callable[[float], float], early: float, enough: float) -> float:
    """The hours between these two at which the ship is just in time.

    This is the Illinois method, which takes about five guesses. It is written out because importing scipy's solvers
    would hold up the first plot. Every fifth guess is a plain halving, since a GM's formula may go up in steps.
    """
    short, spare = late_by(early), late_by(enough)
    was_late = None
    for turn in range(1, _MOST_GUESSES):
        if short <= 0 or spare > 0 or enough - early <= _EXACT * enough:
            break
        guess = early + (enough - early) * (short / (short - spare) if turn % 5 else 0.5)
        if abs(late := late_by(guess)) <= _EXACT * guess:
            return guess
        if late > 0:
            early, short = guess, late
            spare /= 2 if was_late else 1
        else:
            enough, spare = guess, late
            short /= 2 if was_late is False else 1
        was_late = late > 0
    return early if short <= 0 else enough
