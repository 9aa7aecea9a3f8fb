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
    return f"Arrived {lateness(hours - planned)}"


def lateness(late: float) -> str:
    """Such as "12 minutes late", "2 hours early" or "on time"."""
    minutes = nearest(abs(late) * 60)
    if not minutes:
        return "on time"
    if minutes < 60 or (minutes % 60 == 0 and minutes < 24 * 60):
        amount = count(minutes, "minute") if minutes < 60 else count(minutes // 60, "hour")
    else:
        amount = duration(abs(late))
    return f"{amount} {'late' if late > 0 else 'early'}"


def verdict_words(outcome: str) -> str:
    """Such as "failed", to follow a ship's name. A ruleset's other outcomes are given in its own word."""
    return _CHECKS.get(outcome) or worded(outcome).lower()


def is_failure(outcome: str) -> bool:
    return outcome in ("failure", "critical-failure")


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
