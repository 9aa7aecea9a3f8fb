"""What symbols buy. Each form lists the spends other than time; whatever is left goes on time."""

from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from msgspec import Meta

from navigator.campaign.fields import GM, Value, about
from navigator.errors import NavigatorError
from navigator.rulesets.ffg.dice import Net

OVERTAX_THREATS, DROP_OUT_THREATS = 3, 5


def _spend(title: str, help: str) -> Meta:
    return about(title, GM, help, ge=0, le=99)


Despair = Annotated[str, about("Despair: what goes wrong", GM, "For the log. Players are not shown it.")]


class PlotSpend(Value, frozen=True, kw_only=True):
    """After Astrogation."""

    closer: Annotated[int, _spend("Successes: arrive closer", "Each one left halves the plotting time.")] = 0
    stopovers: Annotated[int, _spend("Advantages: stopovers", "Each finds a point to resupply on the way.")] = 0
    business: Annotated[int, _spend("Advantages: cost −10%", "Each one left saves an hour of base time.")] = 0
    work: Annotated[int, _spend("Triumphs: cost −50%", "Each one left saves 25% of the base time.")] = 0
    better: Annotated[int, _spend("Triumphs: better route", "Each makes every leg a step better, for good.")] = 0
    denied: Annotated[int, _spend("Threats: deny a stop", "Each closes the next stop on the way.")] = 0
    dearer: Annotated[int, _spend("Threats: cost +10%", "Each one left adds an hour of base time.")] = 0
    incident: Annotated[str, about("The incident", GM, "For the log. Players are not shown it.")] = ""
    despair: Despair = ""


class FlightSpend(Value, frozen=True, kw_only=True):
    """After Piloting."""

    closer: Annotated[int, _spend("Successes: arrive closer", "Each one left saves 10% of the time.")] = 0
    farther: Annotated[int, _spend("Failures: arrive farther off", "Each one left adds 10% to the time.")] = 0
    thrift: Annotated[int, _spend("Advantages: cost −10%", "Each one left saves an hour.")] = 0
    dearer: Annotated[int, _spend("Threats: cost +10%", "Each one left adds an hour.")] = 0
    overtaxed: Annotated[int, _spend("3 threats: overtax a part", "Each time damages it one step.")] = 0
    component: Annotated[
        Literal["hyperdrive", "navicomputer", "other"],
        about("Part overtaxed", GM, "Damage to any other component is only logged."),
    ] = "hyperdrive"
    drop_out: Annotated[bool, about("5 threats: drop out", GM, "The ship falls out of hyperspace on the way.")] = False
    breaks: Annotated[Literal["hyperdrive", "navicomputer"], about("Dropping out damages", GM, "By one step.")] = (
        "hyperdrive"
    )
    drop_at: Annotated[int, about("Drops out after", GM, "Of the flight's time.", unit="%", ge=1, le=99)] = 50
    despair: Despair = ""


PLOT_ON_TIME, FLIGHT_ON_TIME = PlotSpend(), FlightSpend()


class Terms(NamedTuple):
    """What one check comes to."""

    passed: bool = True
    hours: int = 0
    percent: int = 0  # on the time, after the hours
    cost: int = 0  # per cent
    accuracy: int = 0


def timed(hours: Any, shift: Any, percent: Any, squares: int) -> Any:
    """One stage of the time calculation, for numbers or arrays. A square never takes less than an hour."""
    return np.maximum(np.maximum(hours + shift, squares) * (100 + percent) / 100, squares)


def extra_successes(net: Net) -> int:
    return max(net.successes - 1, 0)


def plotting_share(net: Net, closer: int = 0) -> float:
    """Of the plotting time. Each extra success halves it, unless it is spent on arriving closer."""
    return 0.5 ** (extra_successes(net) - closer)


def plotted(net: Net, spend: PlotSpend = PLOT_ON_TIME) -> Terms:
    _left(extra_successes(net), spend.closer, "extra successes")
    advantages = _left(net.advantages, spend.stopovers + spend.business, "advantages")
    threats = _left(-net.advantages, spend.denied + spend.dearer, "threats")
    triumphs = _left(net.triumphs, spend.work + spend.better, "Triumphs")
    cost = 10 * (spend.dearer - spend.business) - 50 * spend.work
    return Terms(net.passed, threats - advantages, -25 * triumphs, cost, spend.closer)


def flown(net: Net, spend: FlightSpend = FLIGHT_ON_TIME) -> Terms:
    successes = _left(extra_successes(net), spend.closer, "extra successes")
    failures = _left(-net.successes, spend.farther, "failures")
    advantages = _left(net.advantages, spend.thrift, "advantages")
    mishaps = OVERTAX_THREATS * spend.overtaxed + DROP_OUT_THREATS * spend.drop_out
    threats = _left(-net.advantages, spend.dearer + mishaps, "threats")
    cost, accuracy = 10 * (spend.dearer - spend.thrift), spend.closer - spend.farther
    return Terms(net.passed, threats - advantages, 10 * (failures - successes), cost, accuracy)


def plot_limits(net: Net, steps_to_major: int) -> dict[str, int]:
    advantages, threats = max(net.advantages, 0), max(-net.advantages, 0)
    return {
        "closer": extra_successes(net),
        "stopovers": advantages,
        "business": advantages,
        "work": net.triumphs,
        "better": min(net.triumphs, steps_to_major),
        "denied": threats,
        "dearer": threats,
        **_unless(not net.passed, "incident"),
        **_unless(net.despairs > 0, "despair"),
    }


def flight_limits(net: Net) -> dict[str, int]:
    threats = max(-net.advantages, 0)
    return {
        "closer": extra_successes(net),
        "farther": max(-net.successes, 0),
        "thrift": max(net.advantages, 0),
        "dearer": threats,
        "overtaxed": threats // OVERTAX_THREATS,
        **_unless(threats >= OVERTAX_THREATS, "component"),
        **_unless(threats >= DROP_OUT_THREATS, "drop_out", "breaks", "drop_at"),
        **_unless(net.despairs > 0, "despair"),
    }


def _unless(shown: bool, *fields: str) -> dict[str, int]:
    """Limits that leave the fields out of the form."""
    return {} if shown else dict.fromkeys(fields, 0)


def _left(rolled: int, spent: int, symbols: str) -> int:
    if not 0 <= spent <= (rolled := max(rolled, 0)):
        raise NavigatorError(f"That spends {spent} of the throw's {symbols}, and it has {rolled}.")
    return rolled - spent
