"""How the game has long work done: at once in a script, and on another thread behind a window."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from navigator.errors import NavigatorError
from navigator.progress import Progress, unwatched

T = TypeVar("T")
Work = Callable[[Progress], T]


class JobSlot(Protocol):
    """Holds one job at a time. Starting another abandons the last."""

    @property
    def busy(self) -> bool: ...

    def start(self, work: Work[T], then: Callable[[T | NavigatorError], None], *, long: bool = False) -> None:
        """`then` gets the answer or the refusal, on the caller's thread. The work reads only snapshots."""

    def later(self, seconds: float, call: Callable[[], None]) -> None: ...

    def cancel(self) -> None: ...


class Workers(Protocol):
    def slot(self) -> JobSlot: ...

    def wait_for(self, title: str, work: Work[T]) -> T: ...

    def wait_or_cancel(self, title: str, work: Work[T]) -> T | None:
        """None if the GM cancelled it, or it was refused and they have been told why."""


class AtOnce:
    """Workers, and a slot, that do everything before they return."""

    busy = False

    def slot(self) -> JobSlot:
        return self

    def wait_for(self, title: str, work: Work[T]) -> T:
        return work(unwatched)

    def wait_or_cancel(self, title: str, work: Work[T]) -> T | None:
        return work(unwatched)

    def start(self, work: Work[T], then: Callable[[T | NavigatorError], None], *, long: bool = False) -> None:
        answer: T | NavigatorError
        try:
            answer = work(unwatched)
        except NavigatorError as error:
            answer = error
        then(answer)

    def later(self, seconds: float, call: Callable[[], None]) -> None:
        call()

    def cancel(self) -> None:
        pass
