"""When a ship meets a body that is moving."""

from collections.abc import Callable

_LOOKS_A_TURN = 64  # a chance to meet a body that is shorter than this share of its period may be passed over
_HALVINGS = 34


def first_meeting(gap_at: Callable[[float], float], hours_for: Callable[[float], float], period: float) -> float:
    """The fewest hours after which the ship can be where the body then is.

    `gap_at` gives the body's distance after so many hours, and repeats with the `period`. `hours_for` gives the
    hours that the ship takes over a distance.
    """

    def in_time(hours: float) -> bool:
        return hours_for(gap_at(hours)) <= hours

    if not (as_it_stands := hours_for(gap_at(0.0))):
        return 0.0
    stride = period / _LOOKS_A_TURN
    if as_it_stands * 2 < stride and in_time(as_it_stands * 2):
        return _narrowed(in_time, 0.0, as_it_stands * 2)
    # A slow ship lets the body go round many times. It cannot meet it sooner than it can reach the nearest point
    # of the orbit, and the body comes by that point within one more turn.
    nearest = min(gap_at(look * stride) for look in range(_LOOKS_A_TURN))
    first = max(int(hours_for(nearest) / stride) - 1, 0)
    looks = range(first + 1, first + _LOOKS_A_TURN + 3)
    met = next((look for look in looks if in_time(look * stride)), looks[-1])
    return _narrowed(in_time, (met - 1) * stride, met * stride)


def _narrowed(in_time: Callable[[float], bool], early: float, late: float) -> float:
    """Plain halving, since a GM's formula for the time may go up in steps."""
    for _ in range(_HALVINGS):
        middle = (early + late) / 2
        if in_time(middle):
            late = middle
        else:
            early = middle
    return late
