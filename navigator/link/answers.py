"""A browser's question about a trip, answered by the engine on the players' campaign and within a time limit."""

import time

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.export.page.keys import key_of
from navigator.export.page.trips import survey_data
from navigator.export.page.values import Data, lean
from navigator.export.page.ways import Ways
from navigator.link import limits, messages
from navigator.link.stops import course_named, crews_ship, stop_for
from navigator.players.advice import first_choice, priced
from navigator.players.questions import Adviser
from navigator.progress import Progress
from navigator.travel.plan.questions.requests import read_request
from navigator.travel.ruleset import Rulebook

_SURVEY_SHARE = 0.06  # of the work that a file's list of trips may take; any one trip is answered in full
_SLICE = 0.01  # seconds of work between two rests


class Allowance:
    """A `Progress` that ends work which has run too long, and rests as long as it works if the GM has a window open."""

    def __init__(self, *, resting: bool) -> None:
        self.abandoned = False
        self._resting = resting
        self._began: float | None = None
        self._rested = 0.0

    def __call__(self, done: float, doing: str) -> None:
        now = time.thread_time()
        if self._began is None:
            self._began = self._rested = now
        if self.abandoned or now - self._began > limits.PLANNING_SECONDS:
            raise NavigatorError(
                f"That needs more than the {limits.PLANNING_SECONDS:g} seconds that the link gives to one question."
                " Try a nearer place or fewer stops, or ask the GM to plot it."
            )
        if self._resting and now - self._rested > _SLICE:
            time.sleep(now - self._rested)
            self._rested = time.thread_time()


def answer(rulebook: Rulebook, players: Campaign, question: messages.Question, progress: Progress) -> Data:
    assert players.settings.audience == "players"
    try:
        progress(0, "")
        ship = crews_ship(players, question.ship)
        if isinstance(question, messages.Read):
            return _read(rulebook, players, ship, question.text, progress)
        ways = Ways(rulebook, players)
        if isinstance(question, messages.Survey):
            data = survey_data(rulebook, players, ship, ways, progress, _SURVEY_SHARE)
            return data | {"stages": ways.stages}
        course = course_named(players, question.to, question.via, question.start)
        if course.quarry == ship.id:
            return {}
        found = priced(Adviser(rulebook, players, None, ship).options(course, progress), progress)
        found.insert(0, found.pop(first_choice(found)))
        return ways.answer(ship, [option.truth for option in found]) | {"stages": ways.stages}
    except NavigatorError as error:
        return {"problem": str(error)}


def _read(rulebook: Rulebook, players: Campaign, ship: Ship, text: str, progress: Progress) -> Data:
    """The stops that the words ask for. The page then asks for each trip as it would for any other."""
    request = read_request(rulebook, players, ship, text, ship.location.system)
    if request.departs is not None:
        raise NavigatorError("The link plans trips that leave now. Ask the GM about another date.")
    settled = Adviser(rulebook, players, None, ship).courses(request, Course(end=Location()), progress)
    first = settled[0].course
    if len(first.via) > limits.STOPS:
        raise NavigatorError(f"A trip asked of the link has at most {limits.STOPS} stops on the way.")
    return lean(
        {
            "start": first.start and stop_for(players, first.start),
            "via": [stop_for(players, stop) for stop in first.via],
            "ends": [key_of(one.course.quarry) or stop_for(players, one.course.end) for one in settled],
            "note": settled[0].note,
        }
    )
