"""Finding the routes for a draft without holding up the GM: the first one quickly, and the rest after it."""

from collections.abc import Callable
from functools import partial

from navigator.errors import NavigatorError
from navigator.play.jobs import Work, Workers
from navigator.players.advice import Option, priced
from navigator.progress import Progress

# In seconds. The last answer stays up for a moment, so that a quick search does not blank the panel.
_GRACE = 0.12
_LULL = 0.25  # in the edits of a large map, where searching after each would slow a drag
_HEAD_START = 0.08  # for drawing a large map's first route, which the search for the others would slow


class RouteSearch:
    def __init__(self, workers: Workers, report: Callable[[], None]) -> None:
        """`report` is called whenever there is something new to show."""
        self.options: list[Option] = []
        self.problem = ""
        self._job, self._grace = workers.slot(), workers.slot()
        self._report = report

    @property
    def busy(self) -> bool:
        return self._job.busy

    def start(self, first: Work[list[Option]], rest: Work[list[Option]] | None = None, *, large: bool = False) -> None:
        self.clear()
        # A large map's first route is drawn at once, and gets its odds with the rest.
        quick = first if large and rest else partial(_priced, first)
        self._job.start(quick, partial(self._found_first, rest, large), long=large)
        if self.busy and not self.options:
            self._grace.later(_GRACE, self._report)

    def after_a_lull(self, search: Callable[[], None]) -> None:
        self.clear()
        self._job.later(_LULL, search)

    def cancel(self) -> None:
        self._job.cancel()
        self.problem = "" if self.options else "The search was cancelled."
        self._tell()

    def clear(self) -> None:
        self._job.cancel()
        self._grace.cancel()
        self.options, self.problem = [], ""

    def _found_first(self, rest: Work[list[Option]] | None, large: bool, found: list[Option] | NavigatorError) -> None:
        if isinstance(found, NavigatorError):
            self.problem = str(found)
        else:
            self.options = found
        if rest and self.options:
            go_on = partial(self._job.start, partial(_priced, rest), self._found_rest, long=large)
            if large:
                self._job.later(_HEAD_START, go_on)
            else:
                go_on()
            if not self.busy:
                return  # the rest came at once, and has been told
        self._tell()

    def _found_rest(self, found: list[Option] | NavigatorError) -> None:
        if not isinstance(found, NavigatorError):
            self.options = found
        self._tell()

    def _tell(self) -> None:
        self._grace.cancel()
        self._report()


def _priced(find: Work[list[Option]], progress: Progress) -> list[Option]:
    found = find(progress)
    priced(found, progress)
    return found
