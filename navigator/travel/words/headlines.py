"""What happened on a stage, as the table would say it."""

from navigator.campaign.trips import Result
from navigator.figures import count, duration, nearest, worded

_CHECKS = {
    "critical-success": "passed critically",
    "success": "passed",
    "failure": "failed",
    "critical-failure": "failed critically",
}


def arrival(hours: float, planned: float) -> str:
    """Such as "Arrived 12 minutes late"."""
    gap, minutes = abs(hours - planned), nearest(abs(hours - planned) * 60)
    if not minutes:
        return "Arrived on time"
    if minutes < 60 or (minutes % 60 == 0 and minutes < 24 * 60):
        amount = count(minutes, "minute") if minutes < 60 else count(minutes // 60, "hour")
    else:
        amount = duration(gap)
    return f"Arrived {amount} {'late' if hours > planned else 'early'}"


def checked(name: str, outcome: str) -> str:
    """Such as "Navigation roll failed"."""
    return f"{name} {_CHECKS[outcome]}"


def headline_of(result: Result, *, moved: bool) -> str:
    """The ruleset's own, or else the plainest that is true."""
    if result.headline:
        return result.headline
    if not moved:
        return worded(result.outcome)
    return "Arrived" if result.status == "ready" else worded(result.status)
