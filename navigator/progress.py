"""How long work reports to whoever waits for it."""

from collections.abc import Callable

# Called with the fraction done and what is being done. It raises `Cancelled` to stop the work.
Progress = Callable[[float, str], None]


def unwatched(done: float, doing: str) -> None:
    """The `Progress` of work that nobody watches."""
