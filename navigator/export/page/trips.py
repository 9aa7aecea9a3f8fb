"""Every trip from where each of the crew's ships is, and how far its fuel goes."""

import numpy as np

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Ship
from navigator.campaign.space.indexes import Galaxy
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.export.page.keys import key_of
from navigator.export.page.legs import legs_data
from navigator.export.page.survey import BUDGET, Survey
from navigator.export.page.values import Data, lean, track_data
from navigator.export.page.ways import Ways
from navigator.figures import count, number
from navigator.progress import Progress
from navigator.travel.plan.reach import reachable
from navigator.travel.ruleset import Rulebook

_SURVEYING = 0.7  # of the work; the legs are the rest
_UNCOMPARED = "On a map this large, no safer way was looked for."
MOST_SHIPS = 4


def crews_ships(campaign: Campaign) -> list[Ship]:
    """Those whose trips the page gives, the first being the one that it opens on."""
    first = campaign.ship
    own = first if campaign.settings.audience == "gm" else None
    ships = [
        ship
        for ship in campaign.ships.values()
        if ship is own or (ship.crewed and ship.status != "destroyed" and not ship.leader)
    ]
    return sorted(ships, key=lambda ship: (ship is not first, ship.name, ship.id))[:MOST_SHIPS]


def worked_out(rulebook: Rulebook, campaign: Campaign, progress: Progress) -> Data:
    """All that a file can answer, since it has no program to ask."""
    ships = crews_ships(campaign)
    survey = Survey(rulebook, campaign)
    ways = Ways(rulebook, campaign)
    crews = []
    for done, ship in enumerate(ships):

        def part(fraction: float, doing: str, done: int = done) -> None:
            progress(_SURVEYING * (done + fraction) / len(ships), doing)

        left = len(ships) - done  # the first ship may use more than its share, and what it leaves goes to the rest
        budget = (BUDGET - survey.steps) / (left if done else (left + 1) / 2)
        crews.append(survey_data(rulebook, campaign, ship, survey, ways, budget, part))

    def rest(fraction: float, doing: str) -> None:
        progress(_SURVEYING + (1 - _SURVEYING) * fraction, doing)

    legs = legs_data(rulebook, campaign, ships[0], rest) if ships else None
    return lean({"stages": ways.stages, "legs": legs}) | {"crews": crews}


def survey_data(
    rulebook: Rulebook, campaign: Campaign, ship: Ship, survey: Survey, ways: Ways, budget: float, progress: Progress
) -> Data:
    trips = []
    for id, answer in survey.answers(ship, budget, progress).items():
        data = {"problem": answer.problem} if answer.problem else ways.answer(ship, answer.ways)
        trips.append(lean({"to": key_of(id), "assumed": "" if answer.compared else _UNCOMPARED} | data))
    known = len(campaign.systems) + len(campaign.places)
    limit = (
        f"This map is too large to list every trip. These are the {number(len(trips))} nearest and most"
        f" important of {number(known)} destinations."
    )
    reach = _range(rulebook, campaign, ship, lambda _, doing: progress(1.0, doing))
    return {"ship": key_of(ship.id), "limit": limit if len(trips) < known else "", "trips": trips, "range": reach}


def _range(rulebook: Rulebook, campaign: Campaign, ship: Ship, progress: Progress) -> Data:
    """How far the fuel aboard goes: the systems within it, and its outline in the ship's own."""
    local, stellar = rulebook.in_use(campaign)
    outline = local.reach(campaign, ship, ship.location)
    data: Data = {"outline": outline and track_data(outline)}
    if not stellar.tank(campaign, ship) or not campaign.systems:
        return lean(data)
    try:
        within = reachable(rulebook, campaign, ship, Course(end=Location()), None, progress)
    except NavigatorError:
        return lean(data)
    ids = campaign.index(Galaxy).ids
    systems = [key_of(ids[slot]) for slot in np.flatnonzero(within).tolist()]
    total = len(campaign.systems)
    reached = "every system" if len(systems) == total else f"{number(len(systems))} of {count(total, 'system')}"
    return lean(data | {"systems": systems, "words": f"What is aboard reaches {reached}"})
