"""Finding the routes for a draft without holding up the GM: a first figure at once, and the whole answer after it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from navigator.errors import NavigatorError
from navigator.play.jobs import Work, Workers
from navigator.players.advice import Option, priced
from navigator.progress import Progress
from navigator.travel.words.totals import totals

T = TypeVar("T")

# These are in seconds. The last answer stays up for a moment, so that a quick search does not blank the panel.
_GRACE = 0.02
_LULL = 0.25  # in the edits of a large map, where searching after each would slow a drag
_HEAD_START = 0.03  # for drawing the first route, which the search for the others would slow


class Found(NamedTuple):
    options: list[Option]
    problem: str = ""  # about a destination that has no route, where others have


class RouteSearch:
    """It goes by up to three steps, each better than the last: the least time, one route as planned, and all of them.

    Only the last is final, and the search is `busy` until then.
    """

    def __init__(self, workers: Workers, report: Callable[[], None]) -> None:
        """`report` is called whenever there is something new to show."""
        self.options: list[Option] = []
        self.least_hours = 0.0
        self.problem = ""
        self.doing = ""  # what is being worked out, if that is not the route itself
        self._job = workers.slot()
        self._grace = workers.slot()
        self._report = report

    @property
    def busy(self) -> bool:
        return self._job.busy

    def start(
        self,
        whole: Work[Found],
        first: Work[list[Option]] | None = None,
        least: Work[float] | None = None,
        *,
        large: bool = False,
    ) -> None:
        """On a `large` map no step is waited for, not even for a moment."""
        self.clear()

        def find_the_whole() -> None:
            self._job.start(partial(_in_words, whole), self._found_the_whole, long=large)

        def found_the_first(found: list[Option] | NavigatorError) -> None:
            self.options = [] if isinstance(found, NavigatorError) else found
            if large:
                self._job.later(_HEAD_START, find_the_whole)
            else:
                find_the_whole()
            if self.busy and self.options:
                self._tell()

        def found_the_least(hours: float | NavigatorError) -> None:
            self.least_hours = 0.0 if isinstance(hours, NavigatorError) else hours
            if first:
                self._job.start(first, found_the_first, long=large)
            else:
                find_the_whole()
            if self.busy and not self.options:
                self._grace.later(0.0 if self.least_hours else _GRACE, self._report)

        if least:
            self._job.start(least, found_the_least)
            if self.busy and not (self.options or self._grace.busy):
                self._grace.later(_GRACE, self._report)
        else:
            found_the_least(0.0)

    def estimate(self, least: Work[float], then: Callable[[], None]) -> None:
        """Shows the least time before anything else is begun. `then` is expected to start a search."""

        def found(hours: float | NavigatorError) -> None:
            self.least_hours = 0.0 if isinstance(hours, NavigatorError) else hours
            self._job.later(0.0, then)
            if self.busy:
                self._tell()

        self.clear()
        self._job.start(least, found)

    def settle(self, doing: str, work: Work[T], then: Callable[[T], None]) -> None:
        """Works out what the course is, such as which place is the nearest. `then` is expected to start a search."""

        def settled(found: T | NavigatorError) -> None:
            self.doing = ""
            if isinstance(found, NavigatorError):
                self.problem = str(found)
                self._tell()
            else:
                then(found)

        self.clear()
        self.doing = doing
        self._job.start(work, settled)
        if self.doing:
            self._tell()

    def after_a_lull(self, search: Callable[[], None]) -> None:
        self.clear()
        self._job.later(_LULL, search)

    def cancel(self) -> None:
        """If a first route has been found, it alone gets its odds and becomes the answer."""
        found = Found(self.options)
        if found.options:
            self._job.start(partial(_in_words, lambda _: found), self._found_the_whole)
        else:
            self.clear()
            self.problem = "The search was cancelled."
            self._tell()

    def clear(self) -> None:
        self._job.cancel()
        self._grace.cancel()
        self.options = []
        self.least_hours = 0.0
        self.problem = self.doing = ""

    def _found_the_whole(self, found: Found | NavigatorError) -> None:
        self.options, self.problem = Found([], str(found)) if isinstance(found, NavigatorError) else found
        self._tell()

    def _tell(self) -> None:
        self._grace.cancel()
        self._report()


def _in_words(find: Work[Found], progress: Progress) -> Found:
    """With every figure and word worked out here, off the window's thread."""
    found = find(progress)
    for option in priced(found.options, progress):
        totals(option.truth)
    return found
